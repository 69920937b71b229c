//! Neon drawing, on whatever surface can fill and stroke a path.

use super::Shape;
use crate::district::{Dir, Rgb};

/// A colour, with an opacity from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ink {
    pub colour: Rgb,
    pub opacity: f32,
}

impl Ink {
    /// Its red, green, blue and opacity, not premultiplied.
    pub fn rgba(self) -> [u8; 4] {
        let [red, green, blue] = self.colour.0;
        [red, green, blue, (self.opacity * 255.0 + 0.5) as u8]
    }
}

/// How a shape is painted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Brush {
    Fill(Ink),
    /// An outline of some width, with round ends and corners.
    Stroke(Ink, f32),
    /// A fill that changes from the centre to a radius. Each ink stands at a share of that.
    Radial(f32, [(f32, Ink); 3]),
}

/// Where a pen's square lies on a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// In pixels.
    pub centre: [f32; 2],
    /// Pixels to one of a shape's units.
    pub scale: f32,
    /// Clockwise.
    pub quarter_turns: u8,
}

/// What a pen draws on: a pixmap, or a web page's canvas.
pub trait Surface {
    /// Paints a shape over what is there.
    fn paint(&mut self, shape: &Shape, brush: Brush, placement: Placement);

    /// Replaces every pixel with the ink for its column and row.
    fn shade(&mut self, ink: &dyn Fn(u32, u32) -> Ink);
}

/// What draws shapes on one square of a surface.
pub struct Pen<'a> {
    surface: &'a mut dyn Surface,
    placement: Placement,
}

impl<'a> Pen<'a> {
    /// A pen for the square that is `side` pixels wide around `centre`.
    pub fn new(surface: &'a mut dyn Surface, centre: [f32; 2], side: f32) -> Self {
        let placement = Placement {
            centre,
            scale: side / 100.0,
            quarter_turns: 0,
        };
        Self { surface, placement }
    }

    /// Turns the pen, so that what is drawn pointing up points `dir`.
    pub fn face(&mut self, dir: Dir) {
        self.placement.quarter_turns += dir as u8;
    }

    /// Fills a shape.
    pub fn fill(&mut self, shape: &Shape, colour: Rgb, opacity: f32) {
        self.paint(shape, Brush::Fill(Ink { colour, opacity }));
    }

    /// Draws a shape's outline.
    pub fn stroke(&mut self, shape: &Shape, colour: Rgb, width: f32, opacity: f32) {
        self.paint(shape, Brush::Stroke(Ink { colour, opacity }, width));
    }

    /// Draws a glowing outline.
    pub fn neon(&mut self, shape: &Shape, colour: Rgb, width: f32) {
        self.stroke(shape, colour, width + 9.0, 0.16);
        self.stroke(shape, colour, width, 1.0);
    }

    /// Draws a glowing outline around a dim body.
    pub fn solid(&mut self, shape: &Shape, colour: Rgb) {
        self.fill(shape, colour.mix(Rgb::BLACK, 0.68), 1.0);
        self.neon(shape, colour, 6.5);
    }

    /// Draws a light that fades from the centre.
    pub fn halo(&mut self, radius: f32, colour: Rgb, opacity: f32) {
        let ink = |share: f32| Ink {
            colour,
            opacity: opacity * share,
        };
        let stops = [(0.0, ink(1.0)), (0.5, ink(0.4)), (1.0, ink(0.0))];
        let disc = Shape::circle(0.0, 0.0, radius);
        self.paint(&disc, Brush::Radial(radius, stops));
    }

    fn paint(&mut self, shape: &Shape, brush: Brush) {
        self.surface.paint(shape, brush, self.placement);
    }
}
