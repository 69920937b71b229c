//! Playing the district on the board, and watching runs on it.

use std::sync::Arc;

use crate::analysis::Verdict;
use crate::district::{Capacity, Metal, Music, Pos};
use crate::editor::{DocumentId, Editor, LastRun, Output};

use crate::music::Mood;
use crate::play::{Control, Session};
use crate::sim::{CannotStart, Level, Replay, Setup, Start, Tick};

/// The run in the editor, and the switches that the next one starts with.
#[derive(Default)]
pub struct PlayState {
    pub session: Option<Session>,
    /// The district that the run is on.
    district: Option<DocumentId>,
    setup: Setup,
    previews_music: bool,
    /// The designer has asked to watch a solution that is still being looked for.
    awaits_solution: bool,
}

impl PlayState {
    /// Ends a run on any district but `shown`.
    pub fn follow_switch(&mut self, shown: DocumentId) {
        self.awaits_solution = false;
        if self.district != Some(shown) {
            self.session = None;
        }
    }
}

/// A command that starts or steers a run.
#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum PlayCommand {
    Play,
    PlayFrom(Pos),
    PlayEscape,
    WatchSolution,
    #[strum(to_string = "{0}")]
    Control(Control),
    /// Lets some seconds of the run pass.
    Advance(f64),
    NoEnemies,
    CannotDie,
    NextCapacity,
    SetCapacity(Capacity),
    PreviewMusic,
}

impl Editor {
    /// The run that is being played or watched.
    pub const fn session(&self) -> Option<&Session> {
        self.play.session.as_ref()
    }

    /// The switches that a run starts with.
    pub const fn run_setup(&self) -> Setup {
        self.play.setup
    }

    /// The music that should be heard.
    pub fn soundtrack(&self) -> Option<(Music, Mood)> {
        let mood = match self.session() {
            Some(session) => session.mood(),
            None => self.play.previews_music.then_some(Mood::Gathering),
        };
        mood.map(|mood| (self.district().music, mood))
    }

    /// Whether anything could make a sound now.
    pub const fn is_audible(&self) -> bool {
        self.play.session.is_some() || self.play.previews_music
    }

    pub(super) fn can_apply_play(&self, command: &PlayCommand) -> bool {
        !matches!(command, PlayCommand::Control(_) | PlayCommand::Advance(_))
            || self.session().is_some()
    }

    pub(super) fn is_play_on(&self, command: &PlayCommand) -> bool {
        match command {
            PlayCommand::NoEnemies => !self.play.setup.enemies,
            PlayCommand::CannotDie => !self.play.setup.mortal,
            PlayCommand::NextCapacity => self.play.setup.capacity != Capacity::default(),
            PlayCommand::PreviewMusic => self.play.previews_music,
            PlayCommand::Control(Control::Pause) => self.session().is_some_and(Session::is_paused),
            _ => false,
        }
    }

    pub(super) fn apply_play(&mut self, command: PlayCommand) {
        let setup = self.play.setup;
        match command {
            PlayCommand::Play => self.play(Start::Spawn),
            PlayCommand::PlayFrom(pos) => self.play(Start::Tile(pos)),
            PlayCommand::PlayEscape => {
                self.after_checking(|editor, report| {
                    let keys = report.escape.map(|escape| escape.keys).unwrap_or_default();
                    editor.play(Start::EscapeAlone {
                        gold: keys.has(Metal::Gold),
                        silver: keys.has(Metal::Silver),
                    });
                });
            }
            PlayCommand::WatchSolution => {
                self.play.awaits_solution = true;
                self.poll_solution();
            }
            PlayCommand::Control(control) => {
                if let Some(session) = &mut self.play.session {
                    session.control(control);
                }
            }
            PlayCommand::Advance(seconds) => {
                if let Some(session) = &mut self.play.session {
                    self.outputs
                        .extend(session.advance(seconds).into_iter().map(Output::Sound));
                }
            }
            PlayCommand::NoEnemies => self.switch(Setup {
                enemies: !setup.enemies,
                ..setup
            }),
            PlayCommand::CannotDie => self.switch(Setup {
                mortal: !setup.mortal,
                ..setup
            }),
            PlayCommand::NextCapacity => {
                let capacity = Capacity::all()
                    .find(|it| it.0 > setup.capacity.0)
                    .unwrap_or_default();
                self.switch(Setup { capacity, ..setup });
                self.notices.info(format!(
                    "Playing with Energy Capacity level {}.",
                    capacity.0
                ));
            }
            PlayCommand::SetCapacity(capacity) => self.switch(Setup { capacity, ..setup }),
            PlayCommand::PreviewMusic => self.play.previews_music = !self.play.previews_music,
        }
    }

