//! The A* search on a player's map, with buffers that are kept between searches.
//!
//! Most edges add the least that any can to a path's priority, and so come out of a plain queue in order.
//! Only the dearer ones go through a heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::map::{Edge, EdgeId, Map, Way};
use crate::analysis::proof::NodeId;
use crate::district::Dir;

/// What a search is for.
pub trait Quest {
    /// What an edge adds to a path's priority, or `None` if it is not to be taken.
    fn cost(&self, edge: &Edge) -> Option<u32>;

    /// The least that [`Self::cost`] can be.
    fn least_cost(&self) -> u32;

    /// The priority past which no dearer edge is tried.
    fn limit(&self) -> u32 {
        u32::MAX
    }

    /// Whether the search ends with an edge.
    fn ends_with(&self, edge: &Edge) -> bool;
}

/// How a path may begin.
#[derive(Clone, Copy)]
pub struct Outset<'a> {
    pub node: NodeId,
    /// The way that Pip faces. Among equal ways, a player keeps straight on.
    pub facing: Dir,
    /// The only nodes that the first edge may lead to.
    pub first_steps: Option<&'a [NodeId]>,
}

/// The best way to a node.
#[derive(Clone, Copy, Default)]
struct Visit {
    /// The number of the search that found it.
    search: u32,
    priority: u32,
    edge: EdgeId,
}

/// The dearer edges, by their places in the queue. Of two with one priority, the earlier comes out first.
#[derive(Default)]
struct Deferred {
    /// Priority and place in one number, which compares fastest.
    heap: BinaryHeap<Reverse<u64>>,
}

impl Deferred {
    #[inline]
    fn push(&mut self, priority: u32, place: usize) {
        self.heap
            .push(Reverse(u64::from(priority) << 32 | place as u64));
    }

    #[inline]
    fn least_priority(&self) -> u32 {
        self.heap
            .peek()
            .map_or(u32::MAX, |entry| (entry.0 >> 32) as u32)
    }

    #[inline]
    fn pop(&mut self) -> Option<(u32, usize)> {
        let Reverse(entry) = self.heap.pop()?;
        Some(((entry >> 32) as u32, entry as u32 as usize))
    }
}

/// A player's own liking among equal ways, without which all would favour one side.
#[derive(Clone, Copy)]
pub struct Taste(pub u32);

impl Taste {
    /// A number by which the player ranks a node among others that are as good.
    pub const fn rank(self, node: NodeId) -> u32 {
        (node ^ self.0).wrapping_mul(0x9e37_79b9)
    }
}

/// A player's path, and the means to find another.
pub struct Pathfinder {
    /// What is left of the latest path, the last edge first.
    pub path: Vec<Edge>,
    pub taste: Taste,
    searches: u32,
    /// For each node.
    visits: Vec<Visit>,
    /// Every edge that this search has come to, in that order.
    queue: Vec<EdgeId>,
    deferred: Deferred,
}

impl Pathfinder {
    /// A pathfinder with no path.
    pub fn new(taste: Taste) -> Self {
        Self {
            path: Vec::with_capacity(64),
            taste,
            searches: 0,
            visits: Vec::new(),
            queue: Vec::with_capacity(256),
            deferred: Deferred::default(),
        }
    }

    /// Sets `path` to the cheapest that meets a quest and does not end where it began, or empties it.
    pub fn find(&mut self, map: &Map, outset: Outset, quest: &impl Quest) {
        let Outset {
            node: start,
            facing,
            first_steps,
        } = outset;
        self.searches += 1;
        let nodes = map.graph.ids().len();
        if self.visits.len() < nodes {
            self.visits.resize(nodes, Visit::default());
        }
        self.visits[start as usize] = Visit {
            search: self.searches,
            ..Visit::default()
        };
        self.deferred.heap.clear();
        self.queue.clear();
        let may_begin =
            |&id: &EdgeId| first_steps.is_none_or(|steps| steps.contains(&map.edge(id).to));
        self.queue.extend(map.edge_ids(start).filter(may_begin));
        self.queue.sort_unstable_by_key(|&id| {
            let edge = map.edge(id);
            (edge.way != Way::Step(facing), self.taste.rank(edge.to))
        });

        self.path.clear();
        let mut node = self.search(map, quest).unwrap_or(start);
        while node != start {
            let edge = map.edge(self.visits[node as usize].edge);
            self.path.push(*edge);
            node = edge.from;
        }
    }

    /// Goes on from the edges in the queue, and returns the first node that meets the quest.
    fn search(&mut self, map: &Map, quest: &impl Quest) -> Option<NodeId> {
        let (taste, search, least_cost) = (self.taste, self.searches, quest.least_cost());
        let (visits, queue, deferred) = (&mut self.visits[..], &mut self.queue, &mut self.deferred);
        let mut taken = 0;
        loop {
            let (priority, id) = if let Some(&id) = queue.get(taken)
                && let edge = map.edge(id)
                && let before = visits[edge.from as usize].priority
                && before + least_cost < deferred.least_priority()
            {
                taken += 1;
                if visits[edge.to as usize].search == search {
                    continue;
                }
                let Some(cost) = quest.cost(edge) else {
                    continue;
                };
                if cost > least_cost {
                    deferred.push(before + cost, taken - 1);
                    continue;
                }
                (before + cost, id)
            } else {
                let (priority, place) = deferred
                    .pop()
                    .filter(|&(priority, _)| priority <= quest.limit())?;
                let id = queue[place];
                if visits[map.edge(id).to as usize].search == search {
                    continue;
                }
                (priority, id)
            };
            let edge = map.edge(id);
            visits[edge.to as usize] = Visit {
                search,
                priority,
                edge: id,
            };
            if quest.ends_with(edge) {
                return Some(edge.to);
            }
            map.add_ways_on(edge, taste.rank(edge.to), queue);
        }
    }
}
