//! Proof that an address is real. Nothing is kept about it: its cookie can be worked out again.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use super::keys::{first_bytes, random_bytes};
use super::packet::{Cookie, Hello};

/// A cookie is good in the period in which it was made, and in the next.
const COOKIE_PERIOD: Duration = Duration::from_secs(10);

/// Clones accept each other's cookies.
#[derive(Clone)]
pub struct Cookies {
    key: [u8; 32],
    started_at: Instant,
}

impl Cookies {
    pub fn new(now: Instant) -> Self {
        Self {
            key: random_bytes(),
            started_at: now,
        }
    }

    pub fn issue(&self, to: SocketAddr, nonce: u64, now: Instant) -> Cookie {
        self.cookie(to, nonce, self.period(now))
    }

    pub fn vouch_for(&self, from: SocketAddr, hello: &Hello, now: Instant) -> bool {
        let is_from = |period| are_equal(self.cookie(from, hello.nonce, period), hello.cookie);
        let period = self.period(now);
        is_from(period) || is_from(period.wrapping_sub(1))
    }

    fn period(&self, now: Instant) -> u64 {
        (now - self.started_at).as_secs() / COOKIE_PERIOD.as_secs()
    }

    fn cookie(&self, address: SocketAddr, nonce: u64, period: u64) -> Cookie {
        let facts = format!("{address} {nonce} {period}");
        first_bytes(blake3::keyed_hash(&self.key, facts.as_bytes()).into())
    }
}

/// Takes the same time wherever the two differ.
fn are_equal(one: Cookie, other: Cookie) -> bool {
    let differences = one.iter().zip(other).map(|(a, b)| a ^ b);
    differences.fold(0, |all, bits| all | bits) == 0
}
