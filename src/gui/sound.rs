//! The sound device. It is opened on a thread of its own when first needed, and closed when silent.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use egui::Context;
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use super::environment::waker;
use crate::analysis::Progress;
use crate::district::Music;
use crate::editor::Job;
use crate::music::{Effect, Mood, Synth};

/// What the designer is told when no sound can be played.
pub const NO_DEVICE: &str = "There is no sound device, so Burrow is silent. Everything else works.";

#[derive(Default)]
struct Mix {
    synth: Synth,
    volume: f32,
}

/// The music and effects of a window.
pub struct Sound {
    may_exist: bool,
    /// Whether a failure has been reported. It is said only once.
    has_failed: bool,
    mix: Arc<Mutex<Mix>>,
    /// It sends only to say that it failed.
    device: Job<(), ()>,
}

fn lock(mix: &Mutex<Mix>) -> MutexGuard<'_, Mix> {
    mix.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Sound {
    /// Silence, until [`Self::update`]. Unless a device `may_exist`, none is ever opened.
    pub fn new(may_exist: bool) -> Self {
        Self {
            may_exist,
            has_failed: false,
            mix: Arc::default(),
            device: Job::default(),
        }
    }

    /// Sets what is heard. At a `volume` of 0 the device is let go, and the next sound tries it
    /// afresh even if it failed. Returns `true` the first time that it fails.
    pub fn update(&mut self, ctx: &Context, track: Option<(Music, Mood)>, volume: f32) -> bool {
        {
            let mut mix = lock(&self.mix);
            mix.synth.track = track;
            mix.volume = volume * volume;
        }
        if volume == 0.0 {
            self.device.forget();
            return false;
        }
        let may_exist = self.may_exist;
        let mix = Arc::clone(&self.mix);
        self.device.request(&(), &waker(ctx), move |(), worker| {
            if !may_exist || play_until_cancelled(mix, worker.progress()).is_err() {
                worker.send(());
            }
        });
        let is_news = self.device.poll() != Ok(false) && !self.has_failed;
        self.has_failed |= is_news;
        is_news
    }

    /// Plays an effect, if the device is open.
    pub fn play(&self, effect: Effect) {
        if self.device.progress().is_some() {
            lock(&self.mix).synth.play(effect);
        }
    }
}

fn play_until_cancelled(mix: Arc<Mutex<Mix>>, progress: &Progress) -> maudio::MaResult<()> {
    // Left to itself the library falls back on a device that plays nothing.
    let real = Backend::all_supported_on_this_platform()
        .filter(|backend| !matches!(backend, Backend::Null | Backend::Custom));
    let context = ContextBuilder::new().preferred_backends(real).build()?;
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(1)
        .sample_rate(SampleRate::Sr44100)
        .with_callback(move |_, samples| {
            let mix = &mut *lock(&mix);
            samples.fill_with(|| mix.synth.sample() * mix.volume);
        })?;
    device.device_start()?;
    while !progress.is_cancelled() {
        std::thread::sleep(Duration::from_millis(100));
    }
    Ok(())
}
