//! Waves and alternation: the rhythms that make some hazards fire one after another.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::district::{Cells, Grid, Pos, Pulse, Rhythm, RhythmField, Tenths, Tile};
use crate::sim::{BEAT, Level, Tick, beats};

/// How fast a wave travels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pace {
    /// As fast as Pip walks, water included.
    #[default]
    Pip,
    /// So long for each tile of the way, whether or not it is a hazard.
    PerTile(Tenths),
}

/// Which end of a selection a wave starts from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum WaveDirection {
    /// From the end that comes first in reading order.
    #[default]
    Forward,
    Backward,
}

/// A travelling wave of vents or lasers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wave {
    pub pace: Pace,
    pub direction: WaveDirection,
}

/// A hazard, and how long after the first one it goes off.
#[derive(Clone, Copy, Debug)]
pub(super) struct Delay {
    pos: Pos,
    ticks: Tick,
}

/// New rhythms for some hazards, and what had to give.
#[derive(Default)]
pub(super) struct Retiming {
    pub rhythms: Vec<(Pos, Rhythm)>,
    pub notes: Vec<&'static str>,
}

impl Wave {
    /// The delay of each vent and laser in a selection, soonest first.
    pub(super) fn delays(self, level: &Level, selection: Cells) -> Vec<Delay> {
        let chain = chain(level, selection, self.pace);
        let whole = chain.iter().map(|link| link.ticks).max().unwrap_or(0);
        let mut delays: Vec<Delay> = (chain.iter())
            .map(|link| Delay {
                pos: link.pos,
                ticks: match self.direction {
                    WaveDirection::Forward => link.ticks,
                    WaveDirection::Backward => whole - link.ticks,
                },
            })
            .collect();
        delays.sort_by_key(|delay| delay.ticks);
        delays
    }
}

/// Delays that put every other vent and laser of a selection half a period behind.
pub(super) fn alternating(level: &Level, selection: Cells) -> Vec<Delay> {
    let chain = chain(level, selection, Pace::Pip);
    let Some(first) = chain.first().and_then(|link| level.pulse(link.pos)) else {
        return Vec::new();
    };
    let half = Tick::from(first.period() / 2) * BEAT;
    let delay = |link: &Link| Delay {
        pos: link.pos,
        ticks: if link.place.is_multiple_of(2) {
            0
        } else {
            half
        },
    };
    chain.iter().map(delay).collect()
}

/// The rhythms that give hazards their delays. The first keeps its time, if offsets can say so.
pub(super) fn retime(level: &Level, delays: &[Delay]) -> Retiming {
    let mut retiming = Retiming::default();
    let Some(first) = delays.first().and_then(|delay| level.pulse(delay.pos)) else {
        return retiming;
    };
    let period = i64::from(first.period());
    let own_pulse = |pos| level.pulse(pos).filter(|it| it.period() == first.period());
    // A hazard goes off at `on - offset`, and those moments are what is spaced out.
    let offset = |delay: &Delay, lead: i64| {
        let Pulse { on, .. } = own_pulse(delay.pos).unwrap_or(first);
        let longer = i64::from(on.steps()) - i64::from(first.on.steps());
        let later = ((delay.ticks + BEAT / 2) / BEAT) as i64;
        (i64::from(first.offset.steps()) + lead + longer - later).rem_euclid(period) as u16
    };
    // A period may be longer than the greatest offset. Then the whole pattern is moved to fit.
    let fits = |&lead: &i64| {
        delays
            .iter()
            .all(|it| offset(it, lead) <= Tenths::MAX.steps())
    };
    let lead = (0..period).find(fits);
    if lead.is_none() {
        retiming
            .notes
            .push("An offset can be at most 20 s, so some tiles are out of step.");
    }
    for delay in delays {
        let offset = Tenths::from_steps(offset(delay, lead.unwrap_or(0)));
        let own = level.rhythms.get(&delay.pos).copied().unwrap_or_default();
        let mut rhythm = own.with(RhythmField::Offset, Some(offset));
        if own_pulse(delay.pos).is_none() {
            rhythm = rhythm
                .with(RhythmField::On, Some(first.on))
                .with(RhythmField::Off, Some(first.off));
            retiming
                .notes
                .push("Gave every tile the first one's period, so that they stay in step.");
        }
        retiming.rhythms.push((delay.pos, rhythm));
    }
    retiming
}

/// A hazard on the way along a selection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Link {
    /// The time to get there from the start.
    ticks: Tick,
    /// How many hazards come before it on that way.
    place: usize,
    pos: Pos,
}

/// How far a hazard is from the last. A way is best that keeps to the floor, and then to the
/// selection.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Distance {
    walls: u16,
    unselected: u16,
    steps: u16,
}

/// The vents and lasers of a selection, from the end that comes first in reading order.
fn chain(level: &Level, selection: Cells, pace: Pace) -> Vec<Link> {
    let hazards = selection.filter(|pos| level.tiles[pos].takes_rhythm());
    let far_end = |start| {
        let links = chain_from(start, level, selection, Pace::Pip);
        links.into_iter().max().map_or(start, |link| link.pos)
    };
    let Some(any) = hazards.first() else {
        return Vec::new();
    };
    let end = far_end(any);
    chain_from(end.min(far_end(end)), level, selection, pace)
}

/// Prim's algorithm over the grid: each hazard follows the nearest of those that are linked.
fn chain_from(start: Pos, level: &Level, selection: Cells, pace: Pace) -> Vec<Link> {
    let mut unlinked = selection.filter(|pos| level.tiles[pos].takes_rhythm());
    let mut nearest: Grid<Option<Distance>> = Grid::filled(None);
    let mut links = Vec::new();
    let first = Link {
        ticks: 0,
        place: 0,
        pos: start,
    };
    let mut open = BinaryHeap::from([Reverse((Distance::default(), first))]);
    while !unlinked.is_empty()
        && let Some(Reverse((mut distance, mut link))) = open.pop()
    {
        if unlinked.contains(link.pos) {
            unlinked = unlinked - Cells::of(link.pos);
            links.push(link);
            link.place += 1;
            distance = Distance::default();
        }
        if nearest[link.pos].is_some_and(|known| known <= distance) {
            continue;
        }
        nearest[link.pos] = Some(distance);
        for (_, next) in link.pos.neighbours() {
            let tile = level.tiles[next];
            let is_wall = tile == Tile::Wall || (tile.is_track() && level.track(next).is_none());
            let further = Distance {
                walls: distance.walls + u16::from(is_wall),
                unselected: distance.unselected + u16::from(!selection.contains(next)),
                steps: distance.steps + 1,
            };
            let ticks = link.ticks
                + match pace {
                    Pace::Pip => level.step_ticks(link.pos, next),
                    Pace::PerTile(delay) => beats(delay),
                };
            let pos = level.landing(next);
            open.push(Reverse((further, Link { ticks, pos, ..link })));
            // Pip cannot pass over a pad, but the wave must get to every hazard.
            if pos != next {
                let over = Distance {
                    walls: further.walls + 1,
                    ..further
                };
                open.push(Reverse((
                    over,
                    Link {
                        ticks,
                        pos: next,
                        ..link
                    },
                )));
            }
        }
    }
    links
}
