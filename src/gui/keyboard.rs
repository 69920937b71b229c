//! Turns a frame's key presses into actions.

use egui::{Context, Event, Key};

use super::action::{Action, WindowAction};
use super::keymap::{KeyContext, Keymap};
use crate::district::Glyph;
use crate::editor::ToolCommand;

/// Whether a tile is being chosen by its glyph.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum GlyphPrompt {
    #[default]
    Closed,
    /// The key that opened it has yet to deliver its own text.
    Opening,
    Open,
}

/// Reads the keys, and remembers a key that waits for another.
#[derive(Default)]
pub struct Keyboard {
    prompt: GlyphPrompt,
}

impl Keyboard {
    /// Whether the next character that is typed chooses a tile.
    pub fn awaits_glyph(&self) -> bool {
        self.prompt != GlyphPrompt::Closed
    }

    /// Has the next character that is typed choose a tile.
    pub const fn await_glyph(&mut self) {
        self.prompt = GlyphPrompt::Open;
    }

    /// Takes the shortcuts that were pressed out of the input, so that no widget acts on them too.
    /// While a field `is_typing`, it keeps the keys that edit text.
    pub fn take_pressed(
        &mut self,
        ctx: &Context,
        context: KeyContext,
        is_typing: bool,
    ) -> Vec<Action> {
        let keymap = Keymap::of(ctx);
        if is_typing || context != KeyContext::Drawing {
            self.prompt = GlyphPrompt::Closed;
        }
        let mut actions = Vec::new();
        let mut take = |event: &Event| {
            if matches!(event, Event::Key { pressed: false, .. }) {
                return false;
            }
            let found = keymap.lookup(event, context);
            let is_text = found.is_none_or(|(_, chord)| chord.edits_text());
            if self.awaits_glyph() && is_text {
                return self.read_glyph(event, &mut actions);
            }
            let Some((entry, _)) = found.filter(|_| !(is_typing && is_text)) else {
                return false;
            };
            self.prompt = GlyphPrompt::Closed;
            match entry.action {
                Action::Key(_) => return false,
                Action::Window(WindowAction::TileByGlyph) => self.prompt = GlyphPrompt::Opening,
                _ if entry.follows(event) => actions.push(entry.action.clone()),
                _ => {}
            }
            true
        };
        ctx.input_mut(|input| input.events.retain(|event| !take(event)));
        actions
    }

    /// Returns whether the event was for the prompt.
    fn read_glyph(&mut self, event: &Event, actions: &mut Vec<Action>) -> bool {
        self.prompt = match event {
            Event::Key {
                key: Key::Escape, ..
            } => GlyphPrompt::Closed,
            Event::Key { repeat: true, .. } => GlyphPrompt::Opening,
            Event::Key { .. } => GlyphPrompt::Open,
            Event::Text(_) if self.prompt == GlyphPrompt::Opening => GlyphPrompt::Open,
            Event::Text(text) => {
                let glyph = text.chars().next().map(Glyph);
                actions.extend(glyph.map(|glyph| ToolCommand::TakeBrush(glyph).into()));
                GlyphPrompt::Closed
            }
            Event::PointerButton { .. } => {
                self.prompt = GlyphPrompt::Closed;
                return false;
            }
            _ => return false,
        };
        true
    }
}
