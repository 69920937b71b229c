//! A player's guess at where the enemies have gone since it saw them, and where they will go.
//!
//! It expects each to come for Pip by a shortest way without turning round, and then to follow him.
//! Only for an enemy's next few steps does it allow for any way at all. To fear every way that an enemy
//! could take makes a player dither, and lose more often.

use wide::i16x8;

use super::eyes::Sighting;
use crate::district::Pos;
use crate::sim::{Level, Paths, Slot, Table, Tick};

/// The most enemies that a player keeps in mind at once.
const MAX_THREATS: usize = 4;
/// The steps from where it was seen within which an enemy may be anywhere.
const UNCERTAIN_STEPS: i16 = 2;
/// More steps than any way has.
const FAR: u16 = 510;
/// An enemy's times are counted in sixteenths of its step, so that they fit in 16 bits at any speed.
const PART_BITS: u32 = 4;
/// The bits of fraction in a [`Pace`].
const FINE_BITS: u32 = 16;

/// One number for each enemy in mind, and some to spare, so that all can be worked on at once.
type Lanes = [i16; 8];

/// The rate between ticks and the parts of an enemy's step.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    ticks_per_part: i64,
    parts_per_tick: i64,
}

impl Pace {
    /// The pace of a level's enemies on dry ground.
    pub fn of(level: &Level) -> Self {
        let ticks = 100 * i64::from(level.rules.enemy_step.steps());
        let parts = i64::from(level.enemy_speed.steps().max(1)) << PART_BITS;
        Self {
            ticks_per_part: (ticks << FINE_BITS) / parts,
            parts_per_tick: (parts << FINE_BITS) / ticks,
        }
    }

    fn ticks(self, parts: i16) -> i32 {
        ((i64::from(parts) * self.ticks_per_part) >> FINE_BITS) as i32
    }

    fn parts(self, ticks: i64) -> i16 {
        let parts = (ticks * self.parts_per_tick) >> FINE_BITS;
        parts.clamp(i16::MIN.into(), i16::MAX.into()) as i16
    }
}

/// The enemies that a player has in mind. Times count from the moment at which Pip would set out.
pub struct Danger<'a> {
    /// Each one's steps to every tile, from where it was seen.
    distances: [Table<'a>; MAX_THREATS],
    to_pip: Lanes,
    /// When it left where it was seen, or 0 if it has yet to. In a spare lane, never.
    left_at: Lanes,
    /// How much longer it stays where it was seen.
    stays: Lanes,
    count: usize,
    paths: &'a Paths,
    pace: Pace,
    pip: Slot,
    from_pip: Table<'a>,
    time: Tick,
}

impl<'a> Danger<'a> {
    /// No enemy yet, for Pip setting out from `pip` at `time`.
    #[inline]
    pub fn new(paths: &'a Paths, pace: Pace, pip: Pos, time: Tick) -> Self {
        let from_pip = paths.table(pip);
        Self {
            distances: [from_pip; _],
            to_pip: [0; _],
            left_at: [i16::MAX; _],
            stays: [0; _],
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
        let to_pip = steps(distances, self.pip);
        let lane = if self.count < MAX_THREATS {
            self.count += 1;
            self.count - 1
        } else if let Some(furthest) = (0..MAX_THREATS).max_by_key(|&lane| self.to_pip[lane])
            && to_pip < self.to_pip[furthest]
        {
            furthest
        } else {
            return;
        };
        let delay = self.pace.parts(sets_out as i64 - self.time as i64);
        self.distances[lane] = distances;
        self.to_pip[lane] = to_pip;
        self.left_at[lane] = delay.min(0);
        self.stays[lane] = delay.max(0);
    }

    /// Whether there is no enemy to heed.
    pub const fn is_none(&self) -> bool {
        self.count == 0
    }

    /// The ticks by which Pip, on a tile after `ticks`, would be ahead of every enemy.
    #[inline]
    pub fn lead(&self, pos: Pos, ticks: u32) -> i32 {
        let slot = self.paths.slot(pos);
        let [to_pip, left_at, stays] = [self.to_pip, self.left_at, self.stays].map(i16x8::from);
        let from_pip = i16x8::splat(steps(self.from_pip, slot));
        let by_way_of_pip = to_pip + from_pip;

        let [a, b, c, d] = self.distances.map(|table| i16::from(table.half(slot)));
        let halves = i16x8::from([a, b, c, d, 0, 0, 0, 0]);
        // On a grid, the ways between two tiles are all odd or all even.
        let direct = halves + halves + (by_way_of_pip & i16x8::ONE);

        // It comes straight to a tile that is on its way to Pip, or very near it. To any other it follows him.
        let is_unlikely = direct.simd_gt((to_pip - from_pip).max(UNCERTAIN_STEPS.into()));
        let walks = direct.max(by_way_of_pip & is_unlikely) << PART_BITS;
        // Even a sleeping enemy blocks its own tile.
        let stays = stays & direct.simd_gt(i16x8::ZERO);
        let soonest = walks.saturating_add(left_at + stays).reduce_min();
        self.pace.ticks(soonest) - ticks as i32
    }
}

/// The steps from a tile, or [`FAR`] if there is no way.
fn steps(table: Table, slot: Slot) -> i16 {
    table.from(slot).min(FAR) as i16
}
