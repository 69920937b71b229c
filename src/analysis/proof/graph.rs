//! Every berth that Pip can get to, with each kit that he can have there.
//!
//! Whether a cracked wall is broken rarely matters to where he can go: only when a conveyor faces
//! it, or when he has no time to break it from some side. Ways that depend on a wall are left out
//! as doubts. If a doubt would lead somewhere new, its wall becomes part of the kit and the graph
//! is built again, so only the walls that matter multiply the states.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Budget, Crossings, Exhausted, Regions, Terrain};
use crate::district::{Cells, Grid, Pos};
use crate::sim::{Keys, Kit};

pub type NodeId = u32;
const NO_NODE: NodeId = NodeId::MAX;
/// What a node and a kit's table cost, in units of budget.
const NODE_WORK: usize = 4;
const KIT_WORK: usize = 100;

#[derive(Clone, Debug)]
struct Node {
    pos: Pos,
    kit: u32,
    edges: Range<u32>,
}

/// A way that exists only while `wall` is, or is not, broken.
#[derive(Clone, Copy, Debug)]
struct Doubt {
    from: NodeId,
    tile: Pos,
    wall: Pos,
}

#[derive(Clone, Debug, Default)]
pub struct Graph {
    nodes: Vec<Node>,
    edges: Vec<NodeId>,
    kits: Vec<(Kit, Grid<NodeId>)>,
    kit_ids: FxHashMap<Kit, u32>,
    doubts: Vec<Doubt>,
    /// The walls that kits tell apart.
    pub tracked: Cells,
    /// For each set of keys, the tiles that Pip can arrive on while he holds it.
    reached: [Cells; 4],
}

impl Graph {
    /// The first start.
    pub const START: NodeId = 0;

    /// Tracks at least the walls `tracked`.
    pub fn explore(
        crossings: &mut Crossings,
        starts: Cells,
        kit: Kit,
        mut tracked: Cells,
        budget: &mut Budget,
    ) -> Result<Self, Exhausted> {
        loop {
            let graph = Self::build(crossings, starts, kit, tracked, budget)?;
            let decisive = graph.decisive_walls(crossings.terrain);
            if decisive.is_empty() {
                return Ok(graph);
            }
            tracked |= decisive;
        }
    }

    /// Leaves every doubt out, so all that it holds is possible, but not all that is possible.
    pub fn build(
        crossings: &mut Crossings,
        starts: Cells,
        kit: Kit,
        tracked: Cells,
        budget: &mut Budget,
    ) -> Result<Self, Exhausted> {
        let terrain = crossings.terrain;
        let mut graph = Self { tracked, ..Self::default() };
        let first_kit = graph.intern(Kit { broken: kit.broken & tracked, ..kit });
        for start in starts.iter() {
            graph.add(start, first_kit);
        }
        let mut from = 0;
        while let Some(&Node { pos, kit: kit_id, .. }) = graph.nodes.get(from as usize) {
            let (kit, kits_before) = (graph.kits[kit_id as usize].0, graph.kits.len());
            let crossing = crossings.from(pos, kit.keys);
            let mut tiles = crossing.tiles | (crossing.if_broken & kit.broken);
            let mut doubt = |tile, wall| graph.doubts.push(Doubt { from, tile, wall });
            let berths = terrain.berths(kit.keys);
            (crossing.if_broken - tracked).iter().for_each(|wall| doubt(wall, wall));
            if let Some(wall) = terrain.faced_wall(pos) {
                if !tracked.contains(wall) {
                    (tiles | crossing.if_broken)
                        .iter()
                        .filter(|&tile| tile != wall)
                        .for_each(|tile| doubt(tile, wall));
                }
                if !tracked.contains(wall) || kit.broken.contains(wall) {
                    tiles = Cells::of(wall);
                }
            }
            graph.reached[kit.keys.index()] |= tiles;
            graph.reached[kit.keys.index()].insert(pos);
            let first_edge = graph.edges.len() as u32;
            for tile in (tiles & berths).iter() {
                let after = graph.kit_after(terrain, kit, tile);
                let kit_id = if after == kit { kit_id } else { graph.intern(after) };
                let to = graph.add(terrain.level.landing(tile), kit_id);
                graph.edges.push(to);
            }
            graph.nodes[from as usize].edges = first_edge..graph.edges.len() as u32;
            budget.spend(NODE_WORK + KIT_WORK * (graph.kits.len() - kits_before))?;
            from += 1;
        }
        Ok(graph)
    }

