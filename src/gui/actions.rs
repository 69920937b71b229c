//! The one table behind the menus, the shortcuts, the command palette and the shortcut sheet.

use egui::{Context, Event, Key, KeyboardShortcut, Modifiers};

use super::board::Overlay;
use super::icons;
use super::panels::Tab;
use crate::district::Transform;
use crate::editor::Tool;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    New,
    Generate,
    Open,
    OpenFolder,
    Save,
    SaveAs,
    SaveAll,
    Export,
    ExportProfile,
    SaveCopy,
    SavePicture,
    CopyForChat,
    OpenBlocks,
    Quit,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Clear,
    SelectAll,
    Cancel,
    Transform(Transform),
    Replace,
    FillWithSeeds,
    RestoreMirror,
    Tool(Tool),
    OneSide,
    NextTile,
    PreviousTile,
    Next,
    Previous,
    Duplicate,
    Rename,
    MoveEarlier,
    MoveLater,
    Delete,
    Undelete,
    CompareSaved,
    CompareFile,
    Rules,
    Overlay(Overlay),
    Tab(Tab),
    ZoomIn,
    ZoomOut,
    Fit,
    Phone,
    Larger,
    Smaller,
    Play,
    PlayHere,
    PlayEscape,
    WatchSolution,
    OpenReplay,
    SaveReplay,
    Mute,
    NoEnemies,
    CannotDie,
    NextCapacity,
    Pause,
    Restart,
    Step,
    Slower,
    Faster,
    Commands,
    Shortcuts,
    Welcome,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Menu {
    File,
    Edit,
    Tools,
    District,
    View,
    Run,
    Help,
}

impl Menu {
    pub const ALL: [Self; 7] = [
        Self::File,
        Self::Edit,
        Self::Tools,
        Self::District,
        Self::View,
        Self::Run,
        Self::Help,
    ];
}

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub action: Action,
    pub name: &'static str,
    pub icon: &'static str,
    pub keys: &'static [KeyboardShortcut],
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

macro_rules! group {
    ($($action:expr, $name:literal, $icon:expr $(, $key:expr)*;)*) => {
        &[$(Entry { action: $action, name: $name, icon: $icon, keys: &[$($key),*] },)*]
    };
}

