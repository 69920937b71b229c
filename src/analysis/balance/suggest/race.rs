//! One candidate's race: laps of more and more runs, until it is confirmed or unlikely to be.

use super::field::Candidate;
use super::is_confirmed;
use super::judge::Judge;
use crate::analysis::balance::BalanceError;
use crate::analysis::balance::series::{Score, Series, Work};

/// The runs of the first laps. After those, each lap is as long as the last of them.
const LAPS: [u64; 6] = [12, 20, 40, 88, 140, 150];
/// The laps that every candidate plays on the same seeds. The rest are on seeds of its own, and only they confirm it.
const SHARED_LAPS: usize = 3;
/// The most fresh runs that a candidate gets.
pub const MAX_RUNS: u64 = 3200;
/// How far from the target a rate can be and still be confirmed with that many.
pub const REACH: f64 = 0.019;
/// The standard errors beyond that at which a candidate is dropped. By then a new one is the better bet.
const PATIENCE: f64 = 1.1;
/// The same, once there is no new one left to try.
const LAST_PATIENCE: f64 = 3.0;
/// The whole check can take a second, so it waits until a candidate has lasted for so many laps.
const CHECKED_AFTER: usize = 5;

/// Where a candidate stands.
enum Standing<'a> {
    /// Its series is kept, since the bots' maps cost as much as a first lap.
    Racing(Box<Series<'a>>),
    Dropped,
    /// The whole check has found fault with it.
    Refused,
    Confirmed,
}

/// A candidate, and how it has played.
pub struct Entrant<'a> {
    pub candidate: Candidate,
    /// Of all its runs.
    pub score: Score,
    /// Of those on its own seeds.
    pub fresh: Score,
    /// The heats in which edits have been added to it.
    pub turns_as_parent: u32,
    /// Which seeds are its own.
    number: u64,
    laps: usize,
    standing: Standing<'a>,
}

impl<'a> Entrant<'a> {
    /// A candidate that has yet to play. No other may have its number.
    pub fn new(candidate: Candidate, number: usize, series: Series<'a>) -> Self {
        Self {
            candidate,
            score: Score::default(),
            fresh: Score::default(),
            turns_as_parent: 0,
            number: number as u64,
            laps: 0,
            standing: Standing::Racing(Box::new(series)),
        }
    }

    /// The same candidate, with runs that it has already played in place of the shared laps.
    pub fn with_head_start(self, score: Score) -> Self {
        Self {
            score,
            laps: SHARED_LAPS,
            ..self
        }
    }

    /// How far its win rate is from `target`.
    pub fn miss(&self, target: f64) -> f64 {
        (self.score.rate.value() - target).abs()
    }

    /// Whether it may play more.
    pub const fn is_racing(&self) -> bool {
        matches!(self.standing, Standing::Racing(_))
    }

    /// Whether the whole check has found fault with it.
    pub const fn is_refused(&self) -> bool {
        matches!(self.standing, Standing::Refused)
    }

    /// Whether it has passed the whole check, and meets the target on fresh seeds.
    pub const fn is_confirmed(&self) -> bool {
        matches!(self.standing, Standing::Confirmed)
    }

    /// Whether it was dropped, but may only have been unlucky, or has played too little to show a gain to build on.
    pub fn deserves_another_lap(&self, target: f64) -> bool {
        matches!(self.standing, Standing::Dropped)
            && (self.laps < CHECKED_AFTER || self.has_hope(target, LAST_PATIENCE))
    }

    /// Puts it back in the race.
    pub fn resume(&mut self, series: Series<'a>) {
        self.standing = Standing::Racing(Box::new(series));
    }

    /// The runs of its next lap.
    pub fn next_lap(&self) -> u64 {
        LAPS[self.laps.min(LAPS.len() - 1)]
    }

    /// Plays a lap, and returns the work that it took.
    pub fn play(&mut self, judge: &Judge, target: f64) -> Result<Work, BalanceError> {
        let Standing::Racing(series) = &self.standing else {
            return Ok(0);
        };
        let is_fresh = self.laps >= SHARED_LAPS;
        let own_seeds = (self.number + 1) * 2 * MAX_RUNS;
        let first = self.score.runs() + if is_fresh { own_seeds } else { 0 };
        let (lap, is_sound) = rayon::join(
            || series.score(first..first + self.next_lap()),
            || match self.laps {
                CHECKED_AFTER => judge.approves(&self.candidate.district),
                _ => Ok(true),
            },
        );
        let lap = lap?;
        self.laps += 1;
        self.score = self.score + lap;
        if is_fresh {
            self.fresh = self.fresh + lap;
        }

        if !is_sound? {
            self.standing = Standing::Refused;
        } else if !self.score.is_usable() {
            self.standing = Standing::Dropped;
        } else if self.laps > CHECKED_AFTER
            && self.fresh.runs() >= judge.min_runs
            && is_confirmed(self.fresh.rate, target)
        {
            self.standing = Standing::Confirmed;
        } else if !self.has_hope(target, PATIENCE) {
            self.standing = Standing::Dropped;
        }
        Ok(lap.work)
    }

    fn has_hope(&self, target: f64, patience: f64) -> bool {
        self.fresh.runs() < MAX_RUNS
            && self.miss(target) <= REACH + patience * self.score.standard_error()
    }
}
