//! The search: race the leading candidates, and enter a new heat whenever none is left in the race.

use oorandom::Rand32;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use strum::VariantArray;

use super::edit::tiles_of;
use super::field::{Candidate, Field};
use super::judge::Judge;
use super::propose::{Proposer, heat};
use super::race::{Entrant, MAX_RUNS};
use super::{EditKind, Request, Suggestion, Suggestions, TOLERANCE, is_confirmed};
use crate::analysis::Progress;
use crate::analysis::balance::BalanceError;
use crate::analysis::balance::lottery::Lottery;
use crate::analysis::balance::series::{Score, Work};
use crate::district::{Cell, Cells, District, Grid, Rulebook};

/// The candidates that are entered together.
const HEAT: usize = 12;
/// The leaders play their laps together, until those come to so many runs. It keeps every core busy.
const STEP_RUNS: u64 = 140;
/// The runs that give the district's own win rate, and show where things happen on it.
const BASELINE_RUNS: u64 = 400;
/// The most candidates that have an edit added in one heat.
const MAX_PARENTS: usize = 3;
/// The share of the candidates, in per cent, that have one edit even when others could be built on.
const SINGLE_EDITS: u32 = 35;
/// The draws that may be made for each place in a heat, since many come to nothing.
const DRAWS_PER_PLACE: usize = 60;
/// The series that every candidate races on.
const SERIES: u64 = 1000;
/// What checking a candidate and making its bots' maps counts as.
const ENTRY_WORK: Work = 30_000;
/// What a draw counts as. Most come to nothing once the edits run out.
const DRAW_WORK: Work = 1_500;
/// The most candidates that the whole check may refuse, as that can take a second each.
const MAX_REFUSALS: usize = 8;

/// When a search stops, and what it leaves out.
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    pub suggestions: usize,
    /// It stops once this much has been done.
    pub work: Work,
    /// The fewest runs on fresh seeds that confirm a win rate.
    pub confirming_runs: u64,
    /// A further test of each candidate, before it plays.
    pub allows: &'a (dyn Fn(&District) -> bool + Sync),
}

impl Limits<'_> {
    /// The limits of [`super::suggest`].
    pub const FOR_SUGGESTIONS: Self = Self {
        suggestions: Suggestions::MAX,
        work: 130_000_000,
        confirming_runs: 350,
        allows: &|_| true,
    };
}

/// A candidate that edits are added to.
struct Parent<'a> {
    candidate: Candidate,
    rate: f64,
    proposer: Proposer<'a>,
}

/// One search, and all that it has tried.
pub struct Search<'a> {
    judge: Judge<'a>,
    limits: Limits<'a>,
    root: Parent<'a>,
    /// The runs of the district as it is.
    root_score: Score,
    field: Field<'a>,
    seen: FxHashSet<Grid<Cell>>,
    rng: Rand32,
    work: Work,
    results: Suggestions,
}

impl<'a> Search<'a> {
    /// A search that has played the district as it is, and nothing else.
    pub fn new(
        district: &District,
        book: &'a Rulebook,
        request: &'a Request,
        limits: Limits<'a>,
        progress: &'a Progress,
    ) -> Result<Self, BalanceError> {
        let judge = Judge::new(district, book, request, limits.confirming_runs, progress);
        let stories = judge.series(district, SERIES)?.stories(0..BASELINE_RUNS)?;
        let score = Score::of_stories(&stories);
        let baseline = score.usable_rate()?;
        let target = request.aim.target(baseline);
        progress.expect(limits.work * BASELINE_RUNS / score.work.max(1));
        Ok(Self {
            root: Parent {
                candidate: Candidate {
                    edits: Vec::new(),
                    district: district.clone(),
                    parent_rate: baseline.value(),
                },
                rate: baseline.value(),
                proposer: Proposer::new(
                    district,
                    judge.level(district),
                    &book.legend,
                    heat(&stories),
                    request.locked,
                ),
            },
            field: Field {
                entrants: Vec::new(),
                taken: Vec::new(),
                target,
            },
            seen: FxHashSet::from_iter([district.layout.cells(&book.legend)]),
            rng: Rand32::new(0),
            work: score.work,
            root_score: score,
            results: Suggestions {
                baseline,
                target,
                found: Vec::new(),
                nearest: None,
                tried: 0,
            },
            judge,
            limits,
        })
    }

