//! The editor's main jobs, through the real app.

use std::fs;

use burrow::editor::{SessionCommand, starter};
use burrow::format::{self, ron, text};
use burrow::gui::{Action, Entry, Environment, Keymap, Player};
use burrow::sim::Outcome;
use egui::{Event, Key, Modifiers};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use crate::driver::{CTRL, CTRL_SHIFT, Driver};
use crate::support::{at, campaign_folder, project_of, repository, sketch};

#[test]
fn paint_override_set_undo_save_reopen_and_play() {
    let (_folder, path) = project_of(&sketch("P.CX"));
    let mut app = Driver::open(&path);
    app.click("Water")
        .paint(5, 5)
        .click("Seed")
        .paint(1, 0)
        .drag((5, 7), (5, 7), Modifiers::ALT);
    assert_eq!(
        [
            app.glyph(5, 5),
            app.glyph(15, 5),
            app.glyph(5, 7),
            app.glyph(15, 7)
        ],
        ['~', '~', 'o', '#']
    );
    app.click("Balance")
        .fill("Timer", "45")
        .key(Key::Enter)
        .click("Wall")
        .paint(2, 0)
        .press(CTRL, Key::Z)
        .click("Corridor")
        .paint(5, 7)
        .press(CTRL, Key::S);
    let saved = app.district().clone();
    assert_eq!(
        (saved.timer.get(), app.glyph(2, 0), app.is_modified()),
        (45, 'C', false)
    );

    let mut app = Driver::open(&path);
    assert_eq!(*app.district(), saved);
    app.key(Key::F5).hold(Key::ArrowRight, true).frames(60);
    assert_eq!(app.game().unwrap().outcome, Some(Outcome::Won));
    assert!(app.shows("Escaped!"));
    assert!(app.click("Back to editing").game().is_none());
}

#[test]
fn no_two_actions_share_a_shortcut_a_label_or_a_name() {
    for (index, a) in Entry::all().enumerate() {
        for b in Entry::all().skip(index + 1) {
            assert!(
                a.action.to_string() != b.action.to_string() && a.label != b.label,
                "{}",
                a.label
            );
        }
        for &key in &a.default_keys {
            assert!(
                Keymap::default().clashes(a, key).is_empty(),
                "{}: {key}",
                a.label
            );
        }
    }
}

/// Names are for keymaps and scripts to refer to, so a rename in the code must not change them.
#[test]
fn actions_keep_their_names() {
    let names: Vec<String> = Entry::all().map(|entry| entry.action.to_string()).collect();
    for name in include_str!("../action-names.txt").split_whitespace() {
        assert!(names.iter().any(|known| known == name), "{name} is gone");
    }
    assert_eq!(
        names.len(),
        include_str!("../action-names.txt").lines().count(),
        "{}",
        names.join("\n")
    );
}

#[test]
fn every_action_can_be_performed_and_dismissed() {
    let folder = campaign_folder();
    let mut app = Driver::open(&folder.path().join("02-coolant-rings.ron"));
    app.command("delete district").paint(1, 3);
    for entry in Entry::all().filter(|entry| entry.action != SessionCommand::Quit.into()) {
        let is_enabled = |app: &Driver| match &entry.action {
            Action::Editor(command) => app.editor().is_enabled(command),
            _ => true,
        };
        // Some need an edit, a selection, a run or a district that has been saved.
        if !is_enabled(&app) {
            app.press(CTRL, Key::PageUp)
                .key(Key::E)
                .paint(0, 3)
                .press(CTRL, Key::A)
                .key(Key::F5);
        }
        assert!(is_enabled(&app), "{}", entry.label);
        let ctx = app.0.ctx.clone();
        app.0.state_mut().perform(&ctx, entry.action.clone());
        app.frames(3).key(Key::Escape).key(Key::Escape);
        assert!(
            app.game().is_none() && app.key(Key::F1).shows("ON THE BOARD"),
            "{}",
            entry.label
        );
        app.key(Key::Escape);
    }
}

