//! The one place where the disk is changed. A file is always wholly old or wholly new.

use std::collections::HashSet;
use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::FileError;
use super::disk::{failed, folder_of};

const TEMPORARY_PREFIX: &str = ".burrow-new-";

/// A kind of change to the disk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Write,
    Rename,
    Remove,
    CreateFolder,
}

type Hook = dyn Fn(Operation, &Path) -> io::Result<()> + Send + Sync;

/// The file system, as everything that changes it sees it. Tests can make it fail.
#[derive(Clone, Default)]
pub struct Storage {
    hook: Option<Arc<Hook>>,
    swept: Arc<Mutex<HashSet<PathBuf>>>,
}

/// Whether a new file must reach the disk before its write counts as done.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Durability {
    Work,
    Output,
}

impl Storage {
    /// Storage that asks `hook` just before each change takes effect, and fails if it does.
    pub fn with_hook(
        hook: impl Fn(Operation, &Path) -> io::Result<()> + Send + Sync + 'static,
    ) -> Self {
        Self {
            hook: Some(Arc::new(hook)),
            ..Self::default()
        }
    }

    /// Writes work that may exist nowhere else, and waits until the disk has it.
    pub fn save(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        self.replace(&follow_links(path), bytes, Durability::Work)
            .map_err(|error| failed("cannot be written", path, &error))
    }

    /// Writes what can be made again, such as an export. It waits only if it replaces a file.
    pub fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        self.replace(&follow_links(path), bytes, Durability::Output)
            .map_err(|error| failed("cannot be written", path, &error))
    }

    /// Makes a folder, and any that it lies in.
    pub fn create_folder(&self, folder: &Path) -> Result<(), FileError> {
        if folder.is_dir() {
            return Ok(());
        }
        self.allow(Operation::CreateFolder, folder)
            .and_then(|()| fs::create_dir_all(folder))
            .map_err(|error| failed("cannot be made", folder, &error))
    }

    /// Moves a file, never over another.
    pub fn rename(&self, from: &Path, to: &Path) -> Result<(), FileError> {
        let rename = || {
            if super::disk::is_taken(to) && !super::disk::is_same_name(from, to) {
                return Err(io::ErrorKind::AlreadyExists.into());
            }
            self.allow(Operation::Rename, from)?;
            retry_while_in_use(|| fs::rename(from, to))
        };
        rename().map_err(|error| {
            failed(
                &format!("cannot be moved to {}", to.display()),
                from,
                &error,
            )
        })
    }

    /// Removes a file, if it is there.
    pub fn remove(&self, path: &Path) -> Result<(), FileError> {
        match self
            .allow(Operation::Remove, path)
            .and_then(|()| fs::remove_file(path))
        {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                Err(failed("cannot be removed", path, &error))
            }
            _ => Ok(()),
        }
    }

    /// Removes the temporary files that a killed program has left in a folder.
    pub fn sweep(&self, folder: &Path) {
        let mut swept = self.swept.lock().unwrap_or_else(PoisonError::into_inner);
        if !swept.insert(folder.to_owned()) {
            return;
        }
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let is_temporary = entry
                .file_name()
                .to_string_lossy()
                .starts_with(TEMPORARY_PREFIX);
            if is_temporary && is_abandoned(&entry.path()).unwrap_or(false) {
                _ = self.remove(&entry.path());
            }
        }
    }

    fn allow(&self, operation: Operation, path: &Path) -> io::Result<()> {
        self.hook
            .as_ref()
            .map_or(Ok(()), |hook| hook(operation, path))
    }

    fn replace(&self, path: &Path, bytes: &[u8], durability: Durability) -> io::Result<()> {
        let old = fs::metadata(path).ok();
        if let Some(old) = &old {
            if !old.is_file() {
                // Renaming would take the place of a device or a pipe.
                return fs::write(path, bytes);
            }
            if old.permissions().readonly() {
                return Err(io::Error::new(
                    io::ErrorKind::PermissionDenied,
                    "it is read-only",
                ));
            }
            // Renaming asks only the folder's permission, so ask the file's too.
            retry_while_in_use(|| File::options().write(true).open(path).map(drop))?;
        }
        let folder = folder_of(path);
        self.sweep(folder);
        // Made as any new file is, so that it gets the usual permissions rather than private ones.
        let mut new = tempfile::Builder::new()
            .prefix(TEMPORARY_PREFIX)
            .make_in(folder, |path| File::create_new(path))?;
        // Where there are no locks, a sweep cannot lock it either, and so leaves it.
        _ = new.as_file().try_lock();
        if let Some(old) = &old {
            keep_owner(new.as_file(), old);
            new.as_file().set_permissions(old.permissions())?;
        }
        new.write_all(bytes)?;
        if old.is_some() || durability == Durability::Work {
            new.as_file().sync_data()?;
        }
        self.allow(Operation::Write, path)?;
        retry_while_in_use(|| fs::rename(new.path(), path))?;
        new.disable_cleanup(true);
        if durability == Durability::Work {
            // The file is in place by now, and some systems cannot sync a folder.
            _ = File::open(folder).and_then(|folder| folder.sync_all());
        }
        Ok(())
    }
}

/// A writer locks its temporary file before the first byte, and the lock ends with the writer.
fn is_abandoned(path: &Path) -> io::Result<bool> {
    let file = File::options().write(true).open(path)?;
    let metadata = file.metadata()?;
    let is_old = metadata
        .modified()?
        .elapsed()
        .is_ok_and(|age| age > Duration::from_secs(2));
    Ok((metadata.len() > 0 || is_old) && file.try_lock().is_ok())
}

/// On Windows, a virus scanner or an indexer that has a file open holds it for a moment.
fn retry_while_in_use(mut attempt: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    for _ in 0..20 {
        match attempt() {
            Err(error)
                if cfg!(windows)
                    && matches!(
                        error.raw_os_error(),
                        Some(ACCESS_DENIED | SHARING_VIOLATION)
                    ) =>
            {
                std::thread::sleep(Duration::from_millis(50));
            }
            result => return result,
        }
    }
    attempt()
}

/// Only an administrator may give a file away, but anyone may keep a group that they are in.
#[cfg(unix)]
fn keep_owner(new: &File, old: &Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    if fchown(new, Some(old.uid()), Some(old.gid())).is_err() {
        _ = fchown(new, None, Some(old.gid()));
    }
}

#[cfg(not(unix))]
fn keep_owner(_: &File, _: &Metadata) {}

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
