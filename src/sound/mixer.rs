//! Adds up what is playing. The speaker calls `play`, and the device `fill`.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::description::Sound;
use super::voice::Voice;

/// Notes that wait for their turn count too. A sound that finds no room is left out.
const MOST_VOICES: usize = 256;
/// Above this the sum is bent towards the ceiling, which it never reaches.
const KNEE: f32 = 0.6;
const CEILING: f32 = 0.95;
/// The part of the way to a new volume that each sample goes.
const VOLUME_GLIDE: f32 = 0.005;

#[derive(Clone, Default)]
pub struct SharedMixer(Arc<Mutex<Mixer>>);

impl SharedMixer {
    pub fn lock(&self) -> MutexGuard<'_, Mixer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Default)]
pub struct Mixer {
    /// Each with its sound's name.
    voices: Vec<(Arc<str>, Voice)>,
    /// From 0 to 1.
    pub volume: f32,
    heard_volume: f32,
}

impl Mixer {
    /// It takes the place of an earlier one with that name.
    pub fn play(&mut self, name: &str, sound: &Sound, count: u32) {
        for (_, voice) in self.voices.iter_mut().filter(|(own, _)| **own == *name) {
            voice.cut_short();
        }
        let layers = sound.layers.iter();
        let voices: Vec<Voice> = layers.flat_map(|one| Voice::all_of(one, count)).collect();
        if self.voices.len() + voices.len() <= MOST_VOICES {
            let name: Arc<str> = name.into();
            let named = voices.into_iter().map(|voice| (name.clone(), voice));
            self.voices.extend(named);
        }
    }

    pub fn hush(&mut self) {
        for (_, voice) in &mut self.voices {
            voice.cut_short();
        }
    }

    /// With the next samples, on one channel.
    #[cfg_attr(not(has_sound), allow(dead_code))]
    pub fn fill(&mut self, samples: &mut [f32]) {
        samples.fill(0.0);
        self.voices.retain_mut(|(_, voice)| {
            let mut add = |sum: &mut f32| voice.next_sample().map(|sample| *sum += sample);
            samples.iter_mut().all(|sum| add(sum).is_some())
        });
        for sample in samples {
            self.heard_volume += (self.volume - self.heard_volume) * VOLUME_GLIDE;
            *sample = limited(*sample) * self.heard_volume;
        }
    }

    /// The names of the sounds that are playing, oldest first.
    #[cfg(test)]
    pub fn names(&self) -> Vec<String> {
        let mut names = Vec::from_iter(self.voices.iter().map(|(name, _)| name.to_string()));
        names.dedup();
        names
    }
}

fn limited(sample: f32) -> f32 {
    let excess = sample.abs() - KNEE;
    if excess <= 0.0 {
        return sample;
    }
    let room = CEILING - KNEE;
    (KNEE + room * excess / (excess + room)).copysign(sample)
}
