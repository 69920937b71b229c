//! The tiles that break the mirror.

use egui::{Button, Rect, ScrollArea, Ui, vec2};

use crate::district::{Cells, Glyph, Pos};
use crate::editor::{Canvas, Sides};
use crate::gui::{Action, Editor, icons, widgets};
use crate::render::Art;

const ROW: f32 = 26.0;

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let overrides: Vec<(Pos, Glyph)> = editor
        .district()
        .layout
        .overrides
        .iter()
        .map(|(&pos, &glyph)| (pos, glyph))
        .collect();
    widgets::hint(
        ui,
        "An override changes one tile and leaves its twin. Paint with Alt held, or with One side on. Each wears a white corner on the board.",
    );
    if !overrides.is_empty()
        && ui
            .button(format!("{} Restore mirror", icons::BUTTERFLY))
            .accessible_name("Restore mirror")
            .clicked()
    {
        editor.queue.push(Action::RestoreMirror);
    }
    ScrollArea::vertical()
        .auto_shrink(false)
        .show_rows(ui, ROW, overrides.len(), |ui, rows| {
            for &(pos, glyph) in &overrides[rows] {
                ui.horizontal(|ui| row(ui, editor, pos, glyph));
            }
        });
}

fn row(ui: &mut Ui, editor: &mut Editor, pos: Pos, glyph: Glyph) {
    let analysis_input = editor.analysis_input();
    let (layout, legend) = (
        &analysis_input.district.layout,
        &analysis_input.project.book.legend,
    );
    let (_, picture) = ui.allocate_space(vec2(ROW, ROW));
    let picture = Rect::from_min_size(picture.min.round(), picture.size());
    editor.icons.paint(
        ui.painter(),
        (ROW, analysis_input.district.palette, legend),
        [(Art::of(glyph), picture, 1.0)],
    );
    let place = Button::selectable(editor.board.highlight == Cells::of(pos), pos.to_string())
        .min_size(vec2(62.0, ROW));
    if ui
        .add(place)
        .on_hover_text("Show it on the board")
        .clicked()
    {
        editor.board.point_out(Cells::of(pos));
    }
    let (mut chosen, under) = (glyph, layout.under(pos, legend));
    widgets::tile_choice(ui, &format!("Tile at {pos}"), &mut chosen, legend);
    if ui.available_width() > 100.0 {
        widgets::cell(
            ui,
            ui.available_width() - 40.0,
            egui::RichText::new(format!("over {}", legend.name(under))).weak(),
        );
    }
    let is_removed = widgets::tool(ui, icons::TRASH, &format!("Remove the override at {pos}"));
    if is_removed || chosen != glyph {
        let mut canvas = Canvas::new(layout, legend);
        match is_removed {
            false if legend.tile(chosen).is_singleton() => canvas.place_singleton(pos, chosen),
            false => canvas.put(pos, chosen, Sides::One),
            true => canvas.put(pos, under, Sides::One),
        }
        editor.commit(Some(canvas.finish(if is_removed {
            "Remove override"
        } else {
            "Change override"
        })));
    }
}
