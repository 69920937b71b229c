//! Maps the glyphs of foreign rows to ours, on import.

use std::collections::BTreeMap;

use egui::{RichText, Ui};

use super::{Flow, buttons, heading};
use crate::district::{Glyph, Legend, Tile};
use crate::format::text::Line;
use crate::format::{Dialect, GlyphMap, Project, text};
use crate::gui::{Editor, theme, widgets};

/// With more, the text is not a district in any dialect.
const MAX_GLYPHS: usize = 64;

pub struct GlyphTable {
    source: String,
    name: String,
    map: GlyphMap,
    unknown: Vec<char>,
    counts: BTreeMap<char, usize>,
    remembers: bool,
    error: Option<String>,
}

impl GlyphTable {
    /// `None` unless the text has a district's rows, with a glyph that is not ours or, in rows that
    /// come with none of our commands, one that the game's legend reads differently.
    pub fn new(source: &str, name: &str, project: &Project) -> Option<Self> {
        let (native, counts) = (
            Dialect::native(&project.book.legend),
            text::characters(source, &project.book.legend)?,
        );
        let characters: Vec<char> = counts.keys().copied().collect();
        let guess = |theirs| project.dialect().ours(theirs).or(native.ours(theirs));
        let unknown = characters
            .iter()
            .copied()
            .filter(|&theirs| guess(theirs).is_none())
            .collect();
        let map = GlyphMap(
            characters
                .iter()
                .map(|&theirs| (theirs, guess(theirs).unwrap_or(Tile::Corridor.glyph())))
                .collect(),
        );
        let is_bare =
            text::lines(source, native.legend).all(|(line, _)| !matches!(line, Line::Command(..)));
        let is_doubtful = |&theirs: &char| {
            native
                .ours(theirs)
                .is_none_or(|ours| is_bare && guess(theirs) != Some(ours))
        };
        let is_foreign = characters.len() <= MAX_GLYPHS && characters.iter().any(is_doubtful);
        is_foreign.then(|| Self {
            source: source.to_owned(),
            name: name.to_owned(),
            map,
            unknown,
            counts,
            remembers: false,
            error: None,
        })
    }

    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> Flow {
        heading(ui, "What do these glyphs mean?", 520.0);
        widgets::hint(
            ui,
            "The rows may not be in our glyphs. Check the marked ones, and any that mean something else to you.",
        );
        let project = editor.analysis_input().project;
        let legend = &project.book.legend;
        for pairs in self.map.0.chunks_mut(2) {
            ui.horizontal(|ui| {
                pairs.iter_mut().for_each(|(theirs, ours)| {
                    pair(
                        ui,
                        *theirs,
                        ours,
                        legend,
                        self.unknown.contains(theirs),
                        self.counts[theirs],
                    )
                })
            });
        }
        ui.checkbox(
            &mut self.remembers,
            "Keep this as the export profile's legend",
        );
        self.error
            .iter()
            .for_each(|error| _ = ui.colored_label(theme::ERROR, error));
        match buttons(ui, ["Import", "Cancel"]) {
            None => return Flow::Stay,
            Some(0) => match text::read(
                &self.source,
                &self.name,
                Dialect {
                    legend,
                    map: Some(&self.map),
                },
            ) {
                Ok(district) => editor.add_import(district),
                Err(diagnostic) => {
                    self.error = Some(diagnostic.to_string());
                    return Flow::Stay;
                }
            },
            Some(_) => return Flow::Close,
        }
        if self.remembers {
            let mut project = Project::clone(&project);
            let pairs = &mut project.profile.legend.0;
            pairs.retain(|(theirs, _)| self.map.0.iter().all(|pair| pair.0 != *theirs));
            pairs.extend(&self.map.0);
            let saved = editor.set_project(project);
            editor.notices.unless_failed(saved);
        }
        Flow::Close
    }
}

fn pair(
    ui: &mut Ui,
    theirs: char,
    ours: &mut Glyph,
    legend: &Legend,
    is_unknown: bool,
    count: usize,
) {
    let (mark, colour) = if is_unknown {
        (" ?", theme::WARNING)
    } else {
        ("", theme::TEXT)
    };
    widgets::cell(
        ui,
        52.0,
        RichText::new(format!("{theirs:?}{mark}"))
            .monospace()
            .color(colour),
    );
    widgets::tile_choice(ui, &format!("Meaning of {theirs:?}"), ours, legend);
    widgets::cell(
        ui,
        60.0,
        RichText::new(crate::analysis::count(count, "tile")).color(theme::DIM),
    );
}
