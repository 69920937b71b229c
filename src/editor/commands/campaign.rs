//! The campaign as a whole: its order and its target.

use std::sync::Arc;

use super::{BotCommand, Outcome};
use crate::analysis::bots::TuneOptions;
use crate::editor::{BalanceView, DocumentId, Editor, Tab};
use crate::format::{Project, TargetCurve};

/// A command from the campaign's board.
#[derive(Clone, Debug, PartialEq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum CampaignCommand {
    /// Puts a district on the board, in the campaign's place.
    OpenDistrict(DocumentId),
    /// Moves a district by some places. The one that is shown stays so, and Undo takes the move back.
    MoveDistrict(DocumentId, isize),
    /// Sets the win rates to aim for, and saves them with the project.
    SetTargetCurve(TargetCurve),
    /// Opens a district, and tunes it to the campaign's target.
    TuneToTarget(DocumentId),
}

impl Editor {
    pub(super) fn apply_campaign(&mut self, command: CampaignCommand) -> Outcome {
        match command {
            CampaignCommand::OpenDistrict(id) => {
                self.workspace.select(id);
                self.show_board();
            }
            CampaignCommand::MoveDistrict(id, places) => self.workspace.reorder(id, places)?,
            CampaignCommand::SetTargetCurve(target) => {
                let base = Arc::clone(self.workspace.project());
                let edited = Project {
                    target,
                    ..Project::clone(&base)
                };
                self.workspace.set_project(base, edited)?;
                for district in &mut self.workspace.districts {
                    district.analyses.advice.target = None;
                }
                // Without a folder it is unsaved work, like the districts.
                if self.workspace.folder().is_some() {
                    self.save_project();
                }
            }
            CampaignCommand::TuneToTarget(id) => {
                self.workspace.select(id);
                self.workspace.current_mut().analyses.advice.target = None;
                self.show_view(BalanceView::Tune);
                self.apply_bots(BotCommand::Tune(TuneOptions::default()));
            }
        }
        Ok(())
    }

    /// Shows a tab. The campaign takes the board's place, so it ends a run.
    pub(super) fn show_tab(&mut self, tab: Tab) {
        if tab == Tab::Campaign && self.prefs.tab != tab {
            self.tab_before_campaign = self.prefs.tab;
            self.stop_playing();
            self.tools.reset();
        }
        self.prefs.tab = tab;
    }

    /// Leaves the campaign, if it is shown.
    pub(super) fn show_board(&mut self) {
        if self.prefs.tab == Tab::Campaign {
            self.prefs.tab = self.tab_before_campaign;
        }
    }
}
