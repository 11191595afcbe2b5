//! The host's side of opening a channel.
//!
//! The endpoint answers a knock with [`HostHandshake::offer`], and a hello with `accept`. Nothing
//! is kept about an address in between.

use std::net::SocketAddr;
use std::time::Instant;

use super::allowance::{Allowance, AllowanceByOrigin, Origin, Rate};
use super::channel::{Channel, ChannelKeys};
use super::cookies::Cookies;
use super::keys::{KeyExchange, Salt, random_bytes};
use super::packet::{ConnectionId, GameSummary, Hello, Offer, Welcome};

/// Each key exchange is one guess at the password, and costs a third of a millisecond.
pub const EXCHANGES_FOR_ONE_ADDRESS: Rate = Rate {
    a_second: 20.0,
    at_once: 64.0,
};
const EXCHANGES_IN_ALL: Rate = Rate {
    a_second: 100.0,
    at_once: 320.0,
};
const LONGEST_MESSAGE_TO_HOST: usize = 128 << 10;

pub struct HostHandshake {
    password: String,
    salt: Salt,
    cookies: Cookies,
    by_origin: AllowanceByOrigin,
    in_all: Allowance,
}

pub struct Accepted {
    pub channel: Channel,
    pub welcome: Welcome,
}

impl HostHandshake {
    pub fn new(password: &str, salt: Salt, cookies: Cookies, now: Instant) -> Self {
        Self {
            password: password.into(),
            salt,
            cookies,
            by_origin: AllowanceByOrigin::new(EXCHANGES_FOR_ONE_ADDRESS),
            in_all: Allowance::full(EXCHANGES_IN_ALL, now),
        }
    }

    pub fn offer(&self, to: SocketAddr, nonce: u64, game: GameSummary, now: Instant) -> Offer {
        Offer {
            nonce,
            cookie: self.cookies.issue(to, nonce, now),
            salt: self.salt,
            has_password: !self.password.is_empty(),
            game,
        }
    }

    /// A guest with the wrong password is accepted too, but cannot use the channel.
    pub fn accept(&mut self, from: SocketAddr, hello: &Hello, now: Instant) -> Option<Accepted> {
        // The cookie comes first, so that a forged address uses up nothing.
        let is_allowed = self.cookies.vouch_for(from, hello, now)
            && self.by_origin.take_one(Origin::of(from), now)
            && self.in_all.take_one(now);
        if !is_allowed {
            return None;
        }
        let connection = ConnectionId(random_bytes());
        let exchange = KeyExchange::as_host(&self.password);
        let key_share = exchange.share();
        let keys = exchange.finish(&hello.key_share, connection)?;
        let own_keys = ChannelKeys {
            sealing: keys.to_guest,
            opening: keys.to_host,
            session: keys.session,
        };
        Some(Accepted {
            channel: Channel::new(connection, own_keys, LONGEST_MESSAGE_TO_HOST, now),
            welcome: Welcome {
                nonce: hello.nonce,
                connection,
                key_share,
                proof: keys.proof,
            },
        })
    }
}
