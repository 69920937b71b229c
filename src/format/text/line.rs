//! Tells commands and comments from the rest.

use super::command::WORDS;
use crate::format::Dialect;
use crate::format::rows::{FULL, HALF};

/// What a line of text is. Its parts are slices of the source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Line<'a> {
    /// It holds only a comment or a fence.
    Blank,
    /// The word after `#`, and the values.
    Command(&'a str, Vec<&'a str>),
    /// A row, a title, source code or an empty line.
    Other(&'a str),
}

/// Every line, with its comment if it has one.
pub fn lines<'a>(
    source: &'a str,
    dialect: Dialect<'a>,
) -> impl Iterator<Item = (Line<'a>, Option<&'a str>)> {
    let lines = || source.lines().flat_map(|line| line.split('\r'));
    let filled = lines().filter(|line| !line.trim().is_empty());
    let is_mail = 2 * lines()
        .filter(|line| unquoted(line).len() < line.len())
        .count()
        > filled.count();
    // Slashes are glyphs in a text that has single ones in rows with no white space.
    let is_solid = |line: &str| !line.trim().contains(char::is_whitespace);
    let has_slash = |line: &&str| is_solid(line) && line.replace("//", "").contains('/');
    let has_slashes = lines().filter(has_slash).count() > 2;
    lines().map(
        move |line| match if is_mail { unquoted(line) } else { line } {
            line if has_slashes && is_solid(line) && line.contains('/') => {
                (Line::Other(line), None)
            }
            line => classify(line, dialect),
        },
    )
}

/// A line without the marks with which a reply to a mail quotes it.
fn unquoted(mut line: &str) -> &str {
    while let Some(rest) = line
        .trim_start_matches('>')
        .strip_prefix(' ')
        .filter(|_| line.starts_with('>'))
    {
        line = rest;
    }
    line.strip_prefix('>')
        .filter(|rest| rest.is_empty())
        .unwrap_or(line)
}

fn classify<'a>(whole: &'a str, dialect: Dialect) -> (Line<'a>, Option<&'a str>) {
    // A legend may make glyphs of slashes and backticks.
    let is_row = whole.chars().all(|c| dialect.knows(c));
    let line = if is_row { whole } else { unfenced(whole) };
    if let Some((word, rest)) = split_command(line)
        && WORDS.iter().any(|known| known.eq_ignore_ascii_case(word))
    {
        let (values, comment) = words(rest.trim_prefix([':', '=']));
        return (Line::Command(word, values), comment);
    }
    let (text, comment) = match line.split_once("//") {
        Some((text, rest)) if !is_row => (text.trim_end(), Some(note(rest))),
        _ => (line, None),
    };
    if text.trim().is_empty() && text.len() < whole.len() {
        (Line::Blank, comment)
    } else {
        (Line::Other(text), comment)
    }
}

/// The word of a line that is shaped like a command, and what follows it.
fn split_command(line: &str) -> Option<(&str, &str)> {
    let text = line.trim().strip_prefix('#')?;
    let end = text.find(|c: char| c.is_whitespace() || ":=".contains(c));
    let (word, rest) = text.split_at(end.unwrap_or(text.len()));
    (!word.is_empty() && word.chars().all(char::is_alphabetic)).then_some((word, rest))
}

/// The word of a line that is shaped like a command.
pub fn command_word(line: &str) -> Option<&str> {
    Some(split_command(line)?.0)
}

/// Whether a word is a slip for one of our commands.
pub fn is_near_a_command(word: &str) -> bool {
    let word = word.to_lowercase();
    WORDS
        .iter()
        .any(|known| word.len() < 12 && strsim::damerau_levenshtein(known, &word) < 2)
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
