//! The editor's side of playing on a phone.

use std::fs;

use burrow::analysis::bots::Skill;
use burrow::district::{Dir, District};
use burrow::editor::{
    BotCommand, EditCommand, FileCommand, Heat, PhoneCommand, PlayCommand, Purpose, SessionCommand,
    Tab, ViewCommand,
};
use burrow::format::Project;
use burrow::phone::text;
use burrow::play::{Control, Run, Stage};
use burrow::sim::Outcome;

use crate::commands::burrow;
use crate::desk::{Desk, PLAIN};
use crate::phone::{request, run_on, served_stages};
use crate::support::{at, project_of, sketch};

fn desk_on(district: &District) -> (tempfile::TempDir, Desk) {
    let (folder, file) = project_of(district);
    (folder, Desk::open(&file))
}

fn send(desk: &mut Desk, path: &str, run: &Run) {
    let link = desk.room().unwrap().link();
    assert_eq!(request(link, "POST", path, &text::write_run(run)).0, 200);
    desk.settle();
}

fn play_for(desk: &mut Desk, quarters: usize) {
    for _ in 0..quarters {
        desk.apply(PlayCommand::Advance(0.25));
    }
}

#[test]
fn the_phone_follows_unsaved_edits_and_its_runs_are_watched_kept_and_marked() {
    let district = sketch("P...CX");
    let (folder, mut desk) = desk_on(&district);
    assert!(desk.room().is_none());
    desk.apply(PhoneCommand::PlayOnPhone);

    let whole = run_on(&district);
    let mut begun = whole.clone();
    begun.inputs.truncate(20);
    send(&mut desk, "live", &begun);
    desk.apply(PhoneCommand::WatchLive(whole.seed));
    play_for(&mut desk, 2);
    assert_eq!(desk.session().unwrap().game().time, 20);
    send(&mut desk, "run", &whole);
    play_for(&mut desk, 4);
    assert_eq!(desk.session().unwrap().game().outcome, Some(Outcome::Won));
    assert_eq!(desk.room().unwrap().live_runs().count(), 0);
    assert_eq!(desk.tester_runs().current.len(), 1);

    desk.paint('#', PLAIN, &[(2, 0)]);
    desk.settle();
    let served = request(desk.room().unwrap().link(), "GET", "districts", "").1;
    assert_eq!(served_stages(&served)[0].glyphs[at(2, 0)].0, '#');
    let older = desk.tester_runs().older[0].path.clone();
    assert!(older.starts_with(folder.path().canonicalize().unwrap().join("runs")));
    desk.apply(PhoneCommand::WatchTester(older, whole.seed));
    play_for(&mut desk, 5);
    assert_eq!(desk.session().unwrap().game().outcome, Some(Outcome::Won));

    desk.apply(PlayCommand::Control(Control::Restart));
    desk.apply(PlayCommand::Control(Control::Press(Dir::Right)));
    play_for(&mut desk, 5);
    assert_eq!(desk.session().unwrap().game().pip.at, at(1, 0));
    desk.apply(PhoneCommand::PlayOnPhone);
    assert!(desk.room().is_none());
}

#[test]
fn runs_that_are_pasted_or_dropped_are_kept_and_their_deaths_mapped() {
    let district = sketch("PhCX");
    let (folder, mut desk) = desk_on(&district);
    let mut run = run_on(&district);
    let message = format!(
        "Died twice! {} Bye. burrow-run:AAAA.",
        text::write_run(&run)
    );
    desk.apply(EditCommand::PasteText(message));
    assert_eq!(desk.news(), "Added 1 run, on Sketch.");
    assert!(desk.errors().contains("damaged or cut short"));

    run.seed += 1;
    let file = folder.path().join("Sketch.run.txt");
    fs::write(&file, text::write_run(&run)).unwrap();
    desk.apply(FileCommand::UsePath(Purpose::Open, file));
    desk.apply(BotCommand::ShowHeat(Heat::Deaths));
    desk.settle();
    assert_eq!(desk.workspace().districts().len(), 1);
    assert_eq!(desk.mapped_testers().unwrap().deaths[at(1, 0)], 2);
    assert_eq!(desk.mapped_runs().current().unwrap().runs(), 500);
    desk.paint('#', PLAIN, &[(1, 0)]);
    assert_eq!(
        (desk.session().unwrap().game().setup.seed, desk.steps()),
        (7, 0)
    );
}

#[test]
fn the_testers_skill_can_be_chosen_and_follows_their_runs() {
    let (folder, mut desk) = desk_on(&sketch(
        "Po#ooo#ooo #o#o#o#o#o #ooo#ooo#C ####o###oX ####oooooo",
    ));
    let add_runs = |desk: &mut Desk, skill| {
        burrow(
            folder.path(),
            &format!("playtest a.ron --runs 30 --skill {skill} --replays runs"),
        );
        desk.apply(SessionCommand::Refresh);
        desk.apply(ViewCommand::Tab(Tab::Balance));
        desk.settle();
        desk.testers().fit().unwrap().skill
    };
    let first = add_runs(&mut desk, 0.25);
    assert!(first < Skill::AVERAGE);
    desk.apply(BotCommand::ShowSkill(first));
    let second = add_runs(&mut desk, 1.0);
    assert!(second > first);
    assert_eq!(desk.bots().skill, second);
    assert_eq!(desk.win_rate().unwrap().out_of, 500);
}

#[test]
fn the_page_is_exported_with_unsaved_edits_and_a_link_waits_for_its_address() {
    let (folder, mut desk) = desk_on(&sketch("P.CX"));
    desk.paint('o', PLAIN, &[(1, 0)]);
    desk.apply(PhoneCommand::CopyLink);
    assert!(desk.news().contains("give its address"));
    desk.apply(PhoneCommand::SetPageAddress(
        "https://example.org/p ".into(),
    ));
    assert_eq!(
        Project::load(folder.path()).unwrap().profile.page,
        "https://example.org/p"
    );
    desk.apply(PhoneCommand::CopyLink);
    let link = desk.copied();
    let code = link.strip_prefix("https://example.org/p#").unwrap();
    let linked = Stage::unpack_all(&text::decode(code).unwrap()).unwrap();
    assert_eq!(linked[0].glyphs[at(1, 0)].0, 'o');

    for purpose in [Purpose::SavePage, Purpose::SaveCopy] {
        let page = folder.path().join(format!("{purpose}.html"));
        desk.apply(FileCommand::UsePath(purpose, page.clone()));
        assert!(fs::read_to_string(page).unwrap().contains(code));
    }
}
