//! One test for each rule of the game.

use std::sync::Arc;

use burrow::analysis::bots::{Playtest, Skill};
use burrow::district::{
    Capacity, Dir, District, EnemyKind, Pos, Rulebook, Rules, Speed, Stepped, Tile, Timer, Timing,
};
use burrow::editor::starter;
use burrow::format;
use burrow::sim::{
    Event, Game, Input, Level, Outcome, SECOND, Setup, Start, Steering, Tick, Timeline,
};
use oorandom::Rand32;

use crate::random;
use crate::support::{at, cases, glyph_at, level, pick, repository, sketch};

const UP: Input = Some(Dir::Up);
const RIGHT: Input = Some(Dir::Right);
const DOWN: Input = Some(Dir::Down);
const LEFT: Input = Some(Dir::Left);

fn start(district: &District) -> Game {
    Game::new(level(district), Setup::default()).unwrap()
}

fn game(rows: &str) -> Game {
    start(&sketch(rows))
}

fn hold(game: &mut Game, input: Input, ticks: Tick) -> Vec<Event> {
    (0..ticks).filter_map(|_| game.step(input)).collect()
}

/// The time at which Pip, holding `input`, stands on a tile.
fn arrival(game: &mut Game, input: Input, x: i32, y: i32) -> Tick {
    while !(game.pip.at == at(x, y) && game.pip.is_centred()) {
        assert!(
            game.time < 60 * SECOND && game.outcome.is_none(),
            "he never arrived"
        );
        game.step(input);
    }
    game.time
}

/// Whether a step to the right, begun at `time`, and one more cost no life.
fn crosses(district: &District, time: Tick) -> bool {
    let mut game = start(district);
    hold(&mut game, None, time);
    hold(&mut game, RIGHT, 24);
    game.lives == 3 && game.pip.at == at(2, 0)
}

#[test]
fn mirroring_flips_belts_and_overrides_are_literal() {
    let rows = format!(
        "<>^k1.....P\n{}#override 20 1 <\n",
        "###########\n".repeat(20)
    );
    let district =
        format::text::read(&rows, "", format::Dialect::native(&Default::default())).unwrap();
    let row = |y| {
        (0..21)
            .map(|x| glyph_at(&district, x, y))
            .collect::<String>()
    };
    assert_eq!(
        [row(0), row(1)],
        ["<>^k1.....P.....1k^<>", "####################<"]
    );
}

#[test]
fn the_seed_requirement_rounds_up_and_falls_with_capacity() {
    let required = |seeds| {
        Capacity::all()
            .map(|level| Rules::default().seeds_required(seeds, level))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        [required(0), required(26), required(100)],
        [[0; 4], [16, 15, 13, 12], [60, 55, 50, 45]]
    );
}

#[test]
fn a_step_takes_two_beats_and_water_doubles_its_half() {
    let mut game = game("P.~~.");
    assert_eq!(
        [1, 2, 3, 4].map(|x| arrival(&mut game, RIGHT, x, 0)),
        [12, 30, 54, 72]
    );
}

#[test]
fn walls_chasms_and_the_edge_refuse_a_step() {
    let mut game = game("P# _.");
    for input in [UP, LEFT, RIGHT, DOWN] {
        hold(&mut game, input, 60);
        assert_eq!(game.pip.at, at(0, 0));
    }
}

#[test]
fn he_can_turn_back_only_in_the_first_half() {
    for (ticks, seeds) in [(5, 0), (6, 1)] {
        let mut game = game("Po");
        hold(&mut game, RIGHT, ticks);
        hold(&mut game, LEFT, 30);
        assert_eq!(game.seeds, seeds);
    }
}

#[test]
fn pickups_score_on_arrival_and_only_once() {
    let mut game = game("Po$d");
    hold(&mut game, RIGHT, 11);
    assert_eq!(game.score, 0);
    hold(&mut game, RIGHT, 30);
    hold(&mut game, LEFT, 40);
    assert_eq!((game.seeds, game.score), (1, 160));
}

#[test]
fn the_core_needs_the_seeds_and_the_portal_needs_the_core() {
    let mut game = game("PCXo");
    arrival(&mut game, RIGHT, 3, 0);
    assert_eq!((game.core_since, game.outcome), (None, None));
    assert_eq!(Some(arrival(&mut game, LEFT, 1, 0)), game.core_since);
    hold(&mut game, RIGHT, 12);
    assert_eq!(game.outcome, Some(Outcome::Won));
}

