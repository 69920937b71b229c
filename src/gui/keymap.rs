//! The one table behind the menus, the shortcuts, the command palette and the shortcut sheet.

use std::sync::LazyLock;

use egui::{Context, Event, Key, KeyboardShortcut, Modifiers};

use super::action::{Action, WindowAction};
use super::icons;
use crate::district::{Dir, Transform};
use crate::editor::{
    BalanceView, BotCommand, Command, EditCommand, FileCommand, Overlay, PhoneCommand, PlayCommand,
    ProjectCommand, Purpose, Retiming, RhythmCommand, SessionCommand, Tab, Tool, ToolCommand,
    ViewCommand, WaveDirection,
};
use crate::play::Control;

/// A menu of the top bar.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub enum Menu {
    File,
    Edit,
    Tools,
    District,
    View,
    Run,
    Help,
}

/// An action as the designer meets it.
#[derive(Clone, Debug)]
pub struct Entry {
    pub action: Action,
    pub label: &'static str,
    pub icon: &'static str,
    pub keys: Vec<KeyboardShortcut>,
}

/// A part of a menu.
pub struct Group {
    pub menu: Menu,
    pub entries: Vec<Entry>,
}

/// What has the plain keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Focus {
    Editing,
    Playing,
    Typing,
}

const fn key(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

const fn shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::SHIFT, key)
}

const fn ctrl(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

const fn ctrl_shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), key)
}

const fn ctrl_alt(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::ALT), key)
}

macro_rules! group {
    ($menu:ident: $($action:expr, $label:literal, $icon:ident $(, $key:expr)*;)*) => {
        Group {
            menu: Menu::$menu,
            entries: vec![$(Entry { action: $action.into(), label: $label, icon: icons::$icon, keys: vec![$($key),*] },)*],
        }
    };
}