    /// Races until enough is found, the work is spent or there is nothing left to try.
    pub fn run(
        &mut self,
        mut report: impl FnMut(&Suggestions),
    ) -> Result<Suggestions, BalanceError> {
        report(&self.results);
        while !self.is_over() {
            let before = (self.results.tried, self.results.found.len());
            let leaders = self.field.leaders();
            if !leaders.is_empty() {
                self.race(&leaders)?;
            } else if !self.enter_heat()? && !self.recall_reserves()? {
                break;
            }
            if before != (self.results.tried, self.results.found.len()) {
                report(&self.results);
            }
        }
        if self.results.found.is_empty() {
            let target = self.field.target;
            match self.nearest()? {
                Some(near) if is_confirmed(near.rate, target) => self.results.found.push(near),
                nearest => self.results.nearest = nearest,
            }
        }
        if self.judge.progress.is_cancelled() {
            return Err(BalanceError::Cancelled);
        }
        report(&self.results);
        Ok(self.results.clone())
    }

    /// Lets the district race with no edit at all, if it is near the target already.
    pub fn enter_as_it_is(&mut self) -> Result<(), BalanceError> {
        let candidate = self.root.candidate.clone();
        let series = self.judge.series(&candidate.district, SERIES)?;
        let entrant = Entrant::new(candidate, 0, series).with_head_start(self.root_score);
        if entrant.miss(self.field.target) <= TOLERANCE {
            self.field.entrants.push(entrant);
        }
        Ok(())
    }

    /// The work that it has done.
    pub const fn work(&self) -> Work {
        self.work
    }

    fn is_over(&self) -> bool {
        // With nothing to show, it is worth trying for longer.
        let budget = if self.results.found.is_empty() {
            self.limits.work * 5 / 4
        } else {
            self.limits.work
        };
        self.results.found.len() >= self.limits.suggestions
            || self.work >= budget
            || self.refusals() >= MAX_REFUSALS
    }

    fn refusals(&self) -> usize {
        self.field
            .entrants
            .iter()
            .filter(|it| it.is_refused())
            .count()
    }

    /// Enters new candidates that pass the quick tests. Returns whether there was any to try.
    fn enter_heat(&mut self) -> Result<bool, BalanceError> {
        let parents = self.field.parents(MAX_PARENTS).into_iter();
        let parents: Vec<Parent> = parents.map(|index| self.adopt(index)).collect();
        let draws = (0..HEAT * DRAWS_PER_PLACE).filter_map(|_| self.draw(&parents));
        let drawn: Vec<Candidate> = draws.take(HEAT).collect();
        let count = drawn.len();
        let first = self.results.tried + 1;
        self.results.tried += count;
        self.work += ENTRY_WORK * count as Work;
        let (judge, target) = (&self.judge, self.field.target);
        let enter = |(place, candidate): (usize, Candidate)| {
            let series = judge.series(&candidate.district, SERIES)?;
            let mut entrant = Entrant::new(candidate, first + place, series);
            entrant.play(judge, target)?;
            Ok(entrant)
        };
        let is_fit =
            |it: &Candidate| (self.limits.allows)(&it.district) && judge.admits(&it.district);
        let fit = drawn
            .into_par_iter()
            .enumerate()
            .filter(|(_, it)| is_fit(it));
        let entered: Vec<Entrant> = fit.map(enter).collect::<Result<_, BalanceError>>()?;
        self.work += entered.iter().map(|it| it.score.work).sum::<Work>();
        self.field.entrants.extend(entered);
        Ok(count > 0 && !judge.progress.is_cancelled())
    }

    /// Gives the best of the dropped candidates another lap. Returns whether there was any.
    fn recall_reserves(&mut self) -> Result<bool, BalanceError> {
        let reserves = self.field.reserves();
        for &index in reserves.iter().take(HEAT) {
            let entrant = &mut self.field.entrants[index];
            entrant.resume(self.judge.series(&entrant.candidate.district, SERIES)?);
        }
        Ok(!reserves.is_empty())
    }

