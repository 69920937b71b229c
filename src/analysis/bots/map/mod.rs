//! The maze as a player sees it: safe tiles, and the ways between them.

mod edge;
mod incoming;

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use self::edge::{Edge, EdgeId, Way};
use self::incoming::Incoming;
use super::crossing::Crossing;
use super::hands::chance_to_miss;
use super::skill::Limits;
use super::view::View;
use crate::analysis::proof::{Budget, Crossings, Graph, NodeId, Regions, Terrain};
use crate::district::{Cells, Pos, Tile};
use crate::sim::{Inventory, Level, SECOND};

/// The time to a place that cannot be reached.
pub const NO_WAY: u32 = u32::MAX;
/// The detour that a player would make to save one life.
const LIFE_TICKS: u32 = 40 * SECOND as u32;
/// What the exact graph may spend before a rougher one has to do.
const GRAPH_WORK: usize = 100_000;
/// The most ways on that a node has, unless crossings or pads add more.
const USUAL_WAYS: usize = 4;

/// The places from which a player would be content to take the core, and how to get to them.
pub struct Plan {
    pub cores: Vec<NodeId>,
    pub regions: Regions,
    /// For each node, the least time to one of `cores`.
    pub to_core: Vec<u32>,
}

/// What a player can work out from one view of a level.
pub struct Map {
    /// The level with its hidden rooms walled up.
    pub level: Arc<Level>,
    pub hidden: Cells,
    pub graph: Graph,
    /// Tiles where a hidden room might open.
    pub leads: Cells,
    /// Ways to win: first those with an escape near the best, then all.
    pub plans: Vec<Plan>,
    /// The groups of nodes between which Pip can go to and fro.
    pub areas: Regions,
    /// For each node, the least time to the portal.
    pub to_portal: Vec<u32>,
    /// For each node, the least time to any scrap or data.
    pub to_treasure: Vec<u32>,
    /// The ticks of the quickest edge.
    pub shortest_edge: u32,
    /// Whether any edge has a risk.
    pub has_risk: bool,
    terrain: Terrain,
    edges: Vec<Edge>,
    /// For each node and one more, where its edges begin.
    first_edge: Vec<EdgeId>,
    /// For each edge, its ways on twice in order and twice in reverse. That holds every order of three ways.
    ways_on: Vec<EdgeId>,
    crossings: Vec<Crossing>,
}

impl Map {
    /// The map of a player with these limits.
    pub fn new(level: &Level, view: &View, limits: &Limits) -> Self {
        let seen = Arc::new(view.level(level));
        let terrain = Terrain::new(Arc::clone(&seen));
        let graph = explore(&terrain, view);

        let mut map = Self {
            hidden: view.hidden,
            leads: view.leads(level),
            areas: Regions::new(&graph, &terrain, |_, _| true, |_, _| false),
            has_risk: false,
            level: seen,
            terrain,
            graph,
            plans: Vec::new(),
            to_portal: Vec::new(),
            to_treasure: Vec::new(),
            shortest_edge: 0,
            edges: Vec::new(),
            first_edge: vec![0],
            ways_on: Vec::new(),
            crossings: Vec::new(),
        };
        map.add_edges(limits);
        map.has_risk = map.edges.iter().any(|edge| edge.risk > 0);
        map.shortest_edge = map.edges.iter().map(|edge| edge.ticks).min().unwrap_or(0);
        map.mark_open_ground();
        map.link_edges();
        let incoming = Incoming::new(&map);
        let portals = map.nodes_on(|tile| tile == Tile::Portal);
        map.to_portal = incoming.costs_to(&portals, |edge| edge.ticks);
        map.to_treasure = incoming.costs_to(&map.nodes_on(Tile::is_treasure), |edge| edge.ticks);
        let escapes = incoming.costs_to(&portals, |edge| edge.ticks + edge.risk);
        map.plans = map.make_plans(&incoming, &escapes);
        map.mark_harmless();
        map
    }

    /// The ways on from a node.
    #[inline]
    pub fn edges(&self, from: NodeId) -> &[Edge] {
        &self.edges[self.span(from)]
    }

    /// The ways on from a node, by their places.
    #[inline]
    pub fn edge_ids(&self, from: NodeId) -> Range<EdgeId> {
        self.first_edge[from as usize]..self.first_edge[from as usize + 1]
    }