#[test]
fn arriving_as_the_timer_ends_wins_and_a_tick_later_loses() {
    for (delay, outcome) in [(0, Outcome::Won), (1, Outcome::OutOfTime)] {
        let mut game = start(&District {
            timer: Timer::from_steps(1),
            ..sketch("PC....X")
        });
        hold(&mut game, RIGHT, 12);
        hold(&mut game, None, delay);
        hold(&mut game, RIGHT, 70);
        assert_eq!(game.outcome, Some(outcome));
    }
}

#[test]
fn vents_and_lasers_burn_while_on_and_an_offset_runs_the_clock_ahead() {
    let mut vent = sketch("Ph.");
    assert_eq!(
        [53, 54, 162, 163].map(|time| crosses(&vent, time)),
        [false, true, true, false]
    );
    assert_eq!(
        [83, 84, 162, 163].map(|time| crosses(&sketch("P=."), time)),
        [false, true, true, false]
    );
    vent.hazards.set(Timing::VentOffset, 0.5).unwrap();
    assert_eq!([23, 24].map(|time| crosses(&vent, time)), [false, true]);
}

#[test]
fn a_solid_crystal_refuses_a_step_and_crushes_who_stays() {
    let mut game = game("PA");
    assert_eq!((arrival(&mut game, RIGHT, 1, 0), game.lives), (246, 3));
    assert!(
        matches!(hold(&mut game, None, 240)[..], [Event::Died(death)] if death.cause == game.level().tiles[at(1, 0)])
    );
}

#[test]
fn crystals_can_be_crossed_only_as_they_swap() {
    let mut game = game("PBA.");
    assert_eq!((arrival(&mut game, RIGHT, 3, 0), game.lives), (258, 3));
}

#[test]
fn a_belt_pushes_at_once_and_lets_him_steer_while_it_cannot() {
    let mut forced = game("P>. #.");
    hold(&mut forced, RIGHT, 1);
    assert_eq!(arrival(&mut forced, DOWN, 2, 0), 24);
    let mut blocked = game("P>A #.");
    hold(&mut blocked, RIGHT, 12);
    assert_eq!(arrival(&mut blocked.clone(), DOWN, 1, 1), 24);
    assert_eq!(arrival(&mut blocked, None, 2, 0), 246);
}

#[test]
fn a_cracked_wall_takes_an_unbroken_push_and_stays_open() {
    let mut game = game("P%.");
    hold(&mut game, RIGHT, 29);
    hold(&mut game, None, 1);
    assert_eq!(arrival(&mut game, RIGHT, 1, 0), 30 + 42);
    arrival(&mut game, RIGHT, 2, 0);
    assert_eq!(arrival(&mut game, LEFT, 0, 0), 72 + 36);
}

#[test]
fn a_gate_opens_to_its_own_key_which_is_never_used_up() {
    let mut game = game("kPKKJ");
    hold(&mut game, RIGHT, 60);
    assert_eq!(game.pip.at, at(1, 0));
    hold(&mut game, LEFT, 12);
    hold(&mut game, RIGHT, 120);
    assert_eq!(game.pip.at, at(3, 0));
}

#[test]
fn a_pad_acts_again_only_after_he_steps_off_and_on() {
    let mut game = game("P1#1.");
    assert_eq!(arrival(&mut game, RIGHT, 3, 0), 12);
    hold(&mut game, None, 60);
    assert_eq!(game.pip.at, at(3, 0));
    hold(&mut game, RIGHT, 12);
    assert_eq!(arrival(&mut game, LEFT, 1, 0), 96);
}

#[test]
fn a_platform_is_boarded_at_rest_and_carries_him() {
    assert_eq!(arrival(&mut game("Pm__."), RIGHT, 4, 0), 60 + 36 + 12);
    let mut late = game("Pm__.");
    hold(&mut late, None, 49);
    assert_eq!(arrival(&mut late, RIGHT, 1, 0), 192 + 6);
}

#[test]
fn a_secret_room_is_hidden_until_he_enters_unless_it_holds_the_spawn() {
    assert!(game("P.?").hidden.is_empty());
    let mut game = game("P%.?");
    arrival(&mut game, RIGHT, 1, 0);
    assert_eq!(game.hidden.len(), 2);
    arrival(&mut game, RIGHT, 2, 0);
    assert!(game.hidden.is_empty());
}

