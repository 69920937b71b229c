//! The plain-text form: rows, `#` commands and `//` notes.

mod command;
mod line;

use std::ops::Range;

pub use line::Line;

use self::command::{Commands, SIGNS};
use super::diagnostic::{byte_range, excerpt};
use super::maze::{self, Cell, Maze};
use super::sheet::{Sheet, Surroundings, refuse_setting};
use super::{Diagnostic, Dialect, disk, rows};
use crate::district::{District, Glyph, Hazard, Legend, Object, Rulebook, Rules};

/// The most titles that are each remarked on.
const MAX_TITLES: usize = 3;

/// Reads the plain-text form as it is typed, where all that is not a row must be a command or a
/// note. A district with no name is called `default_name`.
pub fn read(source: &str, default_name: &str, dialect: Dialect) -> Result<District, Diagnostic> {
    let (maze, titles) = parse(source, default_name, dialect)?;
    if let Some(title) = titles.first() {
        let cause = format!(
            "{} is neither a row nor a command; start a title or a note with //",
            excerpt(title)
        );
        return Err(Diagnostic::on(source, title, cause));
    }
    // Only where a space is a tile may a row be left short.
    if let Some(remark) = maze.remarks.first().filter(|_| !dialect.has_space()) {
        return Err(remark
            .clone()
            .with_advice("write only rows, commands and notes"));
    }
    let corner = maze.corner(None)?;
    let symbols = maze.symbols().iter();
    let meanings: Vec<_> = symbols
        .map(|it| dialect.ours(it.text.parse().ok()?))
        .collect();
    maze.district(
        &maze.known(&meanings, corner, dialect.legend)?,
        corner,
        dialect.legend,
    )
}

/// Reads the grid of cells in any text, with our commands and notes if it has them.
pub(super) fn maze(source: &str, default_name: &str, dialect: Dialect) -> Result<Maze, Diagnostic> {
    let (mut maze, titles) = parse(source, default_name, dialect)?;
    for (index, title) in titles.iter().enumerate().take(MAX_TITLES) {
        let others = match titles.len() - 1 - index {
            more @ 1.. if index + 1 == MAX_TITLES => format!(", with {more} more"),
            _ => String::new(),
        };
        let cause = format!(
            "{} is not a row, and was passed over{others}",
            excerpt(title)
        );
        maze.remarks.push(Diagnostic::on(source, title, cause));
    }
    maze.remarks
        .sort_by_key(|remark| remark.span.as_ref().map(|span| span.line));
    Ok(maze)
}

/// A text's maze, and the lines around it that are not rows.
fn parse<'a>(
    source: &'a str,
    default_name: &str,
    dialect: Dialect<'a>,
) -> Result<(Maze, Vec<&'a str>), Diagnostic> {
    disk::check_size(source.len(), disk::MIB)?;
    let mut maze = Maze::new(source, default_name);
    let mut commands = Vec::new();
    let mut lines = Vec::new();
    let mut notes = Vec::new();
    for (line, comment) in line::lines(source, dialect) {
        notes.extend(comment);
        match line {
            Line::Blank => {}
            Line::Command(word, values) => commands.push((word, values)),
            Line::Other(text) => lines.push(text),
        }
    }
    let sheet = Sheet::find(source, &lines, dialect, !commands.is_empty());
    if sheet
        .as_ref()
        .is_ok_and(|it| it.surroundings == Surroundings::Program)
    {
        // A program's comments are its own, and may begin with `#set` or `#speed`.
        for (word, values) in &commands {
            let end = byte_range(source, values.first().unwrap_or(word)).end;
            refuse_setting(source, &source[byte_range(source, word).start..end])?;
        }
    } else {
        let mut interpreter = Commands::new(source, &mut maze);
        for (word, values) in &commands {
            interpreter.apply(word, values)?;
        }
        let given = Some(maze.settings.notes.as_str()).filter(|notes| !notes.is_empty());
        maze.settings.notes = given
            .into_iter()
            .chain(notes)
            .collect::<Vec<_>>()
            .join("\n");
    }
    let sheet = sheet?;
    let mut words = lines.iter().filter_map(|line| line::command_word(line));
    let unknown = match sheet.surroundings {
        Surroundings::Text => sheet.titles.iter().find_map(|it| line::command_word(it)),
        Surroundings::Array => {
            words.find(|word| !commands.is_empty() || line::is_near_a_command(word))
        }
        Surroundings::Program => None,
    };
    if let Some(word) = unknown {
        return Err(command::unknown(source, word));
    }
    maze.width = sheet.rows[0].cells.len();
    maze::check_size(maze.width, sheet.rows.len())
        .map_err(|cause| Diagnostic::on(source, sheet.rows[0].place, cause))?;
    for cell in sheet.rows.iter().flat_map(|row| &row.cells) {
        let own = cell.text.parse().ok().map(Glyph);
        let symbol = maze.count(&cell.text, own, byte_range(source, cell.place))?;
        maze.cells.push(Cell {
            symbol,
            transforms: &[],
        });
    }
    maze.doubt_origin(dialect.legend);
    maze.mirror_half(dialect.legend);
    maze.remarks = sheet.remarks;
    Ok((maze, sheet.titles))
}

