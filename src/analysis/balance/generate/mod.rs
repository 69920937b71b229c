//! Districts made to a brief: a win rate, the mechanics wanted, and a region to keep.
//!
//! A `draft` is a `maze` that has been through `furnish`. The bots try several, and the search that
//! makes suggestions edits the nearest until its win rate is confirmed.

mod draft;
mod furnish;
mod maze;
mod mechanic;
mod site;

use std::collections::BTreeSet;
use std::sync::Arc;

use oorandom::Rand32;
use rayon::prelude::*;

pub use mechanic::{Mechanic, MechanicUse};

use self::draft::{Draft, Drafter};
use self::furnish::Pressure;
use super::lottery::Lottery;
use super::series::{Score, Series, Work};
use super::suggest::{Limits, Search, is_confirmed};
use super::{Aim, BalanceError, Request, TOLERANCE};
use crate::analysis::bots::{Rate, Skill};
use crate::analysis::{Conditions, Progress, check_enemies, check_maze};
use crate::district::{Cells, District, Rulebook};
use crate::sim::{Level, Setup};

/// The drafts that are made at a time, and the most times.
const WAVE: u64 = 6;
const MAX_WAVES: u64 = 12;
/// The runs that size up a draft, and those behind a result's [`MechanicUse`]s.
const DRAFT_RUNS: u64 = 40;
const USE_RUNS: u64 = 200;
/// A draft is worth editing when it is this near to the target, and a little more with every wave.
const NEAR: f64 = 0.06;
/// More than a suggestion gets, since there is only one result to confirm.
const CONFIRMING_RUNS: u64 = 1400;
const MAX_PRESSURE: Pressure = 7;
/// The work for the search on one draft, and that after which no other is begun.
const SEARCH_WORK: Work = 35_000_000;
const MAX_WORK: Work = 130_000_000;

/// What kind of district to generate.
#[derive(Clone, Debug, PartialEq)]
pub struct Brief {
    /// The same brief with the same seed gives the same district.
    pub seed: u64,
    /// The win rate to aim for, from 0 to 1.
    pub target: f64,
    pub skill: Skill,
    /// What it must have. With none, the seed chooses four or five. With no enemy, Seekers are added.
    pub mechanics: BTreeSet<Mechanic>,
    pub kept: Option<KeptRegion>,
    /// What the checker assumes.
    pub conditions: Conditions,
}

impl Default for Brief {
    fn default() -> Self {
        Self {
            seed: 1,
            target: 0.6,
            skill: Skill::default(),
            mechanics: BTreeSet::new(),
            kept: None,
            conditions: Conditions::default(),
        }
    }
}

/// Tiles of a district that a generated one must have too, with their rhythms and its hazard timing.
///
/// Their mirror image is kept with them, and so is the rest of a track, a secret room or a pair of pads
/// that they hold a part of, and the key of a gate.
#[derive(Clone, Debug, PartialEq)]
pub struct KeptRegion {
    pub district: District,
    pub tiles: Cells,
}

/// A district that passes the strict check, with its figures.
#[derive(Clone, Debug, PartialEq)]
pub struct Generated {
    pub district: District,
    /// Its win rate on seeds that played no part in making it.
    pub rate: Rate,
    /// Whether `rate` is within [`TOLERANCE`] of the target. If not, this is the nearest that was found.
    pub is_met: bool,
    /// The best and the worst escape in seconds, with the enemies off.
    pub escape: [f64; 2],
    pub seeds: usize,
    pub seeds_required: usize,
    /// Each mechanic of the brief, or each that was chosen for it.
    pub mechanics: Vec<MechanicUse>,
}

/// Generates a district from a brief, which takes a few seconds.
pub fn generate(
    brief: &Brief,
    book: &Rulebook,
    progress: &Progress,
) -> Result<Generated, BalanceError> {
    let mut generator = Generator {
        drafter: Drafter {
            brief,
            book,
            mechanics: mechanics(brief),
        },
        progress,
        drafts: Vec::new(),
        pressure: 1,
        work: 0,
    };
    let miss = |generated: &Generated| (generated.rate.value() - brief.target).abs();
    let mut nearest: Option<Generated> = None;
    for wave in 0..MAX_WAVES {
        generator.add_drafts(wave)?;
        let is_last = wave + 1 == MAX_WAVES;
        let reach = if is_last {
            1.0
        } else {
            NEAR * (wave + 1) as f64
        };
        if let Some(draft) = generator.take_nearest(reach)
            && let Some(generated) = generator.finish(&draft)?
            && nearest
                .as_ref()
                .is_none_or(|it| miss(&generated) < miss(it))
        {
            nearest = Some(generated);
        }
        if nearest
            .as_ref()
            .is_some_and(|it| is_confirmed(it.rate, brief.target) || generator.work >= MAX_WORK)
        {
            break;
        }
    }
    nearest.ok_or(BalanceError::NoMaze)
}

/// The mechanics of a brief, filled in where it leaves them open.
fn mechanics(brief: &Brief) -> Vec<Mechanic> {
    let mut wanted = brief.mechanics.clone();
    if wanted.is_empty() {
        let mut rng = Rand32::new(brief.seed);
        let all = Mechanic::ALL.iter().copied();
        let is_reward = |it: &Mechanic| matches!(it, Mechanic::Scrap | Mechanic::Data);
        wanted.extend(rng.one_of(all.clone().filter(|it| it.is_enemy())));
        wanted.extend(rng.one_of(all.clone().filter(|it| it.tile().can_kill())));
        for _ in 0..rng.rand_range(2..4) {
            let another = rng.one_of(
                all.clone()
                    .filter(|it| !wanted.contains(it) && !is_reward(it)),
            );
            wanted.extend(another);
        }
    }
    if !wanted.iter().any(|it| it.is_enemy()) {
        wanted.insert(Mechanic::Seekers);
    }
    wanted.into_iter().collect()
}

