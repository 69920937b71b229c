//! Proofs that heed only some of the clocks.
//!
//! Vents and lasers with unrelated periods may take years to repeat together, so a search cannot
//! try every phase. But what fails when some of them always open just as Pip comes also fails for
//! real, and the others repeat soon enough to try.

use super::terrain::{common_period, lcm};
use super::{Budget, Exhausted, Search, Terrain, Walls};
use crate::district::{Cells, Pos};
use crate::sim::{Inventory, Keys, SECOND, Tick};

/// The longest cycle that is worth trying, and the most cycles.
const MAX_PERIOD: Tick = 600 * SECOND;
const MAX_PERIODS: usize = 32;
/// What trying every start of an escape may spend on one cycle.
const ESCAPE_WORK: usize = 10_000;

/// Cycles for [`Search::heeding_only`] in the zones that `tiles` touch, shortest first: that of each
/// vent or laser, of each two neighbours, and of each zone. All are shorter than the whole cycle.
pub fn periods(terrain: &Terrain, tiles: Cells) -> Vec<Tick> {
    let level = &terrain.level;
    let zones = terrain.zones_of(tiles);
    let pulsing = zones.filter(|pos| level.tiles[pos].takes_rhythm());

    let always_heeded = common_period(level, zones - pulsing, 1);
    let mut periods = Vec::new();
    for pos in pulsing.iter() {
        let own = common_period(level, Cells::of(pos), always_heeded);
        periods.push(own);
        periods.push(lcm(terrain.period(pos), always_heeded));
        for (_, next) in pos.neighbours().filter(|&(_, next)| pulsing.contains(next)) {
            periods.push(common_period(level, Cells::of(next), own));
        }
    }
    let whole = terrain.period_of(tiles);
    periods.retain(|&period| period < whole.min(MAX_PERIOD));
    periods.sort_unstable();
    periods.dedup();
    periods.truncate(MAX_PERIODS);
    periods
}

/// Whether it can be shown that no escape with these keys beats the timer, whenever it starts.
pub fn is_escape_hopeless(terrain: &Terrain, core: Pos, keys: Keys) -> bool {
    let on_the_way = terrain.near_escape(core, terrain.level.timer_ticks());
    periods(terrain, on_the_way)
        .into_iter()
        .any(|period| is_always_late(terrain, core, keys, period) == Ok(true))
}

fn is_always_late(
    terrain: &Terrain,
    core: Pos,
    keys: Keys,
    period: Tick,
) -> Result<bool, Exhausted> {
    let timer = terrain.level.timer_ticks();
    let inventory = Inventory {
        keys,
        broken: Cells::NONE,
    };
    let walls = Walls {
        free: terrain.cracked,
        ..Walls::default()
    };
    let mut budget = Budget::of(ESCAPE_WORK);
    let mut start = 0;
    while start < period {
        let deadline = start + timer + period;
        let mut search = Search::to_portal(terrain, core, &[inventory], start, walls, deadline)
            .heeding_only(period);
        let Some(arrival) = search.next_arrival(&mut budget)? else {
            return Ok(true);
        };
        let end = *arrival.times.start();
        if end <= start + timer {
            return Ok(false);
        }
        // No later start arrives sooner.
        start = end - timer;
    }
    Ok(true)
}
