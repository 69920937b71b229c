//! Turns a finger's movement into steering. Lengths are in CSS pixels.

use super::Control;
use crate::district::Dir;

/// How far a finger moves before its first direction counts. Anything less is a tap.
const FIRST_REACH: f32 = 6.0;
/// How far it moves for each later one, so that the hook of a lifting thumb is no turn.
const LATER_REACH: f32 = 12.0;
/// How much longer one axis must be than the other for a drag to turn, so that a slant does not zigzag.
const CLEAR_LEAD: f32 = 1.5;

/// One finger on the screen, from touch to lift.
#[derive(Clone, Copy, Debug)]
pub struct Swipe {
    /// Where the finger was when it last counted.
    anchor: [f32; 2],
    has_steered: bool,
}

impl Swipe {
    /// A finger that has just touched a point.
    pub const fn new(point: [f32; 2]) -> Self {
        Self {
            anchor: point,
            has_steered: false,
        }
    }

    /// Follows the finger, and returns the steering that its movement asks for.
    pub fn move_to(&mut self, point: [f32; 2]) -> Option<Control> {
        let dx = point[0] - self.anchor[0];
        let dy = point[1] - self.anchor[1];
        let (along, across, dir) = if dx.abs() > dy.abs() {
            let dir = if dx > 0.0 { Dir::Right } else { Dir::Left };
            (dx.abs(), dy.abs(), dir)
        } else {
            let dir = if dy > 0.0 { Dir::Down } else { Dir::Up };
            (dy.abs(), dx.abs(), dir)
        };
        let reach = if self.has_steered {
            LATER_REACH
        } else {
            FIRST_REACH
        };
        if along < reach {
            return None;
        }
        self.anchor = point;
        let is_clear = !self.has_steered || along >= CLEAR_LEAD * across;
        self.has_steered = true;
        is_clear.then_some(Control::Swipe(dir))
    }

    /// Lifts the finger. If it never steered it was a tap, which stops Pip.
    pub fn lift(self) -> Option<Control> {
        (!self.has_steered).then_some(Control::Stop)
    }
}
