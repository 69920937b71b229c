//! Which tile each of a maze's symbols is: for certain, or as a guess for a designer to check.

use std::collections::BTreeMap;

use super::{Corner, Maze, Origin, Symbol};
use crate::district::{Glyph, Legend, Tile};
use crate::format::sheet::BLANK;
use crate::format::{Diagnostic, GlyphMap, Project};

/// The most symbols that a message lists.
const MAX_LISTED: usize = 40;

/// Why a tile is proposed for a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// The file says so.
    File,
    /// One of the project's legends says so.
    Legend,
    /// A guess: it makes the border.
    Border,
    /// A guess: it stands once, and a tile that must is still free.
    Once,
    /// A guess: we have a tile with that glyph or name.
    Likeness,
    /// A guess with nothing to go by.
    Nothing,
}

impl Basis {
    /// Whether a designer should check it.
    pub const fn is_guess(self) -> bool {
        !matches!(self, Self::File | Self::Legend)
    }
}

/// A tile for a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Proposal {
    pub glyph: Glyph,
    pub basis: Basis,
}

impl Maze {
    /// The glyph that a symbol is by itself, if the legend has it.
    fn own(symbol: &Symbol, legend: &Legend) -> Option<Glyph> {
        symbol.own.filter(|&glyph| legend.knows(glyph))
    }

    /// For each symbol, how many cells of the outline hold it. Blanks lie outside the outline.
    fn outline(&self) -> Vec<usize> {
        let (width, height) = self.size();
        let is_filled = |&index: &usize| {
            let text = &self.symbols[self.cells[index].symbol].text;
            text != BLANK && !self.is_empty_tile(text)
        };
        let rows = (0..height).map(|y| (y * width..(y + 1) * width).step_by(1));
        let columns = (0..width).map(|x| (x..self.cells.len()).step_by(width));
        let mut counts = vec![0; self.symbols.len()];
        for mut line in rows.chain(columns) {
            for index in [line.find(is_filled), line.rfind(is_filled)]
                .into_iter()
                .flatten()
            {
                counts[self.cells[index].symbol] += 1;
            }
        }
        counts
    }

    /// The index of the commonest symbol of the outline, and the share of the outline that it has.
    fn border(&self) -> (usize, f32) {
        let outline = self.outline();
        let index = (0..outline.len())
            .rev()
            .max_by_key(|&it| outline[it])
            .unwrap_or_default();
        (
            index,
            outline[index] as f32 / outline.iter().sum::<usize>().max(1) as f32,
        )
    }

    /// Whether it is walled in, as a whole maze is and a piece of one is not.
    pub fn is_enclosed(&self) -> bool {
        let (width, height) = self.size();
        width.min(height) > 3 && self.symbols.len() > 1 && self.border().1 > 0.85
    }

    fn is_empty_tile(&self, text: &str) -> bool {
        matches!(self.origin, Origin::Tiled { .. }) && text == "0"
    }

    /// The border of bare rows and its glyph, if nobody would wall a district with that.
    fn odd_border(&self, legend: &Legend) -> Option<(&Symbol, Glyph)> {
        let symbol = &self.symbols[self.border().0];
        let glyph = Self::own(symbol, legend).filter(|_| self.origin == Origin::Bare)?;
        (!can_border(glyph, legend)).then_some((symbol, glyph))
    }

    /// Takes rows for anyone's, in spite of our commands, if they are walled with what must be rare.
    pub(in crate::format) fn doubt_origin(&mut self, legend: &Legend) {
        let (border, share) = self.border();
        let tile = Self::own(&self.symbols[border], legend).map(|glyph| legend.tile(glyph));
        if share > 0.5 && tile.is_some_and(|tile| tile.is_singleton() || tile.is_pad()) {
            self.origin = Origin::Bare;
        }
    }

    /// Whether it is bare rows that cannot be in our glyphs.
    pub(super) fn is_foreign(&self, legend: &Legend) -> bool {
        let has_unknown = self
            .symbols
            .iter()
            .any(|it| Self::own(it, legend).is_none());
        self.origin == Origin::Bare && (has_unknown || self.odd_border(legend).is_some())
    }

    /// Whether a legend lists every one of its symbols.
    pub(in crate::format) fn is_covered_by(&self, map: &GlyphMap) -> bool {
        self.symbols
            .iter()
            .all(|symbol| map.ours(&symbol.text).is_some())
    }

