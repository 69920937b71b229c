//! What the checker can find wrong.

use std::fmt;

use serde::Serialize;

use crate::district::Cells;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// In the order that problems are listed: errors, and from `StrandedPickup` on, warnings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Code {
    MissingSpawn,
    MissingCore,
    MissingPortal,
    DuplicateSpawn,
    DuplicateCore,
    DuplicatePortal,
    UnpairedPad,
    BrokenTrack,
    CoreUnreachable,
    PortalUnreachable,
    TooFewSeeds,
    TimerTooShort,
    Unwinnable,
    StrandedSeed,
    OwnHazardTiming,
    StrandedPickup,
    LockedGate,
    Trap,
    TimerTight,
    TimerSlack,
    Undecided,
    OpenSecret,
    EnemyNearSpawn,
    CagedEnemy,
    RedundantOverride,
    UnusualSetting,
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Problem {
    pub code: Code,
    pub severity: Severity,
    /// What is wrong, and what to do about it.
    pub message: String,
    pub tiles: Cells,
}

impl Problem {
    pub(super) fn new(code: Code, tiles: Cells, message: impl Into<String>) -> Self {
        let severity = if code < Code::StrandedPickup {
            Severity::Error
        } else {
            Severity::Warning
        };
        Self {
            code,
            severity,
            message: message.into(),
            tiles,
        }
    }
}

/// "1 seed", "2 seeds".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
