//! What a player wants next, and where it can go without throwing the run away.

use std::cell::OnceCell;

use super::map::{Edge, Map, Plan};
use super::prospect::Prospect;
use crate::analysis::proof::{Budget, NodeId};
use crate::district::{Cells, Pos, Tile};

/// What it may cost to find out whether one region leads to a win.
const VIABILITY_WORK: usize = 20_000;

/// The kinds of goal. The first five lead to a win that is in sight. When none is, a player tries the rest in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Want {
    Seeds,
    /// Scrap and data that are not far out of the way.
    Treasure,
    Core,
    /// A place from which the run can be won again, such as one beyond the core.
    BetterGround,
    Portal,
    /// Seeds and keys, without leaving this part of the maze for good.
    PickupsHere,
    /// Hidden rooms, without leaving for good.
    RoomsHere,
    /// The core, with no way out in sight, rather than leaving it behind for good.
    CoreAnyway,
    /// Any pickup or room, wherever it is.
    Anything,
    /// Any of those, even if the way there takes the core.
    AnythingPastTheCore,
    /// The way back to the spawn, to learn whether Pip is trapped.
    Spawn,
    /// A tile beside a hazard, since only losing a life gets him out of a trap.
    Hazard,
}

/// What a player brings to the choice of a goal.
#[derive(Clone, Copy)]
pub struct Interests {
    /// The scrap and data that it would go out of its way for.
    pub treasure: Cells,
    /// The tiles that it has stood on.
    pub visited: Cells,
}

/// A want, with the places that meet it and those that are off limits.
pub struct Goal {
    pub want: Want,
    /// The tiles that meet a want for pickups or places.
    tiles: Cells,
    /// The index of the map's plan that it follows.
    plan: usize,
    /// For each of the plan's regions, whether the run can be won from it with the seeds `held`.
    viable: Vec<OnceCell<bool>>,
    held: Cells,
    required: usize,
    start: NodeId,
    core_is_live: bool,
}

impl Goal {
    /// The most hopeful goal for Pip on the node `start`.
    pub fn choose(map: &Map, start: NodeId, prospect: &Prospect, interests: &Interests) -> Self {
        let game = prospect.game;
        let mut goal = Self {
            want: Want::Portal,
            tiles: Cells::NONE,
            plan: 0,
            viable: Vec::new(),
            held: prospect.taken() & game.level().seeds,
            required: game.seeds_required,
            start,
            core_is_live: prospect.has_the_seeds(),
        };
        if prospect.time_left.is_some() {
            return goal;
        }
        goal.want = Want::BetterGround;
        for (index, plan) in map.plans.iter().enumerate() {
            goal.plan = index;
            goal.viable = vec![OnceCell::new(); plan.regions.count()];
            if goal.is_viable(map, start) {
                let treasure = interests.treasure - game.taken - map.hidden;
                (goal.want, goal.tiles) = match (goal.core_is_live, treasure.is_empty()) {
                    (false, _) => (Want::Seeds, map.level.seeds | treasure),
                    (true, false) => (Want::Treasure, treasure),
                    (true, true) => (Want::Core, Cells::NONE),
                };
                break;
            }
        }
        goal
    }

    /// Settles for the next best want. Returns whether there is one.
    pub fn relax(&mut self, map: &Map, prospect: &Prospect, interests: &Interests) -> bool {
        let level = &*map.level;
        let pickups = || {
            let keys = level.tiles.find(|tile| matches!(tile, Tile::Key(_)));
            if self.core_is_live {
                keys
            } else {
                keys | level.seeds
            }
        };
        let rooms = map.leads - interests.visited;
        let is_at_spawn = level.spawn == Some(prospect.at);
        (self.want, self.tiles) = match self.want {
            Want::Treasure => (Want::Core, Cells::NONE),
            Want::Seeds | Want::Core | Want::BetterGround | Want::Portal => {
                (Want::PickupsHere, pickups())
            }
            Want::PickupsHere => (Want::RoomsHere, rooms),
            Want::RoomsHere if self.core_is_live && !self.is_escaping() => {
                (Want::CoreAnyway, level.find(Tile::Core))
            }
            Want::RoomsHere | Want::CoreAnyway => (Want::Anything, pickups() | rooms),
            Want::Anything => (Want::AnythingPastTheCore, self.tiles),
            Want::AnythingPastTheCore if !is_at_spawn => (Want::Spawn, level.find(Tile::Spawn)),
            Want::Spawn => (Want::Hazard, level.tiles.find(Tile::can_kill).border()),
            Want::AnythingPastTheCore | Want::Hazard => return false,
        };
        true
    }

