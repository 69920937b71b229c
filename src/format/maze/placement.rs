//! Where a maze goes on the district's grid: what is padded, and what is cut.

use std::collections::BTreeMap;
use std::str::FromStr;

use super::{Cell, Maze, Origin};
use crate::district::{Cells, District, Glyph, Grid, Layout, Legend, Pos, SIZE, Tile};
use crate::format::Diagnostic;
use crate::format::rows::{FULL, HALF};

/// Where a maze's top left cell lies on the district's grid. It may lie off it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Corner {
    pub x: i32,
    pub y: i32,
}

impl Corner {
    /// The tile on which a place of the maze falls.
    fn tile(self, place: Pos) -> Option<Pos> {
        place.offset(self.x, self.y)
    }
}

/// Where a designer wants a maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    Centre,
    At(Corner),
}

impl FromStr for Placement {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |text: &str| text.trim().parse::<i16>().ok().map(i32::from);
        let corner = |(x, y)| {
            Some(Corner {
                x: number(x)?,
                y: number(y)?,
            })
        };
        match text.to_lowercase().as_str() {
            "centre" | "center" => Ok(Self::Centre),
            "top-left" => Ok(Self::At(Corner::default())),
            other => (other.split_once(',').and_then(corner).map(Self::At))
                .ok_or("write centre, top-left, or the tile X,Y of its top left cell, such as 1,0 or -2,-2"),
        }
    }
}

impl Maze {
    /// Whether it is the size of a district.
    pub fn fits(&self) -> bool {
        self.size() == (FULL, FULL)
    }

    /// The corner that centres it. An odd column or row falls on the right or at the bottom.
    pub const fn centred(&self) -> Corner {
        let (width, height) = self.size();
        Corner {
            x: (SIZE - width as i32) / 2,
            y: (SIZE - height as i32) / 2,
        }
    }

    /// Its corner, which only a maze that fits has without being told.
    pub(in crate::format) fn corner(
        &self,
        placement: Option<Placement>,
    ) -> Result<Corner, Diagnostic> {
        let (width, height) = self.size();
        let cause = match placement {
            None if self.fits() => return Ok(Corner::default()),
            Some(Placement::Centre) => return Ok(self.centred()),
            Some(Placement::At(corner)) if !self.covered(corner).is_empty() => return Ok(corner),
            Some(Placement::At(Corner { x, y })) => {
                format!("at {x},{y}, all of this {width} x {height} maze is off the grid")
            }
            None if width == HALF => {
                format!(
                    "the maze is {width} x {height}, and a district's left half is {HALF} x {FULL}"
                )
            }
            None => format!("the maze is {width} x {height}, and a district is {FULL} x {FULL}"),
        };
        // What was passed over may be why it has this size.
        let remark = self.remarks.first().map_or_default(|it| format!(" ({it})"));
        Err(self.error(
            self.symbols[self.cells[0].symbol].bytes.clone(),
            cause + &remark,
        ))
    }

    /// The tiles that it lies on.
    pub fn covered(&self, corner: Corner) -> Cells {
        Pos::all()
            .filter(|pos| self.symbol_at(corner, pos.x(), pos.y()).is_some())
            .collect()
    }

    /// The index of the symbol that falls on a place of the grid, or beside the grid.
    pub fn symbol_at(&self, corner: Corner, x: i32, y: i32) -> Option<usize> {
        Some(self.cell_at(corner, x, y)?.symbol)
    }

    fn cell_at(&self, corner: Corner, x: i32, y: i32) -> Option<Cell> {
        let x = usize::try_from(x - corner.x)
            .ok()
            .filter(|&x| x < self.width)?;
        let y = usize::try_from(y - corner.y).ok()?;
        self.cells.get(y * self.width + x).copied()
    }

    /// Every symbol that falls on the grid, with its tile there.
    pub(super) fn placed(&self, corner: Corner) -> impl Iterator<Item = (Pos, usize)> {
        let cells = Pos::all()
            .filter_map(move |pos| Some((pos, self.symbol_at(corner, pos.x(), pos.y())?)));
        let overrides = self.overrides.iter();
        cells.chain(
            overrides.filter_map(move |&(place, symbol)| Some((corner.tile(place)?, symbol))),
        )
    }

