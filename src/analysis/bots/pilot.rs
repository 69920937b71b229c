//! The part of a player that turns decisions into timed presses, and sees whether they have worked.

use oorandom::Rand32;

use super::crossing::Action;
use super::hands::{Hands, timing_error};
use super::prospect::Prospect;
use super::skill::Limits;
use super::view::Maps;
use crate::district::{Cells, Pos};
use crate::sim::{Game, Input, Motion, Tick};

/// How long before a tile a player means to press for the turn on it, or to let go and stop on it.
const LEAD: Tick = 6;
/// The same, where running on would lead onto a hazard, a belt or a platform.
const CAREFUL_LEAD: Tick = 10;

/// An input, and the time up to which it stands unless Pip's motion changes.
#[derive(Clone, Copy, Debug)]
pub struct Command {
    pub input: Input,
    pub until: Tick,
}

/// What a player is waiting to see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Expectation {
    /// Pip goes no further than the tile that he is on or coming to.
    Rest,
    /// Pip sets out for this tile.
    Move(Pos),
    /// Pip has done something else, and the player has yet to react. He may still make the move that was meant.
    Surprise(Option<Pos>),
}

/// One player's control of Pip.
pub struct Pilot<'a> {
    /// The player's own reaction time.
    pub reaction: Tick,
    limits: &'a Limits,
    dynamic: &'a Cells,
    rng: Rand32,
    hands: Hands,
    /// What is left to do, the last action first.
    actions: Vec<Action>,
    expectation: Expectation,
    next_thought: Tick,
    /// When the press or release that comes of the present thought will land.
    cue: Tick,
    was_centred: bool,
}

impl<'a> Pilot<'a> {
    /// A pilot who does nothing before `first_thought`.
    pub fn new(maps: &'a Maps, reaction: Tick, first_thought: Tick, rng: Rand32) -> Self {
        Self {
            reaction,
            limits: &maps.limits,
            dynamic: &maps.dynamic,
            rng,
            hands: Hands::new(&maps.limits),
            actions: Vec::new(),
            expectation: Expectation::Rest,
            next_thought: first_thought,
            cue: 0,
            was_centred: true,
        }
    }

    /// Drops everything at the loss of a life.
    pub fn start_again(&mut self, now: Tick) {
        self.hands.halt();
        self.expectation = Expectation::Surprise(None);
        self.next_thought = now + self.reaction;
    }

    /// Follows Pip's motion, and returns whether it is time to think.
    #[inline]
    pub fn observe(&mut self, game: &Game) -> bool {
        if std::mem::replace(&mut self.was_centred, game.pip.is_centred()) {
            match game.pip.motion {
                Motion::Stepping(step) => self.see_him_leave_for(step.to, game.time),
                Motion::Riding { to } => self.see_him_leave_for(to, game.time),
                Motion::Standing | Motion::Pushing { .. } => {}
            }
        }
        game.time >= self.next_thought
    }

    fn see_him_leave_for(&mut self, tile: Pos, now: Tick) {
        let meant = match self.expectation {
            Expectation::Rest => None,
            Expectation::Move(to) => Some(to),
            Expectation::Surprise(to) => to,
        };
        if meant == Some(tile) {
            self.expectation = Expectation::Rest;
            self.next_thought = now;
        } else if !matches!(self.expectation, Expectation::Surprise(_)) {
            self.expectation = Expectation::Surprise(meant);
            self.next_thought = now + self.reaction;
        }
    }

    /// What the keys tell the game now.
    #[inline]
    pub fn command(&mut self, game: &Game) -> Command {
        let input = self.hands.input(game);
        let until = if game.pip.is_centred() && input.is_some() {
            game.time + 1
        } else {
            self.next_thought.min(self.hands.next_change(game))
        };
        Command { input, until }
    }

    /// Whether Pip has done what the player meant him to, and nothing else.
    pub fn is_on_track(&self) -> bool {
        self.expectation == Expectation::Rest
    }

    /// Begins a thought, and returns when its press will land: it is aimed shortly before Pip's arrival, and misses.
    pub fn prepare(&mut self, prospect: &Prospect) -> Tick {
        let game = prospect.game;
        self.hands.land_before(game.time);
        if !self.is_on_track() {
            self.actions.clear();
        }
        let ahead = prospect.at.step(game.pip.facing);
        let is_careful = ahead.is_some_and(|pos| self.dynamic.contains(pos));
        let lead = if is_careful { CAREFUL_LEAD } else { LEAD };
        let aim = prospect.time.saturating_sub(lead).max(game.time);
        self.cue = self.miss(aim).max(game.time);
        self.cue
    }

    /// Lets go, so that Pip stops, and thinks again at `until`.
    pub fn stand(&mut self, until: Tick) {
        self.hands.let_go(self.cue);
        self.expectation = Expectation::Rest;
        self.next_thought = until;
    }

    /// Takes on some actions, and performs the first.
    pub fn begin(&mut self, actions: impl DoubleEndedIterator<Item = Action>, prospect: &Prospect) {
        self.actions.extend(actions.rev());
        self.carry_on(prospect);
    }

    /// Performs the next of the actions that it has taken on, and returns whether there was one.
    pub fn carry_on(&mut self, prospect: &Prospect) -> bool {
        let Some(action) = self.actions.pop() else {
            return false;
        };
        self.perform(action, prospect);
        true
    }

    /// Sets the hands to one action.
    pub fn perform(&mut self, action: Action, prospect: &Prospect) {
        let game = prospect.game;
        let mut cue = self.cue;
        let mut earliest = game.time;
        // Turning round in the first half of a step would take the step back.
        if let Motion::Stepping(step) = game.pip.motion
            && action.dir == Some(game.pip.facing.opposite())
        {
            earliest = earliest.max(step.middle());
            cue = earliest.max(cue + LEAD / 2);
        }
        match (action.dir, action.wait_until) {
            (Some(dir), None) => self.hands.hold(dir, cue),
            (Some(dir), Some(time)) => {
                let press = self.miss(time).max(earliest);
                self.hands.let_go(cue);
                self.hands.then_press(dir, press);
            }
            (None, _) => self.hands.let_go(cue),
        }
        self.expectation = Expectation::Move(action.to);
        // If Pip has not set out by then, something has gone wrong.
        self.next_thought = action.depart.max(prospect.time) + self.reaction;
    }

    /// When a press lands that is meant for `aim`.
    fn miss(&mut self, aim: Tick) -> Tick {
        aim.saturating_add_signed(timing_error(self.limits, &mut self.rng))
    }
}
