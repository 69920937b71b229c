//! Something that is being edited, and how it stands to its file.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use super::{AnyContent, Content, History};
use crate::format::disk::{self, TextFile};
use crate::format::{FileError, Storage, stem};

/// Names a document. It stays the same when the document is renamed or moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct DocumentId(pub u64);

/// What another program has done to a document's file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ExternalChange {
    /// It was rewritten while there were edits here, so the designer must choose.
    Conflict,
    Unreadable(FileError),
    Deleted,
}

/// Why a document was not saved.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("{} has changed on disk, and was not overwritten", .0.display())]
    Conflict(PathBuf),
    #[error(transparent)]
    File(#[from] FileError),
}

/// What a recovery copy needs of a modified document.
#[derive(Clone, Debug, PartialEq)]
pub struct Unsaved {
    pub id: DocumentId,
    pub path: Option<PathBuf>,
    pub content: AnyContent,
    pub base: Option<AnyContent>,
    /// The other side of a conflict that has not been settled.
    pub theirs: Option<AnyContent>,
}

impl Unsaved {
    /// What to call it in a list.
    pub fn name(&self) -> String {
        match &self.content {
            AnyContent::District(content) => content.district.name.clone(),
            AnyContent::Project(_) => "The project's rules".to_owned(),
            AnyContent::Blocks(_) => self.path.as_deref().map(stem).unwrap_or_default(),
        }
    }
}

/// A district, a project's settings or a Breaking Block level, with its history and its file.
#[derive(Clone, Debug)]
pub struct Document<T> {
    id: DocumentId,
    pub(super) history: History<T>,
    path: Option<PathBuf>,
    /// What could be had again if the document were closed.
    base: Option<T>,
    /// The file as it was last read or written.
    file: Option<TextFile>,
    /// The file as someone else last wrote it. Each save starts from this rather than from our own
    /// last save, so that a comment is back in its place when a change is undone.
    model: Option<TextFile>,
    external_change: Option<ExternalChange>,
    /// The other side of a conflict.
    theirs: Option<(TextFile, T)>,
}

