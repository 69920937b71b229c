//! Taking districts out of a project, and bringing them back.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Workspace;
use super::names::FileName;
use super::trash::TrashEntry;
use crate::editor::{Document, DocumentId, Draft, OpenDistrict, Orphan, Unsaved, starter};
use crate::format::{Diagnostic, FileError, disk};

/// A district that has been taken out of the project.
pub struct Deleted {
    /// `None` if it was deleted before the project was opened.
    district: Option<OpenDistrict>,
    entry: Option<TrashEntry>,
    removal: Removal,
}

impl Deleted {
    /// One that was in the trash when the project was opened.
    pub const fn earlier(entry: TrashEntry) -> Self {
        Self {
            district: None,
            entry: Some(entry),
            removal: Removal::Delete,
        }
    }

    /// Its document's id, if it was deleted since the project was opened.
    pub fn id(&self) -> Option<DocumentId> {
        self.district.as_ref().map(OpenDistrict::id)
    }

    /// The district, if it had no trash to go to.
    pub fn without_copy(&self) -> Option<&OpenDistrict> {
        self.district
            .as_ref()
            .filter(|_| self.entry.is_none() && self.removal == Removal::Delete)
    }

    /// Goes along with a renamed folder. `moved` gives the new place of a path.
    pub fn follow_folder(&mut self, moved: impl Fn(&Path) -> Option<PathBuf>) {
        if let Some(entry) = &mut self.entry
            && let Some(home) = moved(&entry.home)
        {
            entry.home = home;
        }
    }
}

/// Why a district is taken out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Removal {
    Delete,
    /// Its addition is undone, so unless it has a file, only Redo needs it.
    Undo,
}

impl Workspace {
    /// Puts in the trash the districts that were deleted before the project had a folder.
    pub(in crate::editor) fn fill_trash(&mut self) -> Result<(), FileError> {
        for index in 0..self.deleted.len() {
            if let Some(district) = self.deleted[index].without_copy() {
                self.deleted[index].entry = self.put_in_trash(district)?;
            }
        }
        Ok(())
    }

    /// Takes districts out of the list, and leaves their files alone.
    pub(super) fn close(&mut self, ids: &[DocumentId]) {
        for &id in ids {
            if let Some(index) = self.index_of(id) {
                self.take(index);
            }
        }
    }

    fn take(&mut self, index: usize) -> OpenDistrict {
        let district = self.districts.remove(index);
        let current = if index < self.current {
            self.current - 1
        } else {
            self.current
        };
        self.current = current.min(self.districts.len().saturating_sub(1));
        district
    }

    pub(super) fn remove(&mut self, id: DocumentId, removal: Removal) -> Result<(), FileError> {
        let Some(index) = self.index_of(id) else {
            return Ok(());
        };
        let district = &self.districts[index];
        let is_only_undone = removal == Removal::Undo && district.document.path().is_none();
        let entry = if is_only_undone {
            None
        } else {
            self.put_in_trash(district)?
        };
        let district = Some(self.take(index));
        self.deleted.push(Deleted {
            district,
            entry,
            removal,
        });
        self.tidy();
        Ok(())
    }

    /// The edits go first, so that a failure leaves the district where it was.
    fn put_in_trash(&self, district: &OpenDistrict) -> Result<Option<TrashEntry>, FileError> {
        let document = &district.document;
        let unsaved = document.unsaved();
        let suggested = self
            .folder()
            .map(|folder| folder.join(self.suggested_name(district.district())));
        let Some(home) = document.existing_path().or(suggested.as_deref()) else {
            return Ok(None);
        };
        if unsaved.is_none() && document.existing_path().is_none() {
            return Ok(None);
        }
        let entry = TrashEntry::reserve(&self.storage, home)?;
        if let Some(unsaved) = unsaved {
            let draft = Draft::new(
                &Unsaved {
                    path: None,
                    ..unsaved
                },
                None,
                self.project(),
            );
            draft.save(&self.storage, &entry.edits())?;
        }
        if let Some(path) = document.existing_path()
            && let Err(error) = self.storage.rename(path, &entry.file())
        {
            _ = self.storage.remove(&entry.edits());
            return Err(error);
        }
        Ok(Some(entry))
    }

    /// Brings back a deleted district, and shows it. If its name or number is taken, it goes last.
    pub(super) fn put_back(&mut self, index: usize) -> Result<DocumentId, FileError> {
        let entry = self.deleted[index].entry.clone();
        let mut path = None;
        if let Some(entry) = entry.as_ref().filter(|entry| disk::is_taken(&entry.file())) {
            let home = self.free_home(&entry.home);
            self.storage.rename(&entry.file(), &home)?;
            path = Some(home);
        }
        let edits = entry
            .map(|entry| entry.edits())
            .filter(|file| file.exists())
            .map(Orphan::at);
        let project = Arc::clone(self.project());
        let legend = &project.book.legend;
        let id = match self.deleted.remove(index).district {
            Some(mut district) => {
                match &path {
                    Some(path) => district.document.follow(path, legend),
                    None if district.document.path().is_some() => district.document.detach(),
                    None => {}
                }
                let id = district.id();
                self.districts.push(district);
                id
            }
            None => self.open_from_trash(path.as_deref(), edits.as_ref())?,
        };
        self.restored.extend(edits);
        self.select(id);
        if let [first, second] = &self.districts[..] {
            let other = if first.id() == id { second } else { first };
            // It only stood in while the project was empty.
            if other.document.is_untouched_copy() && **other.district() == starter::template() {
                self.close(&[other.id()]);
            }
        }
        self.refresh();
        Ok(id)
    }

    fn open_from_trash(
        &mut self,
        path: Option<&Path>,
        edits: Option<&Orphan>,
    ) -> Result<DocumentId, FileError> {
        let legend = self.legend();
        let read = |orphan: &Orphan| {
            orphan
                .draft
                .clone()?
                .read_district(legend)
                .map_err(|error| error.in_file(&orphan.file))
        };
        let document = match (path, edits.map(read).transpose()?) {
            (Some(path), edits) => {
                let mut document = Document::open(path, legend)?;
                if let Some((edited, base)) = edits {
                    document.rebase("Restore", edited, base, legend);
                }
                document
            }
            (None, Some((edited, _))) => Document::draft("Restore", edited),
            (None, None) => {
                return Err(
                    Diagnostic::new("no longer holds that district").in_file(Path::new(".trash"))
                );
            }
        };
        Ok(self.push(document))
    }

    /// `home`, or a path at the end of the campaign if its name or number is taken.
    pub(super) fn free_home(&self, home: &Path) -> PathBuf {
        let name = FileName::of(home);
        let paths = self
            .districts
            .iter()
            .filter_map(|district| district.document.path());
        let numbers: Vec<u32> = paths
            .filter_map(|path| FileName::of(path).number())
            .collect();
        if !disk::is_taken(home)
            && name
                .number()
                .is_none_or(|number| !numbers.contains(&number))
        {
            return home.to_owned();
        }
        home.with_file_name(self.free_name(&name.title))
    }
}
