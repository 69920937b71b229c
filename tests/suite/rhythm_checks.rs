//! What the checker makes of rhythms: answers, gaps and tight crossings.

use burrow::analysis::{Code, Conditions, Gap, HazardRun, Report, check_maze};
use burrow::district::{Cells, District, Pos, Rulebook, Tile, Timer};
use burrow::format;
use burrow::sim::{Game, Setup, Start};
use oorandom::Rand32;
use serde_json::{Value, json};

use crate::oracle::Oracle;
use crate::support::{at, cases, level, pick, repository, sketch, with_rhythms};

fn maze_report(district: &District) -> Report {
    check_maze(district, &Rulebook::default(), Conditions::default())
}

fn case(name: &str) -> District {
    format::open(&repository(&format!("tests/cases/rhythms/{name}.ron")))
        .unwrap()
        .0
}

/// A sketch whose vents, in reading order, have these rhythms.
fn vents(rows: &str, rhythms: &[impl AsRef<str>]) -> District {
    let district = sketch(rows);
    let places = level(&district).find(Tile::Vent);
    assert_eq!(places.len(), rhythms.len());
    let entries: Vec<_> = (places.iter().zip(rhythms))
        .map(|(pos, words)| (pos.x(), pos.y(), words.as_ref()))
        .collect();
    with_rhythms(district, &entries)
}

fn gaps(district: &District, x: i32, y: i32) -> [Gap; 2] {
    let run = HazardRun::at(&level(district), at(x, y)).unwrap();
    run.passages.unwrap().map(|passage| passage.gap)
}

/// The tiles that the warning names.
fn tight(district: &District) -> Vec<Pos> {
    let report = maze_report(district);
    assert_eq!(report.verdict.is_winnable_without_enemies(), Some(true));
    let problems = report
        .problems
        .iter()
        .filter(|it| it.code == Code::TightCrossing);
    problems.flat_map(|problem| problem.tiles.iter()).collect()
}

#[test]
fn the_reference_cases_give_their_answers() {
    let expected: Value =
        serde_json::from_str(include_str!("../cases/rhythms/expected.json")).unwrap();
    for (name, expected) in expected.as_object().unwrap() {
        let report = maze_report(&case(name));
        let found = json!({
            "winnable_without_enemies": report.verdict.is_winnable_without_enemies(),
            "escape": report.escape_seconds().map(|[best, worst]| json!({"best": best, "worst": worst})),
        });
        assert_eq!(&found, expected, "{name}");
    }
}

/// Periods of 2.3, 2.9, 3.1, 3.7, 4.1 and 4.3 s, which repeat together once in five months.
const UNRELATED: [&str; 6] = [
    "1.0 1.3 -",
    "1.0 1.9 -",
    "1.0 2.1 -",
    "1.0 2.7 -",
    "1.0 3.1 -",
    "1.0 3.3 -",
];

#[test]
fn unrelated_periods_side_by_side_are_decided_either_way() {
    let decided = |district: &District| {
        let report = maze_report(district);
        assert!(!report.has(Code::Undecided));
        report.verdict.is_winnable_without_enemies().unwrap()
    };
    assert!(decided(&vents("PChhhhhh.X", &UNRELATED)));
    // The last two are never off together, or one after the other.
    let barred = [&UNRELATED[..], &["1.5 0.5 0.0", "1.5 0.5 1.0"]].concat();
    assert!(!decided(&vents("PChhhhhhhh.X", &barred)));
    // With a tile between them, Pip must wait there for longer than the timer has to spare.
    let mut slow = vents(
        "PChhhhhhh.h.X",
        &[&UNRELATED[..], &["2.5 0.5 0.0", "2.5 0.5 1.2"]].concat(),
    );
    slow.timer = Timer::from_steps(3);
    assert!(!decided(&slow));
    slow.timer = Timer::from_steps(4);
    assert!(decided(&slow));
}

#[test]
fn a_corridor_that_opens_once_in_many_minutes_is_still_won() {
    let rhythms = [
        "1.4 0.9 3.7",
        "1.8 0.8 2.9",
        "4.9 1.2 20",
        "3.4 0.4 14.6",
        "4.5 0.6 14.4",
        "1.5 0.7 9.3",
    ];
    let mut district = vents("PoChhhhhh.X", &rhythms);
    district.timer = Timer::from_steps(10);
    assert_eq!(
        maze_report(&district).verdict.is_winnable_without_enemies(),
        Some(true)
    );
}

#[test]
fn brute_force_agrees_where_the_clocks_repeat_only_after_minutes() {
    let total = cases(16);
    let mut wins = 0;
    for seed in 0..total {
        let mut rng = Rand32::new(seed);
        let mut rhythms = [6, 6, 6, 5, 7, 11].map(|period| {
            let off = pick(&mut rng, &[2, 3, 4]);
            let tenths = [period - off, off, rng.rand_range(0..period)];
            tenths
                .map(|tenths| (f64::from(tenths) / 10.0).to_string())
                .join(" ")
        });
        rhythms.rotate_left(rng.rand_range(0..6) as usize);
        let mut district = vents(
            pick(&mut rng, &["PChhhhhh.X", "PCh.hh.hhhX", "PChhh.h.hhX"]),
            &rhythms,
        );
        district.timer = Timer::from_steps(2);
        let oracle = Oracle {
            level: level(&district),
            stride: 6,
            cycle: 2310 * 6,
        };
        let report = maze_report(&district);
        let is_winnable = oracle.is_winnable();
        assert_eq!(
            report.verdict.is_winnable_without_enemies(),
            Some(is_winnable),
            "seed {seed}"
        );
        assert_eq!(report.reached, Some(oracle.reach().0), "seed {seed}");
        wins += u64::from(is_winnable);
    }
    assert!(0 < wins && wins < total, "{wins}");
}

