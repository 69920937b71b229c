//! As much of any programming language as it takes to find an array in it.

use super::Text;

/// What a token is. Commas, semicolons and comments give none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Open,
    Close,
    /// `=` or `:`.
    Assign,
    /// A number, a name or an operator.
    Word,
    /// What stands between quotes.
    String,
    /// The rest of a line, from a quote that is not closed on it.
    Unclosed,
}

/// A piece of source code.
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
}

impl<'a> Token<'a> {
    /// What it stands for, once the escapes that most languages share are read.
    pub fn value(self) -> Text<'a> {
        let plain = Text::plain(self.text);
        if self.kind != Kind::String || !self.text.contains('\\') {
            return plain;
        }
        // A backslash at the end of a line joins the next one to it.
        let lines: Vec<&str> = self.text.lines().collect();
        let mut joined = String::new();
        for (index, line) in lines.iter().enumerate() {
            let is_continued = index > 0 && lines[index - 1].ends_with("\\n\\");
            let line = if is_continued {
                line.trim_start()
            } else {
                line
            };
            match line.strip_suffix('\\') {
                Some(start) if index == 0 || start.ends_with("\\n") => joined += start,
                _ if index + 1 < lines.len() => joined += &format!("{line}\\n"),
                _ => joined += line,
            }
        }
        let json = format!("\"{}\"", joined.replace("\\'", "'"));
        serde_json::from_str::<String>(&json).map_or(plain.clone(), |text| plain.read_as(text))
    }
}

const QUOTES: [char; 8] = ['"', '\'', '`', '“', '”', '„', '‘', '’'];

/// The tokens of a text.
pub fn tokens(source: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut at = 0;
    while let Some(first) = source[at..].chars().next() {
        let (before, rest) = source.split_at(at);
        let mut take = |kind, length: usize| {
            tokens.push(Token {
                kind,
                text: &rest[..length],
            });
            length
        };
        at += if let Some(length) = filler(before, rest, first) {
            length
        } else if let Some((token, length)) = string(before, rest, first) {
            tokens.push(token);
            length
        } else {
            match first {
                '[' | '{' | '(' => take(Kind::Open, 1),
                ']' | '}' | ')' => take(Kind::Close, 1),
                '=' | ':' => take(Kind::Assign, 1),
                _ => match word(rest) {
                    // A string's prefix, as in `b"..."`.
                    length if length < 4 && rest[length..].starts_with(['"', '\'']) => length,
                    length => take(Kind::Word, length),
                },
            }
        };
    }
    tokens
}

fn line_length(text: &str) -> usize {
    text.find(['\n', '\r']).unwrap_or(text.len())
}

/// The length of what means nothing to an array, if `rest` starts with that.
fn filler(before: &str, rest: &str, first: char) -> Option<usize> {
    let after = &rest[first.len_utf8()..];
    let follows = |test: fn(char) -> bool| before.chars().next_back().is_none_or(test);
    let is_comment = match first {
        '/' => after.starts_with('/'),
        '#' => follows(char::is_whitespace) && !after.starts_with([',', ']', '}']),
        '-' => after.starts_with('-') && follows(char::is_whitespace),
        _ => false,
    };
    if is_comment {
        return Some(line_length(rest));
    }
    if rest.starts_with("/*") {
        return Some(rest.find("*/").map_or(rest.len(), |end| end + 2));
    }
    let is_mail_quote =
        first == '>' && follows(char::is_whitespace) && after.starts_with([' ', '>']);
    let is_apostrophe = first == '\''
        && before.ends_with(|c: char| c.is_alphanumeric() || c == '&')
        && after.chars().nth(1) != Some('\'');
    if rest.starts_with("```") {
        return Some(3);
    }
    (first.is_whitespace() || ",;".contains(first) || is_mail_quote || is_apostrophe)
        .then_some(first.len_utf8())
}

/// The string that `rest` starts with, and its length with its quotes.
fn string<'a>(before: &str, rest: &'a str, first: char) -> Option<(Token<'a>, usize)> {
    let found = |start: usize, end: usize, closer: usize| {
        let text = &rest[start..start + end];
        Some((
            Token {
                kind: Kind::String,
                text,
            },
            start + end + closer,
        ))
    };
    let ends_line = |at: usize| {
        rest[at..]
            .trim_start_matches('\\')
            .starts_with(['\n', '\r'])
    };
    if rest.starts_with("[[") && ends_line(2) {
        // Lua's long string, unless it is two lists.
        let end = rest[2..].find(['[', ']', ','])?;
        return found(2, end, 2).filter(|_| rest[2 + end..].starts_with("]]"));
    }
    if !QUOTES.contains(&first) {
        return None;
    }
    let start = first.len_utf8();
    let long_quote = if rest.starts_with("\"\"\"") || rest.starts_with("'''") {
        Some(&rest[..3])
    } else {
        let is_raw = first == '"' && before.ends_with(['r', '#', '@']);
        (first == '`' || is_raw || ends_line(start)).then(|| &rest[..start])
    };
    if let Some(quote) = long_quote
        && let Some(end) = rest[quote.len()..].find(quote)
    {
        return found(quote.len(), end, quote.len());
    }
    let mut glyphs = rest[start..].char_indices();
    while let Some((at, glyph)) = glyphs.next() {
        match glyph {
            '\n' | '\r' => break,
            '\\' if rest[start + at..].starts_with("\\\r\n") => _ = glyphs.nth(1),
            '\\' => _ = glyphs.next(),
            // A word processor picks its quotes by what stands beside them, and often wrongly.
            _ if glyph == first || (!glyph.is_ascii() && QUOTES.contains(&glyph)) => {
                return found(start, at, glyph.len_utf8());
            }
            _ => {}
        }
    }
    let length = start
        + glyphs
            .offset()
            .saturating_sub(usize::from(start + glyphs.offset() < rest.len()));
    Some((
        Token {
            kind: Kind::Unclosed,
            text: &rest[..length],
        },
        length,
    ))
}

/// The length of the word that `rest` starts with. A path, such as `Tile::Wall`, is one word.
fn word(rest: &str) -> usize {
    let ends = |&(at, glyph): &(usize, char)| match glyph {
        ':' => !rest[at..].starts_with("::") && !rest[..at].ends_with(':'),
        _ => glyph.is_whitespace() || "[]{}(),;=/".contains(glyph) || QUOTES.contains(&glyph),
    };
    rest.char_indices()
        .skip(1)
        .find(ends)
        .map_or(rest.len(), |(at, _)| at)
}
