//! A run that can be rewound, scrubbed and taken over.

use std::sync::Arc;

use super::{CannotStart, Death, Event, Game, Input, Level, Replay, SECOND, Setup, Tick};
use crate::district::Pos;

/// Seeking replays from the nearest earlier copy of the game, so at most this many ticks.
const KEYFRAME_GAP: Tick = 10 * SECOND;

/// Where Pip went and where he died.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Footprints {
    pub trail: Vec<(Tick, Pos)>,
    pub deaths: Vec<Death>,
}

/// A run with its recorded inputs, in which the present can be moved.
#[derive(Clone, Debug)]
pub struct Timeline {
    game: Game,
    /// Every recorded tick, including those ahead of a rewound game.
    inputs: Vec<Input>,
    keyframes: Vec<Game>,
    footprints: Footprints,
    edited: bool,
}

impl Timeline {
    /// A run at its start, with nothing recorded.
    pub fn new(level: Arc<Level>, setup: Setup) -> Result<Self, CannotStart> {
        let game = Game::new(level, setup)?;
        let footprints = Footprints {
            trail: vec![(0, game.pip.at)],
            deaths: Vec::new(),
        };
        Ok(Self {
            keyframes: vec![game.clone()],
            game,
            inputs: Vec::new(),
            footprints,
            edited: false,
        })
    }

    /// A recorded run, rewound to its start.
    pub fn recorded(
        level: Arc<Level>,
        setup: Setup,
        inputs: &[Input],
    ) -> Result<Self, CannotStart> {
        let mut timeline = Self::new(level, setup)?;
        timeline.extend(inputs);
        Ok(timeline)
    }

    /// Adds inputs to the end of the recording, and leaves the present where it is.
    pub fn extend(&mut self, inputs: &[Input]) {
        let now = self.game.time;
        self.seek(self.end());
        for &input in inputs {
            self.play(input);
        }
        self.seek(now);
    }

    /// Every recorded tick's input.
    pub fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    /// The run at the present tick.
    pub const fn game(&self) -> &Game {
        &self.game
    }

    /// The trail and the deaths of the whole recording.
    pub const fn footprints(&self) -> &Footprints {
        &self.footprints
    }

    /// The last recorded tick.
    pub const fn end(&self) -> Tick {
        self.inputs.len() as Tick
    }

    /// Whether the level was changed under the run, so that no replay can repeat it.
    pub const fn is_edited(&self) -> bool {
        self.edited
    }

    /// Plays one tick, in place of whatever was recorded from here on.
    pub fn play(&mut self, input: Input) -> Option<Event> {
        if self.game.outcome.is_some() {
            return None;
        }
        self.forget_the_future();
        self.inputs.push(input);
        let event = self.game.step(input);
        let time = self.game.time;
        let at = self.game.pip.at;
        if let Some(Event::Died(death)) = event {
            self.footprints.deaths.push(death);
        }
        if self
            .footprints
            .trail
            .last()
            .is_none_or(|&(_, last)| last != at)
        {
            self.footprints.trail.push((time, at));
        }
        if time.is_multiple_of(KEYFRAME_GAP) {
            self.keyframes.push(self.game.clone());
        }
        event
    }

    /// Plays the next recorded tick, if there is one.
    pub fn follow(&mut self) -> Option<Event> {
        let input = *self.inputs.get(self.game.time as usize)?;
        self.game.step(input)
    }

    /// Moves the present to a tick, or to the end of the recording.
    pub fn seek(&mut self, time: Tick) {
        let time = time.min(self.end());
        let keyframe = self.keyframes.partition_point(|game| game.time <= time) - 1;
        self.game = self.keyframes[keyframe].clone();
        for &input in &self.inputs[self.game.time as usize..time as usize] {
            self.game.step(input);
        }
    }

    /// Goes on from here on a changed level.
    pub fn move_to(&mut self, level: Arc<Level>) {
        self.forget_the_future();
        self.game.move_to(level);
        self.keyframes.pop_if(|last| last.time == self.game.time);
        self.keyframes.push(self.game.clone());
        self.edited = true;
    }

    /// The whole recording, unless it cannot be repeated.
    pub fn replay(&self, district: &str) -> Option<Replay> {
        (!self.edited && self.end() <= Replay::LONGEST).then(|| {
            Replay::new(
                district,
                self.game.level(),
                self.game.setup,
                self.inputs.clone(),
            )
        })
    }

    fn forget_the_future(&mut self) {
        let now = self.game.time;
        if now < self.end() {
            self.inputs.truncate(now as usize);
            self.keyframes.retain(|game| game.time <= now);
            self.footprints.trail.retain(|&(time, _)| time <= now);
            self.footprints.deaths.retain(|death| death.time <= now);
        }
    }
}
