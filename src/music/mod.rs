//! The procedural soundtrack, and the few effects that are played over it.

mod effects;
mod score;

pub use effects::Effect;
pub use score::{LOOP_BEATS, Mood};

use crate::district::Music;

/// Samples a second.
pub const RATE: u32 = 44_100;

/// An endless stream of mono samples, whose settings may change as it plays.
#[derive(Clone, Debug, Default)]
pub struct Synth {
    /// `None` is silence, apart from effects.
    pub track: Option<(Music, Mood)>,
    /// The place in the loop, so that a change of tempo does not jump.
    beat: f64,
    /// Each with the samples played so far.
    effects: Vec<(Effect, u32)>,
}

impl Synth {
    /// Starts an effect, or starts it again.
    pub fn play(&mut self, effect: Effect) {
        self.effects.retain(|&(playing, _)| playing != effect);
        self.effects.push((effect, 0));
    }

    /// The next sample, always within -1 to 1.
    pub fn sample(&mut self) -> f32 {
        let mut sum = 0.0;
        match self.track {
            Some((music, mood)) => {
                sum += score::sample(music, mood, self.beat);
                self.beat = (self.beat + music.tempo.value() / 60.0 / f64::from(RATE))
                    % f64::from(LOOP_BEATS);
            }
            None => self.beat = 0.0,
        }
        let root = self
            .track
            .map_or_else(Music::default, |(music, _)| music)
            .root
            .hertz();
        self.effects.retain_mut(|(effect, played)| {
            *played += 1;
            let sample = effect.sample(root, *played as f32 / RATE as f32);
            sum += sample.unwrap_or(0.0);
            sample.is_some()
        });
        0.95 * sum.tanh()
    }
}

/// One loop of each mood, as 16-bit samples.
pub fn render(music: Music) -> Vec<i16> {
    let length = (f64::from(LOOP_BEATS * RATE) * 60.0 / music.tempo.value()).round() as usize;
    let one_loop = |mood| {
        let mut synth = Synth {
            track: Some((music, mood)),
            ..Synth::default()
        };
        (0..length).map(move |_| (synth.sample() * f32::from(i16::MAX)) as i16)
    };
    one_loop(Mood::Gathering)
        .chain(one_loop(Mood::Extraction))
        .collect()
}

/// One loop of each mood, as a WAV file.
#[cfg(not(target_family = "wasm"))]
pub fn wav(music: Music) -> Result<Vec<u8>, hound::Error> {
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut bytes = std::io::Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut bytes, spec)?;
    for sample in render(music) {
        writer.write_sample(sample)?;
    }
    writer.finalize()?;
    Ok(bytes.into_inner())
}
