//! Places and directions on the 21 x 21 grid.

use std::fmt;
use std::ops::{Index, IndexMut};

use deranged::RangedU16;
use serde::{Deserialize, Serialize};

/// Tiles along each side of a district.
pub const SIZE: i32 = 21;
/// The column that is its own mirror image.
pub const CENTRE: i32 = SIZE / 2;
/// Glyphs in a stored row: the left half and the centre column.
pub const HALF_WIDTH: i32 = CENTRE + 1;
/// Tiles in a district.
pub const CELLS: usize = (SIZE * SIZE) as usize;

/// A direction on the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Dir {
    Up,
    Right,
    Down,
    Left,
}

impl Dir {
    /// Every direction, clockwise from the top.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The change in x and y of one step.
    pub const fn delta(self) -> (i32, i32) {
        [(0, -1), (1, 0), (0, 1), (-1, 0)][self as usize]
    }

    /// The direction a quarter turn to the right.
    pub const fn clockwise(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }

    /// The direction back.
    pub const fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// Whether it is left or right.
    pub const fn is_horizontal(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }
}

/// A tile's place. It is always on the grid, and sorts in reading order.
///
/// It is held as its place in that order, so that comparing two or looking one up takes one instruction.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "(i32, i32)", try_from = "(i32, i32)")]
pub struct Pos(RangedU16<0, { CELLS as u16 - 1 }>);

impl Pos {
    /// The tile at these coordinates, if they are on the grid.
    pub const fn new(x: i32, y: i32) -> Option<Self> {
        if 0 <= x && x < SIZE && 0 <= y && y < SIZE {
            Some(Self::from_index((y * SIZE + x) as usize))
        } else {
            None
        }
    }

    /// The tile nearest to a point that may lie off the grid.
    pub fn clamped(x: i32, y: i32) -> Self {
        Self::from_index((y.clamp(0, SIZE - 1) * SIZE + x.clamp(0, SIZE - 1)) as usize)
    }

    /// Every tile, in reading order.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..CELLS).map(Self::from_index)
    }

    /// The stored tiles, in reading order.
    pub fn half() -> impl Iterator<Item = Self> + Clone {
        Self::all().filter(|pos| pos.is_stored())
    }

    /// The tile with this place in reading order.
    pub(super) const fn from_index(index: usize) -> Self {
        Self(RangedU16::new_saturating(index as u16))
    }

    /// Its place in reading order.
    pub const fn index(self) -> usize {
        self.0.get() as usize
    }

    /// Its column, from 0 at the left.
    pub const fn x(self) -> i32 {
        self.index() as i32 % SIZE
    }

    /// Its row, from 0 at the top.
    pub const fn y(self) -> i32 {
        self.index() as i32 / SIZE
    }

    /// The tile this far away, if it is on the grid.
    pub const fn offset(self, dx: i32, dy: i32) -> Option<Self> {
        Self::new(self.x() + dx, self.y() + dy)
    }

    /// The next tile one way, if it is on the grid.
    #[inline]
    pub const fn step(self, dir: Dir) -> Option<Self> {
        NEIGHBOURS[self.index()][dir as usize]
    }

    /// The tiles that share a side with it, each with the way there.
    pub fn neighbours(self) -> impl Iterator<Item = (Dir, Self)> {
        Dir::ALL
            .into_iter()
            .filter_map(move |dir| Some((dir, self.step(dir)?)))
    }

    /// The mirror image; a tile of the centre column is its own.
    pub const fn twin(self) -> Self {
        Self::from_index((self.y() * SIZE + SIZE - 1 - self.x()) as usize)
    }

    /// Whether it is in the left half or the centre column.
    pub const fn is_stored(self) -> bool {
        self.x() <= CENTRE
    }

    /// Whether it is in the centre column.
    pub const fn is_central(self) -> bool {
        self.x() == CENTRE
    }

    /// This tile or its twin, whichever the half stores.
    pub const fn stored(self) -> Self {
        if self.is_stored() { self } else { self.twin() }
    }

    /// The steps to another tile, if nothing were in the way.
    pub const fn manhattan(self, other: Self) -> i32 {
        (self.x() - other.x()).abs() + (self.y() - other.y()).abs()
    }
}

/// The next tile each way from every tile. To look it up is quicker than to divide.
static NEIGHBOURS: [[Option<Pos>; 4]; CELLS] = {
    let mut table = [[None; 4]; CELLS];
    let mut entry = 0;
    while entry < 4 * CELLS {
        let (dx, dy) = Dir::ALL[entry % 4].delta();
        table[entry / 4][entry % 4] = Pos::from_index(entry / 4).offset(dx, dy);
        entry += 1;
    }
    table
};

impl Default for Pos {
    fn default() -> Self {
        Self::from_index(0)
    }
}

/// The error for coordinates that name no tile.
#[derive(Debug, thiserror::Error)]
#[error("({0}, {1}) is off the grid: x and y run from 0 to 20")]
pub struct OffGrid(i32, i32);

impl TryFrom<(i32, i32)> for Pos {
    type Error = OffGrid;

    fn try_from((x, y): (i32, i32)) -> Result<Self, OffGrid> {
        Self::new(x, y).ok_or(OffGrid(x, y))
    }
}

impl From<Pos> for (i32, i32) {
    fn from(pos: Pos) -> Self {
        (pos.x(), pos.y())
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x(), self.y())
    }
}

impl fmt::Debug for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// One value for every tile.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T>([T; CELLS]);

impl<T> Grid<T> {
    /// A grid with a value worked out for each tile.
    pub fn from_fn(mut value: impl FnMut(Pos) -> T) -> Self {
        Self(std::array::from_fn(|index| value(Pos::from_index(index))))
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.0.chunks(SIZE as usize)
    }
}

impl<T: Copy> Grid<T> {
    /// A grid with one value everywhere.
    pub const fn filled(value: T) -> Self {
        Self([value; CELLS])
    }

    /// Every tile and its value, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Pos, T)> + '_ {
        Pos::all().zip(self.0.iter().copied())
    }

    /// The tiles whose value passes a test.
    pub fn find(&self, mut wanted: impl FnMut(T) -> bool) -> super::Cells {
        self.iter()
            .filter(|&(_, value)| wanted(value))
            .map(|(pos, _)| pos)
            .collect()
    }
}

impl<T> Index<Pos> for Grid<T> {
    type Output = T;

    fn index(&self, pos: Pos) -> &T {
        &self.0[pos.index()]
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        &mut self.0[pos.index()]
    }
}
