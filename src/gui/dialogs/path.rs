//! Asks for a path: with the system's dialog if there is one, and otherwise with our own.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::time::{Duration, Instant};

use egui::{Button, Context, ScrollArea, Ui};

use super::{Flow, buttons, heading, main_field};
use crate::format::{Format, disk, extension, replay};
use crate::gui::files::CloseReason;
use crate::gui::jobs::Job;
use crate::gui::{Editor, icons, widgets};

/// With no dialog service the answer is the same as Cancel, but comes faster than a person could give it.
const NO_PERSON: Duration = Duration::from_millis(400);
const MAX_LISTED: usize = 2000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    OpenFolder,
    OpenBlocks,
    OpenReplay,
    Compare,
    TesterReplays,
    SaveAs,
    /// For districts that have no project yet, and what to do afterwards.
    SaveFolder(Option<CloseReason>),
    SaveCopy,
    SavePicture,
    SaveReplay,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Read,
    Write,
    Folder,
}

impl Purpose {
    /// The title, and the extensions that will do, the usual one first. None means any.
    const fn describe(&self) -> (&'static str, Kind, &'static [&'static str]) {
        match self {
            Self::Open => ("Open or import a district", Kind::Read, &Format::READABLE),
            Self::OpenFolder => ("Open a project folder", Kind::Folder, &[]),
            Self::OpenBlocks => ("Open a Breaking Block level", Kind::Read, &[]),
            Self::OpenReplay => ("Open a replay", Kind::Read, &[replay::EXTENSION]),
            Self::Compare => ("Compare with", Kind::Read, &Format::READABLE),
            Self::TesterReplays => ("Load a folder of replays", Kind::Folder, &[]),
            Self::SaveAs => ("Save the district as", Kind::Write, &["ron"]),
            Self::SaveFolder(_) => ("Choose a folder for the districts", Kind::Folder, &[]),
            Self::SaveCopy => (
                "Export as .tmx, .txt, .json, .js or .ts",
                Kind::Write,
                &["tmx", "txt", "json", "js", "ts"],
            ),
            Self::SavePicture => ("Export a picture", Kind::Write, &["png"]),
            Self::SaveReplay => ("Save the replay", Kind::Write, &[replay::EXTENSION]),
        }
    }
}

pub struct PathDialog {
    purpose: Purpose,
    /// What a relative path starts from.
    home: PathBuf,
    typed: String,
    system: Option<(Job<Option<PathBuf>>, Instant)>,
    /// A folder, and its entries, folders first.
    listing: (PathBuf, Vec<(bool, String)>),
}

impl PathDialog {
    pub fn new(
        ctx: &Context,
        purpose: Purpose,
        folder: &Path,
        stem: &str,
        has_system_dialog: bool,
    ) -> Self {
        let (title, kind, extensions) = purpose.describe();
        let name = if kind == Kind::Write {
            format!("{stem}.{}", extensions[0])
        } else {
            String::new()
        };
        let system = has_system_dialog.then(|| {
            let dialog = rfd::AsyncFileDialog::new()
                .set_title(title)
                .set_directory(folder)
                .set_file_name(&name);
            let dialog = if extensions.is_empty() {
                dialog
            } else {
                dialog.add_filter(extensions.join(", "), extensions)
            };
            // Some systems must start a dialog on this thread; only the waiting is done on another.
            let answer: std::pin::Pin<Box<dyn Future<Output = _> + Send>> = match kind {
                Kind::Read => Box::pin(dialog.pick_file()),
                Kind::Write => Box::pin(dialog.save_file()),
                Kind::Folder => Box::pin(dialog.pick_folder()),
            };
            (
                Job::spawn(ctx, |_, send| {
                    send(pollster::block_on(answer).map(PathBuf::from))
                }),
                Instant::now(),
            )
        });
        Self {
            purpose,
            home: folder.to_owned(),
            typed: folder.join(name).display().to_string(),
            system,
            listing: Default::default(),
        }
    }

