//! Work that must not hold up a frame.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use egui::Context;

use crate::analysis::Progress;

/// A thread and what it has sent. Dropping it cancels it.
pub struct Job<T> {
    results: Receiver<T>,
    pub progress: Arc<Progress>,
    is_done: bool,
}

impl<T: Send + 'static> Job<T> {
    /// What `work` sends after it is cancelled is dropped.
    pub fn spawn(
        ctx: &Context,
        work: impl FnOnce(&Progress, &(dyn Fn(T) + Sync)) + Send + 'static,
    ) -> Self {
        let (ctx, (sender, results)) = (ctx.clone(), mpsc::channel());
        let progress = Arc::new(Progress::default());
        let shared = Arc::clone(&progress);
        std::thread::spawn(move || {
            work(&shared, &|result| {
                if !shared.is_cancelled() && sender.send(result).is_ok() {
                    ctx.request_repaint();
                }
            });
            drop(sender);
            ctx.request_repaint();
        });
        Self {
            results,
            progress,
            is_done: false,
        }
    }

    pub fn next(&mut self) -> Option<T> {
        self.results
            .try_recv()
            .inspect_err(|&error| self.is_done = error == TryRecvError::Disconnected)
            .ok()
    }

    /// Known once [`Self::next`] has run dry.
    pub const fn is_done(&self) -> bool {
        self.is_done
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

/// A value that is worked out in the background from a key, one job at a time.
pub struct Derived<K, T> {
    /// The latest result, with the key that it was made from.
    latest: Option<(K, T)>,
    started: Option<K>,
    job: Option<Job<T>>,
}

impl<K, T> Default for Derived<K, T> {
    fn default() -> Self {
        Self {
            latest: None,
            started: None,
            job: None,
        }
    }
}

impl<K: Clone + PartialEq + Send + 'static, T: Send + 'static> Derived<K, T> {
    /// Returns the result for an earlier key, if a new one has just replaced it.
    pub fn update(
        &mut self,
        ctx: &Context,
        key: &K,
        work: impl FnOnce(K, &Progress, &(dyn Fn(T) + Sync)) + Send + 'static,
    ) -> Option<T> {
        let mut replaced = None;
        while let Some(result) = self.job.as_mut().and_then(Job::next) {
            if let Some(key) = &self.started {
                let old = self.latest.replace((key.clone(), result));
                replaced = old
                    .filter(|(old, _)| old != key)
                    .map(|(_, old)| old)
                    .or(replaced);
            }
        }
        self.job.take_if(|job| job.is_done());
        match &self.job {
            _ if self.started.as_ref() == Some(key) => {}
            Some(job) => {
                job.progress.cancel();
                self.started = None;
            }
            None => {
                let key = self.started.insert(key.clone()).clone();
                self.job = Some(Job::spawn(ctx, move |progress, send| {
                    work(key, progress, send)
                }));
            }
        }
        replaced
    }

    /// It may be from an earlier key.
    pub fn latest(&self) -> Option<&T> {
        self.latest.as_ref().map(|(_, value)| value)
    }

    pub fn fresh(&self, key: &K) -> Option<&T> {
        self.latest
            .as_ref()
            .filter(|(made_from, _)| made_from == key)
            .map(|(_, value)| value)
    }

    /// While a job runs that has not been cancelled.
    pub fn progress(&self) -> Option<&Progress> {
        self.job
            .as_ref()
            .map(|job| &*job.progress)
            .filter(|progress| !progress.is_cancelled())
    }
}
