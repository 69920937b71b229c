//! Districts made to a brief, in the background.

use std::sync::Arc;

use crate::analysis::Progress;
use crate::analysis::balance::{BalanceError, Brief, Generated, generate};
use crate::editor::{Editor, Job, Latest};
use crate::format::Project;

/// The districts that are made to a brief, from its seed and those that follow.
pub const OFFERED_MAZES: usize = 3;

/// What each seed has given so far.
type Mazes = Vec<Result<Generated, BalanceError>>;

/// The work on the latest brief.
pub type GeneratorJob = Job<(Brief, Arc<Project>), Mazes>;

/// A command for the generator. [`super::ProjectCommand::AddGenerated`] takes one of its results.
#[derive(Clone, Debug, PartialEq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum GenerateCommand {
    /// Begins on a brief, and cancels the work on any other.
    StartGenerating(Box<Brief>),
    /// Cancels the work, and drops what it has made.
    StopGenerating,
}

impl Editor {
    /// The districts that have been made to a brief so far.
    pub fn generated(&self, brief: &Brief) -> Latest<&[Result<Generated, BalanceError>]> {
        let key = self.generator_key(brief);
        self.generator.get(&key).map(Vec::as_slice)
    }

    /// Whether this is the brief that the generator was last given.
    pub fn has_brief(&self, brief: &Brief) -> bool {
        self.generator.is_requested(&self.generator_key(brief))
    }

    /// How far the generator has come, while it works.
    pub fn generator_progress(&self) -> Option<&Progress> {
        self.generator.progress()
    }

    pub(super) fn apply_generate(&mut self, command: GenerateCommand) {
        let GenerateCommand::StartGenerating(brief) = command else {
            self.generator = Job::default();
            return;
        };
        let key = self.generator_key(&brief);
        self.generator
            .request(&key, &self.host.waker, |(mut brief, project), worker| {
                let mut mazes = Mazes::new();
                while mazes.len() < OFFERED_MAZES && !worker.progress().is_cancelled() {
                    mazes.push(generate(&brief, &project.book, worker.progress()));
                    worker.send(mazes.clone());
                    brief.seed = brief.seed.wrapping_add(1);
                }
            });
    }

    fn generator_key(&self, brief: &Brief) -> (Brief, Arc<Project>) {
        (brief.clone(), Arc::clone(self.workspace.project()))
    }
}
