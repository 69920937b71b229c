//! Draws a run's bursts and countdown, and what its enemies intend.

use egui::{Align2, Color32, FontId, Painter, Stroke, StrokeKind, Vec2};

use crate::district::{Palette, Tile};
use crate::gui::view::{View, tag};
use crate::gui::{icons, theme};
use crate::play::{Countdown, Session, cause_of};
use crate::sim::{Game, seconds};

/// Draws the bursts, what took the latest life and the countdown over the board.
pub fn draw_effects(painter: &Painter, view: View, session: &Session, palette: Palette) {
    for burst in session.bursts(palette) {
        let colour = theme::colour(burst.colour);
        if burst.flash > 0.0 {
            painter.rect_filled(
                view.board(),
                view.tile * 0.4,
                colour.gamma_multiply(burst.flash),
            );
        }
        let colour = colour.gamma_multiply(burst.opacity);
        painter.circle_stroke(
            view.screen_from_tiles(burst.centre),
            view.tile * burst.ring_radius,
            (burst.ring_width, colour),
        );
        for spark in burst.sparks {
            painter.circle_filled(
                view.screen_from_tiles(spark),
                view.tile * burst.spark_radius + 0.5,
                colour,
            );
        }
    }
    if let Some(death) = session.recent_death() {
        let text = format!("{} {}", icons::SKULL, cause_of(death));
        let above = view.cell(death.at).center_top();
        tag(painter, above, Align2::CENTER_BOTTOM, &text, theme::ERROR);
    }
    let Some(Countdown {
        pulse,
        last_seconds,
    }) = Countdown::of(session.game())
    else {
        return;
    };
    let edge = |width: f32, colour: Color32| {
        let stroke = (width, colour.gamma_multiply(0.25 + 0.6 * pulse));
        painter.rect_stroke(view.board(), view.tile * 0.4, stroke, StrokeKind::Inside);
    };
    match last_seconds {
        None => edge(2.0, theme::tile_colour(Tile::Core, palette)),
        Some(seconds) => {
            edge(4.0, theme::ERROR);
            let faint = theme::ERROR.gamma_multiply(0.4 * pulse);
            painter.text(
                view.board().center(),
                Align2::CENTER_CENTER,
                seconds,
                FontId::proportional(150.0),
                faint,
            );
        }
    }
}

/// Draws each enemy's target and path.
pub fn draw_intentions(painter: &Painter, view: View, game: &Game, palette: Palette) {
    for enemy in &game.enemies {
        let colour = theme::tile_colour(Tile::Enemy(enemy.kind), palette);
        let above = view.screen_from_tiles(enemy.point(game.level(), game.time).in_tiles())
            - Vec2::Y * view.tile * 0.55;
        if game.time < enemy.release {
            let text = format!("wakes in {:.1} s", seconds(enemy.release - game.time));
            tag(painter, above, Align2::CENTER_BOTTOM, &text, colour);
            continue;
        }
        view.path(
            painter,
            &enemy.intended_path(game.paths()),
            Stroke::new(2.5, colour.gamma_multiply(0.75)),
        );
        painter.circle_stroke(view.centre(enemy.aim.goal), view.tile * 0.45, (2.0, colour));
        let text = if enemy.aim.chasing {
            "chasing"
        } else {
            "roaming"
        };
        tag(painter, above, Align2::CENTER_BOTTOM, text, colour);
    }
}
