//! A player's run, as it travels back to the designer.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::packing::{pack, unpack};
use super::{Stage, UnpackError};
use crate::district::Dir;
use crate::sim::{Feedback, Input, Rating, Replay, SECOND, Setup, Tick};

/// The four directions, and none.
const KINDS_OF_INPUT: usize = Dir::ALL.len() + 1;

/// A run from the spawn, with the version that it was played on. It does not say how it ended:
/// whoever wants to know plays it again.
#[derive(Clone, Debug)]
pub struct Run {
    pub stage: Arc<Stage>,
    pub seed: u64,
    /// One for each tick.
    pub inputs: Vec<Input>,
    pub feedback: Feedback,
}

#[derive(Serialize, Deserialize)]
struct PackedRun<'a> {
    stage: &'a [u8],
    seed: u64,
    /// For each input that is held: its ticks times five, plus its direction or else four.
    inputs: Vec<usize>,
    name: &'a str,
    rating: Option<Rating>,
    comment: &'a str,
}

impl Run {
    /// The longest run that is unpacked.
    pub const LONGEST: Tick = 3600 * SECOND;

    /// The run as a replay.
    pub fn replay(&self) -> Replay {
        let setup = Setup {
            seed: self.seed,
            ..Setup::default()
        };
        let Stage { name, level, .. } = &*self.stage;
        Replay {
            feedback: self.feedback.clone(),
            ..Replay::new(name, level, setup, self.inputs.clone())
        }
    }

    /// Its bytes.
    pub fn pack(&self) -> Vec<u8> {
        let pack_held = |held: &[Input]| {
            held.len() * KINDS_OF_INPUT + held[0].map_or(Dir::ALL.len(), |dir| dir as usize)
        };
        pack(&PackedRun {
            stage: self.stage.packed(),
            seed: self.seed,
            inputs: self.inputs.chunk_by(Input::eq).map(pack_held).collect(),
            name: &self.feedback.name,
            rating: self.feedback.rating,
            comment: &self.feedback.comment,
        })
    }

    /// Reads the bytes of [`Self::pack`].
    pub fn unpack(bytes: &[u8]) -> Result<Self, UnpackError> {
        let packed: PackedRun = unpack(bytes)?;
        let mut inputs = Vec::new();
        for held in packed.inputs {
            let input = Dir::ALL.get(held % KINDS_OF_INPUT).copied();
            let ticks = held / KINDS_OF_INPUT;
            if ticks > Self::LONGEST as usize - inputs.len() {
                return Err(UnpackError::TooLong);
            }
            inputs.extend(std::iter::repeat_n(input, ticks));
        }
        let feedback = Feedback {
            name: packed.name.to_owned(),
            rating: packed.rating,
            comment: packed.comment.to_owned(),
        };
        Ok(Self {
            stage: Arc::new(Stage::unpack(packed.stage)?),
            seed: packed.seed,
            inputs,
            feedback: feedback.tidied(),
        })
    }
}