/// Every part of every menu, in order.
#[rustfmt::skip]
pub static GROUPS: LazyLock<Vec<Group>> = LazyLock::new(|| {
    use FileCommand::Ask;
    use RhythmCommand::Retime;
    use ToolCommand::Take;
    vec![
        group! { File:
            ProjectCommand::NewDistrict, "New district", FILE_PLUS, ctrl(Key::N);
            WindowAction::Generate, "Generate…", SPARKLE, ctrl_shift(Key::N);
            Ask(Purpose::Open), "Open or import…", FILE, ctrl(Key::O);
            Ask(Purpose::OpenFolder), "Open project folder…", FOLDER_OPEN, ctrl_shift(Key::O);
            Ask(Purpose::OpenBlocks), "Open Breaking Block level…", SQUARES_FOUR;
        },
        group! { File:
            FileCommand::Save, "Save", FLOPPY_DISK, ctrl(Key::S);
            Ask(Purpose::SaveAs), "Save as…", FLOPPY_DISK_BACK, ctrl_shift(Key::S);
            FileCommand::SaveAll, "Save all", FILES, ctrl_alt(Key::S);
        },
        group! { File:
            FileCommand::Export, "Export to the game", EXPORT, ctrl(Key::E);
            WindowAction::ExportProfile, "Export profile…", SLIDERS_HORIZONTAL;
            Ask(Purpose::SaveCopy), "Export as Tiled, text or JSON…", FILE_TEXT, ctrl_shift(Key::E);
            Ask(Purpose::SavePicture), "Export PNG…", IMAGE;
            Ask(Purpose::SavePage), "Export web page…", DEVICE_MOBILE;
            FileCommand::CopyForChat, "Copy for chat", CHAT_TEXT;
            PhoneCommand::CopyLink, "Copy link", COPY;
        },
        group! { File:
            SessionCommand::Quit, "Quit", SIGN_OUT, ctrl(Key::Q);
        },
        group! { Edit:
            EditCommand::Undo, "Undo", ARROW_U_UP_LEFT, ctrl(Key::Z);
            EditCommand::Redo, "Redo", ARROW_U_UP_RIGHT, ctrl(Key::Y), ctrl_shift(Key::Z);
        },
        group! { Edit:
            EditCommand::Cut, "Cut", SCISSORS, ctrl(Key::X);
            EditCommand::Copy, "Copy", COPY, ctrl(Key::C);
            WindowAction::Paste, "Paste", CLIPBOARD, ctrl(Key::V);
            EditCommand::Clear, "Clear selection's tiles", BACKSPACE, key(Key::Delete);
            EditCommand::SelectAll, "Select all", SELECTION_ALL, ctrl(Key::A);
            EditCommand::Deselect, "Deselect", SELECTION, ctrl_shift(Key::A);
            ToolCommand::Cancel, "Cancel, or stop playing", X, key(Key::Escape);
        },
        group! { Edit:
            ToolCommand::Transform(Transform::FlipAcross), "Flip left to right", FLIP_HORIZONTAL, key(Key::X);
            ToolCommand::Transform(Transform::FlipDown), "Flip top to bottom", FLIP_VERTICAL, key(Key::Y);
            ToolCommand::Transform(Transform::Clockwise), "Rotate", ARROW_CLOCKWISE, key(Key::Z);
        },
        group! { Edit:
            WindowAction::Replace, "Replace tile…", SWAP, ctrl(Key::H);
            EditCommand::FillWithSeeds, "Fill corridors with seeds", DOTS_NINE, ctrl_shift(Key::F);
            EditCommand::RestoreMirror, "Restore mirror", BUTTERFLY;
        },
        group! { Tools:
            Take(Tool::Brush), "Brush", PAINT_BRUSH, key(Key::B);
            Take(Tool::Eraser), "Eraser", ERASER, key(Key::E);
            Take(Tool::Fill), "Fill", PAINT_BUCKET, key(Key::F);
            Take(Tool::Line), "Line", LINE_SEGMENT, key(Key::L);
            Take(Tool::Outline), "Rectangle", RECTANGLE, key(Key::P);
            Take(Tool::Block), "Filled rectangle", CHECKERBOARD, shift(Key::P);
            Take(Tool::Picker), "Picker", EYEDROPPER, key(Key::I);
            Take(Tool::Select), "Select", SELECTION, key(Key::R);
            Take(Tool::Wand), "Wand", MAGIC_WAND, key(Key::W);
            Take(Tool::SameTile), "Select same tile", CIRCLES_FOUR, key(Key::S);
        },
        group! { Tools:
            ToolCommand::OneSide, "One side", SQUARE_HALF, key(Key::O);
            ToolCommand::NextTile, "Next tile", CARET_RIGHT, key(Key::CloseBracket), key(Key::T);
            ToolCommand::PreviousTile, "Previous tile", CARET_LEFT, key(Key::OpenBracket), shift(Key::T);
        },
        group! { Tools:
            Retime(Retiming::Wave(WaveDirection::Forward)), "Make a wave", ARROW_RIGHT, key(Key::V);
            Retime(Retiming::Wave(WaveDirection::Backward)), "Make a wave the other way", ARROW_LEFT, shift(Key::V);
            Retime(Retiming::Alternate), "Alternate the hazards", SWAP, key(Key::A);
            Retime(Retiming::FollowDistrict), "Return to the district's time", ARROW_COUNTER_CLOCKWISE, key(Key::D);
        },
        group! { District:
            ProjectCommand::NextDistrict, "Next district", CARET_DOWN, ctrl(Key::PageDown);
            ProjectCommand::PreviousDistrict, "Previous district", CARET_UP, ctrl(Key::PageUp);
        },
        group! { District:
            ProjectCommand::Duplicate, "Duplicate", COPY_SIMPLE, ctrl(Key::D);
            WindowAction::Rename, "Rename…", PENCIL_SIMPLE, key(Key::F2);
            ProjectCommand::MoveEarlier, "Move earlier", ARROW_UP;
            ProjectCommand::MoveLater, "Move later", ARROW_DOWN;
            ProjectCommand::DeleteDistrict, "Delete district", TRASH;
            ProjectCommand::RestoreDistrict, "Restore deleted district", ARROW_COUNTER_CLOCKWISE;
        },
        group! { District:
            BotCommand::ShowView(BalanceView::Why), "Why it is hard", QUESTION;
            BotCommand::ShowView(BalanceView::Change), "What to change", LIGHTBULB;
            BotCommand::ShowView(BalanceView::Versions), "Baseline and variants", FILES;
        },
        group! { District:
            ViewCommand::CompareSaved, "Compare with the saved file", GIT_DIFF;
            Ask(Purpose::Compare), "Compare with another file…", GIT_DIFF;
            WindowAction::Rules, "Project rules and tiles…", GEAR;
        },
        group! { View:
            ViewCommand::Overlay(Overlay::Grid), "Grid", GRID_FOUR, ctrl(Key::G);
            ViewCommand::Overlay(Overlay::Route), "Escape route and its waits", PATH, key(Key::Num1);
            ViewCommand::Overlay(Overlay::Unreachable), "Unreachable tiles", PROHIBIT, key(Key::Num2);
            ViewCommand::Overlay(Overlay::Distance), "Seconds from the spawn", RULER, key(Key::Num3);
            ViewCommand::Overlay(Overlay::DeadEnds), "Dead ends and choke points", BARRICADE, key(Key::Num4);
            ViewCommand::Overlay(Overlay::Secrets), "Hidden rooms", EYE_SLASH, key(Key::Num5);
            ViewCommand::Overlay(Overlay::Balance), "Seeds left against right", SCALES, key(Key::Num6);
            ViewCommand::Overlay(Overlay::Trail), "The last run's trail and deaths", FOOTPRINTS, key(Key::Num7);
            ViewCommand::Overlay(Overlay::Enemies), "Enemies' targets and paths, in play", CROSSHAIR, key(Key::Num8);
            RhythmCommand::RunHazards, "Run the hazards", LIGHTNING, key(Key::H);
        },
        group! { View:
            ViewCommand::Tab(Tab::Settings), "Draw tab", PAINT_BRUSH, ctrl(Key::Num1);
            ViewCommand::Tab(Tab::Balance), "Balance tab", SCALES, ctrl(Key::Num2);
            ViewCommand::Tab(Tab::Playtest), "Playtest tab", GAME_CONTROLLER, ctrl(Key::Num3);
            ViewCommand::Tab(Tab::Campaign), "Campaign", SQUARES_FOUR, ctrl(Key::Num4);
            ViewCommand::Tab(Tab::Text), "Text tab", TEXT_AA, ctrl(Key::Num5);
            ViewCommand::Tab(Tab::Rhythms), "Rhythms tab", HOURGLASS, ctrl(Key::Num7);
            ViewCommand::Tab(Tab::Overrides), "Overrides tab", SQUARE_HALF;
            ViewCommand::Tab(Tab::History), "History tab", CLOCK_COUNTER_CLOCKWISE;
        },
        group! { View:
            WindowAction::ZoomIn, "Zoom in", MAGNIFYING_GLASS_PLUS, ctrl(Key::Equals), ctrl(Key::Plus);
            WindowAction::ZoomOut, "Zoom out", MAGNIFYING_GLASS_MINUS, ctrl(Key::Minus);
            WindowAction::Fit, "Fit the board", CORNERS_OUT, ctrl(Key::Slash), ctrl(Key::Num0);
            WindowAction::Phone, "Phone preview…", DEVICE_MOBILE;
            ViewCommand::Larger, "Larger interface", PLUS;
            ViewCommand::Smaller, "Smaller interface", MINUS;
        },
        group! { Run:
            PlayCommand::Play, "Play", PLAY, key(Key::F5);
            WindowAction::PlayHere, "Play from the pointer's tile", MAP_PIN, key(Key::F6);
            PlayCommand::PlayEscape, "Play the escape alone", TIMER, key(Key::F7);
            PlayCommand::WatchSolution, "Watch the solution", MONITOR_PLAY, key(Key::F8);
            PhoneCommand::PlayOnPhone, "Play on phone", DEVICE_MOBILE;
            Ask(Purpose::TesterReplays), "Add testers' runs from a folder…", FILM_STRIP;
        },
        group! { Run:
            PlayCommand::NoEnemies, "No enemies", GHOST;
            PlayCommand::CannotDie, "Pip cannot die", SHIELD;
            PlayCommand::NextCapacity, "Next level of Energy Capacity", BATTERY_CHARGING;
        },
        group! { Run:
            PlayCommand::Control(Control::Pause), "Pause", PAUSE, key(Key::Space);
            PlayCommand::Control(Control::Restart), "Restart", SKIP_BACK, key(Key::R), key(Key::Home);
            PlayCommand::Control(Control::Step), "Single step", SKIP_FORWARD, key(Key::Period);
            PlayCommand::Control(Control::Slower), "Slower", REWIND, key(Key::Minus);
            PlayCommand::Control(Control::Faster), "Faster", FAST_FORWARD, key(Key::Equals), key(Key::Plus);
        },
        group! { Run:
            Ask(Purpose::OpenReplay), "Open replay…", FILM_STRIP;
            Ask(Purpose::SaveReplay), "Save replay…", RECORD;
            ViewCommand::Mute, "Mute", SPEAKER_SLASH, ctrl(Key::M);
        },
        group! { Help:
            WindowAction::FindAction, "Find an action…", MAGNIFYING_GLASS, ctrl_shift(Key::P);
            WindowAction::Shortcuts, "Shortcuts…", KEYBOARD, key(Key::F1);
            ViewCommand::ShowWelcome, "Show the first steps", LIGHTBULB;
        },
    ]
});

