//! Fields for text, numbers and choices.

use std::ops::RangeInclusive;

use egui::{DragValue, Response, Slider, SliderClamping, TextEdit, Ui, vec2};

use crate::district::{Glyph, Legend, Scale, Stepped};

/// The room that a slider leaves for its field.
const FIELD: f32 = 76.0;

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

/// A field for a number on a scale, followed by its unit. Returns the new value, if it was changed.
pub fn number(ui: &mut Ui, name: &str, mut value: f64, scale: Scale, unit: &str) -> Option<f64> {
    ui.add(on_scale(DragValue::new(&mut value), scale).suffix(unit))
        .accessible_name(name)
        .changed()
        .then(|| scale.snap(value))
}

/// A field for a number that has a range and a step.
pub fn stepped<const MIN: u16, const MAX: u16, const PER: u16>(
    ui: &mut Ui,
    name: &str,
    value: &mut Stepped<MIN, MAX, PER>,
    unit: &str,
) {
    if let Some(changed) = number(
        ui,
        name,
        value.value(),
        Stepped::<MIN, MAX, PER>::SCALE,
        unit,
    ) {
        *value = Stepped::nearest(changed);
    }
}

/// A row with a slider over the usual values, and a field for any. Returns the new value, if it was changed.
pub fn slider<const MIN: u16, const MAX: u16, const PER: u16>(
    ui: &mut Ui,
    name: &str,
    value: Stepped<MIN, MAX, PER>,
    usual: RangeInclusive<f64>,
    unit: &str,
) -> Option<Stepped<MIN, MAX, PER>> {
    let controls = |ui: &mut Ui, value: &mut Stepped<MIN, MAX, PER>| {
        let mut dragged = value.value();
        ui.spacing_mut().slider_width = (ui.available_width() - FIELD).max(40.0);
        let slider = Slider::new(&mut dragged, usual)
            .clamping(SliderClamping::Never)
            .show_value(false)
            .smart_aim(false)
            .step_by(1.0 / f64::from(PER));
        if ui
            .add(slider)
            .accessible_name(format!("{name} slider"))
            .changed()
        {
            *value = Stepped::nearest(dragged);
        }
        ui.spacing_mut().interact_size.x = FIELD - ui.spacing().item_spacing.x;
        ui.spacing_mut().button_padding.x = 4.0;
        stepped(ui, name, value, unit);
    };
    edited(&value, |value| {
        super::row(ui, name, |ui| controls(ui, value));
    })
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

/// Shows controls for a copy of a value. Returns the copy if they changed it.
pub fn edited<T: Clone + PartialEq>(value: &T, controls: impl FnOnce(&mut T)) -> Option<T> {
    let mut copy = value.clone();
    controls(&mut copy);
    (copy != *value).then_some(copy)
}
