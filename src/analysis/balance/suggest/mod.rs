//! What to change: a search for a few small edits that bring the win rate to a target.
//!
//! `propose` draws edits where the bots' runs say that they may matter. `manner` and the proof throw
//! out those that spoil the maze. The rest `race`, first on shared seeds and then on fresh ones, and `search`
//! gives the next runs to those that lead the `field`.

mod edit;
mod field;
mod judge;
mod manner;
mod propose;
mod race;
mod search;

pub use edit::{Edit, EditKind};
pub(super) use manner::open_squares;
pub(super) use search::{Limits, Search};

use super::BalanceError;
use crate::analysis::bots::{Rate, Skill};
use crate::analysis::{Conditions, Progress};
use crate::district::{Cells, District, Rulebook};

/// A target is met by a win rate that is confirmed this close to it.
pub const TOLERANCE: f64 = 0.04;
/// How far [`Aim::Easier`] and [`Aim::Harder`] move the win rate.
const STRIDE: f64 = 0.15;

/// Whether the whole interval of a win rate is within the tolerance, so that it holds on other seeds too.
pub(super) fn is_confirmed(rate: Rate, target: f64) -> bool {
    // Of many candidates, some would pass by luck with nothing to spare.
    const SPARE: f64 = 0.004;
    let is_near = |end: &f64| (end - target).abs() <= TOLERANCE - SPARE;
    rate.interval().iter().all(is_near)
}

/// Where the win rate should go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    /// 15 points up, or two thirds of the way to 100 % if that is less.
    Easier,
    /// 15 points down, or two thirds of the way to 0 % if that is less.
    Harder,
    /// To this rate, from 0 to 1.
    Rate(f64),
}

impl Aim {
    /// The win rate to aim for, on a district that has this one.
    pub fn target(self, baseline: Rate) -> f64 {
        let now = baseline.value();
        let in_whole_points = |rate: f64| (rate * 100.0).round() / 100.0;
        match self {
            Self::Easier => in_whole_points(now + STRIDE.min((1.0 - now) * 2.0 / 3.0)),
            Self::Harder => in_whole_points(now - STRIDE.min(now * 2.0 / 3.0)),
            Self::Rate(target) => target,
        }
    }
}

/// What a search is asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Request {
    pub aim: Aim,
    pub skill: Skill,
    /// The tiles that no edit may change.
    pub locked: Cells,
    /// What the checker assumes of each candidate.
    pub conditions: Conditions,
}

impl Request {
    /// A request for the average bot, with nothing locked.
    pub fn new(aim: Aim) -> Self {
        Self {
            aim,
            skill: Skill::default(),
            locked: Cells::NONE,
            conditions: Conditions::default(),
        }
    }
}

/// One to three edits, and the district that they make. It is winnable, has no new problem, and keeps
/// the timer and the enemy speed.
#[derive(Clone, Debug, PartialEq)]
pub struct Suggestion {
    /// The first gives the suggestion its kind. No two touch the same tile.
    pub edits: Vec<Edit>,
    /// The district with the edits made.
    pub district: District,
    /// Its win rate on seeds that no other candidate has played.
    pub rate: Rate,
}

impl Suggestion {
    /// The tiles that it changes.
    pub fn tiles(&self) -> Cells {
        edit::tiles_of(&self.edits)
    }

    /// What it does, in one sentence.
    pub fn sentence(&self) -> String {
        let phrases: Vec<&str> = self.edits.iter().map(|edit| &*edit.phrase).collect();
        let mut sentence = phrases.join("; ") + ".";
        sentence[..1].make_ascii_uppercase();
        sentence
    }
}

/// What a search has found so far.
#[derive(Clone, Debug, PartialEq)]
pub struct Suggestions {
    /// The win rate of the district as it is.
    pub baseline: Rate,
    /// The win rate that is aimed for, from 0 to 1.
    pub target: f64,
    /// Up to five that meet the target, in the order of their finding. No two begin with the same kind
    /// of edit.
    pub found: Vec<Suggestion>,
    /// What came nearest, once a search has ended with none found. `None` too if no edit was allowed.
    pub nearest: Option<Suggestion>,
    /// The number of candidates that have been checked or played.
    pub tried: usize,
}

impl Suggestions {
    /// The most that a search finds.
    pub const MAX: usize = 5;
}

/// Searches for edits that bring a district's win rate to a target, which takes a few seconds.
///
/// `report` is shown the results whenever they grow: `found` only ever gains entries. A search that is
/// cancelled returns [`BalanceError::Cancelled`], and what was reported stays true.
pub fn suggest(
    district: &District,
    book: &Rulebook,
    request: &Request,
    progress: &Progress,
    report: impl FnMut(&Suggestions),
) -> Result<Suggestions, BalanceError> {
    Search::new(district, book, request, Limits::FOR_SUGGESTIONS, progress)?.run(report)
}
