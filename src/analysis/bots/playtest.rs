//! Many runs of one bot on one level.

use std::sync::Arc;

use rayon::prelude::*;

use super::bot::Bot;
use super::map::Maps;
use super::{Skill, Tally};
use crate::analysis::Progress;
use crate::sim::{CannotStart, Event, Game, Input, Level, Replay, Setup};

pub struct Playtest {
    level: Arc<Level>,
    skill: Skill,
    setup: Setup,
    maps: Maps,
}

impl Playtest {
    /// `setup.seed` seeds the whole series.
    pub fn new(level: Arc<Level>, skill: Skill, setup: Setup) -> Result<Self, CannotStart> {
        Game::new(Arc::clone(&level), setup)?;
        Ok(Self {
            level,
            skill,
            setup,
            maps: Maps::default(),
        })
    }

    /// Plays on every core of the current pool, with the same result on any number.
    /// Once cancelled, it returns what it has.
    pub fn run(&self, runs: u64, progress: &Progress) -> Tally {
        let play = |mut tally: Box<Tally>, run| {
            let mut recorder = tally.record(run);
            let game = self.play(run, |_, game, event| recorder.tick(game, event));
            recorder.finish(&game);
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

    /// Plays one of the runs again, to watch it.
    pub fn replay(&self, run: u64, district: &str) -> Replay {
        let mut inputs = Vec::new();
        let game = self.play(run, |input, _, _| inputs.push(input));
        Replay::new(district, &self.level, game.setup, inputs)
    }

    fn play(&self, run: u64, mut watch: impl FnMut(Input, &Game, Option<Event>)) -> Game {
        // A large odd stride keeps neighbouring seeds from sharing runs.
        let seed = self
            .setup
            .seed
            .wrapping_mul(0x9e37_79b9_7f4a_7c15)
            .wrapping_add(run);
        let mut game = Game::new(Arc::clone(&self.level), Setup { seed, ..self.setup })
            .expect("`new` has started this level");
        let mut bot = Bot::new(&self.maps, self.skill.params(), &game);
        while game.outcome.is_none()
            && let Ok(input) = bot.input(&game)
        {
            let event = game.step(input);
            watch(input, &game, event);
            if let Some(event) = event {
                bot.notice(event, &game);
            }
        }
        game
    }
}
