//! The checker and the gap of a run, on corridors of vents that keep their own time.

use burrow::analysis::{Code, Conditions, HazardRun, check_maze};
use burrow::district::{District, Glyph, Legend, Pos, Rhythm, RhythmField, Rulebook, Tenths};
use oorandom::Rand32;

use crate::{level, show, time};

const VENTS: usize = 12;

pub fn rhythms() {
    let wave: Vec<_> = (0..VENTS as u16)
        .map(|index| [16, 4, 200 - 2 * index])
        .collect();
    time_corridors("twelve phased vents", &vec![corridor(&wave); 200]);
    let mut rng = Rand32::new(0);
    for vents in [4, 8, VENTS] {
        let mut random = || {
            let mut tenths = |range| rng.rand_range(range) as u16;
            let times: Vec<_> = (0..vents)
                .map(|_| [tenths(3..21), tenths(3..31), tenths(0..201)])
                .collect();
            corridor(&times)
        };
        let districts: Vec<_> = (0..100).map(|_| random()).collect();
        time_corridors(&format!("100 of {vents} unrelated periods"), &districts);
    }
}

fn time_corridors(name: &str, districts: &[District]) {
    let book = Rulebook::default();
    let mut undecided = 0;
    let mut no_verdict = 0;
    let check = |district| {
        time(|| {
            let report = check_maze(district, &book, Conditions::default());
            undecided += u32::from(report.has(Code::Undecided));
            no_verdict += u32::from(report.verdict.is_winnable_without_enemies().is_none());
        })
    };
    show(name, districts.iter().map(check));
    if undecided > 0 {
        println!("    of which undecided: {undecided}, with no verdict: {no_verdict}");
    }
    let hover = |district| {
        let level = level(district);
        time(|| HazardRun::at(&level, Pos::clamped(4, 1)))
    };
    show("  the gap of the run", districts.iter().map(hover));
}

/// One corridor from the core to the portal, with a vent for each on, off and offset in tenths.
fn corridor(times: &[[u16; 3]]) -> District {
    let legend = Legend::default();
    let mut district = District::solid("Corridor");
    let row = format!("PoC{}.X", "h".repeat(times.len()));
    for (x, glyph) in (1..).zip(row.chars()) {
        district
            .layout
            .set_one(Pos::clamped(x, 1), Glyph(glyph), &legend);
    }
    for (x, times) in (4..).zip(times) {
        let mut rhythm = Rhythm::NONE;
        for (field, &tenths) in RhythmField::ALL.into_iter().zip(times) {
            rhythm = rhythm.with(field, Some(Tenths::from_steps(tenths)));
        }
        district.layout.rhythms.insert(Pos::clamped(x, 1), rhythm);
    }
    district
}
