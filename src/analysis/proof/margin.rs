//! Room for error, which turns "can Pip cross?" into "can he cross with time to spare?".

use crate::district::{Cells, Pos};
use crate::sim::{Cycle, Tick};

/// Some hazards, which a search takes to turn deadly so many ticks early. Pip could follow any
/// route that it finds up to that much late.
#[derive(Clone, Copy, Debug, Default)]
pub struct Margin {
    pub hazards: Cells,
    pub ticks: Tick,
}

impl Margin {
    /// A tile's cycle, as the search takes it.
    pub const fn apply(&self, pos: Pos, cycle: Cycle) -> Cycle {
        if self.hazards.contains(pos) {
            cycle.shortened(self.ticks)
        } else {
            cycle
        }
    }
}
