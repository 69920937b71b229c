//! The tests that a candidate must pass: of its manner, by the checker, and on fresh seeds.

use std::sync::Arc;

use super::manner::Manner;
use super::{Request, is_confirmed};
use crate::analysis::balance::BalanceError;
use crate::analysis::balance::series::{Score, Series};
use crate::analysis::fixes::raises_any;
use crate::analysis::{Progress, Report, Verdict, check_enemies, check_maze};
use crate::district::{District, Rulebook};
use crate::sim::{Level, Setup};

/// Fresh seeds are played so many at a time, up to a greatest number of runs.
const BATCH: u64 = 200;
const MAX_RUNS: u64 = 3200;

/// How far from the target a rate can be and still be confirmed with the greatest number of runs.
pub const REACH: f64 = 0.022;

/// A candidate's runs on fresh seeds.
#[derive(Clone, Copy, Debug)]
pub struct Confirmation {
    pub score: Score,
    pub is_met: bool,
}

/// What compares candidates with the district that they were made from.
pub struct Judge<'a> {
    pub book: &'a Rulebook,
    pub request: &'a Request,
    pub progress: &'a Progress,
    /// The fewest runs that confirm a win rate.
    min_runs: u64,
    manner: Manner,
    before: Report,
}

impl<'a> Judge<'a> {
    /// A judge of changes to `district`.
    pub fn new(
        district: &District,
        book: &'a Rulebook,
        request: &'a Request,
        min_runs: u64,
        progress: &'a Progress,
    ) -> Self {
        let before = check_enemies(check_maze(district, book, request.conditions), progress);
        Self {
            book,
            request,
            progress,
            min_runs,
            manner: Manner::of(&before.level),
            before,
        }
    }

    /// The level of a candidate.
    pub fn level(&self, district: &District) -> Arc<Level> {
        Arc::new(Level::new(district, self.book).sharing_paths_with(&self.before.level))
    }

    /// The runs of the request's bot on a level, in the series `seed`.
    pub fn series(&self, level: Arc<Level>, seed: u64) -> Result<Series<'a>, BalanceError> {
        let setup = Setup {
            seed,
            capacity: self.request.conditions.capacity,
            ..Setup::default()
        };
        Series::new(level, self.request.skill, setup, self.progress)
    }

    /// The quick tests: the manner is kept, and the proof finds a win and no new problem.
    pub fn admits(&self, district: &District) -> bool {
        if self.progress.is_cancelled() || !self.manner.is_kept_by(&self.level(district)) {
            return false;
        }
        let after = check_maze(district, self.book, self.request.conditions);
        after.verdict == Verdict::Pending && !raises_any(&self.before, &after)
    }

    /// The whole check: a run wins with the enemies on, and there is no new problem.
    pub fn approves(&self, district: &District) -> Result<bool, BalanceError> {
        let maze = check_maze(district, self.book, self.request.conditions);
        let after = check_enemies(maze, self.progress);
        if self.progress.is_cancelled() {
            return Err(BalanceError::Cancelled);
        }
        Ok(after.verdict.is_winnable() == Some(true) && !raises_any(&self.before, &after))
    }

    /// Plays the series `seed` until the win rate's whole interval is within the tolerance, or unlikely to
    /// prove so.
    pub fn confirm(
        &self,
        district: &District,
        target: f64,
        seed: u64,
    ) -> Result<Confirmation, BalanceError> {
        let series = self.series(self.level(district), seed)?;
        let mut score = Score::default();
        loop {
            let runs = score.runs();
            score = score + series.score(runs..runs + BATCH)?;
            let miss = (score.rate.value() - target).abs();
            let error = score.standard_error();
            let is_met = score.is_usable()
                && score.runs() >= self.min_runs
                && is_confirmed(score.rate, target);
            let is_hopeless = !score.is_usable() || miss - error > REACH;
            if is_met || is_hopeless || score.runs() >= MAX_RUNS {
                return Ok(Confirmation { score, is_met });
            }
        }
    }

    /// The score of a candidate that is to be shown whatever it is, on the series `seed`.
    pub fn measure(&self, district: &District, seed: u64) -> Result<Score, BalanceError> {
        self.series(self.level(district), seed)?.score(0..MAX_RUNS)
    }
}
