//! Files that the first release wrote open whole, and its replays end as they did.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use burrow::district::{
    Capacity, District, Glyph, Layout, Legend, Object, Palette, Rgb, Rules, Speed, Stepped, Tempo,
    Tile, Timer, Timing,
};
use burrow::editor::{Overlay, Prefs, SessionCommand, Tab};
use burrow::format::{self, Language, Project, game, replay, ron, text, tmx};
use burrow::sim::{Level, Outcome, Setup, Start};

use crate::desk::Desk;
use crate::support::{at, repository};

fn stored(path: &str) -> PathBuf {
    repository("tests/stored/v1").join(path)
}

fn stored_text(path: &str) -> String {
    fs::read_to_string(stored(path)).unwrap()
}

fn open(path: &str) -> (District, Project) {
    format::open(&stored(path)).unwrap()
}

/// What the files in `forms` hold.
fn everything() -> District {
    const ROWS: [&str; 21] = [
        "###########",
        "#ooooo$d.oP",
        "#o#########",
        "#o.k.j.K.J.",
        "#o#%#?#####",
        "#o#.#.#S.D.",
        "#o#########",
        "#oh.=.A.B.~",
        "#o#########",
        "#o<>^v.....",
        "#o#########",
        "#om__.....W",
        "#o#########",
        "#o1.2.3.4..",
        "#o#########",
        "#o5.6.7.8..",
        "#o#########",
        "#o9.......C",
        "#o########.",
        "#oooooooooX",
        "###########",
    ];
    let mut district = District::solid("Everything \"at once\"");
    district.layout =
        Layout::from_half(|pos| Glyph(ROWS[pos.y() as usize].as_bytes()[pos.x() as usize].into()));
    district.layout.overrides = [
        (at(3, 1), Glyph('.')),
        (at(17, 3), Glyph('d')),
        (at(19, 19), Glyph('$')),
    ]
    .into();
    district.palette =
        Palette::from_colours([0x112233, 0x445566, 0x778899, 0x0a0b0c].map(Rgb::hex));
    district.timer = Timer::from_steps(77);
    district.enemy_speed = Speed::from_steps(127);
    district.music.root = "F#2".parse().unwrap();
    district.music.tempo = Tempo::from_steps(133);
    let times = [0.7, 2.3, 0.4, 1.1, 1.9, 0.6, 3.3, 1.2, 0.4];
    for ((_, timing), seconds) in Timing::all().zip(times) {
        district.hazards.set(timing, seconds).unwrap();
    }
    district.notes = "Every field and every tile.\nA second line: \"quoted\", Ωμέγα 迷宮.".into();
    district.properties = [
        ("ambience".into(), "low hum".into()),
        ("timer".into(), "not the setting".into()),
    ]
    .into();
    for (name, x, y) in [("Generator", 10.0, 9.25), ("Old sign", -1.5, 3.0)] {
        let name = name.to_owned();
        district.objects.push(Object { name, x, y });
    }
    district
}

#[test]
fn a_district_with_every_field_and_tile_opens_whole_from_every_form() {
    let expected = everything();
    let tiles = expected.layout.tiles(&Legend::default());
    for tile in Tile::all() {
        assert!(!tiles.find(|it| it == tile).is_empty(), "{tile:?}");
    }
    for extension in ["ron", "txt", "json", "tmx"] {
        let (district, _) = open(&format!("forms/everything.{extension}"));
        assert_eq!(district, expected, "{extension}");
    }
}

#[test]
fn every_form_is_still_written_byte_for_byte() {
    let district = everything();
    let project = Project::default();
    let legend = &project.book.legend;
    let for_game = |language| game::write_one(&district, language, &project).unwrap();
    for (extension, written) in [
        ("ron", ron::write(&district)),
        ("txt", text::write_native(&district, legend)),
        ("json", for_game(Language::Json)),
        ("js", for_game(Language::JavaScript)),
        ("ts", for_game(Language::TypeScript)),
        (
            "tmx",
            tmx::write(&district, legend, "everything.tiles.png").unwrap(),
        ),
    ] {
        assert_eq!(
            written,
            stored_text(&format!("forms/everything.{extension}"))
        );
    }
}

