//! What a click or a key asks for.

use std::ops::Range;

use super::chord::Chord;
use crate::district::Dir;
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
    /// Waits for a glyph to be typed, and takes its tile as the brush.
    TileByGlyph,
    FindAction,
    Shortcuts,
}

/// Something that only a key does. The board or the run reads it, and may follow the key until it is let go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum KeyAction {
    CursorUp,
    CursorLeft,
    CursorDown,
    CursorRight,
    Click,
    Pan,
    SteerUp,
    SteerLeft,
    SteerDown,
    SteerRight,
    Rewind,
    GoOn,
    SkipDistrict,
    DistrictBefore,
}

impl KeyAction {
    /// The way that it moves the board's cursor.
    pub const fn cursor_step(self) -> Option<Dir> {
        match self {
            Self::CursorUp => Some(Dir::Up),
            Self::CursorLeft => Some(Dir::Left),
            Self::CursorDown => Some(Dir::Down),
            Self::CursorRight => Some(Dir::Right),
            _ => None,
        }
    }

    /// The way that it steers Pip.
    pub const fn steering(self) -> Option<Dir> {
        match self {
            Self::SteerUp => Some(Dir::Up),
            Self::SteerLeft => Some(Dir::Left),
            Self::SteerDown => Some(Dir::Down),
            Self::SteerRight => Some(Dir::Right),
            _ => None,
        }
    }
}

/// A command for the editor, or something for the window. It displays as its stable name.
#[derive(Clone, Debug, PartialEq, strum::Display)]
pub enum Action {
    #[strum(transparent)]
    Editor(Command),
    #[strum(transparent)]
    Window(WindowAction),
    #[strum(transparent)]
    Key(KeyAction),
    /// Gives an action other keys, and keeps them for the next start.
    #[strum(to_string = "rebind")]
    Rebind(Box<Self>, Vec<Chord>),
}

impl Action {
    /// Whether it steers Pip, and so may have keys by their place.
    pub const fn steers(&self) -> bool {
        matches!(self, Self::Key(action) if action.steering().is_some())
    }
}

impl From<KeyAction> for Action {
    fn from(action: KeyAction) -> Self {
        Self::Key(action)
    }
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
