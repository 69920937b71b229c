//! Saving, and the commands that are given a path.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Outcome;
use super::export::Edits;
use crate::editor::errands::Hold;
use crate::editor::export::write_page;
use crate::editor::notices::Topic;
use crate::editor::{
    CloseReason, Comparison, Content, Document, DocumentId, Editor, Output, Prompt, Purpose,
    SaveError, write_district,
};
use crate::format::{self, FileError, Storage, replay, stem, text};
use crate::render::Rasterizer;

/// Pixels along a tile's side in an exported picture.
const PICTURE_TILE: u32 = 48;

/// How a conflict between edits and a file is settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resolution {
    KeepMine,
    TakeTheirs,
    /// Saves over a file that no longer reads.
    Overwrite,
}

/// A command that writes files, or asks which.
#[derive(Clone, Debug, PartialEq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum FileCommand {
    Save,
    SaveAll,
    Export,
    CopyForChat,
    /// Asks for a path.
    #[strum(to_string = "{0}")]
    Ask(Purpose),
    /// Answers [`Prompt::Path`].
    UsePath(Purpose, PathBuf),
    /// Answers [`Prompt::Conflict`].
    Resolve(DocumentId, Resolution),
}

impl Editor {
    pub(super) fn can_apply_file(&self, command: &FileCommand) -> bool {
        *command != FileCommand::Ask(Purpose::SaveReplay) || self.has_replay()
    }

    pub(super) fn apply_file(&mut self, command: FileCommand) -> Outcome {
        match command {
            FileCommand::Save if self.blocks.is_some() => _ = self.save_blocks(),
            FileCommand::Save => {
                self.workspace.refresh();
                match self.workspace.destination(self.current().id()) {
                    Some(path) => self.save_as(&path),
                    None => self.prompt = Some(Prompt::Path(Purpose::SaveAs)),
                }
            }
            FileCommand::SaveAll => self.save_all(None)?,
            FileCommand::Export if self.workspace.folder().is_none() => {
                self.prompt = Some(Prompt::Path(Purpose::ExportFolder));
            }
            FileCommand::Export => self.after_refreshing(|editor| editor.export(Edits::Included)),
            FileCommand::CopyForChat => {
                let text = text::for_chat(self.district(), &self.workspace.project().book);
                self.outputs.push(Output::CopyText(text));
                self.notices
                    .info("Copied. Pasting it into Burrow opens it.");
            }
            FileCommand::Ask(purpose) => self.prompt = Some(Prompt::Path(purpose)),
            FileCommand::UsePath(purpose, path) => {
                self.prompt = None;
                self.use_path(purpose, &path)?;
            }
            FileCommand::Resolve(id, resolution) => {
                self.prompt = None;
                self.resolve(id, resolution);
            }
        }
        Ok(())
    }

    /// Saves all that is modified, and then closes if nothing is left. With no `reason`, untouched
    /// built-in copies are given files too. One failure does not stop the others.
    pub(super) fn save_all(&mut self, reason: Option<CloseReason>) -> Outcome {
        let mut is_saved = self
            .blocks
            .as_ref()
            .is_none_or(|blocks| !blocks.is_modified())
            || self.save_blocks();
        if reason != Some(CloseReason::LeaveBlocks) {
            self.workspace.refresh();
            if self.workspace.folder().is_none()
                && (reason.is_none() || !self.workspace.unsaved().is_empty())
            {
                self.prompt = Some(Prompt::Path(Purpose::SaveFolder(reason)));
                return Ok(());
            }
            is_saved &= self.save_districts(reason.is_none());
            self.workspace.fill_trash()?;
        }
        if !is_saved {
            return Ok(());
        }
        let Some(reason) = reason else {
            self.after_saving("Saved all.");
            return Ok(());
        };
        if let Some(left) = self.at_risk(&reason).first() {
            let name = left.name();
            return Err(format!(
                "The Text tab of {name} does not read, so it was not saved. Mend it, or discard it."
            )
            .into());
        }
        if reason != CloseReason::LeaveBlocks {
            self.after_saving("Saved all.");
        }
        self.close(reason);
        Ok(())
    }

    /// Returns whether the project's settings are in their file.
    pub(super) fn save_project(&mut self) -> bool {
        let result = self.workspace.save_project();
        self.report_save(self.workspace.project.id(), result)
    }

    fn save_districts(&mut self, with_copies: bool) -> bool {
        let mut is_saved = self.save_project();
        let documents = self
            .workspace
            .districts
            .iter()
            .map(|district| &district.document);
        let wanted =
            documents.filter(|it| it.is_modified() || (with_copies && it.path().is_none()));
        for id in wanted.map(Document::id).collect::<Vec<_>>() {
            if let Some(path) = self.workspace.destination(id) {
                let result = self.workspace.save(id, &path);
                is_saved &= self.report_save(id, result);
            }
        }
        is_saved
    }

    fn save_as(&mut self, path: &Path) {
        let id = self.current().id();
        let result = self.workspace.save(id, path);
        // The district may use tiles that only the unsaved settings have.
        if self.report_save(id, result) && self.save_project() {
            let remark = if self.current().document.is_modified() {
                " The text that does not read yet is not in it."
            } else {
                ""
            };
            self.after_saving(&format!("{}{remark}", saved(path)));
        }
    }

