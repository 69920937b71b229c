//! Playtests, their tallies and tuning. How the bots play is in `players`.

use std::assert_matches;

use burrow::analysis::Progress;
use burrow::analysis::bots::{
    Playtest, Ranges, Skill, Tally, TuneError, TuneOptions, is_real_run, tune,
};

use burrow::district::{District, Timer};
use burrow::editor::starter;
use burrow::sim::{Event, SECOND, Setup, Start};

use crate::random;
use crate::support::{cases, level, report, sketch};

/// A series of runs on a district.
pub fn playtest(district: &District, skill: Skill, setup: Setup) -> Playtest {
    Playtest::new(level(district), skill, setup).unwrap()
}

/// The tally of real runs on a district.
pub fn tally(district: &District, skill: Skill, runs: u64) -> Tally {
    playtest(district, skill, Setup::default()).run(runs, &Progress::default())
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
    assert_matches!(
        tuned(&hurried, locked),
        Err(TuneError::TimerTooShort { .. })
    );
    assert_eq!(
        tuned(&sketch("Poo#CX"), wide).unwrap_err(),
        TuneError::Unwinnable
    );
}

#[test]
fn a_recorded_death_can_be_watched() {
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
}

#[test]
fn runs_that_skip_ticks_are_tallied_as_their_replays_are() {
    for district in starter::campaign()
        .into_iter()
        .chain(crate::trials::unseen().take(12))
    {
        let series = playtest(&district, Skill::NOVICE, Setup::default());
        let replays: Vec<_> = (0..20).map(|run| series.replay(run, "")).collect();
        let tally = Tally::of_replays(&level(&district), &replays).unwrap();
        assert!(
            tally == series.run(20, &Progress::default()),
            "{}",
            district.name
        );
    }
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
    let met = proposal(0.74);
    assert!(
        met.is_met && (met.rate.value() - 0.74).abs() <= 0.05,
        "{}",
        met.rate
    );
    assert!(
        met.enemy_speed == rings.enemy_speed && rings.rules.shipped_timers().contains(&met.timer)
    );
    assert!(!proposal(1.0).is_met);

    let (timer, _, rate) = met.chart.cells().next().unwrap();
    let played = Playtest::new(
        rings.with_difficulty(timer, rings.enemy_speed).into(),
        Skill::AVERAGE,
        Setup::default(),
    );
    assert_eq!(
        played
            .unwrap()
            .run(rate.out_of, &Progress::default())
            .rate(),
        rate
    );
}

#[test]
fn bots_finish_their_runs_on_any_district() {
    let noise = (0..cases(6)).map(|seed| random::noise(seed, "###%%...ooo~h=AB<>^vKJ?1SW"));
    let districts = (0..cases(150))
        .map(random::cramped)
        .chain(noise)
        .chain([random::contrived(0)]);
    let mut wins = 0;
    for (district, skill) in districts.zip(Skill::NAMED.into_iter().cycle()) {
        let tally = tally(&district, skill, 4);
        assert_eq!(tally.runs(), 4);
        wins += tally.wins;
    }
    assert!(wins > 100, "{wins}");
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
            .map(|district| tally(district, skill, 600))
    };
    let average = tallies(Skill::AVERAGE).map(|tally| tally.rate().value());
    assert!(
        average.is_sorted_by(|earlier, later| earlier > later),
        "{average:?}"
    );
    assert!(
        (average[0] - 0.85).abs() < 0.06 && (average[4] - 0.4).abs() < 0.06,
        "{average:?}"
    );
    let expert = tallies(Skill::EXPERT).map(|tally| tally.rate().value());
    assert!(expert.iter().all(|&rate| rate >= 0.75), "{expert:?}");
    for (district, novice) in campaign.iter().zip(tallies(Skill::NOVICE)) {
        let hazards = novice.last_blows.iter().filter(|(tile, _)| tile.can_kill());
        let to_hazards: u64 = hazards.map(|(_, runs)| runs).sum();
        assert!(
            novice.losses.timer >= 3 && to_hazards >= 3,
            "{}: {:?}",
            district.name,
            novice.causes()
        );
    }
}
