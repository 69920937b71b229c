//! The replay file.

use std::path::Path;

use super::diagnostic::excerpt;
use super::splice::{Block, literal};
use super::tree::{Node, Syntax, assign};
use super::{Diagnostic, FileError, Storage, disk};
use crate::district::Dir;
use crate::sim::{Feedback, Fingerprint, Input, Replay};

/// A replay file's extension.
pub const EXTENSION: &str = "replay";

/// The version of a file with a tester's feedback. Any other is written as version 1.
const WITH_FEEDBACK: u64 = 2;

/// Room for the longest replay, even if its input changes at every tick.
const MAX_SIZE: usize = 8 * disk::MIB;

const LETTERS: [(char, Input); 5] = [
    ('.', None),
    ('U', Some(Dir::Up)),
    ('R', Some(Dir::Right)),
    ('D', Some(Dir::Down)),
    ('L', Some(Dir::Left)),
];

/// Reads a replay file.
pub fn load(path: &Path) -> Result<Replay, FileError> {
    read(&disk::read_at_most(path, MAX_SIZE)?.text).map_err(|diagnostic| diagnostic.in_file(path))
}

/// Writes a replay file, making its folder if need be.
pub fn save(storage: &Storage, path: &Path, replay: &Replay) -> Result<(), FileError> {
    storage.create_folder(disk::folder_of(path))?;
    storage.save(path, write(replay).as_bytes())
}

/// Reads the text of a replay file.
pub fn read(source: &str) -> Result<Replay, Diagnostic> {
    let root = Node::root(source, Syntax::Ron)?;
    root.version("version", WITH_FEEDBACK)?;
    let known = [
        "version",
        "district",
        "fingerprint",
        "setup",
        "inputs",
        "tester",
    ];
    let [values @ .., tester] = root.fields(known)?;
    let [_, district, fingerprint, setup, inputs] = root.require(values, &known)?;
    let mut feedback = Feedback::default();
    assign(&mut feedback, tester, "tester")?;
    Ok(Replay {
        district: district.get_as("district")?,
        fingerprint: Fingerprint(fingerprint.get_as("fingerprint")?),
        setup: setup.get_as("setup")?,
        inputs: read_inputs(&inputs.get_as::<String>("inputs")?)
            .map_err(|cause| inputs.error(cause))?,
        feedback: feedback.tidied(),
    })
}

fn read_inputs(runs: &str) -> Result<Vec<Input>, String> {
    let mut inputs = Vec::new();
    for run in runs.split_whitespace() {
        let (input, ticks) = (LETTERS.iter())
            .find_map(|&(letter, input)| {
                Some((input, run.strip_prefix(letter)?.parse::<u64>().ok()?))
            })
            .ok_or_else(|| {
                format!(
                    "{} is not one of U, R, D, L or . and a number of ticks",
                    excerpt(run)
                )
            })?;
        if ticks > Replay::LONGEST - inputs.len() as u64 {
            return Err("the run is longer than the limit of ten hours".to_owned());
        }
        inputs.extend(std::iter::repeat_n(input, ticks as usize));
    }
    Ok(inputs)
}

/// The text of a replay file.
pub fn write(replay: &Replay) -> String {
    let letter = |input| {
        LETTERS
            .iter()
            .find(|pair| pair.1 == input)
            .map_or('.', |pair| pair.0)
    };
    let runs: Vec<String> = replay
        .inputs
        .chunk_by(Input::eq)
        .map(|run| format!("{}{}", letter(run[0]), run.len()))
        .collect();
    let mut file = Block::default();
    let has_feedback = replay.feedback != Feedback::default();
    file.field("version", if has_feedback { WITH_FEEDBACK } else { 1 });
    file.field("district", literal(&replay.district));
    file.field("fingerprint", format!("{:#010x}", replay.fingerprint.0));
    file.field("setup", literal(&replay.setup));
    if has_feedback {
        file.field("tester", literal(&replay.feedback));
    }
    file.field("inputs", literal(&runs.join(" ")));
    format!("Replay{}\n", file.within("()"))
}
