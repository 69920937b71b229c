//! The chart of win rate over timer and enemy speed, and the search for a target.

use egui::{
    Align2, Color32, FontId, Label, Rect, RichText, Sense, StrokeKind, Ui, Vec2, pos2, vec2,
};

use crate::analysis::balance::Aim;
use crate::analysis::bots::{Chart, Proposal, Skill, TuneError, TuneOptions};
use crate::district::{District, Speed, Stepped, Timer};
use crate::editor::{AdviceCommand, BotCommand, EditCommand, OpenDistrict, Setting};
use crate::gui::action::Outbox;
use crate::gui::{icons, theme, widgets};

const AXIS: Vec2 = vec2(34.0, 16.0);
const NEVER_WON: Color32 = Color32::from_rgb(0x6b, 0x1a, 0x3c);
const ALWAYS_WON: Color32 = Color32::from_rgb(0x12, 0x86, 0x6e);

/// What the next tuning is to look for.
pub struct TuningForm {
    percent: Stepped<0, 100>,
    options: TuneOptions,
}

impl Default for TuningForm {
    fn default() -> Self {
        Self {
            percent: Stepped::from_steps(60),
            options: TuneOptions::default(),
        }
    }
}

impl TuningForm {
    /// Shows the form, and what tuning has proposed for the bot of `skill`.
    pub fn show(&mut self, ui: &mut Ui, open: &OpenDistrict, skill: Skill, out: &mut Outbox) {
        widgets::section(ui, &format!("Timer and enemy speed, for the {skill} bot"));
        ui.horizontal_wrapped(|ui| {
            if widgets::primary(ui, "Tune to").clicked() {
                out.send(BotCommand::Tune(self.percent.value() / 100.0, self.options));
            }
            widgets::stepped(ui, "Target win rate", &mut self.percent);
            ui.label("%");
            ui.toggle_value(&mut self.options.lock_timer, "Lock timer");
            ui.toggle_value(&mut self.options.lock_speed, "Lock speed");
            ui.toggle_value(&mut self.options.wide, "Wide")
                .on_hover_text("Look beyond the shipped ranges");
        });
        if let Some(progress) = open.analyses.tuning_progress() {
            if widgets::progress(ui, progress) {
                out.send(BotCommand::StopTuning);
            }
            return;
        }
        match open.analyses.tuning(skill) {
            None => widgets::hint(
                ui,
                "Charts the win rate over timer and enemy speed, and proposes a pair.",
            ),
            Some(Err(error)) => {
                ui.colored_label(theme::ERROR, format!("Cannot tune: {error}."));
                if matches!(
                    error,
                    TuneError::TimerTooShort { .. } | TuneError::Unwinnable
                ) {
                    self.offer_edits(ui, out);
                }
            }
            Some(Ok(proposal)) => {
                let applied =
                    summary(ui, proposal).then_some((proposal.timer, proposal.enemy_speed));
                if !proposal.is_met {
                    self.offer_edits(ui, out);
                }
                if let Some((timer, speed)) =
                    chart(ui, &proposal.chart, open.district()).or(applied)
                {
                    out.send(EditCommand::Set(
                        open.id(),
                        Setting::Difficulty(timer, speed),
                    ));
                    out.send(EditCommand::EndStep);
                }
            }
        }
    }

    /// The next step, when no timer and speed reach the target.
    fn offer_edits(&self, ui: &mut Ui, out: &mut Outbox) {
        let name = format!("Look for edits to the maze that give {} %", self.percent);
        if widgets::labelled(ui, icons::LIGHTBULB, &name) {
            out.send(AdviceCommand::Suggest(Aim::Rate(
                self.percent.value() / 100.0,
            )));
        }
    }
}

/// Returns whether Apply was pressed.
fn summary(ui: &mut Ui, proposal: &Proposal) -> bool {
    let Proposal {
        timer,
        enemy_speed,
        rate,
        ..
    } = proposal;
    let text = format!("{timer} s at speed {enemy_speed} wins {rate} on fresh seeds.");
    let text = if proposal.is_met {
        RichText::new(text).color(theme::GOOD)
    } else {
        RichText::new(format!("The target cannot be met here. Nearest: {text}"))
            .color(theme::WARNING)
    };
    let line = ui.horizontal(|ui| {
        let apply = ui.button("Apply");
        ui.add(Label::new(text).wrap());
        apply.clicked()
    });
    line.inner
}

/// Returns the pair that was clicked.
fn chart(ui: &mut Ui, chart: &Chart, district: &District) -> Option<(Timer, Speed)> {
    let cells: Vec<_> = chart.cells().collect();
    let rows: Vec<_> = cells.chunk_by(|a, b| a.1 == b.1).collect();
    let columns = rows.first()?.len() as f32;
    let size = vec2((ui.available_width() - AXIS.x) / columns, 20.0);
    let has_room = size.x > 22.0;
    let (response, painter) = ui.allocate_painter(
        AXIS + size * vec2(columns, rows.len() as f32),
        Sense::click(),
    );
    let response = response.accessible_name("Win rate chart");
    let text = |at, align, text: String, colour| {
        painter.text(at, align, text, FontId::proportional(11.5), colour)
    };
    let mut pointed = None;
    for (row, cells) in rows.iter().enumerate() {
        for (column, &(timer, speed, rate)) in cells.iter().enumerate() {
            let cell = Rect::from_min_size(
                response.rect.min + AXIS + size * vec2(column as f32, row as f32),
                size,
            );
            let gap = if size.x > 8.0 { 0.5 } else { 0.0 };
            painter.rect_filled(
                cell.shrink(gap),
                0.0,
                NEVER_WON.lerp_to_gamma(ALWAYS_WON, rate.value() as f32),
            );
            if has_room {
                text(
                    cell.center(),
                    Align2::CENTER_CENTER,
                    format!("{:.0}", rate.value() * 100.0),
                    Color32::WHITE,
                );
            }
            if row == 0 && (has_room || timer.steps().is_multiple_of(20)) {
                text(
                    cell.center_top(),
                    Align2::CENTER_BOTTOM,
                    format!("{timer} s"),
                    theme::DIM,
                );
            }
            if column == 0 {
                text(
                    pos2(response.rect.left(), cell.center().y),
                    Align2::LEFT_CENTER,
                    speed.to_string(),
                    theme::DIM,
                );
            }
            let is_pointed = response
                .hover_pos()
                .is_some_and(|point| cell.contains(point));
            if is_pointed {
                pointed = Some((timer, speed, rate));
            }
            if is_pointed || (timer == district.timer && speed == district.enemy_speed) {
                painter.rect_stroke(cell, 2.0, (1.5, Color32::WHITE), StrokeKind::Inside);
            }
        }
    }
    let (timer, speed, rate) = pointed?;
    let response = response.on_hover_text_at_pointer(format!(
        "{timer} s at speed {speed}: {rate}. Click to apply."
    ));
    response.clicked().then_some((timer, speed))
}
