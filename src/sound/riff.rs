//! The two chunks of a WAV file that say what it sounds like, without all that programs add.
//!
//! hound reads the samples. It loses its place after a chunk of odd length, such as a studio
//! program's notes, and refuses the overlong data that a program declares when it writes to a pipe.

use std::iter::from_fn;

const FORMAT: &[u8; 4] = b"fmt ";
const DATA: &[u8; 4] = b"data";
/// The format of whole numbers, which has nothing to say beyond its first bytes.
const PLAIN_PCM: [u8; 2] = [1, 0];
const PLAIN_PCM_LENGTH: usize = 16;
/// Where a format has the bytes that one sample of every channel takes.
const FRAME_SIZE_AT: usize = 12;

/// A WAV file with nothing else in it. `None` if `wav` lacks either chunk.
pub fn bare(wav: &[u8]) -> Option<Vec<u8>> {
    let (b"RIFF", rest) = wav.split_first_chunk()? else {
        return None;
    };
    let body = rest.get(size_of::<u32>()..)?.strip_prefix(b"WAVE")?;
    let find = |wanted| chunks_in(body).find(|(name, _)| *name == wanted);
    let ((_, mut format), (_, data)) = (find(FORMAT)?, find(DATA)?);
    if format.starts_with(&PLAIN_PCM) {
        format = format.get(..PLAIN_PCM_LENGTH)?;
    }
    let frame_size = u16::from_le_bytes(*format.get(FRAME_SIZE_AT..)?.first_chunk()?);
    let whole_frames = &data[..data.len() - data.len().checked_rem(frame_size.into())?];
    let body = [
        &b"WAVE"[..],
        &chunk(FORMAT, format),
        &chunk(DATA, whole_frames),
    ]
    .concat();
    Some(chunk(b"RIFF", &body))
}

/// Each with its name. The last ends with the file, whatever it declares.
fn chunks_in(mut rest: &[u8]) -> impl Iterator<Item = (&[u8; 4], &[u8])> {
    from_fn(move || {
        let (name, after_name) = rest.split_first_chunk()?;
        let (length, after) = after_name.split_first_chunk()?;
        let length = after.len().min(u32::from_le_bytes(*length) as usize);
        rest = after.get(length.next_multiple_of(2)..).unwrap_or_default();
        Some((name, &after[..length]))
    })
}

fn chunk(name: &[u8; 4], contents: &[u8]) -> Vec<u8> {
    [&name[..], &(contents.len() as u32).to_le_bytes(), contents].concat()
}
