//! Maps the glyphs of foreign rows to ours, on import.

use egui::{RichText, Ui};

use super::form::{Flow, buttons, flow, heading};
use crate::analysis::count;
use crate::district::{Glyph, Legend};
use crate::editor::{ForeignRows, ProjectCommand};
use crate::format::{Diagnostic, GlyphMap};
use crate::gui::action::Outbox;
use crate::gui::{theme, widgets};

const ABOUT: &str = "The rows may not be in our glyphs. Check the marked ones, and any that mean something else to you.";

/// What the designer has said that each glyph means.
pub struct GlyphTable {
    map: GlyphMap,
    remember: bool,
    error: Option<Diagnostic>,
}

impl GlyphTable {
    /// A table that starts from the guesses.
    pub fn new(rows: &ForeignRows) -> Self {
        Self {
            map: rows.guess.clone(),
            remember: false,
            error: None,
        }
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        rows: &ForeignRows,
        legend: &Legend,
        out: &mut Outbox,
    ) -> Flow {
        heading(ui, "What do these glyphs mean?", 520.0);
        widgets::hint(ui, ABOUT);
        for pairs in self.map.0.chunks_mut(2) {
            ui.horizontal(|ui| {
                for (theirs, ours) in pairs {
                    pair(ui, rows, *theirs, ours, legend);
                }
            });
        }
        ui.checkbox(
            &mut self.remember,
            "Keep this as the export profile's legend",
        );
        if let Some(error) = &self.error {
            ui.colored_label(theme::ERROR, error.to_string());
        }
        let [import, cancel] = buttons(ui, ["Import", "Cancel"]);
        if import {
            self.error = rows.read(&self.map, legend).err();
        }
        let is_answered = import && self.error.is_none();
        if is_answered {
            out.send(ProjectCommand::ImportRows {
                rows: rows.clone(),
                map: self.map.clone(),
                remember: self.remember,
            });
        }
        flow(is_answered, cancel)
    }
}

fn pair(ui: &mut Ui, rows: &ForeignRows, theirs: char, ours: &mut Glyph, legend: &Legend) {
    let glyph = if rows.unknown.contains(&theirs) {
        RichText::new(format!("{theirs:?} ?")).color(theme::WARNING)
    } else {
        RichText::new(format!("{theirs:?}")).color(theme::TEXT)
    };
    widgets::cell(ui, 52.0, glyph.monospace());
    widgets::tile_choice(ui, &format!("Meaning of {theirs:?}"), ours, legend);
    widgets::cell(
        ui,
        60.0,
        RichText::new(count(rows.counts[&theirs], "tile")).color(theme::DIM),
    );
}
