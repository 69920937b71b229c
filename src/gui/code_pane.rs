//! A monospaced text editor with coloured characters and underlined errors.

use std::ops::Range;

use egui::text::{LayoutJob, TextFormat};
use egui::{Color32, FontId, Frame, ScrollArea, Stroke, TextBuffer, TextEdit, Ui};

use super::theme;

/// What happened in the pane during a frame.
pub struct Typed {
    pub changed: bool,
    /// In bytes, while the pane has the keyboard.
    pub cursor: Option<usize>,
}

/// Shows the pane. `colours` gives the colour of each byte of a text.
pub fn show(
    ui: &mut Ui,
    name: &str,
    text: &mut String,
    colours: &dyn Fn(&str) -> Vec<Color32>,
    errors: &[Range<usize>],
) -> Typed {
    let mut layouter = |ui: &Ui, buffer: &dyn TextBuffer, _| {
        let text = buffer.as_str();
        let mut job = LayoutJob::default();
        let colours = colours(text);
        let mut is_faulty = vec![false; text.len()];
        for error in errors {
            let end = error.end.max(error.start + 1).min(text.len());
            is_faulty[error.start.min(end)..end].fill(true);
        }
        for (at, character) in text.char_indices() {
            let mut format = TextFormat::simple(FontId::monospace(14.0), colours[at]);
            if is_faulty[at] {
                format.underline = Stroke::new(2.0, theme::ERROR);
                format.background = theme::ERROR.gamma_multiply(0.25);
            }
            job.append(character.encode_utf8(&mut [0; 4]), 0.0, format);
        }
        ui.fonts_mut(|fonts| fonts.layout_job(job))
    };
    let pane = |ui: &mut Ui| {
        let editor = TextEdit::multiline(text)
            .font(FontId::monospace(14.0))
            .frame(Frame::NONE)
            .layouter(&mut layouter);
        editor
            .desired_width(f32::INFINITY)
            .min_size(ui.available_size())
            .show(ui)
    };
    let frame = Frame::new()
        .fill(theme::VOID)
        .corner_radius(6)
        .inner_margin(8);
    let output = frame
        .show(ui, |ui| {
            ScrollArea::both()
                .id_salt(name)
                .auto_shrink(false)
                .show(ui, pane)
                .inner
        })
        .inner;
    let response = output.response.response.accessible_name(name);
    let cursor = output
        .cursor_range
        .filter(|_| response.has_focus())
        .map(|range| range.primary.index.0);
    Typed {
        changed: response.changed(),
        cursor: cursor.map(|chars| {
            text.char_indices()
                .nth(chars)
                .map_or(text.len(), |(at, _)| at)
        }),
    }
}
