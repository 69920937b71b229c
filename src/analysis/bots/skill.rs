//! How the three bots differ.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::sim::Tick;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Skill {
    Novice,
    #[default]
    Average,
    Expert,
}

/// Chances are in thousandths.
#[derive(Clone, Copy, Debug)]
pub struct Manner {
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

impl Skill {
    pub const ALL: [Self; 3] = [Self::Novice, Self::Average, Self::Expert];

    pub const fn name(self) -> &'static str {
        ["novice", "average", "expert"][self as usize]
    }

    pub(super) const fn manner(self) -> Manner {
        let (reaction, look_ahead, margin, hesitation, wrong_turn, mistiming) = match self {
            Self::Novice => (32, 4, 26, 700, 120, 50),
            Self::Average => (24, 5, 16, 350, 60, 20),
            Self::Expert => (8, 8, 10, 30, 5, 2),
        };
        Manner { reaction, look_ahead, margin, hesitation, wrong_turn, mistiming }
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
