//! Notices when another program changes the files that are open.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::{Job, JobPanic, Waker, Worker};

const PAUSE: Duration = Duration::from_millis(700);
/// Added for each file, so that a large project costs no more of an idle core than a small one.
const PAUSE_PER_FILE: Duration = Duration::from_millis(2);

/// Watches some files and folders. It polls, which also works over a network and through links.
#[derive(Default)]
pub struct Watcher(Job<Vec<PathBuf>, ()>);

impl Watcher {
    /// Watches `paths`, and the files in those that are folders, from now on.
    pub fn watch(&mut self, paths: Vec<PathBuf>, waker: &Waker) {
        self.0.request(&paths, waker, watch);
    }

    /// Whether anything may have changed since the last call.
    pub fn has_news(&mut self) -> Result<bool, JobPanic> {
        self.0.poll()
    }
}

fn watch(paths: Vec<PathBuf>, worker: &Worker<()>) {
    // The first look counts as a change, since nothing says how things stood before it.
    let mut known = Vec::new();
    loop {
        std::thread::sleep(PAUSE + PAUSE_PER_FILE * known.len() as u32);
        if worker.progress().is_cancelled() {
            return;
        }
        let mut stamps = Vec::new();
        for path in &paths {
            stamps.push(FileStamp::of(path));
            let entries = fs::read_dir(path).into_iter().flatten().flatten();
            stamps.extend(entries.map(|entry| FileStamp::of(&entry.path())));
        }
        if stamps != known {
            known = stamps;
            worker.send(());
        }
    }
}

/// A cheap sign that a file has changed.
#[derive(PartialEq, Eq)]
struct FileStamp {
    modified: Option<SystemTime>,
    size: u64,
    /// Unlike `modified`, no program can set this back.
    #[cfg(unix)]
    changed: [i64; 2],
}

impl FileStamp {
    fn of(path: &Path) -> Option<Self> {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        let file = fs::metadata(path).ok()?;
        Some(Self {
            modified: file.modified().ok(),
            size: file.len(),
            #[cfg(unix)]
            changed: [file.ctime(), file.ctime_nsec()],
        })
    }
}
