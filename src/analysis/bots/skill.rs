//! How the three bots differ.

use std::fmt;

use oorandom::Rand32;
use serde::Serialize;

use crate::sim::Tick;

/// How well a bot plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Skill(Named);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Named {
    Novice,
    #[default]
    Average,
    Expert,
}

/// The part of any margin that only keeps Pip from touching an enemy.
const TOUCH: Tick = 6;

/// Chances are in thousandths.
#[derive(Clone, Copy, Debug)]
pub struct BotParams {
    /// How old its last look at the enemies may be.
    pub reaction: Tick,
    /// How many steps ahead it weighs them.
    pub look_ahead: u32,
    /// The ticks that it wants to spare when it passes in front of one.
    pub margin: Tick,
    /// The chance that it pauses before a turn at a junction, for its reaction time.
    pub hesitation: u32,
    /// The chance that it takes the wrong way at a junction.
    pub wrong_turn: u32,
    /// The chance that it misjudges a hazard's clock.
    pub mistiming: u32,
}

impl BotParams {
    /// One player among many. Without the spread, the win rate would jump at the speeds where
    /// an enemy's step just fits the bot's rhythm.
    pub fn varied(self, rng: &mut Rand32) -> Self {
        let mut within_half =
            |usual: Tick| usual - usual / 2 + Tick::from(rng.rand_range(0..usual as u32 + 1));
        Self {
            reaction: within_half(self.reaction),
            margin: within_half(self.margin - TOUCH) + TOUCH,
            ..self
        }
    }
}

impl Skill {
    pub const NOVICE: Self = Self(Named::Novice);
    pub const AVERAGE: Self = Self(Named::Average);
    pub const EXPERT: Self = Self(Named::Expert);
    /// The skills that have names, the lowest first.
    pub const NAMED: [Self; 3] = [Self::NOVICE, Self::AVERAGE, Self::EXPERT];

    pub(crate) const fn name(self) -> &'static str {
        ["novice", "average", "expert"][self.0 as usize]
    }

    pub(super) const fn params(self) -> BotParams {
        let (reaction, look_ahead, margin, hesitation, wrong_turn, mistiming) = match self.0 {
            Named::Novice => (32, 4, 26, 700, 120, 50),
            Named::Average => (20, 5, 18, 350, 60, 20),
            Named::Expert => (8, 8, 8, 30, 5, 2),
        };
        BotParams {
            reaction,
            look_ahead,
            margin,
            hesitation,
            wrong_turn,
            mistiming,
        }
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
