//! Playtesting on a phone: the page that plays districts, the server that offers it in the room, and
//! the folder in which the runs that come back are kept.

mod address;
mod archive;
mod page;
mod server;
pub mod text;

pub use address::{Interface, interfaces};
pub use archive::{Archive, KeptRun, Loaded};
pub use page::{LinkError, is_page, link, page};
pub use server::{News, ServeError, Server};
