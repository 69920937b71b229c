//! The commands and their options.

use std::ffi::OsStr;
use std::path::PathBuf;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Parser, Subcommand, value_parser};

use crate::analysis::bots::Skill;

const STATUS: &str = "Exit status: 0 fine; 1 a district has errors or is not shown winnable, a replay does not win, \
                      a target cannot be met or two files differ; 2 a file or the call could not be read.";

/// The level editor for Neon Burrow.
#[derive(Debug, Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = STATUS)]
pub struct Args {
    /// A district or a folder of districts to open in the editor
    pub path: Option<PathBuf>,
    #[command(subcommand)]
    pub command: Option<Command>,
}

/// What to do in place of opening the editor.
#[derive(Debug, Subcommand)]
pub enum Command {
    /// Only play: one district, or a folder as a campaign
    Play {
        /// Without one, the five built-in districts; Ctrl+V plays a pasted one
        path: Option<PathBuf>,
        /// Keep a replay of every run in this folder
        #[arg(long, value_name = "DIR")]
        replays: Option<PathBuf>,
    },
    /// Show that districts can be won, enemies and all, and list their problems
    Check(Check),
    /// Convert by extension: .ron .txt .json .tmx both ways; .js .ts out
    Convert {
        input: PathBuf,
        output: PathBuf,
        /// Another program's glyphs, as a list of (theirs, ours)
        #[arg(long, value_name = "FILE")]
        legend: Option<PathBuf>,
    },
    /// Write a whole project as its export profile says
    Export { folder: PathBuf },
    /// List the tiles, settings, verdict and figures that changed
    Diff {
        old: PathBuf,
        new: PathBuf,
        /// Also draw the two side by side
        #[arg(long, value_name = "OUT")]
        png: Option<PathBuf>,
    },
    /// Draw a district as the editor does
    Render {
        input: PathBuf,
        #[arg(value_name = "OUT.png")]
        output: PathBuf,
        /// Pixels along a tile's side
        #[arg(long, value_name = "PX", default_value_t = 32, value_parser = value_parser!(u32).range(1..=256))]
        tile: u32,
    },
    /// Let bots play a district, or each district of a folder
    Playtest(Playtest),
    /// Find a timer and an enemy speed for a win rate
    Tune(Tune),
    /// Write a run that wins with the enemies on and no life lost
    Solve(Solve),
    /// Replay a recorded run and say how it ends
    Replay { file: PathBuf, replay: PathBuf },
    /// Render a district's soundtrack
    Music {
        file: PathBuf,
        #[arg(value_name = "OUT.wav")]
        output: PathBuf,
    },
    /// Preview a Breaking Block level, in a window unless --png or --json is given
    Blocks {
        file: PathBuf,
        /// Draw it
        #[arg(long, value_name = "OUT")]
        png: Option<PathBuf>,
        /// Print its blocks, objects and problems
        #[arg(long)]
        json: bool,
    },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

/// The arguments of `burrow check`.
#[derive(Debug, clap::Args)]
pub struct Check {
    /// Districts, and folders of them
    #[arg(required = true)]
    pub paths: Vec<PathBuf>,
    /// Print an array with one object for each file
    #[arg(long)]
    pub json: bool,
    /// Fail on warnings too
    #[arg(long)]
    pub strict: bool,
    /// The level of the Energy Capacity upgrade
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u16).range(0..=3))]
    pub capacity: u16,
}

/// The arguments of `burrow solve`.
#[derive(Debug, clap::Args)]
pub struct Solve {
    pub file: PathBuf,
    #[arg(value_name = "OUT.replay")]
    pub output: PathBuf,
    /// The level of the Energy Capacity upgrade
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u16).range(0..=3))]
    pub capacity: u16,
}

/// The arguments of `burrow playtest`.
#[derive(Debug, clap::Args)]
pub struct Playtest {
    pub path: PathBuf,
    /// Runs for each district
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u64).range(1..=1_000_000_000))]
    pub runs: u64,
    /// A name, or a number from 0 to 1
    #[arg(long, default_value_t, value_parser = SkillParser)]
    pub skill: Skill,
    /// The same seed gives the same report
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// [default: every core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=512))]
    pub threads: Option<u16>,
    /// Keep a replay of every run in this folder
    #[arg(long, value_name = "DIR")]
    pub replays: Option<PathBuf>,
    /// Print an object for a file, or an array for a folder
    #[arg(long)]
    pub json: bool,
}

/// The arguments of `burrow tune`.
#[derive(Debug, clap::Args)]
pub struct Tune {
    pub file: PathBuf,
    /// The win rate to aim for, from 0 to 1
    #[arg(long, value_name = "RATE", value_parser = rate)]
    pub target: f64,
    /// A name, or a number from 0 to 1
    #[arg(long, default_value_t, value_parser = SkillParser)]
    pub skill: Skill,
    /// Keep the timer as it is
    #[arg(long)]
    pub lock_timer: bool,
    /// Keep the enemy speed as it is
    #[arg(long)]
    pub lock_speed: bool,
    /// Look beyond the shipped ranges: any timer, and speeds from 0.5 to 2
    #[arg(long)]
    pub wide: bool,
    /// Save the values in the file, if they meet the target
    #[arg(long)]
    pub write: bool,
    /// Print an object
    #[arg(long)]
    pub json: bool,
}

fn rate(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|rate| (0.0..=1.0).contains(rate))
        .ok_or("a rate runs from 0 to 1; 60 % is 0.6")
}

/// Reads a skill, and offers the named ones to the help and to completion.
#[derive(Clone)]
struct SkillParser;

impl TypedValueParser for SkillParser {
    type Value = Skill;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<Skill, clap::Error> {
        str::parse::<Skill>.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let names = Skill::NAMED.into_iter().filter_map(Skill::name);
        Some(Box::new(names.map(PossibleValue::new)))
    }
}
