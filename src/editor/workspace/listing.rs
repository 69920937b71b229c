//! A project's files as they are on the disk. Any thread can read them, since that needs no document.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::folder::Folder;
use crate::editor::{DistrictContent, Document};
use crate::format::disk::{self, TextFile};
use crate::format::{FileError, Project, district_files};

/// What is at a path: `None` if nothing is.
pub type Found = Result<Option<TextFile>, FileError>;

/// Some districts' files.
#[derive(Default)]
pub struct Listing(pub BTreeMap<PathBuf, Found>);

impl Listing {
    fn read(paths: BTreeSet<PathBuf>) -> Self {
        let read = |path: PathBuf| {
            let found = Document::<DistrictContent>::read_file(&path);
            (path, found)
        };
        let paths = Vec::from_iter(paths).into_par_iter();
        Self(paths.with_min_len(64).map(read).collect())
    }

    /// The text at a path, if it could be read.
    pub fn text(&self, path: &Path) -> Option<&TextFile> {
        self.0.get(path)?.as_ref().ok()?.as_ref()
    }

    /// Whether anything is at a path.
    pub fn exists(&self, path: &Path) -> bool {
        !matches!(self.0.get(path), None | Some(Ok(None)))
    }

    /// Whether a document's file is no longer as it was read or written.
    pub fn has_changed(&self, document: &Document<DistrictContent>) -> bool {
        document
            .path()
            .is_some_and(|path| self.text(path) != document.file())
    }
}

/// Where a workspace's files were last seen.
pub struct Whereabouts {
    pub(super) folder: Option<Folder>,
    /// The files of the open districts, which need not be in the folder.
    pub(super) open: Vec<PathBuf>,
}

/// All of a workspace's files at one moment.
pub struct Reading {
    /// Where the folder is now, if it has been renamed.
    pub(super) renamed: Option<Folder>,
    /// The project's own file. With the whole folder gone it is `None`, since a missing file would mean the
    /// default rules.
    pub(super) project: Option<Result<(PathBuf, Found), FileError>>,
    pub(super) districts: Listing,
    pub(super) variants: Listing,
}

impl Whereabouts {
    /// Reads every file, since a file can change and keep its size and time.
    pub fn read(mut self) -> Reading {
        let renamed = self.follow_folder();
        let folder = self.folder.as_ref().map(Folder::path);
        let read_project = |folder| {
            let path = Project::path_in(folder)?;
            let found = Document::<Arc<Project>>::read_file(&path);
            Ok((path, found))
        };
        let in_folder = folder.and_then(|folder| district_files(folder).ok());
        let paths = in_folder.into_iter().flatten().chain(self.open.clone());
        Reading {
            renamed,
            project: folder.filter(|it| it.is_dir()).map(read_project),
            districts: Listing::read(paths.collect()),
            variants: self.read_variants(),
        }
    }

    /// Reads the variants of every district.
    pub(super) fn read_variants(&self) -> Listing {
        let own = self.folder.as_ref().map(Folder::path);
        let others = self.open.iter().map(|path| disk::folder_of(path));
        let mut folders: Vec<&Path> = own.into_iter().chain(others).collect();
        folders.dedup_by_key(|folder| folder.as_os_str());
        let files = |folder: &Path| district_files(&folder.join(Project::VARIANTS));
        Listing::read(folders.into_iter().flat_map(files).flatten().collect())
    }

    fn follow_folder(&mut self) -> Option<Folder> {
        let old = self.folder.as_ref()?;
        let new = Folder::new(old.renamed()?);
        for path in &mut self.open {
            if let Some(moved) = new.moved_from(old, path) {
                *path = moved;
            }
        }
        self.folder = Some(new.clone());
        Some(new)
    }
}