    /// Shows the solution that was asked for, once the checker has its verdict.
    pub(in crate::editor) fn poll_solution(&mut self) {
        let findings = self.current().analyses.findings().current();
        let Some(findings) = findings.filter(|_| self.play.awaits_solution) else {
            return;
        };
        match findings.report.verdict.clone() {
            Verdict::Pending => return,
            Verdict::Winnable(replay) => self.watch(&replay, 0),
            Verdict::NoWinFound => self
                .notices
                .info("There is no solution to watch: no win was found."),
            verdict => self.notices.info(format!(
                "There is no solution to watch: the district is {}.",
                verdict.name()
            )),
        }
        self.play.awaits_solution = false;
    }

    /// Shows a recorded run on the district as it is now, from a tick on.
    pub(super) fn watch(&mut self, replay: &Replay, from: Tick) {
        let level = self.level();
        if !replay.was_made_on(&level) {
            self.notices.info(format!(
                "The district has changed since this run was recorded on {}.",
                replay.district
            ));
        }
        self.begin(Session::watch(level, replay, from));
    }

    /// Shows a replay: on the district of its name, unless it belongs to the one on the board.
    pub(super) fn show_replay(&mut self, run: &Replay) {
        let namesake = self
            .workspace
            .districts
            .iter()
            .find(|it| it.district().name == run.district);
        if let Some(namesake) = namesake
            && self.district().name != run.district
            && !run.was_made_on(&self.level())
        {
            self.workspace.select(namesake.id());
        }
        self.watch(run, 0);
    }

    pub(super) fn stop_playing(&mut self) {
        let replay = self.replay();
        if let Some(session) = self.play.session.take() {
            let footprints = session.timeline().footprints().clone();
            self.workspace.current_mut().last_run = Some(LastRun { footprints, replay });
        }
    }

    pub(super) fn has_replay(&self) -> bool {
        match self.session() {
            Some(session) => !session.timeline().is_edited(),
            None => self
                .current()
                .last_run
                .as_ref()
                .is_some_and(|run| run.replay.is_some()),
        }
    }

    /// The replay of the run, or else of the last one.
    pub(super) fn replay(&self) -> Option<Replay> {
        match self.session() {
            Some(session) => session.timeline().replay(&self.district().name),
            None => self.current().last_run.as_ref()?.replay.clone(),
        }
    }

    fn level(&self) -> Arc<Level> {
        Arc::new(Level::new(self.district(), &self.workspace.project().book))
    }

    /// It restarts a run, since a replay has one setup.
    fn switch(&mut self, setup: Setup) {
        self.play.setup = setup;
        if let Some(session) = &mut self.play.session {
            session.restart_with(setup);
        }
    }

    fn play(&mut self, start: Start) {
        let setup = Setup {
            start,
            seed: fresh_seed(),
            ..self.play.setup
        };
        self.begin(Session::play(self.level(), setup));
    }

    pub(super) fn begin(&mut self, session: Result<Session, CannotStart>) {
        match session {
            Ok(session) => {
                self.tools.reset();
                self.show_board();
                self.play.session = Some(session);
                self.play.district = Some(self.current().id());
                self.play.awaits_solution = false;
                self.outputs.push(Output::ReleaseKeyboard);
            }
            Err(cause) => self.notices.info(format!("Cannot play: {cause}.")),
        }
    }
}

/// A seed for a person's run, short enough to read in a replay file.
pub fn fresh_seed() -> u64 {
    std::time::UNIX_EPOCH
        .elapsed()
        .map_or(0, |now| now.subsec_micros().into())
}
