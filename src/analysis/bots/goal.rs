//! What a bot wants next, and where it can go without throwing the run away.

use super::map::Map;
use crate::analysis::proof::{Budget, NodeId};
use crate::district::{Cells, Tile};
use crate::sim::Game;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Want {
    Seeds,
    /// Enough seeds are held, or they can be had only after crossing the core.
    Onward,
    Portal,
    /// No win is in sight, so try what has not been tried: first without leaving for good.
    Explore {
        roam: bool,
    },
}

pub struct Goal {
    want: Want,
    plan: usize,
    /// The regions from which the run can still be won.
    viable: Vec<bool>,
    is_viable_here: bool,
    start: NodeId,
    tiles: Cells,
    core_is_live: bool,
}

impl Goal {
    /// `tried` holds the doorsteps that led nowhere.
    pub fn choose(map: &Map, start: NodeId, game: &Game, tried: Cells) -> Self {
        let level = &*map.terrain.level;
        let held = game.taken & game.level().seeds;
        let viable = |plan: usize| -> Vec<bool> {
            let (regions, budget) = (&map.plans[plan].regions, &mut Budget::of(20_000));
            (0..regions.count() as u32)
                .map(|id| {
                    matches!(
                        regions.chain(id, held, game.seeds_required, budget),
                        Ok(Some(_))
                    )
                })
                .collect()
        };
        let is_here = |(plan, viable): &(usize, Vec<bool>)| {
            viable[map.plans[*plan].regions.of(start) as usize]
        };
        let last = map.plans.len() - 1;
        let found = (0..=last)
            .map(|plan| (plan, viable(plan)))
            .find(|it| is_here(it) || it.0 == last)
            .unwrap_or_default();
        let (is_viable_here, core_is_live) = (is_here(&found), game.seeds >= game.seeds_required);
        let want = match game.core_since {
            Some(_) => Want::Portal,
            None if is_viable_here && !core_is_live => Want::Seeds,
            None => Want::Onward,
        };
        let untried =
            (map.doorsteps - tried) | level.tiles.find(|tile| matches!(tile, Tile::Key(_)));
        let tiles = if want == Want::Seeds {
            level.seeds
        } else if core_is_live {
            untried
        } else {
            untried | level.seeds
        };
        Self {
            want,
            plan: found.0,
            viable: found.1,
            is_viable_here,
            start,
            tiles,
            core_is_live,
        }
    }

    /// Settles for less. Returns whether there is anything left to settle for.
    pub fn relax(&mut self) -> bool {
        self.want = match self.want {
            Want::Explore { roam: true } => return false,
            Want::Explore { roam: false } => Want::Explore { roam: true },
            Want::Seeds | Want::Onward | Want::Portal => Want::Explore { roam: false },
        };
        true
    }

    /// Whether a change in what Pip holds, or where he is, calls for a new choice.
    pub fn is_stale(&self, map: &Map, node: NodeId, game: &Game) -> bool {
        let regions = &map.plans[self.plan].regions;
        self.core_is_live != (game.seeds >= game.seeds_required)
            || (self.want != Want::Portal && game.core_since.is_some())
            || (self.want != Want::Portal && regions.of(node) != regions.of(self.start))
    }

    pub fn is_met(&self, map: &Map, node: NodeId, game: &Game) -> bool {
        let pos = map.graph.pos(node);
        match self.want {
            Want::Seeds | Want::Explore { .. } => {
                self.tiles.contains(pos) && !game.taken.contains(pos)
            }
            Want::Onward if self.is_viable_here => map.plans[self.plan].cores.contains(&node),
            Want::Onward => self.is_viable(map, node),
            Want::Portal => Some(pos) == map.terrain.level.portal,
        }
    }

    /// Taking the core or arriving at the portal needs no way out afterwards.
    pub fn is_final(&self) -> bool {
        self.want == Want::Portal
    }

    pub fn may_enter(&self, map: &Map, node: NodeId) -> bool {
        let plan = &map.plans[self.plan];
        let is_fatal_core = || {
            self.core_is_live
                && Some(map.graph.pos(node)) == map.terrain.level.core
                && !plan.cores.contains(&node)
        };
        match self.want {
            Want::Portal => map.leads_out[node as usize],
            Want::Explore { roam: false } => {
                map.areas.of(node) == map.areas.of(self.start) && !is_fatal_core()
            }
            Want::Explore { roam: true } => true,
            Want::Seeds | Want::Onward => {
                (!self.is_viable_here || self.is_viable(map, node)) && !is_fatal_core()
            }
        }
    }

    fn is_viable(&self, map: &Map, node: NodeId) -> bool {
        self.viable[map.plans[self.plan].regions.of(node) as usize]
    }
}
