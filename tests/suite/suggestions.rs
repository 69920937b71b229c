//! `suggest` finds small edits that hold.

use std::collections::BTreeSet;

use burrow::analysis::Progress;
use burrow::analysis::balance::{
    Aim, BalanceError, Request, Suggestion, Suggestions, TOLERANCE, suggest,
};
use burrow::analysis::bots::{Playtest, Rate, Skill};
use burrow::analysis::{Survey, compare};
use burrow::district::{Cells, District, Legend, Pos, Rulebook, Tile, Timer};
use burrow::sim::Setup;

use crate::support::{at, level, on_threads, report, sketch};

/// A small looped maze, whose runs are short.
pub fn yard() -> District {
    let rows = "\
        ###########
        #P.o.o.h.C#
        #.###.###.#
        #o..h...o.#
        #.#.###.#=#
        #.#.>.W.#.#
        #.#.###.#.#
        #X..o.~...#";
    District {
        timer: Timer::from_steps(7),
        ..sketch(rows)
    }
}

/// The average bot's win rate on a series that no search plays.
pub fn unseen_rate(district: &District) -> f64 {
    let setup = Setup {
        seed: 77,
        ..Setup::default()
    };
    let playtest = Playtest::new(level(district), Skill::AVERAGE, setup).unwrap();
    playtest.run(2000, &Progress::default()).rate().value()
}

/// All that a search reports until it has found so many suggestions, when it is cancelled.
fn reports_until(wanted: usize, district: &District, request: &Request) -> Vec<Suggestions> {
    let progress = Progress::default();
    let mut reports = Vec::new();
    let ending = suggest(
        district,
        &Rulebook::default(),
        request,
        &progress,
        |results| {
            reports.push(results.clone());
            if results.found.len() >= wanted {
                progress.cancel();
            }
        },
    );
    assert_eq!(
        ending.map(|it| it.found.len()),
        Err(BalanceError::Cancelled)
    );
    reports
}

fn towards_the_middle(district: &District) -> Request {
    let now = unseen_rate(district);
    Request::new(Aim::Rate(if now < 0.5 { now + 0.2 } else { now - 0.2 }))
}

fn open_squares(district: &District) -> Cells {
    let floor = level(district).tiles.find(|tile| tile != Tile::Wall);
    floor.filter(|pos| {
        (Cells::rectangle(pos, Pos::clamped(pos.x() + 1, pos.y() + 1)) & floor).len() == 4
    })
}

fn assert_is_a_small_sound_change(suggestion: &Suggestion, district: &District, locked: Cells) {
    let sentence = suggestion.sentence();
    let legend = Legend::default();
    let changed = &suggestion.district;
    assert!((1..=3).contains(&suggestion.edits.len()), "{sentence}");
    let mut edited = district.clone();
    for edit in &suggestion.edits {
        edit.apply(&mut edited, &legend);
    }
    assert_eq!(&edited, changed, "{sentence}");
    assert_eq!(
        (changed.timer, changed.enemy_speed),
        (district.timer, district.enemy_speed)
    );

    let repainted = compare::changed_tiles((district, &legend), (changed, &legend));
    let mut tiles = compare::retimed_tiles((district, &legend), (changed, &legend));
    tiles |= repainted.iter().map(|&(pos, ..)| pos).collect();
    assert_eq!(tiles, suggestion.tiles(), "{sentence}");
    assert_eq!(
        tiles - (Cells::rectangle(at(1, 1), at(19, 19)) - locked),
        Cells::NONE,
        "{sentence}"
    );

    let before = report(district);
    let after = report(changed);
    assert!(
        after.passes() && after.problems.iter().all(|it| before.has(it.code)),
        "{sentence}"
    );
    let dead_ends = Survey::new(&after.level).dead_ends - Survey::new(&before.level).dead_ends;
    assert_eq!(
        dead_ends | (open_squares(changed) - open_squares(district)),
        Cells::NONE,
        "{sentence}"
    );
}

#[test]
fn suggestions_differ_in_kind_spare_what_is_locked_and_hold_on_unseen_seeds() {
    let district = yard();
    let request = Request {
        locked: Cells::rectangle(at(0, 0), at(3, 20)),
        ..towards_the_middle(&district)
    };
    let reports = reports_until(3, &district, &request);
    for pair in reports.windows(2) {
        assert!(pair[1].found.starts_with(&pair[0].found) && pair[1].tried >= pair[0].tried);
    }
    assert!(reports.iter().any(|it| it.found.len() == 1));

    let results = reports.last().unwrap();
    let kinds: BTreeSet<_> = results.found.iter().map(|it| it.edits[0].kind).collect();
    assert_eq!(kinds.len(), 3);
    for suggestion in &results.found {
        assert_is_a_small_sound_change(suggestion, &district, request.locked);
        assert!((suggestion.rate.value() - results.target).abs() <= TOLERANCE);
        // The 2,000 runs of this test have an error of their own, of about 2 points.
        let miss = unseen_rate(&suggestion.district) - results.target;
        assert!(
            miss.abs() <= TOLERANCE + 0.02,
            "{miss}: {}",
            suggestion.sentence()
        );
    }
}

#[test]
fn a_search_is_the_same_on_any_number_of_threads() {
    let district = yard();
    let request = towards_the_middle(&district);
    let search = || reports_until(1, &district, &request);
    assert_eq!(on_threads(1, search), on_threads(3, search));
}

#[test]
fn with_none_on_target_the_nearest_is_shown() {
    let district = yard();
    let search = |free: Cells| {
        let request = Request {
            locked: Pos::all().collect::<Cells>() - free,
            ..Request::new(Aim::Rate(0.0))
        };
        let results = suggest(
            &district,
            &Rulebook::default(),
            &request,
            &Progress::default(),
            |_| {},
        );
        results.unwrap()
    };
    let pool = Cells::of(at(6, 7));
    let results = search(pool);
    assert_eq!((results.found.len(), results.tried), (0, 1));
    let nearest = results.nearest.unwrap();
    assert_eq!(
        nearest.sentence(),
        "Remove the water at (6, 7), on that side only."
    );

    let results = search(Cells::NONE);
    assert_eq!(
        (results.found.len(), results.nearest, results.tried),
        (0, None, 0)
    );
}

#[test]
fn easier_and_harder_aim_15_points_away_where_there_is_room() {
    let targets =
        |wins| [Aim::Harder, Aim::Easier].map(|aim| aim.target(Rate { wins, out_of: 100 }));
    assert_eq!(targets(50), [0.35, 0.65]);
    assert_eq!(targets(94), [0.79, 0.98]);
    assert_eq!(targets(3), [0.01, 0.18]);
}
