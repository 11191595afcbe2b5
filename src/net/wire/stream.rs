//! The two ends of a stream of messages that all arrive, once and in order.
//!
//! A channel cuts [`Segment`]s from its [`SendStream`], and puts those that it gets into its
//! [`ReceiveStream`]. On the stream, each message has its length in front.

use std::collections::{BTreeMap, VecDeque};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::packet::USUAL_DATAGRAM;

const SEGMENT_SIZE: usize = 1080;
/// How far past a gap bytes are sent and kept.
const STREAM_WINDOW: usize = 48 * SEGMENT_SIZE;
const MAX_EARLY_SEGMENTS: usize = 2 * STREAM_WINDOW / SEGMENT_SIZE;

#[derive(Serialize, Deserialize)]
pub struct Segment {
    offset: u64,
    #[serde(with = "serde_bytes")]
    bytes: Vec<u8>,
}

/// A message that is too long, or cannot be written or read.
#[derive(Debug)]
pub struct Garbled;

pub fn with_length(message: &impl Serialize) -> postcard::Result<Vec<u8>> {
    let bytes = postcard::to_extend(message, Vec::with_capacity(USUAL_DATAGRAM))?;
    let whole = Vec::with_capacity(bytes.len() + size_of::<usize>());
    postcard::to_extend(serde_bytes::Bytes::new(&bytes), whole)
}

#[derive(Default)]
pub struct SendStream {
    acknowledged: u64,
    unacknowledged: VecDeque<u8>,
    /// Which of the segments after the first was sent last.
    latest_segment: usize,
    /// How many of those have been sent since the reader last acknowledged anything new.
    unanswered: usize,
}

impl SendStream {
    pub fn push(&mut self, message: &impl Serialize) -> Result<(), Garbled> {
        let bytes = with_length(message).or(Err(Garbled))?;
        self.unacknowledged.extend(bytes);
        Ok(())
    }

    pub fn is_delivered(&self) -> bool {
        self.unacknowledged.is_empty()
    }

    pub fn fits_one_segment(&self) -> bool {
        self.unacknowledged.len() <= SEGMENT_SIZE
    }

    pub fn is_backed_up(&self) -> bool {
        self.unacknowledged.len() > STREAM_WINDOW
    }

    pub fn acknowledge(&mut self, received: u64) {
        let newly = received.saturating_sub(self.acknowledged);
        let newly = newly.min(self.unacknowledged.len() as u64);
        self.unacknowledged.drain(..newly as usize);
        self.acknowledged += newly;
        if newly > 0 {
            self.unanswered = 0;
        }
    }

    /// Always the first that is unacknowledged, even if it is empty, so that a loss costs no round
    /// trip. Those after it take turns, but only once each for a reader who is getting nowhere:
    /// it may be too busy, and more would bury it.
    pub fn segments(&mut self, most: usize) -> Vec<Segment> {
        let in_window = self.unacknowledged.len().min(STREAM_WINDOW);
        let available = in_window.div_ceil(SEGMENT_SIZE);
        let mut segments = vec![self.segment(0)];
        for _ in 1..available.saturating_sub(self.unanswered).min(most) {
            self.unanswered += 1;
            self.latest_segment = self.latest_segment % (available - 1) + 1;
            segments.push(self.segment(self.latest_segment));
        }
        segments
    }

    fn segment(&mut self, index: usize) -> Segment {
        let start = index * SEGMENT_SIZE;
        let end = self.unacknowledged.len().min(start + SEGMENT_SIZE);
        Segment {
            offset: self.acknowledged + start as u64,
            bytes: self.unacknowledged.make_contiguous()[start..end].to_vec(),
        }
    }
}

pub struct ReceiveStream {
    received: u64,
    /// By offset: bytes that came ahead of a gap.
    early: BTreeMap<u64, Vec<u8>>,
    unread: Vec<u8>,
    longest_message: usize,
}

impl ReceiveStream {
    pub fn new(longest_message: usize) -> Self {
        Self {
            received: 0,
            early: BTreeMap::new(),
            unread: Vec::new(),
            longest_message,
        }
    }

    pub fn set_longest_message(&mut self, bytes: usize) {
        self.longest_message = bytes;
    }

    /// How many bytes have come without a gap.
    pub fn received(&self) -> u64 {
        self.received
    }

    pub fn insert(&mut self, segment: Segment) {
        if !self.has_room_at(segment.offset) {
            return;
        }
        if segment.offset > self.received {
            self.early.insert(segment.offset, segment.bytes);
            return;
        }
        self.append(segment.offset, &segment.bytes);
        while let Some(first) = self.early.first_entry()
            && *first.key() <= self.received
        {
            let (offset, bytes) = first.remove_entry();
            self.append(offset, &bytes);
        }
    }

    /// For bytes that leave no gap.
    fn append(&mut self, offset: u64, bytes: &[u8]) {
        let known = (self.received - offset) as usize;
        let new = bytes.get(known..).unwrap_or_default();
        self.unread.extend(new);
        self.received += new.len() as u64;
    }

    fn has_room_at(&self, offset: u64) -> bool {
        let is_in_window = offset <= self.received + STREAM_WINDOW as u64;
        let can_be_kept = offset <= self.received || self.early.len() < MAX_EARLY_SEGMENTS;
        let is_being_read = self.unread.len() <= self.longest_message + STREAM_WINDOW;
        is_in_window && can_be_kept && is_being_read
    }

    pub fn next_message<M: DeserializeOwned>(&mut self) -> Result<Option<M>, Garbled> {
        let (length, rest) = match postcard::take_from_bytes::<usize>(&self.unread) {
            Ok((length, rest)) if length <= self.longest_message => (length, rest),
            Err(postcard::Error::DeserializeUnexpectedEnd) => return Ok(None),
            _ => return Err(Garbled),
        };
        let Some((bytes, after)) = rest.split_at_checked(length) else {
            return Ok(None);
        };
        let message = postcard::from_bytes(bytes).or(Err(Garbled))?;
        let used = self.unread.len() - after.len();
        self.unread.drain(..used);
        Ok(Some(message))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reader_who_acknowledges_nothing_gets_each_segment_once_and_then_only_the_first() {
        let mut stream = SendStream::default();
        stream.push(&vec![7u8; 30 * SEGMENT_SIZE]).unwrap();
        let burst = |stream: &mut SendStream| stream.segments(24).len();
        assert_eq!([(); 4].map(|()| burst(&mut stream)), [24, 8, 1, 1]);
        stream.acknowledge(SEGMENT_SIZE as u64);
        assert_eq!(burst(&mut stream), 24);
    }
}
