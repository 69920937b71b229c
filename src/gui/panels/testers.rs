//! How testers have fared on the district.

use egui::Ui;

use super::runs;
use crate::editor::{Editor, FileCommand, Purpose};
use crate::gui::action::Outbox;
use crate::gui::{icons, widgets};

/// Shows the testers' part of the Playtest tab.
pub fn show(ui: &mut Ui, editor: &Editor, out: &mut Outbox) {
    widgets::section(ui, "Testers");
    if widgets::labelled(ui, icons::FILM_STRIP, "Load a folder of replays…") {
        out.send(FileCommand::Ask(Purpose::TesterReplays));
    }
    match editor.shown_testers() {
        Some(testers) => {
            ui.label(format!("They win {}", testers.tally.rate()));
            runs::show(ui, editor, out);
        }
        None => widgets::hint(ui, "No tester has played the district as it is now."),
    }
}
