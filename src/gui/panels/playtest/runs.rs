//! How the runs of one bot, or of the testers, went.

use egui::{Label, Ui};
use egui_plot::{Bar, BarChart};

use crate::analysis::bots::Tally;
use crate::district::Timer;
use crate::editor::{BotCommand, Editor, FileCommand, Heat, Purpose};
use crate::gui::action::Outbox;
use crate::gui::{icons, theme, widgets};

/// Shows the Runs view.
pub fn show(ui: &mut Ui, editor: &Editor, out: &mut Outbox) {
    widgets::latest(ui, editor.shown_runs(), |ui, tally| {
        details(ui, tally, editor.bots().heat, editor.district().timer, out)
    });
    widgets::section(ui, "Testers");
    if widgets::labelled(ui, icons::FILM_STRIP, "Load a folder of replays…") {
        out.send(FileCommand::Ask(Purpose::TesterReplays));
    }
}

fn share(runs: u64, tally: &Tally) -> String {
    widgets::percent(runs as f64 / tally.runs().max(1) as f64)
}

fn details(ui: &mut Ui, tally: &Tally, heat: Heat, timer: Timer, out: &mut Outbox) {
    let mut causes = tally.causes();
    if tally.losses.stuck > 0 {
        causes.push(("Unfinished", tally.losses.stuck));
    }
    let causes: Vec<String> = causes
        .into_iter()
        .map(|(cause, runs)| format!("{cause} {}", share(runs, tally)))
        .collect();
    let causes = if causes.is_empty() {
        "Nothing".into()
    } else {
        causes.join("  ·  ")
    };
    widgets::row(ui, "Lost to", |ui| ui.add(Label::new(causes).wrap()));
    widgets::row(ui, "Heat map", |ui| {
        for option in [Heat::Off, Heat::Deaths, Heat::Traffic] {
            if ui
                .selectable_label(heat == option, format!("{option:?}"))
                .clicked()
            {
                out.send(BotCommand::ShowHeat(option));
            }
        }
    });
    widgets::row(ui, "Replay death", |ui| {
        let shown = if ui.available_width() > 220.0 { 3 } else { 2 };
        for (pos, deaths) in tally.deadliest().into_iter().take(shown) {
            let button = ui
                .button(pos.to_string())
                .accessible_name(format!("Watch a death at {pos}"));
            if button
                .on_hover_text(format!(
                    "{deaths} deaths. With the Deaths map on, any hot tile can be clicked."
                ))
                .clicked()
            {
                out.send(BotCommand::WatchDeath(pos));
            }
        }
    });
    widgets::section(ui, "Wins, by seconds to spare");
    let bars = (0..=timer.steps()).map(|second| {
        Bar::new(
            f64::from(second) + 0.5,
            tally.spare[usize::from(second)] as f64,
        )
        .width(0.8)
        .fill(theme::ACCENT)
    });
    let chart = BarChart::new("Wins", bars.collect())
        .color(theme::ACCENT)
        .allow_hover(false);
    let plot = widgets::plot("spare", 70.0)
        .show_axes([true, false])
        .show_grid(false);
    plot.show(ui, |plot| plot.bar_chart(chart))
        .response
        .accessible_name("Seconds to spare");
}
