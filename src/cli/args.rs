//! The commands and their options.

use std::net::{AddrParseError, IpAddr, Ipv4Addr};
use std::path::PathBuf;

use clap::{Parser, Subcommand, value_parser};

use super::skill::Bot;
use crate::analysis::balance::Brief;

use crate::district::{Cells, Pos};
use crate::format::maze::Placement;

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
    /// Bring in any maze, and write it as .ron .txt .json .tmx .js .ts or .html, which also takes a folder
    Convert {
        input: PathBuf,
        output: PathBuf,
        /// Another program's glyphs or tile numbers, as a list of (theirs, ours)
        #[arg(long, value_name = "FILE")]
        legend: Option<PathBuf>,
        /// Where a maze of another size goes: centre, top-left, or the X,Y of its top left cell
        #[arg(long, value_name = "WHERE", allow_hyphen_values = true)]
        place: Option<Placement>,
    },
    /// Write a whole project as its export profile says
    Export { folder: PathBuf },
    /// List the tiles, settings, figures and win rates that changed, in two districts or two folders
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
    /// Say what makes a district hard, and how its escapes go
    Explain(Explain),
    /// Find small edits that bring a district to a win rate
    Suggest(Suggest),
    /// Make a district for a win rate, with the mechanics wanted
    Generate(Generate),
    /// Offer districts to phones on the same network, and keep the runs that come back
    Serve(Serve),
    /// Give testers' figures for each district, and the skill of the bot that plays as they do
    Testers(Testers),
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

/// The arguments of `burrow serve`.
#[derive(Debug, clap::Args)]
pub struct Serve {
    /// A district, or a folder as a campaign. Phones follow its changes
    pub path: PathBuf,
    /// The one address to listen on [default: this computer's on its private network]
    #[arg(long, value_name = "ADDRESS", value_parser = address)]
    pub host: Option<IpAddr>,
    /// 0 is any free port
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub port: u16,
    /// Keep the runs in this folder [default: the project's `runs`]
    #[arg(long, value_name = "DIR")]
    pub replays: Option<PathBuf>,
}

fn address(text: &str) -> Result<IpAddr, AddrParseError> {
    if text.eq_ignore_ascii_case("localhost") {
        return Ok(Ipv4Addr::LOCALHOST.into());
    }
    text.parse()
}

/// The arguments of `burrow testers`.
#[derive(Debug, clap::Args)]
pub struct Testers {
    /// A folder of districts, or one district
    pub project: PathBuf,
    /// A folder of replays and saved runs [default: the project's `runs`]
    pub runs: Option<PathBuf>,
    /// Print one object
    #[arg(long)]
    pub json: bool,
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
    #[command(flatten)]
    pub bot: Bot,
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
    #[command(flatten)]
    pub bot: Bot,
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

/// The arguments of `burrow explain`.
#[derive(Debug, clap::Args)]
pub struct Explain {
    pub file: PathBuf,
    #[command(flatten)]
    pub bot: Bot,
    /// Print an object
    #[arg(long)]
    pub json: bool,
}

/// The arguments of `burrow suggest`.
#[derive(Debug, clap::Args)]
pub struct Suggest {
    pub file: PathBuf,
    /// The win rate to aim for, from 0 to 1
    #[arg(long, value_name = "RATE", value_parser = rate)]
    pub target: f64,
    #[command(flatten)]
    pub bot: Bot,
    /// Lock a rectangle, corners included; may be given more than once
    #[arg(long, value_name = "X1,Y1,X2,Y2", value_parser = rectangle)]
    pub keep: Vec<Cells>,
    /// Write the suggestions into this folder, as 1.ron, 2.ron and so on
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Print an object
    #[arg(long)]
    pub json: bool,
}

/// The arguments of `burrow generate`.
#[derive(Debug, clap::Args)]
pub struct Generate {
    #[arg(value_name = "OUT.ron")]
    pub output: PathBuf,
    /// The same seed gives the same district
    #[arg(long, value_name = "N", default_value_t = Brief::default().seed)]
    pub seed: u64,
    /// The win rate to aim for, from 0 to 1
    #[arg(long, value_name = "RATE", default_value_t = Brief::default().target, value_parser = rate)]
    pub target: f64,
    #[command(flatten)]
    pub bot: Bot,
    /// A glyph of each mechanic wanted, such as 'kh=W' [default: chosen by the seed]
    #[arg(long, value_name = "GLYPHS")]
    pub with: Option<String>,
    /// The district to take the --keep rectangles from
    #[arg(long, value_name = "FILE", requires = "keep")]
    pub from: Option<PathBuf>,
    /// Keep a rectangle of that district, corners included; may be given more than once
    #[arg(long, value_name = "X1,Y1,X2,Y2", value_parser = rectangle, requires = "from")]
    pub keep: Vec<Cells>,
    /// Print an object
    #[arg(long)]
    pub json: bool,
}

fn rectangle(text: &str) -> Result<Cells, String> {
    let numbers: Result<Vec<i32>, _> = text.split(',').map(|it| it.trim().parse()).collect();
    let Ok(&[x1, y1, x2, y2]) = numbers.as_deref() else {
        return Err("a rectangle is four whole numbers, such as 0,0,10,5".into());
    };
    let corner = |x, y| Pos::try_from((x, y)).map_err(|error| error.to_string());
    Ok(Cells::rectangle(corner(x1, y1)?, corner(x2, y2)?))
}

fn rate(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|rate| (0.0..=1.0).contains(rate))
        .ok_or("a rate runs from 0 to 1; 60 % is 0.6")
}
