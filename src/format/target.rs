//! The win rates that a campaign aims for.

use std::fmt;

use serde::Deserialize;

use crate::district::Stepped;

/// A win rate in whole per cent.
pub type Percent = Stepped<0, 100>;

/// Win rates spread evenly from a campaign's first district to its last, so that two make a straight
/// line and a new district stretches the curve. With none, the campaign has no target.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(transparent)]
pub struct TargetCurve(pub Vec<Percent>);

impl TargetCurve {
    /// The target of the district at `index` among `count`.
    pub fn at(&self, index: usize, count: usize) -> Option<Percent> {
        let last = self.0.len().checked_sub(1)?;
        let place = (index * last) as f64 / count.saturating_sub(1).max(1) as f64;
        let [before, after] =
            [place.floor(), place.ceil()].map(|at| self.0[last.min(at as usize)].value());
        Some(Percent::nearest(before + (after - before) * place.fract()))
    }

    /// The same curve with a point for each of `count` districts, and another target at `index`.
    pub fn with(&self, index: usize, count: usize, target: Percent) -> Self {
        let point = |at| self.at(at, count).filter(|_| at != index).unwrap_or(target);
        Self((0..count).map(point).collect())
    }
}

/// As it is written in `project.ron`.
impl fmt::Display for TargetCurve {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{:?}",
            Vec::from_iter(self.0.iter().map(|it| it.steps()))
        )
    }
}
