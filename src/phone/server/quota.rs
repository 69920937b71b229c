//! A cap on how often something may happen.

use std::time::{Duration, Instant};

/// So many uses in each period.
pub struct Quota {
    per_period: u32,
    period: Duration,
    period_start: Instant,
    used: u32,
}

impl Quota {
    /// A quota of which none is used.
    pub fn new(per_period: u32, period: Duration) -> Self {
        Self {
            per_period,
            period,
            period_start: Instant::now(),
            used: 0,
        }
    }

    /// Takes one use, and returns whether there was one.
    pub fn take(&mut self) -> bool {
        if self.period_start.elapsed() >= self.period {
            self.period_start = Instant::now();
            self.used = 0;
        }
        self.used = self.used.saturating_add(1);
        self.used <= self.per_period
    }
}
