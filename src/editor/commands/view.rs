//! What is shown, and the preferences.

use crate::district::Cells;
use crate::editor::{Comparison, Editor, Output, Overlay, Tab};

const SCALE_STEP: f32 = 0.25;

/// A command that changes what is shown, and no document.
#[derive(Clone, Debug, PartialEq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum ViewCommand {
    #[strum(to_string = "tab-{0}")]
    Tab(Tab),
    #[strum(to_string = "overlay-{0}")]
    Overlay(Overlay),
    /// Marks some tiles, and brings them into view.
    Highlight(Cells),
    CompareSaved,
    StopComparing,
    Larger,
    Smaller,
    Mute,
    KeepRunning,
    SetVolume(f32),
    /// Remembers the size of the window, in points at 100 %.
    SetWindowSize([f32; 2]),
    SetSidePanelWidth(f32),
    ShowWelcome,
    HideWelcome,
    /// Posts news that only the window could know.
    ShowInfo(String),
    ShowError(String),
    DismissError(String),
}

impl Editor {
    pub(super) fn can_apply_view(&self, command: &ViewCommand) -> bool {
        *command != ViewCommand::CompareSaved || self.current().document.base().is_some()
    }

    pub(super) fn is_view_on(&self, command: &ViewCommand) -> bool {
        match command {
            ViewCommand::Tab(tab) => self.prefs.tab == *tab,
            ViewCommand::Overlay(overlay) => self.prefs.overlays.contains(overlay),
            ViewCommand::Mute => self.prefs.muted,
            ViewCommand::KeepRunning => self.prefs.keeps_running,
            _ => false,
        }
    }

    pub(super) fn apply_view(&mut self, command: ViewCommand) {
        let prefs = &mut self.prefs;
        let current = self.workspace.current_mut();
        match command {
            ViewCommand::Tab(tab) => self.show_tab(tab),
            ViewCommand::Overlay(overlay) => {
                if !prefs.overlays.remove(&overlay) {
                    prefs.overlays.insert(overlay);
                }
            }
            ViewCommand::Highlight(tiles) => {
                current.highlight = tiles;
                self.outputs.push(Output::Reveal(tiles));
            }
            ViewCommand::CompareSaved => current.comparison = Some(Comparison::Saved),
            ViewCommand::StopComparing => current.comparison = None,
            ViewCommand::Larger => prefs.scale = (prefs.scale + SCALE_STEP).min(2.0),
            ViewCommand::Smaller => prefs.scale = (prefs.scale - SCALE_STEP).max(0.75),
            ViewCommand::Mute => prefs.muted = !prefs.muted,
            ViewCommand::KeepRunning => prefs.keeps_running = !prefs.keeps_running,
            ViewCommand::SetVolume(volume) => prefs.volume = volume,
            ViewCommand::SetWindowSize(size) => prefs.window = size,
            ViewCommand::SetSidePanelWidth(width) => prefs.side_panel = width,
            ViewCommand::ShowWelcome => {
                prefs.welcomed = false;
                prefs.tab = Tab::Settings;
            }
            ViewCommand::HideWelcome => prefs.welcomed = true,
            ViewCommand::ShowInfo(text) => self.notices.info(text),
            ViewCommand::ShowError(text) => self.notices.error(text),
            ViewCommand::DismissError(text) => self.notices.dismiss(&text),
        }
    }
}
