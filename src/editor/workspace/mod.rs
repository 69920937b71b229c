//! The open project: its settings and its districts.

mod arrange;
mod delete;
mod folder;
mod listing;
mod moves;
mod names;
mod restore;
mod save;
mod sync;
mod trash;
mod variants;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::format::slug;
pub(super) use moves::finish_moves;

use self::arrange::ProjectStep;
use self::delete::Deleted;
use self::folder::Folder;
use self::listing::Listing;
use super::content::refuse_dropped_tiles;
use super::{
    DistrictContent, Document, DocumentId, ExternalChange, OpenDistrict, Orphan, Target, Unsaved,
    starter,
};
use crate::district::{District, Legend};
use crate::format::{Diagnostic, FileError, Project, Storage, disk};

/// A project's documents, and where their files are.
pub struct Workspace {
    storage: Storage,
    folder: Option<Folder>,
    pub(super) project: Document<Arc<Project>>,
    /// Never empty.
    pub(super) districts: Vec<OpenDistrict>,
    current: usize,
    /// Files of the folder that could not be opened.
    unreadable: Vec<FileError>,
    /// The districts' files that are outside the folder.
    elsewhere: Vec<PathBuf>,
    /// Those of every district, so that showing another reads nothing.
    variant_files: Listing,
    /// The earliest first.
    deleted: Vec<Deleted>,
    undo_steps: Vec<ProjectStep>,
    redo_steps: Vec<ProjectStep>,
    /// Copies whose work is back in a document. They go once that has a recovery copy of its own.
    pub(super) restored: Vec<Orphan>,
}

impl Workspace {
    /// The five districts, as copies that have no file yet.
    pub(super) fn built_in(storage: &Storage) -> Self {
        let mut workspace = Self::empty(storage, Document::copy("Built-in copy", Arc::default()));
        for district in starter::campaign() {
            workspace.push(Document::copy("Built-in copy", district.into()));
        }
        workspace
    }

    pub(super) fn open(storage: &Storage, folder: &Path) -> Result<Self, FileError> {
        let folder = disk::canonical(folder)?;
        disk::list(&folder)?;
        storage.sweep(&folder);
        let mut workspace = Self::empty(
            storage,
            Document::open(&Project::path_in(&folder)?, &[][..])?,
        );
        let unfinished = finish_moves(storage, &folder);
        workspace.deleted = trash::contents(&folder)
            .into_iter()
            .map(Deleted::earlier)
            .collect();
        workspace.folder = Some(Folder::new(folder));
        workspace.refresh();
        workspace.unreadable.extend(unfinished.err());
        Ok(workspace)
    }

    fn empty(storage: &Storage, project: Document<Arc<Project>>) -> Self {
        Self {
            storage: storage.clone(),
            folder: None,
            project,
            districts: Vec::new(),
            current: 0,
            unreadable: Vec::new(),
            elsewhere: Vec::new(),
            variant_files: Listing::default(),
            deleted: Vec::new(),
            undo_steps: Vec::new(),
            redo_steps: Vec::new(),
            restored: Vec::new(),
        }
    }

