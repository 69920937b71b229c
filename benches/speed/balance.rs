//! `explain`, `suggest` and the generator, on every core.

use std::time::{Duration, Instant};

use burrow::analysis::Progress;
use burrow::analysis::balance::{Aim, Brief, Request, explain, generate, suggest};
use burrow::analysis::bots::{Playtest, Skill};
use burrow::district::{District, Rulebook};
use burrow::editor::starter;
use burrow::sim::Setup;

use crate::level;

/// Seeds that played no part in choosing the search's numbers.
const SEEDS: std::ops::Range<u64> = 9100..9135;
/// The runs that test a result, and those that settle a doubt, which is marked with a star.
const RUNS: u64 = 2000;
const MORE_RUNS: u64 = 12_000;

/// A clock that also reads the processor time of all threads, which other programs do not inflate.
#[derive(Clone, Copy)]
struct Stopwatch {
    started: Instant,
    processor: Duration,
}

impl Stopwatch {
    fn start() -> Self {
        Self {
            started: Instant::now(),
            processor: processor_time(),
        }
    }

    fn read(self) -> String {
        let wall = self.started.elapsed().as_secs_f64();
        let processor = (processor_time() - self.processor).as_secs_f64();
        format!("{wall:5.2} s (processor {processor:4.1})")
    }
}

/// The process's user time so far, where Linux tells it.
fn processor_time() -> Duration {
    let stat = std::fs::read_to_string("/proc/self/stat").unwrap_or_default();
    let hundredths = stat.split(' ').nth(13).and_then(|it| it.parse().ok());
    Duration::from_millis(10 * hundredths.unwrap_or(0))
}

/// Generates 35 districts, and asks each of them and of the campaign for a change of 20 points.
pub fn balance() {
    let book = Rulebook::default();
    let mut districts = Vec::new();
    for seed in SEEDS {
        let brief = Brief {
            seed,
            target: 0.3 + 0.1 * (seed % 6) as f64,
            ..Brief::default()
        };
        let watch = Stopwatch::start();
        let made = generate(&brief, &book, &Progress::default()).unwrap();
        let time = watch.read();
        let [best, worst] = made.escape;
        let unseen = unseen_miss(&made.district, brief.target);
        println!(
            "  generate {seed}: {time}; met {}, {unseen} points off on other seeds; escape {best:.1} to {worst:.1} s",
            made.is_met
        );
        districts.push(made.district);
    }
    for district in starter::campaign() {
        let watch = Stopwatch::start();
        explain(&district, &book, Skill::AVERAGE, &Progress::default()).unwrap();
        println!("  explain {:16} {}", district.name, watch.read());
        districts.push(district);
    }
    for (index, district) in districts.iter().enumerate() {
        let now = unseen_rate(district, RUNS);
        let is_easier = now < 0.25 || (index % 2 == 0 && now < 0.75);
        time_suggestions(district, now, if is_easier { now + 0.2 } else { now - 0.2 });
    }
}

fn time_suggestions(district: &District, now: f64, target: f64) {
    let watch = Stopwatch::start();
    let mut first = None;
    let request = Request::new(Aim::Rate(target));
    let results = suggest(
        district,
        &Rulebook::default(),
        &request,
        &Progress::default(),
        |results| {
            if first.is_none() && !results.found.is_empty() {
                first = Some(watch.read());
            }
        },
    );
    let all = watch.read();
    let results = results.unwrap();
    let mut misses = String::new();
    for suggestion in &results.found {
        let miss = unseen_miss(&suggestion.district, target);
        misses += &format!(" {miss} ({})", suggestion.edits.len());
    }
    println!(
        "  suggest {:16} {:.0} -> {:.0} %: first {}, all {all}, {} tried; points off on other seeds (edits):{misses}",
        district.name,
        100.0 * now,
        100.0 * target,
        first.as_deref().unwrap_or("never"),
        results.tried
    );
}

/// The points by which a district misses a target on seeds that no search plays.
fn unseen_miss(district: &District, target: f64) -> String {
    let miss = |runs| 100.0 * (unseen_rate(district, runs) - target);
    match miss(RUNS) {
        // Chance alone moves that figure by up to 2 points, so a doubtful one is measured again.
        rough if rough.abs() > 3.0 => format!("{:+.1}*", miss(MORE_RUNS)),
        rough => format!("{rough:+.1}"),
    }
}

/// The average bot's win rate on a series that no search plays.
fn unseen_rate(district: &District, runs: u64) -> f64 {
    let setup = Setup {
        seed: 77,
        ..Setup::default()
    };
    let playtest = Playtest::new(level(district), Skill::AVERAGE, setup).unwrap();
    playtest.run(runs, &Progress::default()).rate().value()
}
