//! Drives a run at sixty ticks a second, whatever the frame rate.

use std::sync::Arc;

use oorandom::Rand32;

use super::effects::{Burst, Effect};
use crate::district::{Dir, Glyph, Grid, Legend, Palette};
use crate::music::Mood;
use crate::render::Scene;
use crate::sim::{
    CannotStart, Death, Event, Game, Input, Level, Replay, SECOND, Setup, Steering, Tick, Timeline,
};

const RATES: [f64; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];
const NORMAL_RATE: usize = 3;
const REWIND_RATE: f64 = 3.0;
/// After a longer stall, in seconds, the run carries on from where it was rather than leaping.
const LONGEST_FRAME: f64 = 0.25;
/// How far a live run may be shown behind its player before it leaps ahead.
const MAX_LIVE_LAG: Tick = SECOND / 2;
/// How long the cause of a lost life is told for.
const DEATH_SHOWN: Tick = 3 * SECOND;

/// Who steers Pip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Playing,
    /// Following a recording, until a direction is pressed.
    Watching,
}

/// What a person can do to a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Control {
    Press(Dir),
    Release(Dir),
    /// Sets a direction, in which Pip keeps going with nothing held.
    Swipe(Dir),
    /// Ends a swipe, so that Pip stops on the next tile.
    Stop,
    /// Lets go of every key and pauses, as when the window loses the keyboard.
    Interrupt,
    /// Lets go of every key, and plays on.
    ReleaseAll,
    /// Pauses, or plays on.
    Pause,
    Restart,
    Step,
    Slower,
    Faster,
    Seek(Tick),
    StartRewind,
    StopRewind,
}

/// A run that is being played or watched.
pub struct Session {
    timeline: Timeline,
    /// The district as it is now. A run rewound to before an edit is on an older level.
    level: Arc<Level>,
    steering: Steering,
    role: Role,
    is_paused: bool,
    is_rewinding: bool,
    /// Whether a run that is watched stays on its own level, whatever the district becomes.
    is_pinned: bool,
    rate: usize,
    /// Ticks that are due and not yet run.
    due: f64,
    effects: Vec<Effect>,
    /// Where Pip is drawn, less where he is. Turning back is instant to the rules, but not to the eye.
    lag: [f32; 2],
}

impl Session {
    /// A run for a person to play. It waits for their first key.
    pub fn play(level: Arc<Level>, setup: Setup) -> Result<Self, CannotStart> {
        Ok(Self::new(Timeline::new(level, setup)?, Role::Playing))
    }

    /// A recorded run, shown on `level` from the tick `from`.
    pub fn watch(level: Arc<Level>, replay: &Replay, from: Tick) -> Result<Self, CannotStart> {
        let mut timeline = Timeline::recorded(level, replay.setup, &replay.inputs)?;
        timeline.seek(from);
        Ok(Self::new(timeline, Role::Watching))
    }

    /// The same run, which no edit carries over to another level until someone takes it over.
    pub const fn pinned(mut self) -> Self {
        self.is_pinned = true;
        self
    }

    fn new(timeline: Timeline, role: Role) -> Self {
        Self {
            level: Arc::clone(timeline.game().level()),
            timeline,
            steering: Steering::default(),
            role,
            is_paused: role == Role::Playing,
            is_rewinding: false,
            is_pinned: false,
            rate: NORMAL_RATE,
            due: 0.0,
            effects: Vec::new(),
            lag: [0.0; 2],
        }
    }

    /// The game at the tick that is shown.
    pub const fn game(&self) -> &Game {
        self.timeline.game()
    }

    /// All that has been recorded.
    pub const fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// The life that was lost within the last few seconds of the run, if one was.
    pub fn recent_death(&self) -> Option<Death> {
        let now = self.game().time;
        let deaths = &self.timeline.footprints().deaths;
        let latest = deaths.iter().rfind(|death| death.time <= now)?;
        (now < latest.time + DEATH_SHOWN).then_some(*latest)
    }

    /// Who steers.
    pub const fn role(&self) -> Role {
        self.role
    }

    /// Whether time stands still until a key is pressed.
    pub const fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Whether time is running backward.
    pub const fn is_rewinding(&self) -> bool {
        self.is_rewinding
    }

    /// Whether the picture changes with time, so that the host must keep advancing it.
    pub fn is_animating(&self) -> bool {
        self.mood().is_some() || self.is_rewinding || self.due >= 1.0 || !self.effects.is_empty()
    }

    /// The speed of time, where 1 is the game's own.
    pub const fn rate(&self) -> f64 {
        RATES[self.rate]
    }

    /// The soundtrack's mood, or `None` while the run stands still.
    pub fn mood(&self) -> Option<Mood> {
        if self.is_paused || self.game().outcome.is_some() {
            None
        } else if self.game().core_since.is_some() {
            Some(Mood::Extraction)
        } else {
            Some(Mood::Gathering)
        }
    }