    fn save_blocks(&mut self) -> bool {
        let Some(blocks) = &mut self.blocks else {
            return true;
        };
        let path = blocks.path().map(Path::to_owned).unwrap_or_default();
        let result = blocks.save(&self.host.storage, &path, &());
        let id = blocks.id();
        self.report_save(id, result)
    }

    /// Asks about a conflict, or shows an error until the document is saved. Returns whether it was.
    fn report_save(&mut self, id: DocumentId, result: Result<(), SaveError>) -> bool {
        if let Err(SaveError::Conflict(_)) = result
            && self.prompt.is_none()
        {
            self.prompt = Some(Prompt::Conflict(id));
            return false;
        }
        self.notices.report(Topic::Saving(id), result).is_some()
    }

    fn after_saving(&mut self, news: &str) {
        self.notices.info(news);
        if self.workspace.project().profile.on_save {
            self.export(Edits::LeftOut);
        }
    }

    fn resolve(&mut self, id: DocumentId, resolution: Resolution) {
        let storage = &self.host.storage;
        let project = Arc::clone(self.workspace.project());
        let is_project = self.workspace.project.id() == id;
        let result = if is_project {
            resolve(&mut self.workspace.project, resolution, storage, &[])
        } else if let Some(blocks) = self.blocks.as_mut().filter(|it| it.id() == id) {
            resolve(blocks, resolution, storage, &())
        } else if let Some(index) = self.workspace.index_of(id) {
            resolve(
                &mut self.workspace.districts[index].document,
                resolution,
                storage,
                &project.book.legend,
            )
        } else {
            return;
        };
        if self.notices.report(Topic::Saving(id), result).is_none() {
            return;
        }
        if is_project {
            self.save_project();
        } else if resolution == Resolution::Overwrite {
            self.after_saving("Saved.");
        }
    }

    fn use_path(&mut self, purpose: Purpose, path: &Path) -> Outcome {
        let project = Arc::clone(self.workspace.project());
        let district = Arc::clone(self.district());
        match purpose {
            Purpose::Open | Purpose::OpenFolder => self.open(path),
            Purpose::OpenBlocks => self.open_blocks(path)?,
            Purpose::OpenReplay => self.open_replay(path),
            Purpose::TesterReplays => self.load_testers(path)?,
            Purpose::Compare => {
                let name = stem(path);
                let path = path.to_owned();
                let read = move || format::read(&path, &project, None);
                self.errands.start(Hold::All, read, |editor, district| {
                    let district = Arc::new(district?);
                    editor.workspace.current_mut().comparison =
                        Some(Comparison::File { name, district });
                    Ok(())
                });
            }
            Purpose::SaveAs => {
                self.workspace.refresh();
                self.save_as(path);
            }
            Purpose::SaveFolder(reason) => {
                self.workspace.set_folder(path)?;
                self.save_all(reason)?;
            }
            Purpose::ExportFolder => {
                self.workspace.set_folder(path)?;
                self.save_all(None)?;
                self.export(Edits::Included);
            }
            Purpose::SavePage => {
                let open = self.workspace.districts.iter();
                let districts: Vec<_> = open.map(|it| Arc::clone(it.district())).collect();
                self.write_output(path, move |storage, path| {
                    write_page(storage, path, districts.iter().map(|it| &**it), &project)
                });
            }
            Purpose::SaveCopy => self.write_output(path, move |storage, path| {
                write_district(storage, path, &district, &project, None, path)
            }),
            Purpose::SavePicture => self.write_output(path, move |storage, path| {
                let mut rasterizer = Rasterizer::new(&project.book.legend, PICTURE_TILE);
                storage.write(path, &rasterizer.png(&district))
            }),
            Purpose::SaveReplay => {
                if let Some(run) = self.replay() {
                    self.write_output(path, move |storage, path| replay::save(storage, path, &run));
                }
            }
        }
        Ok(())
    }

    /// Makes a file that is no document's, on another thread, and then says so.
    fn write_output(
        &mut self,
        path: &Path,
        write: impl FnOnce(&Storage, &Path) -> Result<(), FileError> + Send + 'static,
    ) {
        let storage = self.host.storage.clone();
        let path = path.to_owned();
        let work = move || write(&storage, &path).map(|()| saved(&path));
        self.errands.start(Hold::Files, work, |editor, news| {
            editor.notices.info(news?);
            Ok(())
        });
    }
}

fn resolve<T: Content>(
    document: &mut Document<T>,
    resolution: Resolution,
    storage: &Storage,
    context: &T::Context,
) -> Result<(), FileError> {
    match resolution {
        Resolution::KeepMine => document.keep_mine(),
        Resolution::TakeTheirs => document.take_theirs(),
        Resolution::Overwrite => {
            if let Some(path) = document.path().map(Path::to_owned) {
                document.overwrite(storage, &path, context)?;
            }
        }
    }
    Ok(())
}

fn saved(path: &Path) -> String {
    format!("Saved {}.", path.file_name().unwrap_or_default().display())
}
