//! The chart of win rate over timer and enemy speed, and the search for a target.

use egui::{
    Align2, Color32, FontId, Label, Rect, RichText, Sense, StrokeKind, Ui, Vec2, pos2, vec2,
};

use crate::analysis::balance::Aim;
use crate::analysis::bots::{Chart, Proposal, TuneError, TuneOptions};
use crate::district::{District, Speed, Timer};
use crate::editor::{AdviceCommand, BotCommand, EditCommand, Editor, Setting};
use crate::format::Percent;
use crate::gui::action::Outbox;
use crate::gui::{icons, theme, widgets};

const AXIS: Vec2 = vec2(38.0, 16.0);
const NEVER_WON: Color32 = Color32::from_rgb(0x3c, 0x0e, 0x26);
const ALWAYS_WON: Color32 = Color32::from_rgb(0x12, 0x86, 0x6e);

/// What the next tuning may change.
#[derive(Default)]
pub struct TuningForm {
    options: TuneOptions,
}

impl TuningForm {
    /// Shows the form, and what tuning has proposed for the chosen bot.
    pub fn show(&mut self, ui: &mut Ui, editor: &Editor, out: &mut Outbox) {
        let open = editor.current();
        let target = editor.target_rate();
        ui.horizontal_wrapped(|ui| {
            if widgets::primary(ui, &format!("Tune to {target} %")).clicked() {
                out.send(BotCommand::Tune(self.options));
            }
            for (name, is_on) in [
                ("Keep the timer", &mut self.options.lock_timer),
                ("Keep the speed", &mut self.options.lock_speed),
                ("Go beyond the shipped ranges", &mut self.options.wide),
            ] {
                *is_on ^= widgets::switch(ui, name, *is_on).clicked();
            }
        });
        if let Some(progress) = open.analyses.tuning_progress() {
            if widgets::progress(ui, progress) {
                out.send(BotCommand::StopTuning);
            }
            return;
        }
        match open.analyses.tuning(editor.bots().skill) {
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
                    offer_edits(ui, target, out);
                }
            }
            Some(Ok(proposal)) => {
                let applied =
                    summary(ui, proposal).then_some((proposal.timer, proposal.enemy_speed));
                if !proposal.is_met {
                    offer_edits(ui, target, out);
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
}

/// The next step, when no timer and speed reach the target.
fn offer_edits(ui: &mut Ui, target: Percent, out: &mut Outbox) {
    let name = format!("Look for edits to the maze that give {target} %");
    if widgets::labelled(ui, icons::LIGHTBULB, &name) {
        out.send(AdviceCommand::Suggest(Aim::Rate(target.value() / 100.0)));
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
    let text = format!("{timer} s at speed {enemy_speed} wins {rate} in fresh runs.");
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
    widgets::section(ui, "Win rate in %, by timer and enemy speed");
    let width = (ui.available_width() - AXIS.x) / columns;
    let height = (ui.available_height() - AXIS.y - 4.0) / rows.len() as f32;
    let size = vec2(width, height.min(width).clamp(20.0, 80.0));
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
                    format!("{speed}×"),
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
