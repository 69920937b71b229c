//! The window of `burrow play`: only the game.

use std::cmp::Ordering;
use std::error::Error;
use std::path::{Path, PathBuf};

use egui::{CentralPanel, Context, Event, Frame, Panel, RichText, Ui, Vec2, ViewportCommand};

use super::action::{Action, KeyAction};
use super::atlas::Atlas;
use super::environment::Environment;
use super::keymap::{Entry, KeyContext, Keymap, key_name};
use super::notices::{self, News};
use super::play::{self, Clock};
use super::sound::{NO_DEVICE, Sound};
use super::view::View;
use super::{theme, widgets};
use crate::district::District;
use crate::editor::{
    Command, Import, Notices, PlayCommand, Prefs, SessionCommand, ToolCommand, ViewCommand,
    fresh_seed, starter,
};
use crate::format::{self, Diagnostic, Project, Storage, district_files, replay, slug};
use crate::play::{Campaign, Control, Run, Stage};

/// The window of a [`Campaign`].
pub struct Player {
    project: Project,
    campaign: Campaign,
    /// The folder that each run's replay is kept in.
    replays: Option<PathBuf>,
    prefs: Prefs,
    data_folder: Option<PathBuf>,
    clock: Clock,
    sound: Sound,
    atlas: Atlas,
    notices: Notices,
    news: News,
}

impl Player {
    /// A game of one district or a folder of them, or else of the built-in five.
    pub fn new(
        environment: &Environment,
        path: Option<&Path>,
        replays: Option<PathBuf>,
    ) -> Result<Self, Box<dyn Error>> {
        let (project, districts) = load(path)?;
        let mut districts = districts.into_iter();
        let (file, first) = districts
            .next()
            .ok_or("the folder holds no .ron districts")?;
        let mut campaign = Campaign::new(Stage::new(&first, &project.book), fresh_seed())
            .map_err(|cause| Diagnostic::new(cause).in_file(&file))?;
        for (file, district) in districts {
            campaign
                .push(Stage::new(&district, &project.book))
                .map_err(|cause| Diagnostic::new(cause).in_file(&file))?;
        }
        Ok(Self {
            project,
            campaign,
            replays,
            prefs: Prefs::load(environment.data_folder.as_deref()),
            data_folder: environment.data_folder.clone(),
            clock: Clock::default(),
            sound: Sound::new(environment.has_sound),
            atlas: Atlas::default(),
            notices: Notices::default(),
            news: News::default(),
        })
    }

    /// Makes it ready to be shown in `ctx`.
    pub fn themed(mut self, ctx: &Context) -> Self {
        theme::install(ctx);
        if let Err(error) = Keymap::install_stored(ctx, self.data_folder.as_deref()) {
            self.notices.error(error);
        }
        self
    }

    /// The campaign that it shows.
    pub const fn campaign(&self) -> &Campaign {
        &self.campaign
    }

    fn keep_replays(&mut self) {
        for run in self.campaign.take_runs().iter().map(Run::replay) {
            let Some(folder) = &self.replays else {
                continue;
            };
            // The seed keeps testers' files apart when they are gathered in one folder.
            let path = |take| {
                folder.join(format!(
                    "{}-{}-{take}.{}",
                    slug(&run.district),
                    run.setup.seed,
                    replay::EXTENSION
                ))
            };
            let free = (1..u32::MAX)
                .map(path)
                .find(|path| !path.exists())
                .unwrap_or_default();
            if let Err(error) = replay::save(&Storage::default(), &free, &run) {
                self.notices.error(error);
            }
        }
    }

    fn listen(&mut self, ctx: &Context) {
        let keymap = Keymap::of(ctx);
        for event in ctx.input(|input| input.events.clone()) {
            if let Some((entry, _)) = keymap.lookup(&event, KeyContext::Game)
                && entry.follows(&event)
            {
                self.perform(ctx, &entry.action);
            } else if let Event::Paste(text) = &event
                && let Err(error) = self.paste(text)
            {
                self.notices.error(error);
            }
        }
        for control in play::controls(ctx, self.campaign.session(), KeyContext::Game, &self.prefs) {
            self.campaign.control(control);
        }
    }

    fn perform(&mut self, ctx: &Context, action: &Action) {
        let campaign = &mut self.campaign;
        let count = campaign.stages().len();
        match *action {
            Action::Key(KeyAction::GoOn) if campaign.session().game().outcome.is_some() => {
                self.go_on()
            }
            Action::Key(KeyAction::SkipDistrict) => campaign.begin((campaign.index() + 1) % count),
            Action::Key(KeyAction::DistrictBefore) => {
                campaign.begin((campaign.index() + count - 1) % count)
            }
            Action::Editor(Command::Play(PlayCommand::Control(control))) => {
                campaign.control(control)
            }
            Action::Editor(Command::Tool(ToolCommand::Cancel)) => campaign.control(Control::Pause),
            Action::Editor(Command::View(ViewCommand::Mute)) => {
                self.prefs.muted = !self.prefs.muted
            }
            Action::Editor(Command::Session(SessionCommand::Quit)) => {
                ctx.send_viewport_cmd(ViewportCommand::Close)
            }
            _ => {}
        }
    }

