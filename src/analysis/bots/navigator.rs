//! The part of a player that knows the maze: its map, its goal and its path.

use std::sync::Arc;

use oorandom::Rand32;

use super::crossing::Schedule;
use super::danger::Danger;
use super::goal::{Goal, Interests, Want};
use super::map::{Edge, Map, NO_WAY, Way};
use super::nerve::{Caution, Nerve, Urgency};
use super::pathfinder::{Pathfinder, Taste};
use super::planner::{Outlook, Planner};
use super::prospect::Prospect;
use super::safety::Lookahead;
use super::skill::Chance;
use super::view::{Maps, View};
use crate::analysis::proof::NodeId;
use crate::district::{Cells, Pos};
use crate::sim::Game;

/// The share of players who go out of their way for scrap and data.
const COLLECTORS: Chance = Chance(300);

/// What a player would do next from a safe tile.
#[derive(Clone, Copy, Debug)]
pub enum Advice {
    Take(Edge),
    /// Stand, since no way is safer.
    Stand,
    /// Lose a life, since Pip is trapped: on a hazard beside him, if there is one.
    Perish,
    /// There is nothing left to try.
    Despair,
}

/// One player's knowledge of the maze in one run.
pub struct Navigator<'a> {
    maps: &'a Maps,
    pub map: Arc<Map>,
    /// Room for timing a crossing.
    pub schedule: Schedule,
    /// The hidden tiles that it knows from having died on them.
    learned: Cells,
    interests: Interests,
    goal: Option<Goal>,
    finder: Pathfinder,
    /// Room for the planner.
    safe_steps: Vec<NodeId>,
    /// The node that Pip is on or coming to, if all has gone as planned.
    node: Option<NodeId>,
    outlook: Outlook,
    /// The nearest that Pip has been in this life to the core and to the portal, while making for them.
    nearest: [u32; 2],
}

impl<'a> Navigator<'a> {
    /// A player who knows only what the screen shows.
    pub fn new(maps: &'a Maps, game: &Game, rng: &mut Rand32) -> Self {
        let is_collector = COLLECTORS.happens(rng);
        Self {
            maps,
            map: maps.get(View {
                hidden: game.hidden,
                start: game.pip.at,
                inventory: game.inventory,
            }),
            schedule: Schedule::default(),
            learned: Cells::NONE,
            interests: Interests {
                treasure: if is_collector {
                    maps.treasure
                } else {
                    Cells::NONE
                },
                visited: Cells::NONE,
            },
            goal: None,
            finder: Pathfinder::new(Taste(rng.rand_u32())),
            safe_steps: Vec::new(),
            node: None,
            outlook: Outlook::Doubtful,
            nearest: [NO_WAY; 2],
        }
    }

    /// Forgets its path, after something has not gone as planned.
    pub fn lose_track(&mut self) {
        self.node = None;
        self.outlook = Outlook::Doubtful;
        self.finder.path.clear();
    }

    /// Starts afresh after a death, knowing what the tile was even if it is hidden.
    pub fn start_again(&mut self, died_on: Pos) {
        self.learned.insert(died_on);
        self.nearest = [NO_WAY; 2];
        self.goal = None;
        self.lose_track();
    }

    /// The node of the prospect, on a new map if the old one will not do. `None` if Pip cannot stay there.
    pub fn locate(&mut self, prospect: &Prospect) -> Option<NodeId> {
        if self.node.is_none() && prospect.is_safe() {
            let view = View {
                hidden: prospect.game.hidden - self.learned,
                start: prospect.at,
                inventory: prospect.inventory(),
            };
            self.node = self.map.node(view.start, &view.inventory);
            if self.node.is_none() || view.hidden != self.map.hidden {
                self.map = self.maps.get(view);
                self.node = self.map.node(view.start, &view.inventory);
                self.goal = None;
            }
        }
        self.node
    }

    /// Takes note that Pip has come to a node, and returns whether he is nearer than ever to the core or the portal.
    pub fn gains_ground(&mut self, node: NodeId) -> bool {
        let Some(goal) = &self.goal else { return false };
        let Some(estimates) = goal.estimates(&self.map) else {
            return false;
        };
        let nearest = &mut self.nearest[usize::from(goal.want == Want::Portal)];
        let before = *nearest;
        *nearest = before.min(estimates[node as usize]);
        *nearest < before
    }

