//! A guest's way to its host: the first handshake, the channel, and a new handshake whenever that
//! falls silent. It knows nothing of matches.
//!
//! Give [`HostConnection::receive`] each datagram. At each heartbeat call `keep_trying`, and send
//! `handshake_datagram` and `sealed_datagrams`. An error from any of them is the end.

use std::time::{Duration, Instant};

use super::vetting::nonsense;
use crate::error::{Error, Result};
use crate::net::invitation::Invitation;
use crate::net::message::{Heartbeat, ToGuest, ToHost};
use crate::net::wire::{
    Channel, ConnectionId, Datagram, GuestHandshake, HOST_OF_OTHER_VERSION, HandshakeStep,
    LONGEST_SILENCE, Packet, RECEPTION, Refusal, Salt, Sealed, SessionId, Unreadable,
};

const TIME_FOR_FIRST_ANSWER: Duration = Duration::from_secs(8);
/// Long enough to start a host again.
pub const TIME_TO_RECONNECT: Duration = Duration::from_secs(60);
/// A handshake that has got nowhere starts over, since its cookie may be from before a restart.
const TIME_FOR_HANDSHAKE: Duration = Duration::from_millis(1500);

pub struct HostConnection {
    host: Invitation,
    password: String,
    /// The old one stays in use during a new handshake, in case it comes back to life.
    channel: Option<Channel>,
    handshake: Option<GuestHandshake>,
    heard_at: Instant,
}

/// What a datagram has brought.
pub enum Reception {
    Nothing,
    /// There is a new packet of a handshake to send.
    HandshakeMoved,
    /// There is a new channel, on which nothing has been said.
    Opened {
        salt: Salt,
        session: SessionId,
    },
    /// There may be new messages. Only the newest packet has a heartbeat.
    Sealed {
        heartbeat: Option<Heartbeat>,
    },
}

impl HostConnection {
    pub fn new(host: Invitation, password: &str, now: Instant) -> Self {
        Self {
            handshake: Some(GuestHandshake::new(&host.room, now)),
            host,
            password: password.into(),
            channel: None,
            heard_at: now,
        }
    }

    pub fn ping(&self) -> Option<Duration> {
        self.channel.as_ref()?.ping()
    }

    pub fn is_delivered(&self) -> bool {
        self.channel.as_ref().is_none_or(Channel::is_delivered)
    }

    /// Whether the last packet went less than `rest` ago, and had every message in it.
    pub fn can_rest(&self, rest: Duration, now: Instant) -> bool {
        let idle_for = self
            .channel
            .as_ref()
            .and_then(|channel| channel.idle_for(now));
        self.handshake.is_none() && idle_for.is_some_and(|idle| idle < rest)
    }

    /// Before there is a channel, the message is lost.
    pub fn send(&mut self, message: &ToHost) {
        if let Some(channel) = &mut self.channel {
            channel.send(message);
        }
    }

    pub fn next_message(&mut self) -> Result<Option<ToGuest>> {
        match &mut self.channel {
            Some(channel) => channel.next_message().map_err(|_| nonsense()),
            None => Ok(None),
        }
    }

    pub fn receive(&mut self, datagram: &Datagram, now: Instant) -> Result<Reception> {
        // A host with several addresses may answer from another than the one that was called.
        if datagram.peer.port() != self.host.address.port() {
            return Ok(Reception::Nothing);
        }
        let is_first_answer = self.channel.is_none() && datagram.peer == self.host.address;
        match Packet::decode(&datagram.bytes) {
            Ok(Packet::Sealed(sealed)) => Ok(self.open(&sealed, now)),
            Ok(Packet::Reset(connection)) => Ok(self.take_reset(connection, now)),
            Ok(packet) => self.shake_hands(&packet, now),
            Err(Unreadable::OtherVersion) if is_first_answer => {
                Err(Error::new(HOST_OF_OTHER_VERSION))
            }
            Err(_) => Ok(Reception::Nothing),
        }
    }

