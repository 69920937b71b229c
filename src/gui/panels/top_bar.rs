//! Menus, the district switcher, the tools and Play.

use egui::{Button, Color32, MenuBar, RichText, ScrollArea, TextWrapMode, Ui, vec2};
use strum::VariantArray;

use super::switcher;
use super::thumbnails::Thumbnails;
use crate::editor::{
    Command, EditCommand, Editor, FileCommand, PlayCommand, SessionCommand, ToolCommand,
};
use crate::gui::action::{Action, Outbox};
use crate::gui::keymap::{Entry, GROUPS, Menu};
use crate::gui::{buttons, icons, theme, widgets};

/// With fewer points of width than this, the tools take a second row.
const ONE_ROW: f32 = 1180.0;

/// Shows the top bar.
pub fn show(ui: &mut Ui, editor: &Editor, thumbnails: &mut Thumbnails, out: &mut Outbox) {
    let is_one_row = ui.available_width() >= ONE_ROW;
    MenuBar::new().ui(ui, |ui| {
        ui.set_min_height(28.0);
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 7.0;
        let height = ui.ctx().content_rect().height() - 60.0;
        for &menu in Menu::VARIANTS {
            ui.menu_button(menu.to_string(), |ui| {
                ScrollArea::vertical()
                    .min_scrolled_height(height)
                    .show(ui, |ui| items(ui, editor, menu, out))
            });
        }
        ui.add_space(8.0);
        switcher::show(ui, editor, thumbnails, out);
        if is_one_row {
            ui.add_space(8.0);
            tools(ui, editor, out);
        }
    });
    if !is_one_row {
        ui.horizontal(|ui| tools(ui, editor, out));
    }
}

fn items(ui: &mut Ui, editor: &Editor, menu: Menu, out: &mut Outbox) {
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().button_padding.x = 6.0;
    for (index, group) in GROUPS.iter().filter(|group| group.menu == menu).enumerate() {
        if index > 0 {
            ui.separator();
        }
        for entry in &group.entries {
            item(ui, editor, entry, out);
        }
        if menu == Menu::File && index == 0 && !editor.prefs().recent.is_empty() {
            ui.menu_button(format!("{}  Recent projects", icons::CLOCK), |ui| {
                recent(ui, editor, out)
            });
        }
    }
}

fn item(ui: &mut Ui, editor: &Editor, entry: &Entry, out: &mut Outbox) {
    let button = Button::selectable(
        buttons::is_on(editor, &entry.action),
        format!("{}  {}", entry.icon, entry.label),
    )
    .shortcut_text(entry.shortcut(ui.ctx()))
    .gap(24.0)
    .wrap_mode(TextWrapMode::Extend);
    if ui
        .add_enabled(buttons::is_enabled(editor, &entry.action), button)
        .accessible_name(entry.label)
        .clicked()
    {
        out.send(entry.action.clone());
    }
}

fn recent(ui: &mut Ui, editor: &Editor, out: &mut Outbox) {
    for folder in &editor.prefs().recent {
        if ui
            .add(Button::new(folder.display().to_string()).wrap_mode(TextWrapMode::Extend))
            .clicked()
        {
            out.send(SessionCommand::OpenPath(folder.clone()));
        }
    }
}

fn tools(ui: &mut Ui, editor: &Editor, out: &mut Outbox) {
    ui.spacing_mut().item_spacing.x = 2.0;
    for entry in Entry::all() {
        if let Action::Editor(Command::Tool(take @ ToolCommand::Take(_))) = entry.action {
            buttons::icon(ui, editor, take, out);
        }
    }
    ui.add_space(8.0);
    buttons::switch(ui, editor, ToolCommand::OneSide, out);
    widgets::at_right(ui, |ui| {
        if editor.session().is_none() {
            large_button(
                ui,
                icons::PLAY,
                "Play",
                theme::GOOD,
                Entry::of(PlayCommand::Play),
                out,
            );
        } else {
            large_button(
                ui,
                icons::STOP,
                "Stop",
                theme::WARNING,
                Entry::of(ToolCommand::Cancel),
                out,
            );
        }
        ui.add_space(8.0);
        buttons::icon(ui, editor, FileCommand::Save, out);
        buttons::icon(ui, editor, EditCommand::Redo, out);
        buttons::icon(ui, editor, EditCommand::Undo, out);
    });
}

fn large_button(
    ui: &mut Ui,
    icon: &str,
    name: &str,
    fill: Color32,
    entry: &Entry,
    out: &mut Outbox,
) {
    let text = RichText::new(format!("{icon} {name}"))
        .size(15.0)
        .color(theme::VOID);
    let button = ui
        .add(Button::new(text).fill(fill).min_size(vec2(76.0, 28.0)))
        .accessible_name(name);
    if button
        .on_hover_text(format!("{name}   {}", entry.shortcut(ui.ctx())))
        .clicked()
    {
        out.send(entry.action.clone());
    }
}
