//! The small controls that the panels share.

mod colour;
mod fields;
mod results;
mod switches;

use std::path::Path;

use egui::accesskit::Role;
use egui::{
    Align, Button, Color32, Frame, Layout, Margin, Response, RichText, Sense, Ui, UiBuilder,
    WidgetInfo, vec2,
};

pub use self::colour::colour_button;
pub use self::fields::*;
pub use self::results::*;
pub use self::switches::{segmented, switch};
use super::theme;

/// The width of the captions in a form.
pub const CAPTION: f32 = 82.0;

/// From this many points of width, a panel has room for two columns.
pub const TWO_COLUMNS: f32 = 630.0;

/// The text of a small heading.
pub fn heading(title: &str) -> RichText {
    RichText::new(title.to_uppercase())
        .size(11.0)
        .color(theme::DIM)
        .extra_letter_spacing(1.0)
}

/// A small heading, on a line of its own.
pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(5.0);
    ui.label(heading(title));
}

/// A line of advice, in small dim letters.
pub fn hint(ui: &mut Ui, text: impl Into<String>) {
    ui.add(egui::Label::new(RichText::new(text).size(12.5).color(theme::DIM)).wrap());
}

/// A caption in a column of its own, and what it names.
pub fn row<T>(ui: &mut Ui, caption: &str, content: impl FnOnce(&mut Ui) -> T) -> T {
    let line = |ui: &mut Ui| {
        cell(ui, CAPTION, caption);
        content(ui)
    };
    ui.horizontal(line).inner
}

/// A label of a fixed width.
pub fn cell(ui: &mut Ui, width: f32, text: impl Into<egui::WidgetText>) -> Response {
    let label = |ui: &mut Ui| {
        ui.set_min_width(width);
        ui.add(egui::Label::new(text).truncate())
    };
    ui.allocate_ui_with_layout(
        vec2(width, 20.0),
        Layout::left_to_right(Align::Center),
        label,
    )
    .inner
}

/// Two columns of the same width, with a line between them.
pub fn side_by_side(ui: &mut Ui, content: impl FnOnce(&mut Ui, &mut Ui)) {
    const GUTTER: f32 = 14.0;
    let whole = ui.available_rect_before_wrap();
    let middle = whole.center().x.round();
    ui.painter()
        .vline(middle, whole.y_range(), (1.0, theme::LINE));
    let mut column = |name, rect| ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect));
    let mut left = column("left", whole.with_max_x(middle - GUTTER));
    let mut right = column("right", whole.with_min_x(middle + GUTTER));
    content(&mut left, &mut right);
}

/// Content that scrolls if it is taller than the room that is left.
pub fn scrolled<T>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> T) -> T {
    egui::ScrollArea::vertical()
        .auto_shrink(false)
        .show(ui, content)
        .inner
}

/// Lays widgets out from the right.
pub fn at_right<T>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> T) -> T {
    ui.with_layout(Layout::right_to_left(Align::Center), content)
        .inner
}

/// A button that shows only an icon, lit while it `is_on`.
pub fn icon_button(ui: &mut Ui, icon: &str, name: &str, is_on: bool) -> Response {
    let button =
        Button::selectable(is_on, RichText::new(icon).size(17.0)).min_size(vec2(28.0, 26.0));
    let add = |ui: &mut Ui| {
        ui.spacing_mut().button_padding = vec2(5.0, 2.0);
        ui.add(button)
    };
    ui.scope(add).inner.accessible_name(name)
}

/// An icon button whose tooltip is its name.
pub fn tool(ui: &mut Ui, icon: &str, name: &str) -> bool {
    icon_button(ui, icon, name, false)
        .on_hover_text(name)
        .clicked()
}

/// A button with an icon and a name. Returns whether it was clicked.
pub fn labelled(ui: &mut Ui, icon: &str, name: &str) -> bool {
    ui.button(format!("{icon} {name}"))
        .accessible_name(name)
        .clicked()
}

/// The name of Ctrl, or of the key that stands for it on this system.
pub fn command_key(ctx: &egui::Context) -> &'static str {
    if ctx.os().is_mac() { "Cmd" } else { "Ctrl" }
}

/// The last part of a document's path.
pub fn file_name(path: Option<&Path>) -> String {
    path.and_then(Path::file_name)
        .map_or("No file yet".into(), |name| name.display().to_string())
}

/// The main button of a dialog or a card.
pub fn primary(ui: &mut Ui, text: &str) -> Response {
    ui.add(Button::new(RichText::new(text).color(theme::VOID)).fill(theme::ACCENT))
}

/// A line of a list that lights up as a whole. A control inside it takes its own clicks.
pub fn list_item(
    ui: &mut Ui,
    name: &str,
    is_chosen: bool,
    sense: Sense,
    content: impl FnOnce(&mut Ui),
) -> Response {
    let item = |ui: &mut Ui| {
        let is_lit = is_chosen || is_pointed(&ui.response());
        let fill = if is_lit {
            theme::CHOSEN.gamma_multiply(0.6)
        } else {
            Color32::TRANSPARENT
        };
        let frame = Frame::new()
            .fill(fill)
            .corner_radius(5)
            .inner_margin(Margin::symmetric(6, 3));
        frame.show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.spacing_mut().interact_size.y = 18.0;
            content(ui);
        });
    };
    let response = ui
        .scope_builder(UiBuilder::new().sense(sense), item)
        .response;
    let role = if sense.senses_click() {
        Role::Button
    } else {
        Role::ListItem
    };
    response.widget_info(|| WidgetInfo::labeled(role, response.enabled(), name));
    response
}

/// Whether the pointer or the keyboard is on a widget that is enabled.
pub fn is_pointed(response: &Response) -> bool {
    response.enabled() && (response.contains_pointer() || response.has_focus())
}
