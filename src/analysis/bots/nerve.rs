//! How much risk a player takes: less after a death, more when kept from its goal or short of time.

use oorandom::Rand32;

use super::crossing::AMPLE_MARGIN;
use super::map::{Edge, Map, Way};
use super::skill::{Limits, personal_ticks};
use crate::district::{Pos, Tile};
use crate::sim::{Death, SECOND, Tick};

/// The margin that only just keeps Pip from touching an enemy.
pub const TOUCH: u32 = 6;
/// The look-ahead of a player who has run out of time or of patience.
const HASTY_HORIZON: u32 = 42;
/// The margin at a hazard of a player who has no time to spare.
const HASTY_MARGIN: u32 = 2;
/// With nothing gained for this long a player is as bold as if out of time, and after twice as long ignores the enemies.
const PATIENCE: Tick = 12 * SECOND;
/// The detour that a player makes to keep off a hazard that has killed it.
const DREAD: u32 = 4 * SECOND as u32;
/// What a death adds to the margin that is kept from its kind of cause.
const LESSON: u32 = 2;

/// How short of time a player feels, in per cent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Urgency(u32);

impl Urgency {
    pub const NONE: Self = Self(0);
    const FULL: Self = Self(100);

    /// None while the time left is well over what the escape needs, and full when it is no more than that.
    pub fn new(left: Tick, needed: Tick) -> Self {
        let comfort = needed / 4 + 2 * SECOND;
        let shortfall = (needed + comfort).saturating_sub(left);
        Self((100 * shortfall / comfort).min(100) as u32)
    }

    /// A value that moves from `calm` down to `desperate`.
    const fn scale(self, calm: u32, desperate: u32) -> u32 {
        calm - calm.saturating_sub(desperate) * self.0 / 100
    }
}

/// The care that a player takes in one decision.
#[derive(Clone, Copy, Debug)]
pub struct Caution {
    /// The ticks ahead for which it weighs the enemies.
    pub horizon: u32,
    /// The ticks that it wants to spare when it passes in front of one.
    pub enemy_margin: i32,
    /// The ticks by which it wants a press at a hazard to be able to miss.
    pub hazard_margin: Tick,
}

/// One player's caution, and what has changed it so far in a run.
pub struct Nerve {
    horizon: u32,
    enemy_margin: u32,
    hazard_margin: u32,
    last_gain: Tick,
    /// The hazards that have killed it.
    dreaded: Vec<Pos>,
}

impl Nerve {
    /// One player among many. If all kept the same margins, the win rate would jump at the speeds
    /// where an enemy's step just fits them.
    pub fn new(limits: &Limits, rng: &mut Rand32) -> Self {
        Self {
            horizon: rng.rand_range(48..73),
            enemy_margin: rng.rand_range(TOUCH..16),
            hazard_margin: personal_ticks(limits.hazard_margin_ms, 20, rng) as u32,
            last_gain: 0,
            dreaded: Vec::new(),
        }
    }

    /// The care to take now.
    pub fn caution(&self, now: Tick, urgency: Urgency) -> Caution {
        let boldness = if self.idle_for(now) < PATIENCE {
            urgency
        } else {
            Urgency::FULL
        };
        Caution {
            horizon: boldness.scale(self.horizon, HASTY_HORIZON),
            enemy_margin: boldness.scale(self.enemy_margin, TOUCH) as i32,
            hazard_margin: urgency.scale(self.hazard_margin, HASTY_MARGIN).into(),
        }
    }

    /// Whether it has been held up for so long that it no longer heeds the enemies.
    pub const fn is_reckless(&self, now: Tick) -> bool {
        self.idle_for(now) >= 2 * PATIENCE
    }

    /// The ticks since it last gained anything.
    pub const fn idle_for(&self, now: Tick) -> Tick {
        now - self.last_gain
    }

    /// Whether there is a hazard that it would rather avoid.
    pub const fn has_dread(&self) -> bool {
        !self.dreaded.is_empty()
    }

    /// What it would pay, in ticks of detour, to keep off an edge.
    #[inline]
    pub fn aversion(&self, map: &Map, edge: &Edge) -> u32 {
        let passes = |&pos: &Pos| match edge.way {
            Way::Step(_) | Way::Break(_) => pos == edge.tile,
            Way::Crossing(index) => map.crossing(index).passes(pos),
        };
        let is_dreaded = self.dreaded.iter().any(passes);
        edge.risk + if is_dreaded { DREAD } else { 0 }
    }

    /// Takes note of a pickup, a broken wall, a room found, ground gained or a fresh life.
    pub const fn gain(&mut self, now: Tick) {
        self.last_gain = now;
    }

    /// Learns from a death: to keep further from enemies, or to be more careful at hazards and avoid that one.
    pub fn learn(&mut self, death: Death) {
        match death.cause {
            Tile::Enemy(_) => self.enemy_margin += LESSON,
            _ => {
                self.dreaded.push(death.at);
                self.hazard_margin = (self.hazard_margin + LESSON).min(AMPLE_MARGIN as u32);
            }
        }
    }
}
