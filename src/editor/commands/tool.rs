//! Choosing a tool, and using it on the board.

use crate::district::{Cells, Glyph, Pos, Transform};
use crate::editor::drag::SelectionMode;
use crate::editor::{Drag, Editor, Modifiers, Sides, Tab, Tool, ToolResult};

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
            ToolCommand::TakeBrush(glyph) if self.workspace.legend().knows(glyph) => {
                self.tools.take_brush(glyph)
            }
            ToolCommand::TakeBrush(glyph) => {
                self.notices.info(format!("No tile has the glyph {glyph}"))
            }
            ToolCommand::NextTile => self.cycle_brush(1),
            ToolCommand::PreviousTile => self.cycle_brush(-1),
            ToolCommand::OneSide => self.tools.toggle_sides(),
            ToolCommand::Transform(transform) => {
                let result = self.tools.transform(transform, self.workspace.target());
                self.take_result(result);
            }
            ToolCommand::Press(pos, modifiers) => self.press(pos, modifiers),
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

    fn press(&mut self, pos: Pos, modifiers: Modifiers) {
        self.workspace.current_mut().highlight = Cells::NONE;
        let mode = SelectionMode::of(modifiers);
        if mode != SelectionMode::Replace
            && !modifiers.secondary
            && self.selects_only_hazards()
            && self.tools.click_selects(pos, self.target())
        {
            self.select_hazard(pos, mode);
        } else {
            self.tools.press(pos, modifiers);
        }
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
        if let Some(pos) = drag.click()
            && self.tools.click_selects(pos, self.target())
        {
            return self.select_hazard(pos, SelectionMode::Replace);
        }
        // Painting on lets go of hazards that were selected to be timed.
        let lets_go = matches!(drag, Drag::Paint(_))
            && self.tools.tool() != Tool::Fill
            && self.selects_only_hazards();
        let mut result = self.tools.release(self.workspace.target());
        if lets_go {
            result.selection = Cells::NONE;
        }
        self.take_result(result);
        if self.tools.first_pad().is_some() {
            self.notices
                .info("Now click where this pad's partner goes.");
        }
    }

    /// Changes the selection, which ends any step that was being made on the old one.
    pub(super) fn select(&mut self, tiles: Cells) {
        let current = self.workspace.current_mut();
        current.selection = tiles;
        current.document.history.seal();
    }

    fn take_result(&mut self, result: ToolResult) {
        self.select(result.selection);
        if let Some(edit) = result.edit {
            self.commit(edit);
        }
    }

    fn cancel(&mut self) {
        if self.prefs.tab == Tab::Campaign {
            return self.show_board();
        }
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
