//! One run of a level, advanced a tick at a time by people, bots and replays alike.

mod fast_forward;

use std::sync::Arc;

use oorandom::Rand32;
use serde::{Deserialize, Serialize};

use super::hunt::Hunt;
use super::paths::Paths;
use super::{Enemy, Input, Inventory, Level, Motion, Passability, Pip, Tick};
use crate::district::{Capacity, Cells, Metal, Pos, Tile};

/// How a run starts. With the inputs, it decides all that happens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Setup {
    /// Seeds the enemies' choices.
    pub seed: u64,
    pub capacity: Capacity,
    pub enemies: bool,
    /// Whether Pip can lose lives.
    pub mortal: bool,
    pub start: Start,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            seed: 0,
            capacity: Capacity::default(),
            enemies: true,
            mortal: true,
            start: Start::Spawn,
        }
    }
}

/// Where Pip begins a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Start {
    Spawn,
    Tile(Pos),
    /// On the core, holding it and these keys. A lost life returns him to the spawn.
    Escape {
        gold: bool,
        silver: bool,
    },
    /// The same, except that a lost life returns him to the core and starts the timer again.
    EscapeAlone {
        gold: bool,
        silver: bool,
    },
}

/// Why a run cannot begin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CannotStart {
    #[error("there is no spawn to start from")]
    NoSpawn,
    #[error("there is no Pulse Core to escape with")]
    NoCore,
    #[error("Pip cannot stand on {0}")]
    Blocked(Pos),
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won,
    OutOfTime,
    OutOfLives,
}

/// A lost life.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Death {
    pub at: Pos,
    pub time: Tick,
    /// An enemy's spawn tile, or the hazard.
    pub cause: Tile,
}

/// The most notable thing that happened in a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A pickup or the core.
    Took(Tile, Pos),
    Broke(Pos),
    Teleported(Pos),
    Died(Death),
    Escaped(Pos),
}

/// A run of a level. It dereferences to its [`State`], and is cheap to clone.
#[derive(Clone, Debug)]
pub struct Game {
    level: Arc<Level>,
    paths: Arc<Paths>,
    state: State,
}

/// All that changes during a run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub setup: Setup,
    pub time: Tick,
    pub pip: Pip,
    pub enemies: Vec<Enemy>,
    pub inventory: Inventory,
    /// Pickups that are gone from the floor.
    pub taken: Cells,
    /// The secret rooms that Pip has yet to enter.
    pub hidden: Cells,
    pub seeds: usize,
    pub seeds_required: usize,
    pub score: u64,
    pub lives: u16,
    /// When the core that he carries was taken.
    pub core_since: Option<Tick>,
    /// Enemies cannot hurt him before this.
    pub safe_until: Tick,
    pub outcome: Option<Outcome>,
    /// When Pip last spawned.
    spawned: Tick,
    rng: Rand32,
}

impl std::ops::Deref for Game {
    type Target = State;

    fn deref(&self) -> &State {
        &self.state
    }
}

impl Game {
    /// A run at its first tick.
    pub fn new(level: Arc<Level>, setup: Setup) -> Result<Self, CannotStart> {
        let mut inventory = Inventory::default();
        let (at, core_since) = match setup.start {
            Start::Spawn => (level.spawn.ok_or(CannotStart::NoSpawn)?, None),
            Start::Tile(pos) if can_stand(&level, pos, &inventory) => (pos, None),
            Start::Tile(pos) => return Err(CannotStart::Blocked(pos)),
            Start::Escape { gold, silver } | Start::EscapeAlone { gold, silver } => {
                let held = Metal::ALL.into_iter().zip([gold, silver]);
                inventory.keys = held
                    .filter_map(|(metal, held)| held.then_some(metal))
                    .collect();
                (level.core.ok_or(CannotStart::NoCore)?, Some(0))
            }
        };
        let state = State {
            setup,
            time: 0,
            pip: Pip::new(at),
            enemies: if setup.enemies {
                Enemy::spawn_all(&level, 0)
            } else {
                Vec::new()
            },
            inventory,
            taken: Cells::NONE,
            hidden: level.hidden(),
            seeds: 0,
            seeds_required: seeds_required(&level, setup),
            score: 0,
            lives: level.rules.lives.steps(),
            core_since,
            safe_until: 0,
            outcome: None,
            spawned: 0,
            rng: Rand32::new(setup.seed),
        };
        let mut game = Self {
            paths: level.paths(&inventory),
            level,
            state,
        };
        game.reveal();
        Ok(game)
    }

