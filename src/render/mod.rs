//! The game's look. A scene is a list of sprites, which the window draws as quads and a PNG copies.

mod actors;
mod art;
mod colours;
mod floors;
mod items;
mod pen;
mod picture;
mod scene;
mod walls;

pub use art::{Art, Axis, GUTTER};
pub use colours::{DANGER, glyph_colour};
pub use pen::{Pen, Shape};
pub use picture::{Picture, Rasterizer, icon, tileset};
pub use scene::{Scene, Sprite};
