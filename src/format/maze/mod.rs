//! A grid of any size and in anyone's cells, on its way to being a district. It is placed
//! (`placement`), and its cells are given tiles (`meaning`).

mod meaning;
mod placement;

use std::collections::HashMap;
use std::ops::Range;

pub use meaning::{Basis, Proposal};
pub use placement::{Corner, Placement};

use super::dialect::quoted;
use super::rows::{FULL, HALF};
use super::{Diagnostic, GlyphMap, Project};
use crate::district::{District, Glyph, Legend, Pos, Rhythm, Transform};

/// The most cells in a grid.
pub const MAX_CELLS: usize = 250_000;
/// The most different cells in a grid.
const MAX_SYMBOLS: usize = 1000;

/// One of the different things that a maze's cells hold: a glyph, a number or a word.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    pub text: String,
    /// The cells that hold it.
    pub count: usize,
    /// The glyph that it is by itself: its own character, or its `glyph` property in Tiled.
    own: Option<Glyph>,
    /// Where it first stands in the source.
    bytes: Range<usize>,
}

impl std::fmt::Display for Symbol {
    /// As a legend spells it.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&quoted(&self.text))
    }
}

/// A cell: the index of its symbol, and how the symbol's tile is turned there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cell {
    pub symbol: usize,
    pub transforms: &'static [Transform],
}

/// Where a maze comes from, which tells how far its cells can be taken for our glyphs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    /// Rows and nothing else, which anyone may have made.
    Bare,
    /// Rows with commands of ours.
    Burrow,
    Tiled {
        /// Each tile that was an override when we wrote the map, the glyph under it, and its own.
        overrides: Vec<(Pos, Glyph, Glyph)>,
        /// Why a tileset that it uses could not be read.
        missing: Option<String>,
    },
}

/// A grid of cells, with all else that its file gave. Places count from its own top left corner.
#[derive(Clone, Debug, PartialEq)]
pub struct Maze {
    source: String,
    pub(super) origin: Origin,
    pub(super) width: usize,
    pub(super) cells: Vec<Cell>,
    symbols: Vec<Symbol>,
    indices: HashMap<String, usize>,
    /// The settings and objects. Its layout is not used.
    pub(super) settings: District,
    /// Each with the index of its symbol.
    pub(super) overrides: Vec<(Pos, usize)>,
    /// Each with its place in the source.
    pub(super) rhythms: Vec<(Pos, Rhythm, Range<usize>)>,
    /// What was passed over or filled in as it was read.
    pub(super) remarks: Vec<Diagnostic>,
}

impl Maze {
    /// A maze to which a reader has yet to add cells.
    pub(super) fn new(source: &str, name: &str) -> Self {
        Self {
            source: source.to_owned(),
            origin: Origin::Bare,
            width: 1,
            cells: Vec::new(),
            symbols: Vec::new(),
            indices: HashMap::new(),
            settings: District::solid(name),
            overrides: Vec::new(),
            rhythms: Vec::new(),
            remarks: Vec::new(),
        }
    }

    /// Counts one more of a symbol, and returns its index.
    pub(super) fn count(
        &mut self,
        text: &str,
        own: Option<Glyph>,
        bytes: Range<usize>,
    ) -> Result<usize, Diagnostic> {
        let index = self
            .indices
            .get(text)
            .copied()
            .unwrap_or(self.symbols.len());
        if index == MAX_SYMBOLS {
            return Err(self.error(
                bytes,
                format!("a maze has at most {MAX_SYMBOLS} different cells"),
            ));
        }
        if index == self.symbols.len() {
            self.indices.insert(text.to_owned(), index);
            self.symbols.push(Symbol {
                text: text.to_owned(),
                count: 0,
                own,
                bytes,
            });
        }
        self.symbols[index].count += 1;
        Ok(index)
    }

    /// Adds the mirror image to rows that are a district's left half. Another game's maze of that
    /// size is walled in on the right too.
    pub(super) fn mirror_half(&mut self, legend: &Legend) {
        let is_closed = || {
            self.cells
                .chunks(HALF)
                .all(|row| row[HALF - 1] == self.cells[0])
        };
        if self.size() != (HALF, FULL) || (is_closed() && self.is_foreign(legend)) {
            return;
        }
        let mut cells = Vec::new();
        for row in self.cells.chunks(HALF) {
            cells.extend(row);
            for &Cell { symbol, .. } in row[..HALF - 1].iter().rev() {
                self.symbols[symbol].count += 1;
                cells.push(Cell {
                    symbol,
                    transforms: &[Transform::FlipAcross],
                });
            }
        }
        self.cells = cells;
        self.width = FULL;
    }

    /// Its width and height.
    pub const fn size(&self) -> (usize, usize) {
        (self.width, self.cells.len() / self.width)
    }

    /// The district that it would be, but for its tiles.
    pub const fn settings(&self) -> &District {
        &self.settings
    }

    /// The different things in its cells, in the order in which they first come.
    pub fn symbols(&self) -> &[Symbol] {
        &self.symbols
    }

    /// What was passed over or filled in as it was read.
    pub fn remarks(&self) -> &[Diagnostic] {
        &self.remarks
    }

    /// The district that it is with no guess, and all that a designer should be told about that.
    /// `map` says what its cells are, and `placement` where it goes.
    pub fn resolve(
        &self,
        project: &Project,
        map: Option<&GlyphMap>,
        placement: Option<Placement>,
    ) -> Result<(District, Vec<Diagnostic>), Diagnostic> {
        let legend = &project.book.legend;
        let corner = self.corner(placement).map_err(|error| {
            error.with_advice("say where it goes with `burrow convert --place centre|top-left|X,Y`, or open it in the editor")
        })?;
        let (meanings, remark) = self.meanings(project, map);
        let glyphs = self.known(&meanings, corner, legend).map_err(|error| {
            error.with_advice("say what each cell is with `burrow convert --legend FILE`, or open it in the editor")
        })?;
        let news = remark
            .map(str::to_owned)
            .into_iter()
            .chain(self.describe(corner, &meanings, legend));
        let remarks = self
            .remarks
            .iter()
            .cloned()
            .chain(news.map(Diagnostic::new));
        Ok((self.district(&glyphs, corner, legend)?, remarks.collect()))
    }

    fn error(&self, bytes: Range<usize>, cause: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::at(&self.source, bytes, cause)
    }
}

/// Refuses a grid with more cells than the limit.
pub(super) fn check_size(width: usize, height: usize) -> Result<(), String> {
    if width.saturating_mul(height) > MAX_CELLS {
        return Err(format!(
            "the grid is {width} x {height}, and may have at most {MAX_CELLS} cells"
        ));
    }
    Ok(())
}
