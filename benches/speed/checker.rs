//! The checker, on shipped, generated and contrived districts.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use burrow::analysis::bots::{Playtest, Skill};
use burrow::analysis::{Conditions, Progress, Verdict, check, check_enemies, check_maze};
use burrow::district::{District, Rulebook};
use burrow::editor::starter;
use burrow::sim::{Level, Outcome, Setup};
use rayon::prelude::*;

use crate::{peak_memory, random, show, time};

/// The seeds of the random districts start here. The search was tuned on seeds below 10,000.
const FIRST_SEED: u64 = 50_000;
const NOISE: &str = "######....ooooooo~h=<>^v%ABKJ";
const EXPERT_RUNS: u64 = 2000;

/// Shows the times of the first stage, of whole checks and of those that gave up, and the verdicts.
fn time_checks(name: &str, districts: impl Iterator<Item = District>) {
    let book = Rulebook::default();
    let mut first_stages = Vec::new();
    let mut checks = Vec::new();
    let mut given_up: Vec<Duration> = Vec::new();
    let mut verdicts: BTreeMap<&str, usize> = BTreeMap::new();
    for district in districts {
        let mut report = None;
        let first_stage =
            time(|| report = Some(check_maze(&district, &book, Conditions::default())));
        let second_stage = time(|| {
            report = report
                .take()
                .map(|it| check_enemies(it, &Progress::default()));
        });
        let verdict = report.unwrap().verdict;
        first_stages.push(first_stage);
        checks.push(first_stage + second_stage);
        if verdict == Verdict::NoWinFound {
            given_up.push(first_stage + second_stage);
        }
        *verdicts.entry(verdict.name()).or_default() += 1;
    }
    show(name, checks.into_iter());
    show("  the maze alone", first_stages.into_iter());
    if !given_up.is_empty() {
        show("  giving up", given_up.into_iter());
    }
    println!("    {verdicts:?}");
}

/// The aims are 3 ms for each shipped district, 50 ms for 99 % of the mazes, and 1 s to give up.
pub fn checker() {
    for district in starter::campaign() {
        time_checks(&district.name.clone(), std::iter::repeat_n(district, 200));
    }
    let seeds = |count| FIRST_SEED..FIRST_SEED + count;
    time_checks("2,000 random mazes", seeds(2000).map(random::district));
    time_checks(
        "300 with more and faster enemies",
        seeds(300).map(random::hunted),
    );
    time_checks(
        "1,000 of random tiles",
        seeds(1000).map(|seed| random::noise(seed, NOISE)),
    );
}

/// Lets the expert play wherever no win is found. The aim is that it never wins there unhurt.
pub fn against_experts() {
    let seeds = |count| FIRST_SEED..FIRST_SEED + count;
    compare("2,000 random mazes", seeds(2000), random::district);
    compare(
        "1,000 with more and faster enemies",
        seeds(1000),
        random::hunted,
    );
    compare("1,000 small and dense", seeds(1000), random::cramped);
    compare("60 contrived districts", seeds(60), random::contrived);
}

fn compare(name: &str, seeds: Range<u64>, district: fn(u64) -> District) {
    let mut won = 0;
    let mut given_up = 0;
    let mut missed = Vec::new();
    for seed in seeds {
        let report = check(&district(seed), &Rulebook::default(), Conditions::default());
        match report.verdict.is_winnable() {
            Some(true) => won += 1,
            Some(false) => {}
            None => {
                given_up += 1;
                if expert_wins_unhurt(&report.level) {
                    missed.push(seed);
                }
            }
        }
    }
    println!("  {name:44} won {won}, gave up on {given_up}, of which the expert wins {missed:?}");
}

fn expert_wins_unhurt(level: &Arc<Level>) -> bool {
    let expert = Playtest::new(Arc::clone(level), Skill::EXPERT, Setup::default()).unwrap();
    (0..EXPERT_RUNS).into_par_iter().any(|run| {
        let game = expert
            .replay(run, "")
            .play(Arc::clone(level), |_, _| {})
            .unwrap();
        game.outcome == Some(Outcome::Won) && game.lives == level.rules.lives.steps()
    })
}

/// Districts that are made to be slow to check.
pub fn contrived() {
    time_checks("60 contrived districts", (0..60).map(random::contrived));
    let crowded = |seed| random::noise(seed, "####%%%%%.....oooooooo~h=%%%%%.....ooooooooSDW");
    time_checks("20 crowded with enemies", (0..20).map(crowded));
    println!("  peak memory {} MiB", peak_memory() / 1024);
}
