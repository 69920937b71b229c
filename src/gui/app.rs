//! The editor's state, and the order of a frame.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{CentralPanel, Context, Event, Frame, Panel, Rect, Ui, ViewportCommand};

use super::atlas::Atlas;
use super::blocks::Preview;
use super::board::{self, Board};
use super::dialogs::{self, Dialog};
use super::files::CloseReason;
use super::jobs::Derived;
use super::notices::Notices;
use super::overview::{AnalysisInput, Findings, Overview};
use super::panels::{self, Comparison, PlaytestTab, Tab, TextTab};
use super::play::{LastRun, Session};
use super::prefs::Prefs;
use super::safety::{Autosaver, Watcher, watched};
use super::sound::{NO_DEVICE, Sound};
use super::{Action, Environment, theme};
use crate::district::{District, Pos};
use crate::editor::{DocumentId, Edit, ExternalChange, ToolState, Workspace};
use crate::music::Mood;
use crate::sim::{Game, Setup};

/// Below this many points of width, the side panels shrink.
const ROOMY: f32 = 1100.0;

pub struct Editor {
    pub(super) ctx: Context,
    pub(super) environment: Environment,
    pub(super) prefs: Prefs,
    pub(super) workspace: Workspace,
    pub(super) tools: ToolState,
    pub(super) board: Board,
    /// Of the district on the board, with any stroke in progress.
    pub(super) findings: Derived<AnalysisInput, Findings>,
    pub(super) overview: Overview,
    pub(super) comparison: Option<Comparison>,
    pub(super) text: TextTab,
    pub(super) playtest: PlaytestTab,
    pub(super) session: Option<Session>,
    /// The switches that the next run starts with.
    pub(super) setup: Setup,
    pub(super) last_run: Option<LastRun>,
    pub(super) sound: Sound,
    pub(super) previews_music: bool,
    pub(super) dialog: Option<Dialog>,
    pub(super) blocks: Option<Preview>,
    pub(super) notices: Notices,
    pub(super) icons: Atlas,
    /// The text of the latest copy, to tell it from a district that someone has sent.
    pub(super) copied: String,
    /// Performed at the end of the frame, when every field has handed in its value.
    pub(super) queue: Vec<Action>,
    pub(super) autosaver: Option<Autosaver>,
    /// The designer has agreed to quit, whatever is unsaved.
    pub(super) may_close: bool,
    watcher: Watcher,
    startup: Startup,
    shown: DocumentId,
    was_typing: bool,
    /// Whether a widget had the keyboard as this frame began. The Enter that leaves it is not for the board.
    pub(super) had_focus: bool,
    title: String,
}

/// The first frame is empty, so that the window shows before anything is loaded.
enum Startup {
    Blank(Option<PathBuf>),
    Load(Option<PathBuf>),
    Done,
}

impl Editor {
    pub fn new(ctx: &Context, environment: Environment, path: Option<PathBuf>) -> Self {
        theme::install(ctx);
        let (prefs, workspace) = (Prefs::load(&environment), Workspace::built_in());
        ctx.set_zoom_factor(prefs.scale);
        Self {
            ctx: ctx.clone(),
            tools: ToolState::default(),
            board: Board::default(),
            findings: Derived::default(),
            overview: Overview::default(),
            comparison: None,
            text: TextTab::default(),
            playtest: PlaytestTab::default(),
            session: None,
            setup: Setup::default(),
            last_run: None,
            sound: Sound::new(environment.has_sound),
            previews_music: false,
            dialog: None,
            blocks: None,
            notices: Notices::default(),
            icons: Atlas::default(),
            copied: String::new(),
            queue: Vec::new(),
            autosaver: environment
                .data_folder
                .clone()
                .map(|folder| Autosaver::start(ctx, folder, &prefs)),
            may_close: false,
            watcher: Watcher::start(ctx),
            startup: Startup::Blank(path),
            shown: workspace.current().id,
            was_typing: false,
            had_focus: false,
            title: String::new(),
            environment,
            prefs,
            workspace,
        }
    }

    pub const fn workspace(&self) -> &Workspace {
        &self.workspace
    }

    pub const fn tools(&self) -> &ToolState {
        &self.tools
    }

    pub fn district(&self) -> &Arc<District> {
        self.workspace.current().district()
    }

    /// The run that is being played or watched.
    pub fn game(&self) -> Option<&Game> {
        self.session.as_ref().map(Session::game)
    }

    /// Where a tile was on the screen in the latest frame.
    pub fn tile_rect(&self, pos: Pos) -> Rect {
        self.board.view.cell(pos)
    }

    pub(super) fn analysis_input(&self) -> AnalysisInput {
        AnalysisInput {
            district: Arc::clone(self.district()),
            project: Arc::clone(self.workspace.project()),
        }
    }

    pub(super) fn commit(&mut self, edit: Option<Edit>) {
        let Some(Edit {
            name,
            layout,
            notes,
        }) = edit
        else {
            return;
        };
        self.edit(&name, |district| district.layout = layout);
        if !notes.is_empty() {
            self.notices.info(notes.join(" "));
        }
    }

    pub(super) fn edit(&mut self, name: &str, change: impl FnOnce(&mut District)) {
        self.workspace.current_mut().history.edit(name, change);
    }

    /// Draws controls for the district. What they change in one drag or one spell of typing is one step.
    pub(super) fn adjust(&mut self, name: &str, controls: impl FnOnce(&mut District)) {
        self.workspace.current_mut().history.adjust(name, controls);
    }

