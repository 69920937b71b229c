//! Fitting a skill to people's runs. Bots of a hidden skill stand in for the people.

use std::fs;

use burrow::analysis::Progress;
use burrow::analysis::bots::{Playtest, Skill};
use burrow::analysis::testers::{Basis, TesterRun, fit};
use burrow::district::{Dir, District, Rulebook};
use burrow::editor::starter;
use burrow::phone::text;
use burrow::play::{Campaign, Control, Stage};
use burrow::sim::Setup;
use oorandom::Rand32;

use crate::commands::{burrow, json};
use crate::phone::run_on;
use crate::support::{level, pick, project_of, sketch};

fn playtest(district: &District, skill: Skill) -> Playtest {
    Playtest::new(level(district), skill, Setup::default()).unwrap()
}

fn runs(district: &District, skill: Skill, count: u64) -> Vec<TesterRun> {
    let (playtest, level) = (playtest(district, skill), level(district));
    let play = |run| TesterRun::new(playtest.replay(run, &district.name), level.clone()).unwrap();
    (0..count).map(play).collect()
}

#[test]
fn a_hundred_runs_on_four_districts_predict_the_fifth() {
    let [known @ .., fifth] = starter::campaign();
    let hidden = Skill::new(0.33).unwrap();
    let played: Vec<_> = known.iter().flat_map(|it| runs(it, hidden, 25)).collect();
    let progress = Progress::default();
    let fit = fit(&played, &progress).unwrap();
    let [low, high] = fit.interval;
    assert!(
        low <= hidden && hidden <= high && high.value() - low.value() < 0.12,
        "{fit}"
    );
    assert_eq!(
        (fit.runs, fit.left_out.len(), fit.basis),
        (100, 4, Basis::Habits)
    );
    let rate = |skill| playtest(&fifth, skill).run(1500, &progress).rate().value();
    assert!((rate(fit.skill) - rate(hidden)).abs() <= 0.04, "{fit}");
}

#[test]
fn a_few_runs_of_unlike_testers_give_a_wide_interval() {
    let [junction, ..] = starter::campaign();
    let played: Vec<_> = [Skill::NOVICE, Skill::EXPERT]
        .into_iter()
        .flat_map(|it| runs(&junction, it, 3))
        .collect();
    let fit = fit(&played, &Progress::default()).unwrap();
    let [low, high] = fit.interval.map(Skill::value);
    assert!(high - low > 0.3 && fit.left_out_error().is_none(), "{fit}");
}

#[test]
fn someone_who_never_pauses_and_soon_dies_is_no_expert() {
    let [_, _, foundry, ..] = starter::campaign();
    let mut rng = Rand32::new(1);
    let mut rush = |seed| {
        let mut campaign = Campaign::new(Stage::new(&foundry, &Rulebook::default()), seed).unwrap();
        while campaign.session().game().outcome.is_none() {
            campaign.control(Control::Swipe(pick(&mut rng, &Dir::ALL)));
            campaign.advance(0.25);
        }
        TesterRun::new(campaign.run().replay(), level(&foundry)).unwrap()
    };
    let fit = fit(&[rush(1), rush(2)], &Progress::default()).unwrap();
    assert!(
        fit.basis == Basis::Outcomes && fit.skill < Skill::AVERAGE,
        "{fit}"
    );
}

#[test]
fn the_command_reads_replays_and_saved_runs_and_names_what_it_leaves_out() {
    let district = sketch("Poo.C ####. X....");
    let (folder, file) = project_of(&district);
    let home = folder.path();
    fs::create_dir(home.join("runs")).unwrap();
    let (status, report) = json(home, "testers . --json");
    assert_eq!((status, report["skill"].is_null()), (1, true));

    burrow(home, "playtest a.ron --runs 6 --replays runs");
    let older = text::write_run(&run_on(&sketch("PCX")));
    fs::write(home.join("runs/Sketch.run.txt"), older).unwrap();
    let (status, report) = json(home, "testers . runs --json");
    let row = &report["districts"][0];
    assert_eq!((status, &report["runs"]), (0, &7.into()));
    assert!(report["skill"].is_f64());
    assert_eq!([&row["runs"], &row["wins"], &row["older_runs"]], [6, 6, 1]);

    let (_, played) = json(home, "playtest a.ron --runs 1 --skill Testers --json");
    let named = |name: &str| name.parse::<Skill>().unwrap().value();
    let skill = played["skill"]
        .as_str()
        .map(named)
        .or(played["skill"].as_f64());
    assert_eq!(skill, report["skill"].as_f64());

    fs::write(file, burrow::format::ron::write(&sketch("P.CX"))).unwrap();
    fs::write(home.join("runs/cut.replay"), "Replay(").unwrap();
    let (status, _, errors) = burrow(home, "testers . runs");
    assert_eq!(status, 2);
    assert!(
        errors.contains("cut.replay:1:") && errors.contains("left out 6 replays"),
        "{errors}"
    );
}
