//! The open project: its districts, and what can be done to them as files.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::{Document, DocumentId, SaveError, starter, trash};
use crate::district::{District, Legend};
use crate::format::{self, Diagnostic, FileError, Project, disk, district_files, stem};

/// How many of the districts that were deleted before a project was opened can be restored in the editor.
const MAX_RESTORED: usize = 20;

#[derive(Debug)]
pub struct Workspace {
    folder: Option<PathBuf>,
    project: Arc<Project>,
    /// Never empty.
    documents: Vec<Document>,
    current: usize,
    /// Files of the folder that could not be opened.
    pub unreadable: Vec<FileError>,
    /// Each with the path that it had.
    deleted: Vec<(Document, Option<PathBuf>)>,
}

impl Workspace {
    /// The five districts, as copies that have no file yet.
    pub fn built_in() -> Self {
        Self::new(
            None,
            Project::default(),
            starter::campaign()
                .map(|it| Document::copy("Built-in copy", it))
                .into(),
        )
    }

    fn new(folder: Option<PathBuf>, project: Project, documents: Vec<Document>) -> Self {
        Self {
            folder,
            project: Arc::new(project),
            documents,
            current: 0,
            unreadable: Vec::new(),
            deleted: Vec::new(),
        }
    }

    pub fn open(folder: &Path) -> Result<Self, FileError> {
        let folder = folder
            .canonicalize()
            .map_err(|error| disk::failed("cannot be opened", folder, &error))?;
        let mut workspace = Self::new(Some(folder.clone()), Project::load(&folder)?, Vec::new());
        workspace.open_new_files(district_files(&folder)?);
        workspace.never_empty();
        let trashed = trash::contents(&folder);
        workspace.deleted = (trashed[trashed.len().saturating_sub(MAX_RESTORED)..].iter())
            .filter_map(|it| {
                Some((
                    Document::open(&it.path, workspace.legend()).ok()?,
                    Some(it.home.clone()),
                ))
            })
            .collect();
        Ok(workspace)
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    pub const fn project(&self) -> &Arc<Project> {
        &self.project
    }

    pub fn legend(&self) -> &Legend {
        &self.project.book.legend
    }

    pub fn documents(&self) -> &[Document] {
        &self.documents
    }

    pub const fn index(&self) -> usize {
        self.current
    }

    pub fn current(&self) -> &Document {
        &self.documents[self.current]
    }

    pub fn current_mut(&mut self) -> &mut Document {
        &mut self.documents[self.current]
    }

    pub fn get_mut(&mut self, index: usize) -> &mut Document {
        &mut self.documents[index]
    }

    pub fn index_of(&self, id: DocumentId) -> Option<usize> {
        self.documents.iter().position(|document| document.id == id)
    }

    pub fn modified(&self) -> impl Iterator<Item = &Document> {
        self.documents
            .iter()
            .filter(|document| document.is_modified())
    }

    pub fn select(&mut self, index: usize) {
        self.current_mut().history.seal();
        self.current = index.min(self.documents.len() - 1);
        self.documents[self.current].refresh(&self.project.book.legend);
    }

    pub fn add(&mut self, document: Document) {
        self.documents.push(document);
        self.select(usize::MAX);
    }

    /// Selects a `.ron` file's document, opening it if need be.
    pub fn open_file(&mut self, path: &Path) -> Result<(), FileError> {
        let path = resolved(path);
        match self
            .documents
            .iter()
            .position(|document| document.path() == Some(&path))
        {
            Some(index) => self.select(index),
            None => self.add(Document::open(&path, self.legend())?),
        }
        Ok(())
    }

    /// Catches up with what other programs have done in the folder.
    pub fn refresh(&mut self) {
        if let Some(folder) = self.folder.clone() {
            let project = Project::load(&folder).and_then(|project| {
                self.adopt(project)
                    .map_err(|it| it.in_file(&Project::path_in(&folder)))
            });
            self.open_new_files(district_files(&folder).unwrap_or_default());
            self.unreadable.extend(project.err());
        }
        self.documents
            .iter_mut()
            .for_each(|document| document.refresh(&self.project.book.legend));
    }

    fn open_new_files(&mut self, mut files: Vec<PathBuf>) {
        let known: HashSet<&Path> = self.documents.iter().filter_map(Document::path).collect();
        files.retain(|path| !known.contains(path.as_path()));
        let opened: Vec<_> = files
            .par_iter()
            .with_min_len(16)
            .map(|path| Document::open(path, self.legend()))
            .collect();
        self.unreadable.clear();
        for document in opened {
            match document {
                Ok(document) => self.documents.push(document),
                Err(error) => self.unreadable.push(error),
            }
        }
        self.sort();
    }

    /// Files in name order, then the drafts.
    fn sort(&mut self) {
        let current = self.documents.get(self.current).map(|document| document.id);
        self.documents
            .sort_by(|a, b| (a.path().is_none(), a.path()).cmp(&(b.path().is_none(), b.path())));
        self.current = current.and_then(|id| self.index_of(id)).unwrap_or(0);
    }

    fn never_empty(&mut self) {
        if self.documents.is_empty() {
            self.documents
                .push(Document::copy("New", starter::template()));
        }
        self.current = self.current.min(self.documents.len() - 1);
    }

    /// Changes the rules, tiles and export profile, and saves them.
    pub fn set_project(&mut self, project: Project) -> Result<(), FileError> {
        self.check_tiles(&project)
            .map_err(|diagnostic| diagnostic.in_file(Path::new(Project::FILE)))?;
        self.folder()
            .map_or(Ok(()), |folder| project.save(folder))?;
        self.project = Arc::new(project);
        Ok(())
    }

    fn adopt(&mut self, project: Project) -> Result<(), Diagnostic> {
        if project != *self.project {
            self.check_tiles(&project)?;
            self.project = Arc::new(project);
        }
        Ok(())
    }

    /// A district with a tile that its project has dropped could not be opened again.
    fn check_tiles(&self, project: &Project) -> Result<(), Diagnostic> {
        for district in self
            .documents
            .iter()
            .flat_map(|it| it.saved().into_iter().chain([it.district()]))
        {
            if let Some(glyph) = district.layout.unknown_glyph(&project.book.legend) {
                return Err(Diagnostic::new(format!(
                    "the tile '{glyph}' is still used by {}, or by its file",
                    district.name
                )));
            }
        }
        Ok(())
    }

    /// A free file name at the end of the campaign.
    pub fn suggested_name(&self, district: &District) -> String {
        let numbers = self
            .documents
            .iter()
            .filter_map(|document| split_number(&stem(document.path()?)).0.parse::<u32>().ok());
        let name = |number: u32| format!("{number:02}-{}.ron", slug(&district.name));
        let is_free = |name: &String| {
            self.folder()
                .is_none_or(|folder| folder.join(name).symlink_metadata().is_err())
        };
        (numbers.max().unwrap_or(0).saturating_add(1)..u32::MAX)
            .map(name)
            .find(is_free)
            .unwrap_or_default()
    }

    /// Where Save would write a document: its file, or else a new one in the project's folder.
    pub fn destination(&self, index: usize) -> Option<PathBuf> {
        let document = &self.documents[index];
        document.path().map(Path::to_owned).or_else(|| {
            Some(
                self.folder()?
                    .join(self.suggested_name(document.district())),
            )
        })
    }

    /// The first save of a workspace with no folder makes that file's folder the project.
    pub fn save(&mut self, id: DocumentId, path: &Path) -> Result<(), SaveError> {
        let (path, Some(index)) = (resolved(path), self.index_of(id)) else {
            return Ok(());
        };
        if self
            .documents
            .iter()
            .any(|other| other.id != id && other.path() == Some(&path))
        {
            return Err(Diagnostic::new(
                "another open district has this file; choose another name",
            )
            .in_file(&path)
            .into());
        }
        self.documents[index].save(&path, &self.project.book.legend)?;
        if self.folder.is_none() {
            self.set_folder(disk::folder_of(&path))?;
        }
        self.sort();
        Ok(())
    }

    /// Gives a workspace that has no folder one.
    pub fn set_folder(&mut self, folder: &Path) -> Result<(), FileError> {
        let folder = std::fs::create_dir_all(folder)
            .and_then(|()| folder.canonicalize())
            .map_err(|it| disk::failed("cannot be made", folder, &it))?;
        if *self.project != Project::default() {
            if Project::in_folder(&folder)?.is_some_and(|theirs| theirs != *self.project) {
                return Err(Diagnostic::new(
                    "holds other rules than those edited here; choose another folder",
                )
                .in_file(&Project::path_in(&folder)));
            }
            self.project.save(&folder)?;
        }
        self.folder = Some(folder);
        self.refresh();
        Ok(())
    }

    /// Saves all that is modified and, `with_copies`, all that has no file. One failure does not stop the others.
    pub fn save_all(&mut self, with_copies: bool) -> Vec<SaveError> {
        let unsaved = self.documents.iter().filter(|document| {
            document.is_modified() || (with_copies && document.path().is_none())
        });
        let ids: Vec<DocumentId> = unsaved.map(|document| document.id).collect();
        ids.into_iter()
            .filter_map(|id| self.save(id, &self.destination(self.index_of(id)?)?).err())
            .collect()
    }

    /// The documents that have files in the project's folder, each with its district as it is on the
    /// board or as it was saved.
    pub fn exported(&self, as_saved: bool) -> impl Iterator<Item = (&Document, &District)> {
        let is_here =
            |it: &&Document| it.has_file() && it.path().and_then(Path::parent) == self.folder();
        self.documents
            .iter()
            .filter(is_here)
            .filter_map(move |document| {
                Some((
                    document,
                    &**if as_saved {
                        document.saved()?
                    } else {
                        document.district()
                    },
                ))
            })
    }

    pub fn export(&self, as_saved: bool) -> Result<Vec<PathBuf>, FileError> {
        let folder = self.folder().ok_or_else(|| {
            Diagnostic::new("save the districts in a folder first").in_file(Path::new("export"))
        })?;
        let districts = self
            .exported(as_saved)
            .filter_map(|(document, district)| Some((document.path()?, district)));
        match self.unreadable.first() {
            Some(error) => Err(error.clone()),
            None => format::export(folder, &self.project, &districts.collect::<Vec<_>>()),
        }
    }

    /// Renames the current district and its file, which keeps its number.
    pub fn rename(&mut self, name: &str) -> Result<(), FileError> {
        let document = &mut self.documents[self.current];
        if let Some(path) = document.path() {
            let old = stem(path);
            let number = &old[..old.len() - split_number(&old).1.len()];
            document.move_file(
                &path.with_file_name(format!("{number}{}.ron", slug(name))),
                &self.project.book.legend,
            )?;
        }
        document
            .history
            .edit("Rename", |district| district.name = name.to_owned());
        self.sort();
        Ok(())
    }

    /// Moves the current district to another place in the campaign, numbering the files afresh.
    pub fn reorder(&mut self, to: usize) -> Result<(), FileError> {
        let document = self.documents.remove(self.current);
        self.current = to.min(self.documents.len());
        self.documents.insert(self.current, document);
        let renamed = self.renumber();
        self.sort();
        renamed
    }

    fn renumber(&mut self) -> Result<(), FileError> {
        let (legend, digits) = (
            &self.project.book.legend,
            self.documents.len().to_string().len().max(2),
        );
        let mut parked = Vec::new();
        let in_folder = self.documents.iter_mut().filter(|it| {
            it.path()
                .is_some_and(|path| path.parent() == self.folder.as_deref())
        });
        for (number, document) in (1..).zip(in_folder) {
            let Some(path) = document.path() else {
                continue;
            };
            let name = format!("{number:0digits$}-{}", split_number(&stem(path)).1);
            let target = path.with_file_name(format!("{name}.ron"));
            if target != path && target.exists() {
                // Two files that differ only by number are changing places.
                document.move_file(&target.with_file_name(format!("{name}-moving.ron")), legend)?;
                parked.push((document, target));
            } else {
                document.move_file(&target, legend)?;
            }
        }
        parked
            .into_iter()
            .try_for_each(|(document, target)| document.move_file(&target, legend))
    }

    /// Takes the current district out of the project. Its file, and a copy of any unsaved edits, go to the trash.
    pub fn delete(&mut self) -> Result<(), FileError> {
        let (document, legend) = (&mut self.documents[self.current], &self.project.book.legend);
        let path = document.path().map(Path::to_owned);
        if let Some(path) = path.as_ref().filter(|path| path.exists()) {
            document.move_file(
                &trash::free_place(disk::folder_of(path), &stem(path))?,
                legend,
            )?;
        }
        if let Some(folder) = self.folder.as_ref().filter(|_| document.is_modified()) {
            let place = trash::free_place(
                folder,
                &format!("{}-unsaved", slug(&document.district().name)),
            )?;
            format::ron::save(&place, document.district(), legend, None)?;
        }
        self.deleted
            .push((self.documents.remove(self.current), path));
        self.never_empty();
        Ok(())
    }

    pub fn can_undelete(&self) -> bool {
        !self.deleted.is_empty()
    }

    /// Brings back the latest deleted district, with its history. If its name is taken, it goes last.
    pub fn undelete(&mut self) -> Result<(), FileError> {
        if let Some((document, Some(home))) = self.deleted.last().filter(|(it, _)| it.has_file()) {
            let name = || home.with_file_name(self.suggested_name(document.district()));
            let (place, last) = (
                if home.exists() { name() } else { home.clone() },
                self.deleted.len() - 1,
            );
            self.deleted[last]
                .0
                .move_file(&place, &self.project.book.legend)?;
        }
        if let Some((document, _)) = self.deleted.pop() {
            self.add(document);
            self.sort();
        }
        Ok(())
    }
}

/// The folder is resolved but not the file, so that a link keeps its own name and place.
fn resolved(path: &Path) -> PathBuf {
    let folder = disk::folder_of(path).canonicalize();
    folder.map_or_else(
        |_| path.to_owned(),
        |folder| folder.join(path.file_name().unwrap_or_default()),
    )
}

/// "03-foundry" is "03" and "foundry".
fn split_number(stem: &str) -> (&str, &str) {
    let (number, rest) = stem.split_at(
        stem.find(|c: char| !c.is_ascii_digit())
            .unwrap_or(stem.len()),
    );
    rest.strip_prefix(['-', '_', ' '])
        .filter(|_| !number.is_empty())
        .map_or(("", stem), |rest| (number, rest))
}

/// A name made safe for a file.
pub fn slug(name: &str) -> String {
    let name: String = name.to_lowercase().chars().take(48).collect();
    let words: Vec<&str> = name
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    if words.is_empty() {
        "district".to_owned()
    } else {
        words.join("-")
    }
}
