//! Pip and the enemies.

use super::colours::INK;
use super::{Pen, Shape};
use crate::district::{Dir, EnemyKind, Rgb};

/// Draws Pip, looking one way.
pub fn pip(pen: &mut Pen, colour: Rgb, facing: Dir) {
    let (dx, dy) = facing.delta();
    let dx = dx as f32 * 8.0;
    let dy = dy as f32 * 6.0;
    pen.halo(50.0, colour, 0.6);
    for side in [-1.0, 1.0] {
        pen.fill(&Shape::circle(side * 23.0, -25.0, 13.0), colour, 1.0);
        pen.fill(&Shape::circle(side * 24.0, -26.0, 6.0), INK, 0.55);
    }
    pen.fill(&Shape::circle(0.0, 5.0, 33.0), colour, 1.0);
    pen.fill(&Shape::circle(-3.0, 1.0, 26.0), Rgb::WHITE, 0.35);
    for side in [-1.0, 1.0] {
        let x = side * 12.0 + dx;
        let y = dy - 1.0;
        pen.fill(
            &Shape::rounded((x - 5.5, y - 9.0), (x + 5.5, y + 9.0), 5.5),
            INK,
            1.0,
        );
    }
}

/// Draws an enemy. Only a Seeker shows its heading.
pub fn enemy(pen: &mut Pen, kind: EnemyKind, colour: Rgb, heading: Dir) {
    pen.halo(50.0, colour, 0.45);
    match kind {
        EnemyKind::Seeker => {
            pen.face(heading);
            pen.solid(
                &Shape::polygon(&[(0.0, -39.0), (33.0, 33.0), (0.0, 18.0), (-33.0, 33.0)]),
                colour,
            );
            pen.fill(&Shape::circle(0.0, -1.0, 8.5), Rgb::WHITE, 1.0);
        }
        EnemyKind::Drone => {
            pen.stroke(
                &Shape::lines(&[
                    &[(-24.0, -24.0), (24.0, 24.0)],
                    &[(24.0, -24.0), (-24.0, 24.0)],
                ]),
                colour,
                7.0,
                1.0,
            );
            for (x, y) in [(-25.0, -25.0), (25.0, -25.0), (-25.0, 25.0), (25.0, 25.0)] {
                pen.solid(&Shape::circle(x, y, 11.5), colour);
            }
            pen.fill(&Shape::circle(0.0, 0.0, 15.0), colour, 1.0);
            pen.fill(&Shape::circle(0.0, 0.0, 7.0), Rgb::WHITE, 1.0);
        }
        EnemyKind::Warden => {
            let shield = [
                (-31.0, -36.0),
                (-14.0, -24.0),
                (14.0, -24.0),
                (31.0, -36.0),
                (31.0, 12.0),
                (0.0, 39.0),
                (-31.0, 12.0),
            ];
            pen.solid(&Shape::polygon(&shield), colour);
            pen.stroke(
                &Shape::line(&[(-16.0, -4.0), (0.0, 3.0), (16.0, -4.0)]),
                Rgb::WHITE,
                9.0,
                1.0,
            );
        }
    }
}
