//! The slow parts of commands: reading, exporting and checking, which another thread does while the window goes on.
//!
//! Unlike a [`Job`](super::Job), an errand is never cancelled. Commands that could get in its way wait for it, so
//! they have the effect that they would have had one after another.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;

use super::commands::Outcome;
use super::{Command, Editor, JobPanic, Waker, give_way};

/// The commands that wait for an errand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hold {
    /// Those that could change a file, or which files are open.
    Files,
    /// All, since the errand will change what they act on.
    All,
    /// All, since another project may be about to take the place of the open one.
    Opening,
}

/// What is left to do in the editor once an errand's work is done.
pub type Finish = Box<dyn FnOnce(&mut Editor) -> Outcome + Send>;
type Work = Box<dyn FnOnce() -> Finish + Send>;

/// The errands under way, which are done in order, and the commands that wait for them. Dropping it lets the work end.
pub struct Errands {
    work: Option<Sender<Work>>,
    done: Receiver<Finish>,
    thread: Option<JoinHandle<()>>,
    holds: VecDeque<Hold>,
    waiting: VecDeque<Command>,
}

impl Errands {
    /// Starts the thread.
    pub fn new(waker: Waker) -> Self {
        let (work, inbox) = mpsc::channel::<Work>();
        let (outbox, done) = mpsc::channel();
        let thread = std::thread::spawn(move || {
            give_way();
            for work in inbox {
                let failed = |panic: JobPanic| -> Finish { Box::new(|_| Err(panic.into())) };
                _ = outbox.send(JobPanic::catch(work).unwrap_or_else(failed));
                waker.wake();
            }
        });
        Self {
            work: Some(work),
            done,
            thread: Some(thread),
            holds: VecDeque::new(),
            waiting: VecDeque::new(),
        }
    }

    /// Has `work` done on the other thread, and then `finish` with its result in the editor.
    pub fn start<T: Send + 'static>(
        &mut self,
        hold: Hold,
        work: impl FnOnce() -> T + Send + 'static,
        finish: impl FnOnce(&mut Editor, T) -> Outcome + Send + 'static,
    ) {
        let errand: Work = Box::new(|| {
            let result = work();
            Box::new(|editor| finish(editor, result))
        });
        if self.work.as_ref().is_some_and(|it| it.send(errand).is_ok()) {
            self.holds.push_back(hold);
        }
    }

    /// Gives a command back if it may be applied now, and otherwise keeps it for its turn.
    pub fn admit(&mut self, command: Command) -> Option<Command> {
        if self.waiting.is_empty() && !holds_up(&self.holds, &command) {
            return Some(command);
        }
        self.waiting.push_back(command);
        None
    }

    /// The first of the waiting commands, if its turn has come.
    pub fn release(&mut self) -> Option<Command> {
        self.waiting
            .pop_front_if(|command| !holds_up(&self.holds, command))
    }

    /// The end of the first errand, if its work is done.
    pub fn poll(&mut self) -> Option<Finish> {
        let finish = self.done.try_recv().ok()?;
        self.holds.pop_front();
        Some(finish)
    }

    /// The same, once its work is done. `None` if there is no errand.
    pub fn wait(&mut self) -> Option<Finish> {
        self.holds.pop_front()?;
        self.done.recv().ok()
    }

    /// Whether any errand has yet to finish.
    pub fn is_pending(&self) -> bool {
        !self.holds.is_empty()
    }

    /// Whether the designer is kept waiting.
    pub fn is_blocking(&self) -> bool {
        self.holds.iter().any(|&hold| hold != Hold::Files) || !self.waiting.is_empty()
    }

    /// Whether another project may be about to take the place of the open one.
    pub fn is_opening(&self) -> bool {
        self.holds.contains(&Hold::Opening)
    }
}

fn holds_up(holds: &VecDeque<Hold>, command: &Command) -> bool {
    (holds.iter()).any(|&hold| hold != Hold::Files || command.may_touch_files())
}

impl Drop for Errands {
    fn drop(&mut self) {
        self.work = None;
        if let Some(thread) = self.thread.take() {
            _ = thread.join();
        }
    }
}
