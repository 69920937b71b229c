//! Each bot's win rate, and how it has changed.

use egui::{Button, Color32, Label, Rect, RichText, Sense, Ui, vec2};

use crate::analysis::balance::RateChange;
use crate::analysis::bots::{Rate, Skill, Tally};
use crate::analysis::count;
use crate::editor::{BotCommand, Editor, OpenDistrict, PLAYTEST_RUNS, PlaytestView, TesterRuns};
use crate::gui::action::Outbox;
use crate::gui::{theme, widgets};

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

/// Shows a line for each bot and for the testers, which also chooses whose runs are looked into.
pub fn show(ui: &mut Ui, editor: &Editor, out: &mut Outbox) {
    let current = editor.current();
    let analyses = &current.analyses;
    let shows_testers = current.shows_testers
        && editor.bots().view == PlaytestView::Runs
        && analyses.testers().is_some();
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
                    let before = current
                        .reference_playtest()
                        .and_then(|tallies| tallies.rate(bot.skill));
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
        progress(ui, current, out)
    });
}

/// A change in few letters, dim if it is within the noise.
pub fn brief_change(change: RateChange, colour: Color32) -> RichText {
    let points = change.points.round() as i32;
    let text = if points == 0 {
        "±0".into()
    } else {
        format!("{points:+}")
    };
    if change.is_within_noise {
        RichText::new(text + " (noise)")
            .size(12.0)
            .color(theme::DIM)
    } else {
        RichText::new(text).color(colour)
    }
}

fn name_button(ui: &mut Ui, name: &str, is_shown: bool) -> bool {
    ui.add(Button::selectable(is_shown, name).min_size(vec2(70.0, 22.0)))
        .clicked()
}

fn progress(ui: &mut Ui, open: &OpenDistrict, out: &mut Outbox) {
    let analyses = &open.analyses;
    ui.set_min_height(26.0);
    if let Some(progress) = analyses.playtest_progress() {
        if widgets::progress(ui, progress) {
            out.send(BotCommand::StopBots);
        }
    } else if analyses.playtest().current().is_some() {
        let note = match open.baseline {
            Some(_) => ". Changes are from the baseline.",
            None => ", with 95 % intervals. Bots are only a model.",
        };
        widgets::hint(ui, format!("{PLAYTEST_RUNS} runs a bot{note}"));
    } else if ui.button("Run the bots").clicked() {
        out.send(BotCommand::RunBots);
    }
}

fn bot_rate(ui: &mut Ui, tally: &Tally, before: Option<Rate>, colour: Color32) {
    if !tally.is_usable() {
        ui.weak(format!(
            "No usable figure: {} of runs were stuck",
            widgets::percent(tally.losses.stuck as f64 / tally.runs().max(1) as f64)
        ));
        return;
    }
    let rate = tally.rate();
    rate_bar(ui, rate, colour);
    if let Some(before) = before {
        let change = rate.change_from(before);
        ui.add(Label::new(brief_change(change, colour)).truncate())
            .on_hover_text(format!("From {before}: {change}"));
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
        vec2((ui.available_width() - 182.0).max(10.0), 8.0),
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
