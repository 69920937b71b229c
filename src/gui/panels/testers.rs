//! How testers have fared on the district: their figures, their runs and their skill.

use egui::{Label, RichText, ScrollArea, Sense, Sides, Ui};

use super::runs;
use crate::analysis::bots::Skill;
use crate::analysis::testers::Figures;
use crate::editor::{BotCommand, Editor, FileCommand, PhoneCommand, Purpose, TesterRuns};
use crate::gui::action::Outbox;
use crate::gui::{buttons, icons, theme, widgets};
use crate::phone::KeptRun;
use crate::play::Run;
use crate::sim::{Rating, seconds};

/// The height of a run's two lines in the list.
const ROW: f32 = 41.0;
/// The runs that the list shows before it scrolls.
const ROWS: f32 = 4.5;

/// Shows the testers' part of the Playtest tab.
pub fn show(ui: &mut Ui, editor: &Editor, out: &mut Outbox) {
    widgets::section(ui, "Testers");
    for run in editor.room().iter().flat_map(|room| room.live_runs()) {
        live_run(ui, run, out);
    }
    let played = editor.tester_runs();
    if played.current.is_empty() {
        widgets::hint(ui, "No tester has played the district as it is now.");
    } else {
        let figures = Figures::of(played.current.iter().map(|kept| &kept.run));
        ui.label(format!("As it is now: {figures}."));
    }
    list(ui, &played, out);
    for error in editor.testers().unreadable().iter().take(3) {
        ui.colored_label(theme::ERROR, error.to_string());
    }
    buttons::labelled(ui, editor, FileCommand::Ask(Purpose::TesterReplays), out);
    skill(ui, editor, out);
    if played.tally.is_some() {
        runs::show(ui, editor, out);
    }
}

fn live_run(ui: &mut Ui, run: &Run, out: &mut Outbox) {
    ui.horizontal(|ui| {
        if widgets::labelled(ui, icons::PLAY, "Watch") {
            out.send(PhoneCommand::WatchLive(run.seed));
        }
        let time = seconds(run.inputs.len() as u64);
        let text = format!("{} is playing, {time:.0} s in", tester(&run.feedback.name));
        ui.add(Label::new(RichText::new(text).color(theme::GOOD)).truncate());
    });
}

/// The runs on the district as it is and then the older ones, each with the newest first.
fn list(ui: &mut Ui, played: &TesterRuns, out: &mut Outbox) {
    let current = played.current.iter().rev().map(|&kept| (kept, ""));
    let older = played
        .older
        .iter()
        .rev()
        .map(|&kept| (kept, "older version"));
    let all: Vec<_> = current.chain(older).collect();
    let area = ScrollArea::vertical()
        .id_salt("runs")
        .max_height(ROWS * ROW);
    area.show_rows(ui, ROW, all.len(), |ui, shown| {
        for &(kept, mark) in &all[shown] {
            if row(ui, kept, mark) {
                let seed = kept.run.replay.setup.seed;
                out.send(PhoneCommand::WatchTester(kept.path.clone(), seed));
            }
        }
    });
}

/// Returns whether it was clicked.
fn row(ui: &mut Ui, kept: &KeptRun, mark: &str) -> bool {
    let feedback = &kept.run.replay.feedback;
    let title = format!("{}: {}", tester(&feedback.name), kept.run);
    let rating = feedback.rating.map(Rating::name);
    let said = [rating.unwrap_or_default(), &feedback.comment];
    let said = Vec::from_iter(said.into_iter().filter(|it| !it.is_empty())).join(": ");
    let content = |ui: &mut Ui| {
        let mark = RichText::new(mark).size(12.0).color(theme::WARNING);
        let heading = |ui: &mut Ui| ui.add(Label::new(&title).truncate());
        Sides::new()
            .shrink_left()
            .show(ui, heading, |ui| ui.label(mark));
        let said = if said.is_empty() { "No comment" } else { &said };
        ui.add(Label::new(RichText::new(said).size(12.0).weak()).truncate());
    };
    widgets::list_item(ui, &title, false, Sense::click(), content).clicked()
}

fn skill(ui: &mut Ui, editor: &Editor, out: &mut Outbox) {
    let testers = editor.testers();
    if let Some(fit) = testers.fit() {
        widgets::section(ui, "Their skill, from every district");
        ui.label(fit.to_string()).on_hover_text(format!(
            "The novice is {}, the average bot {} and the expert {}. The fit has been shown on bots, not on people.",
            Skill::NOVICE.value(),
            Skill::AVERAGE.value(),
            Skill::EXPERT.value()
        ));
        if editor.bots().skill != fit.skill && ui.button("Balance for your testers").clicked() {
            out.send(BotCommand::ShowSkill(fit.skill));
            out.send(BotCommand::ShowView(editor.bots().view));
        }
    }
    if let Some((done, total @ 1..)) = testers.progress().map(|it| it.runs()) {
        widgets::working(ui, "Fitting their skill", done as f32 / total as f32);
    }
}

fn tester(name: &str) -> &str {
    if name.is_empty() { "A tester" } else { name }
}
