//! What can be said of a level with the clock left out.

use std::sync::{Arc, OnceLock};

use super::Margin;
use super::queue::Queue;
use crate::district::{CELLS, Cells, Dir, Grid, Metal, Pos, Tile};
use crate::sim::{Inventory, Keys, Level, Passability, Push, Tick};

/// The time to a place that cannot be reached.
pub const NEVER: Tick = u32::MAX as Tick;
/// Longer than any search can run, and small enough to add to a time.
const MAX_PERIOD: Tick = 1 << 40;

/// Whether entering a cracked wall costs the time to break it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WallCost {
    Paid,
    Waived,
}

/// A time for each tile and set of keys.
#[derive(Debug)]
pub struct Times([Grid<u32>; 4]);

impl Times {
    /// The time for a tile and some keys.
    pub fn at(&self, pos: Pos, keys: Keys) -> Tick {
        self.0[keys.index()][pos].into()
    }

    /// The time for a tile, with whichever keys serve best.
    pub fn least(&self, pos: Pos) -> Tick {
        Keys::SETS
            .into_iter()
            .map(|keys| self.at(pos, keys))
            .min()
            .unwrap_or(NEVER)
    }
}

/// A level's safe tiles, zones of hazards and least travelling times.
#[derive(Debug)]
pub struct Terrain {
    pub level: Arc<Level>,
    /// The keys that lie somewhere and open something. No other is worth telling apart.
    pub useful: Keys,
    pub cracked: Cells,
    /// The room for error that every search must leave; none, unless it is set.
    pub margin: Margin,
    /// Side-connected tiles on which Pip may be unable to wait, and the time in which all of them
    /// repeat.
    zones: Vec<(Cells, Tick)>,
    periods: Grid<Tick>,
    safe_tiles: [Cells; 4],
    /// For each set of keys, a bit for each way that Pip can step from a tile at some time.
    exits: [Grid<u8>; 4],
    to_portal: [OnceLock<Times>; 2],
}

impl Terrain {
    /// Surveys a level.
    pub fn new(level: Arc<Level>) -> Self {
        let locks = level
            .tiles
            .find(|tile| matches!(tile, Tile::Key(_) | Tile::Gate(_)));
        let has = |tile| locks.iter().any(|pos| level.tiles[pos] == tile);
        let useful: Keys = Metal::ALL
            .into_iter()
            .filter(|&it| has(Tile::Key(it)) && has(Tile::Gate(it)))
            .collect();
        let dynamic: Cells = Pos::all().filter(|&pos| level.is_dynamic(pos)).collect();

        let zones: Vec<(Cells, Tick)> = dynamic
            .groups()
            .map(|zone| (zone, common_period(&level, zone, 1)))
            .collect();
        let mut periods = Grid::filled(1);
        for &(zone, period) in &zones {
            for pos in zone.iter() {
                periods[pos] = period;
            }
        }
        let mut safe_tiles = [Cells::NONE; 4];
        let mut exits = [const { Grid::filled(0) }; 4];
        for keys in Keys::SETS.into_iter().filter(|&keys| useful.includes(keys)) {
            let inventory = Inventory {
                keys,
                broken: Cells::NONE,
            };
            let floor: Cells = Pos::all()
                .filter(|&pos| level.passability(pos, &inventory) != Passability::Shut)
                .collect();
            safe_tiles[keys.index()] =
                floor - dynamic.filter(|pos| !level.can_wait(pos, &inventory));
            for pos in floor.iter() {
                exits[keys.index()][pos] = match level.push(pos, &inventory) {
                    Some(Push::Always(dir)) => 1 << dir as u8,
                    _ => pos
                        .neighbours()
                        .filter(|&(_, to)| floor.contains(to))
                        .map(|(dir, _)| 1 << dir as u8)
                        .sum(),
                };
            }
        }
        let cracked = level.find(Tile::Cracked);
        Self {
            level,
            useful,
            cracked,
            margin: Margin::default(),
            zones,
            periods,
            safe_tiles,
            exits,
            to_portal: Default::default(),
        }
    }

    /// The tiles where Pip can wait for ever while no wall is broken, and the cracked walls.
    pub const fn safe_tiles(&self, keys: Keys) -> Cells {
        self.safe_tiles[keys.index()]
    }

    /// The time in which the hazards around a tile repeat; 1 if there are none.
    pub fn period(&self, pos: Pos) -> Tick {
        self.periods[pos]
    }

    /// The time in which all the hazards that bear on some tiles repeat.
    pub fn period_of(&self, tiles: Cells) -> Tick {
        self.zones
            .iter()
            .filter(|(zone, _)| !(*zone & tiles).is_empty())
            .fold(1, |all, &(_, period)| lcm(all, period))
    }

    /// Every tile of the zones that some tiles lie in.
    pub fn zones_of(&self, tiles: Cells) -> Cells {
        let zones = self.zones.iter().map(|&(zone, _)| zone);
        zones
            .filter(|&zone| !(zone & tiles).is_empty())
            .fold(Cells::NONE, |all, zone| all | zone)
    }

    /// The tiles that an escape of at most `ticks` could pass.
    pub fn near_escape(&self, core: Pos, ticks: Tick) -> Cells {
        let from_core = self.times_from(self.key_sets().map(|keys| (core, keys)), WallCost::Waived);
        let to_portal = self.to_portal(WallCost::Waived);
        Pos::all()
            .filter(|&pos| {
                self.key_sets()
                    .any(|keys| from_core.at(pos, keys) + to_portal.at(pos, keys) <= ticks)
            })
            .collect()
    }

