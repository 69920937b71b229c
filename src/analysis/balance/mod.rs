//! Why a district is as hard as it is, what would change that, and districts made to order.
//!
//! All of it rests on the bots. Budgets count work and never time, so the same input gives the same
//! output on any number of threads. `docs/balancing.md` describes the methods.

mod generate;
mod lottery;
mod rate_change;
mod series;
mod story;
mod suggest;
mod why;

pub use generate::{Brief, Generated, KeptRegion, Mechanic, MechanicUse, generate};
pub use rate_change::RateChange;
pub use suggest::{Aim, Edit, EditKind, Request, Suggestion, Suggestions, TOLERANCE, suggest};
pub use why::{Cause, CauseKind, EscapeRoute, EscapeTime, Explanation, LostRun, explain};

use crate::sim::CannotStart;

/// Why [`explain`], [`suggest`] or [`generate`] gives no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BalanceError {
    #[error(transparent)]
    CannotStart(#[from] CannotStart),
    #[error("the bot was stuck in {stuck} of {runs} runs, so there is no usable win rate")]
    Stuck { stuck: u64, runs: u64 },
    #[error(
        "no maze was found that has these mechanics and passes the strict check; ask for fewer, \
         keep a smaller region or try another seed"
    )]
    NoMaze,
    #[error("it was cancelled")]
    Cancelled,
}