    /// The ways on after an edge, less the one that leads straight back. To leave that out beforehand spares a search
    /// a branch that it could not predict.
    #[inline]
    pub fn ways_on(&self, edge: &Edge) -> &[EdgeId] {
        &self.ways_on[edge.first_way_on as usize..][..edge.ways_on.into()]
    }

    /// Adds those ways to a list, in the order that a random number picks.
    #[inline(always)]
    pub fn add_ways_on(&self, edge: &Edge, random: u32, list: &mut Vec<EdgeId>) {
        let count = usize::from(edge.ways_on);
        // Scaling the number down picks one of the `2 * count` orders with no division.
        let order = ((u64::from(random) * 2 * count as u64) >> 32) as usize;
        // The reversed orders begin after the two forward copies.
        let offset = if order < count { order } else { order + count };
        let ways = &self.ways_on[edge.first_way_on as usize + offset..];
        let end = list.len() + count;
        // To copy too many and drop some is quicker than to branch on their number.
        match ways.first_chunk::<USUAL_WAYS>() {
            Some(chunk) if count <= USUAL_WAYS => list.extend_from_slice(chunk),
            _ => list.extend_from_slice(&ways[..count]),
        }
        list.truncate(end);
    }

    /// The edge in a place.
    #[inline]
    pub fn edge(&self, id: EdgeId) -> &Edge {
        &self.edges[id as usize]
    }

    /// The crossing that a [`Way`] names.
    pub fn crossing(&self, index: u16) -> &Crossing {
        &self.crossings[usize::from(index)]
    }

    /// Whether the portal can be reached from a node.
    pub fn leads_out(&self, node: NodeId) -> bool {
        self.to_portal[node as usize] != NO_WAY
    }

    /// The node for a safe tile and what Pip holds there, if the map has it.
    pub fn node(&self, pos: Pos, inventory: &Inventory) -> Option<NodeId> {
        let told_apart = Inventory {
            keys: inventory.keys.common(self.terrain.useful),
            broken: inventory.broken & self.graph.tracked,
        };
        self.graph.find(pos, &told_apart)
    }

    fn nodes_on(&self, is_wanted: impl Fn(Tile) -> bool) -> Vec<NodeId> {
        self.graph
            .ids()
            .filter(|&node| is_wanted(self.level.tiles[self.graph.pos(node)]))
            .collect()
    }

    fn add_edges(&mut self, limits: &Limits) {
        let (level, graph, terrain) = (&*self.level, &self.graph, &self.terrain);
        // Unless a belt faces something that can open, a crossing is the same whatever keys Pip holds.
        let can_open = |pos| matches!(level.tiles[pos], Tile::Gate(_) | Tile::Cracked);
        let keys_matter = Pos::all()
            .filter_map(|pos| terrain.faced(pos))
            .any(can_open);
        let mut known = FxHashMap::default();
        for from in graph.ids() {
            let (pos, inventory) = (graph.pos(from), *graph.inventory(from));
            for &to in graph.next(from) {
                let landing = graph.pos(to);
                let tile = level.landing(landing);
                if let Some((dir, _)) = pos.neighbours().find(|&(_, next)| next == tile) {
                    let is_cracked = terrain.cracked.contains(tile);
                    let (way, pushing) = if is_cracked {
                        (Way::Break(dir), level.rules.break_wall.get())
                    } else {
                        (Way::Step(dir), 0)
                    };
                    let ticks = level.step_ticks(pos, tile) + pushing;
                    self.edges
                        .push(Edge::new(from, to, tile, landing, way, ticks));
                    continue;
                }
                let key = (
                    pos,
                    tile,
                    inventory.broken.contains(tile),
                    keys_matter.then_some(inventory),
                );
                let found = known.entry(key).or_insert_with(|| {
                    let index = u16::try_from(self.crossings.len()).ok()?;
                    self.crossings
                        .push(Crossing::find(terrain, pos, inventory, tile)?);
                    Some(index)
                });
                if let Some(index) = *found {
                    let crossing = &self.crossings[usize::from(index)];
                    let deadly = chance_to_miss(limits, crossing.margin).0;
                    self.edges.push(Edge {
                        risk: LIFE_TICKS * deadly / (1000 - deadly),
                        ..Edge::new(
                            from,
                            to,
                            tile,
                            landing,
                            Way::Crossing(index),
                            crossing.ticks,
                        )
                    });
                }
            }
            self.first_edge.push(self.edges.len() as u32);
        }
    }

