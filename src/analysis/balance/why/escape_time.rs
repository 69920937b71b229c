//! Where an escape's seconds go.

use crate::analysis::balance::story::{Ending, Story};
use crate::sim::seconds;

/// The mean escape, in seconds, among those that lasted to the portal or the timer's end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EscapeTime {
    /// What the same players take with the enemies off, less their waiting. Their slips are in it.
    pub moving: f64,
    /// Standing beside a vent, a laser, a crystal or a platform's dock.
    pub waiting_for_hazards: f64,
    /// All that the enemies add: detours, retreats, hiding, and the hazards met again on the way.
    pub avoiding_enemies: f64,
}

impl EscapeTime {
    /// The three parts together.
    pub fn total(self) -> f64 {
        self.moving + self.waiting_for_hazards + self.avoiding_enemies
    }

    /// Splits the escapes in some runs, by comparing them with `calm` ones that had no enemies.
    pub(super) fn of(stories: &[Story], calm: &[Story]) -> Option<Self> {
        let real = Means::of(stories)?;
        let calm = Means::of(calm).unwrap_or(real);
        let has_met_enemies = stories.iter().any(|story| !story.met.is_empty());
        let calm = if has_met_enemies { calm } else { real };
        let waiting = real.waiting.min(calm.waiting);
        let avoiding = (real.total - waiting - (calm.total - calm.waiting)).max(0.0);
        Some(Self {
            moving: real.total - waiting - avoiding,
            waiting_for_hazards: waiting,
            avoiding_enemies: avoiding,
        })
    }
}

/// The mean seconds of some escapes.
#[derive(Clone, Copy)]
struct Means {
    total: f64,
    waiting: f64,
}

impl Means {
    fn of(stories: &[Story]) -> Option<Self> {
        let all = stories.iter().flat_map(|story| &story.escapes);
        let escapes = all.filter(|escape| escape.ending != Ending::Died);
        let count = escapes.clone().count() as f64;
        (count > 0.0).then(|| Self {
            total: seconds(escapes.clone().map(|escape| escape.ticks).sum()) / count,
            waiting: seconds(escapes.map(|escape| escape.waiting).sum()) / count,
        })
    }
}
