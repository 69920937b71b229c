//! One bot in one run. Like a person, it decides a step ahead, and gives the game nothing but key presses.

use oorandom::Rand32;

use super::crossing::{self, Action};
use super::danger::Danger;
use super::escape;
use super::eyes::Eyes;
use super::map::{Edge, Way};
use super::navigator::{Advice, Navigator};
use super::nerve::{Nerve, TOUCH};
use super::pilot::{Command, Pilot};
use super::prospect::Prospect;
use super::skill::personal_ticks;
use super::view::Maps;
use crate::analysis::proof::NodeId;
use crate::sim::{BEAT, Event, Game, SECOND, Tick};

/// With nothing gained for this long, a bot is stuck.
const GIVE_UP: Tick = 180 * SECOND;
/// How long before a timed press a player stops reconsidering it. It is more than any press is early.
const COMMITMENT: Tick = 4 * BEAT;
/// The ticks for which no enemy may threaten Pip's tile if he is to linger on it.
const CALM: u32 = 48;
/// How far one player's reaction time may be over or under that of its skill.
const REACTION_RANGE_MS: u32 = 20;

/// The bot sees no way on.
#[derive(Clone, Copy, Debug)]
pub struct Stuck;

/// A model of one player.
pub struct Bot<'a> {
    maps: &'a Maps,
    rng: Rand32,
    eyes: Eyes,
    nerve: Nerve,
    navigator: Navigator<'a>,
    pilot: Pilot<'a>,
    has_hesitated: bool,
    /// When it has chosen to take the core.
    core_moment: Option<Tick>,
}

impl<'a> Bot<'a> {
    /// A player drawn by the run's seed.
    pub fn new(maps: &'a Maps, game: &Game) -> Self {
        // Other streams than the enemies', which tell nothing of theirs.
        let mut rng = Rand32::new_inc(game.setup.seed, 0xb07);
        let for_hands = Rand32::new_inc(game.setup.seed, 0xb08);
        let limits = &maps.limits;
        let reaction = personal_ticks(limits.reaction_ms, REACTION_RANGE_MS, &mut rng);
        let glance_gap = personal_ticks(limits.glance_ms, limits.glance_ms / 2, &mut rng);
        let first_thought = reaction + Tick::from(rng.rand_range(0..SECOND as u32));
        Self {
            maps,
            eyes: Eyes::new(game, glance_gap),
            nerve: Nerve::new(limits, &mut rng),
            navigator: Navigator::new(maps, game, &mut rng),
            pilot: Pilot::new(maps, reaction, first_thought, for_hands),
            has_hesitated: false,
            core_moment: None,
            rng,
        }
    }

    /// Takes note of an event.
    pub fn notice(&mut self, event: Event, game: &Game) {
        match event {
            Event::Died(death) => {
                self.eyes.start_again(game);
                self.pilot.start_again(game.time);
                self.navigator.start_again(death.at);
                self.nerve.learn(death);
                self.core_moment = None;
            }
            Event::Teleported(_) => return,
            Event::Took(..) | Event::Broke(_) | Event::Escaped(_) => {}
        }
        self.nerve.gain(game.time);
    }

    /// What the bot's keys tell the game now. It must be asked after every change in Pip's motion.
    #[inline]
    pub fn command(&mut self, game: &Game) -> Result<Command, Stuck> {
        if self.pilot.observe(game) {
            self.think(&Prospect::of(game))?;
        }
        Ok(self.pilot.command(game))
    }

    /// Settles what Pip does from the tile that he is on or coming to.
    fn think(&mut self, prospect: &Prospect) -> Result<(), Stuck> {
        let game = prospect.game;
        self.eyes.watch(game);
        if !self.pilot.is_on_track() {
            self.navigator.lose_track();
        }
        let cue = self.pilot.prepare(prospect);
        if self.pilot.carry_on(prospect) {
            return Ok(());
        }
        if prospect.is_a_win() {
            self.pilot.stand(prospect.time + BEAT);
        } else if game.hidden.contains(prospect.at) {
            // A room is about to show, and has to be taken in.
            self.navigator.lose_track();
            self.nerve.gain(game.time);
            self.pilot.stand(prospect.time + self.pilot.reaction);
        } else if prospect.time_left.is_none() && self.nerve.idle_for(game.time) > GIVE_UP {
            return Err(Stuck);
        } else if let Some(node) = self.navigator.locate(prospect) {
            return self.decide(node, prospect, cue);
        } else {
            self.scramble(prospect);
        }
        Ok(())
    }

