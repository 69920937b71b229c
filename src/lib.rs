//! Burrow, the level editor for Neon Burrow.
//!
//! Each module uses only those listed before it in `docs/architecture.md`, and only `gui` knows egui.

pub mod analysis;
pub mod blocks;
pub mod cli;
pub mod district;
pub mod editor;
pub mod format;
pub mod gui;
pub mod music;
pub mod render;
pub mod sim;
