//! The candidates of a search, and which of them deserve more work.

use super::race::{Entrant, REACH};
use super::{Edit, EditKind};
use crate::district::District;

/// The most edits in a suggestion.
const MAX_EDITS: usize = 3;
/// The runs from which a win rate is sure enough to build on.
const PARENT_RUNS: u64 = 72;
/// The runs that show a candidate to have got past the first cut.
const PROMOTED_RUNS: u64 = 32;
/// The share of the distance to the target that an edit must cover to be built on.
const MIN_GAIN: f64 = 0.2;

/// A district with some edits made.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub edits: Vec<Edit>,
    pub district: District,
    /// The win rate without its last edit.
    pub parent_rate: f64,
}

impl Candidate {
    /// The kind of its first edit; `None` for the district as it is.
    pub fn kind(&self) -> Option<EditKind> {
        self.edits.first().map(|edit| edit.kind)
    }
}

/// Every candidate that has been admitted.
pub struct Field<'a> {
    pub entrants: Vec<Entrant<'a>>,
    /// The kinds that a suggestion has been found for, whose candidates are out of the race.
    pub taken: Vec<EditKind>,
    pub target: f64,
}

impl Field<'_> {
    /// The candidates that are still in the race, those most surely near the target first.
    pub fn leaders(&self) -> Vec<usize> {
        self.ranked(|it| it.is_racing(), |it| self.likely_miss(it))
    }

    /// The same, with those that have dropped out.
    pub fn nearest(&self) -> Vec<usize> {
        self.ranked(|_| true, |it| self.likely_miss(it))
    }

    /// Those that have dropped out, but deserve another lap.
    pub fn reserves(&self) -> Vec<usize> {
        self.ranked(
            |it| it.deserves_another_lap(self.target),
            |it| self.likely_miss(it),
        )
    }

    /// The best candidates to add an edit to, no two of a kind.
    pub fn parents(&self, count: usize) -> Vec<usize> {
        let can_grow = |it: &Entrant| {
            // Each edit must earn its place: the last has surely gained ground, and left some for the next.
            let before = (it.candidate.parent_rate - self.target).abs();
            let least_gain = (MIN_GAIN * before).max(2.0 * it.score.standard_error());
            let has_gained = (REACH..=before - least_gain).contains(&it.miss(self.target));
            it.candidate.edits.len() < MAX_EDITS && it.score.runs() >= PARENT_RUNS && has_gained
        };
        // One that has had its turn gives way to others that are nearly as good.
        let cost = |it: &Entrant| self.likely_miss(it) + 0.02 * f64::from(it.turns_as_parent);
        let kind = |index: usize| self.entrants[index].candidate.kind();
        let mut parents: Vec<usize> = Vec::new();
        for index in self.ranked(can_grow, cost) {
            if parents.len() < count && parents.iter().all(|&other| kind(other) != kind(index)) {
                parents.push(index);
            }
        }
        parents
    }

    /// How well a kind of edit has done, in per cent of what is usual: by how often it got past the
    /// first runs.
    pub fn form(&self, kind: EditKind) -> u32 {
        let is_latest = |it: &&Entrant| it.candidate.edits.last().is_some_and(|it| it.kind == kind);
        let tried = self.entrants.iter().filter(is_latest);
        let promoted = tried.clone().filter(|it| it.score.runs() > PROMOTED_RUNS);
        (100 * (6 * promoted.count() + 6) / (tried.count() + 6)) as u32
    }

    /// How far from the target a candidate may well be. Of two that are about as near, fewer edits are better.
    fn likely_miss(&self, entrant: &Entrant) -> f64 {
        let handicap = 0.005 * entrant.candidate.edits.len() as f64;
        entrant.miss(self.target) + entrant.score.standard_error() + handicap
    }

    fn ranked(
        &self,
        wanted: impl Fn(&Entrant<'_>) -> bool,
        cost: impl Fn(&Entrant) -> f64,
    ) -> Vec<usize> {
        let is_eligible = |it: &Entrant| {
            let is_taken = (it.candidate.kind()).is_some_and(|kind| self.taken.contains(&kind));
            !is_taken && !it.is_refused() && it.score.is_usable()
        };
        let mut indices: Vec<usize> = (0..self.entrants.len()).collect();
        indices
            .retain(|&index| is_eligible(&self.entrants[index]) && wanted(&self.entrants[index]));
        indices.sort_by(|&a, &b| cost(&self.entrants[a]).total_cmp(&cost(&self.entrants[b])));
        indices
    }
}
