//! A playfield's picture, for the window and for a PNG alike.

use super::{Block, Playfield, kind};
use crate::district::Rgb;
use crate::render::{Pen, Picture, Shape};

/// The colour behind the blocks.
pub const BACKGROUND: Rgb = Rgb::hex(0x070a18);
/// The fewest pixels in which a cell has room for outlines.
const DETAILED: u32 = 8;

/// A picture of a playfield, with cells `cell` pixels wide and a margin of one cell.
pub fn picture(field: &Playfield, cell: u32) -> Picture {
    let mut picture = Picture::filled(
        (field.width as u32 + 2) * cell,
        (field.height as u32 + 2) * cell,
        BACKGROUND,
    );
    let centre = |x: usize, y: usize| [x, y].map(|index| (index as f32 + 1.5) * cell as f32);
    for block in &field.blocks {
        draw_block(
            &mut Pen::new(&mut picture.0, centre(block.x, block.y), cell as f32),
            block,
            cell >= DETAILED,
        );
    }
    for anchor in field
        .anchors
        .iter()
        .filter(|anchor| anchor.x < field.width && anchor.y < field.height)
    {
        let outline = over_cells(
            anchor.width.min(field.width - anchor.x),
            anchor.height.min(field.height - anchor.y),
            62.0,
            30.0,
        );
        Pen::new(&mut picture.0, centre(anchor.x, anchor.y), cell as f32).neon(
            &outline,
            Rgb::WHITE,
            7.0,
        );
    }
    picture
}

/// A rectangle over cells from the pen's, reaching `reach` from the outer ones' centres.
fn over_cells(width: usize, height: usize, reach: f32, radius: f32) -> Shape {
    let far = |cells: usize| (cells - 1) as f32 * 100.0 + reach;
    Shape::rounded((-reach, -reach), (far(width), far(height)), radius)
}

fn draw_block(pen: &mut Pen, block: &Block, is_detailed: bool) {
    let (_, colour) = kind(block.glyph);
    let body = over_cells(
        block.width,
        block.height,
        40.0,
        if matches!(block.glyph, '$' | '@') {
            40.0
        } else {
            12.0
        },
    );
    if !is_detailed {
        return pen.fill(&body, colour, 1.0);
    }
    pen.fill(&body, colour, 0.45);
    pen.neon(&body, colour, 7.0);
    match block.glyph {
        '$' => pen.stroke(
            &Shape::line(&[(8.0, -24.0), (-11.0, 2.0), (11.0, -2.0), (-8.0, 24.0)]),
            Rgb::WHITE,
            8.0,
            1.0,
        ),
        '@' => pen.fill(&Shape::circle(0.0, 0.0, 16.0), Rgb::WHITE, 1.0),
        'D' => pen.fill(&Shape::star(4, 24.0, 8.0), Rgb::WHITE, 0.9),
        _ => {}
    }
}
