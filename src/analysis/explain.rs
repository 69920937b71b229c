//! The problems that bear on winning. Their advice names only what the district has.

use super::proof::{Budget, Escape, Exhausted, Graph, Regions, Terrain};
use super::search::Catch;
use super::{Code, Problem, Report, Severity, Verdict, count};
use crate::district::{Cells, Pos, Tile};
use crate::sim::{Level, seconds};

/// Adds the escape figures, and the reasons why the maze is hard or impossible to win.
pub fn maze(report: &mut Report, terrain: &Terrain, graph: &Graph) -> Result<(), Exhausted> {
    let level = &*terrain.level;
    let reached = graph.reached();
    let budget = &mut Budget::stage();
    let (Some(core), Some(mut escape)) = (level.core, Escape::new(terrain, reached)) else {
        return Ok(());
    };
    let at_core = |code, message: &str| [Problem::new(code, Cells::of(core), message)];
    if !reached.contains(core) {
        let message = "Pip cannot reach the Pulse Core. Open a way to it from the spawn.";
        report.add(at_core(Code::CoreUnreachable, message));
        return Ok(());
    }
    let is_unwinnable = report.verdict == Verdict::Unwinnable;
    if is_unwinnable && let Some(message) = seed_shortage(report, terrain, graph, budget)? {
        report.add(at_core(Code::TooFewSeeds, &message));
    }
    report.escape = escape.figures(&graph.keys_at(core), reached, budget)?;

    if let Some(mut problem) = escape_problem(report) {
        if problem.severity == Severity::Error && !is_unwinnable {
            problem.severity = Severity::Warning;
            if report.verdict == Verdict::Pending {
                problem.message +=
                    " Pip can beat the timer only by preparing the way or biding his time.";
            }
        }
        report.add([problem]);
    }
    let is_explained = report.problems.iter().any(|it| it.code < Code::Unwinnable);
    if is_unwinnable && !is_explained {
        let suspects = names_of_present([
            (
                "one-way routes",
                has(level, |tile| matches!(tile, Tile::Conveyor(_))),
            ),
            ("keys", has(level, |tile| matches!(tile, Tile::Key(_)))),
            ("hazards", !timed_tiles(level).is_empty()),
            ("seeds", !level.seeds.is_empty()),
        ]);
        let message = format!(
            "No run wins: Pip cannot take the core with enough seeds and then escape in time. \
             Check the {} around it, since he cannot decline the core.",
            suspects.join(" and ")
        );
        report.add(at_core(Code::Unwinnable, &message));
    }
    Ok(())
}

/// The core and the portal.
pub fn escape_ends(level: &Level) -> Cells {
    level.core.into_iter().chain(level.portal).collect()
}

fn escape_problem(report: &Report) -> Option<Problem> {
    let level = &*report.level;
    let Some([best, worst]) = report.escape_ticks() else {
        let advice = if timed_tiles(level).is_empty() {
            "Open a way."
        } else {
            "Open a way, or loosen the hazards on it."
        };
        return Some(Problem::new(
            Code::PortalUnreachable,
            level.portal.into_iter().collect(),
            format!("No escape leads from the Pulse Core to the portal within 120 s. {advice}"),
        ));
    };
    let timer = level.timer;
    if best > level.timer_ticks() {
        let message = format!(
            "The best escape takes {:.1} s, over the {timer} s timer. Raise it or shorten the way.",
            seconds(best)
        );
        Some(Problem::new(
            Code::TimerTooShort,
            escape_ends(level),
            message,
        ))
    } else if worst * 100 > level.timer_ticks() * level.rules.tight_percent.get() {
        let message = format!(
            "A perfect escape takes up to {:.1} s of the {timer} s timer, leaving no room for a slip. Raise it.",
            seconds(worst)
        );
        Some(Problem::new(Code::TimerTight, escape_ends(level), message))
    } else {
        None
    }
}

/// Why Pip cannot bring enough seeds to the core, if he cannot.
fn seed_shortage(
    report: &Report,
    terrain: &Terrain,
    graph: &Graph,
    budget: &mut Budget,
) -> Result<Option<String>, Exhausted> {
    let ends_on_core = |_, to| Some(graph.pos(to)) == terrain.level.core;
    let regions = Regions::new(graph, terrain, |_, _| true, ends_on_core);
    let start = regions.of(Graph::START);
    let chain = regions.chain(start, Cells::NONE, report.seeds_required, budget)?;
    if chain.is_some() {
        return Ok(None);
    }
    let required = count(report.seeds_required, "seed");
    let reachable = (graph.reached() & terrain.level.seeds).len();
    Ok(Some(if reachable < report.seeds_required {
        format!(
            "The core needs {required}, but Pip can reach only {reachable}. Open a way to the \
             others or remove them."
        )
    } else {
        format!(
            "The core needs {required}, but one-way routes keep Pip from bringing that many in \
             one run. Add a way back."
        )
    }))
}

/// The problem of a proof that ran out of budget, with what would make it cheaper.
pub fn undecided(report: &Report) -> Problem {
    let level = &*report.level;
    let mut message = match report.verdict {
        Verdict::Undecided => "The search ran out of budget without finding a win.",
        _ => "The search ran out of budget, so some answers are missing.",
    }
    .to_owned();
    if report.verdict == Verdict::Undecided
        && report.has(Code::TimerTooShort)
        && let Some([best, _]) = report.escape_seconds()
    {
        message += &format!(
            " There may be none, as the best escape takes {best:.1} s of {}. Raise the timer.",
            level.timer
        );
        return Problem::new(Code::Undecided, Cells::NONE, message);
    }
    let timed = timed_tiles(level);
    let period = |pos| level.cycle(pos).map(|cycle| cycle.period);
    let first_period = timed.first().and_then(period);
    let remedies = names_of_present([
        (
            "safe tiles between hazards that touch",
            timed.groups().any(|group| group.len() > 1),
        ),
        (
            "one period for all hazards",
            timed.iter().any(|pos| period(pos) != first_period),
        ),
        (
            "fewer cracked walls",
            has(level, |tile| tile == Tile::Cracked),
        ),
        (
            "fewer one-way routes",
            has(level, |tile| matches!(tile, Tile::Conveyor(_))),
        ),
    ]);
    if !remedies.is_empty() {
        message += &format!(" Try {}.", remedies.join(", or "));
    }
    Problem::new(Code::Undecided, Cells::NONE, message)
}

/// The problem of a maze that can be won, in which no run was found to get past the enemies.
pub fn no_win_found(level: &Level, catch: Option<Catch>) -> Problem {
    let finding = "The maze can be won, but no run was found that survives the enemies.";
    let Some(Catch { enemy, at }) = catch else {
        return Problem::new(Code::NoWinFound, Cells::NONE, finding);
    };
    let message = format!(
        "{finding} The best attempts end at {at}, caught by the {} that starts at {enemy}. Move \
         it, or open a way round.",
        level.tiles[enemy].info().name
    );
    Problem::new(Code::NoWinFound, Cells::from_iter([enemy, at]), message)
}

/// The tiles that run on the clock.
fn timed_tiles(level: &Level) -> Cells {
    Pos::all()
        .filter(|&pos| level.cycle(pos).is_some())
        .collect()
}

fn has(level: &Level, wanted: impl Fn(Tile) -> bool) -> bool {
    !level.tiles.find(wanted).is_empty()
}

fn names_of_present<const N: usize>(things: [(&str, bool); N]) -> Vec<&str> {
    things
        .into_iter()
        .filter_map(|(name, is_present)| is_present.then_some(name))
        .collect()
}
