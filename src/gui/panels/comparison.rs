//! How the district differs from another version of it.

use std::sync::Arc;

use egui::{RichText, Ui};

use crate::analysis::{Report, compare, count};
use crate::district::District;
use crate::gui::jobs::Derived;
use crate::gui::overview::AnalysisInput;
use crate::gui::{Editor, icons, theme, widgets};

const MAX_LINES: usize = 8;

pub struct Comparison {
    /// `None` for the district's own file, which is followed as it is saved.
    name: Option<String>,
    pub other: Arc<District>,
    report: Derived<AnalysisInput, Report>,
}

impl Comparison {
    pub fn with_file(name: String, other: District) -> Self {
        Self {
            name: Some(name),
            ..Self::with_saved(Arc::new(other))
        }
    }

    pub fn with_saved(other: Arc<District>) -> Self {
        Self {
            name: None,
            other,
            report: Derived::default(),
        }
    }
}

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let AnalysisInput { district, project } = editor.analysis_input();
    let Some(Comparison {
        name,
        other,
        report,
    }) = &mut editor.comparison
    else {
        return;
    };
    if let Some(saved) = editor
        .workspace
        .current()
        .saved()
        .filter(|_| name.is_none())
    {
        other.clone_from(saved);
    }
    let name = name.as_deref().unwrap_or("the saved file");
    let legend = &project.book.legend;
    let tiles = compare::changed_tiles((other, legend), (&district, legend));
    report.update(
        ui.ctx(),
        &AnalysisInput {
            district: Arc::clone(other),
            project: Arc::clone(&project),
        },
        |it, _, send| send(it.check()),
    );
    let figures = report
        .latest()
        .zip(editor.findings.latest())
        .map(|(old, new)| compare::changed_figures(old, &new.report));
    let changes: Vec<_> = figures
        .unwrap_or_default()
        .into_iter()
        .chain(compare::changed_settings(other, &district))
        .collect();
    let was_here = tiles
        .iter()
        .find(|(pos, ..)| Some(*pos) == editor.board.cursor)
        .map(|&(pos, was, _)| format!("; {pos} was {}", legend.name(was)));
    let mut closes = false;
    theme::card().show(ui, |ui| {
        (ui.spacing_mut().item_spacing.y, ui.style_mut().wrap_mode) =
            (3.0, Some(egui::TextWrapMode::Truncate));
        let title = |ui: &mut Ui| {
            ui.label(RichText::new(format!("Compared with {name}")).color(theme::ACCENT))
        };
        closes = egui::Sides::new()
            .shrink_left()
            .truncate()
            .show(ui, title, |ui| {
                widgets::tool(ui, icons::X, "Stop comparing")
            })
            .1;
        ui.label(format!(
            "{} changed{}",
            count(tiles.len(), "tile"),
            was_here.unwrap_or_default()
        ));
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
    editor.comparison.take_if(|_| closes);
}
