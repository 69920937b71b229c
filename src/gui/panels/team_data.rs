//! Notes, properties and objects: the team's own, which the simulation ignores.

use std::collections::BTreeMap;

use egui::{DragValue, TextEdit, Ui};

use crate::district::{CENTRE, Object};
use crate::gui::{Editor, icons, widgets};

/// The Text tab edits any number.
const MAX_ROWS: usize = 100;

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    widgets::section(ui, "Notes");
    editor.adjust("Notes", |it| {
        _ = ui
            .add(
                TextEdit::multiline(&mut it.notes)
                    .desired_rows(2)
                    .desired_width(f32::INFINITY),
            )
            .accessible_name("Notes")
    });
    widgets::section(ui, "Properties");
    editor.adjust("Properties", |district| {
        properties(ui, &mut district.properties)
    });
    widgets::section(ui, "Objects");
    editor.adjust("Objects", |district| objects(ui, &mut district.objects));
}

fn properties(ui: &mut Ui, properties: &mut BTreeMap<String, String>) {
    let mut removed = None;
    for (key, value) in properties.iter_mut().take(MAX_ROWS) {
        widgets::row(ui, key, |ui| {
            widgets::text_field(
                ui,
                &format!("Value of {key}"),
                value,
                ui.available_width() - 50.0,
            );
            removed = removed
                .take()
                .or(widgets::tool(ui, icons::TRASH, &format!("Remove {key}")).then(|| key.clone()));
        });
    }
    removed.and_then(|key| properties.remove(&key));
    let id = ui.scope_id().with("new key");
    let mut key: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    widgets::row(ui, "New key", |ui| {
        let field = widgets::text_field(ui, "New key", &mut key, ui.available_width() - 50.0);
        let is_entered =
            field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        if (widgets::tool(ui, icons::PLUS, "Add property") || is_entered) && !key.is_empty() {
            properties.entry(std::mem::take(&mut key)).or_default();
        }
    });
    ui.data_mut(|data| data.insert_temp(id, key));
}

fn objects(ui: &mut Ui, objects: &mut Vec<Object>) {
    let mut removed = None;
    for (index, Object { name, x, y }) in objects.iter_mut().enumerate().take(MAX_ROWS) {
        ui.horizontal(|ui| {
            widgets::text_field(ui, "Object name", name, ui.available_width() - 166.0);
            for (axis, place) in [("Object x", x), ("Object y", y)] {
                let mut value = *place;
                if ui
                    .add(DragValue::new(&mut value).speed(0.05).max_decimals(2))
                    .accessible_name(axis)
                    .changed()
                    && value.is_finite()
                {
                    *place = value;
                }
            }
            removed = removed.or(widgets::tool(ui, icons::TRASH, "Remove object").then_some(index));
        });
    }
    removed.map(|index| objects.remove(index));
    if ui
        .button(format!("{} Add object", icons::PLUS))
        .accessible_name("Add object")
        .clicked()
    {
        objects.push(Object {
            name: format!("Object {}", objects.len() + 1),
            x: CENTRE.into(),
            y: CENTRE.into(),
        });
    }
}
