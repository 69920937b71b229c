//! `burrow play`: only the game.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{CentralPanel, Event, Frame, Key, Panel, RichText, Ui, Vec2};

use super::{Role, Session, draw_effects, fresh_seed, hud, result_card};
use crate::district::District;
use crate::editor::{slug, starter};
use crate::format::{self, Diagnostic, Dialect, Project, district_files, replay, text};
use crate::gui::atlas::Atlas;
use crate::gui::board::View;
use crate::gui::notices::Notices;
use crate::gui::prefs::Prefs;
use crate::gui::sound::{NO_DEVICE, Sound};
use crate::gui::{Action, Environment, icons, theme, widgets};
use crate::sim::{CannotStart, Game, Level, Outcome, Setup};

pub struct Player {
    project: Project,
    /// Never empty.
    campaign: Vec<District>,
    current: usize,
    session: Session,
    /// Where each run's replay is kept.
    replays: Option<PathBuf>,
    is_kept: bool,
    prefs: Prefs,
    sound: Sound,
    atlas: Atlas,
    notices: Notices,
}

/// It waits for the first key.
fn session(district: &District, project: &Project) -> Result<Session, CannotStart> {
    let level = Arc::new(Level::new(district, &project.book));
    let mut session = Session::new(
        level,
        Setup {
            seed: fresh_seed(),
            ..Setup::default()
        },
        &[],
        Role::Playing,
    )?;
    session.can_rewind = false;
    session.pause();
    Ok(session)
}

impl Player {
    pub fn new(
        environment: &Environment,
        path: Option<&Path>,
        replays: Option<PathBuf>,
    ) -> Result<Self, Box<dyn Error>> {
        let (campaign, project) = match path {
            None => (starter::campaign().into(), Project::default()),
            Some(path) => {
                let (project, files) = if path.is_dir() {
                    (Project::load(path)?, district_files(path)?)
                } else {
                    (Project::of_files([path])?, vec![path.to_owned()])
                };
                let playable = |file: &PathBuf| {
                    let district = format::read(file, &project, None)?;
                    session(&district, &project)
                        .map(|_| district)
                        .map_err(|cause| Diagnostic::new(cause).in_file(file))
                };
                (
                    files.iter().map(playable).collect::<Result<Vec<_>, _>>()?,
                    project,
                )
            }
        };
        Ok(Self {
            session: session(
                campaign
                    .first()
                    .ok_or("the folder holds no .ron districts")?,
                &project,
            )?,
            current: 0,
            is_kept: false,
            prefs: Prefs::load(environment),
            sound: Sound::new(environment.has_sound),
            atlas: Atlas::default(),
            notices: Notices::default(),
            project,
            campaign,
            replays,
        })
    }

    /// Makes it ready to be shown in `ctx`.
    pub fn themed(self, ctx: &egui::Context) -> Self {
        theme::install(ctx);
        self
    }

    pub const fn game(&self) -> &Game {
        self.session.game()
    }

    pub fn district(&self) -> &District {
        &self.campaign[self.current]
    }

    fn begin(&mut self, index: usize) {
        if let Some(session) = self
            .notices
            .unless_failed(session(&self.campaign[index], &self.project))
        {
            self.keep_replay();
            (self.session, self.current, self.is_kept) = (session, index, false);
        }
    }

    fn keep_replay(&mut self) {
        let name = &self.campaign[self.current].name;
        let run = || {
            self.session
                .timeline()
                .replay(name)
                .filter(|run| !run.inputs.is_empty())
        };
        let Some((folder, run)) = self
            .replays
            .as_ref()
            .filter(|_| !self.is_kept)
            .and_then(|folder| Some((folder, run()?)))
        else {
            return;
        };
        // The seed keeps testers' files apart when they are gathered in one folder.
        let path = |take| {
            folder.join(format!(
                "{}-{}-{take}.{}",
                slug(name),
                run.setup.seed,
                replay::EXTENSION
            ))
        };
        let free = (1..u32::MAX)
            .map(path)
            .find(|path| !path.exists())
            .unwrap_or_default();
        self.notices.unless_failed(replay::save(&free, &run));
        self.is_kept = true;
    }

