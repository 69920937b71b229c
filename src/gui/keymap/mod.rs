//! Which keys do what: the table's defaults, with the designer's changes.

mod file;
mod table;

use std::sync::Arc;

use egui::{Context, Event, Id};

pub use self::table::{Entry, GROUPS, KeyContext, Section};
use super::action::{Action, KeyAction};
use super::chord::Chord;

/// The keys of every action.
#[derive(Clone, Debug)]
pub struct Keymap(Vec<Binding>);

#[derive(Clone, Debug)]
struct Binding {
    entry: &'static Entry,
    keys: Vec<Chord>,
}

impl Default for Keymap {
    fn default() -> Self {
        let binding = |entry: &'static Entry| Binding {
            entry,
            keys: entry.default_keys.clone(),
        };
        Self(Entry::all().map(binding).collect())
    }
}

impl Keymap {
    /// The keymap of a window. Like its style, it is kept where every label can reach it.
    pub fn of(ctx: &Context) -> Arc<Self> {
        ctx.data_mut(|data| Arc::clone(data.get_temp_mut_or_default(Id::unique("keymap"))))
    }

    /// Makes it the keymap of a window.
    pub fn install(self, ctx: &Context) {
        ctx.data_mut(|data| data.insert_temp(Id::unique("keymap"), Arc::new(self)));
    }

    /// An action's keys.
    pub fn keys(&self, action: &Action) -> &[Chord] {
        let binding = self.0.iter().find(|it| it.entry.action == *action);
        binding.map_or(&[], |it| &it.keys)
    }

    /// Gives an action other keys.
    pub fn bind(&mut self, action: &Action, keys: Vec<Chord>) {
        if let Some(binding) = self.0.iter_mut().find(|it| it.entry.action == *action) {
            binding.keys = keys;
        }
    }

    /// The other actions that have one of an entry's keys, in a context that they share with it.
    pub fn clashes(&self, entry: &Entry, key: Chord) -> Vec<&'static Entry> {
        let clashes = |other: &&Binding| {
            other.entry.action != entry.action
                && other
                    .keys
                    .iter()
                    .any(|it| it.by_meaning() == key.by_meaning())
                && other
                    .entry
                    .contexts
                    .iter()
                    .any(|it| entry.contexts.contains(it))
        };
        self.0.iter().filter(clashes).map(|it| it.entry).collect()
    }

    /// The entry that an event's key stands for, and the chord by which it does.
    pub fn lookup(&self, event: &Event, context: KeyContext) -> Option<(&'static Entry, Chord)> {
        let mut readings = Chord::readings(event).into_iter();
        readings.find_map(|chord| Some((self.bound(chord, context)?, chord)))
    }

    /// What an event's key does to the board or the run. Modifiers that were not asked for do not hinder it.
    pub fn key_action(&self, event: &Event, context: KeyContext) -> Option<KeyAction> {
        let readings = Chord::readings(event);
        let bare = readings.iter().map(|chord| chord.bare());
        let mut chords = readings.iter().copied().chain(bare);
        chords.find_map(|chord| match self.bound(chord, context)?.action {
            Action::Key(action) => Some(action),
            _ => None,
        })
    }

    /// Whether one of an action's keys is held down.
    pub fn is_down(&self, ctx: &Context, action: impl Into<Action>) -> bool {
        let keys = self.keys(&action.into());
        ctx.input(|input| keys.iter().any(|chord| input.key_down(chord.key)))
    }

    /// Of two that clash, the key goes to the one that the designer gave it to.
    fn bound(&self, chord: Chord, context: KeyContext) -> Option<&'static Entry> {
        let has_it =
            |it: &&Binding| it.keys.contains(&chord) && it.entry.contexts.contains(&context);
        let entries = self.0.iter().filter(has_it).map(|it| it.entry);
        entries.min_by_key(|entry| entry.default_keys.contains(&chord))
    }
}

impl Entry {
    /// Its first key, or nothing if it has none.
    pub fn shortcut(&self, ctx: &Context) -> String {
        let first = Keymap::of(ctx).keys(&self.action).first().copied();
        first.map_or_default(|chord| chord.label(ctx))
    }

    /// Its label and its first key.
    pub fn tooltip(&self, ctx: &Context) -> String {
        format!("{}   {}", self.label, self.shortcut(ctx))
            .trim_end()
            .to_owned()
    }

    /// Whether an event of one of its keys should do it. Only some actions follow a held key's repeats.
    pub const fn follows(&self, event: &Event) -> bool {
        match *event {
            Event::Key {
                pressed, repeat, ..
            } => pressed && (!repeat || self.repeats()),
            _ => true,
        }
    }
}

/// How a sentence names an action's key, or the action if it has none.
pub fn key_name(ctx: &Context, action: impl Into<Action>) -> String {
    let entry = Entry::of(action);
    let key = entry.shortcut(ctx);
    if key.is_empty() {
        format!("“{}”", entry.label)
    } else {
        key
    }
}
