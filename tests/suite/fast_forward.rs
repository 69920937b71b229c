//! Running many ticks at once must give exactly what running them one by one does.

use std::sync::Arc;

use burrow::district::{Dir, Rulebook, Speed, Stepped, Tile};
use burrow::sim::{Game, Inventory, Keys, Level, Point, Setup, Start};
use oorandom::Rand32;

use crate::random;
use crate::support::{cases, level, pick, sketch};

/// A run on a random district, at any pace that the rules allow.
fn random_game(seed: u64, rng: &mut Rand32) -> Game {
    let mut district = if seed.is_multiple_of(8) {
        random::hunted(seed)
    } else {
        random::cramped(seed)
    };
    district.enemy_speed = Speed::from_steps(pick(rng, &[0, 37, 100, 112, 300]));
    let mut book = Rulebook::default();
    book.rules.half_step = Stepped::from_steps(pick(rng, &[1, 2, 6, 6, 25]));
    book.rules.enemy_step = Stepped::from_steps(pick(rng, &[6, 15, 15]));
    book.rules.lives = Stepped::MAX;
    let escaping = Start::Escape {
        gold: true,
        silver: false,
    };
    let setup = Setup {
        seed,
        mortal: rng.rand_range(0..5) > 0,
        start: pick(rng, &[Start::Spawn, Start::Spawn, escaping]),
        ..Setup::default()
    };
    Game::new(Arc::new(Level::new(&district, &book)), setup).unwrap()
}

#[test]
fn fast_forward_gives_what_single_steps_give() {
    let mut calls = 0;
    let mut ticks = 0;
    for seed in 0..cases(500) {
        let mut rng = Rand32::new(seed);
        let mut fast = random_game(seed, &mut rng);
        let mut slow = fast.clone();
        let mut input = None;
        while fast.outcome.is_none() && fast.time < 3000 {
            if rng.rand_range(0..3) == 0 {
                input = Dir::ALL.get(rng.rand_range(0..6) as usize).copied();
            }
            let until = fast.time + u64::from(rng.rand_range(1..40));
            let motion = fast.pip.motion;
            let event = fast.fast_forward(input, until);
            assert!(slow.time < fast.time && fast.time <= until, "seed {seed}");
            while slow.time + 1 < fast.time {
                assert_eq!(
                    (slow.step(input), slow.pip.motion, slow.outcome),
                    (None, motion, None),
                    "seed {seed}"
                );
            }
            assert_eq!(slow.step(input), event, "seed {seed}");
            assert_eq!(slow.state(), fast.state(), "seed {seed}");
            calls += 1;
        }
        ticks += fast.time;
    }
    assert!(ticks > calls * 3 / 2, "{ticks} ticks in {calls} calls");
}

/// An enemy works out when it will arrive, and this adds up its ticks one by one.
#[test]
fn a_wading_enemy_is_paid_its_odd_hundredth_on_every_other_tick() {
    let mut district = sketch("P.~.~~..~.S");
    let mut book = Rulebook::default();
    book.rules.retreat = Stepped::from_steps(0);
    for speed in [1, 37, 100, 113, 299] {
        district.enemy_speed = Speed::from_steps(speed);
        let level = Arc::new(Level::new(&district, &book));
        let mut game = Game::new(Arc::clone(&level), Setup::default()).unwrap();
        let home = game.enemies[0].home;
        while game.enemies[0].to == home {
            game.step(None);
        }
        let stride = 100 * level.rules.enemy_step.get();
        let speed = u64::from(speed);
        let mut walked = 0;
        while walked < 8 * stride {
            let is_wading = level.tiles[game.enemies[0].at(&level, game.time)] == Tile::Water;
            game.step(None);
            walked += if is_wading {
                (speed + game.time % 2) / 2
            } else {
                speed
            };
            let enemy = &game.enemies[0];
            let from = home.offset(-((walked / stride) as i32), 0).unwrap();
            let expected = Point::between(from, enemy.to, walked % stride, stride);
            assert_eq!(enemy.point(&level, game.time), expected, "speed {speed}");
        }
    }
}

#[test]
fn levels_share_searches_only_where_their_enemies_have_the_same_ways() {
    let original = level(&sketch("P.k.K.%.S"));
    let opened = Inventory {
        keys: Keys::SETS[3],
        ..Inventory::default()
    };
    for (rows, is_shared) in [
        ("Phk~K.%S.", true),
        ("P#k.K.%.S", false),
        ("P.k...%.S", false),
        ("P.k.K.#.S", false),
    ] {
        let edited = Level::new(&sketch(rows), &Rulebook::default()).sharing_paths_with(&original);
        let are_the_same = Arc::ptr_eq(&edited.paths(&opened), &original.paths(&opened));
        assert_eq!(are_the_same, is_shared, "{rows}");
    }
}
