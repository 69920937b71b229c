//! Finds the grid of cells in a text, whatever its cells mean.

mod code;
mod lexer;
mod shape;
mod split;

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use self::code::Array;
pub use self::code::sets_field;
use self::shape::Margins;
use super::diagnostic::excerpt;
use super::rows::{FULL, HALF};
use super::{Diagnostic, Dialect};

/// The text of a cell that is empty, or holds only white space.
pub const BLANK: &str = " ";

/// Some text, and the slice of the source that spells it.
#[derive(Clone, Debug)]
pub struct Text<'a> {
    pub text: Cow<'a, str>,
    pub place: &'a str,
}

impl<'a> Text<'a> {
    /// Text that is spelled as it reads.
    pub const fn plain(place: &'a str) -> Self {
        Self {
            text: Cow::Borrowed(place),
            place,
        }
    }

    /// Some of its bytes. They have the place of the whole if it is not spelled as it reads.
    fn part(&self, bytes: Range<usize>) -> Self {
        match self.text {
            Cow::Borrowed(text) if self.place.substr_range(text).is_some() => {
                Self::plain(&text[bytes])
            }
            _ => self.read_as(self.text[bytes].to_owned()),
        }
    }

    /// Other text in the same place.
    fn read_as(&self, text: impl Into<Cow<'a, str>>) -> Self {
        Self {
            text: text.into(),
            place: self.place,
        }
    }

    fn is_blank(&self) -> bool {
        self.text == BLANK
    }
}

/// A row of cells.
#[derive(Clone, Debug)]
pub struct Row<'a> {
    pub cells: Vec<Text<'a>>,
    pub place: &'a str,
}

/// What a grid stands in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Surroundings {
    #[default]
    Text,
    /// An array, with little more than its declaration.
    Array,
    /// A program or a JSON document, with much else in it.
    Program,
}

/// A rectangle of cells, with at least one.
#[derive(Debug, Default)]
pub struct Sheet<'a> {
    pub rows: Vec<Row<'a>>,
    /// The lines above and below it that are not rows, such as a title.
    pub titles: Vec<&'a str>,
    /// What else was left out or filled in.
    pub remarks: Vec<Diagnostic>,
    pub surroundings: Surroundings,
}

impl<'a> Sheet<'a> {
    /// Finds the grid in `source`, whose `lines` are those that hold no command of ours.
    pub fn find(
        source: &'a str,
        lines: &[&'a str],
        dialect: Dialect,
        has_commands: bool,
    ) -> Result<Self, Diagnostic> {
        if let Some(rows) = district_rows(source, lines, dialect, has_commands) {
            return Ok(Self {
                rows,
                ..Self::default()
            });
        }
        let margins = match (dialect.has_space(), has_commands) {
            (true, true) => Margins::Cells,
            (true, false) => Margins::MayBeCells,
            (false, _) => Margins::Unknown,
        };
        let from_lines = |lines: &[Text<'a>], margins| {
            let sheet = Self::shape(source, split::rows(source, lines, dialect)?, margins)?;
            if sheet.rows[0].cells.len() > 1 {
                return Ok(sheet);
            }
            // One column of a spreadsheet, with a whole row in each cell.
            let rows = sheet.rows.iter();
            let rows = rows.map(|row| split::glyphs(source, &row.cells[0], dialect));
            Ok(Self {
                rows: Self::shape(source, rows.collect::<Result<_, _>>()?, margins)?.rows,
                ..sheet
            })
        };
        let Some((array, remark)) = code::find(source)? else {
            let lines: Vec<Text> = lines.iter().copied().map(Text::plain).collect();
            return from_lines(&lines, margins);
        };
        let mut sheet = match array {
            Array::Cells(rows) => Self::shape(source, rows, Margins::Cells)?,
            Array::Strings(rows) => from_lines(&rows, Margins::Cells)?,
            Array::Lines(lines) => from_lines(&lines, margins)?,
        };
        sheet.surroundings = if remark.is_some() {
            Surroundings::Program
        } else {
            Surroundings::Array
        };
        sheet.remarks.extend(remark);
        Ok(sheet)
    }
}

/// The lines as they stand, if they are a district's rows in the dialect. Nothing else is looked for
/// in those, however odd they are.
fn district_rows<'a>(
    source: &str,
    lines: &[&'a str],
    dialect: Dialect,
    has_commands: bool,
) -> Option<Vec<Row<'a>>> {
    let as_row = |&line: &&'a str| {
        if dialect.has_space() && has_commands {
            line
        } else {
            line.trim()
        }
    };
    let rows: Vec<&str> = lines
        .iter()
        .map(as_row)
        .filter(|row| !row.is_empty())
        .collect();
    let is_row =
        |row: &str, width| row.chars().count() == width && row.chars().all(|it| dialect.knows(it));
    let fits = |width| rows.len() == FULL && rows.iter().all(|row| is_row(row, width));
    let glyphs = |row: &&'a str| split::glyphs(source, &Text::plain(row), dialect).ok();
    (fits(HALF) || fits(FULL)).then(|| rows.iter().map(glyphs).collect())?
}

/// A cell as legends know it: trimmed, and with a whole number written as one.
pub fn cell_text(text: &str) -> Cow<'_, str> {
    let text = text.trim();
    match text.parse::<f64>() {
        Ok(number) if text.contains(['.', '+']) && number.fract() == 0.0 => {
            number.to_string().into()
        }
        _ if text.is_empty() => BLANK.into(),
        _ => text.into(),
    }
}

/// The commonest of some lengths, and how often it comes. Of equals, the longer wins.
fn commonest(lengths: impl Iterator<Item = usize>) -> (usize, usize) {
    let mut counts: HashMap<usize, usize> = HashMap::new();
    for length in lengths {
        *counts.entry(length).or_default() += 1;
    }
    let best = counts
        .into_iter()
        .max_by_key(|&(length, count)| (count, length));
    best.unwrap_or_default()
}

/// Refuses to pass over a line with a word that changes how a district plays, and then a number.
pub fn refuse_setting(source: &str, line: &str) -> Result<(), Diagnostic> {
    let lower = line.to_lowercase();
    let words = lower.split(|c: char| !c.is_alphanumeric());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let is_setting = |pair: &[&str]| {
        ["timer", "speed", "override", "rhythm"].contains(&pair[0])
            && pair[1].starts_with(|c: char| c.is_ascii_digit())
    };
    if words.windows(2).any(is_setting) {
        return Err(stray_setting(source, line));
    }
    Ok(())
}

/// The refusal of one of our settings that stands where it would be passed over.
fn stray_setting(source: &str, setting: &str) -> Diagnostic {
    let cause = format!(
        "{} would be lost; bring the rows alone, with any setting as a command such as `#timer 40`",
        excerpt(setting)
    );
    Diagnostic::on(source, setting, cause)
}
