//! The suspects, ranked by the win rate without them, each with a run that it lost.

use std::cmp::Reverse;
use std::sync::Arc;

use rayon::prelude::*;

use super::RUNS;
use super::suspects::{CauseKind, Suspect};
use crate::analysis::Progress;
use crate::analysis::balance::BalanceError;
use crate::analysis::balance::series::{Score, Series};
use crate::analysis::balance::story::Story;
use crate::analysis::bots::{Playtest, Rate, Skill};
use crate::district::Cells;
use crate::sim::{Level, Outcome, Replay, SECOND, Setup, Tick};

/// The runs that every suspect gets.
const FIRST_RUNS: u64 = 400;
/// So many of the worst get as many runs as the district itself.
const FINALISTS: usize = 4;
/// How long before a death a viewer should start to watch.
const LEAD_IN: Tick = 3 * SECOND;

/// Something in a district, and what it costs.
#[derive(Clone, Debug, PartialEq)]
pub struct Cause {
    pub kind: CauseKind,
    /// Such as "Wardens at (1, 1) and (19, 1)".
    pub name: String,
    /// Empty for the timer.
    pub tiles: Cells,
    /// The win rate with its tiles turned to corridor, or with a timer of 120 s.
    /// [`Rate::change_from`] says whether that differs from the district's own.
    pub rate_without: Rate,
    /// `None` if it had a part in no lost run.
    pub lost_run: Option<LostRun>,
}

/// A run, on the district as it is, that a cause helped to lose.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LostRun {
    /// Its number among the runs of `burrow playtest`, with the default seed.
    pub run: u64,
    pub replay: Replay,
    /// Out of time, or out of lives.
    pub outcome: Outcome,
    /// Where to start watching: shortly before the death, or as the escape begins that ran out of time.
    pub watch_from: Tick,
}

/// The runs that ranking so many suspects takes, unless the lead changes hands.
pub fn least_runs(suspects: usize) -> u64 {
    suspects as u64 * FIRST_RUNS + suspects.min(FINALISTS) as u64 * (RUNS - FIRST_RUNS)
}

/// The suspects as causes, the worst first. All play the seeds that the district itself has played.
pub fn rank(
    suspects: Vec<Suspect>,
    level: &Level,
    skill: Skill,
    progress: &Progress,
) -> Result<Vec<Cause>, BalanceError> {
    let play_up_to = |runs, (suspect, score): &mut (Suspect, Score)| {
        let without = Arc::new(suspect.removed_from(level));
        let series = Series::new(without, skill, Setup::default(), progress)?;
        *score = *score + series.score(score.runs()..runs)?;
        Ok::<(), BalanceError>(())
    };
    let mut field: Vec<(Suspect, Score)> = suspects
        .into_iter()
        .map(|it| (it, Score::default()))
        .collect();
    field
        .par_iter_mut()
        .try_for_each(|entry| play_up_to(FIRST_RUNS, entry))?;
    for finalists in 0.. {
        // Of two that explain as much, the smaller says more.
        field.sort_by(|(a, a_score), (b, b_score)| {
            let by_rate = b_score.rate.value().total_cmp(&a_score.rate.value());
            by_rate.then(a.tiles.len().cmp(&b.tiles.len()))
        });
        let mut leaders = field.iter_mut().take(FINALISTS);
        let Some(unsure) = leaders.find(|(_, score)| score.runs() < RUNS) else {
            break;
        };
        if finalists >= FINALISTS {
            progress.expect(RUNS - FIRST_RUNS);
        }
        play_up_to(RUNS, unsure)?;
    }
    let cause = |(suspect, score): (Suspect, Score)| Cause {
        kind: suspect.kind,
        name: suspect.name,
        tiles: suspect.tiles,
        rate_without: score.rate,
        lost_run: None,
    };
    Ok(field.into_iter().map(cause).collect())
}

/// The part that a cause had in a lost run, the least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    /// Pip crossed it or met it at some time.
    Met,
    /// It took one of the earlier lives.
    TookLife,
    /// It was in the way of the escape that ran out of time.
    CostTime,
    /// It ended the run.
    Ended,
}

/// The first of the lost runs in which a cause had the greatest part.
pub fn lost_run(
    cause: &Cause,
    stories: &[Story],
    playtest: &Playtest,
    name: &str,
) -> Option<LostRun> {
    let lost = stories.iter().filter(|story| !story.is_won());
    let (story, (_, watch_from)) = lost
        .filter_map(|story| Some((story, part_in(story, cause)?)))
        .min_by_key(|&(_, (part, _))| Reverse(part))?;
    Some(LostRun {
        run: story.run,
        replay: playtest.replay(story.run, name),
        outcome: story.outcome?,
        watch_from,
    })
}

/// A cause's part in a lost run, and the time from which to watch it.
fn part_in(story: &Story, cause: &Cause) -> Option<(Part, Tick)> {
    let touches = |tiles: Cells| !(tiles & cause.tiles).is_empty();
    let is_enemy = matches!(cause.kind, CauseKind::EnemyPair | CauseKind::EnemyKind);
    let watch_from = if story.outcome? == Outcome::OutOfTime {
        let escape = story.escapes.last()?;
        let trail = escape.trail.iter().copied().collect();
        if cause.kind == CauseKind::Timer {
            return Some((Part::Ended, escape.start));
        } else if touches(if is_enemy { story.met_escaping } else { trail }) {
            return Some((Part::CostTime, escape.start));
        }
        escape.start
    } else {
        let last = story.blows.last()?;
        let watch_from = last.death.time.saturating_sub(LEAD_IN);
        if cause.tiles.contains(last.source) {
            return Some((Part::Ended, watch_from));
        }
        watch_from
    };
    if let Some(blow) = story
        .blows
        .iter()
        .find(|blow| cause.tiles.contains(blow.source))
    {
        return Some((Part::TookLife, blow.death.time.saturating_sub(LEAD_IN)));
    }
    touches(if is_enemy { story.met } else { story.visited }).then_some((Part::Met, watch_from))
}
