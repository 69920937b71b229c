//! Offering and restoring the work that earlier editors left behind.

use std::path::{Path, PathBuf};

use super::Outcome;
use crate::editor::errands::Hold;
use crate::editor::{Document, Draft, DraftKind, Editor, Orphan, Prompt};
use crate::format::{Diagnostic, FileError, disk};

impl Editor {
    /// Asks about the recovery copies that are `wanted`, if there are any.
    pub(super) fn offer_recovery(&mut self, wanted: impl Fn(&Orphan) -> bool + Send + 'static) {
        self.orphans.clear();
        self.prompt.take_if(|prompt| *prompt == Prompt::Recover);
        let Some(data_folder) = self
            .host
            .data_folder
            .clone()
            .filter(|_| self.prompt.is_none())
        else {
            return;
        };
        let find = move || {
            Orphan::find_all(&data_folder)
                .into_iter()
                .filter(wanted)
                .collect()
        };
        self.errands
            .start(Hold::All, find, |editor, orphans: Vec<Orphan>| {
                if !orphans.is_empty() {
                    editor.prompt = Some(Prompt::Recover);
                    editor.orphans = orphans;
                }
                Ok(())
            });
    }

    /// The same for those whose drafts can be read, and are `wanted`.
    pub(super) fn offer_drafts(&mut self, wanted: impl Fn(&Draft) -> bool + Send + 'static) {
        self.offer_recovery(move |orphan| orphan.draft.as_ref().is_ok_and(&wanted));
    }

    /// Restores the work of one project: the open one if it has any. The rest waits for its own.
    pub(super) fn recover(&mut self) -> Outcome {
        let orphans = std::mem::take(&mut self.orphans);
        let folders: Vec<PathBuf> = orphans.iter().filter_map(project_of).collect();
        if let Some(first) = folders.first()
            && !folders.iter().any(|it| self.is_project_folder(it))
            && self.unsaved().is_empty()
        {
            self.open_project(first.clone(), None, |editor| editor.restore_all(orphans));
            return Ok(());
        }
        self.restore_all(orphans)
    }

    fn is_project_folder(&self, folder: &Path) -> bool {
        disk::canonical(folder).is_ok_and(|folder| self.workspace.folder() == Some(&folder))
    }

    fn restore_all(&mut self, orphans: Vec<Orphan>) -> Outcome {
        for orphan in orphans {
            if let Some(folder) =
                project_of(&orphan).filter(|folder| !self.is_project_folder(folder))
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

/// The folder of the project that a copy belongs to, if that is still there.
fn project_of(orphan: &Orphan) -> Option<PathBuf> {
    let draft = orphan.draft.as_ref().ok()?;
    let is_a_project = |folder: &PathBuf| draft.kind != DraftKind::Blocks && folder.is_dir();
    draft.folder.clone().filter(is_a_project)
}
