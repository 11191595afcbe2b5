//! An encrypted connection: messages that all arrive in order, and a heartbeat in every packet, of
//! which only the latest matters.
//!
//! Queue messages with [`Channel::send`] at any time, and send what `datagrams` gives at each
//! heartbeat. Give `open` each sealed packet that arrives, and then call `next_message` until
//! there is none.

use std::time::{Duration, Instant};

use chacha20poly1305::aead::{Aead, AeadInOut};
use chacha20poly1305::{ChaCha20Poly1305, KeyInit, Nonce};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::keys::{CipherKey, SessionId};
use super::packet::{ConnectionId, Packet, Sealed, USUAL_DATAGRAM};
use super::stream::{Garbled, ReceiveStream, Segment, SendStream};

/// After this much silence the other side counts as gone.
pub const LONGEST_SILENCE: Duration = Duration::from_secs(1);
const MAX_DATAGRAMS_AT_ONCE: usize = 24;
/// A new round trip counts for one part in this many of the ping.
const PING_SMOOTHING: u32 = 8;

/// What a sealed packet holds.
#[derive(Serialize, Deserialize)]
struct SealedBody<H> {
    /// Acknowledges this many bytes of the other side's stream.
    received: u64,
    segment: Segment,
    /// The sender's clock, in milliseconds.
    stamp: u16,
    /// The reader's latest stamp, plus the time for which the sender has had it.
    echo: Option<u16>,
    heartbeat: H,
}

pub struct ChannelKeys {
    pub sealing: CipherKey,
    pub opening: CipherKey,
    pub session: SessionId,
}

pub struct Channel {
    id: ConnectionId,
    session: SessionId,
    sealing: ChaCha20Poly1305,
    opening: ChaCha20Poly1305,
    outgoing: SendStream,
    incoming: ReceiveStream,
    /// A message could not be encoded, so the stream has a hole.
    is_broken: bool,
    packets_sent: u32,
    /// The highest counter that has arrived.
    newest_packet: u32,
    opened_at: Instant,
    heard_at: Instant,
    their_stamp: Option<u16>,
    idle_since: Option<Instant>,
    ping: Option<Duration>,
}

impl Channel {
    pub(super) fn new(
        id: ConnectionId,
        keys: ChannelKeys,
        longest_message: usize,
        now: Instant,
    ) -> Self {
        Self {
            id,
            session: keys.session,
            sealing: ChaCha20Poly1305::new(&keys.sealing.into()),
            opening: ChaCha20Poly1305::new(&keys.opening.into()),
            outgoing: SendStream::default(),
            incoming: ReceiveStream::new(longest_message),
            is_broken: false,
            packets_sent: 0,
            newest_packet: 0,
            opened_at: now,
            heard_at: now,
            their_stamp: None,
            idle_since: None,
            ping: None,
        }
    }

    pub fn id(&self) -> ConnectionId {
        self.id
    }

    pub fn session(&self) -> &SessionId {
        &self.session
    }

    pub fn ping(&self) -> Option<Duration> {
        self.ping
    }

    /// Whether the other side has shown that it has the keys.
    pub fn has_heard(&self) -> bool {
        self.newest_packet > 0
    }

    pub fn heard_at(&self) -> Instant {
        self.heard_at
    }

    pub fn silence(&self, now: Instant) -> Duration {
        now.saturating_duration_since(self.heard_at)
    }

    /// Whether the other side has acknowledged every message.
    pub fn is_delivered(&self) -> bool {
        self.outgoing.is_delivered()
    }

    /// For how long nothing has been sealed. `None` if a message has been queued since, or a
    /// long one is on its way.
    pub fn idle_for(&self, now: Instant) -> Option<Duration> {
        let since = self
            .idle_since
            .filter(|_| self.outgoing.fits_one_segment())?;
        Some(now.saturating_duration_since(since))
    }

