//! The application with no window: the project, its documents, the tools and the background work.
//!
//! [`Editor`] holds it all. A window reads it, and changes it only by [`Editor::apply`].

mod advice;
mod analyses;
mod autosave;
mod canvas;
mod commands;
mod content;
mod crossing;
mod document;
mod drag;
mod enemy_brief;
mod errands;
mod export;
mod findings;
mod hazard_clock;
mod history;
mod import;
mod job;
mod lanes;
mod notices;
mod open_district;
mod prefs;
mod prompt;
mod recovery;
mod room;
mod shapes;
mod stamp;
pub mod starter;
mod state;
mod target;
mod testers;
mod tools;
mod watcher;
mod wave;
mod workspace;

pub use advice::{Advice, Search};
pub use analyses::{Analyses, BalanceView, BotSettings, Heat, PLAYTEST_RUNS, Tallies};
pub use canvas::{Canvas, Edit, Sides};
pub use commands::{
    AdviceCommand, BotCommand, CampaignCommand, Command, EditCommand, FileCommand, GenerateCommand,
    ImportChoice, ImportCommand, OFFERED_MAZES, PhoneCommand, PlayCommand, ProjectCommand,
    Resolution, Retiming, RhythmCommand, SessionCommand, Setting, ToolCommand, VersionCommand,
    ViewCommand, fresh_seed,
};
pub use content::{AnyContent, BlocksText, Content, DistrictContent, Typing};
pub use crossing::{Crossing, Stay};
pub use document::{Document, DocumentId, ExternalChange, SaveError, Unsaved};
pub use drag::{Drag, Modifiers};
pub use enemy_brief::EnemyBrief;
pub use export::{Export, write_district};
pub use findings::{AnalysisInput, DistrictSummary, Findings, LevelKey, conditions};
pub use hazard_clock::HazardClock;
pub use history::{Direction, History, Revision};
pub use import::Import;
pub use job::{Job, JobPanic, Latest, Waker, Worker, give_way};
pub use lanes::{Grip, Lane};
pub use notices::{Info, Notices};
pub use open_district::{Comparison, LastRun, OpenDistrict};
pub use prefs::{Overlay, Prefs, Tab};
pub use prompt::{CloseReason, Prompt, Purpose};
pub use recovery::{Draft, DraftKind, Orphan};
pub use room::Room;
pub use stamp::Stamp;
pub use state::{Editor, Host, Output};
pub use target::{Target, ToolResult};
pub use testers::{TesterRuns, Testers};
pub use tools::{Tool, ToolState};
pub use wave::{Pace, Wave, WaveDirection};
pub use workspace::Workspace;
