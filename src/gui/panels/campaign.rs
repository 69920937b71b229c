//! Every district's settings and figures in one table, and the difficulty curve.

use std::sync::Arc;

use egui::{Button, RichText, ScrollArea, Ui, vec2};
use egui_plot::{Line, Points};

use super::playtest::SKILL_COLOURS;
use super::switcher::title;
use crate::analysis::bots::Skill;
use crate::gui::{Editor, icons, theme, widgets};

/// In a larger project the bots wait to be asked.
const MAX_UNASKED: usize = 12;
const ROW: f32 = 66.0;

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let (overview, count) = (&mut editor.overview, editor.workspace.documents().len());
    overview.check_all(ui.ctx(), &editor.workspace);
    if overview.bots_wanted.unwrap_or(count <= MAX_UNASKED) {
        overview.playtest_all(ui.ctx(), &editor.workspace);
    }
    ui.horizontal(|ui| {
        ui.set_min_height(26.0);
        match overview
            .difficulties
            .progress()
            .map(|progress| widgets::progress(ui, progress))
        {
            Some(false) => {}
            Some(true) => {
                overview.bots_wanted = Some(false);
                overview.difficulties.cancel();
            }
            None if overview.bots_wanted.unwrap_or(count <= MAX_UNASKED) => {
                ui.weak("Win rate, in %:");
                Skill::ALL
                    .into_iter()
                    .zip(SKILL_COLOURS)
                    .for_each(|(skill, colour)| _ = ui.colored_label(colour, skill.name()));
            }
            None => {
                overview.bots_wanted = Some(ui.button("Let the bots play every district").clicked())
            }
        }
    });
    if ui.available_height() > 220.0 {
        curve(ui, editor);
    }
    ScrollArea::vertical()
        .auto_shrink(false)
        .show_rows(ui, ROW, count, |ui, rows| {
            for index in rows {
                ui.push_id(editor.workspace.documents()[index].id, |ui| {
                    ui.horizontal(|ui| row(ui, editor, index))
                });
            }
        });
}

/// Whether the average bot finds a district surely easier than the one before.
fn is_dip(editor: &Editor, index: usize) -> bool {
    let interval = |index: usize| {
        Some(
            editor
                .overview
                .difficulties
                .get(editor.workspace.documents().get(index)?.id)?
                .rates[Skill::Average as usize]
                .interval(),
        )
    };
    index
        .checked_sub(1)
        .and_then(interval)
        .zip(interval(index))
        .is_some_and(|([_, before], [now, _])| now > before)
}

fn curve(ui: &mut Ui, editor: &Editor) {
    let points = |skill: Skill, keep: &dyn Fn(usize) -> bool| -> Vec<[f64; 2]> {
        let rate = |id| {
            editor
                .overview
                .difficulties
                .get(id)
                .map(|difficulty| 100.0 * difficulty.rates[skill as usize].value())
        };
        let kept = editor
            .workspace
            .documents()
            .iter()
            .enumerate()
            .filter(|(index, _)| keep(*index));
        kept.filter_map(|(index, document)| Some([index as f64 + 1.0, rate(document.id)?]))
            .collect()
    };
    let count = editor.workspace.documents().len() as f64;
    let plot = widgets::plot("curve", 112.0)
        .include_y(0.0)
        .include_y(100.0)
        .include_x(1.0)
        .include_x(count)
        .x_grid_spacer(egui_plot::uniform_grid_spacer(move |_| {
            [(count / 5.0).ceil(); 3]
        }));
    let shown = plot
        .y_grid_spacer(egui_plot::uniform_grid_spacer(|_| [50.0, 50.0, 100.0]))
        .show(ui, |plot| {
            for (skill, colour) in Skill::ALL.into_iter().zip(SKILL_COLOURS) {
                plot.line(
                    Line::new(skill.name(), points(skill, &|_| true))
                        .color(colour)
                        .width(2.0),
                );
                plot.points(
                    Points::new(skill.name(), points(skill, &|_| true))
                        .color(colour)
                        .radius(3.0),
                );
            }
            plot.points(
                Points::new(
                    "Dips",
                    points(Skill::Average, &|index| is_dip(editor, index)),
                )
                .color(theme::ERROR)
                .radius(6.0),
            );
        });
    shown.response.accessible_name("Difficulty curve");
}

fn row(ui: &mut Ui, editor: &mut Editor, index: usize) {
    let document = &editor.workspace.documents()[index];
    let (id, name, is_dip) = (document.id, title(document), is_dip(editor, index));
    let before = Arc::clone(document.district());
    ui.set_height(ROW);
    if ui.available_width() > 300.0 {
        ui.add(
            editor
                .overview
                .thumbnail(ui.ctx(), document, &editor.workspace)
                .fit_to_exact_size(vec2(60.0, 60.0)),
        );
    }
    ui.vertical(|ui| {
        (
            ui.spacing_mut().item_spacing,
            ui.spacing_mut().interact_size.y,
        ) = (vec2(5.0, 1.0), 20.0);
        (ui.style_mut().wrap_mode, ui.spacing_mut().button_padding) =
            (Some(egui::TextWrapMode::Truncate), vec2(5.0, 1.0));
        let (summary, difficulty) = (
            editor.overview.summaries.get(id),
            editor.overview.difficulties.get(id),
        );
        let heading = |ui: &mut Ui| {
            ui.add(Button::selectable(index == editor.workspace.index(), &name))
                .clicked()
        };
        let verdict = |ui: &mut Ui| match summary {
            _ if is_dip => {
                _ = ui.colored_label(
                    theme::ERROR,
                    format!("{} Easier than the last", icons::WARNING),
                )
            }
            Some(summary) => _ = ui.label(summary.verdict.clone()),
            None => {}
        };
        let (is_chosen, ()) = egui::Sides::new().shrink_left().show(ui, heading, verdict);
        ui.horizontal(|ui| {
            let history = &mut editor.workspace.get_mut(index).history;
            history.adjust("Timer", |district| {
                widgets::stepped(
                    ui,
                    &format!("Timer of {}", district.name),
                    &mut district.timer,
                )
            });
            ui.weak("s");
            history.adjust("Enemy speed", |district| {
                widgets::stepped(
                    ui,
                    &format!("Enemy speed of {}", district.name),
                    &mut district.enemy_speed,
                )
            });
            ui.weak("speed");
            widgets::at_right(ui, |ui| {
                for (rate, colour) in difficulty
                    .iter()
                    .flat_map(|it| it.rates.into_iter().zip(SKILL_COLOURS))
                    .rev()
                {
                    ui.colored_label(colour, format!("{:.0} %", rate.value() * 100.0))
                        .on_hover_text(rate.to_string());
                }
            });
        });
        let facts = summary.map(|it| {
            format!(
                "escape {} · {} of {} seeds",
                it.escape.as_deref().unwrap_or("none"),
                it.seeds[0],
                it.seeds[1]
            )
        });
        let length = difficulty
            .and_then(|it| it.run_length)
            .map(|length| format!(" · run {length:.0} s"));
        ui.label(
            RichText::new(facts.unwrap_or_default() + &length.unwrap_or_default())
                .size(12.0)
                .color(theme::DIM),
        );
        // Undo acts on the district that is shown.
        let is_edited = !Arc::ptr_eq(&before, editor.workspace.documents()[index].district());
        if is_chosen || (is_edited && index != editor.workspace.index()) {
            editor.workspace.select(index);
        }
    });
}
