//! What some testers' runs on one district add up to.

use std::fmt;

use super::TesterRun;
use crate::analysis::bots::Rate;
use crate::analysis::count;
use crate::sim::{Rating, seconds};

/// The sum of some testers' runs.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Figures {
    /// Wins, out of the runs that were played to their end.
    pub rate: Rate,
    pub given_up: u64,
    pub deaths: u64,
    /// How many chose each of [`Rating::ALL`].
    pub ratings: [u64; 3],
    winning_seconds: f64,
}

impl Figures {
    /// Adds up some runs.
    pub fn of<'a>(runs: impl IntoIterator<Item = &'a TesterRun>) -> Self {
        let mut figures = Self::default();
        for run in runs {
            match run.outcome {
                Some(_) => figures.rate.out_of += 1,
                None => figures.given_up += 1,
            }
            if run.is_won() {
                figures.rate.wins += 1;
                figures.winning_seconds += seconds(run.ticks);
            }
            figures.deaths += run.deaths.len() as u64;
            if let Some(rating) = run.replay.feedback.rating {
                figures.ratings[rating as usize] += 1;
            }
        }
        figures
    }

    /// The mean length of a winning run, in seconds.
    pub fn run_length(&self) -> Option<f64> {
        (self.rate.wins > 0).then(|| self.winning_seconds / self.rate.wins as f64)
    }
}

/// As in "won 3 of 4 runs, 75 % (30 to 95); 2 right, 1 too hard".
impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Rate { wins, out_of } = self.rate;
        match out_of {
            0 => write!(f, "no finished run")?,
            _ => write!(
                f,
                "won {wins} of {}, {}",
                count(out_of as usize, "run"),
                self.rate
            )?,
        }
        if self.given_up > 0 {
            write!(f, "; {} given up", self.given_up)?;
        }
        let mut separator = ';';
        for (rating, times) in Rating::ALL.into_iter().zip(self.ratings) {
            if times > 0 {
                write!(f, "{separator} {times} {}", rating.name())?;
                separator = ',';
            }
        }
        Ok(())
    }
}
