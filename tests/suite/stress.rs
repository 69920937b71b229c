//! Random sequences of edits, saves, outside changes, failures and restarts lose no work.
//!
//! Each district bears a property that names it, and each edit writes a new mark in its notes.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use burrow::district::District;
use burrow::editor::{
    EditCommand, FileCommand, ProjectCommand, Prompt, Resolution, SessionCommand, Setting, starter,
};
use burrow::format::{self, ron};
use oorandom::Rand32;
use tempfile::TempDir;

use crate::desk::{Desk, on_disk};
use crate::support::{cases, pick};

struct World {
    root: TempDir,
    folder: PathBuf,
    desk: Desk,
    rng: Rand32,
    marks: u32,
    /// For each district, the marks of the latest edits, none of which may be lost.
    promised: BTreeMap<String, Vec<String>>,
    log: Vec<&'static str>,
}

fn identity(district: &District) -> String {
    district.properties.get("id").cloned().unwrap_or_default()
}

fn named(id: &str) -> District {
    // Few names, so that files often differ only by number.
    let name = format!("Name {}", id.len() % 2);
    District {
        name,
        properties: [("id".into(), id.into())].into(),
        ..starter::template()
    }
}

/// The text of every file under a folder.
fn all_text(folder: &Path) -> String {
    let text = |path: PathBuf| {
        if path.is_dir() {
            all_text(&path)
        } else {
            fs::read_to_string(path).unwrap_or_default()
        }
    };
    fs::read_dir(folder)
        .unwrap()
        .map(|entry| text(entry.unwrap().path()))
        .collect()
}

impl World {
    fn new(seed: u64) -> Self {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path().join("project");
        fs::create_dir(&folder).unwrap();
        for (number, id) in (1..).zip(["a", "bb", "c", "dd"]) {
            let title = burrow::format::slug(&named(id).name);
            fs::write(
                folder.join(format!("{number:02}-{title}.ron")),
                ron::write(&named(id)),
            )
            .unwrap();
        }
        let desk = Desk::start(&folder, Some(&root.path().join("data")));
        Self {
            root,
            folder,
            desk,
            rng: Rand32::new(seed),
            marks: 0,
            promised: BTreeMap::new(),
            log: Vec::new(),
        }
    }

    fn mark(&mut self) -> String {
        self.marks += 1;
        format!("[mark {}]", self.marks)
    }

    fn step(&mut self) {
        let mark = self.mark();
        let id = identity(self.desk.district());
        let action = pick(
            &mut self.rng,
            &[
                "edit",
                "edit",
                "edit",
                "type",
                "switch",
                "switch",
                "save",
                "save all",
                "add",
                "delete",
                "restore",
                "earlier",
                "later",
                "rename",
                "undo",
                "outside edit",
                "outside rename",
                "outside delete",
                "second editor",
                "rename folder",
                "refresh",
                "fail",
                "restart",
            ],
        );
        self.log.push(action);
        let files = format::district_files(&self.folder).unwrap();
        let file = files
            .get(self.rng.rand_range(0..files.len().max(1) as u32) as usize)
            .cloned();
        let count = self.desk.workspace().districts().len();
        match (action, file) {
            // The stand-in of an emptied project has no name of its own.
            ("edit" | "type", _) if id.is_empty() => {}
            ("edit", _) => self.desk.set(Setting::Notes(mark)),
            ("type", _) => self.desk.apply(EditCommand::Type(format!("#timer {mark}"))),
            ("switch", _) => self
                .desk
                .show(self.rng.rand_range(0..count as u32) as usize),
            ("save", _) => self.desk.apply(FileCommand::Save),
            ("save all", _) => self.desk.apply(FileCommand::SaveAll),
            ("add", _) => self
                .desk
                .apply(ProjectCommand::AddGenerated(Box::new(named(&mark)))),
            ("delete", _) => self.desk.apply(ProjectCommand::DeleteDistrict),
            ("restore", _) => self.desk.apply(ProjectCommand::RestoreDistrict),
            ("earlier", _) => self.desk.apply(ProjectCommand::MoveEarlier),
            ("later", _) => self.desk.apply(ProjectCommand::MoveLater),
            ("rename", _) => self
                .desk
                .apply(ProjectCommand::RenameTo(format!("Name {}", self.marks % 3))),
            ("undo", _) => {
                // What is undone is given up on purpose.
                self.promised.remove(&id);
                self.desk.apply(EditCommand::Undo);
            }
            ("outside edit", Some(file)) => {
                let mut district = on_disk(&file);
                district.properties.insert("theirs".into(), mark);
                fs::write(&file, ron::write(&district)).unwrap();
                self.desk.apply(SessionCommand::Refresh);
            }
            ("outside rename", Some(file)) => {
                fs::rename(
                    &file,
                    file.with_file_name(format!("{}-moved.ron", 100 + self.marks)),
                )
                .unwrap();
            }
            ("outside delete", Some(file)) => {
                // Whoever deletes a file gives up what was saved in it, but not what is unsaved here.
                self.promised.remove(&identity(&on_disk(&file)));
                fs::remove_file(file).unwrap();
                self.desk.apply(SessionCommand::Refresh);
            }
            ("second editor", Some(file)) => Desk::open(&file).apply(ProjectCommand::MoveLater),
            ("rename folder", _) => {
                let renamed = self.root.path().join(format!("project-{}", self.marks));
                fs::rename(std::mem::replace(&mut self.folder, renamed), &self.folder).unwrap();
            }
            ("refresh", _) => self.desk.apply(SessionCommand::Refresh),
            ("fail", _) => {
                let mut rng = Rand32::new(self.marks.into());
                let data = self.root.path().join("data");
                self.desk
                    .failures
                    .set(move |_, path| !path.starts_with(&data) && rng.rand_range(0..3) == 0);
            }
            ("restart", _) => self.restart(),
            _ => {}
        }
        while let Some(&Prompt::Conflict(id)) = self.desk.prompt() {
            self.desk
                .apply(FileCommand::Resolve(id, Resolution::KeepMine));
        }
    }