    /// The project's folder, once it has one.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_ref().map(Folder::path)
    }

    /// The project's rules, tiles and export profile.
    pub fn project(&self) -> &Arc<Project> {
        self.project.content()
    }

    /// What each glyph means in this project.
    pub fn legend(&self) -> &Legend {
        &self.project().book.legend
    }

    /// The districts: those with files in name order, and then the drafts.
    pub fn districts(&self) -> &[OpenDistrict] {
        &self.districts
    }

    /// The place of the district on the board.
    pub const fn index(&self) -> usize {
        self.current
    }

    /// The district on the board.
    pub fn current(&self) -> &OpenDistrict {
        &self.districts[self.current]
    }

    /// The place of a district.
    pub fn index_of(&self, id: DocumentId) -> Option<usize> {
        self.districts
            .iter()
            .position(|district| district.id() == id)
    }

    /// Why some files of the folder are not in the project.
    pub fn unreadable(&self) -> impl Iterator<Item = &FileError> {
        self.unreadable_rules().into_iter().chain(&self.unreadable)
    }

    /// Why the project's file was not taken in, while the rules are those that it held before.
    pub fn unreadable_rules(&self) -> Option<&FileError> {
        match self.project.external_change()? {
            ExternalChange::Unreadable(error) => Some(error),
            ExternalChange::Conflict | ExternalChange::Deleted => None,
        }
    }

    /// All the work that is in no file, deleted districts that have no trash to go to included.
    pub fn unsaved(&self) -> Vec<Unsaved> {
        let districts = self
            .districts
            .iter()
            .chain(self.deleted.iter().filter_map(Deleted::without_copy));
        let districts = districts.filter_map(|district| district.document.unsaved());
        self.project
            .unsaved()
            .into_iter()
            .chain(districts)
            .collect()
    }

    /// Says why `project` could not take the place of the present one.
    pub fn check_project(&self, project: &Project) -> Result<(), Diagnostic> {
        let contents = self.districts.iter().flat_map(|it| {
            it.document
                .base()
                .into_iter()
                .chain([it.document.content()])
        });
        let districts: Vec<Arc<District>> = contents
            .map(|content| Arc::clone(&content.district))
            .collect();
        refuse_dropped_tiles(project, &districts)?;
        project.rewrite(None).map(drop)
    }

    pub(super) fn target(&self) -> Target<'_> {
        let current = self.current();
        Target {
            layout: &current.district().layout,
            legend: self.legend(),
            selection: current.selection,
        }
    }

    pub(super) fn current_mut(&mut self) -> &mut OpenDistrict {
        &mut self.districts[self.current]
    }

    pub(super) fn select(&mut self, id: DocumentId) {
        if let Some(index) = self.index_of(id).filter(|&index| index != self.current) {
            self.current_mut().document.history.seal();
            self.current = index;
            self.tidy();
        }
    }

    /// Selects a `.ron` file's district, opening it if need be.
    pub(super) fn open_file(&mut self, path: &Path) -> Result<(), FileError> {
        let path = resolved(path);
        let id = match self.find_file(&path) {
            Some(index) => self.districts[index].id(),
            None => self.push(Document::open(&path, self.legend())?),
        };
        self.select(id);
        Ok(())
    }

    /// The files and folders in which a change would put the workspace out of date.
    pub(super) fn watched(&self) -> Vec<PathBuf> {
        let folder = self.folder().map(Path::to_owned);
        let variants = self.folder().map(|folder| folder.join(Project::VARIANTS));
        folder
            .into_iter()
            .chain(self.elsewhere.clone())
            .chain(variants)
            .collect()
    }

    fn is_in_folder(&self, path: &Path) -> bool {
        path.parent().map(Path::as_os_str) == self.folder().map(Path::as_os_str)
    }

    fn find_file(&self, path: &Path) -> Option<usize> {
        let has_it = |it: &OpenDistrict| {
            it.document
                .path()
                .is_some_and(|own| disk::is_same_name(own, path))
        };
        self.districts.iter().position(has_it)
    }

    fn push(&mut self, document: Document<DistrictContent>) -> DocumentId {
        let id = document.id();
        self.districts
            .push(OpenDistrict::new(document, self.project.content()));
        id
    }

    /// Puts the districts in order, and closes those whose file is gone and that hold no edits.
    /// The one on the board stays until another is chosen.
    fn tidy(&mut self) {
        let current = self.districts.get(self.current).map(OpenDistrict::id);
        self.districts.retain(|district| {
            let is_gone = district.document.external_change() == Some(&ExternalChange::Deleted);
            !is_gone || district.document.is_modified() || Some(district.id()) == current
        });
        if self.districts.is_empty() {
            self.push(Document::copy("New", starter::template().into()));
        }
        self.districts.sort_by(|a, b| {
            let [a, b] = [a, b].map(|district| district.document.path());
            (a.is_none(), a).cmp(&(b.is_none(), b))
        });
        self.current = current.and_then(|id| self.index_of(id)).unwrap_or(0);
        let files = self.districts.iter().filter_map(|it| it.document.path());
        let elsewhere = files.filter(|path| !self.is_in_folder(path));
        self.elsewhere = elsewhere.map(Path::to_owned).collect();
    }
}

/// A path with its folder resolved but not its file, so that a link keeps its own name and place.
fn resolved(path: &Path) -> PathBuf {
    match disk::canonical(disk::folder_of(path)) {
        Ok(folder) => folder.join(path.file_name().unwrap_or_default()),
        Err(_) => path.to_owned(),
    }
}
