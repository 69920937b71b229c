//! The panels around the board, one to a file. Each is given what it shows, and sends commands.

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
mod thumbnails;
mod timeline;
mod top_bar;

use egui::{Button, CentralPanel, Id, Panel, ScrollArea, Ui, UiBuilder, vec2};

use self::playtest::PlaytestTab;
use self::thumbnails::Thumbnails;
use self::timeline::Timeline;
use super::action::{Action, Outbox};
use super::atlas::Atlas;
use super::keymap::Entry;
use super::pointed::Pointed;
use super::{theme, widgets};
use crate::district::{Pos, Tile};
use crate::editor::{Command, Editor, Tab, ViewCommand};

/// Below this many points of width, the side panels shrink.
const ROOMY: f32 = 1100.0;

/// The panels, with their pictures and the forms that are not yet commands.
#[derive(Default)]
pub struct Panels {
    icons: Atlas,
    thumbnails: Thumbnails,
    playtest: PlaytestTab,
    timeline: Timeline,
    text_cursor: Option<Pos>,
    pointed: Pointed,
}

impl Panels {
    /// The tile at the Text tab's cursor.
    pub const fn text_cursor(&self) -> Option<Pos> {
        self.text_cursor
    }

    /// What a tab points out on the board.
    pub const fn pointed(&self) -> Pointed {
        self.pointed
    }

    /// Shows every panel, leaving the middle for the board, on which `cursor` is.
    pub fn show(&mut self, ui: &mut Ui, editor: &Editor, cursor: Option<Pos>, out: &mut Outbox) {
        let is_roomy = ui.available_width() >= ROOMY;
        Panel::top("top").frame(theme::panel(8, 6)).show(ui, |ui| {
            top_bar::show(ui, editor, &mut self.thumbnails, out)
        });
        Panel::bottom("status")
            .frame(theme::panel(12, 4))
            .show(ui, |ui| {
                status::show(ui, editor.workspace(), cursor.or(self.text_cursor));
            });
        let left = Panel::left("palette")
            .frame(theme::panel(8, 2))
            .resizable(false);
        left.exact_size(if is_roomy { 252.0 } else { 116.0 })
            .show(ui, |ui| {
                let tiles = palette::Tiles {
                    legend: editor.workspace().legend(),
                    palette: editor.district().palette,
                    chosen: editor.tools().active_brush(),
                    has_names: is_roomy,
                };
                palette::show(ui, tiles, &mut self.icons, out);
            });
        let right = Panel::right(("side", is_roomy)).frame(theme::panel(0, 0));
        let right = if is_roomy {
            right
                .default_size(editor.prefs().side_panel)
                .size_range(384.0..=620.0)
        } else {
            right.exact_size(304.0).resizable(false)
        };
        let width = right
            .show(ui, |ui| self.side(ui, editor, cursor, out))
            .response
            .rect
            .width()
            .round();
        if is_roomy && width != editor.prefs().side_panel {
            out.send(ViewCommand::SetSidePanelWidth(width));
        }
    }

    /// The tabs, above the problems.
    fn side(&mut self, ui: &mut Ui, editor: &Editor, cursor: Option<Pos>, out: &mut Outbox) {
        let tab = editor.prefs().tab;
        let current = editor.current();
        Panel::top("tabs")
            .frame(theme::panel(8, 6))
            .show(ui, |ui| ui.horizontal_wrapped(|ui| tabs(ui, editor, out)));
        let height = ui.available_height();
        Panel::bottom(("problems", height > 400.0))
            .frame(theme::panel(12, 2))
            .resizable(true)
            .default_size(height * 0.19)
            .size_range(64.0..=(height * 0.7).max(64.0))
            .show(ui, |ui| {
                // Findings by rules that are no longer those on disk are not to be believed.
                if editor.workspace().unreadable_rules().is_none() {
                    problems::show(ui, current.analyses.findings(), out);
                }
            });
        CentralPanel::default()
            .frame(theme::panel(12, 8))
            .show(ui, |ui| {
                comparison::show(ui, current, editor.workspace().legend(), cursor, out);
                // A field's unfinished text belongs to one district, but the campaign's table outlasts a switch.
                let owner = (tab != Tab::Campaign).then(|| current.id());
                ui.scope_builder(UiBuilder::new().scope_id(Id::unique((owner, tab))), |ui| {
                    self.tab(ui, editor, cursor, out)
                });
            });
    }

    fn tab(&mut self, ui: &mut Ui, editor: &Editor, cursor: Option<Pos>, out: &mut Outbox) {
        let current = editor.current();
        let legend = editor.workspace().legend();
        let scrolled = ScrollArea::vertical().auto_shrink(false);
        self.text_cursor = None;
        self.pointed = Pointed::Nothing;
        match editor.prefs().tab {
            Tab::Settings => {
                scrolled
                    .show(ui, |ui| settings::show(ui, editor, out))
                    .inner
            }
            Tab::Overrides => overrides::show(ui, current, legend, &mut self.icons, out),
            Tab::Text => self.text_cursor = text::show(ui, current, legend, out),
            Tab::Playtest => {
                self.pointed = self.playtest.show(ui, editor, &mut self.thumbnails, out)
            }
            Tab::Campaign => campaign::show(ui, editor, &mut self.thumbnails, out),
            Tab::Rhythms => {
                self.pointed = Pointed::Tiles(self.timeline.show(ui, editor, cursor, out))
            }
            Tab::History => history::show(ui, current.document.history(), out),
        }
    }
}

fn tabs(ui: &mut Ui, editor: &Editor, out: &mut Outbox) {
    let shown = editor.prefs().tab;
    let tiles = &editor.current().analyses.level().tiles;
    let has_rhythms = !tiles.find(Tile::takes_rhythm).is_empty();
    ui.spacing_mut().item_spacing.x = 1.0;
    ui.spacing_mut().button_padding.x = 6.0;
    let has_words = ui.available_width() > 340.0;
    for entry in Entry::all() {
        let Action::Editor(Command::View(ViewCommand::Tab(tab))) = entry.action else {
            continue;
        };
        if tab == Tab::Rhythms && tab != shown && !has_rhythms {
            continue;
        }
        let name = entry.label.trim_end_matches(" tab");
        let button = if has_words && !matches!(tab, Tab::History | Tab::Rhythms) {
            ui.add(Button::selectable(tab == shown, name).min_size(vec2(0.0, 26.0)))
        } else {
            widgets::icon_button(ui, entry.icon, name, tab == shown)
        };
        let button = button.on_hover_ui(|ui| {
            ui.label(entry.tooltip(ui.ctx()));
        });
        if button.clicked() {
            out.send(ViewCommand::Tab(tab));
        }
    }
}
