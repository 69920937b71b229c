use burrow::district::{Music, Tempo};
use burrow::music::{Effect, LOOP_BEATS, Mood, RATE, Synth, render};

fn music(root: &str, tempo: u16) -> Music {
    Music {
        root: root.parse().unwrap(),
        tempo: Tempo::from_steps(tempo),
    }
}

/// The strength of one frequency, summed over short stretches.
fn strength(samples: &[i16], hertz: f64) -> f64 {
    let stretch = |samples: &[i16]| {
        let part = |wave: fn(f64) -> f64| -> f64 {
            (0..)
                .zip(samples)
                .map(|(index, &it)| {
                    f64::from(it)
                        * wave(std::f64::consts::TAU * hertz * f64::from(index) / f64::from(RATE))
                })
                .sum()
        };
        part(f64::sin).hypot(part(f64::cos))
    };
    samples.chunks(8192).take(12).map(stretch).sum()
}

#[test]
fn the_strongest_note_is_the_root() {
    for (root, hertz) in [("A3", 220.0), ("F#3", 185.0), ("Bb4", 466.16)] {
        let samples = render(music(root, 100));
        let semitone =
            |step: &i32| strength(&samples, hertz / 2.0 * (f64::from(*step) / 12.0).exp2()) as u64;
        assert_eq!((-3..9).max_by_key(semitone), Some(0), "{root}");
    }
}

#[test]
fn the_loudness_repeats_at_the_tempo() {
    for tempo in [70, 112, 171] {
        let samples = render(music("A3", tempo));
        let loudness: Vec<f64> = samples
            .chunks(RATE as usize / 100)
            .map(|it| it.iter().map(|&it| f64::from(it).powi(2)).sum())
            .collect();
        let likeness = |lag: &usize| {
            loudness
                .iter()
                .zip(&loudness[*lag..])
                .map(|(a, b)| a * b / 1e15)
                .sum::<f64>() as u64
        };
        let (beat, found) = (
            6000.0 / f64::from(tempo),
            (20..110).max_by_key(likeness).unwrap() as f64,
        );
        assert!(
            [1.0, 2.0]
                .iter()
                .any(|beats| (found - beats * beat).abs() <= 1.0),
            "tempo {tempo} gave a lag of {found}"
        );
        assert!(
            (samples.len() as f64 / f64::from(RATE) - f64::from(2 * LOOP_BEATS) * beat / 100.0)
                .abs()
                < 0.001
        );
    }
}

#[test]
fn it_loops_without_a_click_and_never_clips() {
    for settings in [music("C0", 240), music("B8", 240), music("E3", 138)] {
        let samples = render(settings);
        let peak = samples
            .iter()
            .map(|sample| sample.unsigned_abs())
            .max()
            .unwrap();
        assert!((10_000..30_000).contains(&peak), "{peak}");
        assert!(
            [
                0,
                samples.len() / 2 - 1,
                samples.len() / 2,
                samples.len() - 1
            ]
            .iter()
            .all(|&at| samples[at].abs() < 100)
        );
    }
    let mut alone = Synth::default();
    alone.track = Some((music("A3", 120), Mood::Extraction));
    let mut crowded = alone.clone();
    for effect in [
        Effect::Seed,
        Effect::Core,
        Effect::Death,
        Effect::Win,
        Effect::Crumble,
    ] {
        crowded.play(effect);
    }
    let second = |synth: &mut Synth| (0..RATE).map(|_| synth.sample()).collect::<Vec<_>>();
    let peak = |samples: Vec<f32>| samples.into_iter().map(f32::abs).fold(0.0, f32::max);
    let music_peak = peak(second(&mut alone));
    let crowded_peak = peak(second(&mut crowded));
    // The limiter flattens the wave as it nears 0.95, so five effects at once must stay clear of that.
    assert!(
        (music_peak + 0.1..0.88).contains(&crowded_peak),
        "{music_peak} {crowded_peak}"
    );
    assert!(
        second(&mut crowded) == second(&mut alone),
        "every effect has ended"
    );
}

#[test]
fn extraction_is_busier() {
    let samples = render(music("A3", 112));
    let brightness = |samples: &[i16]| {
        samples
            .windows(2)
            .map(|pair| u64::from(pair[0].abs_diff(pair[1])))
            .sum::<u64>()
    };
    let (gathering, extraction) = samples.split_at(samples.len() / 2);
    assert!(brightness(extraction) > brightness(gathering) * 5 / 4);
}
