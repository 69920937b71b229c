//! RON and JSON values that know where they stand in their file.

use std::borrow::Cow;
use std::collections::HashSet;
use std::fmt;
use std::marker::PhantomData;
use std::ops::Range;

use serde::de::{Deserialize, DeserializeOwned, Deserializer, MapAccess, SeqAccess, Visitor};

use super::Diagnostic;
use super::diagnostic::{byte_offset, byte_range, excerpt, line_start, nearest};

/// How deep RON values may nest. Our own files need 4.
const MAX_DEPTH: usize = 32;
/// The parser counts a bracket and the value within it as a level each, and the root as one more.
const RECURSION_LIMIT: usize = 2 * MAX_DEPTH + 1;

/// The language that a file is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Ron,
    Json,
}

/// A value, as the slice of the source that spells it.
#[derive(Clone, Copy, Debug)]
pub struct Node<'a> {
    pub source: &'a str,
    pub text: &'a str,
    syntax: Syntax,
}

/// A struct's field or a map's pair.
#[derive(Clone, Debug)]
pub struct Entry<'a> {
    pub name: String,
    pub key: Node<'a>,
    pub value: Node<'a>,
}

impl<'a> Node<'a> {
    /// The one value that a file holds.
    pub fn root(source: &'a str, syntax: Syntax) -> Result<Self, Diagnostic> {
        let whole = Self {
            source,
            text: source,
            syntax,
        };
        if source.trim().is_empty() {
            return Err(Diagnostic::at(source, 0..0, "the file is empty"));
        }
        let value = match syntax {
            Syntax::Ron => {
                // The parser wants a comment on the last line to end like any other.
                let ended = format!("{source}\n");
                from_str::<&ron::value::RawValue>(&ended, syntax)
                    .map(|raw| &source[byte_range(&ended, raw.trim().get_ron())])
                    .map_err(|(at, cause)| {
                        let at = at.min(source.len());
                        Diagnostic::at(source, at..at, cause)
                    })
            }
            Syntax::Json => whole
                .parse::<&serde_json::value::RawValue>()
                .map(|raw| raw.get()),
        };
        value.map(|text| whole.part(text)).map_err(|diagnostic| {
            let is_at_start = diagnostic
                .span
                .as_ref()
                .is_some_and(|it| !source[..it.bytes.start].trim().contains(['(', '[', '{']));
            let hint = if syntax == Syntax::Ron && source.contains('\r') && !source.contains('\n') {
                "; its lines end in a bare CR, so save it with LF or CRLF"
            } else if is_at_start {
                "; remove any title or fence above the data"
            } else {
                ""
            };
            Diagnostic {
                cause: diagnostic.cause + hint,
                ..diagnostic
            }
        })
    }

    /// The node for a slice of the same source.
    pub const fn part(self, text: &'a str) -> Self {
        Self { text, ..self }
    }

    /// Where it is in the source.
    pub fn byte_range(self) -> Range<usize> {
        byte_range(self.source, self.text)
    }

    /// A fault in this value.
    pub fn error(self, cause: impl fmt::Display) -> Diagnostic {
        Diagnostic::on(self.source, self.text, cause)
    }

    /// Reads it as a `T`.
    pub fn get<T: DeserializeOwned>(self) -> Result<T, Diagnostic> {
        let text = self.without_some().text;
        let text = if text.contains('\r') {
            // A string that runs over several lines must not depend on how the file ends them.
            text.replace("\r\n", "\n").into()
        } else if let Some(number) = self.without_some().integer() {
            // The parser takes `0x23` only where an integer is asked for, and ours are all real.
            number.to_string().into()
        } else {
            Cow::from(text)
        };
        from_str(&text, self.syntax).map_err(|(_, cause)| self.error(cause))
    }

    /// The value within RON's `Some(..)`, or else itself.
    pub fn without_some(self) -> Self {
        let is_option = self.syntax == Syntax::Ron && self.text.starts_with("Some");
        match is_option.then(|| self.parse::<Option<&ron::value::RawValue>>()) {
            Some(Ok(Some(inner))) => self.part(inner.trim().get_ron()),
            _ => self,
        }
    }

    /// Whether it is RON's way to leave a field out.
    pub fn is_none(self) -> bool {
        self.text == "None"
    }

