//! The command palette: any action or tile, by a few letters of its name.

use egui::{Button, Key, Modifiers, Ui, vec2};

use super::form::{Flow, heading, main_field};
use crate::editor::{Editor, ToolCommand};
use crate::gui::action::{Action, Outbox, WindowAction};
use crate::gui::keymap::{Entry, key_name};
use crate::gui::{buttons, icons};

const SHOWN: usize = 10;

/// What has been typed in the palette, and which line is chosen.
#[derive(Default)]
pub struct Search {
    typed: String,
    chosen: usize,
}

struct Match<'a> {
    icon: &'a str,
    label: &'a str,
    shortcut: String,
    action: Action,
}

impl Search {
    pub(super) fn show(&mut self, ui: &mut Ui, editor: &Editor, out: &mut Outbox) -> Flow {
        heading(ui, "Find an action or a tile", 440.0);
        let presses = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        let up = presses(Key::ArrowUp);
        let down = presses(Key::ArrowDown);
        let before = self.typed.clone();
        let is_entered = main_field(ui, "Search", &mut self.typed);
        let matches = self.matches(ui, editor);
        let start = if before == self.typed { self.chosen } else { 0 };
        self.chosen = (start + down)
            .saturating_sub(up)
            .min(matches.len().saturating_sub(1));
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.set_min_height(26.0 * SHOWN as f32);
        if matches.is_empty() {
            ui.weak("Nothing by that name can be done now.");
        }
        let mut flow = Flow::Stay;
        for (index, found) in matches.into_iter().enumerate() {
            let is_chosen = index == self.chosen;
            let line = Button::selectable(is_chosen, format!("{}  {}", found.icon, found.label))
                .shortcut_text(found.shortcut)
                .min_size(vec2(ui.available_width(), 24.0));
            if ui.add(line).clicked() || (is_entered && is_chosen) {
                out.send(found.action);
                flow = Flow::Done;
            }
        }
        flow
    }

    /// The best matches: a whole name first, and then those that begin with what was typed.
    fn matches<'a>(&self, ui: &Ui, editor: &'a Editor) -> Vec<Match<'a>> {
        let legend = editor.workspace().legend();
        let typed = self.typed.to_lowercase();
        let actions = Entry::all()
            .filter(|entry| !matches!(entry.action, Action::Key(_)))
            .filter(|entry| buttons::is_enabled(editor, &entry.action))
            .map(|entry| Match {
                icon: entry.icon,
                label: entry.label,
                shortcut: entry.shortcut(ui.ctx()),
                action: entry.action.clone(),
            });
        let by_glyph = key_name(ui.ctx(), WindowAction::TileByGlyph);
        let tiles = legend.brushes().map(|glyph| Match {
            icon: icons::PAINT_BRUSH,
            label: legend.name(glyph),
            shortcut: format!("{by_glyph} then {glyph}"),
            action: ToolCommand::TakeBrush(glyph).into(),
        });
        let has_every_word = |it: &Match| {
            typed
                .split_whitespace()
                .all(|word| it.label.to_lowercase().contains(word))
        };
        let mut matches: Vec<Match> = actions.chain(tiles).filter(has_every_word).collect();
        matches.sort_by_cached_key(|it| {
            let label = it.label.to_lowercase();
            (label != typed, !label.starts_with(&typed))
        });
        matches.truncate(SHOWN);
        matches
    }
}