#[test]
fn a_gap_is_the_time_that_pip_has_to_spare() {
    // Off for 2 s, and each tile takes 0.2 s.
    assert_eq!(gaps(&sketch(".h."), 1, 0), [Gap::Exactly(108); 2]);
    assert_eq!(gaps(&sketch(".hhh."), 2, 0), [Gap::Exactly(84); 2]);
    assert_eq!(gaps(&sketch(".hhhhhhhhhh."), 1, 0), [Gap::Exactly(0); 2]);
    assert_eq!(gaps(&sketch(".hhhhhhhhhhh."), 1, 0), [Gap::Never; 2]);
    assert_eq!(gaps(&sketch(".hh ##h ##."), 2, 0), [Gap::Exactly(84); 2]);
    assert_eq!(gaps(&sketch(".>h."), 2, 0), [Gap::Exactly(108), Gap::Never]);
    // A wall of lasers is crossed, not walked along.
    assert_eq!(
        gaps(&sketch("..... .===. ....."), 2, 1),
        [Gap::Exactly(78); 2]
    );
    // He may step on the first at any time, but has one moment to go on.
    assert_eq!(
        gaps(&vents(".hh.", &["1.5 1.5 0.0", "1.5 1.5 1.5"]), 1, 0),
        [Gap::Exactly(0); 2]
    );

    let wave = level(&case("wave-with-pip"));
    let run = HazardRun::at(&wave, at(6, 1)).unwrap();
    assert_eq!(run.tiles, Cells::rectangle(at(4, 1), at(9, 1)));
    assert_eq!(
        run.to_string(),
        "a gap of 0.2 s from (3, 1), no gap from (10, 1)"
    );
    assert_eq!(HazardRun::at(&wave, at(3, 1)), None);
    assert_eq!(
        HazardRun::at(&level(&sketch(".hh")), at(1, 0))
            .unwrap()
            .passages,
        None
    );
}

#[test]
fn in_the_game_a_crossing_survives_a_delay_of_its_gap_and_no_more() {
    let mut tried = 0;
    for seed in 0..cases(60) {
        let mut rng = Rand32::new(seed);
        let rhythms = [(); 4].map(|()| {
            let on = pick(&mut rng, &["0.3 0.9", "0.4 2.0", "1.0 1.4"]);
            format!("{on} {}", f64::from(rng.rand_range(0..24)) / 10.0)
        });
        let level = level(&vents("Phhhh.", &rhythms));
        for passage in HazardRun::at(&level, at(2, 0)).unwrap().passages.unwrap() {
            let (Gap::Exactly(gap), Some(route)) = (passage.gap, &passage.route) else {
                assert_eq!(passage.gap, Gap::Never);
                continue;
            };
            let survives = |delay| {
                let setup = Setup {
                    start: Start::Tile(passage.from),
                    ..Setup::default()
                };
                let mut game = Game::new(level.clone(), setup).unwrap();
                for input in std::iter::repeat_n(None, delay as usize).chain(route.inputs()) {
                    game.step(input);
                }
                game.lives == 3 && game.pip.at == passage.to
            };
            assert!((0..=gap).all(survives) && !survives(gap + 1), "seed {seed}");
            tried += 1;
        }
    }
    assert!(tried > cases(60), "{tried}");
}

#[test]
fn a_tight_crossing_is_warned_of_only_if_every_win_needs_one() {
    const TIGHT: &str = "1.0 0.3 -";
    const ENOUGH: &str = "1.0 0.4 -";
    assert_eq!(tight(&vents("PCh.X", &[TIGHT])), [at(2, 0)]);
    assert_eq!(tight(&vents("PCh.X", &[ENOUGH])), []);
    assert_eq!(tight(&case("wave-with-pip")), []);
    assert_eq!(
        tight(&vents("Ph.h.Ch.X", &[TIGHT, ENOUGH, TIGHT])),
        [at(1, 0), at(6, 0)]
    );
    // There is a way round, which is tight too, or too long for the timer.
    let mut round = vents("PChX #.#. #.#. #...", &[TIGHT]);
    assert_eq!(tight(&round), []);
    round.timer = Timer::from_steps(1);
    assert_eq!(tight(&round), [at(2, 0)]);
    assert_eq!(
        tight(&vents("PChX #.#. #.h.", &[TIGHT; 2])),
        [at(2, 0), at(2, 2)]
    );
    // The nearest seed lies past one, but only the second of these needs it.
    assert_eq!(tight(&vents("ohP....ooCX", &[TIGHT])), []);
    assert_eq!(tight(&vents("oohP....oCX", &[TIGHT])), [at(2, 0)]);
    assert_eq!(tight(&vents("ohP....ooChX", &[TIGHT; 2])), [at(10, 0)]);
}
