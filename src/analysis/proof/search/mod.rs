//! The search with a clock: safe-interval path planning, extended to floors that cannot be waited
//! on.
//!
//! A label says that Pip can be on a tile's centre at any tick of an interval. A label is dropped
//! when it repeats an earlier one a whole cycle of its zone later, so the search ends without
//! ever expanding the cycle that all the district's hazards share.

mod moves;

use std::collections::hash_map::Entry;
use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::queue::Queue;
use super::{Budget, Exhausted, Margin, Move, NEVER, Route, Terrain, WallCost, Walls};
use crate::district::{CELLS, Cells, Dir, Pos};
use crate::sim::{Inventory, Push, Tick};

const FOR_EVER: Tick = Tick::MAX;

/// Pip's coming to a stop tile, at any tick of `times`.
#[derive(Clone, Debug)]
pub struct Arrival {
    /// Before any pad acts.
    pub tile: Pos,
    pub times: RangeInclusive<Tick>,
    label: u32,
}

#[derive(Clone, Copy)]
struct Label {
    first: Tick,
    last: Tick,
    inventory: u32,
    /// The tile arrived on, before any pad acts.
    tile: Pos,
    /// Whether he arrives at `first` and waits, rather than passing at each tick.
    waits: bool,
    via: Option<Via>,
}

#[derive(Clone, Copy)]
struct Via {
    parent: u32,
    dir: Option<Dir>,
    breaks: bool,
}

#[derive(Clone, Copy)]
enum Task {
    Expand(u32),
    /// The later departures of a label one way, which are split off only when their time comes.
    Depart(u32, Dir, Tick, Tick),
}

/// A search through time from one tile, which yields Pip's arrivals on its stop tiles.
pub struct Search<'a> {
    terrain: &'a Terrain,
    walls: Walls,
    stops: Cells,
    /// Whether to steer by the distance to the portal.
    aimed: bool,
    deadline: Tick,
    /// Stands in for the zones' own cycles.
    period: Option<Tick>,
    /// Whether a vent or laser that does not repeat in `period` goes off just as Pip comes.
    is_loose: bool,
    margin: Margin,
    /// The tiles that he may not step on.
    avoided: Cells,
    labels: Vec<Label>,
    inventories: Vec<Inventory>,
    inventory_ids: FxHashMap<Inventory, u32>,
    /// By inventory, tile and phase of the last tick: the best first tick and length.
    seen: FxHashMap<(u32, Pos, Tick), (Tick, Tick)>,
    /// By tile, what `seen` would hold for the safe tiles of the first inventory, which most labels
    /// of an escape are.
    earliest: Vec<Tick>,
    open: Queue<Task>,
    /// Every tile arrived on so far.
    pub visited: Cells,
}

impl<'a> Search<'a> {
    /// A search that goes as far as the next safe tile in every direction.
    pub fn crossing(
        terrain: &'a Terrain,
        from: Pos,
        inventory: Inventory,
        time: Tick,
        walls: Walls,
    ) -> Self {
        let inventory = Inventory {
            keys: inventory.keys.common(terrain.useful),
            ..inventory
        };
        let mut search = Self::new(terrain, terrain.safe_tiles(inventory.keys), walls);
        search.start(from, inventory, time);
        search
    }

    /// A search that makes for the portal. The first arrival is the earliest, and none is found
    /// after `deadline`.
    pub fn to_portal(
        terrain: &'a Terrain,
        from: Pos,
        inventories: &[Inventory],
        time: Tick,
        walls: Walls,
        deadline: Tick,
    ) -> Self {
        let mut search = Self {
            aimed: true,
            deadline,
            open: Queue::with_capacity(256),
            ..Self::new(terrain, terrain.level.portal.into_iter().collect(), walls)
        };
        search.labels.reserve(256);
        search.seen.reserve(32);
        search.earliest.resize(CELLS, FOR_EVER);
        for &inventory in inventories {
            search.start(from, inventory, time);
        }
        search
    }

    /// Finds arrivals all through a longer cycle, which must be a multiple of each zone's that it
    /// meets.
    pub fn throughout(self, period: Tick) -> Self {
        Self {
            period: Some(period),
            ..self
        }
    }

    /// The same search, in which each vent and laser that does not repeat in `period` goes off just as
    /// Pip comes. It finds every real arrival and more, so its routes mean nothing. `period` must be a
    /// multiple of the periods of the crystals and platforms that it meets.
    pub fn heeding_only(self, period: Tick) -> Self {
        Self {
            is_loose: true,
            ..self.throughout(period)
        }
    }

    /// The same search, leaving room for error.
    pub fn with_margin(self, margin: Margin) -> Self {
        Self { margin, ..self }
    }

    /// The same search, stepping only on some tiles.
    pub fn keeping_to(self, tiles: Cells) -> Self {
        Self {
            avoided: Pos::all().collect::<Cells>() - tiles,
            ..self
        }
    }

    fn new(terrain: &'a Terrain, stops: Cells, walls: Walls) -> Self {
        Self {
            terrain,
            walls,
            stops,
            aimed: false,
            deadline: FOR_EVER,
            period: None,
            is_loose: false,
            margin: terrain.margin,
            avoided: Cells::NONE,
            labels: Vec::new(),
            inventories: Vec::new(),
            inventory_ids: FxHashMap::default(),
            seen: FxHashMap::default(),
            earliest: Vec::new(),
            open: Queue::with_capacity(8),
            visited: Cells::NONE,
        }
    }

