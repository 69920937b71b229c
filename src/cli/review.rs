//! `burrow diff` and `burrow replay`: what a change did to a district.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use super::files::write_as;
use super::{Outcome, Status};
use crate::analysis::{check, compare, count};
use crate::format::{self, Project, stem};
use crate::render::Rasterizer;
use crate::sim::{self, Level, seconds};

pub fn diff(old_path: &Path, new_path: &Path, png: Option<&Path>, out: &mut impl Write) -> Outcome {
    // Version control hands over one of the files in a folder of its own, away from its project.
    let (old_project, project) = (
        Project::of_files([old_path, new_path])?,
        Project::of_files([new_path, old_path])?,
    );
    let new = format::read(new_path, &project, None)?;
    let mut old = format::read(old_path, &old_project, None)?;
    if old.name == stem(old_path) && new.name == stem(new_path) {
        old.name.clone_from(&new.name);
    }
    let (old_legend, legend) = (&old_project.book.legend, &project.book.legend);
    let tiles = compare::changed_tiles((&old, old_legend), (&new, legend));
    if let Some(png) = png {
        let changed = tiles.iter().map(|&(pos, ..)| pos).collect();
        write_as(
            "png",
            png,
            &Rasterizer::new(legend, 32)
                .comparison([&old, &new], changed)
                .png(),
        )?;
    }
    let [before, after] = [(&old, &old_project), (&new, &project)]
        .map(|(it, project)| check(it, &project.book, project.conditions()));
    let (settings, figures) = (
        compare::changed_settings(&old, &new),
        compare::changed_figures(&before, &after),
    );
    for &(pos, was, is) in &tiles {
        writeln!(
            out,
            "tile {pos}: '{was}' {} -> '{is}' {}",
            old_legend.name(was),
            legend.name(is)
        )?;
    }
    for change in settings.iter().chain(&figures) {
        writeln!(out, "{change}")?;
    }
    let is_same = tiles.is_empty() && settings.is_empty() && figures.is_empty();
    if !is_same && before.verdict.name() == after.verdict.name() {
        writeln!(out, "verdict: still {}", after.verdict.name())?;
    }
    Ok(Status::unless(is_same))
}

pub fn replay(file: &Path, replay: &Path, out: &mut impl Write) -> Outcome {
    let (district, project) = format::open(file)?;
    let (level, replay) = (
        Arc::new(Level::new(&district, &project.book)),
        format::replay::load(replay)?,
    );
    if !replay.was_made_on(&level) {
        writeln!(
            out,
            "The district has changed since this run was recorded on {:?}.",
            replay.district
        )?;
    }
    let game = match replay.play(level, |_, _| {}) {
        Ok(game) => game,
        Err(cause) => {
            return Ok(writeln!(out, "It cannot start: {cause}.").map(|()| Status::Failed)?);
        }
    };
    let ending = match game.outcome {
        Some(sim::Outcome::Won) => {
            format!(
                "Won with {:.1} s to spare",
                seconds(game.time_left().unwrap_or(0))
            )
        }
        Some(sim::Outcome::OutOfTime) => "Lost: out of time".to_owned(),
        Some(sim::Outcome::OutOfLives) => "Lost: out of lives".to_owned(),
        None => format!("Unfinished, at {}", game.pip.at),
    };
    writeln!(
        out,
        "{ending}, after {:.1} s: {}, lives {}, score {}.",
        seconds(game.time),
        count(game.seeds, "seed"),
        game.lives,
        game.score
    )?;
    Ok(Status::unless(game.outcome == Some(sim::Outcome::Won)))
}
