//! Numbers that have a range and a step, held as integers so that they compare exactly.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize, Serializer};

/// Why a value was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Invalid(pub String);

/// The values that a number may take: `min..=max` steps, `per_unit` steps to a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale {
    pub min: u16,
    pub max: u16,
    pub per_unit: u16,
}

impl Scale {
    /// The least and the greatest value.
    pub fn range(self) -> RangeInclusive<f64> {
        self.value(self.min)..=self.value(self.max)
    }

    /// The value of so many steps.
    pub fn value(self, steps: u16) -> f64 {
        f64::from(steps) / f64::from(self.per_unit)
    }

    /// The decimal places that show a step.
    pub fn decimals(self) -> usize {
        self.per_unit.ilog10() as usize
    }

    /// The steps in a value that lies on the scale.
    pub fn steps(self, value: f64) -> Result<u16, Invalid> {
        let steps = value * f64::from(self.per_unit);
        if !self.range().contains(&value) {
            let (min, max) = self.range().into_inner();
            Err(Invalid(format!(
                "{value} is outside the range {min} to {max}"
            )))
        } else if (steps - steps.round()).abs() > 1e-6 {
            Err(Invalid(format!(
                "{value} is not a multiple of {}",
                self.value(1)
            )))
        } else {
            Ok(steps.round() as u16)
        }
    }

    /// The nearest value that lies on the scale.
    pub fn snap(self, value: f64) -> f64 {
        self.value(((value * f64::from(self.per_unit)).round() as u16).clamp(self.min, self.max))
    }
}

/// A number on the [`Scale`] that its parameters give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "f64")]
pub struct Stepped<const MIN: u16, const MAX: u16, const PER_UNIT: u16 = 1>(u16);

impl<const MIN: u16, const MAX: u16, const PER_UNIT: u16> Stepped<MIN, MAX, PER_UNIT> {
    /// The values that it may take.
    pub const SCALE: Scale = Scale {
        min: MIN,
        max: MAX,
        per_unit: PER_UNIT,
    };
    /// The greatest value.
    pub const MAX: Self = Self(MAX);

    /// The number with so many steps, clamped to the range.
    pub const fn from_steps(steps: u16) -> Self {
        if steps < MIN {
            Self(MIN)
        } else if steps > MAX {
            Self(MAX)
        } else {
            Self(steps)
        }
    }

    /// The number on the scale that is nearest to `value`.
    pub const fn nearest(value: f64) -> Self {
        Self::from_steps((value * PER_UNIT as f64).round() as u16)
    }

    /// The number, counted in steps.
    pub const fn steps(self) -> u16 {
        self.0
    }

    /// The steps, widened for arithmetic.
    pub const fn get(self) -> u64 {
        self.0 as u64
    }

    /// The number itself.
    pub fn value(self) -> f64 {
        Self::SCALE.value(self.0)
    }
}

impl<const MIN: u16, const MAX: u16, const PER_UNIT: u16> TryFrom<f64>
    for Stepped<MIN, MAX, PER_UNIT>
{
    type Error = Invalid;

    fn try_from(value: f64) -> Result<Self, Invalid> {
        Self::SCALE.steps(value).map(Self)
    }
}

impl<const MIN: u16, const MAX: u16, const PER_UNIT: u16> FromStr for Stepped<MIN, MAX, PER_UNIT> {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        parse_number(text)?.try_into()
    }
}

impl<const MIN: u16, const MAX: u16, const PER_UNIT: u16> fmt::Display
    for Stepped<MIN, MAX, PER_UNIT>
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.*}", Self::SCALE.decimals(), self.value())
    }
}

impl<const MIN: u16, const MAX: u16, const PER_UNIT: u16> Serialize
    for Stepped<MIN, MAX, PER_UNIT>
{
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match PER_UNIT {
            1 => serializer.serialize_u16(self.0),
            _ => serializer.serialize_f64(self.value()),
        }
    }
}

/// Reads a finite number.
pub fn parse_number(text: &str) -> Result<f64, Invalid> {
    let hint = if text.contains(',') {
        ": write decimals with a point"
    } else {
        ""
    };
    text.parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
        .ok_or_else(|| Invalid(format!("`{text}` is not a number{hint}")))
}
