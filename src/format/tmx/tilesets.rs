//! Which glyph each of a map's tile numbers stands for.

use std::collections::HashMap;
use std::path::Path;

use roxmltree::Node;

use super::{children, error_at, number, parse, properties};
use crate::district::{Glyph, Legend, Transform};
use crate::format::{Diagnostic, disk};

const FLIPPED_ACROSS: u32 = 1 << 31;
const FLIPPED_DOWN: u32 = 1 << 30;
const TRANSPOSED: u32 = 1 << 29;
/// The bits of a cell that hold its tile's number. The others flip it.
pub const NUMBER: u32 = (1 << 28) - 1;
const MAX_TILESETS: usize = 64;

/// The glyph of each numbered tile in a map's tilesets.
pub struct Tilesets<'a> {
    legend: &'a Legend,
    glyphs: HashMap<u32, char>,
}

impl<'a> Tilesets<'a> {
    /// Reads a map's tilesets, those in files of their own from `folder`.
    pub fn read(map: Node, legend: &'a Legend, folder: &Path) -> Result<Self, Diagnostic> {
        let mut tilesets = Self {
            legend,
            glyphs: HashMap::new(),
        };
        for (index, tileset) in children(map, "tileset").enumerate() {
            if index == MAX_TILESETS {
                return Err(error_at(
                    tileset,
                    format!("a map may have at most {MAX_TILESETS} tilesets"),
                ));
            }
            let first = number(tileset, "firstgid")?;
            let Some(name) = tileset.attribute("source") else {
                tilesets.add(tileset, first)?;
                continue;
            };
            let path = folder.join(name);
            let added = disk::read(&path).and_then(|file| {
                parse(&file.text)
                    .and_then(|it| tilesets.add(it.root_element(), first))
                    .map_err(|it| it.in_file(&path))
            });
            added.map_err(|error| error_at(tileset, format!("its tileset {error}")))?;
        }
        Ok(tilesets)
    }

    fn add(&mut self, tileset: Node, first: u32) -> Result<(), Diagnostic> {
        for tile in children(tileset, "tile") {
            if let Some((property, _, value)) =
                properties(tile).find(|(_, name, _)| *name == "glyph")
            {
                let glyph = value
                    .parse()
                    .map_err(|_| error_at(property, "a tile's glyph must be one character"))?;
                self.glyphs
                    .insert(first.saturating_add(number(tile, "id")?), glyph);
            }
        }
        Ok(())
    }

    /// The glyph of a cell. A flipped or rotated tile becomes the one that it looks like.
    pub fn glyph(&self, gid: u32) -> Result<Glyph, String> {
        let number = gid & NUMBER;
        let glyph = Glyph(*self.glyphs.get(&number).ok_or_else(|| {
            format!("unknown tile {number}: it has no `glyph` property in its tileset")
        })?);
        if !self.legend.knows(glyph) {
            return Err(format!(
                "unknown tile {number}: {:?} is not a glyph of this project",
                glyph.0
            ));
        }
        let has = |flag| gid & flag != 0;
        // Transposing is a quarter turn and then a flip across.
        let transforms = [
            (has(TRANSPOSED), Transform::Clockwise),
            (
                has(TRANSPOSED) != has(FLIPPED_ACROSS),
                Transform::FlipAcross,
            ),
            (has(FLIPPED_DOWN), Transform::FlipDown),
        ];
        Ok(transforms
            .into_iter()
            .filter(|&(applies, _)| applies)
            .fold(glyph, |glyph, (_, transform)| {
                transform.glyph(glyph, self.legend)
            }))
    }
}
