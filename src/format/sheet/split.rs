//! Cuts lines into cells: at a separator if they have one, and otherwise into glyphs.

use super::{BLANK, Row, Text, cell_text, commonest};
use crate::format::{Diagnostic, Dialect, byte_range};

/// The row of each line.
pub fn rows<'a>(
    source: &str,
    lines: &[Text<'a>],
    dialect: Dialect,
) -> Result<Vec<Row<'a>>, Diagnostic> {
    let is_content = |glyph: char| !glyph.is_whitespace() && !",;".contains(glyph);
    let filled = lines.iter().map(|line| &*line.text);
    let filled: Vec<&str> = filled.filter(|line| line.contains(is_content)).collect();
    let is_separator = |&separator: &u8| {
        // Tabs may also indent a row of glyphs, or follow it.
        let is_inside = |line: &&str| line.trim().as_bytes().contains(&separator);
        filled.iter().any(is_inside)
            && separates(&filled, 2, |line| line.split(separator as char).count())
    };
    if let Some(separator) = b"\t;,".iter().copied().find(is_separator) {
        return records(source, lines, separator);
    }
    if separates(&filled, 3, |line| line.split_whitespace().count()) {
        return Ok(lines.iter().map(words).collect());
    }
    let rows = lines.iter().map(|line| glyphs(source, line, dialect));
    let mut rows = rows.collect::<Result<Vec<_>, _>>()?;
    close_up(&mut rows);
    Ok(rows)
}

/// Whether cutting gives most lines one number of cells. A line of the same length that it leaves
/// nearly whole is a solid wall, so what was cut at is a glyph.
fn separates(lines: &[&str], fewest: usize, cells: impl Fn(&str) -> usize) -> bool {
    let counts = || {
        lines
            .iter()
            .map(|line| (cells(line), line.trim().chars().count()))
    };
    let (usual, times) = commonest(counts().map(|(count, _)| count));
    let (length, _) = commonest(counts().filter(|it| it.0 == usual).map(|it| it.1));
    let has_wall = counts().any(|(count, own)| own == length && 2 * count <= usual);
    usual >= fewest && 2 * times > lines.len() && !has_wall
}

/// Reads lines as a spreadsheet saves them.
fn records<'a>(
    source: &str,
    lines: &[Text<'a>],
    separator: u8,
) -> Result<Vec<Row<'a>>, Diagnostic> {
    // The reader would pass over an empty line, and fall out of step.
    let joined: String = lines.iter().flat_map(|line| [&line.text, " \n"]).collect();
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(joined.as_bytes());
    let row = |(line, record): (&Text<'a>, csv::Result<csv::StringRecord>)| {
        let record = record.map_err(|error| Diagnostic::on(source, line.place, error))?;
        if record.as_slice().contains('\n') {
            let cause = "a cell opens a quote that its line does not close";
            return Err(Diagnostic::on(source, line.place, cause));
        }
        // The reader gives no columns, so each cell is placed after the separators before it.
        let mut places = line.text.split(char::from(separator));
        let cell = |field: &str| {
            let place = places.next().map_or(0..0, |it| byte_range(&line.text, it));
            line.part(place)
                .read_as(cell_text(unquoted(field.trim())).into_owned())
        };
        Ok(Row {
            cells: record.iter().map(cell).collect(),
            place: line.place,
        })
    };
    lines.iter().zip(reader.records()).map(row).collect()
}

/// A cell without the quotes that source code puts around it.
fn unquoted(cell: &str) -> &str {
    let within = |quote| cell.strip_circumfix(quote, quote);
    within('\'').or(within('"')).unwrap_or(cell)
}

fn words<'a>(line: &Text<'a>) -> Row<'a> {
    let cell = |word| {
        let bytes = byte_range(&line.text, word);
        line.part(bytes)
            .read_as(cell_text(unquoted(word)).into_owned())
    };
    Row {
        cells: line.text.split_whitespace().map(cell).collect(),
        place: line.place,
    }
}

/// The row with a cell for each character of a line.
pub fn glyphs<'a>(source: &str, line: &Text<'a>, dialect: Dialect) -> Result<Row<'a>, Diagnostic> {
    let mut cells = Vec::new();
    let start = line.text.len() - line.text.trim_start().len();
    let inside = start..line.text.trim_end().len();
    for (at, glyph) in line.text.char_indices() {
        let cell = line.part(at..at + glyph.len_utf8());
        match glyph {
            '\t' if inside.contains(&at) => {
                let cause = "a tab has no width in cells; put one between all of them, or none";
                return Err(Diagnostic::on(source, cell.place, cause));
            }
            // These take no room: chats add them, and so do emoji.
            '\u{200b}' | '\u{feff}' | '\u{fe0f}' => {}
            // A word processor's three points.
            '…' if !dialect.knows(glyph) => cells.extend(vec![cell.read_as("."); 3]),
            _ if glyph.is_whitespace() => cells.push(cell.read_as(BLANK)),
            _ => cells.push(cell),
        }
    }
    Ok(Row {
        cells,
        place: line.place,
    })
}

/// Where every second column is blank, it only separates glyphs, some of which are spaces too.
fn close_up(rows: &mut [Row]) {
    let (length, _) = commonest(rows.iter().map(|row| row.cells.len()).filter(|&it| it > 0));
    let full = || rows.iter().filter(|row| row.cells.len() == length);
    let is_empty =
        |first| full().all(|row| row.cells.iter().skip(first).step_by(2).all(Text::is_blank));
    let Some(first) = (0..2).find(|&first| length > 4 && is_empty(first)) else {
        return;
    };
    for row in rows {
        let mut columns = 0..;
        row.cells
            .retain(|cell| columns.next().is_some_and(|x| x % 2 != first) || !cell.is_blank());
    }
}
