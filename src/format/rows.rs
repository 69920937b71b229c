//! The rows of a district's record.

use std::borrow::Cow;

use super::{Diagnostic, Dialect};
use crate::district::{Glyph, Grid, HALF_WIDTH, Layout, Pos, SIZE, Tile};

/// The glyphs in a stored row.
pub const HALF: usize = HALF_WIDTH as usize;
/// The glyphs in a full row, and the rows in a district.
pub const FULL: usize = SIZE as usize;

/// One row of glyphs, with its place in the file.
pub struct Row<'a> {
    pub glyphs: Cow<'a, str>,
    /// The slice of the source that holds it.
    pub place: &'a str,
}

/// The widths of row that a format allows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Widths {
    Half,
    HalfOrFull,
}

/// Reads rows into a layout, folding those of full width. The slice `all` is blamed when rows are
/// missing.
pub fn read(
    source: &str,
    all: &str,
    rows: &[Row],
    widths: Widths,
    dialect: Dialect,
) -> Result<Layout, Diagnostic> {
    let length = |row: &Row| row.glyphs.chars().count();
    let long_rows = rows.iter().filter(|row| length(row) > HALF.midpoint(FULL));
    let reaches = |width| rows.iter().any(|row| length(row) == width);
    let is_full = widths == Widths::HalfOrFull
        && (long_rows.count() > rows.len() / 2 || (dialect.has_space() && reaches(FULL)));
    let width = if is_full { FULL } else { HALF };
    // Unless some row is whole, the rows are not short of spaces but of another size.
    let padded = dialect.has_space() && reaches(width);

    let mut grid = Grid::filled(Tile::Wall.glyph());
    for (y, row) in (0..SIZE).zip(rows) {
        let found = length(row);
        if found > width || (found < width && !padded) {
            return Err(Diagnostic::on(
                source,
                row.place,
                format!("the row at y = {y} has {found} glyphs, not {width}"),
            ));
        }
        for (x, theirs) in row
            .glyphs
            .chars()
            .chain(std::iter::repeat(' '))
            .take(width)
            .enumerate()
        {
            let pos = Pos::clamped(x as i32, y);
            grid[pos] = dialect
                .read(theirs, pos)
                .map_err(|cause| Diagnostic::on(source, row.glyph_place(x), cause))?;
        }
    }
    if rows.len() != FULL {
        let place = rows.get(FULL).map_or(all, |extra| extra.place);
        return Err(Diagnostic::on(
            source,
            place,
            format!("a district has {FULL} rows, and this has {}", rows.len()),
        ));
    }
    Ok(if is_full {
        Layout::fold(&grid, dialect.legend)
    } else {
        Layout::from_half(|pos| grid[pos])
    })
}

impl Row<'_> {
    /// The slice of the source that holds a glyph, or the whole row if escapes hide it.
    fn glyph_place(&self, x: usize) -> &str {
        let exact = || {
            let (offset, glyph) = self.glyphs.char_indices().nth(x)?;
            let start = self.place.find(&*self.glyphs)? + offset;
            self.place.get(start..start + glyph.len_utf8())
        };
        exact().unwrap_or(self.place)
    }
}

/// The stored half, in the dialect's glyphs.
pub fn write(layout: &Layout, dialect: Dialect) -> Result<Vec<String>, Diagnostic> {
    let row = |(y, row): (i32, &[Glyph])| {
        (0..)
            .zip(row)
            .map(|(x, &it)| dialect.write(it, Pos::clamped(x, y)))
            .collect()
    };
    (0..).zip(layout.half()).map(row).collect()
}
