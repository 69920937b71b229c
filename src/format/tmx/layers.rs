//! Flattens a map's layers into one grid.

use std::collections::HashMap;
use std::error::Error;
use std::io::Read;

use base64::Engine;

use super::element::Element;
use super::tilesets::{NUMBER, Tilesets, transforms};
use crate::district::Tile;
use crate::format::Diagnostic;
use crate::format::maze::{self, Cell, MAX_CELLS, Maze};

/// A layer, with what it takes from the groups that it is in.
pub struct Layer<'a> {
    pub element: &'a Element<'a>,
    /// In pixels.
    pub offset: [f64; 2],
    pub is_shown: bool,
}

/// Every layer of tiles or objects, from the bottom.
pub fn flatten<'a>(map: &'a Element) -> Result<Vec<Layer<'a>>, Diagnostic> {
    let mut layers = Vec::new();
    let mut open = vec![Layer {
        element: map,
        offset: [0.0; 2],
        is_shown: true,
    }];
    while let Some(parent) = open.pop() {
        if !["map", "group"].contains(&&*parent.element.tag) {
            layers.push(parent);
            continue;
        }
        let children = parent.element.children.iter().rev();
        for element in children.filter(|it| ["group", "layer", "objectgroup"].contains(&&*it.tag)) {
            let [x, y] = element.pair(["offsetx", "offsety"])?;
            let is_clear = element
                .attribute("tintcolor")
                .is_some_and(|it| it.len() == 9 && it.starts_with("#00"));
            let is_shown = element.flag("visible") != Some(false)
                && element.real("opacity", 1.0)? > 0.0
                && !is_clear;
            open.push(Layer {
                element,
                offset: [parent.offset[0] + x, parent.offset[1] + y],
                is_shown: parent.is_shown && is_shown,
            });
        }
    }
    Ok(layers)
}

/// Gives a maze the topmost tile that is shown in each cell. Returns where its top left cell is on
/// the map, and why a tileset that it uses could not be read.
pub fn read(
    map: &Element,
    layers: &[Layer],
    tile: [f64; 2],
    tilesets: &Tilesets,
    maze: &mut Maze,
) -> Result<([i64; 2], Option<String>), Diagnostic> {
    let painted = paint(layers, tile, tilesets)?;
    if painted.is_empty() {
        return Err(map.error("the map has no visible tiles"));
    }
    let mut reached: Vec<[i64; 2]> = painted.keys().copied().collect();
    if map.flag("infinite") != Some(true) {
        let last = |side| map.number::<u32>(side).map(|tiles| i64::from(tiles) - 1);
        reached.extend([[0, 0], [last("width")?, last("height")?]]);
    }
    let [across, down] = [0, 1].map(|axis| {
        let all = || reached.iter().map(|place| place[axis]);
        all().min().unwrap_or(0)..all().max().unwrap_or(0) + 1
    });
    maze.width = (across.end - across.start) as usize;
    maze::check_size(maze.width, (down.end - down.start) as usize)
        .map_err(|cause| map.error(cause))?;

    let glyph = |gid| tilesets.of(gid)?.glyph(gid);
    // A legend may say what an empty cell is only where it is needed for the tiles too.
    let is_ours = painted.values().all(|&(gid, _)| glyph(gid).is_some());
    let mut missing = None;
    for place in down
        .clone()
        .flat_map(|y| across.clone().map(move |x| [x, y]))
    {
        let (gid, block) = painted.get(&place).copied().unwrap_or((0, map));
        let own = if gid == 0 {
            is_ours.then(|| Tile::Corridor.glyph())
        } else {
            glyph(gid)
        };
        missing = missing.or_else(|| tilesets.of(gid)?.missing.as_ref());
        let symbol = maze.count(&(gid & NUMBER).to_string(), own, block.bytes.clone())?;
        maze.cells.push(Cell {
            symbol,
            transforms: transforms(gid),
        });
    }
    Ok(([across.start, down.start], missing.cloned()))
}