    /// The walls of doubts that are more than a second way round.
    fn decisive_walls(&self, terrain: &Terrain) -> Cells {
        if self.doubts.is_empty() {
            return Cells::NONE;
        }
        let regions = Regions::new(self, terrain, |_, _| true, |_, _| false);
        let is_idle = |&&Doubt { from, tile, .. }: &&Doubt| {
            let kit = self.kit(from);
            if !terrain.berths(kit.keys).contains(tile) {
                return self.reached[kit.keys.index()].contains(tile);
            }
            // Each way into the core has its own timing, so none stands in for another.
            let to = self.find(terrain.level.landing(tile), &self.kit_after(terrain, *kit, tile));
            Some(tile) != terrain.level.core
                && self.reached[kit.keys.index()].contains(tile)
                && to.is_some_and(|to| regions.of(to) == regions.of(from))
        };
        self.doubts.iter().filter(|doubt| !is_idle(doubt)).map(|doubt| doubt.wall).collect()
    }

    /// The walls that some way left out depends on.
    pub fn doubtful_walls(&self) -> Cells {
        self.doubts.iter().map(|doubt| doubt.wall).collect()
    }

    fn kit_after(&self, terrain: &Terrain, mut kit: Kit, tile: Pos) -> Kit {
        kit.keys = terrain.keys_after(kit.keys, tile);
        if self.tracked.contains(tile) {
            kit.broken.insert(tile);
        }
        kit
    }

    fn intern(&mut self, kit: Kit) -> u32 {
        *self.kit_ids.entry(kit).or_insert_with(|| {
            self.kits.push((kit, Grid::filled(NO_NODE)));
            self.kits.len() as u32 - 1
        })
    }

    fn add(&mut self, pos: Pos, kit: u32) -> NodeId {
        let id = &mut self.kits[kit as usize].1[pos];
        if *id == NO_NODE {
            *id = self.nodes.len() as NodeId;
            self.nodes.push(Node { pos, kit, edges: 0..0 });
        }
        *id
    }

    /// `kit` must hold only useful keys and tracked walls.
    pub fn find(&self, pos: Pos, kit: &Kit) -> Option<NodeId> {
        Some(self.nodes_with(kit)?[pos]).filter(|&id| id != NO_NODE)
    }

    fn nodes_with(&self, kit: &Kit) -> Option<&Grid<NodeId>> {
        Some(&self.kits[*self.kit_ids.get(kit)? as usize].1)
    }

    pub fn ids(&self) -> Range<NodeId> {
        0..self.nodes.len() as NodeId
    }

    pub fn pos(&self, id: NodeId) -> Pos {
        self.nodes[id as usize].pos
    }

    pub fn kit(&self, id: NodeId) -> &Kit {
        &self.kits[self.nodes[id as usize].kit as usize].0
    }

    pub fn next(&self, id: NodeId) -> &[NodeId] {
        let Range { start, end } = self.nodes[id as usize].edges;
        &self.edges[start as usize..end as usize]
    }

    /// Every way onto a tile.
    pub fn edges_into(&self, pos: Pos) -> impl Iterator<Item = (NodeId, NodeId)> + '_ {
        let all = self.ids().flat_map(|from| self.next(from).iter().map(move |&to| (from, to)));
        all.filter(move |&(_, to)| self.pos(to) == pos)
    }

    pub fn reached(&self) -> Cells {
        self.reached.iter().fold(Cells::NONE, |all, &tiles| all | tiles)
    }

    /// The sets of keys that Pip can hold on a berth.
    pub fn keys_at(&self, pos: Pos) -> Vec<Keys> {
        let is_held =
            |&keys: &Keys| self.kits.iter().any(|(kit, ids)| kit.keys == keys && ids[pos] != NO_NODE);
        Keys::SETS.into_iter().filter(is_held).collect()
    }
}