    fn integer(self) -> Option<i64> {
        let is_number = self.text.starts_with(|c: char| c.is_ascii_digit());
        is_number.then(|| from_str(self.text, self.syntax).ok())?
    }

    /// Like [`Self::get`], naming the field in a message.
    pub fn get_as<T: DeserializeOwned>(self, name: &str) -> Result<T, Diagnostic> {
        self.get().map_err(|diagnostic| Diagnostic {
            cause: format!("{name}: {}", diagnostic.cause),
            ..diagnostic
        })
    }

    /// Whether it is a list.
    pub fn is_list(self) -> bool {
        self.text.starts_with('[')
    }

    /// The items of a list.
    pub fn items(self) -> Result<Vec<Self>, Diagnostic> {
        let texts: Vec<&str> = match self.syntax {
            Syntax::Ron => self
                .without_some()
                .parse::<Vec<&ron::value::RawValue>>()?
                .iter()
                .map(|raw| raw.trim().get_ron())
                .collect(),
            Syntax::Json => self
                .parse::<Vec<&serde_json::value::RawValue>>()?
                .iter()
                .map(|raw| raw.get())
                .collect(),
        };
        Ok(texts.into_iter().map(|text| self.part(text)).collect())
    }

    /// The entries of a struct or a map, in file order. A repeated key is refused.
    pub fn entries(self) -> Result<Vec<Entry<'a>>, Diagnostic> {
        type Ron<'a> = &'a ron::value::RawValue;
        type Json<'a> = &'a serde_json::value::RawValue;
        let is_map = self.syntax == Syntax::Json || self.without_some().text.starts_with('{');
        let texts: Vec<(&str, &str)> = match self.syntax {
            Syntax::Ron if is_map => {
                self.pairs(|key: Ron, value: Ron| (key.trim().get_ron(), value.trim().get_ron()))
            }
            Syntax::Ron => self.pairs(|key: &str, value: Ron| (key, value.trim().get_ron())),
            Syntax::Json => self.pairs(|key: Json, value: Json| (key.get(), value.get())),
        }?;
        let mut seen = HashSet::new();
        let entry = |(key, value)| {
            let key = self.part(key);
            let name: String = if is_map {
                key.get()?
            } else {
                key.text.to_owned()
            };
            if !seen.insert(name.clone()) {
                return Err(key.error(format!("{} is given twice", excerpt(&name))));
            }
            Ok(Entry {
                name,
                key,
                value: self.part(value),
            })
        };
        texts.into_iter().map(entry).collect()
    }

    /// The value of each of `known`, refusing any other field.
    pub fn fields<const N: usize>(self, known: [&str; N]) -> Result<[Option<Self>; N], Diagnostic> {
        let mut values = [None; N];
        for entry in self.entries()? {
            values[entry.among(&known)?] = Some(entry.value).filter(|value| !value.is_none());
        }
        Ok(values)
    }

    /// Like [`Self::fields`], when none may be left out.
    pub fn required<const N: usize>(self, known: [&str; N]) -> Result<[Self; N], Diagnostic> {
        self.require(self.fields(known)?, &known)
    }

    /// The values of the fields with these names, or else an error for the first that is missing.
    pub fn require<const N: usize>(
        self,
        values: [Option<Self>; N],
        known: &[&str],
    ) -> Result<[Self; N], Diagnostic> {
        match values.iter().position(Option::is_none) {
            Some(index) => Err(self.error(format!("`{}` is missing", known[index]))),
            None => Ok(values.map(|value| value.unwrap_or(self))),
        }
    }

    /// Refuses a file of any version but the first.
    pub fn check_version(self, field: &str) -> Result<(), Diagnostic> {
        self.version(field, 1)?;
        Ok(())
    }

    /// The file's version, or 1 if it gives none. One after `newest` is refused here, before its
    /// unknown fields can give a misleading message.
    pub fn version(self, field: &str, newest: u64) -> Result<u64, Diagnostic> {
        let Some(entry) = self.entry(field)? else {
            return Ok(1);
        };
        match entry.value.get_as::<u64>(field)? {
            0 => Err(entry.value.error("versions start at 1")),
            known if known <= newest => Ok(known),
            newer => Err(entry.value.error(format!(
                "version {newer} is newer than this Burrow reads ({newest}); update Burrow"
            ))),
        }
    }

    /// The entry with a name, if there is one.
    pub fn entry(self, name: &str) -> Result<Option<Entry<'a>>, Diagnostic> {
        Ok(self.entries()?.into_iter().find(|entry| entry.name == name))
    }

    fn pairs<K: Deserialize<'a>, V: Deserialize<'a>, T>(
        self,
        pair: impl Fn(K, V) -> T,
    ) -> Result<Vec<T>, Diagnostic> {
        Ok(self
            .without_some()
            .parse::<Pairs<K, V>>()?
            .0
            .into_iter()
            .map(|(key, value)| pair(key, value))
            .collect())
    }

    fn parse<T: Deserialize<'a>>(self) -> Result<T, Diagnostic> {
        from_str(self.text, self.syntax).map_err(|(at, cause)| {
            let start = self.byte_range().start + at;
            Diagnostic::at(self.source, start..start, cause)
        })
    }
}