/// By column and row: a cell, and the element that holds it.
type Painted<'a> = HashMap<[i64; 2], (u32, &'a Element<'a>)>;

fn paint<'a>(
    layers: &[Layer<'a>],
    tile: [f64; 2],
    tilesets: &Tilesets,
) -> Result<Painted<'a>, Diagnostic> {
    let mut painted = Painted::new();
    let mut allowance = MAX_CELLS as u64;
    for layer in layers
        .iter()
        .filter(|it| it.is_shown && it.element.tag == "layer")
    {
        // In JSON, a layer holds its data itself.
        let data = layer.element.all("data").next().unwrap_or(layer.element);
        let mut blocks: Vec<_> = data.all("chunk").map(|chunk| (chunk, chunk)).collect();
        if blocks.is_empty() && (!data.text.trim().is_empty() || data.all("tile").next().is_some())
        {
            blocks.push((layer.element, data));
        }
        for (shape, block) in blocks {
            let corner = shape.pair(["x", "y"])?;
            let width: u32 = shape.number("width")?;
            let count = u64::from(width) * u64::from(shape.number::<u32>("height")?);
            allowance = (allowance.checked_sub(count)).ok_or_else(|| {
                shape.error(format!("the layers hold more than {MAX_CELLS} cells"))
            })?;
            let gids = decode(data, block, count)
                .map_err(|cause| block.error(format!("the layer's data: {cause}")))?;
            for (index, gid) in (0..).zip(gids).filter(|(_, gid)| gid & NUMBER != 0) {
                let drawn = tilesets.of(gid).map_or([0.0; 2], |tileset| tileset.offset);
                let place = [0, 1].map(|axis| {
                    let within = f64::from([index % width, index / width][axis]);
                    corner[axis] + within + (layer.offset[axis] + drawn[axis]) / tile[axis]
                });
                if place.iter().any(|tiles| tiles.fract().abs() == 0.5) {
                    let cause = "an offset puts this layer's tiles halfway between cells; in Tiled, make it whole tiles";
                    return Err(layer.element.error(cause));
                }
                painted.insert(
                    place.map(|tiles| i64::from(tiles.round() as i32)),
                    (gid, block),
                );
            }
        }
    }
    Ok(painted)
}

fn decode(data: &Element, block: &Element, count: u64) -> Result<Vec<u32>, Box<dyn Error>> {
    let text = block.text.trim();
    let gids: Vec<u32> = match data.attribute("encoding") {
        None if text.is_empty() => (block.all("tile"))
            .map(|it| it.attribute("gid").unwrap_or("0").parse())
            .collect::<Result<_, _>>()?,
        None | Some("csv") => text
            .split(',')
            .map(|gid| gid.trim().parse())
            .collect::<Result<_, _>>()?,
        Some("base64") => {
            let packed = base64::engine::general_purpose::STANDARD
                .decode(text.split_whitespace().collect::<String>())?;
            let unpacked: Box<dyn Read> = match data.attribute("compression").unwrap_or_default() {
                "" => Box::new(&*packed),
                "zlib" => Box::new(flate2::read::ZlibDecoder::new(&*packed)),
                "gzip" => Box::new(flate2::read::GzDecoder::new(&*packed)),
                "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(&*packed)?),
                other => return Err(format!("unknown compression `{other}`").into()),
            };
            let mut bytes = Vec::new();
            if unpacked.take(4 * count + 1).read_to_end(&mut bytes)? as u64 > 4 * count {
                return Err(format!("it unpacks to more than its {count} cells").into());
            }
            bytes
                .as_chunks()
                .0
                .iter()
                .copied()
                .map(u32::from_le_bytes)
                .collect()
        }
        Some(other) => return Err(format!("unknown encoding `{other}`").into()),
    };
    if gids.len() as u64 != count {
        return Err(format!("it has {} cells, not {count}", gids.len()).into());
    }
    Ok(gids)
}
