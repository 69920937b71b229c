//! What each `#` command does.

use std::collections::HashSet;
use std::fmt::Display;
use std::str::FromStr;

use crate::district::{Glyph, Hazard, Object, Palette, Pos, Rhythm, parse_number};
use crate::format::Diagnostic;
use crate::format::diagnostic::{byte_range, excerpt, nearest};
use crate::format::maze::{Maze, Origin};
use crate::format::sheet::cell_text;

/// Each command's word and what follows it.
const USAGE: [(&str, &str); 14] = [
    ("name", "TEXT"),
    ("timer", "SECONDS"),
    ("speed", "MULTIPLIER"),
    ("palette", "WALL GLOW ACCENT BACKGROUND"),
    ("music", "ROOT TEMPO"),
    ("vent", "ON OFF OFFSET"),
    ("laser", "ON OFF OFFSET"),
    ("crystal", "SHIFT"),
    ("platform", "DOCK PER_TILE"),
    ("notes", "TEXT"),
    ("set", "KEY VALUE"),
    ("object", "NAME X Y"),
    ("override", "X Y GLYPH"),
    ("rhythm", "X Y ON OFF OFFSET"),
];

/// What may stand between a command's word and its values.
pub const SIGNS: [&str; 2] = ["=", ":"];

/// Every command's word.
pub const WORDS: [&str; USAGE.len()] = {
    let mut words = [""; USAGE.len()];
    let mut index = 0;
    while index < words.len() {
        words[index] = USAGE[index].0;
        index += 1;
    }
    words
};

/// The refusal of a command that we do not have. `word` is a slice of the source.
pub fn unknown(source: &str, word: &str) -> Diagnostic {
    let name = excerpt(&format!("#{word}"));
    let nearest = nearest(word, WORDS);
    let cause = format!("unknown command {name}; the nearest known one is `#{nearest}`");
    Diagnostic::on(source, word, cause)
}

/// What carries out a text's commands on its maze.
pub struct Commands<'a> {
    source: &'a str,
    maze: &'a mut Maze,
    settings_seen: HashSet<&'static str>,
}

impl<'a> Commands<'a> {
    /// No command has been carried out yet.
    pub fn new(source: &'a str, maze: &'a mut Maze) -> Self {
        Self {
            source,
            maze,
            settings_seen: HashSet::new(),
        }
    }

    /// Carries out one command. `word` and `values` are slices of the source.
    pub fn apply(&mut self, word: &str, values: &[&'a str]) -> Result<(), Diagnostic> {
        let source = self.source;
        let known = USAGE
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(word));
        let &(command, usage) = known.ok_or_else(|| unknown(source, word))?;
        self.maze.origin = Origin::Burrow;
        // People write `#name = Yard` and `#set key = value`.
        let mut values = values.to_vec();
        let sign = usize::from(command == "set");
        if command != "object" && values.len() > sign + 1 && SIGNS.contains(&values[sign]) {
            values.remove(sign);
        }
        let values = &values[..];
        if !matches!(command, "set" | "object" | "override" | "rhythm")
            && !self.settings_seen.insert(command)
        {
            return Err(Diagnostic::on(
                source,
                word,
                format!("#{command} is given twice"),
            ));
        }
        let hazard = Hazard::ALL
            .into_iter()
            .find(|hazard| hazard.key() == command);
        let number =
            |value| parse_number(value).map_err(|cause| Diagnostic::on(source, value, cause));
        let district = &mut self.maze.settings;
        match (command, values) {
            ("name", [_, ..]) => district.name = text(source, values),
            ("notes", [_, ..]) => district.notes = text(source, values),
            ("timer", [timer]) => district.timer = parse(source, command, timer)?,
            ("speed", [speed]) => district.enemy_speed = parse(source, command, speed)?,
            ("palette", &[wall, glow, accent, background]) => {
                let [wall, glow, accent, background] =
                    [wall, glow, accent, background].map(|it| parse(source, command, it));
                district.palette = Palette::from_colours([wall?, glow?, accent?, background?]);
            }
            ("music", [root, tempo]) => {
                district.music.root = parse(source, "root", root)?;
                district.music.tempo = parse(source, "tempo", tempo)?;
            }
            ("set", [key, _, ..]) => {
                if district
                    .properties
                    .insert(text(source, &[key]), text(source, &values[1..]))
                    .is_some()
                {
                    return Err(Diagnostic::on(
                        source,
                        key,
                        format!("the key {} is given twice", excerpt(key)),
                    ));
                }
            }
            ("object", [name @ .., x, y]) if !name.is_empty() => {
                district.objects.push(Object {
                    name: text(source, name),
                    x: number(x)?,
                    y: number(y)?,
                });
            }
            ("override", &[x, y, glyph]) => self.add_override(x, y, glyph)?,
            ("rhythm", &[x, y, on, off, offset]) => {
                let rhythm = Rhythm::from_words([on, off, offset])
                    .map_err(|(word, cause)| Diagnostic::on(source, word, cause))?;
                let entry = (place(source, x, y)?, rhythm, byte_range(source, x));
                self.maze.rhythms.push(entry);
            }
            _ if let Some(hazard) =
                hazard.filter(|hazard| hazard.timings().len() == values.len()) =>
            {
                for (&timing, &value) in hazard
                    .timings()
                    .iter()
                    .zip(values)
                    .filter(|(_, value)| **value != "-")
                {
                    let diagnostic = |cause| {
                        Diagnostic::on(
                            source,
                            value,
                            format!("{command} {}: {cause}", timing.key()),
                        )
                    };
                    district
                        .hazards
                        .set(timing, number(value)?)
                        .map_err(diagnostic)?;
                }
            }
            _ => {
                return Err(Diagnostic::on(
                    source,
                    word,
                    format!("write this command as `#{command} {usage}`"),
                ));
            }
        }
        Ok(())
    }

    fn add_override(&mut self, x: &str, y: &str, glyph: &str) -> Result<(), Diagnostic> {
        let source = self.source;
        let pos = place(source, x, y)?;
        if self.maze.overrides.iter().any(|&(taken, _)| taken == pos) {
            let cause = format!("there are two overrides on {pos}");
            return Err(Diagnostic::on(source, x, cause));
        }
        let cell = text(source, &[glyph]);
        let cell = cell_text(&cell);
        let own = cell.parse().ok().map(Glyph);
        let symbol = self.maze.count(&cell, own, byte_range(source, glyph))?;
        self.maze.overrides.push((pos, symbol));
        Ok(())
    }
}

/// The tile that two words name.
fn place(source: &str, x: &str, y: &str) -> Result<Pos, Diagnostic> {
    Pos::try_from((parse(source, "x", x)?, parse(source, "y", y)?))
        .map_err(|cause| Diagnostic::on(source, x, cause))
}

fn parse<T: FromStr<Err: Display>>(source: &str, name: &str, value: &str) -> Result<T, Diagnostic> {
    value
        .parse()
        .map_err(|cause| Diagnostic::on(source, value, format!("{name}: {cause}")))
}

/// One JSON string, or else the words as they were typed.
fn text(source: &str, words: &[&str]) -> String {
    let typed =
        &source[byte_range(source, words[0]).start..byte_range(source, words[words.len() - 1]).end];
    serde_json::from_str(typed).unwrap_or_else(|_| typed.to_owned())
}
