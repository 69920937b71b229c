//! Changing the project's settings and its list of districts.

use std::sync::Arc;

use super::Outcome;
use crate::district::District;
use crate::editor::{Document, DocumentId, Editor, Prompt, Purpose, starter};
use crate::format::Project;

/// A command on the project as a whole.
#[derive(Clone, Debug, PartialEq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum ProjectCommand {
    NewDistrict,
    Duplicate,
    /// Adds a generated district.
    AddGenerated(Box<District>),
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
            ProjectCommand::ShowDistrict(id) => workspace.select(id),
            ProjectCommand::NextDistrict => workspace.select(workspace.districts[index + 1].id()),
            ProjectCommand::PreviousDistrict => {
                workspace.select(workspace.districts[index - 1].id())
            }
            ProjectCommand::RenameTo(name) => workspace.rename(&name)?,
            ProjectCommand::MoveEarlier => workspace.reorder(workspace.current().id(), -1)?,
            ProjectCommand::MoveLater => workspace.reorder(workspace.current().id(), 1)?,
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
