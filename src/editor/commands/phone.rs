//! Sending districts to testers' phones, and taking in their runs.

use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Outcome;
use crate::analysis::count;

use crate::editor::notices::Topic;
use crate::editor::testers::Known;
use crate::editor::{Editor, Job, Output, Room, Tab, TesterRuns, Testers};
use crate::format::{FileError, Project};
use crate::phone::{self, Archive, Interface, News, text};
use crate::play::{Session, Stage};
use crate::sim::{Input, Replay, Tick};

const NO_FOLDER: &str = "Save the project first, so that testers' runs have a folder to go to.";

/// The copying of a folder's runs into the project. It gives the news, and any file that did not read.
pub type IntakeJob = Job<PathBuf, Result<(String, Option<FileError>), FileError>>;

/// A command for testers' phones and their runs.
#[derive(Clone, Debug, PartialEq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum PhoneCommand {
    /// Starts or stops the server.
    PlayOnPhone,
    /// Starts the server afresh on another of this computer's addresses.
    ListenOn(IpAddr),
    CopyLink,
    /// Says where the exported page is, and saves that with the project.
    SetPageAddress(String),
    /// Shows the run with this seed, as it is played.
    WatchLive(u64),
    /// Shows the district's run with this seed, from this file.
    WatchTester(PathBuf, u64),
}

impl Editor {
    /// The server, while phones can reach it.
    pub const fn room(&self) -> Option<&Room> {
        self.room.as_ref()
    }

    /// The project's testers.
    pub const fn testers(&self) -> &Testers {
        &self.testers
    }

