//! A district being edited, and how it stands to its file.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::SystemTime;

use super::History;
use crate::district::{District, Legend};
use crate::format::disk::{self, TextFile};
use crate::format::{FileError, Project, ron, stem};

/// Stays the same when a document is renamed or moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct DocumentId(pub u64);

/// A cheap sign that a file has changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FileStamp(Option<(SystemTime, u64)>);

impl FileStamp {
    pub fn of(path: &Path) -> Self {
        Self(
            std::fs::metadata(path)
                .ok()
                .and_then(|file| Some((file.modified().ok()?, file.len()))),
        )
    }
}

/// What another program has done to the file.
#[derive(Clone, Debug)]
pub enum ExternalChange {
    /// It was rewritten while there were edits here, so the designer must choose.
    Changed(TextFile, Arc<District>),
    Unreadable(FileError),
    Deleted,
}

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("{} has changed on disk, and was not overwritten", .0.display())]
    Conflict(PathBuf),
    #[error(transparent)]
    File(#[from] FileError),
}

#[derive(Clone, Debug)]
pub struct Document {
    pub id: DocumentId,
    pub history: History,
    path: Option<PathBuf>,
    /// What could be had again if the document were closed.
    kept: Option<Arc<District>>,
    /// The file as it was last read or written.
    file: Option<TextFile>,
    stamp: FileStamp,
    external_change: Option<ExternalChange>,
}

impl Document {
    /// New work, which exists nowhere else.
    pub fn draft(origin: &str, district: District) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let (id, history) = (
            DocumentId(NEXT.fetch_add(1, Ordering::Relaxed)),
            History::new(origin, Arc::new(district)),
        );
        Self {
            id,
            history,
            path: None,
            kept: None,
            file: None,
            stamp: FileStamp::default(),
            external_change: None,
        }
    }

    /// A copy of something built in, so closing it unchanged loses nothing.
    pub fn copy(origin: &str, district: District) -> Self {
        let draft = Self::draft(origin, district);
        Self {
            kept: Some(Arc::clone(draft.district())),
            ..draft
        }
    }

    pub fn open(path: &Path, legend: &Legend) -> Result<Self, FileError> {
        let stamp = FileStamp::of(path);
        let (file, district) = read(path, legend)?;
        Ok(Self {
            path: Some(path.to_owned()),
            file: Some(file),
            stamp,
            ..Self::copy("Open", district)
        })
    }

    pub fn district(&self) -> &Arc<District> {
        self.history.current()
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub const fn has_file(&self) -> bool {
        self.path.is_some() && !matches!(self.external_change, Some(ExternalChange::Deleted))
    }

    /// As it was last saved or opened.
    pub const fn saved(&self) -> Option<&Arc<District>> {
        self.kept.as_ref()
    }

    pub const fn external_change(&self) -> Option<&ExternalChange> {
        self.external_change.as_ref()
    }

    pub fn is_modified(&self) -> bool {
        self.external_change.is_some() || self.has_edits()
    }

    fn has_edits(&self) -> bool {
        self.kept
            .as_ref()
            .is_none_or(|kept| !Arc::ptr_eq(kept, self.district()) && kept != self.district())
    }

    /// Catches up with the file. Without edits here, a rewritten file is loaded as a step that can be undone.
    pub fn refresh(&mut self, legend: &Legend) {
        if self
            .path()
            .is_some_and(|path| FileStamp::of(path) != self.stamp)
        {
            self.reread(legend);
        }
    }

    fn reread(&mut self, legend: &Legend) {
        let Some(path) = &self.path else { return };
        self.stamp = FileStamp::of(path);
        self.external_change = match read(path, legend) {
            Ok((file, _)) if Some(&file) == self.file.as_ref() => None,
            Ok((file, district)) => Some(ExternalChange::Changed(file, Arc::new(district))),
            Err(_) if !path.exists() => Some(ExternalChange::Deleted),
            Err(error) => Some(ExternalChange::Unreadable(error)),
        };
        match &self.external_change {
            Some(ExternalChange::Changed(..)) if !self.has_edits() => self.take_theirs(),
            Some(ExternalChange::Changed(_, theirs))
                if theirs == self.district() || Some(theirs) == self.saved() =>
            {
                self.keep_mine()
            }
            _ => {}
        }
    }

    /// Takes up edits that were made to `base`. If the file has moved on since, the designer must choose.
    pub(super) fn recover(&mut self, edited: District, base: Option<District>, legend: &Legend) {
        self.history.edit("Recover", |district| *district = edited);
        if self.saved().map(Arc::as_ref) != base.as_ref() {
            (self.kept, self.file) = (base.map(Arc::new), None);
            self.reread(legend);
        }
    }

    /// Settles a conflict by loading the file. Undo brings the edits back.
    pub fn take_theirs(&mut self) {
        if let Some(ExternalChange::Changed(_, theirs)) = &self.external_change {
            self.history
                .edit("Reload from disk", |district| district.clone_from(theirs));
            self.keep_mine();
        }
    }

    /// Settles a conflict by leaving the edits to be saved over the file.
    pub fn keep_mine(&mut self) {
        if let Some(ExternalChange::Changed(file, theirs)) = self
            .external_change
            .take_if(|it| matches!(it, ExternalChange::Changed(..)))
        {
            (self.file, self.kept) = (Some(file), Some(theirs));
        }
    }

    /// Saves to `path`. If that is the document's own file, another program's changes are not overwritten.
    pub fn save(&mut self, path: &Path, legend: &Legend) -> Result<(), SaveError> {
        if self.path() == Some(path) {
            self.reread(legend);
            match self.external_change {
                Some(ExternalChange::Changed(..) | ExternalChange::Unreadable(_)) => {
                    return Err(SaveError::Conflict(path.to_owned()));
                }
                None if !self.has_edits() => return Ok(()),
                None | Some(ExternalChange::Deleted) => {}
            }
        }
        Ok(self.overwrite(path, legend)?)
    }

    /// Saves whatever is at `path` now.
    pub fn overwrite(&mut self, path: &Path, legend: &Legend) -> Result<(), FileError> {
        self.history.seal();
        self.file = Some(ron::save(
            path,
            self.district(),
            legend,
            self.file.as_ref(),
        )?);
        (self.kept, self.external_change) = (Some(Arc::clone(self.district())), None);
        (self.path, self.stamp) = (Some(path.to_owned()), FileStamp::of(path));
        Ok(())
    }

    /// Moves the file, never over another.
    pub(super) fn move_file(&mut self, to: &Path, legend: &Legend) -> Result<(), FileError> {
        let Some(from) = self.path().filter(|&from| from != to) else {
            return Ok(());
        };
        Project::refuse_as_district(to)?;
        let moved = if to.symlink_metadata().is_ok() {
            Err(std::io::ErrorKind::AlreadyExists.into())
        } else {
            std::fs::rename(from, to)
        };
        moved.map_err(|error| {
            disk::failed(
                &format!("cannot be moved to {}", to.display()),
                from,
                &error,
            )
        })?;
        // A file with no name in it is named after itself.
        self.kept = self
            .file
            .as_ref()
            .and_then(|file| ron::read(&file.text, &stem(to), legend).ok())
            .map(Arc::new);
        self.path = Some(to.to_owned());
        Ok(())
    }
}

fn read(path: &Path, legend: &Legend) -> Result<(TextFile, District), FileError> {
    let file = disk::read(path)?;
    let district = ron::read(&file.text, &stem(path), legend)
        .map_err(|diagnostic| diagnostic.in_file(path))?;
    Ok((file, district))
}
