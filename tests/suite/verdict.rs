//! The verdict with the enemies on, and the advice and fixes that follow from it.

use std::collections::BTreeSet;
use std::sync::Arc;

use burrow::analysis::bots::{Playtest, Skill};
use burrow::analysis::{
    Code, Conditions, Fix, Problem, Progress, Report, Verdict, check, check_enemies, check_maze,
    fixes,
};
use burrow::district::{District, Glyph, Legend, Rulebook, Rules, Speed, Stepped, Timer};
use burrow::editor::starter;
use burrow::format;
use burrow::sim::{Fingerprint, Level, Outcome, Replay, Setup};

use crate::mazes::{Recipe, generate};
use crate::random;
use crate::support::{at, cases, level, report, repository, sketch};

fn fault(name: &str) -> District {
    let path = repository(&format!("tests/faults/{name}.txt"));
    format::open(&path).unwrap().0
}

fn maze_report(district: &District) -> Report {
    check_maze(district, &Rulebook::default(), Conditions::default())
}

fn problem(report: &Report, code: Code) -> &Problem {
    let found = report.problems.iter().find(|problem| problem.code == code);
    found.unwrap_or_else(|| panic!("no {code} among {:?}", report.problems))
}

fn offered(district: &District, report: &Report, problem: &Problem) -> Vec<Fix> {
    let book = Rulebook::default();
    let progress = Progress::default();
    fixes(
        problem,
        district,
        &book,
        Conditions::default(),
        report,
        &progress,
    )
}

fn is_flawless(run: &Replay, level: &Arc<Level>) -> bool {
    let game = run.play(Arc::clone(level), |_, _| {}).unwrap();
    game.outcome == Some(Outcome::Won) && game.lives == level.rules.lives.steps()
}

/// The run behind a verdict of winnable, which must be a flawless win of the real game.
fn confirmed_win(report: &Report) -> &Replay {
    let Verdict::Winnable(win) = &report.verdict else {
        panic!("{}: {:?}", report.verdict.name(), report.problems)
    };
    let real = Setup {
        seed: win.setup.seed,
        ..Setup::default()
    };
    assert_eq!(win.setup, real);
    assert!(win.was_made_on(&report.level) && is_flawless(win, &report.level));
    win
}

#[test]
fn a_guarded_corridor_has_no_win_and_its_warden_is_named() {
    let district = fault("guarded-corridor");
    let report = report(&district);
    assert_eq!(report.verdict, Verdict::NoWinFound);
    assert_eq!(report.verdict.is_winnable_without_enemies(), Some(true));
    assert_eq!(report.escape_seconds(), Some([12.6, 12.6]));
    assert!(!report.passes());

    let blocked = problem(&report, Code::NoWinFound);
    let place = blocked.tiles.iter().find(|&pos| pos != at(19, 8)).unwrap();
    assert!(
        place.x() == 19 && blocked.tiles.contains(at(19, 8)),
        "{blocked:?}"
    );
    let naming = format!("end at {place}, caught by the Warden that starts at (19, 8)");
    assert!(blocked.message.contains(&naming), "{blocked:?}");

    let fixes = offered(&district, &report, blocked);
    assert_eq!(fixes[0].name, "Remove the Warden at (19, 8)");
    assert!(crate::support::report(&fixes[0].district).passes());
}

#[test]
fn the_enemy_that_blocks_is_named_rather_than_one_that_chases() {
    let district = sketch(
        "S....P.oo...C......
         .####.############.
         ......############.
         ##################W
         ##################.
         ##################X",
    );
    let report = report(&district);
    let blocked = problem(&report, Code::NoWinFound);
    assert!(blocked.tiles.contains(at(18, 3)), "{blocked:?}");
}

