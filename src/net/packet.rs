//! Datagrams: a mark, the protocol's version, and a [`Packet`].

use serde::{Deserialize, Serialize};

use crate::engine::EngineVersion;

/// Stays under what laminar and most links carry whole.
pub const MAX_DATAGRAM: usize = 1200;
pub const MARK: [u8; 2] = *b"Mo";
/// Two machines have to agree on the engine too, since each plays the other's tape.
const VERSION: [u8; 2] = [1, EngineVersion::CURRENT.number()];
/// Padding makes a knock longer than any answer to it.
const KNOCK_PADDING: usize = 160;

pub type Cookie = [u8; 16];

/// What a host tells anybody who knocks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Card {
    pub title: String,
    pub players: (u8, u8),
    pub has_password: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Packet {
    Knock {
        nonce: u64,
        padding: Vec<u8>,
    },
    /// The cookie proves later that the address is real. The salt tells this host from others.
    Card {
        nonce: u64,
        cookie: Cookie,
        salt: [u8; 16],
        card: Card,
    },
    Hello {
        nonce: u64,
        cookie: Cookie,
        key_share: Vec<u8>,
    },
    Welcome {
        nonce: u64,
        connection: [u8; 4],
        key_share: Vec<u8>,
        proof: [u8; 16],
    },
    Sealed {
        connection: [u8; 4],
        counter: u32,
        body: Vec<u8>,
    },
    /// The host knows no such connection at this address.
    Reset {
        connection: [u8; 4],
    },
}

#[derive(Debug, PartialEq, Eq)]
pub enum Unreadable {
    Junk,
    OtherVersion,
}

impl Packet {
    pub fn knock(nonce: u64) -> Self {
        Self::Knock {
            nonce,
            padding: vec![0; KNOCK_PADDING],
        }
    }

    pub fn encode(&self) -> Vec<u8> {
        postcard::to_extend(self, bare_header()).unwrap_or_default()
    }

    pub fn decode(datagram: &[u8]) -> Result<Self, Unreadable> {
        let rest = datagram
            .strip_prefix(&MARK)
            .filter(|_| datagram.len() <= MAX_DATAGRAM)
            .ok_or(Unreadable::Junk)?;
        match rest.split_first_chunk() {
            Some((&VERSION, body)) => postcard::from_bytes(body).map_err(|_| Unreadable::Junk),
            Some(_) => Err(Unreadable::OtherVersion),
            None => Err(Unreadable::Junk),
        }
    }
}

/// Alone, this is the answer to another version, which every version can read.
pub fn bare_header() -> Vec<u8> {
    [MARK, VERSION].concat()
}
