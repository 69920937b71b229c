//! Win rates over timer and enemy speed.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Playtest, Rate, Skill, Tally};
use crate::analysis::Progress;
use crate::district::{Speed, Timer};
use crate::sim::{CannotStart, Level, Setup};

/// The most columns and rows that a chart has.
const TIMERS: u16 = 9;
const SPEEDS: u16 = 5;
const RUNS_PER_CELL: u64 = 200;

/// How freely tuning may change a district.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TuneOptions {
    /// Whether to look far beyond the shipped ranges.
    pub wide: bool,
    pub lock_timer: bool,
    pub lock_speed: bool,
}

/// The timers and speeds to look among. A setting is locked by a range of one value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ranges {
    pub timers: RangeInclusive<Timer>,
    pub speeds: RangeInclusive<Speed>,
}

impl Ranges {
    /// The ranges that the options allow. A locked setting stays as the level has it.
    pub fn new(level: &Level, options: TuneOptions) -> Self {
        let timers = match (options.lock_timer, options.wide) {
            (true, _) => level.timer..=level.timer,
            (false, true) => Timer::from_steps(1)..=Timer::MAX,
            (false, false) => level.rules.shipped_timers(),
        };
        let speeds = match (options.lock_speed, options.wide) {
            (true, _) => level.enemy_speed..=level.enemy_speed,
            (false, true) => Speed::nearest(0.5)..=Speed::nearest(2.0),
            (false, false) => level.rules.shipped_speeds(),
        };
        Self { timers, speeds }
    }

    /// The timers of a chart's columns. A long range is sampled, most closely at the short end, where the rate changes fastest.
    pub fn each_timer(&self) -> impl Iterator<Item = Timer> + Clone + use<> {
        let shortest = self.timers.start().steps();
        let span = self.timers.end().steps().saturating_sub(shortest);
        let gaps = span.min(TIMERS - 1);
        (0..=gaps).map(move |column| {
            let spread = (span - gaps) * column * column / (gaps * gaps).max(1);
            Timer::from_steps(shortest + column + spread)
        })
    }

    /// The speeds of a chart's rows, evenly spaced.
    fn each_speed(&self) -> impl Iterator<Item = Speed> + use<> {
        let slowest = self.speeds.start().steps();
        let span = self.speeds.end().steps().saturating_sub(slowest);
        let gaps = span.min(SPEEDS - 1);
        (0..=gaps).map(move |row| Speed::from_steps(slowest + span * row / gaps.max(1)))
    }
}

/// A table of win rates, with a column for each timer and a row for each speed. The bots read the timer,
/// so every cell is played, and all on the same seeds.
#[derive(Clone, Debug)]
pub struct Chart {
    pub ranges: Ranges,
    /// The speeds of the rows.
    pub speeds: Vec<Speed>,
    cells: Vec<(Timer, Speed, Rate)>,
    /// The runs of all cells together.
    pub(super) total: Box<Tally>,
}

impl Chart {
    /// Plays every cell.
    pub(super) fn new(
        level: &Level,
        skill: Skill,
        ranges: Ranges,
        progress: &Progress,
    ) -> Result<Self, CannotStart> {
        let speeds: Vec<Speed> = ranges.each_speed().collect();
        progress.expect(RUNS_PER_CELL * (speeds.len() * ranges.each_timer().count()) as u64);
        let mut cells = Vec::new();
        let mut total = Box::<Tally>::default();
        for &speed in &speeds {
            for timer in ranges.each_timer() {
                let level = Arc::new(
                    level
                        .with_difficulty(timer, speed)
                        .sharing_paths_with(level),
                );
                let tally =
                    Playtest::new(level, skill, Setup::default())?.run(RUNS_PER_CELL, progress);
                cells.push((timer, speed, tally.rate()));
                total.merge(&tally);
            }
        }
        Ok(Self {
            ranges,
            speeds,
            cells,
            total,
        })
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = (Timer, Speed, Rate)> + '_ {
        self.cells.iter().copied()
    }

    /// The ranges from the cell before a pair to the cell after it, if they hold a pair that the chart skips.
    pub(super) fn around(&self, timer: Timer, speed: Speed) -> Option<Ranges> {
        let timers: Vec<Timer> = self.ranges.each_timer().collect();
        let closer = Ranges {
            timers: neighbours(&timers, timer),
            speeds: neighbours(&self.speeds, speed),
        };
        let skips_a_timer = closer.each_timer().any(|timer| !timers.contains(&timer));
        let skips_a_speed = closer
            .each_speed()
            .any(|speed| !self.speeds.contains(&speed));
        (skips_a_timer || skips_a_speed).then_some(closer)
    }
}

/// From the last of the sorted `values` under `middle` to the first over it.
fn neighbours<T: Copy + Ord>(values: &[T], middle: T) -> RangeInclusive<T> {
    let below = values.iter().copied().rfind(|&value| value < middle);
    let above = values.iter().copied().find(|&value| value > middle);
    below.unwrap_or(middle)..=above.unwrap_or(middle)
}
