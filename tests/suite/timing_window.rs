//! Timing hazards with the pointer and the keyboard.

use burrow::district::{Cells, Glyph};
use burrow::editor::{ToolCommand, starter};
use egui::{Event, Key, Modifiers, Pos2, vec2};
use tempfile::TempDir;

use crate::driver::{CTRL, Driver};
use crate::support::at;
use crate::support::project_of;
use crate::timing::offsets;

/// The template with vents from (3, 3) to (5, 3), and the vent brush in hand.
fn three_vents() -> (TempDir, Driver) {
    let (folder, path) = project_of(&starter::template());
    let mut app = Driver::open(&path);
    let ctx = app.0.ctx.clone();
    app.0
        .state_mut()
        .perform(&ctx, ToolCommand::TakeBrush(Glyph('h')));
    app.drag((3, 3), (5, 3), Modifiers::NONE);
    (folder, app)
}

/// Presses at a point, and moves right in four goes without letting go.
fn pull(app: &mut Driver, from: Pos2, points: f32) -> Pos2 {
    app.button(from, true, Modifiers::NONE);
    for share in [0.25, 0.5, 0.75, 1.0] {
        app.event(Event::PointerMoved(from + vec2(points * share, 0.0)));
    }
    from + vec2(points, 0.0)
}

#[test]
fn a_clicked_vent_is_timed_in_its_card_and_compared() {
    let (_folder, mut app) = three_vents();
    app.press(CTRL, Key::S).command("compare with the saved");
    assert!(!app.shows("Rhythm offset"));
    assert!(app.paint(4, 3).frames(2).shows("Vent at (4, 3)"));
    app.click("Rhythm on").key(Key::Enter);
    assert!(!app.is_modified());
    app.fill("Rhythm offset", "1.8").key(Key::Enter);
    assert_eq!(offsets(app.district(), 3), [0, 18, 0, 0, 18, 0]);
    assert!(app.shows("0 tiles changed, 2 retimed"));

    let steps = app.steps();
    let field = app.rect("Rhythm offset").center();
    let end = pull(&mut app, field, 40.0);
    app.button(end, false, Modifiers::NONE);
    assert!(offsets(app.district(), 3)[1] > 20);
    assert_eq!(app.steps(), steps + 1);
    app.click("Offset: follow the district");
    assert!(!app.is_modified());
}

#[test]
fn a_wave_is_made_hovered_and_dragged_on_the_timeline() {
    let (_folder, mut app) = three_vents();
    app.key(Key::R)
        .drag((3, 3), (5, 3), Modifiers::NONE)
        .frames(2)
        .click("Make a wave");
    assert_eq!(offsets(app.district(), 3)[..3], [0, 28, 26]);
    let vent = app.point(4, 3);
    assert!(
        app.event(Event::PointerMoved(vent))
            .shows("offset 2.8  ·  a gap of")
    );

    app.click("Timeline");
    let second = app.rect("Playhead").width() / 6.0;
    let span = Pos2::new(
        app.rect("Playhead").left() + 0.7 * second,
        app.rect("Lane of Vent (4, 3)").center().y,
    );
    let steps = app.steps();
    let end = pull(&mut app, span, second);
    assert_eq!(offsets(app.district(), 3)[..3], [0, 18, 26]);
    app.key(Key::Escape).button(end, false, Modifiers::NONE);
    assert_eq!(app.steps(), steps);
    let end = pull(&mut app, span, second);
    app.button(end, false, Modifiers::NONE);
    assert_eq!(offsets(app.district(), 3), [0, 18, 26, 26, 18, 0]);
    assert_eq!(app.steps(), steps + 1);
    app.click("Lane of Vent (5, 3)");
    assert_eq!(
        app.editor().selected_hazards(),
        Cells::from_iter([at(5, 3), at(15, 3)])
    );
}

#[test]
fn the_window_repaints_only_while_the_hazards_run() {
    let (_folder, mut app) = three_vents();
    app.paint(4, 3)
        .press(CTRL, Key::Num7)
        .event(Event::PointerGone);
    app.until("the check", |app| !app.editor().is_busy());
    app.key(Key::H).frames(60);
    assert!(app.editor().hazard_clock().time() >= Some(60));
    assert!(app.0.ctx.has_requested_repaint());
    app.key(Key::H)
        .until("an idle window", |app| !app.0.ctx.has_requested_repaint());
    assert!(!app.frames(30).0.ctx.has_requested_repaint());
}