impl Entry {
    /// Every entry, in the order of the menus.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        GROUPS.iter().flat_map(|group| &group.entries)
    }

    /// The entry of an action that has a button.
    pub fn of(action: impl Into<Action>) -> &'static Self {
        let action = action.into();
        Self::all()
            .find(|entry| entry.action == action)
            .expect("an action with a button is in the table")
    }

    /// Whether one of its shortcuts works now. Play owns the plain keys, and a text field owns
    /// those and its own editing keys.
    pub fn listens(&self, shortcut: KeyboardShortcut, focus: Focus) -> bool {
        use EditCommand::{Copy, Cut, Deselect, SelectAll};
        let is_plain =
            !shortcut.modifiers.command && !(Key::F1..=Key::F12).contains(&shortcut.logical_key);
        match &self.action {
            Action::Window(WindowAction::Paste)
            | Action::Editor(
                Command::Edit(Cut | Copy | SelectAll | Deselect)
                | Command::Tool(ToolCommand::Cancel),
            ) => focus != Focus::Typing,
            _ if !is_plain => true,
            Action::Editor(Command::View(ViewCommand::Overlay(_))) => focus != Focus::Typing,
            Action::Editor(Command::Play(PlayCommand::Control(_))) => focus == Focus::Playing,
            _ => focus == Focus::Editing,
        }
    }

    /// Its first shortcut, as the system writes it.
    pub fn shortcut(&self, ctx: &Context) -> String {
        let Some(shortcut) = self.keys.first() else {
            return String::new();
        };
        let named = shortcut.format(&egui::ModifierNames::NAMES, ctx.os().is_mac());
        let symbol = shortcut.logical_key.symbol_or_name();
        if symbol.is_ascii() {
            named.replace(shortcut.logical_key.name(), symbol)
        } else {
            named.replace("Minus", "-")
        }
    }

    /// Its label and its shortcut.
    pub fn tooltip(&self, ctx: &Context) -> String {
        format!("{}   {}", self.label, self.shortcut(ctx))
            .trim_end()
            .to_owned()
    }

    /// Whether holding its key does it again and again.
    const fn repeats(&self) -> bool {
        matches!(
            self.action,
            Action::Window(WindowAction::ZoomIn | WindowAction::ZoomOut)
                | Action::Editor(
                    Command::Edit(EditCommand::Undo | EditCommand::Redo)
                        | Command::Tool(ToolCommand::NextTile | ToolCommand::PreviousTile)
                        | Command::Project(
                            ProjectCommand::NextDistrict | ProjectCommand::PreviousDistrict
                        )
                        | Command::Play(PlayCommand::Control(Control::Step))
                )
        )
    }
}

