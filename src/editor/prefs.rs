//! What comes back at the next start.

use std::collections::BTreeSet;
use std::net::IpAddr;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::format::{Diagnostic, FileError, Storage, disk};

const FILE: &str = "preferences.ron";
const MAX_RECENT: usize = 8;

/// What is shown beside the board or, for the campaign, in its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Tab {
    Settings,
    Rhythms,
    Overrides,
    Text,
    History,
    Balance,
    Playtest,
    Campaign,
}

impl Tab {
    /// The tabs that serve drawing.
    pub const DRAWING: [Self; 5] = [
        Self::Settings,
        Self::Rhythms,
        Self::Overrides,
        Self::Text,
        Self::History,
    ];
}

/// Something that can be drawn over the board.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Overlay {
    Grid,
    Route,
    Unreachable,
    Distance,
    DeadEnds,
    Secrets,
    Balance,
    Trail,
    Enemies,
}

/// The designer's preferences.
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
    /// The address that was last chosen for phones.
    pub phone_address: Option<IpAddr>,
    /// Whether Pip keeps running when a steering key is let go, as he does on a phone.
    pub keeps_running: bool,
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
            phone_address: None,
            keeps_running: false,
        }
    }
}

impl Prefs {
    /// The preferences in a data folder. They are no one's work, so unusable ones give the defaults.
    pub fn load(data_folder: Option<&Path>) -> Self {
        let file = data_folder.and_then(|folder| disk::read(&folder.join(FILE)).ok());
        let stored = file.and_then(|file| ron::from_str::<Self>(&file.text).ok());
        stored.filter(Self::is_usable).unwrap_or_default()
    }

    /// The volume, from 0 to 1, with muting taken into account.
    pub fn loudness(&self) -> f32 {
        if self.muted {
            0.0
        } else {
            self.volume.clamp(0.0, 1.0)
        }
    }

    pub(super) fn save(&self, storage: &Storage, data_folder: &Path) -> Result<(), FileError> {
        let path = data_folder.join(FILE);
        let text = ron::ser::to_string_pretty(self, Default::default())
            .map_err(|error| Diagnostic::new(error).in_file(&path))?;
        storage.create_folder(data_folder)?;
        storage.write(&path, text.as_bytes())
    }

    pub(super) fn remember(&mut self, folder: &Path) {
        self.recent.retain(|known| known != folder);
        self.recent.insert(0, folder.to_owned());
        self.recent.truncate(MAX_RECENT);
    }

    fn is_usable(&self) -> bool {
        let [width, height] = self.window;
        (0.5..=3.0).contains(&self.scale)
            && [width, height, self.side_panel]
                .iter()
                .all(|side| (100.0..1e4).contains(side))
    }
}
