//! Faults that other editors' users have met, each tried through the real app.

use std::fs;
use std::path::Path;

use burrow::district::{District, Speed, Timer};
use burrow::editor::{SessionCommand, starter};
use burrow::format::{self, ron, text};
use burrow::gui::{App, Environment};
use burrow::sim::Outcome;
use eframe::App as _;
use egui::{Event, Key, Modifiers, ViewportCommand, ViewportId};
use egui_kittest::kittest::Queryable;

use crate::desk::on_disk;
use crate::driver::{CTRL, CTRL_ALT, CTRL_SHIFT, Driver};
use crate::support::project_of;
use crate::support::{campaign_folder, sketch};

fn with_timer(seconds: u16) -> String {
    ron::write(&District {
        timer: Timer::from_steps(seconds),
        ..starter::template()
    })
}

#[test]
fn a_timer_typed_without_enter_lands_in_the_right_district() {
    let folder = campaign_folder();
    let mut app = Driver::open(folder.path());
    app.click("Balance").fill("Timer", "45").press(CTRL, Key::S);
    assert_eq!(
        on_disk(&folder.path().join("01-power-junction.ron"))
            .timer
            .get(),
        45
    );
    app.fill("Timer", "46").key(Key::F5);
    assert_eq!(app.game().unwrap().level().timer.get(), 46);
    app.key(Key::Escape)
        .fill("Timer", "47")
        .press(CTRL, Key::PageDown)
        .frames(5);
    assert_eq!(
        (app.editor().workspace().index(), app.is_modified()),
        (1, false)
    );
    assert_eq!(
        app.editor().workspace().districts()[0]
            .district()
            .timer
            .get(),
        47
    );
}

#[test]
fn values_beyond_a_slider_s_range_are_kept() {
    let mut district = District {
        timer: Timer::MAX,
        enemy_speed: Speed::from_steps(277),
        ..starter::template()
    };
    (district.music.tempo, district.music.root) =
        (burrow::district::Tempo::MAX, "Cb0".parse().unwrap());
    district.objects.push(burrow::district::Object {
        name: "a\nb".into(),
        x: 1e9,
        y: 0.123_456,
    });
    let (_folder, path) = project_of(&district);
    let mut app = Driver::open(&path);
    app.click("Got it")
        .click("Campaign")
        .click("Campaign")
        .click("Balance")
        .click("Draw")
        .click("Text")
        .click("Settings");
    assert!(*app.district() == district && !app.is_modified() && app.steps() == 0);
}

#[test]
fn playing_to_any_end_changes_nothing() {
    let (_folder, path) = project_of(&District {
        timer: Timer::from_steps(1),
        ..sketch("hPCX")
    });
    let mut app = Driver::open(&path);
    let draft = app.click("Water").paint(5, 5).district().clone();
    for (key, frames, outcome) in [
        (Key::D, 40, Outcome::Won),
        (Key::A, 40, Outcome::OutOfLives),
        (Key::D, 4, Outcome::OutOfTime),
    ] {
        app.key(Key::F5)
            .hold(key, true)
            .frames(frames)
            .hold(key, false)
            .frames(80);
        assert_eq!(app.game().unwrap().outcome, Some(outcome));
        app.key(Key::Escape);
        assert!(*app.district() == draft && app.steps() == 1 && app.is_modified());
    }
}

#[test]
fn one_failed_write_of_save_all_is_named_and_stops_no_other() {
    let folder = campaign_folder();
    let files = format::district_files(folder.path()).unwrap();
    let mut app = Driver::open(folder.path());
    app.click("Balance");
    (0..3).for_each(|_| _ = app.fill("Timer", "50").press(CTRL, Key::PageDown));
    let mut permissions = files[1].metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&files[1], permissions).unwrap();
    assert!(
        app.press(CTRL_ALT, Key::S)
            .shows("02-coolant-rings.ron: cannot be written")
    );
    assert_eq!(
        [0, 1, 2].map(|index| on_disk(&files[index]).timer.get() == 50),
        [true, false, true]
    );
    assert_eq!(
        app.editor()
            .unsaved()
            .iter()
            .map(|it| it.name())
            .collect::<Vec<_>>(),
        ["Coolant Rings"]
    );
}

