//! Asks for a path: with the system's dialog if there is one, and otherwise with our own.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::pin::Pin;

use egui::{Button, Context, ScrollArea, Ui};

use super::form::{Flow, buttons, heading, main_field};
use crate::editor::{FileCommand, Job, Purpose, Workspace};
use crate::format::{disk, extension, replay, stem};
use crate::gui::action::Outbox;
use crate::gui::environment::waker;
use crate::gui::{icons, widgets};

const MAX_LISTED: usize = 2000;
const PARENT: &str = "..";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Read,
    Write,
    Folder,
}

/// What a dialog asks for.
#[derive(Clone, Copy)]
struct Request {
    title: &'static str,
    kind: Kind,
    /// The extensions that will do, the usual one first. None means any.
    extensions: &'static [&'static str],
}

impl Request {
    const fn of(purpose: &Purpose) -> Self {
        let (title, kind, extensions): (_, _, &[&str]) = match purpose {
            Purpose::Open => ("Open or import a district", Kind::Read, &[]),
            Purpose::OpenFolder => ("Open a project folder", Kind::Folder, &[]),
            Purpose::OpenBlocks => ("Open a Breaking Block level", Kind::Read, &[]),
            Purpose::OpenReplay => ("Open a replay", Kind::Read, &[replay::EXTENSION]),
            Purpose::Compare => ("Compare with", Kind::Read, &[]),
            Purpose::TesterReplays => ("Add a folder of testers' runs", Kind::Folder, &[]),
            Purpose::SaveAs => ("Save the district as", Kind::Write, &["ron"]),
            Purpose::SaveFolder(_) | Purpose::ExportFolder => {
                ("Choose a folder for the districts", Kind::Folder, &[])
            }
            Purpose::SaveCopy => (
                "Export as .tmx, .txt, .json, .js, .ts or .html",
                Kind::Write,
                &["tmx", "txt", "json", "js", "ts", "html"],
            ),
            Purpose::SavePage => ("Export the campaign as a web page", Kind::Write, &["html"]),
            Purpose::SavePicture => ("Export a picture", Kind::Write, &["png"]),
            Purpose::SaveReplay => ("Save the replay", Kind::Write, &[replay::EXTENSION]),
        };
        Self {
            title,
            kind,
            extensions,
        }
    }

    fn accepts(self, file: &Path) -> bool {
        self.extensions.is_empty() || self.extensions.contains(&&*extension(file))
    }

    /// A name to write to always ends as it should.
    fn completed(self, path: PathBuf) -> PathBuf {
        if self.kind == Kind::Write && !self.accepts(&path) {
            path.with_added_extension(self.extensions[0])
        } else {
            path
        }
    }
}

/// The system's dialog, while it has the question.
struct SystemDialog {
    answer: Job<(), Option<PathBuf>>,
    /// Whether something took the keyboard from our window. The library gives the same answer for
    /// Cancel as for a dialog that failed, and one that never had the keyboard was not cancelled.
    has_shown: bool,
}

impl SystemDialog {
    fn open(
        ctx: &Context,
        parent: &eframe::Frame,
        request: Request,
        folder: &Path,
        name: &str,
    ) -> Self {
        let mut dialog = rfd::AsyncFileDialog::new()
            .set_parent(parent)
            .set_title(request.title)
            .set_directory(folder)
            .set_file_name(name);
        if !request.extensions.is_empty() {
            dialog = dialog.add_filter(request.extensions.join(", "), request.extensions);
        }
        // Some systems must start a dialog on this thread; only the waiting is done on another.
        let chosen: Pin<Box<dyn Future<Output = _> + Send>> = match request.kind {
            Kind::Read => Box::pin(dialog.pick_file()),
            Kind::Write => Box::pin(dialog.save_file()),
            Kind::Folder => Box::pin(dialog.pick_folder()),
        };
        let mut answer = Job::default();
        answer.request(&(), &waker(ctx), |(), worker| {
            worker.send(pollster::block_on(chosen).map(PathBuf::from))
        });
        // These two always have a dialog.
        Self {
            answer,
            has_shown: cfg!(any(windows, target_os = "macos")),
        }
    }
}

/// An entry of a folder. Folders sort first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Item {
    is_file: bool,
    name: String,
}

enum Answer {
    Pending,
    Chosen(PathBuf),
    Cancelled,
}

/// A question for a path.
pub struct PathDialog {
    purpose: Purpose,
    request: Request,
    /// What a relative path starts from.
    home: PathBuf,
    typed: String,
    system: Option<SystemDialog>,
    listed_folder: PathBuf,
    items: Vec<Item>,
}

impl PathDialog {
    /// Asks for a path near the project. With a `parent` window, the system's dialog is tried first.
    pub fn new(
        ctx: &Context,
        purpose: Purpose,
        workspace: &Workspace,
        parent: Option<&eframe::Frame>,
    ) -> Self {
        let request = Request::of(&purpose);
        let home = workspace.folder().map_or_else(
            || std::env::current_dir().unwrap_or_default(),
            Path::to_owned,
        );
        let mut name = String::new();
        if request.kind == Kind::Write {
            let current = workspace.current();
            let suggested = workspace.suggested_name(current.district());
            let file = current.document.path().unwrap_or(suggested.as_ref());
            name = format!("{}.{}", stem(file), request.extensions[0]);
        }
        Self {
            system: parent.map(|parent| SystemDialog::open(ctx, parent, request, &home, &name)),
            typed: home.join(name).display().to_string(),
            purpose,
            request,
            home,
            listed_folder: PathBuf::new(),
            items: Vec::new(),
        }
    }

