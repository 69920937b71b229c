//! A project's list of districts: changed here, and by other programs.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use burrow::editor::{
    EditCommand, FileCommand, ProjectCommand, Prompt, Purpose, SessionCommand, Setting, starter,
};
use burrow::format::{self, Operation, Project, text};

use crate::desk::{ALT, Desk, on_disk, rewrite, stems};
use crate::formats::TEAM_PROJECT;
use crate::support::{campaign_folder, project_of, repository};

const SHIPPED: &str =
    "01-power-junction 02-coolant-rings 03-thermal-foundry 04-prism-transit 05-core-vault";
const SWAPPED: &str =
    "01-coolant-rings 02-power-junction 03-thermal-foundry 04-prism-transit 05-core-vault";

fn rename(folder: &Path, from: &str, to: &str) {
    fs::rename(folder.join(from), folder.join(to)).unwrap();
}

#[test]
fn districts_are_renamed_reordered_deleted_and_restored_as_files() {
    let folder = campaign_folder();
    let mut desk = Desk::open(folder.path());
    desk.apply(ProjectCommand::RenameTo("Coolant Rings".into()));
    desk.apply(ProjectCommand::MoveLater);
    assert!(stems(folder.path()).starts_with("01-coolant-rings 02-coolant-rings 03-thermal"));
    assert_eq!(desk.workspace().index(), 1);
    desk.apply(ProjectCommand::DeleteDistrict);
    assert!(stems(folder.path()).starts_with("01-coolant-rings 03-thermal"));
    desk.apply(ProjectCommand::RestoreDistrict);
    assert_eq!(
        (desk.workspace().index(), desk.steps(), desk.unsaved().len()),
        (1, 1, 1)
    );
    desk.apply(FileCommand::SaveAll);
    assert_eq!(
        on_disk(&folder.path().join("02-coolant-rings.ron")).layout,
        starter::campaign()[0].layout
    );
}

#[test]
fn undo_takes_back_a_reorder_an_import_a_rename_and_a_delete_in_their_turn() {
    let folder = campaign_folder();
    let mut desk = Desk::open(folder.path());
    let state = |desk: &Desk| {
        (
            stems(folder.path()),
            desk.workspace().districts().len(),
            Arc::clone(desk.district()),
        )
    };
    let pasted = text::for_chat(&starter::template(), &Default::default());
    let steps: [&dyn Fn(&mut Desk); 7] = [
        &|desk| desk.set_timer(50),
        &|desk| desk.apply(ProjectCommand::MoveLater),
        &|desk| desk.apply(ProjectCommand::RenameTo("Hub".into())),
        &|desk| desk.apply(ProjectCommand::DeleteDistrict),
        &|desk| desk.apply(EditCommand::PasteText(pasted.clone())),
        &|desk| desk.set_timer(60),
        &|desk| desk.apply(ProjectCommand::Duplicate),
    ];
    let mut states = vec![state(&desk)];
    for step in steps {
        step(&mut desk);
        assert_ne!(states.last(), Some(&state(&desk)));
        states.push(state(&desk));
    }
    for earlier in states.iter().rev().skip(1) {
        desk.apply(EditCommand::Undo);
        assert_eq!(state(&desk), *earlier);
    }
    for later in &states[1..] {
        desk.apply(EditCommand::Redo);
        assert_eq!(state(&desk), *later);
    }
}

#[test]
fn a_rename_that_fails_or_is_undone_leaves_even_a_nameless_file_as_it_was() {
    let folder = campaign_folder();
    rewrite(
        &folder.path().join("01-power-junction.ron"),
        "name: \"Power Junction\",",
        "",
    );
    let mut desk = Desk::open(folder.path());
    desk.failures.set(|_, _| true);
    desk.apply(ProjectCommand::RenameTo("Hub".into()));
    assert!(desk.unsaved().is_empty());
    desk.failures.clear();
    desk.apply(ProjectCommand::RenameTo("Hub".into()));
    desk.apply(EditCommand::Undo);
    assert_eq!(
        (desk.unsaved().len(), stems(folder.path())),
        (0, SHIPPED.into())
    );
    desk.apply(EditCommand::Redo);
    assert!(desk.district().name == "Hub" && stems(folder.path()).starts_with("01-hub"));
}

