//! What can be worked out about a district: proofs, problems and their fixes, and bots' playtests.

pub mod balance;
pub mod bots;
mod check;
pub mod compare;
mod explain;
mod fixes;
mod gap;
mod lints;
mod problem;
mod progress;
mod proof;
mod report;
mod search;
mod slack;
mod survey;
pub mod testers;
mod tight_crossing;

pub use check::{check, check_enemies, check_maze};
pub use fixes::{Fix, fixes};
pub use gap::{Gap, HazardRun, Passage};
pub use problem::{Code, Problem, Severity, count};
pub use progress::Progress;
pub use proof::{Figures, Move, Route};
pub use report::{Conditions, Report, Verdict};
pub use survey::Survey;
pub use tight_crossing::MIN_GAP;
