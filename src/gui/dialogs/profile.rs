//! The export profile.

use egui::Ui;

use super::{Flow, buttons, heading};
use crate::district::Tile;
use crate::format::{FieldNames, Language, Profile, Project};
use crate::gui::{Action, Editor, icons, theme, widgets};

pub struct Form {
    profile: Profile,
    error: Option<String>,
}

impl From<&Project> for Form {
    fn from(project: &Project) -> Self {
        Self {
            profile: project.profile.clone(),
            error: None,
        }
    }
}

/// A field for one character; typing replaces it.
pub fn glyph_field(ui: &mut Ui, name: &str, glyph: &mut char) {
    let mut text = glyph.to_string();
    if widgets::text_field(ui, name, &mut text, 28.0).changed() {
        *glyph = text.chars().find(|typed| typed != glyph).unwrap_or(*glyph);
    }
}

impl Form {
    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> Flow {
        heading(ui, "Export profile", 600.0);
        let profile = &mut self.profile;
        widgets::row(ui, "Language", |ui| {
            Language::ALL.map(|it| {
                ui.selectable_value(
                    &mut profile.language,
                    it,
                    format!("{it:?}").replace("Json", "JSON"),
                )
            })
        });
        widgets::row(ui, "Folder", |ui| {
            widgets::text_field(ui, "Export folder", &mut profile.folder, f32::INFINITY)
                .on_hover_text("From the project's folder")
        });
        ui.checkbox(&mut profile.one_file, "All districts in one file");
        ui.checkbox(&mut profile.on_save, "Export on every save");
        ui.checkbox(
            &mut profile.flips_conveyors,
            "The game's loader flips conveyors when it mirrors",
        );
        ui.checkbox(
            &mut profile.global_timing,
            "The game's hazard timing is the same in every district",
        );
        let project = editor.analysis_input().project;
        ui.collapsing("The game's glyphs", |ui| self.legend(ui, &project));
        ui.collapsing("The game's field names", |ui| self.field_names(ui));
        self.error
            .iter()
            .for_each(|error| _ = ui.colored_label(theme::ERROR, error));
        match buttons(ui, ["Save and export", "Save profile", "Cancel"]) {
            None => Flow::Stay,
            Some(2) => Flow::Close,
            Some(pressed) => {
                let saved = editor.set_project(Project {
                    profile: self.profile.clone(),
                    book: project.book.clone(),
                });
                self.error = saved.err();
                editor
                    .queue
                    .extend((pressed == 0 && self.error.is_none()).then_some(Action::Export));
                if self.error.is_some() {
                    Flow::Stay
                } else {
                    Flow::Close
                }
            }
        }
    }

    fn legend(&mut self, ui: &mut Ui, project: &Project) {
        let (pairs, legend) = (&mut self.profile.legend.0, &project.book.legend);
        widgets::hint(
            ui,
            "With none listed, the game gets our glyphs. Otherwise a tile that is not listed is refused.",
        );
        let mut removed = None;
        let list = |uis: &mut [Ui]| {
            for (index, (theirs, ours)) in pairs.iter_mut().enumerate() {
                uis[index % 2].horizontal(|ui| {
                    glyph_field(ui, &format!("The game's glyph {index}"), theirs);
                    widgets::tile_choice(ui, &format!("Our tile {index}"), ours, legend);
                    removed = removed
                        .or(widgets::tool(ui, icons::TRASH, "Remove the pair").then_some(index));
                });
            }
        };
        egui::ScrollArea::vertical()
            .max_height(190.0)
            .auto_shrink([false, true])
            .show(ui, |ui| ui.columns(2, list));
        removed.map(|index| pairs.remove(index));
        let mut unlisted: Vec<_> = legend
            .glyphs()
            .filter(|&ours| pairs.iter().all(|pair| pair.1 != ours))
            .map(|ours| (ours.0, ours))
            .collect();
        ui.horizontal(|ui| {
            if ui.button("Add a pair").clicked() {
                pairs.push(
                    unlisted
                        .first()
                        .copied()
                        .unwrap_or((' ', Tile::Corridor.glyph())),
                );
            }
            if ui.button("Add every tile").clicked() {
                pairs.append(&mut unlisted);
            }
        });
    }

    fn field_names(&mut self, ui: &mut Ui) {
        let names = &mut self.profile.fields.0;
        ui.columns(3, |uis| {
            for (index, ours) in FieldNames::ours().into_iter().enumerate() {
                let theirs = names.entry(ours.to_owned()).or_default();
                uis[index % 3].horizontal(|ui| {
                    widgets::cell(ui, 92.0, ours);
                    widgets::text_field(ui, &format!("Name for {ours}"), theirs, f32::INFINITY)
                });
            }
        });
        names.retain(|_, theirs| !theirs.is_empty());
    }
}
