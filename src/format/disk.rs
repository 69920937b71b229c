//! Reading files as people save them. Changing them is [`Storage`]'s job.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::{Diagnostic, FileError, Storage};

/// A mebibyte, which is the most that a file may hold unless its reader says otherwise.
pub const MIB: usize = 1 << 20;

/// How a text file turns its characters into bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    #[default]
    Utf8,
    Utf8WithMark,
    Utf16Le,
    Utf16Be,
}

/// A file's text, and how to turn it back into the same bytes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TextFile {
    pub text: String,
    pub encoding: Encoding,
}

impl TextFile {
    /// Reads UTF-8, or UTF-16 with a byte-order mark.
    pub fn decode(bytes: &[u8]) -> Result<Self, Diagnostic> {
        let (text, found, malformed) = encoding_rs::UTF_8.decode(bytes);
        if let Some(at) =
            text.find(|c| c == '\0' || (malformed && c == char::REPLACEMENT_CHARACTER))
        {
            return Err(Diagnostic::at(
                &text,
                at..at,
                "this is not UTF-8 text; save the file as UTF-8",
            ));
        }
        let encoding = match found.name() {
            "UTF-16LE" => Encoding::Utf16Le,
            "UTF-16BE" => Encoding::Utf16Be,
            _ if text.len() < bytes.len() => Encoding::Utf8WithMark,
            _ => Encoding::Utf8,
        };
        Ok(Self {
            text: text.into_owned(),
            encoding,
        })
    }

    /// The bytes of the text, in its encoding.
    pub fn encode(&self) -> Vec<u8> {
        let marked = || format!("\u{feff}{}", self.text);
        match self.encoding {
            Encoding::Utf8 => self.text.clone().into_bytes(),
            Encoding::Utf8WithMark => marked().into_bytes(),
            Encoding::Utf16Le => marked().encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Encoding::Utf16Be => marked().encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }

    /// Saves the text, unless [`read`] would refuse the file for its size.
    pub fn save(&self, storage: &Storage, path: &Path) -> Result<(), FileError> {
        let bytes = self.encode();
        check_size(bytes.len(), MIB).map_err(|diagnostic| diagnostic.in_file(path))?;
        storage.save(path, &bytes)
    }
}

/// Refuses a size over `limit`.
pub fn check_size(bytes: usize, limit: usize) -> Result<(), Diagnostic> {
    if bytes > limit {
        Err(Diagnostic::new(format!(
            "larger than the limit of {} MiB",
            limit / MIB
        )))
    } else {
        Ok(())
    }
}

/// Reads a text file of at most 1 MiB.
pub fn read(path: &Path) -> Result<TextFile, FileError> {
    read_at_most(path, MIB)
}

/// Reads a text file of at most `limit` bytes.
pub fn read_at_most(path: &Path, limit: usize) -> Result<TextFile, FileError> {
    let mut bytes = Vec::with_capacity(4096);
    File::open(path)
        .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| failed("cannot be read", path, &error))?;
    check_size(bytes.len(), limit)
        .and_then(|()| TextFile::decode(&bytes))
        .map_err(|diagnostic| diagnostic.in_file(path))
}

/// The files in a folder, in name order.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let list = || {
        let mut files = Vec::new();
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            if !entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                files.push(entry.path());
            }
        }
        files.sort();
        Ok(files)
    };
    list().map_err(|error| failed("cannot be read", folder, &error))
}

/// Whether anything has this name, even a link to nothing.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Whether two paths are one name: equal, or in two cases on a system that ignores case.
pub fn is_same_name(a: &Path, b: &Path) -> bool {
    let lower = |path: &Path| path.to_string_lossy().to_lowercase();
    let id = |path| file_id::get_file_id(path).ok();
    a == b || (lower(a) == lower(b) && id(a).is_some() && id(a) == id(b))
}

/// A folder's absolute path with no links in it, spelled as the system's users would.
pub fn canonical(folder: &Path) -> Result<PathBuf, FileError> {
    dunce::canonicalize(folder).map_err(|error| failed("cannot be opened", folder, &error))
}

/// The folder that a file lies in, which is `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// The error for something that the system would not do to a file.
pub fn failed(what: &str, path: &Path, error: &io::Error) -> FileError {
    Diagnostic::new(format!("{what}: {error}")).in_file(path)
}
