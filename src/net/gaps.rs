//! For `#[serde(with)]`: a tape with the gap before each entry instead of its frame, which is
//! smaller and cannot run backwards.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::play::{Entry, Input};

pub fn serialize<S: Serializer>(tape: &[Entry], serializer: S) -> Result<S::Ok, S::Error> {
    let before = std::iter::once(0).chain(tape.iter().map(|entry| entry.frame));
    let gaps: Vec<_> = tape
        .iter()
        .zip(before)
        .map(|(entry, before)| (entry.frame - before, &entry.input))
        .collect();
    gaps.serialize(serializer)
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Entry>, D::Error> {
    let mut frame = 0u32;
    let entry = |(gap, input): (u32, Input)| {
        frame = frame.saturating_add(gap);
        Entry { frame, input }
    };
    Ok(Vec::deserialize(deserializer)?
        .into_iter()
        .map(entry)
        .collect())
}
