//! Finds a maze in source code or JSON.
//!
//! A row is a string, or an innermost list. A grid is a run of rows with the same brackets between
//! each and the next, which holds in any language.

use std::collections::HashSet;
use std::ops::Range;

use super::lexer::{Kind, Token, tokens};
use super::{Row, Text, cell_text, commonest, stray_setting};
use crate::format::rows::FULL;
use crate::format::{Diagnostic, Span, byte_range};

/// The fewest rows, and cells in a row, of an array that may be a maze.
const SHORTEST_SIDE: usize = 3;
/// The fewest cells of a list that is a grid by itself.
const FEWEST_FLAT_CELLS: usize = 25;
/// More words than this around an array are more than its declaration.
const LONGEST_DECLARATION: usize = 12;
/// The fields of a district that change how it plays.
const SETTINGS: [&str; 5] = ["timer", "enemy_speed", "hazards", "overrides", "rhythms"];

/// A grid as source code holds it.
pub enum Array<'a> {
    /// Lists of cells.
    Cells(Vec<Row<'a>>),
    /// A string for each row.
    Strings(Vec<Text<'a>>),
    /// The lines of one long string.
    Lines(Vec<Text<'a>>),
}

/// What may be a row, as a range of tokens: a string, or the cells of a list.
struct Item {
    tokens: Range<usize>,
    is_list: bool,
}

/// What may be a maze: a run of items, or one that is a whole grid.
struct Candidate<'a> {
    items: &'a [Item],
    tokens: Range<usize>,
    size: usize,
}

/// The maze in a text, if it is source code, with a remark if there is more than the maze.
pub fn find(source: &str) -> Result<Option<(Array<'_>, Option<Diagnostic>)>, Diagnostic> {
    if is_block_of_glyphs(source) {
        return Ok(None);
    }
    let tokens = tokens(source);
    let items = items(&tokens);
    let candidates = candidates(&tokens, &items);
    let Some(best) = candidates.iter().max_by_key(|it| it.size) else {
        return Ok(None);
    };
    let within = &tokens[best.tokens.clone()];
    if let Some(quote) = within.iter().find(|token| token.kind == Kind::Unclosed) {
        return Err(Diagnostic::on(
            source,
            quote.text,
            "this quote is not closed on its line",
        ));
    }
    let mut rivals = candidates.iter().filter(|it| 4 * it.size > best.size);
    if let Some(second) = rivals.nth(1) {
        let cause = "a second grid starts here; bring one maze at a time";
        return Err(Diagnostic::on(
            source,
            tokens[second.tokens.start].text,
            cause,
        ));
    }
    let array = match best.items {
        [list] if list.is_list => Array::Cells(fold(source, within, &tokens)?),
        [_] => Array::Lines(lines(&within[0].value())),
        [first, ..] if first.is_list => {
            let rows = best
                .items
                .iter()
                .map(|it| row(source, &tokens[it.tokens.clone()]));
            Array::Cells(rows.collect())
        }
        rows => {
            if let Some(at) = field(&tokens, &SETTINGS).filter(|_| rows.len() == FULL) {
                return Err(stray_setting(
                    source,
                    span(source, &tokens[at..tokens.len().min(at + 3)]),
                ));
            }
            let rows = rows
                .iter()
                .flat_map(|it| lines(&tokens[it.tokens.start].value()));
            Array::Strings(rows.collect())
        }
    };
    let around = || {
        tokens[..best.tokens.start]
            .iter()
            .chain(&tokens[best.tokens.end..])
    };
    let count = |kind| around().filter(|token| token.kind == kind).count();
    let has_more = count(Kind::String) > 1 || count(Kind::Word) > LONGEST_DECLARATION;
    let remark = has_more.then(|| {
        let whole = byte_range(source, span(source, within));
        let last = Span::new(source, whole.end..whole.end).line;
        let cause = format!("only the grid from here to line {last} was read");
        Diagnostic::at(source, whole, cause)
    });
    Ok(Some((array, remark)))
}

/// Whether source code or JSON gives a value to a field with one of these names.
pub fn sets_field(source: &str, names: &[&str]) -> bool {
    names.iter().any(|name| source.contains(name)) && field(&tokens(source), names).is_some()
}

fn field(tokens: &[Token], names: &[&str]) -> Option<usize> {
    tokens
        .windows(2)
        .position(|pair| names.contains(&pair[0].text) && pair[1].text == ":")
}

/// Whether any quotes and brackets in a text are glyphs: it is a rectangle, with none on top.
fn is_block_of_glyphs(source: &str) -> bool {
    let lines = || {
        source
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty())
    };
    let (_, alike) = commonest(lines().map(|line| line.chars().count()));
    let is_wall = |line: &str| !line.contains(|c: char| "\"'`“”‘’„[{(".contains(c));
    alike == lines().count() && lines().next().is_some_and(is_wall)
}

