//! Buttons for the actions of the keymap.

use egui::{Button, Ui};

use super::action::{Action, Outbox};
use super::keymap::Entry;
use super::widgets;
use crate::editor::Editor;

/// Whether an action can be done now.
pub fn is_enabled(editor: &Editor, action: &Action) -> bool {
    match action {
        Action::Editor(command) => editor.is_enabled(command),
        _ => true,
    }
}

/// Whether an action's switch is on.
pub fn is_on(editor: &Editor, action: &Action) -> bool {
    matches!(action, Action::Editor(command) if editor.is_on(command))
}

/// An action's sliding switch, under its label.
pub fn switch(ui: &mut Ui, editor: &Editor, action: impl Into<Action>, out: &mut Outbox) {
    let entry = Entry::of(action);
    let response = widgets::switch(ui, entry.label, is_on(editor, &entry.action));
    if response.on_hover_text(entry.tooltip(ui.ctx())).clicked() {
        out.send(entry.action.clone());
    }
}

/// An action's framed button, with its icon and its label.
pub fn labelled(ui: &mut Ui, editor: &Editor, action: impl Into<Action>, out: &mut Outbox) {
    let entry = Entry::of(action);
    let button = Button::new(format!("{} {}", entry.icon, entry.label));
    let response = ui
        .add_enabled(is_enabled(editor, &entry.action), button)
        .accessible_name(entry.label)
        .on_hover_text(entry.tooltip(ui.ctx()));
    if response.clicked() {
        out.send(entry.action.clone());
    }
}

/// An action's icon button. Returns whether it was clicked.
pub fn icon(ui: &mut Ui, editor: &Editor, action: impl Into<Action>, out: &mut Outbox) -> bool {
    let entry = Entry::of(action);
    let button = |ui: &mut Ui| {
        widgets::icon_button(ui, entry.icon, entry.label, is_on(editor, &entry.action))
    };
    let response = ui
        .add_enabled_ui(is_enabled(editor, &entry.action), button)
        .inner
        .on_hover_ui(|ui| {
            ui.label(entry.tooltip(ui.ctx()));
        });
    if response.clicked() {
        out.send(entry.action.clone());
    }
    response.clicked()
}
