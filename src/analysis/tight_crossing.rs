//! The warning that Pip cannot win without a crossing that leaves next to no room for error.
//!
//! The maze is solved again with the tight runs of its solution turning deadly a little early. If
//! it can still be won, by crossings that are not tight, nothing is said.

use std::sync::Arc;

use super::gap::run_tiles;
use super::proof::{self, Budget, Crossings, Exhausted, Graph, Margin, Route, Terrain};
use super::{Code, Problem};
use crate::district::{Cells, Tile};
use crate::sim::{BEAT, Inventory, Tick, seconds};

/// The least gap that a crossing on the only route should leave.
pub const MIN_GAP: Tick = 2 * BEAT;
/// How often the maze may be solved again, to find a way round and then to name the culprits.
const MAX_ROUNDS: usize = 4;

/// The problem, if it is proved that every win needs a tight crossing. `solution` is any win.
pub fn find(terrain: &Terrain, solution: &Route, seeds_required: usize) -> Option<Problem> {
    let mut runs = tight_runs(terrain, solution);
    let mut all = Cells::NONE;
    for _ in 0..MAX_ROUNDS {
        if (runs - all).is_empty() {
            return None;
        }
        all |= runs;
        match solve_with_margin(terrain, all, seeds_required).ok()? {
            Some(other) => runs = tight_runs(terrain, &other),
            None => {
                let message = format!(
                    "Every win needs a crossing here that leaves under {:.1} s for error. Keep the \
                     hazards off for longer, or open another way.",
                    seconds(MIN_GAP)
                );
                let tiles = culprits(terrain, all, seeds_required);
                return Some(Problem::new(Code::TightCrossing, tiles, message));
            }
        }
    }
    None
}

/// Of some runs that together bar every win, those that do so alone, or else them all.
fn culprits(terrain: &Terrain, runs: Cells, seeds_required: usize) -> Cells {
    let count = runs.groups().count();
    if count == 1 || count > 2 * MAX_ROUNDS {
        return runs;
    }
    let mut culprits = Cells::NONE;
    for run in runs.groups() {
        if solve_with_margin(terrain, run, seeds_required) == Ok(None) {
            culprits |= run;
        }
    }
    if culprits.is_empty() { runs } else { culprits }
}

/// The runs of hazards on those crossings of a route that are tight whenever they are made.
fn tight_runs(terrain: &Terrain, route: &Route) -> Cells {
    let level = &terrain.level;
    let hazards = level.tiles.find(Tile::can_kill);
    let mut careful = Crossings::with_margin(
        terrain,
        Margin {
            hazards,
            ticks: MIN_GAP,
        },
    );
    let mut inventory = Inventory::default();
    let mut runs = Cells::NONE;
    let mut first = 0;
    for (index, last) in route.moves.iter().enumerate() {
        if !terrain.safe_tiles(inventory.keys).contains(last.to) {
            continue;
        }
        let moves = &route.moves[first..=index];
        let passed = moves.iter().map(|step| step.to).collect::<Cells>() & hazards;
        let from = moves[0].from;
        if !passed.is_empty() && from != last.to {
            let crossing = careful.from(from, inventory.keys);
            let reached = crossing.tiles | (crossing.if_broken & inventory.broken);
            if !reached.contains(last.to) && !careful.partial {
                for pos in passed.iter() {
                    runs |= run_tiles(level, pos);
                }
            }
        }
        inventory.keys = terrain.keys_after(inventory.keys, last.to);
        inventory.broken |= Cells::of(last.to) & terrain.cracked;
        first = index + 1;
    }
    runs
}

/// A win that leaves the least gap at each of `hazards`, or `None` if it is proved that none does.
fn solve_with_margin(
    terrain: &Terrain,
    hazards: Cells,
    seeds_required: usize,
) -> Result<Option<Route>, Exhausted> {
    let mut terrain = Terrain::new(Arc::clone(&terrain.level));
    terrain.margin = Margin {
        hazards,
        ticks: MIN_GAP,
    };
    let mut crossings = Crossings::new(&terrain);
    let spawn = terrain.level.find(Tile::Spawn);
    let graph = Graph::explore(
        &mut crossings,
        spawn,
        Inventory::default(),
        Cells::NONE,
        &mut Budget::stage(),
    )?;
    match proof::solve(&mut crossings, &graph, seeds_required)? {
        None if crossings.partial => Err(Exhausted),
        answer => Ok(answer),
    }
}
