//! What a tester says about a run.

use serde::{Deserialize, Serialize};

/// How hard a tester found a district.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rating {
    TooEasy,
    Right,
    TooHard,
}

impl Rating {
    /// Every rating, from easy to hard.
    pub const ALL: [Self; 3] = [Self::TooEasy, Self::Right, Self::TooHard];

    /// It in the tester's words.
    pub const fn name(self) -> &'static str {
        match self {
            Self::TooEasy => "too easy",
            Self::Right => "right",
            Self::TooHard => "too hard",
        }
    }
}

/// A tester's name, rating and comment, any of which may be left out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Feedback {
    pub name: String,
    pub rating: Option<Rating>,
    pub comment: String,
}

impl Feedback {
    /// The most characters in a name.
    pub const MAX_NAME: usize = 40;
    /// The most characters in a comment.
    pub const MAX_COMMENT: usize = 200;

    /// The same, with what it leaves out taken from `other`.
    pub fn or(self, other: Self) -> Self {
        let either = |own: String, other| if own.is_empty() { other } else { own };
        Self {
            name: either(self.name, other.name),
            rating: self.rating.or(other.rating),
            comment: either(self.comment, other.comment),
        }
    }

    /// The same, with each text cut to its limit and made one line that no terminal takes for a command.
    pub fn tidied(&self) -> Self {
        let line = |text: &str, limit| {
            let tame = |c: char| if c.is_control() { ' ' } else { c };
            let line: String = text.chars().take(limit).map(tame).collect();
            line.trim().to_owned()
        };
        Self {
            name: line(&self.name, Self::MAX_NAME),
            rating: self.rating,
            comment: line(&self.comment, Self::MAX_COMMENT),
        }
    }
}
