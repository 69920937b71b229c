//! The editor's window, and the order of a frame.

use std::path::PathBuf;

use egui::{CentralPanel, Context, CursorIcon, Event, Frame, Rect, Ui, ViewportCommand};

use super::action::{Action, Outbox, WindowAction};
use super::blocks::BlocksView;
use super::board::Board;
use super::chord::Chord;
use super::dialogs::{Dialog, Dialogs};
use super::environment::{Environment, waker};
use super::keyboard::Keyboard;
use super::keymap::{self, KeyContext, Keymap};
use super::notices::{self, News};
use super::panels::Panels;
use super::play::{self, Clock};
use super::sound::{NO_DEVICE, Sound};
use super::theme;
use crate::district::Pos;
use crate::editor::{
    EditCommand, Editor, Host, Output, PlayCommand, RhythmCommand, SessionCommand, Tab, ViewCommand,
};
use crate::format::FileError;
use crate::play::Control;

const ZOOM_STEP: f32 = 1.25;
/// The seconds between frames while only the hazards move.
const HAZARD_FRAME: f32 = 1.0 / 30.0;

/// The window of an [`Editor`]. What it holds besides is only how things are being looked at.
pub struct App {
    editor: Editor,
    /// The window is empty until the project is open.
    has_started: bool,
    board: Board,
    panels: Panels,
    blocks: BlocksView,
    dialogs: Dialogs,
    news: News,
    sound: Sound,
    clock: Clock,
    keyboard: Keyboard,
    /// Where changed keys are kept.
    data_folder: Option<PathBuf>,
    /// Whether it shows only a Breaking Block level, with no way back to districts.
    is_blocks_only: bool,
    /// Esc takes the focus from a field before a frame sees it, and must do nothing more.
    was_typing: bool,
    /// The Enter that leaves a widget is not for the board.
    had_focus: bool,
    title: String,
}

impl App {
    /// A window that begins by applying `start`.
    pub fn new(ctx: &Context, environment: Environment, start: SessionCommand) -> Self {
        theme::install(ctx);
        let mut editor = Editor::new(Host {
            data_folder: environment.data_folder.clone(),
            has_network: environment.has_network,
            waker: waker(ctx),
            ..Host::default()
        });
        if let Err(error) = Keymap::install_stored(ctx, environment.data_folder.as_deref()) {
            editor.apply(ViewCommand::ShowError(error));
        }
        ctx.set_zoom_factor(editor.prefs().scale);
        let is_blocks_only = matches!(start, SessionCommand::StartBlocks(_));
        editor.apply(start);
        Self {
            editor,
            is_blocks_only,
            has_started: false,
            board: Board::default(),
            panels: Panels::default(),
            blocks: BlocksView::default(),
            dialogs: Dialogs::new(environment.has_file_dialogs),
            news: News::default(),
            sound: Sound::new(environment.has_sound),
            clock: Clock::default(),
            keyboard: Keyboard::default(),
            data_folder: environment.data_folder,
            was_typing: false,
            had_focus: false,
            title: String::new(),
        }
    }

    /// The editor that it shows.
    pub const fn editor(&self) -> &Editor {
        &self.editor
    }

    /// Waits until every command that has been given is finished.
    pub fn finish_commands(&mut self) {
        self.editor.finish_commands();
    }

    /// Where a tile was on the screen in the latest frame.
    pub fn tile_rect(&self, pos: Pos) -> Rect {
        self.board.view().cell(pos)
    }

    /// Does what a button or a key asks for.
    pub fn perform(&mut self, ctx: &Context, action: impl Into<Action>) {
        let editor = &mut self.editor;
        match action.into() {
            Action::Editor(command) => editor.apply(command),
            Action::Key(_) => {}
            Action::Rebind(action, keys) => {
                if let Err(error) = self.rebind(ctx, &action, keys) {
                    self.editor.apply(ViewCommand::ShowError(format!(
                        "The key was not changed: {error}"
                    )));
                }
            }
            Action::Window(action) => match action {
                WindowAction::Paste => ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
                WindowAction::PlayHere => match self.board.cursor() {
                    Some(pos) => editor.apply(PlayCommand::PlayFrom(pos)),
                    None => {
                        let key = keymap::key_name(ctx, WindowAction::PlayHere);
                        editor.apply(ViewCommand::ShowInfo(format!(
                            "Point at a tile and press {key} to play from there."
                        )));
                    }
                },
                WindowAction::TileByGlyph => self.keyboard.await_glyph(),
                WindowAction::ZoomIn => self.board.zoom(ZOOM_STEP),
                WindowAction::ZoomOut => self.board.zoom(1.0 / ZOOM_STEP),
                WindowAction::Fit => self.board.fit(),
                WindowAction::Generate => self.dialogs.open(Dialog::Generate(Box::default())),
                WindowAction::Rename => self
                    .dialogs
                    .open(Dialog::Rename(editor.district().name.clone())),
                WindowAction::Replace => self.dialogs.open(Dialog::replace(editor.tools().brush())),
                WindowAction::Rules => self
                    .dialogs
                    .open(Dialog::rules(editor.workspace().project())),
                WindowAction::ExportProfile => self
                    .dialogs
                    .open(Dialog::profile(editor.workspace().project())),
                WindowAction::Phone => self.dialogs.open(Dialog::Phone(Box::default())),
                WindowAction::FindAction => self.dialogs.open(Dialog::Commands(Default::default())),
                WindowAction::Shortcuts => self.dialogs.open(Dialog::Shortcuts(Default::default())),
            },
        }
    }

