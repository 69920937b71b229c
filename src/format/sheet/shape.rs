//! Makes a rectangle of rows: without titles, headings and margins, and with no row out of step.

use std::collections::HashSet;

use super::{BLANK, Row, Sheet, Text, commonest, refuse_setting};
use crate::format::Diagnostic;
use crate::format::diagnostic::excerpt;
use crate::format::rows::{FULL, HALF};

/// The fewest rows that are taken for a maze of their own.
const FEWEST_ROWS: usize = 3;
/// A shorter row or column may count up by chance.
const SHORTEST_HEADING: usize = 6;
/// Uneven lines with more different letters than this are sentences.
const MAX_LETTERS: usize = 14;

/// What is known of the blanks at the ends of rows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Margins {
    /// They are cells: they stand within quotes, or we wrote them.
    Cells,
    /// A blank is a cell, but these may be indentation.
    MayBeCells,
    Unknown,
}

impl<'a> Row<'a> {
    /// The number of blanks that it starts with.
    fn indent(&self) -> usize {
        self.cells.iter().take_while(|cell| cell.is_blank()).count()
    }

    /// The number of cells up to the last that is not blank.
    fn end(&self) -> usize {
        let last = self.cells.iter().rposition(|cell| !cell.is_blank());
        last.map_or(0, |last| last + 1)
    }

    /// Its cells without the blanks at either end.
    fn trimmed(&self) -> &[Text<'a>] {
        &self.cells[self.indent().min(self.end())..self.end()]
    }

    fn is_blank(&self) -> bool {
        self.end() == 0
    }

    /// Whether it gives only a width and a height, as a line above a grid often does.
    fn is_size(&self) -> bool {
        let numbers = self.place.split([' ', '\t', ',', ';', 'x']);
        let numbers: Vec<&str> = numbers.filter(|it| !it.is_empty()).collect();
        matches!(numbers.len(), 1 | 2) && numbers.iter().all(|it| it.parse::<u8>().is_ok())
    }
}

/// What most rows are like.
struct Usual<'a> {
    width: usize,
    cells: HashSet<&'a str>,
    first_cells: HashSet<&'a str>,
}

impl<'a> Usual<'a> {
    fn of(rows: &'a [Row]) -> Self {
        let all = || rows.iter().map(Row::trimmed).filter(|row| !row.is_empty());
        let (width, alike) = commonest(all().map(<[Text]>::len));
        // A title may be as long as a row by chance, and must not vouch for its own letters.
        let usual = || {
            all()
                .filter(|row| row.len() == width)
                .skip(usize::from(alike > 4))
        };
        Self {
            width,
            cells: usual().flatten().map(|cell| &*cell.text).collect(),
            first_cells: usual().map(|row| &*row[0].text).collect(),
        }
    }

    /// Whether a line is too unlike the rows to be one.
    fn is_title(&self, row: &Row) -> bool {
        let cells = row.trimmed();
        let filled = || cells.iter().filter(|cell| !cell.is_blank());
        let strange = || filled().filter(|cell| !self.cells.contains(&*cell.text));
        let is_strange =
            |parts: usize| strange().count() > 0 && parts * strange().count() >= filled().count();
        if cells.len() == self.width {
            return letters(strange()) > 3 && cells.iter().any(Text::is_blank) && is_strange(4);
        }
        let starts_alike = cells
            .first()
            .is_none_or(|cell| self.first_cells.contains(&*cell.text));
        let is_short = 2 * cells.len() <= self.width;
        (letters(strange()) > 2 && is_strange(4))
            || (!starts_alike && (is_strange(2) || (is_short && is_strange(4))))
            || (is_short && row.is_size())
    }
}

impl<'a> Sheet<'a> {
    /// The rectangle that some rows make.
    pub(super) fn shape(
        source: &str,
        rows: Vec<Row<'a>>,
        margins: Margins,
    ) -> Result<Self, Diagnostic> {
        let mut sheet = Self {
            rows,
            ..Self::default()
        };
        sheet.drop_titles(source)?;
        sheet.drop_headings(source);
        let has_gaps = (sheet.rows.iter()).any(|row| row.trimmed().iter().any(Text::is_blank));
        let blank_is_a_cell = has_gaps || margins == Margins::MayBeCells;
        sheet.drop_blank_rows(source, blank_is_a_cell, margins)?;
        let is_even = sheet
            .rows
            .iter()
            .all(|row| row.cells.len() == sheet.rows[0].cells.len());
        if sheet.rows.len() < 2 || sheet.is_prose() {
            return Err(no_grid(source));
        }
        if !is_even || !sheet.keeps_margins(margins) {
            sheet.even_out(source, blank_is_a_cell)?;
        }
        Ok(sheet)
    }

