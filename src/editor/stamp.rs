//! A piece of a district as it was seen, to be put down elsewhere.

use crate::district::{CENTRE, Cells, Glyph, Grid, Legend, Pos, SIZE, Tile, Transform};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stamp {
    /// From the top left corner.
    tiles: Vec<((i32, i32), Glyph)>,
    size: (i32, i32),
}

impl Stamp {
    /// With the tile that it is held by, its middle.
    pub fn capture(glyphs: &Grid<Glyph>, cells: Cells) -> Option<(Self, Pos)> {
        let (first, last) = cells.bounds()?;
        let tiles = cells
            .iter()
            .map(|pos| ((pos.x() - first.x(), pos.y() - first.y()), glyphs[pos]))
            .collect();
        let size = (last.x() - first.x() + 1, last.y() - first.y() + 1);
        Some((Self { tiles, size }, first.offset(size.0 / 2, size.1 / 2)?))
    }

    /// Reads what [`Self::to_text`] wrote: rows of glyphs, with a space for a hole.
    pub fn from_text(text: &str, legend: &Legend) -> Option<Self> {
        let (mut glyphs, mut cells) = (Grid::filled(Tile::Wall.glyph()), Cells::NONE);
        for (y, line) in (0..).zip(text.trim_end().lines()) {
            for (x, glyph) in (0..)
                .zip(line.chars().map(Glyph))
                .filter(|(_, glyph)| glyph.0 != ' ')
            {
                let pos = Pos::new(x, y).filter(|_| legend.knows(glyph))?;
                glyphs[pos] = glyph;
                cells.insert(pos);
            }
        }
        Some(Self::capture(&glyphs, cells)?.0)
    }

    pub fn to_text(&self) -> String {
        let mut rows = vec![vec![' '; self.size.0 as usize]; self.size.1 as usize];
        self.tiles
            .iter()
            .for_each(|&((x, y), glyph)| rows[y as usize][x as usize] = glyph.0);
        rows.into_iter()
            .flat_map(|row| row.into_iter().chain(['\n']))
            .collect()
    }

    /// The tiles that fall on the grid when it is held over `middle`.
    pub fn over(&self, middle: Pos) -> impl Iterator<Item = (Pos, Glyph)> + '_ {
        self.places(middle)
            .zip(&self.tiles)
            .filter_map(|(place, &(_, glyph))| Some((place?, glyph)))
    }

    /// Where each tile would fall, in the order in which they were captured.
    pub fn places(&self, middle: Pos) -> impl Iterator<Item = Option<Pos>> + '_ {
        self.tiles
            .iter()
            .map(move |((x, y), _)| middle.offset(x - self.size.0 / 2, y - self.size.1 / 2))
    }

    pub fn is_across_the_centre(&self, middle: Pos) -> bool {
        self.over(middle).any(|(pos, _)| pos.x() < CENTRE)
            && self.over(middle).any(|(pos, _)| pos.x() > CENTRE)
    }

    /// The nearest tile to `middle` over which all of it lies on the grid.
    pub fn fitted(&self, middle: Pos) -> Pos {
        let fit = |value: i32, size: i32| value.clamp(size / 2, SIZE - size + size / 2);
        Pos::clamped(fit(middle.x(), self.size.0), fit(middle.y(), self.size.1))
    }

    pub fn transform(&mut self, transform: Transform, legend: &Legend) {
        let (width, height) = self.size;
        for ((x, y), glyph) in &mut self.tiles {
            (*x, *y) = match transform {
                Transform::FlipAcross => (width - 1 - *x, *y),
                Transform::FlipDown => (*x, height - 1 - *y),
                Transform::Clockwise => (height - 1 - *y, *x),
            };
            *glyph = transform.glyph(*glyph, legend);
        }
        if transform == Transform::Clockwise {
            self.size = (height, width);
        }
    }
}
