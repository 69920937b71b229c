//! The run from the core to the portal.

use std::collections::VecDeque;

use super::{Budget, Exhausted, Route, Search, Terrain, WallCost, Walls};
use crate::district::{Cells, Pos, Tile, Timer};
use crate::sim::{BEAT, Inventory, Keys, Tick, timer_ticks};

/// The figures cover starts in the first minute, beat by beat.
const STARTS: Tick = 600;

/// The quickest and the slowest of the fastest escapes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Figures {
    pub best: Route,
    pub worst: Route,
    /// The keys that the best escape starts with.
    pub keys: Keys,
}

/// The search for escapes, with what it has learnt about which walls matter.
pub struct Escape<'a> {
    terrain: &'a Terrain,
    core: Pos,
    portal: Pos,
    /// Sharpened whenever a route is caught profiting from a wall that it did not track.
    walls: Walls,
}

impl<'a> Escape<'a> {
    /// A search for a level that has a core and a portal. `reached` is all that Pip can get to,
    /// which tells the keys that he might yet find.
    pub fn new(terrain: &'a Terrain, reached: Cells) -> Option<Self> {
        let until_keys = reached
            .iter()
            .fold(Keys::default(), |keys, pos| terrain.keys_after(keys, pos));
        // A broken wall that sets a conveyor going may hinder Pip, so it cannot be granted him.
        let faced: Cells = Pos::all()
            .filter_map(|pos| terrain.faced_wall(pos))
            .collect();
        let walls = Walls {
            until_keys,
            assumed: terrain.cracked - faced,
            ..Walls::default()
        };
        Some(Self {
            terrain,
            core: terrain.level.core?,
            portal: terrain.level.portal?,
            walls,
        })
    }

    /// The fastest escape that starts at `time` with one of `inventories`, if it ends by
    /// `deadline`.
    pub fn fastest(
        &mut self,
        inventories: &[Inventory],
        time: Tick,
        deadline: Tick,
        budget: &mut Budget,
    ) -> Result<Option<Route>, Exhausted> {
        loop {
            let search = Search::to_portal(
                self.terrain,
                self.core,
                inventories,
                time,
                self.walls,
                deadline,
            );
            let Some(route) = search.route_to(self.portal, budget)? else {
                return Ok(None);
            };
            let mut broken = inventories[0].broken;
            let mut forgotten = Cells::NONE;
            let mut unpaid = Cells::NONE;
            for step in &route.moves {
                let met = [
                    self.terrain.faced_wall(step.from),
                    (step.pushing > 0).then_some(step.to),
                ];
                forgotten |= met.into_iter().flatten().collect::<Cells>() & broken;
                if self.terrain.cracked.contains(step.to)
                    && broken.insert(step.to)
                    && step.pushing == 0
                {
                    unpaid.insert(step.to);
                }
            }
            if (forgotten - self.walls.remembered).is_empty() && unpaid.is_empty() {
                return Ok(Some(route));
            }
            self.walls.remembered |= forgotten;
            self.walls.assumed = self.walls.assumed - unpaid;
        }
    }

    /// The best and the worst escape, or `None` when none fits the longest timer. `key_sets` are
    /// those that Pip can bring to the core.
    pub fn figures(
        &mut self,
        key_sets: &[Keys],
        reached: Cells,
        budget: &mut Budget,
    ) -> Result<Option<Figures>, Exhausted> {
        let terrain = self.terrain;
        let level = &*self.terrain.level;
        // One more key is never worse, unless its gate was holding a conveyor back.
        let faces_gate = |pos| {
            terrain
                .faced(pos)
                .is_some_and(|faced| matches!(level.tiles[faced], Tile::Gate(_)))
        };
        let keys_can_hurt = reached.iter().any(faces_gate);
        let is_bettered = |keys: Keys| {
            key_sets
                .iter()
                .any(|&other| other != keys && other.includes(keys))
        };
        let inventories: Vec<Inventory> = (key_sets
            .iter()
            .filter(|&&keys| keys_can_hurt || !is_bettered(keys)))
        .map(|&keys| Inventory {
            keys,
            broken: Cells::NONE,
        })
        .collect();
        let wall_cost = |keys: Keys| {
            if keys.includes(self.walls.until_keys) {
                WallCost::Paid
            } else {
                WallCost::Waived
            }
        };
        let floor = inventories
            .iter()
            .map(|inventory| {
                terrain
                    .to_portal(wall_cost(inventory.keys))
                    .at(self.core, inventory.keys)
            })
            .min()
            .unwrap_or(0);

        let longest = timer_ticks(Timer::MAX);
        let Some(first) = self.fastest(&inventories, 0, STARTS * BEAT + longest, budget)? else {
            return Ok(None);
        };
        let mut best = first.clone();
        let mut worst = first.clone();

        // Starting later never arrives earlier, so two starts bound all those between them.
        let sample = |route: &Route| Sample {
            start: route.start,
            end: route.end(),
            slack: route.slack(level),
        };
        let mut trodden = first.tiles();
        let mut gaps = VecDeque::new();
        let mut latest = sample(&first);
        let mut covered = BEAT;
        loop {
            let Some((early, late)) = gaps.pop_front() else {
                // The routes found repeat with their own hazards, so no later start is worse. A
                // better route would repeat with the hazards that lie near enough to the shortest
                // way.
                let nearby = (best.duration() > floor)
                    .then(|| terrain.near_escape(self.core, best.duration()));
                let needed = terrain
                    .period_of(trodden)
                    .max(terrain.period_of(nearby.unwrap_or_default()))
                    .min(STARTS * BEAT);
                if needed <= covered {
                    break;
                }
                gaps.push_back((
                    latest,
                    Sample {
                        start: needed,
                        end: Tick::MAX,
                        slack: 0,
                    },
                ));
                covered = needed;
                continue;
            };
            let from = early.start + BEAT;
            let to = late.start - BEAT;
            let may_be_worse =
                || to - early.start > early.slack && late.end - from > worst.duration();
            let may_be_better = || early.end.saturating_sub(to).max(floor) < best.duration();
            if from > to || !(may_be_worse() || may_be_better()) {
                continue;
            }
            let unknown = if may_be_better() {
                from
            } else {
                from.max(early.start + early.slack)
            };
            let start = (unknown + to) / 2 / BEAT * BEAT;
            let route = self
                .fastest(&inventories, start, late.end, budget)?
                .ok_or(Exhausted)?;
            gaps.extend([(early, sample(&route)), (sample(&route), late)]);
            trodden |= route.tiles();
            if start > latest.start {
                latest = sample(&route);
            }
            if route.duration() < best.duration() {
                best = route;
            } else if route.duration() > worst.duration() {
                worst = route;
            }
        }
        let mut keys = inventories[0].keys;
        for inventory in &inventories[1..] {
            if self
                .fastest(&[*inventory], best.start, best.end(), budget)?
                .is_some()
            {
                keys = inventory.keys;
            }
        }
        Ok((best.duration() <= longest).then_some(Figures { best, worst, keys }))
    }
}

/// The fastest escape from one start.
#[derive(Clone, Copy)]
struct Sample {
    start: Tick,
    end: Tick,
    slack: Tick,
}