    /// Whether the rows are sentences: uneven, and with many different letters.
    fn is_prose(&self) -> bool {
        let filled = || {
            self.rows
                .iter()
                .map(Row::trimmed)
                .filter(|row| !row.is_empty())
        };
        let (_, alike) = commonest(filled().map(<[Text]>::len));
        (alike < FEWEST_ROWS || 2 * alike <= filled().count())
            && letters(filled().flatten()) > MAX_LETTERS
    }

    fn drop_titles(&mut self, source: &str) -> Result<(), Diagnostic> {
        let usual = Usual::of(&self.rows);
        let is_title = |row: &Row| usual.is_title(row);
        let is_row = |row: &Row| !row.is_blank() && !is_title(row);
        let first = self.rows.iter().position(is_row).unwrap_or_default();
        let end = self
            .rows
            .iter()
            .rposition(is_row)
            .map_or(0, |last| last + 1);
        let titles = self
            .rows
            .iter()
            .enumerate()
            .filter(|(_, row)| is_title(row));
        let mut dropped = HashSet::new();
        for (index, row) in titles {
            let title = row.place.trim();
            refuse_setting(source, title)?;
            // Among the rows, one of the usual length is a row, however odd its cells.
            if (first..end).contains(&index) && row.trimmed().len() == usual.width {
                continue;
            }
            if (first..end).contains(&index) && !title.starts_with('#') {
                let cause = format!(
                    "{} stands among the rows; start a note with //, and bring one maze at a time",
                    excerpt(title)
                );
                let among = Diagnostic::on(source, title, cause);
                return Err(if self.is_prose() {
                    no_grid(source)
                } else {
                    among
                });
            }
            self.titles.push(title);
            dropped.insert(index);
        }
        let mut indices = 0..;
        self.rows.retain(|_| {
            indices
                .next()
                .is_some_and(|index| !dropped.contains(&index))
        });
        Ok(())
    }

    /// A first row or column that counts up only names the others.
    fn drop_headings(&mut self, source: &str) {
        let Some(top) = self.rows.iter().position(|row| !row.is_blank()) else {
            return;
        };
        let remark = |place, what| {
            Diagnostic::on(source, place, format!("this {what} was taken for headings"))
        };
        if is_heading(self.rows[top].trimmed().iter()) {
            self.remarks
                .push(remark(self.rows.remove(top).place, "row"));
        }
        let filled = || self.rows.iter().filter(|row| !row.is_blank());
        if is_heading(filled().map(|row| &row.cells[0])) {
            self.remarks
                .extend(filled().next().map(|row| remark(row.place, "column")));
            for row in self.rows.iter_mut().filter(|row| !row.is_blank()) {
                row.cells.remove(0);
            }
        }
    }

    /// A line of blanks is a row only if blanks are cells, and it is needed or as long as a row.
    fn drop_blank_rows(
        &mut self,
        source: &str,
        blank_is_a_cell: bool,
        margins: Margins,
    ) -> Result<(), Diagnostic> {
        let filled = || self.rows.iter().filter(|row| !row.is_blank());
        if filled().count() == FULL {
            self.rows.retain(|row| !row.is_blank());
            return Ok(());
        }
        let (width, _) = commonest(filled().map(Row::end));
        let written = self.rows.iter().filter(|row| !row.cells.is_empty());
        let are_needed = written.count() == FULL;
        let blank_is_a_cell = blank_is_a_cell || margins == Margins::Cells;
        let is_gap = |row: &Row| {
            let length = row.cells.len();
            let is_row = length > 0 && blank_is_a_cell && (are_needed || length >= width);
            row.is_blank() && !is_row
        };
        let mut groups = self
            .rows
            .split(is_gap)
            .filter(|rows| rows.len() >= FEWEST_ROWS);
        if let Some(second) = groups.nth(1).filter(|_| !are_needed) {
            let cause = "a blank line parts these rows from those above; remove it, or bring one maze at a time";
            return Err(Diagnostic::on(source, second[0].place, cause));
        }
        self.rows.retain(|row| !is_gap(row));
        if !are_needed && margins != Margins::Cells {
            let end = self.rows.iter().rposition(|row| !row.is_blank());
            self.rows.truncate(end.map_or(0, |last| last + 1));
            let start = self.rows.iter().take_while(|row| row.is_blank()).count();
            self.rows.drain(..start);
        }
        Ok(())
    }

