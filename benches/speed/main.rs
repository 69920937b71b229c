//! Times the library and the window's frames. `cargo bench --bench speed -- checker` runs one part.

mod balance;
mod bots;
mod checker;
mod files;
#[cfg(feature = "gui")]
mod frames;
#[path = "../../tests/suite/mazes.rs"]
mod mazes;
#[path = "../../tests/suite/random.rs"]
mod random;
mod rhythms;
mod testers;
#[path = "../../tests/suite/trials.rs"]
mod trials;

use std::hint::black_box;
use std::sync::Arc;
use std::time::{Duration, Instant};

use burrow::district::{District, Rulebook};
use burrow::sim::Level;

fn main() {
    #[cfg(feature = "gui")]
    burrow::gui::put_window_first();
    let wanted = std::env::args()
        .skip(1)
        .find(|argument| !argument.starts_with('-'));
    let parts: &[(&str, fn())] = &[
        ("rewind", bots::rewind),
        ("contrived", checker::contrived),
        ("checker", checker::checker),
        ("experts", checker::against_experts),
        ("rhythms", rhythms::rhythms),
        ("bots", bots::bots),
        ("players", bots::players),
        ("balance", balance::balance),
        ("testers", testers::run),
        ("files", files::files),
        #[cfg(feature = "gui")]
        ("frames", frames::frames),
    ];
    for (name, part) in parts
        .iter()
        .filter(|(name, _)| wanted.as_ref().is_none_or(|wanted| wanted == name))
    {
        println!("{name}");
        part();
    }
}

fn time<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    black_box(work());
    start.elapsed()
}

fn median_of_five<T>(mut work: impl FnMut() -> T) -> Duration {
    *[(); 5].map(|()| time(&mut work)).select_nth_unstable(2).1
}

fn show(name: &str, times: impl Iterator<Item = Duration>) {
    let mut times: Vec<Duration> = times.collect();
    times.sort();
    let at = |percent: usize| times[(times.len() - 1) * percent / 100];
    println!(
        "  {name:44} median {:9.2?}   99 % {:9.2?}   worst {:9.2?}",
        at(50),
        at(99),
        at(100)
    );
}

/// The process's greatest resident size so far, in KiB, where Linux tells it.
fn peak_memory() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    status
        .lines()
        .find_map(|line| {
            line.strip_prefix("VmHWM:")?
                .split_whitespace()
                .next()?
                .parse()
                .ok()
        })
        .unwrap_or(0)
}

fn level(district: &District) -> Arc<Level> {
    Arc::new(Level::new(district, &Rulebook::default()))
}
