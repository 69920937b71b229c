//! Every change that can be made to the editor. Each file holds a group of commands and what they do.

mod advice;
mod bots;
mod campaign;
mod edit;
mod export;
mod file;
mod generate;
mod import;
mod open;
mod phone;
mod play;
mod project;
mod recover;
mod rhythm;
mod session;
mod tool;
mod versions;
mod view;

pub use advice::AdviceCommand;
pub use bots::BotCommand;
pub use campaign::CampaignCommand;
pub use edit::{EditCommand, Setting};
pub(super) use export::ExportJob;
pub use file::{FileCommand, Resolution};
pub(super) use generate::GeneratorJob;
pub use generate::{GenerateCommand, OFFERED_MAZES};
pub use import::{ImportChoice, ImportCommand};
pub(super) use phone::IntakeJob;
pub use phone::PhoneCommand;
pub(super) use play::PlayState;
pub use play::{PlayCommand, fresh_seed};
pub use project::ProjectCommand;
pub(super) use rhythm::RhythmState;
pub use rhythm::{Retiming, RhythmCommand};
pub use session::SessionCommand;
pub use tool::ToolCommand;
pub use versions::VersionCommand;
pub use view::ViewCommand;

use super::Editor;
use super::errands::Hold;
use crate::analysis::Report;

/// How a command went. An error becomes a notice.
pub(super) type Outcome = Result<(), Box<dyn std::error::Error>>;

/// The documents that a change could reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scope {
    /// Only the district on the board.
    Board,
    Project,
}

/// Something to do to the editor. It displays as its stable name, such as `save` or `tool-fill`.
#[derive(Clone, Debug, PartialEq, strum::Display)]
pub enum Command {
    #[strum(transparent)]
    Session(SessionCommand),
    #[strum(transparent)]
    File(FileCommand),
    #[strum(transparent)]
    Project(ProjectCommand),
    #[strum(transparent)]
    Import(ImportCommand),
    #[strum(transparent)]
    Campaign(CampaignCommand),
    #[strum(transparent)]
    Edit(EditCommand),
    #[strum(transparent)]
    Tool(ToolCommand),
    #[strum(transparent)]
    Rhythm(RhythmCommand),
    #[strum(transparent)]
    Play(PlayCommand),
    #[strum(transparent)]
    Phone(PhoneCommand),
    #[strum(transparent)]
    Bots(BotCommand),
    #[strum(transparent)]
    Advice(AdviceCommand),
    #[strum(transparent)]
    Generate(GenerateCommand),
    #[strum(transparent)]
    Version(VersionCommand),
    #[strum(transparent)]
    View(ViewCommand),
}

impl Command {
    /// The documents that it could change.
    pub(super) const fn scope(&self) -> Scope {
        match self {
            Self::Tool(_) | Self::Rhythm(_) | Self::Play(_) => Scope::Board,
            _ => Scope::Project,
        }
    }

    /// Whether it could change a file, or which files are open.
    pub(super) const fn may_touch_files(&self) -> bool {
        match self {
            Self::Edit(command) => matches!(
                command,
                EditCommand::Undo | EditCommand::Redo | EditCommand::PasteText(_)
            ),
            Self::Tool(_)
            | Self::Rhythm(_)
            | Self::Play(_)
            | Self::Bots(_)
            | Self::Advice(_)
            | Self::View(_) => false,
            Self::Session(_)
            | Self::File(_)
            | Self::Project(_)
            | Self::Import(_)
            | Self::Campaign(_)
            | Self::Phone(_)
            | Self::Generate(_)
            | Self::Version(_) => true,
        }
    }
}

macro_rules! impl_from {
    ($($variant:ident($group:ty)),*) => {$(
        impl From<$group> for Command {
            fn from(command: $group) -> Self {
                Self::$variant(command)
            }
        }
    )*};
}

impl_from!(
    Session(SessionCommand),
    File(FileCommand),
    Project(ProjectCommand),
    Import(ImportCommand),
    Campaign(CampaignCommand),
    Edit(EditCommand),
    Tool(ToolCommand),
    Rhythm(RhythmCommand),
    Play(PlayCommand),
    Phone(PhoneCommand),
    Bots(BotCommand),
    Advice(AdviceCommand),
    Generate(GenerateCommand),
    Version(VersionCommand),
    View(ViewCommand)
);

impl Editor {
    /// Whether a command can be applied now.
    pub fn is_enabled(&self, command: &Command) -> bool {
        match command {
            Command::File(command) => self.can_apply_file(command),
            Command::Project(command) => self.can_apply_project(command),
            Command::Edit(command) => self.can_apply_edit(command),
            Command::Play(command) => self.can_apply_play(command),
            Command::Advice(command) => self.can_apply_advice(command),
            Command::Version(command) => self.can_apply_version(command),
            Command::View(command) => self.can_apply_view(command),
            Command::Session(_)
            | Command::Import(_)
            | Command::Tool(_)
            | Command::Rhythm(_)
            | Command::Phone(_)
            | Command::Bots(_)
            | Command::Campaign(_)
            | Command::Generate(_) => true,
        }
    }

    /// Whether a command that switches something on, or chooses it, has done so.
    pub fn is_on(&self, command: &Command) -> bool {
        match command {
            Command::Tool(command) => self.is_tool_on(command),
            Command::Rhythm(command) => self.is_rhythm_on(command),
            Command::Play(command) => self.is_play_on(command),
            Command::Phone(command) => self.is_phone_on(command),
            Command::View(command) => self.is_view_on(command),
            _ => false,
        }
    }

    /// Goes on with a command once the maze on the board has been checked.
    fn after_checking(&mut self, then: impl FnOnce(&mut Self, Report) + Send + 'static) {
        let input = self.current().analyses.input().clone();
        let check = move || input.check_maze();
        self.errands.start(Hold::All, check, |editor, report| {
            then(editor, report);
            Ok(())
        });
    }

    pub(super) fn dispatch(&mut self, command: Command) -> Outcome {
        match command {
            Command::Session(command) => self.apply_session(command)?,
            Command::File(command) => self.apply_file(command)?,
            Command::Project(command) => self.apply_project(command)?,
            Command::Import(command) => self.apply_import(command)?,
            Command::Campaign(command) => self.apply_campaign(command)?,
            Command::Edit(command) => self.apply_edit(command)?,
            Command::Tool(command) => self.apply_tool(command),
            Command::Rhythm(command) => self.apply_rhythm(command),
            Command::Play(command) => self.apply_play(command),
            Command::Phone(command) => self.apply_phone(command)?,
            Command::Bots(command) => self.apply_bots(command),
            Command::Advice(command) => self.apply_advice(command),
            Command::Generate(command) => self.apply_generate(command),
            Command::Version(command) => self.apply_version(command)?,
            Command::View(command) => self.apply_view(command),
        }
        Ok(())
    }
}
