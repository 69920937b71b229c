//! What each action does, and whether it can be done now.

use std::sync::Arc;

use egui::ViewportCommand;

use super::dialogs::{Dialog, Purpose};
use super::files::CloseReason;
use super::panels::{Comparison, Tab};
use super::play::{LastRun, Role, Session};
use super::{Action, Editor};
use crate::analysis::{Verdict, check};
use crate::district::{Capacity, District, Metal, Pos, Tile};
use crate::editor::{Canvas, Document, Held, History, Stamp, starter};
use crate::format::text;
use crate::sim::{CannotStart, Level, Replay, Setup, Start, Tick};

const ZOOM_STEP: f32 = 1.25;
const SCALE_STEP: f32 = 0.25;

impl Editor {
    pub fn perform(&mut self, action: Action) {
        if !self.is_enabled(action) {
            return;
        }
        let (index, district) = (self.workspace.index(), Arc::clone(self.district()));
        let project = Arc::clone(self.workspace.project());
        let (legend, scope) = (&project.book.legend, self.tools.scope());
        let on_canvas = |name: &str, change: &dyn Fn(&mut Canvas)| {
            let mut canvas = Canvas::new(&district.layout, legend);
            change(&mut canvas);
            Some(canvas.finish(name))
        };
        match action {
            Action::New => self
                .workspace
                .add(Document::copy("New", starter::template())),
            Action::Generate => self.dialog = Some(Dialog::Generate(Default::default())),
            Action::Open => self.open_file_dialog(Purpose::Open),
            Action::OpenFolder => self.open_file_dialog(Purpose::OpenFolder),
            Action::OpenBlocks => self.open_file_dialog(Purpose::OpenBlocks),
            Action::Save => self.save(),
            Action::SaveAs => self.open_file_dialog(Purpose::SaveAs),
            Action::SaveAll => self.save_all(None),
            Action::Export if self.workspace.folder().is_none() => self.ask_for_folder(),
            Action::Export => self.export(false),
            Action::ExportProfile => self.dialog = Some(Dialog::Profile(project.as_ref().into())),
            Action::SaveCopy => self.open_file_dialog(Purpose::SaveCopy),
            Action::SavePicture => self.open_file_dialog(Purpose::SavePicture),
            Action::CopyForChat => {
                self.ctx.copy_text(text::for_chat(&district, &project.book));
                self.notices
                    .info("Copied. Pasting it into Burrow opens it.");
            }
            Action::Quit => _ = self.request_close(CloseReason::Quit),

            Action::Undo => self.move_in_history(History::undo),
            Action::Redo => self.move_in_history(History::redo),
            Action::Cut => [Action::Copy, Action::Clear]
                .into_iter()
                .for_each(|action| self.perform(action)),
            Action::Copy => {
                self.copied = Stamp::capture(&district.layout.glyphs(legend), scope)
                    .map(|(stamp, _)| stamp.to_text())
                    .unwrap_or_default();
                self.ctx.copy_text(self.copied.clone());
            }
            Action::Paste => self.ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            Action::Clear => {
                let sides = self.tools.sides(Held::default());
                self.commit(on_canvas("Clear", &|canvas| {
                    canvas.fill(scope, Tile::Corridor.glyph(), Default::default(), sides)
                }));
            }
            Action::SelectAll => self.tools.selection = Pos::all().collect(),
            Action::Cancel => self.cancel(),
            Action::Transform(transform) => {
                let edit = self.tools.transform(transform, &district.layout, legend);
                self.commit(edit);
            }
            Action::Replace => {
                self.dialog = Some(Dialog::Replace(self.tools.brush(), Tile::Corridor.glyph()))
            }
            Action::FillWithSeeds => {
                let report = check(&district, &project.book, project.conditions());
                // A seed that cannot be reached would be an error.
                let floor = report.reached.unwrap_or(scope) & scope;
                self.commit(on_canvas("Fill with seeds", &|canvas| {
                    canvas.replace(floor, Tile::Corridor.glyph(), Tile::Seed.glyph())
                }));
            }
            Action::RestoreMirror => self.commit(on_canvas("Restore mirror", &|canvas| {
                canvas.restore_mirror(scope)
            })),
            Action::Tool(tool) => self.tools.take_tool(tool),
            Action::OneSide => *self.tools.one_side() ^= true,
            Action::NextTile | Action::PreviousTile => {
                let brushes: Vec<_> = legend.brushes().collect();
                let step = if action == Action::NextTile {
                    1
                } else {
                    brushes.len() - 1
                };
                let current = brushes
                    .iter()
                    .position(|&glyph| glyph == self.tools.brush())
                    .unwrap_or(0);
                self.tools
                    .take_brush(brushes[(current + step) % brushes.len()]);
            }

            Action::Next => self.workspace.select(index + 1),
            Action::Previous => self.workspace.select(index.saturating_sub(1)),
            Action::Duplicate => {
                let copy = District {
                    name: format!("{} copy", district.name),
                    ..(*district).clone()
                };
                self.workspace.add(Document::draft("Duplicate", copy));
            }
            Action::Rename => self.dialog = Some(Dialog::Rename(district.name.clone())),
            Action::MoveEarlier => {
                _ = self
                    .notices
                    .unless_failed(self.workspace.reorder(index - 1))
            }
            Action::MoveLater => {
                _ = self
                    .notices
                    .unless_failed(self.workspace.reorder(index + 1))
            }
            Action::Delete => {
                if self
                    .notices
                    .unless_failed(self.workspace.delete())
                    .is_some()
                {
                    self.notices.info(format!(
                        "Deleted {}. District > Restore deleted district brings it back.",
                        district.name
                    ));
                }
            }
            Action::Undelete => _ = self.notices.unless_failed(self.workspace.undelete()),
            Action::CompareSaved => {
                self.comparison = self
                    .workspace
                    .current()
                    .saved()
                    .cloned()
                    .map(Comparison::with_saved)
            }
            Action::CompareFile => self.open_file_dialog(Purpose::Compare),
            Action::Rules => self.dialog = Some(Dialog::Rules(project.as_ref().into())),

            Action::Overlay(overlay) => {
                _ = self.prefs.overlays.remove(&overlay) || self.prefs.overlays.insert(overlay)
            }
            Action::Tab(tab) => self.prefs.tab = tab,
            Action::ZoomIn => self.board.zoom(ZOOM_STEP, None),
            Action::ZoomOut => self.board.zoom(1.0 / ZOOM_STEP, None),
            Action::Fit => self.board.fit(),
            Action::Phone => self.dialog = Some(Dialog::Phone(Default::default())),
            Action::Larger | Action::Smaller => {
                self.prefs.scale = (self.prefs.scale
                    + if action == Action::Larger {
                        SCALE_STEP
                    } else {
                        -SCALE_STEP
                    })
                .clamp(0.75, 2.0);
                self.ctx.set_zoom_factor(self.prefs.scale);
            }

            Action::Play => self.play(Start::Spawn),
            Action::PlayHere => match self.board.cursor {
                Some(pos) => self.play(Start::Tile(pos)),
                None => self
                    .notices
                    .info("Point at a tile and press F6 to play from there."),
            },
            Action::PlayEscape => {
                let keys = check(&district, &project.book, project.conditions())
                    .escape
                    .map(|escape| escape.keys)
                    .unwrap_or_default();
                self.play(Start::Escape {
                    gold: keys.has(Metal::Gold),
                    silver: keys.has(Metal::Silver),
                });
            }
            Action::WatchSolution => {
                match check(&district, &project.book, project.conditions()).verdict {
                    Verdict::Winnable(replay) => self.watch(&replay, 0),
                    verdict => self.notices.info(format!(
                        "There is no solution to watch: the district is {}.",
                        verdict.name()
                    )),
                }
            }
            Action::Pause | Action::Restart | Action::Step | Action::Slower | Action::Faster => {
                self.session
                    .iter_mut()
                    .for_each(|session| session.perform(action));
            }
            Action::OpenReplay => self.open_file_dialog(Purpose::OpenReplay),
            Action::SaveReplay => self.open_file_dialog(Purpose::SaveReplay),
            Action::Mute => self.prefs.muted ^= true,
            Action::NoEnemies => self.switch(|setup| setup.enemies ^= true),
            Action::CannotDie => self.switch(|setup| setup.mortal ^= true),
            Action::NextCapacity => {
                self.switch(|setup| {
                    setup.capacity = Capacity::all()
                        .find(|&it| it.0 > setup.capacity.0)
                        .unwrap_or_default()
                });
                self.notices.info(format!(
                    "Playing with Energy Capacity level {}.",
                    self.setup.capacity.0
                ));
            }
            Action::Commands => self.dialog = Some(Dialog::Commands(Default::default())),
            Action::Shortcuts => self.dialog = Some(Dialog::Shortcuts),
            Action::Welcome => (self.prefs.welcomed, self.prefs.tab) = (false, Tab::Settings),
        }
    }

