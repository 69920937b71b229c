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

use super::{AnyContent, Content, DistrictContent, DocumentId, Typing, Unsaved};
use crate::district::{Layout, Legend, Rgb, TeamTile, Tile};
use crate::format::{self, Diagnostic, FileError, Project, Storage, disk, district_files};

const FOLDER: &str = "recovery";
const LOCK: &str = "lock";
const MAX_SIZE: usize = 16 * disk::MIB;

/// What a [`Draft`] is a copy of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum DraftKind {
    Project,
    #[default]
    District,
    Blocks,
}

/// One unsaved document, as it is stored.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Draft {
    #[serde(default)]
    pub kind: DraftKind,
    pub name: String,
    pub path: Option<PathBuf>,
    /// The folder of the project that it was edited in.
    pub folder: Option<PathBuf>,
    /// The text of that project's `project.ron`, for the tiles that it may use.
    pub(super) project: String,
    /// The text of its file.
    #[serde(alias = "district")]
    text: String,
    /// The same as it was saved, which tells whether the file has changed since.
    base: Option<String>,
    /// What another program had made of the file, by which that can be found if it has been renamed.
    #[serde(default)]
    theirs: Option<String>,
    /// Typing in the Text tab that does not read yet.
    #[serde(default)]
    typing: Option<String>,
    /// The text of the district that the typing began from.
    #[serde(default)]
    typed_from: Option<String>,
}

impl Draft {
    pub(super) fn new(unsaved: &Unsaved, folder: Option<&Path>, project: &Project) -> Self {
        let text = |content: &AnyContent| match content {
            AnyContent::District(content) => format::ron::write(&content.district),
            AnyContent::Project(project) => project.write(),
            AnyContent::Blocks(text) => text.0.to_string(),
        };
        let (kind, typing) = match &unsaved.content {
            AnyContent::District(content) => (DraftKind::District, content.typing.as_ref()),
            AnyContent::Project(_) => (DraftKind::Project, None),
            AnyContent::Blocks(_) => (DraftKind::Blocks, None),
        };
        let project = match &unsaved.content {
            AnyContent::District(content) => with_stand_ins(project, &content.district.layout),
            AnyContent::Project(_) | AnyContent::Blocks(_) => project.clone(),
        };
        // RON holds only Unicode paths; a draft with another is matched by its content.
        let storable = |path: Option<&Path>| path?.to_str().map(PathBuf::from);
        Self {
            kind,
            name: unsaved.name(),
            path: storable(unsaved.path.as_deref()),
            folder: storable(folder),
            project: project.write(),
            text: text(&unsaved.content),
            base: unsaved.base.as_ref().map(text),
            theirs: unsaved.theirs.as_ref().map(text),
            typing: typing.map(|it| it.text.to_string()),
            typed_from: typing.map(|it| format::ron::write(&it.from)),
        }
    }

    /// The edited content, and the base that it was made from.
    pub(super) fn read<T: Content>(
        &self,
        context: &T::Context,
    ) -> Result<(T, Option<T>), Diagnostic> {
        let read = |text: &str| T::parse(text, &self.name, context);
        Ok((
            read(&self.text)?,
            self.base.as_deref().and_then(|base| read(base).ok()),
        ))
    }

    /// Like [`Self::read`], with the typing. A tile that the project has dropped comes back as it
    /// was, for the designer to replace.
    pub(super) fn read_district(
        &self,
        legend: &Legend,
    ) -> Result<(DistrictContent, Option<DistrictContent>), Diagnostic> {
        let (mut content, base) = self
            .read::<DistrictContent>(legend)
            .or_else(|_| self.read(&Project::read(&self.project)?.book.legend))?;
        let read = |text| format::ron::read(text, &self.name, legend).ok();
        let from = self.typed_from.as_deref().and_then(read);
        content.typing = self.typing.as_deref().map(|text| Typing {
            text: text.into(),
            from: from.map_or_else(|| Arc::clone(&content.district), Arc::new),
        });
        Ok((content, base))
    }

    /// The district that its file held, if that was in conflict with the edits.
    pub(super) fn read_theirs(&self, legend: &Legend) -> Option<DistrictContent> {
        DistrictContent::parse(self.theirs.as_deref()?, &self.name, legend).ok()
    }

    pub(super) fn load(path: &Path) -> Result<Self, FileError> {
        ron::from_str(&disk::read_at_most(path, MAX_SIZE)?.text).map_err(|error| {
            Diagnostic::new(format!("this copy of unsaved work is damaged: {error}")).in_file(path)
        })
    }

    pub(super) fn save(&self, storage: &Storage, path: &Path) -> Result<(), FileError> {
        let text = ron::to_string(self).map_err(|error| Diagnostic::new(error).in_file(path))?;
        disk::check_size(text.len(), MAX_SIZE).map_err(|error| error.in_file(path))?;
        storage.save(path, text.as_bytes())
    }
}

