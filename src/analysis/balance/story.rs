//! What happened in one run: where Pip went, what killed him, and what held up his escapes.

use super::series::Score;
use crate::analysis::bots::Playtest;
use crate::district::{Cells, Pos, Tile};
use crate::sim::{Death, Enemy, Event, Game, Keys, Level, Motion, Outcome, Tick};

/// An enemy this many steps from Pip, or fewer, is in his way.
const NEAR: u16 = 5;

/// A lost life, and the tile to blame: a hazard, or an enemy's spawn.
#[derive(Clone, Copy, Debug)]
pub struct Blow {
    pub death: Death,
    pub source: Pos,
}

/// How one carrying of the core ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Escaped,
    OutOfTime,
    Died,
}

/// One carrying of the core.
#[derive(Clone, Debug)]
pub struct Escape {
    pub ending: Ending,
    pub start: Tick,
    pub ticks: Tick,
    /// The tiles that Pip arrived on, from the core.
    pub trail: Vec<Pos>,
    /// The keys that he held at its end.
    pub keys: Keys,
    /// The ticks that he spent standing on or beside a tile that runs on the clock.
    pub waiting: Tick,
}

/// What happened in one run.
#[derive(Clone, Debug, Default)]
pub struct Story {
    pub run: u64,
    pub score: Score,
    pub outcome: Option<Outcome>,
    pub blows: Vec<Blow>,
    pub escapes: Vec<Escape>,
    /// The tiles that Pip was on.
    pub visited: Cells,
    /// The spawns of the enemies that came near him.
    pub met: Cells,
    /// The same, during the last escape.
    pub met_escaping: Cells,
}

impl Story {
    /// Plays a run and follows it.
    pub fn of(playtest: &Playtest, run: u64) -> Self {
        let mut follower = Follower::default();
        let game = playtest.watch(run, |game, event| follower.see(game, event));
        Self {
            run,
            score: Score::of(&game),
            outcome: game.outcome,
            ..follower.story
        }
    }

    /// Whether Pip got out.
    pub fn is_won(&self) -> bool {
        self.outcome == Some(Outcome::Won)
    }
}

/// A story in the making, and the game as it was last seen.
#[derive(Default)]
struct Follower {
    story: Story,
    escape: Option<Escape>,
    time: Tick,
    at: Pos,
    was_waiting: bool,
    enemies: Vec<Enemy>,
}

impl Follower {
    fn see(&mut self, game: &Game, event: Option<Event>) {
        if let Some(escape) = &mut self.escape
            && self.was_waiting
        {
            escape.waiting += game.time - self.time;
        }
        match event {
            Some(Event::Took(Tile::Core, core)) => self.begin_escape(core, game),
            Some(Event::Teleported(to)) => self.arrive(game.level().landing(to), game),
            Some(Event::Died(death)) => {
                let source = self.source(death);
                self.story.blows.push(Blow { death, source });
                self.end_escape(Ending::Died, game);
            }
            _ => {}
        }
        if !matches!(game.pip.motion, Motion::Stepping(_)) && game.pip.at != self.at {
            self.arrive(game.pip.at, game);
        }
        match game.outcome {
            Some(Outcome::Won) => self.end_escape(Ending::Escaped, game),
            Some(Outcome::OutOfTime) => self.end_escape(Ending::OutOfTime, game),
            Some(Outcome::OutOfLives) | None => {}
        }
        self.time = game.time;
        self.was_waiting = self.escape.is_some()
            && game.pip.motion == Motion::Standing
            && is_by_the_clock(game.level(), game.pip.at);
        self.enemies.clone_from(&game.enemies);
    }

    fn arrive(&mut self, pos: Pos, game: &Game) {
        self.at = pos;
        self.story.visited.insert(pos);
        let steps = |enemy: &Enemy| game.paths().steps(enemy.to, pos);
        let near = game.enemies.iter().filter(|enemy| steps(enemy) <= NEAR);
        let homes: Cells = near.map(|enemy| enemy.home).collect();
        self.story.met |= homes;
        if let Some(escape) = &mut self.escape {
            self.story.met_escaping |= homes;
            if escape.trail.last() != Some(&pos) {
                escape.trail.push(pos);
            }
        }
    }

    fn begin_escape(&mut self, core: Pos, game: &Game) {
        self.story.met_escaping = Cells::NONE;
        self.escape = Some(Escape {
            ending: Ending::Died,
            start: game.time,
            ticks: 0,
            trail: vec![core],
            keys: game.inventory.keys,
            waiting: 0,
        });
    }

    fn end_escape(&mut self, ending: Ending, game: &Game) {
        if let Some(escape) = self.escape.take() {
            self.story.escapes.push(Escape {
                ending,
                ticks: game.time - escape.start,
                keys: game.inventory.keys,
                ..escape
            });
        }
    }

    /// The tile to blame. A death sends the enemies home, so it goes by where they were last seen.
    fn source(&self, death: Death) -> Pos {
        let of_its_kind = self
            .enemies
            .iter()
            .filter(|it| Tile::Enemy(it.kind) == death.cause);
        let nearest = of_its_kind.min_by_key(|enemy| enemy.to.manhattan(death.at));
        nearest.map_or(death.at, |enemy| enemy.home)
    }
}

/// Whether a tile, or one beside it, runs on the clock.
fn is_by_the_clock(level: &Level, pos: Pos) -> bool {
    level.cycle(pos).is_some()
        || pos
            .neighbours()
            .any(|(_, next)| level.cycle(next).is_some())
}
