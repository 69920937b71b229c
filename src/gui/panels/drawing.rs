//! The Draw tab: the district's settings, rhythms, overrides, text and history.

use egui::Ui;

use super::timeline::Timeline;
use super::{history, overrides, settings, text};
use crate::district::Pos;
use crate::editor::{Editor, Tab, ViewCommand};
use crate::gui::action::Outbox;
use crate::gui::atlas::Atlas;
use crate::gui::pointed::Pointed;
use crate::gui::widgets;

/// The Draw tab's pictures and drags.
#[derive(Default)]
pub struct DrawTab {
    icons: Atlas,
    timeline: Timeline,
    latest: Option<Tab>,
}

impl DrawTab {
    /// The part that was shown last.
    pub fn latest(&self) -> Tab {
        self.latest.unwrap_or(Tab::Settings)
    }

    /// Shows the tab. Returns what it points out on the board.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        editor: &Editor,
        cursor: Option<Pos>,
        out: &mut Outbox,
    ) -> Pointed {
        let tab = editor.prefs().tab;
        self.latest = Some(tab);
        if ui.available_width() < widgets::TWO_COLUMNS {
            switcher(ui, &Tab::DRAWING, tab, out);
            return self.part(ui, tab, editor, cursor, out);
        }
        let beside = if tab == Tab::Settings {
            Tab::Rhythms
        } else {
            tab
        };
        let mut pointed = Pointed::Nothing;
        widgets::side_by_side(ui, |left, right| {
            self.part(left, Tab::Settings, editor, cursor, out);
            switcher(right, &Tab::DRAWING[1..], beside, out);
            pointed = self.part(right, beside, editor, cursor, out);
        });
        pointed
    }

    fn part(
        &mut self,
        ui: &mut Ui,
        tab: Tab,
        editor: &Editor,
        cursor: Option<Pos>,
        out: &mut Outbox,
    ) -> Pointed {
        let current = editor.current();
        let legend = editor.workspace().legend();
        match tab {
            Tab::Rhythms => return Pointed::Tiles(self.timeline.show(ui, editor, cursor, out)),
            Tab::History => {
                return Pointed::Tiles(history::show(ui, current.document.history(), legend, out));
            }
            Tab::Text => {
                return text::show(ui, current, legend, out)
                    .map_or(Pointed::Nothing, Pointed::TextCursor);
            }
            Tab::Overrides => overrides::show(ui, current, legend, &mut self.icons, out),
            _ => widgets::scrolled(ui, |ui| settings::show(ui, editor, out)),
        }
        Pointed::Nothing
    }
}

fn switcher(ui: &mut Ui, tabs: &[Tab], shown: Tab, out: &mut Outbox) {
    if let Some(tab) = widgets::segmented(ui, tabs, shown, |tab| format!("{tab:?}")) {
        out.send(ViewCommand::Tab(tab));
    }
}