#[test]
fn a_district_that_only_perfect_play_wins_is_winnable() {
    // The Warden must be lured round the block. The ten vents can be entered on one tick in 180.
    let district = sketch("P....Wo.hhhhhhhhhhCX .###. .....");
    let report = report(&district);
    let win = confirmed_win(&report);

    let mut entry = 0;
    let watch = |game: &burrow::sim::Game, _| {
        if game.pip.at == at(7, 0) && game.pip.is_centred() {
            entry = game.time as usize;
        }
    };
    win.play(Arc::clone(&report.level), watch).unwrap();
    let mut late = win.clone();
    late.inputs.insert(entry, None);
    assert!(!is_flawless(&late, &report.level));
}

#[test]
fn a_faster_enemy_can_turn_a_win_into_none() {
    // The Seeker wakes behind Pip, and there is nowhere to step aside.
    let chase = |speed| District {
        enemy_speed: Speed::nearest(speed),
        ..sketch("SP~~~~~~~~~~~~....... ####################. XCo..................")
    };
    confirmed_win(&report(&chase(1.0)));
    assert_eq!(report(&chase(2.0)).verdict, Verdict::NoWinFound);
}

#[test]
fn the_search_wins_wherever_an_expert_does() {
    let mut compared = 0;
    for seed in 0..cases(120) {
        let district = if seed % 4 == 0 {
            random::hunted(seed)
        } else {
            random::cramped(seed)
        };
        if maze_report(&district).verdict != Verdict::Pending {
            continue;
        }
        let level = level(&district);
        let expert = Playtest::new(Arc::clone(&level), Skill::EXPERT, Setup::default()).unwrap();
        if (0..20).any(|run| is_flawless(&expert.replay(run, ""), &level)) {
            let report = report(&district);
            assert_eq!(report.verdict.name(), "winnable", "seed {seed}");
            confirmed_win(&report);
            compared += 1;
        }
    }
    assert!(compared >= 10, "the expert won only {compared}");
}

#[test]
fn the_second_stage_takes_nothing_back_and_always_finds_the_same_run() {
    let generated = (0..cases(10)).map(random::district);
    for district in starter::campaign().into_iter().chain(generated) {
        let first = maze_report(&district);
        let second = check_enemies(first.clone(), &Progress::default());
        assert!(first.problems.iter().all(|it| second.problems.contains(it)));
        assert_eq!(first.escape, second.escape);
        assert_eq!(
            first.verdict.is_winnable_without_enemies(),
            second.verdict.is_winnable_without_enemies()
        );
        assert_ne!(second.verdict, Verdict::Pending);
        assert_eq!(report(&district).verdict, second.verdict);
        let third = check_enemies(second.clone(), &Progress::default());
        assert_eq!(third.problems, second.problems);
    }
}

#[test]
fn a_cancelled_check_gives_no_verdict_and_no_fix() {
    let district = fault("guarded-corridor");
    let progress = Progress::default();
    progress.cancel();
    let cancelled = check_enemies(maze_report(&district), &progress);
    assert_eq!(cancelled.verdict, Verdict::Pending);
    assert_eq!(cancelled.problems, []);

    let sealed = sketch("PX.#C");
    let report = report(&sealed);
    let unreachable = problem(&report, Code::CoreUnreachable);
    let book = Rulebook::default();
    let fixes = fixes(
        unreachable,
        &sealed,
        &book,
        Conditions::default(),
        &report,
        &progress,
    );
    assert_eq!(fixes, []);
}

#[test]
fn an_undecided_district_does_not_pass_and_its_short_timer_is_named() {
    let report = report(&fault("undecided-too-short"));
    assert_eq!(report.verdict, Verdict::Undecided);
    assert_eq!(report.verdict.is_winnable_without_enemies(), None);
    assert!(!report.passes());
    let message = &problem(&report, Code::Undecided).message;
    assert!(
        message.contains("8.6 s of 6") && !message.contains("cracked"),
        "{message}"
    );
}

#[test]
fn a_maze_that_is_too_much_for_the_proof_can_still_be_shown_winnable() {
    let report = report(&random::contrived(50_010));
    confirmed_win(&report);
    assert!(
        problem(&report, Code::Undecided)
            .message
            .contains("some answers are missing")
    );
}

