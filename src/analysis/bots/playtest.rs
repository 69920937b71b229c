//! Many runs of one bot on one level.

use std::sync::Arc;

use rayon::prelude::*;

use super::bot::Bot;
use super::view::Maps;
use super::{Skill, Tally};
use crate::analysis::Progress;
use crate::sim::{CannotStart, Event, Game, Level, Replay, Setup};

/// A numbered series of runs by players of one skill.
pub struct Playtest {
    setup: Setup,
    maps: Maps,
}

impl Playtest {
    /// The series that `setup.seed` gives.
    pub fn new(level: Arc<Level>, skill: Skill, setup: Setup) -> Result<Self, CannotStart> {
        Game::new(Arc::clone(&level), setup)?;
        let maps = Maps::new(level, skill.limits());
        Ok(Self { setup, maps })
    }

    /// The tally of the first `runs` runs. They are played on every core of the current pool, with the
    /// same result on any number. Once cancelled, it returns what it has.
    pub fn run(&self, runs: u64, progress: &Progress) -> Tally {
        let play = |mut tally: Box<Tally>, run| {
            self.play(run, &mut tally);
            progress.advance(1);
            tally
        };
        let merge = |mut all: Box<Tally>, more: Box<Tally>| {
            all.merge(&more);
            all
        };
        let wanted = (0..runs)
            .into_par_iter()
            .take_any_while(|_| !progress.is_cancelled());
        *wanted.fold(Box::default, play).reduce(Box::default, merge)
    }

    /// One of the runs, played a tick at a time so that it can be watched.
    pub fn replay(&self, run: u64, district: &str) -> Replay {
        let mut game = self.start(run);
        let mut bot = Bot::new(&self.maps, &game);
        let mut inputs = Vec::new();
        while game.outcome.is_none()
            && let Ok(command) = bot.command(&game)
        {
            inputs.push(command.input);
            if let Some(event) = game.step(command.input) {
                bot.notice(event, &game);
            }
        }
        Replay::new(district, &self.maps.level, game.setup, inputs)
    }

    /// Plays one of the runs and returns its end. It skips the ticks that decide nothing, so `see` is
    /// shown at least every event and every change in Pip's motion.
    pub fn watch(&self, run: u64, mut see: impl FnMut(&Game, Option<Event>)) -> Game {
        let mut game = self.start(run);
        let mut bot = Bot::new(&self.maps, &game);
        while game.outcome.is_none()
            && let Ok(command) = bot.command(&game)
        {
            let event = game.fast_forward(command.input, command.until);
            see(&game, event);
            if let Some(event) = event {
                bot.notice(event, &game);
            }
        }
        game
    }

    /// Adds a run to a tally.
    fn play(&self, run: u64, tally: &mut Tally) {
        let mut recorder = tally.record(run);
        let game = self.watch(run, |game, event| recorder.tick(game, event));
        recorder.finish(&game);
    }

    fn start(&self, run: u64) -> Game {
        // A large odd stride keeps neighbouring seeds from sharing runs.
        let first = self.setup.seed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let setup = Setup {
            seed: first.wrapping_add(run),
            ..self.setup
        };
        Game::new(Arc::clone(&self.maps.level), setup).expect("`new` has started this level")
    }
}
