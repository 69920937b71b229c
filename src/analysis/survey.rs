//! Maps of a district's shape, for the overlays.

use std::cmp::Ordering;
use std::sync::Arc;

use super::proof::{NEVER, Terrain, WallCost};
use crate::district::{CENTRE, Cells, Grid, Pos, Tile};
use crate::sim::{Keys, Level, Tick};

/// Maps and counts of a district's shape.
#[derive(Clone, Debug)]
pub struct Survey {
    /// The least time from the spawn, if no hazard holds Pip up.
    pub from_spawn: Grid<Option<Tick>>,
    /// Tiles that lie on no loop and between no two loops: one enemy can corner Pip there.
    pub dead_ends: Cells,
    /// Other tiles on which one enemy cuts the maze in two.
    pub choke_points: Cells,
    /// The seeds on the left, the centre column and the right.
    pub seeds: [usize; 3],
}

impl Survey {
    /// Surveys a level.
    pub fn new(level: &Arc<Level>) -> Self {
        let terrain = Terrain::new(Arc::clone(level));
        let times = terrain.times_from(
            level
                .spawn
                .into_iter()
                .map(|spawn| (spawn, Keys::default())),
            WallCost::Paid,
        );
        let from_spawn = Grid::from_fn(|pos| {
            Some(times.least(pos).min(times.least(level.landing(pos)))).filter(|&it| it != NEVER)
        });

        let dead_ends = dead_ends(level);
        let links = links(level);
        let looped = floor(level) - dead_ends;
        let side = |wanted| {
            level
                .seeds
                .filter(|pos| pos.x().cmp(&CENTRE) == wanted)
                .len()
        };
        Self {
            from_spawn,
            dead_ends,
            choke_points: looped.filter(|pos| cuts(pos, looped, &links)),
            seeds: [Ordering::Less, Ordering::Equal, Ordering::Greater].map(side),
        }
    }
}

/// The tiles that Pip could ever be on.
fn floor(level: &Level) -> Cells {
    let is_floor = |&pos: &Pos| {
        level.tiles[pos] != Tile::Wall
            && (!level.tiles[pos].is_track() || level.track(pos).is_some())
    };
    Pos::all().filter(is_floor).collect()
}

/// Each tile's neighbours, a pad's partner included.
fn links(level: &Level) -> Grid<Cells> {
    Grid::from_fn(|pos| (Cells::of(pos).border() | Cells::of(level.landing(pos))) - Cells::of(pos))
}

/// The floor that is left out when only loops, and the ways between them, are kept.
pub(super) fn dead_ends(level: &Level) -> Cells {
    let floor = floor(level);
    let links = links(level);
    let mut looped = floor;
    while let ends = looped.filter(|pos| (links[pos] & looped).len() < 2)
        && !ends.is_empty()
    {
        looped = looped - ends;
    }
    floor - looped
}

/// Whether some of a tile's neighbours are joined only through it.
fn cuts(pos: Pos, floor: Cells, links: &Grid<Cells>) -> bool {
    let sides = links[pos] & floor;
    let rest = floor - Cells::of(pos);
    let mut joined: Cells = sides.first().into_iter().collect();
    let mut edge = joined;
    while !edge.is_empty() && !(sides - joined).is_empty() {
        edge = (edge.iter().fold(Cells::NONE, |all, pos| all | links[pos]) & rest) - joined;
        joined |= edge;
    }
    !(sides - joined).is_empty()
}
