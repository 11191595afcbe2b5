//! Opening a channel. SPAKE2 turns the password into fresh keys without revealing anything to guess it from.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use spake2::{Ed25519Group, Identity, Password, Spake2};

use super::channel::Channel;
use super::packet::{Card, Cookie, Packet};

/// A cookie is good for one to two of these.
const COOKIE_TIME: Duration = Duration::from_secs(10);
/// Key exchanges a second. Each is one guess at the password, and costs a third of a millisecond.
const EXCHANGE_RATE: f32 = 20.0;
const EXCHANGE_BURST: f32 = 64.0;
const LONGEST_TO_HOST: usize = 128 << 10;
const LONGEST_TO_GUEST: usize = 4 << 20;

pub fn random_bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    // No key may be made without it, and no input can make it fail.
    getrandom::fill(&mut bytes).expect("the system provides random numbers");
    bytes
}

fn first<const N: usize>(hash: [u8; 32]) -> [u8; N] {
    std::array::from_fn(|index| hash[index])
}

fn identities() -> [Identity; 2] {
    [
        Identity::new(b"moonstack guest"),
        Identity::new(b"moonstack host"),
    ]
}

/// The guest's key, the host's key, and the host's proof that it knows the password.
fn derive(shared: &[u8], connection: [u8; 4]) -> ([u8; 32], [u8; 32], [u8; 16]) {
    let key = |purpose| blake3::derive_key(purpose, &[shared, &connection].concat());
    (
        key("moonstack guest to host"),
        key("moonstack host to guest"),
        first(key("moonstack welcome")),
    )
}

/// The host's side. It keeps nothing about an address until that has returned its cookie.
pub struct Door {
    password: String,
    salt: [u8; 16],
    cookie_key: [u8; 32],
    opened_at: Instant,
    /// How many exchanges may be made, as of when.
    allowance: (f32, Instant),
}

impl Door {
    pub fn new(password: &str, salt: [u8; 16], now: Instant) -> Self {
        Self {
            password: password.into(),
            salt,
            cookie_key: random_bytes(),
            opened_at: now,
            allowance: (EXCHANGE_BURST, now),
        }
    }

    pub fn has_password(&self) -> bool {
        !self.password.is_empty()
    }

    fn cookie(&self, from: SocketAddr, nonce: u64, now: Instant, age: u64) -> Cookie {
        let period = ((now - self.opened_at).as_secs() / COOKIE_TIME.as_secs()).wrapping_sub(age);
        first(
            blake3::keyed_hash(
                &self.cookie_key,
                format!("{from} {nonce} {period}").as_bytes(),
            )
            .into(),
        )
    }

    pub fn answer_knock(&self, from: SocketAddr, nonce: u64, card: Card, now: Instant) -> Packet {
        Packet::Card {
            nonce,
            cookie: self.cookie(from, nonce, now, 0),
            salt: self.salt,
            card,
        }
    }

    pub fn answer_hello(
        &mut self,
        from: SocketAddr,
        nonce: u64,
        cookie: Cookie,
        share: &[u8],
        now: Instant,
    ) -> Option<(Channel, Packet)> {
        let difference = |age| {
            self.cookie(from, nonce, now, age)
                .iter()
                .zip(cookie)
                .fold(0, |all, (a, b)| all | a ^ b)
        };
        let allowance = (self.allowance.0 + (now - self.allowance.1).as_secs_f32() * EXCHANGE_RATE)
            .min(EXCHANGE_BURST);
        if difference(0) != 0 && difference(1) != 0 || allowance < 1.0 {
            return None;
        }
        self.allowance = (allowance - 1.0, now);
        let ([guest, host], connection) = (identities(), random_bytes());
        let (exchange, key_share) =
            Spake2::<Ed25519Group>::start_b(&Password::new(&self.password), &guest, &host);
        let (theirs, ours, proof) = derive(&exchange.finish(share).ok()?, connection);
        Some((
            Channel::new(connection, [ours, theirs], LONGEST_TO_HOST, now),
            Packet::Welcome {
                nonce,
                connection,
                key_share,
                proof,
            },
        ))
    }
}

pub enum Progress {
    Waiting,
    /// With the host's salt.
    Open(Box<Channel>, [u8; 16]),
    WrongPassword,
}

/// The guest's side.
pub struct Caller {
    nonce: u64,
    /// What is sent until it is answered.
    pub packet: Packet,
    exchange: Option<(Spake2<Ed25519Group>, [u8; 16])>,
    pub since: Instant,
}

impl Caller {
    pub fn new(now: Instant) -> Self {
        let nonce = u64::from_le_bytes(random_bytes());
        Self {
            nonce,
            packet: Packet::knock(nonce),
            exchange: None,
            since: now,
        }
    }

    pub fn hear(&mut self, packet: &Packet, password: &str, now: Instant) -> Progress {
        match *packet {
            Packet::Card {
                nonce,
                cookie,
                salt,
                ..
            } if nonce == self.nonce && self.exchange.is_none() => {
                let [guest, host] = identities();
                let (exchange, key_share) =
                    Spake2::start_a(&Password::new(password), &guest, &host);
                (self.exchange, self.packet) = (
                    Some((exchange, salt)),
                    Packet::Hello {
                        nonce,
                        cookie,
                        key_share,
                    },
                );
                Progress::Waiting
            }
            Packet::Welcome {
                nonce,
                connection,
                ref key_share,
                proof,
            } if nonce == self.nonce => {
                let Some((exchange, salt)) = self.exchange.take() else {
                    return Progress::Waiting;
                };
                match exchange
                    .finish(key_share)
                    .map(|shared| derive(&shared, connection))
                {
                    Ok((ours, theirs, expected)) if expected == proof => Progress::Open(
                        Channel::new(connection, [ours, theirs], LONGEST_TO_GUEST, now).into(),
                        salt,
                    ),
                    _ => Progress::WrongPassword,
                }
            }
            _ => Progress::Waiting,
        }
    }
}
