//! The search, in heats: enter new candidates, race them, and confirm the leaders.

use oorandom::Rand32;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use strum::VariantArray;

use super::edit::tiles_of;
use super::field::{Candidate, Field};
use super::judge::Judge;
use super::propose::Proposer;
use super::{EditKind, Request, Suggestion, Suggestions, TOLERANCE, is_confirmed};
use crate::analysis::Progress;
use crate::analysis::balance::BalanceError;
use crate::analysis::balance::lottery::Lottery;
use crate::analysis::balance::series::{Score, Work};
use crate::analysis::bots::Rate;
use crate::district::{Cell, Cells, District, Grid, Rulebook};

/// One round of a heat: so many candidates are played until each has so many runs.
struct Round {
    places: usize,
    runs: u64,
}

const ROUNDS: [Round; 3] = [
    Round {
        places: 32,
        runs: 16,
    },
    Round {
        places: 11,
        runs: 60,
    },
    Round {
        places: 4,
        runs: 180,
    },
];
/// The runs that give the district's own win rate, and those that show where things happen on a parent.
const BASELINE_RUNS: u64 = 400;
const SCOUTING_RUNS: u64 = 24;
/// The most candidates that have an edit added in one heat.
const MAX_PARENTS: usize = 3;
/// The share of the candidates, in per cent, that have one edit even when others could be built on.
const SINGLE_EDITS: u32 = 35;
/// The draws that may be made for each place in a heat, since many come to nothing.
const DRAWS_PER_PLACE: usize = 12;
/// The series that every candidate races on. Each confirmation takes a later one of its own.
const SHARED_SERIES: u64 = 1000;
/// What checking a candidate counts as.
const CHECK_WORK: Work = 15_000;
/// The most candidates that the whole check may refuse, as that can take a second each.
const MAX_REFUSALS: usize = 8;

/// When a search stops, and what it leaves out.
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    pub suggestions: usize,
    /// No heat begins once this much has been done.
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
        work: 105_000_000,
        confirming_runs: 800,
        allows: &|_| true,
    };
}

/// A candidate that edits are added to.
struct Parent<'a> {
    candidate: Candidate,
    proposer: Proposer<'a>,
}

