//! Playing in the editor and in the bare game: the first key, lost lives, steering and skipping.

use burrow::gui::{Environment, Player};
use egui::{Key, Modifiers};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use crate::driver::Driver;
use crate::support::{at, project_of, sketch};

#[test]
fn a_run_waits_for_its_first_key_and_so_does_a_restart() {
    let (_folder, path) = project_of(&sketch("P.......CX"));
    let mut app = Driver::open(&path);
    assert_eq!(app.key(Key::F5).frames(30).game().unwrap().time, 0);
    assert!(app.key(Key::ArrowRight).frames(30).game().unwrap().time > 30);
    assert_eq!(app.key(Key::R).frames(30).game().unwrap().time, 0);
}

#[test]
fn a_life_lost_in_the_escape_alone_is_named_marked_and_returns_to_the_core() {
    let (_folder, path) = project_of(&sketch("P...Ch..X"));
    let mut app = Driver::open(&path);
    app.key(Key::F7).key(Key::ArrowRight).frames(30);
    let game = app.game().unwrap();
    assert_eq!((game.lives, game.pip.at), (2, at(4, 0)));
    assert!(game.core_since > Some(0));
    let mark = "Burnt by a heat vent at (5, 0)";
    assert!(app.shows(mark) && app.0.query_by_label("Burnt by a heat vent").is_some());
    assert!(app.frames(200).shows("Run for the portal"));
    app.0.get_by_label_contains(mark).click();
    assert_eq!(app.frames(4).game().unwrap().lives, 3);
}

#[test]
fn pip_keeps_running_when_that_is_switched_on_until_he_is_stopped() {
    let (_folder, path) = project_of(&sketch("P...............CX"));
    let mut app = Driver::open(&path);
    let x = |app: &Driver| app.game().unwrap().pip.at.x();
    assert_eq!(x(app.key(Key::F5).key(Key::ArrowRight).frames(60)), 1);
    app.key(Key::Escape).command("keep running").key(Key::F5);
    assert!(x(app.key(Key::ArrowRight).frames(60)) >= 5);
    let stopped = x(app.key(Key::X).frames(15));
    assert_eq!(x(app.frames(60)), stopped);
}

#[test]
fn the_bare_game_skips_a_district_either_way() {
    let player = Player::new(&Environment::default(), None, None).unwrap();
    let mut app = Harness::builder().build_eframe(|creation| player.themed(&creation.egui_ctx));
    app.key_press(Key::N);
    app.run_steps(3);
    app.get_by_label("Skip this district").click();
    app.run_steps(4);
    assert_eq!(app.state().campaign().index(), 2);
    app.key_press_modifiers(Modifiers::SHIFT, Key::N);
    app.run_steps(4);
    assert_eq!(app.state().campaign().index(), 1);
}
