//! What makes a run felt: bursts, flashes and the countdown. And what the enemies are thinking.

use egui::{Align2, Color32, FontId, Painter, Stroke, StrokeKind, Vec2};

use super::Session;
use super::session::EVENT_LIFE;
use crate::district::{Legend, Palette, Tile};
use crate::gui::board::{View, tag};
use crate::gui::theme;
use crate::render::glyph_colour;
use crate::sim::{Event, Game, SECOND, seconds};

/// From here the countdown is shown large.
pub const LAST_SECONDS: u64 = 8;

pub fn draw(
    painter: &Painter,
    view: View,
    session: &Session,
    palette: Palette,
    shows_thoughts: bool,
) {
    let game = session.game();
    let colour =
        |tile: Tile| theme::colour(glyph_colour(tile.glyph(), palette, &Legend::default()));
    for &(event, since) in &session.events {
        let age = ((session.now.unwrap_or(since) - since) / EVENT_LIFE) as f32;
        let (pos, tile, reach, age) = match event {
            Event::Took(Tile::Seed, pos) => (pos, Tile::Seed, 0.7, age * 2.2),
            Event::Took(Tile::Core, pos) => (pos, Tile::Core, 6.0, age),
            Event::Took(tile, pos) => (pos, tile, 1.8, age),
            Event::Broke(pos) => (pos, Tile::Wall, 1.5, age),
            Event::Teleported(pos) => (pos, game.level().tiles[pos], 1.5, age),
            Event::Died(death) => (death.at, Tile::Laser, 3.0, age),
            Event::Escaped(pos) => (pos, Tile::Portal, 9.0, age),
        };
        let fade = (1.0 - age).max(0.0);
        let (centre, radius, colour) = (
            view.centre(pos),
            view.tile * reach * (1.0 - fade.powi(3)),
            colour(tile).gamma_multiply(fade),
        );
        if matches!(event, Event::Died(_)) {
            painter.rect_filled(view.board(), view.tile * 0.4, colour.gamma_multiply(0.25));
        }
        painter.circle_stroke(centre, radius * 0.75, (1.0 + reach.min(3.0) * fade, colour));
        for spark in 0..8_u8 {
            let way = Vec2::angled((f32::from(spark) + 0.5) * std::f32::consts::TAU / 8.0);
            painter.circle_filled(
                centre + way * radius,
                view.tile * 0.07 * reach.min(2.0) * fade + 0.5,
                colour,
            );
        }
    }
    if let Some(left) = game.time_left().filter(|_| game.outcome.is_none()) {
        let (beat, is_late) = (
            (left % SECOND) as f32 / SECOND as f32,
            left < LAST_SECONDS * SECOND,
        );
        let glow = if is_late {
            theme::ERROR
        } else {
            colour(Tile::Core)
        }
        .gamma_multiply(0.25 + 0.6 * beat);
        painter.rect_stroke(
            view.board(),
            view.tile * 0.4,
            (if is_late { 4.0 } else { 2.0 }, glow),
            StrokeKind::Inside,
        );
        if is_late {
            let ghostly = theme::ERROR.gamma_multiply(0.4 * beat);
            painter.text(
                view.board().center(),
                Align2::CENTER_CENTER,
                left.div_ceil(SECOND),
                FontId::proportional(150.0),
                ghostly,
            );
        }
    }
    if shows_thoughts {
        thoughts(painter, view, game, colour);
    }
}

fn thoughts(painter: &Painter, view: View, game: &Game, colour: impl Fn(Tile) -> Color32) {
    for enemy in &game.enemies {
        let colour = colour(Tile::Enemy(enemy.kind));
        let above = view.screen_from_tiles(enemy.point(game.level()).in_tiles())
            - Vec2::Y * view.tile * 0.55;
        if game.time < enemy.release {
            tag(
                painter,
                above,
                Align2::CENTER_BOTTOM,
                &format!("wakes in {:.1}", seconds(enemy.release - game.time)),
                colour,
            );
            continue;
        }
        view.path(
            painter,
            &enemy.intended_path(game.paths()),
            Stroke::new(2.5, colour.gamma_multiply(0.75)),
        );
        painter.circle_stroke(view.centre(enemy.aim.goal), view.tile * 0.45, (2.0, colour));
        tag(
            painter,
            above,
            Align2::CENTER_BOTTOM,
            if enemy.aim.chasing {
                "chasing"
            } else {
                "roaming"
            },
            colour,
        );
    }
}
