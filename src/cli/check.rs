//! `burrow check` and `burrow solve`.

use std::collections::HashMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde_json::{Value, json};

use super::files::write_as;
use super::{Outcome, Status, args, districts_at, print_error};
use crate::analysis::{Code, Conditions, Problem, Report, Verdict, check, count};
use crate::district::{Capacity, Cells, District, Pos, SIZE};
use crate::editor::conditions;
use crate::format::{self, FileError, Project, disk, replay};
use crate::sim::{Tick, seconds};

/// Files are checked and printed this many at a time, so memory does not grow with the folder.
const BATCH: usize = 256;
const MAX_ROWS_SHOWN: usize = 4;

/// A file to check, or a path whose files could not be listed.
struct Listed {
    path: PathBuf,
    error: Option<FileError>,
}

/// What is printed for one file, and how it fared.
struct Entry {
    status: Status,
    text: String,
}

/// Checks every district that the paths name, and prints the reports in order.
pub fn run(args: &args::Check, out: &mut impl Write) -> Outcome {
    let files = list(&args.paths);
    let mut projects = HashMap::new();
    for Listed { path, .. } in &files {
        projects
            .entry(disk::folder_of(path))
            .or_insert_with(|| Project::of_files([path]));
    }
    let check_file =
        |Listed { path, error }: &Listed| match (error, &projects[disk::folder_of(path)]) {
            (Some(error), _) | (None, Err(error)) => Err(error.clone()),
            (None, Ok(project)) => describe(path, project, args),
        };

    let mut worst = Status::Fine;
    let mut failures = 0;
    let mut separator = "";
    if args.json {
        write!(out, "[")?;
    }
    for batch in files.chunks(BATCH) {
        // Starting threads would cost one file more than its check.
        let results: Vec<Result<Entry, FileError>> = match batch {
            [only] => vec![check_file(only)],
            _ => batch.par_iter().map(check_file).collect(),
        };
        for (file, result) in batch.iter().zip(results) {
            let entry = result.unwrap_or_else(|error| unreadable(&file.path, &error, args));
            write!(out, "{separator}{}", entry.text)?;
            separator = if args.json { ",\n " } else { "" };
            failures += usize::from(entry.status != Status::Fine);
            worst = worst.max(entry.status);
        }
    }
    if args.json {
        writeln!(out, "]")?;
    } else if files.len() > 1 {
        let checked = count(files.len(), "file");
        writeln!(out, "{checked} checked, {failures} failed")?;
    }
    Ok(worst)
}

/// Writes the run behind a district's verdict. With no such run, it prints the report instead.
pub fn solve(args: &args::Solve, out: &mut impl Write) -> Outcome {
    let (district, project) = format::open(&args.file)?;
    let report = check_at_capacity(&district, &project, args.capacity);
    let Verdict::Winnable(win) = &report.verdict else {
        write!(out, "{}", as_text(&args.file, &district, &project, &report))?;
        print_error(format_args!(
            "{} was not written, as there is no winning run to write",
            args.output.display()
        ));
        return Ok(Status::Failed);
    };
    write_as(
        replay::EXTENSION,
        &args.output,
        replay::write(win).as_bytes(),
    )?;
    writeln!(
        out,
        "{}: a win in {:.1} s, with the enemies on and no life lost",
        args.output.display(),
        seconds(win.inputs.len() as Tick)
    )?;
    Ok(Status::Fine)
}

fn list(paths: &[PathBuf]) -> Vec<Listed> {
    let mut files = Vec::new();
    for path in paths {
        match districts_at(path) {
            Ok(found) => files.extend(found.into_iter().map(|path| Listed { path, error: None })),
            Err(error) => files.push(Listed {
                path: path.clone(),
                error: Some(error),
            }),
        }
    }
    files
}

fn check_at_capacity(district: &District, project: &Project, capacity: u16) -> Report {
    let conditions = Conditions {
        capacity: Capacity::level(capacity),
        ..conditions(project)
    };
    check(district, &project.book, conditions)
}

fn describe(path: &Path, project: &Project, args: &args::Check) -> Result<Entry, FileError> {
    let district = format::read(path, project, None)?;
    let report = check_at_capacity(&district, project, args.capacity);
    Ok(Entry {
        status: Status::unless(report.passes() && (!args.strict || report.problems.is_empty())),
        text: if args.json {
            as_json(path, &district, project, &report).to_string()
        } else {
            as_text(path, &district, project, &report)
        },
    })
}

/// Prints why a file could not be read, and gives its entry.
fn unreadable(path: &Path, error: &FileError, args: &args::Check) -> Entry {
    print_error(error);
    Entry {
        status: Status::Unreadable,
        text: if args.json {
            json!({"file": path.to_string_lossy(), "error": error.to_string()}).to_string()
        } else {
            String::new()
        },
    }
}

fn rows(district: &District, project: &Project) -> Vec<String> {
    let glyphs = district.layout.glyphs(&project.book.legend);
    glyphs
        .rows()
        .map(|row| row.iter().map(|glyph| glyph.0).collect())
        .collect()
}

fn as_json(path: &Path, district: &District, project: &Project, report: &Report) -> Value {
    json!({
        "file": path.to_string_lossy(),
        "name": district.name,
        "grid": rows(district, project),
        "seeds": report.seeds,
        "seeds_required": report.seeds_required,
        "winnable": report.verdict.is_winnable(),
        "winnable_without_enemies": report.verdict.is_winnable_without_enemies(),
        "escape": report.escape_seconds().map(|[best, worst]| json!({"best": best, "worst": worst})),
        "problems": report.problems,
    })
}

fn as_text(path: &Path, district: &District, project: &Project, report: &Report) -> String {
    let name = district.name.replace(char::is_control, " ");
    let verdict = match &report.verdict {
        Verdict::NoWinFound => format!("no win found for {name}"),
        verdict => format!("{name} is {}", verdict.name()),
    };
    let escape = match report.escape_text() {
        Some(escape) => format!("escape {escape} of {} s", district.timer),
        None if report.has(Code::Undecided) => "escape unknown".to_owned(),
        None => "no escape".to_owned(),
    };
    let mut text = format!(
        "{}: {verdict}; {} of {} seeds required; {escape}\n",
        path.display(),
        report.seeds_required,
        report.seeds
    );
    let rows = rows(district, project);
    for Problem {
        code,
        severity,
        message,
        tiles,
    } in &report.problems
    {
        text += &format!("  {severity}[{code}]: {message}\n");
        text += &excerpt(&rows, *tiles);
    }
    text
}

/// The first rows that hold any of `tiles`, each with marks under them.
fn excerpt(rows: &[String], tiles: Cells) -> String {
    let mut marked: Vec<i32> = tiles.iter().map(Pos::y).collect();
    marked.dedup();
    let mut text = String::new();
    for &y in marked.iter().take(MAX_ROWS_SHOWN) {
        let mark = |x| {
            if tiles.contains(Pos::clamped(x, y)) {
                '^'
            } else {
                ' '
            }
        };
        let marks: String = (0..SIZE).map(mark).collect();
        text += &format!("    y = {y:2} | {}\n", rows[y as usize]);
        text += &format!("           | {}\n", marks.trim_end());
    }
    if marked.len() > MAX_ROWS_SHOWN {
        let more = count(marked.len() - MAX_ROWS_SHOWN, "more row");
        text += &format!("    and {more}\n");
    }
    text
}
