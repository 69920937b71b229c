//! The distinct ways that players take from the core to the portal.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use crate::analysis::balance::story::{Ending, Escape, Story};
use crate::analysis::proof::{NEVER, Terrain, WallCost};
use crate::district::{CELLS, Cells, Pos};
use crate::sim::{Level, seconds};

const MAX_ROUTES: usize = 5;
/// Two paths are one route if this share of their tiles is common to both.
const ALIKE: f64 = 0.6;
/// A route with less than this share of the escapes is counted with the one most like it.
const MIN_SHARE: f64 = 0.03;

/// A way from the core to the portal, which stands for all that are much like it.
#[derive(Clone, Debug, PartialEq)]
pub struct EscapeRoute {
    /// The tiles in order. Each is beside the last, except across a pair of pads or a platform's track.
    pub path: Vec<Pos>,
    /// The share of all escapes that went this way, from 0 to 1.
    pub share: f64,
    /// The mean time of those that got out; `None` if none did.
    pub seconds: Option<f64>,
    /// The share of its escapes that ended in a lost life or ran out of time, from 0 to 1.
    pub risk: f64,
}

/// A path, and the escapes that are counted with it.
struct Group<'a> {
    path: Vec<Pos>,
    tiles: Cells,
    escapes: Vec<&'a Escape>,
}

/// The routes of all the escapes in some runs, the most taken first.
pub fn of(level: &Arc<Level>, stories: &[Story]) -> Vec<EscapeRoute> {
    let terrain = Terrain::new(Arc::clone(level));
    let mut by_path: BTreeMap<Vec<Pos>, Vec<&Escape>> = BTreeMap::new();
    let escapes = stories.iter().flat_map(|story| &story.escapes);
    for (number, escape) in escapes.enumerate() {
        if let Some(trail) = completed(escape, &terrain, number) {
            by_path
                .entry(without_loops(trail))
                .or_default()
                .push(escape);
        }
    }
    let total = by_path.values().map(Vec::len).sum::<usize>() as f64;
    let group = |(path, escapes): (Vec<Pos>, _)| Group {
        tiles: path.iter().copied().collect(),
        path,
        escapes,
    };
    let paths = by_path.into_iter().map(group).collect();
    let alike = gather(paths, |_, _, likeness| likeness >= ALIKE);
    let mut routes = gather(alike, |group, routes, _| {
        routes == MAX_ROUTES || (group.escapes.len() as f64) < MIN_SHARE * total
    });
    routes.sort_by_key(|group| Reverse(group.escapes.len()));
    routes
        .into_iter()
        .map(|group| route(group, total))
        .collect()
}

/// Takes the groups from the largest down, and counts each with the earlier one that is most like it
/// if `joins` says so, given the number kept so far and the likeness.
fn gather<'a>(
    mut groups: Vec<Group<'a>>,
    joins: impl Fn(&Group, usize, f64) -> bool,
) -> Vec<Group<'a>> {
    groups.sort_by_key(|group| Reverse(group.escapes.len()));
    let mut kept: Vec<Group> = Vec::new();
    for group in groups {
        let likeness = |other: &Group| {
            (group.tiles & other.tiles).len() as f64 / (group.tiles | other.tiles).len() as f64
        };
        let count = kept.len();
        match kept
            .iter_mut()
            .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
        {
            Some(nearest) if joins(&group, count, likeness(nearest)) => {
                nearest.escapes.extend(group.escapes)
            }
            _ => kept.push(group),
        }
    }
    kept
}

fn route(group: Group, total: f64) -> EscapeRoute {
    let taken = group.escapes.len() as f64;
    let escaped = group
        .escapes
        .iter()
        .filter(|it| it.ending == Ending::Escaped);
    let wins = escaped.clone().count() as f64;
    EscapeRoute {
        share: taken / total,
        seconds: (wins > 0.0).then(|| seconds(escaped.map(|it| it.ticks).sum()) / wins),
        risk: 1.0 - wins / taken,
        path: group.path,
    }
}

/// An escape's trail, carried on to the portal by the quickest way if it ended early. `number` settles
/// ties, so that neither side of a mirrored maze gets all the failures.
fn completed(escape: &Escape, terrain: &Terrain, number: usize) -> Option<Vec<Pos>> {
    let level = &terrain.level;
    let to_portal = terrain.to_portal(WallCost::Paid);
    let mut trail = escape.trail.clone();
    let mut keys = escape.keys.common(terrain.useful);
    let mut at = *trail.last()?;
    // With both keys to fetch, a quickest way crosses no tile more than three times.
    for _ in 0..3 * CELLS {
        if Some(at) == level.portal {
            return Some(trail);
        }
        let left = |&to: &Pos| to_portal.at(level.landing(to), terrain.keys_after(keys, to));
        let least = terrain
            .next(at, keys)
            .map(|to| left(&to))
            .min()
            .filter(|&it| it != NEVER)?;
        let best: Vec<Pos> = terrain
            .next(at, keys)
            .filter(|to| left(to) == least)
            .collect();
        let to = best[number % best.len()];
        keys = terrain.keys_after(keys, to);
        at = level.landing(to);
        trail.push(to);
        if at != to {
            trail.push(at);
        }
    }
    None
}

/// A trail without the stretches that only led back to where they began.
fn without_loops(trail: Vec<Pos>) -> Vec<Pos> {
    let mut path: Vec<Pos> = Vec::new();
    for pos in trail {
        if let Some(index) = path.iter().position(|&earlier| earlier == pos) {
            path.truncate(index);
        }
        path.push(pos);
    }
    path
}
