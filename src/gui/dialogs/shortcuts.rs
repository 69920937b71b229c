//! The shortcut sheet.

use egui::{RichText, Ui};

use super::{Flow, buttons, heading};
use crate::gui::actions::{ACTIONS, Menu};
use crate::gui::{theme, widgets};

/// What is done on the board itself, and so is no action.
const GESTURES: [(&str, &str); 11] = [
    ("Paint one side", "Alt+click"),
    ("Line from the last tile", "Shift+click"),
    ("Pick a tile", "Right-click"),
    ("Capture a stamp", "Right-drag"),
    ("Add to, take from selection", "Shift, Ctrl"),
    ("Pan", "Space+drag"),
    ("Zoom at the pointer", "Ctrl+wheel"),
    ("Move the cursor", "Arrows"),
    ("Click; hold to drag", "Enter"),
    ("Steer Pip", "Arrows, WASD"),
    ("Rewind", "Backspace"),
];

pub fn show(ui: &mut Ui) -> Flow {
    heading(ui, "Shortcuts", 1080.0);
    let line = |ui: &mut Ui, name: &str, keys: &str| {
        egui::Sides::new()
            .height(17.0)
            .shrink_left()
            .truncate()
            .show(
                ui,
                |ui| ui.label(name),
                |ui| ui.label(RichText::new(keys).color(theme::ACCENT)),
            );
    };
    let columns: [&[Menu]; 4] = [
        &[Menu::Tools, Menu::Help],
        &[Menu::File, Menu::Edit],
        &[Menu::View, Menu::District],
        &[Menu::Run],
    ];
    let count = if ui.available_width() > 900.0 { 4 } else { 2 };
    ui.spacing_mut().item_spacing = egui::vec2(28.0, 3.0);
    ui.columns(count, |uis| {
        for (index, menus) in columns.into_iter().enumerate() {
            let ui = &mut uis[index % count];
            for &menu in menus {
                widgets::section(ui, &format!("{menu:?}"));
                let entries = ACTIONS
                    .iter()
                    .filter(|(of, _)| *of == menu)
                    .flat_map(|(_, group)| *group);
                entries
                    .filter(|entry| !entry.keys.is_empty())
                    .for_each(|entry| line(ui, entry.name, &entry.shortcut(&ui.ctx().clone())));
            }
        }
        let ui = &mut uis[count - 1];
        widgets::section(ui, "On the board");
        GESTURES
            .into_iter()
            .for_each(|(name, keys)| line(ui, name, keys));
    });
    buttons(ui, ["Close"]).map_or(Flow::Stay, |_| Flow::Close)
}
