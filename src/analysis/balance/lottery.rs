//! Seeded draws.

use oorandom::Rand32;

use crate::district::{Cells, Pos};

/// The draws that the search and the generator make.
pub trait Lottery {
    /// Whether something happens that has this chance, in per cent.
    fn happens(&mut self, percent: u32) -> bool;

    /// One of some things, each as likely as its weight says. `None` if all weigh nothing.
    fn weighted<T>(
        &mut self,
        things: impl IntoIterator<Item = T>,
        weight: impl Fn(&T) -> u32,
    ) -> Option<T>;

    /// One of some things, all equally likely.
    fn one_of<T>(&mut self, things: impl IntoIterator<Item = T>) -> Option<T> {
        self.weighted(things, |_| 1)
    }

    /// One of some tiles, all equally likely.
    fn tile(&mut self, tiles: Cells) -> Option<Pos> {
        self.one_of(tiles.iter())
    }
}

impl Lottery for Rand32 {
    fn happens(&mut self, percent: u32) -> bool {
        self.rand_range(0..100) < percent
    }

    fn weighted<T>(
        &mut self,
        things: impl IntoIterator<Item = T>,
        weight: impl Fn(&T) -> u32,
    ) -> Option<T> {
        let mut total = 0;
        let mut drawn = None;
        for thing in things {
            let weight = weight(&thing);
            total += weight;
            if weight > 0 && self.rand_range(0..total) < weight {
                drawn = Some(thing);
            }
        }
        drawn
    }
}
