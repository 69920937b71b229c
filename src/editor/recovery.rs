//! Copies of unsaved work, in the user's data folder.
//!
//! Each running editor has a folder of its own, and holds a lock on a file in it. The system lets
//! go of the lock when the process ends, however it ends, which is how a later start tells work
//! that was left behind from work that another editor has open.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Document, DocumentId, Workspace};
use crate::district::District;
use crate::format::{self, Diagnostic, FileError, Project, disk, district_files};

const LOCK: &str = "lock";

/// One unsaved district, as it is stored.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Draft {
    pub name: String,
    pub path: Option<PathBuf>,
    pub folder: Option<PathBuf>,
    /// The text of its `project.ron`, for the tiles that it may use.
    project: String,
    /// The text of its `.ron`.
    district: String,
    /// The same of the district as it was saved, which tells whether the file has changed since.
    base: Option<String>,
}

/// What a recovery copy needs of a document.
#[derive(Clone)]
pub struct Unsaved {
    id: DocumentId,
    path: Option<PathBuf>,
    district: Arc<District>,
    base: Option<Arc<District>>,
}

/// By identity, since the window asks on every frame.
impl PartialEq for Unsaved {
    fn eq(&self, other: &Self) -> bool {
        let identity = |it: &Self| {
            (
                it.id,
                Arc::as_ptr(&it.district),
                it.base.as_ref().map(Arc::as_ptr),
            )
        };
        identity(self) == identity(other) && self.path == other.path
    }
}

impl From<&Document> for Unsaved {
    fn from(document: &Document) -> Self {
        Self {
            id: document.id,
            path: document.path().map(Path::to_owned),
            district: Arc::clone(document.district()),
            base: document.saved().cloned(),
        }
    }
}

pub struct Recovery {
    folder: PathBuf,
    _lock: File,
    written: HashMap<DocumentId, Unsaved>,
}

impl Recovery {
    pub fn start(root: &Path) -> Result<Self, FileError> {
        let claim = || {
            fs::create_dir_all(root)?;
            let folder = tempfile::Builder::new()
                .prefix("editor-")
                .tempdir_in(root)?
                .keep();
            let lock = File::create(folder.join(LOCK))?;
            lock.lock()?;
            Ok(Self {
                folder,
                _lock: lock,
                written: HashMap::new(),
            })
        };
        claim()
            .map_err(|error: io::Error| disk::failed("cannot hold recovery copies", root, &error))
    }

    /// Makes the copies be those of `unsaved` and no others.
    pub fn keep(
        &mut self,
        unsaved: &[Unsaved],
        folder: Option<&Path>,
        project: &Project,
    ) -> Result<(), FileError> {
        let file = |id: DocumentId| self.folder.join(format!("{}.ron", id.0));
        for (id, _) in self
            .written
            .extract_if(|id, _| unsaved.iter().all(|document| document.id != *id))
        {
            _ = fs::remove_file(file(id));
        }
        for document in unsaved {
            let district = &document.district;
            if self.written.get(&document.id) == Some(document) {
                continue;
            }
            // RON holds only Unicode paths; a draft with another comes back untitled.
            let [path, folder] = [document.path.as_deref(), folder]
                .map(|it| it.filter(|it| it.to_str().is_some()).map(Path::to_owned));
            let draft = Draft {
                name: district.name.clone(),
                path,
                folder,
                project: project.write(),
                district: format::ron::write(district),
                base: document.base.as_deref().map(format::ron::write),
            };
            let text = ron::to_string(&draft)
                .map_err(|error| Diagnostic::new(error).in_file(&self.folder))?;
            disk::write(&file(document.id), text.as_bytes())?;
            self.written.insert(document.id, document.clone());
        }
        Ok(())
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        if self.written.is_empty() {
            _ = fs::remove_dir_all(&self.folder);
        }
    }
}

/// A draft whose editor is gone. While this lives, no other editor is offered it.
pub struct Orphan {
    pub draft: Draft,
    file: PathBuf,
    _lock: Arc<File>,
}

impl Orphan {
    pub fn find_all(root: &Path) -> Vec<Self> {
        let mut orphans = Vec::new();
        for folder in fs::read_dir(root)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path())
        {
            let Some(lock) = File::open(folder.join(LOCK))
                .ok()
                .filter(|lock| lock.try_lock().is_ok())
                .map(Arc::new)
            else {
                continue;
            };
            let Ok(files) = district_files(&folder) else {
                continue;
            };
            let is_stale = fs::metadata(&folder)
                .and_then(|it| it.modified())
                .is_ok_and(|it| it.elapsed().is_ok_and(|age| age.as_secs() > 60));
            if files.is_empty() && is_stale {
                _ = fs::remove_dir_all(&folder);
            }
            orphans.extend(files.into_iter().filter_map(|file| {
                let draft =
                    ron::from_str(&disk::read_at_most(&file, 16 * disk::MIB).ok()?.text).ok()?;
                Some(Self {
                    draft,
                    file,
                    _lock: Arc::clone(&lock),
                })
            }));
        }
        orphans
    }

    /// Puts the draft into the workspace as an unsaved edit. No real file is touched.
    pub fn restore(&self, workspace: &mut Workspace) -> Result<(), FileError> {
        let Draft {
            name,
            path,
            project,
            district,
            base,
            ..
        } = &self.draft;
        let in_file = |diagnostic: Diagnostic| {
            Diagnostic::new(format!(
                "{name} cannot be restored here: {}",
                diagnostic.cause
            ))
            .in_file(&self.file)
        };
        if workspace.folder().is_none() {
            workspace.set_project(Project::read(project).map_err(in_file)?)?;
        }
        let legend = workspace.legend().clone();
        let read = |text: &String| format::ron::read(text, name, &legend);
        let district = read(district).map_err(in_file)?;
        if path
            .as_ref()
            .is_some_and(|path| workspace.open_file(path).is_ok())
            && !workspace.current().is_modified()
        {
            workspace.current_mut().recover(
                district,
                base.as_ref().and_then(|base| read(base).ok()),
                &legend,
            );
        } else {
            workspace.add(Document::draft("Recover", district));
        }
        Ok(())
    }

    pub fn discard(self) {
        _ = fs::remove_file(self.file);
    }
}
