//! A limit on work that is the same on every machine, so that answers are too.

/// The search ran out of budget, and has proved nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exhausted;

/// The work that a search may still do, counted in states. Each takes some tens of nanoseconds and
/// of bytes.
#[derive(Debug)]
pub struct Budget(usize);

impl Budget {
    /// What each stage of a check may spend.
    pub const fn stage() -> Self {
        Self(1_200_000)
    }

    /// A budget of so much work.
    pub const fn of(work: usize) -> Self {
        Self(work)
    }

    /// The work that is left.
    pub const fn left(&self) -> usize {
        self.0
    }

    /// Takes some work from the budget, or all that is left if that is too little.
    pub fn spend(&mut self, work: usize) -> Result<(), Exhausted> {
        let left = self.0.checked_sub(work);
        self.0 = left.unwrap_or(0);
        if left.is_some() {
            Ok(())
        } else {
            Err(Exhausted)
        }
    }
}