#[test]
fn a_folder_that_cannot_be_written_gives_a_lasting_error_and_save_as_works() {
    let ((folder, path), elsewhere) = (
        project_of(&starter::template()),
        tempfile::tempdir().unwrap(),
    );
    let mut app = Driver::open(&path);
    app.paint(1, 1);
    // Permissions do not stop an administrator, but a missing folder stops everyone.
    drop(folder);
    assert!(
        app.press(CTRL, Key::S)
            .frames(600)
            .shows("cannot be written")
            && app.is_modified()
    );
    app.press(CTRL_SHIFT, Key::S)
        .give_path(&elsewhere.path().join("safe"));
    assert!(on_disk(&elsewhere.path().join("safe.ron")) == *app.district() && !app.is_modified());
}

fn copies(data: &Path) -> usize {
    let editors = fs::read_dir(data.join("recovery"))
        .into_iter()
        .flatten()
        .flatten();
    editors
        .map(|editor| format::district_files(&editor.path()).unwrap().len())
        .sum()
}

#[test]
fn named_and_untitled_drafts_come_back_but_never_from_an_editor_that_still_runs() {
    let ((folder, path), data) = (
        project_of(&starter::template()),
        tempfile::tempdir().unwrap(),
    );
    let mut app = Driver::start(Some(&path), Some(data.path()));
    app.paint(1, 1)
        .press(CTRL, Key::N)
        .paint(2, 2)
        .until("two recovery copies", |_| copies(data.path()) == 2);
    assert!(!Driver::start(Some(folder.path()), Some(data.path())).shows("Restore unsaved work"));
    drop(app);

    let mut app = Driver::start(None, Some(data.path()));
    app.click("Restore");
    let drafts = |app: &Driver| {
        app.editor()
            .workspace()
            .districts()
            .iter()
            .filter(|it| it.document.is_modified())
            .map(|it| {
                (
                    it.document.path().is_some(),
                    it.district().layout.rows().nth(1).unwrap(),
                )
            })
            .collect::<Vec<_>>()
    };
    assert_eq!(
        drafts(&app),
        [(true, "##........X".into()), (false, "#.........X".into())]
    );
    assert_eq!(on_disk(&path), starter::template());
    app.press(CTRL_ALT, Key::S)
        .until("no recovery copies", |_| copies(data.path()) == 0);
}

#[test]
fn a_restored_draft_does_not_overwrite_what_was_saved_since() {
    let ((_folder, path), data) = (
        project_of(&starter::template()),
        tempfile::tempdir().unwrap(),
    );
    Driver::start(Some(&path), Some(data.path()))
        .paint(1, 1)
        .until("a copy", |_| copies(data.path()) == 1);
    fs::write(&path, with_timer(40)).unwrap();
    let mut app = Driver::start(None, Some(data.path()));
    app.click("Restore")
        .until_shown("has changed on disk")
        .click("Load the file");
    assert_eq!((app.district().timer.get(), app.glyph(1, 1)), (40, '.'));
    assert_eq!(app.press(CTRL, Key::Z).glyph(1, 1), '#');
}

#[test]
fn a_file_renamed_outside_is_exported_once() {
    let (folder, path) = project_of(&starter::template());
    let mut app = Driver::open(&path);
    fs::rename(&path, folder.path().join("renamed.ron")).unwrap();
    app.until_shown("renamed.ron").press(CTRL, Key::E);
    let exported = fs::read_to_string(folder.path().join("export/districts.json")).unwrap();
    assert_eq!(exported.matches("\"half\"").count(), 1);
}