#[test]
fn advice_names_only_what_the_district_has() {
    for (code, word, without, with) in [
        (Code::PortalUnreachable, "hazards", "PC#X", "PCh#X"),
        (Code::CagedEnemy, "pads", "PCX#W", "1PCX1#W"),
        (
            Code::Unwinnable,
            "one-way",
            "PoC......k ##K ##X",
            "PoC......k# ##K######^ ##X",
        ),
    ] {
        let message = |rows| {
            let district = District {
                timer: Timer::from_steps(1),
                ..sketch(rows)
            };
            problem(&maze_report(&district), code).message.clone()
        };
        assert!(!message(without).contains(word), "{}", message(without));
        assert!(message(with).contains(word), "{}", message(with));
    }
}

#[test]
fn a_timer_that_the_bots_need_is_not_called_slack() {
    let guarded = fault("slow-bots");
    // A novice can be kept a whole minute by the Wardens, so only without them is any timer slack.
    let mut unguarded = guarded.clone();
    unguarded
        .layout
        .set_under(at(1, 1), Glyph('.'), &Legend::default());
    let with_slack_below = |percent, district: &District, timer| {
        let mut book = Rulebook::default();
        book.rules.slack_percent = Stepped::from_steps(percent);
        let district = District {
            timer: Timer::from_steps(timer),
            ..district.clone()
        };
        check(&district, &book, Conditions::default())
    };
    let mut advised = 0;
    let mut withheld = 0;
    let timers = [16, 24, 34, 60, 120];
    let trials = [&guarded, &unguarded].map(|district| timers.map(|timer| (district, timer)));
    for (district, timer) in trials.into_iter().flatten() {
        let report = with_slack_below(75, district, timer);
        let [_, worst] = report.escape_seconds().unwrap();
        assert!(worst < 0.75 * f64::from(timer));
        if !report.has(Code::TimerSlack) {
            withheld += 1;
            continue;
        }
        advised += 1;
        for skill in Skill::NAMED {
            let setup = Setup {
                seed: 7,
                ..Setup::default()
            };
            let playtest = Playtest::new(Arc::clone(&report.level), skill, setup).unwrap();
            let losses = playtest.run(100, &Progress::default()).losses;
            assert!(
                losses.timer <= losses.lives.max(5),
                "{skill} at {timer} s: {losses:?}"
            );
        }
    }
    assert!(advised > 0 && withheld > 0, "{advised} and {withheld}");
}

#[test]
fn pressing_quick_fixes_raises_no_problem_and_comes_to_an_end() {
    let codes = |report: &Report| -> BTreeSet<Code> {
        report.problems.iter().map(|problem| problem.code).collect()
    };
    let mut pressed = 0;
    for seed in 0..cases(12) {
        let recipe = Recipe {
            seed,
            ..Recipe::default()
        };
        let maze = generate(recipe, &Rulebook::default()).unwrap();
        for mut district in [maze, random::district(seed)] {
            let mut seen = Vec::new();
            let mut before = report(&district);
            while let Some(fix) = (before.problems.iter())
                .find_map(|problem| offered(&district, &before, problem).pop())
            {
                seen.push(district);
                assert!(!seen.contains(&fix.district), "seed {seed}: {}", fix.name);
                let after = report(&fix.district);
                // Where there is no win, some problems are not looked for until there is.
                if before.verdict.is_winnable() == Some(true) {
                    confirmed_win(&after);
                    assert!(
                        codes(&after).is_subset(&codes(&before)),
                        "seed {seed}: {}",
                        fix.name
                    );
                }
                district = fix.district;
                before = after;
                pressed += 1;
            }
        }
    }
    assert!(pressed >= 5, "only {pressed} fixes were offered");
}