#[test]
fn the_first_five_districts_open_whole() {
    for (file, name, timer, speed) in [
        ("01-power-junction", "Power Junction", 35, 100),
        ("02-coolant-rings", "Coolant Rings", 37, 103),
        ("03-thermal-foundry", "Thermal Foundry", 34, 106),
        ("04-prism-transit", "Prism Transit", 39, 109),
        ("05-core-vault", "Core Vault", 32, 112),
    ] {
        let path = format!("districts/{file}.ron");
        let (district, _) = open(&path);
        assert_eq!(district.name, name);
        assert_eq!(district.timer.steps(), timer);
        assert_eq!(district.enemy_speed.steps(), speed);
        // But for its comments, each file is as Burrow writes it, so nothing can have been lost.
        let source = stored_text(&path);
        let uncommented: Vec<&str> = source
            .lines()
            .map(|line| line.split("//").next().unwrap().trim_end())
            .filter(|line| !line.is_empty())
            .collect();
        assert_eq!(
            ron::write(&district).lines().collect::<Vec<_>>(),
            uncommented
        );
    }
}

#[test]
fn a_project_keeps_its_rules_tiles_and_export() {
    let (district, project) = open("team/01-fan-hall.ron");
    let rules = Rules {
        half_step: Stepped::from_steps(5),
        lives: Stepped::from_steps(4),
        vent_off: Stepped::from_steps(25),
        seed_points: Stepped::from_steps(25),
        tight_percent: Stepped::from_steps(85),
        ..Rules::default()
    };
    assert_eq!(project.book.rules, rules);
    let tiles: Vec<String> = (project.book.legend.team().iter())
        .map(|tile| {
            let rule = tile.acts_like.glyph();
            format!(
                "{} {} {} {rule} {}",
                tile.glyph, tile.name, tile.colour, tile.mirror
            )
        })
        .collect();
    assert_eq!(
        tiles,
        [
            "q Fan left #9dff6b < p",
            "p Fan right #9dff6b > q",
            "f Flame #ff5500 h f",
            "L Beam #ff00aa = L",
            "☆ Star #ffffff $ ☆",
        ]
    );
    let profile = &project.profile;
    assert_eq!(profile.language, Language::TypeScript);
    assert_eq!(profile.folder, "game/levels");
    assert!(profile.global_timing && !profile.one_file && !profile.flips_conveyors);
    assert_eq!(project.write(), stored_text("team/project.ron"));

    assert_eq!(district.layout.rows().nth(3).unwrap(), "#o.qq.f...C");
    assert_eq!(ron::write(&district), stored_text("team/01-fan-hall.ron"));
    assert_eq!(
        game::write_one(&district, profile.language, &project).unwrap(),
        stored_text("team/game/levels/01-fan-hall.ts")
    );
}

