//! Opening, importing, saving and exporting from the window.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::ViewportCommand;
use rayon::prelude::*;

use super::Editor;
use super::blocks::Preview;
use super::dialogs::{Dialog, GlyphTable, PathDialog, Purpose};
use super::panels::Comparison;
use super::safety::RECOVERY;
use crate::analysis::count;
use crate::district::{District, SIZE};
use crate::editor::{Document, Orphan, SaveError, Stamp, Workspace};
use crate::format::{
    self, Dialect, FileError, Format, Project, disk, district_files, replay, stem, text,
};
use crate::render::Rasterizer;

const PICTURE_TILE: u32 = 48;

/// Something that closes the open districts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CloseReason {
    Quit,
    /// A project's folder, and perhaps a file in it.
    Open(PathBuf, Option<PathBuf>),
}

impl Editor {
    /// With no path: the last project, or else a `districts` folder here, or else the built-in copies.
    pub(super) fn start(&mut self, path: Option<PathBuf>) {
        let has_districts =
            |folder: &&Path| district_files(folder).is_ok_and(|files| !files.is_empty());
        let usual = self
            .prefs
            .recent
            .first()
            .map(PathBuf::as_path)
            .into_iter()
            .chain([Path::new("districts")])
            .find(has_districts);
        match (path, usual) {
            (Some(path), _) => self.open(&path),
            (None, Some(folder)) => {
                let file = self
                    .prefs
                    .last_file
                    .clone()
                    .filter(|file| file.parent() == Some(folder) && file.exists());
                self.close(CloseReason::Open(folder.to_owned(), file));
            }
            (None, None) => {}
        }
        let orphans = self
            .environment
            .data_folder
            .as_ref()
            .map(|folder| Orphan::find_all(&folder.join(RECOVERY)))
            .unwrap_or_default();
        if !orphans.is_empty() && self.dialog.is_none() {
            self.dialog = Some(Dialog::Recover(orphans));
        }
    }

    pub(super) fn recover(&mut self, orphans: Vec<Orphan>) {
        if let Some(folder) = orphans
            .iter()
            .find_map(|orphan| orphan.draft.folder.as_ref())
            .filter(|folder| folder.is_dir())
        {
            self.close(CloseReason::Open(folder.clone(), None));
        }
        for orphan in orphans {
            if self
                .notices
                .unless_failed(orphan.restore(&mut self.workspace))
                .is_some()
                && let Some(autosaver) = &mut self.autosaver
            {
                autosaver.restored.push(orphan);
            }
        }
    }

    /// A folder, a district, a file to import or a replay.
    pub(super) fn open(&mut self, path: &Path) {
        let folder = disk::folder_of(path);
        let is_here = folder.canonicalize().ok().as_deref() == self.workspace.folder();
        if path.is_dir() || Project::is_file(path) {
            self.request_close(CloseReason::Open(
                if path.is_dir() { path } else { folder }.to_owned(),
                None,
            ));
        } else if format::extension(path) == replay::EXTENSION {
            self.use_path(Purpose::OpenReplay, path);
        } else if Format::of(path) != Ok(Format::Ron) {
            self.import(path);
        } else if is_here {
            self.notices.unless_failed(self.workspace.open_file(path));
        } else if self.notices.unless_failed(format::open(path)).is_some() {
            self.request_close(CloseReason::Open(folder.to_owned(), Some(path.to_owned())));
        }
    }

    fn import(&mut self, path: &Path) {
        let folder = disk::folder_of(path);
        if self.workspace.folder().is_none()
            && Project::path_in(folder).exists()
            && self.workspace.modified().next().is_none()
        {
            self.close(CloseReason::Open(folder.to_owned(), None));
        }
        let districts = format::read_all(path, self.workspace.project(), None);
        let may_be_foreign = districts.is_err() || Format::of(path) == Ok(Format::Text);
        if may_be_foreign
            && disk::read(path).is_ok_and(|file| self.offer_glyph_table(&file.text, &stem(path)))
        {
            return;
        }
        for district in self.notices.unless_failed(districts).unwrap_or_default() {
            self.add_import(district);
        }
    }

    pub(super) fn add_import(&mut self, district: District) {
        self.notices
            .info(format!("Imported {}. Saving writes a .ron.", district.name));
        self.workspace.add(Document::draft("Import", district));
    }

