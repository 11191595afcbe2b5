//! What host and guest say to each other over a channel.

use serde::{Deserialize, Serialize};

use super::gaps;
use crate::play::{Checksum, Entry, Ruling};

pub const MAX_NAME: usize = 12;

/// More of one seat's tape.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Feed {
    pub seat: usize,
    #[serde(with = "gaps")]
    pub entries: Vec<Entry>,
    /// How far the game has run.
    pub steps: u32,
    /// Now and then, the game's checksum at that point.
    pub check: Option<Checksum>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Join {
    pub name: String,
    pub watches: bool,
    /// Claims the same seat again.
    pub secret: [u8; 32],
    /// Tells a process that has reconnected from one that was started again.
    pub process: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToHost {
    Join(Join),
    Ready {
        is_ready: bool,
        level: Option<i64>,
    },
    /// The snapshot with this number is in force: what follows builds on it.
    Loaded(u32),
    Feed(Feed),
    Pause(bool),
    /// A checksum differed.
    Repair,
    Bye,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub name: String,
    pub level: Option<i64>,
    pub is_ready: bool,
    pub is_bot: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lobby {
    pub title: String,
    pub about: String,
    pub players: Vec<Player>,
    pub seats: usize,
    pub watchers: usize,
    /// The lowest and highest starting level.
    pub levels: Option<(i64, i64)>,
    /// The reader's own place among the players.
    pub own: Option<usize>,
}

/// How a match came out. It is the same on every machine.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    pub winner: Option<String>,
    pub rounds: u32,
    pub rejoins: u32,
    pub checksum: Checksum,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToGuest {
    Lobby(Lobby),
    /// The match so far, as a replay. After a repair the guest's own tape gives way to it.
    Snapshot {
        number: u32,
        replay: Vec<u8>,
        seat: Option<usize>,
        is_repair: bool,
    },
    Update {
        feeds: Vec<Feed>,
        rulings: Vec<Ruling>,
    },
    Verdict(Verdict),
    Notice(String),
    /// The connection is over, for this reason.
    Closed(String),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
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

/// What the host puts in every packet. Only the latest counts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pulse {
    pub phase: Phase,
    /// The snapshot and the round that `clock` is about.
    pub snapshot: u32,
    pub round: u32,
    /// The frame of the round that the reader's game should be in.
    pub clock: u32,
}