#[test]
fn a_lost_life_keeps_pickups_and_keys_but_not_the_core() {
    let mut game = game("PokCh");
    hold(&mut game, RIGHT, 43);
    assert_eq!(
        (game.lives, game.pip.at, game.seeds, game.core_since),
        (2, at(0, 0), 1, None)
    );
    assert_ne!(game.inventory.keys, Default::default());
    hold(&mut game, RIGHT, 10 * SECOND);
    assert_eq!(game.outcome, Some(Outcome::OutOfLives));
}

/// The tick at which the first enemy catches a Pip who stands still.
fn caught_at(district: &District) -> Option<Tick> {
    hold(&mut start(district), None, 30 * SECOND)
        .iter()
        .find_map(|event| {
            if let Event::Died(death) = event {
                Some(death.time)
            } else {
                None
            }
        })
}

#[test]
fn enemies_walk_four_tiles_a_second_times_the_multiplier() {
    let time = |rows: &str, hundredths| {
        caught_at(&District {
            enemy_speed: Speed::from_steps(hundredths),
            ..sketch(rows)
        })
    };
    let [near, far] = ["P...........S", "P...................S"];
    assert_eq!(
        time(far, 100).unwrap() - time(near, 100).unwrap(),
        2 * SECOND
    );
    assert!(time(far, 101) < time(far, 100) && time(far, 0).is_none());
    assert!((time("P.....~.....S", 100).unwrap() - time(near, 100).unwrap()).abs_diff(15) <= 1);
}

#[test]
fn enemies_ignore_vents_and_belts_wait_for_lasers_and_use_no_pad_platform_or_cracked_wall() {
    let plain = caught_at(&sketch("P......S"));
    assert_eq!(caught_at(&sketch("P.hh>>hS")), plain);
    assert!(caught_at(&sketch("P.=....S")) > plain);
    assert_eq!(
        ["P.1#1.S", "P.m_..S", "P..%..S"].map(|rows| caught_at(&sketch(rows))),
        [None; 3]
    );
}

#[test]
fn running_through_an_enemy_is_fatal_and_sends_both_home() {
    for delay in 0..15 {
        let mut game = game("P..........S");
        hold(&mut game, None, 2 * SECOND + delay);
        while game.step(RIGHT).is_none() {}
        assert_eq!(
            (game.lives, game.pip.at, game.enemies[0].from),
            (2, at(0, 0), at(11, 0))
        );
    }
}

fn visits(game: &mut Game, enemy: usize, ticks: Tick) -> Vec<Pos> {
    let mut tiles: Vec<Pos> = (0..ticks)
        .map(|_| (game.step(None), game.enemies[enemy].from).1)
        .collect();
    tiles.dedup();
    tiles
}

#[test]
fn a_seeker_takes_the_trail_rather_than_the_short_cut() {
    let mut book = Rulebook::default();
    book.rules.release_first = Stepped::from_steps(180);
    let mut game = Game::new(
        Arc::new(Level::new(&sketch("SP... #.##. #.##. #...."), &book)),
        Setup::default(),
    )
    .unwrap();
    for (input, x, y) in [(DOWN, 1, 3), (RIGHT, 4, 3), (UP, 4, 0)] {
        arrival(&mut game, input, x, y);
    }
    let walked = visits(&mut game, 0, 210);
    assert!(
        walked.contains(&at(4, 3)) && !walked.contains(&at(2, 0)),
        "{walked:?}"
    );
}

#[test]
fn two_drones_arrive_from_different_sides() {
    let mut book = Rulebook::default();
    book.rules.release_gap = Stepped::from_steps(0);
    let ring = Arc::new(Level::new(
        &sketch("...P... .#####. .#####. .#####. DD....."),
        &book,
    ));
    let mut game = Game::new(
        ring,
        Setup {
            mortal: false,
            ..Setup::default()
        },
    )
    .unwrap();
    let side = |game: &Game, drone| {
        let walked = visits(&mut game.clone(), drone, 9 * SECOND);
        walked[walked.iter().position(|&pos| pos == at(3, 0)).unwrap() - 1]
    };
    game.step(None);
    assert_eq!([side(&game, 0), side(&game, 1)], [at(2, 0), at(4, 0)]);
}

#[test]
fn a_warden_keeps_to_its_beat_until_pip_comes_near() {
    let mut game = game("P..................W");
    assert!(
        visits(&mut game, 0, 30 * SECOND)
            .iter()
            .all(|pos| pos.x() >= 13)
    );
    arrival(&mut game, RIGHT, 9, 0);
    let cause = Tile::Enemy(EnemyKind::Warden);
    assert!(
        matches!(hold(&mut game, None, 10 * SECOND)[..], [Event::Died(death)] if death.cause == cause)
    );
}