    /// The editor ends with no question, as in a crash.
    fn restart(&mut self) {
        self.desk = Desk::built_in(None);
        self.desk = Desk::start(&self.folder, Some(&self.root.path().join("data")));
        self.desk.apply(SessionCommand::Recover);
        assert_eq!(self.desk.errors(), "", "{:?}", self.log);
    }

    fn check(&mut self, seed: u64) {
        self.desk.flush();
        let context = format!("seed {seed}: {:?}", self.log);
        let stored = all_text(self.root.path());
        let mut open = BTreeSet::new();
        for district in self.desk.workspace().districts() {
            let id = identity(district.district());
            assert!(
                id.is_empty() || open.insert(id.clone()),
                "{id} is open twice; {context}"
            );
            // An unedited district whose file was deleted outside is only still on show.
            if district.document.is_modified() || district.document.existing_path().is_some() {
                let content = district.document.content();
                let typed = content.typing.as_ref().map(|it| it.text.to_string());
                let marks: Vec<String> = typed
                    .into_iter()
                    .chain([content.district.notes.clone()])
                    .collect();
                assert!(
                    marks.iter().all(|mark| stored.contains(mark)),
                    "{id} has no copy of {marks:?}; {context}"
                );
                let before = self.promised.insert(id.clone(), marks.clone());
                let was_edited = matches!(self.log.last(), Some(&("edit" | "type" | "undo")));
                assert!(
                    was_edited || id.is_empty() || before.is_none_or(|before| before == marks),
                    "{id} changed; {context}"
                );
            }
        }
        for (id, marks) in &self.promised {
            assert!(
                marks.iter().all(|mark| stored.contains(mark)),
                "{id} lost {marks:?}; {context}"
            );
        }
        let mut saved = BTreeSet::new();
        for file in format::district_files(&self.folder).unwrap() {
            let id = identity(&on_disk(&file));
            assert!(
                id.is_empty() || saved.insert(id.clone()),
                "{id} has two files; {context}"
            );
        }
    }
}

#[test]
fn every_edit_is_in_a_file_or_a_recovery_copy_and_no_district_exists_twice() {
    // The last seeds rename a file while its conflict is not settled.
    for seed in (0..cases(30)).chain([123, 168, 186, 563]) {
        let mut world = World::new(seed);
        for _ in 0..50 {
            world.step();
            world.check(seed);
        }
    }
}
