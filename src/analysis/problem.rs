//! What the checker can find wrong.

use std::fmt;

use serde::Serialize;

use crate::district::Cells;

/// How grave a problem is. The graver sorts first.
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

/// A kind of problem. They are listed in this order: errors, and from `NoWinFound` on, warnings.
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
    NoWinFound,
    StrandedPickup,
    LockedGate,
    Trap,
    TightCrossing,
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

/// One thing that is wrong with a district.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Problem {
    pub code: Code,
    pub severity: Severity,
    /// What is wrong, and what to do about it.
    pub message: String,
    /// Where it is; empty if it has no place.
    pub tiles: Cells,
}

impl Problem {
    /// A problem with the usual severity of its kind.
    pub(super) fn new(code: Code, tiles: Cells, message: impl Into<String>) -> Self {
        let severity = if code < Code::NoWinFound {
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

/// A number with its noun: "1 seed", "2 seeds".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
