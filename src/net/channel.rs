//! An encrypted connection: messages that all arrive in order, and a pulse of which only the latest matters.
//!
//! Every packet carries the start of whatever has not been acknowledged, so a loss costs no round trip.

use std::collections::{BTreeMap, VecDeque};
use std::time::{Duration, Instant};

use chacha20poly1305::aead::Aead;
use chacha20poly1305::{ChaCha20Poly1305, KeyInit, Nonce};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::packet::Packet;

/// The time between two packets.
pub const BEAT: Duration = Duration::from_millis(50);
/// After this much silence the other side counts as gone.
pub const SILENCE: Duration = Duration::from_secs(1);
const SEGMENT: usize = 1080;
/// How far past a gap bytes are sent and kept.
const WINDOW: usize = 48 * SEGMENT;
const MAX_BURST: usize = 24;

#[derive(Serialize, Deserialize)]
struct Body<P> {
    received: u64,
    offset: u64,
    bytes: Vec<u8>,
    /// Our clock in milliseconds, and theirs as last seen plus how long ago that was.
    stamp: u16,
    echo: Option<u16>,
    pulse: P,
}

/// A message that is too long or cannot be read.
#[derive(Debug)]
pub struct Garbled;

pub struct Channel {
    pub id: [u8; 4],
    sealing: ChaCha20Poly1305,
    opening: ChaCha20Poly1305,
    sent_packets: u32,
    newest_packet: u32,
    opened_at: Instant,
    pub heard_at: Instant,
    their_stamp: Option<u16>,
    pub ping: Option<Duration>,

    unacknowledged: VecDeque<u8>,
    acknowledged: u64,
    /// Which segment a long message goes on with.
    next_segment: usize,
    received: u64,
    early: BTreeMap<u64, Vec<u8>>,
    inbox: Vec<u8>,
    longest_message: usize,
}

fn nonce(counter: u32) -> Nonce {
    let mut bytes = [0; 12];
    bytes[..4].copy_from_slice(&counter.to_le_bytes());
    bytes.into()
}

impl Channel {
    pub fn new(
        id: [u8; 4],
        [sealing, opening]: [[u8; 32]; 2],
        longest_message: usize,
        now: Instant,
    ) -> Self {
        Self {
            id,
            sealing: ChaCha20Poly1305::new(&sealing.into()),
            opening: ChaCha20Poly1305::new(&opening.into()),
            sent_packets: 0,
            newest_packet: 0,
            opened_at: now,
            heard_at: now,
            their_stamp: None,
            ping: None,
            unacknowledged: VecDeque::new(),
            acknowledged: 0,
            next_segment: 0,
            received: 0,
            early: BTreeMap::new(),
            inbox: Vec::new(),
            longest_message,
        }
    }

    pub fn send(&mut self, message: &impl Serialize) {
        let bytes = postcard::to_stdvec(message).unwrap_or_default();
        self.unacknowledged.extend(
            postcard::to_stdvec(&bytes.len())
                .unwrap_or_default()
                .into_iter()
                .chain(bytes),
        );
    }

    /// The bytes that the other side has yet to acknowledge.
    pub fn backlog(&self) -> usize {
        self.unacknowledged.len()
    }

    pub fn is_backed_up(&self) -> bool {
        self.backlog() > WINDOW
    }

    pub fn silence(&self, now: Instant) -> Duration {
        now.saturating_duration_since(self.heard_at)
    }

    pub fn has_heard(&self) -> bool {
        self.newest_packet > 0
    }

    fn stamp(&self, now: Instant) -> u16 {
        now.saturating_duration_since(self.opened_at).as_millis() as u16
    }

    /// One datagram, or a burst of them while a long message is on its way.
    pub fn datagrams<P: Serialize>(&mut self, pulse: &P, now: Instant) -> Vec<Vec<u8>> {
        let segments = self.backlog().min(WINDOW).div_ceil(SEGMENT).max(1);
        let burst = if self.silence(now) < SILENCE {
            segments.min(MAX_BURST)
        } else {
            1
        };
        let next = |index: usize| {
            self.next_segment = if index == 0 {
                self.next_segment
            } else {
                self.next_segment % (segments - 1) + 1
            };
            self.seal(
                if index == 0 {
                    0
                } else {
                    self.next_segment * SEGMENT
                },
                pulse,
                now,
            )
        };
        (0..burst).filter_map(next).collect()
    }

