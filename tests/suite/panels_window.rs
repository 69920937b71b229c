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
    app.resize(640.0, 360.0);
    assert_in_view(
        &app,
        &[
            "Overlays",
            "Run the hazards",
            "Zoom in",
            "Zoom out",
            "Fit the board",
            "Next district",
            "Play",
            "Playtest",
        ],
    );
    assert_in_view(
        app.key(Key::F5),
        &["Restart", "Faster", "Timeline", "Mute", "Stop"],
    );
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
