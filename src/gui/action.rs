//! What a click or a key asks for.

use std::ops::Range;

use crate::editor::Command;

/// Something that only the window can do, and that changes nothing in the editor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum WindowAction {
    /// Asks the system for the clipboard, which arrives as an event.
    Paste,
    /// Plays from the tile under the pointer.
    PlayHere,
    ZoomIn,
    ZoomOut,
    Fit,
    Generate,
    Rename,
    Replace,
    Rules,
    ExportProfile,
    Phone,
    FindAction,
    Shortcuts,
}

/// A command for the editor, or something for the window. It displays as its stable name.
#[derive(Clone, Debug, PartialEq, strum::Display)]
pub enum Action {
    #[strum(transparent)]
    Editor(Command),
    #[strum(transparent)]
    Window(WindowAction),
}

impl<C: Into<Command>> From<C> for Action {
    fn from(command: C) -> Self {
        Self::Editor(command.into())
    }
}

impl From<WindowAction> for Action {
    fn from(action: WindowAction) -> Self {
        Self::Window(action)
    }
}

/// What the panels ask for during a frame. It is done at the frame's end, in order.
#[derive(Default)]
pub struct Outbox {
    pub actions: Vec<Action>,
    /// The districts that a list is showing, which are worth checking.
    pub listed: Range<usize>,
}

impl Outbox {
    /// Asks for something to be done.
    pub fn send(&mut self, action: impl Into<Action>) {
        self.actions.push(action.into());
    }

    /// Says that a list is showing some districts.
    pub fn list(&mut self, rows: Range<usize>) {
        self.listed = if self.listed.is_empty() {
            rows
        } else {
            self.listed.start.min(rows.start)..self.listed.end.max(rows.end)
        };
    }
}
