//! The tile under the pointer, and the checker's answer in one line.

use egui::{RichText, Ui};

use crate::editor::ExternalChange;
use crate::gui::{Editor, icons, theme, widgets};

pub fn show(ui: &mut Ui, editor: &Editor) {
    let (district, legend) = (editor.district(), editor.workspace.legend());
    let figures = |ui: &mut Ui| {
        if let Some(report) = editor.findings.latest().map(|findings| &findings.report) {
            ui.label(widgets::verdict(report));
            ui.separator();
            ui.label(report.escape_text().map_or("No escape".into(), |escape| {
                format!("Escape {escape} of {} s", report.level.timer)
            }));
            ui.separator();
            ui.label(format!(
                "Seeds {} of {}",
                report.seeds_required, report.seeds
            ))
            .on_hover_text("Required, of all on the grid");
        }
    };
    let tile = |ui: &mut Ui| {
        let text = match (
            editor.workspace.current().external_change(),
            editor.board.cursor.or(editor.text.cell),
        ) {
            (Some(ExternalChange::Deleted), _) => RichText::new(format!(
                "{} The file was deleted. Save brings it back.",
                icons::WARNING
            ))
            .color(theme::WARNING),
            (Some(ExternalChange::Unreadable(error)), _) => RichText::new(format!(
                "{} The file on disk is unreadable: {}",
                icons::WARNING,
                error.diagnostic
            ))
            .color(theme::WARNING),
            (_, Some(pos)) => {
                let layout = &district.layout;
                let (glyph, under) = (layout.glyph(pos, legend), layout.under(pos, legend));
                let origin = if layout.overrides.contains_key(&pos) {
                    format!("  ·  override, over {}", legend.name(under))
                } else {
                    String::new()
                };
                RichText::new(format!(
                    "x {}  y {}  ·  {}  {glyph}{origin}",
                    pos.x(),
                    pos.y(),
                    legend.name(glyph)
                ))
            }
            (_, None) => {
                let name = editor
                    .workspace
                    .current()
                    .path()
                    .and_then(|path| path.file_name());
                RichText::new(name.map_or("No file yet".into(), |name| name.to_string_lossy()))
                    .color(theme::DIM)
            }
        };
        ui.label(text);
    };
    egui::Sides::new()
        .shrink_left()
        .truncate()
        .show(ui, tile, figures);
}
