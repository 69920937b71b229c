//! What the board says of the enemy that is pointed at.

use egui::{Align2, Painter, Shape, Stroke, vec2};

use crate::analysis::count;
use crate::district::{EnemyKind, Palette, Tile};
use crate::editor::EnemyBrief;
use crate::gui::theme;
use crate::gui::view::{View, tag};
use crate::sim::seconds;

const TAG_HEIGHT: f32 = 30.0;

/// Draws an enemy's range and a line to its partner, and says when it wakes.
pub fn draw(painter: &Painter, view: View, enemy: &EnemyBrief, palette: Palette) {
    let tile = Tile::Enemy(enemy.kind);
    let colour = theme::tile_colour(tile, palette);
    view.tint(
        painter,
        enemy
            .range
            .iter()
            .map(|pos| (pos, colour.gamma_multiply(0.2))),
    );
    view.region(painter, enemy.patrol, colour);
    let home = view.centre(enemy.home);
    if let Some(partner) = enemy.partner.map(|pos| view.centre(pos)) {
        painter.extend(Shape::dashed_line(
            &[home, partner],
            Stroke::new(2.0, colour),
            6.0,
            4.0,
        ));
        painter.circle_stroke(partner, view.tile * 0.6, (2.0, colour));
    }
    let range = count(enemy.range.len(), "tile");
    let manner = match (enemy.kind, enemy.partner) {
        (EnemyKind::Warden, _) => format!("Patrols the outline, and chases over {range}"),
        (EnemyKind::Seeker, _) => format!("Follows Pip's trail over {range}"),
        (EnemyKind::Drone, Some(partner)) => {
            format!("Hunts over {range} with the Drone at {partner}")
        }
        (EnemyKind::Drone, None) => format!("Hunts over {range}, with no partner"),
    };
    let text = format!(
        "{} wakes after {:.1} s\n{manner}",
        tile.info().name,
        seconds(enemy.wakes)
    );
    let (align, side) = if home.y - view.area.top() < view.tile * 0.7 + TAG_HEIGHT {
        (Align2::CENTER_TOP, 1.0)
    } else {
        (Align2::CENTER_BOTTOM, -1.0)
    };
    tag(
        painter,
        home + vec2(0.0, side * view.tile * 0.7),
        align,
        &text,
        theme::TEXT,
    );
}
