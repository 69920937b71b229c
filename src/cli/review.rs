//! `burrow replay`: how a recorded run ends on a district as it is now.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use super::{Outcome, Status};
use crate::analysis::count;
use crate::format;
use crate::sim::{self, Level, Setup, Start, seconds};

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
