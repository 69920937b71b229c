//! Every tile, grouped, with its picture, name and glyph.

use egui::{Align2, Button, FontId, Rect, Response, ScrollArea, Ui, Vec2, vec2};

use crate::district::{Glyph, Group, Legend, Palette, TILES};
use crate::editor::ToolCommand;
use crate::gui::action::{Outbox, WindowAction};
use crate::gui::atlas::Atlas;
use crate::gui::keymap::key_name;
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
    /// Whether the next character that is typed chooses a tile.
    pub awaits_glyph: bool,
}

/// Shows the palette.
pub fn show(ui: &mut Ui, tiles: Tiles, atlas: &mut Atlas, out: &mut Outbox) {
    let columns = if tiles.has_names { 2 } else { 3 };
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        let size = vec2(
            ((ui.available_width() + 2.0) / columns as f32 - 2.0).floor(),
            30.0,
        );
        let mut pictures = Vec::new();
        let mut lit = Vec::new();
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
                        if tiles.awaits_glyph {
                            lit.push((glyph, button.rect));
                        }
                        let corner = button.rect.min.round() + vec2(3.0, 2.0);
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
        for (glyph, button) in lit {
            keycap(ui, glyph, button);
        }
        ui.add_space(6.0);
        let key = key_name(ui.ctx(), WindowAction::TileByGlyph);
        if tiles.awaits_glyph {
            ui.colored_label(theme::ACCENT, "Now type a tile's glyph");
        } else {
            widgets::hint(ui, format!("{key} and then a glyph chooses its tile."));
        }
    });
}

/// Lights a glyph up as the key to press.
fn keycap(ui: &Ui, glyph: Glyph, button: Rect) {
    let cap = Rect::from_center_size(button.right_center() - vec2(8.0, 0.0), vec2(15.0, 18.0));
    ui.painter().rect_filled(cap, 3.0, theme::ACCENT);
    ui.painter().text(
        cap.center(),
        Align2::CENTER_CENTER,
        glyph,
        FontId::monospace(13.0),
        theme::VOID,
    );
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
        ui.label(format!(
            "{name}   {} then {glyph}",
            key_name(ui.ctx(), WindowAction::TileByGlyph)
        ));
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
