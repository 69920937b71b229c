//! The sound device. It is opened on a thread of its own when first needed, and closed when silent.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use egui::Context;
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use super::jobs::Job;
use crate::analysis::Progress;
use crate::district::Music;
use crate::music::{Effect, Mood, Synth};

pub const NO_DEVICE: &str = "There is no sound device, so Burrow is silent. Everything else works.";

#[derive(Default)]
struct Mix {
    synth: Synth,
    volume: f32,
}

pub struct Sound {
    may_exist: bool,
    is_missing: bool,
    mix: Arc<Mutex<Mix>>,
    /// It sends only to say that it failed.
    device: Option<Job<()>>,
}

fn lock(mix: &Mutex<Mix>) -> MutexGuard<'_, Mix> {
    mix.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Sound {
    pub fn new(may_exist: bool) -> Self {
        Self {
            may_exist,
            is_missing: false,
            mix: Arc::default(),
            device: None,
        }
    }

    /// At a `volume` of 0 the device is let go. Returns `true`, once, on finding that there is none.
    pub fn update(&mut self, ctx: &Context, track: Option<(Music, Mood)>, volume: f32) -> bool {
        let mut mix = lock(&self.mix);
        (mix.synth.track, mix.volume) = (track, volume * volume);
        if volume == 0.0 || self.is_missing {
            self.device = None;
            return false;
        }
        let (may_exist, shared) = (self.may_exist, Arc::clone(&self.mix));
        let open = move |progress: &Progress, fail: &(dyn Fn(()) + Sync)| {
            if !may_exist || play_until_cancelled(shared, progress).is_err() {
                fail(());
            }
        };
        self.is_missing = self
            .device
            .get_or_insert_with(|| Job::spawn(ctx, open))
            .next()
            .is_some();
        self.is_missing
    }

    pub fn play(&self, effect: Effect) {
        if self.device.is_some() {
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
