//! Quick fixes. One is offered only if a check shows that it helps and raises no other problem.

mod candidates;

use self::candidates::Candidates;
use super::{
    Code, Conditions, Problem, Progress, Report, Severity, Verdict, check_enemies, check_maze,
};
use crate::district::{District, Rulebook};

/// A small change that mends a problem.
#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    /// What it does, as a button says it.
    pub name: String,
    /// The district with the change made.
    pub district: District,
}

/// The fixes for one of the problems in `report`, which is the check of `district`.
///
/// Each costs a whole check. Once `progress` is cancelled it returns promptly, with some missing.
pub fn fixes(
    problem: &Problem,
    district: &District,
    book: &Rulebook,
    conditions: Conditions,
    report: &Report,
    progress: &Progress,
) -> Vec<Fix> {
    let settled;
    let before = if report.verdict == Verdict::Pending {
        settled = check_enemies(report.clone(), progress);
        &settled
    } else {
        report
    };
    let is_better = |after: &Report| {
        extent(after, problem.code) < extent(before, problem.code) && !raises_any(before, after)
    };
    let helps = |fix: &Fix| {
        if progress.is_cancelled() {
            return false;
        }
        // The second stage only adds problems, so most bad fixes are spared it.
        let after = check_maze(&fix.district, book, conditions);
        is_better(&after) && is_better(&check_enemies(after, progress)) && !progress.is_cancelled()
    };
    Candidates::new(district, &book.legend, before)
        .of(problem)
        .into_iter()
        .filter_map(|alternatives| alternatives.into_iter().find(helps))
        .collect()
}

/// How much of one kind of problem a report has.
fn extent(report: &Report, code: Code) -> usize {
    let size = |problem: &Problem| match code {
        // Its tiles only show where the search happened to end.
        Code::NoWinFound => 1,
        _ => problem.tiles.len().max(1),
    };
    let problems = report.problems.iter();
    problems.filter(|it| it.code == code).map(size).sum()
}

/// Whether a change has brought a problem about, or made one larger or graver.
pub(super) fn raises_any(before: &Report, after: &Report) -> bool {
    let loses_the_maze = before.verdict.is_winnable_without_enemies() == Some(true)
        && after.verdict.is_winnable_without_enemies() != Some(true);
    let is_raised = |problem: &Problem| {
        let was_warning =
            |was: &Problem| was.code == problem.code && was.severity > problem.severity;
        let has_grown = extent(after, problem.code) > extent(before, problem.code);
        (has_grown && !was_hidden(problem.code, before))
            || (problem.severity == Severity::Error && before.problems.iter().any(was_warning))
    };
    loses_the_maze || after.problems.iter().any(is_raised)
}

/// Whether a graver problem kept the checker from looking for this kind. Mending that brings it to
/// light, and does not cause it.
fn was_hidden(code: Code, report: &Report) -> bool {
    let has_no_way_to_core = report
        .problems
        .iter()
        .any(|it| it.code <= Code::CoreUnreachable);
    match code {
        Code::StrandedSeed | Code::StrandedPickup | Code::LockedGate | Code::CagedEnemy => {
            report.reached.is_none()
        }
        Code::CoreUnreachable
        | Code::PortalUnreachable
        | Code::TooFewSeeds
        | Code::Trap
        | Code::Undecided => has_no_way_to_core,
        Code::TimerTooShort | Code::TimerTight => report.escape.is_none(),
        Code::Unwinnable => report.verdict == Verdict::Unwinnable,
        Code::NoWinFound => report.verdict.is_winnable_without_enemies() != Some(true),
        Code::TimerSlack => report.verdict.is_winnable() != Some(true),
        _ => false,
    }
}
