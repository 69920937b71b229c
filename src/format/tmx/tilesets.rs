//! What a map's tilesets say of each of its tile numbers.

use std::collections::HashMap;
use std::path::Path;

use super::element::Element;
use crate::district::{Glyph, Transform};
use crate::format::Diagnostic;

/// The bits of a cell that hold its tile's number. The others flip it.
pub const NUMBER: u32 = (1 << 28) - 1;
const MAX_TILESETS: usize = 64;

/// As much of a tileset as bears on what a map shows.
#[derive(Clone, Debug, Default)]
pub struct Tileset {
    /// The number of its first tile.
    first: u32,
    /// Each by its tile's number less `first`.
    glyphs: HashMap<u32, Glyph>,
    classes: HashMap<u32, String>,
    /// The pixels by which its tiles are drawn out of place.
    pub offset: [f64; 2],
    pub tile_size: [f64; 2],
    /// The point of a tile object that its `x` and `y` give, as shares of its width and height.
    pub anchor: [f64; 2],
    /// Why its file could not be read.
    pub missing: Option<String>,
}

impl Tileset {
    fn read(tileset: &Element) -> Result<Self, Diagnostic> {
        let alignment = tileset
            .attribute("objectalignment")
            .filter(|&it| it != "unspecified");
        let share = |[start, end]: [&str; 2]| match alignment.unwrap_or("bottomleft") {
            it if it.contains(start) => 0.0,
            it if it.contains(end) => 1.0,
            _ => 0.5,
        };
        let offset = tileset.all("tileoffset").next();
        let mut read = Self {
            offset: offset.map_or(Ok([0.0; 2]), |it| it.pair(["x", "y"]))?,
            tile_size: tileset.pair(["tilewidth", "tileheight"])?,
            anchor: [["left", "right"], ["top", "bottom"]].map(share),
            ..Self::default()
        };
        for tile in tileset.all("tile") {
            let id = tile.number("id")?;
            if let Some((property, _, value)) =
                tile.properties().find(|(_, name, _)| *name == "glyph")
            {
                let glyph = value
                    .parse()
                    .map_err(|_| property.error("a tile's glyph must be one character"))?;
                read.glyphs.insert(id, Glyph(glyph));
            }
            if let Some(class) = tile.attribute("type").or(tile.attribute("class")) {
                read.classes.insert(id, class.to_owned());
            }
        }
        Ok(read)
    }

    /// The `glyph` property of a cell's tile.
    pub fn glyph(&self, gid: u32) -> Option<Glyph> {
        self.glyphs.get(&((gid & NUMBER) - self.first)).copied()
    }

    /// The class of a cell's tile.
    pub fn class(&self, gid: u32) -> Option<&str> {
        self.classes
            .get(&((gid & NUMBER) - self.first))
            .map(String::as_str)
    }
}

/// The tilesets of a map or a template.
#[derive(Debug)]
pub struct Tilesets(Vec<Tileset>);

impl Tilesets {
    /// Reads them, those in files of their own from `folder`. As in Tiled, a map opens without one.
    pub fn read(map: &Element, folder: Option<&Path>) -> Result<Self, Diagnostic> {
        if let Some(extra) = map.all("tileset").nth(MAX_TILESETS) {
            return Err(extra.error(format!("a map may have at most {MAX_TILESETS} tilesets")));
        }
        let read = |element: &Element| {
            let tileset = match element.attribute("source") {
                None => Tileset::read(element)?,
                Some(name) => Element::in_file(folder, name, |root, _| Tileset::read(root))
                    .unwrap_or_else(|cause| Tileset {
                        missing: Some(format!("its tileset {cause}")),
                        anchor: [0.0, 1.0],
                        ..Tileset::default()
                    }),
            };
            Ok(Tileset {
                first: element.number("firstgid")?,
                ..tileset
            })
        };
        map.all("tileset")
            .map(read)
            .collect::<Result<_, _>>()
            .map(Self)
    }

    /// The tileset that a cell's tile is from.
    pub fn of(&self, gid: u32) -> Option<&Tileset> {
        let earlier = self
            .0
            .iter()
            .filter(|tileset| tileset.first <= gid & NUMBER);
        earlier.max_by_key(|tileset| tileset.first)
    }
}

/// What makes a cell's tile look as it does. Its top three bits flip it across, down, and about its
/// diagonal; the last comes first, and is a quarter turn and then a flip across.
pub const fn transforms(gid: u32) -> &'static [Transform] {
    use Transform::{Clockwise, FlipAcross, FlipDown};
    match gid >> 29 {
        0b000 => &[],
        0b100 => &[FlipAcross],
        0b010 => &[FlipDown],
        0b110 => &[FlipAcross, FlipDown],
        0b001 => &[Clockwise, FlipAcross],
        0b101 => &[Clockwise],
        0b011 => &[Clockwise, FlipAcross, FlipDown],
        _ => &[Clockwise, FlipDown],
    }
}
