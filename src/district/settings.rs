//! The values that a designer sets for a district, other than its colours.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Invalid, Pulse, Rules, Scale, Stepped, Tile};

/// The extraction timer, in whole seconds.
pub type Timer = Stepped<1, 120>;
/// The enemy speed multiplier, in hundredths.
pub type Speed = Stepped<0, 300, 100>;
/// Beats a minute.
pub type Tempo = Stepped<40, 240>;
/// A hazard time, in tenths of a second.
pub type Tenths = Stepped<0, 200, 10>;

/// A note name and octave, spelled as the designer chose: `A3`, `F#2`, `Bb3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Note {
    letter: char,
    accidental: Option<char>,
    octave: u8,
}

impl Note {
    /// The twelve notes of an octave, as the editor offers them.
    pub const NAMES: [&str; 12] = [
        "C", "C#", "D", "Eb", "E", "F", "F#", "G", "Ab", "A", "Bb", "B",
    ];
    /// The highest octave; the lowest is 0.
    pub const HIGHEST_OCTAVE: u8 = 8;

    /// The note with this spelling, in any letter case.
    pub fn from_ascii(text: &[u8]) -> Option<Self> {
        let (letter, accidental, octave) = match *text {
            [letter, octave] => (letter, None, octave),
            [letter, b'#', octave] => (letter, Some('#'), octave),
            [letter, b'b' | b'B', octave] => (letter, Some('b'), octave),
            _ => return None,
        };
        let letter = char::from(letter.to_ascii_uppercase());
        let octave = octave.checked_sub(b'0')?;
        (matches!(letter, 'A'..='G') && octave <= Self::HIGHEST_OCTAVE).then_some(Self {
            letter,
            accidental,
            octave,
        })
    }

    /// Its letter and accidental, without the octave.
    pub fn name(self) -> String {
        [self.letter].into_iter().chain(self.accidental).collect()
    }

    /// Its octave, where middle C is in the fourth.
    pub const fn octave(self) -> u8 {
        self.octave
    }

    /// Its frequency, in equal temperament with A4 at 440 Hz.
    pub fn hertz(self) -> f32 {
        let from_a = [0, 2, -9, -7, -5, -4, -2][self.letter as usize - 'A' as usize];
        let accidental = self
            .accidental
            .map_or(0, |sign| if sign == '#' { 1 } else { -1 });
        let semitones = from_a + accidental + 12 * (i32::from(self.octave) - 4);
        440.0 * (semitones as f32 / 12.0).exp2()
    }
}

impl FromStr for Note {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        Self::from_ascii(text.as_bytes()).ok_or_else(|| {
            Invalid(format!(
                "`{text}` is not a note like A3, F#2 or Bb3 (octaves 0 to 8)"
            ))
        })
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.name(), self.octave)
    }
}

serde_as_text!(Note);

/// What a district's soundtrack is made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Music {
    pub root: Note,
    pub tempo: Tempo,
}

impl Default for Music {
    fn default() -> Self {
        Self {
            root: Note {
                letter: 'A',
                accidental: None,
                octave: 3,
            },
            tempo: Tempo::from_steps(112),
        }
    }
}

/// A kind of tile that runs on the clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hazard {
    Vent,
    Laser,
    Crystal,
    Platform,
}

impl Hazard {
    /// Every kind, in the order of the files.
    pub const ALL: [Self; 4] = [Self::Vent, Self::Laser, Self::Crystal, Self::Platform];

    /// Its name in files.
    pub const fn key(self) -> &'static str {
        ["vent", "laser", "crystal", "platform"][self as usize]
    }

    /// The times that drive it.
    pub const fn timings(self) -> &'static [Timing] {
        use Timing::*;
        match self {
            Self::Vent => &[VentOn, VentOff, VentOffset],
            Self::Laser => &[LaserOn, LaserOff, LaserOffset],
            Self::Crystal => &[CrystalShift],
            Self::Platform => &[PlatformDock, PlatformPerTile],
        }
    }
}

