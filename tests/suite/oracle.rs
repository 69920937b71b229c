//! A plain search over the real simulation, which shares nothing with the checker's.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;

use burrow::district::{Cells, Dir, Grid, Metal, Pos, Tile, Timer};
use burrow::sim::{Game, Keys, Level, Motion, Outcome, Setup, Start, Tick};

pub struct Oracle {
    pub level: Arc<Level>,
    /// Ticks between choices.
    pub stride: Tick,
    /// A time in which every hazard repeats.
    pub cycle: Tick,
}

impl Oracle {
    pub fn is_winnable(&self) -> bool {
        let mut won = false;
        self.explore(start(&self.level, Start::Spawn), true, |game| {
            won |= game.outcome == Some(Outcome::Won);
            won
        });
        won
    }

    /// The tiles on whose centre Pip can be, and the keys that he can bring to the core.
    pub fn reach(&self) -> (Cells, HashSet<Keys>) {
        let tiles = Grid::from_fn(|pos| {
            if self.level.tiles[pos] == Tile::Core {
                Tile::Corridor
            } else {
                self.level.tiles[pos]
            }
        });
        let (mut reached, mut keys) = (Cells::NONE, HashSet::new());
        self.explore(
            start(&Arc::new(self.level.with_tiles(tiles)), Start::Spawn),
            false,
            |game| {
                if game.pip.is_centred() {
                    reached.insert(game.pip.at);
                    keys.extend(
                        (Some(game.pip.at) == self.level.core).then_some(game.inventory.keys),
                    );
                }
                false
            },
        );
        (reached, keys)
    }

    /// The best and the worst escape.
    pub fn escape(&self, key_sets: &HashSet<Keys>) -> Option<[Tick; 2]> {
        let level = Arc::new(
            self.level
                .with_difficulty(Timer::MAX, self.level.enemy_speed),
        );
        let escape = |time: Tick, keys: &Keys| {
            let mut game = start(
                &level,
                Start::Escape {
                    gold: keys.has(Metal::Gold),
                    silver: keys.has(Metal::Silver),
                },
            );
            (0..time).for_each(|_| _ = game.step(None));
            let mut arrival = None;
            self.explore(game, false, |game| {
                arrival = (game.outcome == Some(Outcome::Won)).then_some(game.time - time);
                arrival.is_some()
            });
            arrival
        };
        let starts = (0..self.cycle.min(3600)).step_by(6);
        let times: Vec<Tick> = starts
            .map(|time| key_sets.iter().filter_map(|keys| escape(time, keys)).min())
            .collect::<Option<_>>()?;
        Some([*times.iter().min()?, *times.iter().max()?])
    }

    /// Breadth first through every state without a death, until `is_done`.
    fn explore(
        &self,
        first: Game,
        minds_seeds_and_timer: bool,
        mut is_done: impl FnMut(&Game) -> bool,
    ) {
        let mut most_time_left = HashMap::new();
        let mut open = VecDeque::from([first]);
        while let Some(game) = open.pop_front() {
            if is_done(&game) {
                return;
            }
            let choices = if game.pip.is_centred() { 5 } else { 1 };
            for input in [None]
                .into_iter()
                .chain(Dir::ALL.map(Some))
                .take(choices)
                .filter(|_| game.outcome.is_none())
            {
                let mut next = game.clone();
                (0..self.stride).for_each(|_| _ = next.step(input));
                let run = minds_seeds_and_timer.then(|| (next.taken, next.core_since.is_some()));
                let key = (
                    next.time % self.cycle,
                    next.pip.at,
                    motion(&next),
                    next.inventory,
                    run,
                );
                let left = next
                    .time_left()
                    .filter(|_| minds_seeds_and_timer)
                    .unwrap_or(0);
                let is_new = next.outcome == Some(Outcome::Won)
                    || most_time_left.get(&key).is_none_or(|&most| left > most);
                if next.lives == game.lives && is_new {
                    most_time_left.insert(key, left);
                    open.push_back(next);
                }
            }
        }
    }
}

fn start(level: &Arc<Level>, start: Start) -> Game {
    Game::new(
        Arc::clone(level),
        Setup {
            enemies: false,
            start,
            ..Setup::default()
        },
    )
    .unwrap()
}

/// What Pip is doing, with times made relative.
fn motion(game: &Game) -> (Option<Pos>, Tick, [u32; 2]) {
    let point = game
        .pip
        .point(game.level(), game.time)
        .in_tiles()
        .map(f32::to_bits);
    match game.pip.motion {
        Motion::Standing => (None, 0, point),
        Motion::Pushing { since } => (game.pip.at.step(game.pip.facing), game.time - since, point),
        Motion::Stepping(step) => (Some(step.to), 0, point),
        Motion::Riding { to } => (Some(to), 1, point),
    }
}
