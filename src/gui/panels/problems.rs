//! The checker's problems, each with its quick fixes.

use egui::{Label, RichText, ScrollArea, Sense, Ui};

use crate::analysis::{Fix, Problem};
use crate::gui::{Action, Editor, icons, theme, widgets};

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let Some(findings) = editor.findings.latest() else {
        return ui.take_available_space();
    };
    // A fix made for an earlier state would undo what has been painted since.
    let fixes = editor
        .findings
        .fresh(&editor.analysis_input())
        .map_or(&[][..], |fresh| &fresh.fixes);
    let (report, mut shown, mut chosen, mut watches) = (&findings.report, None, None, false);
    ui.add_space(3.0);
    widgets::section(
        ui,
        &if report.problems.is_empty() {
            "Problems".to_owned()
        } else {
            format!("Problems  {}", report.problems.len())
        },
    );
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        if report.problems.is_empty() {
            ui.colored_label(
                theme::GOOD,
                format!("{} None. A winning run is proved.", icons::CHECK_CIRCLE),
            );
            watches = ui
                .button(format!("{} Watch the solution", icons::MONITOR_PLAY))
                .clicked();
        }
        for (index, problem) in report.problems.iter().enumerate() {
            let (is_clicked, fix) = row(ui, problem, fixes.get(index).map_or(&[], Vec::as_slice));
            shown = shown.or(is_clicked.then_some(problem.tiles));
            chosen = chosen.take().or(fix.cloned());
        }
    });
    shown
        .into_iter()
        .for_each(|tiles| editor.board.point_out(tiles));
    editor
        .queue
        .extend(watches.then_some(Action::WatchSolution));
    if let Some(Fix { name, district }) = chosen {
        editor.edit(&name, |current| *current = district);
        editor.board.highlight = Default::default();
    }
}

fn row<'a>(ui: &mut Ui, problem: &Problem, fixes: &'a [Fix]) -> (bool, Option<&'a Fix>) {
    let (icon, colour) = widgets::severity_look(problem.severity);
    let words = |ui: &mut Ui| {
        let message = ui.add(
            Label::new(RichText::new(&problem.message).size(13.0))
                .wrap()
                .sense(Sense::click()),
        );
        let message = message
            .on_hover_cursor(egui::CursorIcon::PointingHand)
            .on_hover_text(format!("{}: click to show its tiles", problem.code));
        let is_chosen = |ui: &mut Ui, fix: &Fix| {
            ui.button(format!("{} {}", icons::WRENCH, fix.name))
                .accessible_name(&fix.name)
                .clicked()
        };
        let buttons = |ui: &mut Ui| {
            fixes.iter().fold(None, |chosen, fix| {
                if is_chosen(ui, fix) {
                    Some(fix)
                } else {
                    chosen
                }
            })
        };
        (
            message.clicked(),
            if fixes.is_empty() {
                None
            } else {
                ui.horizontal_wrapped(buttons).inner
            },
        )
    };
    let line = |ui: &mut Ui| {
        ui.label(RichText::new(icon).size(16.0).color(colour));
        ui.vertical(words).inner
    };
    ui.horizontal_top(line).inner
}
