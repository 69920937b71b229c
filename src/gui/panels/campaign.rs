//! Every district's settings and figures in one table, and the difficulty curve.

use egui::{Button, RichText, ScrollArea, Sides, TextWrapMode, Ui, vec2};
use egui_plot::{Line, Points, uniform_grid_spacer};

use super::thumbnails::Thumbnails;
use crate::analysis::bots::{Rate, Skill};
use crate::editor::{
    BotCommand, EditCommand, Editor, OpenDistrict, ProjectCommand, Setting, Tallies,
};
use crate::gui::action::Outbox;
use crate::gui::bots::NAMED_BOTS;
use crate::gui::{icons, theme, widgets};

const ROW: f32 = 66.0;

/// Shows the Campaign tab.
pub fn show(ui: &mut Ui, editor: &Editor, thumbnails: &mut Thumbnails, out: &mut Outbox) {
    let districts = editor.workspace().districts();
    ui.horizontal(|ui| header(ui, editor, out));
    if ui.available_height() > 220.0 {
        curve(ui, districts);
    }
    ScrollArea::vertical()
        .auto_shrink(false)
        .show_rows(ui, ROW, districts.len(), |ui, rows| {
            out.list(rows.clone());
            for index in rows {
                let district = &districts[index];
                ui.push_id(district.id(), |ui| {
                    ui.horizontal(|ui| {
                        ui.set_height(ROW);
                        if ui.available_width() > 300.0 {
                            ui.add(
                                thumbnails
                                    .of(ui.ctx(), district)
                                    .fit_to_exact_size(vec2(60.0, 60.0)),
                            );
                        }
                        let is_shown = index == editor.workspace().index();
                        ui.vertical(|ui| {
                            row(ui, district, is_shown, is_dip(districts, index), out)
                        });
                    })
                });
            }
        });
}

fn header(ui: &mut Ui, editor: &Editor, out: &mut Outbox) {
    ui.set_min_height(26.0);
    let districts = editor.workspace().districts();
    if !editor.plays_campaign() {
        if ui.button("Let the bots play every district").clicked() {
            out.send(BotCommand::PlayCampaign(true));
        }
    } else if let Some(index) = districts
        .iter()
        .position(|it| it.analyses.playtest_progress().is_some())
    {
        if widgets::progress_bar(ui, index as f32 / districts.len() as f32) {
            out.send(BotCommand::PlayCampaign(false));
        }
    } else {
        ui.weak("Win rate, in %:");
        for bot in NAMED_BOTS {
            ui.colored_label(bot.colour, bot.skill.to_string());
        }
    }
}

/// A bot's win rate on the district as it is now, if there is a usable one.
fn rate(district: &OpenDistrict, skill: Skill) -> Option<Rate> {
    district.analyses.playtest().current()?.rate(skill)
}

/// Whether the average bot finds a district surely easier than the one before.
fn is_dip(districts: &[OpenDistrict], index: usize) -> bool {
    let interval = |index: usize| rate(&districts[index], Skill::AVERAGE).map(Rate::interval);
    match (index.checked_sub(1).and_then(interval), interval(index)) {
        (Some([_, high_before]), Some([low, _])) => low > high_before,
        _ => false,
    }
}

fn curve(ui: &mut Ui, districts: &[OpenDistrict]) {
    let point = |index: usize, skill| {
        Some([
            index as f64 + 1.0,
            100.0 * rate(&districts[index], skill)?.value(),
        ])
    };
    let count = districts.len() as f64;
    let plot = widgets::plot("curve", 112.0)
        .include_y(0.0)
        .include_y(100.0)
        .include_x(1.0)
        .include_x(count)
        .x_grid_spacer(uniform_grid_spacer(move |_| [(count / 5.0).ceil(); 3]))
        .y_grid_spacer(uniform_grid_spacer(|_| [50.0, 50.0, 100.0]));
    let shown = plot.show(ui, |plot| {
        for bot in NAMED_BOTS {
            let points: Vec<_> = (0..districts.len())
                .filter_map(|index| point(index, bot.skill))
                .collect();
            plot.line(
                Line::new(bot.name, points.clone())
                    .color(bot.colour)
                    .width(2.0),
            );
            plot.points(Points::new(bot.name, points).color(bot.colour).radius(3.0));
        }
        let dips = (0..districts.len()).filter(|&index| is_dip(districts, index));
        let dips: Vec<_> = dips
            .filter_map(|index| point(index, Skill::AVERAGE))
            .collect();
        plot.points(Points::new("Dips", dips).color(theme::ERROR).radius(6.0));
    });
    shown.response.accessible_name("Difficulty curve");
}

fn row(ui: &mut Ui, open: &OpenDistrict, is_shown: bool, is_dip: bool, out: &mut Outbox) {
    ui.spacing_mut().item_spacing = vec2(5.0, 1.0);
    ui.spacing_mut().interact_size.y = 20.0;
    ui.spacing_mut().button_padding = vec2(5.0, 1.0);
    ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
    let district = open.district();
    let summary = open.analyses.summary().current();
    let verdict = if is_dip {
        RichText::new(format!("{} Easier than the last", icons::WARNING)).color(theme::ERROR)
    } else {
        widgets::verdict(summary.map(|summary| (&summary.verdict, summary.errors)))
    };
    let heading = |ui: &mut Ui| ui.add(Button::selectable(is_shown, open.title()));
    let (heading, _) = Sides::new()
        .shrink_left()
        .show(ui, heading, |ui| ui.label(verdict));
    if heading.clicked() {
        out.send(ProjectCommand::ShowDistrict(open.id()));
    }
    ui.horizontal(|ui| {
        let name = &district.name;
        if let Some(timer) = widgets::edited(&district.timer, |it| {
            widgets::stepped(ui, &format!("Timer of {name}"), it, "")
        }) {
            out.send(EditCommand::Set(open.id(), Setting::Timer(timer)));
        }
        ui.weak("s");
        if let Some(speed) = widgets::edited(&district.enemy_speed, |it| {
            widgets::stepped(ui, &format!("Enemy speed of {name}"), it, "")
        }) {
            out.send(EditCommand::Set(open.id(), Setting::EnemySpeed(speed)));
        }
        ui.weak("speed");
        widgets::at_right(ui, |ui| {
            widgets::latest(ui, open.analyses.playtest(), rates)
        });
    });
    let mut facts = String::new();
    if let Some(summary) = summary {
        let escape = summary.escape.as_deref().unwrap_or("none");
        facts = format!(
            "escape {escape} · {} of {} seeds",
            summary.seeds_required, summary.seeds
        );
    }
    let average = open
        .analyses
        .playtest()
        .current()
        .and_then(|tallies| tallies.of(Skill::AVERAGE));
    if let Some(length) = average.and_then(|tally| tally.run_length()) {
        facts += &format!(" · run {length:.0} s");
    }
    ui.label(RichText::new(facts).size(12.0).color(theme::DIM));
}

/// The three win rates, from the right.
fn rates(ui: &mut Ui, tallies: &Tallies) {
    for bot in NAMED_BOTS.iter().rev() {
        let Some(tally) = tallies.of(bot.skill) else {
            continue;
        };
        if tally.is_usable() {
            let rate = tally.rate();
            ui.colored_label(bot.colour, format!("{:.0} %", rate.value() * 100.0))
                .on_hover_text(rate.to_string());
        } else {
            ui.colored_label(bot.colour, "stuck")
                .on_hover_text("Too many runs were stuck for a usable figure");
        }
    }
}
