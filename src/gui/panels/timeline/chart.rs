//! Drawing the lanes, and Pip's crossing over them.

use egui::{Align2, FontId, Painter, Rect, pos2, vec2};

use super::axis::Axis;
use crate::district::{Hazard, Palette, Tile};
use crate::editor::{Crossing, Lane};
use crate::gui::theme;

/// The height of a lane.
pub const ROW: f32 = 24.0;

/// The lanes as they are laid out in one frame.
#[derive(Clone, Copy)]
pub struct Chart<'a> {
    pub lanes: &'a [Lane],
    pub axis: Axis,
    pub rows: Rect,
}

impl Chart<'_> {
    /// The place of a lane, with its name.
    pub fn row(self, index: usize) -> Rect {
        let corner = self.rows.min + vec2(0.0, ROW * index as f32);
        Rect::from_min_size(corner, vec2(self.rows.width(), ROW))
    }

    /// Draws a lane's name, and a bar for each span in which it is on.
    pub fn draw_lane(self, painter: &Painter, index: usize, palette: Palette) {
        let lane = &self.lanes[index];
        let row = self.row(index);
        painter.text(
            row.left_center() + vec2(4.0, 0.0),
            Align2::LEFT_CENTER,
            name(lane),
            FontId::proportional(12.5),
            theme::TEXT,
        );
        let track = Rect::from_x_y_ranges(self.axis.across, row.y_range().shrink(3.0));
        let painter = painter.with_clip_rect(track);
        painter.rect_filled(track, 0.0, theme::VOID);
        for time in self.axis.marks() {
            painter.vline(self.axis.x(time), track.y_range(), (1.0, theme::LINE));
        }
        let tile = match lane.hazard {
            Hazard::Vent => Tile::Vent,
            _ => Tile::Laser,
        };
        let colour = theme::tile_colour(tile, palette);
        for span in self.axis.spans(lane) {
            painter.rect_filled(Rect::from_x_y_ranges(span, track.y_range()), 3.0, colour);
        }
    }

    /// Draws Pip's time on each hazard in its lane, with a fainter tail for how late he may be,
    /// and joins them in the order that he takes them.
    pub fn draw_crossing(self, painter: &Painter, crossing: &Crossing) {
        for delay in crossing.repeats(self.axis.ticks()) {
            let mut line = Vec::new();
            for stay in &crossing.stays {
                let holds_it = |lane: &Lane| lane.tiles.contains(stay.pos);
                let Some(index) = self.lanes.iter().position(holds_it) else {
                    continue;
                };
                let at = |time| pos2(self.axis.x(time + delay), self.row(index).center().y);
                let enters = at(stay.ticks.start);
                let leaves = at(stay.ticks.end);
                let latest = at(stay.ticks.end + crossing.gap);
                painter.line_segment([leaves, latest], (6.0, theme::GOOD.gamma_multiply(0.25)));
                painter.line_segment([enters, leaves], (6.0, theme::GOOD));
                line.push(enters.lerp(leaves, 0.5));
            }
            painter.line(line, (1.5, theme::GOOD));
        }
    }
}

/// A lane's name: its first tile, unless it is the district's.
pub fn name(lane: &Lane) -> String {
    let (one, several) = match lane.hazard {
        Hazard::Vent => ("Vent", "vents"),
        _ => ("Laser", "lasers"),
    };
    match lane.tiles.first() {
        Some(first) if !lane.is_district_time => format!("{one} {first}"),
        _ => format!("District's {several}"),
    }
}
