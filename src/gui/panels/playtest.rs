//! What the bots, or testers, make of the district.

use egui::{Button, Color32, Label, Rect, Sense, Ui, vec2};
use egui_plot::{Bar, BarChart};

use super::tuning::TuningForm;
use crate::analysis::bots::{Rate, Skill, Tally};
use crate::analysis::count;
use crate::district::Timer;
use crate::editor::{
    Analyses, BotCommand, Editor, FileCommand, Heat, PLAYTEST_RUNS, Purpose, TesterRuns,
};
use crate::gui::action::Outbox;
use crate::gui::{icons, theme, widgets};

/// A bot as the window shows it.
pub struct NamedBot {
    pub skill: Skill,
    pub name: &'static str,
    pub colour: Color32,
}

/// The three bots, from the weakest.
pub const NAMED_BOTS: [NamedBot; 3] = [
    NamedBot {
        skill: Skill::NOVICE,
        name: "Novice",
        colour: theme::WARNING,
    },
    NamedBot {
        skill: Skill::AVERAGE,
        name: "Average",
        colour: theme::ACCENT,
    },
    NamedBot {
        skill: Skill::EXPERT,
        name: "Expert",
        colour: theme::GOOD,
    },
];

/// Shows the Playtest tab.
pub fn show(ui: &mut Ui, editor: &Editor, tuning: &mut TuningForm, out: &mut Outbox) {
    let current = editor.current();
    let analyses = &current.analyses;
    let shows_testers = current.shows_testers && analyses.testers().is_some();
    for bot in NAMED_BOTS {
        ui.horizontal(|ui| {
            if name_button(
                ui,
                bot.name,
                !shows_testers && editor.bots().skill == bot.skill,
            ) {
                out.send(BotCommand::ShowSkill(bot.skill));
            }
            widgets::latest(ui, analyses.playtest(), |ui, tallies| {
                if let Some(tally) = tallies.of(bot.skill) {
                    let before = analyses
                        .previous_playtest()
                        .and_then(|tallies| tallies.of(bot.skill));
                    bot_rate(ui, tally, before, bot.colour);
                }
            });
        });
    }
    if let Some(testers) = analyses.testers() {
        ui.horizontal(|ui| {
            if name_button(ui, "Testers", shows_testers) {
                out.send(BotCommand::ShowTesters);
            }
            testers_rate(ui, testers);
        });
    }
    ui.allocate_ui(vec2(ui.available_width(), 26.0), |ui| {
        progress(ui, analyses, out)
    });
    widgets::latest(ui, editor.shown_runs(), |ui, tally| {
        details(ui, tally, editor.bots().heat, current.district().timer, out)
    });
    tuning.show(ui, current, editor.bots().skill, out);
    widgets::section(ui, "Testers");
    if widgets::labelled(ui, icons::FILM_STRIP, "Load a folder of replays…") {
        out.send(FileCommand::Ask(Purpose::TesterReplays));
    }
}

fn name_button(ui: &mut Ui, name: &str, is_shown: bool) -> bool {
    ui.add(Button::selectable(is_shown, name).min_size(vec2(70.0, 22.0)))
        .clicked()
}

fn progress(ui: &mut Ui, analyses: &Analyses, out: &mut Outbox) {
    ui.set_min_height(26.0);
    if let Some(progress) = analyses.playtest_progress() {
        if widgets::progress(ui, progress) {
            out.send(BotCommand::StopBots);
        }
    } else if analyses.playtest().current().is_some() {
        widgets::hint(
            ui,
            format!("{PLAYTEST_RUNS} runs a bot, with 95 % intervals. Bots are only a model."),
        );
    } else if ui.button("Run the bots").clicked() {
        out.send(BotCommand::RunBots);
    }
}

fn bot_rate(ui: &mut Ui, tally: &Tally, before: Option<&Tally>, colour: Color32) {
    if !tally.is_usable() {
        ui.weak(format!(
            "No usable figure: {} of runs were stuck",
            share(tally.losses.stuck, tally)
        ));
        return;
    }
    let rate = tally.rate();
    rate_bar(ui, rate, colour);
    if let Some(before) = before.filter(|before| before.is_usable()).map(Tally::rate) {
        let points = ((rate.value() - before.value()) * 100.0).round() as i32;
        ui.colored_label(colour, format!("{points:+}"))
            .on_hover_text(format!("Before the latest change: {before}"));
    }
}

fn testers_rate(ui: &mut Ui, testers: &TesterRuns) {
    if testers.replays.is_empty() {
        ui.weak("No runs on the district as it is now");
        return;
    }
    rate_bar(ui, testers.tally.rate(), Color32::WHITE);
    ui.add(Label::new(format!("of {}", testers.replays.len())).truncate())
        .on_hover_text(count(testers.replays.len(), "run"));
}

/// A bar as long as the rate, with a whisker for its interval.
fn rate_bar(ui: &mut Ui, rate: Rate, colour: Color32) {
    let (track, _) = ui.allocate_exact_size(
        vec2((ui.available_width() - 152.0).max(10.0), 8.0),
        Sense::hover(),
    );
    let x = |share: f64| egui::lerp(track.x_range(), share as f32);
    let painter = ui.painter();
    painter.rect_filled(track, 2.0, theme::RAISED);
    painter.rect_filled(
        Rect::from_x_y_ranges(track.left()..=x(rate.value()), track.y_range()),
        2.0,
        colour.gamma_multiply(0.6),
    );
    let [low, high] = rate.interval().map(x);
    painter.hline(low..=high, track.center().y, (1.0, colour));
    for end in [low, high] {
        painter.vline(end, track.y_range().expand(1.0), (1.0, colour));
    }
    widgets::cell(ui, 108.0, rate.to_string());
}

fn share(runs: u64, tally: &Tally) -> String {
    format!("{:.0} %", 100.0 * runs as f64 / tally.runs().max(1) as f64)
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
