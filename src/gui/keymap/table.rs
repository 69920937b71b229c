//! The one table behind the menus, the keys, the command palette and the shortcut sheet.

use std::sync::LazyLock;

use egui::Key;

use self::KeyContext::{Blocks, Campaign, Drawing, Game, Playing};
use crate::district::Transform;
use crate::editor::{
    BalanceView, BotCommand, Command, EditCommand, FileCommand, Overlay, PhoneCommand, PlayCommand,
    ProjectCommand, Purpose, Retiming, RhythmCommand, SessionCommand, Tab, Tool, ToolCommand,
    ViewCommand, WaveDirection,
};
use crate::gui::action::{Action, KeyAction, WindowAction};
use crate::gui::chord::{Chord, Naming};
use crate::gui::icons;
use crate::play::Control;

/// A menu of the top bar, or a heading of the shortcut sheet for keys that are in no menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub enum Section {
    File,
    Edit,
    Tools,
    District,
    View,
    Run,
    Help,
    #[strum(to_string = "On the board")]
    Board,
    #[strum(to_string = "In a run")]
    Steering,
    #[strum(to_string = "In burrow play")]
    Game,
}

impl Section {
    /// Whether it is a menu.
    pub const fn is_menu(self) -> bool {
        !matches!(self, Self::Board | Self::Steering | Self::Game)
    }
}

/// What a window is being used for. A key may mean something else in each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyContext {
    Drawing,
    Playing,
    Campaign,
    /// A Breaking Block level.
    Blocks,
    /// The window of `burrow play`.
    Game,
}

/// An action as the designer meets it.
#[derive(Clone, Debug)]
pub struct Entry {
    pub action: Action,
    pub label: &'static str,
    pub icon: &'static str,
    /// Its keys, unless the designer has chosen others.
    pub default_keys: Vec<Chord>,
    /// Where its keys work.
    pub contexts: &'static [KeyContext],
}

/// A part of a section.
pub struct Group {
    pub section: Section,
    pub entries: Vec<Entry>,
}

const DRAWING: &[KeyContext] = &[Drawing];
const PLAYING: &[KeyContext] = &[Playing];
const GAME: &[KeyContext] = &[Game];
const BOARD: &[KeyContext] = &[Drawing, Playing];
const RUNS: &[KeyContext] = &[Playing, Game];
const PROJECT: &[KeyContext] = &[Drawing, Playing, Campaign];
const EVERYWHERE: &[KeyContext] = &[Drawing, Playing, Campaign, Blocks, Game];
const BUT_GAME: &[KeyContext] = &[Drawing, Playing, Campaign, Blocks];
const BUT_BLOCKS: &[KeyContext] = &[Drawing, Playing, Campaign, Game];

const fn key(key: Key) -> Chord {
    Chord::of(key)
}

const fn place(key: Key) -> Chord {
    Chord {
        naming: Naming::Place,
        ..Chord::of(key)
    }
}

const fn shift(key: Key) -> Chord {
    Chord {
        shift: true,
        ..Chord::of(key)
    }
}

const fn ctrl(key: Key) -> Chord {
    Chord {
        command: true,
        ..Chord::of(key)
    }
}

const fn ctrl_shift(key: Key) -> Chord {
    Chord {
        shift: true,
        ..ctrl(key)
    }
}

const fn ctrl_alt(key: Key) -> Chord {
    Chord {
        alt: true,
        ..ctrl(key)
    }
}

/// A row has its group's contexts, unless it ends with `=>` and its own.
macro_rules! group {
    ($section:ident in $contexts:ident: $($action:expr, $label:literal, $icon:ident $(, $key:expr)* $(=> $own:ident)?;)*) => {
        Group {
            section: Section::$section,
            entries: vec![$(Entry {
                action: $action.into(),
                label: $label,
                icon: icons::$icon,
                default_keys: vec![$($key),*],
                contexts: [$($own,)? $contexts][0],
            },)*],
        }
    };
}

