//! A level's distinct rhythms, as a timeline shows them.

use std::collections::BTreeMap;

use crate::district::{Cells, Hazard, Pulse, Tenths, Tile};
use crate::sim::{Cycle, Level};

/// The vents, or the lasers, that keep one time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lane {
    /// [`Hazard::Vent`] or [`Hazard::Laser`].
    pub hazard: Hazard,
    pub pulse: Pulse,
    pub tiles: Cells,
    /// Whether these tiles have no rhythm, so that their time is changed in the district's settings.
    pub is_district_time: bool,
}

/// The part by which a span of a lane, in which its hazards are on, is dragged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grip {
    Start,
    Whole,
    End,
}

impl Lane {
    /// A level's lanes: the district's own, then the others by their first tile in reading order.
    pub fn all(level: &Level) -> Vec<Self> {
        let mut lanes = BTreeMap::new();
        for (pos, tile) in level.tiles.iter() {
            let Some(pulse) = level.pulse(pos) else {
                continue;
            };
            let is_district_time = !level.rhythms.contains_key(&pos);
            let hazard = if tile == Tile::Vent {
                Hazard::Vent
            } else {
                Hazard::Laser
            };
            let empty = Self {
                hazard,
                pulse,
                tiles: Cells::NONE,
                is_district_time,
            };
            lanes
                .entry((tile, pulse, is_district_time))
                .or_insert(empty)
                .tiles
                .insert(pos);
        }
        let mut lanes: Vec<Self> = lanes.into_values().collect();
        lanes.sort_by_key(|lane| (!lane.is_district_time, lane.tiles.first()));
        lanes
    }

    /// Its times once a span is dragged so many tenths of a second later. The period stays, so
    /// that the lane keeps in step with the others.
    pub fn dragged(&self, grip: Grip, later: i32) -> Pulse {
        let period = i32::from(self.pulse.period());
        let most = i32::from(Tenths::MAX.steps());
        let was_on = i32::from(self.pulse.on.steps());
        let fitted = |on: i32| on.clamp((period - most).max(1), (period - 1).min(most));
        let (on, delay) = match grip {
            Grip::Whole => (was_on, later),
            Grip::End => (fitted(was_on + later), 0),
            Grip::Start => {
                let on = fitted(was_on - later);
                (on, was_on - on)
            }
        };
        let tenths = |steps: i32| Tenths::from_steps(steps as u16);
        let offset = match delay % period {
            0 => self.pulse.offset,
            _ => tenths((i32::from(self.pulse.offset.steps()) - delay).rem_euclid(period)),
        };
        Pulse {
            on: tenths(on),
            off: tenths(period - on),
            offset,
        }
    }

    /// When its hazards are off.
    pub const fn cycle(&self) -> Cycle {
        Cycle::between_pulses(self.pulse)
    }
}