impl Entry<'_> {
    /// Which of `known` this is.
    pub fn among(&self, known: &[&str]) -> Result<usize, Diagnostic> {
        known
            .iter()
            .position(|&name| name == self.name)
            .ok_or_else(|| {
                let name = excerpt(&self.name);
                let nearest = nearest(&self.name, known.iter().copied());
                self.key.error(format!(
                    "unknown field {name}; the nearest known one is `{nearest}`"
                ))
            })
    }
}

/// Sets `target` from a field that may be left out.
pub fn assign<T: DeserializeOwned>(
    target: &mut T,
    node: Option<Node>,
    name: &str,
) -> Result<(), Diagnostic> {
    if let Some(node) = node {
        *target = node.get_as(name)?;
    }
    Ok(())
}

/// Parses a text. A failure comes with its byte offset.
fn from_str<'a, T: Deserialize<'a>>(text: &'a str, syntax: Syntax) -> Result<T, (usize, String)> {
    match syntax {
        Syntax::Ron => ron::Options::default()
            .with_recursion_limit(RECURSION_LIMIT)
            .from_str(text)
            .map_err(|error| {
                let start = error.span.start;
                let cause = match error.code {
                    ron::Error::ExceededRecursionLimit => {
                        format!("values are nested more than {MAX_DEPTH} deep")
                    }
                    ron::Error::TrailingCharacters => {
                        "unexpected text, where a note must start with //".to_owned()
                    }
                    other => other.to_string(),
                };
                (byte_offset(text, start.line, start.col), cause)
            }),
        Syntax::Json => serde_json::from_str(text).map_err(|error| {
            let message = error.to_string();
            let cause = message
                .rsplit_once(" at line ")
                .map_or(message.as_str(), |(cause, _)| cause);
            // This parser's columns count bytes.
            let at = line_start(text, error.line()) + error.column().saturating_sub(1);
            let (before, rest) = text.split_at(text.floor_char_boundary(at));
            match before.trim_end().strip_suffix(',') {
                Some(before) if rest.starts_with([']', '}']) => (
                    before.len(),
                    "JSON allows no trailing comma; remove this one".to_owned(),
                ),
                _ => (before.len(), cause.to_owned()),
            }
        }),
    }
}

/// Keys and values in file order, repeats included.
struct Pairs<K, V>(Vec<(K, V)>);

impl<'de, K: Deserialize<'de>, V: Deserialize<'de>> Deserialize<'de> for Pairs<K, V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(PairsVisitor(PhantomData))
    }
}

struct PairsVisitor<K, V>(PhantomData<(K, V)>);

impl<'de, K: Deserialize<'de>, V: Deserialize<'de>> Visitor<'de> for PairsVisitor<K, V> {
    type Value = Pairs<K, V>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("named fields")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose())
            .collect::<Result<_, _>>()
            .map(Pairs)
    }

    // RON cannot tell a struct with no fields from a unit or an empty tuple.
    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(Pairs(Vec::new()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        match items.next_element::<serde::de::IgnoredAny>()? {
            None => Ok(Pairs(Vec::new())),
            Some(_) => Err(serde::de::Error::invalid_type(
                serde::de::Unexpected::Seq,
                &self,
            )),
        }
    }
}