#[test]
fn a_fix_may_bring_to_light_what_its_problem_hid() {
    for (rows, code, name) in [
        ("o.CX#$", Code::MissingSpawn, "Place it at (1, 0)"),
        ("P.X", Code::MissingCore, "Place it at (1, 0)"),
        ("PC.", Code::MissingPortal, "Place it at (2, 0)"),
        ("PCX1", Code::UnpairedPad, "Remove these pads"),
        ("PCX_m_", Code::BrokenTrack, "Start the platform at (3, 0)"),
        ("PC#X", Code::PortalUnreachable, "Open the wall at (2, 0)"),
    ] {
        let district = sketch(rows);
        let before = report(&district);
        let fixes = offered(&district, &before, problem(&before, code));
        assert_eq!(fixes[0].name, name);
        assert!(!report(&fixes[0].district).has(code), "{name}");
    }
}

#[test]
fn no_wall_is_opened_that_would_let_an_enemy_end_every_run() {
    let fix_names = |rows| -> Vec<String> {
        let district = sketch(rows);
        let report = report(&district);
        let fixes = offered(&district, &report, problem(&report, Code::CagedEnemy));
        fixes.into_iter().map(|fix| fix.name).collect()
    };
    // The water holds Pip back until the Drone is in the only corridor.
    assert_eq!(fix_names("P~~~~~~~~~~~~~o.CX#D"), ["Remove the enemies"]);
    assert_eq!(
        fix_names("Po.CX#D"),
        ["Open the wall at (5, 0)", "Remove the enemies"]
    );
}

#[test]
fn each_unusual_setting_has_its_own_fix() {
    let district = District {
        timer: Timer::from_steps(41),
        enemy_speed: Speed::nearest(0.9),
        ..sketch("PoCX")
    };
    let report = report(&district);
    let names: Vec<String> = (report.problems.iter())
        .filter(|problem| problem.code == Code::UnusualSetting)
        .flat_map(|problem| offered(&district, &report, problem))
        .map(|fix| fix.name)
        .collect();
    assert_eq!(
        names,
        ["Set the timer to 40 s", "Set the enemy speed to 1.00"]
    );
}

#[test]
fn a_win_among_six_enemies_replays() {
    for seed in 0..cases(10) {
        let recipe = Recipe {
            seed,
            loops: 0,
            hazards: 100,
            enemy_pairs: 3,
            ..Recipe::default()
        };
        let report = report(&generate(recipe, &Rulebook::default()).unwrap());
        confirmed_win(&report);
        assert!(report.passes(), "seed {seed}");
    }
}

#[test]
fn only_rules_that_bear_on_a_run_outdate_its_replay() {
    let district = sketch("PoCX");
    let run = Replay::new("", &level(&district), Setup::default(), Vec::new());
    let harmless: Vec<&str> = (Rules::TABLE.iter())
        .filter(|rule| {
            let mut book = Rulebook::default();
            let other = rule.scale.snap((rule.get)(&book.rules) + 1.0);
            (rule.set)(&mut book.rules, other).unwrap();
            run.was_made_on(&Level::new(&district, &book))
        })
        .map(|rule| rule.key)
        .collect();
    let advisory = [
        "tight_percent",
        "slack_percent",
        "near_spawn",
        "shipped_timer_min",
        "shipped_timer_max",
        "shipped_speed_min",
        "shipped_speed_max",
    ];
    assert_eq!(harmless, advisory);
}

#[test]
fn a_replay_whose_fingerprint_covers_advisory_rules_stays_valid() {
    let mut book = Rulebook::default();
    book.rules.lives = Stepped::from_steps(5);
    book.rules.tight_percent = Stepped::from_steps(85);
    let level = Level::new(&sketch("PoCX"), &book);
    let run = Replay {
        // As version 0.1.0 has it.
        fingerprint: Fingerprint(0xe2f09a84),
        ..Replay::new("", &level, Setup::default(), Vec::new())
    };
    assert!(run.fingerprint != Fingerprint::of(&level) && run.was_made_on(&level));
    assert!(!run.was_made_on(&Level::new(&sketch("PoC.X"), &book)));
}
