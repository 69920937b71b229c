//! `burrow diff`: what a change did to a district, or to a folder of them.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::files::write_as;
use super::progress::with_progress_bar;
use super::{Outcome, Status, print_error};
use crate::analysis::bots::{Playtest, Rate, Skill};
use crate::analysis::{check, compare};
use crate::editor::conditions;
use crate::format::{self, Diagnostic, Project, district_files, stem};
use crate::render::Rasterizer;
use crate::sim::{Level, Setup};

/// The runs behind each win rate. They are those of `burrow playtest`.
const RUNS: u64 = 1000;

/// Runs `burrow diff`.
pub fn run(old: &Path, new: &Path, png: Option<&Path>, out: &mut impl Write) -> Outcome {
    let refuse = |path, why: &str| Err(Diagnostic::new(why).in_file(path).into());
    match (old.is_dir(), new.is_dir()) {
        (false, false) => districts(old, new, png, out),
        (true, true) if png.is_none() => folders(old, new, out),
        (true, true) => refuse(new, "is a folder, and --png draws only two districts"),
        (true, false) => refuse(new, "is no folder; give two districts or two folders"),
        (false, true) => refuse(old, "is no folder; give two districts or two folders"),
    }
}

/// Lists the districts that were removed, added or changed. One that cannot be read stops no other.
fn folders(old: &Path, new: &Path, out: &mut impl Write) -> Outcome {
    let mut removed = district_files(old)?;
    let new_files = district_files(new)?;
    if removed.is_empty() && new_files.is_empty() {
        return Err(Diagnostic::new("holds no .ron districts")
            .in_file(new)
            .into());
    }
    let mut pairs = Vec::new();
    for file in new_files {
        pairs.push((
            take(&mut removed, |it| it.file_name() == file.file_name()),
            file,
        ));
    }
    // Reordering a campaign renumbers its files, so the rest are matched by the district's name.
    let name = |file: &Path| format::open(file).ok().map(|(district, _)| district.name);
    for (before, file) in &mut pairs {
        if before.is_none()
            && let Some(wanted) = name(file)
        {
            *before = take(&mut removed, |it| name(it).as_ref() == Some(&wanted));
        }
    }

    let mut worst = Status::unless(removed.is_empty());
    for file in &removed {
        writeln!(out, "{}: removed", file_name(file))?;
    }
    for (before, file) in &pairs {
        worst = worst.max(entry(before.as_deref(), file, out)?);
        out.flush()?;
    }
    Ok(worst)
}

fn take(files: &mut Vec<PathBuf>, is_wanted: impl Fn(&Path) -> bool) -> Option<PathBuf> {
    let index = files.iter().position(|file| is_wanted(file))?;
    Some(files.remove(index))
}

fn file_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

/// Lists one district of a folder under its file's name, unless it is the same as before.
fn entry(old: Option<&Path>, new: &Path, out: &mut impl Write) -> Outcome {
    let name = file_name(new);
    let Some(old) = old else {
        writeln!(out, "{name}: added")?;
        return Ok(Status::Failed);
    };
    let mut lines = Vec::new();
    let status = match districts(old, new, None, &mut lines) {
        Ok(status) => status,
        Err(error) => {
            print_error(error);
            return Ok(Status::Unreadable);
        }
    };
    if file_name(old) != name {
        writeln!(out, "{name}: was {}", file_name(old))?;
    } else if status == Status::Fine {
        return Ok(status);
    } else {
        writeln!(out, "{name}:")?;
    }
    for line in String::from_utf8_lossy(&lines).lines() {
        writeln!(out, "  {line}")?;
    }
    Ok(Status::Failed)
}

/// Lists the tiles, settings, figures and win rates in which two districts differ.
fn districts(
    old_path: &Path,
    new_path: &Path,
    png: Option<&Path>,
    out: &mut impl Write,
) -> Outcome {
    // Version control hands over one of the files in a folder of its own, away from its project.
    let old_project = Project::of_files([old_path, new_path])?;
    let project = Project::of_files([new_path, old_path])?;
    let new = format::read(new_path, &project, None)?;
    let mut old = format::read(old_path, &old_project, None)?;
    if old.name == stem(old_path) && new.name == stem(new_path) {
        old.name.clone_from(&new.name);
    }
    let old_legend = &old_project.book.legend;
    let legend = &project.book.legend;
    let tiles = compare::changed_tiles((&old, old_legend), (&new, legend));
    if let Some(png) = png {
        let mut changed = compare::retimed_tiles((&old, old_legend), (&new, legend));
        changed |= tiles.iter().map(|&(pos, ..)| pos).collect();
        let picture = Rasterizer::new(legend, 32).comparison([&old, &new], changed);
        write_as("png", png, &picture.png())?;
    }
    let before = check(&old, &old_project.book, conditions(&old_project));
    let after = check(&new, &project.book, conditions(&project));
    let mut changes = compare::changed_settings(&old, &new);
    changes.extend(compare::changed_rules(
        &before.level.rules,
        &after.level.rules,
    ));
    changes.extend(compare::changed_figures(&before, &after));
    for &(pos, was, is) in &tiles {
        writeln!(
            out,
            "tile {pos}: '{was}' {} -> '{is}' {}",
            old_legend.name(was),
            legend.name(is)
        )?;
    }
    for change in &changes {
        writeln!(out, "{change}")?;
    }
    if tiles.is_empty() && changes.is_empty() {
        return Ok(Status::Fine);
    }
    if before.verdict.name() == after.verdict.name() {
        writeln!(out, "verdict: still {}", after.verdict.name())?;
    }
    if !before.level.same_as(&after.level) {
        out.flush()?;
        for skill in Skill::NAMED {
            let rates = [&before.level, &after.level].map(|level| win_rate(level, skill));
            writeln!(out, "win rate, {skill}: {}", describe(rates))?;
        }
    }
    Ok(Status::Failed)
}

/// `None` if the bot cannot start, or is stuck too often.
fn win_rate(level: &Arc<Level>, skill: Skill) -> Option<Rate> {
    let playtest = Playtest::new(Arc::clone(level), skill, Setup::default()).ok()?;
    let tally = with_progress_bar(&skill.to_string(), |progress| {
        progress.expect(RUNS);
        playtest.run(RUNS, progress)
    });
    tally.is_usable().then(|| tally.rate())
}

fn describe(rates: [Option<Rate>; 2]) -> String {
    let [old, new] = rates.map(|rate| match rate {
        Some(rate) => format!("{:.0} %", 100.0 * rate.value()),
        None => "no usable figure".to_owned(),
    });
    match rates {
        [Some(before), Some(after)] => format!("{old} -> {new} ({})", after.change_from(before)),
        _ => format!("{old} -> {new}"),
    }
}
