//! Finds a winning run, or proves that there is none.
//!
//! Each way onto the core is first judged as if every untracked wall were in Pip's favour. If no
//! walk wins even so, none wins. Otherwise the walk is timed for real. Should its escape then
//! fail, the walls that it counted on are broken beforehand or, failing that, tracked.

use std::borrow::Cow;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{
    Budget, Crossings, Escape, Exhausted, Graph, NodeId, Regions, Route, Search, Terrain, WallCost,
    Walls, core_crossing, loose,
};
use crate::district::{Cells, Pos};
use crate::sim::{Inventory, Keys, SECOND, Tick};

/// How far past the timer an escape is followed, to learn how long to wait before the next try.
const OVERRUN: Tick = 30 * SECOND;
/// The longest cycle whose every phase is tried without first looking for a quicker "no".
const SHORT_PERIOD: Tick = 120 * SECOND;

/// For each way onto the core that may win, the untracked walls that its escape counts on.
type WinningApproaches = FxHashMap<(NodeId, NodeId), Cells>;

/// A winning route that takes the seeds `required`, or `None` if there is none.
pub fn solve(
    crossings: &mut Crossings,
    graph: &Graph,
    required: usize,
) -> Result<Option<Route>, Exhausted> {
    let terrain = crossings.terrain;
    let level = &*crossings.terrain.level;
    let (Some(spawn), Some(core), Some(portal)) = (level.spawn, level.core, level.portal) else {
        return Ok(None);
    };
    let mut solver = Solver {
        terrain,
        core,
        portal,
        required,
        period: None,
        hopeless: FxHashMap::default(),
        is_partial: false,
        budget: Budget::stage(),
    };
    let mut graph = Cow::Borrowed(graph);
    let mut errands = Cells::NONE;
    let mut approaches = solver.approaches(&graph)?;
    loop {
        let to_track = match solver.walk(&graph, &approaches, errands)? {
            None if solver.is_partial => return Err(Exhausted),
            // Conditional edges were judged idle by ways round that may cross the core.
            None if approaches.is_empty() || graph.conditional_walls().is_empty() => {
                return Ok(None);
            }
            None => graph.conditional_walls(),
            Some(walk) => match solver.time(&graph, &walk)? {
                Ok(route) => return Ok(Some(route)),
                Err(way) => {
                    let counted_on = *approaches
                        .get(&way)
                        .filter(|walls| !walls.is_empty())
                        .ok_or(Exhausted)?;
                    if !(counted_on - errands).is_empty() {
                        errands |= counted_on;
                        continue;
                    }
                    counted_on
                }
            },
        };
        graph = Cow::Owned(Graph::explore(
            crossings,
            Cells::of(spawn),
            Inventory::default(),
            graph.tracked | to_track,
            &mut solver.budget,
        )?);
        approaches = solver.approaches(&graph)?;
        errands = Cells::NONE;
    }
}

struct Solver<'a> {
    terrain: &'a Terrain,
    core: Pos,
    portal: Pos,
    required: usize,
    period: Option<Tick>,
    /// For each set of keys asked about, whether no escape with it can be timely.
    hopeless: FxHashMap<Keys, bool>,
    /// Whether some ways onto the core were left unjudged, so that finding no win proves nothing.
    is_partial: bool,
    budget: Budget,
}

