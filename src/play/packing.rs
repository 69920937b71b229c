//! Districts and runs as a few bytes, for a page, a link or a message.
//!
//! People keep links and runs, so the layout of every packed struct is a stored format: a change to
//! one needs a new [`VERSION`].

use serde::{Deserialize, Serialize};

const VERSION: u8 = 1;

/// Why some bytes are not a district or a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum UnpackError {
    #[error("it is damaged or cut short")]
    Damaged,
    #[error("it was made by a newer Burrow")]
    Newer,
    #[error("it is longer than the limit of one hour")]
    TooLong,
}

/// A value's bytes, after the format's version.
pub(super) fn pack(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = vec![VERSION];
    postcard::to_extend(value, &mut bytes).expect("memory takes any write");
    bytes
}

/// Reads the bytes of [`pack`].
pub(super) fn unpack<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, UnpackError> {
    match bytes {
        [VERSION, rest @ ..] => postcard::from_bytes_exact(rest).or(Err(UnpackError::Damaged)),
        [] | [0, ..] => Err(UnpackError::Damaged),
        _ => Err(UnpackError::Newer),
    }
}
