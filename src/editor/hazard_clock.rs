//! The time that the board shows hazards at while editing.

use crate::sim::{SECOND, Tick, seconds};

/// Whether the board shows the hazards at some moment, and whether that moves on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum HazardClock {
    /// Hazards are drawn as they are painted.
    #[default]
    Off,
    Stopped(Tick),
    Running {
        seconds: f64,
    },
}

impl HazardClock {
    /// The moment that is shown.
    pub fn time(self) -> Option<Tick> {
        match self {
            Self::Off => None,
            Self::Stopped(time) => Some(time),
            Self::Running { seconds } => Some((seconds * SECOND as f64).round() as Tick),
        }
    }

    /// Whether its time moves on.
    pub const fn is_running(self) -> bool {
        matches!(self, Self::Running { .. })
    }

    pub(super) fn stopped_at(time: Option<Tick>) -> Self {
        time.map_or(Self::Off, Self::Stopped)
    }

    pub(super) fn toggle(&mut self) {
        *self = if self.is_running() {
            Self::Off
        } else {
            Self::Running {
                seconds: seconds(self.time().unwrap_or(0)),
            }
        };
    }

    pub(super) fn advance(&mut self, elapsed: f64) {
        if let Self::Running { seconds } = self {
            *seconds += elapsed;
        }
    }
}
