//! What a player has seen of the enemies, kept so that a decision can use the older part of it.

use crate::district::{Dir, Pos};
use crate::sim::{Enemy, Game, Tick};

/// Enough of an enemy's steps to reach back over the longest reaction time.
const REMEMBERED: usize = 4;

/// One step of an enemy, or its standing still, as the screen shows it.
#[derive(Clone, Copy, Debug)]
pub struct Sighting {
    pub from: Pos,
    /// `None` while it stands.
    pub heading: Option<Dir>,
    /// When the step, or the standing, began.
    pub since: Tick,
    /// When it wakes.
    pub release: Tick,
}

/// The latest sightings of every enemy, and those that the player has taken in.
pub struct Eyes {
    /// For each enemy, the newest first.
    histories: Vec<[Sighting; REMEMBERED]>,
    /// The enemies as they were at the latest glance.
    pub noted: Vec<Sighting>,
    pub noted_at: Tick,
    glance_gap: Tick,
}

impl Eyes {
    /// Eyes that glance at the enemies once in `glance_gap` at most.
    pub fn new(game: &Game, glance_gap: Tick) -> Self {
        let mut eyes = Self {
            histories: Vec::new(),
            noted: Vec::new(),
            noted_at: 0,
            glance_gap,
        };
        eyes.start_again(game);
        eyes
    }

    /// Knows the enemies' places at once, as at the start of a life.
    pub fn start_again(&mut self, game: &Game) {
        self.noted.clear();
        self.noted
            .extend(game.enemies.iter().map(|enemy| sighting(game, enemy)));
        self.noted_at = game.time;
        self.histories.clear();
        self.histories
            .extend(self.noted.iter().map(|&seen| [seen; REMEMBERED]));
    }

    /// Records the screen as it is now.
    pub fn watch(&mut self, game: &Game) {
        for (history, enemy) in self.histories.iter_mut().zip(&game.enemies) {
            let is_moving = enemy.from != enemy.to;
            if history[0].from != enemy.from || history[0].heading.is_some() != is_moving {
                history.copy_within(..REMEMBERED - 1, 1);
                history[0] = sighting(game, enemy);
            }
        }
    }

    /// Takes in the enemies as they were at `time`, if a glance is due. Returns whether one was.
    pub fn glance(&mut self, time: Tick) -> bool {
        let is_due = time >= self.noted_at + self.glance_gap;
        if is_due {
            self.noted_at = time;
            for (noted, history) in self.noted.iter_mut().zip(&self.histories) {
                let newer = history[..REMEMBERED - 1]
                    .iter()
                    .filter(|seen| seen.since > time);
                *noted = history[newer.count()];
            }
        }
        is_due
    }
}

fn sighting(game: &Game, enemy: &Enemy) -> Sighting {
    Sighting {
        from: enemy.from,
        heading: enemy.heading.filter(|_| enemy.from != enemy.to),
        since: game.time - enemy.ticks_under_way(game.level(), game.time),
        release: enemy.release,
    }
}
