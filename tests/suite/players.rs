//! The bots as a model of players: each limit and habit, and what their win rates must do.

use std::sync::Arc;

use burrow::analysis::bots::{Playtest, Skill, Tally};
use burrow::district::{Dir, District, Pos, Rulebook, Stepped, Timer, Timing};
use burrow::editor::starter;
use burrow::format;
use burrow::sim::{Event, Game, Level, Motion, Replay, Setup, Start};

use crate::bots::{playtest, tally};
use crate::support::{at, cases, level, repository, sketch, with_rhythms};
use crate::trials::{self, Measure, measure, unseen};

fn fault(name: &str) -> District {
    let path = repository("tests/faults").join(name).with_extension("txt");
    format::open(&path).unwrap().0
}

fn timed(rows: &str, seconds: u16) -> District {
    District {
        timer: Timer::from_steps(seconds),
        ..sketch(rows)
    }
}

fn replays(district: &District, skill: Skill, runs: u64) -> Vec<Replay> {
    let series = playtest(district, skill, Setup::default());
    (0..runs).map(|run| series.replay(run, "")).collect()
}

fn lives_lost(tally: &Tally) -> u64 {
    tally.deadliest().iter().map(|&(_, deaths)| deaths).sum()
}

fn first_difference<T: PartialEq>(one: &[T], other: &[T]) -> Option<usize> {
    one.iter().zip(other).position(|(one, other)| one != other)
}

#[test]
fn a_skill_is_a_name_or_a_number() {
    assert_eq!("Expert".parse(), Ok(Skill::EXPERT));
    assert_eq!("0.5".parse(), Ok(Skill::AVERAGE));
    assert_eq!("0.73".parse::<Skill>().unwrap().to_string(), "0.73");
    for text in ["1.01", "-0.1", "NaN", "good", ""] {
        assert!(text.parse::<Skill>().is_err(), "{text}");
    }
}

#[test]
fn no_bot_answers_an_enemy_sooner_than_a_person_could() {
    let [junction, ..] = starter::campaign();
    let mut delays = Vec::new();
    for run in 0..60 {
        // The bot does not know when the enemies will give up the chase.
        let [(long_chase, inputs), (short_chase, other_inputs)] =
            [600, 300 + run as u16].map(|chase| {
                let mut book = Rulebook::default();
                book.rules.chase = Stepped::from_steps(chase);
                let level = Arc::new(Level::new(&junction, &book));
                let best = Playtest::new(
                    Arc::clone(&level),
                    Skill::new(1.0).unwrap(),
                    Setup::default(),
                );
                let replay = best.unwrap().replay(run, "");
                let mut screens: Vec<Vec<Pos>> = Vec::new();
                let watch = |game: &Game, _| {
                    screens.push(game.enemies.iter().map(|enemy| enemy.to).collect())
                };
                replay.play(level, watch).unwrap();
                (screens, replay.inputs)
            });
        let shown = first_difference(&long_chase, &short_chase).unwrap();
        delays
            .extend(first_difference(&inputs, &other_inputs).map(|answered| answered - shown - 1));
    }
    assert!(
        delays.len() > 50 && delays.iter().all(|&ticks| ticks >= 16),
        "{delays:?}"
    );
}

#[test]
fn a_timed_press_has_the_spread_of_a_person_s() {
    let mut district = sketch("PhhhhhhhhhhCX");
    district.hazards.set(Timing::VentOn, 3.0).unwrap();
    for (skill, expected_ms) in [(0.0, 60.0), (1.0, 35.0)] {
        let runs = replays(&district, Skill::new(skill).unwrap(), 400);
        // Pip must be half a step on when the vents go off.
        let error_ms = |run: &Replay| {
            (run.inputs.iter().position(Option::is_some).unwrap() as f64 - 174.0) * 1000.0 / 60.0
        };
        let mean = runs.iter().map(error_ms).sum::<f64>() / 400.0;
        let spread = (runs.iter().map(|run| error_ms(run).powi(2)).sum::<f64>() / 400.0).sqrt();
        assert!(
            mean.abs() < 8.0 && (spread - expected_ms).abs() < 6.0,
            "{mean} {spread}"
        );
    }
}

#[test]
fn no_bot_presses_more_than_eight_times_a_second() {
    // Sixteen presses, which a Pip this fast could follow in about a second.
    let stairs = sketch("P. #.. ##.. ###.. ####.. #####.. ######.. #######.C ########X");
    let mut book = Rulebook::default();
    book.rules.half_step = Stepped::from_steps(2);
    let level = Arc::new(Level::new(&stairs, &book));
    let series = Playtest::new(level, Skill::new(1.0).unwrap(), Setup::default()).unwrap();
    let moving = |run| {
        series
            .replay(run, "")
            .inputs
            .iter()
            .skip_while(|input| input.is_none())
            .count()
    };
    let quickest = (0..40).map(moving).min().unwrap();
    assert!((15 * 60 / 8..3 * 60).contains(&quickest), "{quickest}");
}

