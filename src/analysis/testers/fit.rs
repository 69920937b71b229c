//! The skill that best explains some people's runs. `docs/phone.md` has the method.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use oorandom::Rand32;

use super::TesterRun;
use super::habits::{COUNT, OUTCOMES};
use super::reference::{KNOTS, Reference};
use crate::analysis::bots::{Rate, Skill};
use crate::analysis::{Progress, count};
use crate::district::Capacity;

/// The skills that are weighed: every hundredth.
const SKILLS: usize = 101;
const RESAMPLES: usize = 400;
/// The 95 % point of chi-squared with one degree of freedom.
const LIKELY: f64 = 3.84;
/// Its 99.9 % point.
const FAR_FETCHED: f64 = 10.8;
/// A bot's runs lie about [`COUNT`] from their own mean. Past this, the testers are no bot.
const FOREIGN: f64 = 2.5 * COUNT as f64;

/// What a skill was read from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// Times and pauses, as well as wins and deaths.
    Habits,
    /// Wins and deaths alone, since the testers steer unlike any bot that fares as they do.
    Outcomes,
}

/// The testers' skill.
#[derive(Clone, Debug, PartialEq)]
pub struct Fit {
    pub skill: Skill,
    /// At 95 %.
    pub interval: [Skill; 2],
    /// The runs that it rests on.
    pub runs: usize,
    pub basis: Basis,
    /// For each district, if there are at least two.
    pub left_out: Vec<LeftOut>,
}

/// How well the runs on the other districts predict one.
#[derive(Clone, Debug, PartialEq)]
pub struct LeftOut {
    pub district: String,
    pub predicted: f64,
    pub observed: Rate,
}

impl Fit {
    /// The mean gap between the predicted and the observed win rates of a district left out.
    pub fn left_out_error(&self) -> Option<f64> {
        let gaps = (self.left_out.iter()).map(|it| (it.predicted - it.observed.value()).abs());
        (!self.left_out.is_empty()).then(|| gaps.sum::<f64>() / self.left_out.len() as f64)
    }

    /// Whether the testers may be beyond the worst or the best bot, so that no skill stands for them.
    fn is_at_limit(&self) -> bool {
        [0.0, 1.0].contains(&self.skill.value())
    }
}

/// The skill, how sure it is and how well it predicts, in sentences.
impl fmt::Display for Fit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [low, high] = self.interval.map(Skill::value);
        let (skill, runs) = (self.skill.value(), count(self.runs, "run"));
        write!(
            f,
            "Their skill is {skill:.2} ({low:.2} to {high:.2}), from {runs}. "
        )?;
        if self.basis == Basis::Outcomes {
            write!(
                f,
                "They steer unlike the bots, so only their wins and deaths count. "
            )?;
        }
        if self.is_at_limit() {
            write!(
                f,
                "That is the end of the bots' range, and they may be beyond it. "
            )?;
        }
        match self.left_out_error() {
            Some(error) => write!(
                f,
                "With a district left out, the rest predict its win rate to {:.0} points on average.",
                error * 100.0
            ),
            None => write!(
                f,
                "Runs on a second district would show how well that predicts."
            ),
        }
    }
}

/// One run, with how unlike it is to the runs of each skill.
struct Evidence<'a> {
    run: &'a TesterRun,
    reference: Arc<Reference>,
    /// On each [`Basis`].
    distances: [[f64; SKILLS]; 2],
}

/// Fits a skill to the runs that were played to their end with no upgrade. It is `None` if there
/// are none, or if cancelled.
pub fn fit<'a>(runs: impl IntoIterator<Item = &'a TesterRun>, progress: &Progress) -> Option<Fit> {
    let evidence = weigh(runs, progress).filter(|evidence| !evidence.is_empty())?;
    let basis = choose_basis(&evidence);
    let total = total_distances(&evidence, basis);
    let best = nearest(&total);

    // People differ more than bots of one skill do. Resampling shows that, unless runs are few.
    let mut rng = Rand32::new(0);
    let size = evidence.len() as u32;
    let mut resample = || {
        let drawn = (0..size).map(|_| &evidence[rng.rand_range(0..size) as usize]);
        nearest(&total_distances(drawn, basis))
    };
    let mut resampled: Vec<usize> = (0..RESAMPLES).map(|_| resample()).collect();
    resampled.sort_unstable();
    let tail = RESAMPLES / 40;
    let likely = (0..SKILLS).filter(|&index| total[index] <= total[best] + LIKELY);
    let plausible = likely.chain([resampled[tail], resampled[RESAMPLES - 1 - tail]]);
    Some(Fit {
        skill: skill(best),
        interval: [plausible.clone().min()?, plausible.max()?].map(skill),
        runs: evidence.len(),
        basis,
        left_out: leave_each_out(&evidence, basis),
    })
}

