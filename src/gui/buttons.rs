//! Buttons for the actions of the keymap.

use egui::Ui;

use super::action::{Action, Outbox};
use super::keymap::Entry;
use super::widgets;
use crate::editor::Editor;

/// Whether an action can be done now.
pub fn is_enabled(editor: &Editor, action: &Action) -> bool {
    match action {
        Action::Editor(command) => editor.is_enabled(command),
        Action::Window(_) => true,
    }
}

/// Whether an action's switch is on.
pub fn is_on(editor: &Editor, action: &Action) -> bool {
    matches!(action, Action::Editor(command) if editor.is_on(command))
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
