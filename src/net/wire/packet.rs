//! What a datagram holds: a mark, two version numbers, and a [`Packet`].
//!
//! Whoever receives one calls [`Packet::decode`] first. Only a sealed packet's body is secret.

use std::net::SocketAddr;

use serde::{Deserialize, Serialize};

use super::keys::{Proof, Salt};
use crate::engine::EngineVersion;

/// Stays under what laminar and most links carry whole.
pub const MAX_DATAGRAM: usize = 1200;
/// Buffers start at this size, which spares nearly all of them growing.
pub(super) const USUAL_DATAGRAM: usize = 160;
pub const PACKET_MARK: [u8; 2] = *b"Mo";
/// Goes up in every release that changes a packet, a message or the journal.
const PROTOCOL_VERSION: u8 = 3;
/// Two machines have to agree on the engine too, since each plays the other's tape. Alone, this is
/// the answer to another version, which every version can read.
pub const PACKET_HEADER: [u8; 4] = [
    PACKET_MARK[0],
    PACKET_MARK[1],
    PROTOCOL_VERSION,
    EngineVersion::CURRENT.number(),
];
/// Makes a knock longer than any answer to it.
const KNOCK_PADDING: usize = 160;
/// In bytes. The question is padded to be longer.
pub const LONGEST_ROOM_LIST: usize = 1120;
/// What is knocked for in the place of a room's name, to open a room. No room can have this name.
pub const RECEPTION: &str = "+";

#[derive(Clone, Debug)]
pub struct Datagram {
    /// Where it came from, or is to go.
    pub peer: SocketAddr,
    pub bytes: Vec<u8>,
}

/// Chosen at random by the host.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ConnectionId(pub [u8; 4]);

/// Coming back in a hello, it proves that the guest's address is real.
pub type Cookie = [u8; 16];

/// In the order in which they are sent. A handshake's packets all carry the nonce of its knock.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Packet {
    Knock {
        nonce: u64,
        /// Empty for a player's own host.
        room: String,
        padding: Vec<u8>,
    },
    Offer(Offer),
    Hello(Hello),
    Welcome(Welcome),
    Sealed(Sealed),
    /// The host knows no such connection at this address.
    Reset(ConnectionId),
    /// In the place of an offer or a welcome.
    Refused {
        nonce: u64,
        why: Refusal,
    },
    /// For a server's public rooms whose names come after this.
    AskRooms {
        nonce: u64,
        after: String,
        padding: Vec<u8>,
    },
    Rooms(RoomList),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Refusal {
    NotAServer,
    /// A server was asked for no room in particular.
    IsAServer,
    NoSuchRoom,
    NoOpening,
    TooManyFromAddress,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomList {
    pub nonce: u64,
    /// By name.
    pub rooms: Vec<ListedRoom>,
    pub has_more: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ListedRoom {
    pub name: String,
    pub has_password: bool,
    pub game: GameSummary,
}

/// The host's answer to a knock.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    pub nonce: u64,
    pub cookie: Cookie,
    pub salt: Salt,
    pub has_password: bool,
    pub game: GameSummary,
}

/// What anybody who knocks is told about the game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameSummary {
    pub title: String,
    pub players: u8,
    pub seats: u8,
    pub is_playing: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hello {
    pub nonce: u64,
    pub room: String,
    pub cookie: Cookie,
    pub key_share: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Welcome {
    pub nonce: u64,
    pub connection: ConnectionId,
    pub key_share: Vec<u8>,
    pub proof: Proof,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sealed {
    pub connection: ConnectionId,
    /// Counts the sender's packets, from 1.
    pub counter: u32,
    #[serde(with = "serde_bytes")]
    pub body: Vec<u8>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Unreadable {
    Junk,
    OtherVersion,
}

pub const HOST_OF_OTHER_VERSION: &str =
    "the host runs another version of Moonstack; both need the same";

impl Packet {
    pub fn knock(nonce: u64, room: &str) -> Self {
        Self::Knock {
            nonce,
            room: room.into(),
            padding: vec![0; KNOCK_PADDING],
        }
    }

    pub fn ask_rooms(nonce: u64, after: &str) -> Self {
        Self::AskRooms {
            nonce,
            after: after.into(),
            padding: vec![0; LONGEST_ROOM_LIST],
        }
    }

    /// A packet that cannot be encoded is not sent, and whoever waits for it gives up in time.
    pub fn encode(&self) -> Option<Vec<u8>> {
        let mut bytes = Vec::with_capacity(USUAL_DATAGRAM);
        bytes.extend(PACKET_HEADER);
        postcard::to_extend(self, bytes).ok()
    }

    pub fn decode(datagram: &[u8]) -> Result<Self, Unreadable> {
        if datagram.len() > MAX_DATAGRAM || !datagram.starts_with(&PACKET_MARK) {
            return Err(Unreadable::Junk);
        }
        match datagram.split_first_chunk() {
            Some((&PACKET_HEADER, rest)) => postcard::from_bytes(rest).or(Err(Unreadable::Junk)),
            Some(_) => Err(Unreadable::OtherVersion),
            None => Err(Unreadable::Junk),
        }
    }
}