    /// Whether rows of one length are the grid as they stand. Blanks that make them a district's
    /// width are cells if they are on both sides alike, which indentation is not.
    fn keeps_margins(&self, margins: Margins) -> bool {
        let width = self.rows[0].cells.len();
        let left = self.rows.iter().map(Row::indent).min();
        let right = self.rows.iter().map(|row| width - row.end()).min();
        margins == Margins::Cells || ([HALF, FULL].contains(&width) && left == right)
    }

    /// Takes off the margins, and pads short rows if a blank is a cell.
    fn even_out(&mut self, source: &str, blank_is_a_cell: bool) -> Result<(), Diagnostic> {
        let height = self.rows.len();
        let is_most = |rows: usize| 4 * rows >= 3 * height;
        let (_, alike) = commonest(self.rows.iter().map(|row| row.trimmed().len()));
        let (_, aligned) = commonest(self.rows.iter().map(Row::indent));
        // Rows that start in many columns have an outline that is not a rectangle.
        let pads = alike < height && (blank_is_a_cell || !(is_most(alike) || is_most(aligned)));
        let margin = self.rows.iter().map(Row::indent).min().unwrap_or_default();
        let spelled = self
            .rows
            .iter()
            .map(|row| row.cells.len())
            .collect::<Vec<_>>();
        for row in &mut self.rows {
            let indent = if pads { margin } else { row.indent() };
            row.cells.truncate(row.end().max(indent));
            row.cells.drain(..indent);
        }
        let lengths = || self.rows.iter().map(|row| row.cells.len());
        let (usual, alike) = commonest(lengths());
        let is_wrong = |length| {
            if pads {
                length > usual && is_most(alike)
            } else {
                length != usual
            }
        };
        if let Some(y) = lengths().position(is_wrong) {
            let Row { cells, place } = &self.rows[y];
            let cause = format!("the row at y = {y} has {} cells, not {usual}", cells.len());
            return Err(Diagnostic::on(source, place, cause));
        }
        let width = lengths().max().unwrap_or_default();
        if width == 0 {
            return Err(no_grid(source));
        }
        crate::format::maze::check_size(width, height)
            .map_err(|cause| Diagnostic::on(source, self.rows[0].place, cause))?;
        if let Some(y) = spelled
            .iter()
            .position(|&length| pads && length < margin + width)
        {
            let cause = format!("this row is short of {width} cells, and was filled with blanks");
            self.remarks
                .push(Diagnostic::on(source, self.rows[y].place, cause));
        }
        for row in &mut self.rows {
            row.cells
                .resize(width, Text::plain(row.place).read_as(BLANK));
        }
        Ok(())
    }
}

/// The number of different letters in some cells.
fn letters<'a>(cells: impl Iterator<Item = &'a Text<'a>>) -> usize {
    let all = cells.flat_map(|cell| cell.text.chars());
    all.filter(|c| c.is_alphabetic())
        .collect::<HashSet<_>>()
        .len()
}

/// Whether cells count up, as `A B C` or `x1 x2 x3` do. The first may be anything.
fn is_heading<'a>(cells: impl Iterator<Item = &'a Text<'a>>) -> bool {
    let ordinal = |cell: &Text| {
        let digits = cell.text.trim_start_matches(|c: char| !c.is_ascii_digit());
        // After `Z` come `AA` and `AB`.
        let letters = || {
            cell.text.bytes().fold(0, |sum: u32, it| {
                sum.wrapping_mul(26).wrapping_add((it % 32).into())
            })
        };
        digits.parse().unwrap_or_else(|_| letters())
    };
    let ordinals: Vec<u32> = cells.skip(1).map(ordinal).collect();
    ordinals.len() + 1 >= SHORTEST_HEADING && ordinals.is_sorted_by(|a, b| a.wrapping_add(1) == *b)
}

fn no_grid(source: &str) -> Diagnostic {
    let cause =
        "no grid is here; bring rows of glyphs, cells from a spreadsheet, an array, or a Tiled map";
    Diagnostic::at(source, 0..0, cause)
}
