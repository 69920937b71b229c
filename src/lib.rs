//! Burrow, the level editor for Neon Burrow.
//!
//! `docs/architecture.md` lists the layers. The game's own modules come first here: they use no
//! file, thread or clock, and are all that is built for WebAssembly.

pub mod district;
pub mod music;
pub mod play;
pub mod render;
pub mod sim;

#[cfg(not(target_family = "wasm"))]
pub mod analysis;
#[cfg(not(target_family = "wasm"))]
pub mod blocks;
#[cfg(not(target_family = "wasm"))]
pub mod cli;
#[cfg(not(target_family = "wasm"))]
pub mod editor;
#[cfg(not(target_family = "wasm"))]
pub mod format;
#[cfg(not(target_family = "wasm"))]
pub mod phone;

#[cfg(feature = "gui")]
pub mod gui;
