//! `burrow testers`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Value, json};

use super::phone::{home, runs_folder};
use super::progress::with_progress_bar;
use super::{Outcome, Status, args, districts_at, no_answer, print_error, print_json};
use crate::analysis::bots::{Playtest, Rate, Skill};
use crate::analysis::count;
use crate::analysis::testers::{Basis, Figures, Fit, fit};
use crate::format::{self, Diagnostic, FileError, Storage};
use crate::phone::{Archive, Loaded};
use crate::play::Stage;
use crate::sim::{Rating, Setup};

/// The runs of the fitted bot behind each prediction.
const PREDICTION_RUNS: u64 = 2000;
const NO_RUNS: &str = "holds no finished run of these districts, so there is no skill to fit";

/// A district, with what the testers did on it and what their bot does.
struct Row {
    file: PathBuf,
    name: String,
    figures: Figures,
    older_runs: usize,
    predicted: Option<Rate>,
}

/// A project's districts and its testers' runs.
struct Study {
    districts: Vec<(PathBuf, Arc<Stage>)>,
    loaded: Loaded,
    fit: Option<Fit>,
}

impl Study {
    fn new(project: &Path, runs: &Path) -> Result<Self, FileError> {
        let mut districts = Vec::new();
        for file in districts_at(project)? {
            let (district, project) = format::open(&file)?;
            districts.push((file, Arc::new(Stage::new(&district, &project.book))));
        }
        let stages: Vec<_> = districts.iter().map(|it| Arc::clone(&it.1)).collect();
        let loaded = Archive::new(runs.to_owned(), Storage::default()).load(&stages)?;
        for error in &loaded.unreadable {
            print_error(error);
        }
        if let [first, ..] = &loaded.strays[..] {
            print_error(format_args!(
                "left out {}, such as {}: not played from the spawn, with enemies, on a district that is known",
                count(loaded.strays.len(), "replay"),
                first.display()
            ));
        }
        let runs = loaded.runs.iter().map(|kept| &kept.run);
        let fit = with_progress_bar("Fitting", |progress| fit(runs, progress));
        Ok(Self {
            districts,
            loaded,
            fit,
        })
    }

    fn row(&self, file: &Path, stage: &Stage) -> Row {
        let (current, older) = self.loaded.of_district(&stage.name, &stage.level);
        let predict = |fit: &Fit| {
            let playtest =
                Playtest::new(Arc::clone(&stage.level), fit.skill, Setup::default()).ok()?;
            let tally = with_progress_bar(&stage.name, |progress| {
                progress.expect(PREDICTION_RUNS);
                playtest.run(PREDICTION_RUNS, progress)
            });
            tally.is_usable().then(|| tally.rate())
        };
        Row {
            file: file.to_owned(),
            name: stage.name.clone(),
            figures: Figures::of(current.iter().map(|kept| &kept.run)),
            older_runs: older.len(),
            predicted: self.fit.as_ref().and_then(predict),
        }
    }
}

/// The skill of the testers of the project that a district or a folder is in.
pub fn skill(path: &Path) -> Result<Skill, FileError> {
    let runs = runs_folder(path);
    let fit = Study::new(home(path), &runs)?.fit;
    let fit = fit.ok_or_else(|| Diagnostic::new(NO_RUNS).in_file(&runs))?;
    Ok(fit.skill)
}

/// Runs `burrow testers`.
pub fn run(args: &args::Testers, out: &mut impl Write) -> Outcome {
    let runs = args
        .runs
        .clone()
        .unwrap_or_else(|| runs_folder(&args.project));
    let study = Study::new(&args.project, &runs)?;
    let rows: Vec<Row> = (study.districts.iter())
        .map(|(file, stage)| study.row(file, stage))
        .collect();
    let fit = study.fit.as_ref();
    if args.json {
        print_json(&report(&rows, fit), out)?;
    } else {
        summarise(&rows, fit, out)?;
    }
    Ok(match fit {
        _ if !study.loaded.unreadable.is_empty() => Status::Unreadable,
        None => no_answer(&runs, NO_RUNS),
        Some(_) => Status::Fine,
    })
}

fn report(rows: &[Row], fit: Option<&Fit>) -> Value {
    let district = |row: &Row| {
        let Figures { rate, .. } = row.figures;
        let played = Some(rate).filter(|rate| rate.out_of > 0);
        let left_out = fit.and_then(|fit| fit.left_out.iter().find(|it| it.district == row.name));
        let ratings = Rating::ALL.map(|rating| rating.name().replace(' ', "_"));
        json!({
            "file": row.file.to_string_lossy(),
            "name": row.name,
            "runs": rate.out_of,
            "wins": rate.wins,
            "win_rate": played.map(Rate::value),
            "win_rate_interval": played.map(Rate::interval),
            "run_length": row.figures.run_length(),
            "deaths": row.figures.deaths,
            "given_up": row.figures.given_up,
            "older_runs": row.older_runs,
            "ratings": Value::from_iter(ratings.into_iter().zip(row.figures.ratings)),
            "predicted_win_rate": row.predicted.map(Rate::value),
            "left_out": left_out.map(|it| json!({"predicted": it.predicted, "observed": it.observed.value()})),
        })
    };
    json!({
        "skill": fit.map(|fit| fit.skill.value()),
        "skill_interval": fit.map(|fit| fit.interval.map(Skill::value)),
        "runs": fit.map_or(0, |fit| fit.runs),
        "outcomes_only": fit.map(|fit| fit.basis == Basis::Outcomes),
    "left_out_error": fit.and_then(Fit::left_out_error),
        "districts": Value::from_iter(rows.iter().map(district)),
    })
}

fn summarise(rows: &[Row], fit: Option<&Fit>, out: &mut impl Write) -> io::Result<()> {
    for row in rows {
        writeln!(out, "{}: {}", row.file.display(), row.figures)?;
        if row.older_runs > 0 {
            writeln!(out, "  {} on older versions", count(row.older_runs, "run"))?;
        }
        if let Some(rate) = row.predicted {
            writeln!(out, "  a bot of their skill wins {rate}")?;
        }
    }
    fit.map_or(Ok(()), |fit| writeln!(out, "{fit}"))
}
