//! How the runs of one bot, or of the testers, went.

use egui::{RichText, Sides, Ui};
use egui_plot::{Bar, BarChart};

use crate::analysis::bots::Tally;
use crate::analysis::count;
use crate::district::Timer;
use crate::editor::{BotCommand, Editor, Heat};
use crate::gui::action::Outbox;
use crate::gui::{icons, theme, widgets};

/// The deadliest tiles that get a button.
const WATCHED: usize = 3;

/// Shows [`Editor::shown_runs`]: what they were lost to, where, and how near the wins were.
pub fn show(ui: &mut Ui, editor: &Editor, out: &mut Outbox) {
    widgets::latest(ui, editor.shown_runs(), |ui, tally| {
        losses(ui, tally);
        widgets::row(ui, "Heat map", |ui| {
            let maps = [Heat::Off, Heat::Deaths, Heat::Traffic];
            if let Some(heat) =
                widgets::segmented(ui, &maps, editor.bots().heat, |it| format!("{it:?}"))
            {
                out.send(BotCommand::ShowHeat(heat));
            }
        });
        deaths(ui, tally, out);
        if tally.wins > 0 {
            spare_time(ui, tally, editor.district().timer);
        }
    });
}

fn losses(ui: &mut Ui, tally: &Tally) {
    let lost = tally.runs() - tally.wins;
    widgets::section(
        ui,
        &format!("{lost} of {} lost", count(tally.runs() as usize, "run")),
    );
    let mut causes = tally.causes();
    if tally.losses.stuck > 0 {
        causes.push(("Unfinished", tally.losses.stuck));
    }
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (cause, runs) in causes {
            let cause = if cause == "Timer" {
                "Out of time"
            } else {
                cause
            };
            let runs = RichText::new(count(runs as usize, "run")).weak();
            Sides::new()
                .height(19.0)
                .show(ui, |ui| ui.label(cause), |ui| ui.label(runs));
        }
    });
}

fn deaths(ui: &mut Ui, tally: &Tally, out: &mut Outbox) {
    let deadliest = tally.deadliest();
    if deadliest.is_empty() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        widgets::cell(ui, widgets::CAPTION, "Deadliest");
        ui.spacing_mut().button_padding.x = 6.0;
        for (pos, deaths) in deadliest.into_iter().take(WATCHED) {
            let deaths = count(deaths as usize, "death");
            let button = ui
                .button(format!("{} {pos}", icons::PLAY))
                .accessible_name(format!("Watch a death at {pos}"))
                .on_hover_text(format!(
                    "Watch one of {deaths} here. On the Deaths map, click any tile with a count."
                ));
            if button.clicked() {
                out.send(BotCommand::WatchDeath(pos));
            }
        }
    });
}

fn spare_time(ui: &mut Ui, tally: &Tally, timer: Timer) {
    widgets::section(ui, "Wins, by the time left on the timer");
    let bar = |second: u16| {
        let wins = tally.spare[usize::from(second)] as f64;
        Bar::new(f64::from(second) + 0.5, wins)
            .width(0.8)
            .fill(theme::ACCENT)
    };
    let chart = BarChart::new("Wins", (0..=timer.steps()).map(bar).collect())
        .color(theme::ACCENT)
        .allow_hover(false);
    let height = (ui.available_height() - 4.0).clamp(76.0, ui.available_width().max(76.0));
    let plot =
        widgets::plot("spare", height).x_axis_formatter(|mark, _| format!("{} s", mark.value));
    plot.show(ui, |plot| plot.bar_chart(chart))
        .response
        .accessible_name("Seconds to spare");
}
