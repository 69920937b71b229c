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
    pub partner: Option<usize>,
    /// Its progress along the step when it is due, in units of which a tick at speed 1.00 covers 200.
    progress_when_due: u32,
    /// What each tick until then adds to its progress.
    pace: u32,
    /// The next tick in which it does more than walk on or stand: it arrives, changes pace or thinks.
    pub(super) due: Tick,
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
            enemy.schedule(level, time);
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
            pace: 0,
            progress_when_due: 0,
            due: 0,
        }
    }

    /// The progress of a whole step.
    fn stride(level: &Level) -> u32 {
        u32::from(level.rules.enemy_step.steps()) * 200
    }

    /// The pace on dry ground. In water it is half of that.
    fn full_pace(level: &Level) -> u32 {
        u32::from(level.enemy_speed.steps()) * 2
    }

    /// Its progress at a time that is not past the tick at which it is due.
    const fn progress(&self, time: Tick) -> u32 {
        self.progress_when_due - self.pace * self.due.saturating_sub(time) as u32
    }

    /// Where it is at the game's `time`, between tile centres.
    pub fn point(&self, level: &Level, time: Tick) -> Point {
        let [done, whole] =
            [self.progress(time), Self::stride(level)].map(|units| (units / 2).into());
        Point::between(self.from, self.to, done, whole)
    }

    /// The tile that it occupies at the game's `time`.
    pub fn at(&self, level: &Level, time: Tick) -> Pos {
        if 2 * self.progress(time) < Self::stride(level) {
            self.from
        } else {
            self.to
        }
    }

    /// How long it has been on its step, to judge by how far it has come.
    pub fn ticks_under_way(&self, level: &Level, time: Tick) -> Tick {
        let ticks = self.progress(time).checked_div(Self::full_pace(level));
        ticks.unwrap_or(0).into()
    }

    /// Whether it is on a step to or from one of two tiles. Bodies on steps that share no tile are a
    /// whole tile apart, and cannot touch.
    pub(super) fn shares_a_tile(&self, [a, b]: [Pos; 2]) -> bool {
        (self.from == a) | (self.from == b) | (self.to == a) | (self.to == b)
    }

    /// Ends its step if it has come that far, now that it is due. Returns whether it is on a centre.
    #[inline]
    pub(super) fn arrive(&mut self, level: &Level) -> bool {
        if let Some(beyond) = self.progress_when_due.checked_sub(Self::stride(level)) {
            self.progress_when_due = beyond;
            self.from = self.to;
        }
        self.from == self.to
    }

    /// Sets its pace from `time` on, and the tick at which it is next due.
    #[inline]
    pub(super) fn schedule(&mut self, level: &Level, time: Tick) {
        let full_pace = Self::full_pace(level);
        let progress = if self.from == self.to {
            0
        } else {
            self.progress(time)
        };
        if self.from == self.to || full_pace == 0 {
            self.pace = 0;
            self.progress_when_due = progress;
            self.due = match full_pace {
                0 => Tick::MAX,
                // Barriers open only on a beat, so one that waits need not think in between.
                _ => (time + 1).max(self.release).next_multiple_of(BEAT),
            };
            return;
        }
        let pace_on = |pos| match level.tiles[pos] {
            Tile::Water => full_pace / 2,
            _ => full_pace,
        };
        self.pace = pace_on(self.at(level, time));
        // Only pairs of units count. At an odd pace, the unit that is left over counts on each odd tick.
        let left_over = self.pace & u32::from(time.is_multiple_of(2));
        let progress = progress / 2 * 2 + left_over;
        let mark = if self.pace == pace_on(self.to) {
            Self::stride(level)
        } else {
            Self::stride(level) / 2
        };
        let ticks = mark.saturating_sub(progress + 1) / self.pace + 1;
        self.due = time + Tick::from(ticks);
        self.progress_when_due = progress + ticks * self.pace;
    }

    /// Starts the next step toward `aim`, or waits for a laser or crystal that is in the way.
    #[inline]
    pub(super) fn choose(&mut self, aim: Aim, hunt: &Hunt, rng: &mut Rand32) {
        let is_recalled = self.kind == EnemyKind::Warden && aim.goal == self.home;
        if (aim.chasing != self.aim.chasing) | is_recalled {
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
        }
    }

    /// The step that brings it nearest to its aim. It turns round only at a dead end or on a
    /// change of mind, which is what lets a player outwit it. `tie_breaker` breaks ties.
    #[inline]
    fn next_step(&self, paths: &Paths, tie_breaker: u32) -> Option<(Dir, Pos)> {
        let exits = paths.exits(self.from);
        let ways = exits.ways_on(self.heading);
        // In a corridor there is no choice, and no need to look at the distances.
        let dir = if ways.has_choice() {
            let distances = self.aim.distances(paths);
            // Its neighbours are all an odd way off or all an even one, so half of each distance ranks them.
            ways.least(|dir| {
                u32::from(distances.half(paths.slot(exits.toward(dir)))) << 8
                    | u32::from(tie_breaker.to_le_bytes()[dir as usize])
            })
        } else {
            ways.first()?
        };
        Some((dir, exits.toward(dir)))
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
