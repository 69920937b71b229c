//! Why a district is hard: what the win rate would be without each thing in it, and how escapes go.

mod causes;
mod escape_time;
mod routes;
mod suspects;

use std::sync::Arc;

pub use causes::{Cause, LostRun};
pub use escape_time::EscapeTime;
pub use routes::EscapeRoute;
pub use suspects::CauseKind;

use super::BalanceError;
use super::series::{Score, Series};
use crate::analysis::Progress;
use crate::analysis::bots::{Rate, Skill};
use crate::district::{District, Rulebook};
use crate::sim::{Level, Setup};

/// The runs behind the district's own figures, and behind those of its worst causes.
const RUNS: u64 = 1000;
/// The runs that show how an escape goes with no enemy about.
const CALM_RUNS: u64 = 300;

/// What makes a district as hard as it is, for players of one skill.
#[derive(Clone, Debug, PartialEq)]
pub struct Explanation {
    pub skill: Skill,
    /// The win rate of the district as it is.
    pub rate: Rate,
    /// Every cause, the timer included. The one whose removal wins most comes first.
    pub causes: Vec<Cause>,
    /// Where the mean escape's seconds go; `None` if none lasted to the portal or the timer's end.
    pub escape: Option<EscapeTime>,
    /// The distinct ways from the core to the portal, the most taken first.
    pub routes: Vec<EscapeRoute>,
}

/// Explains a district's win rate. It plays 400 runs or more for each cause, which takes seconds.
pub fn explain(
    district: &District,
    book: &Rulebook,
    skill: Skill,
    progress: &Progress,
) -> Result<Explanation, BalanceError> {
    let level = Arc::new(Level::new(district, book));
    let series = Series::new(Arc::clone(&level), skill, Setup::default(), progress)?;
    let suspects = suspects::of(&level);
    progress.expect(RUNS + CALM_RUNS + causes::least_runs(suspects.len()));
    let stories = series.stories(0..RUNS)?;
    let rate = Score::of_stories(&stories).usable_rate()?;

    let without_enemies = Setup {
        enemies: false,
        ..Setup::default()
    };
    let calm = Series::new(Arc::clone(&level), skill, without_enemies, progress)?;
    let calm_stories = calm.stories(0..CALM_RUNS)?;

    let mut causes = causes::rank(suspects, &level, skill, progress)?;
    for cause in &mut causes {
        cause.lost_run = causes::lost_run(cause, &stories, &series.playtest, &district.name);
    }
    Ok(Explanation {
        skill,
        rate,
        causes,
        escape: EscapeTime::of(&stories, &calm_stories),
        routes: routes::of(&level, &stories),
    })
}