fn items(tokens: &[Token]) -> Vec<Item> {
    let is_bracket = |token: &Token| matches!(token.kind, Kind::Open | Kind::Close);
    let mut items = Vec::new();
    let mut start = 0;
    for part in tokens.split(is_bracket) {
        let range = start..start + part.len();
        start = range.end + 1;
        let is_value = |&at: &usize| {
            tokens[at].kind == Kind::String
                && tokens.get(at + 1).is_none_or(|next| next.text != ":")
        };
        let strings: Vec<usize> = range.clone().filter(is_value).collect();
        let are_rows = match strings[..] {
            [only] => tokens[only].value().text.chars().count() >= SHORTEST_SIDE,
            _ => {
                let rows = strings
                    .iter()
                    .filter(|&&at| is_row(&tokens[at].value().text));
                !strings.is_empty() && 3 * rows.count() >= strings.len()
            }
        };
        let is_enclosed = range.start > 0
            && tokens[range.start - 1].kind == Kind::Open
            && tokens
                .get(range.end)
                .is_none_or(|token| token.kind == Kind::Close);
        let is_cell = |token: &Token| token.kind != Kind::Assign;
        let is_list = is_enclosed && part.len() >= SHORTEST_SIDE && part.iter().all(is_cell);
        if are_rows && !(is_list && 3 * strings.len() < part.len()) {
            let item = |at| Item {
                tokens: at..at + 1,
                is_list: false,
            };
            items.extend(strings.into_iter().map(item));
        } else if is_list {
            items.push(Item {
                tokens: range,
                is_list: true,
            });
        }
    }
    items
}

/// Whether a string is a row of glyphs, rather than one cell such as `"#"`, `"14"` or `"wall"`.
fn is_row(text: &str) -> bool {
    let glyphs: Vec<char> = text.chars().collect();
    let has_wall = glyphs
        .windows(4)
        .any(|run| run.iter().all(|&glyph| glyph == run[0]));
    let is_name = glyphs.len() <= 10
        && glyphs
            .iter()
            .all(|&c| c.is_alphanumeric() || "_-".contains(c));
    glyphs.len() >= SHORTEST_SIDE && (has_wall || !is_name)
}

/// Every candidate that looks like a maze, in the order of the source.
fn candidates<'a>(tokens: &[Token], items: &'a [Item]) -> Vec<Candidate<'a>> {
    let values = |item: &Item| {
        tokens[item.tokens.clone()]
            .iter()
            .map(|token| token.value().text)
    };
    let length = |item: &Item| match item.is_list {
        true => item.tokens.len(),
        false => values(item).map(|text| text.chars().count()).sum(),
    };
    let is_grid = |item: &Item| match item.is_list {
        true => length(item) >= FEWEST_FLAT_CELLS,
        false => values(item).any(|text| text.trim().lines().count() >= SHORTEST_SIDE),
    };
    let link = |pair: &[Item]| {
        let between = tokens[pair[0].tokens.end..pair[1].tokens.start].iter();
        let marks = between.filter(|it| matches!(it.kind, Kind::Open | Kind::Close | Kind::Assign));
        (
            pair[0].is_list,
            pair[1].is_list,
            marks.map(|it| it.text).collect::<String>(),
        )
    };
    let links: Vec<_> = items.windows(2).map(link).collect();
    let mut runs = Vec::new();
    let mut start = 0;
    for alike in links.chunk_by(PartialEq::eq) {
        let run = &items[start..=start + alike.len()];
        start += alike.len();
        // Far longer than they are many, they are whole mazes side by side.
        if run.len() >= SHORTEST_SIDE && run.iter().all(|item| length(item) <= 8 * run.len()) {
            runs.push(run);
        }
    }
    let in_runs: HashSet<usize> = runs
        .iter()
        .copied()
        .flatten()
        .map(|it| it.tokens.start)
        .collect();
    let alone = items
        .iter()
        .filter(|item| !in_runs.contains(&item.tokens.start));
    runs.extend(alone.filter(|item| is_grid(item)).map(std::slice::from_ref));
    runs.sort_by_key(|run| run[0].tokens.start);

    let candidate = |run: &'a [Item]| {
        let size = run.iter().map(length).sum();
        let all = || run.iter().flat_map(values);
        let (different, lengths): (usize, Vec<usize>) = if run[0].is_list {
            (
                all().collect::<HashSet<_>>().len(),
                run.iter().map(length).collect(),
            )
        } else {
            let text = all().collect::<Vec<_>>().join("\n");
            let lines = text.lines().filter(|line| !line.trim().is_empty());
            (
                text.chars().collect::<HashSet<_>>().len(),
                lines.map(|line| line.chars().count()).collect(),
            )
        };
        let (_, alike) = commonest(lengths.iter().copied());
        // A maze repeats a few cells in even rows, as sentences and coordinates do not.
        let is_maze = 3 * different <= size && (different <= 16 || 2 * alike > lengths.len());
        let tokens = run[0].tokens.start..run[run.len() - 1].tokens.end;
        is_maze.then_some(Candidate {
            items: run,
            tokens,
            size,
        })
    };
    runs.into_iter().filter_map(candidate).collect()
}

