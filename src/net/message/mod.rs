//! What host and guest say to each other over a channel.
//!
//! A guest sends [`ToHost::Join`] once on each channel, and then [`ToRoom`]s. The room answers with
//! [`ToGuest`]s, and puts a [`Heartbeat`] in every packet. These go by position and not by name, so
//! a release that changes one raises `PROTOCOL_VERSION` in `wire/packet.rs`.

mod lobby;
mod request;

use serde::{Deserialize, Serialize};

pub use lobby::{LobbyPerson, LobbyState, Place, Remark, TableRow};
pub use request::{
    Arrangement, OwnerCommand, Readiness, Request, RoomRequest, Rotation, ScriptsMemo,
};

use super::feed::Feed;
use super::wire::SignedSession;
use crate::play::{Checksum, Ruling};

/// The most characters in the name that a player asks for.
pub const MAX_NAME: usize = 12;
/// The most characters in a line of chat.
pub const MAX_REMARK: usize = 120;
/// The most people that any room holds.
pub const MAX_PEOPLE: usize = 72;
/// The most names in the evening's table.
pub const MAX_TABLE_ROWS: usize = 32;
/// How often one guest is sent a match afresh before it is given up.
pub const MAX_REPAIRS: u32 = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToHost {
    /// For the endpoint, which checks the signature.
    Join(JoinRequest),
    Room(ToRoom),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct JoinRequest {
    pub name: String,
    pub watches: bool,
    /// Claims the same seat again.
    pub session: SignedSession,
    /// Tells a process that has reconnected from one that was started again.
    pub process: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToRoom {
    Request(Request),
    /// This snapshot is in force: what follows builds on it.
    Loaded {
        snapshot: u32,
    },
    Feed(Feed),
    /// A checksum differed in this frame, so the guest needs the match afresh.
    Repair {
        frame: u32,
    },
    /// Only for a server's reception.
    Open(Box<RoomRequest>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToGuest {
    Lobby(LobbyState),
    Snapshot(MatchSnapshot),
    Update(MatchUpdate),
    Verdict(Verdict),
    Notice(String),
    /// The connection is over, for this reason.
    Closed(String),
    /// The match is off, because of this error in a script.
    ScriptFailed(String),
    Said(Remark),
    /// For somebody who has become the owner, or whose change was refused.
    Arrangement(Box<Arrangement>),
    /// The host is about to go silent, and has kept the room to go on with.
    Stopping,
    /// From a server's reception: the room is there to be joined.
    Opened,
}

/// The match so far.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchSnapshot {
    /// Counts the room's snapshots, from 1.
    pub number: u32,
    #[serde(with = "serde_bytes")]
    pub replay: Vec<u8>,
    /// The reader's own.
    pub seat: Option<usize>,
    /// The reader's own tape gives way to this one.
    pub is_repair: bool,
    /// The reader has lost its seat in this match by staying away.
    pub has_forfeited: bool,
}

/// What has happened since the snapshot or the last update, other than on the reader's own tape.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchUpdate {
    pub feeds: Vec<Feed>,
    pub rulings: Vec<Ruling>,
}

/// How a match came out. It is the same on every machine.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    pub winner: Option<String>,
    pub rounds: u32,
    pub rejoins: u32,
    /// It was ended before it was decided.
    pub was_called_off: bool,
    pub checksum: Checksum,
}

/// What the host puts in every packet. Only the latest counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Heartbeat {
    pub phase: RoomPhase,
    /// The number of the last snapshot that the reader was sent of this match.
    pub snapshot: Option<u32>,
    pub round: u32,
    /// The frame of that round that the reader's game should be in.
    pub clock: u32,
    /// The host has many rooms, and wants few packets.
    pub is_sparing: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum RoomPhase {
    #[default]
    Lobby,
    Countdown {
        milliseconds: u16,
    },
    Running,
    /// This seat has gone silent, and forfeits after so long.
    Waiting {
        seat: usize,
        seconds: u8,
    },
    Paused {
        seat: usize,
        seconds: u8,
    },
    RoundOver,
    /// Only a guest says this: the host has gone silent.
    Reconnecting {
        seconds: u8,
    },
}

impl RoomPhase {
    /// Whether games are running, or about to.
    pub fn is_under_way(self) -> bool {
        matches!(self, Self::Running | Self::Countdown { .. })
    }
}
