//! Playing the sounds of the theme and the mode by name, and turning sound on and off.
//!
//! A WAV file is read when it is first played, so that sound which is off costs nothing.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use super::context::Context;
use crate::error::Error;
use crate::script::{Catalog, Sounds};
use crate::sound::{Clip, Sound, Source, WavName};

/// Lets the player hear how loud it is.
const SAMPLE: &str = "clear";

/// The WAV files that have been asked for since the files last changed.
#[derive(Default)]
pub struct Clips {
    /// `None` for one that cannot be played.
    read: RefCell<HashMap<WavName, Option<Arc<Clip>>>>,
    /// Why, until the player has been told.
    faults: RefCell<Vec<Error>>,
}

impl Clips {
    fn get(&self, name: &WavName, catalog: &Catalog) -> Option<Arc<Clip>> {
        let read = || {
            let clip = catalog.read_clip(name).map(Arc::new);
            clip.map_err(|error| self.faults.borrow_mut().push(error))
                .ok()
        };
        let mut all = self.read.borrow_mut();
        all.entry(name.clone()).or_insert_with(read).clone()
    }
}

impl Context {
    /// Brings the speaker in line with the settings, and tells of any trouble.
    pub fn tune_speaker(&mut self) {
        let config = &self.home.config;
        let volume = config.sound.then_some(config.volume);
        let wake = self.waker();
        let failure = self.speaker.tune(volume, || Box::new(wake));
        if failure.is_some() {
            self.notices.forget("Sound on");
        }
        for error in self.clips.faults.take().into_iter().chain(failure) {
            self.warn(&error);
        }
    }

    pub fn toggle_sound(&mut self) {
        self.home.configure(|config| config.sound = !config.sound);
        self.notices.forget("Sound on");
        self.notices.forget("Sound off");
        self.tell(if self.home.config.sound {
            "Sound on"
        } else {
            "Sound off"
        });
        self.play_sample();
    }

    pub fn play_sample(&mut self) {
        self.tune_speaker();
        self.play(SAMPLE, 1, &Sounds::new());
    }

    /// The theme's sound of that name, or else the one in `others`. `count` says how far along a
    /// run it is, from 1.
    pub fn play(&self, name: &str, count: u32, others: &Sounds) {
        if !self.speaker.is_audible() {
            return;
        }
        if let Some(sound) = self.skin.look().sounds.get(name).or(others.get(name)) {
            self.speaker.play(name, &self.with_clips(sound), count);
        }
    }

    fn with_clips(&self, sound: &Sound) -> Sound {
        let mut sound = sound.clone();
        for layer in &mut sound.layers {
            if let Source::File(name) = &layer.source
                && let Some(clip) = self.clips.get(name, &self.home.catalog)
            {
                layer.source = Source::Clip(clip);
            }
        }
        sound
    }
}