    fn paste(&mut self, text: &str) -> Result<(), Box<dyn Error>> {
        for district in Import::pasted(text, &self.project).districts? {
            let stage = Stage::new(&district, &self.project.book);
            let mut stages = self.campaign.stages().iter();
            let known = stages.position(|known| known.packed() == stage.packed());
            let index = known.map_or_else(|| self.campaign.push(stage), Ok)?;
            self.campaign.begin(index);
        }
        Ok(())
    }

    fn go_on(&mut self) {
        self.campaign.begin(self.campaign.next_index());
    }

    fn footer(&mut self, ui: &mut Ui) {
        let district = self.campaign.stage();
        ui.label(
            RichText::new(&district.name)
                .size(15.0)
                .color(theme::colour(district.palette.wall)),
        );
        ui.weak(format!(
            "{} of {}",
            self.campaign.index() + 1,
            self.campaign.stages().len()
        ));
        if self.campaign.stages().len() > 1 {
            self.button(ui, KeyAction::DistrictBefore, false);
            self.button(ui, KeyAction::SkipDistrict, false);
        }
        widgets::at_right(ui, |ui| {
            self.button(ui, ViewCommand::Mute, self.prefs.muted);
            self.button(ui, PlayCommand::Control(Control::Restart), false);
            self.button(
                ui,
                PlayCommand::Control(Control::Pause),
                self.campaign.session().is_paused(),
            );
            self.prefs.keeps_running ^=
                widgets::switch(ui, "Keep running", self.prefs.keeps_running).clicked();
        });
    }

    fn button(&mut self, ui: &mut Ui, action: impl Into<Action>, is_on: bool) {
        let entry = Entry::of(action);
        let button = widgets::icon_button(ui, entry.icon, entry.label, is_on);
        if button.on_hover_text(entry.tooltip(ui.ctx())).clicked() {
            self.perform(ui.ctx(), &entry.action);
            ui.ctx().request_repaint();
        }
    }

    fn board(&mut self, ui: &mut Ui) {
        let campaign = &self.campaign;
        let session = campaign.session();
        let Stage { glyphs, legend, .. } = campaign.stage();
        let palette = campaign.stage().palette;
        let view = View::new(ui.max_rect(), 1.0, Vec2::ZERO, ui.pixels_per_point());
        let scene = session.scene(glyphs, legend, None);
        view.backdrop(ui.painter(), palette);
        view.draw(ui.painter(), &mut self.atlas, palette, legend, scene.0);
        play::draw_effects(ui.painter(), view, session, palette);
        let key = key_name(ui.ctx(), KeyAction::GoOn);
        let advice = match campaign.next_index().cmp(&campaign.index()) {
            Ordering::Greater => format!("{key} goes on"),
            Ordering::Less => "That was the last district. Well run!".to_owned(),
            Ordering::Equal => format!("{key} starts again"),
        };
        let mut goes_on = false;
        play::result_card(ui, view, session.game(), &advice, |ui| {
            goes_on = widgets::primary(ui, campaign.next_step()).clicked()
        });
        if goes_on {
            self.go_on();
        }
    }
}

impl eframe::App for Player {
    /// This alone runs while the window is hidden.
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        if ctx.input(|input| input.viewport().visible()) == Some(false) {
            self.campaign.control(Control::Interrupt);
            self.sound.update(ctx, None, 0.0);
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let ctx = &ui.ctx().clone();
        self.listen(ctx);
        for event in self.campaign.advance(self.clock.elapsed(ctx)) {
            self.sound.play(event.into());
        }
        self.keep_replays();
        let session = self.campaign.session();
        let Stage { palette, music, .. } = *self.campaign.stage();
        self.clock.keep_running(ctx, session);
        let volume = if session.game().time > 0 {
            self.prefs.loudness()
        } else {
            0.0
        };
        if self
            .sound
            .update(ctx, session.mood().map(|mood| (music, mood)), volume)
        {
            self.notices.info(NO_DEVICE);
        }
        let bar = |panel: Panel| {
            panel
                .exact_size(38.0)
                .resizable(false)
                .show_separator_line(false)
                .frame(theme::panel(16, 0).fill(theme::VOID))
        };
        bar(Panel::top("hud")).show(ui, |ui| {
            ui.horizontal_centered(|ui| play::hud(ui, session, palette))
        });
        bar(Panel::bottom("footer")).show(ui, |ui| ui.horizontal_centered(|ui| self.footer(ui)));
        if let Some(error) = notices::errors(ui, &self.notices) {
            self.notices.dismiss(&error);
        }
        self.news.show(ctx, &self.notices);
        CentralPanel::default()
            .frame(Frame::new().fill(theme::VOID))
            .show(ui, |ui| self.board(ui));
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        // Giving the run up is what records it.
        self.campaign.control(Control::Restart);
        self.keep_replays();
    }
}

/// Districts, each with its file.
type Districts = Vec<(PathBuf, District)>;

fn load(path: Option<&Path>) -> Result<(Project, Districts), Box<dyn Error>> {
    let (project, files) = match path {
        None => {
            return Ok((
                Project::default(),
                starter::campaign().map(|it| (PathBuf::new(), it)).into(),
            ));
        }
        Some(folder) if folder.is_dir() => (Project::load(folder)?, district_files(folder)?),
        Some(file) => (Project::of_files([file])?, vec![file.to_owned()]),
    };
    let mut districts = Vec::new();
    for file in files {
        let district = format::read(&file, &project, None)?;
        districts.push((file, district));
    }
    Ok((project, districts))
}
