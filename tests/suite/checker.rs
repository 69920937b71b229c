use std::sync::Arc;

use burrow::analysis::{
    Code, Conditions, Progress, Severity, Survey, Verdict, check, check_maze, fixes,
};
use burrow::district::{
    Capacity, Cells, District, Glyph, Grid, Layout, Legend, Rhythm, RhythmField, Rulebook, Speed,
    Stepped, Tenths, Tile, Timer, Timing,
};
use burrow::editor::starter;
use burrow::format;
use burrow::sim::Level;
use oorandom::Rand32;
use serde_json::{Value, json};

use crate::oracle::Oracle;
use crate::random;
use crate::support::{at, cases, level, pick, report, repository, sketch};

#[test]
fn the_reference_cases_give_their_answers() {
    let expected: Value = serde_json::from_str(include_str!("../cases/expected.json")).unwrap();
    for (name, expected) in expected.as_object().unwrap() {
        let report = report(
            &format::open(&repository(&format!("tests/cases/{name}.ron")))
                .unwrap()
                .0,
        );
        let escape = report
            .escape_seconds()
            .map(|[best, worst]| json!({"best": best, "worst": worst}));
        let found = json!([
            report.seeds,
            report.seeds_required,
            report.verdict.is_winnable_without_enemies(),
            escape
        ]);
        assert_eq!(
            found,
            json!([
                expected["seeds"],
                expected["seeds_required"],
                expected["winnable"],
                expected["escape"]
            ]),
            "{name}"
        );
        let is_listed = |code| {
            matches!(
                code,
                Code::StrandedPickup
                    | Code::LockedGate
                    | Code::TimerTight
                    | Code::RedundantOverride
            )
        };
        let listed = report.problems.iter().filter(|it| {
            is_listed(it.code) || (it.severity == Severity::Error && it.code != Code::Unwinnable)
        });
        let mut codes: Vec<String> = listed.map(|problem| problem.code.to_string()).collect();
        codes.sort();
        assert_eq!(json!(codes), expected["codes"], "{name}");
    }
}

/// Five tiles by three or four, dense with one family of mechanics or with all of them.
fn tiny(rng: &mut Rand32) -> District {
    let families = [
        "..#<>^v%%",
        "..#hh==AB<>^v%",
        "...##KJkj<>^v%",
        "..#~h=AB%<>^vKk",
        "..##%%h=<>v",
        "...###<>^vK",
        "..##%%%%hKJj>",
    ];
    let family: Vec<char> = pick(rng, &families).chars().collect();
    let mut rows: Vec<Vec<char>> = (0..pick(rng, &[2, 3, 4]))
        .map(|_| (0..5).map(|_| pick(rng, &family)).collect())
        .collect();
    let mut places: Vec<(usize, usize)> = (0..rows.len())
        .flat_map(|y| (0..5).map(move |x| (x, y)))
        .collect();
    let (track, dock) = pick(
        rng,
        &[
            ("", 0.1),
            ("", 0.1),
            ("", 0.1),
            ("m_", 0.2),
            ("_m", 0.5),
            ("m__", 0.2),
            ("__m", 1.0),
        ],
    );
    for (x, glyph) in (1..).zip(track.chars()) {
        rows[1][x] = glyph;
        places.retain(|&place| place != (x, 1));
    }
    for glyph in pick(
        rng,
        &["PCX", "PCXo", "PCXooo", "PCXoook", "PCXo11", "PCXook"],
    )
    .chars()
    {
        let (x, y) = places.swap_remove(rng.rand_range(0..places.len() as u32) as usize);
        rows[y][x] = glyph;
    }
    let mut district = sketch(
        &rows
            .into_iter()
            .flat_map(|row| row.into_iter().chain([' ']))
            .collect::<String>(),
    );
    // Every period divides 24 beats.
    let [vent, laser] = [(); 2].map(|()| {
        pick(
            rng,
            &[(0.3, 0.5), (0.1, 0.7), (0.4, 0.2), (0.4, 0.8), (0.2, 0.1)],
        )
    });
    let (offset, shift) = (
        pick(rng, &[0.0, 0.1, 0.5]),
        pick(rng, &[0.2, 0.3, 0.6, 1.2]),
    );
    for ((_, timing), seconds) in Timing::all().zip([
        vent.0, vent.1, 0.0, laser.0, laser.1, offset, shift, dock, 0.1,
    ]) {
        district.hazards.set(timing, seconds).unwrap();
    }
    District {
        timer: Timer::from_steps(pick(rng, &[1, 1, 2, 3])),
        ..district
    }
}

