//! The choice of a moment to take the core. Waiting before it is free, and waiting after it is not.

use super::crossing::Schedule;
use super::map::{Edge, Map, Way};
use super::nerve::Urgency;
use crate::sim::{SECOND, Tick};

/// The longest that a player holds back.
const LONGEST_DELAY: Tick = 6 * SECOND;
/// The gap between the moments that it weighs, and the least gain that it holds back for.
const GRAIN: Tick = SECOND / 2;

/// How long to hold back from `into_core` at `now`, so that the hazards on the way out cost least.
/// A player with time to spare does not hold back.
pub fn best_delay(
    map: &Map,
    into_core: &Edge,
    now: Tick,
    margin: Tick,
    schedule: &mut Schedule,
) -> Tick {
    let path = way_out(map, into_core);
    let mut best = (0, Tick::MAX);
    for delay in (0..=LONGEST_DELAY).step_by(GRAIN as usize) {
        let taken = now + delay + Tick::from(into_core.ticks);
        // A moment that works only for a flawless run is no use, so it reckons with a late start.
        let needed = arrival(map, &path, taken + GRAIN, margin, schedule) - taken;
        if Urgency::new(map.level.timer_ticks(), needed) == Urgency::NONE {
            return delay;
        }
        if needed + GRAIN <= best.1 {
            best = (delay, needed);
        }
    }
    best.0
}

/// The quickest path from the core to the portal.
fn way_out<'a>(map: &'a Map, into_core: &Edge) -> Vec<&'a Edge> {
    let mut path = Vec::new();
    let mut node = into_core.to;
    let total = |edge: &&Edge| map.to_portal[edge.to as usize].saturating_add(edge.ticks);
    while map.leads_out(node)
        && map.to_portal[node as usize] > 0
        && let Some(edge) = map.edges(node).iter().min_by_key(total)
    {
        path.push(edge);
        node = edge.to;
    }
    path
}

/// When a path ends, if it is begun at `time`.
fn arrival(
    map: &Map,
    path: &[&Edge],
    mut time: Tick,
    margin: Tick,
    schedule: &mut Schedule,
) -> Tick {
    for edge in path {
        let timing = match edge.way {
            Way::Step(_) | Way::Break(_) => None,
            Way::Crossing(index) => map.crossing(index).schedule(time, margin, schedule),
        };
        time = timing.map_or(time + Tick::from(edge.ticks), |timing| timing.end);
    }
    time
}