/// Each group is a part of a menu.
#[rustfmt::skip]
pub const ACTIONS: &[(Menu, &[Entry])] = {
    use Action::*;
    use {self::Overlay as O, self::Tab as B, self::Tool as T, self::Transform as R};
    &[
        (Menu::File, group! {
            New, "New district", icons::FILE_PLUS, ctrl(Key::N);
            Generate, "Generate…", icons::SPARKLE, ctrl_shift(Key::N);
            Open, "Open or import…", icons::FILE, ctrl(Key::O);
            OpenFolder, "Open project folder…", icons::FOLDER_OPEN, ctrl_shift(Key::O);
            OpenBlocks, "Open Breaking Block level…", icons::SQUARES_FOUR;
        }),
        (Menu::File, group! {
            Save, "Save", icons::FLOPPY_DISK, ctrl(Key::S);
            SaveAs, "Save as…", icons::FLOPPY_DISK_BACK, ctrl_shift(Key::S);
            SaveAll, "Save all", icons::FILES, ctrl_shift(Key::A);
        }),
        (Menu::File, group! {
            Export, "Export to the game", icons::EXPORT, ctrl(Key::E);
            ExportProfile, "Export profile…", icons::SLIDERS_HORIZONTAL;
            SaveCopy, "Export as Tiled, text or JSON…", icons::FILE_TEXT, ctrl_shift(Key::E);
            SavePicture, "Export PNG…", icons::IMAGE;
            CopyForChat, "Copy for chat", icons::CHAT_TEXT;
        }),
        (Menu::File, group! { Quit, "Quit", icons::SIGN_OUT, ctrl(Key::Q); }),
        (Menu::Edit, group! {
            Undo, "Undo", icons::ARROW_U_UP_LEFT, ctrl(Key::Z);
            Redo, "Redo", icons::ARROW_U_UP_RIGHT, ctrl(Key::Y), ctrl_shift(Key::Z);
        }),
        (Menu::Edit, group! {
            Cut, "Cut", icons::SCISSORS, ctrl(Key::X);
            Copy, "Copy", icons::COPY, ctrl(Key::C);
            Paste, "Paste", icons::CLIPBOARD, ctrl(Key::V);
            Clear, "Clear selection's tiles", icons::BACKSPACE, key(Key::Delete);
            SelectAll, "Select all", icons::SELECTION_ALL, ctrl(Key::A);
            Cancel, "Cancel, or stop playing", icons::X, key(Key::Escape);
        }),
        (Menu::Edit, group! {
            Transform(R::FlipAcross), "Flip left to right", icons::FLIP_HORIZONTAL, key(Key::X);
            Transform(R::FlipDown), "Flip top to bottom", icons::FLIP_VERTICAL, key(Key::Y);
            Transform(R::Clockwise), "Rotate", icons::ARROW_CLOCKWISE, key(Key::Z);
        }),
        (Menu::Edit, group! {
            Replace, "Replace tile…", icons::SWAP, ctrl(Key::H);
            FillWithSeeds, "Fill corridors with seeds", icons::DOTS_NINE, ctrl_shift(Key::F);
            RestoreMirror, "Restore mirror", icons::BUTTERFLY;
        }),
        (Menu::Tools, group! {
            Tool(T::Brush), "Brush", icons::PAINT_BRUSH, key(Key::B);
            Tool(T::Eraser), "Eraser", icons::ERASER, key(Key::E);
            Tool(T::Fill), "Fill", icons::PAINT_BUCKET, key(Key::F);
            Tool(T::Line), "Line", icons::LINE_SEGMENT, key(Key::L);
            Tool(T::Outline), "Rectangle", icons::RECTANGLE, key(Key::P);
            Tool(T::Block), "Filled rectangle", icons::CHECKERBOARD, shift(Key::P);
            Tool(T::Picker), "Picker", icons::EYEDROPPER, key(Key::I);
            Tool(T::Select), "Select", icons::SELECTION, key(Key::R);
            Tool(T::Wand), "Wand", icons::MAGIC_WAND, key(Key::W);
            Tool(T::SameTile), "Select same tile", icons::CIRCLES_FOUR, key(Key::S);
        }),
        (Menu::Tools, group! {
            OneSide, "One side", icons::SQUARE_HALF, key(Key::O);
            NextTile, "Next tile", icons::CARET_RIGHT, key(Key::CloseBracket), key(Key::T);
            PreviousTile, "Previous tile", icons::CARET_LEFT, key(Key::OpenBracket), shift(Key::T);
        }),
        (Menu::District, group! {
            Next, "Next district", icons::CARET_DOWN, ctrl(Key::PageDown);
            Previous, "Previous district", icons::CARET_UP, ctrl(Key::PageUp);
        }),
        (Menu::District, group! {
            Duplicate, "Duplicate", icons::COPY_SIMPLE, ctrl(Key::D);
            Rename, "Rename…", icons::PENCIL_SIMPLE, key(Key::F2);
            MoveEarlier, "Move earlier", icons::ARROW_UP;
            MoveLater, "Move later", icons::ARROW_DOWN;
            Delete, "Delete district", icons::TRASH;
            Undelete, "Restore deleted district", icons::ARROW_COUNTER_CLOCKWISE;
        }),
        (Menu::District, group! {
            CompareSaved, "Compare with the saved file", icons::GIT_DIFF;
            CompareFile, "Compare with another file…", icons::GIT_DIFF;
            Rules, "Project rules and tiles…", icons::GEAR;
        }),
        (Menu::View, group! {
            Overlay(O::Grid), "Grid", icons::GRID_FOUR, ctrl(Key::G);
            Overlay(O::Route), "Escape route and its waits", icons::PATH, key(Key::Num1);
            Overlay(O::Unreachable), "Unreachable tiles", icons::PROHIBIT, key(Key::Num2);
            Overlay(O::Distance), "Seconds from the spawn", icons::RULER, key(Key::Num3);
            Overlay(O::DeadEnds), "Dead ends and choke points", icons::BARRICADE, key(Key::Num4);
            Overlay(O::Secrets), "Hidden rooms", icons::EYE_SLASH, key(Key::Num5);
            Overlay(O::Balance), "Seeds left against right", icons::SCALES, key(Key::Num6);
            Overlay(O::Trail), "The last run's trail and deaths", icons::FOOTPRINTS, key(Key::Num7);
            Overlay(O::Enemies), "Enemies' targets and paths, in play", icons::CROSSHAIR, key(Key::Num8);
        }),
        (Menu::View, group! {
            Tab(B::Settings), "Settings tab", icons::SLIDERS_HORIZONTAL, ctrl(Key::Num1);
            Tab(B::Overrides), "Overrides tab", icons::SQUARE_HALF, ctrl(Key::Num2);
            Tab(B::Text), "Text tab", icons::TEXT_AA, ctrl(Key::Num3);
            Tab(B::Playtest), "Playtest tab", icons::ROBOT, ctrl(Key::Num4);
            Tab(B::Campaign), "Campaign tab", icons::CHART_LINE_DOWN, ctrl(Key::Num5);
            Tab(B::History), "History tab", icons::CLOCK_COUNTER_CLOCKWISE, ctrl(Key::Num6);
        }),
        (Menu::View, group! {
            ZoomIn, "Zoom in", icons::MAGNIFYING_GLASS_PLUS, ctrl(Key::Equals), ctrl(Key::Plus);
            ZoomOut, "Zoom out", icons::MAGNIFYING_GLASS_MINUS, ctrl(Key::Minus);
            Fit, "Fit the board", icons::CORNERS_OUT, ctrl(Key::Slash), ctrl(Key::Num0);
            Phone, "Phone preview…", icons::DEVICE_MOBILE;
            Larger, "Larger interface", icons::PLUS;
            Smaller, "Smaller interface", icons::MINUS;
        }),
        (Menu::Run, group! {
            Play, "Play", icons::PLAY, key(Key::F5);
            PlayHere, "Play from the pointer's tile", icons::MAP_PIN, key(Key::F6);
            PlayEscape, "Play the escape alone", icons::TIMER, key(Key::F7);
            WatchSolution, "Watch the solution", icons::MONITOR_PLAY, key(Key::F8);
        }),
        (Menu::Run, group! {
            NoEnemies, "No enemies", icons::GHOST;
            CannotDie, "Pip cannot die", icons::SHIELD;
            NextCapacity, "Next level of Energy Capacity", icons::BATTERY_CHARGING;
        }),
        (Menu::Run, group! {
            Pause, "Pause", icons::PAUSE, key(Key::Space);
            Restart, "Restart", icons::SKIP_BACK, key(Key::R);
            Step, "Single step", icons::SKIP_FORWARD, key(Key::Period);
            Slower, "Slower", icons::REWIND, key(Key::Minus);
            Faster, "Faster", icons::FAST_FORWARD, key(Key::Equals), key(Key::Plus);
        }),
        (Menu::Run, group! {
            OpenReplay, "Open replay…", icons::FILM_STRIP;
            SaveReplay, "Save replay…", icons::RECORD;
            Mute, "Mute", icons::SPEAKER_SLASH, ctrl(Key::M);
        }),
        (Menu::Help, group! {
            Commands, "Find an action…", icons::MAGNIFYING_GLASS, ctrl_shift(Key::P);
            Shortcuts, "Shortcuts…", icons::KEYBOARD, key(Key::F1);
            Welcome, "Show the first steps", icons::LIGHTBULB;
        }),
    ]
};