/// A tiny maze full of vents and lasers, most of which keep their own time.
fn tiny_with_rhythms(rng: &mut Rand32, periods: &[u16]) -> District {
    let legend = Legend::default();
    let mut district = tiny(rng);
    let floor = district
        .layout
        .tiles(&legend)
        .find(|tile| tile == Tile::Corridor);
    for pos in floor.iter() {
        let glyph = pick(rng, &['.', 'h', 'h', '=']);
        district.layout.set_one(pos, Glyph(glyph), &legend);
    }
    for pos in district
        .layout
        .tiles(&legend)
        .find(Tile::takes_rhythm)
        .iter()
    {
        let period = pick(rng, periods);
        let on = rng.rand_range(1..u32::from(period) / 2 + 1) as u16;
        let offset = rng.rand_range(0..201) as u16;
        let time = |tenths| Some(Tenths::from_steps(tenths));
        let shifted = Rhythm::NONE.with(RhythmField::Offset, time(offset));
        let own = shifted
            .with(RhythmField::On, time(on))
            .with(RhythmField::Off, time(period - on));
        district
            .layout
            .rhythms
            .insert(pos, pick(rng, &[Rhythm::NONE, shifted, own, own]));
    }
    district
}

fn agrees_with_brute_force(seed: u64, book: &Rulebook, stride: u64) -> bool {
    agrees_on(&tiny(&mut Rand32::new(seed)), seed, book, stride, 24)
}

/// Returns whether the maze can be won. Every hazard must repeat in `beats`.
fn agrees_on(district: &District, seed: u64, book: &Rulebook, stride: u64, beats: u64) -> bool {
    let report = check_maze(district, book, Conditions::default());
    let oracle = Oracle {
        level: Arc::new(Level::new(district, book)),
        stride,
        cycle: beats * 6,
    };
    let context = format!(
        "seed {seed}: {:?}",
        district.layout.rows().take(4).collect::<Vec<_>>()
    );
    assert_eq!(
        report.verdict.is_winnable_without_enemies(),
        Some(oracle.is_winnable()),
        "{context}"
    );
    let (reached, keys) = oracle.reach();
    // A pad's centre is left in the tick that it is reached.
    let pads = oracle.level.tiles.find(Tile::is_pad);
    assert_eq!(
        report.reached.map(|it| it - pads),
        Some(reached - pads),
        "{context}"
    );
    assert_eq!(report.escape_ticks(), oracle.escape(&keys), "{context}");
    report.verdict != Verdict::Unwinnable
}

#[test]
fn brute_force_agrees_on_rhythms() {
    let total = cases(200);
    let mut wins = 0;
    for seed in 2_000_000..2_000_000 + total {
        // Every tenth has periods that share no factor with the district's.
        let (periods, beats): (&[u16], u64) = if seed % 10 == 0 {
            (&[5, 10, 15, 8], 120)
        } else {
            (&[3, 4, 6, 8, 12, 24], 24)
        };
        let district = tiny_with_rhythms(&mut Rand32::new(seed), periods);
        wins += u64::from(agrees_on(&district, seed, &Rulebook::default(), 6, beats));
    }
    assert!((total / 10..total * 9 / 10).contains(&wins), "{wins}");
}

#[test]
fn brute_force_agrees_on_rhythms_under_rules_finer_than_a_beat() {
    for seed in 3_000_000..3_000_000 + cases(10) {
        let mut book = Rulebook::default();
        book.rules.half_step = Stepped::from_steps(4 + seed as u16 % 4);
        let district = tiny_with_rhythms(&mut Rand32::new(seed), &[4, 6, 8, 12]);
        agrees_on(&district, seed, &book, 1, 24);
    }
}

