//! A walk with its timing, which is what a search finds and a replay needs.

use crate::district::{Cells, Dir, Pos, Tile};
use crate::sim::{Input, Level, Tick};

/// One step or ride, with its times.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub from: Pos,
    /// The tile arrived on, before any pad acts.
    pub to: Pos,
    /// `None` for a platform's ride.
    pub dir: Option<Dir>,
    /// Ticks of pushing on a cracked wall, up to `depart`.
    pub pushing: Tick,
    pub depart: Tick,
    pub arrive: Tick,
}

impl Move {
    /// What to hold at a tick in order to make the move.
    pub fn input(&self, time: Tick) -> Input {
        self.dir
            .filter(|_| (self.depart - self.pushing..=self.depart).contains(&time))
    }
}

/// Pip's moves from a starting time on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Route {
    pub start: Tick,
    pub moves: Vec<Move>,
}

impl Route {
    /// The tick of the last arrival.
    pub fn end(&self) -> Tick {
        self.moves.last().map_or(self.start, |last| last.arrive)
    }

    /// Ticks from the start to the last arrival.
    pub fn duration(&self) -> Tick {
        self.end() - self.start
    }

    /// The tiles arrived on.
    pub fn tiles(&self) -> Cells {
        self.moves.iter().map(|step| step.to).collect()
    }

    /// Where Pip stands still, and for how long.
    pub fn waits(&self) -> impl Iterator<Item = (Pos, Tick)> + '_ {
        let arrivals = [self.start]
            .into_iter()
            .chain(self.moves.iter().map(|it| it.arrive));
        let waits = self
            .moves
            .iter()
            .zip(arrivals)
            .map(|(next, since)| (next.from, next.depart - next.pushing - since));
        waits.filter(|&(_, ticks)| ticks > 0)
    }

    /// One input for each tick from time 0.
    pub fn inputs(&self) -> Vec<Input> {
        let mut inputs = vec![None; self.end() as usize];
        for step in &self.moves {
            inputs[(step.depart - step.pushing) as usize..=step.depart as usize].fill(step.dir);
        }
        inputs
    }

    /// A delay by which the whole route can surely be put off.
    pub fn slack(&self, level: &Level) -> Tick {
        let slack = |step: &Move| {
            // A conveyor beside a hazard may hold Pip at one time and push him at another.
            let is_belt = matches!(level.tiles[step.from], Tile::Conveyor(_));
            if step.dir.is_none()
                || (is_belt
                    && step
                        .from
                        .neighbours()
                        .any(|(_, pos)| level.cycle(pos).is_some()))
            {
                return 0;
            }
            let leaving = level
                .cycle(step.from)
                .map(|cycle| cycle.fitting(0, level.half_step(step.from)));
            let cycles = leaving
                .into_iter()
                .chain(level.safe_departures(step.from, step.to));
            cycles
                .map(|cycle| cycle.opening(step.depart).end - 1 - step.depart)
                .min()
                .unwrap_or(Tick::MAX)
        };
        self.moves.iter().map(slack).min().unwrap_or(Tick::MAX)
    }
}