#[test]
fn the_run_s_keys_pause_step_slow_hasten_and_restart() {
    let (_folder, path) = project_of(&starter::template());
    let mut app = Driver::open(&path);
    let time = |app: &Driver| app.game().unwrap().time;
    let paused = time(app.key(Key::F5).key(Key::Space).frames(30).key(Key::Space));
    assert_eq!(time(app.frames(10)), paused);
    assert_eq!(time(app.key(Key::Period)), paused + 1);
    assert!(app.key(Key::Minus).shows("0.5×") && app.key(Key::Equals).key(Key::Equals).shows("2×"));
    assert!(time(app.key(Key::R)) < paused);
}

#[test]
fn a_guarded_corridor_and_an_undecided_maze_are_not_called_winnable() {
    let mut app = Driver::open(&repository("tests/faults/guarded-corridor.txt"));
    assert!(app.until_shown("No win found").shows("Warden"));
    assert!(app.key(Key::F8).shows("no win was found") && app.game().is_none());
    let path = repository("tests/faults/undecided-too-short.txt");
    assert!(
        !Driver::open(&path)
            .until_shown("Undecided")
            .shows("Winnable")
    );
}

#[test]
fn the_verdict_follows_a_stroke_before_it_ends_and_a_quick_fix_is_one_step() {
    let (_folder, path) = project_of(&starter::template());
    let mut app = Driver::open(&path);
    app.until_shown("Winnable");
    let (from, to) = (app.point(1, 17), app.point(10, 17));
    app.button(from, true, Modifiers::NONE)
        .event(Event::PointerMoved(to))
        .until_shown("Not winnable");
    assert_eq!(app.steps(), 0);
    app.button(to, false, Modifiers::NONE)
        .until_shown("Open the wall at (10, 17)")
        .click("Open the wall at (10, 17)");
    assert_eq!((app.glyph(10, 17), app.steps()), ('.', 2));
    app.key(Key::F8).until("the solution win", |app| {
        app.game().and_then(|game| game.outcome) == Some(Outcome::Won)
    });
}

#[test]
fn a_district_can_be_built_with_the_keyboard_alone() {
    let (_folder, path) = project_of(&starter::template());
    let mut app = Driver::open(&path);
    app.command("laser")
        .key(Key::ArrowLeft)
        .hold(Key::Enter, true)
        .key(Key::ArrowLeft)
        .key(Key::ArrowLeft)
        .hold(Key::Enter, false);
    assert_eq!(
        ([7, 8, 9, 13].map(|x| app.glyph(x, 10)), app.steps()),
        (['='; 4], 1)
    );
}

#[test]
fn the_text_tab_is_live_both_ways_and_keeps_the_last_good_state() {
    let (_folder, path) = project_of(&starter::template());
    let mut app = Driver::open(&path);
    app.click("Text").click("Heat vent").paint(1, 1);
    assert!(
        app.0
            .get_by_label("District text")
            .value()
            .unwrap()
            .contains("#h........X")
    );
    app.click("District text")
        .press(CTRL, Key::End)
        .text("#override 3 3 ");
    assert!(app.shows("#override X Y GLYPH") && app.glyph(1, 1) == 'h');
    app.key(Key::E).text("$");
    assert_eq!(
        (app.glyph(3, 3), app.editor().tools().tool()),
        ('$', burrow::editor::Tool::Brush)
    );
    assert_eq!(app.press(CTRL, Key::Z).glyph(3, 3), '.');
}

#[test]
fn overrides_are_listed_changed_and_removed_and_history_can_be_jumped() {
    let folder = campaign_folder();
    let mut app = Driver::open(folder.path());
    app.click("Overrides")
        .click("Tile at (1, 1)")
        .click("$  Scrap");
    assert_eq!(app.glyph(1, 1), '$');
    assert!(
        app.click("Remove the override at (1, 1)")
            .district()
            .layout
            .overrides
            .is_empty()
    );
    assert_eq!(
        app.click("History")
            .click("Step 1: Change override, at (1, 1)")
            .glyph(1, 1),
        '$'
    );
}

