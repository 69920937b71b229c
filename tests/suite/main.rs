//! One test program, so that the library is linked once.

mod blocks;
mod bots;
mod checker;
mod commands;
mod completions;
#[cfg(feature = "gui")]
mod driver;
mod editing;
mod formats;
mod game;
#[cfg(feature = "gui")]
mod mishaps;
mod music;
mod oracle;
mod random;
mod stored;
mod support;
mod verdict;
#[cfg(feature = "gui")]
mod window;
