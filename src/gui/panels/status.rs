//! The tile under the pointer, and the checker's answer in one line.

use egui::{Label, RichText, Sides, Ui};

use crate::analysis::{Report, Severity};
use crate::district::{Legend, Pos, Rhythm};
use crate::editor::{ExternalChange, Latest, OpenDistrict, Workspace};
use crate::gui::{icons, theme, widgets};

/// Room for the longest verdict, so that the figures beside it stand still.
const VERDICT_WIDTH: f32 = 152.0;

/// Shows the status bar. `cursor` is the tile that is pointed at.
pub fn show(ui: &mut Ui, workspace: &Workspace, cursor: Option<Pos>) {
    if let Some(error) = workspace.unreadable_rules() {
        let text = format!(
            "No verdict, since project.ron is unreadable: {}",
            error.diagnostic
        );
        ui.add(Label::new(warning(&text)).truncate());
        return;
    }
    let (open, legend) = (workspace.current(), workspace.legend());
    let report = open.analyses.findings().map(|findings| &findings.report);
    Sides::new().shrink_left().truncate().show(
        ui,
        |ui| ui.label(place(open, legend, cursor)),
        |ui| figures(ui, report),
    );
}

fn figures(ui: &mut Ui, report: Latest<&Report>) {
    let checked = report
        .current()
        .map(|report| (&report.verdict, report.count(Severity::Error)));
    widgets::cell(ui, VERDICT_WIDTH, widgets::verdict(checked));
    widgets::latest(ui, report, |ui, report| {
        ui.separator();
        match report.escape_text() {
            Some(escape) => ui.label(format!(
                "Perfect escape {escape} of {} s",
                report.level.timer
            )),
            None => ui.label("No escape"),
        };
        ui.separator();
        ui.label(format!(
            "{} of {} seeds needed",
            report.seeds_required, report.seeds
        ));
    });
}

fn place(open: &OpenDistrict, legend: &Legend, cursor: Option<Pos>) -> RichText {
    match (open.document.external_change(), cursor) {
        (Some(ExternalChange::Deleted), _) => warning("The file was deleted. Save brings it back."),
        (Some(ExternalChange::Unreadable(error)), _) => warning(&format!(
            "The file on disk is unreadable: {}",
            error.diagnostic
        )),
        (_, Some(pos)) => {
            let layout = &open.district().layout;
            let glyph = layout.glyph(pos, legend);
            let mut text = format!(
                "x {}  y {}  ·  {}  {glyph}",
                pos.x(),
                pos.y(),
                legend.name(glyph)
            );
            if layout.overrides.contains_key(&pos) {
                text += &format!(
                    "  ·  override, over {}",
                    legend.name(layout.under(pos, legend))
                );
            }
            let rhythm = layout.rhythm(pos, legend);
            if rhythm != Rhythm::NONE {
                text += &format!("  ·  {rhythm}");
            }
            if let Some(run) = open.analyses.hazard_run(pos) {
                text += &format!("  ·  {run}");
            }
            text.into()
        }
        (_, None) => RichText::new(widgets::file_name(open.document.path())).color(theme::DIM),
    }
}

fn warning(text: &str) -> RichText {
    RichText::new(format!("{} {text}", icons::WARNING)).color(theme::WARNING)
}
