//! Runs of the bots that can be added to, a few at a time.

use std::ops::{Add, Range};
use std::sync::Arc;

use rayon::prelude::*;

use super::BalanceError;
use super::story::Story;
use crate::analysis::Progress;
use crate::analysis::bots::{Playtest, Rate, Skill, Tally};
use crate::sim::{Game, Level, Outcome, Setup};

/// An amount of computing. One unit is a tick of a run with two enemies, and each further enemy adds an eighth.
pub type Work = u64;

/// What starting a run counts as.
const RUN_WORK: Work = 200;

/// How some runs ended, and the work that they took.
#[derive(Clone, Copy, Debug, Default)]
pub struct Score {
    pub rate: Rate,
    pub stuck: u64,
    pub work: Work,
}

impl Score {
    /// The score of one finished run.
    pub fn of(game: &Game) -> Self {
        Self {
            rate: Rate {
                wins: u64::from(game.outcome == Some(Outcome::Won)),
                out_of: 1,
            },
            stuck: u64::from(game.outcome.is_none()),
            work: (game.time + RUN_WORK) * (6 + game.enemies.len() as Work) / 8,
        }
    }

    /// The score of some runs that were followed closely.
    pub fn of_stories(stories: &[Story]) -> Self {
        let scores = stories.iter().map(|story| story.score);
        scores.fold(Self::default(), Add::add)
    }

    /// The number of runs.
    pub const fn runs(self) -> u64 {
        self.rate.out_of
    }

    /// Whether few enough runs were stuck. One is forgiven, since it may be one of very few.
    pub const fn is_usable(self) -> bool {
        self.stuck <= 1 || self.stuck * 100 <= self.runs() * Tally::MAX_STUCK_PERCENT
    }

    /// The win rate, if it says something about the district.
    pub const fn usable_rate(self) -> Result<Rate, BalanceError> {
        if self.is_usable() {
            Ok(self.rate)
        } else {
            Err(BalanceError::Stuck {
                stuck: self.stuck,
                runs: self.runs(),
            })
        }
    }

    /// The standard error of the win rate. It is never zero, even if every run ended alike.
    pub fn standard_error(self) -> f64 {
        let runs = self.runs() as f64 + 2.0;
        let share = (self.rate.wins as f64 + 1.0) / runs;
        (share * (1.0 - share) / runs).sqrt()
    }
}

impl Add for Score {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            rate: Rate {
                wins: self.rate.wins + other.rate.wins,
                out_of: self.rate.out_of + other.rate.out_of,
            },
            stuck: self.stuck + other.stuck,
            work: self.work + other.work,
        }
    }
}

/// The numbered runs of one bot on one level, played on every core of the current pool.
pub struct Series<'a> {
    pub playtest: Playtest,
    progress: &'a Progress,
}

impl<'a> Series<'a> {
    /// The series that `setup.seed` gives.
    pub fn new(
        level: Arc<Level>,
        skill: Skill,
        setup: Setup,
        progress: &'a Progress,
    ) -> Result<Self, BalanceError> {
        let playtest = Playtest::new(level, skill, setup)?;
        Ok(Self { playtest, progress })
    }

    /// How some of the runs end.
    pub fn score(&self, runs: Range<u64>) -> Result<Score, BalanceError> {
        let scores = self.play(runs, |run| Score::of(&self.playtest.watch(run, |_, _| {})))?;
        Ok(scores.into_iter().fold(Score::default(), Add::add))
    }

    /// What happens in each of some runs.
    pub fn stories(&self, runs: Range<u64>) -> Result<Vec<Story>, BalanceError> {
        self.play(runs, |run| Story::of(&self.playtest, run))
    }

    fn play<T: Send>(
        &self,
        runs: Range<u64>,
        play: impl Fn(u64) -> T + Sync,
    ) -> Result<Vec<T>, BalanceError> {
        let unless_cancelled = |run| {
            if self.progress.is_cancelled() {
                return Err(BalanceError::Cancelled);
            }
            self.progress.advance(1);
            Ok(play(run))
        };
        runs.into_par_iter().map(unless_cancelled).collect()
    }
}
