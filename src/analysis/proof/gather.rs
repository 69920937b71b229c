//! Whether one walk can take enough seeds, when conveyors and gates make the maze one-way.
//!
//! Within a region (a strongly connected component) Pip can take every seed, so the only
//! choice is which chain of regions to go through.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::{Budget, Exhausted, Graph, NodeId, Terrain};
use crate::district::Cells;

/// A region's place in [`Regions`].
pub type RegionId = u32;

#[derive(Clone, Debug, Default)]
struct Region {
    seeds: Cells,
    /// The seeds here and in every later region from which the walk can still finish.
    future: Cells,
    /// Only those from which the walk can finish.
    next: Vec<RegionId>,
    /// A way by which the walk can finish here.
    finish: Option<(NodeId, NodeId)>,
}

/// A graph's strongly connected components, with the seeds in each and the ways between them.
#[derive(Clone, Debug)]
pub struct Regions {
    of: Vec<RegionId>,
    /// Each after all that it leads to.
    regions: Vec<Region>,
}

impl Regions {
    /// The regions for a walk that uses only `passable` edges, and ends with one that `finishes`.
    pub fn new(
        graph: &Graph,
        terrain: &Terrain,
        passable: impl Fn(NodeId, NodeId) -> bool,
        finishes: impl Fn(NodeId, NodeId) -> bool,
    ) -> Self {
        let mut all = Self {
            of: vec![RegionId::MAX; graph.ids().len()],
            regions: Vec::new(),
        };
        components(graph, &passable, |members| {
            let id = all.regions.len() as RegionId;
            for &node in members {
                all.of[node as usize] = id;
            }
            let seeds = members
                .iter()
                .map(|&node| graph.pos(node))
                .collect::<Cells>()
                & terrain.level.seeds;
            let mut region = Region {
                seeds,
                future: seeds,
                ..Region::default()
            };
            for (from, to) in members
                .iter()
                .flat_map(|&from| graph.next(from).iter().map(move |&to| (from, to)))
            {
                if region.finish.is_none() && finishes(from, to) {
                    region.finish = Some((from, to));
                }
                let next = all.of(to);
                if next != id
                    && passable(from, to)
                    && all.can_finish(next)
                    && !region.next.contains(&next)
                {
                    region.next.push(next);
                    region.future |= all.regions[next as usize].future;
                }
            }
            all.regions.push(region);
        });
        all
    }

    /// The region that a node is in.
    pub fn of(&self, node: NodeId) -> RegionId {
        self.of[node as usize]
    }

    /// The number of regions.
    pub const fn count(&self) -> usize {
        self.regions.len()
    }

    /// Whether a walk can finish in a region or after it.
    pub fn can_finish(&self, id: RegionId) -> bool {
        let region = &self.regions[id as usize];
        region.finish.is_some() || !region.next.is_empty()
    }

    /// The regions to go through from `start` so as to finish with the seeds `required`.
    pub fn chain(
        &self,
        start: RegionId,
        held: Cells,
        required: usize,
        budget: &mut Budget,
    ) -> Result<Option<Vec<RegionId>>, Exhausted> {
        let mut chain =
            self.chain_backward(start, held, required, &mut FxHashMap::default(), budget)?;
        if let Some(chain) = &mut chain {
            chain.reverse();
        }
        Ok(chain)
    }

    /// A chain, last region first. `failed` holds, for a region and the seeds ahead already taken,
    /// the most seeds that were not enough.
    fn chain_backward(
        &self,
        id: RegionId,
        held: Cells,
        required: usize,
        failed: &mut FxHashMap<(RegionId, Cells), usize>,
        budget: &mut Budget,
    ) -> Result<Option<Vec<RegionId>>, Exhausted> {
        let region = &self.regions[id as usize];
        let held = held | region.seeds;
        if region.finish.is_some() && held.len() >= required {
            return Ok(Some(vec![id]));
        }
        let key = (id, held & region.future);
        if (held | region.future).len() < required
            || failed.get(&key).is_some_and(|&most| most >= held.len())
        {
            return Ok(None);
        }
        budget.spend(3 + region.next.len())?;
        for &next in &region.next {
            if let Some(mut chain) = self.chain_backward(next, held, required, failed, budget)? {
                chain.push(id);
                return Ok(Some(chain));
            }
        }
        failed.insert(key, held.len());
        Ok(None)
    }

