//! Pip's body: standing, pushing, stepping and riding.

use super::{Inventory, Level, Passability, Point, Tick};
use crate::district::{Dir, Pos};

/// The direction held during one tick.
pub type Input = Option<Dir>;

/// What Pip is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)] // A tag of its own is quicker to test than one packed into a step.
pub enum Motion {
    Standing,
    /// Leaning on the cracked wall that he faces.
    Pushing {
        since: Tick,
    },
    Stepping(Step),
    Riding {
        to: Pos,
    },
}

/// A step under way, from one tile's centre to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub from: Pos,
    pub to: Pos,
    /// Only a step that he chose can be taken back.
    pub chosen: bool,
    start: Tick,
    middle: Tick,
    end: Tick,
}

impl Step {
    /// When he leaves the old tile for the new one.
    pub const fn middle(&self) -> Tick {
        self.middle
    }

    /// When he arrives.
    pub const fn end(&self) -> Tick {
        self.end
    }
}

const TRAIL: usize = 32;

/// The player's character.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pip {
    /// The tile that he occupies.
    pub at: Pos,
    pub facing: Dir,
    pub motion: Motion,
    /// The tiles that he last arrived on, newest first.
    trail: [Pos; TRAIL],
}

impl Pip {
    /// Pip, standing on a tile.
    pub(super) const fn new(at: Pos) -> Self {
        Self {
            at,
            facing: Dir::Down,
            motion: Motion::Standing,
            trail: [at; TRAIL],
        }
    }

    /// The tiles that he last arrived on, newest first.
    pub const fn trail(&self) -> &[Pos] {
        &self.trail
    }

    /// Whether he is on a centre, where he can start a step.
    pub const fn is_centred(&self) -> bool {
        matches!(self.motion, Motion::Standing | Motion::Pushing { .. })
    }

    /// The two ends of his step, or else twice the tile that he occupies.
    pub(super) const fn tiles(&self) -> [Pos; 2] {
        match self.motion {
            Motion::Stepping(step) => [step.from, step.to],
            Motion::Standing | Motion::Pushing { .. } | Motion::Riding { .. } => [self.at; 2],
        }
    }

    /// Where he is at a tick, between tile centres.
    pub fn point(&self, level: &Level, time: Tick) -> Point {
        match self.motion {
            Motion::Stepping(Step {
                from,
                to,
                start,
                middle,
                end,
                ..
            }) => {
                // Each half has its own pace.
                let first = middle - start;
                let second = end - middle;
                let done = if time < middle {
                    (time - start) * second
                } else {
                    (time - middle + second) * first
                };
                Point::between(from, to, done, 2 * first * second)
            }
            Motion::Riding { to } => level
                .track(to)
                .map_or(to.into(), |track| track.platform(time)),
            Motion::Standing | Motion::Pushing { .. } => self.at.into(),
        }
    }

    /// Obeys the input, or the floor, at the start of a tick. Returns a wall that he broke.
    pub(super) fn steer(
        &mut self,
        input: Input,
        level: &Level,
        inventory: &Inventory,
        time: Tick,
    ) -> Option<Pos> {
        match self.motion {
            Motion::Riding { .. } => None,
            Motion::Stepping(step) => {
                // Turning back counts as having waited, so it must not dodge a conveyor's push.
                let could_have_waited =
                    || (step.start..=time).all(|t| level.pushes(step.from, inventory, t).is_none());
                if input == Some(self.facing.opposite())
                    && step.chosen
                    && time < step.middle
                    && could_have_waited()
                {
                    self.motion = Motion::Standing;
                    self.facing = self.facing.opposite();
                }
                None
            }
            Motion::Standing | Motion::Pushing { .. } => {
                self.set_out(input, level, inventory, time)
            }
        }
    }

    fn set_out(
        &mut self,
        input: Input,
        level: &Level,
        inventory: &Inventory,
        time: Tick,
    ) -> Option<Pos> {
        let from = self.at;
        if let Some(track) = level.track(from)
            && track.rest(from).is_some_and(|rest| !rest.is_open(time))
        {
            self.motion = Motion::Riding {
                to: track.other_end(from),
            };
            return None;
        }
        let pushed = level.pushes(from, inventory, time);
        let before = std::mem::replace(&mut self.motion, Motion::Standing);
        let dir = pushed.or(input)?;
        let faced = std::mem::replace(&mut self.facing, dir);
        let to = from.step(dir)?;
        let passability = level.passability(to, inventory);
        if passability == Passability::Cracked {
            let since = match before {
                Motion::Pushing { since } if faced == dir => since,
                _ => time,
            };
            self.motion = Motion::Pushing { since };
            if time - since < level.rules.break_wall.get() {
                return None;
            }
        }
        if passability == Passability::Shut || !level.is_timely(from, to, time) {
            return None;
        }
        let middle = time + level.half_step(from);
        let chosen = pushed.is_none() && passability == Passability::Open;
        self.motion = Motion::Stepping(Step {
            from,
            to,
            chosen,
            start: time,
            middle,
            end: middle + level.half_step(to),
        });
        (passability == Passability::Cracked).then_some(to)
    }

    /// Moves him on to `time`. Returns the tile on whose centre he has just arrived.
    pub(super) fn advance(&mut self, level: &Level, time: Tick) -> Option<Pos> {
        let arrival = match self.motion {
            Motion::Stepping(step) => {
                if time == step.middle {
                    self.at = step.to;
                }
                (time == step.end).then_some(step.to)?
            }
            Motion::Riding { to } => {
                self.at = self.point(level, time).tile();
                level.cycle(to)?.is_open(time).then_some(to)?
            }
            Motion::Standing | Motion::Pushing { .. } => return None,
        };
        self.motion = Motion::Standing;
        self.at = level.landing(arrival);
        self.trail.copy_within(..TRAIL - 1, 1);
        self.trail[0] = self.at;
        Some(arrival)
    }
}
