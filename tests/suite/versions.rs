//! Baselines and variants.

use std::fs;

use burrow::analysis::bots::Skill;
use burrow::editor::{EditCommand, FileCommand, ProjectCommand, Tab, VersionCommand, ViewCommand};
use burrow::format::{self, ron};

use crate::desk::{Desk, rewrite};
use crate::formats::TEAM_PROJECT;
use crate::support::{campaign_folder, sketch};

fn variants(desk: &Desk) -> Vec<(String, u64)> {
    let variants = desk
        .current()
        .variants
        .iter()
        .map(|variant| variant.district());
    variants
        .map(|district| (district.name.clone(), district.timer.get()))
        .collect()
}

#[test]
fn changes_are_measured_from_the_baseline_once_one_is_pinned() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("a.ron"),
        ron::write(&sketch("PC..........X")),
    )
    .unwrap();
    let mut desk = Desk::open(folder.path());
    desk.apply(ViewCommand::Tab(Tab::Balance));
    let reference_after = |desk: &mut Desk, seconds| {
        desk.set_timer(seconds);
        desk.settle();
        let tallies = desk.current().reference_playtest();
        tallies.map(|tallies| tallies.of(Skill::EXPERT).unwrap().rate().value())
    };
    assert_eq!(reference_after(&mut desk, 30), None);
    desk.apply(VersionCommand::PinBaseline);
    assert_eq!(
        [1, 2].map(|seconds| reference_after(&mut desk, seconds)),
        [Some(1.0); 2]
    );
    desk.apply(VersionCommand::UnpinBaseline);
    assert_eq!(reference_after(&mut desk, 30), Some(0.0));
}

#[test]
fn a_variant_is_saved_with_the_project_follows_its_district_and_is_never_exported() {
    let folder = campaign_folder();
    let mut desk = Desk::open(folder.path());
    for seconds in [50, 60] {
        desk.set_timer(seconds);
        desk.apply(VersionCommand::KeepVariant("Slow".into()));
    }
    desk.set_timer(33);
    desk.apply(ProjectCommand::MoveLater);
    desk.apply(ProjectCommand::RenameTo("Hub".into()));
    desk.apply(FileCommand::Save);
    desk.apply(FileCommand::Export);
    let exported = fs::read_to_string(folder.path().join("export/districts.json")).unwrap();
    assert!(exported.matches("\"half\"").count() == 5 && !exported.contains("Slow"));

    let mut desk = Desk::open(folder.path());
    assert_eq!(
        (desk.workspace().districts().len(), variants(&desk)),
        (5, vec![])
    );
    desk.show(1);
    assert_eq!(
        variants(&desk),
        [("2 Slow".into(), 60), ("Slow".into(), 50)]
    );
}

#[test]
fn promoting_is_one_step_and_keeps_what_it_replaces() {
    let folder = campaign_folder();
    let mut desk = Desk::open(folder.path());
    desk.set_timer(50);
    desk.apply(VersionCommand::KeepVariant("Slow".into()));
    desk.set_timer(33);
    let slow = desk.current().variants[0].id();
    desk.apply(VersionCommand::PromoteVariant(slow));
    assert_eq!(
        (desk.district().name.as_str(), desk.district().timer.get()),
        ("Power Junction", 50)
    );
    assert_eq!(
        variants(&desk),
        [("Before Slow".into(), 33), ("Slow".into(), 50)]
    );
    desk.apply(EditCommand::Undo);
    assert_eq!(desk.district().timer.get(), 33);
    desk.apply(VersionCommand::DeleteVariant(slow));
    assert_eq!(variants(&desk).len(), 1);
    assert_eq!(
        format::district_files(&folder.path().join("variants/.trash"))
            .unwrap()
            .len(),
        1
    );
}

#[test]
fn a_variant_is_read_by_its_project_s_rules_and_a_damaged_one_is_named() {
    let folder = campaign_folder();
    fs::write(folder.path().join("project.ron"), TEAM_PROJECT).unwrap();
    Desk::open(folder.path()).apply(VersionCommand::KeepVariant("A".into()));
    let path = folder.path().join("variants/01-power-junction.a.ron");
    assert_eq!(format::open(&path).unwrap().1.book.rules.lives.get(), 5);
    rewrite(&path, "timer", "timr");
    assert!(
        Desk::open(folder.path()).current().unreadable_variants[0]
            .to_string()
            .contains("timr")
    );
}