    /// Whether the system's dialog has the question.
    pub const fn is_with_system(&self) -> bool {
        self.system.is_some()
    }

    pub(super) fn show(&mut self, ui: &mut Ui, out: &mut Outbox) -> Flow {
        heading(ui, self.request.title, 560.0);
        match if self.is_with_system() {
            self.wait(ui)
        } else {
            self.browse(ui)
        } {
            Answer::Pending => Flow::Stay,
            Answer::Cancelled => Flow::Cancel,
            Answer::Chosen(path) => {
                out.send(FileCommand::UsePath(self.purpose.clone(), path));
                Flow::Done
            }
        }
    }

    fn wait(&mut self, ui: &mut Ui) -> Answer {
        let Some(system) = &mut self.system else {
            return Answer::Pending;
        };
        ui.label("Choose in the system's dialog.");
        let is_declined = ui.button("Type a path instead").clicked();
        system.has_shown |= !ui.input(|input| input.focused);
        let has_failed = system.answer.poll().is_err();
        match system.answer.get(&()).current() {
            None if !is_declined && !has_failed => return Answer::Pending,
            Some(None) if system.has_shown => return Answer::Cancelled,
            Some(Some(path)) => {
                let completed = self.request.completed(path.clone());
                // The system has not asked about replacing the completed name.
                if completed == *path || !completed.exists() {
                    return Answer::Chosen(completed);
                }
                self.typed = completed.display().to_string();
            }
            None | Some(None) => {}
        }
        self.system = None;
        ui.ctx().request_repaint();
        Answer::Pending
    }

    fn browse(&mut self, ui: &mut Ui) -> Answer {
        let kind = self.request.kind;
        let is_entered = main_field(ui, "Path", &mut self.typed);
        let typed = self.typed_path();
        let is_folder = typed.is_dir();
        let names_a_file = !is_folder && !self.typed.ends_with(MAIN_SEPARATOR);
        let is_opened = self.list(ui, &typed, is_folder);
        let path = self.request.completed(typed);
        let replaces = kind == Kind::Write && !is_folder && path.exists();
        if replaces {
            widgets::hint(
                ui,
                format!(
                    "{} exists. Press Replace to overwrite it.",
                    widgets::file_name(Some(&path))
                ),
            );
        }
        let verb = match kind {
            Kind::Write if replaces => "Replace",
            Kind::Write => "Save here",
            Kind::Read | Kind::Folder => "Choose",
        };
        let [choose, cancel] = buttons(ui, [verb, "Cancel"]);
        let is_chosen = choose || is_opened || (is_entered && !replaces);
        if cancel {
            Answer::Cancelled
        } else if is_chosen && (kind == Kind::Folder || names_a_file) {
            Answer::Chosen(path)
        } else {
            Answer::Pending
        }
    }

    fn typed_path(&self) -> PathBuf {
        match self
            .typed
            .strip_prefix("~/")
            .zip(directories::BaseDirs::new())
        {
            Some((rest, user)) => user.home_dir().join(rest),
            None => self.home.join(&self.typed),
        }
    }

    /// Lists the folder that has been typed. Returns whether a file was double-clicked to open it.
    fn list(&mut self, ui: &mut Ui, typed: &Path, is_folder: bool) -> bool {
        let kind = self.request.kind;
        let folder = if is_folder {
            typed
        } else {
            disk::folder_of(typed)
        };
        if self.listed_folder != folder {
            self.listed_folder = folder.to_owned();
            self.items = items(folder, self.request);
        }
        // A name to write to goes along from folder to folder.
        let kept_name = typed
            .file_name()
            .filter(|_| kind == Kind::Write && !is_folder)
            .unwrap_or_default();
        let mut is_opened = false;
        let list = ScrollArea::vertical()
            .max_height(200.0)
            .min_scrolled_height(200.0)
            .auto_shrink(false);
        list.show_rows(ui, 22.0, self.items.len(), |ui, rows| {
            for Item { is_file, name } in &self.items[rows] {
                let icon = if *is_file { icons::FILE } else { icons::FOLDER };
                let entry = ui.add(Button::selectable(false, format!("{icon}  {name}")).truncate());
                is_opened |= entry.double_clicked() && *is_file && kind == Kind::Read;
                if !entry.clicked() {
                    continue;
                }
                let path = if *is_file {
                    folder.join(name)
                } else if name == PARENT {
                    folder.parent().unwrap_or(folder).join(kept_name)
                } else {
                    folder.join(name).join(kept_name)
                };
                self.typed = path.display().to_string();
            }
        });
        is_opened
    }
}

fn items(folder: &Path, request: Request) -> Vec<Item> {
    let item = |path: PathBuf| {
        let name = path
            .file_name()?
            .to_str()
            .filter(|name| !name.starts_with('.'))?
            .to_owned();
        let is_file = !path.is_dir();
        let is_wanted = !is_file || (request.kind != Kind::Folder && request.accepts(&path));
        is_wanted.then_some(Item { is_file, name })
    };
    let paths = std::fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    let mut items: Vec<Item> = paths.filter_map(item).take(MAX_LISTED).collect();
    items.push(Item {
        is_file: false,
        name: PARENT.to_owned(),
    });
    items.sort();
    items
}