    /// A name to write to always ends as it should.
    fn completed(&self, path: PathBuf) -> PathBuf {
        let (_, kind, extensions) = self.purpose.describe();
        if kind == Kind::Write && !extensions.contains(&&*extension(&path)) {
            path.with_added_extension(extensions[0])
        } else {
            path
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> Flow {
        heading(ui, self.purpose.describe().0, 560.0);
        let chosen = if self.system.is_some() {
            self.wait(ui)
        } else {
            self.browse(ui)
        };
        let Some(answer) = chosen else {
            return Flow::Stay;
        };
        answer
            .into_iter()
            .for_each(|path| editor.use_path(self.purpose.clone(), &path));
        Flow::Close
    }

    /// `Some(None)` is Cancel.
    fn wait(&mut self, ui: &mut Ui) -> Option<Option<PathBuf>> {
        ui.label("Choose in the system's dialog.");
        let (job, since) = self.system.as_mut()?;
        match (job.next(), since.elapsed() < NO_PERSON) {
            (None, _) if !ui.button("Type a path instead").clicked() => return None,
            (None, _) | (Some(None), true) => {}
            (Some(None), false) => return Some(None),
            (Some(Some(path)), _) => {
                let completed = self.completed(path.clone());
                // The system has not asked about replacing the completed name.
                if completed == path || !completed.exists() {
                    return Some(Some(completed));
                }
                self.typed = completed.display().to_string();
            }
        }
        self.system = None;
        None
    }

    fn browse(&mut self, ui: &mut Ui) -> Option<Option<PathBuf>> {
        let (_, kind, extensions) = self.purpose.describe();
        let is_entered = main_field(ui, "Path", &mut self.typed);
        let user = directories::BaseDirs::new()
            .zip(self.typed.strip_prefix("~/"))
            .map(|(user, rest)| user.home_dir().join(rest));
        let typed = user.unwrap_or_else(|| self.home.join(&self.typed));
        let (is_folder, path) = (typed.is_dir(), self.completed(typed.clone()));
        let folder = if is_folder {
            &typed
        } else {
            disk::folder_of(&typed)
        };
        if self.listing.0 != folder {
            self.listing = (folder.to_owned(), list(folder, kind, extensions));
        }
        let (mut is_chosen, entries) = (false, &self.listing.1);
        ScrollArea::vertical()
            .max_height(200.0)
            .min_scrolled_height(200.0)
            .auto_shrink(false)
            .show_rows(ui, 22.0, entries.len(), |ui, rows| {
                for (is_file, name) in &entries[rows] {
                    let entry = ui.add(
                        Button::selectable(
                            false,
                            format!(
                                "{}  {name}",
                                if *is_file { icons::FILE } else { icons::FOLDER }
                            ),
                        )
                        .truncate(),
                    );
                    is_chosen |= entry.double_clicked() && *is_file && kind == Kind::Read;
                    if entry.clicked() {
                        let inner = if name == ".." {
                            folder.parent().unwrap_or(folder).to_owned()
                        } else {
                            folder.join(name)
                        };
                        let kept = typed
                            .file_name()
                            .filter(|_| kind == Kind::Write && !is_folder)
                            .unwrap_or_default();
                        self.typed = if *is_file { inner } else { inner.join(kept) }
                            .display()
                            .to_string();
                    }
                }
            });
        let replaces = kind == Kind::Write && !is_folder && path.exists();
        if replaces {
            widgets::hint(
                ui,
                format!(
                    "{} exists. Press Replace to overwrite it.",
                    path.file_name().unwrap_or_default().display()
                ),
            );
        }
        let verb = match kind {
            Kind::Write if replaces => "Replace",
            Kind::Write => "Save here",
            Kind::Read | Kind::Folder => "Choose",
        };
        let names_a_file = !is_folder && !self.typed.ends_with(MAIN_SEPARATOR);
        match buttons(ui, [verb, "Cancel"])
            .or((is_chosen || (is_entered && !replaces)).then_some(0))?
        {
            0 => (kind == Kind::Folder || names_a_file).then_some(Some(path)),
            _ => Some(None),
        }
    }
}

fn list(folder: &Path, kind: Kind, extensions: &[&str]) -> Vec<(bool, String)> {
    let paths = std::fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    let is_wanted = |path: &PathBuf| {
        path.is_dir()
            || (kind != Kind::Folder
                && (extensions.is_empty() || extensions.contains(&&*extension(path))))
    };
    let entry = |path: PathBuf| {
        Some((
            !path.is_dir(),
            path.file_name()?
                .to_str()
                .filter(|name| !name.starts_with('.'))?
                .to_owned(),
        ))
    };
    let mut entries: Vec<_> = paths
        .filter(is_wanted)
        .filter_map(entry)
        .take(MAX_LISTED)
        .chain([(false, "..".to_owned())])
        .collect();
    entries.sort();
    entries
}
