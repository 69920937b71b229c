//! Outlines on a square whose sides run from -50 to 50.

use std::f32::consts::TAU;

/// A piece of a [`Shape`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Segment {
    MoveTo(f32, f32),
    LineTo(f32, f32),
    /// A curve that bends toward the first point and ends on the second.
    QuadTo(f32, f32, f32, f32),
    /// A whole circle, by its centre and radius.
    Circle(f32, f32, f32),
    Close,
}

/// A path; one with nothing in it draws nothing.
pub struct Shape(Vec<Segment>);

impl Shape {
    /// An open line through some points.
    pub fn line(points: &[(f32, f32)]) -> Self {
        Self::lines(&[points])
    }

    /// Several open lines.
    pub fn lines(lines: &[&[(f32, f32)]]) -> Self {
        let mut segments = Vec::new();
        for points in lines {
            for (index, &(x, y)) in points.iter().enumerate() {
                segments.push(if index == 0 {
                    Segment::MoveTo(x, y)
                } else {
                    Segment::LineTo(x, y)
                });
            }
        }
        Self(segments)
    }

    /// A closed outline through some points.
    pub fn polygon(points: &[(f32, f32)]) -> Self {
        let mut shape = Self::line(points);
        shape.0.push(Segment::Close);
        shape
    }

    /// A circle around a point.
    pub fn circle(x: f32, y: f32, radius: f32) -> Self {
        Self(vec![Segment::Circle(x, y, radius)])
    }

    /// A star with its first point at the top. With equal radii it is a regular polygon.
    pub fn star(points: u8, outer: f32, inner: f32) -> Self {
        let corner = |i: u8| {
            polar(
                if i.is_multiple_of(2) { outer } else { inner },
                f32::from(i) / f32::from(2 * points),
            )
        };
        Self::polygon(&(0..2 * points).map(corner).collect::<Vec<_>>())
    }

    /// Part of a circle, measured in turns clockwise from the top.
    pub fn arc(radius: f32, from: f32, to: f32) -> Self {
        let point = |i: usize| polar(radius, from + (to - from) * i as f32 / 16.0);
        Self::line(&std::array::from_fn::<_, 17, _>(point))
    }

    /// A rectangle with rounded corners.
    pub fn rounded((left, top): (f32, f32), (right, bottom): (f32, f32), radius: f32) -> Self {
        use Segment::*;
        Self(vec![
            MoveTo(left, top + radius),
            QuadTo(left, top, left + radius, top),
            LineTo(right - radius, top),
            QuadTo(right, top, right, top + radius),
            LineTo(right, bottom - radius),
            QuadTo(right, bottom, right - radius, bottom),
            LineTo(left + radius, bottom),
            QuadTo(left, bottom, left, bottom - radius),
            LineTo(left, top + radius),
            Close,
        ])
    }

    /// A centred, rounded rectangle with these half sides.
    pub fn slab(x: f32, y: f32, radius: f32) -> Self {
        Self::rounded((-x, -y), (x, y), radius)
    }

    /// Its pieces, in order.
    pub fn segments(&self) -> &[Segment] {
        &self.0
    }
}

/// The point at a distance from the centre, so many turns clockwise from the top.
fn polar(radius: f32, turns: f32) -> (f32, f32) {
    (radius * (turns * TAU).sin(), -radius * (turns * TAU).cos())
}
