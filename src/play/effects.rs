//! What makes a run felt: bursts and the countdown. Lengths are in tiles.

use std::f32::consts::TAU;

use super::Urgency;
use crate::district::{Legend, Palette, Rgb, Tile};
use crate::render::glyph_colour;
use crate::sim::{Event, Game, Level, Point, SECOND};

/// Seconds for which an event is shown.
const LIFE: f64 = 0.7;

/// An event that is being shown.
pub(super) struct Effect {
    event: Event,
    seconds: f64,
}

/// A ring of sparks at one moment of its life.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Burst {
    pub centre: [f32; 2],
    pub colour: Rgb,
    pub opacity: f32,
    pub ring_radius: f32,
    /// In points, since a line keeps its weight at any zoom.
    pub ring_width: f32,
    pub sparks: [[f32; 2]; 8],
    pub spark_radius: f32,
    /// The opacity of a flash over the whole board.
    pub flash: f32,
}

impl Effect {
    /// The effect of an event that has just happened.
    pub const fn new(event: Event) -> Self {
        Self {
            event,
            seconds: 0.0,
        }
    }

    /// Returns whether it is still shown.
    pub fn age_by(&mut self, seconds: f64) -> bool {
        self.seconds += seconds;
        self.seconds < LIFE
    }

    /// How it looks now.
    pub fn burst(&self, level: &Level, palette: Palette) -> Burst {
        let (pos, tile, reach): (_, _, f32) = match self.event {
            Event::Took(Tile::Seed, pos) => (pos, Tile::Seed, 0.7),
            Event::Took(Tile::Core, pos) => (pos, Tile::Core, 6.0),
            Event::Took(tile, pos) => (pos, tile, 1.8),
            Event::Broke(pos) => (pos, Tile::Wall, 1.5),
            Event::Teleported(pos) => (pos, level.tiles[pos], 1.5),
            Event::Died(death) => (death.at, Tile::Laser, 3.0),
            Event::Escaped(pos) => (pos, Tile::Portal, 9.0),
        };
        // Seeds come thick and fast, so theirs are brief.
        let pace = if tile == Tile::Seed { 2.2 } else { 1.0 };
        let opacity = (1.0 - (self.seconds / LIFE) as f32 * pace).max(0.0);
        let radius = reach * (1.0 - opacity.powi(3));
        let [x, y] = Point::from(pos).in_tiles();
        Burst {
            centre: [x, y],
            colour: glyph_colour(tile.glyph(), palette, &Legend::default()),
            opacity,
            ring_radius: radius * 0.75,
            ring_width: 1.0 + reach.min(3.0) * opacity,
            sparks: std::array::from_fn(|index| {
                let (sin, cos) = ((index as f32 + 0.5) * TAU / 8.0).sin_cos();
                [x + cos * radius, y + sin * radius]
            }),
            spark_radius: 0.07 * reach.min(2.0) * opacity,
            flash: if matches!(self.event, Event::Died(_)) {
                0.25 * opacity
            } else {
                0.0
            },
        }
    }
}

/// The pulse of the board's edge while the timer runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Countdown {
    /// Falls from 1 to 0 in each second.
    pub pulse: f32,
    /// The seconds left, once they are few enough to be shown large.
    pub last_seconds: Option<u64>,
}

impl Countdown {
    /// The countdown of a run, while its timer runs.
    pub fn of(game: &Game) -> Option<Self> {
        let left = game.time_left().filter(|_| game.outcome.is_none())?;
        Some(Self {
            pulse: (left % SECOND) as f32 / SECOND as f32,
            last_seconds: (Urgency::of(game) == Urgency::Late).then(|| left.div_ceil(SECOND)),
        })
    }

    /// The opacity of the board's edge.
    pub fn opacity(self) -> f32 {
        0.25 + 0.6 * self.pulse
    }
}