    /// The indexes of a node's edges.
    #[inline]
    fn span(&self, node: NodeId) -> Range<usize> {
        let ids = self.edge_ids(node);
        ids.start as usize..ids.end as usize
    }

    /// Lists the ways on after each edge. The open ground must have been marked.
    fn link_edges(&mut self) {
        let mut ways = Vec::new();
        for index in 0..self.edges.len() {
            let edge = self.edges[index];
            let leads_back = |next: &Edge| next.to == edge.from && next.tile == next.landing;
            ways.clear();
            ways.extend(
                self.edge_ids(edge.to)
                    .filter(|&id| !leads_back(self.edge(id))),
            );
            // A look ahead stops at the first safe way, so those that are quick to judge come first.
            ways.sort_by_key(|&id| {
                let next = self.edge(id);
                (
                    !matches!(next.way, Way::Step(_)),
                    !next.leads_to_open_ground,
                )
            });
            self.edges[index].first_way_on = self.ways_on.len() as u32;
            self.edges[index].ways_on = ways.len() as u16;
            self.ways_on.extend(ways.iter().chain(&ways));
            self.ways_on.extend(ways.iter().chain(&ways).rev());
        }
    }

    fn mark_harmless(&mut self) {
        for edge in &mut self.edges {
            let stays_in = |regions: &Regions| regions.of(edge.from) == regions.of(edge.to);
            edge.is_harmless = Some(edge.tile) != self.level.core
                && stays_in(&self.areas)
                && self.plans.iter().all(|plan| stays_in(&plan.regions));
        }
    }

    fn mark_open_ground(&mut self) {
        let span = |node| self.span(node);
        // An edge is blind if every edge after it is blind or turns back.
        let mut is_blind = vec![false; self.edges.len()];
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (index, edge) in self.edges.iter().enumerate().rev() {
                let back = self.graph.pos(edge.from);
                let leads_on = |next: usize| !is_blind[next] && self.edges[next].tile != back;
                if !is_blind[index] && !span(edge.to).any(leads_on) {
                    is_blind[index] = true;
                    has_changed = true;
                }
            }
        }
        let ways_on = |node| span(node).filter(|&index| !is_blind[index]).count();
        let ways_on: Vec<usize> = self.graph.ids().map(ways_on).collect();
        for edge in &mut self.edges {
            edge.leads_to_open_ground = ways_on[edge.to as usize] >= 2;
        }
    }

    /// `escapes` holds each node's cost to the portal.
    fn make_plans(&self, incoming: &Incoming, escapes: &[u32]) -> Vec<Plan> {
        let all = self.nodes_on(|tile| tile == Tile::Core);
        let costs = all.iter().map(|&core| escapes[core as usize]);
        let best = costs.min().filter(|&cost| cost != NO_WAY).unwrap_or(0);
        let mut plans: Vec<Plan> = Vec::new();
        for worst in [best + best / 8, NO_WAY - 1] {
            let mut cores = all.clone();
            cores.retain(|&core| escapes[core as usize] <= worst);
            if plans.last().is_some_and(|plan| plan.cores == cores) {
                break;
            }
            let passable = |_, to| !all.contains(&to) || cores.contains(&to);
            plans.push(Plan {
                regions: Regions::new(&self.graph, &self.terrain, passable, |_, to| {
                    cores.contains(&to)
                }),
                to_core: incoming.costs_to(&cores, |edge| edge.ticks),
                cores,
            });
        }
        plans
    }
}

fn explore(terrain: &Terrain, view: &View) -> Graph {
    let mut crossings = Crossings::new(terrain);
    let starts = Cells::of(view.start);
    let inventory = Inventory {
        keys: view.inventory.keys.common(terrain.useful),
        ..view.inventory
    };
    Graph::explore(
        &mut crossings,
        starts,
        inventory,
        Cells::NONE,
        &mut Budget::of(GRAPH_WORK),
    )
    .or_else(|_| {
        Graph::build(
            &mut crossings,
            starts,
            inventory,
            Cells::NONE,
            &mut Budget::stage(),
        )
    })
    .unwrap_or_default()
}
