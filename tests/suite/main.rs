//! One test program, so that the library is linked once.

mod blocks;
mod bots;
mod checker;
mod commands;
mod driver;
mod editing;
mod formats;
mod game;
mod mishaps;
mod music;
mod oracle;
mod random;
mod support;
mod window;