#[test]
fn brute_force_agrees_on_tiny_mazes() {
    let total = cases(600);
    let wins = (0..total)
        .filter(|&seed| agrees_with_brute_force(seed, &Rulebook::default(), 6))
        .count() as u64;
    assert!(
        (total / 10..total * 9 / 10).contains(&wins),
        "both answers must be tried, but {wins} were yes"
    );
}

#[test]
fn brute_force_agrees_under_rules_finer_than_a_beat() {
    for seed in 0..cases(40) {
        let mut book = Rulebook::default();
        book.rules.half_step = Stepped::from_steps(4 + seed as u16 % 4);
        book.rules.water_half_step = Stepped::from_steps(11);
        book.rules.break_wall = Stepped::from_steps(13);
        agrees_with_brute_force(1_000_000 + seed, &book, 1);
    }
}

#[test]
fn random_districts_are_decided_and_a_mirror_image_gets_the_same_figures() {
    let legend = Legend::default();
    for seed in 0..cases(150) {
        let district = random::district(seed);
        let glyphs = district.layout.glyphs(&legend);
        let image = District {
            layout: Layout::fold(
                &Grid::from_fn(|pos| legend.mirror(glyphs[pos.twin()])),
                &legend,
            ),
            ..district.clone()
        };
        let [ours, theirs] = [&district, &image]
            .map(|it| check_maze(it, &Rulebook::default(), Conditions::default()));
        assert!(!ours.has(Code::Undecided), "seed {seed}");
        assert_eq!(
            (ours.verdict.name(), ours.escape_seconds()),
            (theirs.verdict.name(), theirs.escape_seconds()),
            "seed {seed}"
        );
    }
}

#[test]
fn the_shipped_districts_have_no_problem_at_all() {
    for district in starter::campaign() {
        assert_eq!(report(&district).problems, [], "{}", district.name);
    }
    assert_eq!(
        report(&starter::template()).verdict.is_winnable(),
        Some(true)
    );
}

#[test]
fn each_problem_is_found_with_its_tiles() {
    let tiles = |places: &[(i32, i32)]| places.iter().map(|&(x, y)| at(x, y)).collect::<Cells>();
    for (rows, code, places) in [
        (".CX", Code::MissingSpawn, &[][..]),
        ("P.X", Code::MissingCore, &[]),
        ("PC.", Code::MissingPortal, &[]),
        ("PCXP", Code::DuplicateSpawn, &[(0, 0), (3, 0)]),
        ("PCX1", Code::UnpairedPad, &[(3, 0)]),
        ("PCX_m_", Code::BrokenTrack, &[(3, 0), (4, 0), (5, 0)]),
        ("PX#C", Code::CoreUnreachable, &[(3, 0)]),
        ("PC#X", Code::PortalUnreachable, &[(3, 0)]),
        ("o<P>o ##C## ##X##", Code::TooFewSeeds, &[(2, 1)]),
        ("PCkKX", Code::TimerSlack, &[(1, 0), (4, 0)]),
        ("PCXooo#o", Code::StrandedSeed, &[(7, 0)]),
        ("PCX#$", Code::StrandedPickup, &[(4, 0)]),
        ("PCXKk", Code::LockedGate, &[(3, 0)]),
        ("PCX>.", Code::Trap, &[(3, 0), (4, 0)]),
        ("PCX?", Code::OpenSecret, &[(3, 0)]),
        ("PCX.S.D", Code::EnemyNearSpawn, &[(4, 0)]),
        ("PCX#W", Code::CagedEnemy, &[(4, 0)]),
    ] {
        let found = report(&sketch(rows))
            .problems
            .into_iter()
            .find(|problem| problem.code == code);
        assert_eq!(
            found.map(|problem| problem.tiles),
            Some(tiles(places)),
            "{rows} should have {code}"
        );
    }
    let mut odd = District {
        enemy_speed: Speed::from_steps(113),
        ..sketch("PCX")
    };
    odd.layout.overrides.insert(at(5, 5), Glyph('#'));
    assert!(report(&odd).has(Code::UnusualSetting) && report(&odd).has(Code::RedundantOverride));
}

