//! Simulated time, and the repeating windows in which a hazard lets Pip be.

use std::ops::Range;

use crate::district::{Pulse, Tenths, Timer};

/// A time or a duration, in sixtieths of a second.
pub type Tick = u64;

/// The ticks in a second.
pub const SECOND: Tick = 60;
/// A tenth of a second, the step of every hazard time.
pub const BEAT: Tick = 6;

/// Ticks as seconds, for display.
pub fn seconds(ticks: Tick) -> f64 {
    ticks as f64 / SECOND as f64
}

/// A hazard time in ticks.
pub const fn beats(time: Tenths) -> Tick {
    time.get() * BEAT
}

/// An extraction timer in ticks.
pub const fn timer_ticks(timer: Timer) -> Tick {
    timer.get() * SECOND
}

/// A repeating window of time: open for `length` ticks in every `period`, first from `start`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cycle {
    pub period: Tick,
    start: Tick,
    length: Tick,
}

impl Cycle {
    /// A cycle whose window first opens at `start`.
    pub const fn new(period: Tick, start: Tick, length: Tick) -> Self {
        Self {
            period,
            start: start % period,
            length,
        }
    }

    /// When a vent or a laser is off.
    pub const fn between_pulses(pulse: Pulse) -> Self {
        let on = beats(pulse.on);
        let off = beats(pulse.off);
        Self::new(on + off, on, off).earlier(beats(pulse.offset))
    }

    /// The same cycle, closing so many ticks sooner.
    pub const fn shortened(self, ticks: Tick) -> Self {
        Self {
            length: self.length.saturating_sub(ticks),
            ..self
        }
    }

    /// The ticks for which it stays open.
    pub const fn length(self) -> Tick {
        self.length
    }

    const fn earlier(self, lead: Tick) -> Self {
        Self::new(
            self.period,
            self.start + self.period - lead % self.period,
            self.length,
        )
    }

    /// Ticks since it last opened.
    pub const fn phase(self, time: Tick) -> Tick {
        (time + self.period - self.start) % self.period
    }

    /// Whether it is open during a tick.
    pub const fn is_open(self, time: Tick) -> bool {
        self.phase(time) < self.length
    }

    /// Whether it is open at any time.
    pub const fn ever_opens(self) -> bool {
        self.length > 0
    }

    /// What is left of the opening that holds `time`, or else the whole of the next one.
    pub const fn opening(self, time: Tick) -> Range<Tick> {
        let phase = self.phase(time);
        if phase < self.length {
            time..time + self.length - phase
        } else {
            let start = time + self.period - phase;
            start..start + self.length
        }
    }

    /// When to set out so that a stay of `duration`, beginning `lead` later, fits in one opening.
    pub const fn fitting(self, lead: Tick, duration: Tick) -> Self {
        Self {
            length: (self.length + 1).saturating_sub(duration),
            ..self.earlier(lead)
        }
    }
}
