//! Searches backward from a goal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Edge, Map, NO_WAY};
use crate::analysis::proof::NodeId;

/// Every edge, in order of the node that it enters.
pub struct Incoming {
    edges: Vec<Edge>,
    /// For each node and one more, where the edges into it begin.
    first: Vec<usize>,
}

impl Incoming {
    /// Those of a map.
    pub fn new(map: &Map) -> Self {
        let mut edges = map.edges.clone();
        let mut first = vec![0; map.graph.ids().len() + 1];
        edges.sort_by_cached_key(|edge| edge.to);
        for edge in &edges {
            first[edge.to as usize + 1] += 1;
        }
        for node in 1..first.len() {
            first[node] += first[node - 1];
        }
        Self { edges, first }
    }

    /// For each node, the least cost to any of `goals`, by Dijkstra's search.
    pub fn costs_to(&self, goals: &[NodeId], cost_of: impl Fn(&Edge) -> u32) -> Vec<u32> {
        let mut costs = vec![NO_WAY; self.first.len() - 1];
        let mut open: BinaryHeap<_> = goals.iter().map(|&goal| Reverse((0, goal))).collect();
        while let Some(Reverse((cost, node))) = open.pop() {
            if costs[node as usize] != NO_WAY {
                continue;
            }
            costs[node as usize] = cost;
            for edge in &self.edges[self.first[node as usize]..self.first[node as usize + 1]] {
                if costs[edge.from as usize] == NO_WAY {
                    open.push(Reverse((cost + cost_of(edge), edge.from)));
                }
            }
        }
        costs
    }
}
