//! Background work, and what the editor says of its results.

use std::assert_matches;
use std::fs;
use std::sync::mpsc;

use burrow::analysis::Verdict;
use burrow::analysis::bots::{Playtest, Skill};
use burrow::editor::{
    BotCommand, EditCommand, FileCommand, Heat, Job, JobPanic, Latest, PlayCommand, ProjectCommand,
    Purpose, Tab, ToolCommand, ViewCommand, Waker,
};
use burrow::format::{Storage, replay, ron};
use burrow::sim::{Outcome, Replay, Setup};

use crate::desk::{Desk, PLAIN};
use crate::support::{at, level, repository, sketch};

fn finish<T: Send + 'static>(job: &mut Job<u32, T>) -> Result<(), JobPanic> {
    while job.progress().is_some() {
        job.poll()?;
        std::thread::yield_now();
    }
    Ok(())
}

fn verdict(desk: &Desk) -> Latest<&Verdict> {
    desk.current()
        .analyses
        .findings()
        .map(|findings| &findings.report.verdict)
}

fn desk_on(rows: &str) -> (tempfile::TempDir, Desk) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.ron"), ron::write(&sketch(rows))).unwrap();
    let desk = Desk::open(folder.path());
    (folder, desk)
}

#[test]
fn a_result_is_current_only_for_its_own_key_and_a_new_key_cancels_the_old_work() {
    let mut job = Job::default();
    let (started, has_started) = mpsc::channel();
    job.request(&1, &Waker::default(), move |key, worker| {
        started.send(()).unwrap();
        while !worker.progress().is_cancelled() {
            std::thread::yield_now();
        }
        worker.send(key);
    });
    has_started.recv().unwrap();
    job.request(&2, &Waker::default(), |key, worker| worker.send(key));
    finish(&mut job).unwrap();
    assert_eq!(
        [job.get(&2), job.get(&1)],
        [Latest::Current(&2), Latest::Outdated(&2)]
    );
    assert_eq!(job.previous(), None);
}

#[test]
fn a_panic_in_a_job_is_an_error_and_not_a_normal_end() {
    let mut job = Job::<u32, ()>::default();
    job.request(&1, &Waker::default(), |_, _| panic!("out of range"));
    assert!(
        finish(&mut job)
            .unwrap_err()
            .to_string()
            .contains("out of range")
    );
}

#[test]
fn a_verdict_is_outdated_from_the_first_tile_of_a_stroke_and_outlasts_a_switch() {
    let mut desk = Desk::new();
    desk.settle();
    assert_matches!(verdict(&desk), Latest::Current(Verdict::Winnable(_)));
    desk.apply(ToolCommand::Press(at(1, 17), PLAIN));
    assert_matches!(verdict(&desk), Latest::Outdated(_));
    desk.apply(ToolCommand::DragTo(at(10, 17)));
    desk.settle();
    desk.apply(ToolCommand::Release);
    desk.apply(ProjectCommand::PreviousDistrict);
    desk.settle();
    desk.apply(ProjectCommand::NextDistrict);
    assert_eq!(verdict(&desk), Latest::Current(&Verdict::Unwinnable));

    // A fix for what was on the board a moment ago is not applied.
    desk.set_timer(33);
    desk.apply(EditCommand::ApplyFix { problem: 0, fix: 0 });
    assert_eq!((desk.district().timer.get(), desk.steps()), (33, 2));
    desk.settle();
    desk.apply(EditCommand::ApplyFix { problem: 0, fix: 0 });
    assert_eq!((desk.district().timer.get(), desk.steps()), (33, 3));
}

#[test]
fn the_solution_is_shown_with_its_enemies_as_soon_as_it_is_found() {
    let mut desk = Desk::open(&repository("districts/05-core-vault.ron"));
    desk.apply(PlayCommand::WatchSolution);
    desk.settle();
    for _ in 0..4000 {
        desk.apply(PlayCommand::Advance(0.25));
    }
    let game = desk.session().unwrap().game();
    assert_eq!((game.outcome, game.lives), (Some(Outcome::Won), 3));
    assert!(!game.enemies.is_empty());
}

#[test]
fn the_playtest_and_campaign_tabs_share_one_result() {
    let (_folder, mut desk) = desk_on("P.hh.oC.hX");
    desk.apply(ViewCommand::Tab(Tab::Campaign));
    desk.settle();
    let rate = desk.shown_runs().current().unwrap().rate();
    desk.apply(ViewCommand::Tab(Tab::Playtest));
    desk.schedule(0..0);
    assert!(desk.current().analyses.playtest_progress().is_none());
    assert_eq!(desk.shown_runs().current().unwrap().rate(), rate);
}

#[test]
fn testers_runs_count_only_if_they_are_real_and_on_the_district_as_it_is() {
    let (folder, mut desk) = desk_on("P.CX");
    let district = level(desk.district());
    let win = Playtest::new(district, Skill::EXPERT, Setup::default())
        .unwrap()
        .replay(0, "Sketch");
    let with = |setup| Replay {
        setup,
        ..win.clone()
    };
    let runs = [
        win.clone(),
        with(Setup {
            enemies: false,
            ..win.setup
        }),
        with(Setup {
            mortal: false,
            ..win.setup
        }),
    ];
    for (index, run) in runs.iter().enumerate() {
        replay::save(
            &Storage::default(),
            &folder.path().join(format!("{index}.replay")),
            run,
        )
        .unwrap();
    }
    desk.apply(ViewCommand::Tab(Tab::Playtest));
    desk.apply(FileCommand::UsePath(
        Purpose::TesterReplays,
        folder.path().into(),
    ));
    let runs = |desk: &Desk| {
        let runs = desk.tester_runs();
        (runs.tally.map(|tally| tally.runs()), runs.older.len())
    };
    desk.settle();
    assert!(desk.news().starts_with("Added 1 run. Left out 2 replays"));
    assert_eq!(runs(&desk), (Some(1), 0));
    desk.paint('#', PLAIN, &[(1, 0)]);
    assert_eq!(runs(&desk), (None, 1));
    desk.apply(EditCommand::Undo);
    desk.settle();
    assert_eq!(runs(&desk), (Some(1), 0));
}

#[test]
fn on_the_deaths_map_a_click_shows_a_death_and_a_stroke_paints() {
    let (_folder, mut desk) = desk_on("P..W..W..W..CX");
    desk.apply(ViewCommand::Tab(Tab::Balance));
    desk.apply(BotCommand::ShowHeat(Heat::Deaths));
    desk.settle();
    let x = desk.shown_runs().current().unwrap().deadliest()[0].0.x();
    desk.paint('~', PLAIN, &[(x, 0)]);
    assert_eq!((desk.session().is_some(), desk.steps()), (true, 0));
    desk.apply(ToolCommand::Cancel);
    desk.drag(PLAIN, &[(x, 0), (x, 2)]);
    assert_eq!((desk.session().is_some(), desk.steps()), (false, 1));
}