#[test]
fn quitting_asks_about_text_that_does_not_read_yet() {
    let (_folder, path) = project_of(&starter::template());
    let mut app = Driver::open(&path);
    app.click("Text")
        .click("District text")
        .press(CTRL, Key::End)
        .text("#override 3 3 ");
    assert!(app.is_modified() && app.ask_to_close().shows("The Text tab has a fault"));
}

#[test]
fn quitting_or_leaving_with_unsaved_work_asks_first() {
    let ((_folder, path), other, data) = (
        project_of(&starter::template()),
        campaign_folder(),
        tempfile::tempdir().unwrap(),
    );
    let mut app = Driver::start(Some(&path), Some(data.path()));
    app.paint(1, 1);
    assert!(app.ask_to_close().shows("Save your changes?"));
    assert!(
        app.click("Cancel")
            .press(CTRL, Key::Q)
            .shows("Save your changes?")
    );
    app.click("Cancel")
        .press(CTRL_SHIFT, Key::O)
        .give_path(other.path())
        .click("Save and go on");
    assert!(app.district().name == "Power Junction" && on_disk(&path) != starter::template());
    app.paint(3, 3).press(CTRL, Key::Q).click("Discard");
    drop(app);
    assert_eq!(copies(data.path()), 0);
}

#[test]
fn a_file_rewritten_outside_reloads_asks_or_is_kept() {
    let (_folder, path) = project_of(&starter::template());
    let mut app = Driver::open(&path);
    fs::write(&path, with_timer(7)).unwrap();
    app.until("a reload", |app| app.district().timer.get() == 7);
    assert!(!app.is_modified() && app.press(CTRL, Key::Z).district().timer.get() == 36);

    fs::write(&path, with_timer(100)).unwrap();
    assert_eq!(
        app.until_shown("has changed on disk")
            .click("Load the file")
            .district()
            .timer
            .get(),
        100
    );

    fs::write(&path, &with_timer(9)[..200]).unwrap();
    app.until_shown("unreadable")
        .press(CTRL, Key::S)
        .click("Cancel");
    assert_eq!(
        (app.district().timer.get(), fs::read(&path).unwrap().len()),
        (100, 200)
    );

    fs::remove_file(&path).unwrap();
    app.until_shown("was deleted").press(CTRL, Key::S);
    assert_eq!(on_disk(&path).timer.get(), 100);
}

#[test]
fn saving_a_commented_crlf_file_changes_one_line_or_no_byte() {
    let (_folder, path) = project_of(&starter::template());
    let original = format!("\u{feff}// Mine.\n{}", with_timer(36))
        .replace("    half", "    /* rows */ half")
        .replace('\n', "\r\n");
    fs::write(&path, &original).unwrap();
    let mut app = Driver::open(&path);
    app.press(CTRL, Key::S);
    assert_eq!(fs::read_to_string(&path).unwrap(), original);
    app.paint(1, 1).press(CTRL, Key::S);
    assert_eq!(
        fs::read_to_string(&path).unwrap(),
        original.replace("#.........X", "##........X")
    );
}

#[test]
fn open_works_with_no_dialog_service_and_a_bad_file_loses_nothing() {
    let (folder, path) = project_of(&starter::template());
    let [bad, good] = ["bad.txt", "good.txt"].map(|name| folder.path().join(name));
    fs::write(&bad, "#timer 0").unwrap();
    fs::write(
        &good,
        text::write_native(&starter::campaign()[2], &Default::default()),
    )
    .unwrap();
    let mut app = Driver::open(&path);
    assert!(
        app.paint(1, 1)
            .press(CTRL, Key::O)
            .give_path(&bad)
            .shows("bad.txt:1:8: timer")
            && app.glyph(1, 1) == '#'
    );
    app.press(CTRL, Key::O).give_path(&good).press(CTRL, Key::S);
    assert!(
        on_disk(&folder.path().join("01-thermal-foundry.ron")) == starter::campaign()[2]
            && good.exists()
    );
}

