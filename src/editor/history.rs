//! Undo by whole snapshots, since a district is tiny.

use std::sync::Arc;

use crate::district::District;

const MAX_STEPS: usize = 10_000;

#[derive(Clone, Debug)]
pub struct History {
    /// Each state, with the name of the step that made it.
    steps: Vec<(String, Arc<District>)>,
    position: usize,
    /// Whether the latest step is still being made, as by a slider or by typing.
    is_open: bool,
}

impl History {
    pub fn new(origin: &str, district: Arc<District>) -> Self {
        Self {
            steps: vec![(origin.to_owned(), district)],
            position: 0,
            is_open: false,
        }
    }

    pub fn current(&self) -> &Arc<District> {
        &self.steps[self.position].1
    }

    pub const fn position(&self) -> usize {
        self.position
    }

    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.steps.iter().map(|(name, _)| name.as_str())
    }

    /// Makes one step, unless nothing changes.
    pub fn edit(&mut self, name: &str, change: impl FnOnce(&mut District)) {
        self.seal();
        self.adjust(name, change);
        self.seal();
    }

    /// Like [`Self::edit`], but joins the latest step if that has the same name and is not sealed.
    pub fn adjust(&mut self, name: &str, change: impl FnOnce(&mut District)) {
        let mut district = District::clone(self.current());
        change(&mut district);
        if district == **self.current() {
            return;
        }
        if self.is_open && self.steps[self.position].0 == name {
            self.position -= 1;
        }
        self.steps.truncate(self.position + 1);
        self.is_open = district != **self.current();
        if self.is_open {
            self.steps.push((name.to_owned(), Arc::new(district)));
        }
        if self.steps.len() > MAX_STEPS {
            self.steps.remove(0);
        }
        self.position = self.steps.len() - 1;
    }

    pub const fn seal(&mut self) {
        self.is_open = false;
    }

    pub fn jump(&mut self, position: usize) {
        self.seal();
        self.position = position.min(self.steps.len() - 1);
    }

    pub fn undo(&mut self) {
        self.jump(self.position.saturating_sub(1));
    }

    pub fn redo(&mut self) {
        self.jump(self.position + 1);
    }

    pub const fn can_redo(&self) -> bool {
        self.position + 1 < self.steps.len()
    }
}