    fn take_input(&mut self, ctx: &Context) {
        if ctx.input(|input| input.viewport().close_requested())
            && !self.may_close
            && !self.request_close(CloseReason::Quit)
        {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
        }
        if self.watcher.has_news(watched(&self.workspace)) {
            self.workspace.refresh();
        }
        if self.dialog.is_some() || self.blocks.is_some() {
            return;
        }
        if matches!(
            self.workspace.current().external_change(),
            Some(ExternalChange::Changed(..))
        ) {
            self.dialog = Some(Dialog::Conflict(self.workspace.current().id));
        }
        // Esc takes the focus from a field before this frame sees it, and must do nothing more.
        let is_typing = self.was_typing || ctx.text_edit_focused();
        if !egui::Popup::is_any_open(ctx) {
            self.queue
                .extend(Action::take_pressed(ctx, self.session.is_some(), is_typing));
        }
        let (events, dropped) =
            ctx.input(|input| (input.events.clone(), input.raw.dropped_files.clone()));
        for event in events {
            if let Event::Paste(text) = event
                && !is_typing
            {
                self.paste(&text);
            }
        }
        dropped.iter().for_each(|file| self.open(file.path()));
    }

    fn show_panels(&mut self, ui: &mut Ui) {
        let is_roomy = ui.available_width() >= ROOMY;
        Panel::top("top")
            .frame(theme::panel(8, 6))
            .show(ui, |ui| panels::top_bar(ui, self));
        Panel::bottom("status")
            .frame(theme::panel(12, 4))
            .show(ui, |ui| panels::status_bar(ui, self));
        let palette = Panel::left("palette")
            .frame(theme::panel(8, 2))
            .resizable(false);
        palette
            .exact_size(if is_roomy { 252.0 } else { 116.0 })
            .show(ui, |ui| panels::palette(ui, self, is_roomy));
        let side = Panel::right(("side", is_roomy)).frame(theme::panel(0, 0));
        let side = if is_roomy {
            side.default_size(self.prefs.side_panel)
                .size_range(384.0..=620.0)
        } else {
            side.exact_size(304.0).resizable(false)
        };
        let width = side
            .show(ui, |ui| panels::side(ui, self))
            .response
            .rect
            .width();
        if is_roomy {
            self.prefs.side_panel = width.round();
        }
        CentralPanel::default()
            .frame(Frame::new().fill(theme::VOID))
            .show(ui, |ui| board::show(ui, self));
    }

    /// Drops what belonged to another district.
    pub(super) fn follow_switch(&mut self) {
        if std::mem::replace(&mut self.shown, self.workspace.current().id) != self.shown {
            self.tools.reset();
            (self.session, self.last_run, self.comparison) = (None, None, None);
            (self.findings, self.playtest) =
                (Derived::default(), self.playtest.for_another_district());
            self.board.highlight = Default::default();
            // The campaign's fields each have their own district, and typing in one is what switches to it.
            if self.prefs.tab != Tab::Campaign {
                self.ctx.memory_mut(|memory| memory.stop_text_input());
            }
            self.ctx.request_repaint();
        }
    }

    fn finish_frame(&mut self, ctx: &Context) {
        for action in std::mem::take(&mut self.queue) {
            self.perform(action);
            ctx.request_repaint();
        }
        self.follow_switch();
        self.was_typing = ctx.text_edit_focused();
        self.had_focus = ctx.memory(|memory| memory.focused().is_some());
        if !ctx.input(|input| input.pointer.any_down()) && !self.had_focus {
            self.workspace.current_mut().history.seal();
        }
        let preview = self
            .previews_music
            .then(|| (self.district().music, Mood::Gathering));
        let track = self.session.as_ref().map_or(preview, |session| {
            session.mood().map(|mood| (self.district().music, mood))
        });
        let volume = if self.session.is_some() || self.previews_music {
            self.prefs.loudness()
        } else {
            0.0
        };
        if self.sound.update(ctx, track, volume) {
            self.notices.info(NO_DEVICE);
        }

        let document = self.workspace.current();
        let title = format!(
            "{}{} - Burrow",
            document.district().name.replace(char::is_control, " "),
            if document.is_modified() { " *" } else { "" }
        );
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
        self.prefs.last_file = document.path().map(Into::into);
        self.prefs.window = (ctx.content_rect().size() * ctx.zoom_factor())
            .round()
            .into();
        if let Some(autosaver) = &mut self.autosaver {
            autosaver.update(&self.workspace, &self.prefs, self.may_close);
            autosaver
                .errors
                .try_iter()
                .for_each(|error| self.notices.error(error));
        }
    }
}

impl eframe::App for Editor {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let ctx = &ui.ctx().clone();
        match std::mem::replace(&mut self.startup, Startup::Done) {
            Startup::Blank(path) => {
                self.startup = Startup::Load(path);
                return ctx.request_repaint();
            }
            Startup::Load(path) => self.start(path),
            Startup::Done => {}
        }
        self.take_input(ctx);
        self.follow_switch();
        match &mut self.blocks {
            Some(preview) => _ = preview.show(ui, true).then(|| self.blocks = None),
            None => self.show_panels(ui),
        }
        dialogs::show(ctx, self);
        self.notices.show(ctx, self.board.view.area);
        self.finish_frame(ctx);
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        theme::VOID.to_normalized_gamma_f32()
    }

    /// Some ways of quitting ask nothing first, so the last recovery copies are waited for here.
    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.autosaver = None;
        self.blocks.iter().for_each(Preview::rescue);
    }
}
