//! Opening what a path names. The reading is done on another thread.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Outcome;
use crate::editor::errands::Hold;
use crate::editor::{BlocksText, CloseReason, Document, Editor, Import, Workspace};
use crate::format::{self, FileError, Format, Project, disk, district_files, replay};
use crate::phone;

/// Of the files that a project could not open, this many are named at once.
const MAX_NAMED: usize = 3;

/// What a path turns out to name.
enum Named {
    /// A project, and perhaps one of its districts.
    Project {
        folder: PathBuf,
        file: Option<PathBuf>,
    },
    /// A district of the project that is open.
    OwnDistrict,
    Replay,
    /// Runs that a tester has saved or sent.
    Runs(String),
    /// A file of another form. It says whether its folder has rules to read it by.
    Foreign {
        has_rules: bool,
    },
}

impl Named {
    fn by(path: &Path, open_folder: Option<PathBuf>) -> Result<Self, FileError> {
        let folder = disk::folder_of(path).to_owned();
        Ok(if path.is_dir() {
            Self::Project {
                folder: path.to_owned(),
                file: None,
            }
        } else if Project::is_file(path) {
            Self::Project { folder, file: None }
        } else if format::extension(path) == replay::EXTENSION {
            Self::Replay
        } else if let Some(source) = saved_runs(path) {
            Self::Runs(source)
        } else if Format::of(path) != Ok(Format::Ron) {
            let has_rules = open_folder.is_none() && Project::path_in(&folder)?.exists();
            Self::Foreign { has_rules }
        } else if open_folder.is_some() && disk::canonical(&folder).ok() == open_folder {
            Self::OwnDistrict
        } else {
            // A file that does not read must not cost the designer the open project.
            format::open(path)?;
            Self::Project {
                folder,
                file: Some(path.to_owned()),
            }
        })
    }
}

impl Editor {
    /// Opens a folder, a district, a file to import, a replay or testers' runs.
    pub(super) fn open(&mut self, path: &Path) {
        let path = path.to_owned();
        let open_folder = self.workspace.folder().map(Path::to_owned);
        let look = move || Named::by(&path, open_folder).map(|named| (named, path));
        self.errands.start(Hold::Opening, look, |editor, found| {
            let (named, path) = found?;
            editor.open_named(named, path)
        });
    }

    /// A level that does not exist yet starts empty.
    pub(super) fn open_blocks(&mut self, path: &Path) -> Result<(), FileError> {
        let path =
            disk::canonical(disk::folder_of(path))?.join(path.file_name().unwrap_or_default());
        if disk::is_taken(&path) {
            self.blocks = Some(Document::open(&path, &())?);
        } else {
            self.blocks
                .insert(Document::copy("New", BlocksText::default()))
                .follow(&path, &());
        }
        Ok(())
    }

    pub(super) fn open_replay(&mut self, path: &Path) {
        let path = path.to_owned();
        let read = move || replay::load(&path);
        self.errands.start(Hold::All, read, |editor, run| {
            editor.show_replay(&run?);
            Ok(())
        });
    }

    /// Puts a folder's project in place of the open one, shows `file`, and goes on with `then`.
    pub(super) fn open_project(
        &mut self,
        folder: PathBuf,
        file: Option<PathBuf>,
        then: impl FnOnce(&mut Self) -> Outcome + Send + 'static,
    ) {
        let storage = self.host.storage.clone();
        let read = move || Workspace::open(&storage, &folder);
        self.errands
            .start(Hold::Opening, read, |editor, workspace| {
                let mut workspace = workspace?;
                workspace.restored = std::mem::take(&mut editor.workspace.restored);
                editor.workspace = workspace;
                editor.blocks = None;
                editor.bots.plays_campaign = None;
                match file {
                    Some(file) => editor.workspace.open_file(&file)?,
                    None => {
                        for error in editor.workspace.unreadable().take(MAX_NAMED) {
                            editor.notices.error(error);
                        }
                    }
                }
                then(editor)
            });
    }

    /// Opens the last project, or else a `districts` folder here. With neither, the built-in copies stay.
    pub(super) fn open_usual_project(&mut self) {
        let last = self.prefs.recent.first().cloned();
        let last_file = self.prefs.last_file.clone();
        let look = move || {
            let has_districts =
                |folder: &PathBuf| district_files(folder).is_ok_and(|files| !files.is_empty());
            let mut folders = last.into_iter().chain(["districts".into()]);
            let folder = folders.find(has_districts)?;
            let file = last_file.filter(|file| file.parent() == Some(&folder) && file.exists());
            Some((folder, file))
        };
        self.errands.start(Hold::Opening, look, |editor, found| {
            if let Some((folder, file)) = found {
                editor.open_project(folder, file, |_| Ok(()));
            }
            Ok(())
        });
    }

    /// Goes on with a command once the editor has caught up with what other programs have done to its files.
    pub(super) fn after_refreshing(&mut self, then: impl FnOnce(&mut Self) + Send + 'static) {
        let whereabouts = self.workspace.whereabouts();
        let blocks = self.blocks.as_ref().and_then(Document::path);
        let blocks = blocks.map(Path::to_owned);
        let read = move || {
            let level = blocks.map(|path| Document::<BlocksText>::read_file(&path));
            (whereabouts.read(), level)
        };
        self.errands
            .start(Hold::Files, read, |editor, (reading, level)| {
                editor.workspace.take_in(reading);
                if let Some((blocks, found)) = editor.blocks.as_mut().zip(level) {
                    blocks.observe(found, &());
                }
                editor.testers.refresh();
                then(editor);
                Ok(())
            });
    }

    fn open_named(&mut self, named: Named, path: PathBuf) -> Outcome {
        match named {
            Named::Project { folder, file } => {
                self.request_close(CloseReason::Open { folder, file })
            }
            Named::OwnDistrict => self.workspace.open_file(&path)?,
            Named::Replay => self.open_replay(&path),
            Named::Runs(source) => self.take_runs(&source, Some(&path))?,
            // With no project open, a file is read by the one that it lies in.
            Named::Foreign { has_rules: true } if self.unsaved().is_empty() => {
                self.open_project(disk::folder_of(&path).to_owned(), None, |editor| {
                    editor.import_file(path);
                    Ok(())
                });
            }
            Named::Foreign { .. } => self.import_file(path),
        }
        Ok(())
    }

    fn import_file(&mut self, path: PathBuf) {
        let project = Arc::clone(self.workspace.project());
        let read = move || Import::file(&path, &project);
        self.errands.start(Hold::All, read, Self::import);
    }
}

/// The text of a file, if it has runs that a tester has saved or sent.
fn saved_runs(path: &Path) -> Option<String> {
    let source = disk::read(path).ok()?.text;
    (format::extension(path) != "ron" && phone::text::holds_runs(&source)).then_some(source)
}
