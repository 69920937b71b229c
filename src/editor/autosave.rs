//! The thread that writes recovery copies and preferences.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::recovery::Recovery;
use super::{Orphan, Prefs, Unsaved, Waker};
use crate::format::{FileError, Project, Storage};

/// Changes that come faster than this are written together.
const PAUSE: Duration = Duration::from_millis(500);
const RETRY_PAUSE: Duration = Duration::from_secs(2);

/// All that should outlast the editor, at one moment.
#[derive(Clone, Default, PartialEq)]
pub struct Snapshot {
    pub unsaved: Vec<Unsaved>,
    pub folder: Option<PathBuf>,
    pub project: Arc<Project>,
    pub prefs: Prefs,
}

enum Message {
    Keep(Box<Snapshot>, Vec<Orphan>),
    Flush(Sender<()>),
}

/// Keeps the data folder in step with the editor. Dropping it waits for the last write.
pub struct Autosaver {
    messages: Option<Sender<Message>>,
    thread: Option<JoinHandle<()>>,
    /// How each write went, whenever that differs from the one before.
    pub reports: Receiver<Result<(), FileError>>,
    sent: Snapshot,
}

impl Autosaver {
    /// Starts the thread. `prefs` are those that are already stored.
    pub fn start(storage: Storage, data_folder: PathBuf, prefs: &Prefs, waker: Waker) -> Self {
        let (messages, inbox) = mpsc::channel();
        let (outbox, reports) = mpsc::channel();
        let sent = Snapshot {
            prefs: prefs.clone(),
            ..Snapshot::default()
        };
        let writer = Writer {
            storage,
            data_folder,
            recovery: None,
            snapshot: sent.clone(),
            restored: Vec::new(),
            saved_prefs: prefs.clone(),
        };
        let thread = std::thread::spawn(move || writer.run(&inbox, &outbox, &waker));
        Self {
            messages: Some(messages),
            thread: Some(thread),
            reports,
            sent,
        }
    }

    /// Has `snapshot` written soon. The files of `restored` go once their work is safe in it.
    pub fn keep(&mut self, snapshot: Snapshot, restored: Vec<Orphan>) {
        if snapshot != self.sent || !restored.is_empty() {
            self.sent = snapshot.clone();
            self.send(Message::Keep(Box::new(snapshot), restored));
        }
    }

    /// Writes at once, and waits until that has been tried.
    pub fn flush(&self) {
        let (done, wait) = mpsc::channel();
        self.send(Message::Flush(done));
        _ = wait.recv();
    }

    fn send(&self, message: Message) {
        if let Some(messages) = &self.messages {
            _ = messages.send(message);
        }
    }
}

impl Drop for Autosaver {
    fn drop(&mut self) {
        self.messages = None;
        if let Some(thread) = self.thread.take() {
            _ = thread.join();
        }
    }
}

struct Writer {
    storage: Storage,
    data_folder: PathBuf,
    recovery: Option<Recovery>,
    snapshot: Snapshot,
    restored: Vec<Orphan>,
    saved_prefs: Prefs,
}

impl Writer {
    fn run(
        mut self,
        inbox: &Receiver<Message>,
        reports: &Sender<Result<(), FileError>>,
        waker: &Waker,
    ) {
        let mut deadline: Option<Instant> = None;
        let mut reported = Ok(());
        loop {
            let wait = deadline.map_or(Duration::MAX, |time| {
                time.saturating_duration_since(Instant::now())
            });
            let waiter = match inbox.recv_timeout(wait) {
                Ok(Message::Keep(snapshot, restored)) => {
                    // A copy of work that has been saved must not linger, or a crash would bring it back.
                    let is_urgent = snapshot.unsaved.len() < self.snapshot.unsaved.len();
                    self.snapshot = *snapshot;
                    self.restored.extend(restored);
                    if !is_urgent {
                        deadline.get_or_insert_with(|| Instant::now() + PAUSE);
                        continue;
                    }
                    None
                }
                Ok(Message::Flush(waiter)) => Some(waiter),
                Err(RecvTimeoutError::Timeout) => None,
                Err(RecvTimeoutError::Disconnected) => {
                    _ = self.write();
                    return;
                }
            };
            let result = self.write();
            deadline = result.is_err().then(|| Instant::now() + RETRY_PAUSE);
            if result != reported {
                reported = result.clone();
                _ = reports.send(result);
                waker.wake();
            }
            drop(waiter);
        }
    }

    fn write(&mut self) -> Result<(), FileError> {
        let Snapshot {
            unsaved,
            folder,
            project,
            prefs,
        } = &self.snapshot;
        // Preferences are no one's work, so a failure is only tried again with the next write.
        if *prefs != self.saved_prefs && prefs.save(&self.storage, &self.data_folder).is_ok() {
            self.saved_prefs = prefs.clone();
        }
        if self.recovery.is_none() && !unsaved.is_empty() {
            self.recovery = Some(Recovery::start(&self.storage, &self.data_folder)?);
        }
        if let Some(recovery) = &mut self.recovery {
            recovery.keep(unsaved, folder.as_deref(), project)?;
        }
        while let Some(orphan) = self.restored.last() {
            self.storage.remove(&orphan.file)?;
            self.restored.pop();
        }
        Ok(())
    }
}
