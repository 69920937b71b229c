//! How safe a step is: whether, having taken it, Pip could still get away to open ground.

use super::crossing::Schedule;
use super::danger::Danger;
use super::goal::{Goal, Want};
use super::map::{Edge, Map, Way};
use super::nerve::Caution;
use super::prospect::Prospect;
use crate::analysis::proof::NodeId;
use crate::district::Pos;
use crate::sim::Tick;

/// The edges that one look ahead may try.
const WORK: u32 = 64;
/// The score of being caught at once.
const CAUGHT: i32 = -24;

/// A depth-first look ahead, along ways that turn back only at a dead end.
///
/// A way scores the least lead that Pip has over the enemies on it, in ticks. It is safe if that is the
/// player's margin or more. A meeting counts for less the later it is, since the enemy may go elsewhere,
/// which lets a cornered player choose the best gamble.
pub struct Lookahead<'a> {
    pub map: &'a Map,
    pub prospect: &'a Prospect<'a>,
    pub goal: &'a Goal,
    pub danger: &'a Danger<'a>,
    pub caution: Caution,
    pub schedule: &'a mut Schedule,
}

/// A point on a way.
#[derive(Clone, Copy)]
struct Place {
    node: NodeId,
    pos: Pos,
    ticks: u32,
}

impl Lookahead<'_> {
    /// The score of the best way that begins with an edge from `start`, up to the margin.
    pub fn score(&mut self, start: NodeId, edge: &Edge) -> i32 {
        if self.danger.is_none() {
            return self.caution.enemy_margin;
        }
        let place = Place {
            node: start,
            pos: self.prospect.at,
            ticks: 0,
        };
        let mut work = WORK;
        self.along(place, edge, i32::MIN, &mut work)
    }

    /// The score of standing until an enemy could come.
    pub fn score_of_standing(&self) -> i32 {
        self.meeting(self.danger.lead(self.prospect.at, 0).clamp(0, 1 << 16) as u32)
    }

    /// The score of the best way on along an edge. It is exact only if it is over `to_beat`.
    fn along(&mut self, from: Place, edge: &Edge, to_beat: i32, work: &mut u32) -> i32 {
        let Self {
            map, goal, caution, ..
        } = *self;
        let (here, score) = self.travel(from, edge);
        let is_won = goal.want == Want::Portal && map.to_portal[here.node as usize] == 0;
        let is_away = here.ticks >= caution.horizon
            && (map.is_open_ground(here.node) || here.ticks >= 2 * caution.horizon);
        if score <= to_beat || is_won || is_away {
            return score;
        }
        let mut best = self.meeting(here.ticks);
        let is_back = |edge: &&Edge| edge.tile == from.pos;
        let ways = || {
            map.edges(here.node)
                .iter()
                .filter(|edge| goal.may_enter(map, edge.to))
        };
        let mut is_dead_end = true;
        for next in ways().filter(|edge| !is_back(edge)) {
            is_dead_end = false;
            if best >= score || *work == 0 {
                break;
            }
            *work -= 1;
            best = best.max(self.along(here, next, to_beat.max(best), work));
        }
        if is_dead_end
            && *work > 0
            && let Some(back) = ways().next()
        {
            *work -= 1;
            best = best.max(self.along(here, back, to_beat.max(best), work));
        }
        score.min(best)
    }

    /// Where an edge ends, as its hazards will stand, and the score of getting there.
    #[inline]
    fn travel(&mut self, from: Place, edge: &Edge) -> (Place, i32) {
        let mut ticks = from.ticks + edge.ticks;
        let mut score = self.caution.enemy_margin;
        match edge.way {
            Way::Step(_) => {}
            Way::Break(_) => {
                let game = self.prospect.game;
                let pushing = game.level().rules.break_wall.get() as u32;
                if game.inventory.broken.contains(edge.tile) {
                    ticks -= pushing;
                } else {
                    score = self.judge(from.pos, from.ticks + pushing);
                }
            }
            Way::Crossing(index) => {
                let now = self.prospect.time;
                let crossing = self.map.crossing(index);
                let arrival = now + Tick::from(from.ticks);
                if let Some(timing) =
                    crossing.schedule(arrival, self.caution.hazard_margin, self.schedule)
                {
                    let leaving = (timing.start() - now) as u32;
                    ticks = (timing.end - now) as u32;
                    let (first, step) = crossing.first_step();
                    score = self
                        .judge(from.pos, leaving)
                        .min(self.judge(first, leaving + step as u32));
                }
            }
        }
        let pos = self.map.graph.pos(edge.to);
        score = score.min(self.judge(edge.tile, ticks));
        if pos != edge.tile {
            score = score.min(self.judge(pos, ticks));
        }
        (
            Place {
                node: edge.to,
                pos,
                ticks,
            },
            score,
        )
    }

    /// The score of being on a tile after `ticks`.
    #[inline]
    fn judge(&self, pos: Pos, ticks: u32) -> i32 {
        let lead = self.danger.lead(pos, ticks);
        if lead >= self.caution.enemy_margin {
            return self.caution.enemy_margin;
        }
        let when = ticks.saturating_add_signed(lead.min(0));
        lead.max(self.meeting(when))
    }

    /// The score of meeting an enemy after `ticks`. However late that is, it is not safe.
    fn meeting(&self, ticks: u32) -> i32 {
        (CAUGHT + (ticks / 2) as i32).min(self.caution.enemy_margin - 1)
    }
}
