//! Finding games by knocking at one address: a broadcast on the local network, a host or a server.
//!
//! The join screen starts a [`Discovery`], calls `poll` whenever it wakes, and lists its `games`.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use super::invitation::{Invitation, room_name};
use super::socket::Socket;
use super::wire::{
    Datagram, GameSummary, HOST_OF_OTHER_VERSION, Packet, Refusal, RoomList, Unreadable,
    random_bytes,
};
use crate::error::{Error, Result};
use crate::text;

const KNOCK_INTERVAL: Duration = Duration::from_secs(1);
/// A game that has not answered for this long leaves the list.
const LISTED_FOR: Duration = Duration::from_secs(3);
const MAX_FOUND_GAMES: usize = 500;
/// For each knock, so that no server can keep this machine asking.
const MAX_QUESTIONS: u32 = 64;
const LONGEST_FOUND_TITLE: usize = 44;

pub struct FoundGame {
    pub invitation: Invitation,
    pub summary: GameSummary,
    pub has_password: bool,
    answered_at: Instant,
}

/// What has last answered.
#[derive(Clone)]
pub enum Found {
    Game { has_password: bool },
    Server,
    Refusal(Error),
}

pub struct Discovery {
    socket: Socket,
    target: Invitation,
    nonce: u64,
    next_knock: Instant,
    questions_left: u32,
    found: Option<Found>,
    games: Vec<FoundGame>,
}

impl Discovery {
    pub fn start(
        target: Invitation,
        wake: impl Fn() + Send + 'static,
        now: Instant,
    ) -> Result<Self> {
        let socket = Socket::towards(target.address, wake)?;
        socket.allow_broadcast().map_err(Error::new)?;
        Ok(Self {
            socket,
            target,
            nonce: u64::from_le_bytes(random_bytes()),
            next_knock: now,
            questions_left: 0,
            found: None,
            games: Vec::new(),
        })
    }

    pub fn target(&self) -> &Invitation {
        &self.target
    }

    pub fn found(&self) -> Option<&Found> {
        self.found.as_ref()
    }

    pub fn games(&self) -> &[FoundGame] {
        &self.games
    }

    pub fn wake_at(&self) -> Instant {
        self.next_knock
    }

    pub fn poll(&mut self, now: Instant) {
        for datagram in self.socket.receive(now) {
            self.take_answer(&datagram, now);
        }
        self.games
            .retain(|game| now - game.answered_at < LISTED_FOR);
        if now >= self.next_knock {
            self.next_knock = now + KNOCK_INTERVAL;
            self.questions_left = MAX_QUESTIONS;
            self.send(
                self.target.address,
                &Packet::knock(self.nonce, &self.target.room),
                now,
            );
        }
    }

    fn send(&mut self, peer: SocketAddr, packet: &Packet, now: Instant) {
        if let Some(bytes) = packet.encode() {
            self.socket.send(vec![Datagram { peer, bytes }], now);
        }
    }

    fn take_answer(&mut self, datagram: &Datagram, now: Instant) {
        let peer = datagram.peer;
        match Packet::decode(&datagram.bytes) {
            Ok(Packet::Offer(offer)) if offer.nonce == self.nonce => {
                let has_password = offer.has_password;
                self.found = Some(Found::Game { has_password });
                self.list(self.invitation_to(peer), offer.game, has_password, now);
            }
            Ok(Packet::Refused { nonce, why }) if nonce == self.nonce => {
                self.take_refusal(why, peer, now)
            }
            Ok(Packet::Rooms(list)) if list.nonce == self.nonce => self.take_rooms(list, peer, now),
            Err(Unreadable::OtherVersion) => {
                self.found = Some(Found::Refusal(Error::new(HOST_OF_OTHER_VERSION)));
            }
            _ => {}
        }
    }

    fn take_refusal(&mut self, why: Refusal, peer: SocketAddr, now: Instant) {
        if why == Refusal::IsAServer {
            self.found = Some(Found::Server);
            self.ask_for_rooms(peer, "", now);
        } else {
            self.found = Some(Found::Refusal(self.target.explain(why)));
        }
    }

    fn ask_for_rooms(&mut self, server: SocketAddr, after: &str, now: Instant) {
        if let Some(left) = self.questions_left.checked_sub(1) {
            self.questions_left = left;
            self.send(server, &Packet::ask_rooms(self.nonce, after), now);
        }
    }

    fn take_rooms(&mut self, list: RoomList, peer: SocketAddr, now: Instant) {
        let server = self.invitation_to(peer);
        if let Some(last) = list.rooms.last().filter(|_| list.has_more) {
            self.ask_for_rooms(peer, &last.name, now);
        }
        for room in list.rooms {
            if let Ok(name) = room_name(&room.name) {
                self.list(server.with_room(&name), room.game, room.has_password, now);
            }
        }
    }

    /// By the name that was typed, if it is that machine.
    fn invitation_to(&self, peer: SocketAddr) -> Invitation {
        if peer == self.target.address {
            self.target.clone()
        } else {
            Invitation::to_host(peer)
        }
    }

    fn list(
        &mut self,
        invitation: Invitation,
        mut summary: GameSummary,
        has_password: bool,
        now: Instant,
    ) {
        summary.title = text::printable(&summary.title, LONGEST_FOUND_TITLE);
        let game = FoundGame {
            invitation,
            summary,
            has_password,
            answered_at: now,
        };
        let is_same = |known: &FoundGame| known.invitation == game.invitation;
        if let Some(index) = self.games.iter().position(is_same) {
            self.games[index] = game;
        } else if self.games.len() < MAX_FOUND_GAMES {
            self.games.push(game);
        }
    }
}