    /// Whether the goal is a guess, which there may be no way to at all.
    pub fn is_a_guess(&self) -> bool {
        self.want == Want::BetterGround || self.want > Want::Portal
    }

    /// Whether a change in what Pip holds, or where he is, calls for a new choice.
    pub fn is_stale(&self, map: &Map, node: NodeId, prospect: &Prospect) -> bool {
        if prospect.time_left.is_some() {
            return !self.is_escaping();
        }
        let regions = &self.plan(map).regions;
        self.core_is_live != prospect.has_the_seeds() || regions.of(node) != regions.of(self.start)
    }

    /// Strikes off a tile that Pip has come to, so that he does not come back for it.
    pub fn strike_off(&mut self, pos: Pos) {
        if self.is_a_guess() && self.want != Want::Hazard {
            self.tiles = self.tiles - Cells::of(pos);
        }
    }

    /// Whether arriving on a node meets the goal.
    pub fn is_met(&self, map: &Map, node: NodeId, prospect: &Prospect) -> bool {
        match self.want {
            Want::Core => self.plan(map).to_core[node as usize] == 0,
            Want::BetterGround => self.is_viable(map, node),
            Want::Portal => map.to_portal[node as usize] == 0,
            _ => self.targets(prospect).contains(map.graph.pos(node)),
        }
    }

    /// The tiles on which an arrival meets a want for pickups or places.
    pub fn targets(&self, prospect: &Prospect) -> Cells {
        match self.want {
            Want::Hazard => self.tiles,
            _ => self.tiles - prospect.taken(),
        }
    }

    /// For each node, the least time to the goal, where the map knows it.
    pub fn estimates<'a>(&self, map: &'a Map) -> Option<&'a [u32]> {
        match self.want {
            Want::Core => Some(&self.plan(map).to_core),
            Want::Portal => Some(&map.to_portal),
            _ => None,
        }
    }

    /// Whether Pip can take an edge without spoiling the goal.
    #[inline]
    pub fn may_take(&self, map: &Map, edge: &Edge) -> bool {
        edge.is_harmless || self.may_enter(map, edge.to)
    }

    fn may_enter(&self, map: &Map, node: NodeId) -> bool {
        match self.want {
            Want::Portal => map.leads_out(node),
            Want::Seeds | Want::Treasure | Want::Core => {
                self.is_viable(map, node) && !self.is_fatal_core(map, node)
            }
            Want::PickupsHere | Want::RoomsHere => {
                map.areas.of(node) == map.areas.of(self.start) && !self.is_fatal_core(map, node)
            }
            Want::BetterGround | Want::Anything => !self.is_fatal_core(map, node),
            Want::CoreAnyway | Want::AnythingPastTheCore | Want::Spawn | Want::Hazard => true,
        }
    }

    /// Whether the goal was chosen with the core in hand, and so follows no plan.
    const fn is_escaping(&self) -> bool {
        self.viable.is_empty()
    }

    fn plan<'a>(&self, map: &'a Map) -> &'a Plan {
        &map.plans[self.plan]
    }

    /// Whether arriving on a node would take the core with no good escape in sight.
    fn is_fatal_core(&self, map: &Map, node: NodeId) -> bool {
        self.core_is_live
            && Some(map.graph.pos(node)) == map.level.core
            && !self.is_escaping()
            && self.plan(map).to_core[node as usize] != 0
    }

    fn is_viable(&self, map: &Map, node: NodeId) -> bool {
        let regions = &self.plan(map).regions;
        let region = regions.of(node);
        *self.viable[region as usize].get_or_init(|| {
            let chain = regions.chain(
                region,
                self.held,
                self.required,
                &mut Budget::of(VIABILITY_WORK),
            );
            matches!(chain, Ok(Some(_)))
        })
    }
}