    /// Chooses what to do from a safe tile, with a press that lands at `cue`.
    fn decide(&mut self, node: NodeId, prospect: &Prospect, cue: Tick) -> Result<(), Stuck> {
        let game = prospect.game;
        if self.navigator.gains_ground(node) {
            self.nerve.gain(game.time);
        }
        let has_glanced = self
            .eyes
            .glance(cue.saturating_sub(self.pilot.reaction).min(game.time));
        if !has_glanced && let Some(edge) = self.navigator.along_corridor(node, prospect) {
            self.take(&edge, prospect, 0);
            return Ok(());
        }
        let mut danger = Danger::new(
            game.paths(),
            self.maps.enemy_pace,
            prospect.at,
            prospect.time.max(cue),
        );
        if !self.nerve.is_reckless(game.time) {
            for seen in &self.eyes.noted {
                if !game.hidden.contains(seen.from) {
                    danger.add(seen, self.eyes.noted_at);
                }
            }
        }
        let caution = self
            .nerve
            .caution(game.time, self.navigator.urgency(node, prospect));
        match self
            .navigator
            .advise(node, prospect, &self.nerve, &danger, caution)
        {
            Advice::Take(advised) => {
                let margin = caution.hazard_margin;
                if let Some(until) = self.pause(node, &advised, prospect, margin)
                    && danger.lead(prospect.at, CALM) > 0
                {
                    self.pilot.stand(until);
                } else {
                    let edge = self.wrong_turn(node, &danger).unwrap_or(advised);
                    self.take(&edge, prospect, margin);
                }
            }
            Advice::Despair if prospect.time_left.is_none() => return Err(Stuck),
            Advice::Stand | Advice::Despair => self.pilot.stand(prospect.time + BEAT),
            Advice::Perish => self.perish(prospect),
        }
        Ok(())
    }

    /// Until when the player would like to stand before an edge: to pick its moment for the core, or to
    /// think at a junction.
    fn pause(
        &mut self,
        node: NodeId,
        edge: &Edge,
        prospect: &Prospect,
        margin: Tick,
    ) -> Option<Tick> {
        let Way::Step(dir) = edge.way else {
            return None;
        };
        let Navigator { map, schedule, .. } = &mut self.navigator;
        if Some(edge.tile) == map.level.core
            && prospect.has_the_seeds()
            && prospect.time_left.is_none()
        {
            let now = prospect.time;
            let pick = || now + escape::best_delay(map, edge, now, margin, schedule);
            let moment = *self.core_moment.get_or_insert_with(pick);
            return (moment > now).then_some(moment.min(now + BEAT));
        }
        let is_turn = map.edges(node).len() > 2 && dir != prospect.game.pip.facing;
        self.has_hesitated =
            is_turn && !self.has_hesitated && self.maps.limits.hesitation.happens(&mut self.rng);
        self.has_hesitated
            .then_some(prospect.time + self.pilot.reaction)
    }

    /// A random way that the player strays onto at a junction, if it looks harmless.
    fn wrong_turn(&mut self, node: NodeId, danger: &Danger) -> Option<Edge> {
        let edges = self.navigator.map.edges(node);
        if edges.len() <= 2 || !self.maps.limits.wrong_turn.happens(&mut self.rng) {
            return None;
        }
        let edge = edges[self.rng.rand_range(0..edges.len() as u32) as usize];
        let is_harmless = matches!(edge.way, Way::Step(_))
            && self.navigator.may_take(&edge)
            && danger.lead(edge.tile, edge.ticks + TOUCH) > 0;
        is_harmless.then_some(edge)
    }

    /// Sets out on an edge, or stands if its hazards leave a while to wait.
    fn take(&mut self, edge: &Edge, prospect: &Prospect, margin: Tick) {
        let now = prospect.time;
        let step = |dir, depart| Action {
            to: edge.tile,
            dir: Some(dir),
            wait_until: None,
            depart,
        };
        match edge.way {
            Way::Step(dir) => self.pilot.perform(step(dir, now), prospect),
            Way::Break(dir) => {
                let pushing = prospect.game.level().rules.break_wall.get();
                self.pilot.perform(step(dir, now + pushing), prospect);
            }
            Way::Crossing(index) => {
                let Navigator { map, schedule, .. } = &mut self.navigator;
                let crossing = map.crossing(index);
                let timing = crossing.schedule(now, margin, schedule);
                let Some(timing) = timing.filter(|it| it.start() <= now + COMMITMENT) else {
                    return self.pilot.stand(now + 2 * BEAT);
                };
                self.pilot.begin(crossing.actions(now, timing), prospect);
            }
        }
        self.navigator.take(edge);
    }

    /// Makes for the nearest safe tile, after a slip has taken Pip off them.
    fn scramble(&mut self, prospect: &Prospect) {
        let terrain = self.maps.terrain();
        match crossing::to_safety(terrain, prospect.at, prospect.inventory(), prospect.time) {
            Some(actions) => self.pilot.begin(actions.into_iter(), prospect),
            None => self.pilot.stand(prospect.time + BEAT),
        }
    }

    /// Steps onto a hazard and stays there. With none at hand, it waits for an enemy.
    fn perish(&mut self, prospect: &Prospect) {
        let tiles = &self.navigator.map.level.tiles;
        let Some((dir, to)) = prospect
            .at
            .neighbours()
            .find(|&(_, pos)| tiles[pos].can_kill())
        else {
            return self.pilot.stand(prospect.time + SECOND);
        };
        let stay = Action {
            to,
            dir: None,
            wait_until: None,
            depart: prospect.time + GIVE_UP,
        };
        let step = Action {
            dir: Some(dir),
            ..stay
        };
        self.pilot.begin([step, stay].into_iter(), prospect);
    }
}
