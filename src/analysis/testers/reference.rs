//! How bots of every skill play one level, as a yardstick for people's runs.

use std::array::from_fn;
use std::sync::Arc;

use rayon::prelude::*;

use super::habits::{COUNT, Habits, LEAST_SPREAD, Observer};
use crate::analysis::Progress;
use crate::analysis::bots::{Playtest, Skill};
use crate::sim::{Level, Setup};

/// The skills that are played, evenly from 0 to 1. Those between are interpolated.
pub const KNOTS: usize = 6;
/// A series that no playtest is likely to be asked for.
const SEED: u64 = 0x7e57_e125;

/// The bots' mean habits at each skill, and how runs scatter around those.
pub struct Reference {
    means: [Habits; KNOTS],
    /// The least and the greatest of each habit.
    range: [(f64, f64); COUNT],
    /// The lower triangle of the Cholesky factor of the habits' covariance.
    scatter: [Habits; COUNT],
}

impl Reference {
    /// Lets the bots play so many runs at each knot. It is `None` if cancelled.
    pub fn new(level: &Arc<Level>, runs: u64, progress: &Progress) -> Option<Self> {
        let samples: Vec<Vec<Habits>> = (0..KNOTS)
            .map(|knot| play(level, knot, runs, progress))
            .collect::<Option<_>>()?;
        let means: [Habits; KNOTS] = from_fn(|knot| {
            from_fn(|i| samples[knot].iter().map(|run| run[i]).sum::<f64>() / runs as f64)
        });
        let all = || {
            (samples.iter().zip(&means))
                .flat_map(|(runs, mean)| runs.iter().map(move |run| (run, mean)))
        };
        let covariance = |i: usize, j: usize| {
            let products = all().map(|(run, mean)| (run[i] - mean[i]) * (run[j] - mean[j]));
            let floor = if i == j { LEAST_SPREAD[i].powi(2) } else { 0.0 };
            floor + products.sum::<f64>() / (KNOTS as u64 * (runs - 1)) as f64
        };
        let range = from_fn(|i| {
            let widen = |(low, high): (f64, f64), value: f64| (low.min(value), high.max(value));
            all()
                .map(|(run, _)| run[i])
                .fold((f64::MAX, f64::MIN), widen)
        });
        Some(Self {
            means,
            range,
            scatter: cholesky(covariance),
        })
    }

    /// The share of runs that a bot wins.
    pub fn win_rate(&self, skill: Skill) -> f64 {
        self.mean(skill)[0]
    }

    /// How unlike a bot's a run is, as the squared Mahalanobis distance of its first habits from that
    /// bot's mean. None counts for more than the most extreme bot's, so that a tea break spoils nothing.
    pub fn distance(&self, run: &[f64], skill: Skill) -> f64 {
        let mean = self.mean(skill);
        let mut whitened = [0.0; COUNT];
        for (i, (low, high)) in self.range.into_iter().enumerate().take(run.len()) {
            let explained: f64 = (0..i).map(|j| self.scatter[i][j] * whitened[j]).sum();
            whitened[i] = (run[i].clamp(low, high) - mean[i] - explained) / self.scatter[i][i];
        }
        whitened.iter().map(|it| it * it).sum()
    }

    fn mean(&self, skill: Skill) -> Habits {
        let place = skill.value() * (KNOTS - 1) as f64;
        let below = (place as usize).min(KNOTS - 2);
        let [low, high] = [self.means[below], self.means[below + 1]];
        from_fn(|i| low[i] + (high[i] - low[i]) * (place - below as f64))
    }
}

fn play(level: &Arc<Level>, knot: usize, runs: u64, progress: &Progress) -> Option<Vec<Habits>> {
    let skill = Skill::new(knot as f64 / (KNOTS - 1) as f64)?;
    let setup = Setup {
        seed: SEED + knot as u64,
        ..Setup::default()
    };
    let playtest = Playtest::new(Arc::clone(level), skill, setup).ok()?;
    let observe = |run| {
        if progress.is_cancelled() {
            return None;
        }
        let mut observer = Observer::default();
        let end = playtest.watch(run, |game, event| observer.see(game, event));
        progress.advance(1);
        Some(observer.habits(&end))
    };
    (0..runs).into_par_iter().map(observe).collect()
}

fn cholesky(matrix: impl Fn(usize, usize) -> f64) -> [Habits; COUNT] {
    let mut lower = [[0.0; COUNT]; COUNT];
    for i in 0..COUNT {
        for j in 0..=i {
            let rest = matrix(i, j) - (0..j).map(|k| lower[i][k] * lower[j][k]).sum::<f64>();
            lower[i][j] = if i == j {
                rest.sqrt()
            } else {
                rest / lower[j][j]
            };
        }
    }
    lower
}
