//! The A* search on a player's map, with buffers that are kept between searches.

use super::map::{Edge, EdgeId, Map, NO_WAY};
use crate::analysis::proof::NodeId;

/// The bits of a queue entry that hold the node, and those above them that break ties.
const NODE_BITS: u32 = 22;
const TIE_BITS: u32 = 10;

/// What a search is for.
pub trait Quest {
    /// Whether a path may begin with an edge.
    fn may_begin_with(&self, edge: &Edge) -> bool;

    /// The cost of an edge that would end `ticks` from now, or `None` if it is not to be taken.
    fn cost(&self, edge: &Edge, ticks: u32) -> Option<u32>;

    /// Whether the search ends with an edge.
    fn ends_with(&self, edge: &Edge) -> bool;

    /// The least that is left to pay from a node, or [`NO_WAY`].
    fn estimate(&self, node: NodeId) -> u32;
}

/// The best way to a node so far.
#[derive(Clone, Copy)]
struct Visit {
    cost: u32,
    ticks: u32,
    from: NodeId,
    edge: EdgeId,
}

impl Visit {
    const NONE: Self = Self {
        cost: NO_WAY,
        ticks: 0,
        from: 0,
        edge: 0,
    };
}

/// A priority queue of nodes. In a maze so few wait at once that a sorted list is quicker than a heap.
struct Queue {
    /// Priority, tie-breaker and node in one number, which compares fastest.
    entries: Vec<u64>,
    /// The entries that have been taken out. They stay in the list, before the others.
    taken: usize,
}

impl Queue {
    #[inline]
    fn push(&mut self, priority: u32, tie_breaker: u32, node: NodeId) {
        let entry = u64::from(priority) << 32 | u64::from(tie_breaker << NODE_BITS | node);
        self.entries.push(entry);
        let Some((mut place, others)) = self.entries[self.taken..].split_last_mut() else {
            return;
        };
        for later in others.iter_mut().rev().take_while(|other| **other > entry) {
            *place = *later;
            place = later;
        }
        *place = entry;
    }

    /// Takes out the node with the least priority, and returns both.
    #[inline]
    fn pop(&mut self) -> Option<(u32, NodeId)> {
        let entry = *self.entries.get(self.taken)?;
        self.taken += 1;
        Some(((entry >> 32) as u32, Self::node(entry)))
    }

    /// Empties it, and yields every node that has been in it.
    fn drain(&mut self) -> impl Iterator<Item = NodeId> {
        self.taken = 0;
        self.entries.drain(..).map(Self::node)
    }

    const fn node(entry: u64) -> NodeId {
        entry as NodeId & ((1 << NODE_BITS) - 1)
    }
}

/// A player's path, and the means to find another.
pub struct Pathfinder {
    /// What is left of the latest path, the last edge first.
    pub path: Vec<Edge>,
    /// The player's own liking among equal ways, without which all would favour one side.
    taste: u32,
    /// For each node; all are [`Visit::NONE`] between searches.
    visits: Vec<Visit>,
    queue: Queue,
}

impl Pathfinder {
    /// A pathfinder that breaks ties by a random number.
    pub fn new(taste: u32) -> Self {
        Self {
            path: Vec::with_capacity(64),
            taste,
            visits: Vec::new(),
            queue: Queue {
                entries: Vec::with_capacity(256),
                taken: 0,
            },
        }
    }

    /// A small number by which this player ranks a node among others that are as good.
    pub const fn tie_breaker(&self, node: NodeId) -> u32 {
        (node ^ self.taste).wrapping_mul(0x9e37_79b9) >> (32 - TIE_BITS)
    }

    /// Sets `path` to the cheapest goal other than `start`, and returns the ticks to it.
    pub fn find(&mut self, map: &Map, start: NodeId, quest: &impl Quest) -> Option<u32> {
        let nodes = map.graph.ids().len().max(self.visits.len());
        self.visits.resize(nodes, Visit::NONE);
        self.path.clear();
        let ticks = self.search(map, start, quest).map(|goal| {
            self.retrace(map, start, goal);
            self.visits[goal as usize].ticks
        });
        for node in self.queue.drain() {
            self.visits[node as usize].cost = NO_WAY;
        }
        self.visits[start as usize].cost = NO_WAY;
        ticks
    }

    /// The cheapest goal other than `start`.
    fn search(&mut self, map: &Map, start: NodeId, quest: &impl Quest) -> Option<NodeId> {
        let origin = Visit {
            cost: 0,
            ..Visit::NONE
        };
        self.visits[start as usize] = origin;
        for id in map.edge_ids(start) {
            if quest.may_begin_with(map.edge(id)) {
                self.relax(map, start, origin, id, quest);
            }
        }
        loop {
            let (priority, node) = self.queue.pop()?;
            let here = self.visits[node as usize];
            let is_outdated = priority > here.cost + quest.estimate(node);
            if is_outdated {
                continue;
            }
            let edge = map.edge(here.edge);
            if quest.ends_with(edge) {
                return Some(node);
            }
            for id in map.ways_on(edge) {
                self.relax(map, node, here, id, quest);
            }
        }
    }

    /// Goes on from a node by an edge, if that is the best way yet to its end.
    #[inline(always)]
    fn relax(&mut self, map: &Map, from: NodeId, here: Visit, id: EdgeId, quest: &impl Quest) {
        let edge = map.edge(id);
        let ticks = here.ticks + edge.ticks;
        let Some(cost) = quest.cost(edge, ticks).map(|cost| here.cost + cost) else {
            return;
        };
        let estimate = quest.estimate(edge.to);
        let known = &mut self.visits[edge.to as usize];
        if cost < known.cost && estimate != NO_WAY {
            *known = Visit {
                cost,
                ticks,
                from,
                edge: id,
            };
            self.queue
                .push(cost + estimate, self.tie_breaker(edge.to), edge.to);
        }
    }

    /// Sets `path` to a node that the search from `start` has reached.
    fn retrace(&mut self, map: &Map, start: NodeId, mut node: NodeId) {
        while node != start {
            let visit = self.visits[node as usize];
            self.path.push(*map.edge(visit.edge));
            node = visit.from;
        }
    }
}
