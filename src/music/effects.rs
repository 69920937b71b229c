//! Short sounds for what happens in a run, in the key of the soundtrack.

use super::score::{audible, noise, tone};
use crate::district::Tile;
use crate::sim::Event;

/// A short sound for an event.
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

/// The notes of an effect.
struct Jingle {
    /// Each note's pitch above the root.
    semitones: &'static [i8],
    note_seconds: f32,
    /// The share of noise, from 0 to 1.
    grit: f32,
}

impl Effect {
    const fn jingle(self) -> Jingle {
        match self {
            Self::Seed => Jingle {
                semitones: &[31],
                note_seconds: 0.06,
                grit: 0.0,
            },
            Self::Prize => Jingle {
                semitones: &[24, 31, 36],
                note_seconds: 0.06,
                grit: 0.0,
            },
            Self::Core => Jingle {
                semitones: &[12, 15, 19, 24, 27, 31],
                note_seconds: 0.06,
                grit: 0.0,
            },
            Self::Crumble => Jingle {
                semitones: &[-12, -17],
                note_seconds: 0.09,
                grit: 0.8,
            },
            Self::Teleport => Jingle {
                semitones: &[36, 24, 31, 19],
                note_seconds: 0.035,
                grit: 0.0,
            },
            Self::Death => Jingle {
                semitones: &[12, 11, 6, 1, -6, -12],
                note_seconds: 0.08,
                grit: 0.35,
            },
            Self::Win => Jingle {
                semitones: &[12, 16, 19, 24, 28, 31, 36, 36],
                note_seconds: 0.09,
                grit: 0.0,
            },
        }
    }

    /// Its sample `age` seconds in, or `None` once it is over.
    pub(super) fn sample(self, root: f32, age: f32) -> Option<f32> {
        let Jingle {
            semitones,
            note_seconds,
            grit,
        } = self.jingle();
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
