//! What each `#` command does.

use std::collections::{BTreeMap, HashSet};
use std::fmt::Display;
use std::str::FromStr;

use crate::district::{
    District, Glyph, Hazard, Layout, Object, Palette, Pos, Rhythm, parse_number,
};
use crate::format::diagnostic::{byte_range, excerpt, nearest};
use crate::format::{Diagnostic, Dialect};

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

/// A district in the making.
pub struct Commands<'a> {
    source: &'a str,
    dialect: Dialect<'a>,
    district: District,
    overrides: BTreeMap<Pos, Glyph>,
    /// Each with its place in the source. They wait for the rows, which may follow them.
    rhythms: Vec<(&'a str, Pos, Rhythm)>,
    settings_seen: HashSet<&'static str>,
}

impl<'a> Commands<'a> {
    /// A district to which no command has been applied.
    pub fn new(source: &'a str, default_name: &str, dialect: Dialect<'a>) -> Self {
        let district = District::solid(default_name);
        Self {
            source,
            dialect,
            district,
            overrides: BTreeMap::new(),
            rhythms: Vec::new(),
            settings_seen: HashSet::new(),
        }
    }

    /// Carries out one command. `word` and `values` are slices of the source.
    pub fn apply(&mut self, word: &str, values: &[&'a str]) -> Result<(), Diagnostic> {
        let source = self.source;
        let Some(&(command, usage)) = USAGE
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(word))
        else {
            let name = excerpt(&format!("#{word}"));
            let nearest = nearest(word, WORDS);
            return Err(Diagnostic::on(
                source,
                word,
                format!("unknown command {name}; the nearest known one is `#{nearest}`"),
            ));
        };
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
        let district = &mut self.district;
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
                self.rhythms.push((x, place(source, x, y)?, rhythm));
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
        let ours = (text(source, &[glyph])
            .parse()
            .map_err(|_| format!("{} is not one glyph", excerpt(glyph))))
        .and_then(|theirs| self.dialect.read(theirs, pos))
        .map_err(|cause| Diagnostic::on(source, glyph, cause))?;
        match self.overrides.insert(pos, ours) {
            Some(_) => Err(Diagnostic::on(
                source,
                x,
                format!("there are two overrides on {pos}"),
            )),
            None => Ok(()),
        }
    }

    /// The district, with the rows' layout and the comments as its notes.
    pub fn finish(self, mut layout: Layout, comments: &[&str]) -> Result<District, Diagnostic> {
        layout.overrides.extend(self.overrides);
        for (word, pos, rhythm) in self.rhythms {
            layout
                .add_rhythm(pos, rhythm, self.dialect.legend)
                .map_err(|cause| Diagnostic::on(self.source, word, cause))?;
        }
        let given = Some(self.district.notes.as_str()).filter(|notes| !notes.is_empty());
        let notes = given
            .into_iter()
            .chain(comments.iter().copied())
            .collect::<Vec<_>>()
            .join("\n");
        Ok(District {
            layout,
            notes,
            ..self.district
        })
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
