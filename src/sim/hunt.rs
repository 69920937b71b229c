//! Each enemy's manner: which tile it makes for, and from which side.

use oorandom::Rand32;

use super::{Enemy, Level, Paths, Pip, Table, Tick, UNREACHABLE};
use crate::district::{Dir, EnemyKind, Pos};

/// Where an enemy is making for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Aim {
    pub goal: Pos,
    /// The side from which a Drone means to arrive.
    pub side: Option<Dir>,
    pub chasing: bool,
}

impl Aim {
    /// An aim at a tile that is not Pip's.
    pub(super) const fn roam(goal: Pos) -> Self {
        Self {
            goal,
            side: None,
            chasing: false,
        }
    }

    const fn chase(goal: Pos, side: Option<Dir>) -> Self {
        Self {
            goal,
            side,
            chasing: true,
        }
    }

    /// The steps to the goal from every tile, by the intended side if that is open.
    pub(super) fn distances(self, paths: &Paths) -> Table<'_> {
        self.side
            .and_then(|side| paths.by_side(self.goal, side))
            .unwrap_or_else(|| paths.table(self.goal))
    }
}

/// What the enemies know at one tick.
pub(super) struct Hunt<'a> {
    pub level: &'a Level,
    pub paths: &'a Paths,
    pub pip: &'a Pip,
    pub time: Tick,
    /// When Pip last spawned, which starts the turns of chase and retreat.
    pub since: Tick,
}

impl Hunt<'_> {
    /// Plays this tick for the enemy at `index`, which is due: on a centre it starts its next step.
    pub fn direct(&self, enemies: &mut [Enemy], index: usize, rng: &mut Rand32) {
        if enemies[index].arrive(self.level) {
            let aim = self.aim(enemies, index, rng);
            enemies[index].choose(aim, self, rng);
        }
        enemies[index].schedule(self.level, self.time);
    }

    /// Where the enemy at `index` makes for next.
    fn aim(&self, enemies: &[Enemy], index: usize, rng: &mut Rand32) -> Aim {
        let enemy = &enemies[index];
        let chase = self.level.rules.chase.get();
        let retreat = self.level.rules.retreat.get();
        match enemy.kind {
            EnemyKind::Warden => self.guard(enemy, rng),
            _ if (self.time - self.since) % (chase + retreat) >= chase => Aim::roam(enemy.home),
            EnemyKind::Seeker => self.follow_trail(enemy),
            EnemyKind::Drone => {
                let side = enemy
                    .partner
                    .and_then(|other| self.pincer_side(enemy, &enemies[other], index < other));
                Aim::chase(self.pip.at, side)
            }
        }
    }

    /// A Seeker makes for the trail some steps behind Pip, and once on it walks where he walked.
    fn follow_trail(&self, seeker: &Enemy) -> Aim {
        let trail = self.pip.trail();
        let goal = match trail.iter().position(|&pos| pos == seeker.from) {
            Some(0) => self.pip.at,
            Some(age) => trail[age - 1],
            None => trail[usize::from(self.level.rules.seeker_lag.steps())],
        };
        Aim::chase(goal, None)
    }

    /// Two Drones share out the side behind Pip and a side ahead, so that they walk the least.
    fn pincer_side(&self, drone: &Enemy, partner: &Enemy, wins_ties: bool) -> Option<Dir> {
        let facing = self.pip.facing;
        let ways = Dir::ALL.map(|side| self.paths.by_side(self.pip.at, side));
        let steps = |enemy: &Enemy, side: Dir| {
            ways[side as usize].map_or(UNREACHABLE, |way| way.from(self.paths.slot(enemy.to)))
        };
        let is_usable = |&side: &Dir| steps(drone, side) != UNREACHABLE;
        let across = facing.clockwise();
        let mut sides = [facing.opposite(), across, across.opposite(), facing]
            .into_iter()
            .filter(is_usable);
        let behind = sides.next()?;
        let ahead = sides.next_back()?;
        let total =
            |mine, theirs| u32::from(steps(drone, mine)) + u32::from(steps(partner, theirs));
        let goes_behind = (total(behind, ahead), !wins_ties) < (total(ahead, behind), wins_ties);
        Some(if goes_behind { behind } else { ahead })
    }

    /// A Warden strolls at random, turns home at the edge of its beat, and chases Pip when he is
    /// near.
    fn guard(&self, warden: &Enemy, rng: &mut Rand32) -> Aim {
        let rules = &self.level.rules;
        let from_home = |pos| self.paths.steps(pos, warden.home);
        let patrol = rules.warden_patrol.steps();
        let sight = rules.warden_sight.steps();
        if from_home(self.pip.at) <= patrol + sight
            && self.paths.steps(warden.from, self.pip.at) <= sight
        {
            Aim::chase(self.pip.at, None)
        } else if from_home(warden.from) >= patrol {
            Aim::roam(warden.home)
        } else {
            Aim::roam(
                warden
                    .from
                    .step(Dir::ALL[rng.rand_range(0..4) as usize])
                    .unwrap_or(warden.home),
            )
        }
    }
}
