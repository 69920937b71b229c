//! What the board says about timing: the dials of tiles with their own, and the gap in a run.

use std::f32::consts::TAU;

use egui::{Align2, Color32, Painter, Rect, Vec2, pos2, vec2};

use crate::analysis::{Gap, HazardRun, Passage};
use crate::district::{Layout, Pos, Pulse, Rhythm};
use crate::editor::Editor;
use crate::gui::view::{View, tag};
use crate::gui::{theme, widgets};
use crate::sim::Level;

/// The room that the gap's tag is given on each side of its middle, and above the run.
const TAG_ROOM: Vec2 = vec2(110.0, 22.0);

/// Draws a dial on each tile that keeps its own time.
pub fn dials(painter: &Painter, view: View, level: &Level) {
    for &pos in level.rhythms.keys() {
        if let Some(pulse) = level.pulse(pos) {
            dial(painter, view, pos, pulse);
        }
    }
}

/// Draws the dials that a click would bring, in the layout `after`.
pub fn ghost(painter: &Painter, view: View, editor: &Editor, after: &Layout) {
    let district = editor.district();
    let book = &editor.workspace().project().book;
    for (pos, cell) in after.cells(&book.legend).iter() {
        if cell.rhythm != Rhythm::NONE
            && cell != district.layout.cell(pos, &book.legend)
            && let Some(pulse) = district
                .hazards
                .pulse(book.legend.tile(cell.glyph), &book.rules)
        {
            dial(painter, view, pos, cell.rhythm.over(pulse));
        }
    }
}

/// Draws a small clock whose hand points to the moment of its period at which the tile fires.
fn dial(painter: &Painter, view: View, pos: Pos, pulse: Pulse) {
    let radius = (view.tile * 0.19).max(3.0);
    let centre = view.cell(pos).left_bottom() + vec2(radius + 1.5, -radius - 1.5);
    let turns = -f32::from(pulse.offset.steps()) / f32::from(pulse.period());
    let hand = Vec2::angled((turns - 0.25) * TAU) * radius;
    painter.circle(centre, radius, Color32::WHITE, (1.0, theme::VOID));
    painter.line_segment([centre, centre + hand], (radius * 0.36, theme::VOID));
    painter.circle_filled(centre, radius * 0.24, theme::VOID);
}

/// Outlines a run of hazards, and writes its gap above it.
pub fn gap(painter: &Painter, view: View, run: &HazardRun) {
    let Some((first, last)) = run.tiles.bounds() else {
        return;
    };
    view.region(painter, run.tiles, Color32::WHITE.gamma_multiply(0.4));
    let is_crossable = |passage: &Passage| matches!(passage.gap, Gap::Exactly(_) | Gap::AtLeast(_));
    let colour = if run.passages.iter().flatten().any(is_crossable) {
        theme::TEXT
    } else {
        theme::WARNING
    };
    let tiles = Rect::union(view.cell(first), view.cell(last));
    let above = pos2(tiles.center().x, tiles.top() - 3.0);
    let room = view
        .area
        .shrink2(TAG_ROOM.min(view.area.size().abs() / 2.0));
    let at = above.max(room.min).min(room.max);
    tag(
        painter,
        at,
        Align2::CENTER_BOTTOM,
        &widgets::gaps(run),
        colour,
    );
}
