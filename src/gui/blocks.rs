//! A Breaking Block level: its text beside a picture that follows each keystroke.

use egui::{
    Align2, CentralPanel, Color32, Frame, Panel, Rect, ScrollArea, StrokeKind, TextureHandle, Ui,
    vec2,
};

use super::action::Outbox;
use super::keymap::Entry;
use super::view::tag;
use super::{atlas, code_pane, icons, theme, widgets};
use crate::analysis::count;
use crate::blocks::{self, Playfield, kind};
use crate::editor::{BlocksText, Document, EditCommand, FileCommand, SessionCommand};

const MAX_LISTED: usize = 40;

/// Shows a level, and keeps what was made from its text.
#[derive(Default)]
pub struct BlocksView {
    text: BlocksText,
    field: Playfield,
    /// With its pixels to a cell.
    picture: Option<(u32, TextureHandle)>,
}

impl BlocksView {
    /// A level's file name, with a star if it is modified.
    pub fn title(level: &Document<BlocksText>) -> String {
        let name = level
            .path()
            .and_then(|path| path.file_name())
            .unwrap_or_default();
        format!(
            "{}{}",
            name.display(),
            if level.is_modified() { " *" } else { "" }
        )
    }

    /// Fills the window.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        level: &Document<BlocksText>,
        has_back_button: bool,
        out: &mut Outbox,
    ) {
        if self.text != *level.content() {
            let text = level.content().clone();
            *self = Self {
                field: Playfield::parse(&text.0),
                text,
                picture: None,
            };
        }
        Panel::top("blocks top")
            .frame(theme::panel(10, 8))
            .show(ui, |ui| {
                ui.horizontal(|ui| {
                    if has_back_button
                        && ui
                            .button(format!("{} Districts", icons::ARROW_LEFT))
                            .clicked()
                    {
                        out.send(SessionCommand::LeaveBlocks);
                    }
                    ui.heading(Self::title(level));
                    if ui
                        .button("Save")
                        .on_hover_text(Entry::of(FileCommand::Save).tooltip(ui.ctx()))
                        .clicked()
                    {
                        out.send(FileCommand::Save);
                    }
                });
            });
        let pane = Panel::left("blocks text")
            .frame(theme::panel(10, 10))
            .default_size(400.0);
        let cursor = pane.show(ui, |ui| self.text_pane(ui, out)).inner;
        let facts = Panel::right("blocks facts")
            .frame(theme::panel(12, 4))
            .resizable(false)
            .exact_size(230.0);
        facts.show(ui, |ui| {
            ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| self.facts(ui))
        });
        let middle =
            CentralPanel::default().frame(Frame::new().fill(theme::colour(blocks::BACKGROUND)));
        middle.show(ui, |ui| self.playfield(ui, cursor));
    }

    fn text_pane(&self, ui: &mut Ui, out: &mut Outbox) -> Option<usize> {
        let errors: Vec<_> = self
            .field
            .problems
            .iter()
            .map(|problem| problem.bytes.clone())
            .collect();
        let mut text = self.text.0.to_string();
        let typed = code_pane::show(ui, "Level text", &mut text, &colours, &errors);
        if typed.changed {
            out.send(EditCommand::Type(text));
        }
        typed.cursor
    }

    fn playfield(&mut self, ui: &Ui, cursor: Option<usize>) {
        let area = ui.max_rect();
        let scale = ui.pixels_per_point();
        let cells = vec2(
            self.field.width as f32 + 2.0,
            self.field.height as f32 + 2.0,
        );
        let fitting = (area.size() / cells).min_elem();
        let pixels = (fitting.min(48.0) * scale).max(1.0) as u32;
        self.picture.take_if(|(drawn, _)| *drawn != pixels);
        let draw = || {
            (
                pixels,
                atlas::texture(ui.ctx(), &blocks::picture(&self.field, pixels)),
            )
        };
        let (_, texture) = self.picture.get_or_insert_with(draw);
        let cell = (pixels as f32 / scale).min(fitting);
        let corner = ((area.center() - cells * cell / 2.0) * scale).round() / scale;
        egui::Image::new(&*texture).paint_at(ui, Rect::from_min_size(corner, cells * cell));
        let top_left = |x: usize, y: usize| corner + vec2(x as f32 + 1.0, y as f32 + 1.0) * cell;
        for anchor in &self.field.anchors {
            let place = top_left(anchor.x, anchor.y) + vec2(4.0, 2.0);
            tag(
                ui.painter(),
                place,
                Align2::LEFT_BOTTOM,
                &anchor.name,
                Color32::WHITE,
            );
        }
        if let Some(block) = cursor.and_then(|cursor| self.field.block_at(&self.text.0, cursor)) {
            let rect = Rect::from_min_size(
                top_left(block.x, block.y),
                vec2(block.width as f32, block.height as f32) * cell,
            );
            ui.painter()
                .rect_stroke(rect, 4.0, (2.5, Color32::WHITE), StrokeKind::Outside);
        }
    }

    fn facts(&self, ui: &mut Ui) {
        let field = &self.field;
        let problems = field.problems.iter().map(|it| {
            (
                format!("Line {}, column {}: {}", it.line, it.column, it.message),
                theme::ERROR,
            )
        });
        list(ui, "Problems", problems);
        let counts = field.counts().into_iter().map(|(glyph, blocks)| {
            let (name, colour) = kind(glyph);
            (
                format!("{blocks} × {name}  ({glyph})"),
                theme::colour(colour),
            )
        });
        list(ui, &count(field.blocks.len(), "block"), counts);
        let objects = field
            .objects
            .iter()
            .map(|it| (format!("{} at {}, {}", it.name, it.x, it.y), theme::TEXT));
        list(ui, "Objects", objects);
        let anchors = field.anchors.iter().map(|anchor| {
            let tied = field
                .blocks
                .iter()
                .filter(|block| block.anchor.as_ref() == Some(&anchor.name));
            (
                format!("{}: {} blocks", anchor.name, tied.count()),
                theme::TEXT,
            )
        });
        list(ui, "Anchored groups", anchors);
        list(
            ui,
            "Other commands",
            field
                .other_commands
                .iter()
                .map(|command| (command.clone(), theme::DIM)),
        );
    }
}

/// A section of coloured lines, unless there are none.
fn list(ui: &mut Ui, title: &str, lines: impl Iterator<Item = (String, Color32)>) {
    for (index, (line, colour)) in lines.take(MAX_LISTED).enumerate() {
        if index == 0 {
            widgets::section(ui, title);
        }
        ui.colored_label(colour, line);
    }
}

fn colours(text: &str) -> Vec<Color32> {
    let mut colours = Vec::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        for glyph in line.chars() {
            let colour = if line.starts_with('#') {
                theme::ACCENT
            } else {
                theme::colour(kind(glyph).1)
            };
            colours.extend(std::iter::repeat_n(colour, glyph.len_utf8()));
        }
    }
    colours
}