/// The slice of the source from the first of some tokens to the last.
fn span<'a>(source: &'a str, tokens: &[Token]) -> &'a str {
    let [first, last] = [0, tokens.len() - 1].map(|at| byte_range(source, tokens[at].text));
    &source[first.start..last.end]
}

fn row<'a>(source: &'a str, cells: &[Token<'a>]) -> Row<'a> {
    let cell = |token: &Token<'a>| {
        let value = token.value();
        value.read_as(cell_text(&value.text).into_owned())
    };
    Row {
        cells: cells.iter().map(cell).collect(),
        place: span(source, cells),
    }
}

fn lines<'a>(string: &Text<'a>) -> Vec<Text<'a>> {
    let lines = string.text.lines();
    lines
        .map(|line| string.part(byte_range(&string.text, line)))
        .collect()
}

/// The rows of one flat list: as its lines lay it out, or else by a size that is given with it.
fn fold<'a>(
    source: &'a str,
    list: &[Token<'a>],
    all: &[Token],
) -> Result<Vec<Row<'a>>, Diagnostic> {
    let share_a_line = |a: &Token, b: &Token| !span(source, &[*a, *b]).contains(['\n', '\r']);
    let mut rows: Vec<&[Token]> = list.chunk_by(share_a_line).collect();
    let (first, last) = (rows[0].len(), rows[rows.len() - 1].len());
    let is_laid_out = rows.len() >= SHORTEST_SIDE && first >= SHORTEST_SIDE && first == last;
    let heights = numbers_named(all, ["height", "rows"]);
    let stated = numbers_named(all, ["width", "col"])
        .into_iter()
        .filter(|width| {
            list.len().is_multiple_of(*width) && heights.contains(&(list.len() / width))
        });
    let usual = (list.len() == FULL * FULL).then_some(FULL);
    let stated: Vec<usize> = stated.collect();
    let width = match stated[..] {
        [width] => Some(width),
        _ if is_laid_out => None,
        _ => Some(usual.ok_or_else(|| {
            let cause = format!(
                "this list of {} cells does not say where its rows end; put each on a line of its own",
                list.len()
            );
            Diagnostic::on(source, list[0].text, cause)
        })?),
    };
    if let Some(width) = width {
        rows = list.chunks(width).collect();
    }
    Ok(rows.into_iter().map(|cells| row(source, cells)).collect())
}

/// The numbers that are given to names with one of `parts` in them.
fn numbers_named(tokens: &[Token], parts: [&str; 2]) -> HashSet<usize> {
    let number = |three: &[Token]| {
        let number = three[2]
            .text
            .parse()
            .ok()
            .filter(|_| three[1].kind == Kind::Assign)?;
        let name = three[0].text.to_lowercase();
        (parts.iter().any(|part| name.contains(part)) && !name.contains("tile")).then_some(number)
    };
    tokens.windows(3).filter_map(number).collect()
}