    /// What each symbol is for certain, with a remark if that is by the project's import legend.
    pub(super) fn meanings(
        &self,
        project: &Project,
        map: Option<&GlyphMap>,
    ) -> (Vec<Option<Glyph>>, Option<&'static str>) {
        let legend = &project.book.legend;
        let kept = &project.import_legend;
        let is_in_doubt =
            self.is_foreign(legend) && (self.odd_border(legend).is_some() || !kept.0.is_empty());
        let is_theirs = self.origin == Origin::Bare && (is_in_doubt || self.is_covered_by(kept));
        let meaning = |symbol: &Symbol| {
            let own = Self::own(symbol, legend);
            let listed = map.unwrap_or(kept).ours(&symbol.text);
            match self.origin {
                Origin::Tiled { .. } if self.is_empty_tile(&symbol.text) => {
                    own.or(listed).or(Some(Tile::Corridor.glyph()))
                }
                Origin::Tiled { .. } => own.or(listed),
                _ if map.is_some() || is_theirs => listed,
                _ => own.or(listed),
            }
        };
        let meanings: Vec<_> = self.symbols.iter().map(meaning).collect();
        let is_by_kept = |(symbol, &meaning): (&Symbol, &Option<Glyph>)| {
            meaning.is_some()
                && meaning != Self::own(symbol, legend)
                && meaning == kept.ours(&symbol.text)
        };
        let uses_kept = map.is_none() && self.symbols.iter().zip(&meanings).any(is_by_kept);
        (
            meanings,
            uses_kept.then_some("its cells were read by the project's import legend"),
        )
    }

    /// The glyph of each symbol, unless one that falls on the grid has none.
    pub(in crate::format) fn known(
        &self,
        meanings: &[Option<Glyph>],
        corner: Corner,
        legend: &Legend,
    ) -> Result<Vec<Glyph>, Diagnostic> {
        let mut unknown = BTreeMap::new();
        for (pos, index) in self
            .placed(corner)
            .filter(|&(_, index)| meanings[index].is_none())
        {
            unknown
                .entry(index)
                .or_insert((pos.x() - corner.x, pos.y() - corner.y));
        }
        let Some((&first, _)) = unknown.first_key_value() else {
            return Ok(meanings
                .iter()
                .map(|it| it.unwrap_or(Tile::Wall.glyph()))
                .collect());
        };
        let entry = |(&index, &(x, y)): (&usize, _)| match &self.symbols[index] {
            symbol @ Symbol { count: 1, .. } => format!("{symbol} at ({x}, {y})"),
            symbol => format!("{symbol} at ({x}, {y}) and {} more", symbol.count - 1),
        };
        let mut list: Vec<String> = unknown.iter().take(MAX_LISTED).map(entry).collect();
        if unknown.len() > MAX_LISTED {
            list.push(format!("and {} others", unknown.len() - MAX_LISTED));
        }
        let has_blank = unknown
            .keys()
            .any(|&index| self.symbols[index].text == BLANK);
        let why = match (&self.origin, self.odd_border(legend)) {
            (
                Origin::Tiled {
                    missing: Some(missing),
                    ..
                },
                _,
            ) => format!(", since {missing}"),
            (Origin::Tiled { .. }, _) => {
                ", since their tileset gives them no `glyph` property of this project".to_owned()
            }
            (_, Some((symbol, glyph))) if meanings.iter().all(Option::is_none) => {
                format!(
                    ", since in our glyphs the border of {symbol} would be {}",
                    legend.name(glyph)
                )
            }
            _ if has_blank => "; our corridor is '.', not a blank".to_owned(),
            _ => String::new(),
        };
        let cause = format!("no tile is known for {}{why}", list.join(", "));
        Err(self.error(self.symbols[first].bytes.clone(), cause))
    }

    /// Adds to a legend what was chosen for each symbol that its file does not settle.
    pub fn keep(&self, glyphs: &[Glyph], kept: &mut GlyphMap) {
        for (symbol, &glyph) in self.symbols.iter().zip(glyphs) {
            if self.origin == Origin::Bare || symbol.own != Some(glyph) {
                kept.0.retain(|(theirs, _)| *theirs != symbol.text);
                kept.0.push((symbol.text.clone(), glyph));
            }
        }
    }

    /// Whether there is anything to choose or to be told before it becomes a district.
    pub fn is_in_question(&self, project: &Project) -> bool {
        let is_as_written = |(symbol, proposal): (&Symbol, Proposal)| {
            !proposal.basis.is_guess() && symbol.own == Some(proposal.glyph)
        };
        let mut proposals = self.symbols.iter().zip(self.proposals(project));
        !(self.fits() && self.remarks.is_empty() && proposals.all(is_as_written))
    }

