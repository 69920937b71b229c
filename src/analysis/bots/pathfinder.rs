//! Dijkstra's search on a bot's map, with buffers that are kept between searches.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::map::{Edge, Map};
use crate::analysis::proof::NodeId;

#[derive(Clone, Copy, Default)]
struct Visit {
    /// Which search wrote this, so that nothing needs clearing.
    search: u32,
    ticks: u32,
    from: NodeId,
    edge: u32,
}

#[derive(Default)]
pub struct Pathfinder {
    search: u32,
    visits: Vec<Visit>,
    /// Ticks in the high half and the node in the low, which compares fastest.
    open: BinaryHeap<Reverse<u64>>,
    /// What is left of the latest path, last way first.
    pub path: Vec<Edge>,
}

impl Pathfinder {
    /// Sets `path` to the nearest goal other than `start`, and returns the ticks to it.
    /// The tests are given the ticks to the end of the way.
    pub fn find(
        &mut self,
        map: &Map,
        start: NodeId,
        mut may_take: impl FnMut(NodeId, &Edge, u32) -> bool,
        mut is_goal: impl FnMut(NodeId, u32) -> bool,
    ) -> Option<u32> {
        self.search += 1;
        self.visits.resize(
            map.graph.ids().len().max(self.visits.len()),
            Visit::default(),
        );
        self.open.clear();
        self.path.clear();
        self.visits[start as usize] = Visit {
            search: self.search,
            ..Visit::default()
        };
        let (mut ticks, mut from) = (0, start);
        loop {
            for (edge, next) in (0..).zip(map.edges(from)) {
                let (known, ticks) = (&mut self.visits[next.to as usize], ticks + next.ticks);
                if (known.search != self.search || ticks < known.ticks)
                    && may_take(from, next, ticks)
                {
                    *known = Visit {
                        search: self.search,
                        ticks,
                        from,
                        edge,
                    };
                    self.open
                        .push(Reverse(u64::from(ticks) << 32 | u64::from(next.to)));
                }
            }
            loop {
                let Reverse(entry) = self.open.pop()?;
                (ticks, from) = ((entry >> 32) as u32, entry as NodeId);
                if ticks == self.visits[from as usize].ticks {
                    break;
                }
            }
            if is_goal(from, ticks) {
                while from != start {
                    let visit = self.visits[from as usize];
                    self.path.push(map.edges(visit.from)[visit.edge as usize]);
                    from = visit.from;
                }
                return Some(ticks);
            }
        }
    }
}
