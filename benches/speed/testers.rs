//! How well the runs of a bot of hidden skill predict a district that it has not played.

use std::sync::Arc;
use std::time::Instant;

use burrow::analysis::Progress;
use burrow::analysis::bots::{Playtest, Skill};
use burrow::analysis::testers::{TesterRun, fit};
use burrow::district::Rulebook;
use burrow::editor::starter;
use burrow::sim::{Level, Setup};

const TRIALS: u64 = 20;
const RUNS_ON_EACH: u64 = 25;
/// The runs behind each win rate. With fewer, their own chance would be most of the error.
const RUNS_TO_COMPARE: u64 = 20_000;

pub fn run() {
    let districts = starter::campaign();
    let levels = (districts.each_ref()).map(|it| Arc::new(Level::new(it, &Rulebook::default())));
    let progress = Progress::default();
    let mut errors = Vec::new();
    let mut covered = 0;
    let mut seconds = 0.0;
    for trial in 0..TRIALS {
        let hidden = Skill::new((trial as f64 + 0.5) / TRIALS as f64).unwrap();
        // A seed draws a player, so each district has seeds of its own.
        let playtest = |index: usize, skill| {
            let setup = Setup {
                seed: 1000 + 10 * trial + index as u64,
                ..Setup::default()
            };
            Playtest::new(levels[index].clone(), skill, setup).unwrap()
        };
        let left_out = trial as usize % levels.len();
        let mut runs = Vec::new();
        for index in (0..levels.len()).filter(|&index| index != left_out) {
            let playtest = playtest(index, hidden);
            let replays = (0..RUNS_ON_EACH).map(|run| playtest.replay(run, &districts[index].name));
            runs.extend(
                replays.map(|replay| TesterRun::new(replay, levels[index].clone()).unwrap()),
            );
        }
        let start = Instant::now();
        let fit = fit(&runs, &progress).unwrap();
        seconds += start.elapsed().as_secs_f64();
        covered += u64::from(fit.interval[0] <= hidden && hidden <= fit.interval[1]);
        let rate = |skill| {
            playtest(left_out, skill)
                .run(RUNS_TO_COMPARE, &progress)
                .rate()
                .value()
        };
        let error = 100.0 * (rate(fit.skill) - rate(hidden));
        println!(
            "  {hidden:>7} was taken for {:>7}: {error:+.1} points on {}",
            fit.skill, districts[left_out].name
        );
        errors.push(error.abs());
    }
    errors.sort_by(f64::total_cmp);
    println!(
        "A district left out is predicted to {:.1} points (worst {:.1}); {covered} of {TRIALS} intervals hold the skill; a fit takes {:.1} s",
        errors[errors.len() / 2],
        errors[errors.len() - 1],
        seconds / TRIALS as f64
    );
}
