//! Writes RON, and carries a change over to a file that someone has laid out in their own way.
//!
//! This is a three-way merge. `old` and `new` are our own writing of the value before and after
//! the change, and `source` is the person's. Only where `old` and `new` differ is `source` touched.

use std::collections::HashMap;
use std::fmt::Display;
use std::ops::Range;

use serde::Serialize;

use super::Diagnostic;
use super::tree::{Node, Syntax};

const INDENT: &str = "    ";

/// A value as RON.
pub fn literal(value: &impl Serialize) -> String {
    ron::to_string(value).expect("text and numbers always serialise")
}

/// Entries that are written one to a line.
#[derive(Default)]
pub struct Block(Vec<String>);

impl Block {
    /// Adds a named field.
    pub fn field(&mut self, name: &str, value: impl Display) {
        self.0.push(format!("{name}: {value}"));
    }

    /// Adds a block as a field, between a pair of brackets, if it has any entry.
    pub fn unless_empty(&mut self, name: &str, block: Self, brackets: &str) {
        if !block.0.is_empty() {
            self.field(name, block.within(brackets));
        }
    }

    /// The entries, indented between a pair of brackets such as `"[]"`.
    pub fn within(self, brackets: &str) -> String {
        let (open, close) = brackets.split_at(1);
        let lines = self
            .0
            .iter()
            .map(|entry| format!("{INDENT}{},\n", entry.replace('\n', &format!("\n{INDENT}"))));
        format!("{open}\n{}{close}", lines.collect::<String>())
    }
}

impl FromIterator<String> for Block {
    fn from_iter<I: IntoIterator<Item = String>>(entries: I) -> Self {
        Self(entries.into_iter().collect())
    }
}

/// `source`, with the change from `old` to `new` made in it.
pub fn splice(source: &str, old: &str, new: &str) -> Result<String, Diagnostic> {
    let root = |text| Node::root(text, Syntax::Ron);
    let mut splicer = Splicer {
        source,
        edits: Vec::new(),
    };
    splicer.merge(root(source)?, Some(root(old)?), Some(root(new)?));
    Ok(splicer.finish())
}

/// `source` without a field of its root that is an empty list. The comments in it stay.
pub fn drop_empty_list(source: &str, name: &str) -> Result<String, Diagnostic> {
    let mut splicer = Splicer {
        source,
        edits: Vec::new(),
    };
    if let Some(entry) = Node::root(source, Syntax::Ron)?.entry(name)? {
        let key = entry.key.byte_range();
        let list = entry.value.byte_range();
        let colon = splicer.skip_trivia(key.end);
        if !source[key.start..list.end].contains('/') {
            splicer.remove(key.start..list.end);
        } else if !source[key.start..list.start].contains('/') {
            splicer.remove(key.start..list.start + 1);
            splicer.remove(list.end - 1..list.end);
        } else {
            for token in [
                key,
                colon..colon + 1,
                list.start..list.start + 1,
                list.end - 1..list.end,
            ] {
                splicer.remove(token);
            }
        }
    }
    Ok(splicer.finish())
}

/// What tells an entry from its siblings, and how many before it were alike.
type Id = (String, usize);

struct Child<'a> {
    id: Id,
    /// The key, if any, and the value.
    whole: Node<'a>,
    value: Node<'a>,
}

