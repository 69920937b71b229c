//! A run, recorded as its setup and inputs.

use std::sync::Arc;

use super::{CannotStart, Event, Game, Input, Level, SECOND, Setup, Tick};
use crate::district::{Rules, Timing};

/// Tells whether a level still plays as it did. Its value is part of the replay format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint(pub u32);

impl Fingerprint {
    /// Covers the tiles, the timer, the enemy speed, the hazard times and any changed rule.
    pub fn of(level: &Level) -> Self {
        let mut text: String = level.tiles.iter().map(|(_, tile)| tile.glyph().0).collect();
        text += &format!(" {} {}", level.timer, level.enemy_speed);
        text.extend(
            Timing::all()
                .map(|(_, timing)| format!(" {}", level.hazards.effective(timing, &level.rules))),
        );
        let built_in = Rules::default();
        let changed = Rules::TABLE
            .iter()
            .filter(|rule| (rule.get)(&level.rules) != (rule.get)(&built_in));
        text.extend(changed.map(|rule| format!(" {}={}", rule.key, (rule.get)(&level.rules))));
        Self(crc32fast::hash(text.as_bytes()))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    /// The name of the district that it was recorded on.
    pub district: String,
    pub fingerprint: Fingerprint,
    pub setup: Setup,
    /// One for each tick.
    pub inputs: Vec<Input>,
}

impl Replay {
    /// The longest replay that is saved or read: ten hours.
    pub const LONGEST: Tick = 10 * 3600 * SECOND;

    pub fn new(district: &str, level: &Level, setup: Setup, inputs: Vec<Input>) -> Self {
        Self {
            district: district.to_owned(),
            fingerprint: Fingerprint::of(level),
            setup,
            inputs,
        }
    }

    pub fn was_made_on(&self, level: &Level) -> bool {
        self.fingerprint == Fingerprint::of(level)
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
