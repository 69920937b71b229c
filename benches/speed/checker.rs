//! The checker, on shipped, generated and contrived districts.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use burrow::analysis::bots::{Playtest, Skill};
use burrow::analysis::{Conditions, Progress, Verdict, check, check_enemies, check_maze};
use burrow::district::{
    Cells, District, Glyph, Grid, Layout, Legend, Pos, Rulebook, Timer, Timing,
};
use burrow::editor::starter;
use burrow::sim::{Level, Outcome, Setup};
use oorandom::Rand32;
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
        seeds(1000).map(|seed| noise(seed, NOISE)),
    );
}

/// Lets the expert play wherever the search finds no win. The aim is that it never wins there.
pub fn against_experts() {
    let mut searched = 0;
    let mut given_up = 0;
    let mut missed = Vec::new();
    for seed in FIRST_SEED..FIRST_SEED + 500 {
        let report = check(
            &random::hunted(seed),
            &Rulebook::default(),
            Conditions::default(),
        );
        searched += usize::from(report.verdict != Verdict::Unwinnable);
        if report.verdict.is_winnable().is_none() {
            given_up += 1;
            if expert_wins_unhurt(&report.level) {
                missed.push(seed);
            }
        }
    }
    println!(
        "  no win found in {given_up} of {searched} districts; \
         of those, {EXPERT_RUNS} expert runs win {} with no life lost {missed:?}",
        missed.len()
    );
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

/// Every tile drawn by lot, mirrored, with one of each key.
fn noise(seed: u64, lots: &str) -> District {
    let mut rng = Rand32::new(seed);
    let legend = Legend::default();
    let mut layout = Layout::from_half(|_| {
        Glyph(lots.as_bytes()[rng.rand_range(0..lots.len() as u32) as usize].into())
    });
    for (glyph, y) in "PCXkj".chars().zip([10, 1, 19, 5, 15]) {
        layout.replace(
            Cells::of(Pos::clamped(rng.rand_range(0..21) as i32, y)),
            Glyph(glyph),
            &legend,
        );
    }
    District {
        layout,
        ..District::solid("Noise")
    }
}

/// Tracks of many lengths among hazards with coprime timings, and over a hundred cracked walls.
pub fn contrived() {
    let nightmare = |seed: u64| {
        let lots = ["%%%%o.h=AB", "%%%%<>^vo.", "%%%<>^vh=ABoKJ#", "h=ABh=o%%%"][seed as usize % 4];
        let mut district = noise(seed, lots);
        let legend = Legend::default();
        let mut glyphs: Grid<Glyph> = district.layout.glyphs(&legend);
        for (y, length) in [2, 4, 6, 8, 12, 14, 16, 18]
            .into_iter()
            .zip([2, 3, 4, 6, 8, 12, 14, 18])
        {
            for x in 0..length {
                glyphs[Pos::clamped(x + 1, y)] = Glyph(if x == 0 { 'm' } else { '_' });
            }
        }
        for ((_, timing), seconds) in
            Timing::all().zip([0.7, 1.2, 0.0, 1.1, 1.2, 0.3, 2.9, 0.5, 0.1])
        {
            district.hazards.set(timing, seconds).unwrap();
        }
        District {
            layout: Layout::fold(&glyphs, &legend),
            timer: Timer::from_steps(3 + seed as u16 % 13),
            ..district
        }
    };
    time_checks("60 contrived districts", (0..60).map(nightmare));
    println!("  peak memory {} MiB", peak_memory() / 1024);
}
