//! The search for a timer and an enemy speed that give a win rate.

use std::sync::Arc;

use super::{Chart, Playtest, Ranges, Rate, Skill, Tally};
use crate::analysis::check::check_level;
use crate::analysis::{Conditions, Progress, Report};
use crate::district::{Speed, Timer};
use crate::sim::{CannotStart, Level, SECOND, Setup};

const CONFIRMING_RUNS: u64 = 1000;
/// The most proposals that the bots, or the checker, may turn down.
const MAX_TRIES: u64 = 4;
/// The most finer charts that are played around the best cell.
const MAX_ZOOMS: usize = 2;
/// A proposal meets its target when it is confirmed this close to it.
const TOLERANCE: f64 = 0.05;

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

/// A timer and an enemy speed, with the evidence for them.
#[derive(Clone, Debug)]
pub struct Proposal {
    pub timer: Timer,
    pub enemy_speed: Speed,
    /// The win rate on seeds that played no part in the choice.
    pub rate: Rate,
    /// Whether `rate` is on target. If not, this is the nearest that was found.
    pub is_met: bool,
    pub chart: Chart,
}

/// A pair that might be proposed.
#[derive(Clone, Copy)]
struct Candidate {
    timer: Timer,
    speed: Speed,
    /// The win rate that it is expected to give.
    rate: f64,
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
    let mut tuner = Tuner {
        level,
        skill,
        target,
        progress,
        candidates: Vec::new(),
    };
    progress.expect(CONFIRMING_RUNS);
    let chart = tuner.survey(escapable(level, ranges)?)?;
    let mut finest = chart.clone();
    for _ in 0..MAX_ZOOMS {
        let best = tuner.nearest()?;
        match finest.around(best.timer, best.speed) {
            Some(closer) if tuner.is_worth_a_closer_look(best) => finest = tuner.survey(closer)?,
            _ => break,
        }
    }
    let mut tries = 1;
    loop {
        let best = tuner.nearest_winnable()?;
        let rate = tuner.confirm(best, tries)?;
        let is_met = (rate.value() - target).abs() <= TOLERANCE;
        let error = rate.value() - best.rate;
        // The cells share their seeds, so they were lucky or unlucky together.
        for candidate in tuner
            .candidates
            .iter_mut()
            .filter(|it| it.speed == best.speed)
        {
            candidate.rate += error;
        }
        if is_met || tries == MAX_TRIES || (tuner.nearest()?.rate - target).abs() > TOLERANCE {
            return Ok(Proposal {
                timer: best.timer,
                enemy_speed: best.speed,
                rate,
                is_met,
                chart,
            });
        }
        progress.expect(CONFIRMING_RUNS);
        tries += 1;
    }
}

/// One search, and the pairs that it has played.
struct Tuner<'a> {
    level: &'a Level,
    skill: Skill,
    target: f64,
    progress: &'a Progress,
    candidates: Vec<Candidate>,
}

impl Tuner<'_> {
    /// Plays a chart, and adds its cells to the candidates.
    fn survey(&mut self, ranges: Ranges) -> Result<Chart, TuneError> {
        let chart = Chart::new(self.level, self.skill, ranges, self.progress)?;
        self.vet(&chart.total)?;
        for (timer, speed, rate) in chart.cells() {
            self.candidates.push(Candidate {
                timer,
                speed,
                rate: rate.value(),
            });
        }
        Ok(chart)
    }

    /// Whether `best` is off target, with another candidate on the other side of it.
    fn is_worth_a_closer_look(&self, best: Candidate) -> bool {
        let miss = best.rate - self.target;
        let is_beyond = |other: &Candidate| (other.rate - self.target) * miss < 0.0;
        miss.abs() > TOLERANCE / 2.0 && self.candidates.iter().any(is_beyond)
    }

    /// The candidate nearest to the target. Among those about as near, the least change is best.
    fn nearest(&self) -> Result<Candidate, TuneError> {
        let cost = |candidate: &Candidate| {
            let seconds = (candidate.timer.value() - self.level.timer.value()).abs();
            let speed = (candidate.speed.value() - self.level.enemy_speed.value()).abs();
            (candidate.rate - self.target).abs() + (0.002 * seconds + 0.1 * speed).min(0.02)
        };
        let best = self
            .candidates
            .iter()
            .min_by(|a, b| cost(a).total_cmp(&cost(b)));
        best.copied().ok_or(TuneError::Unwinnable)
    }

    fn nearest_winnable(&mut self) -> Result<Candidate, TuneError> {
        for _ in 0..MAX_TRIES {
            let best = self.nearest()?;
            if check_with(self.level, best.timer, best.speed)
                .verdict
                .is_winnable()
                == Some(true)
            {
                return Ok(best);
            }
            // What is left is easier in some way, and a bot has won there.
            self.candidates
                .retain(|it| it.rate > 0.0 && (it.timer > best.timer || it.speed < best.speed));
        }
        Err(TuneError::Unwinnable)
    }

    /// A candidate's win rate on the series `seed`, which no chart uses.
    fn confirm(&self, candidate: Candidate, seed: u64) -> Result<Rate, TuneError> {
        let level = Arc::new(self.level.with_difficulty(candidate.timer, candidate.speed));
        let setup = Setup {
            seed,
            ..Setup::default()
        };
        let tally = Playtest::new(level, self.skill, setup)?.run(CONFIRMING_RUNS, self.progress);
        self.vet(&tally)?;
        Ok(tally.rate())
    }

    /// Refuses a tally that gives no usable figure.
    fn vet(&self, tally: &Tally) -> Result<(), TuneError> {
        if self.progress.is_cancelled() {
            Err(TuneError::Cancelled)
        } else if tally.is_usable() {
            Ok(())
        } else {
            Err(TuneError::Stuck {
                stuck: tally.losses.stuck,
                runs: tally.runs(),
            })
        }
    }
}

fn check_with(level: &Level, timer: Timer, speed: Speed) -> Report {
    let level = Arc::new(level.with_difficulty(timer, speed));
    check_level("", level, Conditions::default())
}

/// The ranges without the timers that are shorter than the best escape.
fn escapable(level: &Level, ranges: Ranges) -> Result<Ranges, TuneError> {
    let (shortest, longest) = ranges.timers.into_inner();
    let report = check_with(level, Timer::MAX, *ranges.speeds.start());
    let [best, _] = report.escape_ticks().ok_or(TuneError::Unwinnable)?;
    let needed = Timer::from_steps(best.div_ceil(SECOND) as u16);
    if needed > longest {
        return Err(TuneError::TimerTooShort { needed, longest });
    }
    Ok(Ranges {
        timers: shortest.max(needed)..=longest,
        speeds: ranges.speeds,
    })
}
