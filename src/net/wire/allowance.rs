//! Limits on how often something may be done, by one party or by each address.

use std::collections::HashMap;
use std::fmt;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::time::Instant;

use serde::{Deserialize, Serialize};

/// With more addresses than this in a table, those that have been quiet are forgotten.
const ADDRESSES_KEPT: usize = 4096;

#[derive(Clone, Copy)]
pub struct Rate {
    pub a_second: f32,
    pub at_once: f32,
}

/// What is left of a [`Rate`]. It builds up with time.
#[derive(Clone, Copy)]
pub struct Allowance {
    rate: Rate,
    left: f32,
    as_of: Instant,
}

impl Allowance {
    pub fn full(rate: Rate, now: Instant) -> Self {
        Self {
            rate,
            left: rate.at_once,
            as_of: now,
        }
    }

    pub fn left(&self, now: Instant) -> f32 {
        let passed = now.saturating_duration_since(self.as_of).as_secs_f32();
        (self.left + passed * self.rate.a_second).min(self.rate.at_once)
    }

    /// False, with nothing taken, if there is less than that left.
    pub fn take(&mut self, amount: f32, now: Instant) -> bool {
        let left = self.left(now);
        if left < amount {
            return false;
        }
        self.left = left - amount;
        self.as_of = now;
        true
    }

    pub fn take_one(&mut self, now: Instant) -> bool {
        self.take(1.0, now)
    }
}

/// An address as limits count it: without its port, and in IPv6 the whole network that one
/// customer is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Origin(IpAddr);

impl Origin {
    pub fn is_loopback(self) -> bool {
        self.0.is_loopback()
    }

    pub fn of(address: SocketAddr) -> Self {
        match address.ip().to_canonical() {
            IpAddr::V6(ip) if !ip.is_loopback() => {
                Self(Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into())
            }
            ip => Self(ip),
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// An [`Allowance`] for each [`Origin`].
pub struct AllowanceByOrigin {
    rate: Rate,
    in_use: HashMap<Origin, Allowance>,
    tidy_above: usize,
}

impl AllowanceByOrigin {
    pub fn new(rate: Rate) -> Self {
        Self {
            rate,
            in_use: HashMap::new(),
            tidy_above: ADDRESSES_KEPT,
        }
    }

    pub fn take_one(&mut self, origin: Origin, now: Instant) -> bool {
        let rate = self.rate;
        if self.in_use.len() > self.tidy_above {
            self.in_use.retain(|_, it| it.left(now) < rate.at_once);
            self.tidy_above = ADDRESSES_KEPT.max(2 * self.in_use.len());
        }
        let allowance = self.in_use.entry(origin);
        allowance
            .or_insert(Allowance::full(rate, now))
            .take_one(now)
    }
}
