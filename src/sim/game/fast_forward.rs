//! Runs many ticks at once, with exactly the result of running them one by one.

use super::{Event, Game, Hunt};
use crate::district::Pos;
use crate::sim::{Enemy, Input, Motion, Tick};

/// Ticks in which nothing happens to Pip, unless an enemy comes to one of his tiles.
struct Lull {
    /// The time at which it is over.
    end: Tick,
    /// The two ends of his step, or twice the tile where he stands.
    tiles: [Pos; 2],
    /// When he leaves the first of them for the second.
    middle: Tick,
}

impl Lull {
    /// Bodies on steps that share no tile are a whole tile apart, and cannot touch.
    fn is_disturbed_by(&self, enemy: &Enemy) -> bool {
        let [from, to] = self.tiles;
        (enemy.from == from) | (enemy.from == to) | (enemy.to == from) | (enemy.to == to)
    }
}

impl Game {
    /// Runs one tick or more, but not past `until`, just as calls of [`Self::step`] with one input would.
    /// It stops at an event and whenever Pip's motion changes, and may stop sooner.
    pub fn fast_forward(&mut self, input: Input, until: Tick) -> Option<Event> {
        if let Some(mut lull) = self.lull(input) {
            lull.end = lull.end.min(until.saturating_sub(1));
            if self.coast(&lull)
                && let Some(cause) = self.catcher()
            {
                return Some(self.lose_life(cause));
            }
        }
        self.step(input)
    }

    fn lull(&self, input: Input) -> Option<Lull> {
        let (level, pip) = (&*self.level, &self.pip);
        let mut lull = match pip.motion {
            _ if self.outcome.is_some() => return None,
            Motion::Stepping(step)
                if self.time >= step.middle() || input != Some(pip.facing.opposite()) =>
            {
                Lull {
                    end: step.end() - 1,
                    tiles: [step.from, step.to],
                    middle: step.middle(),
                }
            }
            Motion::Standing if input.is_none() && !level.is_dynamic(pip.at) => Lull {
                end: Tick::MAX,
                tiles: [pip.at; 2],
                middle: Tick::MAX,
            },
            _ => return None,
        };
        // A hazard ends the lull at the first tick in which Pip is on it and it is closed.
        let [from, to] = lull.tiles;
        let closes = |pos, time| {
            let opening = level.cycle(pos)?.opening(time);
            Some(if opening.start == time {
                opening.end
            } else {
                time
            })
        };
        if let Some(time) = closes(from, self.time).filter(|&time| time < lull.middle) {
            lull.end = lull.end.min(time);
        }
        if let Some(time) = closes(to, self.time.max(lull.middle)) {
            lull.end = lull.end.min(time);
        }
        if let Some(left) = self.time_left() {
            lull.end = lull.end.min(self.time + left - 1);
        }
        let is_calm = !self.enemies.iter().any(|enemy| lull.is_disturbed_by(enemy));
        (is_calm && lull.end > self.time).then_some(lull)
    }

    /// Moves the enemies to the end of the lull, or to the tick in which one disturbs it.
    /// Returns whether one did.
    fn coast(&mut self, lull: &Lull) -> bool {
        let Self {
            level,
            paths,
            state,
        } = self;
        let mut is_disturbed = false;
        while state.time < lull.end && !is_disturbed {
            let uneventful = state
                .enemies
                .iter()
                .map(|enemy| enemy.uneventful_ticks(level, state.time));
            let skipped = uneventful.fold(lull.end - state.time - 1, Tick::min);
            for enemy in &mut state.enemies {
                enemy.walk_on(level, skipped);
            }
            state.time += skipped + 1;
            if state.time >= lull.middle {
                state.pip.at = lull.tiles[1];
            }
            for index in 0..state.enemies.len() {
                if state.enemies[index].walk(level, state.time) {
                    let hunt = Hunt {
                        level,
                        paths,
                        pip: &state.pip,
                        time: state.time,
                        since: state.spawned,
                    };
                    hunt.direct(&mut state.enemies, index, &mut state.rng);
                    is_disturbed |= lull.is_disturbed_by(&state.enemies[index]);
                }
            }
        }
        is_disturbed
    }
}
