//! A player's guess at where the enemies have gone since it saw them, and where they will go.
//!
//! It expects each to come for Pip by a shortest way without turning round, and then to follow him.
//! Only for an enemy's next few steps does it allow for any way at all. To fear every way that an enemy
//! could take makes a player dither, and lose more often.

use std::hint::{cold_path, select_unpredictable};

use super::eyes::Sighting;
use crate::district::Pos;
use crate::sim::{Level, Paths, Slot, Table, Tick};

/// More enemies than a player keeps in mind at once.
const MAX_THREATS: usize = 6;
/// The steps from where it was seen within which an enemy may be anywhere.
const UNCERTAIN_STEPS: i32 = 2;
/// Parts of a tick, so that each hundredth of enemy speed counts.
const FINE_BITS: u32 = 6;

/// An enemy's time for a tile, in parts of a tick.
#[derive(Clone, Copy, Debug)]
pub struct Pace(i32);

impl Pace {
    /// The pace of a level's enemies on dry ground.
    pub fn of(level: &Level) -> Self {
        let stride = (100 * i32::from(level.rules.enemy_step.steps())) << FINE_BITS;
        // The cap keeps the longest distance from overflowing when enemies all but stand still.
        Self((stride / i32::from(level.enemy_speed.steps().max(1))).min(200 << FINE_BITS))
    }

    const fn ticks(self, steps: i32) -> i32 {
        (steps * self.0) >> FINE_BITS
    }
}

#[derive(Clone, Copy)]
struct Threat<'a> {
    /// Its steps to every tile, from where it was seen.
    distances: Table<'a>,
    to_pip: i32,
    /// Ticks until it leaves where it was seen, or, if negative, since it left.
    delay: i32,
}

/// The enemies that a player has in mind. Times count from the moment at which Pip would set out.
pub struct Danger<'a> {
    threats: [Threat<'a>; MAX_THREATS],
    count: usize,
    paths: &'a Paths,
    pace: Pace,
    pip: Slot,
    from_pip: Table<'a>,
    time: Tick,
}

impl<'a> Danger<'a> {
    /// No enemy yet, for Pip setting out from `pip` at `time`.
    pub fn new(paths: &'a Paths, pace: Pace, pip: Pos, time: Tick) -> Self {
        let from_pip = paths.table(pip);
        let unused = Threat {
            distances: from_pip,
            to_pip: 0,
            delay: 0,
        };
        Self {
            threats: [unused; MAX_THREATS],
            count: 0,
            paths,
            pace,
            pip: paths.slot(pip),
            from_pip,
            time,
        }
    }

    /// Adds an enemy as it was at `seen_at`. In a full mind it can only take the place of one that is further away.
    #[inline]
    pub fn add(&mut self, seen: &Sighting, seen_at: Tick) {
        let (sets_out, onward) = match seen.heading {
            Some(heading) => (seen.since, self.paths.by_side(seen.from, heading)),
            None => (seen.release.max(seen_at), None),
        };
        let distances = onward.unwrap_or_else(|| self.paths.table(seen.from));
        let threat = Threat {
            distances,
            to_pip: distances.from(self.pip).into(),
            delay: (sets_out as i64 - self.time as i64) as i32,
        };
        if self.count < MAX_THREATS {
            self.threats[self.count] = threat;
            self.count += 1;
        } else if let Some(furthest) = self.threats.iter_mut().max_by_key(|it| it.to_pip)
            && threat.to_pip < furthest.to_pip
        {
            *furthest = threat;
        }
    }

    /// Whether there is no enemy to heed.
    pub const fn is_none(&self) -> bool {
        self.count == 0
    }

    /// The ticks by which Pip, on a tile after `ticks`, would be ahead of every enemy.
    #[inline]
    pub fn lead(&self, pos: Pos, ticks: u32) -> i32 {
        let slot = self.paths.slot(pos);
        let from_pip = i32::from(self.from_pip.from(slot));
        let mut soonest = i32::MAX;
        for threat in &self.threats[..self.count] {
            let direct = i32::from(threat.distances.from(slot));
            let is_likely = (direct + from_pip <= threat.to_pip) | (direct <= UNCERTAIN_STEPS);
            let by_way_of_pip = direct.max(threat.to_pip + from_pip);
            let steps = select_unpredictable(is_likely, direct, by_way_of_pip);
            soonest = soonest.min(self.pace.ticks(steps) + threat.delay);
            // Even a sleeping enemy blocks its own tile.
            if direct == 0 {
                cold_path();
                soonest = soonest.min(0);
            }
        }
        soonest - ticks as i32
    }
}
