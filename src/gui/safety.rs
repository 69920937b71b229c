//! Two threads that look after the designer's work: one keeps recovery copies and preferences,
//! and one notices when another program changes the project.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;
use std::time::Duration;

use egui::Context;

use super::jobs::Job;
use super::prefs::Prefs;
use crate::editor::{FileStamp, Orphan, Recovery, Unsaved, Workspace};
use crate::format::{FileError, Project};

pub const RECOVERY: &str = "recovery";
/// Changes that come faster than this are written together.
const KEEPING_PAUSE: Duration = Duration::from_millis(500);
const WATCHING_PAUSE: Duration = Duration::from_millis(700);
/// In a larger project only the open file is watched; the others are checked when they are shown.
const MAX_WATCHED: usize = 32;

#[derive(Default)]
struct Snapshot {
    unsaved: Vec<Unsaved>,
    folder: Option<PathBuf>,
    project: Arc<Project>,
    prefs: Prefs,
    /// Their files go once their drafts are safe in this editor's own copies.
    restored: Vec<Orphan>,
}

pub struct Autosaver {
    snapshots: Option<Sender<Snapshot>>,
    thread: Option<JoinHandle<()>>,
    pub errors: Receiver<FileError>,
    sent: (Vec<Unsaved>, Prefs),
    pub restored: Vec<Orphan>,
}

impl Autosaver {
    pub fn start(ctx: &Context, data_folder: PathBuf, prefs: &Prefs) -> Self {
        let ((snapshots, inbox), (outbox, errors)) = (mpsc::channel::<Snapshot>(), mpsc::channel());
        let (ctx, mut saved_prefs) = (ctx.clone(), prefs.clone());
        let thread = std::thread::spawn(move || {
            let mut recovery = None;
            while let Ok(mut latest) = inbox.recv() {
                std::thread::park_timeout(KEEPING_PAUSE);
                for later in inbox.try_iter() {
                    let earlier = std::mem::replace(&mut latest, later);
                    latest.restored.extend(earlier.restored);
                }
                if latest.prefs != saved_prefs {
                    saved_prefs = latest.prefs.clone();
                    saved_prefs.save(&data_folder);
                }
                if let Err(error) = keep(&mut recovery, &data_folder.join(RECOVERY), latest) {
                    _ = outbox.send(error);
                    ctx.request_repaint();
                }
            }
        });
        Self {
            snapshots: Some(snapshots),
            thread: Some(thread),
            errors,
            sent: (Vec::new(), prefs.clone()),
            restored: Vec::new(),
        }
    }

    /// With `discard`, the designer has chosen to lose what is unsaved.
    pub fn update(&mut self, workspace: &Workspace, prefs: &Prefs, discard: bool) {
        let unsaved: Vec<Unsaved> = workspace
            .modified()
            .filter(|_| !discard)
            .map(Unsaved::from)
            .collect();
        if unsaved == self.sent.0 && *prefs == self.sent.1 && self.restored.is_empty() {
            return;
        }
        self.sent = (unsaved.clone(), prefs.clone());
        let snapshot = Snapshot {
            unsaved,
            folder: workspace.folder().map(Into::into),
            project: Arc::clone(workspace.project()),
            prefs: prefs.clone(),
            restored: std::mem::take(&mut self.restored),
        };
        if let Some(snapshots) = &self.snapshots {
            _ = snapshots.send(snapshot);
        }
    }
}

fn keep(
    recovery: &mut Option<Recovery>,
    root: &std::path::Path,
    snapshot: Snapshot,
) -> Result<(), FileError> {
    if recovery.is_none() && !snapshot.unsaved.is_empty() {
        *recovery = Some(Recovery::start(root)?);
    }
    if let Some(recovery) = recovery {
        recovery.keep(
            &snapshot.unsaved,
            snapshot.folder.as_deref(),
            &snapshot.project,
        )?;
    }
    snapshot.restored.into_iter().for_each(Orphan::discard);
    Ok(())
}

/// Waits for the last snapshot to be written.
impl Drop for Autosaver {
    fn drop(&mut self) {
        self.snapshots = None;
        if let Some(thread) = self.thread.take() {
            thread.thread().unpark();
            _ = thread.join();
        }
    }
}

pub struct Watcher {
    paths: Arc<Mutex<Vec<PathBuf>>>,
    changes: Job<()>,
}

impl Watcher {
    /// It wakes the window only when something has changed.
    pub fn start(ctx: &Context) -> Self {
        let paths = Arc::<Mutex<Vec<PathBuf>>>::default();
        let shared = Arc::clone(&paths);
        let changes = Job::spawn(ctx, move |progress, send| {
            let mut known = Vec::new();
            while !progress.is_cancelled() {
                std::thread::sleep(WATCHING_PAUSE);
                let paths = shared
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .clone();
                let stamps: Vec<FileStamp> = paths.iter().map(|path| FileStamp::of(path)).collect();
                if std::mem::replace(&mut known, stamps) != known {
                    send(());
                }
            }
        });
        Self { paths, changes }
    }

    /// Watches `paths` from now on, and returns whether anything has changed since the last call.
    pub fn has_news(&mut self, paths: Vec<PathBuf>) -> bool {
        *self.paths.lock().unwrap_or_else(PoisonError::into_inner) = paths;
        std::iter::from_fn(|| self.changes.next()).count() > 0
    }
}

/// The files and folders whose change would put a workspace out of date.
pub fn watched(workspace: &Workspace) -> Vec<PathBuf> {
    let documents = workspace.documents();
    let watched = if documents.len() > MAX_WATCHED {
        std::slice::from_ref(workspace.current())
    } else {
        documents
    };
    let files = watched.iter().filter_map(|it| it.path()).chain(
        workspace
            .unreadable
            .iter()
            .take(MAX_WATCHED)
            .map(|it| &*it.path),
    );
    let folder = workspace
        .folder()
        .into_iter()
        .flat_map(|folder| [folder.to_owned(), folder.join(Project::FILE)]);
    files.map(Into::into).chain(folder).collect()
}
