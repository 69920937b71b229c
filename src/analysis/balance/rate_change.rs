//! Whether two win rates really differ.

use std::fmt;

use crate::analysis::bots::Rate;

/// How a win rate has moved from another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RateChange {
    /// The new rate less the old, in percentage points.
    pub points: f64,
    /// Whether chance alone could give this much: its 95 % interval holds zero.
    pub is_within_noise: bool,
}

impl Rate {
    /// The change from `baseline` to this rate, judged by Newcombe's interval for a difference.
    pub fn change_from(self, baseline: Self) -> RateChange {
        let difference = self.value() - baseline.value();
        let (lower, higher) = if difference < 0.0 {
            (self, baseline)
        } else {
            (baseline, self)
        };
        let [_, top] = lower.interval();
        let [bottom, _] = higher.interval();
        let noise = (top - lower.value()).hypot(higher.value() - bottom);
        RateChange {
            points: 100.0 * difference,
            is_within_noise: difference.abs() <= noise,
        }
    }
}

/// "+14 points", or "-1 point, within the noise".
impl fmt::Display for RateChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.points.round() as i32 {
            0 => f.write_str("0 points")?,
            one @ (1 | -1) => write!(f, "{one:+} point")?,
            points => write!(f, "{points:+} points")?,
        }
        if self.is_within_noise {
            f.write_str(", within the noise")?;
        }
        Ok(())
    }
}
