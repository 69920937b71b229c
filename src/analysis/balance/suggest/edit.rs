//! One small change to a district.

use strum::VariantArray;

use crate::district::{Cell, Cells, District, Legend, Pos};

/// What an edit does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, VariantArray)]
pub enum EditKind {
    OpenWall,
    CloseWall,
    AddHazard,
    MoveHazard,
    RemoveHazard,
    AddEnemy,
    MoveEnemy,
    RemoveEnemy,
    TurnBelt,
    ShiftRhythm,
}

impl EditKind {
    /// The kind that would make a move of this one, and so has no place in the same suggestion.
    pub(super) const fn reverse(self) -> Option<Self> {
        match self {
            Self::AddHazard => Some(Self::RemoveHazard),
            Self::RemoveHazard => Some(Self::AddHazard),
            Self::AddEnemy => Some(Self::RemoveEnemy),
            Self::RemoveEnemy => Some(Self::AddEnemy),
            _ => None,
        }
    }

    /// Its name in JSON.
    pub const fn key(self) -> &'static str {
        match self {
            Self::OpenWall => "open-wall",
            Self::CloseWall => "close-wall",
            Self::AddHazard => "add-hazard",
            Self::MoveHazard => "move-hazard",
            Self::RemoveHazard => "remove-hazard",
            Self::AddEnemy => "add-enemy",
            Self::MoveEnemy => "move-enemy",
            Self::RemoveEnemy => "remove-enemy",
            Self::TurnBelt => "turn-belt",
            Self::ShiftRhythm => "shift-rhythm",
        }
    }
}

/// One small change, on both sides of a district or on one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub kind: EditKind,
    /// What it does, in lower case: "open the wall at (4, 3), on both sides".
    pub phrase: String,
    /// Each tile that it changes, with what is then seen there.
    pub cells: Vec<(Pos, Cell)>,
}

impl Edit {
    /// The tiles that it changes.
    pub fn tiles(&self) -> Cells {
        self.cells.iter().map(|&(pos, _)| pos).collect()
    }

    /// Makes the change: in the stored half where twins change together, and otherwise by overrides.
    pub fn apply(&self, district: &mut District, legend: &Legend) {
        let layout = &mut district.layout;
        let mut wanted = layout.cells(legend);
        let tiles = self.tiles();
        for &(pos, cell) in &self.cells {
            wanted[pos] = cell;
            if pos.is_stored() && tiles.contains(pos.twin()) {
                layout.set_under(pos, cell.glyph, legend);
            }
        }
        for &(pos, cell) in &self.cells {
            layout.set_one(pos, cell.glyph, legend);
        }
        layout.set_rhythms(legend, |pos| wanted[pos].rhythm);
    }
}

/// The tiles that any of some edits change.
pub fn tiles_of(edits: &[Edit]) -> Cells {
    edits
        .iter()
        .fold(Cells::NONE, |all, edit| all | edit.tiles())
}
