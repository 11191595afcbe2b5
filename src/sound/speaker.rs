//! Where the rest of the program plays sounds.
//!
//! The window calls `tune` with the settings whenever the program wakes. While sound is off, or
//! has no device, `play` does nothing.

use std::time::Duration;

use super::description::Sound;
use super::device::{self, Connection, Wake};
use super::mixer::SharedMixer;
use crate::error::Error;

pub const FULL_VOLUME: u32 = 100;
/// The most that leaving waits for the device to close.
const CLOSING_TIME: Duration = Duration::from_millis(500);

enum Output {
    Off,
    On(SharedMixer, Connection),
    /// It is not tried again until sound has been off.
    Failed,
}

pub struct Speaker {
    output: Output,
    volume: u32,
    is_muffled: bool,
    /// A test puts its own here.
    pub connect: fn(SharedMixer, Wake) -> Connection,
}

impl Default for Speaker {
    fn default() -> Self {
        Self {
            output: Output::Off,
            volume: 0,
            is_muffled: false,
            connect: device::connect,
        }
    }
}

impl Speaker {
    /// `volume` is `None` for off. Returns why there is no sound, once. `waker` is asked for
    /// something that wakes the program when that is known.
    pub fn tune(&mut self, volume: Option<u32>, waker: impl FnOnce() -> Wake) -> Option<Error> {
        let Some(volume) = volume else {
            self.switch_off();
            return None;
        };
        if matches!(self.output, Output::Off) {
            let mixer = SharedMixer::default();
            self.output = Output::On(mixer.clone(), (self.connect)(mixer, waker()));
            self.volume = 0;
        }
        let Output::On(mixer, connection) = &self.output else {
            return None;
        };
        if std::mem::replace(&mut self.volume, volume) != volume {
            // Squared, equal steps seem about equal.
            mixer.lock().volume = (volume as f32 / FULL_VOLUME as f32).powi(2);
        }
        let failure = connection.failure.try_recv().ok()?;
        self.output = Output::Failed;
        Some(failure.within("No sound"))
    }

    fn switch_off(&mut self) -> Option<Connection> {
        let Output::On(mixer, connection) = std::mem::replace(&mut self.output, Output::Off) else {
            return None;
        };
        mixer.lock().hush();
        Some(connection)
    }

    /// Before the program ends, so that the last sound fades and nothing is written afterwards.
    pub fn close(&mut self) {
        if let Some(Connection { keep_open, failure }) = self.switch_off() {
            drop(keep_open);
            let _ = failure.recv_timeout(CLOSING_TIME);
        }
    }

    /// Muffling stops what is playing, and lets nothing begin.
    pub fn muffle(&mut self, is_muffled: bool) {
        if is_muffled && let Some(mixer) = self.mixer() {
            mixer.lock().hush();
        }
        self.is_muffled = is_muffled;
    }

    /// Unless nothing would be heard.
    pub fn mixer(&self) -> Option<&SharedMixer> {
        match &self.output {
            Output::On(mixer, _) if !self.is_muffled => Some(mixer),
            _ => None,
        }
    }

    pub fn is_audible(&self) -> bool {
        self.mixer().is_some()
    }

    /// `count` says how far along a run it is, from 1.
    pub fn play(&self, name: &str, sound: &Sound, count: u32) {
        if let Some(mixer) = self.mixer() {
            mixer.lock().play(name, sound, count);
        }
    }
}
