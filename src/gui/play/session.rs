//! Drives a run from the clock and the keyboard, at sixty ticks a second whatever the frame rate.

use std::sync::Arc;

use egui::{Context, Key, Vec2};

use super::{direction, fresh_seed};
use crate::district::{Glyph, Grid, Legend};
use crate::gui::Action;
use crate::gui::sound::Sound;
use crate::music::Mood;
use crate::render::Scene;
use crate::sim::{CannotStart, Event, Game, Input, Level, SECOND, Setup, Steering, Tick, Timeline};

const RATES: [f64; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];
const NORMAL_RATE: usize = 3;
const REWIND_RATE: f64 = 3.0;
/// After a longer stall the run carries on from where it was, rather than leaping.
const LONGEST_FRAME: f64 = 0.25;
/// Seconds for which an event is shown.
pub const EVENT_LIFE: f64 = 0.7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Playing,
    /// Following a recording, until a direction is pressed.
    Watching,
}

pub struct Session {
    timeline: Timeline,
    /// The district as it is now. A run rewound to before an edit is on an older level.
    level: Arc<Level>,
    steering: Steering,
    pub role: Role,
    pub can_rewind: bool,
    is_paused: bool,
    rate: usize,
    /// Ticks that are due and not yet run.
    due: f64,
    /// The window's clock at the latest frame.
    pub now: Option<f64>,
    /// Each with the window's time at which it happened.
    pub events: Vec<(Event, f64)>,
    /// Where Pip is drawn, less where he is. Turning back is instant to the rules, but not to the eye.
    lag: Vec2,
}

impl Session {
    pub fn new(
        level: Arc<Level>,
        setup: Setup,
        recorded: &[Input],
        role: Role,
    ) -> Result<Self, CannotStart> {
        Ok(Self {
            timeline: Timeline::recorded(Arc::clone(&level), setup, recorded)?,
            level,
            steering: Steering::default(),
            role,
            can_rewind: true,
            is_paused: false,
            rate: NORMAL_RATE,
            due: 0.0,
            now: None,
            events: Vec::new(),
            lag: Vec2::ZERO,
        })
    }

    pub const fn game(&self) -> &Game {
        self.timeline.game()
    }

    pub const fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub const fn is_paused(&self) -> bool {
        self.is_paused
    }

    pub const fn pause(&mut self) {
        self.is_paused = true;
    }

    pub const fn rate(&self) -> f64 {
        RATES[self.rate]
    }

    /// `None` while the run stands still.
    pub fn mood(&self) -> Option<Mood> {
        let mood = if self.game().core_since.is_some() {
            Mood::Extraction
        } else {
            Mood::Gathering
        };
        (!self.is_paused && self.game().outcome.is_none()).then_some(mood)
    }

    pub fn perform(&mut self, action: Action) {
        match action {
            Action::Pause => self.is_paused ^= true,
            Action::Restart if self.role == Role::Watching => {
                self.seek(0);
                self.is_paused = false;
            }
            Action::Restart => self.restart_with(self.game().setup),
            Action::Step => (self.is_paused, self.due) = (true, 1.0),
            Action::Slower => self.rate = self.rate.saturating_sub(1),
            Action::Faster => self.rate = (self.rate + 1).min(RATES.len() - 1),
            _ => {}
        }
    }

    /// From the same start, with the switches of `setup`.
    pub fn restart_with(&mut self, setup: Setup) {
        let setup = Setup {
            start: self.game().setup.start,
            seed: fresh_seed(),
            ..setup
        };
        if let Ok(fresh) = Self::new(Arc::clone(&self.level), setup, &[], Role::Playing) {
            *self = Self {
                rate: self.rate,
                can_rewind: self.can_rewind,
                ..fresh
            };
        }
    }

    pub fn seek(&mut self, time: Tick) {
        self.timeline.seek(time);
        self.steering.halt();
        self.events.clear();
        self.due = 0.0;
    }

