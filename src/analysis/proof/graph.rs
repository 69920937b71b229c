//! Every safe tile that Pip can get to, with each inventory that he can have there.
//!
//! Whether a cracked wall is broken rarely matters to where he can go: only when a conveyor faces
//! it, or when he has no time to break it from some side. Edges that depend on a wall are set aside
//! as conditional. If one would lead somewhere new, its wall joins the inventory and the graph is
//! built again, so only the walls that matter multiply the states.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Budget, Crossings, Exhausted, Regions, Terrain};
use crate::district::{Cells, Grid, Pos};
use crate::sim::{Inventory, Keys};

/// A node's place in a [`Graph`].
pub type NodeId = u32;
const NO_NODE: NodeId = NodeId::MAX;
/// What a node and an inventory's table cost, in units of budget.
const NODE_WORK: usize = 4;
const INVENTORY_WORK: usize = 100;

#[derive(Clone, Debug)]
struct Node {
    pos: Pos,
    inventory: u32,
    edges: Range<u32>,
}

/// A way that exists only while `wall` is, or is not, broken.
#[derive(Clone, Copy, Debug)]
struct ConditionalEdge {
    from: NodeId,
    tile: Pos,
    wall: Pos,
}

/// Where Pip can go, with the clock left out. A node is a safe tile with an inventory, and an edge
/// is a crossing.
#[derive(Clone, Debug, Default)]
pub struct Graph {
    nodes: Vec<Node>,
    edges: Vec<NodeId>,
    inventories: Vec<(Inventory, Grid<NodeId>)>,
    inventory_ids: FxHashMap<Inventory, u32>,
    conditional_edges: Vec<ConditionalEdge>,
    /// The walls that inventories tell apart.
    pub tracked: Cells,
    /// For each set of keys, the tiles that Pip can arrive on while he holds it.
    reached: [Cells; 4],
}

impl Graph {
    /// The node of the first start.
    pub const START: NodeId = 0;

    /// The whole graph from some starts, tracking the walls `tracked` and any others that matter.
    pub fn explore(
        crossings: &mut Crossings,
        starts: Cells,
        inventory: Inventory,
        mut tracked: Cells,
        budget: &mut Budget,
    ) -> Result<Self, Exhausted> {
        loop {
            let graph = Self::build(crossings, starts, inventory, tracked, budget)?;
            let decisive = graph.decisive_walls(crossings.terrain);
            if decisive.is_empty() {
                return Ok(graph);
            }
            tracked |= decisive;
        }
    }

    /// The graph without its conditional edges: all that it holds is possible, but more may be.
    pub fn build(
        crossings: &mut Crossings,
        starts: Cells,
        inventory: Inventory,
        tracked: Cells,
        budget: &mut Budget,
    ) -> Result<Self, Exhausted> {
        let terrain = crossings.terrain;
        let mut graph = Self {
            tracked,
            ..Self::default()
        };
        let first_inventory = graph.intern(Inventory {
            broken: inventory.broken & tracked,
            ..inventory
        });
        for start in starts.iter() {
            graph.add(start, first_inventory);
        }
        let mut from = 0;
        while let Some(&Node {
            pos,
            inventory: inventory_id,
            ..
        }) = graph.nodes.get(from as usize)
        {
            let inventory = graph.inventories[inventory_id as usize].0;
            let inventories_before = graph.inventories.len();
            let crossing = crossings.from(pos, inventory.keys);
            let mut tiles = crossing.tiles | (crossing.if_broken & inventory.broken);
            let mut conditional = |tile, wall| {
                graph
                    .conditional_edges
                    .push(ConditionalEdge { from, tile, wall })
            };
            let safe_tiles = terrain.safe_tiles(inventory.keys);
            for wall in (crossing.if_broken - tracked).iter() {
                conditional(wall, wall);
            }
            if let Some(wall) = terrain.faced_wall(pos) {
                if !tracked.contains(wall) {
                    for tile in ((tiles | crossing.if_broken) - Cells::of(wall)).iter() {
                        conditional(tile, wall);
                    }
                }
                if !tracked.contains(wall) || inventory.broken.contains(wall) {
                    tiles = Cells::of(wall);
                }
            }
            graph.reached[inventory.keys.index()] |= tiles;
            graph.reached[inventory.keys.index()].insert(pos);
            let first_edge = graph.edges.len() as u32;
            for tile in (tiles & safe_tiles).iter() {
                let after = graph.inventory_after(terrain, inventory, tile);
                let inventory_id = if after == inventory {
                    inventory_id
                } else {
                    graph.intern(after)
                };
                let to = graph.add(terrain.level.landing(tile), inventory_id);
                graph.edges.push(to);
            }
            graph.nodes[from as usize].edges = first_edge..graph.edges.len() as u32;
            budget.spend(
                NODE_WORK + INVENTORY_WORK * (graph.inventories.len() - inventories_before),
            )?;
            from += 1;
        }
        Ok(graph)
    }