/// One generation, and the drafts that it has played.
struct Generator<'a> {
    drafter: Drafter<'a>,
    progress: &'a Progress,
    /// Each with its win rate.
    drafts: Vec<(Draft, f64)>,
    pressure: Pressure,
    work: Work,
}

impl Generator<'_> {
    /// Makes a wave of drafts, keeps those in which every mechanic is used, and sets the next one's pressure.
    fn add_drafts(&mut self, wave: u64) -> Result<(), BalanceError> {
        self.progress.expect(WAVE * DRAFT_RUNS);
        let play = |number: u64| {
            if self.progress.is_cancelled() {
                return Some(Err(BalanceError::Cancelled));
            }
            let pressure = (self.pressure + (number % 3) as Pressure).saturating_sub(1);
            let draft = self.drafter.draft(number, pressure)?;
            Some(
                self.play(&draft.district, DRAFT_RUNS)
                    .map(|played| (draft, played)),
            )
        };
        let numbers = (wave * WAVE..(wave + 1) * WAVE).into_par_iter();
        let played: Vec<_> = numbers.filter_map(play).collect::<Result<_, _>>()?;
        let mut total = Score::default();
        for (draft, (score, uses)) in played {
            total = total + score;
            if score.is_usable() && uses.iter().all(|it| it.is_enough()) {
                self.drafts.push((draft, score.rate.value()));
            }
        }
        self.work += total.work;
        // A step of pressure costs about 15 points.
        let steps = (total.rate.value() - self.drafter.brief.target) / 0.15;
        if total.runs() > 0 {
            self.pressure = self
                .pressure
                .saturating_add_signed(steps.round() as i32)
                .min(MAX_PRESSURE);
        }
        Ok(())
    }

    /// Takes out the draft that is nearest to the target, if it is within `reach`.
    fn take_nearest(&mut self, reach: f64) -> Option<Draft> {
        let miss = |index: usize| (self.drafts[index].1 - self.drafter.brief.target).abs();
        let nearest = (0..self.drafts.len()).min_by(|&a, &b| miss(a).total_cmp(&miss(b)))?;
        (miss(nearest) <= reach).then(|| self.drafts.remove(nearest).0)
    }

    /// Brings a draft as near to the target as the search can. `None` if the result falls short of the brief.
    fn finish(&mut self, draft: &Draft) -> Result<Option<Generated>, BalanceError> {
        let Drafter { brief, book, .. } = self.drafter;
        let request = Request {
            aim: Aim::Rate(brief.target),
            skill: brief.skill,
            locked: draft.locked,
            conditions: brief.conditions,
        };
        let vocabulary = |district: &District| -> BTreeSet<Mechanic> {
            let tiles = district.layout.tiles(&book.legend);
            tiles
                .iter()
                .filter_map(|(_, tile)| Mechanic::of(tile))
                .collect()
        };
        let drafted = vocabulary(&draft.district);
        let allows = |district: &District| {
            // A rhythm would oblige the game to read it, which a starting point should not.
            let adds_no_rhythm = district.layout.rhythms == draft.district.layout.rhythms;
            adds_no_rhythm && vocabulary(district) == drafted && self.drafter.is_sound(district)
        };
        let limits = Limits {
            suggestions: 1,
            work: SEARCH_WORK,
            confirming_runs: CONFIRMING_RUNS,
            allows: &allows,
        };
        let mut search = match Search::new(&draft.district, book, &request, limits, self.progress) {
            Err(BalanceError::Stuck { .. }) => return Ok(None),
            search => search?,
        };
        search.enter_as_it_is()?;
        let results = search.run(|_| {})?;
        let best = results.found.into_iter().next().or(results.nearest);
        let best = best.map(|it| (it.district, it.rate));
        self.work += search.work();
        match best {
            Some((district, rate)) => self.vet(district, rate),
            None => Ok(None),
        }
    }

    /// A district with its figures, if it passes the strict check and uses every mechanic.
    fn vet(&self, district: District, rate: Rate) -> Result<Option<Generated>, BalanceError> {
        let Drafter { brief, book, .. } = self.drafter;
        let report = check_enemies(check_maze(&district, book, brief.conditions), self.progress);
        self.progress.expect(USE_RUNS);
        let (_, mechanics) = self.play(&district, USE_RUNS)?;
        let is_fit = report.passes()
            && report.problems.is_empty()
            && mechanics.iter().all(|it| it.is_enough());
        Ok(report
            .escape_seconds()
            .filter(|_| is_fit)
            .map(|escape| Generated {
                district,
                rate,
                is_met: (rate.value() - brief.target).abs() <= TOLERANCE,
                escape,
                seeds: report.seeds,
                seeds_required: report.seeds_required,
                mechanics,
            }))
    }

    /// How some runs end, and the part that each mechanic has in them.
    fn play(
        &self,
        district: &District,
        runs: u64,
    ) -> Result<(Score, Vec<MechanicUse>), BalanceError> {
        let Drafter {
            brief,
            book,
            mechanics,
        } = &self.drafter;
        let level = Arc::new(Level::new(district, book));
        let setup = Setup {
            capacity: brief.conditions.capacity,
            ..Setup::default()
        };
        let stories =
            Series::new(Arc::clone(&level), brief.skill, setup, self.progress)?.stories(0..runs)?;
        let uses = mechanics
            .iter()
            .map(|&it| MechanicUse::of(it, &level, &stories));
        Ok((Score::of_stories(&stories), uses.collect()))
    }
}
