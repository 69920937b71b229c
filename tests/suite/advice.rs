//! Causes, suggestions and briefs in the editor.

use std::assert_matches;
use std::sync::Arc;

use burrow::analysis::balance::{Aim, Brief, CauseKind, Suggestion};
use burrow::analysis::bots::Skill;
use burrow::district::Cells;
use burrow::editor::{
    AdviceCommand, BalanceView, BotCommand, EditCommand, GenerateCommand, Latest, OFFERED_MAZES,
    Search, Tab, Tool, ViewCommand,
};

use crate::desk::{Desk, PLAIN};
use crate::support::{at, campaign_folder};

fn foundry() -> (tempfile::TempDir, Desk) {
    let folder = campaign_folder();
    let desk = Desk::open(&folder.path().join("03-thermal-foundry.ron"));
    (folder, desk)
}

fn suggested(desk: &mut Desk, aim: Aim) -> Vec<Suggestion> {
    desk.apply(AdviceCommand::Suggest(aim));
    desk.settle();
    let search = desk.search().current().unwrap();
    assert!(matches!(search, Search::Finished(_)), "{search:?}");
    search.offers().to_vec()
}

#[test]
fn a_district_is_explained_only_while_that_is_shown_and_an_old_cause_plays_nothing() {
    let (_folder, mut desk) = foundry();
    desk.apply(ViewCommand::Tab(Tab::Balance));
    desk.settle();
    assert_matches!(desk.explanation(), Latest::Missing);
    desk.apply(BotCommand::ShowView(BalanceView::Why));
    desk.settle();
    let causes = &desk
        .explanation()
        .current()
        .unwrap()
        .as_ref()
        .unwrap()
        .causes;
    let timer = causes
        .iter()
        .position(|it| it.kind == CauseKind::Timer)
        .unwrap();
    let escape_begins = causes[timer].lost_run.as_ref().unwrap().watch_from;

    desk.apply(BotCommand::ShowSkill(Skill::EXPERT));
    desk.apply(AdviceCommand::WatchCause(timer));
    assert!(matches!(desk.explanation(), Latest::Outdated(_)) && desk.session().is_none());
    desk.apply(BotCommand::ShowSkill(Skill::AVERAGE));
    desk.apply(AdviceCommand::WatchCause(timer));
    assert_eq!(desk.session().unwrap().game().time, escape_begins);
}

#[test]
fn a_suggestion_is_one_step_and_the_others_wait_for_its_undoing() {
    let (_folder, mut desk) = foundry();
    let before = Arc::clone(desk.district());
    let offers = suggested(&mut desk, Aim::Easier);
    assert!(offers.len() > 1 && *desk.district() == before);
    for index in [0, 1] {
        desk.apply(AdviceCommand::ApplySuggestion(index));
        assert!(**desk.district() == offers[0].district && desk.steps() == 1);
    }
    desk.apply(EditCommand::Undo);
    assert!(*desk.district() == before);
    desk.apply(AdviceCommand::ApplySuggestion(1));
    assert!(**desk.district() == offers[1].district);
}

#[test]
fn locked_tiles_are_left_alone_and_a_new_lock_outdates_the_suggestions() {
    let (_folder, mut desk) = foundry();
    desk.using(Tool::Select, PLAIN, &[(0, 0), (20, 10)]);
    desk.apply(AdviceCommand::LockSelection);
    let locked = Cells::rectangle(at(0, 0), at(20, 10));
    let offers = suggested(&mut desk, Aim::Harder);
    assert!(!offers.is_empty() && offers.iter().all(|it| (it.tiles() & locked).is_empty()));

    desk.using(Tool::Select, PLAIN, &[(0, 11), (20, 20)]);
    desk.apply(AdviceCommand::LockSelection);
    desk.apply(AdviceCommand::ApplySuggestion(0));
    assert_eq!(desk.steps(), 0);
    assert_eq!(suggested(&mut desk, Aim::Harder), []);
}

#[test]
fn an_edit_or_a_switch_cancels_a_search() {
    let (_folder, mut desk) = foundry();
    let changes: [fn(&mut Desk); 2] = [|desk| desk.set_timer(50), |desk| desk.show(0)];
    for change in changes {
        let is_searching = |desk: &mut Desk| {
            desk.schedule(0..0);
            let advice = &desk.workspace().districts()[2].analyses.advice;
            advice.search_progress().is_some()
        };
        desk.apply(AdviceCommand::Suggest(Aim::Harder));
        assert!(is_searching(&mut desk));
        change(&mut desk);
        assert!(!is_searching(&mut desk));
    }
}

#[test]
fn a_brief_gives_districts_that_differ_and_none_is_taken_for_another_brief_s() {
    let mut desk = Desk::new();
    let brief = Brief::default();
    desk.apply(GenerateCommand::StartGenerating(Box::new(brief.clone())));
    desk.settle();
    let mazes = desk.generated(&brief).current().unwrap();
    let layouts: Vec<_> = mazes
        .iter()
        .flatten()
        .map(|it| &it.district.layout)
        .collect();
    assert_eq!(layouts.len(), OFFERED_MAZES);
    assert!(layouts.array_windows().all(|[a, b]| a != b));
    let harder = Brief {
        target: 0.3,
        ..brief
    };
    assert!(desk.generated(&harder).current().is_none());
}
