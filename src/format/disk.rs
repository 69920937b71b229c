//! Reading text as people save it, and writing so that a file is wholly old or wholly new.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::{Diagnostic, FileError};

pub const MIB: usize = 1 << 20;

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

    pub fn encode(&self) -> Vec<u8> {
        let marked = || format!("\u{feff}{}", self.text);
        match self.encoding {
            Encoding::Utf8 => self.text.clone().into_bytes(),
            Encoding::Utf8WithMark => marked().into_bytes(),
            Encoding::Utf16Le => marked().encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Encoding::Utf16Be => marked().encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }

    /// Refuses what [`read`] would refuse, so that no save makes a file that cannot be opened.
    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        let bytes = self.encode();
        check_size(bytes.len(), MIB).map_err(|diagnostic| diagnostic.in_file(path))?;
        write(path, &bytes)
    }
}

pub(super) fn check_size(bytes: usize, limit: usize) -> Result<(), Diagnostic> {
    if bytes > limit {
        Err(Diagnostic::new(format!(
            "larger than the limit of {} MiB",
            limit / MIB
        )))
    } else {
        Ok(())
    }
}

pub fn read(path: &Path) -> Result<TextFile, FileError> {
    read_at_most(path, MIB)
}

pub fn read_at_most(path: &Path, limit: usize) -> Result<TextFile, FileError> {
    let mut bytes = Vec::with_capacity(4096);
    File::open(path)
        .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| failed("cannot be read", path, &error))?;
    check_size(bytes.len(), limit)
        .and_then(|()| TextFile::decode(&bytes))
        .map_err(|diagnostic| diagnostic.in_file(path))
}

/// Replaces a file in one step. It follows links, keeps permissions, and refuses a read-only file.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    replace(&follow_links(path), bytes).map_err(|error| failed("cannot be written", path, &error))
}

/// Like [`write`], making the file's folder first.
pub fn write_with_folder(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let folder = folder_of(path);
    fs::create_dir_all(folder).map_err(|error| failed("cannot be made", folder, &error))?;
    write(path, bytes)
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(
            io::ErrorKind::PermissionDenied,
            "it is read-only",
        ));
    }
    if old
        .as_ref()
        .is_some_and(|old| !old.is_file() || has_other_names(old))
    {
        // Renaming would cut a hard link, or take the place of a device or a pipe.
        return fs::write(path, bytes);
    }
    // Made as any new file is, so that it gets the usual permissions rather than private ones.
    let mut new = tempfile::Builder::new()
        .prefix(".burrow-")
        .make_in(folder_of(path), |path| File::create_new(path))?;
    if let Some(old) = &old {
        new.as_file().set_permissions(old.permissions())?;
    }
    new.write_all(bytes)?;
    if old.is_some() {
        // A power cut must not leave an empty file where the old work was.
        new.as_file().sync_data()?;
    }
    new.persist(path).map(drop).map_err(|failure| failure.error)
}

#[cfg(unix)]
fn has_other_names(file: &fs::Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(file) > 1
}

#[cfg(not(unix))]
fn has_other_names(_: &fs::Metadata) -> bool {
    false
}

/// Unlike `canonicalize`, this also follows a link to a file that does not exist yet.
fn follow_links(path: &Path) -> PathBuf {
    let target = |link: &PathBuf| {
        fs::read_link(link)
            .ok()
            .map(|target| folder_of(link).join(target))
    };
    std::iter::successors(Some(path.to_owned()), target)
        .take(40)
        .last()
        .unwrap_or_default()
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

pub fn failed(what: &str, path: &Path, error: &io::Error) -> FileError {
    Diagnostic::new(format!("{what}: {error}")).in_file(path)
}
