//! The moves that lead from one label to the next.

use super::{FOR_EVER, Label, Search, Task, Via};
use crate::district::Dir;
use crate::sim::{Inventory, Passability, Push, Tick};

impl Search<'_> {
    /// Adds every move from a label.
    pub(super) fn expand(&mut self, id: u32, label: Label) {
        let level = &*self.terrain.level;
        let Label { first, last, .. } = label;
        let pos = level.landing(label.tile);
        match level.push(pos, &self.inventories[label.inventory as usize]) {
            Some(Push::During(pushed, _)) if label.waits => {
                for dir in Dir::ALL {
                    if dir == pushed {
                        self.depart(id, dir, last + 1, last + 1)
                    } else {
                        self.depart(id, dir, first, last)
                    }
                }
            }
            Some(Push::Always(dir) | Push::During(dir, _)) => self.depart(id, dir, first, last),
            None => {
                // A window closes at `last`, and the first half of the step must be over by then.
                let latest = if last == FOR_EVER {
                    last
                } else {
                    last.saturating_sub(level.half_step(pos))
                };
                let keys = self.inventories[label.inventory as usize].keys;
                let back = label
                    .via
                    .filter(|via| self.is_needless_return(&label, via.parent))
                    .and_then(|via| via.dir);
                for dir in Dir::ALL {
                    if self.terrain.can_step(pos, dir, keys) && Some(dir.opposite()) != back {
                        self.depart(id, dir, first, latest);
                    }
                }
                if let Some(track) = level.track(pos) {
                    let first = last + track.travel;
                    let via = Some(Via {
                        parent: id,
                        dir: None,
                        breaks: false,
                    });
                    self.add(Label {
                        first,
                        last: last + track.period() / 2,
                        tile: track.other_end(pos),
                        via,
                        ..label
                    });
                }
            }
        }
    }

    /// Whether stepping straight back gains nothing: on the way to the portal, he could have waited
    /// there.
    fn is_needless_return(&self, label: &Label, parent: u32) -> bool {
        let parent = &self.labels[parent as usize];
        let tiles = &self.terrain.level.tiles;
        let uses_no_pad = !tiles[label.tile].is_pad() && !tiles[parent.tile].is_pad();
        self.aimed && parent.last == FOR_EVER && parent.inventory == label.inventory && uses_no_pad
    }

    /// Steps one way at any tick from `first` to `last`.
    pub(super) fn depart(&mut self, parent: u32, dir: Dir, mut first: Tick, mut last: Tick) {
        let terrain = self.terrain;
        let level = &*self.terrain.level;
        let Label {
            tile,
            inventory: mut inventory_id,
            ..
        } = self.labels[parent as usize];
        let from = level.landing(tile);
        let inventory = &self.inventories[inventory_id as usize];
        let Some(to) = from.step(dir).filter(|&to| !self.avoided.contains(to)) else {
            return;
        };
        let breaks = match level.passability(to, inventory) {
            Passability::Shut => return,
            Passability::Open => false,
            Passability::Cracked => !self.walls.free.contains(to),
        };
        first += if breaks {
            level.rules.break_wall.get()
        } else {
            0
        };
        if last == FOR_EVER {
            last = first + self.period.unwrap_or(terrain.period(to)) - 1;
        }
        let keys = terrain.keys_after(inventory.keys, to);
        if keys != inventory.keys || breaks {
            let after = Inventory {
                keys,
                broken: self.walls.after(inventory, to, terrain.cracked),
            };
            if after != *inventory {
                inventory_id = self.intern(after);
            }
        }

        // Of the departures, take the first run that all meet the same fate on arrival.
        let lead = level.step_ticks(from, to);
        let mut until = last;
        let mut stay = None;
        if let Some(cycle) = level.cycle(to) {
            let cycle = self.margin.apply(to, cycle);
            let safe = level.departures_within(cycle, from, to);
            if !safe.ever_opens() {
                return;
            }
            if let Some(period) = self.period
                && self.is_loose
                && !period.is_multiple_of(cycle.period)
                && level.tiles[to].takes_rhythm()
            {
                // Staying for longer than it takes to leave at every phase gains nothing.
                let enough =
                    first + lead + period + level.half_step(to) + level.rules.break_wall.get();
                stay = Some(enough.min(last + level.half_step(from) + cycle.length()));
            } else {
                let opening = safe.opening(first);
                first = opening.start;
                until = opening.end - 1;
                stay = Some(cycle.opening(first + lead - 1).end);
            }
        } else if !self.stops.contains(to) {
            match level.push(to, &self.inventories[inventory_id as usize]) {
                None => stay = Some(FOR_EVER),
                Some(Push::Always(_)) => {}
                Some(Push::During(_, cycle)) => match cycle.opening(first + lead) {
                    pushing if pushing.start == first + lead => until = pushing.end - 1 - lead,
                    pushing => {
                        until = pushing.start - 1 - lead;
                        stay = Some(pushing.start - 1);
                    }
                },
            }
        }
        if first > last {
            return;
        }
        let label = Label {
            first: first + lead,
            last: stay.unwrap_or(until.min(last) + lead),
            inventory: inventory_id,
            tile: to,
            waits: stay.is_some(),
            via: Some(Via {
                parent,
                dir: Some(dir),
                breaks,
            }),
        };
        if until < last {
            self.schedule(
                &label,
                until + 1 + lead,
                Task::Depart(parent, dir, until + 1, last),
            );
        }
        self.add(label);
    }
}
