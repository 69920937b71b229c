//! Where each district's card goes.

use std::ops::Range;

use egui::{Pos2, Rect, Vec2, vec2};

/// The room between cards.
pub const GAP: f32 = 12.0;
/// The height that a card needs below its square picture.
const WORDS: f32 = 120.0;
const NARROWEST: f32 = 196.0;

/// Cells of one size, in reading order. A single row lines up with the points of the curve.
pub struct Grid {
    corner: Pos2,
    cell: Vec2,
    card_width: f32,
    columns: usize,
    count: usize,
}

impl Grid {
    /// The largest cards that let `count` share `room`, or else as many to a row as fit.
    pub fn new(room: Rect, count: usize) -> Self {
        let columns = ((room.width() / (NARROWEST + GAP)) as usize).clamp(1, count.max(1));
        let width = room.width() / columns as f32;
        let card_width = (room.height() - WORDS - GAP)
            .max(NARROWEST)
            .min(width - GAP)
            .floor();
        Self {
            corner: room.min,
            cell: vec2(width, card_width + WORDS + GAP),
            card_width,
            columns,
            count,
        }
    }

    /// The room that all the cards take.
    pub fn whole(&self) -> Rect {
        let cells = vec2(
            self.columns as f32,
            self.count.div_ceil(self.columns) as f32,
        );
        Rect::from_min_size(self.corner, self.cell * cells - vec2(0.0, GAP))
    }

    /// The place of a card.
    pub fn card(&self, index: usize) -> Rect {
        let cells = vec2((index % self.columns) as f32, (index / self.columns) as f32);
        let corner =
            self.corner + self.cell * cells + vec2((self.cell.x - self.card_width) / 2.0, 0.0);
        Rect::from_min_size(
            corner.round(),
            vec2(self.card_width, self.card_width + WORDS),
        )
    }

    /// The cards of the rows that reach into `view`.
    pub fn visible(&self, view: Rect) -> Range<usize> {
        let first = |row: usize| (row * self.columns).min(self.count);
        first(self.row_at(view.top()))..first(self.row_at(view.bottom()) + 1)
    }

    /// The card nearest to a point.
    pub fn nearest(&self, point: Pos2) -> usize {
        let column = (((point.x - self.corner.x) / self.cell.x) as usize).min(self.columns - 1);
        let row = self.row_at(point.y).min((self.count - 1) / self.columns);
        (row * self.columns + column).min(self.count - 1)
    }

    fn row_at(&self, y: f32) -> usize {
        ((y - self.corner.y) / self.cell.y) as usize
    }
}