#[test]
fn an_early_turn_is_forgiven_and_a_late_one_is_missed() {
    let district = sketch("P......... #####C #####X");
    let presses_down_while_stepping = |skill, from: Pos| {
        let does = |run: &&Replay| {
            let mut has = false;
            let watch = |game: &Game, _| {
                let is_there =
                    matches!(game.pip.motion, Motion::Stepping(step) if step.from == from);
                let is_pressing = run.inputs[game.time as usize - 1] == Some(Dir::Down);
                has |= is_there && is_pressing && game.pip.facing == Dir::Right;
            };
            run.play(level(&district), watch).unwrap();
            has
        };
        replays(&district, skill, 600).iter().filter(does).count()
    };
    assert!(presses_down_while_stepping(Skill::EXPERT, at(4, 0)) > 500);
    let [novice, _, expert] =
        Skill::NAMED.map(|skill| presses_down_while_stepping(skill, at(5, 0)));
    assert!(expert < novice && novice < 60, "{expert} {novice}");
}

#[test]
fn a_narrow_gap_is_worth_a_longer_way_until_the_timer_forbids_it() {
    let sides = "##.##########.# ".repeat(7);
    let rows = format!("PC.hhhhhhhhhh.X {sides} ##............#");
    let unhurried = tally(&timed(&rows, 60), Skill::EXPERT, 50);
    assert_eq!((unhurried.wins, unhurried.traffic[at(8, 0)]), (50, 0));
    let hurried = tally(&timed(&rows, 5), Skill::EXPERT, 50);
    assert!(
        hurried.wins > 5 && lives_lost(&hurried) > 25,
        "{:?}",
        hurried.losses
    );
}

#[test]
fn a_bot_cuts_its_margin_as_the_timer_runs_down() {
    let deaths = |seconds| {
        let mut district = timed("C.h.........X P", seconds);
        district.hazards.set(Timing::VentOn, 2.0).unwrap();
        let setup = Setup {
            start: Start::Escape {
                gold: false,
                silver: false,
            },
            ..Setup::default()
        };
        let series = playtest(&district, Skill::NOVICE, setup);
        lives_lost(&series.run(400, &Default::default()))
    };
    assert!(deaths(4) > 2 * deaths(60), "{} {}", deaths(4), deaths(60));
}

#[test]
fn a_bot_picks_its_moment_to_take_the_core() {
    // The vent is on for the first five seconds, so to take the core on arrival is to lose.
    let mut district = timed("P.C.h.X", 3);
    district.hazards.set(Timing::VentOn, 5.0).unwrap();
    assert!(tally(&district, Skill::EXPERT, 100).wins >= 95);
}

#[test]
fn a_bot_avoids_the_hazard_that_has_just_killed_it() {
    let district = sketch(".hhhhhhhhhh. P##########CX .hhhhhhhhhh.");
    let mut lanes = Vec::new();
    for run in replays(&district, Skill::EXPERT, 40) {
        let mut rows = Vec::new();
        let watch = |_: &_, event| {
            if let Some(Event::Died(death)) = event {
                rows.push(death.at.y());
            }
        };
        run.play(level(&district), watch).unwrap();
        lanes.extend(rows.first_chunk::<2>().copied());
    }
    assert!(
        lanes.len() > 15 && lanes.iter().all(|[first, second]| first != second),
        "{lanes:?}"
    );
}

#[test]
fn some_players_go_out_of_their_way_for_scrap() {
    let visits = tally(&sketch("$.....PoCX"), Skill::EXPERT, 300).traffic[at(0, 0)];
    assert!((60..120).contains(&visits), "{visits}");
}

#[test]
fn a_bot_does_not_know_which_cracked_wall_hides_a_room() {
    let tried_the_decoy = tally(&sketch("XC?%..P..%"), Skill::EXPERT, 200);
    assert_eq!(tried_the_decoy.wins, 200);
    let visits = tried_the_decoy.traffic[at(9, 0)];
    assert!((70..130).contains(&visits), "{visits}");
    // With a win in sight it does not search.
    assert_eq!(
        tally(&sketch("$?%.PoCX"), Skill::EXPERT, 50).traffic[at(2, 0)],
        0
    );
}

#[test]
fn a_trapped_bot_gives_up_a_life_to_start_again() {
    let setup = Setup {
        start: Start::Tile(at(5, 0)),
        ..Setup::default()
    };
    let tally = playtest(&sketch("PoCX>..h"), Skill::AVERAGE, setup).run(20, &Default::default());
    assert_eq!((tally.wins, tally.deaths[at(7, 0)]), (20, 20));
}

