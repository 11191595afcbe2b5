//! What comes out of the mixer, for the built-in themes' sounds and the worst that can be asked.

use std::io::Cursor;
use std::sync::Arc;

use hound::{SampleFormat, WavSpec, WavWriter};

use super::mixer::Mixer;
use super::*;
use crate::script::{Catalog, Kind, SOUND_NAMES, Sounds, Theme};

const A_MILLISECOND: usize = SAMPLES_A_SECOND as usize / 1000;
/// Of full scale. A voice that began or ended with a jump would pass it.
const QUIET: f32 = 0.02;

fn sounds_of(theme: &str) -> Sounds {
    Theme::load(&Catalog::built_in(), theme)
        .unwrap()
        .look
        .sounds
}

fn take(mixer: &mut Mixer, milliseconds: usize) -> Vec<f32> {
    let mut samples = vec![0.0; milliseconds * A_MILLISECOND];
    mixer.fill(&mut samples);
    samples
}

fn at_full_volume() -> Mixer {
    let mut mixer = Mixer::default();
    mixer.volume = 1.0;
    take(&mut mixer, 50);
    mixer
}

/// From its start to its last sample that is not silent.
fn heard(sound: &Sound, count: u32) -> Vec<f32> {
    let mut mixer = at_full_volume();
    mixer.play("it", sound, count);
    let mut samples = Vec::new();
    while !mixer.names().is_empty() {
        samples.extend(take(&mut mixer, 20));
    }
    samples.truncate(
        samples
            .iter()
            .rposition(|&it| it != 0.0)
            .map_or(0, |last| last + 1),
    );
    samples
}

fn peak(samples: &[f32]) -> f32 {
    samples
        .iter()
        .fold(0.0, |most, sample| sample.abs().max(most))
}

fn steepest_step(samples: &[f32]) -> f32 {
    peak(&Vec::from_iter(
        samples.windows(2).map(|pair| pair[1] - pair[0]),
    ))
}

fn hertz(samples: &[f32]) -> f32 {
    let samples = &samples[samples.iter().position(|&it| it != 0.0).unwrap()..];
    let rises = samples
        .windows(2)
        .filter(|pair| pair[0] <= 0.0 && pair[1] > 0.0);
    rises.count() as f32 * SAMPLES_A_SECOND as f32 / samples.len() as f32
}

fn loudest(source: Source) -> Sound {
    let layer = Layer {
        source,
        volume: 1.0,
        delay: 0.0,
        rise: 0.0,
    };
    Sound {
        layers: vec![layer],
    }
}

/// With an envelope that asks for jumps.
fn abrupt(wave: Wave, note: &str) -> Sound {
    loudest(Source::Tone(Tone {
        wave,
        notes: vec![Pitch::named(note)],
        length: 0.5,
        envelope: Envelope {
            attack: 0.0,
            decay: 0.0,
            sustain: 1.0,
            release: 0.0,
        },
        slide: 0.0,
    }))
}

fn wav(channels: u16, sample_rate: u32, samples: impl IntoIterator<Item = i16>) -> Vec<u8> {
    let (bits_per_sample, sample_format) = (16, SampleFormat::Int);
    let format = WavSpec {
        channels,
        sample_rate,
        bits_per_sample,
        sample_format,
    };
    let mut bytes = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut bytes, format).unwrap();
    for sample in samples {
        writer.write_sample(sample).unwrap();
    }
    writer.finalize().unwrap();
    bytes.into_inner()
}

#[test]
fn every_theme_has_every_sound_and_none_clips_or_clicks() {
    for theme in Catalog::built_in().ids(Kind::Theme) {
        let sounds = sounds_of(theme);
        for (name, count) in SOUND_NAMES.iter().flat_map(|&name| [(name, 1), (name, 40)]) {
            let samples = heard(&sounds[name], count);
            let ends = samples.first().into_iter().chain(samples.last());
            assert!(
                peak(&Vec::from_iter(ends.copied())) < QUIET,
                "{theme}: {name}"
            );
            assert!(peak(&samples) < 0.8, "{theme}: {name}");
        }
    }
}

