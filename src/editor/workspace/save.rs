//! Saving a project's documents.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::folder::Folder;
use super::names::FileName;
use super::{Workspace, resolved, slug};
use crate::district::District;
use crate::editor::{Document, DocumentId, SaveError};
use crate::format::{Diagnostic, FileError, Project, disk};

impl Workspace {
    /// A free file name at the end of the campaign.
    pub fn suggested_name(&self, district: &District) -> String {
        self.free_name(&slug(&district.name))
    }

    pub(super) fn free_name(&self, title: &str) -> String {
        let paths = self
            .districts
            .iter()
            .filter_map(|district| district.document.path());
        let last = paths
            .filter_map(|path| FileName::of(path).number())
            .max()
            .unwrap_or(0);
        let mut names =
            (last.saturating_add(1)..u32::MAX).map(|number| format!("{number:02}-{title}.ron"));
        let is_free = |name: &String| {
            self.folder()
                .is_none_or(|folder| !disk::is_taken(&folder.join(name)))
        };
        names.find(is_free).unwrap_or_default()
    }

    /// Where Save would write a district: its file, or else a new one in the project's folder.
    pub(in crate::editor) fn destination(&self, id: DocumentId) -> Option<PathBuf> {
        let district = &self.districts[self.index_of(id)?];
        match district.document.path() {
            Some(path) => Some(path.to_owned()),
            None => Some(
                self.folder()?
                    .join(self.suggested_name(district.district())),
            ),
        }
    }

    /// Saves a district. The first save of a workspace with no folder makes that file's folder the project.
    pub(in crate::editor) fn save(&mut self, id: DocumentId, path: &Path) -> Result<(), SaveError> {
        let Some(index) = self.index_of(id) else {
            return Ok(());
        };
        let mut path = resolved(path);
        Project::refuse_as_district(&path)?;
        match self.find_file(&path) {
            Some(owner) if owner != index => {
                let error =
                    Diagnostic::new("another open district has this file; choose another name");
                return Err(error.in_file(&path).into());
            }
            // It may be spelled in another case.
            Some(_) => path = self.destination(id).unwrap_or(path),
            None => {}
        }
        let needs_folder = self.folder.is_none();
        if needs_folder {
            self.check_folder(disk::folder_of(&path))?;
        }
        let project = Arc::clone(self.project());
        self.districts[index]
            .document
            .save(&self.storage, &path, &project.book.legend)?;
        if needs_folder {
            self.set_folder(disk::folder_of(&path))?;
        }
        self.tidy();
        Ok(())
    }

    /// Saves the project's settings, if they are modified and have a folder.
    pub(in crate::editor) fn save_project(&mut self) -> Result<(), SaveError> {
        match self.project.path().map(Path::to_owned) {
            Some(path) if self.project.is_modified() => {
                self.project.save(&self.storage, &path, &[])
            }
            _ => Ok(()),
        }
    }

    /// Takes the changes that were made to `base`, keeping any that another program has made since.
    /// If the two clash, that is a conflict for the designer to settle.
    pub(in crate::editor) fn set_project(
        &mut self,
        base: Arc<Project>,
        edited: Project,
    ) -> Result<(), Diagnostic> {
        const STEP: &str = "Change the project";
        self.refresh();
        self.check_project(&edited)?;
        match edited
            .merge(&base, self.project())
            .filter(|merged| self.check_project(merged).is_ok())
        {
            Some(merged) => self.project.history.edit(STEP, Arc::new(merged)),
            None => self.project.rebase(STEP, Arc::new(edited), Some(base), &[]),
        }
        Ok(())
    }

    /// Gives a workspace that has no folder one. Its own settings are still to be saved there. If the
    /// folder has districts, they take the place of the built-in copies that were never edited.
    pub(in crate::editor) fn set_folder(&mut self, folder: &Path) -> Result<(), FileError> {
        self.storage.create_folder(folder)?;
        let folder = disk::canonical(folder)?;
        self.check_folder(&folder)?;
        self.folder = Some(Folder::new(folder));
        let open = self.districts.len();
        self.refresh();
        if self.districts.len() > open {
            let documents = self.districts.iter().map(|district| &district.document);
            let copies = documents.filter(|it| it.is_untouched_copy());
            self.close(&copies.map(Document::id).collect::<Vec<_>>());
        }
        Ok(())
    }

    fn check_folder(&self, folder: &Path) -> Result<(), FileError> {
        if self.project.is_modified()
            && Project::in_folder(folder)?.is_some_and(|theirs| theirs != **self.project())
        {
            let error =
                Diagnostic::new("holds other rules than those edited here; choose another folder");
            return Err(error.in_file(&Project::path_in(folder)?));
        }
        Ok(())
    }
}