    fn is_modal(&self) -> bool {
        self.dialogs.is_open() || self.editor.prompt().is_some()
    }

    /// It starts from the file as it is now, which may have been edited by hand or by another window.
    fn rebind(&self, ctx: &Context, action: &Action, keys: Vec<Chord>) -> Result<(), FileError> {
        let folder = self.data_folder.as_deref();
        let mut keymap = match folder {
            Some(_) => Keymap::load(folder)?,
            None => Keymap::clone(&Keymap::of(ctx)),
        };
        keymap.bind(action, keys);
        if let Some(folder) = folder {
            keymap.save(folder)?;
        }
        keymap.install(ctx);
        Ok(())
    }

    fn key_context(&self) -> KeyContext {
        if self.editor.blocks().is_some() {
            KeyContext::Blocks
        } else if self.editor.prefs().tab == Tab::Campaign {
            KeyContext::Campaign
        } else if self.editor.session().is_some() {
            KeyContext::Playing
        } else {
            KeyContext::Drawing
        }
    }

    /// What the keyboard, the clipboard and dropped files ask for.
    fn read_input(&mut self, ctx: &Context) -> Vec<Action> {
        if self.is_modal() {
            return Vec::new();
        }
        let context = self.key_context();
        let is_typing = self.was_typing || ctx.text_edit_focused();
        let mut actions = if egui::Popup::is_any_open(ctx) {
            Vec::new()
        } else {
            self.keyboard.take_pressed(ctx, context, is_typing)
        };
        if context == KeyContext::Blocks {
            return actions;
        }
        ctx.input(|input| {
            for event in &input.events {
                if let Event::Paste(text) = event
                    && !is_typing
                {
                    actions.push(EditCommand::PasteText(text.clone()).into());
                }
            }
            for file in &input.raw.dropped_files {
                actions.push(SessionCommand::OpenPath(file.path().to_owned()).into());
            }
        });
        actions
    }

    /// Steers and advances the run before it is drawn, so that a key shows in the frame that it came in.
    fn drive_run(&mut self, ctx: &Context) {
        let Some(session) = self.editor.session() else {
            return self.drive_hazards(ctx);
        };
        let controls = if self.is_modal() {
            vec![Control::Interrupt]
        } else if ctx.text_edit_focused() {
            vec![Control::ReleaseAll]
        } else {
            play::controls(ctx, session, KeyContext::Playing, self.editor.prefs())
        };
        for control in controls {
            self.editor.apply(PlayCommand::Control(control));
        }
        self.editor
            .apply(PlayCommand::Advance(self.clock.elapsed(ctx)));
    }

    /// Advances the hazards, if they are running while the designer paints.
    fn drive_hazards(&mut self, ctx: &Context) {
        if self.editor.hazard_clock().is_running() && self.editor.blocks().is_none() {
            self.editor
                .apply(RhythmCommand::Advance(self.clock.elapsed(ctx)));
            ctx.request_repaint_after_secs(HAZARD_FRAME);
        } else {
            self.clock.stop();
        }
    }

    fn show(&mut self, ui: &mut Ui, frame: &eframe::Frame, out: &mut Outbox) {
        let editor = &self.editor;
        if let Some(blocks) = editor.blocks() {
            if let Some(error) = notices::errors(ui, editor.notices()) {
                out.send(ViewCommand::DismissError(error));
            }
            self.blocks.show(ui, blocks, !self.is_blocks_only, out);
        } else {
            let is_free = !self.is_modal() && !egui::Popup::is_any_open(ui.ctx());
            self.board.pointed = self.panels.show(
                ui,
                editor,
                self.board.cursor(),
                self.keyboard.awaits_glyph(),
                out,
            );
            if editor.prefs().tab == Tab::Campaign {
                self.board.hide(out);
            } else {
                CentralPanel::default()
                    .frame(Frame::new().fill(theme::VOID))
                    .show(ui, |ui| {
                        self.board.show(ui, editor, is_free, self.had_focus, out)
                    });
            }
        }
        self.dialogs.show(ui.ctx(), frame, editor, out);
        self.news.show(ui.ctx(), editor.notices());
    }

