//! Flattens a map's tile layers into one grid.

use std::collections::BTreeMap;
use std::error::Error;
use std::io::Read;

use base64::Engine;
use roxmltree::Node;

use super::tilesets::{NUMBER, Tilesets};
use super::{children, error_at, number};
use crate::district::{Glyph, Grid, Pos, SIZE, Tile};
use crate::format::Diagnostic;

/// Cells in all layers and chunks together. One layer of an infinite map has at most 2,304.
const MAX_CELLS: u64 = 250_000;

/// The grid, and where its top left corner is on the map. The topmost visible tile wins,
/// and a cell with none is corridor.
pub fn read(map: Node, tilesets: &Tilesets) -> Result<(Grid<Glyph>, (i64, i64)), Diagnostic> {
    let wrong_size = |(width, height)| {
        error_at(
            map,
            format!("the map is {width} x {height} tiles; a district is 21 x 21"),
        )
    };
    let side = i64::from(SIZE);
    let is_infinite = map.attribute("infinite") == Some("1");
    let size: (i64, i64) = (number(map, "width")?, number(map, "height")?);
    if !is_infinite && size != (side, side) {
        return Err(wrong_size(size));
    }
    let cells = painted_cells(map)?;
    let xs = cells.keys().map(|&(_, x)| x);
    let ys = cells.keys().map(|&(y, _)| y);
    let (Some(left), Some(right), Some(top), Some(bottom)) =
        (xs.clone().min(), xs.max(), ys.clone().min(), ys.max())
    else {
        return Err(error_at(map, "the map has no visible tiles"));
    };
    let origin = if is_infinite { (left, top) } else { (0, 0) };
    let extent = (right + 1 - origin.0, bottom + 1 - origin.1);
    if extent.0 > side || extent.1 > side || (is_infinite && extent != (side, side)) {
        return Err(wrong_size(extent));
    }
    let mut grid = Grid::filled(Tile::Corridor.glyph());
    for ((y, x), (gid, block)) in cells {
        let pos = Pos::clamped((x - origin.0) as i32, (y - origin.1) as i32);
        grid[pos] = tilesets
            .glyph(gid)
            .map_err(|cause| error_at(block, format!("at {pos}, {cause}")))?;
    }
    Ok((grid, origin))
}

/// By row and column: the tile number, and the element that holds it.
type Painted<'a, 'input> = BTreeMap<(i64, i64), (u32, Node<'a, 'input>)>;

fn painted_cells<'a, 'input>(map: Node<'a, 'input>) -> Result<Painted<'a, 'input>, Diagnostic> {
    let is_visible = |layer: &Node| {
        layer
            .ancestors()
            .all(|node| node.attribute("visible") != Some("0"))
    };
    let layers = map
        .descendants()
        .filter(|node| node.has_tag_name("layer"))
        .filter(is_visible);
    let mut cells = BTreeMap::new();
    let mut allowance = MAX_CELLS;
    for (layer, data) in
        layers.flat_map(|layer| children(layer, "data").map(move |data| (layer, data)))
    {
        let is_infinite = map.attribute("infinite") == Some("1");
        let blocks: Vec<Node> = if is_infinite {
            children(data, "chunk").collect()
        } else {
            vec![data]
        };
        for block in blocks {
            let shape = if is_infinite { block } else { layer };
            let (left, top): (i32, i32) = if is_infinite {
                (number(block, "x")?, number(block, "y")?)
            } else {
                (0, 0)
            };
            let width: u32 = number(shape, "width")?;
            let height: u32 = number(shape, "height")?;
            let count = u64::from(width) * u64::from(height);
            allowance = (allowance.checked_sub(count)).ok_or_else(|| {
                error_at(
                    shape,
                    format!("the layers hold more than {MAX_CELLS} cells; a district is 21 x 21"),
                )
            })?;
            let gids = decode(data, block, count)
                .map_err(|cause| error_at(block, format!("the layer's data: {cause}")))?;
            for (index, gid) in (0..).zip(gids).filter(|(_, gid)| gid & NUMBER != 0) {
                let x = i64::from(index % width);
                let y = i64::from(index / width);
                cells.insert((i64::from(top) + y, i64::from(left) + x), (gid, block));
            }
        }
    }
    Ok(cells)
}

fn decode(data: Node, block: Node, count: u64) -> Result<Vec<u32>, Box<dyn Error>> {
    let text = block.text().unwrap_or_default().trim();
    let gids: Vec<u32> = match data.attribute("encoding") {
        None => children(block, "tile")
            .map(|it| it.attribute("gid").unwrap_or("0").parse())
            .collect::<Result<_, _>>()?,
        Some("csv") => text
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
