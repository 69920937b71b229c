//! The export profile.

use std::sync::Arc;

use egui::{ScrollArea, Ui};

use super::form::{Flow, buttons, flow, heading};
use crate::district::Tile;
use crate::editor::{FileCommand, ProjectCommand, Workspace};
use crate::format::{Diagnostic, FieldNames, Language, Profile, Project};
use crate::gui::action::Outbox;
use crate::gui::{icons, theme, widgets};

/// The profile as it is being edited.
pub struct Form {
    /// The project as it was when the form opened.
    base: Arc<Project>,
    profile: Profile,
    error: Option<Diagnostic>,
}

impl Form {
    /// A form that starts from a project's profile.
    pub fn new(project: &Arc<Project>) -> Self {
        Self {
            base: Arc::clone(project),
            profile: project.profile.clone(),
            error: None,
        }
    }

    pub(super) fn is_changed(&self) -> bool {
        self.profile != self.base.profile
    }

    pub(super) fn show(&mut self, ui: &mut Ui, workspace: &Workspace, out: &mut Outbox) -> Flow {
        heading(ui, "Export profile", 600.0);
        self.options(ui);
        ui.collapsing("The game's glyphs", |ui| self.legend(ui));
        ui.collapsing("The game's field names", |ui| self.field_names(ui));
        if let Some(error) = &self.error {
            ui.colored_label(theme::ERROR, &error.cause);
        }
        let [export, save, cancel] = buttons(ui, ["Save and export", "Save profile", "Cancel"]);
        if !export && !save {
            return flow(false, cancel);
        }
        let edited = Box::new(Project {
            profile: self.profile.clone(),
            ..Project::clone(&self.base)
        });
        self.error = workspace.check_project(&edited).err();
        if self.error.is_some() {
            return Flow::Stay;
        }
        out.send(ProjectCommand::SetProject {
            base: Arc::clone(&self.base),
            edited,
        });
        if export {
            out.send(FileCommand::Export);
        }
        Flow::Done
    }

    fn options(&mut self, ui: &mut Ui) {
        let profile = &mut self.profile;
        widgets::row(ui, "Language", |ui| {
            let languages = [Language::Json, Language::JavaScript, Language::TypeScript];
            let name = |language| match language {
                Language::Json => "JSON".to_owned(),
                other => format!("{other:?}"),
            };
            if let Some(language) = widgets::segmented(ui, &languages, profile.language, name) {
                profile.language = language;
            }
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
    }

    fn legend(&mut self, ui: &mut Ui) {
        let pairs = &mut self.profile.legend.0;
        let legend = &self.base.book.legend;
        widgets::hint(
            ui,
            "With none listed, the game gets our glyphs. Otherwise a tile that is not listed is refused.",
        );
        let mut removed = None;
        let list = |columns: &mut [Ui]| {
            for (index, (theirs, ours)) in pairs.iter_mut().enumerate() {
                columns[index % 2].horizontal(|ui| {
                    widgets::text_field(ui, &format!("The game's glyph {index}"), theirs, 28.0);
                    widgets::tile_choice(ui, &format!("Our tile {index}"), ours, legend);
                    if widgets::tool(ui, icons::TRASH, "Remove the pair") {
                        removed = Some(index);
                    }
                });
            }
        };
        ScrollArea::vertical()
            .max_height(190.0)
            .auto_shrink([false, true])
            .show(ui, |ui| ui.columns(2, list));
        if let Some(index) = removed {
            pairs.remove(index);
        }
        let unlisted = legend
            .glyphs()
            .filter(|glyph| pairs.iter().all(|(_, ours)| ours != glyph));
        let mut unlisted: Vec<_> = unlisted.map(|ours| (ours.to_string(), ours)).collect();
        ui.horizontal(|ui| {
            if ui.button("Add a pair").clicked() {
                pairs.push(
                    unlisted
                        .first()
                        .cloned()
                        .unwrap_or((" ".to_owned(), Tile::Corridor.glyph())),
                );
            }
            if ui.button("Add every tile").clicked() {
                pairs.append(&mut unlisted);
            }
        });
    }

    fn field_names(&mut self, ui: &mut Ui) {
        let names = &mut self.profile.fields.0;
        ui.columns(3, |columns| {
            for (index, ours) in FieldNames::ours().into_iter().enumerate() {
                let theirs = names.entry(ours.to_owned()).or_default();
                columns[index % 3].horizontal(|ui| {
                    widgets::cell(ui, 92.0, ours);
                    widgets::text_field(ui, &format!("Name for {ours}"), theirs, f32::INFINITY)
                });
            }
        });
        names.retain(|_, theirs| !theirs.is_empty());
    }
}
