//! The district at the size that a phone shows it.

use std::sync::Arc;

use egui::{Align2, FontId, Sense, StrokeKind, Ui, vec2};

use super::{Flow, buttons, heading};
use crate::gui::atlas::Atlas;
use crate::gui::board::View;
use crate::gui::{Editor, theme};
use crate::render::Scene;
use crate::sim::{Game, Point, Setup};

const SCREEN: egui::Vec2 = vec2(375.0, 600.0);
const TILE: f32 = 17.0;

pub fn show(ui: &mut Ui, editor: &Editor, atlas: &mut Atlas) -> Flow {
    heading(ui, "On a phone, 17 points a tile", SCREEN.x);
    let (district, legend, level) = (editor.district(), editor.workspace.legend(), editor.level());
    let (response, painter) = ui.allocate_painter(SCREEN, Sense::hover());
    let (screen, palette, scale) = (response.rect, district.palette, ui.pixels_per_point());
    painter.rect(
        screen,
        28.0,
        theme::colour(palette.background),
        (2.0, theme::DIM),
        StrokeKind::Inside,
    );
    painter.text(
        screen.center_top() + vec2(0.0, 64.0),
        Align2::CENTER_CENTER,
        &district.name,
        FontId::proportional(20.0),
        theme::colour(palette.wall),
    );
    let glyphs = district.layout.glyphs(legend);
    let scene = match Game::new(Arc::clone(&level), Setup::default()) {
        Ok(game) => Scene::of_run(&game, &glyphs, legend, Point::from(game.pip.at).in_tiles()),
        Err(_) => Scene::still(&glyphs, legend, None),
    };
    View::around(
        screen,
        screen.center(),
        (TILE * scale).round() / scale,
        scale,
    )
    .draw(&painter, atlas, (palette, legend), scene.0);
    buttons(ui, ["Close"]).map_or(Flow::Stay, |_| Flow::Close)
}
