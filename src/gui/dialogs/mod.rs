//! The questions that the editor asks, one at a time.

mod commands;
mod generate;
mod glyphs;
mod path;
mod phone;
mod profile;
mod questions;
mod rules;
mod shortcuts;

use egui::{Context, Id, Modal, ScrollArea, Ui};
pub use glyphs::GlyphTable;
pub use path::{PathDialog, Purpose};

use super::atlas::Atlas;
use super::files::CloseReason;
use super::{Editor, theme, widgets};
use crate::district::Glyph;
use crate::editor::{DocumentId, Orphan};

pub enum Dialog {
    Path(PathDialog),
    Unsaved(CloseReason),
    Conflict(DocumentId),
    Recover(Vec<Orphan>),
    Rename(String),
    Replace(Glyph, Glyph),
    Commands(commands::Search),
    Shortcuts,
    Generate(generate::Generator),
    Phone(Atlas),
    Glyphs(GlyphTable),
    Profile(profile::Form),
    Rules(rules::Form),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Flow {
    Stay,
    Close,
}

pub fn show(ctx: &Context, editor: &mut Editor) {
    let Some(mut dialog) = editor.dialog.take() else {
        return;
    };
    let id = Id::unique(std::mem::discriminant(&dialog));
    let content = |ui: &mut Ui| match &mut dialog {
        Dialog::Path(dialog) => dialog.show(ui, editor),
        Dialog::Unsaved(reason) => questions::unsaved(ui, editor, reason),
        Dialog::Conflict(id) => questions::conflict(ui, editor, *id),
        Dialog::Recover(orphans) => questions::recover(ui, editor, orphans),
        Dialog::Rename(name) => questions::rename(ui, editor, name),
        Dialog::Replace(from, to) => questions::replace(ui, editor, from, to),
        Dialog::Commands(search) => search.show(ui, editor),
        Dialog::Shortcuts => shortcuts::show(ui),
        Dialog::Generate(generator) => generator.show(ui, editor),
        Dialog::Phone(atlas) => phone::show(ui, editor, atlas),
        Dialog::Glyphs(table) => table.show(ui, editor),
        Dialog::Profile(form) => form.show(ui, editor),
        Dialog::Rules(form) => form.show(ui, editor),
    };
    let height = ctx.content_rect().height() - 56.0;
    let modal = Modal::new(id)
        .frame(egui::Frame::window(&ctx.global_style()).inner_margin(16))
        .backdrop_color(theme::VOID.gamma_multiply(0.7));
    let response = modal.show(ctx, |ui| {
        ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .show(ui, content)
            .inner
    });
    // A stray click beside a form must not throw away what was entered in it.
    let is_light = matches!(
        dialog,
        Dialog::Commands(_) | Dialog::Shortcuts | Dialog::Phone(_)
    );
    let is_dismissed =
        response.should_close() && (is_light || !response.backdrop_response.clicked());
    if response.inner == Flow::Stay && !is_dismissed {
        editor.dialog.get_or_insert(dialog);
    } else {
        ctx.memory_mut(|memory| memory.stop_text_input());
        ctx.request_repaint();
    }
}

fn heading(ui: &mut Ui, title: &str, width: f32) {
    ui.set_width(width.min(ui.ctx().content_rect().width() - 60.0));
    ui.heading(title);
    ui.add_space(2.0);
}

/// A row of buttons, the first of them the main one. Returns which was pressed.
fn buttons<const N: usize>(ui: &mut Ui, names: [&str; N]) -> Option<usize> {
    ui.add_space(8.0);
    let row = |ui: &mut Ui| {
        let button = |(index, name): (usize, &str)| {
            if index == 0 {
                widgets::primary(ui, name)
            } else {
                ui.button(name)
            }
            .clicked()
        };
        names
            .into_iter()
            .enumerate()
            .map(button)
            .collect::<Vec<_>>()
    };
    ui.horizontal(row)
        .inner
        .iter()
        .position(|&is_clicked| is_clicked)
}

/// A field that has the keyboard until something else takes it. Returns whether Enter was pressed in it.
fn main_field(ui: &mut Ui, name: &str, text: &mut String) -> bool {
    let mut output = egui::TextEdit::singleline(text)
        .desired_width(f32::INFINITY)
        .margin(egui::vec2(6.0, 4.0))
        .show(ui);
    let response = output.response.response.accessible_name(name);
    let is_entered = response.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
    if ui.memory(|memory| memory.focused().is_none())
        && !ui.is_sizing_pass()
        && !ui.input(|input| input.pointer.any_down())
    {
        response.request_focus();
        output
            .state
            .cursor
            .set_char_range(Some(egui::text::CCursorRange::select_all(&output.galley)));
        output.state.store(ui.ctx(), response.id);
    }
    is_entered
}
