//! The plain-text form beside the board, live in both directions.

use egui::{Color32, Key, Panel, Ui};

use crate::district::{Glyph, Legend, Palette, Pos, Tile};
use crate::editor::{EditCommand, FileCommand, OpenDistrict};
use crate::format::text::{self, Line};
use crate::format::{Diagnostic, Dialect, byte_range};
use crate::gui::action::Outbox;
use crate::gui::{code_pane, theme, widgets};
use crate::render::glyph_colour;

/// Shows the Text tab. Returns the tile at the text's cursor.
pub fn show(ui: &mut Ui, open: &OpenDistrict, legend: &Legend, out: &mut Outbox) -> Option<Pos> {
    let error = open.text_error(legend);
    let footer_panel = Panel::bottom("text status")
        .frame(theme::panel(0, 6))
        .show_separator_line(false);
    footer_panel.show(ui, |ui| footer(ui, error.as_ref(), out));
    let underlined = Vec::from_iter(error.and_then(|error| error.span).map(|span| span.bytes));
    let mut source = open.text(legend);
    let colours = |source: &str| colours(source, open.district().palette, legend);
    let typed = code_pane::show(ui, "District text", &mut source, &colours, &underlined);
    let tile = typed
        .cursor
        .and_then(|cursor| tile_at(&source, cursor, legend));
    if typed.changed {
        // Each line of typing is a step.
        if ui.input(|input| input.key_pressed(Key::Enter)) {
            out.send(EditCommand::EndStep);
        }
        out.send(EditCommand::Type(source));
    }
    tile
}

fn footer(ui: &mut Ui, error: Option<&Diagnostic>, out: &mut Outbox) {
    let Some(error) = error else {
        ui.horizontal(|ui| {
            if ui.button("Copy for chat").clicked() {
                out.send(FileCommand::CopyForChat);
            }
            widgets::hint(ui, "The board follows as you type.");
        });
        return;
    };
    ui.colored_label(theme::ERROR, error.to_string());
    ui.horizontal(|ui| {
        if ui.button("Back to the board's text").clicked() {
            out.send(EditCommand::RevertText);
        }
        widgets::hint(ui, "The board follows once it reads.");
    });
}

/// The tile whose glyph is at, or just before, a byte of the text.
fn tile_at(source: &str, cursor: usize, legend: &Legend) -> Option<Pos> {
    let rows = text::row_spans(source, Dialect::native(legend));
    let y = rows
        .iter()
        .position(|row| row.start <= cursor && cursor <= row.end)?;
    let row = &rows[y];
    let reached = source[row.clone()]
        .char_indices()
        .take_while(|(at, _)| row.start + at <= cursor);
    Pos::new(reached.count() as i32 - 1, y as i32)
}

fn colours(source: &str, palette: Palette, legend: &Legend) -> Vec<Color32> {
    let mut colours = vec![theme::DIM; source.len()];
    for (line, _) in text::lines(source, legend) {
        match line {
            Line::Blank => {}
            Line::Command(word, values) => {
                let word = byte_range(source, word);
                colours[word.start - 1..word.end].fill(theme::ACCENT);
                for value in values {
                    colours[byte_range(source, value)].fill(theme::TEXT);
                }
            }
            Line::Other(row) => {
                let start = byte_range(source, row).start;
                for (at, glyph) in row.char_indices().map(|(at, it)| (at, Glyph(it))) {
                    let colour = theme::colour(glyph_colour(glyph, palette, legend));
                    let is_wall = glyph == Tile::Wall.glyph();
                    colours[start + at] = if is_wall {
                        colour.gamma_multiply(0.55)
                    } else {
                        colour
                    };
                }
            }
        }
    }
    colours
}
