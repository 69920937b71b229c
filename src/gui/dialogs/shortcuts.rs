//! The shortcut sheet, in which any key can be changed.

use egui::{Button, Event, Key, RichText, ScrollArea, Sides, TextEdit, Ui, vec2};
use strum::VariantArray;

use super::form::{Flow, close_button, heading};
use crate::gui::action::{Action, Outbox};
use crate::gui::chord::{Chord, Naming};
use crate::gui::keymap::{Entry, GROUPS, Keymap, Section};
use crate::gui::{icons, theme, widgets};

const COLUMN: f32 = 370.0;
/// The height of all in the dialog but its list.
const SURROUNDS: f32 = 200.0;

/// What the mouse does, which no key changes.
const GESTURES: [(&str, &str); 9] = [
    ("Erase, and keep the brush", "Ctrl+drag"),
    ("Move an enemy, a key, a pad or the spawn", "Drag it"),
    ("Paint one side", "One side, or Alt+drag"),
    ("Line from the last tile", "Shift+click"),
    ("Pick a tile", "Right-click"),
    ("Capture a stamp", "Right-drag"),
    ("Add to, take from the selection", "Shift, Ctrl"),
    ("Pan", "Middle-drag"),
    ("Zoom at the pointer", "Ctrl+wheel"),
];

/// What is searched for in the sheet, and the key that is being changed.
#[derive(Default)]
pub struct Sheet {
    search: String,
    changing: Option<Slot>,
}

/// A place among an action's keys. The one past the last is for a new key.
#[derive(Clone, Copy)]
struct Slot {
    entry: &'static Entry,
    index: usize,
}

impl Slot {
    /// Puts a key here or, with `None`, removes the one that is here.
    fn fill(self, key: Option<Chord>, keymap: &Keymap, out: &mut Outbox) {
        let old = keymap.keys(&self.entry.action);
        let (before, after) = old.split_at(self.index.min(old.len()));
        let is_other = |it: &Chord| Some(*it) != key;
        let mut keys: Vec<Chord> = before.iter().copied().filter(is_other).collect();
        keys.extend(key);
        keys.extend(after.iter().copied().skip(1).filter(is_other));
        rebind(self.entry, keys, out);
    }
}

impl Sheet {
    pub(super) fn show(&mut self, ui: &mut Ui, out: &mut Outbox) -> Flow {
        let keymap = Keymap::of(ui.ctx());
        heading(ui, "Shortcuts", 3.0 * COLUMN + 30.0);
        self.capture(ui, &keymap, out);
        ui.horizontal_wrapped(|ui| self.header(ui, &keymap, out));
        let height = (ui.ctx().content_rect().height() - SURROUNDS).clamp(120.0, 1100.0);
        let list = ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink(false);
        list.show(ui, |ui| self.columns(ui, &keymap, out));
        close_button(ui)
    }

    /// Takes the next key for the slot that is being changed, before any widget can.
    fn capture(&mut self, ui: &Ui, keymap: &Keymap, out: &mut Outbox) {
        let Some(slot) = self.changing else { return };
        ui.memory_mut(|memory| memory.stop_text_input());
        let is_press = |event: &mut Event| {
            matches!(
                event,
                Event::Key { pressed: true, .. } | Event::Text(_) | Event::Cut | Event::Copy
            )
        };
        let presses: Vec<Event> =
            ui.input_mut(|input| input.events.extract_if(.., is_press).collect());
        let fits = |chord: &Chord| chord.naming == Naming::Meaning || slot.entry.action.steers();
        if let Some(chord) = presses.iter().flat_map(Chord::readings).find(fits) {
            if chord != Chord::of(Key::Escape) {
                slot.fill(Some(chord), keymap, out);
            }
            self.changing = None;
        }
    }

    fn header(&mut self, ui: &mut Ui, keymap: &Keymap, out: &mut Outbox) {
        let Some(slot) = self.changing else {
            let field = TextEdit::singleline(&mut self.search)
                .hint_text("Find an action or a key")
                .desired_width(200.0);
            ui.add(field.margin(vec2(6.0, 3.0)))
                .accessible_name("Find a shortcut");
            match clashes(ui, keymap) {
                Some(text) => {
                    _ = ui.colored_label(theme::WARNING, format!("{} {text}", icons::WARNING))
                }
                None => widgets::hint(ui, "Click a key to change it."),
            }
            return;
        };
        ui.colored_label(
            theme::ACCENT,
            format!("Press the new key for “{}”", slot.entry.label),
        );
        if slot.index < keymap.keys(&slot.entry.action).len()
            && ui.button("Remove this key").clicked()
        {
            slot.fill(None, keymap, out);
            self.changing = None;
        }
        if ui.button("Leave it").clicked() {
            self.changing = None;
        }
    }

