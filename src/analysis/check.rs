//! The checker: the verdict, the figures and the problems of a district.

use std::sync::Arc;

use super::proof::{
    self, Budget, Crossings, Escape, Exhausted, Figures, Graph, Regions, Route, Terrain,
};
use super::{Code, Problem, Severity, count, lints};
use crate::district::{Capacity, Cells, District, Rulebook, Tile};
use crate::sim::{BEAT, Inventory, Level, Outcome, Replay, Setup, Tick, seconds};

/// What a check assumes, beyond the district and the rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Conditions {
    pub capacity: Capacity,
    /// Whether the game ignores a district's own hazard timing.
    pub global_timing: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// With a run, free of enemies, that has won in the simulation.
    Winnable(Replay),
    Unwinnable,
    Unknown,
}

impl Verdict {
    pub const fn is_winnable(&self) -> Option<bool> {
        match self {
            Self::Winnable(_) => Some(true),
            Self::Unwinnable => Some(false),
            Self::Unknown => None,
        }
    }

    pub const fn name(&self) -> &'static str {
        match self {
            Self::Winnable(_) => "winnable",
            Self::Unwinnable => "not winnable",
            Self::Unknown => "undecided",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Report {
    pub level: Arc<Level>,
    pub seeds: usize,
    pub seeds_required: usize,
    pub verdict: Verdict,
    pub escape: Option<Figures>,
    /// `None` without a spawn, or when the search ran out of budget.
    pub reached: Option<Cells>,
    /// Errors first.
    pub problems: Vec<Problem>,
}

impl Report {
    pub fn has(&self, code: Code) -> bool {
        self.problems.iter().any(|problem| problem.code == code)
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.problems
            .iter()
            .filter(|problem| problem.severity == severity)
            .count()
    }

    /// The best and the worst escape. Slipping off a conveyor one tick after a platform stops taking
    /// passengers can save part of a beat; that is rounded away, unless the rules are finer than a beat.
    pub fn escape_ticks(&self) -> Option<[Tick; 2]> {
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
        self.escape
            .as_ref()
            .map(|it| [&it.best, &it.worst].map(|route| route.duration().next_multiple_of(grain)))
    }

    pub fn escape_seconds(&self) -> Option<[f64; 2]> {
        self.escape_ticks().map(|figures| figures.map(seconds))
    }

    /// "17.4 to 20.1 s", or one figure if they are the same.
    pub fn escape_text(&self) -> Option<String> {
        self.escape_seconds().map(|[best, worst]| {
            match (format!("{best:.1}"), format!("{worst:.1}")) {
                (best, worst) if best == worst => format!("{best} s"),
                (best, worst) => format!("{best} to {worst} s"),
            }
        })
    }

    fn add(&mut self, code: Code, tiles: Cells, message: impl Into<String>) {
        self.problems.push(Problem::new(code, tiles, message));
    }
}

pub fn check(district: &District, book: &Rulebook, conditions: Conditions) -> Report {
    let level = Arc::new(Level::new(district, book));
    let settings = lints::settings(district, book, &level, conditions);
    let mut report = check_level(&district.name, level, conditions);
    report.problems.extend(settings);
    report
        .problems
        .sort_by_key(|problem| (problem.severity, problem.code));
    report
}

/// The part of [`check`] that needs only a level. Its problems are unsorted, and leave out the settings.
pub(super) fn check_level(name: &str, level: Arc<Level>, conditions: Conditions) -> Report {
    let terrain = Terrain::new(Arc::clone(&level));
    let mut report = Report {
        seeds: level.seeds.len(),
        seeds_required: level.seeds_required(conditions.capacity),
        verdict: Verdict::Unwinnable,
        escape: None,
        reached: None,
        problems: lints::structure(&level),
        level: Arc::clone(&level),
    };
    let (is_whole, spawns) = (report.problems.is_empty(), level.find(Tile::Spawn));
    let mut crossings = Crossings::new(&terrain);
    let exact = Graph::explore(
        &mut crossings,
        spawns,
        Inventory::default(),
        Cells::NONE,
        &mut Budget::stage(),
    );
    let mut is_decided = exact.is_ok() && !crossings.partial;
    // A graph with ways missing proves nothing impossible, but may still hold a win.
    let graph = exact
        .or_else(|_| {
            Graph::build(
                &mut crossings,
                spawns,
                Inventory::default(),
                Cells::NONE,
                &mut Budget::stage(),
            )
        })
        .unwrap_or_default();
    if is_decided && !spawns.is_empty() {
        report.reached = Some(graph.reached());
        report.problems.extend(lints::reach(&terrain, &graph));
    }
    if is_whole {
        let setup = Setup {
            enemies: false,
            capacity: conditions.capacity,
            ..Setup::default()
        };
        report.verdict = match proof::solve(&mut crossings, &graph, report.seeds_required) {
            Ok(Some(route)) => confirm(name, &level, setup, &route),
            Ok(None) if is_decided && !crossings.partial => Verdict::Unwinnable,
            Ok(None) | Err(Exhausted) => Verdict::Unknown,
        };
        is_decided = is_decided
            && explain(&mut report, &terrain, &graph).is_ok()
            && report.verdict != Verdict::Unknown;
    }
    if !is_decided {
        let message = "The search ran out of budget, so some answers are missing. Put safe tiles between hazards \
                       that touch, or use fewer cracked walls.";
        report.add(Code::Undecided, Cells::NONE, message);
    }
    report
}

/// A "yes" stands only if its route wins in the game itself.
fn confirm(name: &str, level: &Arc<Level>, setup: Setup, route: &Route) -> Verdict {
    if route.end() > Replay::LONGEST {
        return Verdict::Unknown;
    }
    let replay = Replay::new(name, level, setup, route.inputs());
    match replay.play(Arc::clone(level), |_, _| {}) {
        Ok(game)
            if game.outcome == Some(Outcome::Won) && game.lives == level.rules.lives.steps() =>
        {
            Verdict::Winnable(replay)
        }
        _ => Verdict::Unknown,
    }
}

/// Adds the escape figures, and the problems that bear on winning.
fn explain(report: &mut Report, terrain: &Terrain, graph: &Graph) -> Result<(), Exhausted> {
    let level = &*terrain.level;
    let (reached, budget) = (graph.reached(), &mut Budget::stage());
    let (Some(core), Some(mut escape)) = (level.core, Escape::new(terrain, reached)) else {
        return Ok(());
    };
    let (at_core, at_portal) = (Cells::of(core), level.portal.into_iter().collect());
    if !reached.contains(core) {
        report.add(
            Code::CoreUnreachable,
            at_core,
            "Pip cannot reach the Pulse Core. Open a way to it from the spawn.",
        );
        return Ok(());
    }
    let is_unwinnable = report.verdict == Verdict::Unwinnable;
    if is_unwinnable && let Some(message) = seed_shortage(report, terrain, graph, budget)? {
        report.add(Code::TooFewSeeds, at_core, message);
    }
    report.escape = escape.figures(&graph.keys_at(core), reached, budget)?;

    let (timer, rules) = (level.timer_ticks(), &level.rules);
    let (timer_text, all_the_same) = (
        format!("{} s timer", level.timer),
        report.verdict.is_winnable() == Some(true),
    );
    let found = match report.escape_ticks() {
        None => Some((
            Code::PortalUnreachable,
            "No escape leads from the Pulse Core to the portal within 120 s. Open a way, or loosen the hazards on it.".into(),
        )),
        Some([best, _]) if best > timer => Some((
            Code::TimerTooShort,
            format!("The best escape takes {:.1} s, over the {timer_text}. Raise it or shorten the way.", seconds(best)),
        )),
        Some([_, worst]) if worst * 100 > timer * rules.tight_percent.get() => Some((
            Code::TimerTight,
            format!("The worst escape takes {:.1} s of the {timer_text}, leaving no room to dodge. Raise it.", seconds(worst)),
        )),
        Some([_, worst]) if worst * 100 < timer * rules.slack_percent.get() => Some((
            Code::TimerSlack,
            format!("Even the worst escape takes only {:.1} s of the {timer_text}. Lower it or move the portal away.", seconds(worst)),
        )),
        Some(_) => None,
    };
    if let Some((code, message)) = found {
        let mut problem = Problem::new(
            code,
            if code == Code::PortalUnreachable {
                at_portal
            } else {
                at_core | at_portal
            },
            message,
        );
        if problem.severity == Severity::Error && !is_unwinnable {
            problem.severity = Severity::Warning;
            problem.message += if all_the_same {
                " Pip can win only by preparing the way or biding his time."
            } else {
                ""
            };
        }
        report.problems.push(problem);
    }
    if is_unwinnable
        && !report
            .problems
            .iter()
            .any(|problem| problem.code < Code::Unwinnable)
    {
        let message = "No run wins: Pip cannot take the core with enough seeds and then escape in time. Check the \
                       one-way routes and keys around it, since he cannot decline the core.";
        report.add(Code::Unwinnable, at_core, message);
    }
    Ok(())
}

fn seed_shortage(
    report: &Report,
    terrain: &Terrain,
    graph: &Graph,
    budget: &mut Budget,
) -> Result<Option<String>, Exhausted> {
    let regions = Regions::new(
        graph,
        terrain,
        |_, _| true,
        |_, to| Some(graph.pos(to)) == terrain.level.core,
    );
    if regions
        .chain(
            regions.of(Graph::START),
            Cells::NONE,
            report.seeds_required,
            budget,
        )?
        .is_some()
    {
        return Ok(None);
    }
    let (required, reachable) = (
        count(report.seeds_required, "seed"),
        (graph.reached() & terrain.level.seeds).len(),
    );
    Ok(Some(if reachable < report.seeds_required {
        format!(
            "The core needs {required}, but Pip can reach only {reachable}. Open a way to the others or remove them."
        )
    } else {
        format!(
            "The core needs {required}, but one-way routes keep Pip from bringing that many in one run. Add a way back."
        )
    }))
}
