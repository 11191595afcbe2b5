//! Finding games on the local network by knocking at one address, which is usually a broadcast.
//!
//! The join screen starts a [`Discovery`], calls `poll` whenever it wakes, and lists its `games`.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use super::socket::Socket;
use super::wire::{Datagram, GameSummary, Packet, random_bytes};
use crate::error::{Error, Result};
use crate::text;

const KNOCK_INTERVAL: Duration = Duration::from_secs(1);
/// A game that has not answered for this long leaves the list.
const LISTED_FOR: Duration = Duration::from_secs(3);
const MAX_FOUND_GAMES: usize = 20;
const LONGEST_FOUND_TITLE: usize = 44;

pub struct FoundGame {
    pub address: SocketAddr,
    pub summary: GameSummary,
    pub has_password: bool,
    answered_at: Instant,
}

pub struct Discovery {
    socket: Socket,
    target: SocketAddr,
    nonce: u64,
    next_knock: Instant,
    games: Vec<FoundGame>,
}

impl Discovery {
    pub fn start(
        target: SocketAddr,
        wake: impl Fn() + Send + 'static,
        now: Instant,
    ) -> Result<Self> {
        let socket = Socket::towards(target, wake)?;
        socket.allow_broadcast().map_err(Error::new)?;
        Ok(Self {
            socket,
            target,
            nonce: u64::from_le_bytes(random_bytes()),
            next_knock: now,
            games: Vec::new(),
        })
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
            if let Some(bytes) = Packet::knock(self.nonce).encode() {
                let peer = self.target;
                self.socket.send(vec![Datagram { peer, bytes }], now);
            }
        }
    }

    fn take_answer(&mut self, datagram: &Datagram, now: Instant) {
        let mut offer = match Packet::decode(&datagram.bytes) {
            Ok(Packet::Offer(offer)) if offer.nonce == self.nonce => offer,
            _ => return,
        };
        offer.game.title = text::printable(&offer.game.title, LONGEST_FOUND_TITLE);
        let game = FoundGame {
            address: datagram.peer,
            summary: offer.game,
            has_password: offer.has_password,
            answered_at: now,
        };
        let is_same = |known: &FoundGame| known.address == game.address;
        if let Some(index) = self.games.iter().position(is_same) {
            self.games[index] = game;
        } else if self.games.len() < MAX_FOUND_GAMES {
            self.games.push(game);
        }
    }
}
