//! The command palette: any action or tile, by a few letters of its name.

use egui::{Button, Key, Modifiers, Ui};

use super::{Flow, heading, main_field};
use crate::district::Glyph;
use crate::gui::{Action, Editor, icons};

const SHOWN: usize = 10;

#[derive(Default)]
pub struct Search {
    typed: String,
    chosen: usize,
}

enum Command {
    Action(Action),
    Brush(Glyph),
}

impl Search {
    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> Flow {
        heading(ui, "Find an action or a tile", 440.0);
        let [up, down] = [Key::ArrowUp, Key::ArrowDown]
            .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
        let before = self.typed.clone();
        let is_entered = main_field(ui, "Search", &mut self.typed);

        let (legend, typed) = (editor.workspace.legend(), self.typed.to_lowercase());
        let actions = Action::entries().filter(|entry| editor.is_enabled(entry.action));
        let actions = actions.map(|it| {
            (
                it.icon,
                it.name,
                it.shortcut(ui.ctx()),
                Command::Action(it.action),
            )
        });
        let tiles = legend.brushes().map(|glyph| {
            (
                icons::PAINT_BRUSH,
                legend.name(glyph),
                format!("tile {glyph}"),
                Command::Brush(glyph),
            )
        });
        let mut found: Vec<_> = actions
            .chain(tiles)
            .filter(|(_, name, ..)| {
                typed
                    .split_whitespace()
                    .all(|word| name.to_lowercase().contains(word))
            })
            .collect();
        found.sort_by_key(|(_, name, ..)| {
            (
                name.to_lowercase() != typed,
                !name.to_lowercase().starts_with(&typed),
            )
        });
        found.truncate(SHOWN);
        let start = if before == self.typed { self.chosen } else { 0 };
        self.chosen = (start + down)
            .saturating_sub(up)
            .min(found.len().saturating_sub(1));

        let mut picked = None;
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.set_min_height(26.0 * SHOWN as f32);
        if found.is_empty() {
            ui.weak("Nothing by that name can be done now.");
        }
        for (index, (icon, name, shortcut, command)) in found.into_iter().enumerate() {
            let line = Button::selectable(index == self.chosen, format!("{icon}  {name}"))
                .shortcut_text(shortcut);
            if ui
                .add(line.min_size(egui::vec2(ui.available_width(), 24.0)))
                .clicked()
                || (is_entered && index == self.chosen)
            {
                picked = Some(command);
            }
        }
        match picked {
            None => return Flow::Stay,
            Some(Command::Action(action)) => editor.queue.push(action),
            Some(Command::Brush(glyph)) => editor.tools.take_brush(glyph),
        }
        Flow::Close
    }
}
