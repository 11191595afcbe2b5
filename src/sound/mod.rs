//! Sound: descriptions of it, the synthesizer that plays them, and the sound card.
//!
//! Scripts' descriptions are read into a [`Sound`], and the [`Speaker`] is asked to `play` one. It
//! hands the notes to the `mixer`, from which the `device` takes samples on a thread of its own.
//! While sound is off there is neither.

mod clip;
mod description;
mod device;
mod mixer;
mod riff;
mod speaker;
#[cfg(test)]
mod tests;
mod voice;

pub use clip::{Clip, LARGEST_WAV};
pub use description::{Envelope, Layer, Pitch, Sound, Sounds, Source, Tone, WavName, Wave};
#[cfg(test)]
pub use device::Connection;
#[cfg(feature = "internals")]
pub use mixer::Mixer;
pub use speaker::{FULL_VOLUME, Speaker};

pub const SAMPLES_A_SECOND: u32 = 48_000;
/// Of one sound, in seconds.
pub const LONGEST_SOUND: f32 = 10.0;