    /// How short of time it feels on a node.
    pub fn urgency(&self, node: NodeId, prospect: &Prospect) -> Urgency {
        match prospect.time_left {
            Some(left) if self.map.leads_out(node) => {
                Urgency::new(left, self.map.to_portal[node as usize].into())
            }
            _ => Urgency::NONE,
        }
    }

    /// The plain step on along a corridor that the player has already judged safe, if that is what it wants.
    /// It takes no thought.
    pub fn along_corridor(&self, node: NodeId, prospect: &Prospect) -> Option<Edge> {
        let map = &*self.map;
        let goal = self.goal.as_ref().filter(|goal| !goal.is_a_guess())?;
        let back = prospect.at.step(prospect.game.pip.facing.opposite())?;
        let onward = match map.edges(node) {
            [behind, onward] | [onward, behind] if behind.tile == back => onward,
            _ => return None,
        };
        let is_wanted = match self.finder.path.last() {
            Some(next) => next.to == onward.to,
            None => goal.is_met(map, onward.to, prospect),
        };
        let is_plain = matches!(onward.way, Way::Step(_)) && onward.is_harmless;
        let is_settled = self.outlook == Outlook::Safe && !prospect.game.pip.is_centred();
        (is_wanted && is_plain && is_settled && !goal.is_stale(map, node, prospect))
            .then_some(*onward)
    }

    /// What to do from `node`, which [`Self::locate`] has given.
    pub fn advise(
        &mut self,
        node: NodeId,
        prospect: &Prospect,
        nerve: &Nerve,
        danger: &Danger,
        caution: Caution,
    ) -> Advice {
        let map = &*self.map;
        self.interests.visited.insert(prospect.at);
        self.goal.take_if(|goal| goal.is_stale(map, node, prospect));
        let mut is_fresh = self.goal.is_none();
        let goal = self.goal.get_or_insert_with(|| {
            self.finder.path.clear();
            Goal::choose(map, node, prospect, &self.interests)
        });
        goal.strike_off(prospect.at);
        loop {
            let is_there = || goal.is_met(map, node, prospect);
            if goal.want == Want::Hazard && is_there() {
                return Advice::Perish;
            }
            let schedule = &mut self.schedule;
            let lookahead = Lookahead {
                map,
                prospect,
                goal,
                danger,
                caution,
                schedule,
            };
            let mut planner = Planner {
                start: node,
                was_cornered: self.outlook == Outlook::Cornered,
                nerve,
                lookahead,
            };
            if let Ok(outlook) = planner.plan(&mut self.finder, &mut self.safe_steps) {
                self.outlook = outlook;
                break;
            }
            if goal.want == Want::Core && is_there() {
                // Standing on the core, Pip must step off to arrive again.
                let step_off = map.edges(node).iter().find(|edge| goal.may_take(map, edge));
                return step_off.copied().map_or(Advice::Despair, Advice::Take);
            }
            if !is_fresh && goal.want != Want::Treasure && goal.want < Want::PickupsHere {
                *goal = Goal::choose(map, node, prospect, &self.interests);
                is_fresh = true;
            } else if !goal.relax(map, prospect, &self.interests) {
                return match goal.want {
                    Want::Hazard => Advice::Perish,
                    _ => Advice::Despair,
                };
            }
        }
        if goal.want == Want::Spawn {
            // Pip is not trapped, so a fresh life would not help.
            self.goal = None;
            return Advice::Despair;
        }
        self.finder
            .path
            .last()
            .copied()
            .map_or(Advice::Stand, Advice::Take)
    }

    /// Whether Pip may take an edge without spoiling the goal.
    pub fn may_take(&self, edge: &Edge) -> bool {
        self.goal
            .as_ref()
            .is_some_and(|goal| goal.may_take(&self.map, edge))
    }

    /// Takes note that Pip sets out on an edge, which need not be the one advised.
    pub fn take(&mut self, edge: &Edge) {
        if self
            .finder
            .path
            .pop()
            .is_some_and(|advised| advised.to != edge.to)
        {
            self.outlook = Outlook::Doubtful;
            self.finder.path.clear();
        }
        self.node = Some(edge.to);
    }
}