    /// The testers' runs on the district on the board.
    pub fn tester_runs(&self) -> TesterRuns<'_> {
        let level = self.current().analyses.level();
        self.testers.runs(&self.district().name, level)
    }

    pub(super) fn is_phone_on(&self, command: &PhoneCommand) -> bool {
        *command == PhoneCommand::PlayOnPhone && self.room.is_some()
    }

    pub(super) fn apply_phone(&mut self, command: PhoneCommand) -> Outcome {
        match command {
            PhoneCommand::PlayOnPhone if self.room.is_some() => self.room = None,
            PhoneCommand::PlayOnPhone => self.open_room()?,
            PhoneCommand::ListenOn(address) => {
                self.prefs.phone_address = Some(address);
                self.open_room()?;
            }
            PhoneCommand::CopyLink => self.copy_link()?,
            PhoneCommand::SetPageAddress(address) => {
                let base = Arc::clone(self.workspace.project());
                let mut edited = Project::clone(&base);
                edited.profile.page = address.trim().to_owned();
                self.set_project(base, edited)?;
            }
            PhoneCommand::WatchLive(seed) => {
                let room = self.room.as_ref();
                let wanted = room.and_then(|room| room.live_runs().find(|run| run.seed == seed));
                if let Some(run) = wanted.cloned() {
                    self.watch_on(&run.stage, &run.replay(), run.inputs.len() as Tick);
                }
            }
            PhoneCommand::WatchTester(path, seed) => {
                let TesterRuns { current, older, .. } = self.tester_runs();
                let mut runs = current.into_iter().chain(older);
                let wanted = runs.find(|it| it.path == path && it.run.replay.setup.seed == seed);
                if let Some(kept) = wanted.cloned() {
                    self.watch_on(&kept.stage, &kept.run.replay, 0);
                }
            }
        }
        Ok(())
    }

    /// Where the project's runs are kept. One with no folder yet uses the user's data folder.
    pub(in crate::editor) fn archive(&self) -> Option<Archive> {
        let home = self
            .workspace
            .folder()
            .or(self.host.data_folder.as_deref())?;
        Some(Archive::new(
            home.join(Archive::FOLDER),
            self.host.storage.clone(),
        ))
    }

    /// Keeps the testers on the open project's runs.
    pub(in crate::editor) fn follow_archive(&mut self) {
        self.testers
            .follow(self.archive().map(|it| it.folder().to_owned()));
    }

    /// Keeps the phones on the district on the board, and the runs read while a tab shows them.
    pub(in crate::editor) fn schedule_phones(&mut self) {
        if self.room.is_some()
            && let Some(archive) = self.archive()
            && let Some(room) = &mut self.room
        {
            room.show(self.workspace.current().analyses.input(), &archive);
        }
        if !Tab::DRAWING.contains(&self.prefs.tab) {
            let known = || Known::of(&self.workspace);
            self.testers.schedule(known, &self.host.waker);
        }
    }

    /// Takes in what phones have sent, and what is known of the testers.
    pub(in crate::editor) fn poll_phones(&mut self) {
        for news in self.room.as_mut().map(Room::poll).unwrap_or_default() {
            match news {
                News::Live(run) => self.follow_live(run.seed, &run.inputs),
                News::Kept(run, _) => {
                    self.follow_live(run.replay.setup.seed, &run.replay.inputs);
                    self.notices.report(Topic::Testers, Ok::<_, FileError>(()));
                    self.announce_runs(format!("A run has come back: {run}."));
                }
                News::NotKept(error) => {
                    _ = self.notices.report(Topic::Testers, Err::<(), _>(error))
                }
            }
        }
        if let Err(panic) = self.testers.poll() {
            self.notices.error(panic);
        }
        self.follow_fit();
        match self.intake.poll() {
            Ok(true) => self.finish_intake(),
            Ok(false) => {}
            Err(panic) => self.notices.error(panic),
        }
    }

    /// Keeps the runs in a text that was pasted, or read from a file. It fails if any is damaged.
    pub(super) fn take_runs(&mut self, source: &str, file: Option<&Path>) -> Outcome {
        let archive = self.archive().ok_or(NO_FOLDER)?;
        let mut kept = Vec::new();
        let mut damaged = None;
        for run in text::read_runs(source) {
            match run {
                Ok(run) => {
                    archive.keep(&run)?;
                    kept.push(run);
                }
                Err(error) => damaged = Some(error),
            }
        }
        if let Some(last) = kept.last() {
            let name = &last.stage.name;
            let mut districts = self.workspace.districts.iter();
            if !Stage::is_same_name(name, &self.district().name)
                && let Some(namesake) =
                    districts.find(|it| Stage::is_same_name(name, &it.district().name))
            {
                self.workspace.select(namesake.id());
            }
            self.prefs.tab = Tab::Playtest;
            self.announce_runs(format!("Added {}, on {name}.", count(kept.len(), "run")));
        }
        match (damaged, file) {
            (None, _) => Ok(()),
            (Some(error), None) => Err(error.into()),
            (Some(error), Some(file)) => Err(error.in_file(file).into()),
        }
    }

    /// Starts to copy a folder's runs into the project.
    pub(super) fn load_testers(&mut self, folder: &Path) -> Outcome {
        let archive = self.archive().ok_or(NO_FOLDER)?;
        let source = Archive::new(folder.to_owned(), self.host.storage.clone());
        let known = Known::of(&self.workspace);
        self.intake = Job::default();
        self.intake
            .request(&folder.to_owned(), &self.host.waker, move |_, worker| {
                worker.send(copy_runs(&source, &archive, &known));
            });
        self.prefs.tab = Tab::Playtest;
        Ok(())
    }

    fn open_room(&mut self) -> Outcome {
        self.archive().ok_or(NO_FOLDER)?;
        let interfaces = if self.host.has_network {
            phone::interfaces()
        } else {
            vec![Interface::loopback()]
        };
        self.room = None;
        let waker = self.host.waker.clone();
        self.room = Some(Room::open(interfaces, self.prefs.phone_address, waker)?);
        self.prefs.tab = Tab::Playtest;
        self.schedule_phones();
        Ok(())
    }

    fn copy_link(&mut self) -> Outcome {
        let project = self.workspace.project();
        if project.profile.page.is_empty() {
            self.prefs.tab = Tab::Playtest;
            self.notices.info(
                "Export the web page, put it on the web, and give its address in the Playtest tab.",
            );
            return Ok(());
        }
        let stage = Stage::playable(self.district(), &project.book)
            .map_err(|cause| format!("There is no link: {cause}."))?;
        let link = phone::link(&project.profile.page, &stage)
            .map_err(|cause| format!("There is no link: {cause}."))?;
        self.outputs.push(Output::CopyText(link));
        self.notices.info("Copied a link that plays this district.");
        Ok(())
    }

    /// Shows a run on the version that it was played on, whatever the district has become.
    fn watch_on(&mut self, stage: &Stage, replay: &Replay, from: Tick) {
        if !replay.was_made_on(self.current().analyses.level()) {
            self.notices
                .info("This run is shown on the version that it was played on.");
        }
        let session = Session::watch(Arc::clone(&stage.level), replay, from);
        self.begin(session.map(Session::pinned));
    }

    fn follow_live(&mut self, seed: u64, inputs: &[Input]) {
        if let Some(session) = &mut self.play.session {
            session.catch_up(seed, inputs);
        }
    }

    fn announce_runs(&mut self, news: String) {
        self.notices.info(news);
        self.follow_archive();
        self.testers.note_write();
    }

    fn finish_intake(&mut self) {
        match self.intake.take() {
            Some(Ok((news, damaged))) => {
                self.announce_runs(news);
                if let Some(error) = damaged {
                    self.notices.error(error);
                }
            }
            Some(Err(error)) => self.notices.error(error),
            None => {}
        }
    }
}

fn copy_runs(
    source: &Archive,
    target: &Archive,
    known: &Known,
) -> Result<(String, Option<FileError>), FileError> {
    let mut loaded = source.load(&known.stages())?;
    for kept in &loaded.runs {
        target.keep_replay(kept.run.replay.clone(), &kept.stage)?;
    }
    let mut news = format!("Added {}.", count(loaded.runs.len(), "run"));
    if !loaded.strays.is_empty() {
        let strays = count(loaded.strays.len(), "replay");
        news += &format!(
            " Left out {strays}: not whole runs, with enemies, of a district as it is now."
        );
    }
    Ok((news, loaded.unreadable.pop()))
}