impl Action {
    pub fn entries() -> impl Iterator<Item = &'static Entry> {
        ACTIONS.iter().flat_map(|(_, group)| *group)
    }

    pub fn entry(self) -> &'static Entry {
        Self::entries()
            .find(|entry| entry.action == self)
            .expect("the table lists every action")
    }

    /// Whether it acts on a run, and so means nothing while editing.
    pub const fn is_for_play(self) -> bool {
        matches!(
            self,
            Self::Pause | Self::Restart | Self::Step | Self::Slower | Self::Faster
        )
    }

    /// Play owns the plain keys, and a text field owns those and its own editing keys.
    pub fn listens(self, shortcut: KeyboardShortcut, is_playing: bool, is_typing: bool) -> bool {
        let is_plain =
            !shortcut.modifiers.command && !(Key::F1..=Key::F12).contains(&shortcut.logical_key);
        match self {
            Self::Cut | Self::Copy | Self::Paste | Self::SelectAll | Self::Cancel => !is_typing,
            Self::Overlay(_) => !(is_plain && is_typing),
            _ => !is_plain || (!is_typing && is_playing == self.is_for_play()),
        }
    }

    /// Takes the shortcuts that were pressed out of the input, so that no widget acts on them too.
    pub fn take_pressed(ctx: &Context, is_playing: bool, is_typing: bool) -> Vec<Self> {
        let mut pressed = Vec::new();
        let keep = |event: &Event| {
            let action = match *event {
                Event::Cut if !is_typing => Some(Self::Cut),
                Event::Copy if !is_typing => Some(Self::Copy),
                Event::Key {
                    key,
                    pressed: true,
                    modifiers,
                    ..
                } => {
                    // Some layouts need Shift for these.
                    let is_symbol = matches!(key, Key::Plus | Key::Equals | Key::Slash);
                    let modifiers = Modifiers {
                        shift: modifiers.shift && !is_symbol,
                        ..modifiers
                    };
                    let matches = |it: &KeyboardShortcut| {
                        it.logical_key == key && modifiers.matches_exact(it.modifiers)
                    };
                    let fits = |entry: &&Entry| {
                        entry.keys.iter().any(|it| {
                            matches(it) && entry.action.listens(*it, is_playing, is_typing)
                        })
                    };
                    Self::entries().find(fits).map(|entry| entry.action)
                }
                _ => None,
            };
            pressed.extend(action);
            action.is_none()
        };
        let mut events = ctx.input_mut(|input| std::mem::take(&mut input.events));
        events.retain(keep);
        ctx.input_mut(|input| input.events = events);
        pressed
    }
}

impl Entry {
    pub fn shortcut(&self, ctx: &Context) -> String {
        let label = |it: &KeyboardShortcut| {
            let named = it.format(&egui::ModifierNames::NAMES, ctx.os().is_mac());
            let symbol = it.logical_key.symbol_or_name();
            if symbol.is_ascii() {
                named.replace(it.logical_key.name(), symbol)
            } else {
                named.replace("Minus", "-")
            }
        };
        self.keys.first().map(label).unwrap_or_default()
    }

    pub fn tooltip(&self, ctx: &Context) -> String {
        if self.keys.is_empty() {
            self.name.to_owned()
        } else {
            format!("{}   {}", self.name, self.shortcut(ctx))
        }
    }
}