/// The direction of an arrow key.
pub const fn arrow(key: Key) -> Option<Dir> {
    match key {
        Key::ArrowUp => Some(Dir::Up),
        Key::ArrowRight => Some(Dir::Right),
        Key::ArrowDown => Some(Dir::Down),
        Key::ArrowLeft => Some(Dir::Left),
        _ => None,
    }
}

/// The way that a key steers Pip. Letters steer by their place on the keyboard, whatever its layout.
pub fn steering(key: Key, physical_key: Option<Key>) -> Option<Dir> {
    match physical_key.unwrap_or(key) {
        Key::W => Some(Dir::Up),
        Key::D => Some(Dir::Right),
        Key::S => Some(Dir::Down),
        Key::A => Some(Dir::Left),
        other => arrow(other),
    }
}

/// Takes the shortcuts that were pressed out of the input, so that no widget acts on them too.
pub fn take_pressed(ctx: &Context, focus: Focus) -> Vec<Action> {
    let mut actions = Vec::new();
    let mut take = |event: &Event| {
        let Some(entry) = entry_for(event, focus) else {
            return false;
        };
        if entry.repeats() || !matches!(event, Event::Key { repeat: true, .. }) {
            actions.push(entry.action.clone());
        }
        true
    };
    ctx.input_mut(|input| input.events.retain(|event| !take(event)));
    actions
}

fn entry_for(event: &Event, focus: Focus) -> Option<&'static Entry> {
    match *event {
        Event::Cut if focus != Focus::Typing => Some(Entry::of(EditCommand::Cut)),
        Event::Copy if focus != Focus::Typing => Some(Entry::of(EditCommand::Copy)),
        Event::Key {
            key,
            physical_key,
            pressed: true,
            mut modifiers,
            ..
        } => {
            if focus == Focus::Playing
                && !modifiers.command
                && steering(key, physical_key).is_some()
            {
                return None;
            }
            // Some layouts need Shift for these.
            modifiers.shift &= !matches!(key, Key::Plus | Key::Equals | Key::Slash);
            let is_pressed = |it: &KeyboardShortcut| {
                it.logical_key == key && modifiers.matches_exact(it.modifiers)
            };
            Entry::all().find(|entry| {
                entry
                    .keys
                    .iter()
                    .any(|it| is_pressed(it) && entry.listens(*it, focus))
            })
        }
        _ => None,
    }
}
