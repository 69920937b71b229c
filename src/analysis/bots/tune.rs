//! Finds the timer and enemy speed that give a win rate.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Playtest, Rate, Skill, Tally};
use crate::analysis::check::check_level;
use crate::analysis::{Conditions, Progress, Report};
use crate::district::{Speed, Timer};
use crate::sim::{CannotStart, Level, SECOND, Setup};

const CHART_SPEEDS: u16 = 7;
const CHART_RUNS: u64 = 400;
const CONFIRMING_RUNS: u64 = 1000;
const MAX_TRIES: u64 = 4;
/// A proposal meets its target when it is confirmed this close to it.
const TOLERANCE: f64 = 0.05;

/// How freely tuning may change a district.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TuneOptions {
    /// Whether to look far beyond the shipped ranges.
    pub wide: bool,
    pub lock_timer: bool,
    pub lock_speed: bool,
}

/// Why tuning proposes nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TuneError {
    #[error(transparent)]
    CannotStart(#[from] CannotStart),
    #[error("the bot was stuck in {stuck} of {runs} runs, so there is no usable win rate to tune")]
    Stuck { stuck: u64, runs: u64 },
    #[error("the best escape needs a timer of {needed} s, and the longest allowed is {longest} s")]
    TimerTooShort { needed: Timer, longest: Timer },
    #[error("no timer and enemy speed that were tried make the district winnable")]
    Unwinnable,
    #[error("tuning was cancelled")]
    Cancelled,
}

/// Where to look. A knob is locked by a range of one value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ranges {
    pub timers: RangeInclusive<Timer>,
    pub speeds: RangeInclusive<Speed>,
}

impl Ranges {
    /// The shipped ranges, or with `wide` far beyond them. A locked knob stays as the level has it.
    pub fn new(level: &Level, options: TuneOptions) -> Self {
        let rules = &level.rules;
        let timers = if options.wide {
            Timer::from_steps(1)..=Timer::MAX
        } else {
            rules.shipped_timers()
        };
        let speeds = if options.wide {
            Speed::nearest(0.5)..=Speed::nearest(2.0)
        } else {
            rules.shipped_speeds()
        };
        Self {
            timers: if options.lock_timer {
                level.timer..=level.timer
            } else {
                timers
            },
            speeds: if options.lock_speed {
                level.enemy_speed..=level.enemy_speed
            } else {
                speeds
            },
        }
    }

    pub fn each_timer(&self) -> impl Iterator<Item = Timer> + Clone + use<> {
        (self.timers.start().steps()..=self.timers.end().steps()).map(Timer::from_steps)
    }
}

/// Win rates over timer and enemy speed. One series of runs for each speed answers for every timer.
#[derive(Clone, Debug)]
pub struct Chart {
    pub ranges: Ranges,
    pub speeds: Vec<(Speed, Tally)>,
}

impl Chart {
    fn new(
        level: &Level,
        skill: Skill,
        ranges: Ranges,
        progress: &Progress,
    ) -> Result<Self, TuneError> {
        let (low, high) = (ranges.speeds.start().steps(), ranges.speeds.end().steps());
        let mut speeds: Vec<Speed> = (0..CHART_SPEEDS)
            .map(|i| Speed::from_steps(low + (high - low) * i / (CHART_SPEEDS - 1)))
            .collect();
        speeds.dedup();
        progress.expect(CHART_RUNS * speeds.len() as u64);
        let series = |speed| -> Result<_, TuneError> {
            let level = level.with_difficulty(*ranges.timers.end(), speed);
            Ok((speed, measure(level, skill, 0, CHART_RUNS, progress)?))
        };
        Ok(Self {
            speeds: speeds.into_iter().map(series).collect::<Result<_, _>>()?,
            ranges,
        })
    }

    pub fn cells(&self) -> impl Iterator<Item = (Timer, Speed, Rate)> + '_ {
        self.speeds.iter().flat_map(|(speed, tally)| {
            self.ranges
                .each_timer()
                .map(|timer| (timer, *speed, tally.rate_with(timer)))
        })
    }
}

#[derive(Clone, Debug)]
pub struct Proposal {
    pub timer: Timer,
    pub enemy_speed: Speed,
    /// Measured on seeds that played no part in the choice.
    pub rate: Rate,
    /// If not, this is the nearest that was found.
    pub is_met: bool,
    pub chart: Chart,
}

