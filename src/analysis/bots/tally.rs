//! What happened in many runs, in a fixed amount of memory.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use crate::district::{Grid, Pos, Tile, Timer};
use crate::sim::{
    CannotStart, Event, Game, Level, Motion, Outcome, Replay, SECOND, Start, Tick, seconds,
};

const TIMER_SECONDS: usize = Timer::MAX.steps() as usize + 1;

/// Whether a replay is a real run of this level: made on it, from the spawn, with the enemies on and
/// Pip mortal. No other kind says how hard the level is.
pub fn is_real_run(replay: &Replay, level: &Level) -> bool {
    let setup = replay.setup;
    setup.enemies && setup.mortal && setup.start == Start::Spawn && replay.was_made_on(level)
}

/// A win rate: wins out of all runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rate {
    pub wins: u64,
    pub out_of: u64,
}

impl Rate {
    /// The share of wins, from 0 to 1.
    pub fn value(self) -> f64 {
        self.wins as f64 / self.out_of.max(1) as f64
    }

    /// Wilson's 95 % interval.
    pub fn interval(self) -> [f64; 2] {
        const Z: f64 = 1.96;
        let (wins, runs) = (self.wins as f64, self.out_of as f64);
        let centre = (wins + Z * Z / 2.0) / (runs + Z * Z);
        let reach = Z * (wins * (1.0 - self.value()) + Z * Z / 4.0).sqrt() / (runs + Z * Z);
        [
            (centre - reach).clamp(0.0, self.value()),
            (centre + reach).clamp(self.value(), 1.0),
        ]
    }
}

impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [low, high] = self.interval();
        write!(
            f,
            "{:.0} % ({:.0} to {:.0})",
            self.value() * 100.0,
            low * 100.0,
            high * 100.0
        )
    }
}

/// The runs that were not won, by how they ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Losses {
    pub timer: u64,
    pub lives: u64,
    /// A bot that saw no way on, or a tester who stopped.
    pub stuck: u64,
}

/// A tick of one of the runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment {
    pub run: u64,
    pub time: Tick,
}

/// The sum of many runs on one level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    pub wins: u64,
    pub losses: Losses,
    /// Simulated in all the runs together.
    pub ticks: Tick,
    /// The lives lost on each tile.
    pub deaths: Grid<u64>,
    /// How often Pip arrived on each tile.
    pub traffic: Grid<u64>,
    /// What took the last life.
    pub last_blows: BTreeMap<Tile, u64>,
    /// The first death on each tile.
    pub examples: BTreeMap<Pos, Moment>,
    /// Wins, by the whole seconds left on the timer.
    pub spare: [u64; TIMER_SECONDS],
    winning_ticks: Tick,
}

impl Default for Tally {
    fn default() -> Self {
        Self {
            wins: 0,
            losses: Losses::default(),
            ticks: 0,
            deaths: Grid::filled(0),
            traffic: Grid::filled(0),
            last_blows: BTreeMap::new(),
            examples: BTreeMap::new(),
            spare: [0; TIMER_SECONDS],
            winning_ticks: 0,
        }
    }
}

impl Tally {
    /// The share of stuck runs, in per cent, past which a win rate is no usable figure.
    pub const MAX_STUCK_PERCENT: u64 = 2;

