//! The enemies' breadth-first searches, each done once and shared by every run of a level.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::exits::Exits;
use super::table::Halves;
use super::{Inventory, Level, Passability, Slot, Table, UNREACHABLE};
use crate::district::{CELLS, Cells, Dir, Grid, Pos, Tile};

/// Steps from every tile to one goal.
pub type Distances = Grid<u16>;

/// Ways through the tiles that are open to enemies.
#[derive(Debug)]
pub struct Paths {
    pub open: Cells,
    exits: Grid<Exits>,
    slots: Grid<Slot>,
    /// For each slot, the indexes of the slots that its exits lead to.
    links: Vec<[u16; 4]>,
    /// For each goal, a search for each side of approach and one for any side.
    searches: Box<Grid<[OnceLock<Box<Halves>>; 5]>>,
}

impl Paths {
    fn new(open: Cells, walls: Cells) -> Self {
        let exits = Grid::from_fn(|pos| Exits::new(pos, &open));
        let slots = Slot::assign(walls);
        let mut links = vec![[0; 4]; CELLS - walls.len() + 1];
        for (pos, slot) in slots.iter() {
            links[slot.index()] = Dir::ALL.map(|dir| slots[exits[pos].toward(dir)].index() as u16);
        }
        Self {
            open,
            exits,
            slots,
            links,
            searches: Box::new(Grid::from_fn(|_| Default::default())),
        }
    }

    pub(super) fn exits(&self, pos: Pos) -> &Exits {
        &self.exits[pos]
    }

    /// The place of a tile in every [`Table`] of these paths.
    #[inline]
    pub fn slot(&self, pos: Pos) -> Slot {
        self.slots[pos]
    }

    /// The steps from a tile to `goal`.
    #[inline]
    pub fn steps(&self, from: Pos, goal: Pos) -> u16 {
        self.table(goal).from(self.slot(from))
    }

    /// The steps to `goal` from every tile, unpacked.
    pub fn to(&self, goal: Pos) -> Distances {
        Grid::from_fn(|pos| self.steps(pos, goal))
    }

    /// The steps to `goal`, by any side.
    #[inline]
    pub fn table(&self, goal: Pos) -> Table<'_> {
        self.search(goal, None)
    }

    /// The steps to `goal` for one who must come in from its neighbour on `side`.
    #[inline]
    pub fn by_side(&self, goal: Pos, side: Dir) -> Option<Table<'_>> {
        (self.exits[goal].toward(side) != goal).then(|| self.search(goal, Some(side)))
    }

    #[inline]
    fn search(&self, goal: Pos, side: Option<Dir>) -> Table<'_> {
        let search = &self.searches[goal][side.map_or(4, |side| side as usize)];
        Table::new(
            search.get_or_init(|| self.spread(goal, side)),
            self.slot(goal),
        )
    }

    /// Searches outward from `goal`, leaving it only by `side` if there is one.
    fn spread(&self, goal: Pos, side: Option<Dir>) -> Box<Halves> {
        // An index that wraps at a power of two needs no bounds check.
        const ROOM: usize = (CELLS + 1).next_power_of_two();
        let doorstep = |dir| self.slot(self.exits[goal].toward(side.unwrap_or(dir)));
        let mut links = Dir::ALL.map(|dir| doorstep(dir).index() as u16);
        let mut further = 1;
        let mut steps = [UNREACHABLE; ROOM];
        steps[self.slot(goal).index()] = 0;
        let mut queue = [0; ROOM];
        let mut head = 0;
        let mut tail = 0;
        loop {
            // Without a branch, which in a maze would often be mispredicted.
            for next in links {
                let known = &mut steps[usize::from(next) % ROOM];
                queue[tail % ROOM] = next;
                tail += usize::from(*known == UNREACHABLE);
                *known = further.min(*known);
            }
            if head == tail {
                break;
            }
            let slot = usize::from(queue[head % ROOM]) % ROOM;
            head += 1;
            links = self.links[slot];
            further = steps[slot] + 1;
        }
        steps[Slot::WALLS] = UNREACHABLE;
        Table::pack(&steps[..self.links.len()])
    }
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

    /// The same level. If it differs from `other` only on tiles that are always open to enemies, the two
    /// share their searches.
    pub fn sharing_paths_with(mut self, other: &Self) -> Self {
        let always_open = |level: &Self| level.open_to_enemies(&Inventory::default());
        let floor = always_open(&self) & always_open(other);
        if Pos::all().all(|pos| floor.contains(pos) || self.tiles[pos] == other.tiles[pos]) {
            self.paths = Arc::clone(&other.paths);
        }
        self
    }

    /// The enemies' ways, given what Pip has opened.
    pub fn paths(&self, inventory: &Inventory) -> Arc<Paths> {
        const KEPT: usize = 32;
        let mut cache = self.paths.0.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = match cache.iter().position(|(known, _)| known == inventory) {
            Some(index) => cache.remove(index),
            None => (
                *inventory,
                Arc::new(Paths::new(
                    self.open_to_enemies(inventory),
                    self.find(Tile::Wall),
                )),
            ),
        };
        let paths = Arc::clone(&entry.1);
        cache.truncate(KEPT - 1);
        cache.insert(0, entry);
        paths
    }
}
