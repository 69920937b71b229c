//! Hazards, movers and barriers.

use super::colours::{FLAME, INK, STEEL};
use super::items::emblem;
use super::{Axis, Pen, Shape};
use crate::district::{CrystalGroup, Dir, Metal, Rgb};

/// A square that reaches into the gutter, so that neighbours join.
fn whole_tile() -> Shape {
    Shape::slab(80.0, 80.0, 0.0)
}

/// Draws a cracked wall.
pub fn cracked(pen: &mut Pen, colour: Rgb) {
    let left = [
        (-38.0, -31.0),
        (-2.0, -31.0),
        (-15.0, -9.0),
        (1.0, 7.0),
        (-12.0, 31.0),
        (-38.0, 31.0),
    ];
    let right = [
        (38.0, -31.0),
        (14.0, -31.0),
        (2.0, -11.0),
        (18.0, 6.0),
        (5.0, 31.0),
        (38.0, 31.0),
    ];
    for piece in [Shape::polygon(&left), Shape::polygon(&right)] {
        pen.fill(&piece, colour, 0.24);
        pen.stroke(&piece, colour, 5.0, 0.95);
    }
}

/// Draws a vent's grate.
pub fn grate(pen: &mut Pen, colour: Rgb) {
    pen.fill(&Shape::slab(33.0, 33.0, 12.0), INK, 0.8);
    pen.stroke(&Shape::slab(33.0, 33.0, 12.0), colour, 5.0, 1.0);
    for x in [-15.0, 0.0, 15.0] {
        pen.stroke(
            &Shape::line(&[
                (x + 3.0, -18.0),
                (x - 3.0, -6.0),
                (x + 3.0, 6.0),
                (x - 3.0, 18.0),
            ]),
            colour,
            6.0,
            1.0,
        );
    }
}

/// Draws a glowing vent.
pub fn vent(pen: &mut Pen, colour: Rgb) {
    pen.halo(50.0, colour, 0.6);
    grate(pen, colour);
}

/// Draws a vent's fire.
pub fn flame(pen: &mut Pen, colour: Rgb) {
    pen.halo(50.0, colour, 1.0);
    pen.fill(&Shape::star(9, 46.0, 29.0), colour, 0.95);
    pen.fill(&Shape::star(7, 31.0, 19.0), FLAME, 1.0);
    pen.fill(&Shape::circle(0.0, 0.0, 12.0), Rgb::WHITE, 1.0);
}

fn lie(pen: &mut Pen, axis: Axis) {
    pen.face(if axis == Axis::Across {
        Dir::Up
    } else {
        Dir::Right
    });
}

/// Draws a laser's emitters, and its beam or the trace of it.
pub fn laser(pen: &mut Pen, colour: Rgb, axis: Axis, is_on: bool) {
    lie(pen, axis);
    let beam = Shape::line(&[(-50.0, 0.0), (50.0, 0.0)]);
    if is_on {
        pen.stroke(&beam, colour, 34.0, 0.18);
        pen.neon(&beam, colour, 12.0);
        pen.stroke(&beam, Rgb::WHITE, 4.0, 1.0);
    } else {
        // Pale dashes, since a faint red is lost among pink walls.
        for x in [-24.0, 0.0, 24.0] {
            let dash = Shape::line(&[(x - 5.0, 0.0), (x + 5.0, 0.0)]);
            pen.stroke(&dash, colour.mix(Rgb::WHITE, 0.6), 6.0, 0.85);
        }
    }
    for side in [-1.0, 1.0] {
        let emitter = [
            (side * 52.0, -21.0),
            (side * 37.0, -10.0),
            (side * 37.0, 10.0),
            (side * 52.0, 21.0),
        ];
        pen.fill(&Shape::polygon(&emitter), STEEL.mix(Rgb::WHITE, 0.4), 1.0);
    }
}

/// Draws a belt that runs one way.
pub fn conveyor(pen: &mut Pen, colour: Rgb, dir: Dir) {
    pen.face(dir);
    pen.fill(&Shape::slab(35.0, 80.0, 0.0), colour, 0.13);
    pen.stroke(
        &Shape::lines(&[
            &[(-35.0, -80.0), (-35.0, 80.0)],
            &[(35.0, -80.0), (35.0, 80.0)],
        ]),
        colour,
        3.0,
        0.4,
    );
    for y in [-25.0, 25.0] {
        pen.stroke(
            &Shape::line(&[(-19.0, y + 9.0), (0.0, y - 10.0), (19.0, y + 9.0)]),
            colour,
            8.0,
            1.0,
        );
    }
}

