//! The editor with no window, driven by commands.

use std::fs;
use std::io;
use std::ops::{Deref, DerefMut};
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use burrow::district::{District, Glyph, Timer};
use burrow::editor::{
    Command, EditCommand, Editor, Host, Modifiers, Output, ProjectCommand, SessionCommand, Setting,
    Tool, ToolCommand,
};
use burrow::format::{self, Operation, Storage};

use crate::support::{at, glyph_at};

pub const PLAIN: Modifiers = Modifiers {
    shift: false,
    ctrl: false,
    alt: false,
    secondary: false,
};
pub const ALT: Modifiers = Modifiers { alt: true, ..PLAIN };

type Rule = Box<dyn FnMut(Operation, &Path) -> bool + Send>;

/// Decides which changes to the disk fail.
#[derive(Clone, Default)]
pub struct Failures(Arc<Mutex<Option<Rule>>>);

impl Failures {
    pub fn set(&self, fails: impl FnMut(Operation, &Path) -> bool + Send + 'static) {
        *self.0.lock().unwrap() = Some(Box::new(fails));
    }

    pub fn clear(&self) {
        *self.0.lock().unwrap() = None;
    }

    pub fn storage(&self) -> Storage {
        let rule = Arc::clone(&self.0);
        Storage::with_hook(move |operation, path| {
            let fails = rule
                .lock()
                .unwrap()
                .as_mut()
                .is_some_and(|fails| fails(operation, path));
            if fails {
                Err(io::ErrorKind::StorageFull.into())
            } else {
                Ok(())
            }
        })
    }
}

pub struct Desk {
    editor: Editor,
    pub failures: Failures,
}

impl Deref for Desk {
    type Target = Editor;

    fn deref(&self) -> &Editor {
        &self.editor
    }
}

impl DerefMut for Desk {
    fn deref_mut(&mut self) -> &mut Editor {
        &mut self.editor
    }
}

impl Desk {
    /// On the template: open floor, with the portal at (10, 1), the spawn at (10, 9) and the core at (10, 19).
    pub fn new() -> Self {
        let mut desk = Self::built_in(None);
        desk.apply(ProjectCommand::NewDistrict);
        desk
    }

    /// On the built-in copies, before anything is opened or offered.
    pub fn built_in(data_folder: Option<&Path>) -> Self {
        let failures = Failures::default();
        let host = Host {
            storage: failures.storage(),
            data_folder: data_folder.map(Into::into),
            ..Host::default()
        };
        Self {
            editor: Editor::new(host),
            failures,
        }
    }

    pub fn open(path: &Path) -> Self {
        Self::start(path, None)
    }

    pub fn start(path: &Path, data_folder: Option<&Path>) -> Self {
        let mut desk = Self::built_in(data_folder);
        desk.apply(SessionCommand::Start(Some(path.into())));
        desk
    }

    /// Applies a command, and waits for any part of it that another thread does.
    pub fn apply(&mut self, command: impl Into<Command>) {
        self.editor.apply(command);
        self.editor.finish_commands();
    }

    /// Lets the background work finish. The limit only keeps a failure from hanging.
    pub fn settle(&mut self) {
        let start = Instant::now();
        loop {
            self.poll();
            let all = 0..self.workspace().districts().len();
            self.schedule(all);
            if !self.is_busy() {
                return;
            }
            assert!(
                start.elapsed() < Duration::from_secs(240),
                "it never settled"
            );
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    pub fn drag(&mut self, modifiers: Modifiers, path: &[(i32, i32)]) {
        self.apply(ToolCommand::Press(at(path[0].0, path[0].1), modifiers));
        for &(x, y) in path {
            self.apply(ToolCommand::DragTo(at(x, y)));
        }
        self.apply(ToolCommand::Release);
    }

    pub fn paint(&mut self, glyph: char, modifiers: Modifiers, path: &[(i32, i32)]) {
        self.apply(ToolCommand::TakeBrush(Glyph(glyph)));
        self.drag(modifiers, path);
    }

    pub fn using(&mut self, tool: Tool, modifiers: Modifiers, path: &[(i32, i32)]) {
        self.apply(ToolCommand::Take(tool));
        self.drag(modifiers, path);
    }

    pub fn paste(&mut self, rows: &str, middle: (i32, i32)) {
        self.apply(EditCommand::PasteText(rows.into()));
        self.drag(PLAIN, &[middle]);
    }

    /// Changes a setting of the district on the board, as one step.
    pub fn set(&mut self, setting: Setting) {
        let id = self.current().id();
        self.apply(EditCommand::Set(id, setting));
        self.apply(EditCommand::EndStep);
    }

    pub fn set_timer(&mut self, seconds: u16) {
        self.set(Setting::Timer(Timer::from_steps(seconds)));
    }

    pub fn show(&mut self, index: usize) {
        let id = self.workspace().districts()[index].id();
        self.apply(ProjectCommand::ShowDistrict(id));
    }

    pub fn glyph(&self, x: i32, y: i32) -> char {
        glyph_at(self.district(), x, y)
    }

    pub fn row(&self, y: i32) -> String {
        (0..21).map(|x| self.glyph(x, y)).collect()
    }

    pub fn overrides(&self) -> usize {
        self.district().layout.overrides.len()
    }

    pub fn steps(&self) -> usize {
        self.current().document.history().position()
    }

    pub fn news(&self) -> &str {
        self.notices().latest_info().map_or("", |info| &info.text)
    }

    pub fn errors(&self) -> String {
        self.notices().errors().collect::<Vec<_>>().join("\n")
    }

    /// The text that was last put on the clipboard.
    pub fn copied(&mut self) -> String {
        let text = |output| match output {
            Output::CopyText(text) => Some(text),
            _ => None,
        };
        self.take_outputs()
            .into_iter()
            .rev()
            .find_map(text)
            .unwrap()
    }
}

/// The stems of a folder's districts, in order, with spaces between.
pub fn stems(folder: &Path) -> String {
    let files = format::district_files(folder).unwrap();
    files
        .iter()
        .map(|path| format::stem(path))
        .collect::<Vec<_>>()
        .join(" ")
}

pub fn on_disk(path: &Path) -> District {
    format::open(path).unwrap().0
}

/// Replaces some text in a file, as another program would.
pub fn rewrite(path: &Path, from: &str, to: &str) {
    let text = fs::read_to_string(path).unwrap();
    assert!(text.contains(from), "{from} is not in {text}");
    fs::write(path, text.replacen(from, to, 1)).unwrap();
}
