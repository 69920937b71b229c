//! What the display says during a run, and after it.

use super::{Role, Session};
use crate::district::{EnemyKind, Metal, Tile};
use crate::sim::{Death, Game, Outcome, SECOND, Tick, seconds};

const LAST_SECONDS: Tick = 8 * SECOND;

/// How the timer stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Urgency {
    NotStarted,
    Running,
    Late,
}

impl Urgency {
    pub(super) fn of(game: &Game) -> Self {
        match game.time_left() {
            None => Self::NotStarted,
            Some(left) if left < LAST_SECONDS => Self::Late,
            Some(_) => Self::Running,
        }
    }
}

/// What a person steers with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    Keyboard,
    Touch,
}

/// The figures that are shown beside a run.
#[derive(Clone, Debug, PartialEq)]
pub struct Hud {
    pub seeds: usize,
    pub seeds_required: usize,
    pub lives: u16,
    pub keys: Vec<Metal>,
    pub seconds_left: f64,
    pub urgency: Urgency,
    /// What took a life just now, or else what to do next.
    pub advice: &'static str,
}

impl Hud {
    /// What to show of a run now, to someone at a keyboard.
    pub fn of(session: &Session) -> Self {
        Self::for_device(session, Device::Keyboard)
    }

    /// What to show of a run now.
    pub fn for_device(session: &Session, device: Device) -> Self {
        let game = session.game();
        let either = |for_keys, for_touch| match device {
            Device::Keyboard => for_keys,
            Device::Touch => for_touch,
        };
        let advice = if let Some(death) = session.recent_death() {
            cause_of(death)
        } else if game.outcome.is_some() {
            ""
        } else if session.is_paused() && game.time == 0 {
            either("Steer to start", "Swipe anywhere to start. A tap stops Pip")
        } else if session.is_paused() {
            either("Paused. Steer to play on", "Paused. Swipe to play on")
        } else if session.role() == Role::Watching {
            "Watching. Steer to take over"
        } else if game.core_since.is_some() {
            "Run for the portal!"
        } else if game.seeds >= game.seeds_required {
            "Take the Pulse Core"
        } else {
            "Gather seeds"
        };
        Self {
            seeds: game.seeds,
            seeds_required: game.seeds_required,
            lives: game.lives,
            keys: Metal::ALL
                .into_iter()
                .filter(|&metal| game.inventory.keys.has(metal))
                .collect(),
            seconds_left: seconds(game.time_left().unwrap_or(game.level().timer_ticks())),
            urgency: Urgency::of(game),
            advice,
        }
    }

    /// The seconds left, to a tenth.
    pub fn timer(&self) -> String {
        in_tenths(self.seconds_left)
    }
}

/// What took a life, in words.
pub const fn cause_of(death: Death) -> &'static str {
    match death.cause {
        Tile::Enemy(EnemyKind::Seeker) => "Caught by a Seeker",
        Tile::Enemy(EnemyKind::Drone) => "Caught by a Drone",
        Tile::Enemy(EnemyKind::Warden) => "Caught by a Warden",
        Tile::Vent => "Burnt by a heat vent",
        Tile::Laser => "Hit by a laser",
        Tile::Crystal(_) => "Crushed by a crystal",
        _ => "Lost a life",
    }
}

/// How a run ended, in words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    pub outcome: Outcome,
    pub title: &'static str,
    pub figures: String,
}

impl Summary {
    /// The summary of a run, once it has ended.
    pub fn of(game: &Game) -> Option<Self> {
        let outcome = game.outcome?;
        let title = match outcome {
            Outcome::Won => "Escaped!",
            Outcome::OutOfTime => "Out of time",
            Outcome::OutOfLives => "Out of lives",
        };
        let noun = if game.seeds == 1 { "seed" } else { "seeds" };
        let mut figures = format!(
            "{} s  ·  {} {noun}  ·  score {}",
            in_tenths(seconds(game.time)),
            game.seeds,
            game.score
        );
        if let Some(left @ 1..) = game.time_left() {
            figures += &format!("  ·  {} s to spare", in_tenths(seconds(left)));
        }
        Some(Self {
            outcome,
            title,
            figures,
        })
    }
}

/// As `{:.1}` would, whose code would take a fifth of the phone's page.
fn in_tenths(seconds: f64) -> String {
    let tenths = (seconds * 10.0).round() as u64;
    format!("{}.{}", tenths / 10, tenths % 10)
}