    fn finish_frame(&mut self, ctx: &Context) {
        for output in self.editor.take_outputs() {
            match output {
                Output::CopyText(text) => ctx.copy_text(text),
                Output::Sound(event) => self.sound.play(event.into()),
                Output::Reveal(tiles) => self.board.reveal(tiles),
                Output::ReleaseKeyboard => ctx.memory_mut(|memory| memory.stop_text_input()),
            }
        }
        self.was_typing = ctx.text_edit_focused();
        self.had_focus = ctx.memory(|memory| memory.focused().is_some());
        let is_at_rest = !self.had_focus && !ctx.input(|input| input.pointer.any_down());
        if is_at_rest && self.editor.current().document.history().is_open() {
            self.editor.apply(EditCommand::EndStep);
        }
        if let Some(session) = self.editor.session() {
            self.clock.keep_running(ctx, session);
        }
        let volume = if self.editor.is_audible() {
            self.editor.prefs().loudness()
        } else {
            0.0
        };
        if self.sound.update(ctx, self.editor.soundtrack(), volume) {
            self.editor
                .apply(ViewCommand::ShowInfo(NO_DEVICE.to_owned()));
        }
        self.update_window(ctx);
    }

    fn update_window(&mut self, ctx: &Context) {
        let name = self
            .editor
            .blocks()
            .map_or_else(|| self.editor.current().title(), BlocksView::title);
        let title = format!("{name} - Burrow");
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
        ctx.set_zoom_factor(self.editor.prefs().scale);
        let size = (ctx.content_rect().size() * ctx.zoom_factor())
            .round()
            .into();
        if size != self.editor.prefs().window && !self.is_blocks_only {
            self.editor.apply(ViewCommand::SetWindowSize(size));
        }
        if self.editor.has_quit() {
            ctx.send_viewport_cmd(ViewportCommand::Close);
        }
    }
}

impl eframe::App for App {
    /// This alone runs while the window is hidden.
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        self.editor.poll();
        let viewport = ctx.input(|input| input.viewport().clone());
        if viewport.close_requested() && !self.editor.has_quit() {
            if self.dialogs.has_changes() {
                let advice = "Save or cancel this form before you quit.";
                self.editor.apply(ViewCommand::ShowInfo(advice.to_owned()));
            } else {
                self.editor.apply(SessionCommand::Quit);
            }
            if !self.editor.has_quit() {
                ctx.send_viewport_cmd(ViewportCommand::CancelClose);
                ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
                ctx.send_viewport_cmd(ViewportCommand::Focus);
            }
        }
        if viewport.visible() == Some(false) {
            self.editor.apply(PlayCommand::Control(Control::Interrupt));
            self.editor.schedule(0..0);
            self.sound.update(ctx, None, 0.0);
        }
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        let ctx = &ui.ctx().clone();
        if self.editor.is_blocked() {
            ctx.set_cursor_icon(CursorIcon::Progress);
        }
        // The first frame is empty in any case, so that the window shows at once.
        self.has_started |= ctx.cumulative_frame_nr() > 0 && !self.editor.is_blocked();
        if !self.has_started {
            return ctx.request_repaint();
        }
        let pressed = self.read_input(ctx);
        self.drive_run(ctx);
        let mut out = Outbox::default();
        self.show(ui, frame, &mut out);
        // A stroke or some typing on the old project must not land on the new one.
        if self.editor.is_opening() {
            out.actions.clear();
        }
        // Shortcuts come last, when every field has handed in its value.
        let had_run = self.editor.session().is_some();
        for action in out.actions.into_iter().chain(pressed) {
            self.perform(ctx, action);
            ctx.request_repaint();
        }
        // The hazards' last frame is not a new run's.
        if !had_run && self.editor.session().is_some() {
            self.clock.stop();
        }
        self.finish_frame(ctx);
        self.editor.schedule(out.listed);
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        theme::VOID.to_normalized_gamma_f32()
    }

    /// Some ways of quitting ask nothing and drop nothing, so the recovery copies are written here.
    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.editor.flush();
    }
}
