//! The chart of win rate over timer and enemy speed, and the search for a target.

use std::sync::Arc;

use egui::{Align2, Color32, FontId, Rect, Sense, StrokeKind, Ui, pos2, vec2};

use super::playtest::LevelKey;
use crate::analysis::bots::{Chart, Proposal, Ranges, Skill, tune};
use crate::district::{Speed, Stepped, Timer};
use crate::gui::jobs::Job;
use crate::gui::{Editor, theme, widgets};
use crate::sim::CannotStart;

pub struct Tuning {
    percent: Stepped<0, 100>,
    lock_timer: bool,
    lock_speed: bool,
    wide: bool,
    /// The maze, whatever its timer and speed, and the bot that the job and the proposal are for.
    analysis_input: Option<(LevelKey, Skill)>,
    job: Option<Job<Result<Proposal, CannotStart>>>,
    proposal: Option<Result<Proposal, CannotStart>>,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            percent: Stepped::from_steps(60),
            lock_timer: false,
            lock_speed: false,
            wide: false,
            analysis_input: None,
            job: None,
            proposal: None,
        }
    }
}

pub fn show(ui: &mut Ui, editor: &mut Editor, LevelKey(level): LevelKey) {
    let (skill, tuning) = (editor.playtest.skill, &mut editor.playtest.tuning);
    let analysis_input = Some((
        LevelKey(Arc::new(level.with_difficulty(Timer::MAX, Speed::MAX))),
        skill,
    ));
    if tuning.analysis_input != analysis_input {
        (tuning.analysis_input, tuning.job, tuning.proposal) = (analysis_input, None, None);
    }
    if let Some(proposal) = tuning.job.as_mut().and_then(Job::next) {
        (tuning.proposal, tuning.job) = (Some(proposal), None);
    }
    widgets::section(ui, &format!("Tuning, for the {skill} bot"));
    ui.horizontal_wrapped(|ui| {
        if widgets::primary(ui, "Tune to").clicked() {
            let (level, target) = (Arc::clone(&level), tuning.percent.value() / 100.0);
            let ranges = Ranges::new(&level, tuning.wide, tuning.lock_timer, tuning.lock_speed);
            tuning.job = Some(Job::spawn(ui.ctx(), move |progress, send| {
                send(tune(&level, skill, target, ranges, progress))
            }));
        }
        widgets::stepped(ui, "Target win rate", &mut tuning.percent);
        ui.label("%");
        ui.toggle_value(&mut tuning.lock_timer, "Lock timer");
        ui.toggle_value(&mut tuning.lock_speed, "Lock speed");
        ui.toggle_value(&mut tuning.wide, "Wide")
            .on_hover_text("Look beyond the shipped ranges");
    });
    tuning
        .job
        .take_if(|job| widgets::progress(ui, &job.progress));

    let mut chosen = None;
    match &tuning.proposal {
        None => widgets::hint(
            ui,
            "Charts the win rate over timer and enemy speed, and proposes a pair.",
        ),
        Some(Err(cause)) => {
            _ = ui.colored_label(theme::ERROR, format!("The bots cannot play: {cause}."))
        }
        Some(Ok(Proposal {
            timer,
            enemy_speed,
            rate,
            is_met,
            chart,
        })) => {
            let (lead, colour) = if *is_met {
                ("", theme::GOOD)
            } else {
                ("The target cannot be met here. Nearest: ", theme::WARNING)
            };
            ui.horizontal(|ui| {
                chosen = ui
                    .button("Apply")
                    .clicked()
                    .then_some((*timer, *enemy_speed));
                ui.add(
                    egui::Label::new(
                        egui::RichText::new(format!(
                            "{lead}{timer} s at speed {enemy_speed} wins {rate} on fresh seeds."
                        ))
                        .color(colour),
                    )
                    .wrap(),
                );
            });
            chosen = draw_chart(ui, chart, (level.timer, level.enemy_speed)).or(chosen);
        }
    }
    if let Some((timer, speed)) = chosen {
        editor.edit("Tune", |district| {
            (district.timer, district.enemy_speed) = (timer, speed)
        });
    }
}

/// Returns the pair that was clicked.
fn draw_chart(ui: &mut Ui, chart: &Chart, current: (Timer, Speed)) -> Option<(Timer, Speed)> {
    const AXIS: egui::Vec2 = vec2(34.0, 16.0);
    let (columns, font) = (
        chart.ranges.each_timer().count(),
        FontId::proportional(11.5),
    );
    let size = vec2((ui.available_width() - AXIS.x) / columns as f32, 20.0);
    let (response, painter) = ui.allocate_painter(
        AXIS + size * vec2(columns as f32, chart.speeds.len() as f32),
        Sense::click(),
    );
    let (response, mut pointed) = (response.accessible_name("Win rate chart"), None);
    for (index, (timer, speed, rate)) in chart.cells().enumerate() {
        let (column, row) = (index % columns, index / columns);
        let cell = Rect::from_min_size(
            response.rect.min + AXIS + size * vec2(column as f32, row as f32),
            size,
        );
        let shade = Color32::from_rgb(0x6b, 0x1a, 0x3c)
            .lerp_to_gamma(Color32::from_rgb(0x12, 0x86, 0x6e), rate.value() as f32);
        painter.rect_filled(
            cell.shrink(if size.x > 8.0 { 0.5 } else { 0.0 }),
            0.0,
            shade,
        );
        if size.x > 22.0 {
            painter.text(
                cell.center(),
                Align2::CENTER_CENTER,
                format!("{:.0}", rate.value() * 100.0),
                font.clone(),
                Color32::WHITE,
            );
        }
        if row == 0 && (size.x > 22.0 || timer.steps().is_multiple_of(20)) {
            painter.text(
                cell.center_top(),
                Align2::CENTER_BOTTOM,
                format!("{timer} s"),
                font.clone(),
                theme::DIM,
            );
        }
        if column == 0 {
            painter.text(
                pos2(response.rect.left(), cell.center().y),
                Align2::LEFT_CENTER,
                speed,
                font.clone(),
                theme::DIM,
            );
        }
        let is_pointed = response
            .hover_pos()
            .is_some_and(|point| cell.contains(point));
        pointed = pointed.or(is_pointed.then_some((timer, speed, rate)));
        if is_pointed || (timer, speed) == current {
            painter.rect_stroke(cell, 2.0, (1.5, Color32::WHITE), StrokeKind::Inside);
        }
    }
    let (timer, speed, rate) = pointed?;
    response
        .on_hover_text_at_pointer(format!(
            "{timer} s at speed {speed}: {rate}. Click to apply."
        ))
        .clicked()
        .then_some((timer, speed))
}
