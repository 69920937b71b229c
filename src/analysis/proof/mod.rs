//! The searches behind the checker's answers.
//!
//! Pip can wait for ever on most tiles, and every hazard repeats. So *whether* he can get from one
//! such berth to another does not depend on the time, and only the stretch between two berths
//! needs a search with a clock. `search` is that search, `crossing` and `graph` reduce the district
//! to berths with it, `gather` finds a way through enough seeds, and `escape` and `win` put the
//! clock back for the run from the core. `docs/checker.md` says why the answers are exact.

mod budget;
mod crossing;
mod escape;
mod gather;
mod graph;
mod queue;
mod route;
mod search;
mod terrain;
mod thrift;
mod win;

pub use budget::{Budget, Exhausted};
pub use crossing::Crossings;
pub use escape::{Escape, Figures};
pub use gather::Regions;
pub use graph::{Graph, NodeId};
pub use route::{Move, Route};
pub use search::{Search, Walls};
pub use terrain::{NEVER, Terrain, Tolls};
pub use win::solve;