/// Every part of every section, in order.
#[rustfmt::skip]
pub static GROUPS: LazyLock<Vec<Group>> = LazyLock::new(|| {
    use FileCommand::Ask;
    use RhythmCommand::Retime;
    use ToolCommand::Take;
    vec![
        group! { File in PROJECT:
            ProjectCommand::NewDistrict, "New district", FILE_PLUS, ctrl(Key::N);
            WindowAction::Generate, "Generate…", SPARKLE, ctrl_shift(Key::N);
            Ask(Purpose::Open), "Open or import…", FILE, ctrl(Key::O);
            Ask(Purpose::OpenFolder), "Open project folder…", FOLDER_OPEN, ctrl_shift(Key::O);
            Ask(Purpose::OpenBlocks), "Open Breaking Block level…", SQUARES_FOUR;
        },
        group! { File in PROJECT:
            FileCommand::Save, "Save", FLOPPY_DISK, ctrl(Key::S) => BUT_GAME;
            Ask(Purpose::SaveAs), "Save as…", FLOPPY_DISK_BACK, ctrl_shift(Key::S);
            FileCommand::SaveAll, "Save all", FILES, ctrl_alt(Key::S);
        },
        group! { File in PROJECT:
            FileCommand::Export, "Export to the game", EXPORT, ctrl(Key::E);
            WindowAction::ExportProfile, "Export profile…", SLIDERS_HORIZONTAL;
            Ask(Purpose::SaveCopy), "Export as Tiled, text or JSON…", FILE_TEXT, ctrl_shift(Key::E);
            Ask(Purpose::SavePicture), "Export PNG…", IMAGE;
            Ask(Purpose::SavePage), "Export web page…", GLOBE;
            FileCommand::CopyForChat, "Copy for chat", CHAT_TEXT;
            PhoneCommand::CopyLink, "Copy link", LINK;
        },
        group! { File in PROJECT:
            SessionCommand::Quit, "Quit", SIGN_OUT, ctrl(Key::Q) => EVERYWHERE;
        },
        group! { Edit in PROJECT:
            EditCommand::Undo, "Undo", ARROW_U_UP_LEFT, ctrl(Key::Z);
            EditCommand::Redo, "Redo", ARROW_U_UP_RIGHT, ctrl(Key::Y), ctrl_shift(Key::Z);
        },
        group! { Edit in BOARD:
            EditCommand::Cut, "Cut", SCISSORS, ctrl(Key::X);
            EditCommand::Copy, "Copy", COPY, ctrl(Key::C);
            WindowAction::Paste, "Paste", CLIPBOARD, ctrl(Key::V);
            EditCommand::Clear, "Clear selection's tiles", BACKSPACE, key(Key::Delete), key(Key::Backspace) => DRAWING;
            EditCommand::SelectAll, "Select all", SELECTION_ALL, ctrl(Key::A);
            EditCommand::Deselect, "Deselect", SELECTION, ctrl_shift(Key::A);
            ToolCommand::Cancel, "Cancel, or stop playing", X, key(Key::Escape) => BUT_BLOCKS;
        },
        group! { Edit in DRAWING:
            ToolCommand::Transform(Transform::FlipAcross), "Flip left to right", FLIP_HORIZONTAL, key(Key::X);
            ToolCommand::Transform(Transform::FlipDown), "Flip top to bottom", FLIP_VERTICAL, key(Key::Y);
            ToolCommand::Transform(Transform::Clockwise), "Rotate", ARROW_CLOCKWISE, key(Key::Z);
        },
        group! { Edit in BOARD:
            WindowAction::Replace, "Replace tile…", SWAP, ctrl_shift(Key::R);
            EditCommand::FillWithSeeds, "Fill corridors with seeds", DOTS_NINE, ctrl_shift(Key::F);
            EditCommand::RestoreMirror, "Restore mirror", BUTTERFLY;
        },
        group! { Tools in DRAWING:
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
        group! { Tools in DRAWING:
            ToolCommand::OneSide, "One side", SQUARE_HALF, key(Key::O);
            ToolCommand::NextTile, "Next tile", CARET_RIGHT, key(Key::T), key(Key::CloseBracket);
            ToolCommand::PreviousTile, "Previous tile", CARET_LEFT, shift(Key::T), key(Key::OpenBracket);
            WindowAction::TileByGlyph, "Choose a tile by its glyph", TEXT_AA, key(Key::G);
        },
        group! { Tools in DRAWING:
            Retime(Retiming::Wave(WaveDirection::Forward)), "Make a wave", ARROW_RIGHT, key(Key::V);
            Retime(Retiming::Wave(WaveDirection::Backward)), "Make a wave the other way", ARROW_LEFT, shift(Key::V);
            Retime(Retiming::Alternate), "Alternate the hazards", SWAP, key(Key::A);
            Retime(Retiming::FollowDistrict), "Return to the district's time", ARROW_COUNTER_CLOCKWISE, key(Key::D);
        },
        group! { District in PROJECT:
            ProjectCommand::NextDistrict, "Next district", CARET_RIGHT, ctrl(Key::PageDown);
            ProjectCommand::PreviousDistrict, "Previous district", CARET_LEFT, ctrl(Key::PageUp);
        },
        group! { District in PROJECT:
            ProjectCommand::Duplicate, "Duplicate", COPY_SIMPLE, ctrl(Key::D);
            WindowAction::Rename, "Rename…", PENCIL_SIMPLE, key(Key::F2);
            ProjectCommand::MoveEarlier, "Move earlier", ARROW_UP;
            ProjectCommand::MoveLater, "Move later", ARROW_DOWN;
            ProjectCommand::DeleteDistrict, "Delete district", TRASH;
            ProjectCommand::RestoreDistrict, "Restore deleted district", ARROW_COUNTER_CLOCKWISE;
        },
        group! { District in PROJECT:
            BotCommand::ShowView(BalanceView::Why), "Why it is hard", QUESTION;
            BotCommand::ShowView(BalanceView::Change), "What to change", LIGHTBULB;
            BotCommand::ShowView(BalanceView::Versions), "Baseline and variants", FILES;
        },
        group! { District in PROJECT:
            ViewCommand::CompareSaved, "Compare with the saved file", GIT_DIFF;
            Ask(Purpose::Compare), "Compare with another file…", GIT_DIFF;
            WindowAction::Rules, "Project rules and tiles…", GEAR;
        },
        group! { View in DRAWING:
            ViewCommand::Overlay(Overlay::Grid), "Grid", GRID_FOUR, ctrl(Key::G) => BOARD;
            ViewCommand::Overlay(Overlay::Route), "Escape route and its waits", PATH, key(Key::Num1);
            ViewCommand::Overlay(Overlay::Unreachable), "Unreachable tiles", PROHIBIT, key(Key::Num2);
            ViewCommand::Overlay(Overlay::Distance), "Seconds from the spawn", RULER, key(Key::Num3);
            ViewCommand::Overlay(Overlay::DeadEnds), "Dead ends and choke points", BARRICADE, key(Key::Num4);
            ViewCommand::Overlay(Overlay::Secrets), "Hidden rooms", EYE_SLASH, key(Key::Num5);
            ViewCommand::Overlay(Overlay::Balance), "Seeds left against right", SCALES, key(Key::Num6);
            ViewCommand::Overlay(Overlay::Trail), "The last run's trail and deaths", FOOTPRINTS, key(Key::Num7);
            ViewCommand::Overlay(Overlay::Enemies), "Enemies' targets and paths, in play", CROSSHAIR, key(Key::Num8) => BOARD;
            RhythmCommand::RunHazards, "Run the hazards", LIGHTNING, key(Key::H);
        },
        group! { View in PROJECT:
            ViewCommand::Tab(Tab::Settings), "Draw tab", PAINT_BRUSH, ctrl(Key::Num1);
            ViewCommand::Tab(Tab::Balance), "Balance tab", SCALES, ctrl(Key::Num2);
            ViewCommand::Tab(Tab::Playtest), "Playtest tab", GAME_CONTROLLER, ctrl(Key::Num3);
            ViewCommand::Tab(Tab::Campaign), "Campaign", SQUARES_FOUR, ctrl(Key::Num4);
            ViewCommand::Tab(Tab::Text), "Text tab", TEXT_AA, ctrl(Key::Num5);
            ViewCommand::Tab(Tab::Rhythms), "Rhythms tab", HOURGLASS, ctrl(Key::Num7);
            ViewCommand::Tab(Tab::Overrides), "Overrides tab", SQUARE_HALF;
            ViewCommand::Tab(Tab::History), "History tab", CLOCK_COUNTER_CLOCKWISE;
        },
        group! { View in BOARD:
            WindowAction::ZoomIn, "Zoom in", MAGNIFYING_GLASS_PLUS, ctrl(Key::Equals), ctrl(Key::Plus);
            WindowAction::ZoomOut, "Zoom out", MAGNIFYING_GLASS_MINUS, ctrl(Key::Minus);
            WindowAction::Fit, "Fit the board", CORNERS_OUT, ctrl(Key::Slash), ctrl(Key::Num0);
            WindowAction::Phone, "Phone preview…", DEVICE_MOBILE;
            ViewCommand::Larger, "Larger interface", PLUS;
            ViewCommand::Smaller, "Smaller interface", MINUS;
        },
        group! { Run in PROJECT:
            PlayCommand::Play, "Play", PLAY, key(Key::F5);
            WindowAction::PlayHere, "Play from the pointer's tile", MAP_PIN, key(Key::F6);
            PlayCommand::PlayEscape, "Play the escape alone", TIMER, key(Key::F7);
            PlayCommand::WatchSolution, "Watch the solution", MONITOR_PLAY, key(Key::F8);
            PhoneCommand::PlayOnPhone, "Play on phone", QR_CODE;
            Ask(Purpose::TesterReplays), "Add testers' runs from a folder…", FILM_STRIP;
        },
        group! { Run in PROJECT:
            PlayCommand::NoEnemies, "No enemies", GHOST;
            PlayCommand::CannotDie, "Pip cannot die", SHIELD;
            ViewCommand::KeepRunning, "Keep running, as on the phone", FOOTPRINTS;
            PlayCommand::NextCapacity, "Next level of Energy Capacity", BATTERY_CHARGING;
        },
        group! { Run in PLAYING:
            PlayCommand::Control(Control::Pause), "Pause", PAUSE, key(Key::Space) => RUNS;
            PlayCommand::Control(Control::Restart), "Restart", SKIP_BACK, key(Key::R), key(Key::Home) => RUNS;
            PlayCommand::Control(Control::Step), "Single step", SKIP_FORWARD, key(Key::Period);
            PlayCommand::Control(Control::Slower), "Slower", REWIND, key(Key::Minus);
            PlayCommand::Control(Control::Faster), "Faster", FAST_FORWARD, key(Key::Equals), key(Key::Plus);
        },
        group! { Run in PROJECT:
            Ask(Purpose::OpenReplay), "Open replay…", FILM_STRIP;
            Ask(Purpose::SaveReplay), "Save replay…", RECORD;
            ViewCommand::Mute, "Mute", SPEAKER_SLASH, key(Key::M) => BUT_BLOCKS;
        },
        group! { Help in PROJECT:
            WindowAction::FindAction, "Find an action…", MAGNIFYING_GLASS, ctrl_shift(Key::P);
            WindowAction::Shortcuts, "Shortcuts…", KEYBOARD, key(Key::F1);
            ViewCommand::ShowWelcome, "Show the first steps", LIGHTBULB;
        },
        group! { Board in DRAWING:
            KeyAction::CursorUp, "Cursor up", ARROW_UP, key(Key::ArrowUp);
            KeyAction::CursorLeft, "Cursor left", ARROW_LEFT, key(Key::ArrowLeft);
            KeyAction::CursorDown, "Cursor down", ARROW_DOWN, key(Key::ArrowDown);
            KeyAction::CursorRight, "Cursor right", ARROW_RIGHT, key(Key::ArrowRight);
            KeyAction::Click, "Click; hold to drag", KEYBOARD, key(Key::Enter);
            KeyAction::Pan, "Hold and drag to pan", KEYBOARD, key(Key::Space);
        },
        group! { Steering in RUNS:
            KeyAction::SteerUp, "Steer up", ARROW_UP, key(Key::ArrowUp), place(Key::W);
            KeyAction::SteerLeft, "Steer left", ARROW_LEFT, key(Key::ArrowLeft), place(Key::A);
            KeyAction::SteerDown, "Steer down", ARROW_DOWN, key(Key::ArrowDown), place(Key::S);
            KeyAction::SteerRight, "Steer right", ARROW_RIGHT, key(Key::ArrowRight), place(Key::D);
            PlayCommand::Control(Control::Stop), "Stop Pip while he keeps running", STOP, key(Key::X);
            KeyAction::Rewind, "Hold to rewind", REWIND, key(Key::Backspace) => PLAYING;
        },
        group! { Game in GAME:
            KeyAction::GoOn, "Go on after a run", PLAY, key(Key::Enter);
            KeyAction::SkipDistrict, "Skip this district", CARET_RIGHT, key(Key::N), key(Key::PageDown);
            KeyAction::DistrictBefore, "Go back a district", CARET_LEFT, shift(Key::N), key(Key::PageUp);
        },
    ]
});

impl Entry {
    /// Every entry, in the order of the sections.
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

    /// Whether holding its key does it again and again.
    pub(super) const fn repeats(&self) -> bool {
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
