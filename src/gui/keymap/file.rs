//! `keys.ron`: the keys that the designer has changed, by the names of their actions.

use std::fmt;
use std::path::Path;

use serde::de::{Deserialize, Deserializer, Error, MapAccess, Visitor};

use super::{Entry, Keymap};
use crate::format::{Diagnostic, FileError, Storage, disk};
use crate::gui::chord::{Chord, Naming};

const FILE: &str = "keys.ron";

impl Keymap {
    /// The keymap of a data folder: the defaults, unless it has a file of changes.
    pub fn load(data_folder: Option<&Path>) -> Result<Self, FileError> {
        let path = data_folder.map(|folder| folder.join(FILE));
        let Some(path) = path.filter(|path| disk::is_taken(path)) else {
            return Ok(Self::default());
        };
        let text = disk::read(&path)?.text;
        if text.trim().is_empty() {
            return Ok(Self::default());
        }
        ron::from_str(&text).map_err(|error| {
            let start = error.span.start;
            let line = text.lines().nth(start.line.saturating_sub(1));
            let place = line.map_or_default(|line| {
                let column = line.char_indices().nth(start.col.saturating_sub(1));
                &line[column.map_or(line.len(), |(at, _)| at)..]
            });
            match line {
                Some(_) => Diagnostic::on(&text, place, error.code),
                None => Diagnostic::new(error.code),
            }
            .in_file(&path)
        })
    }

    /// Gives a window the keymap of a data folder. Returns what to tell the designer if that does not read.
    pub fn install_stored(ctx: &egui::Context, data_folder: Option<&Path>) -> Result<(), String> {
        let keymap = Self::load(data_folder)
            .map_err(|error| format!("The default keys are in use: {error}"))?;
        keymap.install(ctx);
        Ok(())
    }

    /// Writes the keys that differ from the defaults.
    pub fn save(&self, data_folder: &Path) -> Result<(), FileError> {
        let mut text = "{\n".to_owned();
        for binding in self.0.iter().filter(|it| it.keys != it.entry.default_keys) {
            let keys = Vec::from_iter(binding.keys.iter().map(Chord::to_string));
            text += &format!("    \"{}\": {keys:?},\n", binding.entry.action);
        }
        let storage = Storage::default();
        storage.create_folder(data_folder)?;
        storage.save(&data_folder.join(FILE), (text + "}\n").as_bytes())
    }
}

impl<'de> Deserialize<'de> for Keymap {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Changes)
    }
}

/// Reads the file's map. Each entry is checked as it is met, so that an error has its place.
struct Changes;

impl<'de> Visitor<'de> for Changes {
    type Value = Keymap;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(r#"a map like {"save": ["F9"]}"#)
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Keymap, M::Error> {
        let mut keymap = Keymap::default();
        let mut seen = Vec::new();
        while let Some(name) = map.next_key::<String>()? {
            let action = &entry_named(&name).map_err(M::Error::custom)?.action;
            if seen.contains(&action) {
                return Err(M::Error::custom(format!("`{name}` is given twice")));
            }
            seen.push(action);
            let keys: Vec<String> = map.next_value()?;
            let keys: Result<Vec<Chord>, _> = keys.iter().map(|key| key.parse()).collect();
            let keys = keys.map_err(M::Error::custom)?;
            if let Some(key) = keys
                .iter()
                .find(|key| key.naming == Naming::Place && !action.steers())
            {
                let plain = key.by_meaning();
                return Err(M::Error::custom(format!(
                    "only steering takes a key by its place; write `{plain}`"
                )));
            }
            keymap.bind(action, keys);
        }
        Ok(keymap)
    }
}

fn entry_named(name: &str) -> Result<&'static Entry, String> {
    let wanted = name.to_lowercase();
    let distance = |entry: &&Entry| strsim::levenshtein(&entry.action.to_string(), &wanted);
    match Entry::all().min_by_key(distance) {
        Some(entry) if distance(&entry) == 0 => Ok(entry),
        Some(entry) => Err(format!(
            "no action is called `{name}`; the nearest is `{}`",
            entry.action
        )),
        None => Err(format!("no action is called `{name}`")),
    }
}