fn weigh<'a>(
    runs: impl IntoIterator<Item = &'a TesterRun>,
    progress: &Progress,
) -> Option<Vec<Evidence<'a>>> {
    let mut by_version: BTreeMap<u32, Vec<&TesterRun>> = BTreeMap::new();
    for run in runs {
        if run.outcome.is_some() && run.replay.setup.capacity == Capacity::default() {
            by_version
                .entry(run.replay.fingerprint.0)
                .or_default()
                .push(run);
        }
    }
    // Enough that the bots' own scatter is small beside the testers'.
    let bot_runs = |runs: &Vec<_>| (12 * runs.len() as u64).clamp(40, 400);
    progress.expect(by_version.values().map(bot_runs).sum::<u64>() * KNOTS as u64);
    let mut evidence = Vec::new();
    for runs in by_version.values() {
        let reference = Arc::new(Reference::new(&runs[0].level, bot_runs(runs), progress)?);
        evidence.extend(runs.iter().map(|&run| Evidence {
            run,
            distances: [&run.habits[..], &run.habits[..OUTCOMES]].map(|habits| {
                std::array::from_fn(|index| reference.distance(habits, skill(index)))
            }),
            reference: Arc::clone(&reference),
        }));
    }
    Some(evidence)
}

/// Someone who rushes never pauses, like an expert, and yet dies. The skill is there to predict wins, so
/// outcomes have the last word.
fn choose_basis(evidence: &[Evidence]) -> Basis {
    let habits = total_distances(evidence, Basis::Habits);
    let outcomes = total_distances(evidence, Basis::Outcomes);
    let best = nearest(&habits);
    let is_foreign = habits[best] > FOREIGN * evidence.len() as f64;
    let is_contradicted = outcomes[best] > outcomes[nearest(&outcomes)] + FAR_FETCHED;
    if is_foreign || is_contradicted {
        Basis::Outcomes
    } else {
        Basis::Habits
    }
}

fn leave_each_out(evidence: &[Evidence], basis: Basis) -> Vec<LeftOut> {
    let mut by_district: BTreeMap<&str, Vec<&Evidence>> = BTreeMap::new();
    for it in evidence {
        by_district
            .entry(&it.run.replay.district)
            .or_default()
            .push(it);
    }
    if by_district.len() < 2 {
        return Vec::new();
    }
    let leave_out = |(district, own): (&str, Vec<&Evidence>)| {
        let others = evidence
            .iter()
            .filter(|it| it.run.replay.district != district);
        let skill = skill(nearest(&total_distances(others, basis)));
        let expected_wins: f64 = own.iter().map(|it| it.reference.win_rate(skill)).sum();
        LeftOut {
            district: district.to_owned(),
            predicted: expected_wins / own.len() as f64,
            observed: Rate {
                wins: own.iter().filter(|it| it.run.is_won()).count() as u64,
                out_of: own.len() as u64,
            },
        }
    };
    by_district.into_iter().map(leave_out).collect()
}

fn total_distances<'a>(
    evidence: impl IntoIterator<Item = &'a Evidence<'a>>,
    basis: Basis,
) -> [f64; SKILLS] {
    let mut total = [0.0; SKILLS];
    for it in evidence {
        for (sum, distance) in total.iter_mut().zip(it.distances[basis as usize]) {
            *sum += distance;
        }
    }
    total
}

fn nearest(distances: &[f64; SKILLS]) -> usize {
    (0..SKILLS)
        .min_by(|&a, &b| distances[a].total_cmp(&distances[b]))
        .unwrap_or_default()
}

fn skill(index: usize) -> Skill {
    Skill::new(index as f64 / (SKILLS - 1) as f64).unwrap_or_default()
}