    /// The tally of testers' runs, numbered in the order given. Only [real runs](is_real_run) count.
    pub fn of_replays<'a>(
        level: &Arc<Level>,
        replays: impl IntoIterator<Item = &'a Replay>,
    ) -> Result<Self, CannotStart> {
        let mut tally = Self::default();
        for (run, replay) in (0..).zip(replays) {
            if !is_real_run(replay, level) {
                continue;
            }
            let mut recorder = tally.record(run);
            let game = replay.play(Arc::clone(level), |game, event| recorder.tick(game, event))?;
            recorder.finish(&game);
        }
        Ok(tally)
    }

    /// The number of runs, however they ended.
    pub const fn runs(&self) -> u64 {
        self.wins + self.losses.timer + self.losses.lives + self.losses.stuck
    }

    /// Whether the win rate says something about the district: there are runs, and few were stuck.
    pub const fn is_usable(&self) -> bool {
        self.runs() > 0 && self.losses.stuck * 100 <= self.runs() * Self::MAX_STUCK_PERCENT
    }

    /// Wins out of all runs, stuck ones included.
    pub const fn rate(&self) -> Rate {
        Rate {
            wins: self.wins,
            out_of: self.runs(),
        }
    }

    /// The mean length of a winning run, in seconds.
    pub fn run_length(&self) -> Option<f64> {
        self.winning_ticks.checked_div(self.wins).map(seconds)
    }

    /// Each cause of lost runs by name, the commonest first.
    pub fn causes(&self) -> Vec<(&'static str, u64)> {
        let blows = self
            .last_blows
            .iter()
            .map(|(tile, &runs)| (tile.info().name, runs));
        let mut causes: Vec<_> = blows
            .chain([("Timer", self.losses.timer)])
            .filter(|&(_, runs)| runs > 0)
            .collect();
        causes.sort_by_key(|&(_, runs)| std::cmp::Reverse(runs));
        causes
    }

    /// The tiles where Pip died, the worst first.
    pub fn deadliest(&self) -> Vec<(Pos, u64)> {
        let mut tiles: Vec<_> = self
            .deaths
            .iter()
            .filter(|&(_, deaths)| deaths > 0)
            .collect();
        tiles.sort_by_key(|&(_, deaths)| std::cmp::Reverse(deaths));
        tiles
    }

    /// A recorder for the run with this number.
    pub(super) fn record(&mut self, run: u64) -> Recorder<'_> {
        Recorder {
            tally: self,
            run,
            at: None,
            last_blow: Tile::Wall,
        }
    }

    /// Adds other runs. The order of merging makes no difference.
    pub(super) fn merge(&mut self, other: &Self) {
        self.wins += other.wins;
        self.losses.timer += other.losses.timer;
        self.losses.lives += other.losses.lives;
        self.losses.stuck += other.losses.stuck;
        self.ticks += other.ticks;
        self.winning_ticks += other.winning_ticks;
        for pos in Pos::all() {
            self.deaths[pos] += other.deaths[pos];
            self.traffic[pos] += other.traffic[pos];
        }
        for second in 0..TIMER_SECONDS {
            self.spare[second] += other.spare[second];
        }
        for (&tile, runs) in &other.last_blows {
            *self.last_blows.entry(tile).or_default() += runs;
        }
        for (&pos, &moment) in &other.examples {
            self.add_example(pos, moment);
        }
    }

    fn add_example(&mut self, pos: Pos, moment: Moment) {
        self.examples
            .entry(pos)
            .and_modify(|first| *first = moment.min(*first))
            .or_insert(moment);
    }
}

/// One run on its way into a tally.
pub struct Recorder<'a> {
    tally: &'a mut Tally,
    run: u64,
    at: Option<Pos>,
    last_blow: Tile,
}

impl Recorder<'_> {
    /// Takes in a tick. Those in the middle of a step may be left out, unless they have an event.
    #[inline]
    pub fn tick(&mut self, game: &Game, event: Option<Event>) {
        let is_stepping = matches!(game.pip.motion, Motion::Stepping(_));
        if !is_stepping && self.at.replace(game.pip.at) != Some(game.pip.at) {
            self.tally.traffic[game.pip.at] += 1;
        }
        match event {
            Some(Event::Teleported(to)) => self.tally.traffic[game.level().landing(to)] += 1,
            Some(Event::Died(death)) => {
                self.last_blow = death.cause;
                self.tally.deaths[death.at] += 1;
                let moment = Moment {
                    run: self.run,
                    time: death.time,
                };
                self.tally.add_example(death.at, moment);
            }
            _ => {}
        }
    }

    /// Counts the run by how it has ended.
    pub fn finish(self, game: &Game) {
        let tally = self.tally;
        tally.ticks += game.time;
        match game.outcome {
            Some(Outcome::Won) => {
                tally.wins += 1;
                tally.winning_ticks += game.time;
                tally.spare[(game.time_left().unwrap_or(0) / SECOND) as usize] += 1;
            }
            Some(Outcome::OutOfTime) => tally.losses.timer += 1,
            Some(Outcome::OutOfLives) => {
                tally.losses.lives += 1;
                *tally.last_blows.entry(self.last_blow).or_default() += 1;
            }
            None => tally.losses.stuck += 1,
        }
    }
}
