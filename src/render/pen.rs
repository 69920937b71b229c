//! Neon drawing on a square whose sides run from -50 to 50.

use std::f32::consts::TAU;

use tiny_skia::{
    Color, FillRule, GradientStop, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Point,
    RadialGradient, Shader, SpreadMode, Stroke, Transform,
};

use crate::district::{Dir, Rgb};

/// A path; one with nothing in it draws nothing.
pub struct Shape(Option<Path>);

impl Shape {
    /// An open line through some points.
    pub fn line(points: &[(f32, f32)]) -> Self {
        Self::lines(&[points])
    }

    /// Several open lines.
    pub fn lines(lines: &[&[(f32, f32)]]) -> Self {
        let mut path = PathBuilder::new();
        for points in lines {
            trace(&mut path, points.iter().copied());
        }
        Self(path.finish())
    }

    /// A closed outline through some points.
    pub fn polygon(points: &[(f32, f32)]) -> Self {
        Self::closed(points.iter().copied())
    }

    /// A circle around a point.
    pub fn circle(x: f32, y: f32, radius: f32) -> Self {
        Self(PathBuilder::from_circle(x, y, radius))
    }

    /// A star with its first point at the top. With equal radii it is a regular polygon.
    pub fn star(points: u8, outer: f32, inner: f32) -> Self {
        let corner = |i: u8| {
            polar(
                if i.is_multiple_of(2) { outer } else { inner },
                f32::from(i) / f32::from(2 * points),
            )
        };
        Self::closed((0..2 * points).map(corner))
    }

    /// Part of a circle, measured in turns clockwise from the top.
    pub fn arc(radius: f32, from: f32, to: f32) -> Self {
        let points: Vec<_> = (0..=16_u8)
            .map(|i| polar(radius, from + (to - from) * f32::from(i) / 16.0))
            .collect();
        Self::line(&points)
    }

    /// A rectangle with rounded corners.
    pub fn rounded((left, top): (f32, f32), (right, bottom): (f32, f32), radius: f32) -> Self {
        let mut path = PathBuilder::new();
        path.move_to(left, top + radius);
        for (corner, after, next) in [
            ((left, top), (left + radius, top), (right - radius, top)),
            (
                (right, top),
                (right, top + radius),
                (right, bottom - radius),
            ),
            (
                (right, bottom),
                (right - radius, bottom),
                (left + radius, bottom),
            ),
            (
                (left, bottom),
                (left, bottom - radius),
                (left, top + radius),
            ),
        ] {
            path.quad_to(corner.0, corner.1, after.0, after.1);
            path.line_to(next.0, next.1);
        }
        path.close();
        Self(path.finish())
    }

    /// A centred, rounded rectangle with these half sides.
    pub fn slab(x: f32, y: f32, radius: f32) -> Self {
        Self::rounded((-x, -y), (x, y), radius)
    }

    fn closed(points: impl Iterator<Item = (f32, f32)>) -> Self {
        let mut path = PathBuilder::new();
        trace(&mut path, points);
        path.close();
        Self(path.finish())
    }
}

fn trace(path: &mut PathBuilder, points: impl Iterator<Item = (f32, f32)>) {
    for (index, (x, y)) in points.enumerate() {
        if index == 0 {
            path.move_to(x, y)
        } else {
            path.line_to(x, y)
        }
    }
}

/// The point at a distance from the centre, so many turns clockwise from the top.
pub fn polar(radius: f32, turns: f32) -> (f32, f32) {
    (radius * (turns * TAU).sin(), -radius * (turns * TAU).cos())
}

/// What draws shapes on one square of a pixmap.
pub struct Pen<'a> {
    pixmap: &'a mut Pixmap,
    transform: Transform,
}

impl<'a> Pen<'a> {
    /// A pen for the square that is `side` pixels wide around `centre`.
    pub fn new(pixmap: &'a mut Pixmap, centre: [f32; 2], side: f32) -> Self {
        Self {
            pixmap,
            transform: Transform::from_translate(centre[0], centre[1])
                .pre_scale(side / 100.0, side / 100.0),
        }
    }

    /// Turns the pen, so that what is drawn pointing up points `dir`.
    pub fn face(&mut self, dir: Dir) {
        self.transform = self.transform.pre_rotate(90.0 * f32::from(dir as u8));
    }

    /// Fills a shape.
    pub fn fill(&mut self, shape: &Shape, colour: Rgb, opacity: f32) {
        self.fill_with(shape, Shader::SolidColor(tint(colour, opacity)));
    }

    /// Draws a shape's outline.
    pub fn stroke(&mut self, shape: &Shape, colour: Rgb, width: f32, opacity: f32) {
        let stroke = Stroke {
            width,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        let paint = Paint {
            shader: Shader::SolidColor(tint(colour, opacity)),
            ..Paint::default()
        };
        if let Some(path) = &shape.0 {
            self.pixmap
                .stroke_path(path, &paint, &stroke, self.transform, None);
        }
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
        let stops = [(0.0, 1.0), (0.5, 0.4), (1.0, 0.0)]
            .map(|(at, share)| GradientStop::new(at, tint(colour, opacity * share)));
        let centre = Point::zero();
        if let Some(shader) = RadialGradient::new(
            centre,
            0.0,
            centre,
            radius,
            stops.into(),
            SpreadMode::Pad,
            Transform::identity(),
        ) {
            self.fill_with(&Shape::circle(0.0, 0.0, radius), shader);
        }
    }

    fn fill_with(&mut self, shape: &Shape, shader: Shader) {
        if let Some(path) = &shape.0 {
            self.pixmap.fill_path(
                path,
                &Paint {
                    shader,
                    ..Paint::default()
                },
                FillRule::Winding,
                self.transform,
                None,
            );
        }
    }
}

/// A colour with an opacity from 0 to 1.
pub fn tint(Rgb([red, green, blue]): Rgb, opacity: f32) -> Color {
    Color::from_rgba8(red, green, blue, (opacity * 255.0).round() as u8)
}
