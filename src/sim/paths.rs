//! The enemies' breadth-first searches, each done once and shared by every run of a level.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::{Inventory, Level, Passability};
use crate::district::{CELLS, Cells, Dir, Grid, Pos};

/// Steps from every tile to one goal.
pub type Distances = Grid<u16>;

/// The distance where there is no way.
pub const UNREACHABLE: u16 = u16::MAX;

/// Ways through the tiles that are open to enemies.
#[derive(Debug)]
pub struct Paths {
    pub open: Cells,
    exits: Grid<[Pos; 4]>,
    /// For each goal, a search for each side of approach and one for any side.
    searches: Vec<[OnceLock<Box<Distances>>; 5]>,
}

impl Paths {
    fn new(open: Cells) -> Self {
        let exits = Grid::from_fn(|pos| {
            Dir::ALL.map(|dir| {
                pos.step(dir)
                    .filter(|&next| open.contains(next))
                    .unwrap_or(pos)
            })
        });
        Self {
            open,
            exits,
            searches: (0..CELLS).map(|_| Default::default()).collect(),
        }
    }

    /// Where a step each way leads: back to `pos` if that way is shut.
    pub(super) fn exits(&self, pos: Pos) -> [Pos; 4] {
        self.exits[pos]
    }

    /// The steps to `goal` from every tile.
    pub fn to(&self, goal: Pos) -> &Distances {
        self.searches[goal.index()][4].get_or_init(|| Box::new(spread(goal, goal, &self.exits)))
    }

    /// Distances to `goal` for one who must come in from its neighbour on `side`.
    pub fn by_side(&self, goal: Pos, side: Dir) -> Option<&Distances> {
        let doorstep = Some(self.exits[goal][side as usize]).filter(|&it| it != goal)?;
        Some(
            self.searches[goal.index()][side as usize]
                .get_or_init(|| Box::new(spread(goal, doorstep, &self.exits))),
        )
    }
}

/// Searches outward from `goal`, leaving it only by `first` if that is another tile.
fn spread(goal: Pos, first: Pos, exits: &Grid<[Pos; 4]>) -> Distances {
    let mut steps = Grid::filled(UNREACHABLE);
    steps[first] = 1;
    steps[goal] = 0;
    let mut queue = [first; CELLS + 1];
    let mut head = 0;
    let mut tail = 1;
    while head < tail {
        let pos = queue[head];
        head += 1;
        let further = steps[pos] + 1;
        // Without a branch, which in a maze would often be mispredicted.
        for next in exits[pos] {
            queue[tail] = next;
            tail += usize::from(steps[next] == UNREACHABLE);
            steps[next] = steps[next].min(further);
        }
    }
    steps
}

/// The ways for each inventory seen lately, since opened gates and broken walls change them.
#[derive(Debug, Default)]
pub(super) struct PathCache(Mutex<Vec<(Inventory, Arc<Paths>)>>);

impl Level {
    /// The tiles that an enemy can walk on, given what Pip has opened.
    pub fn open_to_enemies(&self, inventory: &Inventory) -> Cells {
        Pos::all()
            .filter(|&pos| {
                self.passability(pos, inventory) == Passability::Open && !self.tiles[pos].is_track()
            })
            .collect()
    }

    /// The enemies' ways, given what Pip has opened.
    pub fn paths(&self, inventory: &Inventory) -> Arc<Paths> {
        const KEPT: usize = 32;
        let mut cache = self.paths.0.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = match cache.iter().position(|(known, _)| known == inventory) {
            Some(index) => cache.remove(index),
            None => (
                *inventory,
                Arc::new(Paths::new(self.open_to_enemies(inventory))),
            ),
        };
        let paths = Arc::clone(&entry.1);
        cache.truncate(KEPT - 1);
        cache.insert(0, entry);
        paths
    }
}
