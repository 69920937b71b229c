//! The checker, on shipped, generated and contrived districts.

use burrow::analysis::{Code, Conditions, check};
use burrow::district::{
    Cells, District, Glyph, Grid, Layout, Legend, Pos, Rulebook, Timer, Timing,
};
use burrow::editor::starter;
use oorandom::Rand32;

use crate::{peak_memory, random, show, time};

fn time_checks(name: &str, districts: impl Iterator<Item = District>) {
    let (book, mut undecided) = (Rulebook::default(), 0);
    show(
        name,
        districts.map(|it| {
            time(|| {
                undecided +=
                    u32::from(check(&it, &book, Conditions::default()).has(Code::Undecided))
            })
        }),
    );
    if undecided > 0 {
        println!("    of which undecided: {undecided}");
    }
}

pub fn checker() {
    for district in starter::campaign() {
        time_checks(&district.name.clone(), std::iter::repeat_n(district, 200));
    }
    time_checks("2,000 random mazes", (50_000..52_000).map(random::district));
    time_checks(
        "1,000 of random tiles",
        (0..1000).map(|seed| noise(seed, "######....ooooooo~h=<>^v%ABKJ")),
    );
}

/// Every tile drawn by lot, mirrored, with one of each key.
fn noise(seed: u64, lots: &str) -> District {
    let (mut rng, legend) = (Rand32::new(seed), Legend::default());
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
        let (mut district, legend) = (noise(seed, lots), Legend::default());
        let mut glyphs: Grid<Glyph> = district.layout.glyphs(&legend);
        for (y, length) in [2, 4, 6, 8, 12, 14, 16, 18]
            .into_iter()
            .zip([2, 3, 4, 6, 8, 12, 14, 18])
        {
            (0..length).for_each(|x| {
                glyphs[Pos::clamped(x + 1, y)] = Glyph(if x == 0 { 'm' } else { '_' })
            });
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
