//! The questions that the editor cannot go on without asking.

use std::path::PathBuf;
use std::sync::Arc;

use super::DocumentId;
use crate::format::maze::Maze;

/// A question for the designer. A command answers it, or dismisses it.
#[derive(Clone, Debug, PartialEq)]
pub enum Prompt {
    /// Which file or folder? [`FileCommand::UsePath`](super::FileCommand::UsePath) answers.
    Path(Purpose),
    /// Save before closing?
    Unsaved(CloseReason),
    /// Keep the edits, or what another program wrote?
    Conflict(DocumentId),
    /// Restore the work that an earlier editor left?
    Recover,
    /// Where does this maze go, and what are its cells? An
    /// [`ImportCommand`](super::ImportCommand) answers.
    Import(Arc<Maze>),
}

/// Why open documents are about to be closed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CloseReason {
    Quit,
    /// Another project is to be opened, perhaps at one of its files.
    Open {
        folder: PathBuf,
        file: Option<PathBuf>,
    },
    /// Only the Breaking Block level is closed.
    LeaveBlocks,
}

/// What a path is wanted for.
#[derive(Clone, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Purpose {
    Open,
    OpenFolder,
    OpenBlocks,
    OpenReplay,
    Compare,
    TesterReplays,
    SaveAs,
    /// For districts that have no project yet, with what to do afterwards.
    SaveFolder(Option<CloseReason>),
    /// The same, with an export afterwards.
    ExportFolder,
    SaveCopy,
    SavePage,
    SavePicture,
    SaveReplay,
}
