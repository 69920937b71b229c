//! Pickups, goals and markers.

use super::colours::INK;
use super::{Pen, Shape};
use crate::district::{Metal, Rgb};

/// Draws a seed.
pub fn seed(pen: &mut Pen, colour: Rgb) {
    pen.halo(30.0, colour, 0.5);
    pen.fill(
        &Shape::star(4, 15.0, 9.0),
        colour.mix(Rgb::WHITE, 0.15),
        1.0,
    );
}

/// Draws scrap, as a cog.
pub fn scrap(pen: &mut Pen, colour: Rgb) {
    pen.halo(42.0, colour, 0.3);
    pen.fill(&Shape::star(7, 31.0, 20.0), colour, 1.0);
    pen.fill(&Shape::circle(0.0, 0.0, 10.0), INK, 1.0);
}

/// Draws data, as a page.
pub fn data(pen: &mut Pen, colour: Rgb) {
    pen.halo(42.0, colour, 0.3);
    pen.fill(
        &Shape::polygon(&[
            (-20.0, -27.0),
            (8.0, -27.0),
            (20.0, -14.0),
            (20.0, 27.0),
            (-20.0, 27.0),
        ]),
        colour,
        1.0,
    );
    pen.stroke(
        &Shape::lines(&[&[(-9.0, -3.0), (9.0, -3.0)], &[(-9.0, 13.0), (9.0, 13.0)]]),
        INK,
        6.5,
        1.0,
    );
}

/// Draws the Pulse Core.
pub fn core(pen: &mut Pen, colour: Rgb) {
    pen.halo(50.0, colour, 1.0);
    pen.neon(&Shape::star(3, 40.0, 40.0), colour, 5.5);
    pen.fill(&Shape::star(4, 31.0, 12.0), Rgb::WHITE, 1.0);
}

/// Draws the portal.
pub fn portal(pen: &mut Pen, colour: Rgb) {
    pen.halo(50.0, colour, 0.55);
    pen.fill(&Shape::circle(0.0, 0.0, 36.0), INK, 0.85);
    for start in [0.0, 1.0 / 3.0, 2.0 / 3.0] {
        pen.neon(&Shape::arc(38.0, start, start + 0.24), colour, 7.5);
        pen.stroke(
            &Shape::arc(22.0, start + 0.17, start + 0.38),
            colour,
            6.0,
            0.9,
        );
    }
    pen.fill(&Shape::circle(0.0, 0.0, 7.0), Rgb::WHITE, 1.0);
}

/// The shape that marks a metal's keys and gates: round for gold and pointed for silver, so that
/// colour is not needed.
pub fn emblem(metal: Metal, y: f32, radius: f32) -> Shape {
    let reach = radius * 1.3;
    match metal {
        Metal::Gold => Shape::circle(0.0, y, radius),
        Metal::Silver => Shape::polygon(&[
            (0.0, y + reach * 0.9),
            (-reach, y - reach * 0.75),
            (reach, y - reach * 0.75),
        ]),
    }
}

/// Draws a key, with its metal's emblem.
pub fn key(pen: &mut Pen, colour: Rgb, metal: Metal) {
    pen.halo(48.0, colour, 0.4);
    pen.neon(&emblem(metal, -19.0, 15.0), colour, 8.0);
    pen.neon(
        &Shape::lines(&[
            &[(0.0, -2.0), (0.0, 36.0), (16.0, 36.0)],
            &[(0.0, 20.0), (13.0, 20.0)],
        ]),
        colour,
        8.0,
    );
}

/// Draws a pad, with its number as on a die.
pub fn pad(pen: &mut Pen, colour: Rgb, number: u8) {
    const SPOTS: [u16; 9] = [
        0o020, 0o104, 0o124, 0o505, 0o525, 0o555, 0o575, 0o757, 0o777,
    ];
    pen.solid(&Shape::circle(0.0, 0.0, 38.0), colour);
    for spot in (0..9_u8).filter(|spot| SPOTS[usize::from(number - 1)] >> spot & 1 == 1) {
        let x = f32::from(spot % 3) - 1.0;
        let y = f32::from(spot / 3) - 1.0;
        pen.fill(
            &Shape::circle(x * 16.0, y * 16.0, if number < 4 { 9.0 } else { 6.5 }),
            Rgb::WHITE,
            1.0,
        );
    }
}

/// Draws a secret room's marker, a shut eye.
pub fn secret(pen: &mut Pen, colour: Rgb) {
    let lid = [
        (-33.0, -9.0),
        (-18.0, 4.0),
        (0.0, 8.0),
        (18.0, 4.0),
        (33.0, -9.0),
    ];
    let lashes: [&[(f32, f32)]; 4] = [
        &lid,
        &[(0.0, 8.0), (0.0, 23.0)],
        &[(-20.0, 4.0), (-28.0, 17.0)],
        &[(20.0, 4.0), (28.0, 17.0)],
    ];
    pen.neon(&Shape::lines(&lashes), colour, 6.5);
}
