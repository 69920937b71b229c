use burrow::analysis::Progress;
use burrow::analysis::bots::{
    Playtest, Ranges, Skill, Tally, TuneError, TuneOptions, is_real_run, tune,
};
use burrow::analysis::{Recipe, generate};
use burrow::district::{District, Rulebook, Speed, Timer};
use burrow::editor::starter;
use burrow::sim::{Event, SECOND, Setup, Start};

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
            .install(|| tally(&vault, Skill::AVERAGE, 60))
    };
    assert_eq!(on(1), on(5));
    assert_ne!(
        on(1),
        playtest(
            &vault,
            Skill::AVERAGE,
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
    let [novice, average, expert] = Skill::NAMED.map(|skill| mean_rate(&districts, skill));
    assert!(
        novice < average && average < expert,
        "{novice} {average} {expert}"
    );
    let changed = |change: &dyn Fn(&District) -> District| {
        mean_rate(
            &districts.iter().map(change).collect::<Vec<_>>(),
            Skill::AVERAGE,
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
                Skill::EXPERT,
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
        playtest(&sketch(rows), Skill::EXPERT, Setup::default())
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
fn stuck_runs_count_as_lost_and_too_many_leave_no_figure() {
    let stuck = tally(&sketch("Poo#CX"), Skill::AVERAGE, 10);
    assert_eq!((stuck.losses.stuck, stuck.rate().out_of), (10, 10));
    assert!(!stuck.is_usable());

    let mut mixed = Tally::default();
    mixed.wins = 98;
    mixed.losses.stuck = 2;
    assert!(mixed.is_usable());
    assert_eq!(mixed.rate().value(), 0.98);
    mixed.losses.stuck = 3;
    assert!(!mixed.is_usable());
}

#[test]
fn only_real_runs_of_testers_count() {
    let district = sketch("PoCX");
    let real = Setup::default();
    let run = |setup| playtest(&district, Skill::EXPERT, setup).replay(0, "");
    let elsewhere = playtest(&sketch("PoC.X"), Skill::EXPERT, real).replay(0, "");
    let replays = [
        run(real),
        run(Setup {
            enemies: false,
            ..real
        }),
        run(Setup {
            mortal: false,
            ..real
        }),
        run(Setup {
            start: Start::Escape {
                gold: false,
                silver: false,
            },
            ..real
        }),
        elsewhere,
    ];
    let level = level(&district);
    assert_eq!(
        replays.each_ref().map(|replay| is_real_run(replay, &level)),
        [true, false, false, false, false]
    );
    assert_eq!(Tally::of_replays(&level, &replays).unwrap().runs(), 1);
}

#[test]
fn tuning_offers_no_timer_that_is_shorter_than_the_best_escape() {
    let district = sketch("PoC...............X");
    let tuned = |district: &District, options| {
        let level = level(district);
        let ranges = Ranges::new(&level, options);
        tune(&level, Skill::EXPERT, 0.0, ranges, &Progress::default())
    };
    let wide = TuneOptions {
        wide: true,
        lock_speed: true,
        lock_timer: false,
    };
    let proposal = tuned(&district, wide).unwrap();
    let [best, _] = report(&district).escape_ticks().unwrap();
    let shortest = proposal.chart.cells().map(|(timer, ..)| timer).min();
    assert_eq!(shortest.unwrap().get(), best.div_ceil(SECOND));
    let proposed = District {
        timer: proposal.timer,
        ..district.clone()
    };
    assert_eq!(report(&proposed).verdict.is_winnable(), Some(true));

    let hurried = District {
        timer: Timer::from_steps(1),
        ..district
    };
    let locked = TuneOptions {
        lock_timer: true,
        ..wide
    };
    assert!(matches!(
        tuned(&hurried, locked),
        Err(TuneError::TimerTooShort { .. })
    ));
    assert_eq!(
        tuned(&sketch("Poo#CX"), wide).unwrap_err(),
        TuneError::Unwinnable
    );
}

#[test]
fn a_recorded_death_can_be_watched_and_a_tester_s_run_is_tallied_alike() {
    let [.., vault] = starter::campaign();
    let series = playtest(&vault, Skill::NOVICE, Setup::default());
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
        tally(&rings, Skill::AVERAGE, 100).rate_with(short.timer),
        tally(&short, Skill::AVERAGE, 100).rate()
    );
}

#[test]
fn tuning_meets_a_target_or_says_that_it_cannot() {
    let [_, rings, ..] = starter::campaign();
    let rings = level(&rings);
    let proposal = |target| {
        tune(
            &rings,
            Skill::AVERAGE,
            target,
            Ranges::new(
                &rings,
                TuneOptions {
                    lock_speed: true,
                    ..TuneOptions::default()
                },
            ),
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
        playtest(&starter::template(), Skill::NOVICE, Setup::default())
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
    let average = tallies(Skill::AVERAGE).map(|tally| tally.rate().value());
    assert!(
        average.is_sorted_by(|a, b| a > b)
            && (average[0] - 0.85).abs() < 0.06
            && (average[4] - 0.4).abs() < 0.06,
        "{average:?}"
    );
    assert!(
        tallies(Skill::EXPERT)
            .iter()
            .all(|tally| tally.rate().value() >= 0.75)
    );
    let feels_the_timer =
        |tally: &&Tally| tally.losses.timer * 10 >= tally.losses.timer + tally.losses.lives;
    assert!(
        tallies(Skill::NOVICE)
            .iter()
            .filter(feels_the_timer)
            .count()
            >= 2
    );
}
