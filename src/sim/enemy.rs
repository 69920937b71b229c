//! How an enemy walks. Where it wants to go is in `hunt`.

use oorandom::Rand32;

use super::hunt::{Aim, Hunt};
use super::paths::Paths;
use super::{BEAT, Level, Point, Tick};
use crate::district::{Dir, EnemyKind, Pos, Tile};

/// One enemy in a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Enemy {
    pub kind: EnemyKind,
    pub home: Pos,
    /// The centre that it last stood on.
    pub from: Pos,
    /// The centre that it is walking to; `from` while it stands.
    pub to: Pos,
    /// The way of its latest step.
    pub heading: Option<Dir>,
    pub aim: Aim,
    pub release: Tick,
    /// The other Drone of its pincer.
    pub(super) partner: Option<usize>,
    /// Along the step, in hundredths of a tick's travel at speed 1.00.
    progress: u32,
    /// Whether either end of the step is water, which spares most ticks a look at the floor.
    meets_water: bool,
}

impl Enemy {
    /// The level's enemies on their spawns, to be released one by one after `time`.
    pub(super) fn spawn_all(level: &Level, time: Tick) -> Vec<Self> {
        let mut enemies: Vec<Self> = level
            .enemy_spawns()
            .map(|(home, kind)| Self::new(kind, home))
            .collect();
        let drones: Vec<usize> = (0..enemies.len())
            .filter(|&i| enemies[i].kind == EnemyKind::Drone)
            .collect();
        for &[first, second] in drones.as_chunks().0 {
            enemies[first].partner = Some(second);
            enemies[second].partner = Some(first);
        }
        Self::send_home(&mut enemies, level, time);
        enemies
    }

    /// Puts enemies back on their spawns, to be released one by one after `time`.
    pub(super) fn send_home(enemies: &mut [Self], level: &Level, time: Tick) {
        let first = time + level.rules.release_first.get();
        for (turn, enemy) in (0..).zip(enemies) {
            let release = first + turn * level.rules.release_gap.get();
            *enemy = Self {
                release,
                partner: enemy.partner,
                ..Self::new(enemy.kind, enemy.home)
            };
        }
    }

    const fn new(kind: EnemyKind, home: Pos) -> Self {
        Self {
            kind,
            home,
            from: home,
            to: home,
            heading: None,
            aim: Aim::roam(home),
            release: 0,
            partner: None,
            progress: 0,
            meets_water: false,
        }
    }

    fn stride(level: &Level) -> u32 {
        u32::from(level.rules.enemy_step.steps()) * 100
    }

    /// Where it is, between tile centres.
    pub fn point(&self, level: &Level) -> Point {
        Point::between(
            self.from,
            self.to,
            self.progress.into(),
            Self::stride(level).into(),
        )
    }

    /// The tile that it occupies.
    pub fn at(&self, level: &Level) -> Pos {
        if 2 * self.progress < Self::stride(level) {
            self.from
        } else {
            self.to
        }
    }

    /// How long it has been on its step, to judge by how far it has come.
    pub fn ticks_under_way(&self, level: &Level) -> Tick {
        let speed = u32::from(level.enemy_speed.steps());
        self.progress.checked_div(speed).unwrap_or(0).into()
    }

    /// The ticks after `time` in which it surely only walks on at full speed, or only stands.
    #[inline]
    pub(super) fn uneventful_ticks(&self, level: &Level, time: Tick) -> Tick {
        if self.from == self.to {
            // Its next tick also drops what was left over from its last step.
            let thinks_at = (time + 1).max(self.release).next_multiple_of(BEAT);
            return if self.progress > 0 {
                0
            } else {
                thinks_at - time - 1
            };
        }
        let left = (Self::stride(level) - 1).saturating_sub(self.progress);
        let ticks = left.checked_div(level.enemy_speed.steps().into());
        ticks.filter(|_| !self.meets_water).unwrap_or(0).into()
    }

    /// Walks for so many uneventful ticks.
    #[inline]
    pub(super) fn walk_on(&mut self, level: &Level, ticks: Tick) {
        let speed = u32::from(level.enemy_speed.steps()) * u32::from(self.from != self.to);
        self.progress += speed * ticks as u32;
    }

