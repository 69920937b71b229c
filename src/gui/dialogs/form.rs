//! The parts that every dialog is made of.

use egui::text::CCursorRange;
use egui::{Key, TextEdit, Ui, vec2};

use crate::gui::widgets;

/// What becomes of a dialog after a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Stay,
    /// It has sent its answer.
    Done,
    Cancel,
}

/// A dialog's title, which also sets its width.
pub fn heading(ui: &mut Ui, title: &str, width: f32) {
    ui.set_width(width.min(ui.ctx().content_rect().width() - 60.0));
    ui.heading(title);
    ui.add_space(2.0);
}

/// A row of buttons, the first of them the main one. Returns whether each was pressed.
pub fn buttons<const N: usize>(ui: &mut Ui, names: [&str; N]) -> [bool; N] {
    ui.add_space(8.0);
    let row = ui.horizontal(|ui| {
        std::array::from_fn(|index| {
            let button = if index == 0 {
                widgets::primary(ui, names[index])
            } else {
                ui.button(names[index])
            };
            button.clicked()
        })
    });
    row.inner
}

/// The flow after a dialog has been answered, cancelled or neither.
pub const fn flow(is_answered: bool, is_cancelled: bool) -> Flow {
    if is_answered {
        Flow::Done
    } else if is_cancelled {
        Flow::Cancel
    } else {
        Flow::Stay
    }
}

/// The one button of a dialog that only shows something.
pub fn close_button(ui: &mut Ui) -> Flow {
    let [close] = buttons(ui, ["Close"]);
    flow(close, false)
}

/// A field that has the keyboard until something else takes it. Returns whether Enter was pressed in it.
pub fn main_field(ui: &mut Ui, name: &str, text: &mut String) -> bool {
    let mut output = TextEdit::singleline(text)
        .desired_width(f32::INFINITY)
        .margin(vec2(6.0, 4.0))
        .show(ui);
    let response = output.response.response.accessible_name(name);
    let is_entered = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    let is_unclaimed = ui.memory(|memory| memory.focused().is_none());
    if is_unclaimed && !ui.is_sizing_pass() && !ui.input(|input| input.pointer.any_down()) {
        response.request_focus();
        output
            .state
            .cursor
            .set_char_range(Some(CCursorRange::select_all(&output.galley)));
        output.state.store(ui.ctx(), response.id);
    }
    is_entered
}

/// A field for one character; typing replaces it.
pub fn glyph_field(ui: &mut Ui, name: &str, glyph: &mut char) {
    let mut text = glyph.to_string();
    if widgets::text_field(ui, name, &mut text, 28.0).changed() {
        *glyph = text.chars().find(|typed| typed != glyph).unwrap_or(*glyph);
    }
}
