//! People's runs, and the skill of the bot that plays most as they do.

mod figures;
mod fit;
mod habits;
mod reference;

use std::fmt;
use std::sync::Arc;

pub use figures::Figures;
pub use fit::{Basis, Fit, LeftOut, fit};

use self::habits::{Habits, Observer};
use crate::sim::{CannotStart, Death, Event, Level, Outcome, Replay, Tick, seconds};

/// A person's run, with what happened when it was played again.
#[derive(Clone, Debug)]
pub struct TesterRun {
    pub replay: Replay,
    pub level: Arc<Level>,
    /// `None` if the tester gave up.
    pub outcome: Option<Outcome>,
    pub ticks: Tick,
    pub deaths: Vec<Death>,
    habits: Habits,
}

impl TesterRun {
    /// Plays a replay on the level that it was made on.
    pub fn new(replay: Replay, level: Arc<Level>) -> Result<Self, CannotStart> {
        let mut observer = Observer::default();
        let mut deaths = Vec::new();
        let game = replay.play(Arc::clone(&level), |game, event| {
            observer.see(game, event);
            if let Some(Event::Died(death)) = event {
                deaths.push(death);
            }
        })?;
        Ok(Self {
            replay,
            level,
            outcome: game.outcome,
            ticks: game.time,
            deaths,
            habits: observer.habits(&game),
        })
    }

    /// Whether Pip escaped.
    pub fn is_won(&self) -> bool {
        self.outcome == Some(Outcome::Won)
    }
}

/// How and when the run ended, as in "escaped in 71.2 s".
impl fmt::Display for TesterRun {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ending = match self.outcome {
            Some(Outcome::Won) => "escaped in",
            Some(Outcome::OutOfTime) => "out of time at",
            Some(Outcome::OutOfLives) => "out of lives at",
            None => "gave up at",
        };
        write!(f, "{ending} {:.1} s", seconds(self.ticks))
    }
}
