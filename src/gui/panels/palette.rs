//! Every tile, grouped, with its picture, name and glyph.

use egui::{Align2, Button, FontId, Rect, ScrollArea, Ui, vec2};

use crate::district::{Glyph, Group, TILES};
use crate::editor::Tool;
use crate::gui::{Editor, theme, widgets};
use crate::render::Art;

const PICTURE: f32 = 26.0;

pub fn show(ui: &mut Ui, editor: &mut Editor, has_names: bool) {
    let project = editor.analysis_input().project;
    let (legend, columns) = (&project.book.legend, if has_names { 2 } else { 3 });
    let built_in = Group::ALL.map(|group| {
        (
            format!("{group:?}"),
            TILES
                .iter()
                .filter(|it| it.group == group)
                .map(|it| Glyph(it.glyph))
                .collect(),
        )
    });
    let team: (String, Vec<Glyph>) = (
        "Team".to_owned(),
        legend.team().iter().map(|tile| tile.glyph).collect(),
    );
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        let size = vec2(
            ((ui.available_width() + 2.0) / columns as f32 - 2.0).floor(),
            32.0,
        );
        let mut pictures = Vec::new();
        for (title, glyphs) in built_in
            .into_iter()
            .chain([team])
            .filter(|(_, glyphs)| !glyphs.is_empty())
        {
            ui.add_space(4.0);
            widgets::section(ui, &title);
            for row in glyphs.chunks(columns) {
                ui.horizontal(|ui| {
                    pictures.extend(row.iter().map(|&glyph| {
                        (
                            Art::of(glyph),
                            brush(ui, editor, glyph, size, has_names),
                            1.0,
                        )
                    }))
                });
            }
        }
        let palette = editor.district().palette;
        editor
            .icons
            .paint(ui.painter(), (PICTURE, palette, legend), pictures);
    });
}

/// Returns where its picture goes.
fn brush(ui: &mut Ui, editor: &mut Editor, glyph: Glyph, size: egui::Vec2, has_name: bool) -> Rect {
    let (legend, tools) = (editor.workspace.legend(), &editor.tools);
    let is_chosen = tools.brush() == glyph
        && !tools.has_stamp()
        && tools.tool() != Tool::Eraser
        && !tools.tool().selects();
    let (name, info) = (legend.name(glyph), legend.tile(glyph).info());
    let response = ui
        .add(Button::selectable(is_chosen, "").min_size(size))
        .accessible_name(name)
        .on_hover_ui(|ui| {
            ui.label(format!("{name}   {glyph}"));
            widgets::hint(
                ui,
                if name == info.name {
                    info.rule.to_owned()
                } else {
                    format!("Acts like {}. {}", info.name, info.rule)
                },
            );
        });
    let rect = response.rect;
    if has_name {
        let painter = ui.painter_at(rect.with_max_x(rect.right() - 13.0));
        painter.text(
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
    if response.clicked() {
        editor.tools.take_brush(glyph);
    }
    Rect::from_min_size(rect.min.round() + vec2(3.0, 3.0), vec2(PICTURE, PICTURE))
}
