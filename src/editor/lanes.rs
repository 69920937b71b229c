//! A level's distinct rhythms, as a timeline shows them.

use std::collections::BTreeMap;

use crate::district::{Cells, Hazard, Pulse, Tile};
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

    /// When its hazards are off.
    pub const fn cycle(&self) -> Cycle {
        Cycle::between_pulses(self.pulse)
    }
}
