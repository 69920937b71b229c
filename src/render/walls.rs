//! Walls as one glowing outline. It is cut at tile centres, so that sixteen pieces make any maze.

use super::{GUTTER, Ink, Surface};
use crate::district::{Palette, Rgb};

/// In tiles. Each effect must fade out within its piece.
const INSET: f32 = 0.2;
const ROUNDING: f32 = 0.28;
const LINE: f32 = 0.036;
const OUTER_GLOW: f32 = 0.42;
const INNER_GLOW: f32 = 0.28;

/// Draws the piece where four tiles meet. `walls` has a bit for each that is wall, in reading
/// order.
pub fn corner(surface: &mut dyn Surface, walls: u8, side: u32, palette: Palette) {
    let pixel = 1.0 / side as f32;
    // The corner lies between pixels even when the side is odd.
    let place = |index: u32| (index as f32 - (GUTTER + side / 2) as f32 + 0.5) * pixel;
    let body = palette.background.mix(palette.glow, 0.2);
    let line = palette.wall.mix(Rgb::WHITE, 0.12);
    surface.shade(&|x, y| {
        let distance = outside(walls, place(x), place(y));
        let fade = |reach: f32| (1.0 - distance.abs() / reach).max(0.0).powi(2);
        let (colour, opacity) = if distance < 0.0 {
            (body.mix(palette.glow, 0.42 * fade(INNER_GLOW)), 1.0)
        } else {
            (palette.glow, 0.34 * fade(OUTER_GLOW))
        };
        let cover = ((LINE.max(0.45 * pixel) - distance.abs()) / pixel + 0.5).clamp(0.0, 1.0);
        let total = cover + opacity * (1.0 - cover);
        Ink {
            colour: colour.mix(line, cover / total.max(1e-6)),
            opacity: total,
        }
    });
}

/// The signed distance from the outline, for a point measured from the corner.
fn outside(walls: u8, x: f32, y: f32) -> f32 {
    let is_wall = |quadrant: u8| walls >> quadrant & 1 == 1;
    let from_quadrant = |quadrant: u8, inset: f32| {
        let dx = inset + if quadrant & 1 == 0 { x } else { -x };
        let dy = inset + if quadrant & 2 == 0 { y } else { -y };
        (dx.max(0.0).powi(2) + dy.max(0.0).powi(2)).sqrt() + dx.max(dy).min(0.0)
    };
    let stand_apart = (0..4).all(|it| !(is_wall(it) && (is_wall(it ^ 1) || is_wall(it ^ 2))));
    match walls {
        _ if stand_apart => (0..4)
            .filter(|&it| is_wall(it))
            .map(|it| from_quadrant(it, INSET + ROUNDING) - ROUNDING)
            .fold(1.0, f32::min),
        0b0011 => INSET + y,
        0b1100 => INSET - y,
        0b0101 => INSET + x,
        0b1010 => INSET - x,
        _ => (0..4)
            .find(|&it| !is_wall(it))
            .map_or(-1.0, |open| INSET - from_quadrant(open, 0.0)),
    }
}
