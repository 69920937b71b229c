//! Starting, opening, closing and recovering.

use std::path::{Path, PathBuf};

use super::Outcome;
use crate::editor::{
    BlocksText, CloseReason, Document, DraftKind, Editor, Import, Orphan, Prompt, Unsaved,
    Workspace,
};
use crate::format::{self, Diagnostic, FileError, Format, Project, disk, district_files, replay};
use crate::phone;

/// Of the files that a project could not open, this many are named at once.
const MAX_NAMED: usize = 3;

/// A command that changes what is open.
#[derive(Clone, Debug, PartialEq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum SessionCommand {
    /// Opens a path, or else the usual project, and offers any work that an earlier editor left.
    Start(Option<PathBuf>),
    /// The same for a Breaking Block level alone.
    StartBlocks(PathBuf),
    /// Opens a folder, a district, a file to import or a replay.
    OpenPath(PathBuf),
    /// Catches up with what other programs have done to the open files.
    Refresh,
    Quit,
    LeaveBlocks,
    /// Answers [`Prompt::Unsaved`].
    SaveAndClose(CloseReason),
    /// Answers [`Prompt::Unsaved`].
    DiscardAndClose(CloseReason),
    /// Answers [`Prompt::Recover`].
    Recover,
    /// Answers [`Prompt::Recover`].
    DiscardRecovered,
    /// Leaves the question unanswered.
    DismissPrompt,
}

impl Editor {
    /// The work that would be lost by closing.
    pub fn at_risk(&self, reason: &CloseReason) -> Vec<Unsaved> {
        match reason {
            CloseReason::Quit | CloseReason::Open { .. } => self.unsaved(),
            CloseReason::LeaveBlocks => self.blocks.iter().filter_map(Document::unsaved).collect(),
        }
    }

    pub(super) fn apply_session(&mut self, command: SessionCommand) -> Outcome {
        match command {
            SessionCommand::Start(path) => {
                let opened = match path {
                    Some(path) => self.open(&path),
                    None => self.open_usual_project(),
                };
                self.offer_recovery(|_| true);
                opened?;
            }
            SessionCommand::StartBlocks(path) => {
                self.open_blocks(&path)?;
                let path = self
                    .blocks
                    .as_ref()
                    .and_then(Document::path)
                    .map(Path::to_owned);
                self.offer_recovery(|orphan| {
                    orphan.draft.as_ref().is_ok_and(|draft| draft.path == path)
                });
            }
            SessionCommand::OpenPath(path) => self.open(&path)?,
            SessionCommand::Refresh => {
                self.workspace.refresh();
                if let Some(blocks) = &mut self.blocks {
                    blocks.refresh(&());
                }
            }
            SessionCommand::Quit => self.request_close(CloseReason::Quit)?,
            SessionCommand::LeaveBlocks => self.request_close(CloseReason::LeaveBlocks)?,
            SessionCommand::SaveAndClose(reason) => {
                self.prompt = None;
                self.save_all(Some(reason))?;
            }
            SessionCommand::DiscardAndClose(reason) => {
                self.prompt = None;
                self.close(reason)?;
            }
            SessionCommand::Recover => {
                self.prompt = None;
                self.recover()?;
            }
            SessionCommand::DiscardRecovered => {
                self.prompt = None;
                for orphan in std::mem::take(&mut self.orphans) {
                    self.host.storage.remove(&orphan.file)?;
                }
            }
            SessionCommand::DismissPrompt => {
                // Letting go of the copies lets another editor offer them.
                self.orphans.clear();
                self.prompt = None;
            }
        }
        Ok(())
    }

    pub(super) fn open(&mut self, path: &Path) -> Outcome {
        let folder = disk::folder_of(path).to_owned();
        if path.is_dir() {
            self.request_close(CloseReason::Open {
                folder: path.to_owned(),
                file: None,
            })
        } else if Project::is_file(path) {
            self.request_close(CloseReason::Open { folder, file: None })
        } else if format::extension(path) == replay::EXTENSION {
            self.open_replay(path)
        } else if let Some(source) = saved_runs(path) {
            self.take_runs(&source, Some(path))
        } else if Format::of(path) != Ok(Format::Ron) {
            self.import_file(path)
        } else if self.is_project_folder(&folder) {
            Ok(self.workspace.open_file(path)?)
        } else {
            // A file that does not read must not cost the designer the open project.
            format::open(path)?;
            self.request_close(CloseReason::Open {
                folder,
                file: Some(path.to_owned()),
            })
        }
    }

    /// A level that does not exist yet starts empty.
    pub(super) fn open_blocks(&mut self, path: &Path) -> Result<(), FileError> {
        let path =
            disk::canonical(disk::folder_of(path))?.join(path.file_name().unwrap_or_default());
        if disk::is_taken(&path) {
            self.blocks = Some(Document::open(&path, &())?);
        } else {
            self.blocks
                .insert(Document::copy("New", BlocksText::default()))
                .follow(&path, &());
        }
        Ok(())
    }