#[test]
fn the_core_cannot_be_declined() {
    let quick = |rows| {
        report(&District {
            timer: Timer::from_steps(1),
            ..sketch(rows)
        })
    };
    // The key is too far off to fetch with the core in hand, and the core is in the way.
    let eager = quick("PoC......k ##K ##X");
    assert!(eager.has(Code::Unwinnable) && eager.escape_seconds() == Some([0.4, 0.4]));
    assert_eq!(
        quick("P.C.....ok ##K ##X").verdict.is_winnable(),
        Some(true)
    );
    // Some seeds must be fetched before the one-way crossing, but not all.
    assert_eq!(
        quick("ooooP>.C....ook #######K #######X")
            .verdict
            .is_winnable(),
        Some(true)
    );
}

#[test]
fn a_wall_broken_beforehand_turns_a_short_timer_into_a_warning() {
    let report = report(&District {
        timer: Timer::from_steps(1),
        ..sketch("CP%%X #o")
    });
    let problem = report
        .problems
        .iter()
        .find(|problem| problem.code == Code::TimerTooShort)
        .unwrap();
    assert_eq!(
        (report.verdict.is_winnable(), problem.severity),
        (Some(true), Severity::Warning)
    );
}

#[test]
fn a_wall_passed_twice_for_a_key_is_paid_for_once_however_many_others_there_are() {
    // The key can be fetched only with the core in hand, and the crystal leaves time to break any walls below.
    let mut district = sketch("PC>.%k ###. XKA...... ###%%%%%% ###%%%%%% ###%%%%%% ###%%%%%%");
    district.hazards.set(Timing::CrystalShift, 20.0).unwrap();
    assert_eq!(
        report(&district).escape_seconds().map(|[best, _]| best),
        Some(2.7)
    );
}

#[test]
fn capacity_can_make_a_district_winnable() {
    let one_way = sketch("v<P>v o###o o###o o###o >>C<< ##X");
    let with = |level| {
        check(
            &one_way,
            &Rulebook::default(),
            Conditions {
                capacity: Capacity::level(level),
                ..Conditions::default()
            },
        )
    };
    assert_eq!(
        [1, 2].map(|level| with(level).verdict.is_winnable()),
        [Some(false), Some(true)]
    );
}

#[test]
fn quick_fixes_mend_their_problem() {
    let short = District {
        timer: Timer::from_steps(1),
        ..sketch("PC.......X")
    };
    for (district, code, name) in [
        (
            sketch("PX.#C"),
            Code::CoreUnreachable,
            "Open the wall at (3, 0)",
        ),
        (
            sketch("PX.##C"),
            Code::CoreUnreachable,
            "Open the wall at (3, 0)",
        ),
        (
            sketch("PCXooo####o"),
            Code::StrandedSeed,
            "Remove 1 stranded seed",
        ),
        (sketch("PCX.X"), Code::DuplicatePortal, "Keep (2, 0)"),
        (short, Code::TimerTooShort, "Set the timer to 2 s"),
    ] {
        let before = report(&district);
        let problem = before
            .problems
            .iter()
            .find(|problem| problem.code == code)
            .unwrap();
        let offered = fixes(
            problem,
            &district,
            &Rulebook::default(),
            Conditions::default(),
            &before,
            &Progress::default(),
        );
        assert_eq!(offered[0].name, name);
        assert_eq!(
            report(&offered[0].district).count(Severity::Error),
            0,
            "{name}"
        );
    }
}

#[test]
fn the_survey_finds_dead_ends_and_choke_points() {
    let survey = Survey::new(&level(&sketch("P..#... .#...#. ...#... ######o")));
    assert_eq!(survey.dead_ends, Cells::of(at(6, 3)));
    assert_eq!(survey.choke_points, Cells::rectangle(at(2, 1), at(4, 1)));
    assert_eq!(
        (
            survey.from_spawn[at(2, 0)],
            survey.from_spawn[at(3, 0)],
            survey.seeds
        ),
        (Some(24), None, [1, 0, 0])
    );
}
