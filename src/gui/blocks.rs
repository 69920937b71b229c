//! A Breaking Block level: its text beside a picture that follows each keystroke.

use std::path::{Path, PathBuf};

use egui::{
    CentralPanel, Color32, Frame, Id, Key, Modal, Modifiers, Panel, Rect, RichText, ScrollArea,
    StrokeKind, TextureHandle, Ui, vec2,
};

use super::safety::Watcher;
use super::{atlas, code_pane, icons, theme, widgets};
use crate::blocks::{self, Playfield, kind};
use crate::format::FileError;
use crate::format::disk::{self, TextFile};

const MAX_LISTED: usize = 40;

pub struct Preview {
    path: PathBuf,
    /// As it was last read or written.
    file: TextFile,
    /// Started with the first frame.
    watcher: Option<Watcher>,
    /// The pane types only line feeds, so a file with CRLF throughout is shown without its CRs.
    is_crlf: bool,
    text: String,
    field: Playfield,
    /// With its pixels to a cell.
    picture: Option<(u32, TextureHandle)>,
    cursor: Option<usize>,
    error: Option<String>,
    may_overwrite: bool,
    is_asking: bool,
}

impl Preview {
    /// A file that does not exist yet starts empty.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let file = if path.exists() {
            disk::read(path)?
        } else {
            TextFile::default()
        };
        let plain = file.text.replace("\r\n", "\n");
        let is_crlf = plain != file.text && plain.replace('\n', "\r\n") == file.text;
        let text = if is_crlf { plain } else { file.text.clone() };
        let (path, field) = (path.to_owned(), Playfield::parse(&text));
        Ok(Self {
            path,
            file,
            watcher: None,
            is_crlf,
            text,
            field,
            picture: None,
            cursor: None,
            error: None,
            may_overwrite: false,
            is_asking: false,
        })
    }

    fn typed(&self) -> TextFile {
        TextFile {
            text: if self.is_crlf {
                self.text.replace('\n', "\r\n")
            } else {
                self.text.clone()
            },
            encoding: self.file.encoding,
        }
    }

    fn is_modified(&self) -> bool {
        self.typed() != self.file
    }

    /// Asks about unsaved text, if there is any.
    pub fn holds_back(&mut self) -> bool {
        self.is_asking = self.is_modified();
        self.is_asking
    }

    /// Leaves unsaved text beside the file, when the program ends with no chance to ask.
    pub fn rescue(&self) {
        if self.is_modified() {
            _ = self
                .typed()
                .save(&self.path.with_added_extension("unsaved"));
        }
    }

    fn save(&mut self) -> bool {
        if !self.may_overwrite && disk::read(&self.path).is_ok_and(|now| now != self.file) {
            (self.error, self.may_overwrite) = (
                Some("The file has changed on disk. Save again to overwrite it.".into()),
                true,
            );
            return false;
        }
        self.error = self
            .typed()
            .save(&self.path)
            .err()
            .map(|error| error.to_string());
        if self.error.is_none() {
            (self.file, self.may_overwrite) = (self.typed(), false);
        }
        self.error.is_none()
    }

    /// With nothing unsaved here, the picture follows what another editor saves.
    fn follow_file(&mut self, ctx: &egui::Context) {
        if self.is_modified() {
            return;
        }
        let watcher = self.watcher.get_or_insert_with(|| Watcher::start(ctx));
        if watcher.has_news(vec![self.path.clone()])
            && self.path.exists()
            && let Ok(fresh) = Self::open(&self.path)
            && fresh.file != self.file
        {
            *self = Self {
                watcher: self.watcher.take(),
                ..fresh
            };
        }
    }

    /// Returns whether it should close.
    pub fn show(&mut self, ui: &mut Ui, has_back_button: bool) -> bool {
        self.follow_file(ui.ctx());
        let mut closes = false;
        Panel::top("blocks top")
            .frame(theme::panel(10, 8))
            .show(ui, |ui| {
                ui.horizontal(|ui| {
                    closes = has_back_button
                        && ui
                            .button(format!("{} Districts", icons::ARROW_LEFT))
                            .clicked()
                        && !self.holds_back();
                    ui.heading(format!(
                        "{}{}",
                        self.path.file_name().unwrap_or_default().display(),
                        if self.is_modified() { " *" } else { "" }
                    ));
                    if ui.button("Save").on_hover_text("Ctrl+S").clicked()
                        | ui.input_mut(|it| it.consume_key(Modifiers::COMMAND, Key::S))
                    {
                        self.save();
                    }
                    ui.colored_label(theme::ERROR, self.error.as_deref().unwrap_or_default());
                });
            });
        Panel::left("blocks text")
            .frame(theme::panel(10, 10))
            .default_size(400.0)
            .show(ui, |ui| {
                let diagnostics: Vec<_> = self
                    .field
                    .problems
                    .iter()
                    .map(|problem| problem.bytes.clone())
                    .collect();
                let typed =
                    code_pane::show(ui, "Level text", &mut self.text, &colours, &diagnostics);
                self.cursor = typed.cursor;
                if typed.changed {
                    (self.field, self.picture) = (Playfield::parse(&self.text), None);
                }
            });
        let facts = Panel::right("blocks facts")
            .frame(theme::panel(12, 4))
            .resizable(false)
            .exact_size(230.0);
        facts.show(ui, |ui| {
            ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| self.facts(ui))
        });
        CentralPanel::default()
            .frame(Frame::new().fill(theme::colour(blocks::BACKGROUND)))
            .show(ui, |ui| self.playfield(ui));
        closes || (self.is_asking && self.confirm_close(ui))
    }

    fn confirm_close(&mut self, ui: &Ui) -> bool {
        let question = |ui: &mut Ui| {
            ui.heading("Save the level?");
            let buttons = |ui: &mut Ui| {
                [
                    widgets::primary(ui, "Save and close"),
                    ui.button("Discard"),
                    ui.button("Cancel"),
                ]
                .map(|it| it.clicked())
            };
            ui.horizontal(buttons).inner
        };
        let [save, discard, cancel] = Modal::new(Id::unique("unsaved level"))
            .show(ui.ctx(), question)
            .inner;
        self.is_asking = !(save || discard || cancel);
        if discard {
            self.file = self.typed();
        }
        discard || (save && self.save())
    }

    fn playfield(&mut self, ui: &Ui) {
        let (area, scale) = (ui.max_rect(), ui.pixels_per_point());
        let cells = vec2(
            self.field.width as f32 + 2.0,
            self.field.height as f32 + 2.0,
        );
        let pixels = ((area.size() / cells).min_elem().min(48.0) * scale).max(1.0) as u32;
        self.picture.take_if(|(drawn, _)| *drawn != pixels);
        let (_, texture) = self.picture.get_or_insert_with(|| {
            (
                pixels,
                atlas::texture(ui.ctx(), &blocks::picture(&self.field, pixels)),
            )
        });
        let cell = (pixels as f32 / scale).min((area.size() / cells).min_elem());
        let corner = ((area.center() - cells * cell / 2.0) * scale).round() / scale;
        egui::Image::new(&*texture).paint_at(ui, Rect::from_min_size(corner, cells * cell));
        let rect = |x: usize, y: usize, width: usize, height: usize| {
            Rect::from_min_size(
                corner + vec2(x as f32 + 1.0, y as f32 + 1.0) * cell,
                vec2(width as f32, height as f32) * cell,
            )
        };
        for anchor in &self.field.anchors {
            let place = rect(anchor.x, anchor.y, 1, 1).left_top() + vec2(4.0, 2.0);
            super::board::tag(
                ui.painter(),
                place,
                egui::Align2::LEFT_BOTTOM,
                &anchor.name,
                Color32::WHITE,
            );
        }
        if let Some(block) = self
            .cursor
            .and_then(|cursor| self.field.block_at(&self.text, cursor))
        {
            ui.painter().rect_stroke(
                rect(block.x, block.y, block.width, block.height),
                4.0,
                (2.5, Color32::WHITE),
                StrokeKind::Outside,
            );
        }
    }

    fn facts(&self, ui: &mut Ui) {
        let field = &self.field;
        let mut list = |title: &str, lines: &mut dyn Iterator<Item = (String, Color32)>| {
            for (index, (line, colour)) in lines.take(MAX_LISTED).enumerate() {
                if index == 0 {
                    widgets::section(ui, title);
                }
                ui.label(RichText::new(line).color(colour));
            }
        };
        list(
            "Problems",
            &mut field.problems.iter().map(|it| {
                (
                    format!("Line {}, column {}: {}", it.line, it.column, it.message),
                    theme::ERROR,
                )
            }),
        );
        let count = |(glyph, blocks)| {
            (
                format!("{blocks} × {}  ({glyph})", kind(glyph).0),
                theme::colour(kind(glyph).1),
            )
        };
        list(
            &crate::analysis::count(field.blocks.len(), "block"),
            &mut field.counts().into_iter().map(count),
        );
        list(
            "Objects",
            &mut field
                .objects
                .iter()
                .map(|it| (format!("{} at {}, {}", it.name, it.x, it.y), theme::TEXT)),
        );
        let tied = |name| {
            field
                .blocks
                .iter()
                .filter(|block| block.anchor.as_ref() == Some(name))
                .count()
        };
        list(
            "Anchored groups",
            &mut field.anchors.iter().map(|it| {
                (
                    format!("{}: {} blocks", it.name, tied(&it.name)),
                    theme::TEXT,
                )
            }),
        );
        list(
            "Other commands",
            &mut field
                .other_commands
                .iter()
                .map(|command| (command.clone(), theme::DIM)),
        );
    }
}

