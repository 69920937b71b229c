//! Putting a recovery copy back in the project, as unsaved edits. No real file is touched.

use std::path::Path;
use std::sync::Arc;

use super::Workspace;
use super::names::FileName;
use crate::editor::{DistrictContent, Document, Draft, OpenDistrict};
use crate::format::{Diagnostic, Project};

const STEP: &str = "Recover";

impl Workspace {
    pub(in crate::editor) fn restore_project(&mut self, draft: &Draft) -> Result<(), Diagnostic> {
        let (edited, base) = draft.read::<Arc<Project>>(&[])?;
        self.set_project(base.unwrap_or_default(), Project::clone(&edited))
    }

    pub(in crate::editor) fn restore_district(&mut self, draft: &Draft) -> Result<(), Diagnostic> {
        if self.folder.is_none() && !self.project.is_modified() {
            self.project
                .history
                .edit(STEP, Arc::new(Project::read(&draft.project)?));
        }
        let project = Arc::clone(self.project());
        let legend = &project.book.legend;
        let (edited, base) = draft.read_district(legend)?;
        if let Some(path) = draft.path.as_deref().filter(|path| path.exists()) {
            // If it does not read, the edits wait below with that error.
            _ = self.open_file(path);
        }
        let last_seen = draft.read_theirs(legend).or_else(|| base.clone());
        let id = match self.find_origin(draft.path.as_deref(), &edited, last_seen.as_ref()) {
            Some(index) => {
                self.districts[index]
                    .document
                    .rebase(STEP, edited, base, legend);
                self.districts[index].id()
            }
            None => {
                let mut document = Document::draft(STEP, edited.clone());
                let is_ours = |path: &&Path| {
                    self.is_in_folder(path)
                        && self.find_file(path).is_none()
                        && (path.exists() || self.free_home(path) == *path)
                };
                if let Some(path) = draft.path.as_deref().filter(is_ours)
                    && base.is_some()
                {
                    document.follow(path, legend);
                    document.rebase(STEP, edited, base, legend);
                }
                self.push(document)
            }
        };
        self.select(id);
        self.refresh();
        Ok(())
    }

    /// The unedited district that a copy was made from, even if its file has been renamed since. One
    /// that was both renamed and changed cannot be told from a namesake, so it is left alone.
    /// `last_seen` is what the file held when the copy was made.
    fn find_origin(
        &self,
        path: Option<&Path>,
        edited: &DistrictContent,
        last_seen: Option<&DistrictContent>,
    ) -> Option<usize> {
        let find = |is_it: &dyn Fn(&Document<DistrictContent>) -> bool| {
            let is_origin = |it: &OpenDistrict| !it.document.is_modified() && is_it(&it.document);
            self.districts.iter().position(is_origin)
        };
        let Some(path) = path else {
            // A built-in copy, or a draft that was saved just before the end.
            return find(&|it| it.path().is_none() && it.base() == last_seen)
                .or_else(|| find(&|it| it.content() == edited));
        };
        let has_title = |it: &Document<_>| {
            it.path()
                .is_some_and(|own| FileName::of(own).title == FileName::of(path).title)
        };
        let is_as_seen = |it: &Document<_>| it.path().is_some() && it.base() == last_seen;
        find(&|it| it.path() == Some(path) && is_as_seen(it))
            .or_else(|| find(&|it| has_title(it) && is_as_seen(it)))
            .or_else(|| find(&|it| it.path() == Some(path)))
            .or_else(|| find(&|it| !path.exists() && is_as_seen(it)))
    }
}
