//! The import dialog.

use burrow::editor::starter;
use egui::{Event, Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;

use super::imports::{base, grid, sample, text_of};
use crate::driver::{CTRL, Driver};
use crate::support::project_of;

#[test]
fn the_dialog_marks_its_guesses_and_its_verdict_follows_the_table() {
    let (_folder, path) = project_of(&starter::template());
    let mut app = Driver::open(&path);
    app.event(Event::Paste(text_of("x-walls.txt"))).frames(3);
    assert!(
        app.shows("Import Pasted, 21 x 21")
            && app.shows("214 cells")
            && app.shows("guess: the border")
    );
    app.click("Meaning of ' '")
        .click("#  Wall")
        .click("Meaning of 'P'")
        .click("#  Wall");
    app.until_shown("Not winnable");
    app.click("Meaning of 'P'")
        .click("P  Spawn")
        .click("Meaning of ' '")
        .click("o  Seed");
    app.click("Import");
    assert_eq!(app.district().layout, base().layout);
}

#[test]
fn dragging_places_and_crops_a_maze() {
    let (_folder, path) = project_of(&starter::template());
    let mut app = Driver::open(&path);
    app.press(CTRL, Key::O)
        .give_path(&sample("small-7x5.txt"))
        .frames(3);
    assert!(app.shows("7 columns on the left"));
    let from = app.0.get_by_label("Import preview").rect().center();
    let to = from - vec2(8.0, 6.0) * 17.0;
    app.button(from, true, Modifiers::NONE)
        .event(Event::PointerMoved(to))
        .button(to, false, Modifiers::NONE);
    assert!(app.shows("Cut 1 column on the left (5 Wall)"));
    app.click("Import");
    assert_eq!(grid(app.district())[5], "..P..################");
}