    /// Walks for one tick. Returns whether it is on a centre and must choose its next step.
    #[inline]
    pub(super) fn walk(&mut self, level: &Level, time: Tick) -> bool {
        if self.from == self.to {
            self.progress = 0;
            // Barriers open only on a beat, so one that waits need not think in between.
            return time.is_multiple_of(BEAT)
                && time >= self.release
                && level.enemy_speed.steps() > 0;
        }
        let speed = u32::from(level.enemy_speed.steps());
        let is_wading = self.meets_water && level.tiles[self.at(level)] == Tile::Water;
        // The odd hundredth is paid on every other tick.
        self.progress += if is_wading {
            (speed + (time & 1) as u32) / 2
        } else {
            speed
        };
        let Some(beyond) = self.progress.checked_sub(Self::stride(level)) else {
            return false;
        };
        self.progress = beyond;
        self.from = self.to;
        true
    }

    /// Starts the next step toward `aim`, or waits for a laser or crystal that is in the way.
    pub(super) fn choose(&mut self, aim: Aim, hunt: &Hunt, rng: &mut Rand32) {
        let is_recalled = self.kind == EnemyKind::Warden && aim.goal == self.home;
        if aim.chasing != self.aim.chasing || is_recalled {
            self.heading = None;
        }
        self.aim = aim;
        let Some((dir, to)) = self.next_step(hunt.paths, rng.rand_u32()) else {
            return;
        };
        let is_barrier = matches!(hunt.level.tiles[to], Tile::Laser | Tile::Crystal(_));
        if !(is_barrier && hunt.level.is_deadly(to, hunt.time)) {
            self.heading = Some(dir);
            self.to = to;
            self.meets_water = [self.from, to]
                .map(|pos| hunt.level.tiles[pos])
                .contains(&Tile::Water);
        }
    }

    /// The step that brings it nearest to its aim. It turns round only at a dead end or on a
    /// change of mind, which is what lets a player outwit it. `tie_breaker` breaks ties.
    fn next_step(&self, paths: &Paths, tie_breaker: u32) -> Option<(Dir, Pos)> {
        let back = self.heading.map(Dir::opposite);
        let exits = paths.exits(self.from);
        // In a corridor there is no choice, and no need to look at the distances.
        let is_onward = |dir: Dir| (exits[dir as usize] != self.from) & (Some(dir) != back);
        let onward: u32 = Dir::ALL
            .map(|dir| u32::from(is_onward(dir)) << dir as u32)
            .iter()
            .sum();
        if onward.is_power_of_two() {
            let only = onward.trailing_zeros() as usize;
            return Some((Dir::ALL[only], exits[only]));
        }
        let distances = self.aim.distances(paths);
        // One number, so that the choice needs no branch.
        let rank = |dir: Dir| {
            let pos = exits[dir as usize];
            let is_shut = pos == self.from;
            let is_back = Some(dir) == back;
            let [far, near] = distances[pos].to_be_bytes();
            let tie_breaker = tie_breaker.to_le_bytes()[dir as usize];
            u64::from_be_bytes([
                0,
                0,
                is_shut.into(),
                is_back.into(),
                far,
                near,
                tie_breaker,
                dir as u8,
            ])
        };
        let best = Dir::ALL.map(rank).into_iter().min()? as usize % 4;
        (exits[best] != self.from).then(|| (Dir::ALL[best], exits[best]))
    }

    /// The tiles that it would walk if its aim stood still.
    pub fn intended_path(&self, paths: &Paths) -> Vec<Pos> {
        const LONGEST: usize = 80;
        let mut walker = Self {
            from: self.to,
            ..*self
        };
        let mut path = vec![walker.from];
        while walker.from != self.aim.goal
            && path.len() < LONGEST
            && let Some((dir, to)) = walker.next_step(paths, 0)
        {
            walker.heading = Some(dir);
            walker.from = to;
            path.push(to);
        }
        path
    }
}
