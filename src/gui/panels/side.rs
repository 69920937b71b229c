//! The side panel: a tab for each of drawing, balancing and playtesting, above the problems.

use egui::{Button, CentralPanel, Id, Panel, RichText, Ui, UiBuilder, vec2};

use super::balance::BalanceTab;
use super::drawing::DrawTab;
use super::thumbnails::Thumbnails;
use super::{comparison, playtest, problems};
use crate::district::Pos;
use crate::editor::{Editor, Tab, ViewCommand};
use crate::gui::action::Outbox;
use crate::gui::keymap::Entry;
use crate::gui::pointed::Pointed;
use crate::gui::{icons, theme, widgets};

const MARGIN: i8 = 12;
const WIDEST: f32 = 1100.0;

/// The tabs' forms.
#[derive(Default)]
pub struct SidePanel {
    drawing: DrawTab,
    balance: BalanceTab,
}

/// Makes room for the panel. It takes all that a square board leaves, if that holds two columns,
/// and otherwise has the width that the designer gave it.
pub fn frame<T>(
    ui: &mut Ui,
    editor: &Editor,
    is_roomy: bool,
    out: &mut Outbox,
    content: impl FnOnce(&mut Ui, &mut Outbox) -> T,
) -> T {
    let spare = ui.available_width() - ui.available_height();
    let fixed_width = if !is_roomy {
        Some(304.0)
    } else if spare >= widgets::TWO_COLUMNS + 2.0 * f32::from(MARGIN) {
        Some(spare.min(WIDEST))
    } else {
        None
    };
    let wished = editor.prefs().side_panel;
    let panel = Panel::right(("side", fixed_width.is_some())).frame(theme::panel(0, 0));
    let panel = match fixed_width {
        Some(width) => panel.exact_size(width).resizable(false),
        None => panel.default_size(wished).size_range(384.0..=620.0),
    };
    let shown = panel.show(ui, |ui| {
        // Laid out in a child, so that a row that is too long cannot push the panel wider.
        let (_, room) = ui.allocate_space(ui.available_size());
        content(&mut ui.new_child(UiBuilder::new().max_rect(room)), out)
    });
    let width = shown.response.rect.width().round();
    if fixed_width.is_none() && width != wished {
        out.send(ViewCommand::SetSidePanelWidth(width));
    }
    shown.inner
}

impl SidePanel {
    /// Shows the panel, while `cursor` is pointed at on the board. Returns what it points out there.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        editor: &Editor,
        cursor: Option<Pos>,
        thumbnails: &mut Thumbnails,
        out: &mut Outbox,
    ) -> Pointed {
        let tab = editor.prefs().tab;
        let current = editor.current();
        Panel::top("tabs")
            .frame(theme::panel(MARGIN, 0))
            .show(ui, |ui| {
                ui.horizontal(|ui| tabs(ui, tab, self.drawing.latest(), out))
            });
        // Findings by rules that are no longer those on disk are not to be believed.
        if editor.workspace().unreadable_rules().is_none() {
            let tallest = ui.available_height() * 0.3;
            Panel::bottom("problems")
                .frame(theme::panel(MARGIN, 5))
                .show(ui, |ui| {
                    problems::show(ui, current.analyses.findings(), tallest, out)
                });
        }
        let content = |ui: &mut Ui| {
            comparison::show(ui, current, editor.workspace().legend(), cursor, out);
            // A field's unfinished text belongs to one district.
            let scope = UiBuilder::new().scope_id(Id::unique((
                (tab != Tab::Campaign).then(|| current.id()),
                tab,
            )));
            let shown = ui.scope_builder(scope, |ui| match tab {
                Tab::Balance => self.balance.show(ui, editor, thumbnails, out),
                Tab::Playtest => {
                    playtest::show(ui, editor, out);
                    Pointed::Nothing
                }
                _ => self.drawing.show(ui, editor, cursor, out),
            });
            shown.inner
        };
        CentralPanel::default()
            .frame(theme::panel(MARGIN, 8))
            .show(ui, content)
            .inner
    }
}

/// The three jobs. Draw returns to the tab `drawing`.
fn tabs(ui: &mut Ui, shown: Tab, drawing: Tab, out: &mut Outbox) {
    let jobs = [
        (icons::PAINT_BRUSH, "Draw", Tab::Settings),
        (icons::SCALES, "Balance", Tab::Balance),
        (icons::GAME_CONTROLLER, "Playtest", Tab::Playtest),
    ];
    ui.spacing_mut().item_spacing.x = 0.0;
    let size = vec2((ui.available_width() / jobs.len() as f32).floor(), 36.0);
    for (icon, name, first) in jobs {
        let is_drawing = Tab::DRAWING.contains(&first);
        let is_shown = shown == first || (is_drawing && Tab::DRAWING.contains(&shown));
        let colour = if is_shown { theme::ACCENT } else { theme::DIM };
        let text = RichText::new(format!("{icon}  {name}"))
            .size(14.5)
            .color(colour);
        let button = Button::new(text)
            .frame_when_inactive(false)
            .corner_radius(0);
        let response = ui
            .add_sized(size, button)
            .accessible_name(name)
            .on_hover_text(Entry::of(ViewCommand::Tab(first)).tooltip(ui.ctx()));
        if is_shown {
            let rect = response.rect;
            ui.painter()
                .hline(rect.x_range(), rect.bottom() - 2.0, (2.5, theme::ACCENT));
        }
        if response.clicked() && !is_shown {
            out.send(ViewCommand::Tab(if is_drawing { drawing } else { first }));
        }
    }
}
