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
        match self {
            Self::Novice => Manner {
                reaction: 30,
                look_ahead: 4,
                margin: 16,
                hesitation: 600,
                wrong_turn: 120,
                mistiming: 50,
            },
            Self::Average => Manner {
                reaction: 18,
                look_ahead: 6,
                margin: 16,
                hesitation: 250,
                wrong_turn: 40,
                mistiming: 20,
            },
            Self::Expert => Manner {
                reaction: 8,
                look_ahead: 11,
                margin: 14,
                hesitation: 30,
                wrong_turn: 0,
                mistiming: 2,
            },
        }
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