/// A usable tally of runs on `level`, or the reason why there is none.
fn measure(
    level: Level,
    skill: Skill,
    seed: u64,
    runs: u64,
    progress: &Progress,
) -> Result<Tally, TuneError> {
    let setup = Setup {
        seed,
        ..Setup::default()
    };
    let tally = Playtest::new(Arc::new(level), skill, setup)?.run(runs, progress);
    if progress.is_cancelled() {
        return Err(TuneError::Cancelled);
    }
    if !tally.is_usable() {
        return Err(TuneError::Stuck {
            stuck: tally.losses.stuck,
            runs: tally.runs(),
        });
    }
    Ok(tally)
}

fn check_with(level: &Level, timer: Timer, speed: Speed) -> Report {
    check_level(
        "",
        Arc::new(level.with_difficulty(timer, speed)),
        Conditions::default(),
    )
}

/// The ranges without the timers that are shorter than the best escape.
fn escapable(level: &Level, ranges: Ranges) -> Result<Ranges, TuneError> {
    let (shortest, longest) = ranges.timers.into_inner();
    let report = check_with(level, Timer::MAX, *ranges.speeds.start());
    let Some([best, _]) = report.escape_ticks() else {
        return Err(TuneError::Unwinnable);
    };
    let needed = Timer::from_steps(best.div_ceil(SECOND) as u16);
    if needed > longest {
        return Err(TuneError::TimerTooShort { needed, longest });
    }
    Ok(Ranges {
        timers: shortest.max(needed)..=longest,
        speeds: ranges.speeds,
    })
}

/// Finds the timer and enemy speed at which a bot's win rate is nearest to `target`.
/// The checker has found the proposal winnable, and no timer in its chart is shorter than the best escape.
pub fn tune(
    level: &Level,
    skill: Skill,
    target: f64,
    ranges: Ranges,
    progress: &Progress,
) -> Result<Proposal, TuneError> {
    progress.expect(CONFIRMING_RUNS);
    let chart = Chart::new(level, skill, escapable(level, ranges)?, progress)?;
    let mut cells: Vec<(Timer, Speed, f64)> = chart
        .cells()
        .map(|(timer, speed, rate)| (timer, speed, rate.value()))
        .collect();
    // Among pairs that are about as good, the least change is best.
    let change = |timer: Timer, speed: Speed| {
        (timer.value() - level.timer.value()).abs()
            + 50.0 * (speed.value() - level.enemy_speed.value()).abs()
    };
    let nearest = |cells: &[(Timer, Speed, f64)]| {
        let cost = |&(timer, speed, rate): &(Timer, Speed, f64)| {
            (rate - target).abs() + (0.002 * change(timer, speed)).min(0.02)
        };
        cells
            .iter()
            .copied()
            .min_by(|a, b| cost(a).total_cmp(&cost(b)))
            .ok_or(TuneError::Unwinnable)
    };

    let (_, speed, rate) = nearest(&cells)?;
    let (low, high) = (*chart.ranges.speeds.start(), *chart.ranges.speeds.end());
    let gap = (high.steps() - low.steps()) / (CHART_SPEEDS - 1);
    if gap > 1 && (rate - target).abs() > TOLERANCE / 2.0 {
        let speeds = Speed::from_steps(speed.steps().saturating_sub(gap)).max(low)
            ..=Speed::from_steps(speed.steps() + gap).min(high);
        let closer = Chart::new(
            level,
            skill,
            Ranges {
                speeds,
                ..chart.ranges.clone()
            },
            progress,
        )?;
        cells.extend(
            closer
                .cells()
                .map(|(timer, speed, rate)| (timer, speed, rate.value())),
        );
    }

    let mut seed = 1;
    let mut refusals = 0;
    loop {
        let (timer, enemy_speed, expected) = nearest(&cells)?;
        if check_with(level, timer, enemy_speed).verdict.is_winnable() != Some(true) {
            refusals += 1;
            if refusals == MAX_TRIES {
                return Err(TuneError::Unwinnable);
            }
            // Try an easier pair, at which a bot has won.
            cells.retain(|cell| cell.2 > 0.0 && (cell.0 > timer || cell.1 < enemy_speed));
            continue;
        }
        let trial = level.with_difficulty(timer, enemy_speed);
        let rate = measure(trial, skill, seed, CONFIRMING_RUNS, progress)?.rate();
        let is_met = (rate.value() - target).abs() <= TOLERANCE;
        if is_met || seed == MAX_TRIES || (expected - target).abs() > TOLERANCE {
            return Ok(Proposal {
                timer,
                enemy_speed,
                rate,
                is_met,
                chart,
            });
        }
        // That speed's series was lucky or unlucky as a whole.
        cells
            .iter_mut()
            .filter(|cell| cell.1 == enemy_speed)
            .for_each(|cell| cell.2 += rate.value() - expected);
        progress.expect(CONFIRMING_RUNS);
        seed += 1;
    }
}