#[test]
fn a_paste_that_is_held_down_imports_once() {
    let mut desk = Desk::built_in(None);
    for _ in 0..15 {
        desk.apply(EditCommand::PasteText(text::for_chat(
            &starter::template(),
            &Default::default(),
        )));
    }
    assert_eq!(desk.workspace().districts().len(), 6);
}

#[test]
fn replays_follow_their_districts_names() {
    let folder = campaign_folder();
    let replays = folder.path().join("replays");
    fs::create_dir(&replays).unwrap();
    let name = "01-power-junction.replay";
    fs::copy(
        repository("districts/replays").join(name),
        replays.join(name),
    )
    .unwrap();
    let mut desk = Desk::open(folder.path());
    desk.apply(ProjectCommand::MoveLater);
    desk.apply(ProjectCommand::RenameTo("Hub".into()));
    assert_eq!(
        format::disk::list(&replays).unwrap(),
        [replays.join("02-hub.replay")]
    );
}

#[test]
fn a_reorder_that_fails_or_is_killed_at_any_point_ends_whole() {
    for namesakes in [false, true] {
        for is_killed in [false, true] {
            for allowed in 0..9 {
                let folder = campaign_folder();
                if namesakes {
                    rename(
                        folder.path(),
                        "02-coolant-rings.ron",
                        "02-power-junction.ron",
                    );
                }
                let before = stems(folder.path());
                let mut desk = Desk::open(folder.path());
                let mut changes = 0;
                desk.failures.set(move |_, _| {
                    changes += 1;
                    changes == allowed + 1 || (is_killed && changes > allowed)
                });
                desk.apply(ProjectCommand::MoveLater);
                if !is_killed && !desk.errors().is_empty() {
                    assert_eq!(stems(folder.path()), before);
                }
                let desk = Desk::open(folder.path());
                let after = stems(folder.path());
                assert!(after == before || after == SWAPPED, "{allowed}: {after}");
                let mut names: Vec<_> = desk.workspace().districts()[..2]
                    .iter()
                    .map(|it| &it.district().name)
                    .collect();
                names.sort();
                assert_eq!(names, ["Coolant Rings", "Power Junction"]);
                assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 5);
            }
        }
    }
}

#[test]
fn after_a_failed_delete_the_district_is_where_it_was() {
    for failing in [Operation::CreateFolder, Operation::Write, Operation::Rename] {
        let folder = campaign_folder();
        let mut desk = Desk::open(folder.path());
        desk.set_timer(50);
        desk.failures.set(move |operation, _| operation == failing);
        desk.apply(ProjectCommand::DeleteDistrict);
        assert_ne!(desk.errors(), "");
        desk.failures.clear();
        desk.apply(FileCommand::Save);
        assert_eq!(
            on_disk(&folder.path().join("01-power-junction.ron"))
                .timer
                .get(),
            50
        );
        assert!(!Desk::open(folder.path()).workspace().can_undelete());
    }
}

#[test]
fn a_deleted_district_comes_back_once_with_its_unsaved_edits_after_a_restart() {
    let folder = campaign_folder();
    let mut desk = Desk::open(folder.path());
    desk.set(Setting::Notes("Unsaved".into()));
    desk.apply(ProjectCommand::DeleteDistrict);
    let mut desk = Desk::open(folder.path());
    assert_eq!(desk.workspace().districts().len(), 4);
    desk.apply(ProjectCommand::RestoreDistrict);
    assert_eq!(
        (desk.district().notes.as_str(), stems(folder.path())),
        ("Unsaved", SHIPPED.into())
    );
    assert_eq!(
        on_disk(&folder.path().join("01-power-junction.ron")),
        starter::campaign()[0]
    );
    assert!(!desk.workspace().can_undelete());
}