    /// Makes a parent of a candidate.
    fn adopt(&mut self, index: usize) -> Parent<'a> {
        let entrant = &mut self.field.entrants[index];
        entrant.turns_as_parent += 1;
        let candidate = entrant.candidate.clone();
        let level = self.judge.level(&candidate.district);
        let locked: Cells = self.judge.request.locked | tiles_of(&candidate.edits);
        let legend = &self.judge.book.legend;
        Parent {
            proposer: Proposer::new(
                &candidate.district,
                level,
                legend,
                self.root.proposer.heat.clone(),
                locked,
            ),
            rate: entrant.score.rate.value(),
            candidate,
        }
    }

    /// A candidate that has not been seen: the district or one of `parents`, with one more edit.
    fn draw(&mut self, parents: &[Parent]) -> Option<Candidate> {
        self.work += DRAW_WORK;
        // Single edits make the best suggestions, so the district itself keeps a good share.
        let parent = match self.rng.one_of(parents) {
            Some(parent) if !self.rng.happens(SINGLE_EDITS) => parent,
            _ => &self.root,
        };
        let earlier = &parent.candidate.edits;
        let rate = parent.rate;
        let weight = |&kind: &EditKind| {
            let promise = promise(kind, self.field.target - rate) * self.field.form(kind);
            let is_taken = self.field.taken.contains(&kind);
            let reverses = earlier.iter().any(|edit| edit.kind.reverse() == Some(kind));
            if reverses || (is_taken && earlier.is_empty()) {
                0
            } else if is_taken {
                // A suggestion should not owe much to the kind of edit that another is made of.
                promise / 3
            } else {
                promise
            }
        };
        let kind = self
            .rng
            .weighted(EditKind::VARIANTS.iter().copied(), weight)?;
        let edit = parent.proposer.draw(kind, &mut self.rng)?;
        let legend = &self.judge.book.legend;
        let mut child = Candidate {
            parent_rate: rate,
            ..parent.candidate.clone()
        };
        edit.apply(&mut child.district, legend);
        child.edits.push(edit);
        self.seen
            .insert(child.district.layout.cells(legend))
            .then_some(child)
    }

    /// Has the first few of the leaders play a lap, and takes any that are confirmed.
    fn race(&mut self, leaders: &[usize]) -> Result<(), BalanceError> {
        let mut runs = 0;
        let mut chosen = leaders.to_vec();
        chosen.retain(|&index| {
            let has_room = runs < STEP_RUNS;
            runs += self.field.entrants[index].next_lap();
            has_room
        });
        let (judge, target) = (&self.judge, self.field.target);
        let entrants = self.field.entrants.iter_mut().enumerate();
        let racing: Vec<_> = entrants
            .filter(|(index, _)| chosen.contains(index))
            .collect();
        let laps = racing.into_par_iter().map(|(_, it)| it.play(judge, target));
        self.work += laps.sum::<Result<Work, _>>()?;
        for entrant in chosen.into_iter().map(|index| &self.field.entrants[index]) {
            let kind = entrant.candidate.kind();
            let is_new = kind.is_none_or(|kind| !self.field.taken.contains(&kind));
            if entrant.is_confirmed()
                && is_new
                && self.results.found.len() < self.limits.suggestions
            {
                self.results
                    .found
                    .push(suggestion(&entrant.candidate, entrant.fresh));
                self.field.taken.extend(kind);
            }
        }
        Ok(())
    }

    /// The nearest candidate that passes the whole check.
    fn nearest(&self) -> Result<Option<Suggestion>, BalanceError> {
        let tries = MAX_REFUSALS.saturating_sub(self.refusals()).max(1);
        for index in self.field.nearest().into_iter().take(tries) {
            let candidate = &self.field.entrants[index].candidate;
            if self.judge.approves(&candidate.district)? {
                let score = self
                    .judge
                    .series(&candidate.district, SERIES + 1)?
                    .score(0..MAX_RUNS)?;
                return Ok(Some(suggestion(candidate, score)));
            }
        }
        Ok(None)
    }
}

fn suggestion(candidate: &Candidate, fresh: Score) -> Suggestion {
    Suggestion {
        edits: candidate.edits.clone(),
        district: candidate.district.clone(),
        rate: fresh.rate,
    }
}

/// How likely a kind of edit is to help, where the win rate is to move by `change`. An enemy or a new way moves it
/// far, and a hazard seldom by more than a few points.
fn promise(kind: EditKind, change: f64) -> u32 {
    const FAR: f64 = 0.06;
    let [much_easier, easier, harder, much_harder] = match kind {
        EditKind::OpenWall => [18, 18, 2, 1],
        EditKind::CloseWall => [1, 2, 12, 6],
        EditKind::AddHazard => [0, 0, 20, 10],
        EditKind::MoveHazard => [8, 12, 6, 2],
        EditKind::RemoveHazard => [10, 18, 2, 1],
        EditKind::AddEnemy => [0, 0, 4, 32],
        EditKind::MoveEnemy => [28, 12, 10, 24],
        EditKind::RemoveEnemy => [32, 2, 0, 0],
        EditKind::TurnBelt => [4, 6, 4, 2],
        EditKind::ShiftRhythm => [2, 6, 4, 1],
    };
    match (change > 0.0, change.abs() > FAR) {
        (true, true) => much_easier,
        (true, false) => easier,
        (false, false) => harder,
        (false, true) => much_harder,
    }
}
