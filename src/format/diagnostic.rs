//! What is wrong with a file, and where.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};

/// A place in a text. Lines and columns count from 1, and columns count characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    pub line: usize,
    pub column: usize,
    pub bytes: Range<usize>,
}

impl Span {
    /// The place of some bytes of a text.
    pub fn new(source: &str, bytes: Range<usize>) -> Self {
        let before = &source[..source.floor_char_boundary(bytes.start)];
        let breaks = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
        let column = before
            .chars()
            .rev()
            .take_while(|c| !matches!(c, '\n' | '\r'))
            .count();
        Self {
            line: breaks + 1,
            column: column + 1,
            bytes,
        }
    }
}

/// Where `part`, which is a slice of `source`, lies in it.
pub fn byte_range(source: &str, part: &str) -> Range<usize> {
    source
        .substr_range(part)
        .expect("a part is a slice of its source")
        .into()
}

/// A fault in a text: its cause and, where it has one, its place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Diagnostic {
    pub span: Option<Span>,
    pub cause: String,
}

impl Diagnostic {
    /// A fault with no place.
    pub fn new(cause: impl fmt::Display) -> Self {
        Self {
            span: None,
            cause: cause.to_string(),
        }
    }

    /// A fault at some bytes of `source`.
    pub fn at(source: &str, bytes: Range<usize>, cause: impl fmt::Display) -> Self {
        Self {
            span: Some(Span::new(source, bytes)),
            ..Self::new(cause)
        }
    }

    /// A fault in `part`, which is a slice of `source`.
    pub fn on(source: &str, part: &str, cause: impl fmt::Display) -> Self {
        Self::at(source, byte_range(source, part), cause)
    }

    /// The same fault, with the way forward.
    pub fn with_advice(self, advice: &str) -> Self {
        Self {
            cause: format!("{}; {advice}", self.cause),
            ..self
        }
    }

    /// The same fault, in a named file.
    pub fn in_file(self, path: &Path) -> FileError {
        FileError {
            path: path.to_owned(),
            diagnostic: self,
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Span { line, column, .. }) = self.span {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.cause)
    }
}

/// A fault in a named file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct FileError {
    pub path: PathBuf,
    pub diagnostic: Diagnostic,
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.path.display())?;
        if let Some(Span { line, column, .. }) = self.diagnostic.span {
            write!(f, ":{line}:{column}")?;
        }
        write!(f, ": {}", self.diagnostic.cause)
    }
}

/// The byte at a parser's line and column, which count from 1. Columns count characters.
pub(super) fn byte_offset(text: &str, line: usize, column: usize) -> usize {
    let start = line_start(text, line);
    let before = text[start..].chars().take(column.saturating_sub(1));
    start + before.map(char::len_utf8).sum::<usize>()
}

/// The byte at which a line starts. Lines count from 1.
pub(super) fn line_start(text: &str, line: usize) -> usize {
    let earlier = text.split_inclusive('\n').take(line.saturating_sub(1));
    earlier.map(str::len).sum()
}

/// The start of a user's text, short enough to quote in a message.
pub(super) fn excerpt(text: &str) -> String {
    let start = &text[..text.floor_char_boundary(40)];
    format!(
        "`{start}{}`",
        if start.len() < text.len() { "..." } else { "" }
    )
}

/// The known word that is most like a misspelt one.
pub(super) fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> &'a str {
    let word = word[..word.floor_char_boundary(40)].to_lowercase();
    let likeness = |known: &&str| (strsim::jaro_winkler(&word, known) * 1e6) as u32;
    known.into_iter().max_by_key(likeness).unwrap_or_default()
}
