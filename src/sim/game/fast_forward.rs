//! Runs many ticks at once, with exactly the result of running them one by one.

use super::{Event, Game, Hunt};
use crate::district::Pos;
use crate::sim::{Input, Motion, Tick};

/// Among more enemies than this there is hardly a lull worth looking for.
const MAX_ENEMIES: usize = 8;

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
    fn pip_at(&self, time: Tick) -> Pos {
        self.tiles[usize::from(time >= self.middle)]
    }
}

impl Game {
    /// Runs one tick or more, but not past `until`, just as calls of [`Self::step`] with one input would.
    /// It stops at an event and whenever Pip's motion changes, and may stop sooner.
    pub fn fast_forward(&mut self, input: Input, until: Tick) -> Option<Event> {
        if until > self.time + 1
            && let Some(mut lull) = self.lull(input)
        {
            lull.end = lull.end.min(until - 1);
            if self.coast(&lull)
                && let Some(cause) = self.catcher()
            {
                return Some(self.lose_life(cause));
            }
        }
        self.step(input)
    }

    /// The lull that begins now, if there is one.
    fn lull(&self, input: Input) -> Option<Lull> {
        let (level, pip) = (&*self.level, &self.pip);
        let mut lull = match pip.motion {
            _ if self.outcome.is_some() || self.enemies.len() > MAX_ENEMIES => return None,
            Motion::Stepping(step)
                if self.time >= step.middle() || input != Some(pip.facing.opposite()) =>
            {
                Lull {
                    end: step.end() - 1,
                    tiles: pip.tiles(),
                    middle: step.middle(),
                }
            }
            Motion::Standing if input.is_none() && !level.is_dynamic(pip.at) => Lull {
                end: Tick::MAX,
                tiles: pip.tiles(),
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
        let is_calm = !self
            .enemies
            .iter()
            .any(|enemy| enemy.shares_a_tile(lull.tiles));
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
        let mut end = lull.end;
        let mut is_disturbed = false;
        // Of those due at one tick, the first goes first, as it would in a step.
        while let Some((index, time)) =
            (state.enemies.iter().map(|enemy| enemy.due).enumerate()).min_by_key(|&(_, due)| due)
            && time <= end
        {
            state.pip.at = lull.pip_at(time);
            let hunt = Hunt {
                level,
                paths,
                pip: &state.pip,
                time,
                since: state.spawned,
            };
            hunt.direct(&mut state.enemies, index, &mut state.rng);
            if state.enemies[index].shares_a_tile(lull.tiles) {
                is_disturbed = true;
                end = time;
            }
        }

        state.time = end;
        state.pip.at = lull.pip_at(end);
        is_disturbed
    }
}
