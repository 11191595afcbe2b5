//! What a sound is made of, as plain data.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::clip::Clip;

const SEMITONES_AN_OCTAVE: f32 = 12.0;
/// In hertz.
const CONCERT_A: f32 = 440.0;
const OCTAVE_OF_CONCERT_A: f32 = 4.0;
/// In semitones. A longer run of combos stays here, where it is still pleasant.
const HIGHEST_RISE: f32 = 30.0;

/// By name.
pub type Sounds = BTreeMap<String, Sound>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sound {
    /// They play together.
    pub layers: Vec<Layer>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    pub source: Source,
    /// From 0 to 1.
    pub volume: f32,
    /// In seconds.
    pub delay: f32,
    /// Semitones for each step that the count is above 1.
    pub rise: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Tone(Tone),
    Clip(Arc<Clip>),
    /// It is silent until it has been read into a clip.
    File(WavName),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct WavName {
    pub file: String,
    /// The name of the script that asks for it, which says where to look.
    pub script: String,
}

impl Layer {
    /// By what its frequencies are multiplied, for the `count`th of a run.
    pub(super) fn speed(&self, count: u32) -> f32 {
        let semitones = self.rise * count.saturating_sub(1) as f32;
        ratio(semitones.clamp(-HIGHEST_RISE, HIGHEST_RISE))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tone {
    pub wave: Wave,
    /// One after the other. `None` is a rest.
    pub notes: Vec<Option<Pitch>>,
    /// Of each note, in seconds. Its release comes on top.
    pub length: f32,
    pub envelope: Envelope,
    /// The semitones by which each note bends over its length.
    pub slide: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wave {
    Sine,
    Triangle,
    Square,
    Pulse,
    Saw,
    Noise,
}

impl Wave {
    pub const NAMED: [(&str, Self); 6] = [
        ("sine", Self::Sine),
        ("triangle", Self::Triangle),
        ("square", Self::Square),
        ("pulse", Self::Pulse),
        ("saw", Self::Saw),
        ("noise", Self::Noise),
    ];
}

/// How a note's loudness goes. `sustain` is a level from 0 to 1, and the others are seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Envelope {
    pub attack: f32,
    pub decay: f32,
    pub sustain: f32,
    pub release: f32,
}

impl Default for Envelope {
    fn default() -> Self {
        Self {
            attack: 0.002,
            decay: 0.05,
            sustain: 0.6,
            release: 0.03,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pitch {
    pub hertz: f32,
}

impl Pitch {
    /// A letter, `#` or `b` if need be, and an octave from 0 to 8: `C4` is middle C.
    pub fn named(name: &str) -> Option<Self> {
        let (letter, accidental, octave) = match *name.as_bytes() {
            [letter, octave] => (letter, 0.0, octave),
            [letter, b'#', octave] => (letter, 1.0, octave),
            [letter, b'b', octave] => (letter, -1.0, octave),
            _ => return None,
        };
        let above_c = |letter: u8| "C D EF G A B".find(char::from(letter));
        let letter = Some(letter.to_ascii_uppercase()).filter(u8::is_ascii_alphabetic)?;
        let above_a = above_c(letter)? as f32 - above_c(b'A')? as f32 + accidental;
        let octave = char::from(octave).to_digit(9)? as f32 - OCTAVE_OF_CONCERT_A;
        let hertz = CONCERT_A * ratio(above_a + octave * SEMITONES_AN_OCTAVE);
        Some(Self { hertz })
    }
}

/// Of two frequencies that are so far apart.
pub(super) fn ratio(semitones: f32) -> f32 {
    (semitones / SEMITONES_AN_OCTAVE).exp2()
}
