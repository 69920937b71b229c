//! The searches behind the checker's answers.
//!
//! Pip can wait for ever on most tiles, and every hazard repeats. So *whether* he can get from one
//! such safe tile to another does not depend on the time, and only the stretch between two safe
//! tiles needs a search with a clock. `search` is that search, `crossing` and `graph` reduce the
//! district to safe tiles with it, `gather` finds a way through enough seeds, and `escape` and
//! `win` put the clock back for the run from the core. `docs/checker.md` says why the answers are
//! exact.

mod budget;
mod core_crossing;
mod crossing;
mod escape;
mod gather;
mod graph;
mod loose;
mod margin;
mod queue;
mod route;
mod search;
mod terrain;
mod walls;
mod win;

pub use budget::{Budget, Exhausted};
pub use crossing::Crossings;
pub use escape::{Escape, Figures};
pub use gather::Regions;
pub use graph::{Graph, NodeId};
pub use margin::Margin;
pub use route::{Move, Route};
pub use search::Search;
pub use terrain::{NEVER, Terrain, WallCost};
pub use walls::Walls;
pub use win::solve;
