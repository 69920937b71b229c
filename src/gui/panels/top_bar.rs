//! Menus, the district switcher, the tools and Play.

use egui::{Button, RichText, ScrollArea, Ui, vec2};

use super::{action_button, action_buttons, switcher};
use crate::gui::actions::{ACTIONS, Entry, Menu};
use crate::gui::{Action, Editor, icons, theme, widgets};

/// With fewer points of width than this, the tools take a second row.
const ONE_ROW: f32 = 1180.0;

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let is_one_row = ui.available_width() >= ONE_ROW;
    egui::MenuBar::new().ui(ui, |ui| {
        ui.set_min_height(28.0);
        (
            ui.spacing_mut().item_spacing.x,
            ui.spacing_mut().button_padding.x,
        ) = (2.0, 7.0);
        for menu in Menu::ALL {
            let height = ui.ctx().content_rect().height() - 60.0;
            ui.menu_button(format!("{menu:?}"), |ui| {
                ScrollArea::vertical()
                    .min_scrolled_height(height)
                    .show(ui, |ui| items(ui, editor, menu))
            });
        }
        ui.add_space(8.0);
        switcher::show(ui, editor);
        if is_one_row {
            ui.add_space(8.0);
            tools(ui, editor);
        }
    });
    if !is_one_row {
        ui.horizontal(|ui| tools(ui, editor));
    }
}

fn items(ui: &mut Ui, editor: &mut Editor, menu: Menu) {
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().button_padding.x = 6.0;
    for (index, (_, group)) in ACTIONS.iter().filter(|(of, _)| *of == menu).enumerate() {
        if index > 0 {
            ui.separator();
        }
        group.iter().for_each(|entry| item(ui, editor, entry));
        if menu == Menu::File && index == 0 && !editor.prefs.recent.is_empty() {
            ui.menu_button(format!("{}  Recent projects", icons::CLOCK), |ui| {
                recent(ui, editor)
            });
        }
    }
}

fn item(ui: &mut Ui, editor: &mut Editor, entry: &Entry) {
    let button = Button::selectable(
        editor.is_on(entry.action),
        format!("{}  {}", entry.icon, entry.name),
    );
    let button = button
        .shortcut_text(entry.shortcut(ui.ctx()))
        .gap(24.0)
        .wrap_mode(egui::TextWrapMode::Extend);
    if ui
        .add_enabled(editor.is_enabled(entry.action), button)
        .accessible_name(entry.name)
        .clicked()
    {
        editor.queue.push(entry.action);
    }
}

fn recent(ui: &mut Ui, editor: &mut Editor) {
    for folder in editor.prefs.recent.clone() {
        if ui
            .add(Button::new(folder.display().to_string()).wrap_mode(egui::TextWrapMode::Extend))
            .clicked()
        {
            editor.open(&folder);
        }
    }
}

fn tools(ui: &mut Ui, editor: &mut Editor) {
    ui.spacing_mut().item_spacing.x = 2.0;
    for entry in Action::entries().filter(|entry| matches!(entry.action, Action::Tool(_))) {
        action_button(ui, editor, entry.action);
    }
    ui.add_space(8.0);
    let one_side = Button::selectable(
        editor.is_on(Action::OneSide),
        format!("{} One side", icons::SQUARE_HALF),
    )
    .min_size(vec2(0.0, 26.0));
    if ui
        .add(one_side)
        .accessible_name("One side")
        .on_hover_text("Paint one tile and leave its twin   O, or hold Alt")
        .clicked()
    {
        editor.queue.push(Action::OneSide);
    }
    widgets::at_right(ui, |ui| {
        let (action, icon, name, key, fill) = match editor.session {
            None => (Action::Play, icons::PLAY, "Play", "F5", theme::GOOD),
            Some(_) => (Action::Cancel, icons::STOP, "Stop", "Esc", theme::WARNING),
        };
        let text = RichText::new(format!("{icon} {name}"))
            .size(15.0)
            .color(theme::VOID);
        if ui
            .add(Button::new(text).fill(fill).min_size(vec2(76.0, 28.0)))
            .accessible_name(name)
            .on_hover_text(format!("{name}   {key}"))
            .clicked()
        {
            editor.queue.push(action);
        }
        ui.add_space(8.0);
        action_buttons(ui, editor, &[Action::Save, Action::Redo, Action::Undo]);
    });
}
