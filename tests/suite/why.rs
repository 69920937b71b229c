//! `explain` names what makes a district hard.

use std::assert_matches;

use burrow::analysis::Progress;
use burrow::analysis::balance::{BalanceError, CauseKind, Explanation, explain};
use burrow::analysis::bots::{Playtest, Rate, Skill};
use burrow::district::{Cells, District, Legend, Rulebook, Tile, Timer};
use burrow::sim::{Outcome, Setup};

use crate::support::{at, level, on_threads, sketch, with_rhythms};

/// A ring with a harmless vent, belt and pool, and the core and the portal on opposite sides.
const RING: &str = "\
    ###########
    #P.o.h..C.#
    #.#######.#
    #o#######.#
    #.#######.#
    #..~.X.<..#";

fn explained(district: &District) -> Explanation {
    explain(
        district,
        &Rulebook::default(),
        Skill::AVERAGE,
        &Progress::default(),
    )
    .unwrap()
}

/// One corridor with three vents, of which the one at (7, 0) is almost never off.
fn with_a_cruel_vent() -> District {
    with_rhythms(sketch("P.oh.C.h..~.h..X"), &[(7, 0, "1.5 0.2 -")])
}

#[test]
fn a_planted_hazard_is_named_first_with_the_rate_that_its_removal_gives() {
    let district = with_a_cruel_vent();
    let explanation = explained(&district);
    let worst = &explanation.causes[0];
    assert_eq!(worst.name, "Heat vent at (7, 0)");
    assert_eq!(worst.tiles, Cells::of(at(7, 0)));
    assert!(
        !worst
            .rate_without
            .change_from(explanation.rate)
            .is_within_noise
    );
    assert!(
        explanation
            .causes
            .is_sorted_by(|a, b| a.rate_without.value() >= b.rate_without.value())
    );

    let mut without = district.clone();
    without
        .layout
        .replace(worst.tiles, Tile::Corridor.glyph(), &Legend::default());
    let playtest = Playtest::new(level(&without), Skill::AVERAGE, Setup::default()).unwrap();
    assert_eq!(
        playtest.run(1000, &Progress::default()).rate(),
        worst.rate_without
    );

    let lost = worst.lost_run.as_ref().unwrap();
    let end = lost.replay.play(level(&district), |_, _| {}).unwrap();
    assert_eq!(
        (end.outcome, end.pip.at),
        (Some(Outcome::OutOfLives), at(7, 0))
    );
    assert!(lost.watch_from < end.time);
}

#[test]
fn a_planted_enemy_is_named_before_a_harmless_one_of_its_kind() {
    // The Warden on the last row is walled in.
    let district = sketch(&format!(
        "{} ########### #W#########",
        RING.replace("#..~.X.<..#", "#..~WX.<..#")
    ));
    let explanation = explained(&district);
    let names: Vec<&str> = explanation.causes.iter().map(|it| &*it.name).collect();
    assert_eq!(
        names[..2],
        ["Warden at (4, 5)", "All 2 Wardens"],
        "{names:?}"
    );
    let harmless = explanation
        .causes
        .iter()
        .find(|it| it.tiles == Cells::of(at(1, 7)));
    assert_eq!(harmless.unwrap().lost_run, None);
    assert!(explanation.causes[0].lost_run.is_some());
}

#[test]
fn a_short_timer_is_blamed_with_a_run_that_timed_out() {
    let district = District {
        timer: Timer::from_steps(3),
        ..sketch("PoC..=....=....=..X")
    };
    let explanation = explained(&district);
    let worst = &explanation.causes[0];
    assert_eq!((worst.kind, worst.tiles), (CauseKind::Timer, Cells::NONE));
    let replay = &worst.lost_run.as_ref().unwrap().replay;
    let end = replay.play(level(&district), |_, _| {}).unwrap();
    assert_eq!(end.outcome, Some(Outcome::OutOfTime));
}

#[test]
fn the_escape_s_seconds_go_to_what_is_in_its_way() {
    let time = |rows: &str| explained(&sketch(rows)).escape.unwrap();
    let plain = time("PoC...............X");
    assert!((3.2..4.0).contains(&plain.moving), "{plain:?}");
    assert_eq!(
        [plain.waiting_for_hazards, plain.avoiding_enemies],
        [0.0; 2]
    );
    let lasers = time("PoC..=....=....=..X");
    assert!(
        lasers.waiting_for_hazards > 0.5 && lasers.avoiding_enemies == 0.0,
        "{lasers:?}"
    );
    let guarded =
        time("PoC.......W......X ##.##############. ##.##############. ##................");
    assert!(
        guarded.avoiding_enemies > 0.5 && guarded.waiting_for_hazards == 0.0,
        "{guarded:?}"
    );
}

#[test]
fn each_way_round_is_a_route_with_its_share_time_and_risk() {
    let rows = "##Po### ###C### ....... .#####. h#####h .#####. ....... ###X###";
    let harmless = explained(&sketch(&rows.replace('h', "."))).routes;
    assert!(
        harmless.len() == 2 && harmless.iter().all(|it| it.risk == 0.0),
        "{harmless:?}"
    );

    let district = with_rhythms(sketch(rows), &[(0, 4, "0.3 0.3 -"), (6, 4, "0.3 0.3 -")]);
    let routes = explained(&district).routes;
    assert_eq!(routes.len(), 2, "{routes:?}");
    assert!((routes[0].share + routes[1].share - 1.0).abs() < 1e-9);
    for route in &routes {
        assert_eq!(
            [route.path[0], route.path[route.path.len() - 1]],
            [at(3, 1), at(3, 7)]
        );
        assert!(
            route
                .path
                .windows(2)
                .all(|step| step[0].manhattan(step[1]) == 1)
        );
        assert!(route.seconds.unwrap() >= 2.4);
        assert!(route.share > 0.3 && route.risk > 0.05, "{route:?}");
    }
    assert_ne!(
        routes[0].path.contains(&at(0, 4)),
        routes[1].path.contains(&at(0, 4))
    );
}

#[test]
fn an_explanation_is_the_same_on_any_number_of_threads() {
    let district = with_a_cruel_vent();
    assert_eq!(
        on_threads(1, || explained(&district)),
        on_threads(3, || explained(&district))
    );
}

#[test]
fn there_is_no_explanation_without_a_usable_rate_or_once_cancelled() {
    let error = |rows, progress: &Progress| {
        explain(
            &sketch(rows),
            &Rulebook::default(),
            Skill::AVERAGE,
            progress,
        )
        .unwrap_err()
    };
    let progress = Progress::default();
    assert_matches!(error("oCX", &progress), BalanceError::CannotStart(_));
    assert_matches!(error("Po#CX", &progress), BalanceError::Stuck { .. });
    progress.cancel();
    assert_eq!(error("PoCX", &progress), BalanceError::Cancelled);
}

#[test]
fn a_change_is_within_the_noise_until_there_are_runs_enough() {
    let change = |old, new, out_of| {
        let rate = |wins| Rate { wins, out_of };
        rate(new).change_from(rate(old)).to_string()
    };
    assert_eq!(change(60, 66, 100), "+6 points, within the noise");
    assert_eq!(change(600, 660, 1000), "+6 points");
    assert_eq!(change(660, 600, 1000), "-6 points");
    assert_eq!(change(1000, 990, 1000), "-1 point");
    assert_eq!(change(0, 0, 1000), "0 points, within the noise");
}