    fn key_sets(&self) -> impl Iterator<Item = Keys> + use<> {
        let useful = self.useful;
        Keys::SETS
            .into_iter()
            .filter(move |&keys| useful.includes(keys))
    }

    /// The useful keys that Pip holds after arriving on a tile.
    pub fn keys_after(&self, keys: Keys, pos: Pos) -> Keys {
        keys.after(self.level.tiles[pos]).common(self.useful)
    }

    /// What a conveyor points at.
    pub fn faced(&self, pos: Pos) -> Option<Pos> {
        let Tile::Conveyor(dir) = self.level.tiles[pos] else {
            return None;
        };
        pos.step(dir)
    }

    /// The cracked wall whose breaking would set a conveyor going.
    pub fn faced_wall(&self, pos: Pos) -> Option<Pos> {
        self.faced(pos).filter(|&wall| self.cracked.contains(wall))
    }

    /// Whether Pip can step one way from a tile at some time.
    pub fn can_step(&self, from: Pos, dir: Dir, keys: Keys) -> bool {
        self.exits[keys.index()][from] >> dir as u8 & 1 == 1
    }

    /// The tiles that Pip could arrive on next, timing aside.
    pub fn next(&self, from: Pos, keys: Keys) -> impl Iterator<Item = Pos> + '_ {
        let steps = from
            .neighbours()
            .filter(move |&(dir, _)| self.can_step(from, dir, keys));
        steps.map(|(_, to)| to).chain(self.ride(from))
    }

    fn ride(&self, from: Pos) -> Option<Pos> {
        self.level
            .track(from)
            .filter(|track| track.rest(from).is_some())
            .map(|track| track.other_end(from))
    }

    /// The least that a step or a ride can take.
    fn least_ticks(&self, from: Pos, to: Pos, wall_cost: WallCost) -> Tick {
        match self.level.track(from) {
            Some(track) if track.tiles.contains(to) => track.travel,
            _ if wall_cost == WallCost::Paid && self.cracked.contains(to) => {
                self.level.step_ticks(from, to) + self.level.rules.break_wall.get()
            }
            _ => self.level.step_ticks(from, to),
        }
    }

    /// The least times from some places, if no hazard ever held Pip up.
    pub fn times_from(
        &self,
        starts: impl Iterator<Item = (Pos, Keys)>,
        wall_cost: WallCost,
    ) -> Times {
        spread(starts, |from, keys, reach| {
            for to in self.next(from, keys) {
                reach(
                    self.level.landing(to),
                    self.keys_after(keys, to),
                    self.least_ticks(from, to, wall_cost),
                );
            }
        })
    }

    /// The least times to any of some tiles, if no hazard ever held Pip up.
    pub fn times_to(&self, goals: Cells, wall_cost: WallCost) -> Times {
        spread(
            goals
                .iter()
                .flat_map(|goal| self.key_sets().map(move |keys| (goal, keys))),
            |landing, after, reach| {
                let to = self.level.landing(landing);
                for keys in self
                    .key_sets()
                    .filter(|&keys| self.keys_after(keys, to) == after)
                {
                    let steps = to
                        .neighbours()
                        .filter(|&(dir, from)| self.can_step(from, dir.opposite(), keys));
                    for from in steps.map(|(_, from)| from).chain(self.ride(to)) {
                        reach(from, keys, self.least_ticks(from, to, wall_cost));
                    }
                }
            },
        )
    }

    /// The least times to the portal, if no hazard ever held Pip up.
    pub fn to_portal(&self, wall_cost: WallCost) -> &Times {
        let wall_cost = if self.cracked.is_empty() {
            WallCost::Waived
        } else {
            wall_cost
        };
        self.to_portal[wall_cost as usize]
            .get_or_init(|| self.times_to(self.level.portal.into_iter().collect(), wall_cost))
    }
}

/// Dijkstra's search.
fn spread(
    starts: impl Iterator<Item = (Pos, Keys)>,
    next: impl Fn(Pos, Keys, &mut dyn FnMut(Pos, Keys, Tick)),
) -> Times {
    let mut times = [const { Grid::filled(u32::MAX) }; 4];
    let mut open = Queue::with_capacity(CELLS);
    for (pos, keys) in starts {
        times[keys.index()][pos] = 0;
        open.push(0, 0, (0, pos, keys));
    }
    while let Some((time, pos, keys)) = open.pop() {
        if time == times[keys.index()][pos] {
            next(pos, keys, &mut |pos, keys, ticks| {
                let known = &mut times[keys.index()][pos];
                let time = time + ticks as u32;
                if time < *known {
                    *known = time;
                    open.push(time.into(), 0, (time, pos, keys));
                }
            });
        }
    }
    Times(times)
}

/// The least multiple of `period` in which the hazards on some tiles repeat.
pub fn common_period(level: &Level, tiles: Cells, period: Tick) -> Tick {
    let cycles = tiles.iter().filter_map(|pos| level.cycle(pos));
    cycles.fold(period, |all, cycle| lcm(all, cycle.period))
}

/// The least common multiple, or [`MAX_PERIOD`] if that is less.
pub fn lcm(a: Tick, b: Tick) -> Tick {
    let mut divisor = a;
    let mut rest = b;
    while rest != 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    (a / divisor).saturating_mul(b).min(MAX_PERIOD)
}
