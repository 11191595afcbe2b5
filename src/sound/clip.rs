//! A recording from a WAV file, mixed down to one channel.

use hound::{SampleFormat, WavReader};

use super::{LONGEST_SOUND, riff};
use crate::error::{Error, Result};

/// In bytes.
pub const LARGEST_WAV: usize = 4 << 20;
const SAMPLE_RATES: std::ops::RangeInclusive<u32> = 4_000..=192_000;

#[derive(Debug, PartialEq)]
pub struct Clip {
    /// From -1 to 1.
    pub(super) samples: Vec<f32>,
    pub(super) samples_a_second: u32,
}

impl Clip {
    pub fn decode(wav: &[u8]) -> Result<Self> {
        let bare = riff::bare(wav);
        let reader = WavReader::new(bare.as_deref().unwrap_or(wav)).map_err(unreadable)?;
        let format = reader.spec();
        if !SAMPLE_RATES.contains(&format.sample_rate) {
            let (lowest, highest) = SAMPLE_RATES.into_inner();
            return Err(Error::new(format!(
                "it has {} samples a second, and may have {lowest} to {highest}",
                format.sample_rate
            )));
        }
        let interleaved = read_samples(reader).map_err(unreadable)?;
        let mean = |channels: &[f32]| channels.iter().sum::<f32>() / channels.len() as f32;
        let frames = interleaved.chunks(format.channels.max(1).into());
        let samples: Vec<f32> = frames.map(mean).collect();
        if samples.len() as f32 > LONGEST_SOUND * format.sample_rate as f32 {
            let why = format!("it is longer than the limit of {LONGEST_SOUND} seconds");
            return Err(Error::new(why));
        }
        Ok(Self {
            samples,
            samples_a_second: format.sample_rate,
        })
    }
}

fn unreadable(error: hound::Error) -> Error {
    Error::new(format!(
        "it is not a WAV file of plain samples ({error}); export it as 16-bit PCM"
    ))
}

fn read_samples(reader: WavReader<&[u8]>) -> hound::Result<Vec<f32>> {
    let format = reader.spec();
    let mut samples = Vec::new();
    if format.sample_format == SampleFormat::Float {
        for sample in reader.into_samples::<f32>() {
            let sample = Some(sample?).filter(|sample| sample.is_finite());
            samples.push(sample.unwrap_or(0.0).clamp(-1.0, 1.0));
        }
    } else {
        let full_scale = (f32::from(format.bits_per_sample) - 1.0).exp2();
        for sample in reader.into_samples::<i32>() {
            samples.push((sample? as f32 / full_scale).clamp(-1.0, 1.0));
        }
    }
    Ok(samples)
}
