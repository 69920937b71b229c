//! From one safe tile, the safe tiles that Pip can get to next without losing a life.

use rustc_hash::FxHashMap;

use super::{Budget, Exhausted, Margin, Search, Terrain, Walls, loose};
use crate::district::{Cells, Pos};
use crate::sim::{Inventory, Keys};

/// What one crossing may spend, and what it is granted even when the stage has nothing left.
const MAX_WORK: usize = 100_000;
const LEAST_WORK: usize = 200;
/// What it spends before it tries to rule tiles out, and then on each such try.
const TRIAL_WORK: usize = 4000;

/// The tiles that Pip arrives on up to the next safe tile, safe tiles included.
#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    pub tiles: Cells,
    /// Cracked walls that he has no time to break from this side, but could enter once broken.
    pub if_broken: Cells,
}

/// The crossings of a level, each searched when it is first asked for.
pub struct Crossings<'a> {
    pub terrain: &'a Terrain,
    known: FxHashMap<(Pos, Keys), Crossing>,
    margin: Margin,
    budget: Budget,
    /// Whether some crossing ran out of budget, so that ways may be missing.
    pub partial: bool,
}

impl<'a> Crossings<'a> {
    /// Crossings with none searched yet, and a stage's budget for them all.
    pub fn new(terrain: &'a Terrain) -> Self {
        Self::with_margin(terrain, terrain.margin)
    }

    /// The crossings that leave some room for error.
    pub fn with_margin(terrain: &'a Terrain, margin: Margin) -> Self {
        Self {
            terrain,
            margin,
            known: FxHashMap::default(),
            budget: Budget::stage(),
            partial: false,
        }
    }

    /// The crossing from a safe tile, with some keys.
    pub fn from(&mut self, safe_tile: Pos, keys: Keys) -> Crossing {
        let terrain = self.terrain;
        let safe_tiles = terrain.safe_tiles(keys);
        let mut conceivable: Cells = terrain.next(safe_tile, keys).collect();
        if (conceivable - safe_tiles).is_empty() {
            return Crossing {
                tiles: conceivable,
                if_broken: Cells::NONE,
            };
        }
        if let Some(&known) = self.known.get(&(safe_tile, keys)) {
            return known;
        }
        let mut open: Vec<Pos> = (conceivable - safe_tiles).iter().collect();
        while let Some(pos) = open.pop() {
            open.extend(
                terrain
                    .next(pos, keys)
                    .filter(|&next| conceivable.insert(next) && !safe_tiles.contains(next)),
            );
        }
        // Coming back to where he started gains him nothing, unless that takes the core.
        let needless = Cells::of(safe_tile)
            .filter(|pos| Some(pos) != terrain.level.core && !terrain.level.tiles[pos].is_pad());
        let tiles = self.explore(safe_tile, keys, conceivable - needless, Walls::default());
        let missed = (conceivable & terrain.cracked) - tiles - needless;
        let if_broken = self.explore(
            safe_tile,
            keys,
            missed,
            Walls {
                free: missed,
                ..Walls::default()
            },
        ) & missed;
        *self
            .known
            .entry((safe_tile, keys))
            .or_insert(Crossing { tiles, if_broken })
    }

    /// The tiles that Pip can arrive on. The search stops once it has been on every tile `wanted`.
    fn explore(&mut self, safe_tile: Pos, keys: Keys, mut wanted: Cells, walls: Walls) -> Cells {
        let Self {
            terrain, margin, ..
        } = *self;
        let inventory = Inventory {
            keys,
            broken: Cells::NONE,
        };
        let start =
            || Search::crossing(terrain, safe_tile, inventory, 0, walls).with_margin(margin);
        let mut search = start();
        if self.advance(&mut search, wanted, TRIAL_WORK).is_ok() {
            return search.visited;
        }
        for period in loose::periods(terrain, Cells::of(safe_tile).border()) {
            let missing = wanted - search.visited;
            let mut loose = start().heeding_only(period);
            if self.budget.left() > 0 && self.advance(&mut loose, missing, TRIAL_WORK).is_ok() {
                wanted = missing & loose.visited;
            }
        }
        self.partial |= self.advance(&mut search, wanted, MAX_WORK).is_err();
        search.visited
    }

    /// Carries a search on until it has been on every tile `wanted`, or on all that it can.
    fn advance(
        &mut self,
        search: &mut Search,
        wanted: Cells,
        work: usize,
    ) -> Result<(), Exhausted> {
        let granted = self.budget.left().clamp(LEAST_WORK, work);
        let mut budget = Budget::of(granted);
        let mut outcome = Ok(());
        while !(wanted - search.visited).is_empty() {
            match search.next_arrival(&mut budget) {
                Ok(Some(_)) => continue,
                Err(Exhausted) if !(wanted - search.visited).is_empty() => outcome = Err(Exhausted),
                Ok(None) | Err(Exhausted) => {}
            }
            break;
        }
        // The least grant may overdraw the stage, which then has nothing left.
        _ = self.budget.spend(granted - budget.left());
        outcome
    }
}
