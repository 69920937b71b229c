//! Where the enemies that a bot has seen could get to before it does.

use super::map::{Edge, Map};
use crate::analysis::proof::NodeId;
use crate::district::{Dir, Pos};
use crate::sim::{Distances, Game, Tick};

/// More enemies than a player keeps in mind at once.
const MAX_THREATS: usize = 6;

/// What is on the screen: where an enemy is, which way it goes, and whether it is still asleep.
#[derive(Clone, Copy, Debug)]
pub struct Sighting {
    from: Pos,
    heading: Option<Dir>,
    /// Ticks until it moves, or, if negative, since it left `from`.
    delay: i32,
}

/// The enemies in sight, nearest first.
pub fn look(game: &Game, range: i32, sightings: &mut Vec<Sighting>) {
    let level = game.level();
    sightings.clear();
    for enemy in game
        .enemies
        .iter()
        .filter(|it| it.from.manhattan(game.pip.at) <= range && !game.hidden.contains(it.from))
    {
        let asleep = enemy.release.max(game.safe_until).saturating_sub(game.time) as i32;
        let under_way = if enemy.at(level) == enemy.from { 1 } else { 3 } * pace(game) / (4 * FINE);
        let heading = enemy.heading.filter(|_| enemy.from != enemy.to);
        sightings.push(Sighting {
            from: enemy.from,
            heading,
            delay: if heading.is_some() {
                -under_way
            } else {
                asleep
            },
        });
    }
    if sightings.len() > MAX_THREATS {
        sightings.sort_by_key(|seen| seen.from.manhattan(game.pip.at));
    }
}

/// Parts of a tick, so that each hundredth of enemy speed counts.
const FINE: i32 = 64;

/// An enemy's time for a tile, in [`FINE`] parts.
fn pace(game: &Game) -> i32 {
    let level = game.level();
    // The cap keeps the longest distance from overflowing when enemies all but stand still.
    (FINE * 100 * i32::from(level.rules.enemy_step.steps())
        / i32::from(level.enemy_speed.steps().max(1)))
    .min(256 * FINE)
}

pub struct Danger<'a> {
    threats: [Option<(&'a Distances, i32)>; MAX_THREATS],
    pace: i32,
    margin: i32,
    /// Ticks beyond which the bot does not think.
    pub horizon: u32,
}

impl<'a> Danger<'a> {
    /// An enemy seldom turns round, so the ground behind it is far from it.
    pub fn new(game: &'a Game, sightings: &[Sighting], horizon: u32, margin: Tick) -> Self {
        let paths = game.paths();
        let mut threats = [None; MAX_THREATS];
        for (threat, seen) in threats.iter_mut().zip(sightings) {
            let onward = seen
                .heading
                .and_then(|heading| paths.by_side(seen.from, heading));
            *threat = Some((onward.unwrap_or_else(|| paths.to(seen.from)), seen.delay));
        }
        Self {
            threats,
            pace: pace(game),
            margin: margin as i32,
            horizon: if sightings.is_empty() { 0 } else { horizon },
        }
    }

    /// The same, seen no further than `horizon`.
    pub fn within(&self, horizon: u32) -> Self {
        Self {
            horizon: self.horizon.min(horizon),
            ..*self
        }
    }

    /// With no margin beyond what it takes not to touch.
    pub const fn desperate(&self) -> Self {
        Self { margin: 3, ..*self }
    }

    /// The ticks before any enemy could be on a tile.
    pub fn ticks_until_threat(&self, pos: Pos) -> i32 {
        let arrival = |(distances, delay): (&Distances, i32)| match distances[pos] {
            0 => 0,
            steps => i32::from(steps) * self.pace / FINE + delay,
        };
        self.threats
            .iter()
            .map_while(|&threat| threat)
            .map(arrival)
            .min()
            .unwrap_or(i32::MAX)
    }

    pub fn is_clear(&self, pos: Pos, ticks: u32) -> bool {
        ticks as i32 + self.margin < self.ticks_until_threat(pos)
    }

    /// Whether a way that ends after `ticks` is safe, or too far off to think about.
    pub fn allows(&self, edge: &Edge, ticks: u32) -> bool {
        // While Pip waits at a hazard, an enemy behind him has two tiles less to come.
        let exposure = if edge.step.is_some() {
            0
        } else {
            (self.pace / FINE).min(30) as u32
        };
        ticks - edge.ticks >= self.horizon
            || self.is_clear(edge.tile, ticks.min(self.horizon) + exposure)
    }

    /// Whether, from `node` after `ticks`, some way stays safe up to the horizon.
    pub fn has_way_out(
        &self,
        map: &Map,
        node: NodeId,
        ticks: u32,
        may_enter: &impl Fn(NodeId) -> bool,
    ) -> bool {
        self.way_out(map, (node, node), ticks, may_enter, &mut 48)
    }

    fn way_out(
        &self,
        map: &Map,
        (previous, node): (NodeId, NodeId),
        ticks: u32,
        may_enter: &impl Fn(NodeId) -> bool,
        tries: &mut u32,
    ) -> bool {
        let edges = map.edges(node);
        (ticks >= self.horizon && !map.dead_ends.contains(map.graph.pos(node)))
            || edges.iter().any(|edge| {
                *tries = tries.saturating_sub(1);
                (*tries > 0 && (edge.to != previous || edges.len() == 1) && may_enter(edge.to))
                    && self.is_clear(edge.tile, ticks + edge.ticks)
                    && self.way_out(map, (node, edge.to), ticks + edge.ticks, may_enter, tries)
            })
    }
}
