//! The A* search on a player's map, with buffers that are kept between searches.

use super::map::{Edge, Map, NO_WAY};
use crate::analysis::proof::NodeId;

/// The bits of a queue entry that hold the node, and those above them that break ties.
const NODE_BITS: u32 = 22;
const TIE_BITS: u32 = 10;

/// What a search is for.
pub trait Quest {
    /// The cost of an edge that would end `ticks` from now, or `None` if it is not to be taken.
    fn cost(&self, from: NodeId, edge: &Edge, ticks: u32) -> Option<u32>;

    /// Whether the search ends at a node.
    fn is_goal(&self, node: NodeId) -> bool;

    /// The least that is left to pay from a node, or [`NO_WAY`].
    fn estimate(&self, node: NodeId) -> u32;
}

#[derive(Clone, Copy, Default)]
struct Visit {
    /// The number of the search that wrote this, so that nothing needs clearing.
    search: u32,
    cost: u32,
    ticks: u32,
    from: NodeId,
    /// Among the edges of `from`.
    edge: u16,
    is_expanded: bool,
}

/// A player's path, and the means to find another.
pub struct Pathfinder {
    /// What is left of the latest path, the last edge first.
    pub path: Vec<Edge>,
    /// The player's own liking among equal ways, without which all would favour one side.
    taste: u32,
    search: u32,
    visits: Vec<Visit>,
    /// Cost, tie-breaker and node in one number, which compares fastest. In a maze there are so few that
    /// a scan for the least is quicker than a heap.
    open: Vec<u64>,
}

impl Pathfinder {
    /// A pathfinder that breaks ties by a random number.
    pub fn new(taste: u32) -> Self {
        Self {
            path: Vec::with_capacity(64),
            taste,
            search: 0,
            visits: Vec::new(),
            open: Vec::with_capacity(32),
        }
    }

    /// A small number by which this player ranks a node among others that are as good.
    pub const fn tie_breaker(&self, node: NodeId) -> u32 {
        (node ^ self.taste).wrapping_mul(0x9e37_79b9) >> (32 - TIE_BITS)
    }

    /// Sets `path` to the cheapest goal other than `start`, and returns the ticks to it.
    pub fn find(&mut self, map: &Map, start: NodeId, quest: &impl Quest) -> Option<u32> {
        self.search += 1;
        let nodes = map.graph.ids().len().max(self.visits.len());
        self.visits.resize(nodes, Visit::default());
        self.open.clear();
        self.path.clear();
        self.visits[start as usize] = Visit {
            search: self.search,
            ..Visit::default()
        };
        let mut node = start;
        loop {
            self.expand(map, node, quest);
            while self.visits[node as usize].is_expanded {
                let (index, &entry) = self
                    .open
                    .iter()
                    .enumerate()
                    .min_by_key(|&(_, &entry)| entry)?;
                self.open.swap_remove(index);
                node = entry as NodeId & ((1 << NODE_BITS) - 1);
            }
            let ticks = self.visits[node as usize].ticks;
            if quest.is_goal(node) {
                self.retrace(map, start, node);
                return Some(ticks);
            }
        }
    }

    /// Sets `path` to a node that the latest search from `start` has reached.
    fn retrace(&mut self, map: &Map, start: NodeId, mut node: NodeId) {
        while node != start {
            let visit = self.visits[node as usize];
            self.path
                .push(map.edges(visit.from)[usize::from(visit.edge)]);
            node = visit.from;
        }
    }

    #[inline]
    fn expand(&mut self, map: &Map, from: NodeId, quest: &impl Quest) {
        self.visits[from as usize].is_expanded = true;
        let here = self.visits[from as usize];
        for (index, edge) in (0..).zip(map.edges(from)) {
            let known = &mut self.visits[edge.to as usize];
            let to_beat = if known.search == self.search {
                known.cost
            } else {
                NO_WAY
            };
            let estimate = quest.estimate(edge.to);
            if here.cost + edge.ticks >= to_beat || estimate == NO_WAY {
                continue;
            }
            let ticks = here.ticks + edge.ticks;
            let Some(cost) = quest.cost(from, edge, ticks).map(|cost| here.cost + cost) else {
                continue;
            };
            if cost < to_beat {
                *known = Visit {
                    search: self.search,
                    cost,
                    ticks,
                    from,
                    edge: index,
                    is_expanded: false,
                };
                let tie = self.tie_breaker(edge.to);
                let entry =
                    u64::from(cost + estimate) << 32 | u64::from(tie << NODE_BITS | edge.to);
                self.open.push(entry);
            }
        }
    }
}