#[test]
fn a_checkout_that_renames_and_removes_files_is_followed_and_never_written_back() {
    let folder = campaign_folder();
    let here = folder.path();
    let mut desk = Desk::open(here);
    desk.show(1);
    desk.set_timer(50);
    desk.show(4);
    rename(here, "01-power-junction.ron", "02-power-junction.ron");
    rename(here, "02-coolant-rings.ron", "01-rings.ron");
    rename(here, "03-thermal-foundry.ron", "03-forge.ron");
    rewrite(
        &here.join("03-forge.ron"),
        "District(",
        "// Moved.\nDistrict(",
    );
    fs::remove_file(here.join("05-core-vault.ron")).unwrap();
    desk.apply(FileCommand::SaveAll);
    assert_eq!(
        stems(here),
        "01-rings 02-power-junction 03-forge 04-prism-transit"
    );
    assert_eq!(on_disk(&here.join("01-rings.ron")).timer.get(), 50);
    desk.show(0);
    assert_eq!(
        (desk.workspace().districts().len(), desk.unsaved().len()),
        (4, 0)
    );
}

#[test]
fn a_reorder_in_a_second_editor_is_followed_even_between_namesakes() {
    let folder = campaign_folder();
    rename(
        folder.path(),
        "02-coolant-rings.ron",
        "02-power-junction.ron",
    );
    let mut desk = Desk::open(folder.path());
    desk.set_timer(50);
    Desk::open(folder.path()).apply(ProjectCommand::MoveLater);
    desk.apply(FileCommand::SaveAll);
    assert_eq!((desk.prompt(), desk.workspace().index()), (None, 1));
    let saved = on_disk(&folder.path().join("02-power-junction.ron"));
    assert_eq!(
        (saved.name.as_str(), saved.timer.get()),
        ("Power Junction", 50)
    );
}

#[test]
fn a_renamed_folder_is_followed_while_it_is_open_and_by_recovery() {
    let root = tempfile::tempdir().unwrap();
    let data = tempfile::tempdir().unwrap();
    fs::rename(campaign_folder().keep(), root.path().join("a")).unwrap();
    let mut desk = Desk::start(&root.path().join("a"), Some(data.path()));
    desk.set_timer(50);
    rename(root.path(), "a", "b");
    desk.apply(FileCommand::Save);
    assert_eq!(
        on_disk(&root.path().join("b/01-power-junction.ron"))
            .timer
            .get(),
        50
    );

    desk.set_timer(60);
    drop(desk);
    rename(root.path(), "b", "c");
    let mut desk = Desk::start(&root.path().join("c"), Some(data.path()));
    assert_eq!(desk.prompt(), Some(&Prompt::Recover));
    desk.apply(SessionCommand::Recover);
    desk.apply(FileCommand::SaveAll);
    assert_eq!(stems(&root.path().join("c")), SHIPPED);
    assert_eq!(
        on_disk(&root.path().join("c/01-power-junction.ron"))
            .timer
            .get(),
        60
    );
}

#[test]
fn a_tile_that_a_saved_file_uses_cannot_leave_the_project() {
    let folder = campaign_folder();
    let mut desk = Desk::open(folder.path());
    let set_project = |desk: &mut Desk, edited: Project| {
        let base = Arc::clone(desk.workspace().project());
        desk.apply(ProjectCommand::SetProject {
            base,
            edited: Box::new(edited.clone()),
        });
        **desk.workspace().project() == edited
    };
    assert!(set_project(&mut desk, Project::read(TEAM_PROJECT).unwrap()));
    desk.paint('q', ALT, &[(3, 3)]);
    desk.apply(FileCommand::Save);
    desk.apply(EditCommand::Undo);
    assert!(!set_project(&mut desk, Project::default()));
    desk.apply(FileCommand::Save);
    assert!(set_project(&mut desk, Project::default()));
    desk.apply(EditCommand::Redo);
    desk.apply(FileCommand::Save);
    desk.apply(FileCommand::Export);
    assert!(desk.errors().contains("no longer has the tile 'q'"));
    assert!(desk.current().document.is_modified() && !folder.path().join("export").exists());
}

#[test]
fn an_edit_leaves_no_delete_to_redo() {
    let folder = campaign_folder();
    let mut desk = Desk::open(folder.path());
    desk.apply(ProjectCommand::DeleteDistrict);
    desk.apply(EditCommand::Undo);
    desk.set_timer(77);
    desk.apply(EditCommand::Undo);
    desk.apply(EditCommand::Redo);
    assert_eq!(stems(folder.path()), SHIPPED);
    assert_eq!(desk.district().timer.to_string(), "77");
}

