//! Reads a level. Any text gives a playfield; what is wrong with it is listed.

use std::ops::Range;

use super::{Anchor, Block, MAX_SIZE, Object, Playfield, Problem};
use crate::district::parse_number;

const MAX_PROBLEMS: usize = 1000;
const MAX_ANCHORS: usize = 100;

impl Playfield {
    /// Reads a level from any text.
    pub fn parse(source: &str) -> Self {
        let mut parser = Parser {
            field: Self::default(),
            line: "",
            line_start: 0,
            line_number: 0,
            above: Vec::new(),
        };
        let mut rest = source;
        while !rest.is_empty() {
            let (line, after) = rest.split_at(rest.find(['\r', '\n']).unwrap_or(rest.len()));
            parser.line = line;
            parser.line_start = source.len() - rest.len();
            parser.line_number += 1;
            if line.starts_with('#') {
                parser.command();
            } else if line.trim_start().starts_with("```") {
                // A chat's fence is not a row.
            } else if parser.field.rows.len() == MAX_SIZE {
                parser.problem(
                    0..line.len(),
                    format!("a level has at most {MAX_SIZE} rows"),
                );
                break;
            } else {
                parser.row();
            }
            rest = after
                .strip_prefix("\r\n")
                .or(after.get(1..))
                .unwrap_or_default();
        }
        let Self {
            blocks, anchors, ..
        } = &mut parser.field;
        for block in blocks {
            let holds = |it: &&Anchor| {
                (it.x..it.x + it.width).contains(&block.x)
                    && (it.y..it.y + it.height).contains(&block.y)
            };
            block.anchor = anchors
                .iter()
                .rev()
                .find(holds)
                .map(|anchor| anchor.name.clone());
        }
        parser.field
    }
}

struct Parser<'a> {
    field: Playfield,
    line: &'a str,
    line_start: usize,
    line_number: usize,
    /// For each cell of the row above, the block that covers it.
    above: Vec<Option<usize>>,
}

impl Parser<'_> {
    fn row(&mut self) {
        let y = self.field.rows.len();
        let mut row: Vec<Option<usize>> = Vec::new();
        for (x, (offset, glyph)) in self.line.trim_end().char_indices().enumerate() {
            let place = offset..offset + glyph.len_utf8();
            if x == MAX_SIZE {
                self.problem(place, format!("a row has at most {MAX_SIZE} cells"));
                break;
            }
            let blocks = &mut self.field.blocks;
            let cell = match glyph {
                '-' => extend(blocks, row.last().copied().flatten(), glyph),
                '|' => extend(blocks, self.above.get(x).copied().flatten(), glyph),
                '\t' => Err("a tab has no width in cells; use spaces".to_owned()),
                _ if glyph.is_whitespace() => Ok(None),
                _ => {
                    blocks.push(Block {
                        glyph,
                        x,
                        y,
                        width: 1,
                        height: 1,
                        anchor: None,
                    });
                    Ok(Some(blocks.len() - 1))
                }
            };
            row.push(cell.unwrap_or_else(|message| {
                self.problem(place, message);
                None
            }));
        }
        self.field
            .rows
            .push(self.line_start..self.line_start + self.line.len());
        self.field.width = self.field.width.max(row.len());
        self.field.height = y + 1;
        self.above = row;
    }

    fn command(&mut self) {
        let words: Vec<&str> = self.line.split_whitespace().collect();
        let cell = |word: &str| word.parse::<u16>().map(usize::from).ok();
        let (culprit, message) = match (words[0].to_lowercase().as_str(), &words[1..]) {
            ("#object", &[name, x, y]) => match (parse_number(x), parse_number(y)) {
                (Ok(x), Ok(y)) => {
                    return self.field.objects.push(Object {
                        name: name.to_owned(),
                        x,
                        y,
                    });
                }
                (Err(cause), _) => (x, cause.to_string()),
                (_, Err(cause)) => (y, cause.to_string()),
            },
            ("#object", _) => (
                words[0],
                "write this command as `#object NAME X Y`".to_owned(),
            ),
            ("#anchorblocks", _) if self.field.anchors.len() == MAX_ANCHORS => (
                words[0],
                format!("a level has at most {MAX_ANCHORS} anchored groups"),
            ),
            ("#anchorblocks", &[x1, y1, x2, y2, name]) => match [x1, y1, x2, y2].map(cell) {
                [Some(x1), Some(y1), Some(x2), Some(y2)] => {
                    let width = x1.abs_diff(x2) + 1;
                    let height = y1.abs_diff(y2) + 1;
                    return self.field.anchors.push(Anchor {
                        name: name.into(),
                        x: x1.min(x2),
                        y: y1.min(y2),
                        width,
                        height,
                    });
                }
                cells => {
                    let culprit = words[1 + cells.iter().take_while(|cell| cell.is_some()).count()];
                    (
                        culprit,
                        "a corner is a whole number of cells, from 0".to_owned(),
                    )
                }
            },
            ("#anchorblocks", _) => (
                words[0],
                "write this command as `#anchorblocks X1 Y1 X2 Y2 NAME`".to_owned(),
            ),
            _ => {
                return self
                    .field
                    .other_commands
                    .push(self.line.trim_end().to_owned());
            }
        };
        self.problem(crate::format::byte_range(self.line, culprit), message);
    }

    /// Records a fault at some bytes of the current line.
    fn problem(&mut self, place: Range<usize>, message: String) {
        if self.field.problems.len() < MAX_PROBLEMS {
            let column = self.line[..place.start].chars().count() + 1;
            let bytes = self.line_start + place.start..self.line_start + place.end;
            self.field.problems.push(Problem {
                line: self.line_number,
                column,
                message,
                bytes,
            });
        }
    }
}

fn extend(
    blocks: &mut [Block],
    neighbour: Option<usize>,
    sign: char,
) -> Result<Option<usize>, String> {
    let side = if sign == '-' { "before" } else { "above" };
    let block = &mut blocks
        [neighbour.ok_or_else(|| format!("this `{sign}` has nothing {side} it to extend"))?];
    let (along, across) = if sign == '-' {
        (&mut block.width, block.height)
    } else {
        (&mut block.height, block.width)
    };
    if across > 1 {
        return Err(format!(
            "the `{}` block is extended both ways; a block is horizontal or vertical",
            block.glyph
        ));
    }
    *along += 1;
    Ok(neighbour)
}
