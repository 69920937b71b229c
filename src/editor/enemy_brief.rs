//! What a designer needs to know of one enemy before a run.

use std::sync::Arc;

use crate::district::{Cells, EnemyKind, Pos};
use crate::sim::{Game, Level, Setup, Start, Tick, UNREACHABLE};

/// An enemy's range, partner and waking, with the gates shut and no wall broken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EnemyBrief {
    pub kind: EnemyKind,
    pub home: Pos,
    pub wakes: Tick,
    /// The tiles on which it would chase Pip.
    pub range: Cells,
    /// The tiles that a Warden strolls on while Pip is away.
    pub patrol: Cells,
    /// The spawn of the other Drone of its pincer.
    pub partner: Option<Pos>,
}

impl EnemyBrief {
    /// The brief of the enemy that starts on a tile, if one does.
    pub fn at(level: &Arc<Level>, home: Pos) -> Option<Self> {
        level.enemy_spawns().find(|&(pos, _)| pos == home)?;
        // The district may have no spawn yet.
        let setup = Setup {
            start: Start::Tile(home),
            ..Setup::default()
        };
        let game = Game::new(Arc::clone(level), setup).ok()?;
        let enemy = game.enemies.iter().find(|enemy| enemy.home == home)?;
        let within = |steps: u16| game.paths().to(home).find(|distance| distance <= steps);
        let patrol = level.rules.warden_patrol.steps();
        let (range, patrol) = match enemy.kind {
            EnemyKind::Warden => (
                within(patrol + level.rules.warden_sight.steps()),
                within(patrol),
            ),
            EnemyKind::Seeker | EnemyKind::Drone => (within(UNREACHABLE - 1), Cells::NONE),
        };
        Some(Self {
            kind: enemy.kind,
            home,
            wakes: enemy.release,
            range,
            patrol,
            partner: enemy.partner.map(|index| game.enemies[index].home),
        })
    }
}
