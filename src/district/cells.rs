//! Sets of tiles.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use serde::{Serialize, Serializer};

use super::{CELLS, Pos};

const WORDS: usize = CELLS.div_ceil(64);

/// A set of tiles, one bit each. It iterates in reading order.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Cells([u64; WORDS]);

impl Cells {
    /// The empty set.
    pub const NONE: Self = Self([0; WORDS]);

    /// The set of one tile.
    pub fn of(pos: Pos) -> Self {
        Self::from_iter([pos])
    }

    /// The rectangle with these opposite corners, both included.
    pub fn rectangle(a: Pos, b: Pos) -> Self {
        let between = |value: i32, a: i32, b: i32| a.min(b) <= value && value <= a.max(b);
        Pos::all()
            .filter(|pos| between(pos.x(), a.x(), b.x()) && between(pos.y(), a.y(), b.y()))
            .collect()
    }

    /// `start` and all that is side-connected to it through tiles that are `inside`.
    pub fn flood(start: Pos, mut inside: impl FnMut(Pos) -> bool) -> Self {
        let mut found = Self::of(start);
        let mut open = vec![start];
        while let Some(pos) = open.pop() {
            for (_, next) in pos.neighbours() {
                if !found.contains(next) && inside(next) {
                    found.insert(next);
                    open.push(next);
                }
            }
        }
        found
    }

    /// Splits the set into its side-connected groups.
    pub fn groups(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let group = Self::flood(self.first()?, |pos| self.contains(pos));
            self = self - group;
            Some(group)
        })
    }

    /// The tiles outside the set that share a side with it.
    pub fn border(self) -> Self {
        self.iter()
            .flat_map(Pos::neighbours)
            .map(|(_, pos)| pos)
            .collect::<Self>()
            - self
    }

    /// The top left and bottom right corners of the smallest rectangle around the set.
    pub fn bounds(self) -> Option<(Pos, Pos)> {
        let left = self.iter().map(Pos::x).min()?;
        let right = self.iter().map(Pos::x).max()?;
        let top = self.first()?.y();
        let bottom = self.iter().last()?.y();
        Some((Pos::clamped(left, top), Pos::clamped(right, bottom)))
    }

    /// Whether a tile is in the set.
    pub const fn contains(&self, pos: Pos) -> bool {
        self.0[pos.index() / 64] >> (pos.index() % 64) & 1 == 1
    }

    /// Adds a tile, and returns whether it is new to the set.
    pub fn insert(&mut self, pos: Pos) -> bool {
        let is_new = !self.contains(pos);
        self.0[pos.index() / 64] |= 1 << (pos.index() % 64);
        is_new
    }

    /// The number of tiles.
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether the set has no tile.
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// The first tile in reading order.
    pub fn first(self) -> Option<Pos> {
        self.iter().next()
    }

    /// The one tile of a set that has exactly one.
    pub fn only(self) -> Option<Pos> {
        self.first().filter(|_| self.len() == 1)
    }

    /// The tiles, in reading order.
    pub fn iter(mut self) -> impl Iterator<Item = Pos> + Clone {
        let mut word = 0;
        std::iter::from_fn(move || {
            while *self.0.get(word)? == 0 {
                word += 1;
            }
            let bit = self.0[word].trailing_zeros() as usize;
            self.0[word] &= self.0[word] - 1;
            Some(Pos::from_index(word * 64 + bit))
        })
    }

    /// The tiles that pass a test.
    pub fn filter(self, mut keep: impl FnMut(Pos) -> bool) -> Self {
        self.iter().filter(|&pos| keep(pos)).collect()
    }

    fn combine(self, other: Self, word: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|index| {
            word(self.0[index], other.0[index])
        }))
    }
}

impl FromIterator<Pos> for Cells {
    fn from_iter<I: IntoIterator<Item = Pos>>(tiles: I) -> Self {
        let mut set = Self::NONE;
        for pos in tiles {
            set.insert(pos);
        }
        set
    }
}

impl BitOr for Cells {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.combine(other, |a, b| a | b)
    }
}

impl BitOrAssign for Cells {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitAnd for Cells {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.combine(other, |a, b| a & b)
    }
}

impl Sub for Cells {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combine(other, |a, b| a & !b)
    }
}

impl fmt::Debug for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

impl Serialize for Cells {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}