/// The entries of a list, struct or map, or `None` for a value that is replaced whole.
fn children(node: Node<'_>) -> Option<Vec<Child<'_>>> {
    let named: Vec<(String, Node, Node)> = if node.is_list() {
        node.items()
            .ok()?
            .into_iter()
            .map(|item| (identity(item), item, item))
            .collect()
    } else if node.text.ends_with([')', '}']) {
        let whole = |key: Node, value: Node| {
            node.part(&node.source[key.byte_range().start..value.byte_range().end])
        };
        node.entries()
            .ok()?
            .into_iter()
            .map(|it| (it.name, whole(it.key, it.value), it.value))
            .collect()
    } else {
        return None;
    };
    let mut counts: HashMap<String, usize> = HashMap::new();
    let child = |(name, whole, value): (String, _, _)| {
        let earlier = counts
            .entry(name.clone())
            .and_modify(|count| *count += 1)
            .or_default();
        Child {
            id: (name, *earlier),
            whole,
            value,
        }
    };
    Some(named.into_iter().map(child).collect())
}

/// What tells an item from the others in its list: a team tile's glyph, an object's name, or a
/// place. Other items are alike, and so are known by their order.
fn identity(item: Node) -> String {
    let entries = item.entries().unwrap_or_default();
    let field = |name| Some(entries.iter().find(|entry| entry.name == name)?.value);
    let place = || {
        Some(format!(
            "{},{}",
            field("x")?.get::<i32>().ok()?,
            field("y")?.get::<i32>().ok()?
        ))
    };
    (field("glyph")
        .and_then(|glyph| glyph.get::<char>().ok())
        .map(String::from))
    .or_else(|| field("name")?.get().ok())
    .or_else(place)
    .unwrap_or_default()
}

/// Gives the items that end both lists their old ids, so that namesakes keep their own comments
/// when one before them goes. An item that has moved gets a new id, and so is written afresh.
fn align(old: &[Child], new: &mut [Child]) {
    let is_same = |(old, new): &(&Child, &Child)| old.whole.text == new.whole.text;
    let head = old.iter().zip(&*new).take_while(is_same).count();
    let tail = old[head..]
        .iter()
        .rev()
        .zip(new[head..].iter().rev())
        .take_while(is_same)
        .count();
    let (old, old_tail) = old.split_at(old.len() - tail);
    let (new, new_tail) = new.split_at_mut(new.len() - tail);
    for (new, old) in new_tail.iter_mut().zip(old_tail) {
        new.id.clone_from(&old.id);
    }

    let places: HashMap<&Id, usize> = old.iter().map(|child| &child.id).zip(0..).collect();
    let mut next = 0;
    for (index, child) in new.iter_mut().enumerate() {
        match places.get(&child.id) {
            Some(&place) if place >= next => next = place + 1,
            _ => child.id.1 = usize::MAX - index,
        }
    }
}

struct Splicer<'a> {
    source: &'a str,
    edits: Vec<(Range<usize>, String)>,
}

