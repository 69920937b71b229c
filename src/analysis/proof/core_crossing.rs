//! Walks that must cross the core before they have the seeds to take it.
//!
//! Pip cannot decline the core. If a way over it would leave him no escape (he has yet to fetch
//! a key, say), he can use it only while he is short of seeds, yet must not leave too many behind.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Budget, Exhausted, Graph, NodeId};
use crate::district::Cells;

/// A walk from the start that ends with a `fatal` way and holds fewer seeds than `required`, and
/// after which `can_go_on`. Seeds are added one at a time; the cheapest paths are tried from each
/// state.
pub fn walk(
    graph: &Graph,
    seeds: Cells,
    required: usize,
    fatal: impl Fn(NodeId, NodeId) -> bool,
    mut can_go_on: impl FnMut(NodeId, Cells, &mut Budget) -> Result<bool, Exhausted>,
    budget: &mut Budget,
) -> Result<Option<Vec<NodeId>>, Exhausted> {
    let mut states = vec![(vec![Graph::START], Cells::NONE)];
    let mut seen = FxHashSet::default();
    while let Some((walk, held)) = states.pop().filter(|_| required > 0) {
        let start = walk[walk.len() - 1];
        let mut cheapest = FxHashMap::from_iter([(start, (start, held))]);
        let mut open = BinaryHeap::from([Reverse((held.len(), start))]);
        while let Some(Reverse((_, from))) = open.pop() {
            let before = cheapest[&from].1;
            for &to in graph.next(from) {
                budget.spend(1)?;
                let after = before | (Cells::of(graph.pos(to)) & seeds);
                let walk_there = || {
                    let back = std::iter::successors(Some(from), |node| Some(cheapest[node].0));
                    let path: Vec<NodeId> = back.take_while(|&node| node != start).collect();
                    walk.iter()
                        .copied()
                        .chain(path.into_iter().rev())
                        .chain([to])
                        .collect::<Vec<_>>()
                };
                if fatal(from, to) && can_go_on(to, after, budget)? {
                    return Ok(Some(walk_there()));
                }
                if after.len() >= required || cheapest.contains_key(&to) {
                    continue;
                }
                if before == held && after != held && seen.insert((to, after)) {
                    states.push((walk_there(), after));
                    budget.spend(walk.len() / 8)?;
                }
                cheapest.insert(to, (from, after));
                open.push(Reverse((after.len(), to)));
            }
        }
    }
    Ok(None)
}
