//! The search's heuristic: where Pip should go next, with the enemies and the clock left out.

use super::Maze;
use super::action::Action;
use crate::analysis::proof::{Budget, Exhausted, NodeId, Regions, WallCost};
use crate::district::{CELLS, Cells, Grid, Pos, Tile};
use crate::sim::{Game, Inventory, Keys, Tick};

/// An estimate of what remains to be done, in ticks.
pub type Cost = i64;

/// How far a run has come: a count of its seeds and errands, or [`ESCAPING`].
pub type Stage = usize;

/// The stage of a run that holds the core.
pub const ESCAPING: Stage = CELLS;

/// The steps assumed to a goal that the guide sees no way to.
const LOST_STEPS: Cost = 60;
/// What it may cost to learn whether a one-way route loses the run.
const CHAIN_WORK: usize = 200;

/// What the guide makes of one state.
#[derive(Clone, Copy, Debug)]
pub struct Bearing {
    pub stage: Stage,
    /// To the next goal.
    pub distance: Cost,
    /// The first tile on the way there, before the escape.
    next: Option<Pos>,
}

/// A tile in the breadth-first search for the nearest goal.
#[derive(Clone, Copy)]
struct Visit {
    pos: Pos,
    keys: Keys,
    steps: Cost,
    first: Option<Pos>,
    /// The latest safe tile on the way.
    node: Option<NodeId>,
}

/// Points to the nearest seed or errand, then to the core, then to the portal.
pub struct Guide<'a> {
    maze: &'a Maze,
    regions: Regions,
    /// For each set of keys, a node of the maze's graph for each safe tile.
    nodes: [Grid<Option<NodeId>>; 4],
    /// The tiles that Pip may be able to get to.
    reached: Cells,
    visits: Vec<Visit>,
}

impl<'a> Guide<'a> {
    /// A guide to one maze, for any number of attempts.
    pub fn new(maze: &'a Maze) -> Self {
        let Maze { terrain, graph, .. } = maze;
        let finishes = |_, to| may_escape(maze, graph.pos(to), graph.inventory(to).keys);
        let mut nodes = [const { Grid::filled(None) }; 4];
        for node in graph.ids() {
            nodes[graph.inventory(node).keys.index()][graph.pos(node)].get_or_insert(node);
        }
        Self {
            maze,
            regions: Regions::new(graph, terrain, |_, _| true, finishes),
            nodes,
            reached: if maze.is_exact {
                graph.reached()
            } else {
                Pos::all().collect()
            },
            visits: Vec::new(),
        }
    }

    /// The time of one ordinary step.
    pub fn step(&self) -> Cost {
        2 * self.maze.terrain.level.rules.half_step.get() as Cost
    }

    /// Judges a state, in which Pip is on a centre. `None` if it can no longer be won.
    /// `errands` are keys to take and walls to break before the core.
    pub fn bearing(
        &mut self,
        game: &Game,
        errands: Cells,
        budget: &mut Budget,
    ) -> Result<Option<Bearing>, Exhausted> {
        let Maze { terrain, graph, .. } = self.maze;
        let keys = game.inventory.keys.common(terrain.useful);
        if let Some(time_left) = game.time_left() {
            let least = terrain.to_portal(WallCost::Waived).at(game.pip.at, keys);
            return Ok((least <= time_left).then(|| Bearing {
                stage: ESCAPING,
                distance: self.escape_cost(game, game.pip.at, game.time),
                next: None,
            }));
        }
        let inventory = Inventory {
            keys,
            broken: game.inventory.broken & graph.tracked,
        };
        let node = graph.find(game.pip.at, &inventory);
        if let Some(node) = node
            && !self.can_finish(node, game, budget)?
        {
            return Ok(None);
        }

        // A key need not be fetched once he holds its twin.
        let is_held = |pos| matches!(terrain.level.tiles[pos], Tile::Key(metal) if keys.has(metal));
        let done = errands.filter(|pos| is_held(pos) || game.inventory.broken.contains(pos));
        let mut goals = errands - done;
        if game.seeds < game.seeds_required {
            goals |= terrain.level.seeds - game.taken;
        }
        let start = Visit {
            pos: game.pip.at,
            keys,
            steps: 0,
            first: None,
            node,
        };
        let goal = self.nearest(start, goals, game, budget)?;
        Ok(Some(Bearing {
            stage: game.seeds.min(game.seeds_required) + done.len(),
            distance: goal.map_or(LOST_STEPS, |goal| goal.steps) * self.step(),
            next: goal.and_then(|goal| goal.first),
        }))
    }

