//! One bot in one run. Like a person, it gives the game nothing but a direction each tick.

use std::sync::Arc;

use oorandom::Rand32;

use super::danger::{self, Danger, Sighting};
use super::goal::Goal;
use super::map::{CROSSING_WORK, Edge, Map, Maps, crossing};
use super::pathfinder::Pathfinder;
use super::planner::{Course, Planner, Stuck};
use super::skill::BotParams;
use crate::analysis::proof::{Budget, Move, NodeId, Search, Walls};
use crate::district::{Cells, Dir, Pos};
use crate::sim::{BEAT, Event, Game, Input, Inventory, SECOND, Tick};

/// With nothing gained for this long a bot halves its caution, and after twice as long drops it.
const PATIENCE: Tick = 20 * SECOND;
/// With nothing gained for this long, it is stuck.
const GIVE_UP: Tick = 180 * SECOND;
/// A misjudged hazard is off by up to this much.
const WORST_MISTIMING: u32 = 15;

/// What a step away from its goal adds to its frustration; a step toward it takes off 1.
const FRUSTRATION_STEP: u32 = 3;

pub struct Bot<'a> {
    maps: &'a Maps,
    params: BotParams,
    rng: Rand32,
    map: Arc<Map>,
    hidden: Cells,
    tried: Cells,
    goal: Option<Goal>,
    finder: Pathfinder,
    /// The node that `finder.path` starts from.
    expected: Option<NodeId>,
    /// The timed moves of a crossing, last first.
    moves: Vec<Move>,
    has_set_out: bool,
    has_hesitated: bool,
    idle_until: Tick,
    sightings: Vec<Sighting>,
    next_look: Tick,
    last_gain: Tick,
    course: Course,
    /// Grows while it is kept from its goal, and shortens its look-ahead.
    frustration: u32,
}

impl<'a> Bot<'a> {
    pub fn new(maps: &'a Maps, params: BotParams, game: &Game) -> Self {
        // Another stream than the enemies', which tells nothing of theirs.
        let mut rng = Rand32::new_inc(game.setup.seed, 0xb07);
        Self {
            maps,
            params: params.varied(&mut rng),
            idle_until: rng.rand_range(0..SECOND as u32).into(),
            rng,
            map: maps.get(game.level(), game.hidden, game.pip.at, &game.inventory),
            hidden: game.hidden,
            tried: Cells::NONE,
            goal: None,
            finder: Pathfinder::default(),
            expected: None,
            moves: Vec::new(),
            has_set_out: false,
            has_hesitated: false,
            sightings: Vec::new(),
            next_look: 0,
            last_gain: 0,
            course: Course::Onward,
            frustration: 0,
        }
    }

    pub fn notice(&mut self, event: Event, game: &Game) {
        match event {
            Event::Died(_) => {
                (self.goal, self.expected, self.next_look) = (None, None, 0);
                self.moves.clear();
                self.idle_until = game.time + self.params.reaction;
            }
            Event::Teleported(_) => return,
            Event::Took(..) | Event::Broke(_) | Event::Escaped(_) => {}
        }
        self.last_gain = game.time;
    }

    #[inline]
    pub fn input(&mut self, game: &Game) -> Result<Input, Stuck> {
        if !game.pip.is_centred() || game.time < self.idle_until {
            Ok(None)
        } else {
            self.act(game)
        }
    }

    fn act(&mut self, game: &Game) -> Result<Input, Stuck> {
        if game.hidden != self.hidden {
            self.redraw_map(game);
            self.last_gain = game.time;
        }
        if let Some(input) = self.follow_moves(game) {
            return Ok(input);
        }
        let (at, is_floor) = (game.pip.at, game.level().cycle(game.pip.at).is_none());
        if game.time - self.last_gain > GIVE_UP {
            return Err(Stuck);
        }
        let node = match self.map.node(at, &game.inventory) {
            Some(node) => node,
            None if is_floor
                && game.level().can_wait(
                    at,
                    &Inventory {
                        broken: Cells::NONE,
                        ..game.inventory
                    },
                ) =>
            {
                self.redraw_map(game);
                self.map.node(at, &game.inventory).ok_or(Stuck)?
            }
            None => return Ok(self.scramble(game)),
        };
        self.tried.insert(at);
        self.decide(game, node)
    }

    fn redraw_map(&mut self, game: &Game) {
        self.map = self
            .maps
            .get(game.level(), game.hidden, game.pip.at, &game.inventory);
        (self.hidden, self.goal, self.expected) = (game.hidden, None, None);
        self.moves.clear();
    }

    /// `None` when there is no crossing in hand, or it has gone wrong or become unsafe.
    fn follow_moves(&mut self, game: &Game) -> Option<Input> {
        while self.moves.pop_if(|step| step.depart < game.time).is_some() {
            self.has_set_out = true;
        }
        let step = *self.moves.last()?;
        let wait = (step.depart - step.pushing).saturating_sub(game.time);
        let is_threatened = !self.has_set_out && wait > 0 && {
            self.look(game);
            !self
                .danger(game)
                .is_clear(step.from, wait.min(3 * BEAT) as u32)
        };
        if step.from != game.pip.at || is_threatened {
            self.moves.clear();
            self.expected = None;
            return None;
        }
        self.idle_until = game.time + wait.min(BEAT);
        Some(step.input(game.time))
    }

