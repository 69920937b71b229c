//! The few numbers by which one run is compared with another, whoever played it.

use std::ops::RangeInclusive;

use crate::district::{Dir, Tile};
use crate::sim::{Event, Game, Motion, Outcome, Tick};

/// How many numbers describe a run.
pub const COUNT: usize = 9;
/// The first so many of them say how it went, and the rest how Pip was steered.
pub const OUTCOMES: usize = 2;

/// A run's numbers. [`Observer::habits`] says what each is.
pub type Habits = [f64; COUNT];

/// The least spread that each habit is taken to have. Where the bots never die, say, one tester's
/// death would otherwise outweigh all else.
pub const LEAST_SPREAD: Habits = [0.15, 0.25, 0.02, 0.02, 0.01, 0.01, 0.3, 0.01, 0.005];

/// The ticks that a pause for thought takes. It is about a reaction time.
const THOUGHT: RangeInclusive<Tick> = 10..=32;

/// Some turns, and those of them that followed a pause.
#[derive(Default)]
struct Turns {
    all: u32,
    halting: u32,
}

/// Counts what Pip does in a run. It need be shown only the events and the changes in his motion.
#[derive(Default)]
pub struct Observer {
    /// The way of his latest step in this life, and when that ends.
    last_step: Option<(Dir, Tick)>,
    /// When he first moved. A person's run starts then, and a bot's a little earlier.
    first_step: Option<Tick>,
    first_core: Option<(Tick, usize)>,
    steps: u32,
    corners: Turns,
    junctions: Turns,
    /// The pauses at junctions that were as long as a moment's thought.
    thoughts: Vec<Tick>,
    reversals: u32,
    standing: Tick,
    deaths: u32,
}

impl Observer {
    /// Takes in a tick.
    pub fn see(&mut self, game: &Game, event: Option<Event>) {
        match event {
            Some(Event::Died(_)) => {
                self.deaths += 1;
                self.last_step = None;
            }
            Some(Event::Took(Tile::Core, _)) => {
                self.first_core.get_or_insert((game.time, game.seeds));
            }
            _ => {}
        }
        let Motion::Stepping(step) = game.pip.motion else {
            return;
        };
        let this_step = (game.pip.facing, step.end());
        let last_step = self.last_step.replace(this_step);
        if last_step == Some(this_step) {
            return;
        }
        let start = step.middle() - game.level().half_step(step.from);
        self.first_step.get_or_insert(start);
        self.steps += 1;
        let Some((last_way, arrival)) = last_step else {
            return;
        };
        let pause = start.saturating_sub(arrival);
        self.standing += pause;
        if game.pip.facing == last_way.opposite() {
            self.reversals += 1;
        } else if game.pip.facing != last_way {
            let tiles = &game.level().tiles;
            let exits = step
                .from
                .neighbours()
                .filter(|&(_, next)| tiles[next] != Tile::Wall);
            // A corner calls for timing, and a junction for a choice as well.
            let is_junction = exits.count() > 2;
            let turns = if is_junction {
                &mut self.junctions
            } else {
                &mut self.corners
            };
            turns.all += 1;
            turns.halting += u32::from(pause > 0);
            if is_junction && THOUGHT.contains(&pause) {
                self.thoughts.push(pause);
            }
        }
    }

    /// The habits of the run, once it has ended.
    pub fn habits(&self, end: &Game) -> Habits {
        let ticks_until = |time: Tick| (time - self.first_step.unwrap_or(0)).max(1) as f64;
        let share = |part: u32, whole: u32| f64::from(part) / f64::from(whole.max(1));
        let (gathered_at, seeds) = self.first_core.unwrap_or((end.time, end.seeds));
        let has_won = f64::from(end.outcome == Some(Outcome::Won));
        let length = ticks_until(end.time);
        let time_per_seed = ticks_until(gathered_at) / seeds.max(1) as f64;
        // The middle of the range counts as one more, so that a run with no such pause has a figure.
        let usual = (THOUGHT.start() + THOUGHT.end()) / 2;
        let thought =
            (self.thoughts.iter().sum::<Tick>() + usual) as f64 / (self.thoughts.len() + 1) as f64;
        [
            has_won,
            self.deaths.into(),
            length.ln(),
            time_per_seed.ln(),
            share(self.corners.halting, self.corners.all),
            share(self.junctions.halting, self.junctions.all),
            thought,
            self.standing as f64 / length,
            share(self.reversals, self.steps),
        ]
    }
}