    fn listen(&mut self, ui: &Ui) {
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::Key {
                    key,
                    pressed: true,
                    repeat: false,
                    ..
                } => match key {
                    Key::Space | Key::Escape => self.session.perform(Action::Pause),
                    Key::R => self.begin(self.current),
                    Key::M => self.prefs.muted ^= true,
                    Key::Enter if self.game().outcome.is_some() => self.begin(self.following()),
                    _ => {}
                },
                Event::Paste(pasted) => {
                    match text::read(
                        &pasted,
                        "Pasted",
                        Dialect::native(&self.project.book.legend),
                    ) {
                        Ok(district)
                            if self
                                .notices
                                .unless_failed(session(&district, &self.project))
                                .is_some() =>
                        {
                            self.campaign.push(district);
                            self.begin(self.campaign.len() - 1);
                        }
                        Ok(_) => {}
                        Err(diagnostic) => self
                            .notices
                            .error(format!("The clipboard holds no district: {diagnostic}")),
                    }
                }
                _ => {}
            }
        }
    }

    /// The next district after a win, and the same one otherwise.
    fn following(&self) -> usize {
        (self.current + usize::from(self.game().outcome == Some(Outcome::Won)))
            % self.campaign.len()
    }

    fn footer(&mut self, ui: &mut Ui) {
        let district = self.district();
        ui.label(
            RichText::new(&district.name)
                .size(15.0)
                .color(theme::colour(district.palette.wall)),
        );
        ui.weak(format!("{} of {}", self.current + 1, self.campaign.len()));
        widgets::at_right(ui, |ui| {
            self.prefs.muted ^=
                widgets::icon_button(ui, icons::SPEAKER_SLASH, "Mute", self.prefs.muted)
                    .on_hover_text("Mute   M")
                    .clicked();
            ui.weak("Space pauses  ·  R restarts");
        });
    }
}

impl eframe::App for Player {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let ctx = &ui.ctx().clone();
        self.listen(ui);
        self.session.advance(ctx, true, &self.sound);
        if self.game().outcome.is_some() {
            self.keep_replay();
        }
        let (palette, track) = (
            self.district().palette,
            self.session
                .mood()
                .map(|mood| (self.district().music, mood)),
        );
        if self.sound.update(
            ctx,
            track,
            if self.game().time > 0 {
                self.prefs.loudness()
            } else {
                0.0
            },
        ) {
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
            ui.horizontal_centered(|ui| hud(ui, &self.session, palette))
        });
        bar(Panel::bottom("footer")).show(ui, |ui| ui.horizontal_centered(|ui| self.footer(ui)));
        CentralPanel::default()
            .frame(Frame::new().fill(theme::VOID))
            .show(ui, |ui| {
                let (view, legend) = (
                    View::new(ui.max_rect(), 1.0, Vec2::ZERO, ui.pixels_per_point()),
                    &self.project.book.legend,
                );
                let scene =
                    self.session
                        .scene(&self.district().layout.glyphs(legend), legend, None);
                view.backdrop(ui.painter(), palette);
                view.draw(ui.painter(), &mut self.atlas, (palette, legend), scene.0);
                draw_effects(ui.painter(), view, &self.session, palette, false);
                let (advice, button) = match self.game().outcome {
                    Some(Outcome::Won) if self.following() > self.current => {
                        ("Enter goes on", "Next district")
                    }
                    Some(Outcome::Won) if self.current > 0 => {
                        ("That was the last district. Well run!", "Start over")
                    }
                    _ => ("Enter starts again", "Play again"),
                };
                if result_card(ui, view, &self.session, advice, |ui| {
                    widgets::primary(ui, button).clicked()
                }) == Some(true)
                {
                    self.begin(self.following());
                }
                self.notices.show(ctx, view.area);
            });
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.keep_replay();
    }
}
