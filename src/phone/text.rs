//! Packed districts and runs as text that survives a link or a chat: zlib, in base64.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};

use crate::format::Diagnostic;
use crate::play::{Run, UnpackError};

/// What a run's text starts with. It ends with a full stop, so that mail may wrap its lines.
const RUN_PREFIX: &str = "burrow-run:";
/// Room for an hour's run with many more turns than a person can make.
const MAX_UNPACKED: u64 = 128 * 1024;

/// Some bytes as text.
pub fn encode(bytes: &[u8]) -> String {
    let mut compressed = Vec::new();
    ZlibEncoder::new(bytes, Compression::best())
        .read_to_end(&mut compressed)
        .expect("memory takes any write");
    STANDARD_NO_PAD.encode(compressed)
}

/// Reads the text of [`encode`].
pub fn decode(text: &str) -> Result<Vec<u8>, UnpackError> {
    let compressed = STANDARD_NO_PAD.decode(text).or(Err(UnpackError::Damaged))?;
    let mut bytes = Vec::new();
    ZlibDecoder::new(&compressed[..])
        .take(MAX_UNPACKED + 1)
        .read_to_end(&mut bytes)
        .or(Err(UnpackError::Damaged))?;
    if bytes.len() as u64 > MAX_UNPACKED {
        return Err(UnpackError::TooLong);
    }
    Ok(bytes)
}

/// A run, as the page offers it to be copied.
pub fn write_run(run: &Run) -> String {
    format!("{RUN_PREFIX}{}.", encode(&run.pack()))
}

/// Whether a text has a run in it.
pub fn holds_runs(source: &str) -> bool {
    source.contains(RUN_PREFIX)
}

/// The runs in a text, whatever is written around them.
pub fn read_runs(source: &str) -> impl Iterator<Item = Result<Run, Diagnostic>> {
    source.split(RUN_PREFIX).skip(1).map(move |rest| {
        let body = rest.split('.').next().unwrap_or_default();
        // A mail that is answered quotes its lines.
        let code = body.replace(|c: char| c.is_whitespace() || c == '>', "");
        let run = decode(&code).and_then(|bytes| Run::unpack(&bytes));
        run.map_err(|cause| {
            Diagnostic::on(source, body, format!("this run cannot be read: {cause}"))
        })
    })
}
