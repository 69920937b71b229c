//! Short sounds for what happens in a run, in the key of the soundtrack.

use super::score::{audible, noise, tone};
use crate::district::Tile;
use crate::sim::Event;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Seed,
    Prize,
    Core,
    Crumble,
    Teleport,
    Death,
    Win,
}

impl From<Event> for Effect {
    fn from(event: Event) -> Self {
        match event {
            Event::Took(Tile::Seed, _) => Self::Seed,
            Event::Took(Tile::Core, _) => Self::Core,
            Event::Took(..) => Self::Prize,
            Event::Broke(_) => Self::Crumble,
            Event::Teleported(_) => Self::Teleport,
            Event::Died(_) => Self::Death,
            Event::Escaped(_) => Self::Win,
        }
    }
}

impl Effect {
    /// `None` once it is over.
    pub(super) fn sample(self, root: f32, age: f32) -> Option<f32> {
        let (semitones, note_seconds, grit): (&[i8], f32, f32) = match self {
            Self::Seed => (&[31], 0.06, 0.0),
            Self::Prize => (&[24, 31, 36], 0.06, 0.0),
            Self::Core => (&[12, 15, 19, 24, 27, 31], 0.06, 0.0),
            Self::Crumble => (&[-12, -17], 0.09, 0.8),
            Self::Teleport => (&[36, 24, 31, 19], 0.035, 0.0),
            Self::Death => (&[12, 11, 6, 1, -6, -12], 0.08, 0.35),
            Self::Win => (&[12, 16, 19, 24, 28, 31, 36, 36], 0.09, 0.0),
        };
        let pitch =
            root * (f32::from(*semitones.get((age / note_seconds) as usize)?) / 12.0).exp2();
        let since = age % note_seconds;
        let envelope = (since / 0.002).min(1.0) * (1.0 - since / note_seconds);
        Some(
            0.2 * envelope
                * ((1.0 - grit) * tone(audible(pitch), since, 0.25) + 1.5 * grit * noise(age)),
        )
    }
}