/// Draws water.
pub fn water(pen: &mut Pen, colour: Rgb) {
    pen.fill(&whole_tile(), colour, 0.24);
    for y in [-22.0, 22.0] {
        let wave = |step: i8| {
            (
                f32::from(step) * 5.0,
                y + 6.0 * (f32::from(step) * std::f32::consts::TAU / 10.0).sin(),
            )
        };
        pen.stroke(
            &Shape::line(&(-12..=12).map(wave).collect::<Vec<_>>()),
            colour.mix(Rgb::WHITE, 0.25),
            5.5,
            0.9,
        );
    }
}

/// Draws a chasm.
pub fn chasm(pen: &mut Pen, colour: Rgb) {
    pen.fill(&whole_tile(), Rgb::BLACK, 0.92);
    for offset in [-100.0, -50.0, 0.0, 50.0, 100.0] {
        pen.stroke(
            &Shape::line(&[(offset - 80.0, 80.0), (offset + 80.0, -80.0)]),
            colour,
            3.5,
            0.38,
        );
    }
}

/// Draws a platform, without the chasm under it.
pub fn deck(pen: &mut Pen, colour: Rgb) {
    pen.solid(&Shape::slab(37.0, 37.0, 12.0), colour);
    for (x, y) in [(-20.0, -20.0), (20.0, -20.0), (-20.0, 20.0), (20.0, 20.0)] {
        pen.fill(&Shape::circle(x, y, 5.0), colour, 1.0);
    }
    pen.stroke(
        &Shape::lines(&[&[(-10.0, 0.0), (10.0, 0.0)], &[(0.0, -10.0), (0.0, 10.0)]]),
        colour,
        5.0,
        0.8,
    );
}

/// The outline of a crystal, which tells its group without colour.
fn crystal_outline(group: CrystalGroup) -> Shape {
    match group {
        CrystalGroup::A => Shape::star(2, 43.0, 43.0),
        CrystalGroup::B => Shape::polygon(&[
            (-22.0, -33.0),
            (22.0, -33.0),
            (40.0, -10.0),
            (0.0, 40.0),
            (-40.0, -10.0),
        ]),
    }
}

/// Draws a crystal that can be walked through: an outline, pale enough to show on any floor.
pub fn open_crystal(pen: &mut Pen, colour: Rgb, group: CrystalGroup) {
    pen.stroke(
        &crystal_outline(group),
        colour.mix(Rgb::WHITE, 0.5),
        5.0,
        0.75,
    );
}

/// Draws a solid crystal.
pub fn crystal(pen: &mut Pen, colour: Rgb, group: CrystalGroup) {
    pen.solid(&crystal_outline(group), colour);
    let facet = match group {
        CrystalGroup::A => Shape::polygon(&[(0.0, -43.0), (15.0, 0.0), (0.0, 43.0), (-15.0, 0.0)]),
        CrystalGroup::B => {
            Shape::polygon(&[(-22.0, -33.0), (22.0, -33.0), (40.0, -10.0), (-40.0, -10.0)])
        }
    };
    pen.fill(&facet, colour, 0.8);
}

/// Draws a shut gate, with its metal's emblem.
pub fn gate(pen: &mut Pen, colour: Rgb, metal: Metal, axis: Axis) {
    let along = |offset: f32| [(-48.0, offset), (48.0, offset)];
    let across = |offset: f32| [(offset, -48.0), (offset, 48.0)];
    for offset in [-17.0, 17.0] {
        pen.neon(
            &Shape::line(&if axis == Axis::Across {
                along(offset)
            } else {
                across(offset)
            }),
            colour,
            8.0,
        );
    }
    pen.fill(&emblem(metal, 0.0, 28.0), colour, 1.0);
    pen.fill(&Shape::circle(0.0, -8.0, 8.0), INK, 1.0);
    pen.stroke(&Shape::line(&[(0.0, -5.0), (0.0, 10.0)]), INK, 7.0, 1.0);
}