#[test]
fn undo_never_removes_a_new_district_that_was_saved() {
    let folder = campaign_folder();
    let mut desk = Desk::open(folder.path());
    desk.apply(ProjectCommand::Duplicate);
    desk.apply(FileCommand::Save);
    desk.apply(EditCommand::Undo);
    assert!(stems(folder.path()).ends_with("06-power-junction-copy"));
}

#[test]
fn no_reorder_or_undo_gives_two_files_one_number() {
    let folder = campaign_folder();
    let mut desk = Desk::open(folder.path());
    desk.apply(ProjectCommand::MoveLater);
    desk.show(2);
    desk.apply(ProjectCommand::MoveEarlier);
    let moved = stems(folder.path());
    desk.show(2);
    desk.apply(EditCommand::Undo);
    assert_eq!(stems(folder.path()), moved);

    fs::write(folder.path().join("01-coolant-rings.ron"), "<<<<<<< HEAD").unwrap();
    let mut desk = Desk::open(folder.path());
    desk.apply(ProjectCommand::MoveLater);
    assert_eq!(stems(folder.path()), moved);
    assert!(desk.errors().contains("mend it first"));
}

#[test]
fn recovered_work_goes_last_if_its_number_has_been_taken() {
    let (folder, data) = (campaign_folder(), tempfile::tempdir().unwrap());
    let mut desk = Desk::start(folder.path(), Some(data.path()));
    desk.set_timer(77);
    drop(desk);
    rename(
        folder.path(),
        "01-power-junction.ron",
        "02-power-junction.ron",
    );
    rename(
        folder.path(),
        "02-coolant-rings.ron",
        "01-coolant-rings.ron",
    );
    rewrite(
        &folder.path().join("02-power-junction.ron"),
        "Power Junction",
        "Junction",
    );

    let mut desk = Desk::start(folder.path(), Some(data.path()));
    desk.apply(SessionCommand::Recover);
    desk.apply(FileCommand::SaveAll);
    assert_eq!(stems(folder.path()), format!("{SWAPPED} 06-power-junction"));
}

#[test]
fn copies_that_were_never_edited_are_not_saved_into_a_project() {
    let folder = campaign_folder();
    let mut desk = Desk::built_in(None);
    desk.set_timer(77);
    desk.apply(FileCommand::UsePath(
        Purpose::ExportFolder,
        folder.path().into(),
    ));
    assert_eq!(stems(folder.path()), format!("{SHIPPED} 06-power-junction"));
    assert!(folder.path().join("export/districts.json").exists());

    let (folder, path) = project_of(&starter::template());
    let mut desk = Desk::open(&path);
    desk.apply(ProjectCommand::DeleteDistrict);
    desk.apply(EditCommand::Undo);
    desk.apply(FileCommand::SaveAll);
    assert_eq!(stems(folder.path()), format::stem(&path));
}

#[test]
fn a_dropped_tile_leaves_the_brush_and_never_stops_a_recovery() {
    let (folder, data) = (campaign_folder(), tempfile::tempdir().unwrap());
    let rules = folder.path().join("project.ron");
    fs::write(&rules, TEAM_PROJECT).unwrap();
    let mut desk = Desk::start(folder.path(), Some(data.path()));
    desk.set_timer(77);
    desk.paint('q', ALT, &[(3, 3)]);
    desk.apply(EditCommand::Undo);
    fs::remove_file(rules).unwrap();
    desk.apply(SessionCommand::Refresh);
    assert_eq!(desk.tools().brush().0, '#');
    desk.apply(EditCommand::Redo);
    let edited = Arc::clone(desk.district());
    drop(desk);

    let mut desk = Desk::start(folder.path(), Some(data.path()));
    desk.apply(SessionCommand::Recover);
    assert_eq!((desk.district(), desk.glyph(3, 3)), (&edited, 'q'));
}

#[test]
fn an_export_names_the_files_that_a_reorder_has_left_behind() {
    let folder = campaign_folder();
    let profile = "Project(export: (one_file: false))";
    fs::write(folder.path().join("project.ron"), profile).unwrap();
    let mut desk = Desk::open(folder.path());
    desk.apply(FileCommand::Export);
    assert!(!desk.news().contains("older"));
    desk.apply(ProjectCommand::MoveLater);
    desk.apply(FileCommand::Export);
    assert!(
        desk.news()
            .contains("older 01-power-junction, 02-coolant-rings")
    );
}
