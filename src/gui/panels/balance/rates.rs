//! Each bot's win rate, how it has changed, and the target.

use egui::{Color32, Label, Rect, RichText, Sense, Shape, Stroke, Ui, pos2, vec2};

use crate::analysis::balance::RateChange;
use crate::analysis::bots::{Rate, Tally};
use crate::editor::{AdviceCommand, BotCommand, Editor, OpenDistrict, PLAYTEST_RUNS};
use crate::format::Percent;
use crate::gui::action::Outbox;
use crate::gui::bots::{self, NamedBot};
use crate::gui::{theme, widgets};

/// The room that a bar leaves for its figure and the change.
const FIGURES: f32 = 172.0;

/// Shows a line for each bot, above the target and the bot that it is for.
pub fn show(ui: &mut Ui, editor: &Editor, out: &mut Outbox) {
    let current = editor.current();
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        ui.set_height(26.0);
        widgets::cell(ui, widgets::CAPTION, widgets::heading("Win rate"));
        progress(ui, current, out);
    });
    for bot in bots::played(editor.bots().skill) {
        ui.horizontal(|ui| line(ui, editor, bot));
    }
    ui.add_space(2.0);
    ui.horizontal(|ui| {
        widgets::cell(ui, caption_width(ui), "Target");
        let field = |target: &mut Percent| widgets::stepped(ui, "Target win rate", target, " %");
        if let Some(target) = widgets::edited(&editor.target_rate(), field) {
            out.send(AdviceCommand::SetTarget(target));
        }
        ui.label("for");
        if let Some(skill) = bots::choice(ui, editor.bots().skill, editor.testers().fit()) {
            out.send(BotCommand::ShowSkill(skill));
        }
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

/// A narrow panel has no room to keep the bars in line with the sliders.
fn caption_width(ui: &Ui) -> f32 {
    if ui.available_width() > 330.0 {
        widgets::CAPTION
    } else {
        52.0
    }
}

fn progress(ui: &mut Ui, open: &OpenDistrict, out: &mut Outbox) {
    let analyses = &open.analyses;
    if let Some(progress) = analyses.playtest_progress() {
        if widgets::progress(ui, progress) {
            out.send(BotCommand::StopBots);
        }
    } else if analyses.playtest().current().is_some() {
        let note = match open.baseline {
            Some(_) => "changes from the baseline",
            None => "with 95 % intervals",
        };
        let text = RichText::new(format!("{PLAYTEST_RUNS} runs a bot, {note}"));
        ui.add(Label::new(text.size(12.0).weak()).truncate())
            .on_hover_text("Bots are only a model of players.");
    } else if ui.button("Run the bots").clicked() {
        out.send(BotCommand::RunBots);
    }
}

fn line(ui: &mut Ui, editor: &Editor, bot: NamedBot) {
    let current = editor.current();
    let is_chosen = editor.bots().skill == bot.skill;
    let colour = if is_chosen {
        Color32::WHITE
    } else {
        theme::DIM
    };
    widgets::cell(ui, caption_width(ui), RichText::new(bot.name).color(colour));
    widgets::latest(ui, current.analyses.playtest(), |ui, tallies| {
        let Some(tally) = tallies.of(bot.skill) else {
            return;
        };
        if !tally.is_usable() {
            return stuck(ui, tally);
        }
        let rate = tally.rate();
        bar(
            ui,
            rate,
            bot.colour,
            is_chosen.then(|| editor.target_rate()),
        );
        ui.label(rate.to_string());
        if let Some(before) = current
            .reference_playtest()
            .and_then(|it| it.rate(bot.skill))
        {
            let change = rate.change_from(before);
            ui.add(Label::new(brief_change(change, bot.colour)).truncate())
                .on_hover_text(format!("From {before}: {change}"));
        }
    });
}

fn stuck(ui: &mut Ui, tally: &Tally) {
    let share = widgets::percent(tally.losses.stuck as f64 / tally.runs().max(1) as f64);
    let text = RichText::new(format!("No usable figure: {share} of runs were stuck"));
    ui.add(Label::new(text.weak()).truncate());
}

/// A bar of a chart, as long as the rate, with a dashed line at the target.
fn bar(ui: &mut Ui, rate: Rate, colour: Color32, target: Option<Percent>) {
    let size = vec2((ui.available_width() - FIGURES).max(24.0), 16.0);
    let (whole, response) = ui.allocate_exact_size(size, Sense::hover());
    let x = |share: f64| egui::lerp(whole.x_range(), share as f32);
    let painter = ui.painter();
    painter.rect_filled(whole, 0.0, theme::RAISED);
    let won = Rect::from_x_y_ranges(whole.left()..=x(rate.value()), whole.y_range());
    painter.rect_filled(won, 0.0, colour.gamma_multiply(0.7));
    if let Some(target) = target {
        let x = x(target.value() / 100.0).round();
        let ends = [pos2(x, whole.top() - 3.0), pos2(x, whole.bottom() + 4.0)];
        painter.extend(Shape::dashed_line(
            &ends,
            Stroke::new(1.5, Color32::WHITE),
            3.0,
            2.0,
        ));
        response.on_hover_text(format!("The dashed line is the target, {target} %"));
    }
}