/// One search, and all that it has tried.
pub struct Search<'a> {
    judge: Judge<'a>,
    limits: Limits<'a>,
    root: Parent<'a>,
    field: Field,
    seen: FxHashSet<Grid<Cell>>,
    rng: Rand32,
    work: Work,
    /// The last series that has been played.
    series: u64,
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
        let level = judge.level(district);
        let stories = judge
            .series(level.clone(), SHARED_SERIES)?
            .stories(0..BASELINE_RUNS)?;
        let score = Score::of_stories(&stories);
        let baseline = score.usable_rate()?;
        let target = request.aim.target(baseline);
        progress.expect(limits.work * BASELINE_RUNS / score.work.max(1));
        Ok(Self {
            root: Parent {
                candidate: Candidate::new(Vec::new(), district.clone(), baseline.value()),
                proposer: Proposer::new(district, level, &book.legend, &stories, request.locked),
            },
            field: Field {
                candidates: Vec::new(),
                taken: Vec::new(),
                target,
            },
            seen: FxHashSet::from_iter([district.layout.cells(&book.legend)]),
            rng: Rand32::new(0),
            work: score.work,
            series: SHARED_SERIES,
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

    /// Runs heats until enough is found, the work is spent or there is nothing left to try.
    pub fn run(
        &mut self,
        mut report: impl FnMut(&Suggestions),
    ) -> Result<Suggestions, BalanceError> {
        report(&self.results);
        while !self.is_over() {
            let work_before = self.work;
            self.enter_candidates()?;
            report(&self.results);
            let mut runs = 0;
            for round in &ROUNDS {
                self.play(round, runs)?;
                runs = round.runs;
            }
            while !self.is_over()
                && let Some(&leader) = self.field.leaders(runs).first()
                && self.field.is_contender(leader)
            {
                if self.confirm(leader)? {
                    report(&self.results);
                }
            }
            if self.work == work_before {
                break;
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

    /// The district's own win rate on fresh seeds, if that meets the target with no edit at all.
    pub fn confirm_as_it_is(&mut self) -> Result<Option<Rate>, BalanceError> {
        if (self.root.candidate.rate() - self.field.target).abs() > TOLERANCE {
            return Ok(None);
        }
        self.series += 1;
        let confirmation = self.judge.confirm(
            &self.root.candidate.district,
            self.field.target,
            self.series,
        )?;
        self.work += confirmation.score.work;
        Ok(confirmation.is_met.then_some(confirmation.score.rate))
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
            .candidates
            .iter()
            .filter(|it| it.is_refused)
            .count()
    }

    /// Fills the first round's places with new candidates that pass the quick tests.
    fn enter_candidates(&mut self) -> Result<(), BalanceError> {
        let mut parents = Vec::new();
        for index in self.field.parents(MAX_PARENTS) {
            parents.push(self.scout(index)?);
        }
        let mut places = ROUNDS[0].places;
        let mut draws = places * DRAWS_PER_PLACE;
        while places > 0 && draws > 0 {
            let mut drawn = Vec::new();
            while drawn.len() < places && draws > 0 {
                draws -= 1;
                drawn.extend(self.draw(&parents));
            }
            self.results.tried += drawn.len();
            self.work += CHECK_WORK * drawn.len() as Work;
            let is_fit = |it: &Candidate| {
                (self.limits.allows)(&it.district) && self.judge.admits(&it.district)
            };
            let admitted: Vec<Candidate> = drawn.into_par_iter().filter(is_fit).collect();
            places -= admitted.len();
            self.field.candidates.extend(admitted);
        }
        Ok(())
    }

    /// Makes a parent of a candidate, by watching a few of its runs.
    fn scout(&mut self, index: usize) -> Result<Parent<'a>, BalanceError> {
        self.field.candidates[index].broods += 1;
        let candidate = self.field.candidates[index].clone();
        let level = self.judge.level(&candidate.district);
        let stories = self
            .judge
            .series(level.clone(), SHARED_SERIES)?
            .stories(0..SCOUTING_RUNS)?;
        self.work += Score::of_stories(&stories).work;
        let locked: Cells = self.judge.request.locked | tiles_of(&candidate.edits);
        let legend = &self.judge.book.legend;
        Ok(Parent {
            proposer: Proposer::new(&candidate.district, level, legend, &stories, locked),
            candidate,
        })
    }

    /// A candidate that has not been seen: the district or one of `parents`, with one more edit.
    fn draw(&mut self, parents: &[Parent]) -> Option<Candidate> {
        // Single edits make the best suggestions, so the district itself keeps a good share.
        let parent = match self.rng.one_of(parents) {
            Some(parent) if !self.rng.happens(SINGLE_EDITS) => parent,
            _ => &self.root,
        };
        let earlier = &parent.candidate.edits;
        let rate = parent.candidate.rate();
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
        let mut child = Candidate::new(earlier.clone(), parent.candidate.district.clone(), rate);
        edit.apply(&mut child.district, legend);
        child.edits.push(edit);
        self.seen
            .insert(child.district.layout.cells(legend))
            .then_some(child)
    }

    /// Plays a round among the candidates that have had `runs` so far, those of earlier heats included.
    fn play(&mut self, round: &Round, runs: u64) -> Result<(), BalanceError> {
        let mut entrants = self.field.leaders(runs);
        entrants.truncate(round.places);
        let play = |&index: &usize| {
            let level = self.judge.level(&self.field.candidates[index].district);
            self.judge
                .series(level, SHARED_SERIES)?
                .score(runs..round.runs)
        };
        let scores: Vec<Score> = entrants.par_iter().map(play).collect::<Result<_, _>>()?;
        for (index, score) in entrants.into_iter().zip(scores) {
            let candidate = &mut self.field.candidates[index];
            candidate.score = candidate.score + score;
            self.work += score.work;
        }
        Ok(())
    }

    /// Gives a candidate its turn on fresh seeds, and returns whether it has become a suggestion.
    fn confirm(&mut self, index: usize) -> Result<bool, BalanceError> {
        let candidate = &mut self.field.candidates[index];
        candidate.is_judged = true;
        candidate.is_refused = !self.judge.approves(&candidate.district)?;
        if candidate.is_refused {
            return Ok(false);
        }
        self.series += 1;
        let confirmation =
            self.judge
                .confirm(&candidate.district, self.field.target, self.series)?;
        self.work += confirmation.score.work;
        candidate.score = candidate.score + confirmation.score;
        if confirmation.is_met {
            self.results
                .found
                .push(suggestion(candidate, confirmation.score));
            self.field.taken.extend(candidate.kind());
        }
        Ok(confirmation.is_met)
    }

    /// The nearest candidate that passes the whole check.
    fn nearest(&self) -> Result<Option<Suggestion>, BalanceError> {
        let tries = MAX_REFUSALS.saturating_sub(self.refusals()).max(1);
        for index in self.field.nearest().into_iter().take(tries) {
            let candidate = &self.field.candidates[index];
            if self.judge.approves(&candidate.district)? {
                let score = self.judge.measure(&candidate.district, self.series + 1)?;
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

/// How likely a kind of edit is to help, where the win rate is to move by `change`.
fn promise(kind: EditKind, change: f64) -> u32 {
    let (to_ease, to_harden) = match kind {
        EditKind::OpenWall => (8, 2),
        EditKind::CloseWall => (1, 5),
        EditKind::AddHazard => (0, 6),
        EditKind::MoveHazard => (3, 3),
        EditKind::RemoveHazard => (6, 1),
        EditKind::AddEnemy => (0, 8),
        EditKind::MoveEnemy => (8, 6),
        EditKind::RemoveEnemy => (6, 0),
        EditKind::TurnBelt => (4, 3),
        EditKind::ShiftRhythm => (2, 2),
    };
    if change > 0.0 { to_ease } else { to_harden }
}
