//! What comes back at the next start.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Environment;
use super::board::Overlay;
use super::panels::Tab;
use crate::format::disk;

const FILE: &str = "preferences.ron";
const MAX_RECENT: usize = 8;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Prefs {
    /// Project folders, latest first.
    pub recent: Vec<PathBuf>,
    pub last_file: Option<PathBuf>,
    pub tab: Tab,
    pub overlays: BTreeSet<Overlay>,
    pub window: [f32; 2],
    pub side_panel: f32,
    pub scale: f32,
    pub volume: f32,
    pub muted: bool,
    pub welcomed: bool,
}

impl Default for Prefs {
    fn default() -> Self {
        Self {
            recent: Vec::new(),
            last_file: None,
            tab: Tab::Settings,
            overlays: [Overlay::Unreachable, Overlay::Trail].into(),
            window: [1366.0, 768.0],
            side_panel: 384.0,
            scale: 1.0,
            volume: 0.5,
            muted: false,
            welcomed: false,
        }
    }
}

impl Prefs {
    /// Preferences are no one's work, so unusable ones are replaced by the defaults.
    pub fn load(environment: &Environment) -> Self {
        let stored = environment.data_folder.as_ref().and_then(|folder| {
            ron::from_str::<Self>(&disk::read(&folder.join(FILE)).ok()?.text).ok()
        });
        let is_sane = |it: &Self| {
            (0.5..=3.0).contains(&it.scale)
                && it
                    .window
                    .iter()
                    .chain([&it.side_panel])
                    .all(|side| (100.0..1e4).contains(side))
        };
        stored.filter(is_sane).unwrap_or_default()
    }

    pub fn save(&self, data_folder: &Path) {
        if let Ok(text) = ron::ser::to_string_pretty(self, Default::default()) {
            _ = disk::write_with_folder(&data_folder.join(FILE), text.as_bytes());
        }
    }

    pub fn remember(&mut self, folder: &Path) {
        self.recent.retain(|known| known != folder);
        self.recent.insert(0, folder.to_owned());
        self.recent.truncate(MAX_RECENT);
    }

    pub fn loudness(&self) -> f32 {
        if self.muted {
            0.0
        } else {
            self.volume.clamp(0.0, 1.0)
        }
    }
}
