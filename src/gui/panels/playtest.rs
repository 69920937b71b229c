//! The Playtest tab: playing the district yourself, beside how testers have fared.

use egui::Ui;

use super::{phone, testers};
use crate::district::Capacity;
use crate::editor::{Editor, FileCommand, PlayCommand, Purpose, ViewCommand};
use crate::gui::action::Outbox;
use crate::gui::{buttons, widgets};

/// Shows the tab.
pub fn show(ui: &mut Ui, editor: &Editor, out: &mut Outbox) {
    if ui.available_width() >= widgets::TWO_COLUMNS {
        widgets::side_by_side(ui, |left, right| {
            widgets::scrolled(left, |ui| ways_to_play(ui, editor, out));
            widgets::scrolled(right, |ui| testers::show(ui, editor, out));
        });
    } else {
        widgets::scrolled(ui, |ui| {
            ways_to_play(ui, editor, out);
            ui.separator();
            testers::show(ui, editor, out);
        });
    }
}

fn ways_to_play(ui: &mut Ui, editor: &Editor, out: &mut Outbox) {
    own_runs(ui, editor, out);
    ui.separator();
    phone::show(ui, editor, out);
}

fn own_runs(ui: &mut Ui, editor: &Editor, out: &mut Outbox) {
    widgets::section(ui, "Play it yourself");
    ui.horizontal_wrapped(|ui| {
        buttons::labelled(ui, editor, PlayCommand::Play, out);
        buttons::labelled(ui, editor, PlayCommand::PlayEscape, out);
        buttons::labelled(ui, editor, FileCommand::Ask(Purpose::OpenReplay), out);
        buttons::labelled(ui, editor, FileCommand::Ask(Purpose::SaveReplay), out);
    });
    ui.horizontal_wrapped(|ui| {
        buttons::switch(ui, editor, PlayCommand::NoEnemies, out);
        buttons::switch(ui, editor, PlayCommand::CannotDie, out);
        buttons::switch(ui, editor, ViewCommand::KeepRunning, out);
    });
    ui.horizontal(|ui| {
        ui.label("Energy Capacity")
            .on_hover_text("Each level lowers the share of seeds that Pip needs");
        let levels = Vec::from_iter(Capacity::all());
        let name = |level: Capacity| match level.0.steps() {
            0 => "None".to_owned(),
            level => level.to_string(),
        };
        if let Some(level) = widgets::segmented(ui, &levels, editor.run_setup().capacity, name) {
            out.send(PlayCommand::SetCapacity(level));
        }
    });
}
