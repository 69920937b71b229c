//! Tells rows from commands and comments.

use super::command::WORDS;
use crate::format::Dialect;
use crate::format::rows::{FULL, HALF};

/// What a line of text is. Its parts are slices of the source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Line<'a> {
    Blank,
    /// The word after `#`, and the values.
    Command(&'a str, Vec<&'a str>),
    /// One row, unless several were quoted on one line of source code.
    Rows(Vec<&'a str>),
}

impl<'a> Line<'a> {
    /// The rows on it.
    pub fn rows(self) -> Vec<&'a str> {
        match self {
            Self::Rows(rows) => rows,
            Self::Blank | Self::Command(..) => Vec::new(),
        }
    }
}

/// Every line, with its comment if it has one.
pub fn lines<'a>(
    source: &'a str,
    dialect: Dialect<'a>,
) -> impl Iterator<Item = (Line<'a>, Option<&'a str>)> {
    source
        .split(['\n', '\r'])
        .map(move |line| classify(line, dialect))
}

fn classify<'a>(whole: &'a str, dialect: Dialect) -> (Line<'a>, Option<&'a str>) {
    let is_row = |text: &str| !text.is_empty() && text.chars().all(|c| dialect.ours(c).is_some());
    let has_row_length = |text: &str| [HALF, FULL].contains(&text.chars().count());
    let whole = if is_row(whole) {
        whole
    } else {
        unfenced(whole)
    };
    let bare = if dialect.has_space() {
        whole
    } else {
        whole.trim()
    };
    let command = whole
        .trim()
        .strip_prefix('#')
        .map(|rest| rest.split_at(rest.find(char::is_whitespace).unwrap_or(rest.len())));
    let command =
        command.filter(|(word, _)| !word.is_empty() && word.chars().all(char::is_alphabetic));
    let as_command = |(word, rest)| {
        let (values, comment) = words(rest);
        (Line::Command(word, values), comment)
    };
    if let Some(known) =
        command.filter(|(word, _)| WORDS.iter().any(|known| known.eq_ignore_ascii_case(word)))
    {
        return as_command(known);
    }
    if is_row(bare) && (has_row_length(bare) || bare.trim().is_empty()) {
        return (Line::Rows(vec![bare]), None);
    }
    let (code, comment) = bare
        .split_once("//")
        .map_or((bare, None), |(code, rest)| (code, Some(note(rest))));
    let code = code.trim_end();
    let trimmed = code.trim();
    let line = match command {
        _ if trimmed.is_empty() => Line::Blank,
        _ if is_row(code) => Line::Rows(vec![code]),
        Some(unknown) if trimmed.contains(char::is_whitespace) && !has_row_length(code) => {
            return as_command(unknown);
        }
        Some(unknown)
            if !unknown.0.chars().all(|c| dialect.ours(c).is_some()) && code.contains(' ') =>
        {
            return as_command(unknown);
        }
        _ => from_source_code(trimmed).unwrap_or_else(|| Line::Rows(vec![code])),
    };
    (line, comment)
}

/// A line without a chat's fence, which may share it with the text or name a language.
fn unfenced(line: &str) -> &str {
    const FENCE: &str = "```";
    let line = line
        .trim_end()
        .strip_suffix(FENCE)
        .map_or(line, |text| text.trim_end_matches('`').trim());
    let Some(text) = line.trim_start().strip_prefix(FENCE) else {
        return line;
    };
    let text = text.trim_start_matches('`').trim_start();
    let (word, rest) = text.split_once(' ').unwrap_or((text, &text[text.len()..]));
    let is_language = word.starts_with(char::is_alphabetic) && ![HALF, FULL].contains(&word.len());
    if is_language { rest } else { text }
}

fn note(after_slashes: &str) -> &str {
    after_slashes
        .strip_prefix(' ')
        .unwrap_or(after_slashes)
        .trim_end()
}

/// Rows as a program lists them: in quotes, between commas and brackets.
fn from_source_code(line: &str) -> Option<Line<'_>> {
    const QUOTES: [char; 3] = ['"', '\'', '`'];
    let is_filler = |c: char| c.is_whitespace() || ",;[]".contains(c);
    // A line that only opens or closes the list is passed over, but not one with values on it.
    let opens = line.ends_with('[') && !line.contains(',');
    if opens || (line.starts_with(']') && !line.contains([':', '='])) {
        return Some(Line::Blank);
    }
    let opens_list = line.split_once('[').filter(|(before, _)| {
        !before.contains(QUOTES) && !before.contains(',') && before.contains([':', '='])
    });
    let mut rest = opens_list
        .map_or(line, |(_, list)| list)
        .trim_matches(is_filler);
    let mut rows = Vec::new();
    while !rest.is_empty() {
        let quote = rest.chars().next().filter(|c| QUOTES.contains(c))?;
        let (row, after) = rest[1..].split_once(quote)?;
        rows.push(row);
        rest = after.trim_start_matches(is_filler);
    }
    Some(Line::Rows(rows))
}

/// Splits at white space, keeping a JSON string whole, up to a comment.
fn words(mut rest: &str) -> (Vec<&str>, Option<&str>) {
    let mut words = Vec::new();
    loop {
        rest = rest.trim_start();
        if rest.is_empty() || rest.starts_with("//") {
            return (words, rest.strip_prefix("//").map(note));
        }
        let (word, after) = rest.split_at(
            string_length(rest)
                .or(rest.find(char::is_whitespace))
                .unwrap_or(rest.len()),
        );
        words.push(word);
        rest = after;
    }
}

fn string_length(text: &str) -> Option<usize> {
    if !text.starts_with('"') {
        return None;
    }
    let mut strings = serde_json::Deserializer::from_str(text).into_iter::<String>();
    strings.next()?.ok().map(|_| strings.byte_offset())
}
