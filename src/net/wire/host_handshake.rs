//! The host's side of opening a channel.
//!
//! The endpoint answers a knock with [`HostHandshake::offer`], and a hello with `accept`. Nothing
//! is kept about an address in between: its cookie can be worked out again.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use super::channel::{Channel, ChannelKeys};
use super::keys::{KeyExchange, Salt, first_bytes, random_bytes};
use super::packet::{ConnectionId, Cookie, GameSummary, Hello, Offer, Welcome};

/// A cookie is good in the period in which it was made, and in the next.
const COOKIE_PERIOD: Duration = Duration::from_secs(10);
/// Each key exchange is one guess at the password, and costs a third of a millisecond.
const EXCHANGES_A_SECOND: f32 = 20.0;
const EXCHANGES_AT_ONCE: f32 = 64.0;
const LONGEST_MESSAGE_TO_HOST: usize = 128 << 10;

pub struct HostHandshake {
    password: String,
    salt: Salt,
    cookie_key: [u8; 32],
    started_at: Instant,
    allowance: ExchangeAllowance,
}

pub struct Accepted {
    pub channel: Channel,
    pub welcome: Welcome,
}

impl HostHandshake {
    pub fn new(password: &str, salt: Salt, now: Instant) -> Self {
        Self {
            password: password.into(),
            salt,
            cookie_key: random_bytes(),
            started_at: now,
            allowance: ExchangeAllowance {
                left: EXCHANGES_AT_ONCE,
                as_of: now,
            },
        }
    }

    pub fn offer(&self, to: SocketAddr, nonce: u64, game: GameSummary, now: Instant) -> Offer {
        Offer {
            nonce,
            cookie: self.cookie(to, nonce, self.period(now)),
            salt: self.salt,
            has_password: !self.password.is_empty(),
            game,
        }
    }

    /// A guest with the wrong password is accepted too, but cannot use the channel.
    pub fn accept(&mut self, from: SocketAddr, hello: &Hello, now: Instant) -> Option<Accepted> {
        // The cookie comes first, so that a forged address uses up nothing.
        if !self.has_good_cookie(from, hello, now) || !self.allowance.take_one(now) {
            return None;
        }
        let connection = ConnectionId(random_bytes());
        let exchange = KeyExchange::as_host(&self.password);
        let key_share = exchange.share();
        let keys = exchange.finish(&hello.key_share, connection)?;
        let own_keys = ChannelKeys {
            sealing: keys.to_guest,
            opening: keys.to_host,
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

    fn period(&self, now: Instant) -> u64 {
        (now - self.started_at).as_secs() / COOKIE_PERIOD.as_secs()
    }

    fn cookie(&self, address: SocketAddr, nonce: u64, period: u64) -> Cookie {
        let facts = format!("{address} {nonce} {period}");
        first_bytes(blake3::keyed_hash(&self.cookie_key, facts.as_bytes()).into())
    }

    fn has_good_cookie(&self, from: SocketAddr, hello: &Hello, now: Instant) -> bool {
        let is_from = |period| are_equal(self.cookie(from, hello.nonce, period), hello.cookie);
        let period = self.period(now);
        is_from(period) || is_from(period.wrapping_sub(1))
    }
}

/// Takes the same time wherever the two differ.
fn are_equal(one: Cookie, other: Cookie) -> bool {
    let differences = one.iter().zip(other).map(|(a, b)| a ^ b);
    differences.fold(0, |all, bits| all | bits) == 0
}

/// How many key exchanges may be made. It builds up with time.
struct ExchangeAllowance {
    left: f32,
    as_of: Instant,
}

impl ExchangeAllowance {
    fn take_one(&mut self, now: Instant) -> bool {
        let earned = (now - self.as_of).as_secs_f32() * EXCHANGES_A_SECOND;
        let left = (self.left + earned).min(EXCHANGES_AT_ONCE);
        if left < 1.0 {
            return false;
        }
        self.left = left - 1.0;
        self.as_of = now;
        true
    }
}
