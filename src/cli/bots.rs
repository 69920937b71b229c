//! `burrow playtest` and `burrow tune`.

use std::io::{IsTerminal, Write};
use std::path::Path;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Map, Value, json};

use super::{Outcome, Status, args, districts_at, print_error, print_json};
use crate::analysis::Progress;
use crate::analysis::bots::{self, Playtest, Ranges, Tally, TuneOptions};
use crate::analysis::{Severity, check};
use crate::district::{District, Grid};
use crate::editor::{conditions, write_district};
use crate::format::{self, Diagnostic, Format, Project, Storage};
use crate::sim::{Level, Setup};

pub fn playtest(args: &args::Playtest, out: &mut impl Write) -> Outcome {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(args.threads.unwrap_or(0).into())
        .build()?;
    let (mut worst, mut entries) = (Status::Fine, Vec::new());
    for path in districts_at(&args.path)? {
        let played = format::open(&path)
            .map_err(|error| (Status::Unreadable, error))
            .and_then(|(district, project)| {
                let level = Arc::new(Level::new(&district, &project.book));
                let playtest = Playtest::new(
                    level,
                    args.skill,
                    Setup {
                        seed: args.seed,
                        ..Setup::default()
                    },
                );
                let playtest = playtest
                    .map_err(|cause| (Status::Failed, Diagnostic::new(cause).in_file(&path)))?;
                worst = worst.max(warn_of_errors(&path, &district, &project));
                let tally = with_progress_bar(&district.name, |progress| {
                    progress.expect(args.runs);
                    pool.install(|| playtest.run(args.runs, progress))
                });
                Ok((district, tally))
            });
        match played {
            Ok((district, tally)) if args.json => {
                entries.push(entry(&path, &district, args, &tally))
            }
            Ok((district, tally)) => summarise(&path, &district, args, &tally, out)?,
            Err((status, error)) => {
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

fn warn_of_errors(path: &Path, district: &District, project: &Project) -> Status {
    let report = check(district, &project.book, conditions(project));
    for problem in report
        .problems
        .iter()
        .filter(|problem| problem.severity == Severity::Error)
    {
        print_error(format_args!(
            "{}: error[{}]: {}",
            path.display(),
            problem.code,
            problem.message
        ));
    }
    Status::unless(report.count(Severity::Error) == 0)
}

fn entry(path: &Path, district: &District, args: &args::Playtest, tally: &Tally) -> Value {
    let rows = |grid: &Grid<u64>| json!(grid.rows().collect::<Vec<_>>());
    json!({
        "file": path.to_string_lossy(),
        "name": district.name,
        "skill": args.skill,
        "seed": args.seed,
        "runs": tally.runs(),
        "wins": tally.wins,
        "usable": tally.is_usable(),
        "win_rate": tally.rate().value(),
        "win_rate_interval": tally.rate().interval(),
        "losses": tally.losses,
        "causes": tally.causes().into_iter().map(|(cause, runs)| (cause.to_owned(), json!(runs))).collect::<Map<_, _>>(),
        "run_length": tally.run_length(),
        "seconds_to_spare": &tally.spare[..=district.timer.get() as usize],
        "ticks": tally.ticks,
        "deaths": rows(&tally.deaths),
        "traffic": rows(&tally.traffic),
    })
}

fn summarise(
    path: &Path,
    district: &District,
    args: &args::Playtest,
    tally: &Tally,
    out: &mut impl Write,
) -> std::io::Result<()> {
    let (file, skill, runs) = (path.display(), args.skill, tally.runs());
    let name = &district.name;
    if tally.is_usable() {
        writeln!(
            out,
            "{file}: the {skill} bot wins {} in {runs} runs of {name}",
            tally.rate()
        )?;
    } else {
        writeln!(
            out,
            "{file}: no usable figure: the {skill} bot was stuck in {} of {runs} runs of {name}, and won {}",
            tally.losses.stuck, tally.wins
        )?;
    }
    let lines: [(&str, Vec<String>); 4] = [
        (
            "lost to",
            tally
                .causes()
                .iter()
                .map(|(cause, runs)| format!("{cause} {runs}"))
                .collect(),
        ),
        (
            "most deaths",
            tally
                .deadliest()
                .iter()
                .take(4)
                .map(|(pos, deaths)| format!("{deaths} at {pos}"))
                .collect(),
        ),
        (
            "a win takes",
            tally
                .run_length()
                .iter()
                .map(|length| format!("{length:.0} s"))
                .collect(),
        ),
        (
            "stuck",
            Vec::from_iter(
                (tally.losses.stuck > 0)
                    .then(|| format!("{} runs, counted as lost", tally.losses.stuck)),
            ),
        ),
    ];
    for (label, items) in lines.iter().filter(|(_, items)| !items.is_empty()) {
        writeln!(out, "  {label}: {}", items.join(", "))?;
    }
    out.flush()
}

pub fn tune(args: &args::Tune, out: &mut impl Write) -> Outcome {
    if args.write && Format::of(&args.file)? != Format::Ron {
        return Err(
            Diagnostic::new("--write changes only .ron files; convert this one first")
                .in_file(&args.file)
                .into(),
        );
    }
    let (district, project) = format::open(&args.file)?;
    let soundness = warn_of_errors(&args.file, &district, &project);
    let level = Level::new(&district, &project.book);
    let options = TuneOptions {
        wide: args.wide,
        lock_timer: args.lock_timer,
        lock_speed: args.lock_speed,
    };
    let ranges = Ranges::new(&level, options);
    let proposal = match with_progress_bar(&district.name, |progress| {
        bots::tune(&level, args.skill, args.target, ranges, progress)
    }) {
        Ok(proposal) => proposal,
        Err(cause) => {
            print_error(format_args!("{}: {cause}", args.file.display()));
            return Ok(Status::Failed);
        }
    };
    let bots::Proposal {
        timer,
        enemy_speed,
        rate,
        is_met,
        ..
    } = proposal;
    if args.json {
        let entry = json!({
            "timer": timer, "enemy_speed": enemy_speed, "win_rate": rate.value(), "win_rate_interval": rate.interval(),
            "target": args.target, "met": is_met, "skill": args.skill,
        });
        print_json(&entry, out)?;
    } else {
        writeln!(
            out,
            "timer {timer}, enemy speed {enemy_speed}: the {} bot wins {rate} on fresh seeds",
            args.skill
        )?;
    }
    if !is_met {
        let advice = if args.wide {
            "change the maze or its enemies"
        } else {
            "try --wide, or change the maze or its enemies"
        };
        print_error(format_args!(
            "{:.0} % cannot be met, and these values come nearest; {advice}",
            args.target * 100.0
        ));
    } else if args.write {
        // Read again, so that what was saved while the bots played is kept.
        let (district, project) = format::open(&args.file)?;
        let tuned = District {
            timer,
            enemy_speed,
            ..district
        };
        write_district(
            &Storage::default(),
            &args.file,
            &tuned,
            &project,
            None,
            &args.file,
        )?;
    }
    Ok(soundness.max(Status::unless(is_met)))
}

/// The bar shows only on a terminal.
fn with_progress_bar<T>(title: &str, work: impl FnOnce(&Progress) -> T) -> T {
    let progress = &Progress::default();
    if !std::io::stderr().is_terminal() {
        return work(progress);
    }
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} runs")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::no_length()
        .with_style(style)
        .with_message(title.to_owned());
    let (working, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while finished.recv_timeout(Duration::from_millis(80))
                == Err(mpsc::RecvTimeoutError::Timeout)
            {
                let (done, total) = progress.runs();
                bar.set_length(total);
                bar.set_position(done);
            }
            bar.finish_and_clear();
        });
        let _working = working;
        work(progress)
    })
}
