//! A pixmap as a surface to draw on.

use tiny_skia::{
    Color, ColorU8, FillRule, GradientStop, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap,
    Point, RadialGradient, Shader, SpreadMode, Stroke, Transform,
};

use super::{Art, Brush, GUTTER, Ink, Placement, Segment, Shape, Surface};
use crate::district::{Legend, Palette};

impl Art {
    /// Draws it premultiplied, `side` pixels square within its gutter.
    pub fn draw(self, side: u32, palette: Palette, legend: &Legend) -> Pixmap {
        let whole = side + 2 * GUTTER;
        let mut pixmap = Pixmap::new(whole, whole).expect("a sprite has a size");
        self.draw_on(&mut pixmap, side, palette, legend);
        pixmap
    }
}

impl Surface for Pixmap {
    fn paint(&mut self, shape: &Shape, brush: Brush, placement: Placement) {
        let (Some(path), Some(shader)) = (path(shape), shader(brush)) else {
            return;
        };
        let paint = Paint {
            shader,
            ..Paint::default()
        };
        let [x, y] = placement.centre;
        let transform = Transform::from_translate(x, y)
            .pre_scale(placement.scale, placement.scale)
            .pre_rotate(90.0 * f32::from(placement.quarter_turns));
        if let Brush::Stroke(_, width) = brush {
            let stroke = Stroke {
                width,
                line_cap: LineCap::Round,
                line_join: LineJoin::Round,
                ..Stroke::default()
            };
            self.stroke_path(&path, &paint, &stroke, transform, None);
        } else {
            self.fill_path(&path, &paint, FillRule::Winding, transform, None);
        }
    }

    fn shade(&mut self, ink: &dyn Fn(u32, u32) -> Ink) {
        let width = self.width() as usize;
        for (y, row) in (0..).zip(self.pixels_mut().chunks_mut(width)) {
            for (x, pixel) in (0..).zip(row) {
                let [red, green, blue, opacity] = ink(x, y).rgba();
                *pixel = ColorU8::from_rgba(red, green, blue, opacity).premultiply();
            }
        }
    }
}

impl From<Ink> for Color {
    fn from(ink: Ink) -> Self {
        let [red, green, blue, opacity] = ink.rgba();
        Self::from_rgba8(red, green, blue, opacity)
    }
}

fn path(shape: &Shape) -> Option<Path> {
    let mut path = PathBuilder::new();
    for &segment in shape.segments() {
        match segment {
            Segment::MoveTo(x, y) => path.move_to(x, y),
            Segment::LineTo(x, y) => path.line_to(x, y),
            Segment::QuadTo(x1, y1, x, y) => path.quad_to(x1, y1, x, y),
            Segment::Circle(x, y, radius) => path.push_circle(x, y, radius),
            Segment::Close => path.close(),
        }
    }
    path.finish()
}

fn shader(brush: Brush) -> Option<Shader<'static>> {
    match brush {
        Brush::Fill(ink) | Brush::Stroke(ink, _) => Some(Shader::SolidColor(ink.into())),
        Brush::Radial(radius, stops) => RadialGradient::new(
            Point::zero(),
            0.0,
            Point::zero(),
            radius,
            stops
                .map(|(at, ink)| GradientStop::new(at, ink.into()))
                .into(),
            SpreadMode::Pad,
            Transform::identity(),
        ),
    }
}
