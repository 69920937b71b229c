//! How the district differs from another version of it.

use egui::{Sides, TextWrapMode, Ui};

use crate::analysis::{Verdict, compare, count};
use crate::district::{Legend, Pos};
use crate::editor::{Comparison, OpenDistrict, ViewCommand};
use crate::gui::action::Outbox;
use crate::gui::{icons, theme, widgets};

const MAX_LINES: usize = 8;

/// Shows the comparison, if there is one. `cursor` is the tile that is pointed at.
pub fn show(
    ui: &mut Ui,
    open: &OpenDistrict,
    legend: &Legend,
    cursor: Option<Pos>,
    out: &mut Outbox,
) {
    let Some(other) = open.compared() else { return };
    let name = match &open.comparison {
        Some(Comparison::File { name, .. }) => name,
        _ => "the saved file",
    };
    let tiles = compare::changed_tiles((other, legend), (open.district(), legend));
    let mut changes = Vec::new();
    if let Some(old) = open.analyses.compared(other).current()
        && let Some(new) = open.analyses.findings().current()
        && new.report.verdict != Verdict::Pending
    {
        changes = compare::changed_figures(old, &new.report);
    }
    changes.extend(compare::changed_settings(other, open.district()));
    let mut summary = format!("{} changed", count(tiles.len(), "tile"));
    if let Some((pos, was, _)) = tiles.iter().find(|(pos, ..)| Some(*pos) == cursor) {
        summary += &format!("; {pos} was {}", legend.name(*was));
    }
    theme::card().show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
        let title = |ui: &mut Ui| ui.colored_label(theme::ACCENT, format!("Compared with {name}"));
        let (_, is_closed) = Sides::new().shrink_left().truncate().show(ui, title, |ui| {
            widgets::tool(ui, icons::X, "Stop comparing")
        });
        if is_closed {
            out.send(ViewCommand::StopComparing);
        }
        ui.label(summary);
        for change in changes.iter().take(MAX_LINES) {
            ui.label(format!(
                "{}: {} {} {}",
                change.what,
                change.old,
                icons::ARROW_RIGHT,
                change.new
            ));
        }
        if changes.len() > MAX_LINES {
            ui.weak(format!("and {} more", changes.len() - MAX_LINES));
        }
    });
}
