//! The shortcut sheet.

use egui::{RichText, Ui};

use super::form::{Flow, close_button, heading};
use crate::gui::keymap::{GROUPS, Menu};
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

/// Shows the sheet.
pub fn show(ui: &mut Ui) -> Flow {
    heading(ui, "Shortcuts", 1080.0);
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
            for &menu in menus {
                section(&mut uis[index % count], menu);
            }
        }
        let ui = &mut uis[count - 1];
        widgets::section(ui, "On the board");
        for (label, keys) in GESTURES {
            line(ui, label, keys);
        }
    });
    close_button(ui)
}

fn section(ui: &mut Ui, menu: Menu) {
    widgets::section(ui, &menu.to_string());
    let entries = GROUPS
        .iter()
        .filter(|group| group.menu == menu)
        .flat_map(|group| &group.entries);
    for entry in entries.filter(|entry| !entry.keys.is_empty()) {
        let keys = entry.shortcut(ui.ctx());
        line(ui, entry.label, &keys);
    }
}

fn line(ui: &mut Ui, label: &str, keys: &str) {
    let keys = RichText::new(keys).color(theme::ACCENT);
    egui::Sides::new()
        .height(17.0)
        .shrink_left()
        .truncate()
        .show(ui, |ui| ui.label(label), |ui| ui.label(keys));
}
