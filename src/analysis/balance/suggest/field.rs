//! The candidates of a search, and which of them deserve more work.

use super::judge::REACH;
use super::{Edit, EditKind};
use crate::analysis::balance::series::Score;
use crate::district::District;

/// The most edits in a suggestion.
const MAX_EDITS: usize = 3;
/// The runs from which a win rate is sure enough to build on.
const PARENT_RUNS: u64 = 180;
/// The runs that show a candidate to have got past the first round.
const PROMOTED_RUNS: u64 = 60;
/// The runs that its parent's win rate counts as, in the estimate of a candidate's. Most edits change
/// little, so a few runs that say otherwise are partly luck.
const PRIOR_RUNS: f64 = 10.0;
/// The share of the distance to the target that an edit must cover to be built on.
const MIN_GAIN: f64 = 0.2;

/// A district with some edits made, and how it has played.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub edits: Vec<Edit>,
    pub district: District,
    /// The win rate without its last edit.
    pub prior: f64,
    pub score: Score,
    /// Whether it has had its turn on fresh seeds.
    pub is_judged: bool,
    /// Whether the whole check has found fault with it.
    pub is_refused: bool,
    /// The heats in which edits have been added to it.
    pub broods: u32,
}

impl Candidate {
    /// A candidate that has yet to play.
    pub fn new(edits: Vec<Edit>, district: District, prior: f64) -> Self {
        Self {
            edits,
            district,
            prior,
            score: Score::default(),
            is_judged: false,
            is_refused: false,
            broods: 0,
        }
    }

    /// The best estimate of its win rate.
    pub fn rate(&self) -> f64 {
        let wins = self.score.rate.wins as f64 + PRIOR_RUNS * self.prior;
        wins / (self.score.runs() as f64 + PRIOR_RUNS)
    }

    /// The kind of its first edit; `None` for the district as it is.
    pub fn kind(&self) -> Option<EditKind> {
        self.edits.first().map(|edit| edit.kind)
    }
}

/// Every candidate that has been admitted.
pub struct Field {
    pub candidates: Vec<Candidate>,
    /// The kinds that a suggestion has been found for, whose candidates are out of the race.
    pub taken: Vec<EditKind>,
    pub target: f64,
}

impl Field {
    /// How far a candidate's win rate is from the target.
    pub fn miss(&self, candidate: &Candidate) -> f64 {
        (candidate.rate() - self.target).abs()
    }

    /// The candidates that have played `runs` and may play more, the most promising first.
    pub fn leaders(&self, runs: u64) -> Vec<usize> {
        self.ranked(
            |it| it.score.runs() == runs && !it.is_judged,
            |it| self.miss(it) + Self::handicap(it),
        )
    }

    /// Whether a candidate is near enough to the target to be worth confirming.
    pub fn is_contender(&self, index: usize) -> bool {
        let candidate = &self.candidates[index];
        self.miss(candidate) <= REACH + candidate.score.standard_error() / 2.0
    }

    /// The best candidates to add an edit to, no two of a kind.
    pub fn parents(&self, count: usize) -> Vec<usize> {
        let can_grow = |it: &Candidate| {
            // Each edit must earn its place: the last has gained ground, and left some for the next.
            let has_gained = (REACH..=(1.0 - MIN_GAIN) * (it.prior - self.target).abs())
                .contains(&self.miss(it));
            it.edits.len() < MAX_EDITS && it.score.runs() >= PARENT_RUNS && has_gained
        };
        // One that has had its turn gives way to others that are nearly as good.
        let cost = |it: &Candidate| {
            self.miss(it) + it.score.standard_error() + 0.03 * f64::from(it.broods)
        };
        let mut parents: Vec<usize> = Vec::new();
        for index in self.ranked(can_grow, cost) {
            let kind = self.candidates[index].kind();
            if parents.len() < count
                && parents
                    .iter()
                    .all(|&other| self.candidates[other].kind() != kind)
            {
                parents.push(index);
            }
        }
        parents
    }

    /// The candidates by how surely they are near the target.
    pub fn nearest(&self) -> Vec<usize> {
        self.ranked(|_| true, |it| self.miss(it) + it.score.standard_error())
    }

    /// How well a kind of edit has done, in per cent of what is usual: by how often it got past the
    /// first runs.
    pub fn form(&self, kind: EditKind) -> u32 {
        let is_latest = |it: &&Candidate| it.edits.last().is_some_and(|edit| edit.kind == kind);
        let tried = self.candidates.iter().filter(is_latest);
        let promoted = tried
            .clone()
            .filter(|it| it.score.runs() >= PROMOTED_RUNS)
            .count();
        (100 * (3 * promoted + 4) / (tried.count() + 4)) as u32
    }

    /// Of two that are about as near, the one with fewer edits is better.
    fn handicap(candidate: &Candidate) -> f64 {
        0.005 * candidate.edits.len() as f64
    }

    fn ranked(
        &self,
        wanted: impl Fn(&Candidate) -> bool,
        cost: impl Fn(&Candidate) -> f64,
    ) -> Vec<usize> {
        let is_running = |it: &Candidate| {
            let is_taken = it.kind().is_some_and(|kind| self.taken.contains(&kind));
            !is_taken && !it.is_refused && it.score.is_usable()
        };
        let mut indices: Vec<usize> = (0..self.candidates.len()).collect();
        indices.retain(|&index| {
            is_running(&self.candidates[index]) && wanted(&self.candidates[index])
        });
        indices.sort_by(|&a, &b| cost(&self.candidates[a]).total_cmp(&cost(&self.candidates[b])));
        indices
    }
}