    pub(super) fn is_enabled(&self, action: Action) -> bool {
        let (workspace, document) = (&self.workspace, self.workspace.current());
        match action {
            Action::Undo => document.history.position() > 0 || self.tools.is_under_way(),
            Action::Redo => document.history.can_redo(),
            Action::Cut | Action::Copy | Action::Clear => !self.tools.selection.is_empty(),
            Action::Previous | Action::MoveEarlier => workspace.index() > 0,
            Action::Next | Action::MoveLater => workspace.index() + 1 < workspace.documents().len(),
            Action::Undelete => workspace.can_undelete(),
            Action::CompareSaved => document.saved().is_some(),
            Action::SaveReplay => match &self.session {
                Some(session) => !session.timeline().is_edited(),
                None => self
                    .last_run
                    .as_ref()
                    .is_some_and(|run| run.replay.is_some()),
            },
            _ => !action.is_for_play() || self.session.is_some(),
        }
    }

    pub(super) fn is_on(&mut self, action: Action) -> bool {
        match action {
            Action::Tool(tool) => self.tools.tool() == tool,
            Action::OneSide => *self.tools.one_side(),
            Action::Overlay(overlay) => self.prefs.overlays.contains(&overlay),
            Action::Mute => self.prefs.muted,
            Action::NoEnemies => !self.setup.enemies,
            Action::CannotDie => !self.setup.mortal,
            Action::NextCapacity => self.setup.capacity != Capacity::default(),
            Action::Pause => self.session.as_ref().is_some_and(Session::is_paused),
            _ => false,
        }
    }

