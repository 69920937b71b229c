//! How much room for error a run of hazards leaves.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::fmt;
use std::sync::Arc;

use super::proof::{Budget, Exhausted, Margin, Route, Search, Terrain, Walls};
use crate::district::{Cells, Dir, Pos, Tile};
use crate::sim::{Inventory, Level, Tick, seconds};

/// What one search may spend. About twenty are made, and they must fit in a frame.
const SEARCH_WORK: usize = 3000;

/// How late Pip can be, on his best way across, and still come through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    /// He cannot cross this way.
    Never,
    /// So many ticks. With none, he must set out on one exact tick.
    Exactly(Tick),
    /// So many ticks or more: the hazards repeat too seldom to try every phase.
    AtLeast(Tick),
    /// No crossing was found, and the hazards repeat too seldom to rule one out.
    Unknown,
}

impl fmt::Display for Gap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Rounded down, so that a gap that is warned of never shows as wide enough.
        let tenths = |ticks| (seconds(ticks * 10)).floor() / 10.0;
        match *self {
            Self::Never => f.write_str("no gap"),
            Self::Exactly(0) => f.write_str("a gap of one tick"),
            Self::Exactly(ticks) => write!(f, "a gap of {:.1} s", tenths(ticks)),
            Self::AtLeast(ticks) => write!(f, "a gap of {:.1} s or more", tenths(ticks)),
            Self::Unknown => f.write_str("no gap found"),
        }
    }
}

/// One direction of crossing a run, between two tiles on which Pip can wait.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Passage {
    pub from: Pos,
    pub to: Pos,
    pub gap: Gap,
    /// The first crossing that has the whole gap to spare, timed from the start of a run.
    pub route: Option<Route>,
}

/// Vents, lasers and crystals that touch, and the way across them through one of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HazardRun {
    pub tiles: Cells,
    /// The way across and the way back, the first starting earlier in reading order. `None` in a
    /// dead end.
    pub passages: Option<[Passage; 2]>,
}

impl HazardRun {
    /// The run that a tile is in, if it is a vent, a laser or a crystal. Pip is taken to hold every
    /// key, and to cross straight through the tile where he can.
    pub fn at(level: &Arc<Level>, pos: Pos) -> Option<Self> {
        if !level.tiles[pos].can_kill() {
            return None;
        }
        let terrain = Terrain::new(Arc::clone(level));
        let passages = path_through(&terrain, pos).map(|path| {
            let first = path[0].min(path[path.len() - 1]);
            let last = path[0].max(path[path.len() - 1]);
            let tiles = path.into_iter().collect();
            [
                passage(&terrain, first, last, tiles),
                passage(&terrain, last, first, tiles),
            ]
        });
        Some(Self {
            tiles: run_tiles(level, pos),
            passages,
        })
    }
}

impl fmt::Display for HazardRun {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.passages {
            None => f.write_str("no way across"),
            Some([there, back]) if there.gap == back.gap => write!(f, "{} either way", there.gap),
            Some([there, back]) => write!(
                f,
                "{} from {}, {} from {}",
                there.gap, there.from, back.gap, back.from
            ),
        }
    }
}

/// The hazard on a tile, and all that touch it.
pub(super) fn run_tiles(level: &Level, pos: Pos) -> Cells {
    Cells::flood(pos, |pos| level.tiles[pos].can_kill())
}

/// Finds the widest margin with which Pip can cross by `path`, by halving.
fn passage(terrain: &Terrain, from: Pos, to: Pos, path: Cells) -> Passage {
    let level = &terrain.level;
    let hazards = path.filter(|pos| level.tiles[pos].can_kill());
    let inventory = Inventory {
        keys: terrain.useful,
        broken: Cells::NONE,
    };
    let cross = |ticks| {
        Search::crossing(terrain, from, inventory, 0, Walls::default())
            .with_margin(Margin { hazards, ticks })
            .keeping_to(path)
            .route_to(to, &mut Budget::of(SEARCH_WORK))
    };
    let without_route = |gap| Passage {
        from,
        to,
        gap,
        route: None,
    };
    let mut route = match cross(0) {
        Ok(Some(route)) => route,
        Ok(None) => return without_route(Gap::Never),
        Err(Exhausted) => return without_route(Gap::Unknown),
    };
    let windows = hazards.iter().filter_map(|pos| level.cycle(pos));
    let mut enough = 0;
    let mut too_much = windows.map(|cycle| cycle.length()).max().unwrap_or(0);
    let mut is_proved = true;
    while enough + 1 < too_much {
        let ticks = enough.midpoint(too_much);
        match cross(ticks) {
            Ok(Some(wider)) => {
                enough = ticks;
                route = wider;
            }
            failure => {
                too_much = ticks;
                is_proved = failure.is_ok();
            }
        }
    }
    let gap = if is_proved {
        Gap::Exactly(enough)
    } else {
        Gap::AtLeast(enough)
    };
    Passage {
        from,
        to,
        gap,
        route: Some(route),
    }
}

/// The tiles from one safe tile through `pos` to another: the shortest straight line if there is
/// one, and otherwise the way whose ends lie furthest apart.
fn path_through(terrain: &Terrain, pos: Pos) -> Option<Vec<Pos>> {
    let level = &terrain.level;
    let safe = terrain.safe_tiles(terrain.useful);
    let is_unsafe = |pos| level.is_dynamic(pos) && !safe.contains(pos);
    let join = |back: &[Pos], ahead: &[Pos]| -> Vec<Pos> {
        back.iter()
            .rev()
            .chain([&pos])
            .chain(ahead)
            .copied()
            .collect()
    };
    let ray = |dir| {
        let mut tiles = vec![pos.step(dir)?];
        while is_unsafe(tiles[tiles.len() - 1]) {
            tiles.push(tiles[tiles.len() - 1].step(dir)?);
        }
        let end = tiles[tiles.len() - 1];
        (safe.contains(end) && level.tiles[end] != Tile::Cracked).then_some(tiles)
    };
    let straight = [Dir::Right, Dir::Down]
        .into_iter()
        .filter_map(|dir| Some(join(&ray(dir.opposite())?, &ray(dir)?)))
        .min_by_key(Vec::len);
    if straight.is_some() {
        return straight;
    }
    let legs: Vec<Vec<Pos>> = pos
        .neighbours()
        .filter_map(|(_, first)| way_out(pos, first, safe, is_unsafe))
        .collect();
    let mut paths = Vec::new();
    for (index, back) in legs.iter().enumerate() {
        for ahead in legs[index + 1..]
            .iter()
            .filter(|ahead| ahead.last() != back.last())
        {
            paths.push(join(back, ahead));
        }
    }
    paths
        .into_iter()
        .min_by_key(|path| Reverse(path[0].manhattan(path[path.len() - 1])))
}

/// The shortest way from `pos` by its neighbour `first` to a safe tile, without `pos` itself.
fn way_out(pos: Pos, first: Pos, safe: Cells, is_unsafe: impl Fn(Pos) -> bool) -> Option<Vec<Pos>> {
    let mut seen = Cells::from_iter([pos, first]);
    let mut open = VecDeque::from([vec![first]]);
    while let Some(way) = open.pop_front() {
        let end = way[way.len() - 1];
        if safe.contains(end) {
            return Some(way);
        }
        for (_, next) in end.neighbours() {
            if is_unsafe(end) && seen.insert(next) {
                open.push_back([&way[..], &[next]].concat());
            }
        }
    }
    None
}
