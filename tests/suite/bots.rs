use burrow::analysis::Progress;
use burrow::analysis::bots::{Playtest, Ranges, Skill, Tally, tune};
use burrow::analysis::{Recipe, generate};
use burrow::district::{District, Rulebook, Speed, Timer};
use burrow::editor::starter;
use burrow::sim::{Event, Setup};

use crate::random;
use crate::support::{cases, level, report, sketch};

fn playtest(district: &District, skill: Skill, setup: Setup) -> Playtest {
    Playtest::new(level(district), skill, setup).unwrap()
}

fn tally(district: &District, skill: Skill, runs: u64) -> Tally {
    playtest(district, skill, Setup::default()).run(runs, &Progress::default())
}

/// Mazes that played no part in making the bots.
fn unseen() -> Vec<District> {
    let recipe = |seed| Recipe {
        seed,
        enemy_pairs: 1 + seed as u32 % 3,
        ..Recipe::default()
    };
    (9000..9000 + cases(12))
        .map(|seed| generate(recipe(seed), &Rulebook::default()).unwrap())
        .collect()
}

fn mean_rate(districts: &[District], skill: Skill) -> f64 {
    let tallies: Vec<Tally> = districts
        .iter()
        .map(|district| tally(district, skill, 40))
        .collect();
    assert!(
        tallies.iter().map(|it| it.losses.stuck).sum::<u64>() * 100 < 40 * districts.len() as u64
    );
    tallies
        .iter()
        .map(|tally| tally.rate().value())
        .sum::<f64>()
        / districts.len() as f64
}

#[test]
fn the_report_is_the_same_on_any_number_of_threads() {
    let [.., vault] = starter::campaign();
    let on = |threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| tally(&vault, Skill::Average, 60))
    };
    assert_eq!(on(1), on(5));
    assert_ne!(
        on(1),
        playtest(
            &vault,
            Skill::Average,
            Setup {
                seed: 1,
                ..Setup::default()
            }
        )
        .run(60, &Progress::default())
    );
}

#[test]
fn skill_helps_and_difficulty_hurts() {
    let districts = unseen();
    let [novice, average, expert] = Skill::ALL.map(|skill| mean_rate(&districts, skill));
    assert!(
        novice < average && average < expert,
        "{novice} {average} {expert}"
    );
    let changed = |change: &dyn Fn(&District) -> District| {
        mean_rate(
            &districts.iter().map(change).collect::<Vec<_>>(),
            Skill::Average,
        )
    };
    assert!(
        changed(&|it| District {
            enemy_speed: Speed::from_steps(125),
            ..it.clone()
        }) < average
    );
    assert!(
        changed(&|it| District {
            timer: Timer::from_steps(it.timer.steps() / 2),
            ..it.clone()
        }) < average
    );
}

#[test]
fn with_no_enemies_and_a_loose_timer_the_expert_wins_whatever_can_be_won() {
    let sketches = [
        "P.C.....ok ##K ##X",
        "PC%?ooo #X",
        "Pm__oC1#1X",
        "ooooP>.C....ook #######K #######X",
        "Po1#1?oCX",
    ];
    let districts = sketches
        .into_iter()
        .map(sketch)
        .chain((2000..2000 + cases(100)).map(random::district));
    let mut failures = Vec::new();
    for district in districts.map(|district| District {
        timer: Timer::MAX,
        ..district
    }) {
        if report(&district).verdict.is_winnable() == Some(true) {
            let tally = playtest(
                &district,
                Skill::Expert,
                Setup {
                    enemies: false,
                    ..Setup::default()
                },
            )
            .run(50, &Progress::default());
            failures.extend((tally.wins < 49).then_some((district.name, tally.losses)));
        }
    }
    assert_eq!(failures, []);
}

#[test]
fn a_bot_does_not_know_what_a_hidden_room_holds() {
    let first_step = |rows| {
        playtest(&sketch(rows), Skill::Expert, Setup::default())
            .replay(0, "")
            .inputs
            .into_iter()
            .flatten()
            .next()
            .unwrap()
    };
    assert_eq!(first_step("XC?%.P.%?.."), first_step("..?%.P.%?CX"));
}

#[test]
fn a_stuck_bot_is_left_out_of_the_win_rate() {
    let tally = tally(&sketch("Poo#CX"), Skill::Average, 10);
    assert_eq!(
        (
            tally.losses.stuck,
            tally.losses.lives + tally.losses.timer,
            tally.rate().out_of
        ),
        (10, 0, 0)
    );
}

#[test]
fn a_recorded_death_can_be_watched_and_a_tester_s_run_is_tallied_alike() {
    let [.., vault] = starter::campaign();
    let series = playtest(&vault, Skill::Novice, Setup::default());
    let tally = series.run(8, &Progress::default());
    let (&pos, moment) = tally.examples.first_key_value().unwrap();
    let mut deaths = Vec::new();
    let watch = |_: &_, event| {
        deaths.extend(if let Some(Event::Died(death)) = event {
            Some((death.at, death.time))
        } else {
            None
        })
    };
    series
        .replay(moment.run, "")
        .play(level(&vault), watch)
        .unwrap();
    assert!(deaths.contains(&(pos, moment.time)));
    let replays: Vec<_> = (0..8).map(|run| series.replay(run, "")).collect();
    assert_eq!(Tally::of_replays(&level(&vault), &replays).unwrap(), tally);
}

#[test]
fn the_rate_for_a_shorter_timer_is_what_playing_with_it_gives() {
    let [_, rings, ..] = starter::campaign();
    let short = District {
        timer: Timer::from_steps(30),
        ..rings.clone()
    };
    assert_eq!(
        tally(&rings, Skill::Average, 100).rate_with(short.timer),
        tally(&short, Skill::Average, 100).rate()
    );
}

#[test]
fn tuning_meets_a_target_or_says_that_it_cannot() {
    let [_, rings, ..] = starter::campaign();
    let rings = level(&rings);
    let proposal = |target| {
        tune(
            &rings,
            Skill::Average,
            target,
            Ranges::new(&rings, false, false, true),
            &Progress::default(),
        )
        .unwrap()
    };
    let met = proposal(0.68);
    assert!(
        met.is_met && (met.rate.value() - 0.68).abs() <= 0.05,
        "{}",
        met.rate
    );
    assert!(
        met.enemy_speed == rings.enemy_speed && rings.rules.shipped_timers().contains(&met.timer)
    );
    assert!(!proposal(1.0).is_met);
}

#[test]
fn cancelled_work_stops() {
    let progress = Progress::default();
    progress.cancel();
    assert_eq!(
        playtest(&starter::template(), Skill::Novice, Setup::default())
            .run(1_000_000, &progress)
            .runs(),
        0
    );
}

#[test]
fn the_campaign_gets_harder_and_stays_fair() {
    let campaign = starter::campaign();
    let tallies = |skill| {
        campaign
            .each_ref()
            .map(|district| tally(district, skill, 400))
    };
    let average = tallies(Skill::Average).map(|tally| tally.rate().value());
    assert!(
        average.is_sorted_by(|a, b| a > b)
            && (average[0] - 0.85).abs() < 0.06
            && (average[4] - 0.4).abs() < 0.06,
        "{average:?}"
    );
    assert!(
        tallies(Skill::Expert)
            .iter()
            .all(|tally| tally.rate().value() >= 0.75)
    );
    let feels_the_timer =
        |tally: &&Tally| tally.losses.timer * 10 >= tally.losses.timer + tally.losses.lives;
    assert!(
        tallies(Skill::Novice)
            .iter()
            .filter(feels_the_timer)
            .count()
            >= 2
    );
}
