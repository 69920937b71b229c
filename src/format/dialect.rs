//! Another program's glyphs.

use std::path::Path;

use super::sheet::cell_text;
use super::splice::{Block, literal};
use super::tree::{Node, Syntax};
use super::{Diagnostic, FileError, disk};
use crate::district::{Glyph, Legend, Pos};

/// Another program's cells, as pairs of `(theirs, ours)`. On export the first pair for a tile wins,
/// of those in which theirs is one character.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GlyphMap(pub Vec<(String, Glyph)>);

impl GlyphMap {
    /// Reads a legend file.
    pub fn load(path: &Path, legend: &Legend) -> Result<Self, FileError> {
        let file = disk::read(path)?;
        Node::root(&file.text, Syntax::Ron)
            .and_then(|root| {
                let map = Self::read(root, legend)?;
                if map.0.is_empty() {
                    Err(root.error("the legend lists no glyph"))
                } else {
                    Ok(map)
                }
            })
            .map_err(|it| it.in_file(path))
    }

    /// Reads a list of pairs.
    pub(super) fn read(list: Node, legend: &Legend) -> Result<Self, Diagnostic> {
        let mut meanings = std::collections::HashMap::new();
        let pair = |item: Node| {
            let (theirs, ours): (ron::Value, ron::Value) = item.get()?;
            let text = |value| match value {
                ron::Value::Char(glyph) => Ok(glyph.to_string()),
                ron::Value::String(text) => Ok(cell_text(&text).into_owned()),
                ron::Value::Number(number) => Ok(number.into_f64().to_string()),
                _ => {
                    Err(item.error("a pair is (theirs, ours), such as ('X', '#') or (\"14\", '#')"))
                }
            };
            let (theirs, ours) = (text(theirs)?, text(ours)?);
            let ours = ours.parse().map(Glyph).map_err(|_| {
                item.error(format!(
                    "{} is not one glyph; a pair is (theirs, ours)",
                    quoted(&ours)
                ))
            })?;
            if !legend.knows(ours) {
                return Err(item.error(format!(
                    "'{ours}' is not one of our glyphs; a pair is (theirs, ours)"
                )));
            }
            match meanings.insert(theirs.clone(), ours) {
                Some(earlier) if earlier != ours => Err(item.error(format!(
                    "{} cannot stand for both '{earlier}' and '{ours}'",
                    quoted(&theirs)
                ))),
                _ => Ok((theirs, ours)),
            }
        };
        list.items()?
            .into_iter()
            .map(pair)
            .collect::<Result<_, _>>()
            .map(Self)
    }

    /// The list of pairs, for a file.
    pub(super) fn write(&self) -> Block {
        let pair =
            |(theirs, ours): &(String, Glyph)| format!("({}, {})", quoted(theirs), literal(ours));
        self.0.iter().map(pair).collect()
    }

    /// Our glyph for one of their cells.
    pub fn ours(&self, theirs: &str) -> Option<Glyph> {
        self.0
            .iter()
            .find(|pair| pair.0 == theirs)
            .map(|pair| pair.1)
    }
}

/// A cell as a legend spells it: as a character if it is one, and otherwise as a string.
pub(super) fn quoted(cell: &str) -> String {
    cell.parse()
        .map_or_else(|_| literal(&cell), |glyph: char| literal(&glyph))
}

/// The glyphs that some rows are written in: ours, or another program's through a map.
#[derive(Clone, Copy, Debug)]
pub struct Dialect<'a> {
    pub legend: &'a Legend,
    pub map: Option<&'a GlyphMap>,
}

impl<'a> Dialect<'a> {
    /// Our own glyphs.
    pub const fn native(legend: &'a Legend) -> Self {
        Self { legend, map: None }
    }

    /// Our glyph for one of the dialect's characters.
    pub fn ours(self, theirs: char) -> Option<Glyph> {
        match self.map {
            Some(map) => map.ours(theirs.encode_utf8(&mut [0; 4])),
            None => Some(Glyph(theirs)).filter(|&glyph| self.legend.knows(glyph)),
        }
    }

    /// Whether a character is one of the dialect's.
    pub(super) fn knows(self, theirs: char) -> bool {
        self.ours(theirs).is_some()
    }

    /// Our glyph for the character on a tile, or why there is none.
    pub(super) fn read(self, theirs: char, pos: Pos) -> Result<Glyph, String> {
        self.ours(theirs).ok_or_else(|| match self.map {
            Some(_) => format!("the legend does not list {theirs:?}, at {pos}"),
            None => format!("unknown glyph {theirs:?} at {pos}"),
        })
    }

    /// The dialect's character for the glyph on a tile.
    pub(super) fn write(self, ours: Glyph, pos: Pos) -> Result<char, Diagnostic> {
        let Some(map) = self.map else {
            return Ok(ours.0);
        };
        map.0
            .iter()
            .filter(|pair| pair.1 == ours)
            .find_map(|pair| pair.0.parse().ok())
            .ok_or_else(|| {
                Diagnostic::new(format!(
                    "the legend has no glyph for '{ours}' ({}), at {pos}",
                    self.legend.name(ours)
                ))
            })
    }

    /// Whether a space is a tile, so that rows must not be trimmed.
    pub(super) fn has_space(self) -> bool {
        self.knows(' ')
    }
}
