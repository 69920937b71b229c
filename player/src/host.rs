//! What the page does for the player. `page/player.js` has the other side of each call.

use burrow::render::{Brush, Ink, Placement, Segment, Shape, Surface};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn begin(canvas: usize, side: u32);
    safe fn place(x: f32, y: f32, scale: f32, quarter_turns: u8);
    safe fn move_to(x: f32, y: f32);
    safe fn line_to(x: f32, y: f32);
    safe fn quad_to(x1: f32, y1: f32, x: f32, y: f32);
    safe fn circle(x: f32, y: f32, radius: f32);
    safe fn close();
    safe fn ink(rgba: u32);
    safe fn gradient(radius: f32);
    safe fn gradient_stop(at: f32, rgba: u32);
    safe fn fill();
    safe fn stroke(width: f32);
    safe fn put_pixels(rgba: *const [u8; 4], side: u32);
    safe fn copy(canvas: usize, x: f32, y: f32, side: f32);
    safe fn lay(canvas: usize, x: f32, y: f32, scale: f32, opacity: f32);
    /// Makes a canvas on the board invisible.
    pub safe fn hide(canvas: usize);
    /// Takes every canvas off the board.
    pub safe fn clear_board();
    safe fn show(name: *const u8, name_length: usize, text: *const u8, text_length: usize);
    safe fn take_run(seed: u32, bytes: *const u8, length: usize, purpose: Purpose);
}

/// Why a run is handed to the page.
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum Purpose {
    /// The designer may be watching it.
    Live,
    /// It is over, and is to be sent back.
    Finished,
    /// The tester may copy it or save it.
    Shown,
}

/// Hands the page a packed run. A later one with the same seed takes its place.
pub fn hand_over(seed: u64, bytes: &[u8], purpose: Purpose) {
    take_run(seed as u32, bytes.as_ptr(), bytes.len(), purpose);
}

/// Sets the text of the element with an id, or the custom property of that name.
pub fn set_text(name: &str, text: &str) {
    show(name.as_ptr(), name.len(), text.as_ptr(), text.len());
}

/// Shows a canvas on the board, in front of those with lower numbers.
pub fn lay_over(canvas: usize, [left, top]: [f32; 2], scale: f32, opacity: f32) {
    lay(canvas, left, top, scale, opacity);
}

/// One of the page's square canvases. Only the one that was last begun can be drawn on.
pub struct Canvas {
    side: u32,
}

impl Canvas {
    /// Clears the canvas with a number, making it or resizing it if need be.
    pub fn begin(number: usize, side: u32) -> Self {
        begin(number, side);
        Self { side }
    }

    /// Lays another canvas over a square of this one.
    pub fn copy(&mut self, number: usize, [left, top]: [f32; 2], side: f32) {
        copy(number, left, top, side);
    }
}

impl Surface for Canvas {
    fn paint(&mut self, shape: &Shape, brush: Brush, placement: Placement) {
        let [x, y] = placement.centre;
        place(x, y, placement.scale, placement.quarter_turns);
        for &segment in shape.segments() {
            match segment {
                Segment::MoveTo(x, y) => move_to(x, y),
                Segment::LineTo(x, y) => line_to(x, y),
                Segment::QuadTo(x1, y1, x, y) => quad_to(x1, y1, x, y),
                Segment::Circle(x, y, radius) => circle(x, y, radius),
                Segment::Close => close(),
            }
        }
        let rgba = |ink: Ink| u32::from_be_bytes(ink.rgba());
        match brush {
            Brush::Fill(colour) => {
                ink(rgba(colour));
                fill();
            }
            Brush::Stroke(colour, width) => {
                ink(rgba(colour));
                stroke(width);
            }
            Brush::Radial(radius, stops) => {
                gradient(radius);
                for (at, colour) in stops {
                    gradient_stop(at, rgba(colour));
                }
                fill();
            }
        }
    }

    fn shade(&mut self, ink: &dyn Fn(u32, u32) -> Ink) {
        let side = self.side;
        let pixel = |index| ink(index % side, index / side).rgba();
        let pixels: Vec<[u8; 4]> = (0..side * side).map(pixel).collect();
        put_pixels(pixels.as_ptr(), side);
    }
}
