//! The simulation, bare and with a bot deciding.

use std::sync::Arc;
use std::time::Duration;

use burrow::analysis::Progress;
use burrow::analysis::bots::{Playtest, Skill};
use burrow::editor::starter;
use burrow::sim::{SECOND, Setup, Timeline};
use oorandom::Rand32;

use crate::{level, median_of_five, peak_memory, random, show, time};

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
        let runs: Vec<_> = (0..300).map(|run| playtest.replay(run, "")).collect();
        let (mut bare_ticks, mut bot_ticks) = (0, 0);
        let bare = median_of_five(|| {
            bare_ticks = runs
                .iter()
                .map(|run| run.play(Arc::clone(&level), |_, _| {}).unwrap().time)
                .sum()
        });
        let with_bot = median_of_five(|| {
            bot_ticks = one_core
                .install(|| playtest.run(1000, &Progress::default()))
                .ticks
        });
        let on_all = median_of_five(|| playtest.run(1000, &Progress::default()));
        let millions = |ticks: u64, time: Duration| ticks as f64 / time.as_secs_f64() / 1e6;
        let (name, bare, with_bot) = (
            district.name,
            millions(bare_ticks, bare),
            millions(bot_ticks, with_bot),
        );
        println!(
            "  {name:16} million ticks a second: bare {bare:5.1}, with the bot {with_bot:5.1}; 1,000 runs on all cores {on_all:.2?}"
        );
    }
}

pub fn rewind() {
    let [.., vault] = starter::campaign();
    let (before, mut rng) = (peak_memory(), Rand32::new(0));
    let mut timeline = Timeline::new(
        level(&vault),
        Setup {
            mortal: false,
            ..Setup::default()
        },
    )
    .unwrap();
    for _ in 0..3600 * SECOND / 12 {
        let input = Some(burrow::district::Dir::ALL[rng.rand_range(0..4) as usize])
            .filter(|_| timeline.game().seeds + 1 < timeline.game().seeds_required);
        (0..12).for_each(|_| _ = timeline.play(input));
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
