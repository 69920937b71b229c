//! What a held button is doing on the board.

use super::canvas::is_piece;
use super::{Sides, Target, shapes};
use crate::district::{Cells, Pos};

/// The keys that are held as a drag begins, and its button.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    pub shift: bool,
    pub ctrl: bool,
    pub alt: bool,
    pub secondary: bool,
}

/// How newly marked tiles join the selection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SelectionMode {
    Replace,
    Add,
    Subtract,
    Intersect,
}

impl SelectionMode {
    pub(super) const fn of(modifiers: Modifiers) -> Self {
        match (modifiers.shift, modifiers.ctrl) {
            (false, false) => Self::Replace,
            (true, false) => Self::Add,
            (false, true) => Self::Subtract,
            (true, true) => Self::Intersect,
        }
    }

    pub(super) fn combine(self, selection: Cells, marked: Cells) -> Cells {
        match self {
            Self::Replace => marked,
            Self::Add => selection | marked,
            Self::Subtract => selection - marked,
            Self::Intersect => selection & marked,
        }
    }
}

/// The tiles that a painting tool has been dragged over.
#[derive(Clone, Debug)]
pub struct Stroke {
    /// Never empty, and without gaps.
    pub(super) path: Vec<Pos>,
    pub(super) sides: Sides,
    /// Whether it lays corridor, whatever the brush.
    pub(super) erases: bool,
    /// Whether dragging from a piece moves it.
    pub(super) can_grab: bool,
}

impl Stroke {
    /// Whether it would take hold of what it began on. Erasing moves only what it cannot erase.
    pub(super) fn grabs(&self, target: Target) -> bool {
        let tile = target.tile(self.path[0]);
        let is_movable = if self.erases {
            tile.is_singleton()
        } else {
            is_piece(tile)
        };
        self.can_grab && self.path.len() == 1 && is_movable
    }

    pub(super) fn end(&self) -> Pos {
        self.path[self.path.len() - 1]
    }
}

/// A drag on the board, from the press of a button to its release.
#[derive(Clone, Debug)]
pub enum Drag {
    Paint(Stroke),
    /// Takes one tile as the brush, or a rectangle as a stamp.
    Pick {
        from: Pos,
        to: Pos,
    },
    Select {
        from: Pos,
        to: Pos,
        mode: SelectionMode,
        sides: Sides,
    },
    MoveSelection {
        from: Pos,
        to: Pos,
        sides: Sides,
    },
    /// Moves the piece at the start of the stroke.
    MovePiece(Stroke),
}

impl Drag {
    /// The tile that it has come to.
    pub fn end(&self) -> Pos {
        match self {
            Self::Paint(stroke) | Self::MovePiece(stroke) => stroke.end(),
            Self::Pick { to, .. } | Self::Select { to, .. } | Self::MoveSelection { to, .. } => *to,
        }
    }

    /// The tile of a painting tool's click that has not left it.
    pub fn click(&self) -> Option<Pos> {
        match self {
            Self::Paint(stroke) if stroke.path.len() == 1 && !stroke.erases => Some(stroke.end()),
            _ => None,
        }
    }

    /// Goes on to `pos`. A press on the selection or on a piece becomes a move as it leaves its tile.
    pub(super) fn extend(&mut self, pos: Pos, target: Target) {
        let end = self.end();
        if pos == end {
            return;
        }
        match self {
            Self::Paint(stroke) if stroke.grabs(target) => {
                *self = Self::MovePiece(Stroke {
                    path: shapes::line(end, pos).collect(),
                    ..*stroke
                });
            }
            &mut Self::Select {
                from,
                mode: SelectionMode::Replace,
                sides,
                ..
            } if target.selection.contains(from) => {
                *self = Self::MoveSelection {
                    from,
                    to: pos,
                    sides,
                };
            }
            Self::Paint(stroke) | Self::MovePiece(stroke) => {
                stroke.path.extend(shapes::line(end, pos).skip(1))
            }
            Self::Pick { to, .. } | Self::Select { to, .. } | Self::MoveSelection { to, .. } => {
                *to = pos
            }
        }
    }
}