    fn seal<P: Serialize>(&mut self, start: usize, pulse: &P, now: Instant) -> Option<Vec<u8>> {
        let body = Body {
            received: self.received,
            offset: self.acknowledged + start as u64,
            bytes: self
                .unacknowledged
                .iter()
                .skip(start)
                .take(SEGMENT)
                .copied()
                .collect(),
            stamp: self.stamp(now),
            echo: self
                .their_stamp
                .map(|stamp| stamp.wrapping_add(self.silence(now).as_millis() as u16)),
            pulse,
        };
        self.sent_packets = self.sent_packets.checked_add(1)?;
        let body = self
            .sealing
            .encrypt(
                &nonce(self.sent_packets),
                postcard::to_stdvec(&body).ok()?.as_slice(),
            )
            .ok()?;
        Some(
            Packet::Sealed {
                connection: self.id,
                counter: self.sent_packets,
                body,
            }
            .encode(),
        )
    }

    /// Takes a packet in, and returns its pulse if that is the newest. A replayed one changes nothing.
    pub fn open<P: DeserializeOwned>(
        &mut self,
        counter: u32,
        sealed: &[u8],
        now: Instant,
    ) -> Option<P> {
        let body: Body<P> =
            postcard::from_bytes(&self.opening.decrypt(&nonce(counter), sealed).ok()?).ok()?;
        let newly = body
            .received
            .saturating_sub(self.acknowledged)
            .min(self.backlog() as u64);
        self.unacknowledged.drain(..newly as usize);
        self.acknowledged += newly;
        self.take_bytes(body.offset, body.bytes);
        if counter <= self.newest_packet {
            return None;
        }
        (self.newest_packet, self.heard_at, self.their_stamp) = (counter, now, Some(body.stamp));
        let trip = body.echo.map(|echo| {
            Duration::from_millis((self.stamp(now).wrapping_sub(echo) as i16).max(0) as u64)
        });
        self.ping = trip
            .map(|trip| (self.ping.unwrap_or(trip) * 7 + trip) / 8)
            .or(self.ping);
        Some(body.pulse)
    }

    fn take_bytes(&mut self, offset: u64, bytes: Vec<u8>) {
        let has_room = self.early.len() < 2 * WINDOW / SEGMENT || offset <= self.received;
        if offset <= self.received + WINDOW as u64
            && has_room
            && self.inbox.len() <= self.longest_message + WINDOW
        {
            self.early.insert(offset, bytes);
        }
        while let Some(first) = self
            .early
            .first_entry()
            .filter(|first| *first.key() <= self.received)
        {
            let (offset, bytes) = first.remove_entry();
            let new = bytes
                .get((self.received - offset) as usize..)
                .unwrap_or_default();
            self.inbox.extend(new);
            self.received += new.len() as u64;
        }
    }

    pub fn receive<M: DeserializeOwned>(&mut self) -> Result<Option<M>, Garbled> {
        let (length, rest) = match postcard::take_from_bytes::<usize>(&self.inbox) {
            Ok((length, rest)) if length <= self.longest_message => (length, rest),
            Err(postcard::Error::DeserializeUnexpectedEnd) => return Ok(None),
            _ => return Err(Garbled),
        };
        let Some(bytes) = rest.get(..length) else {
            return Ok(None);
        };
        let (message, used) = (
            postcard::from_bytes(bytes).map_err(|_| Garbled)?,
            self.inbox.len() - rest.len() + length,
        );
        self.inbox.drain(..used);
        Ok(Some(message))
    }
}

/// When the beat after the one due at `due` falls: on the same grid, but a late beat is not followed by a burst.
pub fn beat_after(due: Instant, now: Instant) -> Instant {
    (due + BEAT).max(now + BEAT / 2)
}
