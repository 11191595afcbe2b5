//! From a password to a connection's keys. SPAKE2 does it without revealing anything to guess the
//! password from.
//!
//! Each side of a handshake starts a [`KeyExchange`], sends its share, and finishes with the
//! other's. The two get the same [`SessionKeys`] only if they had the same password.

use spake2::{Ed25519Group, Identity, Password, Spake2};

use super::packet::ConnectionId;

const GUEST_IDENTITY: &[u8] = b"moonstack guest";
const HOST_IDENTITY: &[u8] = b"moonstack host";

pub type CipherKey = [u8; 32];
/// Shows that the host knows the password.
pub type Proof = [u8; 16];
/// Tells one host from another. It is public, and the same each time that the host is started.
pub type Salt = [u8; 16];
/// The same at both ends of a channel, and different for every channel.
pub type SessionId = [u8; 32];

pub struct SessionKeys {
    pub to_host: CipherKey,
    pub to_guest: CipherKey,
    pub proof: Proof,
    pub session: SessionId,
}

pub struct KeyExchange {
    state: Spake2<Ed25519Group>,
    share: Vec<u8>,
}

impl KeyExchange {
    pub fn as_guest(password: &str) -> Self {
        let (state, share) = Spake2::start_a(
            &Password::new(password),
            &Identity::new(GUEST_IDENTITY),
            &Identity::new(HOST_IDENTITY),
        );
        Self { state, share }
    }

    pub fn as_host(password: &str) -> Self {
        let (state, share) = Spake2::start_b(
            &Password::new(password),
            &Identity::new(GUEST_IDENTITY),
            &Identity::new(HOST_IDENTITY),
        );
        Self { state, share }
    }

    pub fn share(&self) -> Vec<u8> {
        self.share.clone()
    }

    /// `None` if the other side's share is malformed.
    pub fn finish(self, their_share: &[u8], connection: ConnectionId) -> Option<SessionKeys> {
        let mut material = self.state.finish(their_share).ok()?;
        material.extend(connection.0);
        let derive = |purpose| blake3::derive_key(purpose, &material);
        Some(SessionKeys {
            to_host: derive("moonstack guest to host"),
            to_guest: derive("moonstack host to guest"),
            proof: first_bytes(derive("moonstack welcome")),
            session: derive("moonstack session"),
        })
    }
}

pub fn random_bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    // No key may be made without it, and no input can make it fail.
    getrandom::fill(&mut bytes).expect("the system provides random numbers");
    bytes
}

/// Half of a hash.
pub fn first_bytes(hash: [u8; 32]) -> [u8; 16] {
    std::array::from_fn(|index| hash[index])
}
