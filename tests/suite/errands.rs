//! Commands whose slow part is done on another thread.

use std::assert_matches;
use std::fs;
use std::sync::mpsc;

use burrow::district::Timer;
use burrow::editor::{
    Command, EditCommand, Editor, FileCommand, ProjectCommand, Prompt, SessionCommand, Setting,
    starter,
};
use burrow::format::Operation;

use crate::desk::{Desk, on_disk, rewrite, stems};
use crate::support::project_of;

/// Gives a command without waiting for it, as the window does.
fn give(desk: &mut Desk, command: impl Into<Command>) {
    Editor::apply(desk, command);
}

fn give_timer(desk: &mut Desk, seconds: u16) {
    let timer = Setting::Timer(Timer::from_steps(seconds));
    give(desk, EditCommand::Set(desk.current().id(), timer));
}

/// Holds up every write until the sender is dropped.
fn slow_disk(desk: &Desk) -> mpsc::Sender<()> {
    let (sender, released) = mpsc::channel();
    desk.failures.set(move |_, _| released.recv().is_ok());
    sender
}

#[test]
fn commands_that_follow_an_opening_act_on_what_was_opened() {
    let (folder, _) = project_of(&starter::template());
    let mut desk = Desk::built_in(None);
    give(&mut desk, SessionCommand::OpenPath(folder.path().into()));
    give(&mut desk, ProjectCommand::RenameTo("Late".into()));
    assert!(desk.is_blocked());
    assert_eq!(desk.district().name, "Power Junction");
    desk.finish_commands();
    assert_eq!(
        (&*desk.district().name, &*stems(folder.path())),
        ("Late", "late")
    );
    assert!(!desk.is_blocked());
}

#[test]
fn editing_goes_on_during_an_export_and_a_change_to_the_files_waits() {
    let (folder, path) = project_of(&starter::template());
    fs::write(
        folder.path().join("project.ron"),
        "(export: (on_save: true))",
    )
    .unwrap();
    let mut desk = Desk::open(&path);
    let disk = slow_disk(&desk);
    give(&mut desk, FileCommand::Save);
    give_timer(&mut desk, 77);
    desk.poll();
    assert_eq!(desk.district().timer.steps(), 77);
    assert!(!desk.is_blocked());

    give(&mut desk, ProjectCommand::RenameTo("Late".into()));
    give_timer(&mut desk, 78);
    assert!(desk.is_blocked() && path.exists());
    assert_eq!(desk.district().timer.steps(), 77);
    drop(disk);
    desk.finish_commands();
    assert_eq!((desk.district().timer.steps(), &*desk.errors()), (78, ""));
    assert!(!path.exists());
    assert_eq!(
        fs::read_dir(folder.path().join("export")).unwrap().count(),
        1
    );
}

#[test]
fn a_save_is_not_undone_by_a_reading_that_began_before_it() {
    let (_folder, path) = project_of(&starter::template());
    let mut desk = Desk::open(&path);
    give(&mut desk, SessionCommand::Refresh);
    give_timer(&mut desk, 77);
    give(&mut desk, FileCommand::Save);
    desk.finish_commands();
    assert_eq!(on_disk(&path).timer.steps(), 77);
    assert_eq!((desk.district().timer.steps(), desk.steps()), (77, 1));
    assert!(!desk.current().document.is_modified());
}

#[test]
fn an_edit_made_while_a_changed_file_is_read_is_a_conflict_and_not_lost() {
    let (_folder, path) = project_of(&starter::template());
    let mut desk = Desk::open(&path);
    rewrite(&path, &desk.district().name, "Theirs");
    give(&mut desk, SessionCommand::Refresh);
    give_timer(&mut desk, 77);
    desk.finish_commands();
    assert_eq!(desk.district().timer.steps(), 77);
    assert_matches!(desk.prompt(), Some(Prompt::Conflict(_)));
}

#[test]
fn a_save_that_was_still_waiting_is_made_before_the_editor_ends() {
    let (_folder, path) = project_of(&starter::template());
    let mut desk = Desk::open(&path);
    give_timer(&mut desk, 77);
    give(&mut desk, FileCommand::Export);
    give(&mut desk, FileCommand::Save);
    desk.flush();
    assert_eq!(on_disk(&path).timer.steps(), 77);
}

#[test]
fn a_panic_in_an_export_is_an_error_and_later_commands_still_run() {
    let (_folder, path) = project_of(&starter::template());
    let mut desk = Desk::open(&path);
    desk.failures.set(|operation, _| {
        assert_ne!(operation, Operation::Write, "out of order");
        false
    });
    give(&mut desk, FileCommand::Export);
    give(&mut desk, ProjectCommand::NewDistrict);
    desk.finish_commands();
    assert!(desk.errors().contains("out of order"), "{}", desk.errors());
    assert_eq!(desk.workspace().districts().len(), 2);
}

#[test]
#[cfg(feature = "gui")]
fn a_click_on_the_old_project_does_not_land_on_the_one_that_is_opening() {
    use egui::{Event, Modifiers, PointerButton, RawInput};

    let (_old, old) = project_of(&starter::template());
    let (new, _) = project_of(&starter::template());
    let mut app = crate::driver::Driver::open(&old);
    let pos = app.point(3, 3);
    app.event(Event::PointerMoved(pos));
    let ctx = app.0.ctx.clone();
    // This frame is run with no poll before it, so that the opening cannot have finished.
    let window = app.0.state_mut();
    window.perform(&ctx, SessionCommand::OpenPath(new.path().into()));
    let click = |pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    let input = RawInput {
        events: vec![click(true), click(false)],
        ..RawInput::default()
    };
    let mut output = ctx.run_ui(input, |ui| {
        eframe::App::ui(window, ui, &mut eframe::Frame::_new_kittest())
    });
    output.textures_delta.clear();
    app.frames(4);
    assert!(
        app.editor()
            .workspace()
            .folder()
            .unwrap()
            .ends_with(new.path().file_name().unwrap())
    );
    assert!(!app.is_modified());
}
