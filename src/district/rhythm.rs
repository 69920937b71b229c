//! The time that one vent or laser keeps.

use std::fmt;

use super::{Glyph, Invalid, Scale, Tenths, Timing, parse_number};

/// One of the three times of a vent or a laser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RhythmField {
    On,
    Off,
    Offset,
}

impl RhythmField {
    /// Every field, in the order of the files.
    pub const ALL: [Self; 3] = [Self::On, Self::Off, Self::Offset];

    /// Its name in files.
    pub const fn key(self) -> &'static str {
        self.of_vents().key()
    }

    /// The values that it may take, which are those of a district's own times.
    pub const fn scale(self) -> Scale {
        self.of_vents().scale()
    }

    const fn of_vents(self) -> Timing {
        match self {
            Self::On => Timing::VentOn,
            Self::Off => Timing::VentOff,
            Self::Offset => Timing::VentOffset,
        }
    }
}

/// The times that a vent or a laser really runs by. It is on while
/// `(t + offset) mod (on + off) < on`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Pulse {
    pub on: Tenths,
    pub off: Tenths,
    pub offset: Tenths,
}

impl Pulse {
    /// One of its times.
    pub const fn get(self, field: RhythmField) -> Tenths {
        match field {
            RhythmField::On => self.on,
            RhythmField::Off => self.off,
            RhythmField::Offset => self.offset,
        }
    }

    /// The tenths of a second in which it repeats.
    pub const fn period(self) -> u16 {
        self.on.steps() + self.off.steps()
    }
}

/// The times that one tile sets for itself. Those that it leaves out follow the district.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rhythm([Option<Tenths>; 3]);

impl Rhythm {
    /// The rhythm that sets nothing, and so keeps the district's time.
    pub const NONE: Self = Self([None; 3]);

    /// The tile's own value for a field, if it has one.
    pub const fn get(self, field: RhythmField) -> Option<Tenths> {
        self.0[field as usize]
    }

    /// The fields that it sets, with their values.
    pub fn fields(self) -> impl Iterator<Item = (RhythmField, Tenths)> {
        RhythmField::ALL
            .into_iter()
            .filter_map(move |field| Some((field, self.get(field)?)))
    }

    /// The same rhythm with one field set, to no less than its least value, or left out.
    pub fn with(mut self, field: RhythmField, time: Option<Tenths>) -> Self {
        let least = Tenths::from_steps(field.scale().min);
        self.0[field as usize] = time.map(|time| time.max(least));
        self
    }

    /// Sets a field, refusing a value that is not on its scale.
    pub fn set(&mut self, field: RhythmField, seconds: f64) -> Result<(), Invalid> {
        self.0[field as usize] = Some(Tenths::from_steps(field.scale().steps(seconds)?));
        Ok(())
    }

    /// The times that result when the district's fill in what is left out.
    pub fn over(self, district: Pulse) -> Pulse {
        let time = |field| self.get(field).unwrap_or(district.get(field));
        Pulse {
            on: time(RhythmField::On),
            off: time(RhythmField::Off),
            offset: time(RhythmField::Offset),
        }
    }

    /// Its three values as plain text spells them, with `-` for one that is left out.
    pub fn to_words(self) -> String {
        let word = |time: Option<Tenths>| time.map_or("-".to_owned(), |time| time.to_string());
        self.0.map(word).join(" ")
    }

    /// Reads the words of [`Self::to_words`]. A refusal comes with the word at fault.
    pub fn from_words(words: [&str; 3]) -> Result<Self, (&str, Invalid)> {
        let mut rhythm = Self::NONE;
        for (field, word) in RhythmField::ALL.into_iter().zip(words) {
            if word != "-" {
                parse_number(word)
                    .and_then(|seconds| rhythm.set(field, seconds))
                    .map_err(|cause| (word, Invalid(format!("rhythm {}: {cause}", field.key()))))?;
            }
        }
        Ok(rhythm)
    }
}

impl fmt::Display for Rhythm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::NONE {
            return f.write_str("the district's time");
        }
        let fields: Vec<String> = self
            .fields()
            .map(|(field, time)| format!("{} {time}", field.key()))
            .collect();
        f.write_str(&fields.join(", "))
    }
}

/// All that is painted on one tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    pub glyph: Glyph,
    /// [`Rhythm::NONE`] for all but a vent or a laser with its own time.
    pub rhythm: Rhythm,
}

impl From<Glyph> for Cell {
    fn from(glyph: Glyph) -> Self {
        Self {
            glyph,
            rhythm: Rhythm::NONE,
        }
    }
}