    /// Carries `walk` on through `chain` to its finish. On the way it visits what it can of
    /// `errands`, and then the nearest seeds until it has the number `required`.
    pub fn extend_walk(
        &self,
        graph: &Graph,
        walk: &mut Vec<NodeId>,
        chain: &[RegionId],
        errands: Cells,
        required: usize,
        passable: impl Fn(NodeId, NodeId) -> bool,
    ) {
        let mut visited: Cells = walk.iter().map(|&node| graph.pos(node)).collect();
        let seeds = self
            .regions
            .iter()
            .fold(Cells::NONE, |all, region| all | region.seeds);
        let mut go =
            |walk: &mut Vec<NodeId>, region: RegionId, is_goal: &dyn Fn(NodeId, &Cells) -> bool| {
                let may_pass = |from, to| self.of(from) == region && passable(from, to);
                let path = nearest(graph, walk[walk.len() - 1], may_pass, |node| {
                    is_goal(node, &visited)
                })?;
                visited |= path.iter().map(|&node| graph.pos(node)).collect();
                walk.extend(path);
                Some(visited)
            };
        let mut held = walk.iter().map(|&node| graph.pos(node)).collect::<Cells>() & seeds;
        for (index, &region) in chain.iter().enumerate() {
            let is_fresh = |node, tiles: Cells, visited: &Cells| {
                self.of(node) == region && (tiles - *visited).contains(graph.pos(node))
            };
            while !errands.is_empty()
                && let Some(visited) = go(walk, region, &|node, visited| {
                    is_fresh(node, errands, visited)
                })
            {
                held = visited & seeds;
            }
            while held.len() < required
                && let Some(visited) = go(walk, region, &|node, visited| {
                    is_fresh(node, seeds, visited)
                })
            {
                held = visited & seeds;
            }
            match (chain.get(index + 1), self.regions[region as usize].finish) {
                (Some(&next), _) => {
                    held = go(walk, region, &|node, _| self.of(node) == next)
                        .map_or(held, |it| it & seeds)
                }
                (None, Some((from, to))) => {
                    go(walk, region, &|node, _| node == from);
                    walk.push(to);
                }
                (None, None) => {}
            }
        }
    }
}

/// The shortest path to a goal, without its start.
fn nearest(
    graph: &Graph,
    start: NodeId,
    passable: impl Fn(NodeId, NodeId) -> bool,
    is_goal: impl Fn(NodeId) -> bool,
) -> Option<Vec<NodeId>> {
    let mut came_from = FxHashMap::from_iter([(start, start)]);
    let mut open = VecDeque::from([start]);
    while let Some(node) = open.pop_front() {
        if is_goal(node) {
            let back = std::iter::successors(Some(node), |node| Some(came_from[node]));
            let mut path: Vec<NodeId> = back.take_while(|&node| node != start).collect();
            path.reverse();
            return Some(path);
        }
        for &next in graph
            .next(node)
            .iter()
            .filter(|&&next| passable(node, next))
        {
            came_from.entry(next).or_insert_with(|| {
                open.push_back(next);
                node
            });
        }
    }
    None
}

/// Tarjan's algorithm, with a stack of its own. Each component comes after all that it leads to.
fn components(
    graph: &Graph,
    passable: impl Fn(NodeId, NodeId) -> bool,
    mut found: impl FnMut(&[NodeId]),
) {
    const UNSEEN: usize = 0;
    const DONE: usize = usize::MAX;
    // The lowest place on `members`, from 1, that each node is known to reach.
    let mut low = vec![UNSEEN; graph.ids().len()];
    let mut members = Vec::new();
    let mut calls = Vec::new();
    for root in graph.ids() {
        let mut entering = Some(root).filter(|&root| low[root as usize] == UNSEEN);
        loop {
            if let Some(node) = entering.take() {
                members.push(node);
                low[node as usize] = members.len();
                calls.push((node, members.len(), 0));
            }
            let Some((node, place, edge)) = calls.last_mut() else {
                break;
            };
            match graph.next(*node).get(*edge) {
                Some(&next) if !passable(*node, next) => *edge += 1,
                Some(&next) if low[next as usize] == UNSEEN => entering = Some(next),
                Some(&next) => {
                    low[*node as usize] = low[*node as usize].min(low[next as usize]);
                    *edge += 1;
                }
                None => {
                    if low[*node as usize] == *place {
                        found(&members[*place - 1..]);
                        for member in members.drain(*place - 1..) {
                            low[member as usize] = DONE;
                        }
                    }
                    calls.pop();
                }
            }
        }
    }
}
