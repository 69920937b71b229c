//! Changing the project's settings and its list of districts.

use std::error::Error;
use std::sync::Arc;

use super::Outcome;
use crate::district::District;
use crate::editor::{Document, DocumentId, Editor, ForeignRows, Import, Prompt, Purpose, starter};
use crate::format::{GlyphMap, Project};

/// A command on the project as a whole.
#[derive(Clone, Debug, PartialEq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum ProjectCommand {
    NewDistrict,
    Duplicate,
    /// Adds a generated district.
    AddGenerated(Box<District>),
    /// Answers [`Prompt::Glyphs`]. With `remember`, the map joins the export profile's legend.
    ImportRows {
        rows: ForeignRows,
        map: GlyphMap,
        remember: bool,
    },
    ShowDistrict(DocumentId),
    NextDistrict,
    PreviousDistrict,
    RenameTo(String),
    MoveEarlier,
    MoveLater,
    DeleteDistrict,
    RestoreDistrict,
    /// Takes the changes that a form has made to `base`, and saves them.
    SetProject {
        base: Arc<Project>,
        edited: Box<Project>,
    },
}

impl Editor {
    pub(super) fn can_apply_project(&self, command: &ProjectCommand) -> bool {
        let index = self.workspace.index();
        match command {
            ProjectCommand::PreviousDistrict | ProjectCommand::MoveEarlier => index > 0,
            ProjectCommand::NextDistrict | ProjectCommand::MoveLater => {
                index + 1 < self.workspace.districts.len()
            }
            ProjectCommand::RestoreDistrict => self.workspace.can_undelete(),
            _ => true,
        }
    }

    pub(super) fn apply_project(&mut self, command: ProjectCommand) -> Outcome {
        let workspace = &mut self.workspace;
        let index = workspace.index();
        match command {
            ProjectCommand::NewDistrict => {
                workspace.add(vec![Document::copy("New", starter::template().into())])
            }
            ProjectCommand::Duplicate => {
                let mut copy = District::clone(workspace.current().district());
                copy.name += " copy";
                workspace.add(vec![Document::draft("Duplicate", copy.into())]);
            }
            ProjectCommand::AddGenerated(district) => {
                workspace.add(vec![Document::draft("Generate", (*district).into())])
            }
            ProjectCommand::ImportRows {
                rows,
                map,
                remember,
            } => {
                let district = rows.read(&map, workspace.legend())?;
                self.prompt = None;
                self.add_imported(vec![district]);
                if remember {
                    self.remember_legend(map)?;
                }
            }
            ProjectCommand::ShowDistrict(id) => workspace.select(id),
            ProjectCommand::NextDistrict => workspace.select(workspace.districts[index + 1].id()),
            ProjectCommand::PreviousDistrict => {
                workspace.select(workspace.districts[index - 1].id())
            }
            ProjectCommand::RenameTo(name) => workspace.rename(&name)?,
            ProjectCommand::MoveEarlier => workspace.reorder(-1)?,
            ProjectCommand::MoveLater => workspace.reorder(1)?,
            ProjectCommand::DeleteDistrict => {
                let name = workspace.current().district().name.clone();
                workspace.delete()?;
                self.notices.info(format!(
                    "Deleted {name}. District > Restore deleted district brings it back."
                ));
            }
            ProjectCommand::RestoreDistrict => workspace.undelete()?,
            ProjectCommand::SetProject { base, edited } => self.set_project(base, *edited)?,
        }
        Ok(())
    }

    /// Adds what was read, or asks what its glyphs mean.
    pub(super) fn import(&mut self, import: Import<impl Error + 'static>) -> Outcome {
        match import.foreign {
            Some(rows) => self.prompt = Some(Prompt::Glyphs(rows)),
            None => self.add_imported(import.districts?),
        }
        Ok(())
    }

    fn add_imported(&mut self, districts: Vec<District>) {
        let Some(last) = districts.last() else { return };
        self.notices
            .info(format!("Imported {}. Saving writes a .ron.", last.name));
        // A held Ctrl+V pastes again and again, with nothing to say that it is a repeat.
        let current = &self.current().document;
        if current.base().is_none() && districts.len() == 1 && *current.content().district == *last
        {
            return;
        }
        let documents = districts
            .into_iter()
            .map(|district| Document::draft("Import", district.into()));
        self.workspace.add(documents.collect());
    }

    fn remember_legend(&mut self, map: GlyphMap) -> Outcome {
        let base = Arc::clone(self.workspace.project());
        let mut edited = Project::clone(&base);
        let pairs = &mut edited.profile.legend.0;
        pairs.retain(|(theirs, _)| map.0.iter().all(|(mapped, _)| mapped != theirs));
        pairs.extend(map.0);
        self.set_project(base, edited)
    }

    /// A project with no folder has nowhere to keep its settings, so it is asked for one.
    pub(super) fn set_project(&mut self, base: Arc<Project>, edited: Project) -> Outcome {
        self.workspace.set_project(base, edited)?;
        if self.workspace.folder().is_some() {
            self.save_project();
        } else {
            self.prompt = Some(Prompt::Path(Purpose::SaveFolder(None)));
        }
        Ok(())
    }
}