    /// The district that it is when it lies at `corner` and its symbols are `glyphs`.
    pub fn district(
        &self,
        glyphs: &[Glyph],
        corner: Corner,
        legend: &Legend,
    ) -> Result<District, Diagnostic> {
        let glyph = |Cell { symbol, transforms }| {
            transforms
                .iter()
                .fold(glyphs[symbol], |glyph, it| it.glyph(glyph, legend))
        };
        let grid = Grid::from_fn(|pos| {
            self.cell_at(corner, pos.x(), pos.y())
                .map_or(Tile::Wall.glyph(), glyph)
        });
        let mut layout = Layout::fold(&grid, legend);
        for &(place, symbol) in &self.overrides {
            layout
                .overrides
                .extend(corner.tile(place).map(|pos| (pos, glyphs[symbol])));
        }
        if let Origin::Tiled { overrides, .. } = &self.origin {
            restore_overrides(&mut layout, overrides, legend);
        }
        for (place, rhythm, bytes) in &self.rhythms {
            if let Some(pos) = corner.tile(*place) {
                layout
                    .add_rhythm(pos, *rhythm, legend)
                    .map_err(|cause| self.error(bytes.clone(), cause))?;
            }
        }
        let mut district = District {
            layout,
            ..self.settings.clone()
        };
        for object in &mut district.objects {
            object.x += f64::from(corner.x);
            object.y += f64::from(corner.y);
        }
        Ok(district)
    }

    /// Says what is padded and what is cut, if anything is. A symbol with no glyph is named as it is.
    pub fn describe(
        &self,
        corner: Corner,
        glyphs: &[Option<Glyph>],
        legend: &Legend,
    ) -> Option<String> {
        let (width, height) = self.size();
        let sides = [
            (-corner.x, "column", "on the left"),
            (corner.x + width as i32 - SIZE, "column", "on the right"),
            (-corner.y, "row", "at the top"),
            (corner.y + height as i32 - SIZE, "row", "at the bottom"),
        ];
        let list = |sign: i32| {
            let sides = sides.iter().filter(|(over, ..)| sign * over > 0);
            let sides = sides.map(|(over, line, side)| {
                let plural = if over.abs() == 1 { "" } else { "s" };
                format!("{} {line}{plural} {side}", over.abs())
            });
            Some(sides.collect::<Vec<_>>().join(", ")).filter(|list| !list.is_empty())
        };
        let mut lost: Vec<usize> = self.symbols.iter().map(|symbol| symbol.count).collect();
        for (_, symbol) in self.placed(corner) {
            lost[symbol] -= 1;
        }
        let mut tiles: BTreeMap<String, usize> = BTreeMap::new();
        for (index, count) in lost.into_iter().enumerate().filter(|&(_, count)| count > 0) {
            let name = glyphs[index].map_or_else(
                || self.symbols[index].to_string(),
                |it| legend.name(it).to_owned(),
            );
            *tiles.entry(name).or_default() += count;
        }
        let tiles: Vec<String> = tiles
            .iter()
            .map(|(name, count)| format!("{count} {name}"))
            .collect();
        let cut = list(1).map(|sides| format!("cut {sides} ({})", tiles.join(", ")));
        let padded = list(-1).map(|sides| format!("padded with wall: {sides}"));
        let parts: Vec<String> = cut.into_iter().chain(padded).collect();
        (!parts.is_empty()).then(|| parts.join("; "))
    }
}

/// Makes overrides again of those that are still on a Tiled map. The grid stays as it is.
fn restore_overrides(layout: &mut Layout, overrides: &[(Pos, Glyph, Glyph)], legend: &Legend) {
    let grid = layout.glyphs(legend);
    let kept: BTreeMap<Pos, Glyph> = (overrides.iter())
        .filter(|&&(pos, under, glyph)| legend.knows(under) && grid[pos] == glyph)
        .map(|&(pos, under, _)| (pos, under))
        .collect();
    for (&pos, &under) in &kept {
        let twin = pos.twin();
        let under = if kept.contains_key(&twin) {
            under
        } else {
            legend.mirror(grid[twin])
        };
        layout.set_under(pos, under, legend);
        layout.set_one(twin, grid[twin], legend);
    }
    layout
        .overrides
        .extend(kept.keys().map(|&pos| (pos, grid[pos])));
}
