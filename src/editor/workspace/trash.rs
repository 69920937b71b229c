//! Where deleted districts wait, inside their project's folder. A file is named `STEM.NUMBER.ron`
//! there, and any unsaved edits are beside it as `STEM.NUMBER.unsaved`.

use std::path::{Path, PathBuf};

use crate::format::{FileError, Storage, disk, stem};

const FOLDER: &str = ".trash";

/// One deleted district's place in the trash.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TrashEntry {
    number: u32,
    /// Where its file lay, or would have.
    pub home: PathBuf,
}

impl TrashEntry {
    /// A free place for the district whose file is `home`.
    pub fn reserve(storage: &Storage, home: &Path) -> Result<Self, FileError> {
        let project = disk::folder_of(home);
        storage.create_folder(&project.join(FOLDER))?;
        let number = contents(project)
            .last()
            .map_or(1, |last| last.number.saturating_add(1));
        Ok(Self {
            number,
            home: home.to_owned(),
        })
    }

    /// Where its file is, if it had one.
    pub fn file(&self) -> PathBuf {
        self.path("ron")
    }

    /// Where its unsaved edits are, if it had any.
    pub fn edits(&self) -> PathBuf {
        self.path("unsaved")
    }

    fn path(&self, extension: &str) -> PathBuf {
        let name = format!("{}.{}.{extension}", stem(&self.home), self.number);
        disk::folder_of(&self.home).join(FOLDER).join(name)
    }
}

/// What is in a project's trash, the earliest deleted first.
pub fn contents(project: &Path) -> Vec<TrashEntry> {
    let entry = |path: &PathBuf| {
        let name = stem(path);
        let (name, number) = name.rsplit_once('.')?;
        Some(TrashEntry {
            number: number.parse().ok()?,
            home: project.join(format!("{name}.ron")),
        })
    };
    let files = disk::list(&project.join(FOLDER)).unwrap_or_default();
    let mut entries: Vec<TrashEntry> = files.iter().filter_map(entry).collect();
    entries.sort();
    entries.dedup();
    entries
}
