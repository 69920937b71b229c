//! How long work is followed and cancelled.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

/// A count of runs and a request to stop, shared between long work and whoever waits for it.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicU64,
    total: AtomicU64,
    cancelled: AtomicBool,
}

impl Progress {
    /// Announces more runs to come.
    pub fn expect(&self, runs: u64) {
        self.total.fetch_add(runs, Relaxed);
    }

    /// Counts runs as done.
    pub fn advance(&self, runs: u64) {
        self.done.fetch_add(runs, Relaxed);
    }

    /// The runs done, and the runs expected.
    pub fn runs(&self) -> (u64, u64) {
        (self.done.load(Relaxed), self.total.load(Relaxed))
    }

    /// Asks the work to stop. What it returns afterwards is incomplete.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Whether the work has been asked to stop.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }
}