#[test]
fn a_turn_pressed_early_is_taken_at_the_junction() {
    let (mut game, mut steering) = (game("P..... ###.##"), Steering::default());
    for (dir, ticks) in [(Dir::Right, 5), (Dir::Down, 100)] {
        steering.press(dir);
        steering.release(dir);
        (0..ticks).for_each(|_| _ = game.step(steering.input(&game)));
    }
    assert_eq!(game.pip.at, at(3, 1));
}

#[test]
fn a_run_can_start_anywhere_and_without_danger() {
    let district = level(&sketch("Ph.C.XS"));
    let from = |start| {
        Game::new(
            Arc::clone(&district),
            Setup {
                start,
                mortal: false,
                enemies: false,
                ..Setup::default()
            },
        )
    };
    assert!(from(Start::Tile(at(9, 9))).is_err());
    let mut on_vent = from(Start::Tile(at(1, 0))).unwrap();
    assert!(hold(&mut on_vent, None, 300).is_empty() && on_vent.enemies.is_empty());
    assert_eq!(
        hold(
            &mut from(Start::Escape {
                gold: false,
                silver: false
            })
            .unwrap(),
            RIGHT,
            24
        ),
        [Event::Escaped(at(5, 0))]
    );
}

#[test]
fn rewinding_and_replaying_the_same_inputs_gives_the_same_state() {
    for seed in 0..cases(20) {
        let mut rng = Rand32::new(seed);
        let inputs: Vec<Input> = (0..150)
            .flat_map(|_| [pick(&mut rng, &[None, UP, RIGHT, DOWN, LEFT]); 17])
            .collect();
        let mut timeline = Timeline::new(
            level(&random::district(seed)),
            Setup {
                seed,
                ..Setup::default()
            },
        )
        .unwrap();
        inputs.iter().for_each(|&input| _ = timeline.play(input));
        let (end, footprints) = (
            timeline.game().state().clone(),
            timeline.footprints().clone(),
        );
        let back = u64::from(rng.rand_range(0..end.time as u32));
        timeline.seek(back);
        inputs[back as usize..]
            .iter()
            .for_each(|&input| _ = timeline.play(input));
        assert_eq!(
            (timeline.game().state(), timeline.footprints()),
            (&end, &footprints),
            "seed {seed}"
        );
    }
}

#[test]
fn an_edit_in_mid_run_keeps_pip_s_place_unless_it_buries_him() {
    let mut timeline = Timeline::new(level(&sketch("Po.o")), Setup::default()).unwrap();
    (0..24).for_each(|_| _ = timeline.play(RIGHT));
    timeline.move_to(level(&sketch("Po.oo")));
    assert_eq!(
        (
            timeline.game().pip.at,
            timeline.game().seeds,
            timeline.replay("")
        ),
        (at(2, 0), 1, None)
    );
    timeline.move_to(level(&sketch("Po#oo")));
    assert_eq!(
        (
            timeline.game().pip.at,
            timeline.game().seeds,
            timeline.game().lives
        ),
        (at(0, 0), 1, 3)
    );
}

/// `BURROW_RECORD=1 cargo test shipped_replays` records them again, after a change to a district.
#[test]
fn the_shipped_replays_win_against_the_enemies() {
    for (path, district) in format::district_files(&repository("districts"))
        .unwrap()
        .iter()
        .zip(starter::campaign())
    {
        let path = repository("districts/replays")
            .join(format::stem(path))
            .with_extension("replay");
        let wins = |run: &burrow::sim::Replay| {
            run.play(level(&district), |_, _| {}).unwrap().outcome == Some(Outcome::Won)
        };
        if std::env::var_os("BURROW_RECORD").is_some() {
            let expert = Playtest::new(level(&district), Skill::EXPERT, Setup::default()).unwrap();
            format::replay::save(
                &format::Storage::default(),
                &path,
                &(0..100)
                    .map(|run| expert.replay(run, &district.name))
                    .find(wins)
                    .unwrap(),
            )
            .unwrap();
        }
        let run = format::replay::load(&path).unwrap();
        assert!(
            run.was_made_on(&level(&district))
                && run.setup.enemies
                && run.setup.mortal
                && wins(&run),
            "{}",
            district.name
        );
    }
}
