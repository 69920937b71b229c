//! Undo by whole snapshots, since a district is tiny.

const MAX_STEPS: usize = 10_000;

/// Names one state of one history, whatever is undone or forgotten around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision(u64);

#[derive(Clone, Debug)]
struct Step<T> {
    name: String,
    content: T,
    revision: Revision,
}

/// Every state that a document has had, each with the name of the step that made it.
#[derive(Clone, Debug)]
pub struct History<T> {
    steps: Vec<Step<T>>,
    position: usize,
    revisions: u64,
    /// Whether the latest step is still being made, as by a slider or by typing.
    is_open: bool,
}

impl<T: PartialEq> History<T> {
    pub(super) fn new(origin: &str, content: T) -> Self {
        let first = Step {
            name: origin.to_owned(),
            content,
            revision: Revision(0),
        };
        Self {
            steps: vec![first],
            position: 0,
            revisions: 0,
            is_open: false,
        }
    }

    /// The state that is shown.
    pub fn current(&self) -> &T {
        &self.steps[self.position].content
    }

    /// The index of the state that is shown.
    pub const fn position(&self) -> usize {
        self.position
    }

    /// The revision of the state that is shown.
    pub fn revision(&self) -> Revision {
        self.steps[self.position].revision
    }

    /// The revision that was made last, whether or not it is shown.
    pub const fn newest(&self) -> Revision {
        Revision(self.revisions)
    }

    /// The name of each step, the oldest first.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.steps.iter().map(|step| step.name.as_str())
    }

    /// The state that a step made.
    pub fn state(&self, index: usize) -> &T {
        &self.steps[index].content
    }

    /// Whether some step has been undone.
    pub const fn can_redo(&self) -> bool {
        self.position + 1 < self.steps.len()
    }

    /// Whether the latest step can still be added to.
    pub const fn is_open(&self) -> bool {
        self.is_open
    }

    /// The state that a step of this name starts from: the current one, unless it would join the
    /// latest step.
    pub(super) fn before(&self, name: &str) -> &T {
        &self.steps[self.position - usize::from(self.joins(name))].content
    }

    fn joins(&self, name: &str) -> bool {
        self.is_open && self.steps[self.position].name == name
    }

    /// Makes one step, unless nothing changes.
    pub(super) fn edit(&mut self, name: &str, content: T) {
        self.seal();
        self.adjust(name, content);
        self.seal();
    }

    /// Like [`Self::edit`], but joins the latest step if that has the same name and is not sealed.
    pub(super) fn adjust(&mut self, name: &str, content: T) {
        if content == *self.current() {
            return;
        }
        if self.joins(name) {
            self.position -= 1;
        }
        self.steps.truncate(self.position + 1);
        self.is_open = content != *self.current();
        if self.is_open {
            self.revisions += 1;
            self.steps.push(Step {
                name: name.to_owned(),
                content,
                revision: Revision(self.revisions),
            });
        }
        if self.steps.len() > MAX_STEPS {
            self.steps.remove(0);
        }
        self.position = self.steps.len() - 1;
    }

    pub(super) const fn seal(&mut self) {
        self.is_open = false;
    }

    pub(super) fn jump(&mut self, position: usize) {
        self.seal();
        self.position = position.min(self.steps.len() - 1);
    }

    pub(super) fn step(&mut self, direction: Direction) {
        self.jump(match direction {
            Direction::Undo => self.position.saturating_sub(1),
            Direction::Redo => self.position + 1,
        });
    }
}

/// A way to move through a history.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Undo,
    Redo,
}

impl Direction {
    pub(super) const fn opposite(self) -> Self {
        match self {
            Self::Undo => Self::Redo,
            Self::Redo => Self::Undo,
        }
    }
}
