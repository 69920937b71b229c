//! The commands that start, open, close and recover.

use std::path::{Path, PathBuf};

use super::Outcome;
use crate::editor::{CloseReason, Document, Editor, Prompt, Unsaved};

/// A command that changes what is open.
#[derive(Clone, Debug, PartialEq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum SessionCommand {
    /// Opens a path, or else the usual project, and offers any work that an earlier editor left.
    Start(Option<PathBuf>),
    /// The same for a Breaking Block level alone.
    StartBlocks(PathBuf),
    /// Opens a folder, a district, a file to import or a replay.
    OpenPath(PathBuf),
    /// Catches up with what other programs have done to the open files.
    Refresh,
    Quit,
    LeaveBlocks,
    /// Answers [`Prompt::Unsaved`].
    SaveAndClose(CloseReason),
    /// Answers [`Prompt::Unsaved`].
    DiscardAndClose(CloseReason),
    /// Offers any work that an earlier editor left.
    OfferRecovery,
    /// Answers [`Prompt::Recover`].
    Recover,
    /// Answers [`Prompt::Recover`].
    DiscardRecovered,
    /// Leaves the question unanswered.
    DismissPrompt,
}

impl Editor {
    /// The work that would be lost by closing.
    pub fn at_risk(&self, reason: &CloseReason) -> Vec<Unsaved> {
        match reason {
            CloseReason::Quit | CloseReason::Open { .. } => self.unsaved(),
            CloseReason::LeaveBlocks => self.blocks.iter().filter_map(Document::unsaved).collect(),
        }
    }

    pub(super) fn apply_session(&mut self, command: SessionCommand) -> Outcome {
        match command {
            SessionCommand::Start(path) => {
                match path {
                    Some(path) => self.open(&path),
                    None => self.open_usual_project(),
                }
                // As a command it waits for the opening, however that ends.
                self.apply(SessionCommand::OfferRecovery);
            }
            SessionCommand::StartBlocks(path) => {
                self.open_blocks(&path)?;
                let path = self
                    .blocks
                    .as_ref()
                    .and_then(Document::path)
                    .map(Path::to_owned);
                self.offer_drafts(move |draft| draft.path == path);
            }
            SessionCommand::OpenPath(path) => self.open(&path),
            SessionCommand::Refresh => self.after_refreshing(|_| {}),
            SessionCommand::Quit => self.request_close(CloseReason::Quit),
            SessionCommand::LeaveBlocks => self.request_close(CloseReason::LeaveBlocks),
            SessionCommand::SaveAndClose(reason) => {
                self.prompt = None;
                self.save_all(Some(reason))?;
            }
            SessionCommand::DiscardAndClose(reason) => {
                self.prompt = None;
                self.close(reason);
            }
            SessionCommand::OfferRecovery => self.offer_recovery(|_| true),
            SessionCommand::Recover => {
                self.prompt = None;
                self.recover()?;
            }
            SessionCommand::DiscardRecovered => {
                self.prompt = None;
                for orphan in std::mem::take(&mut self.orphans) {
                    self.host.storage.remove(&orphan.file)?;
                }
            }
            SessionCommand::DismissPrompt => {
                // Letting go of the copies lets another editor offer them.
                self.orphans.clear();
                self.prompt = None;
            }
        }
        Ok(())
    }

    pub(super) fn request_close(&mut self, reason: CloseReason) {
        if self.at_risk(&reason).is_empty() {
            self.close(reason);
        } else {
            self.prompt = Some(Prompt::Unsaved(reason));
        }
    }

    pub(super) fn close(&mut self, reason: CloseReason) {
        match reason {
            CloseReason::Quit => self.has_quit = true,
            CloseReason::LeaveBlocks => self.blocks = None,
            CloseReason::Open { folder, file } => self.open_project(folder, file, |editor| {
                let folder = editor.workspace.folder().map(Path::to_owned);
                editor.offer_drafts(move |draft| draft.folder == folder);
                Ok(())
            }),
        }
    }
}
