//! Tiled's maps: written as XML, and read from XML or JSON as Tiled shows them.

mod element;
mod layers;
mod objects;
mod settings;
mod tilesets;
mod write;

use std::path::Path;

pub use write::write;

use self::element::Element;
use self::tilesets::Tilesets;
use super::Diagnostic;
use super::maze::{Maze, Origin};

/// Pixels along a tile's side in an exported map.
pub const TILE: u32 = 32;
/// Tiles in a row of the exported tileset.
pub const COLUMNS: u32 = 8;
/// The fields that tell Tiled's JSON from any other.
pub(super) const JSON_FIELDS: [&str; 4] = ["tiledversion", "tilesets", "renderorder", "tilecount"];

/// Reads a Tiled map. `folder` is where its tilesets and templates are looked for.
pub(super) fn read(
    source: &str,
    default_name: &str,
    folder: Option<&Path>,
) -> Result<Maze, Diagnostic> {
    let map = Element::parse(source)?;
    match (map.tag.as_str(), map.attribute("orientation")) {
        ("map", Some("orthogonal")) => {}
        ("map", Some(other)) => {
            return Err(map.error(format!(
                "the map is {other:?}; in Tiled, set its orientation to orthogonal"
            )));
        }
        (part @ ("tileset" | "template"), _) => {
            return Err(map.error(format!("this is a Tiled {part}; bring a map that uses it")));
        }
        _ => return Err(map.error("this is not a Tiled map, which has an `orientation`")),
    }
    let tile = [map.real("tilewidth", 0.0)?, map.real("tileheight", 0.0)?];
    if tile.iter().any(|&side| side < 1.0) {
        return Err(map.error("`tilewidth` and `tileheight` must each be 1 or more"));
    }
    let tilesets = Tilesets::read(&map, folder)?;
    let layers = layers::flatten(&map)?;
    let mut maze = Maze::new(source, default_name);
    let (corner, missing) = layers::read(&map, &layers, tile, &tilesets, &mut maze)?;
    objects::read(&layers, tile, corner, &tilesets, folder, &mut maze)?;
    let overrides = settings::read(&map, &mut maze)?;
    maze.origin = Origin::Tiled { overrides, missing };
    Ok(maze)
}
