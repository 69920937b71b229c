//! Advice to lower the timer, which is given only if the bots have time to spare too.

use std::sync::Arc;

use super::bots::{Playtest, Skill};
use super::{Code, Problem, Progress, Report, explain};
use crate::district::Capacity;
use crate::sim::{Setup, Tick, seconds};

/// The runs that are asked. The novice is the slowest, and the expert the likeliest to reach the core.
const JURY: [(Skill, u64); 3] = [(Skill::NOVICE, 12), (Skill::AVERAGE, 6), (Skill::EXPERT, 6)];

/// A timer that is too generous.
pub struct Slack {
    pub problem: Problem,
    /// The longest that a bot carried the core.
    pub slowest_bot_escape: Tick,
}

/// Finds the timer slack if the worst escape uses little of it, and no bot uses half.
pub fn find(report: &Report, capacity: Capacity, progress: &Progress) -> Option<Slack> {
    let level = &report.level;
    let timer = level.timer_ticks();
    let [_, worst] = report.escape_ticks()?;
    let is_slack = worst * 100 < timer * level.rules.slack_percent.get();
    if !is_slack || report.has(Code::TimerTight) {
        return None;
    }
    let setup = Setup {
        capacity,
        ..Setup::default()
    };
    let mut slowest = 0;
    for (skill, runs) in JURY {
        let playtest = Playtest::new(Arc::clone(level), skill, setup).ok()?;
        for run in 0..runs {
            let replay = playtest.replay(run, "");
            let played = replay.play(Arc::clone(level), |game, _| {
                if let Some(since) = game.core_since {
                    slowest = slowest.max(game.time - since);
                }
            });
            // So few runs miss the slowest players, hence the wide margin.
            let is_needed = 2 * slowest >= timer;
            if played.is_err() || is_needed || progress.is_cancelled() {
                return None;
            }
        }
    }
    let message = format!(
        "A perfect escape takes at most {:.1} s of the {} s timer. Lower it or move the portal \
         away.",
        seconds(worst),
        level.timer
    );
    Some(Slack {
        problem: Problem::new(Code::TimerSlack, explain::escape_ends(level), message),
        slowest_bot_escape: slowest,
    })
}
