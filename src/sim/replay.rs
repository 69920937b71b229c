//! A run, recorded as its setup and inputs.

use std::sync::Arc;

use super::{CannotStart, Event, Feedback, Game, Input, Level, SECOND, Setup, Tick};
use crate::district::{Pulse, Rules, Timing};

/// A checksum that tells whether a level still plays as it did. It is part of the replay format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint(pub u32);

impl Fingerprint {
    /// The checksum of the tiles, their rhythms, the settings and any changed rule that bears on a run.
    pub fn of(level: &Level) -> Self {
        Self::with_rules(level, &without_advice(level.rules))
    }

    /// Whether this is the level's fingerprint. Those of version 0.1.0 covered every changed rule.
    fn matches(self, level: &Level) -> bool {
        self == Self::of(level) || self == Self::with_rules(level, &level.rules)
    }

    fn with_rules(level: &Level, rules: &Rules) -> Self {
        let mut text: String = level.tiles.iter().map(|(_, tile)| tile.glyph().0).collect();
        text += &format!(" {} {}", level.timer, level.enemy_speed);
        for (_, timing) in Timing::all() {
            text += &format!(" {}", level.hazards.effective(timing, rules));
        }
        for &pos in level.rhythms.keys() {
            let pulse = level.pulse(pos);
            if pulse != level.hazards.pulse(level.tiles[pos], rules)
                && let Some(Pulse { on, off, offset }) = pulse
            {
                text += &format!(" {pos} {on} {off} {offset}");
            }
        }
        let built_in = Rules::default();
        for rule in Rules::TABLE {
            let value = (rule.get)(rules);
            if value != (rule.get)(&built_in) {
                text += &format!(" {}={value}", rule.key);
            }
        }
        Self(crc32fast::hash(text.as_bytes()))
    }
}

/// The rules, with those that only say when the checker warns put back to their defaults.
fn without_advice(rules: Rules) -> Rules {
    let built_in = Rules::default();
    Rules {
        tight_percent: built_in.tight_percent,
        slack_percent: built_in.slack_percent,
        near_spawn: built_in.near_spawn,
        shipped_timer_min: built_in.shipped_timer_min,
        shipped_timer_max: built_in.shipped_timer_max,
        shipped_speed_min: built_in.shipped_speed_min,
        shipped_speed_max: built_in.shipped_speed_max,
        ..rules
    }
}

/// A recorded run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    /// The name of the district that it was recorded on.
    pub district: String,
    pub fingerprint: Fingerprint,
    pub setup: Setup,
    /// One for each tick.
    pub inputs: Vec<Input>,
    pub feedback: Feedback,
}

impl Replay {
    /// The longest replay that is saved or read: ten hours.
    pub const LONGEST: Tick = 10 * 3600 * SECOND;

    /// A record of a run on `level`, whose district has this name.
    pub fn new(district: &str, level: &Level, setup: Setup, inputs: Vec<Input>) -> Self {
        Self {
            district: district.to_owned(),
            fingerprint: Fingerprint::of(level),
            setup,
            inputs,
            feedback: Feedback::default(),
        }
    }

    /// Whether `level` plays as the one that this was recorded on did.
    pub fn was_made_on(&self, level: &Level) -> bool {
        self.fingerprint.matches(level)
    }

    /// Plays to the end of the inputs or of the run, showing `watch` every tick.
    pub fn play(
        &self,
        level: Arc<Level>,
        mut watch: impl FnMut(&Game, Option<Event>),
    ) -> Result<Game, CannotStart> {
        let mut game = Game::new(level, self.setup)?;
        for &input in &self.inputs {
            let event = game.step(input);
            watch(&game, event);
            if game.outcome.is_some() {
                break;
            }
        }
        Ok(game)
    }
}
