//! The plain-text form: rows, `#` commands and `//` notes.

mod command;
mod line;

use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::Range;

pub use line::Line;

use self::command::Commands;
use super::diagnostic::{byte_range, excerpt};
use super::rows::{self, FULL, HALF, Row, Widths};
use super::{Diagnostic, Dialect, disk};
use crate::district::{District, Hazard, Legend, Object, Rulebook, Rules};

pub fn read(source: &str, default_name: &str, dialect: Dialect) -> Result<District, Diagnostic> {
    disk::check_size(source.len(), disk::MIB)?;
    let mut commands = Commands::new(source, default_name, dialect);
    let (mut rows, mut notes) = (Vec::new(), Vec::new());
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
    Ok(commands.finish(layout, &notes))
}

/// A title or a sentence is named as such, rather than as a row with a wrong glyph.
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
    let mut text = String::new();
    let mut line =
        |line: std::fmt::Arguments| _ = writeln!(text, "{}", line.to_string().trim_end());
    if notes.split('\n').any(|note| {
        note.trim_end() != note || note.contains(char::is_control) || note.contains("```")
    }) {
        line(format_args!("#notes {}", quoted(notes)));
    } else if !notes.is_empty() {
        notes
            .split('\n')
            .for_each(|note| line(format_args!("// {note}")));
    }
    line(format_args!("#name {}", phrase(name)));
    line(format_args!("#timer {timer}"));
    line(format_args!("#speed {enemy_speed}"));
    line(format_args!(
        "#palette {}",
        palette.colours().map(|colour| colour.to_string()).join(" ")
    ));
    line(format_args!("#music {} {}", music.root, music.tempo));
    for hazard in Hazard::ALL {
        let own = hazard.timings().iter().map(|&timing| hazards.own(timing));
        if own.clone().any(|time| time.is_some()) {
            let values: Vec<String> = own
                .map(|time| time.map_or("-".to_owned(), |it| it.to_string()))
                .collect();
            line(format_args!("#{} {}", hazard.key(), values.join(" ")));
        }
    }
    for (key, value) in properties {
        line(format_args!("#set {} {}", word(key), phrase(value)));
    }
    for Object { name, x, y } in objects {
        line(format_args!("#object {} {x} {y}", word(name)));
    }
    text.extend(
        rows::write(layout, dialect)?
            .into_iter()
            .map(|row| row + "\n"),
    );
    for (&pos, &glyph) in &layout.overrides {
        text += &format!(
            "#override {} {} {}\n",
            pos.x(),
            pos.y(),
            word(&dialect.write(glyph, pos)?.to_string())
        );
    }
    Ok(text)
}

/// In our own glyphs, which cannot fail.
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

/// Counts the characters in the rows of a text that has the shape of a district, whoever's glyphs they are.
pub fn characters(source: &str, legend: &Legend) -> Option<BTreeMap<char, usize>> {
    let rows: Vec<&str> = lines(source, legend)
        .flat_map(|(line, _)| line.rows())
        .collect();
    let is_shaped = rows.len() == FULL && rows.iter().all(|row| row.chars().count() <= FULL);
    let mut counts = is_shaped.then(BTreeMap::new)?;
    rows.iter()
        .flat_map(|row| row.chars())
        .for_each(|glyph| *counts.entry(glyph).or_default() += 1);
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
