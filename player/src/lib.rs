//! The calls that the phone's page makes into the game. `page/player.js` is their caller.
//!
//! Bytes come in through [`buffer`]. All that is drawn, shown or sent goes out through [`host`].

#![cfg(target_family = "wasm")]

mod board;
mod display;
mod host;
mod layers;
mod math;
mod player;
mod sheet;

use std::cell::RefCell;
use std::sync::Arc;

use burrow::district::Dir;
use burrow::music::RATE;
use burrow::play::{Campaign, Control, Stage, Swipe};
use burrow::sim::{Event, Feedback, Game, Rating, Setup};

use crate::host::Purpose;
use crate::player::Player;

/// It is a third of the size of the standard one.
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static SAMPLES: RefCell<Vec<f32>> = const { RefCell::new(Vec::new()) };
    static PLAYER: RefCell<Option<Player>> = const { RefCell::new(None) };
}

/// Acts on the player, once it has districts.
fn with_player<T: Default>(act: impl FnOnce(&mut Player) -> T) -> T {
    PLAYER.with_borrow_mut(|player| player.as_mut().map(act).unwrap_or_default())
}

/// Makes room for the bytes that the next call reads, and returns where to write them.
#[unsafe(no_mangle)]
extern "C" fn buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Plays the districts in the buffer. Returns whether it could.
#[unsafe(no_mangle)]
extern "C" fn load(seed: u32) -> bool {
    let Some(campaign) = campaign(&BUFFER.take(), seed.into()) else {
        return false;
    };
    PLAYER.with_borrow_mut(|player| match player {
        Some(player) => player.follow(campaign),
        None => *player = Some(Player::new(campaign)),
    });
    true
}

fn campaign(bytes: &[u8], seed: u64) -> Option<Campaign> {
    let mut stages = Stage::unpack_all(bytes).ok()?.into_iter();
    let mut campaign = Campaign::new(stages.next()?, seed).ok()?;
    for stage in stages {
        campaign.push(stage).ok()?;
    }
    Some(campaign)
}

/// Lets some seconds pass, and draws the board `side` pixels wide. Returns whether it still moves.
#[unsafe(no_mangle)]
extern "C" fn frame(seconds: f64, side: u32) -> bool {
    with_player(|player| {
        player.frame(seconds, side);
        player.campaign.session().is_animating()
    })
}

/// The next `count` samples of sound.
#[unsafe(no_mangle)]
extern "C" fn sound(count: usize) -> *const f32 {
    let samples = with_player(|player| (0..count).map(|_| player.synth.sample()).collect());
    SAMPLES.set(samples);
    SAMPLES.with_borrow(|samples| samples.as_ptr())
}

/// Samples a second.
#[unsafe(no_mangle)]
extern "C" fn sample_rate() -> u32 {
    RATE
}

/// A finger has touched the screen.
#[unsafe(no_mangle)]
extern "C" fn touch(x: f32, y: f32) {
    with_player(|player| player.swipe = Some(Swipe::new([x, y])));
}

/// The finger has moved.
#[unsafe(no_mangle)]
extern "C" fn drag(x: f32, y: f32) {
    with_player(|player| {
        let control = (player.swipe.as_mut()).and_then(|swipe| swipe.move_to([x, y]));
        player.control(control);
    });
}

/// The finger has lifted.
#[unsafe(no_mangle)]
extern "C" fn lift() {
    with_player(|player| {
        let control = player.swipe.take().and_then(Swipe::lift);
        player.control(control);
    });
}

/// The key of a direction, counted clockwise from the top, has gone down or come up.
#[unsafe(no_mangle)]
extern "C" fn key(dir: usize, is_down: bool) {
    let control = if is_down {
        Control::Press
    } else {
        Control::Release
    };
    with_player(|player| player.control(Dir::ALL.get(dir).copied().map(control)));
}

/// Pauses until the next swipe or key.
#[unsafe(no_mangle)]
extern "C" fn pause() {
    with_player(|player| player.campaign.control(Control::Interrupt));
}

/// Starts a run on the district that comes next, which is the same one unless it was won.
#[unsafe(no_mangle)]
extern "C" fn go_on() {
    with_player(|player| player.campaign.begin(player.campaign.next_index()));
}

/// Starts a run on the district so many after this one.
#[unsafe(no_mangle)]
extern "C" fn skip(districts: usize) {
    with_player(|Player { campaign, .. }| {
        campaign.begin((campaign.index() + districts) % campaign.stages().len());
    });
}

/// Takes what the tester says: a rating from easy to hard, or none past those, and in the buffer
/// `name_length` bytes of name and then the comment.
#[unsafe(no_mangle)]
extern "C" fn set_feedback(rating: usize, name_length: usize) {
    let mut name = String::from_utf8(BUFFER.take()).unwrap_or_default();
    let comment = name.split_off(name_length);
    with_player(|player| {
        player.feedback = Feedback {
            name,
            rating: Rating::ALL.get(rating).copied(),
            comment,
        }
    });
}

/// Hands over the run as far as it has come, for the [`Purpose`] with this number.
#[unsafe(no_mangle)]
extern "C" fn hand_over(purpose: usize) {
    let purpose = [Purpose::Live, Purpose::Finished, Purpose::Shown][purpose];
    with_player(|player| player.hand_over(player.campaign.run(), purpose));
}

/// Plays the inputs in the buffer on the district that is shown, and returns the score if they win
/// on their last tick. This is how a test holds WebAssembly to the native game.
#[unsafe(no_mangle)]
extern "C" fn score_of_win(seed: u64) -> u32 {
    with_player(|player| {
        let setup = Setup {
            seed,
            ..Setup::default()
        };
        let level = Arc::clone(&player.campaign.stage().level);
        let mut game = Game::new(level, setup).ok()?;
        let mut last = None;
        for dir in BUFFER.take() {
            last = game.step(Dir::ALL.get(usize::from(dir)).copied());
        }
        matches!(last, Some(Event::Escaped(_))).then_some(game.score as u32)
    })
    .unwrap_or(0)
}
