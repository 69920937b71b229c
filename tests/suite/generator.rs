//! The generator keeps to its brief.

use std::collections::BTreeSet;

use burrow::analysis::balance::{
    BalanceError, Brief, Generated, KeptRegion, Mechanic, TOLERANCE, generate,
};
use burrow::analysis::{Progress, Survey, Verdict};
use burrow::district::{Cells, Glyph, Legend, Rulebook, Tile};

use crate::suggestions::unseen_rate;
use crate::support::{at, level, on_threads, report, repository};

fn made(brief: &Brief) -> Generated {
    let generated = generate(brief, &Rulebook::default(), &Progress::default()).unwrap();
    let report = report(&generated.district);
    assert!(report.passes());
    assert_eq!(report.problems, []);
    assert_eq!(report.escape_seconds(), Some(generated.escape));
    assert!(generated.escape[0] >= 10.0, "{:?}", generated.escape);
    generated
}

fn mechanics(glyphs: &str) -> BTreeSet<Mechanic> {
    let tiles = glyphs
        .chars()
        .filter_map(|glyph| Tile::from_glyph(Glyph(glyph)));
    tiles.filter_map(Mechanic::of).collect()
}

/// A brief that is quick to meet, as few runs confirm a rate this high.
fn easy(seed: u64, glyphs: &str) -> Brief {
    Brief {
        seed,
        target: 0.9,
        mechanics: mechanics(glyphs),
        ..Brief::default()
    }
}

#[test]
fn a_district_meets_its_target_on_unseen_seeds_with_just_the_mechanics_wanted() {
    let brief = Brief {
        target: 0.6,
        ..easy(3, "kh>W")
    };
    let generated = made(&brief);
    let miss = unseen_rate(&generated.district) - brief.target;
    assert!(generated.is_met && miss.abs() <= TOLERANCE + 0.02, "{miss}");
    let level = level(&generated.district);
    let present: BTreeSet<_> = level
        .tiles
        .iter()
        .filter_map(|(_, tile)| Mechanic::of(tile))
        .collect();
    assert_eq!(present, brief.mechanics);
    assert!(
        generated.mechanics.iter().all(|it| it.share >= 0.3),
        "{:?}",
        generated.mechanics
    );
    assert_eq!(Survey::new(&level).dead_ends, Cells::NONE);
}

#[test]
fn every_mechanic_is_placed_every_key_is_needed_and_the_landmarks_move() {
    let mut landmarks = BTreeSet::new();
    let mut covered = BTreeSet::new();
    for (seed, glyphs) in [(1, "kj?$dS"), (2, "m1%~D"), (3, "A=h>W")] {
        let brief = easy(seed, glyphs);
        let district = made(&brief).district;
        let level = level(&district);
        landmarks.extend([level.spawn, level.core, level.portal]);
        for &mechanic in &brief.mechanics {
            let tiles = level
                .tiles
                .find(|tile| Mechanic::of(tile) == Some(mechanic));
            assert!(!tiles.is_empty(), "{mechanic:?}");
            covered.insert(mechanic);
            if let key @ Tile::Key(_) = mechanic.tile() {
                let mut keyless = district.clone();
                keyless
                    .layout
                    .replace(level.find(key), Tile::Corridor.glyph(), &Legend::default());
                assert_eq!(report(&keyless).verdict, Verdict::Unwinnable);
            }
        }
    }
    assert_eq!(covered.len(), Mechanic::ALL.len());
    assert!(landmarks.len() >= 7, "{landmarks:?}");
}

#[test]
fn a_kept_region_comes_through_whole_on_any_number_of_threads() {
    let file = repository("tests/stored/v1/districts/01-power-junction.ron");
    let (district, _) = burrow::format::open(&file).unwrap();
    let tiles = Cells::rectangle(at(0, 0), at(10, 6));
    let brief = Brief {
        kept: Some(KeptRegion {
            district: district.clone(),
            tiles,
        }),
        ..easy(1, "~W")
    };
    let generated = on_threads(1, || made(&brief));
    assert_eq!(generated, on_threads(3, || made(&brief)));
    let [old, new] = [&district, &generated.district].map(|it| it.layout.cells(&Legend::default()));
    assert_eq!(tiles.filter(|pos| old[pos] != new[pos]), Cells::NONE);
    assert_ne!(old, new);
}

#[test]
fn an_impossible_or_cancelled_brief_gives_an_error() {
    let book = Rulebook::default();
    let progress = Progress::default();
    let all_wall = Brief {
        kept: Some(KeptRegion {
            district: burrow::district::District::solid("Rock"),
            tiles: Cells::rectangle(at(0, 0), at(20, 20)),
        }),
        ..Brief::default()
    };
    assert_eq!(
        generate(&all_wall, &book, &progress),
        Err(BalanceError::NoMaze)
    );
    progress.cancel();
    assert_eq!(
        generate(&Brief::default(), &book, &progress),
        Err(BalanceError::Cancelled)
    );
}
