//! The figures that the curve and the cards both show.

use crate::analysis::bots::{Rate, Skill};
use crate::editor::OpenDistrict;
use crate::format::{Percent, TargetCurve};

/// A campaign's districts, as one bot finds them and as the designer wants them.
#[derive(Clone, Copy)]
pub struct Figures<'a> {
    pub districts: &'a [OpenDistrict],
    pub skill: Skill,
    pub target: &'a TargetCurve,
}

impl Figures<'_> {
    /// The win rate on a district as it is now, if there is a usable one.
    pub fn rate(self, index: usize) -> Option<Rate> {
        self.districts[index]
            .analyses
            .playtest()
            .current()?
            .rate(self.skill)
    }

    /// The win rate that a district should have.
    pub fn target(self, index: usize) -> Option<Percent> {
        self.target.at(index, self.districts.len())
    }

    /// Whether a district is surely easier than the one before, and the target does not ask for that.
    pub fn is_dip(self, index: usize) -> bool {
        let Some(before) = index.checked_sub(1) else {
            return false;
        };
        let is_easier = |(before, now): (Rate, Rate)| now.interval()[0] > before.interval()[1];
        self.rate(before)
            .zip(self.rate(index))
            .is_some_and(is_easier)
            && self.target(index) <= self.target(before)
    }
}
