//! Bringing districts in from a file or the clipboard.

use std::path::Path;
use std::sync::Arc;

use crate::district::District;
use crate::format::maze::Maze;
use crate::format::{Contents, Diagnostic, FileError, Project};

/// What some input holds.
pub struct Import<E> {
    /// Its districts, if they read with no guess.
    pub districts: Result<Vec<District>, E>,
    /// Set if it is a maze that a designer should see before it comes in.
    pub in_question: Option<Arc<Maze>>,
}

impl Import<FileError> {
    /// Reads a file of any form.
    pub fn file(path: &Path, project: &Project) -> Self {
        Self::new(Contents::of_file(path, project, None), project, |error| {
            error.in_file(path)
        })
    }
}

impl Import<Diagnostic> {
    /// Reads pasted text of any form.
    pub fn pasted(source: &str, project: &Project) -> Self {
        let explain = |error| Diagnostic::new(format!("The pasted text was not imported: {error}"));
        let contents = Contents::of_text(source, None, project, None);
        Self::new(contents.map_err(explain), project, explain)
    }
}

impl<E> Import<E> {
    fn new(
        contents: Result<Contents, E>,
        project: &Project,
        explain: impl Fn(Diagnostic) -> E,
    ) -> Self {
        let contents = match contents {
            Ok(contents) => contents,
            Err(error) => {
                return Self {
                    districts: Err(error),
                    in_question: None,
                };
            }
        };
        let resolved = contents.resolve(project, None);
        let in_question = match contents {
            Contents::Maze(maze, _) if maze.is_in_question(project) => Some(Arc::from(maze)),
            _ => None,
        };
        Self {
            districts: resolved.map(|(districts, _)| districts).map_err(explain),
            in_question,
        }
    }

    /// Whether it may be a piece that was copied from a board, rather than a whole maze.
    pub fn may_be_a_piece(&self) -> bool {
        self.districts.is_err()
            && self
                .in_question
                .as_ref()
                .is_none_or(|maze| !maze.is_enclosed())
    }
}