    /// Returns whether the text is a district in glyphs that we do not all know.
    fn offer_glyph_table(&mut self, source: &str, name: &str) -> bool {
        self.dialog = GlyphTable::new(source, name, self.workspace.project()).map(Dialog::Glyphs);
        self.dialog.is_some()
    }

    pub(super) fn paste(&mut self, pasted: &str) {
        let legend = self.workspace.legend();
        let is_our_copy = pasted.lines().eq(self.copied.lines());
        match (
            text::read(pasted, "Pasted", Dialect::native(legend)),
            Stamp::from_text(pasted, legend),
        ) {
            (_, Some(stamp)) if is_our_copy => self.tools.paste(stamp),
            _ if self.offer_glyph_table(pasted, "Pasted") => {}
            (Ok(district), _) => self.add_import(district),
            (Err(_), Some(stamp)) if pasted.lines().count() < SIZE as usize => {
                self.tools.paste(stamp)
            }

            (Err(diagnostic), _) => self
                .notices
                .error(format!("The clipboard holds no district: {diagnostic}")),
        }
    }

    /// Asks first if work would be lost. Returns whether it went ahead.
    pub(super) fn request_close(&mut self, reason: CloseReason) -> bool {
        if self.blocks.as_mut().is_some_and(Preview::holds_back) {
            return false;
        }
        let is_safe = self.workspace.modified().next().is_none() && !self.text.has_error();
        if is_safe {
            self.close(reason)
        } else {
            self.dialog = Some(Dialog::Unsaved(reason))
        }
        is_safe
    }

    pub(super) fn close(&mut self, reason: CloseReason) {
        let CloseReason::Open(folder, file) = reason else {
            self.may_close = true;
            return self.ctx.send_viewport_cmd(ViewportCommand::Close);
        };
        let Some(workspace) = self.notices.unless_failed(Workspace::open(&folder)) else {
            return;
        };
        (self.workspace, self.overview, self.text) =
            (workspace, Default::default(), Default::default());
        self.workspace
            .folder()
            .into_iter()
            .for_each(|folder| self.prefs.remember(folder));
        match (file, self.workspace.unreadable.as_slice()) {
            (Some(file), _) => _ = self.notices.unless_failed(self.workspace.open_file(&file)),
            (None, unreadable) => unreadable
                .iter()
                .take(3)
                .for_each(|error| self.notices.error(error)),
        }
    }

    pub(super) fn save(&mut self) {
        match self.workspace.destination(self.workspace.index()) {
            Some(path) => self.use_path(Purpose::SaveAs, &path),
            None => self.open_file_dialog(Purpose::SaveAs),
        }
    }

    /// Carries on with `then` if all was saved.
    pub(super) fn save_all(&mut self, then: Option<CloseReason>) {
        let needs_folder = |document: &Document| {
            document.path().is_none() && (then.is_none() || document.is_modified())
        };
        if self.workspace.folder().is_none() && self.workspace.documents().iter().any(needs_folder)
        {
            return self.open_file_dialog(Purpose::SaveFolder(then));
        }
        let errors = self.workspace.save_all(then.is_none());
        if errors.is_empty() {
            self.after_saving("Saved all.");
            then.into_iter().for_each(|reason| self.close(reason));
        }
        errors
            .into_iter()
            .for_each(|error| self.notices.error(error));
    }

    /// A project with no folder has nowhere to keep its settings, so it is given one.
    pub(super) fn set_project(&mut self, project: Project) -> Result<(), String> {
        self.workspace
            .set_project(project)
            .map_err(|error| error.diagnostic.cause)?;
        if self.workspace.folder().is_none() {
            self.ask_for_folder();
        }
        Ok(())
    }

    pub(super) fn ask_for_folder(&mut self) {
        if self.dialog.is_none() {
            self.open_file_dialog(Purpose::SaveFolder(None));
        }
    }

    pub(super) fn after_saving(&mut self, news: impl Into<String>) {
        self.notices.info(news);
        self.workspace
            .folder()
            .into_iter()
            .for_each(|folder| self.prefs.remember(folder));
        if self.workspace.project().profile.on_save {
            self.export(true);
        }
    }

