//! What the tools work on, and the changes to it that need no tool in hand.

use super::canvas::is_piece;
use super::{Canvas, Edit, Sides, Stamp};
use crate::district::{Cells, Layout, Legend, Pos, Tile};

/// What the tools work on.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    pub layout: &'a Layout,
    pub legend: &'a Legend,
    pub selection: Cells,
}

impl<'a> Target<'a> {
    /// The selection, or everything if there is none.
    pub fn scope(self) -> Cells {
        if self.selection.is_empty() {
            Pos::all().collect()
        } else {
            self.selection
        }
    }

    /// A canvas on which to change it.
    pub fn canvas(self) -> Canvas<'a> {
        Canvas::new(self.layout, self.legend)
    }

    /// The rule that a tile follows.
    pub(super) fn tile(self, pos: Pos) -> Tile {
        self.layout.tile(pos, self.legend)
    }

    /// Whether an edit would leave it without a spawn, core or portal that it has.
    fn loses_singleton(self, edit: &Edit) -> bool {
        let before = self.layout.tiles(self.legend);
        let after = edit.layout.tiles(self.legend);
        Tile::SINGLETONS.into_iter().any(|singleton| {
            after.find(|tile| tile == singleton).is_empty()
                && !before.find(|tile| tile == singleton).is_empty()
        })
    }
}

/// What a tool has done: perhaps an edit, and the selection after it.
pub struct ToolResult {
    pub edit: Option<Edit>,
    pub selection: Cells,
}

impl ToolResult {
    /// The result of doing nothing.
    pub(super) const fn unchanged(target: Target) -> Self {
        Self {
            edit: None,
            selection: target.selection,
        }
    }

    /// A moved selection, unless the move would put one of the singletons on another.
    pub(super) fn of_move(target: Target, edit: Edit, selection: Cells) -> Self {
        if !target.loses_singleton(&edit) {
            return Self {
                edit: Some(edit),
                selection,
            };
        }
        let mut canvas = target.canvas();
        canvas.note("Nothing was moved: the spawn, the core and the portal cannot share a tile.");
        Self {
            edit: Some(canvas.finish(edit.name)),
            selection: target.selection,
        }
    }
}

/// The like tiles joined to `start`. A fill that starts in the selection stays in it.
pub(super) fn flood(target: Target, start: Pos) -> Cells {
    let glyphs = target.layout.glyphs(target.legend);
    let is_confined = target.selection.contains(start);
    Cells::flood(start, |pos| {
        glyphs[pos] == glyphs[start] && (!is_confined || target.selection.contains(pos))
    })
}

/// Moves the selection by as much as a drag has gone.
pub(super) fn move_selection(target: Target, from: Pos, to: Pos, sides: Sides) -> ToolResult {
    let captured = Stamp::capture(&target.layout.cells(target.legend), target.selection);
    let Some((stamp, middle)) = captured.filter(|_| from != to) else {
        return ToolResult::unchanged(target);
    };
    let dx = to.x() - from.x();
    let dy = to.y() - from.y();
    let mut canvas = target.canvas();
    canvas.shift(
        target.selection,
        &stamp,
        Pos::clamped(middle.x() + dx, middle.y() + dy),
        sides,
    );
    let selection = target
        .selection
        .iter()
        .filter_map(|pos| pos.offset(dx, dy))
        .collect();
    ToolResult::of_move(target, canvas.finish("Move"), selection)
}

/// Moves the piece at the start of `path` to the last place on it that holds no other.
pub(super) fn move_piece(target: Target, path: &[Pos], sides: Sides) -> Option<Edit> {
    let from = path[0];
    let to = *path
        .iter()
        .rfind(|&&pos| pos == from || !is_piece(target.tile(pos)))?;
    if to == from {
        return None;
    }
    let mut canvas = target.canvas();
    canvas.move_piece(from, to, sides);
    let name = target.legend.name(target.layout.glyph(from, target.legend));
    Some(canvas.finish(format!("Move {name}")))
}
