//! What a check is asked, and what it answers.

use std::sync::Arc;

use super::proof::Figures;
use super::search::SolvedMaze;
use super::{Code, Problem, Severity};
use crate::district::{Capacity, Cells};
use crate::sim::{BEAT, Level, Replay, Tick, seconds};

/// What a check assumes, beyond the district and the rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Conditions {
    pub capacity: Capacity,
    /// Whether the game ignores a district's own hazard timing.
    pub global_timing: bool,
}

/// Whether a district can be won with no life lost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// This run has won in the simulation, with the enemies on.
    Winnable(Replay),
    /// The maze can be won, and the enemies have yet to be tried.
    Pending,
    /// The maze can be won, but the search found no way past the enemies.
    NoWinFound,
    /// It is proved that no run wins, even without the enemies.
    Unwinnable,
    /// The proof ran out of budget before it could say whether the maze can be won.
    Undecided,
}

impl Verdict {
    /// Whether some run wins with the enemies on; `None` if that is not known.
    pub const fn is_winnable(&self) -> Option<bool> {
        match self {
            Self::Winnable(_) => Some(true),
            Self::Unwinnable => Some(false),
            Self::Pending | Self::NoWinFound | Self::Undecided => None,
        }
    }

    /// Whether some run wins with the enemies off; `None` if that is not known.
    pub const fn is_winnable_without_enemies(&self) -> Option<bool> {
        match self {
            Self::Winnable(_) | Self::Pending | Self::NoWinFound => Some(true),
            Self::Unwinnable => Some(false),
            Self::Undecided => None,
        }
    }

    /// The verdict in words, in lower case.
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Winnable(_) => "winnable",
            Self::Pending => "winnable without enemies",
            Self::NoWinFound => "no win found",
            Self::Unwinnable => "not winnable",
            Self::Undecided => "undecided",
        }
    }
}

/// The verdict, the figures and the problems of a district.
#[derive(Clone, Debug)]
pub struct Report {
    pub level: Arc<Level>,
    pub seeds: usize,
    pub seeds_required: usize,
    pub verdict: Verdict,
    /// The best and the worst escape, with the enemies off.
    pub escape: Option<Figures>,
    /// The tiles that Pip can get to; `None` without a spawn, or when the proof ran out of budget.
    pub reached: Option<Cells>,
    /// Errors first.
    pub problems: Vec<Problem>,
    /// What the second stage starts from, while the verdict is pending.
    pub(super) maze: Option<Arc<SolvedMaze>>,
    /// The longest that a bot carried the core, if the timer was found slack.
    pub(super) slowest_bot_escape: Option<Tick>,
}

impl Report {
    /// Whether the district is shown winnable and has no error, which is what `burrow check` asks.
    pub fn passes(&self) -> bool {
        matches!(self.verdict, Verdict::Winnable(_)) && self.count(Severity::Error) == 0
    }

    /// Whether there is a problem of this kind.
    pub fn has(&self, code: Code) -> bool {
        self.problems.iter().any(|problem| problem.code == code)
    }

    /// The number of problems of this severity.
    pub fn count(&self, severity: Severity) -> usize {
        self.problems
            .iter()
            .filter(|problem| problem.severity == severity)
            .count()
    }

    /// The best and the worst escape, in ticks.
    ///
    /// Slipping off a conveyor one tick after a platform stops taking passengers can save part of a
    /// beat. That is rounded away, unless the rules are finer than a beat.
    pub fn escape_ticks(&self) -> Option<[Tick; 2]> {
        let Figures { best, worst, .. } = self.escape.as_ref()?;
        let rules = &self.level.rules;
        let times = [
            rules.half_step.get(),
            rules.water_half_step.get(),
            rules.break_wall.get(),
        ];
        let grain = if times.iter().all(|ticks| ticks.is_multiple_of(BEAT)) {
            BEAT
        } else {
            1
        };
        Some([best, worst].map(|route| route.duration().next_multiple_of(grain)))
    }

    /// The best and the worst escape, in seconds.
    pub fn escape_seconds(&self) -> Option<[f64; 2]> {
        self.escape_ticks().map(|figures| figures.map(seconds))
    }

    /// The escape in words: "17.4 to 20.1 s", or one figure if the two are the same.
    pub fn escape_text(&self) -> Option<String> {
        let [best, worst] = self.escape_seconds()?.map(|figure| format!("{figure:.1}"));
        Some(if best == worst {
            format!("{best} s")
        } else {
            format!("{best} to {worst} s")
        })
    }

    /// Adds problems, each in its place in the list.
    pub(super) fn add(&mut self, problems: impl IntoIterator<Item = Problem>) {
        self.problems.extend(problems);
        self.problems
            .sort_by_key(|problem| (problem.severity, problem.code));
    }
}
