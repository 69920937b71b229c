//! The checker's two stages: a proof about the maze, then a search for a win among the enemies.

use std::sync::Arc;

use super::proof::{self, Budget, Crossings, Exhausted, Graph, Route, Terrain};
use super::search::{self, Maze, SolvedMaze};
use super::{Conditions, Progress, Report, Verdict, explain, lints, slack, tight_crossing};
use crate::district::{Cells, District, Rulebook, Tile};
use crate::sim::{Inventory, Level, Replay, Setup};

/// The whole check: [`check_maze`], then [`check_enemies`]. Its verdict is never pending.
pub fn check(district: &District, book: &Rulebook, conditions: Conditions) -> Report {
    check_enemies(check_maze(district, book, conditions), &Progress::default())
}

/// The first stage, which leaves the enemies out and takes about a millisecond.
///
/// A maze that can be won gets [`Verdict::Pending`]. Any other report is final, and the second
/// stage takes back no problem.
pub fn check_maze(district: &District, book: &Rulebook, conditions: Conditions) -> Report {
    let level = Arc::new(Level::new(district, book));
    let settings = lints::settings(district, book, &level, conditions);
    let mut report = prove(&district.name, level, conditions);
    report.add(settings);
    report
}

/// Both stages for a level that has no district, without the advice on its settings.
pub(super) fn check_level(name: &str, level: Arc<Level>, conditions: Conditions) -> Report {
    let mut report = prove(name, level, conditions);
    settle_verdict(&mut report, &Progress::default());
    report
}

/// The first stage without the advice on settings. `name` goes into the replay.
fn prove(name: &str, level: Arc<Level>, conditions: Conditions) -> Report {
    let mut report = Report {
        level: Arc::clone(&level),
        seeds: level.seeds.len(),
        seeds_required: level.seeds_required(conditions.capacity),
        verdict: Verdict::Unwinnable,
        escape: None,
        reached: None,
        problems: Vec::new(),
        maze: None,
        slowest_bot_escape: None,
    };
    report.add(lints::structure(&level));
    let is_whole = report.problems.is_empty();

    let terrain = Terrain::new(Arc::clone(&level));
    let mut crossings = Crossings::new(&terrain);
    let (graph, is_exact) = explore(&mut crossings);
    if is_exact && level.spawn.is_some() {
        report.reached = Some(graph.reached());
        report.add(lints::reach(&terrain, &graph));
    }

    if !is_whole {
        if !is_exact {
            report.add([explain::undecided(&report)]);
        }
        return report;
    }

    let proved = proof::solve(&mut crossings, &graph, report.seeds_required);
    let is_proved_lost = proved == Ok(None) && is_exact && !crossings.partial;
    if let Ok(Some(route)) = &proved {
        report.add(tight_crossing::find(&terrain, route, report.seeds_required));
    }
    let maze = Maze {
        terrain,
        graph,
        is_exact,
    };
    let setup = Setup {
        enemies: false,
        capacity: conditions.capacity,
        ..Setup::default()
    };
    let mut solution = None;
    if !is_proved_lost {
        solution = (proved.ok().flatten())
            .and_then(|route| confirm(name, &level, setup, &route))
            .or_else(|| search::find_win_without_enemies(&maze, name, setup));
        report.verdict = match solution {
            Some(_) => Verdict::Pending,
            None => Verdict::Undecided,
        };
    }
    let is_explained = is_exact && explain::maze(&mut report, &maze.terrain, &maze.graph).is_ok();
    if !is_explained || report.verdict == Verdict::Undecided {
        report.add([explain::undecided(&report)]);
    }
    report.maze = solution.map(|solution| Arc::new(SolvedMaze { maze, solution }));
    report
}

/// The second stage, which settles a pending verdict and returns any other report as it is.
///
/// It takes up to a second. Once `progress` is cancelled it returns promptly, with a report that
/// is still pending or lacks advice.
pub fn check_enemies(mut report: Report, progress: &Progress) -> Report {
    settle_verdict(&mut report, progress);
    if let Verdict::Winnable(win) = &report.verdict
        && report.slowest_bot_escape.is_none()
        && let Some(slack) = slack::find(&report, win.setup.capacity, progress)
    {
        report.slowest_bot_escape = Some(slack.slowest_bot_escape);
        report.add([slack.problem]);
    }
    report
}

/// The second stage without its advice on the timer.
fn settle_verdict(report: &mut Report, progress: &Progress) {
    let Some(maze) = report.maze.take() else {
        return;
    };
    match search::find_win(&maze, progress) {
        Ok(win) => report.verdict = Verdict::Winnable(win),
        Err(_) if progress.is_cancelled() => report.maze = Some(maze),
        Err(catch) => {
            report.verdict = Verdict::NoWinFound;
            report.add([explain::no_win_found(&report.level, catch)]);
        }
    }
}

/// The graph of where Pip can go from the spawn, and whether it holds every way.
fn explore(crossings: &mut Crossings) -> (Graph, bool) {
    let spawns = crossings.terrain.level.find(Tile::Spawn);
    let inventory = Inventory::default();
    match Graph::explore(
        crossings,
        spawns,
        inventory,
        Cells::NONE,
        &mut Budget::stage(),
    ) {
        Ok(graph) => (graph, !crossings.partial),
        Err(Exhausted) => {
            // A graph with ways missing proves nothing impossible, but may still hold a win.
            let partial = Graph::build(
                crossings,
                spawns,
                inventory,
                Cells::NONE,
                &mut Budget::stage(),
            );
            (partial.unwrap_or_default(), false)
        }
    }
}

/// The route as a replay, if it wins in the game itself.
fn confirm(name: &str, level: &Arc<Level>, setup: Setup, route: &Route) -> Option<Replay> {
    if route.end() > Replay::LONGEST {
        return None;
    }
    let replay = Replay::new(name, level, setup, route.inputs());
    let game = replay.play(Arc::clone(level), |_, _| {}).ok()?;
    search::is_flawless_win(&game).then_some(replay)
}
