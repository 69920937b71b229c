//! The plain-text form: rows, `#` commands and `//` notes.

mod command;
mod line;

use std::collections::BTreeMap;

use std::ops::Range;

pub use line::Line;

use self::command::Commands;
use super::diagnostic::{byte_range, excerpt};
use super::rows::{self, FULL, HALF, Row, Widths};
use super::{Diagnostic, Dialect, disk};
use crate::district::{District, Hazard, Legend, Object, Rulebook, Rules};

/// Reads the plain-text form. A district with no name is called `default_name`.
pub fn read(source: &str, default_name: &str, dialect: Dialect) -> Result<District, Diagnostic> {
    disk::check_size(source.len(), disk::MIB)?;
    let mut commands = Commands::new(source, default_name, dialect);
    let mut rows = Vec::new();
    let mut notes = Vec::new();
    for (line, comment) in line::lines(source, dialect) {
        notes.extend(comment);
        match line {
            Line::Blank => {}
            Line::Command(word, values) => commands.apply(word, &values)?,
            Line::Rows(found) => {
                for place in found {
                    refuse_prose(source, place, dialect)?;
                    rows.push(Row {
                        glyphs: place.into(),
                        place,
                    });
                }
            }
        }
    }
    // Where a space is a tile, a line of a few spaces is a row only if the district needs it.
    if rows.len() != FULL {
        rows.retain(|row| !row.place.trim().is_empty() || [HALF, FULL].contains(&row.place.len()));
    }
    let last = rows.last().map_or(&source[source.len()..], |row| row.place);
    let layout = rows::read(source, last, &rows, Widths::HalfOrFull, dialect)?;
    commands.finish(layout, &notes)
}

/// Refuses a title or a sentence as such, rather than as a row with a wrong glyph.
fn refuse_prose(source: &str, line: &str, dialect: Dialect) -> Result<(), Diagnostic> {
    let unknown_glyphs = line.chars().filter(|&c| dialect.ours(c).is_none()).count();
    let is_row_length = [HALF, FULL].contains(&line.chars().count());
    if unknown_glyphs > 2 && (!is_row_length || line.contains(' ')) {
        let cause = format!(
            "{} is neither a row of {HALF} or {FULL} glyphs nor a command; start a title or a note with //",
            excerpt(line)
        );
        return Err(Diagnostic::on(source, line, cause));
    }
    Ok(())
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
    let rows = line::lines(source, dialect).flat_map(|(line, _)| line.rows());
    rows.map(|row| byte_range(source, row)).collect()
}

/// Every line, with its comment if it has one.
pub fn lines<'a>(
    source: &'a str,
    legend: &'a Legend,
) -> impl Iterator<Item = (Line<'a>, Option<&'a str>)> {
    line::lines(source, Dialect::native(legend))
}

/// Counts the characters in the rows of a text that has the shape of a district, whoever's glyphs
/// they are.
pub fn characters(source: &str, legend: &Legend) -> Option<BTreeMap<char, usize>> {
    let rows: Vec<&str> = lines(source, legend)
        .flat_map(|(line, _)| line.rows())
        .collect();
    let is_shaped = rows.len() == FULL && rows.iter().all(|row| row.chars().count() <= FULL);
    if !is_shaped {
        return None;
    }
    let mut counts = BTreeMap::new();
    for glyph in rows.iter().flat_map(|row| row.chars()) {
        *counts.entry(glyph).or_default() += 1;
    }
    Some(counts)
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
        && !text.contains("//");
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