#[test]
fn undo_in_mid_drag_with_a_floating_paste_or_across_an_import() {
    let (_folder, path) = project_of(&starter::template());
    let mut app = Driver::open(&path);
    let (from, to) = (app.paint(1, 1).point(3, 3), app.point(6, 3));
    app.button(from, true, Modifiers::NONE)
        .event(Event::PointerMoved(to))
        .press(CTRL, Key::Z)
        .button(to, false, Modifiers::NONE);
    assert_eq!((app.glyph(3, 3), app.glyph(1, 1)), ('.', '#'));
    app.key(Key::R)
        .drag((2, 2), (4, 4), Modifiers::NONE)
        .event(Event::Paste("hh".into()))
        .press(CTRL, Key::Z);
    assert!(
        !app.editor().tools().has_stamp()
            && app.editor().current().selection.is_empty()
            && app.steps() == 1
    );
    let (before, [.., vault]) = (app.district().clone(), starter::campaign());
    app.click("Text")
        .click("District text")
        .press(CTRL, Key::A)
        .event(Event::Paste(text::write_native(
            &vault,
            &Default::default(),
        )));
    assert_eq!(*app.district(), vault);
    assert_eq!(*app.press(CTRL, Key::Z).district(), before);
}

#[test]
fn shifted_shortcuts_do_only_their_own_thing() {
    let (_folder, path) = project_of(&starter::template());
    let mut app = Driver::open(&path);
    assert_eq!(
        app.paint(1, 1)
            .paint(2, 2)
            .press(CTRL, Key::Z)
            .press(CTRL_SHIFT, Key::Z)
            .steps(),
        2
    );
    assert!(
        app.press(CTRL_SHIFT, Key::S).shows("Save the district as")
            && on_disk(&path) == starter::template()
    );
}

#[test]
fn at_every_scale_tiles_are_whole_pixels_and_corners_and_controls_can_be_hit() {
    let (_folder, path) = project_of(&starter::template());
    let mut app = Driver::open(&path);
    app.click("Water");
    for _ in 0..5 {
        for (x, y) in [(0, 0), (20, 0), (0, 20), (20, 20)] {
            assert_eq!(app.drag((x, y), (x, y), Modifiers::ALT).glyph(x, y), '~');
            app.press(CTRL, Key::Z);
        }
        let corner =
            app.0.state().tile_rect(crate::support::at(7, 7)).min * app.0.ctx.pixels_per_point();
        assert!((corner - corner.round()).length() < 0.01);
        for control in [
            "Play",
            "One side",
            "Select same tile",
            "History",
            "Undo",
            "Campaign",
        ] {
            assert!(
                app.0
                    .ctx
                    .content_rect()
                    .contains_rect(app.0.get_by_label(control).rect()),
                "{control}"
            );
        }
        app.command("larger interface");
    }
    assert_eq!(app.0.ctx.zoom_factor(), 2.0);
}

fn key_event(key: Key, physical_key: Key, modifiers: Modifiers) -> Event {
    Event::Key {
        key,
        physical_key: Some(physical_key),
        pressed: true,
        repeat: false,
        modifiers,
    }
}

#[test]
fn tiled_s_deselect_deselects_and_saves_nothing() {
    let (_folder, path) = project_of(&starter::template());
    let mut app = Driver::open(&path);
    app.paint(1, 1)
        .press(CTRL, Key::A)
        .press(CTRL_SHIFT, Key::A);
    assert!(app.editor().current().selection.is_empty() && app.is_modified());
}

#[test]
fn on_colemak_steering_down_steers_and_does_not_restart() {
    let (_folder, path) = project_of(&sketch("P . C X"));
    let mut app = Driver::open(&path);
    app.key(Key::F5)
        .key(Key::Space)
        .frames(100)
        .event(key_event(Key::R, Key::S, Modifiers::NONE))
        .frames(60);
    let game = app.game().unwrap();
    assert!(game.outcome == Some(Outcome::Won) && game.time > 100);
}

