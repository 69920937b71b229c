//! The maze as a player sees it, worked out once and shared by every run that sees the same.

use std::sync::{Arc, Mutex, PoisonError};

use super::pathfinder::Pathfinder;
use crate::analysis::proof::{
    Budget, Crossings, Graph, NodeId, Regions, Route, Search, Terrain, Walls,
};
use crate::analysis::survey;
use crate::district::{Cells, Dir, Grid, Pos, Tile};
use crate::sim::{Inventory, Level, Tick};

pub const CROSSING_WORK: usize = 50_000;

/// A way from one safe tile to the next.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub to: NodeId,
    /// The tile to arrive on, before any pad acts.
    pub tile: Pos,
    /// Set when it is one plain step, with no hazard to time.
    pub step: Option<Dir>,
    /// With an ordinary wait.
    pub ticks: u32,
}

pub struct Map {
    pub terrain: Terrain,
    pub graph: Graph,
    edges: Vec<Edge>,
    first_edge: Vec<u32>,
    /// Tiles where a hidden room might open.
    pub doorsteps: Cells,
    pub dead_ends: Cells,
    /// Ways to win: first those with an escape near the shortest, then all.
    pub plans: Vec<Plan>,
    /// The groups of safe tiles between which Pip can go to and fro.
    pub areas: Regions,
    /// For each node, whether the portal can still be reached.
    pub leads_out: Vec<bool>,
}

/// The places from which a player would be content to take the core, and how to get to them.
pub struct Plan {
    pub cores: Vec<NodeId>,
    pub regions: Regions,
}

