//! A piece of a district as it was seen, to be put down elsewhere.

use crate::district::{
    CENTRE, Cell, Cells, Glyph, Grid, Legend, Pos, Rhythm, SIZE, Tile, Transform,
};

/// What starts a line of a stamp's text that gives a tile its rhythm.
const RHYTHM: &str = "#rhythm ";

/// Some tiles with their rhythms, which can be turned and put down.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stamp {
    pieces: Vec<Piece>,
    width: i32,
    height: i32,
}

/// A tile of a stamp, and its place from the top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Piece {
    x: i32,
    y: i32,
    cell: Cell,
}

impl Stamp {
    /// A stamp of some tiles of a board, and the tile that it is held by, its middle.
    pub fn capture(board: &Grid<Cell>, cells: Cells) -> Option<(Self, Pos)> {
        let (first, last) = cells.bounds()?;
        let piece = |pos: Pos| Piece {
            x: pos.x() - first.x(),
            y: pos.y() - first.y(),
            cell: board[pos],
        };
        let stamp = Self {
            pieces: cells.iter().map(piece).collect(),
            width: last.x() - first.x() + 1,
            height: last.y() - first.y() + 1,
        };
        let middle = first.offset(stamp.width / 2, stamp.height / 2)?;
        Some((stamp, middle))
    }

    /// Reads what [`Self::to_text`] wrote.
    pub fn from_text(text: &str, legend: &Legend) -> Option<Self> {
        let mut board = Grid::filled(Cell::from(Tile::Wall.glyph()));
        let mut cells = Cells::NONE;
        let (rhythms, rows): (Vec<&str>, Vec<&str>) = text
            .trim_end()
            .lines()
            .partition(|line| line.starts_with(RHYTHM));
        for (y, row) in (0..).zip(rows) {
            for (x, glyph) in (0..).zip(row.chars().map(Glyph)) {
                if glyph.0 != ' ' {
                    let pos = Pos::new(x, y).filter(|_| legend.knows(glyph))?;
                    board[pos].glyph = glyph;
                    cells.insert(pos);
                }
            }
        }
        let mut timed = Cells::NONE;
        for line in rhythms {
            let words: Vec<&str> = line.split_whitespace().collect();
            let [_, x, y, on, off, offset] = words[..] else {
                return None;
            };
            let pos = Pos::new(x.parse().ok()?, y.parse().ok()?)?;
            if !legend.tile(board[pos].glyph).takes_rhythm() || !timed.insert(pos) {
                return None;
            }
            board[pos].rhythm = Rhythm::from_words([on, off, offset]).ok()?;
        }
        Some(Self::capture(&board, cells)?.0)
    }

    /// The stamp for the clipboard: rows of glyphs with a space for a hole, and then a line
    /// `#rhythm X Y ON OFF OFFSET` for each rhythm.
    pub fn to_text(&self) -> String {
        let mut rows = vec![vec![' '; self.width as usize]; self.height as usize];
        let mut rhythms = String::new();
        for &Piece { x, y, cell } in &self.pieces {
            rows[y as usize][x as usize] = cell.glyph.0;
            if cell.rhythm != Rhythm::NONE || self.would_inherit(x, y, cell) {
                rhythms += &format!("{RHYTHM}{x} {y} {}\n", cell.rhythm.to_words());
            }
        }
        let rows: String = rows
            .into_iter()
            .flat_map(|row| row.into_iter().chain(['\n']))
            .collect();
        rows + &rhythms
    }

    /// Whether a tile would take its twin's rhythm if the text were read as a whole district.
    fn would_inherit(&self, x: i32, y: i32, cell: Cell) -> bool {
        let is_twin = |piece: &&Piece| (piece.x, piece.y) == (SIZE - 1 - x, y);
        self.width == SIZE
            && x > CENTRE
            && self.pieces.iter().find(is_twin).is_some_and(|twin| {
                twin.cell.glyph == cell.glyph && twin.cell.rhythm != Rhythm::NONE
            })
    }

    /// Whether a legend has all of its tiles.
    pub fn is_known_to(&self, legend: &Legend) -> bool {
        self.pieces
            .iter()
            .all(|piece| legend.knows(piece.cell.glyph))
    }

    /// The number of its rows.
    pub const fn height(&self) -> i32 {
        self.height
    }

    /// The tiles that fall on the grid when it is held over `middle`.
    pub fn over(&self, middle: Pos) -> impl Iterator<Item = (Pos, Cell)> + '_ {
        self.places(middle)
            .zip(&self.pieces)
            .filter_map(|(place, piece)| Some((place?, piece.cell)))
    }

    /// Where each tile would fall, in the order in which they were captured.
    pub fn places(&self, middle: Pos) -> impl Iterator<Item = Option<Pos>> + '_ {
        self.pieces
            .iter()
            .map(move |piece| middle.offset(piece.x - self.width / 2, piece.y - self.height / 2))
    }

    /// Whether it has tiles on both sides when it is held over `middle`.
    pub fn is_across_the_centre(&self, middle: Pos) -> bool {
        self.over(middle).any(|(pos, _)| pos.x() < CENTRE)
            && self.over(middle).any(|(pos, _)| pos.x() > CENTRE)
    }

    /// The nearest tile to `middle` over which all of it lies on the grid.
    pub fn fitted(&self, middle: Pos) -> Pos {
        let fit = |value: i32, size: i32| value.clamp(size / 2, SIZE - size + size / 2);
        Pos::clamped(fit(middle.x(), self.width), fit(middle.y(), self.height))
    }

    /// Flips or rotates it.
    pub fn transform(&mut self, transform: Transform, legend: &Legend) {
        for piece in &mut self.pieces {
            let Piece { x, y, cell } = *piece;
            match transform {
                Transform::FlipAcross => piece.x = self.width - 1 - x,
                Transform::FlipDown => piece.y = self.height - 1 - y,
                Transform::Clockwise => {
                    piece.x = self.height - 1 - y;
                    piece.y = x;
                }
            }
            piece.cell.glyph = transform.glyph(cell.glyph, legend);
        }
        if transform == Transform::Clockwise {
            std::mem::swap(&mut self.width, &mut self.height);
        }
    }
}