#[test]
fn notes_have_their_pitch_and_begin_at_once() {
    for (note, expected) in [("A4", 440.0), ("C4", 261.6), ("F#5", 740.0), ("Bb2", 116.5)] {
        let samples = heard(&abrupt(Wave::Sine, note), 1);
        assert!((hertz(&samples) - expected).abs() < 3.0, "{note}");
        assert!(peak(&samples[..2 * A_MILLISECOND]) > 0.1, "{note}");
    }
    assert_eq!(Pitch::named("H4"), None);
}

#[test]
fn no_wave_jumps_even_when_it_is_cut_short_or_played_again() {
    for (name, wave) in Wave::NAMED {
        let (mut mixer, sound) = (at_full_volume(), abrupt(wave, "A2"));
        let mut samples = vec![0.0];
        for _ in 0..5 {
            mixer.play("it", &sound, 1);
            samples.extend(take(&mut mixer, 33));
        }
        mixer.hush();
        samples.extend(take(&mut mixer, 6));
        assert!(steepest_step(&samples) < 0.15, "{name}");
        assert_eq!(peak(&take(&mut mixer, 1)), 0.0, "{name}");
    }
}

#[test]
fn any_number_of_sounds_together_stay_below_full_scale() {
    let mut mixer = at_full_volume();
    for index in 0..1000 {
        mixer.play(&index.to_string(), &abrupt(Wave::Square, "A3"), 1);
    }
    assert!((0.9..1.0).contains(&peak(&take(&mut mixer, 30))));
}

#[test]
fn a_combo_climbs_and_garbage_is_far_below_the_siren() {
    for theme in Catalog::built_in().ids(Kind::Theme) {
        let sounds = sounds_of(theme);
        let pitch = |name: &str, count| hertz(&heard(&sounds[name], count));
        let combos = Vec::from_iter((1..=10).map(|count| pitch("combo", count)));
        assert!(
            combos.windows(2).all(|two| two[1] > two[0] * 1.05),
            "{theme}: {combos:?}"
        );
        assert!(pitch("danger", 1) > 4.0 * pitch("incoming", 1), "{theme}");
        assert!(combos[0] > 1.1 * pitch("danger", 1), "{theme}");
    }
}

#[test]
fn a_recording_keeps_its_length_and_is_faded_at_both_ends() {
    let a_second_of_stereo = wav(2, 8000, [i16::MAX, 0].repeat(8000));
    let clip = Arc::new(Clip::decode(&a_second_of_stereo).unwrap());
    let samples = heard(&loudest(Source::Clip(clip)), 1);
    assert_eq!(samples.len() / A_MILLISECOND, 999);
    assert!((peak(&samples) - 0.5).abs() < 0.01);
    assert!(steepest_step(&[&[0.0], &samples[..], &[0.0]].concat()) < QUIET);
}

#[test]
fn a_recording_is_the_same_with_notes_in_it_or_written_to_a_pipe() {
    let plain = wav(2, 8000, 0..40);
    let (header, data) = plain.split_at(36);
    let with_odd_notes = [header, b"iXML\x05\0\0\0<a/>\n\0", data, b"id3 \x01\0\0\0x"].concat();
    let piped_and_cut = [header, b"data\xff\xff\xff\xff", &data[8..], b"\x01"].concat();
    let expected = Clip::decode(&plain).unwrap();
    for file in [with_odd_notes, piped_and_cut] {
        assert_eq!(Clip::decode(&file).unwrap(), expected);
    }
}

#[test]
fn a_file_that_cannot_be_played_says_why() {
    let why = |bytes: &[u8]| Clip::decode(bytes).unwrap_err().to_string();
    assert!(why(b"ID3 an mp3").contains("not a WAV file"));
    assert!(why(&wav(1, 100, [0; 10])).contains("100 samples a second"));
    assert!(why(&wav(1, 4000, vec![0; 44_000])).contains("10 seconds"));
    let whole = wav(2, 8000, [1000; 40]);
    for (place, value) in (0..44).flat_map(|place| [(place, 0), (place, 255)]) {
        let mut damaged = whole.clone();
        damaged[place] = value;
        if let Ok(clip) = Clip::decode(&damaged) {
            assert!(peak(&heard(&loudest(Source::Clip(Arc::new(clip))), 1)) < 1.0);
        }
    }
}