impl Splicer<'_> {
    /// The source with every edit made.
    fn finish(mut self) -> String {
        let source = self.source;
        self.edits
            .sort_by_key(|(range, _)| (range.start, range.end));
        let line_end = if source.contains("\r\n") {
            "\r\n"
        } else {
            "\n"
        };
        let mut result = String::new();
        let mut done = 0;
        for (range, text) in self.edits {
            result += &source[done..range.start.max(done)];
            result += &text.replace('\n', line_end);
            done = range.end.max(done);
        }
        result + &source[done..]
    }

    /// Carries a value's change over. A missing `old` or `new` is a list or struct with nothing in
    /// it.
    fn merge(&mut self, theirs: Node, old: Option<Node>, new: Option<Node>) {
        let theirs = theirs.without_some();
        let old_text = old.map(|old| old.text);
        if old_text == new.map(|new| new.text) {
            return;
        }
        // One line that is just as we wrote it has no layout of theirs to keep.
        let is_ours = old_text == Some(theirs.text) && !theirs.text.contains('\n') && new.is_some();
        if (is_ours || self.merge_children(theirs, old, new).is_none())
            && let Some(new) = new
        {
            self.edits.push((theirs.byte_range(), new.text.to_owned()));
        }
    }

    fn merge_children(&mut self, parent: Node, old: Option<Node>, new: Option<Node>) -> Option<()> {
        let theirs = children(parent)?;
        let [old_children, new_children] =
            [old, new].map(|node| node.map_or(Some(Vec::new()), children));
        let old = old_children?;
        let mut new = new_children?;
        if parent.is_list() {
            align(&old, &mut new);
        }
        fn by_id<'c, 'a>(children: &'c [Child<'a>]) -> HashMap<&'c Id, &'c Child<'a>> {
            children.iter().map(|child| (&child.id, child)).collect()
        }
        let in_theirs = by_id(&theirs);
        let in_old = by_id(&old);
        let in_new = by_id(&new);
        if theirs.is_empty() && !has_comment(parent) && !parent.text.contains('\n') {
            return None;
        }

        for child in theirs
            .iter()
            .filter(|child| in_old.contains_key(&child.id) && !in_new.contains_key(&child.id))
        {
            if has_comment(child.value) && children(child.value).is_some() && !parent.is_list() {
                self.merge(child.value, Some(in_old[&child.id].value), None);
            } else {
                self.remove(child.whole.byte_range());
            }
        }
        let mut previous = None;
        let mut added: Vec<&str> = Vec::new();
        for child in &new {
            let was = in_old.get(&child.id).map(|old| old.value);
            if let Some(&kept) = in_theirs.get(&child.id) {
                self.insert(
                    parent,
                    previous.replace(kept),
                    &std::mem::take(&mut added),
                    theirs.first(),
                );
                self.merge(kept.value, was, Some(child.value));
            } else if was.is_none_or(|was| was.text != child.value.text) {
                added.push(child.whole.text);
            }
        }
        self.insert(parent, previous, &added, theirs.first());
        Some(())
    }

    /// Takes out an entry and its comma, and its line if nothing else is on it.
    fn remove(&mut self, entry: Range<usize>) {
        let end = match self.comma_after(entry.end) {
            Some(comma) if self.source[entry.end..comma].trim().is_empty() => comma + 1,
            Some(comma) => {
                self.edits.push((comma..comma + 1, String::new()));
                entry.end
            }
            None => entry.end,
        };
        let end = self.source.len() - self.source[end..].trim_start_matches([' ', '\t']).len();
        let rest = &self.source[end..];
        let range = match (
            self.indent_of(entry.start),
            ["\r\n", "\n"].iter().find(|it| rest.starts_with(*it)),
        ) {
            (Some(indent), Some(line_end)) => entry.start - indent.len()..end + line_end.len(),
            _ => entry.start..end,
        };
        self.edits.push((range, String::new()));
    }

    /// Adds entries after `previous`, or first in `parent`: on lines of their own, if a line ends
    /// there.
    fn insert(
        &mut self,
        parent: Node,
        previous: Option<&Child>,
        entries: &[&str],
        sibling: Option<&Child>,
    ) {
        if entries.is_empty() {
            return;
        }
        let at = match previous.map(|previous| previous.whole.byte_range().end) {
            Some(end) => self
                .comma_after(end)
                .map(|comma| comma + 1)
                .unwrap_or_else(|| {
                    self.edits.push((end..end, ",".to_owned()));
                    end
                }),
            None => {
                let name = parent
                    .text
                    .find(|c: char| !c.is_alphanumeric() && c != '_')
                    .unwrap_or(0);
                self.skip_trivia(parent.byte_range().start + name) + 1
            }
        };
        let rest = self.source[at..].trim_start_matches([' ', '\t', '\r']);
        let next_line = self.source[at..]
            .find('\n')
            .filter(|_| rest.starts_with('\n') || rest.starts_with("//"));
        self.edits
            .push(match next_line.map(|offset| at + offset + 1) {
                Some(start) => {
                    let outer = self.source[..parent.byte_range().start]
                        .rsplit('\n')
                        .next()
                        .unwrap_or_default();
                    let deeper = format!(
                        "{}{INDENT}",
                        &outer[..outer.len() - outer.trim_start().len()]
                    );
                    let indent = sibling
                        .and_then(|it| self.indent_of(it.whole.byte_range().start))
                        .unwrap_or(&deeper);
                    (
                        start..start,
                        entries
                            .iter()
                            .map(|entry| format!("{indent}{entry},\n"))
                            .collect(),
                    )
                }
                None if previous.is_some() => (
                    at..at,
                    entries.iter().map(|entry| format!(" {entry},")).collect(),
                ),
                None => (
                    at..at,
                    entries.iter().map(|entry| format!("{entry}, ")).collect(),
                ),
            });
    }

    /// The white space before `at`, if that is all there is on the line so far.
    fn indent_of(&self, at: usize) -> Option<&str> {
        let before = self.source[..at].trim_end_matches([' ', '\t']);
        before
            .ends_with('\n')
            .then(|| &self.source[before.len()..at])
    }

    fn comma_after(&self, end: usize) -> Option<usize> {
        Some(self.skip_trivia(end)).filter(|&next| self.source[next..].starts_with(','))
    }

    /// The first byte from `at` that is not white space or a comment, as a new deserializer finds
    /// it.
    fn skip_trivia(&self, at: usize) -> usize {
        ron::Deserializer::from_str(&self.source[at..])
            .map_or(at, |it| self.source.len() - it.remainder().len())
    }
}

/// Whether a value may hold a comment. Mistaking a string for one only makes the merge more
/// careful.
fn has_comment(node: Node) -> bool {
    node.text.contains("//") || node.text.contains("/*")
}