/// A district in the plain-text form. It fails only if the dialect lacks one of its tiles.
pub fn write(district: &District, dialect: Dialect) -> Result<String, Diagnostic> {
    let District {
        name,
        palette,
        timer,
        enemy_speed,
        music,
        hazards,
        notes,
        properties,
        objects,
        layout,
    } = district;
    let mut lines = Vec::new();
    let fits_a_comment = |note: &str| {
        note.trim_end() == note && !note.contains(char::is_control) && !note.contains("```")
    };
    if !notes.split('\n').all(fits_a_comment) {
        lines.push(format!("#notes {}", quoted(notes)));
    } else if !notes.is_empty() {
        for note in notes.split('\n') {
            lines.push(format!("// {note}").trim_end().to_owned());
        }
    }
    let colours = palette.colours().map(|colour| colour.to_string());
    lines.push(format!("#name {}", phrase(name)));
    lines.push(format!("#timer {timer}"));
    lines.push(format!("#speed {enemy_speed}"));
    lines.push(format!("#palette {}", colours.join(" ")));
    lines.push(format!("#music {} {}", music.root, music.tempo));
    for hazard in Hazard::ALL {
        let own = hazard.timings().iter().map(|&timing| hazards.own(timing));
        if own.clone().any(|time| time.is_some()) {
            lines.push(format!("#{} {}", hazard.key(), times(own)));
        }
    }
    for (key, value) in properties {
        lines.push(format!("#set {} {}", word(key), phrase(value)));
    }
    for Object { name, x, y } in objects {
        lines.push(format!("#object {} {x} {y}", word(name)));
    }
    lines.extend(rows::write(layout, dialect)?);
    for (&pos, &glyph) in &layout.overrides {
        let glyph = word(&dialect.write(glyph, pos)?.to_string());
        lines.push(format!("#override {} {} {glyph}", pos.x(), pos.y()));
    }
    for (pos, rhythm) in &layout.rhythms {
        lines.push(format!(
            "#rhythm {} {} {}",
            pos.x(),
            pos.y(),
            rhythm.to_words()
        ));
    }
    Ok(lines.join("\n") + "\n")
}

/// Hazard times as a command's values, with `-` for one that is left out.
fn times(times: impl Iterator<Item = Option<impl ToString>>) -> String {
    let words: Vec<String> = times
        .map(|time| time.map_or("-".to_owned(), |it| it.to_string()))
        .collect();
    words.join(" ")
}

/// A district in the plain-text form and our own glyphs, which cannot fail.
pub fn write_native(district: &District, legend: &Legend) -> String {
    write(district, Dialect::native(legend)).unwrap_or_default()
}

/// The text in a fence, saying what the reader needs from the project to play it alike.
pub fn for_chat(district: &District, book: &Rulebook) -> String {
    let glyphs = district.layout.glyphs(&book.legend);
    let used = book
        .legend
        .team()
        .iter()
        .filter(|tile| glyphs.iter().any(|(_, glyph)| glyph == tile.glyph));
    let tiles = used.map(|tile| {
        format!(
            "tile '{}' acts like '{}'",
            tile.glyph,
            tile.acts_like.glyph()
        )
    });
    let changed = Rules::TABLE
        .iter()
        .filter(|rule| (rule.get)(&book.rules) != (rule.get)(&Rules::default()));
    let needs: Vec<String> = tiles
        .chain(changed.map(|rule| format!("{} = {}", rule.key, (rule.get)(&book.rules))))
        .collect();
    let warning = if needs.is_empty() {
        String::new()
    } else {
        format!("// Needs its project.ron: {}.\n", needs.join(", "))
    };
    format!(
        "```text\n{warning}{}```\n",
        write_native(district, &book.legend)
    )
}

/// Where in the text each row is, top row first.
pub fn row_spans(source: &str, dialect: Dialect) -> Vec<Range<usize>> {
    let span = |(line, _)| match line {
        Line::Other(row) if !row.trim().is_empty() => Some(byte_range(source, row.trim())),
        _ => None,
    };
    line::lines(source, dialect).filter_map(span).collect()
}

/// Every line, with its comment if it has one.
pub fn lines<'a>(
    source: &'a str,
    legend: &'a Legend,
) -> impl Iterator<Item = (Line<'a>, Option<&'a str>)> {
    line::lines(source, Dialect::native(legend))
}

/// A JSON string that cannot end a chat's fence.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text)
        .to_string()
        .replace('`', "\\u0060")
}

/// Text that runs to the end of its line, quoted where reading it plain would change it.
fn phrase(text: &str) -> String {
    let is_plain = !text.is_empty()
        && text.trim() == text
        && !text.contains(|c: char| c.is_control() || c == '"' || c == '`')
        && !text.contains("//")
        && !SIGNS
            .iter()
            .any(|sign| text.starts_with(sign) && text.contains(char::is_whitespace));
    if is_plain {
        text.to_owned()
    } else {
        quoted(text)
    }
}

fn word(text: &str) -> String {
    if text.contains(char::is_whitespace) {
        quoted(text)
    } else {
        phrase(text)
    }
}
