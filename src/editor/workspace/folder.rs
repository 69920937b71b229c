//! A project's folder, which can be found again after it is renamed.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use file_id::FileId;

/// What tells a folder from all others. A system may reuse the id alone.
#[derive(Clone, PartialEq)]
struct Identity(FileId, Option<SystemTime>);

impl Identity {
    fn of(path: &Path) -> Option<Self> {
        let folder = path.symlink_metadata().ok().filter(|it| it.is_dir())?;
        Some(Self(
            file_id::get_file_id(path).ok()?,
            folder.created().ok(),
        ))
    }
}

/// A folder's path, and the identity of each folder on it.
#[derive(Clone)]
pub struct Folder {
    path: PathBuf,
    identities: Vec<Option<Identity>>,
}

impl Folder {
    /// The folder that is at `path` now.
    pub fn new(path: PathBuf) -> Self {
        Self {
            identities: path.ancestors().map(Identity::of).collect(),
            path,
        }
    }

    /// Where it was last seen.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Where a file of `old` is, now that `old` has become this folder.
    pub fn moved_from(&self, old: &Self, file: &Path) -> Option<PathBuf> {
        Some(self.path.join(file.strip_prefix(&old.path).ok()?))
    }

    /// Where it is now, if it or a folder above it has been renamed.
    pub fn renamed(&self) -> Option<PathBuf> {
        let ancestors = self.path.ancestors().zip(&self.identities);
        let (missing, identity) = ancestors.take_while(|(path, _)| !path.exists()).last()?;
        let identity = identity.as_ref()?;
        let mut siblings = fs::read_dir(missing.parent()?)
            .ok()?
            .flatten()
            .map(|entry| entry.path());
        let found = siblings.find(|path| Identity::of(path).as_ref() == Some(identity))?;
        Some(
            found
                .iter()
                .chain(self.path.strip_prefix(missing).ok()?)
                .collect(),
        )
    }
}