    /// The level that is being played.
    pub const fn level(&self) -> &Arc<Level> {
        &self.level
    }

    /// The enemies' ways, given what Pip has opened.
    pub fn paths(&self) -> &Paths {
        &self.paths
    }

    /// All that has changed since the run began.
    pub const fn state(&self) -> &State {
        &self.state
    }

    /// Ticks left on the extraction timer, while it runs.
    pub fn time_left(&self) -> Option<Tick> {
        Some((self.core_since? + self.level.timer_ticks()).saturating_sub(self.time))
    }

    /// Runs one tick. A finished run stands still.
    pub fn step(&mut self, input: Input) -> Option<Event> {
        if self.outcome.is_some() {
            return None;
        }
        let Self { level, state, .. } = self;
        let broken = state.pip.steer(input, level, &state.inventory, state.time);
        let burnt = level
            .is_deadly(state.pip.at, state.time)
            .then_some(level.tiles[state.pip.at]);
        state.time += 1;
        if let Some(wall) = broken {
            state.inventory.broken.insert(wall);
            self.paths = self.level.paths(&self.inventory);
        }
        if let Some(cause) = burnt.filter(|_| self.setup.mortal) {
            return Some(self.lose_life(cause));
        }
        let arrival = self
            .state
            .pip
            .advance(&self.level, self.state.time)
            .and_then(|pos| self.arrive(pos));
        if self.outcome.is_some() {
            return arrival;
        }
        if self.time_left() == Some(0) {
            self.state.outcome = Some(Outcome::OutOfTime);
            return arrival;
        }
        match self.move_enemies() {
            Some(cause) => Some(self.lose_life(cause)),
            None => arrival.or(broken.map(Event::Broke)),
        }
    }

    /// Acts on the tile whose centre Pip has reached.
    fn arrive(&mut self, pos: Pos) -> Option<Event> {
        self.reveal();
        let Self {
            level,
            state,
            paths,
        } = self;
        let tile = level.tiles[pos];
        if tile.is_pickup() && !state.taken.insert(pos) {
            return None;
        }
        match tile {
            Tile::Seed => {
                state.seeds += 1;
                state.score += level.rules.seed_points.get();
            }
            Tile::Scrap => state.score += level.rules.scrap_points.get(),
            Tile::Data => state.score += level.rules.data_points.get(),
            Tile::Key(metal) => {
                state.inventory.keys = state.inventory.keys.with(metal);
                *paths = level.paths(&state.inventory);
            }
            Tile::Core if state.core_since.is_none() && state.seeds >= state.seeds_required => {
                state.core_since = Some(state.time);
            }
            Tile::Portal if state.core_since.is_some() => {
                state.outcome = Some(Outcome::Won);
                return Some(Event::Escaped(pos));
            }
            _ => return (state.pip.at != pos).then_some(Event::Teleported(state.pip.at)),
        }
        Some(Event::Took(tile, pos))
    }

    /// Shows the secret room that Pip is in.
    fn reveal(&mut self) {
        let at = self.pip.at;
        if self.hidden.contains(at)
            && let Some(&room) = self.level.rooms.iter().find(|room| room.contains(at))
        {
            self.state.hidden = self.hidden - room;
        }
    }

    /// Moves the enemies for one tick. Returns the one that caught Pip.
    fn move_enemies(&mut self) -> Option<Tile> {
        let Self {
            level,
            paths,
            state,
        } = self;
        let hunt = Hunt {
            level,
            paths,
            pip: &state.pip,
            time: state.time,
            since: state.spawned,
        };
        for index in 0..state.enemies.len() {
            if state.enemies[index].due == state.time {
                hunt.direct(&mut state.enemies, index, &mut state.rng);
            }
        }
        self.catcher()
    }