    /// The distance to be expected after an action, without playing it.
    pub fn distance_after(&self, game: &Game, bearing: Bearing, action: Action) -> Cost {
        let level = &self.maze.terrain.level;
        if bearing.stage == ESCAPING {
            let is_ride = action.dir.is_none() && action.to != game.pip.at;
            let wait = if is_ride { 0 } else { action.wait };
            let pos = if action.to == game.pip.at {
                action.to
            } else {
                level.landing(action.to)
            };
            return self.escape_cost(game, pos, game.time + wait + self.step() as Tick);
        }
        if action.to == game.pip.at {
            bearing.distance
        } else if Some(action.to) == bearing.next {
            bearing.distance - self.step() + Cost::from(action.wait > 0)
        } else {
            bearing.distance + self.step() + Cost::from(action.wait > 0)
        }
    }

    /// The way left to the portal, and half of the time used, as in weighted A*.
    fn escape_cost(&self, game: &Game, pos: Pos, time: Tick) -> Cost {
        let terrain = &self.maze.terrain;
        let wall_cost = if game.inventory.broken.is_empty() {
            WallCost::Paid
        } else {
            WallCost::Waived
        };
        let keys = terrain.keys_after(game.inventory.keys, pos);
        let used = time - game.core_since.unwrap_or(time);
        (terrain.to_portal(wall_cost).at(pos, keys) + used / 2) as Cost
    }

    /// Whether enough seeds and the core may still be had from a safe tile.
    fn can_finish(
        &self,
        node: NodeId,
        game: &Game,
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        if !self.maze.is_exact {
            return Ok(true);
        }
        let held = game.taken & self.maze.terrain.level.seeds;
        let mut allowance = Budget::of(CHAIN_WORK);
        let region = self.regions.of(node);
        let chain = self
            .regions
            .chain(region, held, game.seeds_required, &mut allowance);
        budget.spend(10 + 5 * (CHAIN_WORK - allowance.left()))?;
        Ok(chain != Ok(None))
    }

    /// The nearest of `goals`, or the core if there are none, by ways that do not lose the run.
    fn nearest(
        &mut self,
        start: Visit,
        goals: Cells,
        game: &Game,
        budget: &mut Budget,
    ) -> Result<Option<Visit>, Exhausted> {
        let terrain = &self.maze.terrain;
        let level = &*terrain.level;
        let takes_core = game.seeds >= game.seeds_required;
        let mut unseen = [self.reached; 4];
        self.visits.clear();
        self.visits.push(start);
        let mut head = 0;
        while let Some(&from) = self.visits.get(head) {
            head += 1;
            budget.spend(4)?;
            for to in terrain.next(from.pos, from.keys) {
                let keys = terrain.keys_after(from.keys, to);
                if !unseen[keys.index()].contains(to) {
                    continue;
                }
                unseen[keys.index()] = unseen[keys.index()] - Cells::of(to);
                let pos = level.landing(to);
                let visit = Visit {
                    pos,
                    keys,
                    steps: from.steps + 1,
                    first: from.first.or(Some(to)),
                    node: self.nodes[keys.index()][pos].or(from.node),
                };
                if takes_core && Some(to) == level.core {
                    if goals.is_empty() && may_escape(self.maze, to, keys) {
                        return Ok(Some(visit));
                    }
                    continue;
                }
                let region = |visit: Visit| visit.node.map(|node| self.regions.of(node));
                if let Some(node) = visit.node
                    && region(visit) != region(from)
                    && !self.can_finish(node, game, budget)?
                {
                    continue;
                }
                if goals.contains(to) {
                    return Ok(Some(visit));
                }
                self.visits.push(visit);
            }
        }
        Ok(None)
    }
}

/// Whether a tile is the core, and the portal near enough with these keys if nothing holds Pip up.
fn may_escape(maze: &Maze, pos: Pos, keys: Keys) -> bool {
    let level = &maze.terrain.level;
    Some(pos) == level.core
        && maze.terrain.to_portal(WallCost::Waived).at(pos, keys) <= level.timer_ticks()
}
