//! The panels at every size, and in the designer's words.

use burrow::district::{Rgb, Rules};
use burrow::editor::starter;
use burrow::format::Project;
use egui::accesskit::Role;
use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;

use crate::driver::Driver;
use crate::support::{campaign_folder, project_of, sketch};

fn assert_in_view(app: &Driver, labels: &[&str]) {
    for label in labels {
        let window = app.0.ctx.content_rect();
        assert!(window.contains_rect(app.rect(label)), "{label} in {window}");
    }
}

#[test]
fn the_dials_and_the_win_rates_are_in_view_together_and_a_wide_window_has_two_columns() {
    let (_folder, path) = project_of(&sketch("P.CX"));
    let mut app = Driver::open(&path);
    app.resize(1280.0, 720.0)
        .click("Balance")
        .until_shown("100 % (");
    for view in ["Runs", "Tune", "Versions"] {
        assert_in_view(
            app.click(view),
            &[
                "Timer",
                "Enemy speed",
                "Novice",
                "Expert",
                "Target win rate",
            ],
        );
    }
    let small = app.click("Runs").rect("Seconds to spare");
    app.click("Tune").resize(2560.0, 1440.0);
    assert!(app.rect("Tune to 60 %").left() > app.rect("Timer").right());
    assert!(app.rect("Seconds to spare").area() > 1.5 * small.area());
}

#[test]
fn the_side_panel_keeps_its_width_whatever_it_holds() {
    let mut district = sketch("P.CX");
    district.music.tempo = burrow::district::Tempo::MAX;
    district.name = "A long name ".repeat(20);
    let (_folder, path) = project_of(&district);
    let mut app = Driver::open(&path);
    for tab in ["Text", "History", "Playtest", "Balance", "Versions"] {
        assert_eq!(
            app.frames(10).editor().prefs().side_panel,
            384.0,
            "before {tab}"
        );
        app.click(tab);
    }
}

#[test]
fn no_problems_take_one_line() {
    let folder = campaign_folder();
    let mut app = Driver::open(folder.path());
    app.resize(1280.0, 720.0).until_shown("Watch the solution");
    let line = app.0.get_by_label_contains("No problems").rect();
    assert!(
        app.rect("Watch the solution")
            .y_range()
            .contains(line.center().y)
            && line.top() > 660.0
    );
}

#[test]
fn in_the_least_room_no_button_around_the_board_is_dropped() {
    let (_folder, path) = project_of(&starter::template());
    let mut app = Driver::open(&path);
    assert_in_view(
        app.resize(640.0, 360.0),
        &["Next district", "Play", "Playtest"],
    );
    let assert_clear_of_the_panel = |app: &Driver, labels: &[&str]| {
        assert_in_view(app, labels);
        for label in labels {
            assert!(
                app.rect(label).right() < app.rect("Draw").left() - 12.0,
                "{label}"
            );
        }
    };
    assert_clear_of_the_panel(
        &app,
        &["Overlays", "Run the hazards", "Zoom out", "Phone preview…"],
    );
    let bot = app.click("Balance").rect("Bot");
    assert!(bot.right() <= app.rect("Playtest").right() + 2.0, "{bot}");
    assert_clear_of_the_panel(app.key(Key::F5), &["Restart", "Faster", "Timeline"]);
}

#[test]
fn every_rule_has_a_field_and_ticks_are_given_in_seconds() {
    let folder = campaign_folder();
    let mut app = Driver::open(folder.path());
    let fields = |app: &Driver| app.0.query_all_by_role(Role::SpinButton).count();
    let behind = fields(&app);
    assert_eq!(
        fields(app.command("project rules")) - behind,
        Rules::TABLE.len()
    );
    assert!(!app.shows("half_step") && app.paints("0.20"));
    app.fill("Pip crosses a tile in", "0.3")
        .key(Key::Enter)
        .click("Save rules");
    assert_eq!(
        Project::load(folder.path())
            .unwrap()
            .book
            .rules
            .half_step
            .get(),
        9
    );
}

#[test]
fn a_colour_is_typed_as_hex() {
    let (_folder, path) = project_of(&starter::template());
    let mut app = Driver::open(&path);
    let before = app.district().palette.accent;
    app.click("Seeds colour").fill("Hex colour", "12ab");
    assert!(app.shows("like #") && app.district().palette.accent == before);
    assert_eq!(app.text("EF").district().palette.accent, Rgb::hex(0x12abef));
}

#[test]
fn steps_of_one_name_are_told_apart() {
    let (_folder, path) = project_of(&starter::template());
    let mut app = Driver::open(&path);
    app.click("Water")
        .paint(10, 3)
        .drag((1, 5), (3, 5), Modifiers::NONE)
        .click("History");
    assert!(app.shows("Paint Water, at (10, 3)") && app.shows("Paint Water, 6 tiles from (1, 5)"));
}

#[test]
fn overlays_and_heat_maps_have_captions_and_an_enemy_tells_of_itself() {
    let (_folder, path) = project_of(&sketch("P..W..W..W..CX"));
    let mut app = Driver::open(&path);
    app.click("Overlays")
        .click("Dead ends and choke points")
        .key(Key::Escape)
        .until_shown("Choke points: ");
    let warden = app.point(6, 0);
    assert!(
        app.event(Event::PointerMoved(warden))
            .paints("Warden wakes after 3.5 s")
    );
    app.click("Balance")
        .until_shown("Heat map")
        .click("Deaths")
        .until_shown("Lives lost in 500 runs: up to");
}

#[test]
fn notices_keep_clear_of_the_board() {
    let (folder, path) = project_of(&starter::template());
    let mut app = Driver::open(&path);
    app.command("open or import")
        .give_path(&folder.path().join("missing.txt"))
        .event(Event::PointerGone)
        .key(Key::F6);
    let lowest = app.0.state().tile_rect(crate::support::at(0, 20)).bottom();
    for notice in ["missing.txt", "Point at a tile"] {
        assert!(
            app.0.get_by_label_contains(notice).rect().top() > lowest,
            "{notice}"
        );
    }
}
