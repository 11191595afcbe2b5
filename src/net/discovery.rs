//! Finding games on the local network by knocking at one address, which is usually a broadcast.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use super::handshake::random_bytes;
use super::link::Link;
use super::packet::{Card, Packet};
use crate::error::{Error, Result};
use crate::text;

const INTERVAL: Duration = Duration::from_secs(1);
const MAX_GAMES: usize = 20;

pub struct Discovery {
    link: Link,
    target: SocketAddr,
    nonce: u64,
    pub next_knock: Instant,
    /// Each with when it last answered.
    pub games: Vec<(SocketAddr, Card, Instant)>,
}

impl Discovery {
    pub fn start(
        target: SocketAddr,
        wake: impl Fn() + Send + 'static,
        now: Instant,
    ) -> Result<Self> {
        let link = Link::towards(target, wake)?;
        link.allow_broadcast().map_err(Error::new)?;
        Ok(Self {
            link,
            target,
            nonce: u64::from_le_bytes(random_bytes()),
            next_knock: now,
            games: Vec::new(),
        })
    }

    pub fn poll(&mut self, now: Instant) {
        for packet in self.link.receive(now) {
            let Ok(Packet::Card { nonce, card, .. }) = Packet::decode(packet.payload()) else {
                continue;
            };
            let (game, count) = (
                (
                    packet.addr(),
                    Card {
                        title: text::printable(&card.title, 44),
                        ..card
                    },
                    now,
                ),
                self.games.len(),
            );
            match self.games.iter_mut().find(|known| known.0 == packet.addr()) {
                _ if nonce != self.nonce => {}
                Some(known) => *known = game,
                None => self.games.extend((count < MAX_GAMES).then_some(game)),
            }
        }
        self.games.retain(|game| now - game.2 < 3 * INTERVAL);
        if now >= self.next_knock {
            self.next_knock = now + INTERVAL;
            self.link
                .send(vec![(self.target, Packet::knock(self.nonce).encode())], now);
        }
    }
}
