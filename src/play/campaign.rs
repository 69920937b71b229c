//! Districts played one after another, as a player meets them.

use std::cmp::Ordering;
use std::sync::Arc;

use super::session::next_seed;
use super::{Control, Run, Session, Stage};
use crate::sim::{CannotStart, Event, Feedback, Outcome, Replay, Setup};

/// A player's progress through some districts. Each run waits for its first key.
pub struct Campaign {
    /// Never empty, and each can be started.
    stages: Vec<Arc<Stage>>,
    index: usize,
    session: Session,
    is_recorded: bool,
    finished: Vec<Run>,
}

impl Campaign {
    /// A campaign of one district, to which others can be added.
    pub fn new(first: Stage, seed: u64) -> Result<Self, CannotStart> {
        Ok(Self {
            session: start(&first, seed)?,
            stages: vec![Arc::new(first)],
            index: 0,
            is_recorded: false,
            finished: Vec::new(),
        })
    }

    /// Adds a district at the end, and returns its index.
    pub fn push(&mut self, stage: Stage) -> Result<usize, CannotStart> {
        start(&stage, 0)?;
        self.stages.push(Arc::new(stage));
        Ok(self.stages.len() - 1)
    }

    /// Every district, in order.
    pub fn stages(&self) -> &[Arc<Stage>] {
        &self.stages
    }

    /// The place of the district that is being played.
    pub const fn index(&self) -> usize {
        self.index
    }

    /// The district that is being played.
    pub fn stage(&self) -> &Stage {
        &self.stages[self.index]
    }

    /// The run that is being played.
    pub const fn session(&self) -> &Session {
        &self.session
    }

    /// The district to play after this run: the next after a win, and otherwise the same.
    pub fn next_index(&self) -> usize {
        match self.session.game().outcome {
            Some(Outcome::Won) => (self.index + 1) % self.stages.len(),
            _ => self.index,
        }
    }

    /// What going on to [`Self::next_index`] is called.
    pub fn next_step(&self) -> &'static str {
        match self.next_index().cmp(&self.index) {
            Ordering::Greater => "Next district",
            Ordering::Less => "Start over",
            Ordering::Equal => "Play again",
        }
    }

    /// Takes another campaign's districts. The run goes on if it plays the same in that one, and is
    /// otherwise given up.
    pub fn follow(&mut self, mut edited: Self) {
        edited.begin(self.index.min(edited.stages.len() - 1));
        if !self.stage().level.same_as(&edited.stage().level) {
            self.record();
            self.session = edited.session;
            self.is_recorded = false;
        }
        self.stages = edited.stages;
        self.index = edited.index;
    }

    /// Ends the run, and starts one on the district at `index`, if there is one.
    pub fn begin(&mut self, index: usize) {
        let seed = next_seed(self.session.game().setup.seed);
        if let Some(Ok(session)) = self.stages.get(index).map(|stage| start(stage, seed)) {
            self.record();
            self.session = session;
            self.index = index;
            self.is_recorded = false;
        }
    }

    /// Does what the player asks, except to change the flow of time: that would not be a real run.
    pub fn control(&mut self, control: Control) {
        match control {
            Control::Restart => self.begin(self.index),
            Control::Press(_)
            | Control::Release(_)
            | Control::Swipe(_)
            | Control::Stop
            | Control::Interrupt
            | Control::ReleaseAll
            | Control::Pause => self.session.control(control),
            Control::Step
            | Control::Slower
            | Control::Faster
            | Control::Seek(_)
            | Control::StartRewind
            | Control::StopRewind => {}
        }
    }

    /// Lets some seconds pass, and returns what happened in them.
    pub fn advance(&mut self, seconds: f64) -> Vec<Event> {
        let events = self.session.advance(seconds);
        if self.session.game().outcome.is_some() {
            self.record();
        }
        events
    }

    /// The run that is being played, as far as it has come.
    pub fn run(&self) -> Run {
        Run {
            stage: Arc::clone(&self.stages[self.index]),
            seed: self.session.game().setup.seed,
            inputs: self.session.timeline().inputs().to_vec(),
            feedback: Feedback::default(),
        }
    }

    /// Takes the runs that have ended or been given up.
    pub fn take_runs(&mut self) -> Vec<Run> {
        std::mem::take(&mut self.finished)
    }

    fn record(&mut self) {
        if !self.is_recorded && (1..=Replay::LONGEST).contains(&self.session.timeline().end()) {
            self.finished.push(self.run());
        }
        self.is_recorded = true;
    }
}

fn start(stage: &Stage, seed: u64) -> Result<Session, CannotStart> {
    let setup = Setup {
        seed,
        ..Setup::default()
    };
    Session::play(Arc::clone(&stage.level), setup)
}