impl Solver<'_> {
    fn approaches(&mut self, graph: &Graph) -> Result<WinningApproaches, Exhausted> {
        let terrain = self.terrain;
        let core = self.core;
        let portal = self.portal;
        let walls = Walls {
            remembered: graph.tracked,
            free: terrain.cracked - graph.tracked,
            ..Walls::default()
        };
        let mut approaches = WinningApproaches::default();
        let mut lost: FxHashMap<Inventory, Lost> = FxHashMap::default();
        for (from, to) in graph.edges_into(core) {
            let inventory = *graph.inventory(to);
            let escape = |time, deadline, budget: &mut Budget| {
                Search::to_portal(terrain, core, &[inventory], time, walls, deadline)
                    .route_to(portal, budget)
            };
            let lost = lost.entry(inventory).or_default();
            let taken = self.take_core(graph.pos(from), inventory, 0, lost, escape);
            // A way that seldom opens must not hide the win that another has shown.
            if taken == Err(Exhausted) && !approaches.is_empty() && !self.is_partial {
                self.is_partial = true;
                self.budget = Budget::stage();
                break;
            }
            if let Some(route) = taken? {
                let met = route
                    .moves
                    .iter()
                    .flat_map(|step| [Some(step.to), terrain.faced_wall(step.from)]);
                approaches.insert((from, to), met.flatten().collect::<Cells>() & walls.free);
            }
        }
        Ok(approaches)
    }

    /// From a safe tile, onto the core at a time that lets `escape` beat the timer, and on to the
    /// portal.
    fn take_core(
        &mut self,
        safe_tile: Pos,
        inventory: Inventory,
        now: Tick,
        lost: &mut Lost,
        mut escape: impl FnMut(Tick, Tick, &mut Budget) -> Result<Option<Route>, Exhausted>,
    ) -> Result<Option<Route>, Exhausted> {
        let timer = self.terrain.level.timer_ticks();
        if self
            .terrain
            .to_portal(WallCost::Waived)
            .at(self.core, inventory.keys)
            > timer
        {
            return Ok(None);
        }
        // The first arrival nearly always serves, and spares working out the cycle.
        for is_thorough in [false, true] {
            let mut approach =
                Search::crossing(self.terrain, safe_tile, inventory, now, Walls::default());
            if is_thorough {
                if self.period() > SHORT_PERIOD && self.is_hopeless(inventory.keys) {
                    return Ok(None);
                }
                approach = approach.throughout(self.period());
            }
            while let Some(arrival) = approach.next_arrival(&mut self.budget)? {
                let mut time = *arrival.times.start();
                while arrival.tile == self.core
                    && let next = lost.next_chance(time)
                    && arrival.times.contains(&next)
                {
                    time = next;
                    let deadline = time + timer + OVERRUN;
                    match escape(time, deadline, &mut self.budget)? {
                        Some(away) if away.duration() <= timer => {
                            let mut route = approach.route(&arrival, time);
                            route.moves.extend(away.moves);
                            return Ok(Some(route));
                        }
                        // No later start arrives sooner, so none serves until the timer reaches
                        // that far.
                        late => lost.add(time, late.map_or(deadline, |route| route.end()) - timer),
                    };
                    self.budget.spend(1)?;
                }
                if arrival.tile == self.core && !is_thorough {
                    break;
                }
            }
        }
        Ok(None)
    }

    fn is_hopeless(&mut self, keys: Keys) -> bool {
        *self
            .hopeless
            .entry(keys)
            .or_insert_with(|| loose::is_escape_hopeless(self.terrain, self.core, keys))
    }

    /// The time in which all that can bear on a timely escape repeats.
    fn period(&mut self) -> Tick {
        *self.period.get_or_insert_with(|| {
            let on_the_way = self
                .terrain
                .near_escape(self.core, self.terrain.level.timer_ticks());
            self.terrain
                .period_of(on_the_way | Cells::of(self.core).border())
        })
    }

    /// Tile by safe tile from the spawn to the core, never taking it by a way without hope.
    fn walk(
        &mut self,
        graph: &Graph,
        approaches: &WinningApproaches,
        errands: Cells,
    ) -> Result<Option<Vec<NodeId>>, Exhausted> {
        let Self {
            terrain,
            core,
            required,
            ref mut budget,
            ..
        } = *self;
        let may_win = |from, to| graph.pos(to) == core && approaches.contains_key(&(from, to));
        let passable = |from, to| graph.pos(to) != core || may_win(from, to);
        let regions = Regions::new(graph, terrain, passable, may_win);
        budget.spend(graph.ids().len())?;
        let chain_from = |node, held, budget: &mut Budget| {
            regions.chain(regions.of(node), held, required, budget)
        };
        let mut walk = vec![Graph::START];
        if chain_from(Graph::START, Cells::NONE, budget)?.is_none() {
            let if_declinable = Regions::new(graph, terrain, |_, _| true, may_win);
            if if_declinable
                .chain(
                    if_declinable.of(Graph::START),
                    Cells::NONE,
                    required,
                    budget,
                )?
                .is_none()
            {
                return Ok(None);
            }
            let can_go_on =
                |node, held, budget: &mut Budget| Ok(chain_from(node, held, budget)?.is_some());
            let fatal = |from, to| !passable(from, to);
            let Some(start) = core_crossing::walk(
                graph,
                terrain.level.seeds,
                required,
                fatal,
                can_go_on,
                budget,
            )?
            else {
                return Ok(None);
            };
            walk = start;
        }
        let held =
            walk.iter().map(|&node| graph.pos(node)).collect::<Cells>() & terrain.level.seeds;
        let chain = chain_from(walk[walk.len() - 1], held, budget)?.ok_or(Exhausted)?;
        regions.extend_walk(graph, &mut walk, &chain, errands, required, passable);
        Ok(Some(walk))
    }

    /// Times a walk and its escape, or gives the way onto the core after which the escape fails.
    fn time(
        &mut self,
        graph: &Graph,
        walk: &[NodeId],
    ) -> Result<Result<Route, (NodeId, NodeId)>, Exhausted> {
        let terrain = self.terrain;
        let level = &*self.terrain.level;
        let mut route = Route::default();
        let mut inventory = Inventory::default();
        let mut held = Cells::NONE;
        for &[from, to] in walk.array_windows() {
            let safe_tile = graph.pos(from);
            let tile = level.landing(graph.pos(to));
            if tile == self.core && held.len() >= self.required {
                let mut escape = Escape::new(terrain, graph.reached()).ok_or(Exhausted)?;
                let escape = |time, deadline, budget: &mut Budget| {
                    escape.fastest(&[inventory], time, deadline, budget)
                };
                let ending = self.take_core(
                    safe_tile,
                    inventory,
                    route.end(),
                    &mut Lost::default(),
                    escape,
                )?;
                let Some(ending) = ending else {
                    return Ok(Err((from, to)));
                };
                route.moves.extend(ending.moves);
                return Ok(Ok(route));
            }
            let crossing =
                Search::crossing(terrain, safe_tile, inventory, route.end(), Walls::default());
            route.moves.extend(
                crossing
                    .route_to(tile, &mut self.budget)?
                    .ok_or(Exhausted)?
                    .moves,
            );
            inventory.keys = graph.inventory(to).keys;
            inventory.broken |= Cells::of(tile) & terrain.cracked;
            held |= Cells::of(tile) & level.seeds;
        }
        Err(Exhausted)
    }
}

/// Spans of time, by their start, in which taking the core is known to lose. No two touch.
#[derive(Default)]
struct Lost(BTreeMap<Tick, Tick>);

impl Lost {
    /// Adds a span, joining it to those that it touches.
    fn add(&mut self, mut start: Tick, mut end: Tick) {
        while let Some((&other_start, &other_end)) = self.0.range(..=end).next_back()
            && other_end >= start
        {
            self.0.remove(&other_start);
            start = start.min(other_start);
            end = end.max(other_end);
        }
        self.0.insert(start, end);
    }

    /// The first time from `time` on that is not known to lose.
    fn next_chance(&self, time: Tick) -> Tick {
        self.0
            .range(..=time)
            .next_back()
            .map_or(time, |(_, &end)| end.max(time))
    }
}