    /// Caught on a hazard by a slip, it makes for the nearest safe tile.
    fn scramble(&mut self, game: &Game) -> Input {
        let mut search = Search::crossing(
            &self.map.terrain,
            game.pip.at,
            game.inventory,
            game.time,
            Walls::default(),
        );
        let arrival = search.next_arrival(&mut Budget::of(CROSSING_WORK)).ok()??;
        self.moves = search.route(&arrival, *arrival.times.start()).moves;
        self.moves.reverse();
        self.has_set_out = true;
        self.follow_moves(game)?
    }

    fn look(&mut self, game: &Game) {
        if game.time >= self.next_look {
            danger::look(
                game,
                2 * self.params.look_ahead as i32 + 2,
                &mut self.sightings,
            );
            self.next_look = game.time + self.params.reaction;
        }
    }

    fn danger<'g>(&self, game: &'g Game) -> Danger<'g> {
        let look_ahead = self
            .params
            .look_ahead
            .saturating_sub(self.frustration / (2 * FRUSTRATION_STEP))
            .max(self.params.look_ahead.min(4));
        let horizon = look_ahead * 2 * u32::from(game.level().rules.half_step.steps());
        let (seen, horizon) = match (game.time - self.last_gain) / PATIENCE {
            0 => (&self.sightings[..], horizon),
            1 => (&self.sightings[..], horizon / 2),
            _ => (&[][..], 0),
        };
        Danger::new(game, seen, horizon, self.params.margin)
    }

    fn chance(&mut self, thousandths: u32) -> bool {
        self.rng.rand_range(0..1000) < thousandths
    }

    fn decide(&mut self, game: &Game, node: NodeId) -> Result<Input, Stuck> {
        self.look(game);
        let danger = self.danger(game);
        let mut goal = match self.goal.take() {
            Some(goal) if !goal.is_stale(&self.map, node, game) => goal,
            _ => {
                self.expected = None;
                Goal::choose(&self.map, node, game, self.tried)
            }
        };
        let planner = Planner {
            map: &self.map,
            game,
            start: node,
            danger: &danger,
        };
        if self.expected != Some(node) || !planner.holds(&self.finder.path, &goal) {
            self.course = planner.plan(&mut self.finder, &mut goal, self.tried)?;
        }
        self.frustration = match self.course {
            Course::Onward => self.frustration.saturating_sub(1),
            Course::Away => (self.frustration + FRUSTRATION_STEP).min(40 * FRUSTRATION_STEP),
        };
        let may_enter = |edge: &&Edge| edge.step.is_some() && goal.may_enter(&self.map, edge.to);
        let edges = self.map.edges(node);
        let slip = edges
            .get(self.rng.rand_range(0..4) as usize)
            .filter(may_enter)
            .copied();
        let is_junction = edges.len() > 2;
        self.goal = Some(goal);
        self.expected = Some(node);

        let Some(&(mut edge)) = self.finder.path.last() else {
            self.idle_until = game.time + BEAT;
            return Ok(None);
        };
        let is_turn = edge.step.is_some_and(|dir| dir != game.pip.facing);
        let is_calm = || danger.is_clear(game.pip.at, 6 * BEAT as u32);
        if is_junction
            && is_turn
            && !self.has_hesitated
            && self.chance(self.params.hesitation)
            && is_calm()
        {
            (self.has_hesitated, self.idle_until) = (true, game.time + self.params.reaction);
            return Ok(None);
        }
        self.has_hesitated = false;
        self.finder.path.pop();
        self.expected = Some(edge.to);
        if let Some(slip) =
            slip.filter(|slip| is_junction && danger.is_clear(slip.tile, slip.ticks))
            && self.chance(self.params.wrong_turn)
        {
            edge = slip;
        }
        Ok(edge
            .step
            .or_else(|| self.begin_crossing(game, edge.tile, &danger)))
    }

    fn begin_crossing(&mut self, game: &Game, tile: Pos, danger: &Danger) -> Option<Dir> {
        let is_hurried = !danger.is_clear(game.pip.at, 3 * BEAT as u32);
        let error = if self.chance(self.params.mistiming) {
            self.rng.rand_range(1..WORST_MISTIMING).into()
        } else {
            0
        };
        let route = crossing(
            &self.map.terrain,
            (game.pip.at, game.inventory),
            game.time + error,
            tile,
        )
        .unwrap_or_default();
        let as_played = |step: &Move| Move {
            depart: step.depart - error,
            arrive: step.arrive - error,
            ..*step
        };
        self.moves.extend(route.moves.iter().rev().map(as_played));
        self.has_set_out = false;
        let input = self.follow_moves(game);
        if input.is_none() {
            self.idle_until = game.time + if is_hurried { 1 } else { BEAT };
        }
        input?
    }
}
