//! The stretch of time that the timeline shows, and where each moment of it is.

use std::ops::Range;

use egui::{Align2, FontId, Painter, Rangef, Rect, pos2};

use crate::editor::Lane;
use crate::gui::theme;
use crate::sim::{BEAT, SECOND, Tick};

const SHORTEST: Tick = 4 * SECOND;
/// The fewest points between two numbers on the ruler.
const NUMBER_SPACING: f32 = 30.0;

/// A stretch of time laid across some of the screen.
#[derive(Clone, Copy)]
pub struct Axis {
    start: Tick,
    length: Tick,
    pub across: Rangef,
}

impl Axis {
    /// The page that holds `time`. It is whole periods of the slowest lane, so that lanes with one
    /// period stand still as pages turn.
    pub fn holding(time: Tick, lanes: &[Lane], across: Rangef) -> Self {
        let periods = lanes.iter().map(|lane| lane.cycle().period);
        let slowest = periods.max().unwrap_or(SHORTEST);
        let length = slowest * SHORTEST.div_ceil(slowest).max(2);
        Self {
            start: time - time % length,
            length,
            across,
        }
    }

    /// The ticks that are shown.
    pub const fn ticks(self) -> Range<Tick> {
        self.start..self.start + self.length
    }

    /// Where a moment is, or would be.
    pub fn x(self, time: Tick) -> f32 {
        self.across.min + (time as i64 - self.start as i64) as f32 * self.points_per_tick()
    }

    /// The tenth of a second on this page that is nearest to `x`.
    pub fn time(self, x: f32) -> Tick {
        let beats = self.beats(x - self.across.min).max(0) as Tick;
        self.start + (beats * BEAT).min(self.length - BEAT)
    }

    /// So many points as tenths of a second.
    pub fn beats(self, points: f32) -> i32 {
        (points / self.points_per_tick() / BEAT as f32).round() as i32
    }

    /// The place of each span in which a lane is on, with those that are only partly shown.
    pub fn spans(self, lane: &Lane) -> impl Iterator<Item = Rangef> + use<> {
        let cycle = lane.cycle();
        let width = |ticks: Tick| ticks as f32 * self.points_per_tick();
        let period = width(cycle.period);
        let off = width(cycle.length());
        let opened = self.across.min - width(cycle.phase(self.start));
        (0..=self.length / cycle.period + 1).map(move |index| {
            let opens = opened + index as f32 * period;
            Rangef::new(opens + off, opens + period)
        })
    }

    /// The whole seconds that have a number.
    pub fn marks(self) -> impl Iterator<Item = Tick> {
        let is_roomy = |&step: &Tick| step as f32 * self.points_per_tick() >= NUMBER_SPACING;
        let steps = [1, 2, 5, 10].map(|seconds| seconds * SECOND);
        let step = steps.into_iter().find(is_roomy).unwrap_or(20 * SECOND);
        (self.start.next_multiple_of(step)..self.ticks().end).step_by(step as usize)
    }

    /// Draws the numbers of the seconds.
    pub fn draw_ruler(self, painter: &Painter, rect: Rect) {
        for time in self.marks() {
            let x = self.x(time);
            painter.vline(x, rect.y_range(), (1.0, theme::LINE));
            painter.text(
                pos2(x + 3.0, rect.center().y),
                Align2::LEFT_CENTER,
                format!("{} s", time / SECOND),
                FontId::proportional(10.5),
                theme::DIM,
            );
        }
    }

    fn points_per_tick(self) -> f32 {
        self.across.span().max(1.0) / self.length as f32
    }
}
