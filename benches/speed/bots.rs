//! The simulation, bare and with a bot deciding, and the bots' win rates on districts that they were not made on.

use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use burrow::analysis::Progress;
use burrow::analysis::bots::{Playtest, Skill};
use burrow::district::District;
use burrow::editor::starter;
use burrow::sim::{SECOND, Setup, Tick, Timeline};
use oorandom::Rand32;

use crate::trials::{self, measure, unseen};
use crate::{level, median_of_five, peak_memory, random, show, time};

const RUNS: u64 = 2000;

fn millions_a_second(ticks: Tick, time: Duration) -> f64 {
    ticks as f64 / time.as_secs_f64() / 1e6
}

/// The speed of the game and of the average bot.
pub fn bots() {
    let one_core = rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build()
        .unwrap();
    for district in starter::campaign()
        .into_iter()
        .chain([random::district(60_000)])
    {
        let level = level(&district);
        let playtest = Playtest::new(Arc::clone(&level), Skill::AVERAGE, Setup::default()).unwrap();
        let replays: Vec<_> = (0..300).map(|run| playtest.replay(run, "")).collect();
        let bare_ticks = replays.iter().map(|run| run.inputs.len() as Tick).sum();
        let bare = median_of_five(|| {
            for run in &replays {
                run.play(Arc::clone(&level), |_, _| {}).unwrap();
            }
        });
        let play = || playtest.run(RUNS, &Progress::default());
        let on_one = median_of_five(|| one_core.install(play));
        println!(
            "  {:16} million ticks a second: bare {:5.1}, with the bot {:5.1}; runs a second on all cores {:6.0}",
            district.name,
            millions_a_second(bare_ticks, bare),
            millions_a_second(play().ticks, on_one),
            RUNS as f64 / median_of_five(play).as_secs_f64(),
        );
    }
    if let Some(old) = std::env::var_os("BURROW_OLD") {
        race(Path::new(&old));
    }
}

/// Times `playtest` on Core Vault with another build of the program and with this one, by turns.
fn race(old: &Path) {
    let vault = Path::new(env!("CARGO_MANIFEST_DIR")).join("districts/05-core-vault.ron");
    let speed = |program: &Path| {
        let mut command = Command::new(program);
        command
            .arg("playtest")
            .arg(&vault)
            .args(["--runs", "4000", "--threads", "1", "--json"]);
        let mut output = Vec::new();
        let taken = time(|| output = command.output().unwrap().stdout);
        let report: serde_json::Value = serde_json::from_slice(&output).unwrap();
        millions_a_second(report["ticks"].as_u64().unwrap(), taken)
    };
    let mut pairs = [(); 7].map(|()| [old, Path::new(env!("CARGO_BIN_EXE_burrow"))].map(speed));
    pairs.sort_by(|a, b| (a[1] / a[0]).total_cmp(&(b[1] / b[0])));
    let [before, now] = pairs[3];
    println!(
        "  the median pair: BURROW_OLD {before:.1}, this build {now:.1}, ratio {:.2}",
        now / before
    );
}

/// What the win rates must do, on more districts and runs than the tests can afford.
pub fn players() {
    let districts: Vec<District> = unseen().take(400).collect();
    for (name, series) in trials::series(&districts[..100], 100) {
        println!("  {name}");
        for step in series {
            let stuck = 100.0 * step.stuck as f64 / step.rate.out_of as f64;
            println!(
                "    {:4.1} %, {stuck:.2} % stuck",
                100.0 * step.rate.value()
            );
        }
    }

    let gentle: Vec<District> = districts.iter().filter_map(trials::made_gentle).collect();
    let mut failures = Vec::new();
    for district in &gentle {
        let rate = measure(std::slice::from_ref(district), Skill::EXPERT, 100).rate;
        if rate.value() < 0.95 {
            failures.push(format!("{}: {rate}", district.name));
        }
    }
    println!(
        "  of {} gentle districts, the expert wins under 95 % of {failures:?}",
        gentle.len()
    );

    // A few of a hundred differ by chance, so those are played again at greater length.
    let mut apart: Vec<&District> = districts[..100].iter().collect();
    for runs in [400, 1500] {
        apart.retain(|district| {
            let [one, image] = trials::mirrored(district, runs);
            one.is_surely_over(image) || image.is_surely_over(one)
        });
        println!(
            "  of 100 districts, {} differ from their mirror images in {runs} runs",
            apart.len()
        );
    }
}

/// The memory that an hour's timeline takes, and the time of a seek in it.
pub fn rewind() {
    let [.., vault] = starter::campaign();
    let before = peak_memory();
    let mut rng = Rand32::new(0);
    let mut timeline = Timeline::new(
        level(&vault),
        Setup {
            mortal: false,
            ..Setup::default()
        },
    )
    .unwrap();
    for _ in 0..3600 * SECOND / 12 {
        let dir = burrow::district::Dir::ALL[rng.rand_range(0..4) as usize];
        let input = (timeline.game().seeds + 1 < timeline.game().seeds_required).then_some(dir);
        for _ in 0..12 {
            timeline.play(input);
        }
    }
    println!(
        "  a run of {} minutes adds {} KiB",
        timeline.end() / SECOND / 60,
        peak_memory() - before
    );
    show(
        "seek",
        (0..500).map(|_| time(|| timeline.seek(rng.rand_range(0..216_000).into()))),
    );
}
