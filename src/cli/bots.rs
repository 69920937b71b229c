//! `burrow playtest` and `burrow tune`.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;
use serde_json::{Map, Value, json};

use super::progress::with_progress_bar;
use super::{Outcome, Status, args, districts_at, print_error, print_json};
use crate::analysis::bots::{
    self, Playtest, Proposal, Ranges, Skill, Tally, TuneError, TuneOptions,
};
use crate::analysis::{Severity, check};
use crate::district::{District, Grid};
use crate::editor::{conditions, write_district};
use crate::format::{self, Diagnostic, FileError, Format, Project, Storage, replay};
use crate::sim::{Level, Setup};

/// A district that the bots have played.
struct Played {
    district: District,
    skill: Skill,
    tally: Tally,
    /// Whether the district is free of errors.
    soundness: Status,
}

/// Why a district could not be played, or its runs kept.
struct Failure {
    status: Status,
    error: FileError,
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        Self {
            status: Status::Unreadable,
            error,
        }
    }
}

/// Runs `burrow playtest`.
pub fn playtest(args: &args::Playtest, out: &mut impl Write) -> Outcome {
    let skill = args.bot.skill(&args.path)?;
    let threads = args.threads.unwrap_or(0).into();
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()?;
    let mut worst = Status::Fine;
    let mut entries = Vec::new();
    for path in districts_at(&args.path)? {
        match pool.install(|| play(&path, skill, args)) {
            Ok(played) => {
                worst = worst.max(played.soundness);
                if args.json {
                    entries.push(entry(&path, &played, args));
                } else {
                    summarise(&path, &played, out)?;
                }
            }
            Err(Failure { status, error }) => {
                print_error(&error);
                entries.push(json!({"file": path.to_string_lossy(), "error": error.to_string()}));
                worst = worst.max(status);
            }
        }
    }
    match &entries[..] {
        _ if !args.json => {}
        [only] if !args.path.is_dir() => print_json(only, out)?,
        all => print_json(&all, out)?,
    }
    Ok(worst)
}

fn play(path: &Path, skill: Skill, args: &args::Playtest) -> Result<Played, Failure> {
    let (district, project) = format::open(path)?;
    let level = Arc::new(Level::new(&district, &project.book));
    let setup = Setup {
        seed: args.seed,
        ..Setup::default()
    };
    let playtest = Playtest::new(level, skill, setup).map_err(|cause| Failure {
        status: Status::Failed,
        error: Diagnostic::new(cause).in_file(path),
    })?;
    let soundness = warn_of_errors(path, &district, &project);
    let tally = with_progress_bar(&district.name, |progress| {
        progress.expect(args.runs);
        playtest.run(args.runs, progress)
    });
    if let Some(folder) = &args.replays {
        let series = format!("{}-{skill}-{}", format::stem(path), args.seed);
        let storage = Storage::default();
        let digits = (args.runs - 1).to_string().len();
        with_progress_bar("Replays", |progress| {
            progress.expect(args.runs);
            (0..args.runs).into_par_iter().try_for_each(|run| {
                let file = folder.join(format!("{series}-{run:0digits$}.{}", replay::EXTENSION));
                progress.advance(1);
                replay::save(&storage, &file, &playtest.replay(run, &district.name))
            })
        })?;
    }
    Ok(Played {
        district,
        skill,
        tally,
        soundness,
    })
}

fn warn_of_errors(path: &Path, district: &District, project: &Project) -> Status {
    let report = check(district, &project.book, conditions(project));
    for problem in &report.problems {
        if problem.severity == Severity::Error {
            print_error(format_args!(
                "{}: error[{}]: {}",
                path.display(),
                problem.code,
                problem.message
            ));
        }
    }
    Status::unless(report.count(Severity::Error) == 0)
}

fn entry(path: &Path, played: &Played, args: &args::Playtest) -> Value {
    let Played {
        district,
        skill,
        tally,
        ..
    } = played;
    let rows = |grid: &Grid<u64>| json!(grid.rows().collect::<Vec<_>>());
    let mut causes = Map::new();
    for (cause, runs) in tally.causes() {
        causes.insert(cause.to_owned(), runs.into());
    }
    json!({
        "file": path.to_string_lossy(),
        "name": district.name,
        "skill": skill,
        "seed": args.seed,
        "runs": tally.runs(),
        "wins": tally.wins,
        "usable": tally.is_usable(),
        "win_rate": tally.rate().value(),
        "win_rate_interval": tally.rate().interval(),
        "losses": tally.losses,
        "causes": causes,
        "run_length": tally.run_length(),
        "seconds_to_spare": &tally.spare[..=district.timer.get() as usize],
        "ticks": tally.ticks,
        "deaths": rows(&tally.deaths),
        "traffic": rows(&tally.traffic),
    })
}