    /// Does what a person asks.
    pub fn control(&mut self, control: Control) {
        match control {
            Control::Press(dir) => self.steer(Steering::press, dir),
            Control::Swipe(dir) => self.steer(Steering::swipe, dir),
            Control::Stop => self.steering.halt(),
            Control::Release(dir) => self.steering.release(dir),
            Control::Interrupt => {
                self.control(Control::ReleaseAll);
                self.is_paused = true;
            }
            Control::ReleaseAll => {
                self.steering = Steering::default();
                self.is_rewinding = false;
            }
            Control::Pause => self.is_paused = !self.is_paused,
            Control::Restart if self.role == Role::Watching => {
                self.seek(0);
                self.is_paused = false;
            }
            Control::Restart => self.restart_with(self.game().setup),
            Control::Step => {
                self.is_paused = true;
                self.due = 1.0;
            }
            Control::Slower => self.rate = self.rate.saturating_sub(1),
            Control::Faster => self.rate = (self.rate + 1).min(RATES.len() - 1),
            Control::Seek(time) => {
                self.is_paused = true;
                self.seek(time);
            }
            Control::StartRewind => self.is_rewinding = true,
            Control::StopRewind => self.is_rewinding = false,
        }
    }

    /// Starts again from the same place, with the switches of `setup` and another seed.
    pub fn restart_with(&mut self, setup: Setup) {
        let Setup { start, seed, .. } = self.game().setup;
        let setup = Setup {
            start,
            seed: next_seed(seed),
            ..setup
        };
        if let Ok(fresh) = Self::play(Arc::clone(&self.level), setup) {
            *self = Self {
                rate: self.rate,
                ..fresh
            };
        }
    }

    /// Carries the run over to the district as it is now. Painting pauses it; a new setting does not.
    pub fn follow_edits(&mut self, level: &Arc<Level>, is_painting: bool) {
        if self.is_pinned && self.role == Role::Watching {
            self.level = Arc::clone(level);
            return;
        }
        self.is_paused |= is_painting || level.tiles != self.level.tiles;
        let is_new = !level.same_as(&self.level);
        if is_new {
            self.level = Arc::clone(level);
        }
        let resumes_on_older_level = !self.is_paused && !self.level.same_as(self.game().level());
        if is_new || resumes_on_older_level {
            self.timeline.move_to(Arc::clone(&self.level));
            self.role = Role::Playing;
        }
    }

    /// Takes all the inputs so far of a run that someone is playing, if that is the one being watched.
    pub fn catch_up(&mut self, seed: u64, inputs: &[Input]) {
        if self.role != Role::Watching || self.game().setup.seed != seed {
            return;
        }
        let end = self.timeline.end();
        let Some(news @ [_, ..]) = inputs.get(end as usize..) else {
            return;
        };
        self.timeline.extend(news);
        self.is_paused &= self.game().time < end;
        if !self.is_paused && self.game().time + MAX_LIVE_LAG < end {
            self.timeline.seek(end);
        }
    }

    /// Lets some seconds pass, and returns what happened in them.
    pub fn advance(&mut self, seconds: f64) -> Vec<Event> {
        let seconds = seconds.clamp(0.0, LONGEST_FRAME);
        if self.is_rewinding {
            self.is_paused = true;
            let ticks = (seconds * REWIND_RATE * SECOND as f64).ceil() as Tick;
            self.seek(self.game().time.saturating_sub(ticks));
        } else if !self.is_paused {
            self.due += seconds * self.rate() * SECOND as f64;
        }
        self.lag = self.lag.map(|lag| lag * (-30.0 * seconds as f32).exp());
        self.effects.retain_mut(|effect| effect.age_by(seconds));
        let mut events = Vec::new();
        while self.due >= 1.0 {
            self.due -= 1.0;
            events.extend(self.tick());
        }
        self.effects.extend(events.iter().copied().map(Effect::new));
        events
    }

    /// The sprites that show the run. `painted` is the level with a stroke that is still being made.
    pub fn scene(&self, glyphs: &Grid<Glyph>, legend: &Legend, painted: Option<Level>) -> Scene {
        let mut game = self.game().clone();
        if let Some(level) = painted {
            game.move_to(Arc::new(level));
        }
        // Rewound to before an edit, the run is on tiles that the district no longer has.
        let tiles = &game.level().tiles;
        let glyphs = Grid::from_fn(|pos| {
            if legend.tile(glyphs[pos]) == tiles[pos] {
                glyphs[pos]
            } else {
                tiles[pos].glyph()
            }
        });
        let [x, y] = self.pip();
        Scene::of_run(&game, &glyphs, legend, [x + self.lag[0], y + self.lag[1]])
    }

    /// The bursts that show what has just happened.
    pub fn bursts(&self, palette: Palette) -> impl Iterator<Item = Burst> + '_ {
        self.effects
            .iter()
            .map(move |effect| effect.burst(self.game().level(), palette))
    }

    fn steer(&mut self, how: fn(&mut Steering, Dir), dir: Dir) {
        if self.game().outcome.is_none() {
            how(&mut self.steering, dir);
            self.role = Role::Playing;
            self.is_paused = false;
        }
    }

    fn seek(&mut self, time: Tick) {
        self.timeline.seek(time);
        self.steering.halt();
        self.effects.clear();
        self.due = 0.0;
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
        let after = self.pip();
        let [dx, dy] = [before[0] - after[0], before[1] - after[1]];
        let has_turned_back = (0.2..0.6).contains(&dx.hypot(dy));
        match event {
            Some(Event::Died(_)) => self.steering.halt(),
            None if has_turned_back => self.lag = [self.lag[0] + dx, self.lag[1] + dy],
            _ => {}
        }
        event
    }

    fn pip(&self) -> [f32; 2] {
        let game = self.game();
        game.pip.point(game.level(), game.time).in_tiles()
    }
}

/// The seed of the run after one, short enough to read in a replay file.
pub(super) fn next_seed(seed: u64) -> u64 {
    Rand32::new(seed).rand_range(0..1_000_000).into()
}