    fn channel_with(&mut self, id: ConnectionId) -> Option<&mut Channel> {
        self.channel.as_mut().filter(|channel| channel.id() == id)
    }

    fn open(&mut self, sealed: &Sealed, now: Instant) -> Reception {
        let Some(channel) = self.channel_with(sealed.connection) else {
            return Reception::Nothing;
        };
        let heartbeat = channel.open(sealed, now);
        if heartbeat.is_some() {
            self.heard_at = now;
            self.handshake = None;
        }
        Reception::Sealed { heartbeat }
    }

    fn take_reset(&mut self, connection: ConnectionId, now: Instant) -> Reception {
        if self.channel_with(connection).is_none() || self.handshake.is_some() {
            return Reception::Nothing;
        }
        self.handshake = Some(GuestHandshake::new(&self.host.room, now));
        Reception::HandshakeMoved
    }

    fn shake_hands(&mut self, packet: &Packet, now: Instant) -> Result<Reception> {
        let Some(handshake) = &mut self.handshake else {
            return Ok(Reception::Nothing);
        };
        match handshake.receive(packet, &self.password, now) {
            HandshakeStep::Ignored => Ok(Reception::Nothing),
            HandshakeStep::Advanced => Ok(Reception::HandshakeMoved),
            HandshakeStep::Opened { channel, salt } => {
                let session = *channel.session();
                self.channel = Some(*channel);
                self.handshake = None;
                Ok(Reception::Opened { salt, session })
            }
            HandshakeStep::Refused(why) if self.channel.is_none() => Err(self.host.explain(why)),
            HandshakeStep::Refused(Refusal::NoSuchRoom) => {
                Err(Error::new("the room has been closed"))
            }
            // It has been let in before, and its old connection may be what is in the way.
            HandshakeStep::Refused(_) => Ok(Reception::Nothing),
            // The password has worked before, so this answer may be anybody's.
            HandshakeStep::WrongPassword if self.channel.is_some() => {
                self.handshake = None;
                Ok(Reception::Nothing)
            }
            HandshakeStep::WrongPassword if self.host.room == RECEPTION => {
                Err(Error::new(if self.password.is_empty() {
                    "opening a room here needs the server's password"
                } else {
                    "that is not the server's password"
                }))
            }
            HandshakeStep::WrongPassword if self.password.is_empty() => {
                Err(Error::new("this game needs a password"))
            }
            HandshakeStep::WrongPassword => Err(Error::new("wrong password")),
        }
    }

    /// Starts a handshake if one is needed. Fails once the host has been silent for too long.
    pub fn keep_trying(&mut self, now: Instant) -> Result<()> {
        let silence = now - self.heard_at;
        if self.channel.is_none() && silence > TIME_FOR_FIRST_ANSWER {
            return Err(Error::new(format!("no answer from {}", self.host.address)));
        }
        if silence > TIME_TO_RECONNECT {
            return Err(Error::new("the host has gone"));
        }
        let is_silent = |channel: &Channel| channel.silence(now) >= LONGEST_SILENCE;
        let is_stuck = match &self.handshake {
            Some(handshake) => now - handshake.started_at() >= TIME_FOR_HANDSHAKE,
            None => self.channel.as_ref().is_none_or(is_silent),
        };
        if is_stuck {
            self.handshake = Some(GuestHandshake::new(&self.host.room, now));
        }
        Ok(())
    }

    pub fn handshake_datagram(&self) -> Option<Datagram> {
        Some(Datagram {
            peer: self.host.address,
            bytes: self.handshake.as_ref()?.packet().encode()?,
        })
    }

    pub fn sealed_datagrams(&mut self, now: Instant) -> Vec<Datagram> {
        let Some(channel) = &mut self.channel else {
            return Vec::new();
        };
        let peer = self.host.address;
        // A guest's heartbeat is empty.
        let sealed = channel.datagrams(&(), now).into_iter();
        sealed.map(|bytes| Datagram { peer, bytes }).collect()
    }
}