    /// Whether more is queued than can be on its way at once.
    pub fn is_backed_up(&self) -> bool {
        self.outgoing.is_backed_up()
    }

    /// Of those that it takes.
    pub fn set_longest_message(&mut self, bytes: usize) {
        self.incoming.set_longest_message(bytes);
    }

    /// If it cannot be encoded, nothing more is sent and `next_message` fails.
    pub fn send(&mut self, message: &impl Serialize) {
        self.idle_since = None;
        self.is_broken = self.is_broken || self.outgoing.push(message).is_err();
    }

    pub fn next_message<M: DeserializeOwned>(&mut self) -> Result<Option<M>, Garbled> {
        if self.is_broken {
            return Err(Garbled);
        }
        self.incoming.next_message()
    }

    /// One datagram, or a burst of them while a long message is on its way to somebody who listens.
    pub fn datagrams(&mut self, heartbeat: &impl Serialize, now: Instant) -> Vec<Vec<u8>> {
        self.idle_since = Some(now);
        let is_listening = self.silence(now) < LONGEST_SILENCE;
        let most = if is_listening {
            MAX_DATAGRAMS_AT_ONCE
        } else {
            1
        };
        let mut datagrams = Vec::new();
        for segment in self.outgoing.segments(most) {
            let held_for = self.silence(now).as_millis() as u16;
            let body = SealedBody {
                received: self.incoming.received(),
                segment,
                stamp: self.stamp(now),
                echo: self.their_stamp.map(|stamp| stamp.wrapping_add(held_for)),
                heartbeat,
            };
            if let Some(sealed) = self.seal(&body) {
                datagrams.extend(Packet::Sealed(sealed).encode());
            }
        }
        datagrams
    }

    /// `None` once the counter has run out, since no nonce may be used twice.
    fn seal(&mut self, body: &impl Serialize) -> Option<Sealed> {
        let counter = self.packets_sent.checked_add(1)?;
        self.packets_sent = counter;
        let mut body = postcard::to_extend(body, Vec::with_capacity(USUAL_DATAGRAM)).ok()?;
        self.sealing
            .encrypt_in_place(&nonce(counter), &[], &mut body)
            .ok()?;
        Some(Sealed {
            connection: self.id,
            counter,
            body,
        })
    }

    /// Takes a packet in, and returns its heartbeat if that is the newest. A forged or replayed one
    /// changes nothing.
    pub fn open<H: DeserializeOwned>(&mut self, sealed: &Sealed, now: Instant) -> Option<H> {
        let nonce = nonce(sealed.counter);
        let plain = self.opening.decrypt(&nonce, &sealed.body[..]).ok()?;
        let body: SealedBody<H> = postcard::from_bytes(&plain).ok()?;
        self.outgoing.acknowledge(body.received);
        self.incoming.insert(body.segment);
        if sealed.counter <= self.newest_packet {
            return None;
        }
        self.newest_packet = sealed.counter;
        self.heard_at = now;
        self.their_stamp = Some(body.stamp);
        if let Some(echo) = body.echo {
            self.measure_ping(echo, now);
        }
        Some(body.heartbeat)
    }

    fn measure_ping(&mut self, echo: u16, now: Instant) {
        // Stamps wrap round, and rounding can make the difference negative.
        let milliseconds = self.stamp(now).wrapping_sub(echo) as i16;
        let round_trip = Duration::from_millis(milliseconds.max(0) as u64);
        let so_far = self.ping.unwrap_or(round_trip);
        self.ping = Some((so_far * (PING_SMOOTHING - 1) + round_trip) / PING_SMOOTHING);
    }

    fn stamp(&self, now: Instant) -> u16 {
        now.saturating_duration_since(self.opened_at).as_millis() as u16
    }
}

fn nonce(counter: u32) -> Nonce {
    let mut bytes = [0; 12];
    bytes[..4].copy_from_slice(&counter.to_le_bytes());
    bytes.into()
}
