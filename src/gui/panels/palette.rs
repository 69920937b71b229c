//! Every tile, grouped, with its picture, name and glyph.

use egui::{Align2, Button, FontId, Rect, Response, ScrollArea, Ui, Vec2, vec2};

use crate::district::{Glyph, Group, Legend, Palette, TILES};
use crate::editor::ToolCommand;
use crate::gui::action::Outbox;
use crate::gui::atlas::Atlas;
use crate::gui::{theme, widgets};
use crate::render::Art;

const PICTURE: f32 = 26.0;

/// What the palette shows.
#[derive(Clone, Copy)]
pub struct Tiles<'a> {
    pub legend: &'a Legend,
    pub palette: Palette,
    pub chosen: Option<Glyph>,
    pub has_names: bool,
}

/// Shows the palette.
pub fn show(ui: &mut Ui, tiles: Tiles, atlas: &mut Atlas, out: &mut Outbox) {
    let columns = if tiles.has_names { 2 } else { 3 };
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        let size = vec2(
            ((ui.available_width() + 2.0) / columns as f32 - 2.0).floor(),
            32.0,
        );
        let mut pictures = Vec::new();
        for (title, glyphs) in groups(tiles.legend) {
            ui.add_space(4.0);
            widgets::section(ui, &title);
            for row in glyphs.chunks(columns) {
                ui.horizontal(|ui| {
                    for &glyph in row {
                        let button = brush(ui, tiles, glyph, size);
                        if button.clicked() {
                            out.send(ToolCommand::TakeBrush(glyph));
                        }
                        let corner = button.rect.min.round() + vec2(3.0, 3.0);
                        pictures.push((
                            Art::of(glyph),
                            Rect::from_min_size(corner, Vec2::splat(PICTURE)),
                            1.0,
                        ));
                    }
                });
            }
        }
        atlas.paint(ui.painter(), PICTURE, tiles.palette, tiles.legend, pictures);
    });
}

fn groups(legend: &Legend) -> Vec<(String, Vec<Glyph>)> {
    let glyphs = |group| {
        TILES
            .iter()
            .filter(|it| it.group == group)
            .map(|it| Glyph(it.glyph))
            .collect()
    };
    let mut groups = Vec::from(Group::ALL.map(|group| (format!("{group:?}"), glyphs(group))));
    if !legend.team().is_empty() {
        groups.push((
            "Team".to_owned(),
            legend.team().iter().map(|tile| tile.glyph).collect(),
        ));
    }
    groups
}

fn brush(ui: &mut Ui, tiles: Tiles, glyph: Glyph, size: Vec2) -> Response {
    let name = tiles.legend.name(glyph);
    let info = tiles.legend.tile(glyph).info();
    let button = Button::selectable(tiles.chosen == Some(glyph), "").min_size(size);
    let response = ui.add(button).accessible_name(name).on_hover_ui(|ui| {
        ui.label(format!("{name}   {glyph}"));
        if name == info.name {
            widgets::hint(ui, info.rule);
        } else {
            widgets::hint(ui, format!("Acts like {}. {}", info.name, info.rule));
        }
    });
    if tiles.has_names {
        let rect = response.rect;
        let clipped = ui.painter_at(rect.with_max_x(rect.right() - 13.0));
        clipped.text(
            rect.left_center() + vec2(34.0, 0.0),
            Align2::LEFT_CENTER,
            name,
            FontId::proportional(13.0),
            theme::TEXT,
        );
        ui.painter().text(
            rect.right_center() - vec2(8.0, 0.0),
            Align2::CENTER_CENTER,
            glyph,
            FontId::monospace(11.0),
            theme::DIM,
        );
    }
    response
}