#[test]
fn a_held_shortcut_repeats_only_if_that_is_harmless() {
    let (_folder, path) = project_of(&starter::template());
    let mut app = Driver::open(&path);
    app.paint(1, 1).paint(2, 2).paint(3, 3);
    for key in [Key::Z, Key::D] {
        // With no release between them, egui marks all but the first as repeats.
        for _ in 0..15 {
            app.event(key_event(key, key, CTRL));
        }
    }
    assert_eq!(
        (app.editor().workspace().districts().len(), app.glyph(1, 1)),
        (2, '.')
    );
}

#[test]
fn a_keyboard_stroke_ends_with_enter_whatever_the_mouse_does() {
    let (_folder, path) = project_of(&starter::template());
    let mut app = Driver::open(&path);
    let far = app.point(2, 2);
    app.key(Key::ArrowLeft)
        .hold(Key::Enter, true)
        .key(Key::ArrowLeft)
        .event(Event::PointerMoved(far))
        .hold(Key::Enter, false);
    assert!(app.editor().tools().drag().is_none());
    assert_eq!(
        ([app.glyph(8, 10), app.glyph(2, 2)], app.steps()),
        (['#', '.'], 1)
    );
}

#[test]
fn a_minimised_window_pauses_and_asks_before_it_closes() {
    let (_folder, path) = project_of(&starter::template());
    let ctx = egui::Context::default();
    let mut app = App::new(&ctx, Environment::default(), SessionCommand::Start(None));
    app.perform(&ctx, SessionCommand::OpenPath(path));
    app.perform(&ctx, burrow::editor::ProjectCommand::Duplicate);
    app.perform(&ctx, burrow::editor::PlayCommand::Play);
    app.perform(
        &ctx,
        burrow::editor::PlayCommand::Control(burrow::play::Control::Pause),
    );
    app.finish_commands();
    assert!(app.editor().soundtrack().is_some());
    let mut input = egui::RawInput::default();
    let window = input.viewports.entry(ViewportId::ROOT).or_default();
    window.minimized = Some(true);
    window.events.push(egui::ViewportEvent::Close);
    let output = ctx.run_logic(&input, |ctx| {
        app.logic(ctx, &mut eframe::Frame::_new_kittest())
    });
    let commands = &output.viewport_commands[&ViewportId::ROOT];
    assert!(
        commands.contains(&ViewportCommand::CancelClose)
            && commands.contains(&ViewportCommand::Minimized(false))
    );
    assert!(app.editor().prompt().is_some() && app.editor().soundtrack().is_none());
}

#[test]
fn edits_are_kept_over_a_changed_file_and_saved_over_a_broken_one() {
    let (_folder, path) = project_of(&starter::template());
    let mut app = Driver::open(&path);
    app.paint(1, 1);
    fs::write(&path, with_timer(7)).unwrap();
    app.until_shown("has changed on disk")
        .click("Keep my edits")
        .press(CTRL, Key::S);
    assert!(on_disk(&path) == *app.district() && app.district().timer.get() == 36);
    fs::write(&path, "<<<<<<< HEAD").unwrap();
    app.paint(2, 2).press(CTRL, Key::S).click("Overwrite it");
    assert!(on_disk(&path) == *app.district() && app.glyph(2, 2) == '#');
}

#[test]
fn there_is_no_verdict_while_the_rules_on_disk_do_not_read() {
    let folder = campaign_folder();
    let mut app = Driver::open(folder.path());
    app.until_shown("Winnable");
    fs::write(folder.path().join("project.ron"), "Project(rules: (").unwrap();
    assert!(
        !app.until_shown("project.ron is unreadable")
            .shows("Winnable")
    );
}

#[test]
fn a_form_with_changes_keeps_the_window_open() {
    let folder = campaign_folder();
    let mut app = Driver::open(folder.path());
    app.command("Project rules").click("Add a tile");
    assert!(app.ask_to_close().shows("Save or cancel this form"));
    assert!(app.click("Cancel").ask_to_close().editor().has_quit());
}
