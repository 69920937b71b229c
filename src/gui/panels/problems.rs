//! The checker's problems, each with its quick fixes.

use egui::{CursorIcon, Label, RichText, ScrollArea, Sense, Ui};

use crate::analysis::{Fix, Problem, Verdict};
use crate::editor::{EditCommand, Findings, Latest, PlayCommand, ViewCommand};
use crate::gui::action::Outbox;
use crate::gui::{icons, theme, widgets};

/// Shows the list of problems.
pub fn show(ui: &mut Ui, findings: Latest<&Findings>, out: &mut Outbox) {
    ui.add_space(3.0);
    match findings
        .current()
        .map(|findings| findings.report.problems.len())
    {
        Some(count @ 1..) => widgets::section(ui, &format!("Problems  {count}")),
        _ => widgets::section(ui, "Problems"),
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        widgets::latest(ui, findings, |ui, findings| list(ui, findings, out))
    });
}

fn list(ui: &mut Ui, findings: &Findings, out: &mut Outbox) {
    let report = &findings.report;
    if report.problems.is_empty() && report.verdict == Verdict::Pending {
        ui.label(format!(
            "{} None in the maze. Looking for a win past the enemies…",
            icons::HOURGLASS
        ));
    } else if report.problems.is_empty() {
        ui.colored_label(
            theme::GOOD,
            format!(
                "{} None. A run has won, with no life lost.",
                icons::CHECK_CIRCLE
            ),
        );
        if ui
            .button(format!("{} Watch the solution", icons::MONITOR_PLAY))
            .clicked()
        {
            out.send(PlayCommand::WatchSolution);
        }
    }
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
    if message
        .on_hover_text(format!("{}: click to show its tiles", problem.code))
        .clicked()
    {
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
