//! The Balance tab: the timer, the enemy speed and the win rates, always in view with one way to look into them.

mod change;
mod dials;
mod rates;
mod tuning;
mod versions;
mod why;

use egui::Ui;
use strum::VariantArray;

use self::change::ChangeView;
use self::tuning::TuningForm;
use self::versions::VersionsView;
use super::runs;
use super::thumbnails::Thumbnails;
use crate::editor::{BalanceView, BotCommand, Editor};
use crate::gui::action::Outbox;
use crate::gui::pointed::Pointed;
use crate::gui::widgets;

/// With fewer points of height than this, the figures scroll along with the view.
const TALL: f32 = 440.0;

/// The Balance tab's forms.
#[derive(Default)]
pub struct BalanceTab {
    change: ChangeView,
    tuning: TuningForm,
    versions: VersionsView,
}

impl BalanceTab {
    /// Shows the tab. Returns what it points out on the board.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        editor: &Editor,
        thumbnails: &mut Thumbnails,
        out: &mut Outbox,
    ) -> Pointed {
        if ui.available_width() >= widgets::TWO_COLUMNS {
            return self.show_wide(ui, editor, thumbnails, out);
        }
        let head = |ui: &mut Ui, out: &mut Outbox| {
            figures(ui, editor, out);
            ui.add_space(2.0);
            switcher(ui, BalanceView::VARIANTS, editor, out);
        };
        let is_tall = ui.available_height() >= TALL;
        if is_tall {
            head(ui, out);
        }
        widgets::scrolled(ui, |ui| {
            if !is_tall {
                head(ui, out);
            }
            self.view(ui, editor, thumbnails, out)
        })
    }

    /// The runs stay under the figures, and the other views take a column of their own.
    fn show_wide(
        &mut self,
        ui: &mut Ui,
        editor: &Editor,
        thumbnails: &mut Thumbnails,
        out: &mut Outbox,
    ) -> Pointed {
        let mut pointed = Pointed::Nothing;
        widgets::side_by_side(ui, |left, right| {
            widgets::scrolled(left, |ui| {
                figures(ui, editor, out);
                runs::show(ui, editor, out);
            });
            if editor.bots().view == BalanceView::Runs {
                return out.send(BotCommand::ShowView(BalanceView::Why));
            }
            switcher(right, &BalanceView::VARIANTS[1..], editor, out);
            pointed = widgets::scrolled(right, |ui| self.view(ui, editor, thumbnails, out));
        });
        pointed
    }

    fn view(
        &mut self,
        ui: &mut Ui,
        editor: &Editor,
        thumbnails: &mut Thumbnails,
        out: &mut Outbox,
    ) -> Pointed {
        match editor.bots().view {
            BalanceView::Runs => runs::show(ui, editor, out),
            BalanceView::Tune => self.tuning.show(ui, editor, out),
            BalanceView::Why => return why::show(ui, editor, out),
            BalanceView::Change => return self.change.show(ui, editor, out),
            BalanceView::Versions => {
                return self.versions.show(ui, editor.current(), thumbnails, out);
            }
        }
        Pointed::Nothing
    }
}

fn figures(ui: &mut Ui, editor: &Editor, out: &mut Outbox) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        dials::show(ui, editor.current(), out);
        rates::show(ui, editor, out);
    });
}

fn switcher(ui: &mut Ui, views: &[BalanceView], editor: &Editor, out: &mut Outbox) {
    if let Some(view) = widgets::segmented(ui, views, editor.bots().view, |it| format!("{it:?}")) {
        out.send(BotCommand::ShowView(view));
    }
}