    /// The walls of conditional edges that are more than a second way round.
    fn decisive_walls(&self, terrain: &Terrain) -> Cells {
        if self.conditional_edges.is_empty() {
            return Cells::NONE;
        }
        let regions = Regions::new(self, terrain, |_, _| true, |_, _| false);
        let is_idle = |&&ConditionalEdge { from, tile, .. }: &&ConditionalEdge| {
            let inventory = self.inventory(from);
            if !terrain.safe_tiles(inventory.keys).contains(tile) {
                return self.reached[inventory.keys.index()].contains(tile);
            }
            // Each way into the core has its own timing, so none stands in for another.
            let to = self.find(
                terrain.level.landing(tile),
                &self.inventory_after(terrain, *inventory, tile),
            );
            Some(tile) != terrain.level.core
                && self.reached[inventory.keys.index()].contains(tile)
                && to.is_some_and(|to| regions.of(to) == regions.of(from))
        };
        self.conditional_edges
            .iter()
            .filter(|conditional| !is_idle(conditional))
            .map(|conditional| conditional.wall)
            .collect()
    }

    /// The walls that some way left out depends on.
    pub fn conditional_walls(&self) -> Cells {
        self.conditional_edges
            .iter()
            .map(|conditional| conditional.wall)
            .collect()
    }

    fn inventory_after(&self, terrain: &Terrain, mut inventory: Inventory, tile: Pos) -> Inventory {
        inventory.keys = terrain.keys_after(inventory.keys, tile);
        if self.tracked.contains(tile) {
            inventory.broken.insert(tile);
        }
        inventory
    }

    fn intern(&mut self, inventory: Inventory) -> u32 {
        *self.inventory_ids.entry(inventory).or_insert_with(|| {
            self.inventories.push((inventory, Grid::filled(NO_NODE)));
            self.inventories.len() as u32 - 1
        })
    }

    fn add(&mut self, pos: Pos, inventory: u32) -> NodeId {
        let id = &mut self.inventories[inventory as usize].1[pos];
        if *id == NO_NODE {
            *id = self.nodes.len() as NodeId;
            self.nodes.push(Node {
                pos,
                inventory,
                edges: 0..0,
            });
        }
        *id
    }

    /// The node for a tile and an inventory, which must hold only useful keys and tracked walls.
    pub fn find(&self, pos: Pos, inventory: &Inventory) -> Option<NodeId> {
        Some(self.nodes_with(inventory)?[pos]).filter(|&id| id != NO_NODE)
    }

    fn nodes_with(&self, inventory: &Inventory) -> Option<&Grid<NodeId>> {
        Some(&self.inventories[*self.inventory_ids.get(inventory)? as usize].1)
    }

    /// Every node.
    pub fn ids(&self) -> Range<NodeId> {
        0..self.nodes.len() as NodeId
    }

    /// A node's tile.
    pub fn pos(&self, id: NodeId) -> Pos {
        self.nodes[id as usize].pos
    }

    /// What Pip holds at a node.
    pub fn inventory(&self, id: NodeId) -> &Inventory {
        &self.inventories[self.nodes[id as usize].inventory as usize].0
    }

    /// The nodes that one crossing leads to.
    pub fn next(&self, id: NodeId) -> &[NodeId] {
        let Range { start, end } = self.nodes[id as usize].edges;
        &self.edges[start as usize..end as usize]
    }

    /// Every way onto a tile.
    pub fn edges_into(&self, pos: Pos) -> impl Iterator<Item = (NodeId, NodeId)> + '_ {
        let all = self
            .ids()
            .flat_map(|from| self.next(from).iter().map(move |&to| (from, to)));
        all.filter(move |&(_, to)| self.pos(to) == pos)
    }

    /// Every tile that Pip can arrive on, safe or not.
    pub fn reached(&self) -> Cells {
        self.reached
            .iter()
            .fold(Cells::NONE, |all, &tiles| all | tiles)
    }

    /// The sets of keys that Pip can hold on a safe tile.
    pub fn keys_at(&self, pos: Pos) -> Vec<Keys> {
        let is_held = |&keys: &Keys| {
            self.inventories
                .iter()
                .any(|(inventory, ids)| inventory.keys == keys && ids[pos] != NO_NODE)
        };
        Keys::SETS.into_iter().filter(is_held).collect()
    }
}
