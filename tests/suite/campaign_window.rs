//! The campaign's board: opening, reordering and the target.

use std::fs;

use burrow::editor::Tab;
use burrow::format::{Percent, Project, TargetCurve};
use egui::{Event, Key, Modifiers, vec2};
use tempfile::TempDir;

use crate::desk::stems;
use crate::driver::{CTRL, Driver};
use crate::support::{project_of, sketch};

/// Three districts that the bots are soon done with, called A, B and C.
fn campaign() -> (TempDir, Driver) {
    let (folder, path) = project_of(&sketch("P.CX"));
    fs::remove_file(path).unwrap();
    for (file, name) in [("01-a", "A"), ("02-b", "B"), ("03-c", "C")] {
        let mut district = sketch("P.CX");
        district.name = name.into();
        fs::write(
            folder.path().join(format!("{file}.ron")),
            burrow::format::ron::write(&district),
        )
        .unwrap();
    }
    let mut app = Driver::open(folder.path());
    app.click("Balance").click("Campaign");
    (folder, app)
}

#[test]
fn cards_are_reordered_by_dragging_and_each_move_is_undone() {
    let (folder, mut app) = campaign();
    let drag = |app: &mut Driver, from: &str, to: &str| {
        let [from, to] = [from, to].map(|name| app.rect(&format!("Open {name}")).center());
        app.pull(from, to);
        stems(folder.path())
    };
    assert_eq!(drag(&mut app, "C", "A"), "01-c 02-a 03-b");
    assert_eq!(drag(&mut app, "A", "B"), "01-c 02-b 03-a");
    assert_eq!(drag(&mut app, "B", "C"), "01-b 02-c 03-a");
    for _ in 0..3 {
        app.press(CTRL, Key::Z);
    }
    assert_eq!(stems(folder.path()), "01-a 02-b 03-c");
    assert_eq!(app.editor().prefs().tab, Tab::Campaign);
}

#[test]
fn a_click_opens_a_district_where_the_designer_was_and_no_key_edits_a_hidden_board() {
    let (_folder, mut app) = campaign();
    assert!(app.rect("Open B").width() > 250.0);
    assert!(!app.press(CTRL, Key::A).key(Key::Delete).is_modified());
    app.click("Open B");
    assert_eq!(
        (app.district().name.as_str(), app.editor().prefs().tab),
        ("B", Tab::Balance)
    );
    assert!(app.click("Campaign").key(Key::F5).shows("Steer to start"));
}

#[test]
fn the_target_is_set_dragged_saved_and_tuned_toward() {
    let (folder, mut app) = campaign();
    let saved = || Project::load(folder.path()).unwrap().target.to_string();
    app.click("Set a target");
    assert_eq!(saved(), "[85, 45]");
    app.fill("Target of B", "70").key(Key::Enter);
    assert_eq!(saved(), "[85, 70, 45]");
    let last = app.rect("Target point 3").center();
    app.pull(last, last + vec2(0.0, 400.0));
    assert_eq!(saved(), "[85, 70, 0]");
    let first = app.rect("Target point 1").center();
    let lower = first + vec2(0.0, 60.0);
    app.button(first, true, Modifiers::NONE)
        .event(Event::PointerMoved(lower));
    app.key(Key::Escape)
        .button(lower, false, Modifiers::NONE)
        .click("Campaign");
    assert_eq!(saved(), "[85, 70, 0]");
    app.click("Tune B to its target")
        .until_shown("cannot be met");
    assert!(app.district().name == "B" && app.shows("Tune to 70 %"));
    app.click("Campaign").click("Clear the target");
    assert_eq!(saved(), "[]");
}

#[test]
fn a_target_stretches_over_any_number_of_districts_and_a_bad_one_is_refused() {
    let curve = TargetCurve([90, 50, 70].map(Percent::from_steps).into());
    let along =
        |count| Vec::from_iter((0..count).map(|index| curve.at(index, count).unwrap().steps()));
    assert_eq!(
        [along(1), along(2), along(5)],
        [vec![90], vec![90, 70], vec![90, 70, 50, 60, 70]]
    );
    let error = Project::read("(target: [80, 140])").unwrap_err();
    assert!(error.cause.contains("target"), "{error}");
}
