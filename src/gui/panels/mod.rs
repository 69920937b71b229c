//! The panels around the board, one to a file.

mod campaign;
mod comparison;
mod history;
mod overrides;
mod palette;
mod playtest;
mod problems;
mod settings;
mod status;
mod switcher;
mod team_data;
mod text;
mod top_bar;
mod tuning;

pub use comparison::Comparison;
use egui::{Button, CentralPanel, Panel, ScrollArea, Ui};
pub use palette::show as palette;
pub use playtest::PlaytestTab;
use serde::{Deserialize, Serialize};
pub use status::show as status_bar;
pub use text::TextTab;
pub use top_bar::show as top_bar;

use super::{Action, Editor, theme, widgets};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tab {
    Settings,
    Overrides,
    Text,
    Playtest,
    Campaign,
    History,
}

pub fn action_button(ui: &mut Ui, editor: &mut Editor, action: Action) {
    let (entry, is_on) = (action.entry(), editor.is_on(action));
    let button = ui
        .add_enabled_ui(editor.is_enabled(action), |ui| {
            widgets::icon_button(ui, entry.icon, entry.name, is_on)
        })
        .inner;
    if button
        .on_hover_ui(|ui| _ = ui.label(entry.tooltip(ui.ctx())))
        .clicked()
    {
        editor.queue.push(action);
    }
}

pub fn action_buttons(ui: &mut Ui, editor: &mut Editor, actions: &[Action]) {
    actions
        .iter()
        .for_each(|&action| action_button(ui, editor, action));
}

/// The tabs, above the problems.
pub fn side(ui: &mut Ui, editor: &mut Editor) {
    Panel::top("tabs")
        .frame(theme::panel(8, 6))
        .show(ui, |ui| ui.horizontal_wrapped(|ui| tabs(ui, editor)));
    let height = ui.available_height();
    let problems = Panel::bottom(("problems", height > 400.0))
        .frame(theme::panel(12, 2))
        .resizable(true);
    problems
        .default_size(height * 0.19)
        .size_range(64.0..=(height * 0.7).max(64.0))
        .show(ui, |ui| problems::show(ui, editor));
    CentralPanel::default()
        .frame(theme::panel(12, 8))
        .show(ui, |ui| {
            comparison::show(ui, editor);
            // A field's unfinished text belongs to one district, but the campaign's table outlasts a switch.
            let tab = editor.prefs.tab;
            let owner = (tab != Tab::Campaign).then(|| editor.workspace.current().id);
            ui.scope_builder(
                egui::UiBuilder::new().scope_id(egui::Id::unique((owner, tab as u8))),
                |ui| {
                    let mut scrolled = |tab: fn(&mut Ui, &mut Editor)| {
                        _ = ScrollArea::vertical()
                            .auto_shrink(false)
                            .show(ui, |ui| tab(ui, editor))
                    };
                    match tab {
                        Tab::Settings => scrolled(settings::show),
                        Tab::Playtest => scrolled(playtest::show),
                        Tab::Overrides => overrides::show(ui, editor),
                        Tab::Text => text::show(ui, editor),
                        Tab::Campaign => campaign::show(ui, editor),
                        Tab::History => history::show(ui, editor),
                    }
                },
            );
        });
}

fn tabs(ui: &mut Ui, editor: &mut Editor) {
    (
        ui.spacing_mut().item_spacing.x,
        ui.spacing_mut().button_padding.x,
    ) = (1.0, 6.0);
    let has_words = ui.available_width() > 340.0;
    for entry in Action::entries() {
        let Action::Tab(tab) = entry.action else {
            continue;
        };
        let is_on = editor.prefs.tab == tab;
        let button = if has_words && tab != Tab::History {
            ui.add(Button::selectable(is_on, format!("{tab:?}")).min_size(egui::vec2(0.0, 26.0)))
        } else {
            widgets::icon_button(ui, entry.icon, &format!("{tab:?}"), is_on)
        };
        if button
            .on_hover_ui(|ui| _ = ui.label(entry.tooltip(ui.ctx())))
            .clicked()
        {
            editor.prefs.tab = tab;
        }
    }
}
