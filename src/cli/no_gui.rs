//! What the commands that need a window answer in a build that has none.

use std::error::Error;
use std::path::{Path, PathBuf};

const NO_WINDOW: &str = "this build has no window; `burrow --help` lists the commands that need \
    none, such as check, render and playtest";

/// Refuses to open the editor.
pub fn edit(_: Option<PathBuf>) -> Result<(), Box<dyn Error>> {
    Err(NO_WINDOW.into())
}

/// Refuses to open the game.
pub fn play(_: Option<PathBuf>, _: Option<PathBuf>) -> Result<(), Box<dyn Error>> {
    Err(NO_WINDOW.into())
}

/// Refuses to open the Breaking Block preview.
pub fn blocks(_: &Path) -> Result<(), Box<dyn Error>> {
    Err(NO_WINDOW.into())
}