#[test]
fn a_run_is_rewound_painted_in_and_resumed() {
    let (_folder, path) = project_of(&sketch("Pooooooooo.CX"));
    let mut app = Driver::open(&path);
    app.key(Key::F5)
        .hold(Key::D, true)
        .frames(58)
        .hold(Key::D, false)
        .hold(Key::Backspace, true)
        .frames(6)
        .hold(Key::Backspace, false);
    let game = |app: &Driver| {
        app.game()
            .map(|game| (game.time, game.seeds, game.pip.at))
            .unwrap()
    };
    let rewound = game(&app);
    assert!((2..5).contains(&rewound.1) && game(app.frames(20)) == rewound);
    app.click("Water").paint(9, 0);
    assert!(game(&app) == rewound && app.shows("no replay"));
    assert!(
        game(
            app.hold(Key::Backspace, true)
                .frames(4)
                .hold(Key::Backspace, false)
        )
        .0 < rewound.0
    );
    let game = app.hold(Key::D, true).frames(200).game().unwrap();
    assert_eq!(
        (game.outcome, game.level().tiles[at(9, 0)]),
        (Some(Outcome::Won), burrow::district::Tile::Water)
    );
}

#[test]
fn a_replay_opens_on_its_own_district() {
    let folder = campaign_folder();
    let mut app = Driver::open(folder.path());
    app.command("open replay")
        .give_path(&repository("districts/replays/04-prism-transit.replay"))
        .frames(5);
    assert!(
        app.district().name == "Prism Transit"
            && app.shows("Watching")
            && !app.shows("has changed")
    );
}

#[test]
fn an_edit_in_the_campaign_table_is_what_undo_takes_back() {
    let folder = campaign_folder();
    let mut app = Driver::open(folder.path());
    app.click("Got it")
        .paint(1, 3)
        .click("Campaign")
        .fill("Timer of Coolant Rings", "44")
        .key(Key::Enter);
    assert_eq!(
        (app.district().name.as_str(), app.district().timer.get()),
        ("Coolant Rings", 44)
    );
    assert_eq!(
        app.press(CTRL, Key::Z).district().timer,
        starter::campaign()[1].timer
    );
    assert_eq!(app.editor().unsaved().len(), 1);
}

#[test]
fn an_export_tells_of_errors_and_a_comparison_follows_the_saved_file() {
    let (_folder, path) = project_of(&sketch("P.CX"));
    let mut app = Driver::open(&path);
    assert!(
        app.paint(1, 0)
            .command("compare saved")
            .shows("1 tile changed")
    );
    app.press(CTRL, Key::E)
        .until_shown("1 district with errors or no win found; 1 district with unsaved edits");
    assert!(app.press(CTRL, Key::S).shows("0 tiles changed"));
}

#[test]
fn text_that_does_not_read_waits_while_another_district_is_shown() {
    let folder = campaign_folder();
    let mut app = Driver::open(folder.path());
    app.click("Got it")
        .click("Text")
        .click("District text")
        .press(CTRL, Key::End)
        .text("#override 3 3 ");
    app.key(Key::Escape).event(Event::Paste(text::for_chat(
        &starter::template(),
        &Default::default(),
    )));
    assert!(app.district().name == "Untitled" && !app.shows("#override X Y GLYPH"));
    (0..5).for_each(|_| _ = app.command("previous district"));
    assert!(app.district().name == "Power Junction" && app.shows("#override X Y GLYPH"));
}

