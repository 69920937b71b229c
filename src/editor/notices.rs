//! What the editor has to tell the designer.

use super::DocumentId;

/// What an error is about, so that it can go when that is put right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Saving(DocumentId),
    Exporting,
    Recovery,
    Testers,
    Other,
}

/// A piece of news.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Info {
    pub text: String,
    /// Tells it from earlier news with the same text.
    pub serial: u64,
}

/// The latest news, and the errors that have been neither dismissed nor put right.
#[derive(Debug, Default)]
pub struct Notices {
    errors: Vec<(Topic, String)>,
    info: Option<Info>,
}

impl Notices {
    /// The errors, the oldest first.
    pub fn errors(&self) -> impl Iterator<Item = &str> {
        self.errors.iter().map(|(_, text)| text.as_str())
    }

    /// The latest news.
    pub const fn latest_info(&self) -> Option<&Info> {
        self.info.as_ref()
    }

    /// Posts news, in place of the last.
    pub fn info(&mut self, text: impl Into<String>) {
        let serial = self.info.as_ref().map_or(0, |info| info.serial + 1);
        self.info = Some(Info {
            text: text.into(),
            serial,
        });
    }

    /// Posts an error that stays until it is dismissed.
    pub fn error(&mut self, error: impl ToString) {
        self.add(Topic::Other, error.to_string());
    }

    /// Takes down an error.
    pub fn dismiss(&mut self, error: &str) {
        self.errors.retain(|(_, text)| text != error);
    }

    /// Says how an attempt went, in place of what was said of the last on its topic. Returns its value.
    pub(super) fn report<T>(
        &mut self,
        topic: Topic,
        result: Result<T, impl ToString>,
    ) -> Option<T> {
        self.errors.retain(|(known, _)| *known != topic);
        result
            .map_err(|error| self.add(topic, error.to_string()))
            .ok()
    }

    fn add(&mut self, topic: Topic, text: String) {
        self.dismiss(&text);
        self.errors.push((topic, text));
    }
}
