//! One note or clip as it plays. The mixer asks it for one sample after another.
//!
//! Nothing here ever jumps: every voice fades in and out, and waves have sloping edges. That is
//! what keeps sounds from clicking, whatever a script asks for.

use std::f32::consts::TAU;
use std::sync::Arc;

use super::SAMPLES_A_SECOND;
use super::clip::Clip;
use super::description::{Envelope, Layer, Source, Tone, Wave, ratio};

/// In seconds, like the times below.
const TICK: f32 = 1.0 / SAMPLES_A_SECOND as f32;
const SHORTEST_FADE_IN: f32 = 0.002;
const SHORTEST_FADE_OUT: f32 = 0.005;
/// How long the edge of a square or saw wave takes.
const EDGE: f32 = 0.000_25;
/// In hertz.
const HIGHEST_PITCH: f32 = 8_000.0;
/// Noise takes this many new values for each cycle that its note would have.
const NOISE_STEPS: f32 = 4.0;
/// At full volume a tone leaves room for others.
const TONE_LEVEL: f32 = 0.5;

pub struct Voice {
    signal: Signal,
    volume: f32,
    /// In samples. Below 0 while it waits for its turn.
    age: i32,
    /// How loud it still is while it is being cut short.
    fading: Option<f32>,
}

enum Signal {
    Note(Note),
    Clip {
        clip: Arc<Clip>,
        /// The clip's samples for each of ours.
        step: f64,
    },
}

impl Voice {
    /// Those that play a layer, as the `count`th of a run.
    pub fn all_of(layer: &Layer, count: u32) -> Vec<Self> {
        let speed = layer.speed(count);
        let voice = |signal, delay: f32| Self {
            signal,
            volume: layer.volume,
            age: -((layer.delay + delay) / TICK) as i32,
            fading: None,
        };
        let mut voices = Vec::new();
        match &layer.source {
            Source::Tone(tone) => {
                for (index, pitch) in tone.notes.iter().enumerate() {
                    let note = pitch.map(|pitch| Note::new(tone, pitch.hertz * speed));
                    let delay = index as f32 * tone.length;
                    voices.extend(note.map(|note| voice(Signal::Note(note), delay)));
                }
            }
            Source::Clip(clip) => {
                let step = f64::from(speed * clip.samples_a_second as f32 * TICK);
                let clip = clip.clone();
                voices.push(voice(Signal::Clip { clip, step }, 0.0));
            }
            Source::File(_) => {}
        }
        voices
    }

    pub fn cut_short(&mut self) {
        let level = if self.age > 0 { 1.0 } else { 0.0 };
        self.fading.get_or_insert(level);
    }

    /// `None` once it is over.
    pub fn next_sample(&mut self) -> Option<f32> {
        if let Some(level) = &mut self.fading {
            *level -= TICK / SHORTEST_FADE_OUT;
        }
        let level = self.fading.unwrap_or(1.0);
        if level <= 0.0 {
            return None;
        }
        self.age += 1;
        let sample = match &mut self.signal {
            _ if self.age <= 0 => 0.0,
            Signal::Note(note) => note.next_sample(self.age as f32 * TICK)?,
            Signal::Clip { clip, step } => sample_of_clip(clip, *step, self.age)?,
        };
        Some(sample * self.volume * level)
    }
}

fn sample_of_clip(clip: &Clip, step: f64, age: i32) -> Option<f32> {
    let place = f64::from(age) * step;
    let index = place as usize;
    let (before, after) = (clip.samples.get(index)?, clip.samples.get(index + 1)?);
    let left = ((clip.samples.len() - 1) as f64 - place) / step;
    let fade_in = age as f32 * TICK / SHORTEST_FADE_IN;
    let fade_out = left as f32 * TICK / SHORTEST_FADE_OUT;
    Some((before + (after - before) * place.fract() as f32) * fade_in.min(fade_out).min(1.0))
}

struct Note {
    wave: Wave,
    envelope: Envelope,
    length: f32,
    hertz: f32,
    /// What the frequency is multiplied by with each sample.
    bend: f32,
    /// From 0 to 1.
    phase: f32,
    noise: Noise,
}

impl Note {
    fn new(tone: &Tone, hertz: f32) -> Self {
        Self {
            wave: tone.wave,
            envelope: tone.envelope,
            length: tone.length,
            hertz,
            bend: ratio(tone.slide * TICK / tone.length),
            phase: 0.0,
            noise: Noise::seeded(hertz.to_bits()),
        }
    }

    fn next_sample(&mut self, seconds: f32) -> Option<f32> {
        let loudness = self.loudness(seconds)?;
        if seconds < self.length {
            self.hertz *= self.bend;
        }
        let is_noise = self.wave == Wave::Noise;
        let hertz = (self.hertz * if is_noise { NOISE_STEPS } else { 1.0 }).min(HIGHEST_PITCH);
        self.phase += hertz * TICK;
        if self.phase >= 1.0 {
            self.phase -= 1.0;
            self.noise.advance();
        }
        Some(self.height(hertz) * loudness * TONE_LEVEL)
    }

    fn loudness(&self, seconds: f32) -> Option<f32> {
        let envelope = self.envelope;
        let held = seconds.min(self.length);
        let attack = envelope.attack.max(SHORTEST_FADE_IN);
        let decayed = ((held - attack) / envelope.decay.max(SHORTEST_FADE_OUT)).clamp(0.0, 1.0);
        let level = (held / attack).min(1.0) * (1.0 - decayed * (1.0 - envelope.sustain));
        let left = 1.0 - (seconds - held) / envelope.release.max(SHORTEST_FADE_OUT);
        // Squared, a release dies away as a struck thing does.
        (left > 0.0).then_some(level * left * left)
    }

    /// From -1 to 1. The harsher waves are lower, so that all seem about as loud.
    fn height(&self, hertz: f32) -> f32 {
        let phase = self.phase;
        let edge = (EDGE * hertz).min(0.25);
        let triangle = 1.0 - 4.0 * (phase - 0.5).abs();
        let above = |level: f32| ((triangle - level) / (2.0 * edge)).clamp(-1.0, 1.0);
        match self.wave {
            Wave::Sine => (phase * TAU).sin(),
            Wave::Triangle => triangle,
            Wave::Square => 0.6 * above(0.0),
            // High for a quarter of the time, and lifted so that its mean is 0.
            Wave::Pulse => 0.6 * (above(0.5) + 0.5),
            Wave::Saw => 0.8 * (2.0 * (phase / (1.0 - edge)).min((1.0 - phase) / edge) - 1.0),
            Wave::Noise => self.noise.from + (self.noise.to - self.noise.from) * phase,
        }
    }
}

/// Two values by chance, between which the wave runs.
struct Noise {
    state: u32,
    from: f32,
    to: f32,
}

impl Noise {
    fn seeded(state: u32) -> Self {
        let (from, to) = (0.0, 0.0);
        Self { state, from, to }
    }

    fn advance(&mut self) {
        // A linear congruential generator, whose high bits are good enough for the ear.
        self.state = self.state.wrapping_mul(747_796_405).wrapping_add(12_345);
        self.from = self.to;
        self.to = self.state as i32 as f32 / i32::MAX as f32;
    }
}