#[test]
fn a_replay_is_saved_opened_and_taken_over() {
    let (folder, path) = project_of(&sketch("P....CX"));
    let (mut app, replay) = (Driver::open(&path), folder.path().join("run.replay"));
    app.key(Key::F5)
        .hold(Key::D, true)
        .frames(90)
        .hold(Key::D, false)
        .click("Save replay")
        .give_path(&replay);
    app.key(Key::Escape)
        .command("open replay")
        .give_path(&replay)
        .frames(30);
    assert!(app.shows("Watching") && app.game().unwrap().pip.at.x() > 0);
    app.hold(Key::A, true).frames(100);
    assert_eq!(
        app.game().map(|game| (game.pip.at, game.outcome)),
        Some((at(0, 0), None))
    );
}

#[test]
fn the_bots_report_a_death_can_be_watched_and_tuning_is_one_step() {
    let folder = campaign_folder();
    let mut app = Driver::open(&folder.path().join("02-coolant-rings.ron"));
    app.click("Got it")
        .click("Balance")
        .until_shown("Watch a death at");
    app.0
        .get_all_by_label_contains("Watch a death at")
        .next()
        .unwrap()
        .click();
    let lives = app.frames(3).game().unwrap().lives;
    assert_eq!(app.frames(190).game().unwrap().lives, lives - 1);
    let timer = app.key(Key::Escape).district().timer;
    app.click("Tune")
        .click("Keep the speed")
        .click("Tune to 60 %")
        .until_shown("in fresh runs")
        .click("Apply");
    assert!(app.district().timer < timer && app.steps() == 1);
}

#[test]
fn pasted_districts_open_and_foreign_glyphs_bring_up_a_table() {
    let (folder, path) = project_of(&starter::template());
    let (mut app, [.., vault]) = (Driver::open(&path), starter::campaign());
    app.event(Event::Paste(text::for_chat(&vault, &Default::default())));
    assert!(*app.district() == vault && app.is_modified());
    app.event(Event::Paste("'@@@@@.....*',\n".repeat(21)))
        .frames(3)
        .click("Meaning of '@'")
        .click("#  Wall")
        .click("Import");
    assert_eq!(app.district().layout.rows().next().unwrap(), "#####......");

    // Every glyph here is ours too, but the game means something else by one of them.
    fs::write(
        folder.path().join("project.ron"),
        "(export: (legend: [('#', '#'), ('.', 'o')]))",
    )
    .unwrap();
    let mut app = Driver::open(&path);
    app.event(Event::Paste("#####......\n".repeat(21)))
        .frames(3)
        .click("Import");
    assert_eq!(app.district().layout.rows().next().unwrap(), "#####oooooo");
}

#[test]
fn rules_tiles_and_the_profile_are_edited_in_the_window() {
    let folder = campaign_folder();
    let mut app = Driver::open(folder.path());
    app.command("project rules")
        .click("Add a tile")
        .fill("Lives", "5")
        .click("Save rules")
        .click("New tile")
        .paint(1, 4);
    app.command("export profile")
        .click("Export on every save")
        .click("Save profile")
        .press(CTRL, Key::S);
    let (district, project) = format::open(&folder.path().join("01-power-junction.ron")).unwrap();
    assert_eq!(
        (
            project.book.rules.lives.get(),
            district.layout.glyph(at(19, 4), &project.book.legend).0
        ),
        (5, 'a')
    );
    assert!(
        fs::read_to_string(folder.path().join("export/districts.json"))
            .unwrap()
            .contains("\"#a###")
    );
    assert!(
        app.paint(3, 3)
            .command("compare with the saved")
            .shows("2 tiles changed")
    );
}

#[test]
fn the_built_in_copies_are_given_a_folder_as_soon_as_they_have_rules_to_keep() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = Driver::open(&folder.path().join("missing.ron"));
    app.command("project rules")
        .fill("Lives", "5")
        .click("Save rules")
        .give_path(folder.path());
    let (district, project) = format::open(&folder.path().join("05-core-vault.ron")).unwrap();
    assert_eq!(
        (&district, project.book.rules.lives.get()),
        (&starter::campaign()[4], 5)
    );
}

