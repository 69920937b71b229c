//! The tests that a candidate must pass: of its manner, and by the checker.

use std::sync::Arc;

use super::Request;
use super::manner::Manner;
use crate::analysis::balance::BalanceError;
use crate::analysis::balance::series::Series;
use crate::analysis::fixes::raises_any;
use crate::analysis::{Progress, Report, Verdict, check_enemies, check_maze};
use crate::district::{District, Rulebook};
use crate::sim::{Level, Setup};

/// What compares candidates with the district that they were made from.
pub struct Judge<'a> {
    pub book: &'a Rulebook,
    pub request: &'a Request,
    pub progress: &'a Progress,
    /// The fewest runs that confirm a win rate.
    pub min_runs: u64,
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

    /// The runs of the request's bot on a candidate, in the series `seed`.
    pub fn series(&self, district: &District, seed: u64) -> Result<Series<'a>, BalanceError> {
        let setup = Setup {
            seed,
            capacity: self.request.conditions.capacity,
            ..Setup::default()
        };
        Series::new(
            self.level(district),
            self.request.skill,
            setup,
            self.progress,
        )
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
}
