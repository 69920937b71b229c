//! The small controls that the panels share.

use std::ops::RangeInclusive;
use std::path::Path;

use egui::accesskit::Role;
use egui::{
    Align, Button, Color32, DragValue, Frame, Layout, Margin, Response, RichText, Sense, Slider,
    SliderClamping, TextEdit, Ui, UiBuilder, WidgetInfo, vec2,
};

use super::{icons, theme};
use crate::analysis::{HazardRun, Passage, Progress, Severity, Verdict};
use crate::district::{Glyph, Legend, Rgb, Scale, Stepped};
use crate::editor::Latest;

/// A small heading.
pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(5.0);
    ui.label(
        RichText::new(title.to_uppercase())
            .size(11.0)
            .color(theme::DIM)
            .extra_letter_spacing(1.0),
    );
}

/// A line of advice, in small dim letters.
pub fn hint(ui: &mut Ui, text: impl Into<String>) {
    ui.add(egui::Label::new(RichText::new(text).size(12.5).color(theme::DIM)).wrap());
}

/// A caption in a column of its own, and what it names.
pub fn row<T>(ui: &mut Ui, caption: &str, content: impl FnOnce(&mut Ui) -> T) -> T {
    let line = |ui: &mut Ui| {
        cell(ui, 82.0, caption);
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

/// The last part of a document's path.
pub fn file_name(path: Option<&Path>) -> String {
    path.and_then(Path::file_name)
        .map_or("No file yet".into(), |name| name.display().to_string())
}

/// The main button of a dialog or a card.
pub fn primary(ui: &mut Ui, text: &str) -> Response {
    ui.add(Button::new(RichText::new(text).color(theme::VOID)).fill(theme::ACCENT))
}

/// A field for one line of text.
pub fn text_field(ui: &mut Ui, name: &str, text: &mut String, width: f32) -> Response {
    ui.add(
        TextEdit::singleline(text)
            .desired_width(width)
            .margin(vec2(6.0, 3.0)),
    )
    .accessible_name(name)
}

/// A number's field, with the range, the step and the decimals of a scale.
pub fn on_scale(field: DragValue<'_>, scale: Scale) -> DragValue<'_> {
    field
        .range(scale.range())
        .clamp_existing_to_range(false)
        .speed(scale.value(1) / 4.0)
        .fixed_decimals(scale.decimals())
}

/// A field for a number on a scale. Returns the new value, if it was changed.
pub fn number(ui: &mut Ui, name: &str, mut value: f64, scale: Scale) -> Option<f64> {
    ui.add(on_scale(DragValue::new(&mut value), scale))
        .accessible_name(name)
        .changed()
        .then(|| scale.snap(value))
}

/// A field for a number that has a range and a step.
pub fn stepped<const MIN: u16, const MAX: u16, const PER: u16>(
    ui: &mut Ui,
    name: &str,
    value: &mut Stepped<MIN, MAX, PER>,
) {
    if let Some(changed) = number(ui, name, value.value(), Stepped::<MIN, MAX, PER>::SCALE) {
        *value = Stepped::nearest(changed);
    }
}

/// A slider over the usual values, and a field for any. Returns the slider's response.
pub fn slider<const MIN: u16, const MAX: u16, const PER: u16>(
    ui: &mut Ui,
    name: &str,
    value: &mut Stepped<MIN, MAX, PER>,
    usual: RangeInclusive<f64>,
) -> Response {
    let mut dragged = value.value();
    ui.spacing_mut().slider_width = (ui.available_width() - 58.0).max(40.0);
    let slider = Slider::new(&mut dragged, usual)
        .clamping(SliderClamping::Never)
        .show_value(false)
        .smart_aim(false);
    let response = ui
        .add(slider.step_by(1.0 / f64::from(PER)))
        .accessible_name(format!("{name} slider"));
    if response.changed() {
        *value = Stepped::nearest(dragged);
    }
    stepped(ui, name, value);
    response
}

/// A swatch that opens a colour picker.
pub fn colour_button(ui: &mut Ui, name: &str, colour: &mut Rgb) {
    ui.color_edit_button_srgb(&mut colour.0)
        .accessible_name(name)
        .on_hover_text(format!("{name}: {colour}"));
}

/// A drop-down list.
pub fn choice<T: Copy + PartialEq>(
    ui: &mut Ui,
    name: &str,
    width: f32,
    value: &mut T,
    options: impl Iterator<Item = T>,
    text: impl Fn(T) -> String,
) {
    let list = egui::ComboBox::from_id_salt(name)
        .width(width)
        .height(360.0)
        .selected_text(text(*value));
    let items = |ui: &mut Ui| {
        for option in options {
            ui.selectable_value(value, option, text(option));
        }
    };
    list.show_ui(ui, items).response.accessible_name(name);
}

/// A drop-down list of every tile.
pub fn tile_choice(ui: &mut Ui, name: &str, glyph: &mut Glyph, legend: &Legend) {
    choice(ui, name, 128.0, glyph, legend.glyphs(), |glyph| {
        format!("{glyph}  {}", legend.name(glyph))
    });
}

/// A progress bar with a button to cancel. Returns whether that was pressed.
pub fn progress(ui: &mut Ui, progress: &Progress) -> bool {
    let (done, total) = progress.runs();
    progress_bar(ui, done as f32 / total.max(1) as f32)
}

/// Like [`progress`], for a share from 0 to 1.
pub fn progress_bar(ui: &mut Ui, share: f32) -> bool {
    let line = |ui: &mut Ui| {
        thin_bar(ui, share, ui.available_width() - 36.0);
        tool(ui, icons::X, "Cancel")
    };
    ui.horizontal(line).inner
}

/// A few words and a bar, for work that ends by itself when it is no longer looked at.
pub fn working(ui: &mut Ui, text: &str, share: f32) {
    ui.horizontal(|ui| {
        ui.weak(text);
        thin_bar(ui, share, ui.available_width());
    });
}

fn thin_bar(ui: &mut Ui, share: f32, width: f32) {
    ui.ctx().request_repaint_after_secs(0.1);
    let bar = egui::ProgressBar::new(share)
        .desired_height(6.0)
        .fill(theme::ACCENT);
    ui.add(bar.desired_width(width));
}

/// The icon and colour of a problem's severity.
pub const fn severity_look(severity: Severity) -> (&'static str, Color32) {
    match severity {
        Severity::Error => (icons::X_CIRCLE, theme::ERROR),
        Severity::Warning => (icons::WARNING, theme::WARNING),
    }
}

/// A verdict in a few coloured words, given with its count of errors. `None` is one that is still to come.
pub fn verdict(checked: Option<(&Verdict, usize)>) -> RichText {
    let (icon, text, colour) = match checked {
        None => (icons::HOURGLASS, "Checking…", theme::DIM),
        Some((Verdict::Pending, _)) => (icons::HOURGLASS, "Trying the enemies…", theme::TEXT),
        Some((Verdict::Winnable(_), 0)) => (icons::CHECK_CIRCLE, "Winnable", theme::GOOD),
        Some((Verdict::Winnable(_), _)) => {
            (icons::WARNING, "Winnable, with errors", theme::WARNING)
        }
        Some((Verdict::NoWinFound, _)) => (icons::WARNING, "No win found", theme::WARNING),
        Some((Verdict::Unwinnable, _)) => (icons::X_CIRCLE, "Not winnable", theme::ERROR),
        Some((Verdict::Undecided, _)) => (icons::QUESTION, "Undecided", theme::WARNING),
    };
    RichText::new(format!("{icon} {text}")).color(colour)
}

/// The gaps for crossing a run, with an arrow for each way if they differ.
pub fn gaps(run: &HazardRun) -> String {
    match &run.passages {
        Some([there, back]) if there.gap != back.gap => {
            format!("{}    {}", one_way(there), one_way(back))
        }
        _ => run.to_string(),
    }
}

fn one_way(passage: &Passage) -> String {
    let across = passage.to.x() - passage.from.x();
    let down = passage.to.y() - passage.from.y();
    let arrow = match (across.abs() >= down.abs(), across > 0, down > 0) {
        (true, true, _) => icons::ARROW_RIGHT,
        (true, false, _) => icons::ARROW_LEFT,
        (false, _, true) => icons::ARROW_DOWN,
        (false, _, false) => icons::ARROW_UP,
    };
    format!("{arrow} {}", passage.gap)
}

/// A share from 0 to 1, in whole per cent.
pub fn percent(share: f64) -> String {
    format!("{:.0} %", 100.0 * share)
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

/// Shows a background result. One that was made from an earlier state is faded, and takes no clicks.
pub fn latest<T>(ui: &mut Ui, latest: Latest<T>, show: impl FnOnce(&mut Ui, T)) {
    let is_outdated = matches!(latest, Latest::Outdated(_));
    let Some(result) = latest.even_if_outdated() else {
        return;
    };
    ui.scope(|ui| {
        if is_outdated {
            ui.disable();
            ui.set_opacity(theme::OUTDATED);
        }
        show(ui, result);
    });
}

/// Shows controls for a copy of a value. Returns the copy if they changed it.
pub fn edited<T: Clone + PartialEq>(value: &T, controls: impl FnOnce(&mut T)) -> Option<T> {
    let mut copy = value.clone();
    controls(&mut copy);
    (copy != *value).then_some(copy)
}

/// A chart that is only to be looked at.
pub fn plot(name: &str, height: f32) -> egui_plot::Plot<'_> {
    let plot = egui_plot::Plot::new(name)
        .height(height)
        .show_background(false)
        .show_grid([false, true]);
    plot.allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .show_x(false)
        .show_y(false)
}
