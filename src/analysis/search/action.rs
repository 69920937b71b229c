//! The choices that the search has whenever Pip is on a tile's centre.

use crate::district::{Dir, Pos};
use crate::sim::{Death, Event, Game, Input, Motion, Passability, Tick};

/// A wait and then a step, either of which may be left out. It ends on a centre.
#[derive(Clone, Copy, Debug)]
pub struct Action {
    pub wait: Tick,
    pub dir: Option<Dir>,
    /// The tile that it should end on, before any pad acts.
    pub to: Pos,
}

impl Action {
    /// Lists what Pip can do, in place of what `actions` held. Standing still lasts for `pause`.
    pub fn list(game: &Game, pause: Tick, actions: &mut Vec<Self>) {
        let level = game.level();
        let from = game.pip.at;
        let idle = |wait, to| Self {
            wait,
            dir: None,
            to,
        };
        actions.clear();
        if let Some(dir) = level.pushes(from, &game.inventory, game.time) {
            actions.push(idle(1, from.step(dir).unwrap_or(from)));
            return;
        }
        actions.push(idle(pause, from));
        let track = level.track(from);
        if let Some(track) = track {
            actions.push(idle(track.period(), track.other_end(from)));
        }
        for (dir, to) in from.neighbours() {
            let is_along_track = track.is_some_and(|track| track.tiles.contains(to));
            if is_along_track || level.passability(to, &game.inventory) == Passability::Shut {
                continue;
            }
            let step_at = |time: Tick| Self {
                wait: time - game.time,
                dir: Some(dir),
                to,
            };
            match level.safe_departures(from, to) {
                None => actions.push(step_at(game.time)),
                Some(cycle) if cycle.ever_opens() => {
                    let opening = cycle.opening(game.time);
                    actions.push(step_at(opening.start));
                    // What is left of this opening may be too short for the hazards beyond.
                    if opening.start == game.time {
                        actions.push(step_at(cycle.opening(opening.end).start));
                    }
                }
                Some(_) => {}
            }
        }
    }

    /// Plays the action and shows `record` each input. It stops early if a life is lost.
    pub fn play(self, game: &mut Game, mut record: impl FnMut(Input)) -> Result<(), Death> {
        let departure = game.time + self.wait;
        let end = departure + Tick::from(self.dir.is_some());
        let mut has_left = false;
        while game.outcome.is_none() {
            let input = self.dir.filter(|_| !has_left && game.time >= departure);
            record(input);
            if let Some(Event::Died(death)) = game.step(input) {
                return Err(death);
            }
            match game.pip.motion {
                Motion::Standing if has_left || game.time >= end => break,
                Motion::Standing | Motion::Pushing { .. } => {}
                Motion::Stepping(_) | Motion::Riding { .. } => has_left = true,
            }
        }
        Ok(())
    }
}
