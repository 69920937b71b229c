//! Writing files, and keeping unsaved work, when things go wrong.

use std::assert_matches;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use burrow::district::{District, Stepped};
use burrow::editor::{
    CloseReason, EditCommand, ExternalChange, FileCommand, ProjectCommand, Prompt, Purpose,
    Resolution, SessionCommand, Setting, starter, write_district,
};
use burrow::format::slug;
use burrow::format::{self, Operation, Project, Storage, ron};

use crate::desk::{Desk, Failures, PLAIN, on_disk, rewrite, stems};
use crate::support::{campaign_folder, repository};

const FIRST: &str = "01-power-junction.ron";

fn recovery_copies(data: &Path) -> Vec<PathBuf> {
    let editors = fs::read_dir(data.join("recovery"))
        .into_iter()
        .flatten()
        .flatten();
    editors
        .flat_map(|editor| format::district_files(&editor.path()).unwrap())
        .collect()
}

fn set_lives(desk: &mut Desk, base: Arc<Project>, lives: u16) {
    let mut edited = Box::new(Project::clone(&base));
    edited.book.rules.lives = Stepped::from_steps(lives);
    desk.apply(ProjectCommand::SetProject { base, edited });
}

fn answer_conflict(desk: &mut Desk, resolution: Resolution) {
    let Some(&Prompt::Conflict(id)) = desk.prompt() else {
        panic!("no conflict: {:?}", desk.prompt())
    };
    desk.apply(FileCommand::Resolve(id, resolution));
}

#[cfg(unix)]
#[test]
fn saving_follows_links_and_keeps_permissions_owner_and_group() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
    let folder = tempfile::tempdir().unwrap();
    let [real, soft] = ["real", "soft"].map(|name| folder.path().join(name));
    fs::write(&real, "old").unwrap();
    fs::set_permissions(&real, PermissionsExt::from_mode(0o640)).unwrap();
    // Only an administrator can give it away. For anyone else it stays their own.
    _ = chown(&real, Some(1234), Some(5678));
    let before = real.metadata().unwrap();
    symlink("real", &soft).unwrap();
    Storage::default().save(&soft, b"new").unwrap();
    let after = real.metadata().unwrap();
    assert!(soft.is_symlink() && fs::read(&real).unwrap() == b"new");
    assert_eq!(
        (after.mode(), after.uid(), after.gid()),
        (before.mode(), before.uid(), before.gid())
    );

    fs::set_permissions(&real, PermissionsExt::from_mode(0o440)).unwrap();
    let error = Storage::default().save(&real, b"no").unwrap_err();
    assert!(error.to_string().contains("read-only"));
    assert_eq!(fs::read(&real).unwrap(), b"new");
}

