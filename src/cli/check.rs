//! `burrow check`.

use std::collections::HashMap;
use std::fmt::Write as _;
use std::io::Write;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde_json::json;

use super::{Outcome, Status, args, districts_at, print_error};
use crate::analysis::{Conditions, Problem, Report, Severity, check, count};
use crate::district::{Capacity, District, Pos, SIZE};
use crate::format::{self, FileError, Project, disk};

/// Files are checked and printed this many at a time, so memory does not grow with the folder.
const BATCH: usize = 256;
const MAX_ROWS_SHOWN: usize = 4;

pub fn run(args: &args::Check, out: &mut impl Write) -> Outcome {
    let listed = |path: &PathBuf| match districts_at(path) {
        Ok(files) => files.into_iter().map(|file| (file, None)).collect(),
        Err(error) => vec![(path.clone(), Some(error))],
    };
    let files: Vec<(PathBuf, Option<FileError>)> = args.paths.iter().flat_map(listed).collect();
    let mut projects = HashMap::new();
    for (path, _) in &files {
        projects
            .entry(disk::folder_of(path))
            .or_insert_with(|| Project::of_files([path]));
    }
    let check_file = |(path, error): &(PathBuf, Option<FileError>)| {
        let project = error
            .as_ref()
            .map_or(projects[disk::folder_of(path)].as_ref(), Err)
            .map_err(Clone::clone)?;
        Ok(describe(
            path,
            &format::read(path, project, None)?,
            project,
            args,
        ))
    };

    let (mut worst, mut failures, mut separator) = (Status::Fine, 0, "");
    write!(out, "{}", if args.json { "[" } else { "" })?;
    for batch in files.chunks(BATCH) {
        // Starting threads would cost one file more than its check.
        let results: Vec<Result<_, FileError>> = match batch {
            [only] => vec![check_file(only)],
            _ => batch.par_iter().map(check_file).collect(),
        };
        for ((path, _), result) in batch.iter().zip(results) {
            let (status, text) = result.unwrap_or_else(|error| {
                print_error(&error);
                let entry = json!({"file": path.to_string_lossy(), "error": error.to_string()});
                (
                    Status::Unreadable,
                    if args.json {
                        entry.to_string()
                    } else {
                        String::new()
                    },
                )
            });
            write!(out, "{separator}{text}")?;
            separator = if args.json { ",\n " } else { "" };
            failures += usize::from(status != Status::Fine);
            worst = worst.max(status);
        }
    }
    if args.json {
        writeln!(out, "]")?;
    } else if files.len() > 1 {
        writeln!(
            out,
            "{} checked, {failures} failed",
            count(files.len(), "file")
        )?;
    }
    Ok(worst)
}

fn describe(
    path: &Path,
    district: &District,
    project: &Project,
    args: &args::Check,
) -> (Status, String) {
    let report = check(
        district,
        &project.book,
        Conditions {
            capacity: Capacity::level(args.capacity),
            ..project.conditions()
        },
    );
    let status = Status::unless(
        report.count(Severity::Error) == 0 && (!args.strict || report.problems.is_empty()),
    );
    let glyphs = district.layout.glyphs(&project.book.legend);
    let grid: Vec<String> = glyphs
        .rows()
        .map(|row| row.iter().map(|glyph| glyph.0).collect())
        .collect();
    if !args.json {
        return (status, readable(path, district, &report, &grid));
    }
    let entry = json!({
        "file": path.to_string_lossy(),
        "name": district.name,
        "grid": grid,
        "seeds": report.seeds,
        "seeds_required": report.seeds_required,
        "winnable": report.verdict.is_winnable(),
        "escape": report.escape_seconds().map(|[best, worst]| json!({"best": best, "worst": worst})),
        "problems": report.problems,
    });
    (status, entry.to_string())
}

fn readable(path: &Path, district: &District, report: &Report, grid: &[String]) -> String {
    let escape = report
        .escape_text()
        .map_or("no escape".to_owned(), |escape| {
            format!("escape {escape} of {} s", district.timer)
        });
    let (verdict, name) = (
        report.verdict.name(),
        district.name.replace(char::is_control, " "),
    );
    let mut text = format!(
        "{}: {name} is {verdict}; {} of {} seeds required; {escape}\n",
        path.display(),
        report.seeds_required,
        report.seeds
    );
    for Problem {
        code,
        severity,
        message,
        tiles,
    } in &report.problems
    {
        _ = writeln!(text, "  {severity}[{code}]: {message}");
        let mut rows: Vec<i32> = tiles.iter().map(Pos::y).collect();
        rows.dedup();
        for &y in rows.iter().take(MAX_ROWS_SHOWN) {
            let marks: String = (0..SIZE)
                .map(|x| {
                    if tiles.contains(Pos::clamped(x, y)) {
                        '^'
                    } else {
                        ' '
                    }
                })
                .collect();
            _ = writeln!(
                text,
                "    y = {y:2} | {}\n           | {}",
                grid[y as usize],
                marks.trim_end()
            );
        }
        if rows.len() > MAX_ROWS_SHOWN {
            _ = writeln!(
                text,
                "    and {}",
                count(rows.len() - MAX_ROWS_SHOWN, "more row")
            );
        }
    }
    text
}