#[test]
fn the_switches_set_up_the_next_run() {
    let folder = campaign_folder();
    let mut app = Driver::open(folder.path());
    let usual = app.key(Key::F5).game().unwrap().seeds_required;
    let game = app
        .click("Playtest")
        .click("No enemies")
        .click("3")
        .game()
        .unwrap();
    assert!(game.enemies.is_empty() && game.seeds_required < usual);
    let pointer = app.point(1, 19);
    assert_eq!(
        app.event(Event::PointerMoved(pointer))
            .key(Key::F6)
            .game()
            .unwrap()
            .pip
            .at,
        at(1, 19)
    );
    assert!(
        app.key(Key::F7).game().is_some_and(
            |game| game.core_since.is_some() && game.inventory.keys != Default::default()
        )
    );
}

#[test]
fn a_generated_maze_is_picked_and_the_project_comes_back_at_the_next_start() {
    let (folder, data) = (campaign_folder(), tempfile::tempdir().unwrap());
    let mut app = Driver::start(Some(folder.path()), Some(data.path()));
    app.press(CTRL_SHIFT, Key::N)
        .until_shown("Maze 2")
        .click("Maze 2")
        .press(CTRL, Key::S)
        .click("Text");
    assert!(folder.path().join("06-maze-2.ron").exists());
    drop(app);
    let app = Driver::start(None, Some(data.path()));
    assert!(app.district().name == "Maze 2" && app.shows("District text"));
}

#[test]
fn with_no_sound_device_the_editor_says_so_once() {
    let (_folder, path) = project_of(&starter::template());
    let mut app = Driver::open(&path);
    app.key(Key::F5)
        .until_shown("no sound device")
        .key(Key::Escape)
        .frames(330);
    assert!(
        !app.key(Key::F5)
            .key(Key::Space)
            .frames(30)
            .shows("no sound device")
            && app.game().unwrap().time > 20
    );
}

#[test]
fn the_bare_game_plays_a_campaign_and_keeps_replays() {
    let (folder, _) = project_of(&sketch("PCX"));
    fs::write(
        folder.path().join("b.ron"),
        ron::write(&starter::template()),
    )
    .unwrap();
    let replays = folder.path().join("replays");
    let player = Player::new(
        &Environment::default(),
        Some(folder.path()),
        Some(replays.clone()),
    )
    .unwrap();
    let mut app = Harness::builder()
        .with_step_dt(1.0 / 60.0)
        .build_eframe(|creation| player.themed(&creation.egui_ctx));
    app.key_down(Key::ArrowRight);
    app.run_steps(40);
    app.key_press(Key::Enter);
    app.run_steps(3);
    assert_eq!(
        (
            app.state().campaign().stage().name.as_str(),
            fs::read_dir(replays).unwrap().count()
        ),
        ("Untitled", 1)
    );
    app.event(Event::Paste(text::for_chat(
        &starter::campaign()[4],
        &Default::default(),
    )));
    app.run_steps(3);
    assert_eq!(app.state().campaign().stage().name, "Core Vault");
}

#[test]
fn a_blocks_level_follows_each_keystroke_and_is_saved_as_typed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.txt");
    fs::write(&path, "\u{feff}  V \r\n#new  thing\r\n").unwrap();
    let mut app = Driver::with(SessionCommand::StartBlocks(path.clone()), None);
    app.click("Level text").text("R- -").press(CTRL, Key::S);
    assert!(app.shows("2 BLOCKS") && app.shows("Line 3, column 4"));
    assert_eq!(
        fs::read_to_string(&path).unwrap(),
        "\u{feff}  V \r\n#new  thing\r\nR- -"
    );
    fs::write(&path, "GGG").unwrap();
    app.until_shown("3 BLOCKS").text("V");
    assert!(app.ask_to_close().shows("Save your changes?"));
}
