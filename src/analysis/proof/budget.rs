//! A limit on work that is the same on every machine, so that answers are too.

/// The search ran out of budget, and has proved nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exhausted;

/// Counted in search states, each some tens of nanoseconds and of bytes.
#[derive(Debug)]
pub struct Budget(usize);

impl Budget {
    /// What each stage of a check may spend.
    pub const fn stage() -> Self {
        Self(1_200_000)
    }

    pub const fn of(work: usize) -> Self {
        Self(work)
    }

    pub const fn left(&self) -> usize {
        self.0
    }

    pub fn spend(&mut self, work: usize) -> Result<(), Exhausted> {
        let left = self.0.checked_sub(work);
        self.0 = left.unwrap_or(0);
        left.map(drop).ok_or(Exhausted)
    }
}