fn colours(text: &str) -> Vec<Color32> {
    let line_colours = |line: &str| -> Vec<Color32> {
        let colour = |glyph| {
            if line.starts_with('#') {
                theme::ACCENT
            } else {
                theme::colour(kind(glyph).1)
            }
        };
        line.chars()
            .flat_map(|glyph| std::iter::repeat_n(colour(glyph), glyph.len_utf8()))
            .collect()
    };
    text.split_inclusive('\n').flat_map(line_colours).collect()
}

/// `burrow blocks FILE`.
pub struct BlocksWindow(Preview);

impl BlocksWindow {
    pub fn open(path: &Path) -> Result<Self, FileError> {
        Preview::open(path).map(Self)
    }

    /// Makes it ready to be shown in `ctx`.
    pub fn themed(self, ctx: &egui::Context) -> Self {
        theme::install(ctx);
        self
    }

    pub const fn playfield(&self) -> &Playfield {
        &self.0.field
    }
}

impl eframe::App for BlocksWindow {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        if ui.input(|input| input.viewport().close_requested()) && self.0.holds_back() {
            ui.ctx()
                .send_viewport_cmd(egui::ViewportCommand::CancelClose);
        }
        if self.0.show(ui, false) {
            ui.ctx().send_viewport_cmd(egui::ViewportCommand::Close);
        }
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.0.rescue();
    }
}