    /// Moves through the history. In mid-gesture, it only takes the gesture back.
    pub(super) fn move_in_history(&mut self, step: impl FnOnce(&mut History)) {
        if !self.tools.reset() {
            step(&mut self.workspace.current_mut().history);
        }
        self.board.highlight = Default::default();
    }

    fn cancel(&mut self) {
        if self.session.is_some() && !self.tools.is_under_way() {
            self.last_run = self
                .session
                .take()
                .map(|session| LastRun::of(&session, &self.district().name));
        } else if !self.tools.cancel() {
            (self.board.highlight, self.comparison) = (Default::default(), None);
        }
    }

    pub(super) fn level(&self) -> Arc<Level> {
        Arc::new(Level::new(self.district(), &self.workspace.project().book))
    }

    /// It restarts a run, since a replay has one setup.
    fn switch(&mut self, change: impl FnOnce(&mut Setup)) {
        change(&mut self.setup);
        self.session
            .iter_mut()
            .for_each(|session| session.restart_with(self.setup));
    }

    fn play(&mut self, start: Start) {
        self.begin(Session::new(
            self.level(),
            Setup {
                start,
                seed: super::play::fresh_seed(),
                ..self.setup
            },
            &[],
            Role::Playing,
        ));
    }

    /// Shows a recorded run on the district as it is now, from a tick on.
    pub(super) fn watch(&mut self, replay: &Replay, from: Tick) {
        let level = self.level();
        if !replay.was_made_on(&level) {
            self.notices.info(format!(
                "The district has changed since this run was recorded on {}.",
                replay.district
            ));
        }
        self.begin(Session::new(
            level,
            replay.setup,
            &replay.inputs,
            Role::Watching,
        ));
        self.session
            .iter_mut()
            .for_each(|session| session.seek(from));
    }

    fn begin(&mut self, session: Result<Session, CannotStart>) {
        match session {
            Ok(session) => {
                self.tools.reset();
                self.session = Some(session);
                self.ctx.memory_mut(|memory| memory.stop_text_input());
            }
            Err(cause) => self.notices.info(format!("Cannot play: {cause}.")),
        }
    }
}
