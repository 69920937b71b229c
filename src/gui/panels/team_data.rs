//! Notes, properties and objects: the team's own, which the simulation ignores.

use std::collections::BTreeMap;

use egui::{CollapsingHeader, DragValue, Key, TextEdit, Ui};

use crate::district::{CENTRE, District, Object};
use crate::editor::Setting;
use crate::gui::widgets::edited;
use crate::gui::{icons, widgets};

/// The Text tab edits any number.
const MAX_ROWS: usize = 100;

/// Shows the three sections. Returns what was changed.
pub fn show(ui: &mut Ui, district: &District) -> Option<Setting> {
    widgets::section(ui, "Notes");
    let notes = edited(&district.notes, |notes| {
        ui.add(
            TextEdit::multiline(notes)
                .desired_rows(2)
                .desired_width(f32::INFINITY),
        )
        .accessible_name("Notes");
    });
    let properties = edited(&district.properties, |it| {
        folded(ui, "Properties", it.len(), |ui| properties(ui, it));
    });
    let objects = edited(&district.objects, |it| {
        folded(ui, "Objects", it.len(), |ui| objects(ui, it));
    });
    notes
        .map(Setting::Notes)
        .or(properties.map(Setting::Properties))
        .or(objects.map(Setting::Objects))
}

/// A section that starts shut if it has no `rows`, since most districts have none.
fn folded(ui: &mut Ui, title: &str, rows: usize, content: impl FnOnce(&mut Ui)) {
    CollapsingHeader::new(widgets::heading(title))
        .default_open(rows > 0)
        .show_unindented(ui, content);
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
            if widgets::tool(ui, icons::TRASH, &format!("Remove {key}")) {
                removed = Some(key.clone());
            }
        });
    }
    if let Some(key) = removed {
        properties.remove(&key);
    }
    let id = ui.scope_id().with("new key");
    let mut key: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    widgets::row(ui, "New property", |ui| {
        let field = widgets::text_field(
            ui,
            "New property's name",
            &mut key,
            ui.available_width() - 50.0,
        );
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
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
            coordinate(ui, "Object x", x);
            coordinate(ui, "Object y", y);
            if widgets::tool(ui, icons::TRASH, "Remove object") {
                removed = Some(index);
            }
        });
    }
    if let Some(index) = removed {
        objects.remove(index);
    }
    if widgets::labelled(ui, icons::PLUS, "Add object") {
        objects.push(Object {
            name: format!("Object {}", objects.len() + 1),
            x: CENTRE.into(),
            y: CENTRE.into(),
        });
    }
}

fn coordinate(ui: &mut Ui, name: &str, coordinate: &mut f64) {
    let mut value = *coordinate;
    let field = DragValue::new(&mut value).speed(0.05).max_decimals(2);
    if ui.add(field).accessible_name(name).changed() && value.is_finite() {
        *coordinate = value;
    }
}
