//! One test program, so that the library is linked once.

mod advice;
#[cfg(feature = "gui")]
mod advice_window;
mod balance_commands;
mod blocks;
mod bots;
#[cfg(feature = "gui")]
mod campaign_window;
mod checker;
mod commands;
mod completions;
mod desk;
#[cfg(feature = "gui")]
mod driver;
mod editing;
mod errands;
mod fast_forward;
mod files;
mod formats;
mod game;
mod generator;
mod jobs;
#[cfg(feature = "gui")]
mod keys;
mod layers;
mod mazes;
#[cfg(feature = "gui")]
mod mishaps;
mod music;
mod oracle;
#[cfg(feature = "gui")]
mod panels_window;
mod phone;
mod phone_editor;
mod pieces;
mod play;
#[cfg(feature = "gui")]
mod play_window;
mod players;
mod project;
mod random;
mod rhythm_checks;
mod rhythm_files;
mod rhythms;
mod stored;
mod stress;
mod suggestions;
mod support;
mod testers;
mod timing;
#[cfg(feature = "gui")]
mod timing_window;
mod trials;
mod verdict;
mod versions;
mod why;
#[cfg(feature = "gui")]
mod window;
