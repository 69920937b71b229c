//! The game's look. A scene is a list of sprites, which the window draws as quads, and a PNG or
//! the phone's page copies.

mod actors;
mod art;
mod colours;
mod floors;
mod items;
mod pen;
#[cfg(not(target_family = "wasm"))]
mod picture;
#[cfg(not(target_family = "wasm"))]
mod pixmap;
mod scene;
mod shape;
mod walls;

pub use art::{Art, Axis, GUTTER};
pub use colours::{DANGER, glyph_colour};
pub use pen::{Brush, Ink, Pen, Placement, Surface};
#[cfg(not(target_family = "wasm"))]
pub use picture::{Picture, Rasterizer, icon, tileset};
pub use scene::{Scene, Sprite};
pub use shape::{Segment, Shape};