impl Map {
    fn new(level: &Level, hidden: Cells, start: Pos, inventory: Inventory) -> Self {
        let is_entrance = |pos: Pos| !hidden.contains(pos) && level.tiles[pos] != Tile::Wall;
        let doorsteps = hidden.filter(|pos| {
            let by_pad = !hidden.contains(level.landing(pos));
            !level.tiles[pos].is_track()
                && (by_pad || pos.neighbours().any(|(_, next)| is_entrance(next)))
        });
        let seen = Grid::from_fn(|pos| match level.tiles[pos] {
            tile if !hidden.contains(pos) || (tile.is_pad() && doorsteps.contains(pos)) => tile,
            _ if doorsteps.contains(pos) => Tile::Corridor,
            _ => Tile::Wall,
        });
        let terrain = Terrain::new(Arc::new(level.with_tiles(seen)));
        let (mut crossings, starts) = (Crossings::new(&terrain), Cells::of(start));
        let inventory = Inventory {
            keys: inventory.keys.common(terrain.useful),
            ..inventory
        };
        let graph = Graph::explore(
            &mut crossings,
            starts,
            inventory,
            Cells::NONE,
            &mut Budget::of(100_000),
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
        .unwrap_or_default();
        let dead_ends = survey::dead_ends(&terrain.level);
        let (mut edges, mut first_edge) = (Vec::new(), vec![0]);
        for from in graph.ids() {
            edges.extend(edges_from(&terrain, &graph, from));
            first_edge.push(edges.len() as u32);
        }
        let areas = Regions::new(
            &graph,
            &terrain,
            |_, _| true,
            |_, to| Some(graph.pos(to)) == level.portal,
        );
        let leads_out = graph
            .ids()
            .map(|it| Some(graph.pos(it)) == level.portal || areas.can_finish(areas.of(it)))
            .collect();
        let mut map = Self {
            terrain,
            graph,
            edges,
            first_edge,
            doorsteps,
            dead_ends,
            plans: Vec::new(),
            areas,
            leads_out,
        };
        map.plans = map.make_plans();
        map
    }

    fn make_plans(&self) -> Vec<Plan> {
        let (graph, level) = (&self.graph, &self.terrain.level);
        let is_core = |node| Some(graph.pos(node)) == level.core;
        let mut finder = Pathfinder::default();
        let mut escape = |core| {
            finder.find(
                self,
                core,
                |_, _, _| true,
                |node, _| Some(graph.pos(node)) == level.portal,
            )
        };
        let escapes: Vec<(NodeId, u32)> = graph
            .ids()
            .filter(|&it| is_core(it))
            .filter_map(|it| Some((it, escape(it)?)))
            .collect();
        let shortest = escapes.iter().map(|&(_, ticks)| ticks).min().unwrap_or(0);
        let plan = |longest: u32| {
            let cores: Vec<NodeId> = escapes
                .iter()
                .filter(|&&(_, ticks)| ticks <= longest)
                .map(|&(core, _)| core)
                .collect();
            let regions = Regions::new(
                graph,
                &self.terrain,
                |_, to| !is_core(to) || cores.contains(&to),
                |_, to| cores.contains(&to),
            );
            Plan { cores, regions }
        };
        let mut plans = vec![plan(shortest + shortest / 8), plan(u32::MAX)];
        plans.dedup_by_key(|plan| plan.cores.len());
        plans
    }

    pub fn edges(&self, from: NodeId) -> &[Edge] {
        &self.edges
            [self.first_edge[from as usize] as usize..self.first_edge[from as usize + 1] as usize]
    }

    pub fn node(&self, pos: Pos, inventory: &Inventory) -> Option<NodeId> {
        self.graph.find(
            pos,
            &Inventory {
                keys: inventory.keys.common(self.terrain.useful),
                broken: inventory.broken & self.graph.tracked,
            },
        )
    }
}

fn edges_from<'a>(
    terrain: &'a Terrain,
    graph: &'a Graph,
    from: NodeId,
) -> impl Iterator<Item = Edge> + 'a {
    /// Unrelated to any round period.
    const SAMPLE_TIMES: [Tick; 3] = [0, 1279, 2903];
    const LONGEST: Tick = u16::MAX as Tick;
    let (level, pos, inventory) = (&*terrain.level, graph.pos(from), *graph.inventory(from));
    graph.next(from).iter().map(move |&to| {
        let tile = level.landing(graph.pos(to));
        let step = pos
            .neighbours()
            .find(|&(_, next)| next == tile)
            .map(|(dir, _)| dir);
        let ticks = if step.is_some() {
            level.step_ticks(pos, tile)
                + if terrain.cracked.contains(tile) {
                    level.rules.break_wall.get()
                } else {
                    0
                }
        } else {
            let duration = |time| {
                crossing(terrain, (pos, inventory), time, tile)
                    .map_or(LONGEST, |it| it.duration().min(LONGEST))
            };
            SAMPLE_TIMES.map(duration).iter().sum::<Tick>() / SAMPLE_TIMES.len() as Tick
        };
        Edge {
            to,
            tile,
            step: step.filter(|_| !terrain.cracked.contains(tile)),
            ticks: ticks as u32,
        }
    })
}

/// The quickest way over the hazards between two safe tiles, starting at `time`.
pub fn crossing(
    terrain: &Terrain,
    (from, inventory): (Pos, Inventory),
    time: Tick,
    to: Pos,
) -> Option<Route> {
    Search::crossing(terrain, from, inventory, time, Walls::default())
        .route_to(to, &mut Budget::of(CROSSING_WORK))
        .ok()?
}

type View = (Cells, Pos, Inventory);

/// The maps used lately. Each depends only on its key, so runs do not depend on what is kept.
#[derive(Default)]
pub struct Maps(Mutex<Vec<(View, Arc<Map>)>>);

impl Maps {
    pub fn get(&self, level: &Level, hidden: Cells, start: Pos, inventory: &Inventory) -> Arc<Map> {
        const KEPT: usize = 64;

        let broken = inventory
            .broken
            .filter(|wall| wall.neighbours().any(|(_, pos)| level.is_dynamic(pos)));
        let view = (
            hidden,
            start,
            Inventory {
                broken,
                ..*inventory
            },
        );
        let mut maps = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = match maps.iter().position(|(known, _)| *known == view) {
            Some(index) => maps.remove(index),
            None => (view, Arc::new(Map::new(level, hidden, start, view.2))),
        };
        maps.truncate(KEPT - 1);
        maps.insert(0, entry);
        Arc::clone(&maps[0].1)
    }
}
