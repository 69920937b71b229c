//! A district's colours.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Invalid;

/// An opaque colour: red, green and blue. Files spell it `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    /// Pure white.
    pub const WHITE: Self = Self::hex(0xffffff);
    /// Pure black.
    pub const BLACK: Self = Self::hex(0x000000);

    /// The colour `0xrrggbb`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue])
    }

    /// The colour that lies `share` of the way to `other`.
    pub fn mix(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            let from = f32::from(self.0[channel]);
            let to = f32::from(other.0[channel]);
            (from + (to - from) * share + 0.5) as u8
        }))
    }
}

impl FromStr for Rgb {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        text.strip_prefix('#')
            .filter(|digits| {
                digits.len() == 6 && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
            })
            .and_then(|digits| u32::from_str_radix(digits, 16).ok())
            .map(Self::hex)
            .ok_or_else(|| Invalid(format!("`{text}` is not a colour like #18e0ff")))
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

serde_as_text!(Rgb);

/// The four colours that a district chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Palette {
    pub wall: Rgb,
    pub glow: Rgb,
    pub accent: Rgb,
    pub background: Rgb,
}

impl Palette {
    /// The fields' names, in the order of [`Self::colours`].
    pub const ROLES: [&str; 4] = ["wall", "glow", "accent", "background"];

    /// Ready-made palettes, by name. The first is the default.
    pub const PRESETS: [(&str, Self); 7] = [
        (
            "Electric",
            Self::hex(0x18e0ff, 0x0a84ff, 0xffd23f, 0x070a18),
        ),
        ("Coolant", Self::hex(0x3dffb5, 0x00b887, 0xfff27a, 0x04120f)),
        ("Ember", Self::hex(0xff8a3d, 0xff3d2e, 0xffe9a8, 0x150707)),
        (
            "Amethyst",
            Self::hex(0xb98aff, 0x7038ff, 0x7dffe0, 0x0c0719),
        ),
        ("Magenta", Self::hex(0xff5ad1, 0xd4148f, 0xffe45e, 0x120513)),
        ("Toxic", Self::hex(0xc2ff3d, 0x4fc400, 0xff9ef2, 0x090f04)),
        ("Frost", Self::hex(0xdcefff, 0x5a8fd9, 0xffb86b, 0x080d16)),
    ];

    const fn hex(wall: u32, glow: u32, accent: u32, background: u32) -> Self {
        Self::from_colours([
            Rgb::hex(wall),
            Rgb::hex(glow),
            Rgb::hex(accent),
            Rgb::hex(background),
        ])
    }

    /// A palette from its colours, in the order of [`Self::ROLES`].
    pub const fn from_colours([wall, glow, accent, background]: [Rgb; 4]) -> Self {
        Self {
            wall,
            glow,
            accent,
            background,
        }
    }

    /// Its colours, in the order of [`Self::ROLES`].
    pub const fn colours(self) -> [Rgb; 4] {
        [self.wall, self.glow, self.accent, self.background]
    }
}

impl Default for Palette {
    fn default() -> Self {
        Self::PRESETS[0].1
    }
}