    pub(super) fn close(&mut self, reason: CloseReason) -> Outcome {
        match reason {
            CloseReason::Quit => self.has_quit = true,
            CloseReason::LeaveBlocks => self.blocks = None,
            CloseReason::Open { folder, file } => {
                self.open_project(&folder, file.as_deref())?;
                let folder = self.workspace.folder().map(Path::to_owned);
                self.offer_recovery(|orphan| {
                    orphan
                        .draft
                        .as_ref()
                        .is_ok_and(|draft| draft.folder == folder)
                });
            }
        }
        Ok(())
    }

    fn is_project_folder(&self, folder: &Path) -> bool {
        disk::canonical(folder).is_ok_and(|folder| self.workspace.folder() == Some(&folder))
    }

    fn request_close(&mut self, reason: CloseReason) -> Outcome {
        if self.at_risk(&reason).is_empty() {
            return self.close(reason);
        }
        self.prompt = Some(Prompt::Unsaved(reason));
        Ok(())
    }

    fn open_project(&mut self, folder: &Path, file: Option<&Path>) -> Result<(), FileError> {
        let mut workspace = Workspace::open(&self.host.storage, folder)?;
        workspace.restored = std::mem::take(&mut self.workspace.restored);
        self.workspace = workspace;
        self.blocks = None;
        self.bots.plays_campaign = None;
        if let Some(file) = file {
            return self.workspace.open_file(file);
        }
        for error in self.workspace.unreadable().take(MAX_NAMED) {
            self.notices.error(error);
        }
        Ok(())
    }

    /// The last project, or else a `districts` folder here. With neither, the built-in copies stay.
    fn open_usual_project(&mut self) -> Outcome {
        let has_districts =
            |folder: &PathBuf| district_files(folder).is_ok_and(|files| !files.is_empty());
        let last = self.prefs.recent.first().cloned();
        if let Some(folder) = last
            .into_iter()
            .chain(["districts".into()])
            .find(has_districts)
        {
            let file = self
                .prefs
                .last_file
                .clone()
                .filter(|file| file.parent() == Some(&folder) && file.exists());
            self.open_project(&folder, file.as_deref())?;
        }
        Ok(())
    }

    fn import_file(&mut self, path: &Path) -> Outcome {
        let folder = disk::folder_of(path);
        // With no project open, a file is read by the one that it lies in.
        if self.workspace.folder().is_none()
            && Project::path_in(folder)?.exists()
            && self.unsaved().is_empty()
        {
            self.open_project(folder, None)?;
        }
        self.import(Import::file(path, self.workspace.project()))
    }

    fn offer_recovery(&mut self, is_offered: impl Fn(&Orphan) -> bool) {
        self.orphans.clear();
        if self.prompt.is_some() && self.prompt != Some(Prompt::Recover) {
            return;
        }
        self.orphans = self
            .host
            .data_folder
            .as_deref()
            .map(Orphan::find_all)
            .unwrap_or_default();
        self.orphans.retain(is_offered);
        self.prompt = (!self.orphans.is_empty()).then_some(Prompt::Recover);
    }

    /// Restores the work of one project: the open one if it has any. The rest waits for its own.
    fn recover(&mut self) -> Outcome {
        let orphans = std::mem::take(&mut self.orphans);
        let folder_of = |orphan: &Orphan| {
            let draft = orphan
                .draft
                .as_ref()
                .ok()
                .filter(|draft| draft.kind != DraftKind::Blocks)?;
            draft.folder.clone().filter(|folder| folder.is_dir())
        };
        let folders: Vec<PathBuf> = orphans.iter().filter_map(folder_of).collect();
        if let Some(first) = folders.first()
            && !folders.iter().any(|it| self.is_project_folder(it))
            && self.unsaved().is_empty()
        {
            self.open_project(first, None)?;
        }
        for orphan in orphans {
            if let Some(folder) =
                folder_of(&orphan).filter(|folder| !self.is_project_folder(folder))
            {
                self.notices.info(format!(
                    "More unsaved work waits until you open {}.",
                    folder.display()
                ));
                continue;
            }
            match self.restore(&orphan) {
                Ok(()) => self.workspace.restored.push(orphan),
                Err(error) => self.notices.error(error),
            }
        }
        Ok(())
    }

    fn restore(&mut self, orphan: &Orphan) -> Result<(), FileError> {
        let draft = orphan.draft.as_ref().map_err(Clone::clone)?;
        let restored = match draft.kind {
            DraftKind::Project => self.workspace.restore_project(draft),
            DraftKind::District => self.workspace.restore_district(draft),
            DraftKind::Blocks if self.blocks.as_ref().is_some_and(Document::is_modified) => Err(
                Diagnostic::new("another level is open, so it waits for the next start"),
            ),
            DraftKind::Blocks => {
                self.open_blocks(draft.path.as_deref().unwrap_or(Path::new(&draft.name)))?;
                draft.read(&()).map(|(edited, base)| {
                    if let Some(blocks) = &mut self.blocks {
                        blocks.rebase("Recover", edited, base, &());
                    }
                })
            }
        };
        restored.map_err(|error| {
            Diagnostic::new(format!(
                "{} cannot be restored here: {}",
                draft.name, error.cause
            ))
            .in_file(&orphan.file)
        })
    }
}

/// The text of a file, if it has runs that a tester has saved or sent.
fn saved_runs(path: &Path) -> Option<String> {
    let source = disk::read(path).ok()?.text;
    (format::extension(path) != "ron" && phone::text::holds_runs(&source)).then_some(source)
}