/// A project that can read `layout`, into which Undo may have brought back tiles that it dropped.
fn with_stand_ins(project: &Project, layout: &Layout) -> Project {
    let mut project = project.clone();
    while let Some(glyph) = layout.unknown_glyph(&project.book.legend) {
        let stand_in = TeamTile {
            glyph,
            name: "Dropped tile".to_owned(),
            colour: Rgb([128; 3]),
            acts_like: Tile::Wall,
            mirror: glyph,
        };
        match Legend::new([project.book.legend.team(), &[stand_in]].concat()) {
            Ok(legend) => project.book.legend = legend,
            Err(_) => break,
        }
    }
    project
}

/// This editor's folder of recovery copies.
pub(super) struct Recovery {
    storage: Storage,
    folder: PathBuf,
    _lock: File,
    written: HashMap<DocumentId, Unsaved>,
}

impl Recovery {
    /// Makes a new folder for this editor, and locks it.
    pub fn start(storage: &Storage, data_folder: &Path) -> Result<Self, FileError> {
        let root = data_folder.join(FOLDER);
        storage.create_folder(&root)?;
        let claim = || {
            let folder = tempfile::Builder::new()
                .prefix("editor-")
                .tempdir_in(&root)?
                .keep();
            let lock = File::create(folder.join(LOCK))?;
            lock.lock()?;
            Ok(Self {
                storage: storage.clone(),
                folder,
                _lock: lock,
                written: HashMap::new(),
            })
        };
        claim()
            .map_err(|error: io::Error| disk::failed("cannot hold recovery copies", &root, &error))
    }

    /// Makes the copies be those of `unsaved` and no others. One failure does not stop the rest,
    /// and whatever failed is tried again by the next call.
    pub fn keep(
        &mut self,
        unsaved: &[Unsaved],
        folder: Option<&Path>,
        project: &Project,
    ) -> Result<(), FileError> {
        let file = |id: DocumentId| self.folder.join(format!("{}.ron", id.0));
        let mut result = Ok(());
        for document in unsaved {
            if self.written.get(&document.id) == Some(document) {
                continue;
            }
            match Draft::new(document, folder, project).save(&self.storage, &file(document.id)) {
                Ok(()) => _ = self.written.insert(document.id, document.clone()),
                Err(error) => result = Err(error),
            }
        }
        let is_wanted = |id: &DocumentId| unsaved.iter().any(|document| document.id == *id);
        let unwanted: Vec<DocumentId> = self
            .written
            .keys()
            .copied()
            .filter(|id| !is_wanted(id))
            .collect();
        for id in unwanted {
            match self.storage.remove(&file(id)) {
                Ok(()) => _ = self.written.remove(&id),
                Err(error) => result = Err(error),
            }
        }
        result
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        if self.written.is_empty() {
            _ = fs::remove_dir_all(&self.folder);
        }
    }
}

/// A recovery copy whose editor is gone. While this lives, no other editor is offered it.
pub struct Orphan {
    /// The copy, or why it cannot be read.
    pub draft: Result<Draft, FileError>,
    pub(super) file: PathBuf,
    _lock: Option<Arc<File>>,
}

impl Orphan {
    /// A copy that lies outside the data folder.
    pub(super) fn at(file: PathBuf) -> Self {
        Self {
            draft: Draft::load(&file),
            file,
            _lock: None,
        }
    }

    /// Every copy that no running editor holds, a project's rules before its districts.
    pub(super) fn find_all(data_folder: &Path) -> Vec<Self> {
        let mut orphans = Vec::new();
        for entry in fs::read_dir(data_folder.join(FOLDER))
            .into_iter()
            .flatten()
            .flatten()
        {
            let folder = entry.path();
            // Opened for writing, since NFS refuses to lock a file that is open only for reading.
            let Ok(lock) = File::options().write(true).open(folder.join(LOCK)) else {
                continue;
            };
            if lock.try_lock().is_err() {
                continue;
            }
            let Ok(files) = district_files(&folder) else {
                continue;
            };
            if files.is_empty() && is_older_than_a_minute(&folder) {
                _ = fs::remove_dir_all(&folder);
            }
            let lock = Arc::new(lock);
            orphans.extend(files.into_iter().map(|file| Self {
                _lock: Some(Arc::clone(&lock)),
                ..Self::at(file)
            }));
        }
        orphans.sort_by_key(|orphan| orphan.draft.as_ref().ok().map(|draft| draft.kind));
        orphans
    }
}

/// A younger folder may belong to an editor that has yet to lock it.
fn is_older_than_a_minute(folder: &Path) -> bool {
    let modified = fs::metadata(folder).and_then(|folder| folder.modified());
    modified.is_ok_and(|time| time.elapsed().is_ok_and(|age| age.as_secs() > 60))
}
