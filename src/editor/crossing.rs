//! Pip's way over a run of hazards, as a timeline shows it.

use std::ops::Range;

use crate::analysis::{Gap, HazardRun};
use crate::district::Pos;
use crate::sim::{Level, Tick};

/// Pip's time on one hazard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stay {
    pub pos: Pos,
    pub ticks: Range<Tick>,
}

/// Pip's first crossing of a run, in the direction that leaves him the wider gap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Crossing {
    /// The hazards that he passes, in order.
    pub stays: Vec<Stay>,
    /// How many ticks later he could be, and still come through.
    pub gap: Tick,
    /// How often the same crossing comes round, if all those hazards have one period.
    pub period: Option<Tick>,
}

impl Crossing {
    /// The crossing of a run, if it can be crossed.
    pub fn of(run: &HazardRun, level: &Level) -> Option<Self> {
        let width = |gap| match gap {
            Gap::Exactly(ticks) | Gap::AtLeast(ticks) => Some(ticks),
            Gap::Never | Gap::Unknown => None,
        };
        let [there, back] = run.passages.as_ref()?;
        let wider = if width(back.gap) > width(there.gap) {
            back
        } else {
            there
        };
        let mut stays = Vec::new();
        for [onto, off] in wider.route.as_ref()?.moves.array_windows() {
            if run.tiles.contains(onto.to) {
                let enters = onto.depart + level.half_step(onto.from);
                let leaves = off.depart + level.half_step(off.from);
                stays.push(Stay {
                    pos: onto.to,
                    ticks: enters..leaves,
                });
            }
        }
        let period_of = |stay: &Stay| level.cycle(stay.pos).map(|cycle| cycle.period);
        let first = period_of(stays.first()?);
        let period = first.filter(|_| stays.iter().all(|stay| period_of(stay) == first));
        Some(Self {
            stays,
            gap: width(wider.gap)?,
            period,
        })
    }

    /// The ticks to add to its times for each occasion on which it may be made during `shown`.
    pub fn repeats(&self, shown: Range<Tick>) -> Vec<Tick> {
        let (Some(period), Some(first), Some(last)) =
            (self.period, self.stays.first(), self.stays.last())
        else {
            return vec![0];
        };
        let earliest = shown
            .start
            .saturating_sub(last.ticks.end + self.gap)
            .next_multiple_of(period);
        (earliest..shown.end.saturating_sub(first.ticks.start))
            .step_by(period as usize)
            .collect()
    }
}