    /// The enemy that touches Pip and hurts him. Of several, it is the last to wake.
    #[inline]
    fn catcher(&self) -> Option<Tile> {
        if !self.setup.mortal || self.time < self.safe_until {
            return None;
        }
        let tiles = self.pip.tiles();
        let touches = |enemy: &&Enemy| enemy.shares_a_tile(tiles) && self.is_touched_by(enemy);
        let enemy = self.enemies.iter().rfind(touches)?;
        Some(Tile::Enemy(enemy.kind))
    }

    #[cold]
    fn is_touched_by(&self, enemy: &Enemy) -> bool {
        let pip = self.pip.point(&self.level, self.time);
        enemy.point(&self.level, self.time).touches(pip)
    }

    fn lose_life(&mut self, cause: Tile) -> Event {
        let death = Death {
            at: self.pip.at,
            time: self.time,
            cause,
        };
        self.state.lives -= 1;
        if self.lives == 0 {
            self.state.outcome = Some(Outcome::OutOfLives);
            self.state.pip.motion = Motion::Standing;
        } else {
            self.respawn();
        }
        Event::Died(death)
    }

    fn respawn(&mut self) {
        let Self { level, state, .. } = self;
        let core = level
            .core
            .filter(|_| matches!(state.setup.start, Start::EscapeAlone { .. }));
        state.pip = Pip::new(core.or(level.spawn).unwrap_or(state.pip.at));
        state.core_since = core.map(|_| state.time);
        state.spawned = state.time;
        state.safe_until = state.time + level.rules.grace.get();
        Enemy::send_home(&mut state.enemies, level, state.time);
    }

    /// Carries the run over to a changed level. Pip keeps his place and what he picked up,
    /// and goes back to the spawn if he was buried.
    pub fn move_to(&mut self, level: Arc<Level>) {
        let old = std::mem::replace(&mut self.level, level);
        let Self {
            level,
            state,
            paths,
        } = self;
        let unchanged = |pos| old.tiles[pos] == level.tiles[pos];
        state.taken = state.taken.filter(unchanged);
        state.inventory.broken = state.inventory.broken.filter(unchanged);
        state.hidden = level.hidden() - (old.hidden() - state.hidden);
        state.seeds_required = seeds_required(level, state.setup);
        *paths = level.paths(&state.inventory);

        let mut enemies = if state.setup.enemies {
            Enemy::spawn_all(level, state.time)
        } else {
            Vec::new()
        };
        for enemy in &mut enemies {
            let is_same = |was: &&Enemy| (was.home, was.kind) == (enemy.home, enemy.kind);
            let has_floor =
                |was: &&Enemy| paths.open.contains(was.from) && paths.open.contains(was.to);
            if let Some(was) = state.enemies.iter().find(is_same).filter(has_floor) {
                let partner = enemy.partner;
                *enemy = *was;
                enemy.partner = partner;
                enemy.schedule(level, state.time);
            }
        }
        state.enemies = enemies;

        let pip = &mut state.pip;
        let has_footing = |pos| match level.track(pos) {
            Some(track) => old.track(pos) == Some(track),
            None => can_stand(level, pos, &state.inventory),
        };
        let can_go_on = match pip.motion {
            Motion::Stepping(step) => has_footing(step.from) && has_footing(step.to),
            Motion::Riding { to } => level.track(to) == old.track(to),
            Motion::Standing | Motion::Pushing { .. } => true,
        };
        if !can_go_on {
            pip.motion = Motion::Standing;
        }
        if !has_footing(pip.at) {
            self.respawn();
        }
        self.reveal();
    }
}

fn can_stand(level: &Level, pos: Pos, inventory: &Inventory) -> bool {
    level.passability(pos, inventory) == Passability::Open && !level.tiles[pos].is_track()
}

fn seeds_required(level: &Level, setup: Setup) -> usize {
    match setup.start {
        Start::Escape { .. } | Start::EscapeAlone { .. } => 0,
        Start::Spawn | Start::Tile(_) => level.seeds_required(setup.capacity),
    }
}
