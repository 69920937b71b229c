//! What the bots, or testers, make of the district: the win rates, above one view at a time.

mod change;
mod rates;
mod runs;
mod tuning;
mod versions;
mod why;

use egui::{Button, ScrollArea, Ui, vec2};
use strum::VariantArray;

use self::change::ChangeView;
pub use self::rates::NAMED_BOTS;
use self::tuning::TuningForm;
use self::versions::VersionsView;
use super::thumbnails::Thumbnails;
use crate::editor::{BotCommand, Editor, PlaytestView};
use crate::gui::action::Outbox;
use crate::gui::pointed::Pointed;

/// The Playtest tab's forms.
#[derive(Default)]
pub struct PlaytestTab {
    change: ChangeView,
    tuning: TuningForm,
    versions: VersionsView,
}

impl PlaytestTab {
    /// Shows the tab. Returns what it points out on the board.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        editor: &Editor,
        thumbnails: &mut Thumbnails,
        out: &mut Outbox,
    ) -> Pointed {
        let bots = editor.bots();
        let content = |ui: &mut Ui| {
            rates::show(ui, editor, out);
            ui.horizontal(|ui| switcher(ui, bots.view, out));
            ui.separator();
            match bots.view {
                PlaytestView::Runs => runs::show(ui, editor, out),
                PlaytestView::Tune => self.tuning.show(ui, editor.current(), bots.skill, out),
                PlaytestView::Why => return why::show(ui, editor, out),
                PlaytestView::Change => return self.change.show(ui, editor, out),
                PlaytestView::Versions => {
                    return self.versions.show(ui, editor.current(), thumbnails, out);
                }
            }
            Pointed::Nothing
        };
        let scrolled = ScrollArea::vertical().auto_shrink(false);
        scrolled.show(ui, content).inner
    }
}

fn switcher(ui: &mut Ui, shown: PlaytestView, out: &mut Outbox) {
    let views = PlaytestView::VARIANTS;
    ui.spacing_mut().item_spacing.x = 0.0;
    ui.spacing_mut().button_padding.x = 2.0;
    let size = vec2((ui.available_width() / views.len() as f32).floor(), 24.0);
    for &view in views {
        let button = Button::selectable(view == shown, format!("{view:?}"));
        if ui.add_sized(size, button).clicked() {
            out.send(BotCommand::ShowView(view));
        }
    }
}
