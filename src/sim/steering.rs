//! Turns a person's key presses into inputs, forgiving a turn that is pressed early.

use super::{Game, Input, Motion, Passability};
use crate::district::Dir;

/// The direction keys that a player holds, and the turn that they have asked for.
#[derive(Clone, Debug, Default)]
pub struct Steering {
    /// Oldest first.
    held: Vec<Dir>,
    /// The latest press, kept until Pip can take it or stops.
    turn: Option<Dir>,
    /// The way that he is running.
    run: Option<Dir>,
    /// Whether the direction that is held came from a swipe, so that no key will release it.
    is_latched: bool,
}

impl Steering {
    /// Notes that a direction's key went down.
    pub fn press(&mut self, dir: Dir) {
        self.unlatch();
        self.release(dir);
        self.held.push(dir);
        self.turn = Some(dir);
    }

    /// Holds a direction, in place of any other, until the next swipe or [`Self::halt`].
    pub fn swipe(&mut self, dir: Dir) {
        self.held.clear();
        self.press(dir);
        self.is_latched = true;
    }

    /// Notes that a direction's key came up.
    pub fn release(&mut self, dir: Dir) {
        self.held.retain(|&held| held != dir);
    }

    /// Forgets a remembered turn and a swipe, as after losing a life.
    pub fn halt(&mut self) {
        self.unlatch();
        self.turn = None;
        self.run = None;
    }

    /// The input for the game's next tick.
    pub fn input(&mut self, game: &Game) -> Input {
        let wanted = self.turn.or(self.held.last().copied());
        if !game.pip.is_centred() {
            self.run = matches!(game.pip.motion, Motion::Stepping(_)).then_some(game.pip.facing);
            return wanted;
        }
        let level = game.level();
        let at = game.pip.at;
        if level.pushes(at, &game.inventory, game.time).is_some() {
            return wanted;
        }
        let can_go = |dir: &Dir| {
            at.step(*dir)
                .is_some_and(|to| match level.passability(to, &game.inventory) {
                    Passability::Open => true,
                    Passability::Cracked => self.held.contains(dir),
                    Passability::Shut => false,
                })
        };
        let carry_on = self.run.filter(|_| wanted.is_some());
        let choice = wanted
            .into_iter()
            .chain(carry_on)
            .chain(self.held.iter().rev().copied())
            .find(can_go);
        if choice.is_none() || choice == self.turn {
            self.turn = None;
        }
        self.run = None;
        choice.or(wanted)
    }

    fn unlatch(&mut self) {
        if std::mem::take(&mut self.is_latched) {
            self.held.clear();
        }
    }
}
