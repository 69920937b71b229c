//! Bass, arpeggio and drums as a function of the beat. Every note dies away within its own
//! slot, so the loop has no seam and needs no memory.

use std::f32::consts::TAU;

use crate::district::Music;

/// The beats in a loop, which is four bars.
pub const LOOP_BEATS: u32 = 16;

/// Semitones above the root for each bar: the minor tonic, VI, the tonic again, and VII.
const CHORDS: [[i8; 4]; 4] = [[0, 3, 7, 12], [0, 3, 8, 12], [0, 7, 12, 15], [-2, 2, 5, 10]];
const ARPEGGIO: [usize; 8] = [0, 1, 2, 3, 0, 2, 3, 1];

/// The part of a run that the music accompanies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    Gathering,
    /// The same tempo, with twice the notes.
    Extraction,
}

/// A note's place in its part.
struct Slot {
    index: usize,
    /// Seconds since it began.
    age: f32,
    /// Rises from 0 and falls back to it at the slot's ends, to keep clicks out.
    gate: f32,
}

/// The soundtrack's sample at a place in its loop.
pub fn sample(music: Music, mood: Mood, beat: f64) -> f32 {
    let beat_seconds = 60.0 / music.tempo.value();
    let slot = |per_beat: f64| {
        let place = beat * per_beat;
        let length = (beat_seconds / per_beat) as f32;
        let age = place.fract() as f32 * length;
        Slot {
            index: place as usize,
            age,
            gate: (age / 0.002).min((length - age) / 0.012).clamp(0.0, 1.0),
        }
    };
    // The escape has twice the notes, an octave higher.
    let haste = if mood == Mood::Extraction { 2.0 } else { 1.0 };
    let lift = haste as f32;
    let root = music.root.hertz();
    let chord = CHORDS[beat as usize / 4 % CHORDS.len()];

    let note = slot(2.0);
    let bass = tone(audible(root / 2.0), note.age, 0.4) * note.gate * (-3.0 * note.age).exp();

    let note = slot(2.0 * haste);
    let pitch =
        root * lift * (f32::from(chord[ARPEGGIO[note.index % ARPEGGIO.len()]]) / 12.0).exp2();
    let arpeggio = tone(audible(pitch), note.age, 0.3) * note.gate * (-9.0 * note.age).exp();

    let hit = slot(1.0);
    let kick = (TAU * (45.0 * hit.age + 3.5 * (1.0 - (-35.0 * hit.age).exp()))).sin()
        * hit.gate
        * (-18.0 * hit.age).exp();
    let snare = if hit.index % 2 == 1 {
        noise(hit.age) * hit.gate * (-24.0 * hit.age).exp()
    } else {
        0.0
    };
    let tick = slot(2.0 * haste);
    let hat = noise(tick.age + 1.0) * tick.gate * (-90.0 * tick.age).exp();

    0.26 * bass + 0.15 * arpeggio + 0.42 * kick + 0.13 * snare + 0.04 * haste as f32 * hat
}

/// A sine with two overtones.
pub fn tone(hertz: f32, age: f32, brightness: f32) -> f32 {
    let phase = TAU * (hertz * age).fract();
    let (sin, cos) = (phase.sin(), phase.cos());
    let second = 2.0 * sin * cos;
    let third = 2.0 * cos * second - sin;
    sin + brightness * second + brightness * brightness * third
}

/// The same note in the nearest octave that a speaker can play.
pub fn audible(mut hertz: f32) -> f32 {
    while hertz < 40.0 {
        hertz *= 2.0;
    }
    while hertz > 4000.0 {
        hertz /= 2.0;
    }
    hertz
}

/// White noise, the same at the same age.
pub fn noise(age: f32) -> f32 {
    let mut rng = oorandom::Rand32::new((age * super::RATE as f32) as u64);
    2.0 * rng.rand_float() - 1.0
}