    /// Deals the sections out so that the columns end at about the same height.
    fn columns(&mut self, ui: &mut Ui, keymap: &Keymap, out: &mut Outbox) {
        let count = ((ui.available_width() / COLUMN) as usize).max(1);
        ui.spacing_mut().item_spacing = vec2(28.0, 1.0);
        ui.columns(count, |columns| {
            for &section in Section::VARIANTS {
                let groups = GROUPS.iter().filter(|group| group.section == section);
                let entries = groups.flat_map(|group| &group.entries);
                let entries: Vec<_> = entries.filter(|it| self.finds(it, keymap)).collect();
                let ui = shortest(columns);
                if !entries.is_empty() {
                    ui.add_space(6.0);
                    widgets::section(ui, &section.to_string());
                }
                for entry in entries {
                    self.row(ui, entry, keymap, out);
                }
            }
            if self.search.is_empty() {
                gestures(shortest(columns));
            }
        });
    }

    fn finds(&self, entry: &Entry, keymap: &Keymap) -> bool {
        let search = self.search.trim().to_lowercase();
        let key = search.parse::<Chord>().ok();
        entry.label.to_lowercase().contains(&search)
            || keymap
                .keys(&entry.action)
                .iter()
                .any(|it| Some(it.by_meaning()) == key)
    }

    fn row(&mut self, ui: &mut Ui, entry: &'static Entry, keymap: &Keymap, out: &mut Outbox) {
        let keys = keymap.keys(&entry.action);
        let label = |ui: &mut Ui| {
            ui.label(entry.label)
                .on_hover_text(format!("In keys.ron this is \"{}\"", entry.action))
        };
        let buttons = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.spacing_mut().button_padding = vec2(5.0, 1.0);
            ui.spacing_mut().interact_size.y = 19.0;
            for index in (0..=keys.len()).rev() {
                self.slot(ui, Slot { entry, index }, keymap);
            }
            if keys != entry.default_keys {
                let name = format!("{}: back to the default", entry.label);
                let button = Button::new(icons::ARROW_COUNTER_CLOCKWISE).frame_when_inactive(false);
                if ui
                    .add(button)
                    .accessible_name(&name)
                    .on_hover_text(&name)
                    .clicked()
                {
                    rebind(entry, entry.default_keys.clone(), out);
                }
            }
        };
        Sides::new()
            .height(21.0)
            .spacing(6.0)
            .shrink_left()
            .truncate()
            .show(ui, label, buttons);
    }

    fn slot(&mut self, ui: &mut Ui, slot: Slot, keymap: &Keymap) {
        let Slot { entry, index } = slot;
        let is_changing = self
            .changing
            .is_some_and(|it| it.entry.action == entry.action && it.index == index);
        let (button, name) = match keymap.keys(&entry.action).get(index) {
            None => (
                Button::selectable(is_changing, RichText::new(icons::PLUS).size(11.0).weak()),
                format!("{}: add a key", entry.label),
            ),
            Some(&key) => {
                let label = key.label(ui.ctx());
                let (text, note) = match keymap.clashes(entry, key).first() {
                    Some(other) => (
                        RichText::new(format!("{} {label}", icons::WARNING)).color(theme::WARNING),
                        format!(", which clashes with {}", other.label),
                    ),
                    None => (RichText::new(&label).color(theme::ACCENT), String::new()),
                };
                (
                    Button::new(text.size(12.5)).selected(is_changing),
                    format!("{}: {label}{note}", entry.label),
                )
            }
        };
        if ui
            .add(button)
            .accessible_name(&name)
            .on_hover_text(&name)
            .clicked()
        {
            self.changing = Some(slot);
        }
    }
}

fn rebind(entry: &Entry, keys: Vec<Chord>, out: &mut Outbox) {
    out.send(Action::Rebind(Box::new(entry.action.clone()), keys));
}

/// The first clash among the keys that were changed, in words.
fn clashes(ui: &Ui, keymap: &Keymap) -> Option<String> {
    Entry::all().find_map(|entry| {
        let mut own = keymap
            .keys(&entry.action)
            .iter()
            .filter(|key| !entry.default_keys.contains(key));
        own.find_map(|&key| {
            let other = keymap.clashes(entry, key).first()?.label;
            Some(format!(
                "{} is the key of both “{}” and “{other}”.",
                key.label(ui.ctx()),
                entry.label
            ))
        })
    })
}

fn shortest(columns: &mut [Ui]) -> &mut Ui {
    let shortest = columns.iter_mut().min_by_key(|ui| ui.cursor().top() as i32);
    shortest.expect("the sheet has a column")
}

fn gestures(ui: &mut Ui) {
    ui.add_space(6.0);
    widgets::section(ui, "With the mouse");
    for (what, how) in GESTURES {
        let how = RichText::new(how.replace("Ctrl", widgets::command_key(ui.ctx()))).size(12.5);
        let sides = Sides::new()
            .height(21.0)
            .spacing(6.0)
            .shrink_left()
            .truncate();
        sides.show(ui, |ui| ui.label(what), |ui| ui.label(how.weak()));
    }
}
