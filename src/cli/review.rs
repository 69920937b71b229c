//! `burrow diff` and `burrow replay`: what a change did to a district.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use super::files::write_as;
use super::{Outcome, Status};
use crate::analysis::{check, compare, count};
use crate::editor::conditions;
use crate::format::{self, Project, stem};
use crate::render::Rasterizer;
use crate::sim::{self, Level, Setup, Start, seconds};

/// Lists the tiles, settings and figures in which two districts differ.
pub fn diff(old_path: &Path, new_path: &Path, png: Option<&Path>, out: &mut impl Write) -> Outcome {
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
        write_as(
            "png",
            png,
            &Rasterizer::new(legend, 32)
                .comparison([&old, &new], changed)
                .png(),
        )?;
    }
    let before = check(&old, &old_project.book, conditions(&old_project));
    let after = check(&new, &project.book, conditions(&project));
    let settings = compare::changed_settings(&old, &new);
    let figures = compare::changed_figures(&before, &after);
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

/// Plays a recorded run on a district, and says how it ends.
pub fn replay(file: &Path, replay: &Path, out: &mut impl Write) -> Outcome {
    let (district, project) = format::open(file)?;
    let level = Arc::new(Level::new(&district, &project.book));
    let replay = format::replay::load(replay)?;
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
            writeln!(out, "It cannot start: {cause}.")?;
            return Ok(Status::Failed);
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
    let aids = aids(replay.setup);
    if !aids.is_empty() {
        writeln!(out, "It was played {}.", aids.join(" and "))?;
    }
    Ok(Status::unless(game.outcome == Some(sim::Outcome::Won)))
}

/// What made a run easier than the real game.
fn aids(setup: Setup) -> Vec<&'static str> {
    let mut aids = Vec::new();
    if !setup.enemies {
        aids.push("with the enemies off");
    }
    if !setup.mortal {
        aids.push("with Pip immortal");
    }
    if setup.start != Start::Spawn {
        aids.push("from elsewhere than the spawn");
    }
    aids
}
