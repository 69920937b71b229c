//! Exporting the project for the game, and saying what came of it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::analysis::count;
use crate::district::District;
use crate::editor::errands::Hold;
use crate::editor::notices::Topic;
use crate::editor::{Editor, Export, ExternalChange, Job};
use crate::format::{Diagnostic, FileError, stem};

/// The check of what was exported, keyed by the news of the export. It gives the news in full.
pub type ExportJob = Job<String, String>;

/// Whether an export takes a district's unsaved edits in place of its file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Edits {
    Included,
    LeftOut,
}

/// The unsaved edits of some files.
type Edited = HashMap<PathBuf, Arc<District>>;

impl Editor {
    /// Exports the project on another thread.
    pub(super) fn export(&mut self, edits: Edits) {
        let edited = match edits {
            Edits::Included => self.edited_files(),
            Edits::LeftOut => Ok(Edited::new()),
        };
        let districts = self.workspace.districts.iter();
        let fileless = districts.filter(|it| it.document.existing_path().is_none());
        let left_out = fileless.count();
        let storage = self.host.storage.clone();
        let folder = self.workspace.folder().unwrap_or(Path::new("")).to_owned();
        let work = move || -> Result<_, FileError> {
            let edited = edited?;
            let export = Export::project(&storage, &folder, |path| edited.get(path).cloned())?;
            let remarks = remarks(&export, &edited, left_out);
            Ok((export, remarks))
        };
        self.errands.start(Hold::Files, work, |editor, result| {
            if let Some((export, remarks)) = editor.notices.report(Topic::Exporting, result) {
                editor.announce_export(export, remarks);
            }
            Ok(())
        });
    }

    pub(in crate::editor) fn poll_export(&mut self) {
        match self.export.poll() {
            Ok(true) => {
                let news = self.notices.latest_info().map(|info| info.text.clone());
                // It is added only to the news that it belongs to.
                if let Some(whole) = self.export.get(&news.unwrap_or_default()).current() {
                    self.notices.info(whole);
                }
            }
            Ok(false) => {}
            Err(panic) => self.notices.error(panic),
        }
    }

    fn edited_files(&self) -> Result<Edited, FileError> {
        let mut edited = Edited::new();
        for open in &self.workspace.districts {
            let document = &open.document;
            let Some(path) = document.path().filter(|_| document.is_modified()) else {
                continue;
            };
            if document.external_change() == Some(&ExternalChange::Conflict) {
                let cause = "has changed on disk; choose between that and your edits first";
                return Err(Diagnostic::new(cause).in_file(path));
            }
            edited.insert(path.to_owned(), Arc::clone(open.district()));
        }
        Ok(edited)
    }

    /// Says what was written, and then checks it.
    fn announce_export(&mut self, export: Export, remarks: String) {
        let lead = match &export.files[..] {
            [only] => format!("Exported to {}", only.display()),
            all => format!("Exported {}", count(all.len(), "file")),
        };
        let news = format!("{lead}{remarks}.");
        self.notices.info(&news);
        self.export.forget();
        self.export
            .request(&news, &self.host.waker, move |_, worker| {
                let failing = export.failing(worker.progress()).len();
                if failing > 0 {
                    let failing = remark(failing, "with errors or no win found");
                    worker.send(format!("{lead}{failing}{remarks}."));
                }
            });
    }
}

/// What a designer should know of an export, beside where it went.
fn remarks(export: &Export, edited: &Edited, left_out: usize) -> String {
    let exported = export.districts.iter();
    let unsaved = exported.filter(|(path, _)| edited.contains_key(path));
    remark(unsaved.count(), "with unsaved edits")
        + &remark(left_out, "with no file left out")
        + &naming(
            ". The game must read the hazard timing of",
            &export.needing_timing(),
        )
        + &naming(". The folder also holds the older", &export.left_over)
}

fn remark(districts: usize, what: &str) -> String {
    if districts == 0 {
        String::new()
    } else {
        format!("; {} {what}", count(districts, "district"))
    }
}

/// A remark that names some files, if there are any.
fn naming(lead: &str, paths: &[impl AsRef<Path>]) -> String {
    const MAX_NAMED: usize = 5;
    if paths.is_empty() {
        return String::new();
    }
    let named = paths.iter().take(MAX_NAMED);
    let mut names: Vec<String> = named.map(|path| stem(path.as_ref())).collect();
    if paths.len() > MAX_NAMED {
        names.push(format!("and {} more", paths.len() - MAX_NAMED));
    }
    format!("{lead} {}", names.join(", "))
}
