//! The names of districts' files: `NN-name.ron`.

use std::path::Path;

use crate::format::stem;

/// A file's stem in its two parts: `03-foundry` is `03-` and `foundry`.
pub struct FileName {
    /// The number and what follows it. It is empty if there is no number.
    pub prefix: String,
    pub title: String,
}

impl FileName {
    /// The parts of a file's name.
    pub fn of(path: &Path) -> Self {
        let stem = stem(path);
        let digits = stem.bytes().take_while(u8::is_ascii_digit).count();
        let is_numbered = digits > 0 && stem[digits..].starts_with(['-', '_', ' ']);
        let (prefix, title) = stem.split_at(if is_numbered { digits + 1 } else { 0 });
        Self {
            prefix: prefix.to_owned(),
            title: title.to_owned(),
        }
    }

    /// Its place in the campaign, if it has one.
    pub fn number(&self) -> Option<u32> {
        self.prefix.trim_end_matches(['-', '_', ' ']).parse().ok()
    }
}