    fn start(&mut self, pos: Pos, inventory: Inventory, time: Tick) {
        let level = &self.terrain.level;
        let stay = match (level.cycle(pos), level.push(pos, &inventory)) {
            (Some(cycle), _) => Some(if cycle.is_open(time) {
                cycle.opening(time).end
            } else {
                time
            }),
            (_, Some(Push::During(_, cycle))) if !cycle.is_open(time) => {
                Some(cycle.opening(time).start - 1)
            }
            (_, Some(_)) => None,
            (None, None) => Some(FOR_EVER),
        };
        let inventory = self.intern(inventory);
        let last = stay.unwrap_or(time);
        let waits = stay.is_some();
        self.add(Label {
            first: time,
            last,
            inventory,
            tile: level.landing(pos),
            waits,
            via: None,
        });
    }

    /// The next arrival on a stop tile, or `None` when there are no more.
    pub fn next_arrival(&mut self, budget: &mut Budget) -> Result<Option<Arrival>, Exhausted> {
        while let Some(task) = self.open.pop() {
            let before = self.labels.len();
            match task {
                Task::Expand(id) => {
                    let label = self.labels[id as usize];
                    if self.is_stop(&label) {
                        return Ok(Some(Arrival {
                            tile: label.tile,
                            times: label.first..=label.last,
                            label: id,
                        }));
                    }
                    self.expand(id, label);
                }
                Task::Depart(id, dir, first, last) => self.depart(id, dir, first, last),
            }
            budget.spend(1 + self.labels.len() - before)?;
        }
        Ok(None)
    }

    /// The earliest route to a stop tile.
    pub fn route_to(mut self, tile: Pos, budget: &mut Budget) -> Result<Option<Route>, Exhausted> {
        while let Some(arrival) = self.next_arrival(budget)? {
            if arrival.tile == tile {
                return Ok(Some(self.route(&arrival, *arrival.times.start())));
            }
        }
        Ok(None)
    }

    /// The route that makes an arrival at one of its times.
    pub fn route(&self, arrival: &Arrival, mut time: Tick) -> Route {
        let level = &self.terrain.level;
        let mut label = self.labels[arrival.label as usize];
        let mut moves = Vec::new();
        while let Some(Via {
            parent,
            dir,
            breaks,
        }) = label.via
        {
            let parent = self.labels[parent as usize];
            let from = level.landing(parent.tile);
            let to = label.tile;
            let arrive = if label.waits { label.first } else { time };
            let ride = level.track(from).filter(|_| dir.is_none());
            time = arrive - ride.map_or_else(|| level.step_ticks(from, to), |track| track.travel);
            let pushing = if breaks {
                level.rules.break_wall.get()
            } else {
                0
            };
            moves.push(Move {
                from,
                to,
                dir,
                pushing,
                depart: time,
                arrive,
            });
            label = parent;
        }
        moves.reverse();
        Route {
            start: label.first,
            moves,
        }
    }

    fn is_stop(&self, label: &Label) -> bool {
        label.via.is_some() && self.stops.contains(label.tile)
    }

    fn add(&mut self, label: Label) {
        if label.via.is_some() {
            self.visited.insert(label.tile);
        }
        if !self.is_stop(&label) && !self.is_new(&label) {
            return;
        }
        self.schedule(&label, label.first, Task::Expand(self.labels.len() as u32));
        self.labels.push(label);
    }

    fn is_new(&mut self, label: &Label) -> bool {
        if label.last == FOR_EVER && label.inventory == 0 && self.aimed {
            let earliest = &mut self.earliest[label.tile.index()];
            let is_sooner = label.first < *earliest;
            *earliest = label.first.min(*earliest);
            return is_sooner;
        }
        let (phase, length) = match label.last {
            FOR_EVER => (FOR_EVER, 0),
            last => (
                last % self.period.unwrap_or(self.terrain.period(label.tile)),
                last - label.first,
            ),
        };
        match self.seen.entry((label.inventory, label.tile, phase)) {
            Entry::Occupied(known) if known.get().0 <= label.first && known.get().1 >= length => {
                false
            }
            entry => {
                entry.insert_entry((label.first, length));
                true
            }
        }
    }

    fn schedule(&mut self, label: &Label, time: Tick, task: Task) {
        let inventory = &self.inventories[label.inventory as usize];
        let to_go = if self.aimed {
            let pays_for_all = self.walls.free.is_empty()
                && inventory.broken.is_empty()
                && inventory.keys.includes(self.walls.until_keys);
            let bound = self.terrain.to_portal(if pays_for_all {
                WallCost::Paid
            } else {
                WallCost::Waived
            });
            bound.at(self.terrain.level.landing(label.tile), inventory.keys)
        } else {
            0
        };
        if to_go != NEVER && time + to_go <= self.deadline {
            self.open.push(time + to_go, time, task);
        }
    }

    fn intern(&mut self, inventory: Inventory) -> u32 {
        *self.inventory_ids.entry(inventory).or_insert_with(|| {
            self.inventories.push(inventory);
            self.inventories.len() as u32 - 1
        })
    }
}
