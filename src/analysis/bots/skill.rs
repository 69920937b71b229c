//! A player's skill, and the limits that follow from it.

use std::fmt;
use std::str::FromStr;

use oorandom::Rand32;
use serde::{Serialize, Serializer};

use crate::district::Invalid;
use crate::sim::{SECOND, Tick};

/// How well a bot plays: a number from 0 to 1, in hundredths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Skill(u32);

impl Skill {
    pub const NOVICE: Self = Self(10);
    pub const AVERAGE: Self = Self(50);
    pub const EXPERT: Self = Self(90);
    /// The skills that have names, the lowest first.
    pub const NAMED: [Self; 3] = [Self::NOVICE, Self::AVERAGE, Self::EXPERT];

    /// The skill nearest to a number, if that lies from 0 to 1.
    pub fn new(value: f64) -> Option<Self> {
        let is_in_range = (0.0..=1.0).contains(&value);
        is_in_range.then(|| Self((value * 100.0).round() as u32))
    }

    /// The skill as a number from 0 to 1.
    pub fn value(self) -> f64 {
        f64::from(self.0) / 100.0
    }

    /// The skill's name, if it has one.
    pub const fn name(self) -> Option<&'static str> {
        match self {
            Self::NOVICE => Some("novice"),
            Self::AVERAGE => Some("average"),
            Self::EXPERT => Some("expert"),
            _ => None,
        }
    }

    /// The limits of a player of this skill. `docs/bots.md` says where each comes from.
    pub(super) const fn limits(self) -> Limits {
        Limits {
            reaction_ms: self.between(410, 290),
            spread_ms: self.between(60, 35),
            press_gap_ms: self.between(170, 130),
            glance_ms: self.between(800, 0),
            hazard_margin_ms: self.between(70, 110),
            hesitation: Chance(self.between(600, 0)),
            wrong_turn: Chance(self.between(120, 0)),
        }
    }

    const fn between(self, at_worst: u32, at_best: u32) -> u32 {
        (at_worst * (100 - self.0) + at_best * self.0) / 100
    }
}

impl Default for Skill {
    fn default() -> Self {
        Self::AVERAGE
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name() {
            Some(name) => f.pad(name),
            None => f.pad(&self.value().to_string()),
        }
    }
}

impl FromStr for Skill {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let is_named = |skill: &Self| skill.name().is_some_and(|it| it.eq_ignore_ascii_case(text));
        let named = Self::NAMED.into_iter().find(is_named);
        named
            .or_else(|| Self::new(text.parse().ok()?))
            .ok_or_else(|| {
                Invalid("a skill is novice, average, expert or a number from 0 to 1".into())
            })
    }
}

/// A skill is written as its name, or else as its number.
impl Serialize for Skill {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.name() {
            Some(name) => serializer.serialize_str(name),
            None => serializer.serialize_f64(self.value()),
        }
    }
}

/// What keeps a player from perfect play. All are integers, so that runs agree on every machine.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The time from something showing on the screen to the press that answers it.
    pub reaction_ms: u32,
    /// The standard deviation of a press from the moment that was meant.
    pub spread_ms: u32,
    /// The least time between two presses.
    pub press_gap_ms: u32,
    /// The time between two glances at the enemies.
    pub glance_ms: u32,
    /// How far clear of a hazard's firing a press is aimed. A beginner cuts it too fine.
    pub hazard_margin_ms: u32,
    /// The chance of stopping to think before a turn at a junction.
    pub hesitation: Chance,
    /// The chance of trying a random way at a junction.
    pub wrong_turn: Chance,
}

/// A probability, in thousandths.
#[derive(Clone, Copy, Debug)]
pub struct Chance(pub u32);

impl Chance {
    /// Whether it comes about this time.
    pub fn happens(self, rng: &mut Rand32) -> bool {
        rng.rand_range(0..1000) < self.0
    }
}

/// One player's own value of a time: within `range_ms` of `usual_ms`, and rounded to ticks by lot so that
/// every millisecond counts on average.
pub fn personal_ticks(usual_ms: u32, range_ms: u32, rng: &mut Rand32) -> Tick {
    let ms = rng.rand_range(usual_ms - range_ms..usual_ms + range_ms + 1);
    (Tick::from(ms) * SECOND + Tick::from(rng.rand_range(0..1000))) / 1000
}
