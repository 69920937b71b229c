//! Work that must not hold up a frame.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread::JoinHandle;

use thread_priority::ThreadPriority;

use crate::analysis::Progress;

/// Has this thread give way to the window's.
pub fn give_way() {
    // On a scale of 0 to 99, where 50 is usual. Any lower, and other programs would starve it.
    const BELOW_NORMAL: u8 = 25;
    if let Ok(priority) = BELOW_NORMAL.try_into() {
        // Where the system refuses, the window is only less smooth.
        _ = ThreadPriority::Crossplatform(priority).set_for_current();
    }
}

/// Tells the host, from any thread, that there is something new to show.
#[derive(Clone)]
pub struct Waker(Arc<dyn Fn() + Send + Sync>);

impl Waker {
    /// A waker that calls `wake`.
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self(Arc::new(wake))
    }

    /// Wakes the host.
    pub fn wake(&self) {
        (self.0)();
    }
}

impl Default for Waker {
    fn default() -> Self {
        Self::new(|| {})
    }
}

/// A background result, and whether it is for the input that was asked about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Latest<T> {
    Current(T),
    /// It was made from an earlier input, and must be shown as such if at all.
    Outdated(T),
    Missing,
}

impl<T> Latest<T> {
    /// The result, if it is current.
    pub fn current(self) -> Option<T> {
        match self {
            Self::Current(value) => Some(value),
            Self::Outdated(_) | Self::Missing => None,
        }
    }

    /// The result, even if it is outdated.
    pub fn even_if_outdated(self) -> Option<T> {
        match self {
            Self::Current(value) | Self::Outdated(value) => Some(value),
            Self::Missing => None,
        }
    }

    /// A part of the result, which is as current as the whole.
    pub fn map<U>(self, part: impl FnOnce(T) -> U) -> Latest<U> {
        match self {
            Self::Current(value) => Latest::Current(part(value)),
            Self::Outdated(value) => Latest::Outdated(part(value)),
            Self::Missing => Latest::Missing,
        }
    }
}

/// The message of a background job that panicked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("Background work stopped on a fault in Burrow, so its result is missing: {0}")]
pub struct JobPanic(String);

impl JobPanic {
    /// Does some work, and turns a panic in it into an error.
    pub(super) fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Self> {
        catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
            let text = payload.downcast_ref::<String>().map(String::as_str);
            let text = text.or(payload.downcast_ref::<&str>().copied());
            Self(text.unwrap_or("no message").to_owned())
        })
    }
}

/// What a job's work is given: its progress, and where to send results.
pub struct Worker<T> {
    progress: Arc<Progress>,
    messages: mpsc::Sender<Message<T>>,
    waker: Waker,
}

impl<T> Worker<T> {
    /// Its count of runs, and whether it has been cancelled.
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Hands in a result, which replaces any that it sent before. Once it is cancelled, none arrives.
    pub fn send(&self, result: T) {
        self.post(Message::Result(result));
    }

    fn post(&self, message: Message<T>) {
        if !self.progress.is_cancelled() && self.messages.send(message).is_ok() {
            self.waker.wake();
        }
    }
}

enum Message<T> {
    Result(T),
    Done,
    Panicked(JobPanic),
}

struct Running<T> {
    progress: Arc<Progress>,
    messages: Receiver<Message<T>>,
}

impl<T> Drop for Running<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

/// A value that is computed on another thread from a key. A result can be had only by giving a
/// key, so an old one is never mistaken for current. Dropping a job cancels it.
pub struct Job<K, T> {
    /// The key of the latest request.
    key: Option<K>,
    running: Option<Running<T>>,
    thread: Option<JoinHandle<()>>,
    latest: Option<(K, T)>,
    previous: Option<T>,
}

impl<K, T> Default for Job<K, T> {
    fn default() -> Self {
        Self {
            key: None,
            running: None,
            thread: None,
            latest: None,
            previous: None,
        }
    }
}

impl<K: Clone + PartialEq + Send + 'static, T: Send + 'static> Job<K, T> {
    /// Starts `work` on `key` and cancels the work on any other, unless that key was the last requested.
    pub fn request(
        &mut self,
        key: &K,
        waker: &Waker,
        work: impl FnOnce(K, &Worker<T>) + Send + 'static,
    ) {
        if self.is_requested(key) {
            return;
        }
        let (sender, messages) = mpsc::channel();
        let progress = Arc::new(Progress::default());
        let worker = Worker {
            progress: Arc::clone(&progress),
            messages: sender,
            waker: waker.clone(),
        };
        self.running = Some(Running { progress, messages });
        self.key = Some(key.clone());
        let key = key.clone();
        let earlier = self.thread.take();
        self.thread = Some(std::thread::spawn(move || {
            give_way();
            // Cancelled work may take a moment to notice, and must not pile up meanwhile.
            if let Some(earlier) = earlier {
                _ = earlier.join();
            }
            if worker.progress.is_cancelled() {
                return;
            }
            let outcome = JobPanic::catch(|| work(key, &worker));
            worker.post(outcome.map_or_else(Message::Panicked, |()| Message::Done));
        }));
    }

    /// Takes in what the work has sent. Returns whether that held a result.
    pub fn poll(&mut self) -> Result<bool, JobPanic> {
        let mut has_news = false;
        while let (Some(running), Some(key)) = (&self.running, &self.key)
            && let Ok(message) = running.messages.try_recv()
        {
            match message {
                Message::Result(result) => {
                    has_news = true;
                    if let Some((old_key, old)) = self.latest.replace((key.clone(), result))
                        && old_key != *key
                    {
                        self.previous = Some(old);
                    }
                }
                Message::Done => self.running = None,
                Message::Panicked(panic) => {
                    self.running = None;
                    return Err(panic);
                }
            }
        }
        Ok(has_news)
    }

    /// The latest result, as it stands to `key`.
    pub fn get(&self, key: &K) -> Latest<&T> {
        match &self.latest {
            Some((made_from, result)) if made_from == key => Latest::Current(result),
            Some((_, result)) => Latest::Outdated(result),
            None => Latest::Missing,
        }
    }

    /// The same, where the key takes work to make and there may be no result to hold it against.
    pub fn get_with(&self, key: impl FnOnce() -> K) -> Latest<&T> {
        match self.latest {
            Some(_) => self.get(&key()),
            None => Latest::Missing,
        }
    }

    /// Takes the latest result away, for work that is acted on once.
    pub fn take(&mut self) -> Option<T> {
        self.latest.take().map(|(_, result)| result)
    }

    /// The result for the key before that of the latest result.
    pub const fn previous(&self) -> Option<&T> {
        self.previous.as_ref()
    }

    /// Whether `key` was the last requested.
    pub fn is_requested(&self, key: &K) -> bool {
        self.key.as_ref() == Some(key)
    }

    /// Whether the work on `key` has yet to finish, unless it was stopped.
    pub fn awaits(&self, key: &K) -> bool {
        self.running.is_some() || !self.is_requested(key)
    }

    /// The progress of the work, while it runs.
    pub fn progress(&self) -> Option<&Progress> {
        self.running.as_ref().map(|running| &*running.progress)
    }

    /// Cancels the work. It stays stopped until another key is requested, or [`Self::forget`].
    pub fn stop(&mut self) {
        self.running = None;
    }

    /// Cancels work that is not wanted for now. The next request starts it again.
    pub fn suspend(&mut self) {
        if self.running.is_some() {
            self.forget();
        }
    }

    /// Cancels the work and forgets the request, so that the same key can be requested again.
    pub fn forget(&mut self) {
        self.running = None;
        self.key = None;
    }
}