#[test]
fn a_bot_follows_a_wave_of_vents() {
    // Each vent is off for 0.7 s, a step after the one before. On one clock they could not be crossed.
    let words: Vec<String> = (0..12)
        .map(|index| format!("2.3 0.7 {:.1}", 2.4 - 0.2 * f64::from(index)))
        .collect();
    let entries: Vec<_> = (1..)
        .zip(&words)
        .map(|(x, words)| (x, 0, words.as_str()))
        .collect();
    let wave = with_rhythms(sketch("PhhhhhhhhhhhhCX"), &entries);
    assert_eq!(tally(&wave, Skill::EXPERT, 100).wins, 100);
    // A wave at half his pace makes him stop on each vent.
    let words: Vec<String> = (0..6)
        .map(|index| format!("2.0 1.0 {:.1}", 2.5 - 0.5 * f64::from(index)))
        .collect();
    let entries: Vec<_> = (1..)
        .zip(&words)
        .map(|(x, words)| (x, 0, words.as_str()))
        .collect();
    let slow = with_rhythms(sketch("PhhhhhhCX"), &entries);
    assert!(tally(&slow, Skill::EXPERT, 100).wins >= 95);
}

#[test]
fn a_gap_of_one_tick_beats_most_novices_and_a_wider_one_does_not() {
    let rates = [2.0, 2.1, 2.2, 2.5].map(|off| {
        let mut district = fault("frame-perfect");
        district.hazards.set(Timing::VentOff, off).unwrap();
        tally(&district, Skill::NOVICE, 500).rate().value()
    });
    assert!(
        rates[0] < 0.5 && rates[0] < rates[1] && rates.is_sorted() && rates[3] > 0.99,
        "{rates:?}"
    );
}

#[test]
fn a_laser_in_a_hidden_doorway_fools_the_expert_only_once() {
    assert!(tally(&fault("laser-by-a-gate"), Skill::EXPERT, 100).wins >= 95);
}

#[test]
fn bots_search_for_a_hidden_portal_and_win_or_lose() {
    for name in ["all-stuck", "mostly-stuck"] {
        for skill in Skill::NAMED {
            let tally = tally(&fault(name), skill, 150);
            assert!(
                tally.losses.stuck <= 1 && tally.wins > 15,
                "{name} {skill} {:?}",
                tally.losses
            );
        }
    }
}

#[test]
fn skill_tells_where_the_novice_once_beat_the_average_bot() {
    let district = fault("novice-beats-average");
    // The three rates are only a few points apart.
    let wins = Skill::NAMED.map(|skill| tally(&district, skill, 4000).wins);
    assert!(
        wins.is_sorted_by(|lower, higher| lower < higher),
        "{wins:?}"
    );
}

#[test]
fn on_unseen_districts_the_rate_follows_skill_timer_gap_and_speed() {
    let districts: Vec<District> = unseen().take(cases(24) as usize).collect();
    for (name, rates) in trials::series(&districts, 50) {
        let (hardest, easiest) = (rates[0], rates[rates.len() - 1]);
        assert!(easiest.rate.wins > hardest.rate.wins, "{name}: {rates:?}");
        assert!(
            rates.is_sorted_by(|harder, easier| !harder.is_surely_over(*easier)),
            "{name}: {rates:?}"
        );
        assert!(
            rates.iter().all(|it| it.stuck * 100 < it.rate.out_of),
            "{name}: {rates:?}"
        );
    }
}

#[test]
fn with_no_enemies_a_long_timer_and_wide_gaps_the_expert_wins() {
    let sketches = [
        "P.C.....ok ##K ##X",
        "PC%?ooo #X",
        "Pm__oC1#1X",
        "ooooP>.C....ook #######K #######X",
        "Po1#1?oCX",
    ];
    let gentle = unseen().filter_map(|district| trials::made_gentle(&district));
    let districts = sketches
        .into_iter()
        .map(|rows| timed(rows, 120))
        .chain(gentle.take(cases(60) as usize));
    for district in districts {
        let Measure { rate, .. } = measure(std::slice::from_ref(&district), Skill::EXPERT, 40);
        assert!(rate.value() >= 0.95, "{}: {rate}", district.name);
    }
}

#[test]
fn a_district_and_its_mirror_image_agree() {
    for district in unseen().take(cases(10) as usize) {
        let [one, image] = trials::mirrored(&district, 200);
        assert!(
            !one.is_surely_over(image) && !image.is_surely_over(one),
            "{}: {one:?} {image:?}",
            district.name
        );
    }
}
