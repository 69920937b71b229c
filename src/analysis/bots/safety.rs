//! How safe a step is: whether, having taken it, Pip could still get away to open ground.

use super::crossing::Schedule;
use super::danger::Danger;
use super::goal::Goal;
use super::map::{Edge, Map, Way};
use super::nerve::Caution;
use super::prospect::Prospect;
use crate::district::Pos;
use crate::sim::Tick;

/// The edges that one look ahead may try.
const WORK: u32 = 48;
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
    pos: Pos,
    ticks: u32,
}

impl Lookahead<'_> {
    /// Whether some way that begins with an edge is safe.
    pub fn is_safe(&mut self, edge: &Edge) -> bool {
        let just_short = self.caution.enemy_margin - 1;
        self.score(edge, just_short) > just_short
    }

    /// The score of the best way that begins with an edge, up to the margin. It is exact only if it is over `to_beat`.
    pub fn score(&mut self, edge: &Edge, to_beat: i32) -> i32 {
        if self.danger.is_none() {
            return self.caution.enemy_margin;
        }
        let place = Place {
            pos: self.prospect.at,
            ticks: 0,
        };
        let mut work = WORK;
        self.along(place, edge, to_beat, &mut work)
    }

    /// The score of standing until an enemy could come.
    pub fn score_of_standing(&self) -> i32 {
        self.meeting(self.danger.lead(self.prospect.at, 0).clamp(0, 1 << 16) as u32)
    }

    /// The score of the best way on along an edge. It is exact only if it is over `to_beat`.
    fn along(&mut self, mut from: Place, edge: &Edge, to_beat: i32, work: &mut u32) -> i32 {
        let Self {
            map, goal, caution, ..
        } = *self;
        let mut edge = edge;
        let mut score = caution.enemy_margin;
        // A corridor is followed in this loop, and only a junction recurses.
        loop {
            let (here, step_score) = self.travel(from, edge);
            if step_score < score {
                // At worst he gets as far as the start of this edge.
                score = score.min(step_score.max(self.meeting(from.ticks)));
            }
            let horizon = if edge.leads_to_open_ground {
                caution.horizon
            } else {
                2 * caution.horizon
            };
            if score <= to_beat || here.ticks >= horizon || self.is_exit(edge.tile) {
                return score;
            }
            let Some(left) = work.checked_sub(1) else {
                return score.min(self.meeting(here.ticks));
            };
            *work = left;

            let leads_on = |next: &Edge| next.tile != from.pos && goal.may_take(map, next);
            if let &[only] = map.ways_on(edge)
                && leads_on(map.edge(only))
            {
                (from, edge) = (here, map.edge(only));
                continue;
            }
            let mut best = i32::MIN;
            for next in map.ways_on(edge).iter().map(|&id| map.edge(id)) {
                if leads_on(next) {
                    best = best.max(self.along(here, next, to_beat.max(best), work));
                    if best >= score {
                        return score;
                    }
                }
            }
            if best > i32::MIN {
                return best;
            }
            let turns_back = |next: &&Edge| next.tile == from.pos && goal.may_take(map, next);
            let Some(back) = map.edges(edge.to).iter().rfind(turns_back) else {
                return score.min(self.meeting(here.ticks));
            };
            (from, edge) = (here, back);
        }
    }

    /// Whether arriving on a tile wins the run.
    fn is_exit(&self, pos: Pos) -> bool {
        self.map.level.portal == Some(pos) && self.prospect.time_left.is_some()
    }

    /// Where an edge ends, as its hazards will stand, and the score of getting there.
    #[inline]
    fn travel(&mut self, from: Place, edge: &Edge) -> (Place, i32) {
        let (ticks, mut score) = match edge.way {
            Way::Step(_) => (from.ticks + edge.ticks, i32::MAX),
            Way::Break(_) => self.break_through(from, edge),
            Way::Crossing(index) => self.cross(from, edge, index),
        };
        score = score.min(self.judge(edge.tile, ticks));
        if edge.landing != edge.tile {
            score = score.min(self.judge(edge.landing, ticks));
        }
        (
            Place {
                pos: edge.landing,
                ticks,
            },
            score,
        )
    }

    /// When Pip is through a cracked wall, and the score of standing to push it.
    fn break_through(&self, from: Place, edge: &Edge) -> (u32, i32) {
        let game = self.prospect.game;
        let pushing = game.level().rules.break_wall.get() as u32;
        let ticks = from.ticks + edge.ticks;
        if game.inventory.broken.contains(edge.tile) {
            (ticks - pushing, i32::MAX)
        } else {
            (ticks, self.judge(from.pos, from.ticks + pushing))
        }
    }

    /// When Pip is over a crossing, and the score of waiting for it and stepping onto it.
    fn cross(&mut self, from: Place, edge: &Edge, index: u16) -> (u32, i32) {
        let now = self.prospect.time;
        let crossing = self.map.crossing(index);
        let arrival = now + Tick::from(from.ticks);
        let Some(timing) = crossing.schedule(arrival, self.caution.hazard_margin, self.schedule)
        else {
            return (from.ticks + edge.ticks, i32::MAX);
        };
        let leaving = (timing.start() - now) as u32;
        let ticks = (timing.end - now) as u32;
        let (first, step) = crossing.first_step();
        (
            ticks,
            self.judge(from.pos, leaving)
                .min(self.judge(first, leaving + step as u32)),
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
