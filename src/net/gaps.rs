//! For `#[serde(with)]`: a tape with the gap before each entry instead of its frame, which is
//! smaller and cannot run backwards.

use serde::ser::SerializeSeq;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::play::{Entry, Input};

#[derive(Serialize, Deserialize)]
struct AfterGap<I> {
    gap: u32,
    input: I,
}

pub fn serialize<S: Serializer>(tape: &[Entry], serializer: S) -> Result<S::Ok, S::Error> {
    let mut sequence = serializer.serialize_seq(Some(tape.len()))?;
    let mut previous = 0;
    for Entry { frame, input } in tape {
        let gap = frame - previous;
        sequence.serialize_element(&AfterGap { gap, input })?;
        previous = *frame;
    }
    sequence.end()
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Entry>, D::Error> {
    let mut tape = Vec::new();
    let mut frame = 0u32;
    for AfterGap { gap, input } in Vec::<AfterGap<Input>>::deserialize(deserializer)? {
        frame = frame.saturating_add(gap);
        tape.push(Entry { frame, input });
    }
    Ok(tape)
}