impl<T: Content> Document<T> {
    /// New work, which exists nowhere else.
    pub(super) fn draft(origin: &str, content: T) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self {
            id: DocumentId(NEXT.fetch_add(1, Ordering::Relaxed)),
            history: History::new(origin, content),
            path: None,
            base: None,
            file: None,
            model: None,
            external_change: None,
            theirs: None,
        }
    }

    /// A copy of something built in, so that closing it unchanged loses nothing.
    pub(super) fn copy(origin: &str, content: T) -> Self {
        Self {
            base: Some(content.clone()),
            ..Self::draft(origin, content)
        }
    }

    pub(super) fn open(path: &Path, context: &T::Context) -> Result<Self, FileError> {
        let file = match Self::read_file(path)? {
            Some(file) => file,
            None => disk::read(path)?,
        };
        Self::from_file(path, file, context)
    }

    pub(super) fn from_file(
        path: &Path,
        file: TextFile,
        context: &T::Context,
    ) -> Result<Self, FileError> {
        let content =
            T::parse(&file.text, &stem(path), context).map_err(|error| error.in_file(path))?;
        Ok(Self {
            path: Some(path.to_owned()),
            model: Some(file.clone()),
            file: Some(file),
            ..Self::copy("Open", content)
        })
    }

    /// Its name, which outlasts a move.
    pub const fn id(&self) -> DocumentId {
        self.id
    }

    /// What it holds now.
    pub fn content(&self) -> &T {
        self.history.current()
    }

    /// What it held when it was last saved or opened.
    pub const fn base(&self) -> Option<&T> {
        self.base.as_ref()
    }

    /// Its steps.
    pub const fn history(&self) -> &History<T> {
        &self.history
    }

    /// Where its file is, or was.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Where its file is.
    pub fn existing_path(&self) -> Option<&Path> {
        self.path()
            .filter(|_| self.external_change != Some(ExternalChange::Deleted))
    }

    /// What another program has done to its file, unless that has been taken in.
    pub const fn external_change(&self) -> Option<&ExternalChange> {
        self.external_change.as_ref()
    }

    /// Whether it holds edits that are in no file. What other programs do never makes it so.
    pub fn is_modified(&self) -> bool {
        self.base() != Some(self.content())
    }

    /// Whether it is a copy of something built in, with no edits and no file.
    pub(super) fn is_untouched_copy(&self) -> bool {
        self.path.is_none() && !self.is_modified()
    }

    pub(super) fn unsaved(&self) -> Option<Unsaved> {
        self.is_modified().then(|| Unsaved {
            id: self.id,
            path: self.path.clone(),
            content: self.content().clone().into(),
            base: self.base.clone().map(Into::into),
            theirs: self.theirs.as_ref().map(|(_, it)| it.clone().into()),
        })
    }

    pub(super) const fn file(&self) -> Option<&TextFile> {
        self.file.as_ref()
    }

    /// The file as it was last seen, even if that is in conflict with the edits.
    pub(super) fn last_seen(&self) -> Option<&TextFile> {
        self.theirs.as_ref().map(|(file, _)| file).or(self.file())
    }

    /// Catches up with the file. With no edits here, a rewritten file loads as a step that can be undone.
    pub(super) fn refresh(&mut self, context: &T::Context) {
        if let Some(path) = &self.path {
            self.observe(Self::read_file(path), context);
        }
    }

    /// Like [`Self::refresh`], given what is at its path.
    pub(super) fn observe(
        &mut self,
        found: Result<Option<TextFile>, FileError>,
        context: &T::Context,
    ) {
        let Some(path) = &self.path else { return };
        self.theirs = None;
        self.external_change = match found {
            Ok(file) if file == self.file => None,
            Ok(None) => Some(ExternalChange::Deleted),
            Ok(Some(file)) => match T::parse(&file.text, &stem(path), context) {
                Ok(content) => {
                    self.theirs = Some((file, content));
                    Some(ExternalChange::Conflict)
                }
                Err(error) => Some(ExternalChange::Unreadable(error.in_file(path))),
            },
            Err(error) => Some(ExternalChange::Unreadable(error)),
        };
        let Some((_, theirs)) = &self.theirs else {
            return;
        };
        if !self.is_modified() {
            self.take_theirs();
        } else if *theirs == self.content().savable() || Some(theirs) == self.base() {
            self.keep_mine();
        }
    }

    /// Takes up edits that were made to `base`. If the file has moved on since, that is a conflict.
    pub(super) fn rebase(&mut self, name: &str, edited: T, base: Option<T>, context: &T::Context) {
        self.history.edit(name, edited);
        if self.base != base
            && let Some(path) = &self.path
        {
            // Stands in for the file that the edits were made to.
            let text = base
                .as_ref()
                .and_then(|base| base.to_text(None, &stem(path), context).ok());
            self.file = Some(TextFile {
                text: text.unwrap_or_default(),
                ..TextFile::default()
            });
            self.base = base;
            self.refresh(context);
        }
    }

    /// Settles a conflict by loading the file. Undo brings the edits back.
    pub(super) fn take_theirs(&mut self) {
        if let Some((_, theirs)) = &self.theirs {
            self.history.edit("Reload from disk", theirs.clone());
            self.keep_mine();
        }
    }

    /// Settles a conflict by leaving the edits to be saved over the file.
    pub(super) fn keep_mine(&mut self) {
        if let Some((file, theirs)) = self.theirs.take() {
            self.model = Some(file.clone());
            self.file = Some(file);
            self.base = Some(theirs);
            self.external_change = None;
        }
    }

    /// Saves to `path`. If that is its own file, another program's changes are not overwritten.
    pub(super) fn save(
        &mut self,
        storage: &Storage,
        path: &Path,
        context: &T::Context,
    ) -> Result<(), SaveError> {
        if self.path() == Some(path) {
            self.refresh(context);
            match self.external_change {
                Some(ExternalChange::Conflict | ExternalChange::Unreadable(_)) => {
                    return Err(SaveError::Conflict(path.to_owned()));
                }
                None if self.file.is_some() && self.base == Some(self.content().savable()) => {
                    return Ok(());
                }
                None | Some(ExternalChange::Deleted) => {}
            }
        }
        Ok(self.overwrite(storage, path, context)?)
    }

    /// Saves over whatever is at `path` now.
    pub(super) fn overwrite(
        &mut self,
        storage: &Storage,
        path: &Path,
        context: &T::Context,
    ) -> Result<(), FileError> {
        let name = stem(path);
        let write = |model: Option<&TextFile>| {
            self.content()
                .to_text(model.map(|file| &*file.text), &name, context)
        };
        // An old model may use a tile that the project has dropped since.
        let is_readable = |file: &&TextFile| T::parse(&file.text, &name, context).is_ok();
        let model = self.model.iter().chain(&self.file).find(is_readable);
        let text = match write(model) {
            // Under another name, the comments that cannot be kept are still in the old file.
            Err(_) if self.path() != Some(path) => write(None),
            text => text,
        };
        let file = TextFile {
            text: text.map_err(|error| error.in_file(path))?,
            encoding: model.map(|file| file.encoding).unwrap_or_default(),
        };
        file.save(storage, path)?;
        self.history.seal();
        self.base = Some(self.content().savable());
        self.file = Some(file);
        self.path = Some(path.to_owned());
        self.external_change = None;
        self.theirs = None;
        Ok(())
    }

    /// Gives it the path that its file has moved to, or will be made at.
    pub(super) fn follow(&mut self, path: &Path, context: &T::Context) {
        let is_renamed = self.path().is_some_and(|old| stem(old) != stem(path));
        self.path = Some(path.to_owned());
        // A district's file with no name in it is named after itself.
        if is_renamed
            && let Some(file) = &self.file
            && let Ok(base) = T::parse(&file.text, &stem(path), context)
        {
            if !self.is_modified() {
                self.history.edit("Follow the file's name", base.clone());
            }
            self.base = Some(base);
        }
    }

    /// Takes it off its file, and leaves it as new work.
    pub(super) fn detach(&mut self) {
        self.path = None;
        self.base = None;
        self.file = None;
        self.external_change = None;
        self.theirs = None;
    }

    /// What is at a path: `None` if nothing is.
    pub(super) fn read_file(path: &Path) -> Result<Option<TextFile>, FileError> {
        match disk::read(path) {
            Err(_) if !disk::is_taken(path) => Ok(T::when_missing().map(|text| TextFile {
                text,
                ..TextFile::default()
            })),
            result => result.map(Some),
        }
    }
}
