//! What a search makes of cracked walls.

use crate::district::{Cells, Pos};
use crate::sim::{Inventory, Keys};

/// How cracked walls are modelled. One that is not remembered is paid for at each entry.
#[derive(Clone, Copy, Debug, Default)]
pub struct Walls {
    pub remembered: Cells,
    /// Every wall is remembered while Pip lacks one of these keys, since he may come back with it.
    pub until_keys: Keys,
    /// Spared that: they count as broken, though unpaid for, once he has a reason to come back.
    pub assumed: Cells,
    /// Entered at no cost, yet still stopping a conveyor: better than either real state.
    pub free: Cells,
}

impl Walls {
    /// The walls that count as broken once Pip has taken the key, or broken the wall, at `pos`.
    pub(super) fn after(&self, inventory: &Inventory, pos: Pos, cracked: Cells) -> Cells {
        let wall = Cells::of(pos) & cracked;
        let is_unremembered = (self.assumed - self.remembered).contains(pos);
        if inventory.keys.includes(self.until_keys) || is_unremembered {
            inventory.broken | (wall & self.remembered)
        } else {
            inventory.broken | wall | self.assumed
        }
    }
}