#[test]
fn replays_end_as_they_did() {
    use Outcome::{OutOfLives, OutOfTime, Won};
    // The district, the replay, and its outcome, last tick, score and lives.
    #[rustfmt::skip]
    let runs = [
        ("districts/01-power-junction", "districts/replays/01-power-junction", (Some(Won), 4260, 1020, 3)),
        ("districts/02-coolant-rings", "districts/replays/02-coolant-rings", (Some(Won), 4755, 900, 2)),
        ("districts/03-thermal-foundry", "districts/replays/03-thermal-foundry", (Some(Won), 3178, 910, 3)),
        ("districts/04-prism-transit", "districts/replays/04-prism-transit", (Some(Won), 3942, 1000, 3)),
        ("districts/05-core-vault", "districts/replays/05-core-vault", (Some(Won), 5010, 1090, 2)),
        ("districts/05-core-vault", "runs/core-vault-caught", (Some(OutOfLives), 1111, 0, 0)),
        ("districts/05-core-vault", "runs/core-vault-from-a-tile", (None, 274, 60, 3)),
        ("districts/05-core-vault", "runs/core-vault-solution", (Some(Won), 3570, 880, 3)),
        ("team/01-fan-hall", "runs/fan-hall-out-of-time", (Some(OutOfTime), 1200, 0, 4)),
        ("team/01-fan-hall", "team/01-fan-hall", (Some(Won), 465, 650, 4)),
    ];
    for (district, run, ending) in runs {
        let (district, project) = open(&format!("{district}.ron"));
        let level = Arc::new(Level::new(&district, &project.book));
        let replay = replay::load(&stored(&format!("{run}.replay"))).unwrap();
        assert_eq!(replay.district, district.name);
        assert!(replay.was_made_on(&level), "{run}");
        let game = replay.play(level, |_, _| {}).unwrap();
        assert_eq!(
            (game.outcome, game.time, game.score, game.lives),
            ending,
            "{run}"
        );
    }
}

#[test]
fn replays_keep_their_setups() {
    let setup = |run: &str| replay::load(&stored(run)).unwrap().setup;
    assert_eq!(
        setup("runs/core-vault-from-a-tile.replay"),
        Setup {
            seed: 61174,
            capacity: Capacity::level(1),
            enemies: true,
            mortal: false,
            start: Start::Tile(at(1, 2)),
        }
    );
    assert_eq!(
        setup("runs/fan-hall-out-of-time.replay").start,
        Start::Escape {
            gold: false,
            silver: false
        }
    );
    assert!(!setup("runs/core-vault-solution.replay").enemies);
}

#[test]
fn preferences_open_whole() {
    use Overlay::*;
    let expected = Prefs {
        recent: vec!["/tmp/neon-burrow/team".into()],
        last_file: Some("/tmp/neon-burrow/team/01-fan-hall.ron".into()),
        tab: Tab::History,
        overlays: [Grid, Route, Unreachable, Distance, Secrets].into(),
        window: [1280.0, 720.0],
        side_panel: 420.0,
        scale: 1.25,
        volume: 0.8,
        muted: true,
        welcomed: true,
        ..Prefs::default()
    };
    assert_eq!(Prefs::load(Some(&stored("data"))), expected);
}

#[test]
fn recovery_copies_come_back_as_edits_to_their_project() {
    let root = tempfile::tempdir().unwrap();
    let team = format::disk::canonical(root.path()).unwrap();
    for name in ["project.ron", "01-fan-hall.ron"] {
        fs::copy(stored("team").join(name), team.join(name)).unwrap();
    }
    let data = tempfile::tempdir().unwrap();
    let copies = data.path().join("recovery/editor");
    fs::create_dir_all(&copies).unwrap();
    let place = team.to_str().unwrap().replace('\\', "/");
    for name in ["5.ron", "6.ron", "lock"] {
        let text = stored_text(&format!("data/recovery/editor-20AqHU/{name}"));
        fs::write(
            copies.join(name),
            text.replace("/tmp/neon-burrow/team", &place),
        )
        .unwrap();
    }
    let mut desk = Desk::start(&team, Some(data.path()));
    desk.apply(SessionCommand::Recover);
    assert_eq!((desk.errors().as_str(), desk.prompt()), ("", None));
    let [hall, untitled] = desk.workspace().districts() else {
        panic!("there should be two districts")
    };
    let (saved, project) = open("team/01-fan-hall.ron");
    let edited = ron::write(&saved)
        .replace("#ooo☆oooooP", "#oo$☆oooooP")
        .replace("#ooooLooooX", "#oo$oLooooX");
    assert_eq!(
        **hall.district(),
        ron::read(&edited, "", &project.book.legend).unwrap()
    );
    assert!(hall.document.is_modified() && hall.document.path().is_some());
    assert_eq!(
        untitled.district().layout.rows().nth(1).unwrap(),
        "#..$......X"
    );
}
