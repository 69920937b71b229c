//! Editing with no window: documents and their history, the tools, a project, and recovery.

mod bench;
mod canvas;
mod document;
mod history;
mod recovery;
mod shapes;
mod stamp;
pub mod starter;
mod trash;
mod workspace;

pub use bench::{Bench, Held, Tool};
pub use canvas::{Canvas, Edit, Sides};
pub use document::{Document, DocumentId, FileStamp, Outside, SaveError};
pub use history::History;
pub use recovery::{Draft, Orphan, Recovery, Unsaved};
pub use stamp::Stamp;
pub use workspace::{Workspace, slug};