/// One of the times that drive a [`Hazard`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Timing {
    VentOn,
    VentOff,
    VentOffset,
    LaserOn,
    LaserOff,
    LaserOffset,
    CrystalShift,
    PlatformDock,
    PlatformPerTile,
}

impl Timing {
    /// Every time, with its hazard.
    pub fn all() -> impl Iterator<Item = (Hazard, Self)> {
        Hazard::ALL
            .into_iter()
            .flat_map(|hazard| hazard.timings().iter().map(move |&timing| (hazard, timing)))
    }

    /// Its name in files, within its hazard.
    pub const fn key(self) -> &'static str {
        match self {
            Self::VentOn | Self::LaserOn => "on",
            Self::VentOff | Self::LaserOff => "off",
            Self::VentOffset | Self::LaserOffset => "offset",
            Self::CrystalShift => "shift",
            Self::PlatformDock => "dock",
            Self::PlatformPerTile => "per_tile",
        }
    }

    /// The values that it may take. Only an offset may be zero.
    pub const fn scale(self) -> Scale {
        match self {
            Self::VentOffset | Self::LaserOffset => Tenths::SCALE,
            _ => Scale {
                min: 1,
                ..Tenths::SCALE
            },
        }
    }

    /// Its value for a district that does not set it.
    pub fn in_rules(self, rules: &Rules) -> Tenths {
        Tenths::from_steps(match self {
            Self::VentOn => rules.vent_on.steps(),
            Self::VentOff => rules.vent_off.steps(),
            Self::VentOffset => rules.vent_offset.steps(),
            Self::LaserOn => rules.laser_on.steps(),
            Self::LaserOff => rules.laser_off.steps(),
            Self::LaserOffset => rules.laser_offset.steps(),
            Self::CrystalShift => rules.crystal_shift.steps(),
            Self::PlatformDock => rules.platform_dock.steps(),
            Self::PlatformPerTile => rules.platform_per_tile.steps(),
        })
    }
}

/// The hazard times that a district sets for itself. The others follow the rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct HazardTimes([Option<Tenths>; 9]);

impl HazardTimes {
    /// The district's own value for a time, if it has one.
    pub const fn own(&self, timing: Timing) -> Option<Tenths> {
        self.0[timing as usize]
    }

    /// The value that is played: the district's own, or else the rules'.
    pub fn effective(&self, timing: Timing, rules: &Rules) -> Tenths {
        self.own(timing).unwrap_or_else(|| timing.in_rules(rules))
    }

    /// The district's time for its vents or its lasers; `None` for any other tile.
    pub fn pulse(&self, tile: Tile, rules: &Rules) -> Option<Pulse> {
        let timings = match tile {
            Tile::Vent => Hazard::Vent.timings(),
            Tile::Laser => Hazard::Laser.timings(),
            _ => return None,
        };
        let [on, off, offset] = std::array::from_fn(|index| self.effective(timings[index], rules));
        Some(Pulse { on, off, offset })
    }

    /// Gives the district its own value for a time.
    pub fn set(&mut self, timing: Timing, seconds: f64) -> Result<(), Invalid> {
        self.0[timing as usize] = Some(Tenths::from_steps(timing.scale().steps(seconds)?));
        Ok(())
    }

    /// Gives the district its own value for a time, no less than the least that it may take.
    pub fn set_steps(&mut self, timing: Timing, time: Tenths) {
        self.0[timing as usize] = Some(time.max(Tenths::from_steps(timing.scale().min)));
    }

    /// Whether any time is other than the rules give.
    pub fn differ_from(&self, rules: &Rules) -> bool {
        Timing::all().any(|(_, timing)| self.effective(timing, rules) != timing.in_rules(rules))
    }

    /// Drops the district's own value for a time.
    pub fn follow_rules(&mut self, timing: Timing) {
        self.0[timing as usize] = None;
    }
}

/// A team's named marker, in tile units with whole numbers at the centres. The simulation ignores
/// it.
#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    pub name: String,
    pub x: f64,
    pub y: f64,
}
