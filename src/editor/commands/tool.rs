//! Choosing a tool, and using it on the board.

use crate::district::{Cells, Glyph, Pos, Transform};
use crate::editor::{Drag, Editor, Modifiers, Sides, Tool, ToolResult};

/// A command for the tool in hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum ToolCommand {
    #[strum(to_string = "tool-{0}")]
    Take(Tool),
    TakeBrush(Glyph),
    NextTile,
    PreviousTile,
    OneSide,
    #[strum(to_string = "transform-{0}")]
    Transform(Transform),
    Press(Pos, Modifiers),
    DragTo(Pos),
    Release,
    /// Drops one thing: what the tool is doing, or else the run, the stamp, the selection or the marks.
    Cancel,
}

impl Editor {
    pub(super) fn is_tool_on(&self, command: &ToolCommand) -> bool {
        match *command {
            ToolCommand::Take(tool) => self.tools.tool() == tool,
            ToolCommand::TakeBrush(glyph) => self.tools.active_brush() == Some(glyph),
            ToolCommand::OneSide => self.tools.sides() == Sides::One,
            _ => false,
        }
    }

    pub(super) fn apply_tool(&mut self, command: ToolCommand) {
        match command {
            ToolCommand::Take(tool) => self.tools.take_tool(tool),
            ToolCommand::TakeBrush(glyph) => self.tools.take_brush(glyph),
            ToolCommand::NextTile => self.cycle_brush(1),
            ToolCommand::PreviousTile => self.cycle_brush(-1),
            ToolCommand::OneSide => self.tools.toggle_sides(),
            ToolCommand::Transform(transform) => {
                let result = self.tools.transform(transform, self.workspace.target());
                self.take_result(result);
            }
            ToolCommand::Press(pos, modifiers) => {
                self.workspace.current_mut().highlight = Cells::NONE;
                self.tools.press(pos, modifiers);
            }
            ToolCommand::DragTo(pos) => self.tools.drag_to(pos, self.workspace.target()),
            ToolCommand::Release => self.release(),
            ToolCommand::Cancel => self.cancel(),
        }
    }

    fn cycle_brush(&mut self, step: isize) {
        let brushes: Vec<Glyph> = self.workspace.legend().brushes().collect();
        let index = brushes
            .iter()
            .position(|&glyph| glyph == self.tools.brush())
            .unwrap_or(0);
        let next = (index as isize + step).rem_euclid(brushes.len() as isize);
        self.tools.take_brush(brushes[next as usize]);
    }

    fn release(&mut self) {
        let Some(drag) = self.tools.drag() else {
            return;
        };
        // Only a click shows a death. A stroke that starts there paints.
        if let Some(pos) = Drag::click(drag).filter(|&pos| self.click_shows_death(pos)) {
            self.tools.cancel();
            return self.watch_death(pos);
        }
        let result = self.tools.release(self.workspace.target());
        self.take_result(result);
        if self.tools.first_pad().is_some() {
            self.notices
                .info("Now click where this pad's partner goes.");
        }
    }

    fn take_result(&mut self, result: ToolResult) {
        self.workspace.current_mut().selection = result.selection;
        if let Some(edit) = result.edit {
            self.commit(edit);
        }
    }

    fn cancel(&mut self) {
        if self.session().is_some() && !self.tools.is_under_way() {
            return self.stop_playing();
        }
        if self.tools.cancel() {
            return;
        }
        let current = self.workspace.current_mut();
        if current.selection.is_empty() {
            current.highlight = Cells::NONE;
            current.comparison = None;
        }
        current.selection = Cells::NONE;
    }
}
