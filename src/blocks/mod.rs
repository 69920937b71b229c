//! Levels of Breaking Block, a brick-breaking game. They stand apart from districts.

mod draw;
mod parse;

use std::collections::BTreeMap;
use std::ops::Range;

pub use draw::{BACKGROUND, picture};
use serde::Serialize;

use crate::district::Rgb;

/// The most cells in a row, and the most rows.
pub const MAX_SIZE: usize = 1000;

/// A level as it was read, with what is wrong with it.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Playfield {
    pub width: usize,
    pub height: usize,
    pub blocks: Vec<Block>,
    pub objects: Vec<Object>,
    pub anchors: Vec<Anchor>,
    /// Commands that we do not know, which is no fault.
    pub other_commands: Vec<String>,
    pub problems: Vec<Problem>,
    /// Where each row is in the text.
    #[serde(skip)]
    pub rows: Vec<Range<usize>>,
}

/// A brick, which covers one cell or a straight line of them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Block {
    pub glyph: char,
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
    /// The object that it moves with.
    pub anchor: Option<std::sync::Arc<str>>,
}

/// A named thing at a position in the game's own units, not in cells.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Object {
    pub name: String,
    pub x: f64,
    pub y: f64,
}

/// A rectangle of cells that is tied to an object.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Anchor {
    pub name: std::sync::Arc<str>,
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

/// A fault in a level's text, with its place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Problem {
    pub line: usize,
    pub column: usize,
    pub message: String,
    #[serde(skip)]
    pub bytes: Range<usize>,
}

/// The name and the colour of the block that a letter stands for.
pub fn kind(glyph: char) -> (&'static str, Rgb) {
    let (name, colour) = match glyph {
        'V' => ("violet", 0xa970ff),
        'R' => ("red", 0xff4d5e),
        'Y' => ("yellow", 0xfff05a),
        'G' => ("green", 0x4de685),
        'D' => ("gold", 0xe0a020),
        '$' => ("deadly plasma", 0x3de8ff),
        '@' => ("boss target", 0xff5ad1),
        _ => ("unknown", 0x8d9bb8),
    };
    (name, Rgb::hex(colour))
}

impl Playfield {
    /// How many blocks there are of each letter.
    pub fn counts(&self) -> BTreeMap<char, usize> {
        let mut counts = BTreeMap::new();
        for block in &self.blocks {
            *counts.entry(block.glyph).or_default() += 1;
        }
        counts
    }

    /// The block that covers the cell at a byte of `source`.
    pub fn block_at(&self, source: &str, offset: usize) -> Option<&Block> {
        let y = self
            .rows
            .iter()
            .position(|row| row.start <= offset && offset <= row.end)?;
        let x = source.get(self.rows[y].start..offset)?.chars().count();
        let covers = |block: &Block, x| {
            (block.x..block.x + block.width).contains(&x)
                && (block.y..block.y + block.height).contains(&y)
        };
        // The cursor stands between cells: take the one after it, or else the one just typed.
        [x, x.saturating_sub(1)]
            .into_iter()
            .find_map(|x| self.blocks.iter().find(|block| covers(block, x)))
    }
}
