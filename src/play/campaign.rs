//! Districts played one after another, as a player meets them.

use std::sync::Arc;

use super::session::next_seed;
use super::{Control, Session};
use crate::district::{District, Rulebook};
use crate::sim::{CannotStart, Event, Level, Outcome, Replay, Setup};

/// A player's progress through some districts. Each run waits for its first key.
pub struct Campaign {
    book: Rulebook,
    /// Never empty, and each can be started.
    districts: Vec<District>,
    index: usize,
    session: Session,
    is_recorded: bool,
    finished: Vec<Replay>,
}

impl Campaign {
    /// A campaign of one district, to which others can be added.
    pub fn new(first: District, book: Rulebook, seed: u64) -> Result<Self, CannotStart> {
        Ok(Self {
            session: start(&first, &book, seed)?,
            book,
            districts: vec![first],
            index: 0,
            is_recorded: false,
            finished: Vec::new(),
        })
    }

    /// Adds a district at the end, and returns its index.
    pub fn push(&mut self, district: District) -> Result<usize, CannotStart> {
        start(&district, &self.book, 0)?;
        self.districts.push(district);
        Ok(self.districts.len() - 1)
    }

    /// The rules that it is played by.
    pub const fn book(&self) -> &Rulebook {
        &self.book
    }

    /// Every district, in order.
    pub fn districts(&self) -> &[District] {
        &self.districts
    }

    /// The place of the district that is being played.
    pub const fn index(&self) -> usize {
        self.index
    }

    /// The district that is being played.
    pub fn district(&self) -> &District {
        &self.districts[self.index]
    }

    /// The run that is being played.
    pub const fn session(&self) -> &Session {
        &self.session
    }

    /// The district to play after this run: the next after a win, and otherwise the same.
    pub fn next_index(&self) -> usize {
        match self.session.game().outcome {
            Some(Outcome::Won) => (self.index + 1) % self.districts.len(),
            _ => self.index,
        }
    }

    /// Ends the run, and starts one on the district at `index`, if there is one.
    pub fn begin(&mut self, index: usize) {
        let seed = next_seed(self.session.game().setup.seed);
        if let Some(Ok(session)) = self
            .districts
            .get(index)
            .map(|district| start(district, &self.book, seed))
        {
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

    /// Takes the replays of the runs that have ended or been given up.
    pub fn take_replays(&mut self) -> Vec<Replay> {
        std::mem::take(&mut self.finished)
    }

    fn record(&mut self) {
        if !self.is_recorded {
            let replay = self.session.timeline().replay(&self.district().name);
            self.finished
                .extend(replay.filter(|replay| !replay.inputs.is_empty()));
            self.is_recorded = true;
        }
    }
}

fn start(district: &District, book: &Rulebook, seed: u64) -> Result<Session, CannotStart> {
    let setup = Setup {
        seed,
        ..Setup::default()
    };
    let mut session = Session::play(Arc::new(Level::new(district, book)), setup)?;
    session.control(Control::Interrupt);
    Ok(session)
}