    /// Carries the run over to the district as it is now. Painting pauses it; a new setting does not.
    pub fn follow_edits(&mut self, level: Level, is_painting: bool) {
        self.is_paused |= is_painting || level.tiles != self.level.tiles;
        let is_new = !level.same_as(&self.level);
        if is_new {
            self.level = Arc::new(level);
        }
        if is_new || !(self.is_paused || self.level.same_as(self.game().level())) {
            self.timeline.move_to(Arc::clone(&self.level));
            self.role = Role::Playing;
        }
    }

    pub fn advance(&mut self, ctx: &Context, has_keyboard: bool, sound: &Sound) {
        let (now, is_rewinding) = ctx.input(|input| {
            (
                input.time,
                has_keyboard && self.can_rewind && input.key_down(Key::Backspace),
            )
        });
        let elapsed = (now - self.now.replace(now).unwrap_or(now)).min(LONGEST_FRAME);
        self.listen(ctx, has_keyboard);
        if is_rewinding {
            self.is_paused = true;
            self.seek(
                self.game()
                    .time
                    .saturating_sub((elapsed * REWIND_RATE * SECOND as f64).ceil() as Tick),
            );
        } else if !self.is_paused {
            self.due += elapsed * self.rate() * SECOND as f64;
        }
        self.lag *= (-30.0 * elapsed as f32).exp();
        while self.due >= 1.0 {
            self.due -= 1.0;
            if let Some(event) = self.tick() {
                self.events.push((event, now));
                sound.play(event.into());
            }
        }
        self.events.retain(|(_, since)| now - since < EVENT_LIFE);
        if self.mood().is_some() || is_rewinding || !self.events.is_empty() {
            ctx.request_repaint();
        } else {
            // The time that the window then spends asleep is not the run's.
            self.now = None;
        }
    }

    /// Letters steer by their place on the keyboard, whatever its layout.
    fn listen(&mut self, ctx: &Context, has_keyboard: bool) {
        if !has_keyboard {
            self.steering = Steering::default();
            return;
        }
        for event in ctx.input(|input| input.events.clone()) {
            match event {
                egui::Event::Key {
                    key,
                    physical_key,
                    pressed,
                    repeat: false,
                    modifiers,
                } => match direction(physical_key.unwrap_or(key)) {
                    Some(dir) if !pressed => self.steering.release(dir),
                    Some(dir) if !modifiers.command && self.game().outcome.is_none() => {
                        self.steering.press(dir);
                        (self.role, self.is_paused) = (Role::Playing, false);
                        ctx.memory_mut(|memory| memory.stop_text_input());
                    }
                    _ => {}
                },
                egui::Event::WindowFocused(false) => {
                    (self.steering, self.is_paused) = (Steering::default(), true)
                }
                _ => {}
            }
        }
    }

    fn tick(&mut self) -> Option<Event> {
        let before = self.pip();
        let event = match self.role {
            Role::Playing => {
                let input = self.steering.input(self.timeline.game());
                self.timeline.play(input)
            }
            Role::Watching => {
                self.is_paused |=
                    self.game().time == self.timeline.end() && self.game().outcome.is_none();
                self.timeline.follow()
            }
        };
        let jump = before - self.pip();
        match event {
            Some(Event::Died(_)) => self.steering.halt(),
            None if (0.2..0.6).contains(&jump.length()) => self.lag += jump,
            _ => {}
        }
        event
    }

    fn pip(&self) -> Vec2 {
        self.game()
            .pip
            .point(self.game().level(), self.game().time)
            .in_tiles()
            .into()
    }

    /// `painted` is the level with a stroke that is still being made.
    pub fn scene(&self, glyphs: &Grid<Glyph>, legend: &Legend, painted: Option<Level>) -> Scene {
        let mut game = self.game().clone();
        painted
            .into_iter()
            .for_each(|level| game.move_to(Arc::new(level)));
        // Rewound to before an edit, the run is on tiles that the district no longer has.
        let tiles = &game.level().tiles;
        let glyphs = Grid::from_fn(|pos| {
            if legend.tile(glyphs[pos]) == tiles[pos] {
                glyphs[pos]
            } else {
                tiles[pos].glyph()
            }
        });
        Scene::of_run(&game, &glyphs, legend, (self.pip() + self.lag).into())
    }
}
