//! A player's hands: presses that land early or late, and go through the same steering as a person's.

use oorandom::Rand32;

use super::skill::{Chance, Limits};
use crate::district::Dir;
use crate::sim::{Game, Input, SECOND, Steering, Tick};

/// One finger on the keys: pressing a direction lets go of the one before.
pub struct Hands {
    steering: Steering,
    held: Option<Dir>,
    /// When the key that is held will be let go.
    release: Option<Tick>,
    press: Option<Press>,
    /// No press can land before this.
    rested: Tick,
    press_gap: Tick,
}

#[derive(Clone, Copy)]
struct Press {
    dir: Dir,
    time: Tick,
}

impl Hands {
    /// Hands that hold no key.
    pub fn new(limits: &Limits) -> Self {
        Self {
            steering: Steering::default(),
            held: None,
            release: None,
            press: None,
            rested: 0,
            press_gap: (Tick::from(limits.press_gap_ms) * SECOND).div_ceil(1000),
        }
    }

    /// Holds a direction from `time` on, with no break if it is held already.
    pub fn hold(&mut self, dir: Dir, time: Tick) {
        self.release = None;
        self.press = None;
        if self.held != Some(dir) {
            self.then_press(dir, time);
        }
    }

    /// Lets go at `time`.
    pub fn let_go(&mut self, time: Tick) {
        self.release = self.held.and(Some(time));
        self.press = None;
    }

    /// Presses a direction at `time`, or as soon after as the finger can.
    pub fn then_press(&mut self, dir: Dir, time: Tick) {
        let time = time.max(self.rested);
        self.press = Some(Press { dir, time });
        self.release = self.release.filter(|&release| release < time);
    }

    /// Lets go at once and forgets any turn, as after losing a life.
    pub fn halt(&mut self) {
        self.lift();
        self.steering.halt();
        self.release = None;
        self.press = None;
    }

    /// The game's input for this tick.
    pub fn input(&mut self, game: &Game) -> Input {
        self.land_before(game.time + 1);
        self.steering.input(game)
    }

    /// Passes on to the steering what was due before `time`, which can then no longer be taken back.
    #[inline]
    pub fn land_before(&mut self, time: Tick) {
        if self.release.take_if(|due| *due < time).is_some() {
            self.lift();
        }
        if let Some(press) = self.press.take_if(|press| press.time < time) {
            self.lift();
            self.steering.press(press.dir);
            self.held = Some(press.dir);
            self.rested = press.time + self.press_gap;
        }
    }

    /// The next time at which a change of keys could move Pip. Between centres only turning back can.
    pub fn next_change(&self, game: &Game) -> Tick {
        let matters =
            |press: &Press| game.pip.is_centred() || press.dir == game.pip.facing.opposite();
        self.press
            .filter(matters)
            .map_or(Tick::MAX, |press| press.time)
    }

    fn lift(&mut self) {
        if let Some(dir) = self.held.take() {
            self.steering.release(dir);
        }
    }
}

/// The ticks by which a press is late, or early if negative.
pub fn timing_error(limits: &Limits, rng: &mut Rand32) -> i64 {
    // The sum of four random bytes is close to normal, with this mean and standard deviation.
    const MEAN: i64 = 510;
    const DEVIATION: i64 = 148;
    const TICK: i64 = DEVIATION * 1000;
    let sum: i64 = rng.rand_u32().to_le_bytes().map(i64::from).iter().sum();
    let error = (sum - MEAN) * i64::from(limits.spread_ms) * SECOND as i64;
    (error + TICK / 2).div_euclid(TICK)
}

/// The chance that a press lands more than `margin` ticks from the moment that was meant.
pub fn chance_to_miss(limits: &Limits, margin: Tick) -> Chance {
    /// Both tails of the normal distribution, at each quarter of a standard deviation.
    const TAILS: [u32; 13] = [1000, 803, 617, 453, 317, 211, 134, 80, 46, 24, 12, 6, 3];
    let reach_ms = (2 * margin + 1) * 500 / SECOND;
    let quarters = (8 * reach_ms / Tick::from(limits.spread_ms))
        .div_ceil(2)
        .max(1);
    Chance(TAILS.get(quarters as usize).copied().unwrap_or(0))
}
