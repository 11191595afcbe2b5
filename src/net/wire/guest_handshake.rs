//! The guest's side of opening a channel.
//!
//! Send [`GuestHandshake::packet`] again and again, and give `receive` whatever comes back, until
//! that says how it has ended.

use std::time::Instant;

use super::channel::{Channel, ChannelKeys};
use super::keys::{KeyExchange, Salt, random_bytes};
use super::packet::{Hello, Offer, Packet, Refusal, Welcome};

const LONGEST_MESSAGE_TO_GUEST: usize = 4 << 20;

pub struct GuestHandshake {
    nonce: u64,
    room: String,
    /// The knock, and later the hello.
    packet: Packet,
    /// From the offer until the welcome.
    exchange: Option<KeyExchange>,
    salt: Salt,
    started_at: Instant,
}

/// What a packet did to a handshake.
pub enum HandshakeStep {
    Ignored,
    /// There is a new packet to send.
    Advanced,
    Opened {
        channel: Box<Channel>,
        salt: Salt,
    },
    WrongPassword,
    Refused(Refusal),
}

impl GuestHandshake {
    pub fn new(room: &str, now: Instant) -> Self {
        let nonce = u64::from_le_bytes(random_bytes());
        Self {
            nonce,
            room: room.into(),
            packet: Packet::knock(nonce, room),
            exchange: None,
            salt: Salt::default(),
            started_at: now,
        }
    }

    pub fn packet(&self) -> &Packet {
        &self.packet
    }

    pub fn started_at(&self) -> Instant {
        self.started_at
    }

    pub fn receive(&mut self, packet: &Packet, password: &str, now: Instant) -> HandshakeStep {
        match packet {
            Packet::Offer(offer) if offer.nonce == self.nonce => self.take_offer(offer, password),
            Packet::Welcome(welcome) if welcome.nonce == self.nonce => self.finish(welcome, now),
            &Packet::Refused { nonce, why } if nonce == self.nonce => HandshakeStep::Refused(why),
            _ => HandshakeStep::Ignored,
        }
    }

    fn take_offer(&mut self, offer: &Offer, password: &str) -> HandshakeStep {
        if self.exchange.is_some() {
            return HandshakeStep::Ignored;
        }
        let exchange = KeyExchange::as_guest(password);
        self.packet = Packet::Hello(Hello {
            nonce: self.nonce,
            room: self.room.clone(),
            cookie: offer.cookie,
            key_share: exchange.share(),
        });
        self.exchange = Some(exchange);
        self.salt = offer.salt;
        HandshakeStep::Advanced
    }

    fn finish(&mut self, welcome: &Welcome, now: Instant) -> HandshakeStep {
        let Some(exchange) = self.exchange.take() else {
            return HandshakeStep::Ignored;
        };
        let keys = exchange.finish(&welcome.key_share, welcome.connection);
        let Some(keys) = keys.filter(|keys| keys.proof == welcome.proof) else {
            return HandshakeStep::WrongPassword;
        };
        let own_keys = ChannelKeys {
            sealing: keys.to_host,
            opening: keys.to_guest,
            session: keys.session,
        };
        let channel = Channel::new(welcome.connection, own_keys, LONGEST_MESSAGE_TO_GUEST, now);
        HandshakeStep::Opened {
            channel: Box::new(channel),
            salt: self.salt,
        }
    }
}
