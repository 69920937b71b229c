//! The district at the size that a phone shows it.

use std::sync::Arc;

use egui::{Align2, FontId, Sense, StrokeKind, Ui, Vec2, vec2};

use super::form::{Flow, close_button, heading};
use crate::district::Legend;
use crate::editor::OpenDistrict;
use crate::gui::atlas::Atlas;
use crate::gui::theme;
use crate::gui::view::View;
use crate::render::Scene;
use crate::sim::{Game, Point, Setup};

const SCREEN: Vec2 = vec2(375.0, 600.0);
const TILE: f32 = 17.0;

/// Shows the preview.
pub fn show(ui: &mut Ui, open: &OpenDistrict, legend: &Legend, atlas: &mut Atlas) -> Flow {
    heading(ui, "On a phone, 17 points a tile", SCREEN.x);
    let district = open.district();
    let palette = district.palette;
    let (response, painter) = ui.allocate_painter(SCREEN, Sense::hover());
    let screen = response.rect;
    painter.rect(
        screen,
        28.0,
        theme::colour(palette.background),
        (2.0, theme::DIM),
        StrokeKind::Inside,
    );
    let title = screen.center_top() + vec2(0.0, 64.0);
    painter.text(
        title,
        Align2::CENTER_CENTER,
        &district.name,
        FontId::proportional(20.0),
        theme::colour(palette.wall),
    );
    let glyphs = district.layout.glyphs(legend);
    let scene = match Game::new(Arc::clone(open.analyses.level()), Setup::default()) {
        Ok(game) => Scene::of_run(&game, &glyphs, legend, Point::from(game.pip.at).in_tiles()),
        Err(_) => Scene::still(&glyphs, legend, None),
    };
    let scale = ui.pixels_per_point();
    let view = View::around(
        screen,
        screen.center(),
        (TILE * scale).round() / scale,
        scale,
    );
    view.draw(&painter, atlas, palette, legend, scene.0);
    close_button(ui)
}
