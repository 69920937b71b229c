//! Editing with no window: documents and their history, the tools, a project, and recovery.

mod canvas;
mod document;
mod history;
mod recovery;
mod shapes;
mod stamp;
pub mod starter;
mod tools;
mod trash;
mod workspace;

pub use canvas::{Canvas, Edit, Sides};
pub use document::{Document, DocumentId, ExternalChange, FileStamp, SaveError};
pub use history::History;
pub use recovery::{Draft, Orphan, Recovery, Unsaved};
pub use stamp::Stamp;
pub use tools::{Held, Tool, ToolState};
pub use workspace::{Workspace, slug};
