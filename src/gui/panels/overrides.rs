//! The tiles that break the mirror.

use egui::{Button, Rect, RichText, ScrollArea, Ui, vec2};

use crate::district::{Cells, Glyph, Legend, Pos};
use crate::editor::{EditCommand, OpenDistrict, ViewCommand};
use crate::gui::action::Outbox;
use crate::gui::atlas::Atlas;
use crate::gui::{icons, widgets};
use crate::render::Art;

const ROW: f32 = 26.0;
const ABOUT: &str = "An override changes one tile and leaves its twin. Paint with One side on, or \
    with Alt held. Each wears a white corner on the board.";

/// Shows the Overrides tab.
pub fn show(
    ui: &mut Ui,
    open: &OpenDistrict,
    legend: &Legend,
    atlas: &mut Atlas,
    out: &mut Outbox,
) {
    let district = open.district();
    let overrides = &district.layout.overrides;
    widgets::hint(ui, ABOUT);
    if !overrides.is_empty() && widgets::labelled(ui, icons::BUTTERFLY, "Restore mirror") {
        out.send(EditCommand::RestoreMirror);
    }
    ScrollArea::vertical()
        .auto_shrink(false)
        .show_rows(ui, ROW, overrides.len(), |ui, rows| {
            for (&pos, &glyph) in overrides.iter().take(rows.end).skip(rows.start) {
                ui.horizontal(|ui| {
                    let (_, picture) = ui.allocate_space(vec2(ROW, ROW));
                    let picture = Rect::from_min_size(picture.min.round(), picture.size());
                    atlas.paint(
                        ui.painter(),
                        ROW,
                        district.palette,
                        legend,
                        [(Art::of(glyph), picture, 1.0)],
                    );
                    row(ui, open, legend, pos, glyph, out);
                });
            }
        });
}

fn row(
    ui: &mut Ui,
    open: &OpenDistrict,
    legend: &Legend,
    pos: Pos,
    glyph: Glyph,
    out: &mut Outbox,
) {
    let place = Button::selectable(open.highlight == Cells::of(pos), pos.to_string())
        .min_size(vec2(62.0, ROW));
    if ui
        .add(place)
        .on_hover_text("Show it on the board")
        .clicked()
    {
        out.send(ViewCommand::Highlight(Cells::of(pos)));
    }
    if let Some(chosen) = widgets::edited(&glyph, |it| {
        widgets::tile_choice(ui, &format!("Tile at {pos}"), it, legend)
    }) {
        out.send(EditCommand::SetOverride(pos, chosen));
    }
    if ui.available_width() > 100.0 {
        let under = legend.name(open.district().layout.under(pos, legend));
        widgets::cell(
            ui,
            ui.available_width() - 40.0,
            RichText::new(format!("over {under}")).weak(),
        );
    }
    if widgets::tool(ui, icons::TRASH, &format!("Remove the override at {pos}")) {
        out.send(EditCommand::RemoveOverride(pos));
    }
}