    pub(super) fn export(&mut self, as_saved: bool) {
        let Some(files) = self.notices.unless_failed(self.workspace.export(as_saved)) else {
            return;
        };
        let (project, exported) = (
            self.workspace.project(),
            Vec::from_iter(self.workspace.exported(as_saved)),
        );
        let remarks = [
            (
                exported
                    .par_iter()
                    .filter(|(_, district)| project.finds_errors_in(district))
                    .count(),
                "with errors",
            ),
            (
                exported
                    .iter()
                    .filter(|(it, _)| !as_saved && it.is_modified())
                    .count(),
                "with unsaved edits",
            ),
            (
                self.workspace
                    .documents()
                    .iter()
                    .filter(|it| !it.has_file())
                    .count(),
                "with no file left out",
            ),
        ];
        let remarks = remarks.iter().filter(|(districts, _)| *districts > 0);
        let remarks: String = remarks
            .map(|&(districts, what)| format!("; {} {what}", count(districts, "district")))
            .collect();
        let news = match &files[..] {
            [only] => format!("Exported to {}{remarks}.", only.display()),
            all => format!("Exported {}{remarks}.", count(all.len(), "file")),
        };
        self.notices.info(news);
    }

    pub(super) fn open_file_dialog(&mut self, purpose: Purpose) {
        self.session.iter_mut().for_each(|session| session.pause());
        let document = self.workspace.current();
        let name = document.path().map_or_else(
            || stem(self.workspace.suggested_name(document.district()).as_ref()),
            stem,
        );
        let folder = self.workspace.folder().map_or_else(
            || std::env::current_dir().unwrap_or_default(),
            Path::to_owned,
        );
        self.dialog = Some(Dialog::Path(PathDialog::new(
            &self.ctx,
            purpose,
            &folder,
            &name,
            self.environment.has_file_dialogs,
        )));
    }

    pub(super) fn use_path(&mut self, purpose: Purpose, path: &Path) {
        let result = self.try_path(purpose, path);
        self.notices.unless_failed(result);
    }

    fn try_path(&mut self, purpose: Purpose, path: &Path) -> Result<(), FileError> {
        let (district, project) = (
            Arc::clone(self.district()),
            Arc::clone(self.workspace.project()),
        );
        let wrote = format!("Saved {}.", path.file_name().unwrap_or_default().display());
        match purpose {
            Purpose::Open | Purpose::OpenFolder => self.open(path),
            Purpose::OpenBlocks => self.blocks = Some(Preview::open(path)?),
            Purpose::SaveAs => match self.workspace.save(self.workspace.current().id, path) {
                Ok(()) => self.after_saving(wrote),
                Err(SaveError::Conflict(_)) => {
                    self.dialog = Some(Dialog::Conflict(self.workspace.current().id))
                }
                Err(SaveError::File(error)) => return Err(error),
            },
            Purpose::SaveFolder(then) => {
                self.workspace.set_folder(path)?;
                self.save_all(then);
            }
            Purpose::SaveCopy => {
                format::write(path, &district, &project, None).map(|()| self.notices.info(wrote))?
            }
            Purpose::SavePicture => {
                disk::write(
                    path,
                    &Rasterizer::new(&project.book.legend, PICTURE_TILE)
                        .district(&district)
                        .png(),
                )?;
                self.notices.info(wrote);
            }
            Purpose::Compare => {
                self.comparison = Some(Comparison::with_file(
                    stem(path),
                    format::read(path, &project, None)?,
                ))
            }
            Purpose::OpenReplay => {
                let run = replay::load(path)?;
                let namesake = self
                    .workspace
                    .documents()
                    .iter()
                    .position(|it| it.district().name == run.district);
                if let Some(index) = namesake
                    .filter(|_| district.name != run.district && !run.was_made_on(&self.level()))
                {
                    self.workspace.select(index);
                    self.follow_switch();
                }
                self.watch(&run, 0);
            }
            Purpose::SaveReplay => {
                let live = self
                    .session
                    .as_ref()
                    .and_then(|session| session.timeline().replay(&district.name));
                if let Some(run) = live
                    .as_ref()
                    .or(self.last_run.as_ref().and_then(|run| run.replay.as_ref()))
                {
                    replay::save(path, run).map(|()| self.notices.info(wrote))?;
                }
            }
            Purpose::TesterReplays => {
                let news = self.playtest.load_testers(path, &self.level())?;
                self.notices.info(news);
            }
        }
        Ok(())
    }
}
