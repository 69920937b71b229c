//! A key with its modifiers: as it is written, and as a press on any layout is read.

use std::fmt;
use std::str::FromStr;

use egui::{Event, Key, Modifiers};

use crate::district::Invalid;

/// How a chord names its key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Naming {
    /// By what the key types.
    Meaning,
    /// By where it is on a QWERTY keyboard, whatever it types.
    Place,
}

/// A key with its modifiers, written as `Ctrl+Shift+S`, or as `KeyW` for a key by its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chord {
    /// Ctrl, or Cmd on macOS.
    pub command: bool,
    pub alt: bool,
    pub shift: bool,
    pub key: Key,
    pub naming: Naming,
}

impl Chord {
    /// A key with no modifier.
    pub const fn of(key: Key) -> Self {
        Self {
            command: false,
            alt: false,
            shift: false,
            key,
            naming: Naming::Meaning,
        }
    }

    /// The same key with no modifier.
    pub const fn bare(self) -> Self {
        Self {
            naming: self.naming,
            ..Self::of(self.key)
        }
    }

    /// The same chord, with its key named by what it types.
    pub const fn by_meaning(self) -> Self {
        Self {
            naming: Naming::Meaning,
            ..self
        }
    }

    /// Whether a text field that has the keyboard keeps this chord for itself.
    pub fn edits_text(self) -> bool {
        if self.command {
            matches!(self.key, Key::A | Key::C | Key::V | Key::X)
        } else {
            !(Key::F1..=Key::F35).contains(&self.key)
        }
    }

    /// The chord as a label names it on this system.
    pub fn label(self, ctx: &egui::Context) -> String {
        let text = self.by_meaning().to_string().replace("Escape", "Esc");
        if ctx.os().is_mac() {
            text.replace("Ctrl", "Cmd").replace("Alt", "Option")
        } else {
            text
        }
    }

    /// The chords that a key's event may mean, the likeliest first.
    pub fn readings(event: &Event) -> Vec<Self> {
        let clipboard = |key| {
            vec![Self {
                command: true,
                ..Self::of(key)
            }]
        };
        match *event {
            Event::Cut => clipboard(Key::X),
            Event::Copy => clipboard(Key::C),
            Event::Key {
                key,
                physical_key,
                modifiers,
                ..
            } => read(key, physical_key.unwrap_or(key), modifiers),
            _ => Vec::new(),
        }
    }
}

fn read(key: Key, place: Key, held: Modifiers) -> Vec<Chord> {
    let is_modifier = (Key::ShiftLeft..=Key::SuperRight).contains(&key);
    let is_mac_control = held.ctrl && !held.command;
    if is_modifier || is_mac_control {
        return Vec::new();
    }
    let typed = Chord {
        command: held.command,
        alt: held.alt,
        shift: held.shift,
        ..Chord::of(key)
    };
    let mut readings = Vec::new();
    if is_letter(place) {
        readings.push(Chord {
            key: place,
            naming: Naming::Place,
            ..typed
        });
    }
    let is_sign = (Key::Colon..=Key::Num9).contains(&key);
    // The digits' row types signs on AZERTY.
    if is_sign && (Key::Num0..=Key::Num9).contains(&place) {
        readings.push(Chord {
            key: place,
            ..typed
        });
    }
    readings.push(typed);
    // The layout may need Shift to type this sign at all.
    if is_sign && held.shift {
        readings.push(Chord {
            shift: false,
            ..typed
        });
    }
    readings
}

fn is_letter(key: Key) -> bool {
    (Key::A..=Key::Z).contains(&key)
}

impl fmt::Display for Chord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let prefixes = [
            (self.command, "Ctrl+"),
            (self.alt, "Alt+"),
            (self.shift, "Shift+"),
            (self.naming == Naming::Place, "Key"),
        ];
        for (_, prefix) in prefixes.into_iter().filter(|(is_wanted, _)| *is_wanted) {
            f.write_str(prefix)?;
        }
        f.write_str(match self.key.symbol_or_name() {
            _ if self.key == Key::Minus => "-",
            symbol if symbol.is_ascii() => symbol,
            _ => self.key.name(),
        })
    }
}

impl FromStr for Chord {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let lower = text.replace(' ', "").to_ascii_lowercase();
        let mut chord = Self::of(Key::Space);
        let mut rest = lower.as_str();
        while let Some((modifier, after)) =
            rest.split_once('+').filter(|(_, after)| !after.is_empty())
        {
            match modifier {
                "ctrl" | "cmd" => chord.command = true,
                "alt" | "option" => chord.alt = true,
                "shift" => chord.shift = true,
                _ => {
                    return Err(Invalid(format!(
                        "in `{text}`, a modifier must be Ctrl, Alt or Shift"
                    )));
                }
            }
            rest = after;
        }
        let is_named = |key: &Key| {
            [key.name(), &format!("{key:?}")]
                .iter()
                .any(|name| name.eq_ignore_ascii_case(rest))
        };
        chord.key = match rest {
            "esc" => Some(Key::Escape),
            _ if rest.len() == 4 && rest.starts_with("key") => {
                chord.naming = Naming::Place;
                Key::from_name(&rest[3..]).filter(|&key| is_letter(key))
            }
            _ => Key::from_name(rest).or_else(|| Key::ALL.iter().copied().find(is_named)),
        }
        .ok_or_else(|| {
            Invalid(format!(
                "`{text}` is not a key like F9, Space or Ctrl+Shift+S"
            ))
        })?;
        Ok(chord)
    }
}