    /// A tile for each symbol.
    pub fn proposals(&self, project: &Project) -> Vec<Proposal> {
        let legend = &project.book.legend;
        let outline = self.outline();
        let (border, _) = self.border();
        let is_foreign = self.is_foreign(legend);
        let exported = Some(&project.profile.legend).filter(|map| self.is_covered_by(map));
        let imports_all = is_foreign || self.is_covered_by(&project.import_legend);
        let propose = |(index, symbol): (usize, &Symbol)| {
            let own = Self::own(symbol, legend);
            let imported = project
                .import_legend
                .ours(&symbol.text)
                .filter(|_| imports_all || own.is_none());
            let listed = imported.or_else(|| exported?.ours(&symbol.text));
            let is_border =
                index == border || (symbol.count > 2 && 2 * outline[index] > symbol.count);
            let (glyph, basis) = match (own, listed) {
                (Some(own), _) if self.origin != Origin::Bare => (own, Basis::File),
                (_, Some(listed)) if index != border || can_border(listed, legend) => {
                    (listed, Basis::Legend)
                }
                (Some(own), _)
                    if !is_foreign || (index == border && legend.tile(own) == Tile::Wall) =>
                {
                    (own, Basis::File)
                }
                _ if is_border || is_line_drawing(&symbol.text) => {
                    (Tile::Wall.glyph(), Basis::Border)
                }
                _ => match likeness(symbol, own, legend) {
                    Some(glyph) => (glyph, Basis::Likeness),
                    None => (Tile::Corridor.glyph(), Basis::Nothing),
                },
            };
            Proposal { glyph, basis }
        };
        let mut proposals: Vec<Proposal> = self.symbols.iter().enumerate().map(propose).collect();

        self.propose_singletons(&mut proposals, &outline, legend);
        proposals
    }

    /// Gives a missing spawn, portal and core to cells that stand once, first by their initials.
    fn propose_singletons(&self, proposals: &mut [Proposal], outline: &[usize], legend: &Legend) {
        let mut singles: Vec<usize> = (0..proposals.len())
            .filter(|&index| self.symbols[index].count == 1 && outline[index] < 2)
            .collect();
        singles.sort_by_key(|&index| (self.symbols[index].text.len(), &self.symbols[index].text));
        let by_initial = [(Tile::Spawn, Some("@pPsS")), (Tile::Portal, Some("eE"))];
        for (tile, initials) in by_initial
            .into_iter()
            .chain(Tile::SINGLETONS.map(|it| (it, None)))
        {
            let suits = |&&index: &&usize| match (initials, proposals[index].basis) {
                (Some(initials), Basis::Nothing | Basis::Likeness) => {
                    last_word(&self.symbols[index].text).starts_with(|it| initials.contains(it))
                }
                (_, basis) => basis == Basis::Nothing,
            };
            if proposals.iter().all(|it| legend.tile(it.glyph) != tile)
                && let Some(&index) = singles.iter().find(suits)
            {
                proposals[index] = Proposal {
                    glyph: tile.glyph(),
                    basis: Basis::Once,
                };
            }
        }
    }
}

/// The `Wall` of `Tile::Wall`.
fn last_word(text: &str) -> &str {
    text.rsplit([':', '.', '_']).next().unwrap_or(text)
}

/// Whether a district might be surrounded by a tile.
fn can_border(glyph: Glyph, legend: &Legend) -> bool {
    matches!(
        legend.tile(glyph),
        Tile::Wall | Tile::Corridor | Tile::Seed | Tile::Water | Tile::Chasm
    )
}

/// Whether a cell is one of the characters that draw boxes and blocks.
fn is_line_drawing(text: &str) -> bool {
    text.starts_with(|glyph| matches!(glyph, '─'..='╿' | '█'))
}

/// Our tile with a symbol's glyph or name, unless there cannot be so many of it.
fn likeness(symbol: &Symbol, own: Option<Glyph>, legend: &Legend) -> Option<Glyph> {
    let word = last_word(&symbol.text);
    let named = || {
        legend
            .glyphs()
            .find(|&glyph| legend.name(glyph).eq_ignore_ascii_case(word))
    };
    own.or_else(named)
        .filter(|&glyph| match legend.tile(glyph) {
            // Another game's digit is a tile's number.
            Tile::Pad(_) => false,
            tile => !tile.is_singleton() || symbol.count == 1,
        })
}
