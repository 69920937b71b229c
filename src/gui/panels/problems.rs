//! The checker's problems, each with its quick fixes.

use egui::{CursorIcon, Label, RichText, ScrollArea, Sense, Ui};

use crate::analysis::{Fix, Problem, Verdict, count};
use crate::editor::{EditCommand, Findings, Latest, PlayCommand, ViewCommand};
use crate::gui::action::Outbox;
use crate::gui::{icons, theme, widgets};

/// Shows the problems in no more height than `tallest`, or one line if there are none.
pub fn show(ui: &mut Ui, findings: Latest<&Findings>, tallest: f32, out: &mut Outbox) {
    ui.set_min_height(ui.spacing().interact_size.y);
    widgets::latest(ui, findings, |ui, findings| {
        let report = &findings.report;
        if report.problems.is_empty() {
            return all_clear(ui, &report.verdict, out);
        }
        ui.label(widgets::heading(&count(report.problems.len(), "problem")));
        let scrolled = ScrollArea::vertical()
            .max_height(tallest)
            .min_scrolled_height(tallest)
            .auto_shrink([false, true]);
        scrolled.show(ui, |ui| list(ui, findings, out));
    });
}

fn all_clear(ui: &mut Ui, verdict: &Verdict, out: &mut Outbox) {
    ui.horizontal(|ui| {
        if *verdict == Verdict::Pending {
            ui.weak(format!(
                "{} No problems in the maze so far",
                icons::HOURGLASS
            ));
            return;
        }
        ui.colored_label(theme::GOOD, format!("{} No problems", icons::CHECK_CIRCLE))
            .on_hover_text("A run has won, enemies and all, with no life lost.");
        if widgets::at_right(ui, |ui| {
            widgets::labelled(ui, icons::MONITOR_PLAY, "Watch the solution")
        }) {
            out.send(PlayCommand::WatchSolution);
        }
    });
}

fn list(ui: &mut Ui, findings: &Findings, out: &mut Outbox) {
    let report = &findings.report;
    for (index, problem) in report.problems.iter().enumerate() {
        let fixes = findings.fixes.get(index).map_or(&[][..], Vec::as_slice);
        ui.horizontal_top(|ui| {
            let (icon, colour) = widgets::severity_look(problem.severity);
            ui.label(RichText::new(icon).size(16.0).color(colour));
            ui.vertical(|ui| row(ui, index, problem, fixes, out));
        });
    }
}

fn row(ui: &mut Ui, index: usize, problem: &Problem, fixes: &[Fix], out: &mut Outbox) {
    let message = Label::new(RichText::new(&problem.message).size(13.0))
        .wrap()
        .sense(Sense::click());
    let message = ui.add(message).on_hover_cursor(CursorIcon::PointingHand);
    if message.on_hover_text("Click to show its tiles").clicked() {
        out.send(ViewCommand::Highlight(problem.tiles));
    }
    if fixes.is_empty() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        for (number, fix) in fixes.iter().enumerate() {
            if widgets::labelled(ui, icons::WRENCH, &fix.name) {
                out.send(EditCommand::ApplyFix {
                    problem: index,
                    fix: number,
                });
            }
        }
    });
}