#[test]
fn a_failed_write_leaves_even_a_hard_linked_file_whole_and_no_temporary_one() {
    let folder = tempfile::tempdir().unwrap();
    let [real, hard] = ["real", "hard"].map(|name| folder.path().join(name));
    fs::write(&real, "old").unwrap();
    fs::hard_link(&real, &hard).unwrap();
    let failures = Failures::default();
    failures.set(|_, _| true);
    assert!(failures.storage().save(&real, b"new").is_err());
    assert_eq!(fs::read(&real).unwrap(), b"old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    Storage::default().save(&real, b"new").unwrap();
    assert_eq!(
        [real, hard].map(|path| fs::read_to_string(path).unwrap()),
        ["new", "old"]
    );
}

#[test]
fn a_killed_writer_s_temporary_file_is_swept_and_a_live_one_s_is_not() {
    let folder = campaign_folder();
    let [dead, live] =
        [".burrow-new-dead", ".burrow-new-live"].map(|name| folder.path().join(name));
    fs::write(&dead, "half").unwrap();
    fs::write(&live, "half").unwrap();
    let writer = fs::File::options().write(true).open(&live).unwrap();
    writer.lock().unwrap();
    Desk::open(folder.path());
    assert_eq!([dead.exists(), live.exists()], [false, true]);
}

#[test]
fn nothing_is_written_that_is_too_large_to_read_again() {
    let folder = tempfile::tempdir().unwrap();
    let district = District {
        notes: "x".repeat(1 << 20),
        ..starter::template()
    };
    for name in ["a.ron", "a.txt", "a.json", "a.tmx"] {
        let path = folder.path().join(name);
        let written = write_district(
            &Storage::default(),
            &path,
            &district,
            &Project::default(),
            None,
            &path,
        );
        assert!(
            written.unwrap_err().to_string().contains("limit of 1 MiB"),
            "{name}"
        );
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_comment_is_back_in_its_place_when_a_saved_change_is_undone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.ron");
    let original = fs::read_to_string(repository("tests/faults/override-comment.ron")).unwrap();
    fs::write(&path, &original).unwrap();
    let mut desk = Desk::open(&path);
    desk.apply(EditCommand::RestoreMirror);
    desk.apply(FileCommand::Save);
    assert!(on_disk(&path).layout.overrides.is_empty());
    desk.apply(EditCommand::Undo);
    desk.apply(FileCommand::Save);
    assert_eq!(fs::read_to_string(&path).unwrap(), original);
}

#[test]
fn a_failed_save_shows_its_error_until_the_district_is_saved_somewhere() {
    let folder = campaign_folder();
    let mut desk = Desk::open(folder.path());
    desk.set_timer(50);
    desk.failures.set(|_, path| path.ends_with(FIRST));
    desk.apply(FileCommand::Save);
    assert!(desk.errors().contains("cannot be written") && desk.current().document.is_modified());
    desk.apply(FileCommand::UsePath(
        Purpose::SaveAs,
        folder.path().join("safe.ron"),
    ));
    assert_eq!(desk.errors(), "");
    assert_eq!(on_disk(&folder.path().join("safe.ron")).timer.get(), 50);
}

#[test]
fn a_conflict_is_settled_by_keeping_the_edits_or_overwriting_a_broken_file() {
    let folder = campaign_folder();
    let path = folder.path().join(FIRST);
    let mut desk = Desk::open(&path);
    desk.set_timer(50);
    rewrite(&path, "tempo: 112", "tempo: 90");
    desk.apply(FileCommand::Save);
    assert_eq!(on_disk(&path).music.tempo.get(), 90);
    answer_conflict(&mut desk, Resolution::KeepMine);
    desk.apply(FileCommand::Save);
    assert_eq!(on_disk(&path), **desk.district());

    desk.set_timer(51);
    rewrite(&path, "timer", "<<<<<<< HEAD\ntimer");
    desk.apply(FileCommand::Save);
    assert_matches!(
        desk.current().document.external_change(),
        Some(ExternalChange::Unreadable(_))
    );
    answer_conflict(&mut desk, Resolution::Overwrite);
    assert_eq!(on_disk(&path).timer.get(), 51);
    assert!(fs::read_to_string(&path).unwrap().contains("//"));
}

#[test]
fn typing_that_does_not_read_outlasts_a_stroke_a_save_and_a_crash() {
    let folder = campaign_folder();
    let data = tempfile::tempdir().unwrap();
    let mut desk = Desk::start(folder.path(), Some(data.path()));
    let text = |desk: &Desk| desk.current().text(desk.workspace().legend());
    let typed = text(&desk) + "#override 3 3 ";
    desk.apply(EditCommand::Type(typed.clone()));
    desk.paint('~', PLAIN, &[(3, 1)]);
    desk.apply(FileCommand::Save);
    assert!(desk.news().contains("does not read yet"));
    desk.apply(SessionCommand::SaveAndClose(CloseReason::Quit));
    assert!(!desk.has_quit() && desk.errors().contains("Text tab"));
    drop(desk);

    let mut desk = Desk::start(folder.path(), Some(data.path()));
    desk.apply(SessionCommand::Recover);
    assert_eq!((text(&desk), desk.glyph(3, 1)), (typed.clone(), '~'));
    desk.apply(EditCommand::Type(typed + "~"));
    assert_eq!((desk.glyph(3, 3), desk.glyph(3, 1)), ('~', '~'));
    desk.apply(EditCommand::Undo);
    desk.apply(EditCommand::RevertText);
    assert!(desk.unsaved().is_empty());
}

#[test]
fn saving_the_rules_keeps_an_outside_change_or_asks_if_they_clash() {
    let folder = campaign_folder();
    let path = folder.path().join("project.ron");
    let mut desk = Desk::open(folder.path());
    let base = Arc::clone(desk.workspace().project());
    fs::write(&path, "(rules: (grace: 7)) // Theirs.\n").unwrap();
    set_lives(&mut desk, base, 5);
    let rules = Project::open(&path).unwrap().book.rules;
    assert_eq!((rules.lives.get(), rules.grace.get()), (5, 7));
    assert!(fs::read_to_string(&path).unwrap().contains("// Theirs."));

    for (resolution, theirs, kept) in [(Resolution::TakeTheirs, 6, 6), (Resolution::KeepMine, 7, 2)]
    {
        let base = Arc::clone(desk.workspace().project());
        fs::write(&path, format!("(rules: (lives: {theirs}))")).unwrap();
        set_lives(&mut desk, base, 2);
        assert_eq!(Project::open(&path).unwrap().book.rules.lives.get(), theirs);
        answer_conflict(&mut desk, resolution);
        assert_eq!(Project::open(&path).unwrap().book.rules.lives.get(), kept);
        assert_eq!(desk.workspace().project().book.rules.lives.get(), kept);
    }
}

#[test]
fn the_project_s_file_is_read_in_any_case_and_two_are_refused() {
    let folder = campaign_folder();
    fs::write(folder.path().join("Project.RON"), "(rules: (lives: 5))").unwrap();
    assert_eq!(
        Project::load(folder.path()).unwrap().book.rules.lives.get(),
        5
    );
    if fs::File::create_new(folder.path().join("project.ron")).is_ok() {
        assert!(
            Project::load(folder.path())
                .unwrap_err()
                .to_string()
                .contains("keep one")
        );
    }
}

#[test]
fn with_no_folder_edited_rules_and_deleted_districts_are_asked_about_and_recovered() {
    let data = tempfile::tempdir().unwrap();
    let mut desk = Desk::built_in(Some(data.path()));
    set_lives(&mut desk, Arc::default(), 5);
    desk.apply(SessionCommand::DismissPrompt);
    desk.set_timer(50);
    desk.apply(ProjectCommand::DeleteDistrict);
    desk.apply(SessionCommand::Quit);
    assert_eq!(
        (desk.prompt(), desk.unsaved().len()),
        (Some(&Prompt::Unsaved(CloseReason::Quit)), 2)
    );
    drop(desk);

    let mut desk = Desk::start(&data.path().join("missing.ron"), Some(data.path()));
    desk.apply(SessionCommand::Recover);
    assert_eq!(desk.workspace().project().book.rules.lives.get(), 5);
    assert_eq!(
        (
            desk.district().timer.get(),
            desk.workspace().districts().len()
        ),
        (50, 5)
    );

    let folder = tempfile::tempdir().unwrap();
    desk.apply(ProjectCommand::DeleteDistrict);
    desk.apply(FileCommand::UsePath(
        Purpose::SaveFolder(Some(CloseReason::Quit)),
        folder.path().into(),
    ));
    assert!(desk.has_quit(), "{}", desk.errors());
    let mut desk = Desk::open(folder.path());
    desk.apply(ProjectCommand::RestoreDistrict);
    assert_eq!(
        (
            desk.district().timer.get(),
            desk.workspace().project().book.rules.lives.get()
        ),
        (50, 5)
    );
}

#[test]
fn a_recovery_copy_that_failed_is_tried_again_and_a_damaged_one_is_named() {
    let folder = campaign_folder();
    let data = tempfile::tempdir().unwrap();
    let mut desk = Desk::start(folder.path(), Some(data.path()));
    desk.failures
        .set(|operation, _| operation == Operation::Write);
    desk.set_timer(50);
    desk.flush();
    desk.poll();
    assert!(desk.errors().contains("cannot be written") && recovery_copies(data.path()).is_empty());
    desk.failures.clear();
    // No further edit or flush: the retry comes by itself.
    for _ in 0..3000 {
        desk.poll();
        if desk.errors().is_empty() {
            break;
        }
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    let [copy] = &recovery_copies(data.path())[..] else {
        panic!("there should be one copy")
    };
    drop(desk);

    rewrite(copy, "(", "");
    let mut desk = Desk::start(folder.path(), Some(data.path()));
    assert_eq!(desk.prompt(), Some(&Prompt::Recover));
    desk.apply(SessionCommand::Recover);
    desk.flush();
    assert!(desk.errors().contains("is damaged") && copy.exists());
}

#[test]
fn work_from_two_projects_goes_back_to_each() {
    let folders = [campaign_folder(), campaign_folder()];
    let data = tempfile::tempdir().unwrap();
    for (folder, seconds) in folders.iter().zip([50, 60]) {
        let mut desk = Desk::start(folder.path(), Some(data.path()));
        desk.apply(SessionCommand::DismissPrompt);
        desk.set_timer(seconds);
    }
    let mut desk = Desk::start(folders[0].path(), Some(data.path()));
    desk.apply(SessionCommand::Recover);
    assert_eq!((desk.district().timer.get(), desk.unsaved().len()), (50, 1));
    desk.apply(FileCommand::SaveAll);
    desk.flush();
    desk.apply(SessionCommand::OpenPath(folders[1].path().into()));
    desk.apply(SessionCommand::Recover);
    assert_eq!(
        (
            desk.district().timer.get(),
            desk.workspace().districts().len()
        ),
        (60, 5)
    );
}

#[test]
fn a_blocks_level_has_conflicts_and_recovery_as_a_district_does() {
    let folder = tempfile::tempdir().unwrap();
    let data = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.txt");
    fs::write(&path, "V\r\n").unwrap();
    let start = || {
        let mut desk = Desk::built_in(Some(data.path()));
        desk.apply(SessionCommand::StartBlocks(path.clone()));
        desk
    };
    start().apply(EditCommand::Type("V\nR\n".into()));
    fs::write(&path, "G\r\n").unwrap();
    let mut desk = start();
    desk.apply(SessionCommand::Recover);
    answer_conflict(&mut desk, Resolution::KeepMine);
    desk.apply(FileCommand::Save);
    assert_eq!(fs::read_to_string(&path).unwrap(), "V\r\nR\r\n");
}

#[test]
fn an_export_reads_the_disk_and_refuses_what_the_command_refuses() {
    let folder = tempfile::tempdir().unwrap();
    let exported = folder.path().join("export/districts.json");
    let mut desk = Desk::open(folder.path());
    desk.apply(FileCommand::Export);
    assert!(desk.errors().contains("holds no .ron districts") && !exported.exists());

    for number in 0..40 {
        fs::write(
            folder.path().join(format!("{number:02}.ron")),
            ron::write(&starter::template()),
        )
        .unwrap();
    }
    let mut desk = Desk::open(folder.path());
    let last = folder.path().join("39.ron");
    let time = last.metadata().unwrap().modified().unwrap();
    rewrite(&last, "timer: 36", "timer: 77");
    fs::File::options()
        .write(true)
        .open(&last)
        .unwrap()
        .set_modified(time)
        .unwrap();
    desk.set(Setting::Notes("</script>".into()));
    desk.apply(FileCommand::Export);
    let before = fs::read_to_string(&exported).unwrap();
    assert!(before.contains("\"timer\": 77") && before.contains("<\\/script>"));

    rewrite(&last, "timer", "<<<<<<< HEAD\ntimer");
    desk.apply(FileCommand::Export);
    assert!(desk.errors().contains("39.ron:"), "{}", desk.errors());
    rewrite(&last, "<<<<<<< HEAD\n", "hazards: (vent: (on: 3.0)), ");
    fs::write(
        folder.path().join("project.ron"),
        "(export: (global_timing: true))",
    )
    .unwrap();
    desk.apply(FileCommand::Export);
    assert!(
        desk.errors()
            .contains("39.ron: the game's hazard timing is global")
    );
    assert_eq!(fs::read_to_string(&exported).unwrap(), before);
}

#[test]
fn no_district_gets_a_file_name_that_a_system_reserves() {
    assert_eq!(
        ["Aux", "COM1", "Project", "Aux room", "?"].map(slug),
        [
            "aux-district",
            "com1-district",
            "project-district",
            "aux-room",
            "district"
        ]
    );
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("01-Vault.ron"),
        ron::write(&starter::template()),
    )
    .unwrap();
    Desk::open(folder.path()).apply(ProjectCommand::RenameTo("Vault".into()));
    assert_eq!(stems(folder.path()), "01-vault");
}