fn summarise(path: &Path, played: &Played, out: &mut impl Write) -> io::Result<()> {
    let Played { skill, tally, .. } = played;
    let runs = format!("{} runs of {}", tally.runs(), played.district.name);
    let stuck = tally.losses.stuck;
    write!(out, "{}: ", path.display())?;
    if tally.is_usable() {
        writeln!(out, "the {skill} bot wins {} in {runs}", tally.rate())?;
    } else {
        writeln!(
            out,
            "no usable figure: the {skill} bot was stuck in {stuck} of {runs}, and won {}",
            tally.wins
        )?;
    }
    let causes = tally.causes().into_iter();
    list(
        "lost to",
        causes.map(|(cause, runs)| format!("{cause} {runs}")),
        out,
    )?;
    let deadliest = tally.deadliest().into_iter().take(4);
    list(
        "most deaths",
        deadliest.map(|(pos, deaths)| format!("{deaths} at {pos}")),
        out,
    )?;
    if let Some(length) = tally.run_length() {
        writeln!(out, "  a win takes: {length:.0} s")?;
    }
    if stuck > 0 && tally.is_usable() {
        writeln!(out, "  stuck: {stuck} runs, counted as lost")?;
    }
    out.flush()
}

/// Writes a labelled line, unless there are no items.
fn list(label: &str, items: impl Iterator<Item = String>, out: &mut impl Write) -> io::Result<()> {
    let items: Vec<String> = items.collect();
    if items.is_empty() {
        return Ok(());
    }
    writeln!(out, "  {label}: {}", items.join(", "))
}

/// Runs `burrow tune`.
pub fn tune(args: &args::Tune, out: &mut impl Write) -> Outcome {
    let skill = args.bot.skill(&args.file)?;
    if args.write && Format::of(&args.file)? != Format::Ron {
        let refusal = Diagnostic::new("--write changes only .ron files; convert this one first");
        return Err(refusal.in_file(&args.file).into());
    }
    let (district, project) = format::open(&args.file)?;
    let soundness = warn_of_errors(&args.file, &district, &project);
    let level = Level::new(&district, &project.book);
    let options = TuneOptions {
        wide: args.wide,
        lock_timer: args.lock_timer,
        lock_speed: args.lock_speed,
    };
    let tuned = with_progress_bar(&district.name, |progress| {
        bots::tune(
            &level,
            skill,
            args.target,
            Ranges::new(&level, options),
            progress,
        )
    });
    let proposal = match tuned {
        Ok(proposal) => proposal,
        Err(cause) => {
            let advice = match cause {
                TuneError::TimerTooShort { .. } | TuneError::Unwinnable => {
                    format!("; {}", next_step(skill, args))
                }
                // `suggest` needs the bots to play too.
                TuneError::CannotStart(_) | TuneError::Stuck { .. } | TuneError::Cancelled => {
                    String::new()
                }
            };
            print_error(format_args!("{}: {cause}{advice}", args.file.display()));
            return Ok(Status::Failed);
        }
    };
    print_proposal(&proposal, skill, args, out)?;
    if !proposal.is_met {
        print_error(format_args!(
            "{:.0} % cannot be met, and these values come nearest; {}",
            args.target * 100.0,
            next_step(skill, args)
        ));
    } else if args.write {
        // Read again, so that what was saved while the bots played is kept.
        let (mut district, project) = format::open(&args.file)?;
        district.timer = proposal.timer;
        district.enemy_speed = proposal.enemy_speed;
        write_district(
            &Storage::default(),
            &args.file,
            &district,
            &project,
            None,
            &args.file,
        )?;
    }
    Ok(soundness.max(Status::unless(proposal.is_met)))
}

/// What to try when the timer and the enemy speed cannot meet the target.
fn next_step(skill: Skill, args: &args::Tune) -> String {
    let wider = if args.wide { "" } else { "try --wide, or " };
    format!(
        "{wider}let `burrow suggest {} --target {} --skill {skill}` look for a change to the maze or its enemies",
        args.file.display(),
        args.target
    )
}

fn print_proposal(
    proposal: &Proposal,
    skill: Skill,
    args: &args::Tune,
    out: &mut impl Write,
) -> io::Result<()> {
    let Proposal {
        timer,
        enemy_speed,
        rate,
        ..
    } = proposal;
    if !args.json {
        return writeln!(
            out,
            "timer {timer}, enemy speed {enemy_speed}: the {skill} bot wins {rate} on fresh seeds"
        );
    }
    let entry = json!({
        "timer": timer,
        "enemy_speed": enemy_speed,
        "win_rate": rate.value(),
        "win_rate_interval": rate.interval(),
        "target": args.target,
        "met": proposal.is_met,
        "skill": skill,
    });
    print_json(&entry, out)
}
