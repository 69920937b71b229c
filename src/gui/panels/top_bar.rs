//! Menus, the way to other districts, the tools and Play.

use egui::{Button, Color32, Label, MenuBar, RichText, ScrollArea, TextWrapMode, Ui, vec2};
use strum::VariantArray;

use crate::editor::{
    CampaignCommand, Command, EditCommand, Editor, FileCommand, PlayCommand, ProjectCommand,
    SessionCommand, Tab, ToolCommand, ViewCommand,
};
use crate::gui::action::{Action, Outbox};
use crate::gui::keymap::{Entry, GROUPS, Section};
use crate::gui::{buttons, icons, theme, widgets};

/// With fewer points of width than this, the tools take a second row.
const ONE_ROW: f32 = 1230.0;
/// The room for the district's name.
const NAME: f32 = 124.0;

/// Shows the top bar.
pub fn show(ui: &mut Ui, editor: &Editor, out: &mut Outbox) {
    let is_one_row = ui.available_width() >= ONE_ROW;
    MenuBar::new().ui(ui, |ui| {
        ui.set_min_height(28.0);
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 7.0;
        let height = ui.ctx().content_rect().height() - 60.0;
        for &menu in Section::VARIANTS.iter().filter(|it| it.is_menu()) {
            ui.menu_button(menu.to_string(), |ui| {
                ScrollArea::vertical()
                    .min_scrolled_height(height)
                    .show(ui, |ui| items(ui, editor, menu, out))
            });
        }
        ui.add_space(8.0);
        districts(ui, editor, out);
        if is_one_row {
            ui.add_space(8.0);
            tools(ui, editor, out);
        }
    });
    if !is_one_row {
        ui.horizontal(|ui| tools(ui, editor, out));
    }
}

/// The campaign's button, and the district's name between the ways to its neighbours.
fn districts(ui: &mut Ui, editor: &Editor, out: &mut Outbox) {
    let entry = Entry::of(ViewCommand::Tab(Tab::Campaign));
    let is_shown = editor.prefs().tab == Tab::Campaign;
    let current = editor.current();
    let fill = |is_lit| if is_lit { theme::CHOSEN } else { theme::RAISED };
    let button = Button::new(format!("{} Campaign", entry.icon))
        .fill(fill(is_shown))
        .min_size(vec2(0.0, 26.0));
    let button = ui.add(button).accessible_name("Campaign");
    if button.on_hover_text(entry.tooltip(ui.ctx())).clicked() {
        out.send(if is_shown {
            CampaignCommand::OpenDistrict(current.id()).into()
        } else {
            entry.action.clone()
        });
    }
    buttons::icon(ui, editor, ProjectCommand::PreviousDistrict, out);
    let name = Label::new(RichText::new(current.title()).strong()).truncate();
    ui.add_sized(vec2(NAME, 26.0), name);
    buttons::icon(ui, editor, ProjectCommand::NextDistrict, out);
}

fn items(ui: &mut Ui, editor: &Editor, menu: Section, out: &mut Outbox) {
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().button_padding.x = 6.0;
    for (index, group) in GROUPS
        .iter()
        .filter(|group| group.section == menu)
        .enumerate()
    {
        if index > 0 {
            ui.separator();
        }
        for entry in &group.entries {
            item(ui, editor, entry, out);
        }
        if menu == Section::File && index == 0 && !editor.prefs().recent.is_empty() {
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
    ui.add_enabled_ui(editor.prefs().tab != Tab::Campaign, |ui| {
        for entry in Entry::all() {
            if let Action::Editor(Command::Tool(take @ ToolCommand::Take(_))) = entry.action {
                buttons::icon(ui, editor, take, out);
            }
        }
        ui.add_space(8.0);
        buttons::switch(ui, editor, ToolCommand::OneSide, out);
    });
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
