//! The plain-text form beside the board, live in both directions.

use std::collections::HashMap;
use std::sync::Arc;

use egui::{Color32, Key, Panel, Ui};

use crate::district::{District, Glyph, Legend, Palette, Pos};
use crate::editor::DocumentId;
use crate::format::text::{self, Line};
use crate::format::{Diagnostic, Dialect, byte_range};
use crate::gui::{Action, Editor, code_pane, theme, widgets};
use crate::render::glyph_colour;

#[derive(Default)]
pub struct TextTab {
    /// Text that does not read yet waits here while another district is shown.
    buffers: HashMap<DocumentId, Buffer>,
    /// The tile at the text's cursor.
    pub cell: Option<Pos>,
}

impl TextTab {
    /// Whether some typing has not reached its district, and would be lost on leaving.
    pub fn has_error(&self) -> bool {
        self.buffers
            .values()
            .any(|buffer| buffer.diagnostic.is_some())
    }
}

struct Buffer {
    text: String,
    /// What the text last read as, or was written from.
    district: Arc<District>,
    diagnostic: Option<Diagnostic>,
}

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let project = editor.analysis_input().project;
    let (document, legend) = (editor.workspace.current_mut(), &project.book.legend);
    let written = |district: &Arc<District>| Buffer {
        text: text::write_native(district, legend),
        district: Arc::clone(district),
        diagnostic: None,
    };
    let buffer = editor
        .text
        .buffers
        .entry(document.id)
        .or_insert_with(|| written(document.district()));
    let mut is_stale = !Arc::ptr_eq(&buffer.district, document.district());

    Panel::bottom("text status")
        .frame(theme::panel(0, 6))
        .show_separator_line(false)
        .show(ui, |ui| match &buffer.diagnostic {
            Some(diagnostic) => {
                ui.colored_label(theme::ERROR, diagnostic.to_string());
                is_stale |= ui.button("Back to the board's text").clicked();
            }
            None => {
                ui.horizontal(|ui| {
                    editor.queue.extend(
                        ui.button("Copy for chat")
                            .clicked()
                            .then_some(Action::CopyForChat),
                    );
                    widgets::hint(ui, "The board follows as you type.");
                });
            }
        });
    if is_stale {
        *buffer = written(document.district());
    }
    let palette = document.district().palette;
    let diagnostics = Vec::from_iter(
        buffer
            .diagnostic
            .as_ref()
            .and_then(|diagnostic| diagnostic.span.as_ref())
            .map(|span| span.bytes.clone()),
    );
    let typed = code_pane::show(
        ui,
        "District text",
        &mut buffer.text,
        &|text| colours(text, palette, legend),
        &diagnostics,
    );
    if typed.changed {
        if ui.input(|input| input.key_pressed(Key::Enter)) {
            document.history.seal();
        }
        let read = text::read(&buffer.text, &buffer.district.name, Dialect::native(legend));
        buffer.diagnostic = read
            .map(|read| document.history.adjust("Type", |district| *district = read))
            .err();
        buffer.district = Arc::clone(document.district());
    }
    editor.text.cell = typed.cursor.and_then(|cursor| {
        let rows = text::row_spans(&buffer.text, Dialect::native(legend));
        let y = rows
            .iter()
            .position(|row| row.start <= cursor && cursor <= row.end)?;
        let x = buffer.text[rows[y].clone()]
            .char_indices()
            .take_while(|(at, _)| rows[y].start + at <= cursor)
            .count()
            .checked_sub(1)?;
        Pos::new(x as i32, y as i32)
    });
}

fn colours(source: &str, palette: Palette, legend: &Legend) -> Vec<Color32> {
    let mut colours = vec![theme::DIM; source.len()];
    for (line, _) in text::lines(source, legend) {
        match line {
            Line::Blank => {}
            Line::Command(word, values) => {
                colours[byte_range(source, word).start - 1..byte_range(source, word).end]
                    .fill(theme::ACCENT);
                values
                    .into_iter()
                    .for_each(|value| colours[byte_range(source, value)].fill(theme::TEXT));
            }
            Line::Rows(rows) => {
                for (at, glyph) in rows.into_iter().flat_map(|row| {
                    row.char_indices()
                        .map(move |(at, it)| (byte_range(source, row).start + at, Glyph(it)))
                }) {
                    let colour = theme::colour(glyph_colour(glyph, palette, legend));
                    colours[at] = if glyph.0 == '#' {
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
