//! The few numbers by which one run is compared with another, whoever played it.

use crate::district::{Dir, Tile};
use crate::sim::{Event, Game, Motion, Outcome, Tick};

/// How many numbers describe a run.
pub const COUNT: usize = 7;
/// The first so many of them say how it went, and the rest how Pip was steered.
pub const OUTCOMES: usize = 2;

/// A run's numbers. [`Observer::habits`] says what each is.
pub type Habits = [f64; COUNT];

/// The least spread that each habit is taken to have. Where the bots never die, say, one tester's
/// death would otherwise outweigh all else.
pub const LEAST_SPREAD: Habits = [0.15, 0.25, 0.02, 0.02, 0.01, 0.01, 0.005];

/// Counts what Pip does in a run. It need be shown only the events and the changes in his motion.
#[derive(Default)]
pub struct Observer {
    /// The way of his latest step in this life, and when that ends.
    last_step: Option<(Dir, Tick)>,
    /// When he first moved. A person's run starts then, and a bot's a little earlier.
    first_step: Option<Tick>,
    first_core: Option<(Tick, usize)>,
    steps: u32,
    turns: u32,
    halting_turns: u32,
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
            self.turns += 1;
            self.halting_turns += u32::from(pause > 0);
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
        [
            has_won,
            self.deaths.into(),
            length.ln(),
            time_per_seed.ln(),
            share(self.halting_turns, self.turns),
            self.standing as f64 / length,
            share(self.reversals, self.steps),
        ]
    }
}
