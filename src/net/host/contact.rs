//! All that passes between the endpoint and a room: [`ConnectionEvent`]s one way, and
//! [`ConnectionOrder`]s the other. It is plain data, so the two need not share a thread.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::net::message::{Heartbeat, ToGuest, ToRoom};
use crate::net::wire::{ConnectionId, Origin, PlayerKey};

/// A connection that is silent for this long is forgotten, and so is its seat in the lobby.
pub const GONE_AFTER: Duration = Duration::from_secs(5);

/// The same for every connection of one player, and no use to anybody who learns it.
pub type SeatClaim = [u8; 32];

#[derive(Debug)]
pub struct ConnectionEvent {
    pub id: ConnectionId,
    pub news: ConnectionNews,
}

#[derive(Debug)]
pub enum ConnectionNews {
    /// Comes once, before any message.
    Applied(Applicant),
    Message(ToRoom),
    /// It has sent something that is no message.
    Garbled,
    /// Comes before each heartbeat.
    Health(ConnectionHealth),
    /// Nothing more will come, or can be sent.
    Lost,
}

/// Somebody who asks to come in.
#[derive(Clone, Debug)]
pub struct Applicant {
    pub name: String,
    pub watches: bool,
    pub identity: Identity,
}

/// What is known of a guest, other than by its own word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    /// Goes with the player's files and the name that they ask for.
    pub claim: SeatClaim,
    /// Goes with their files alone.
    pub key: PlayerKey,
    pub origin: Origin,
    /// Tells a process that has reconnected from one that was started again.
    pub process: u64,
}

#[derive(Clone, Copy, Debug)]
pub struct ConnectionHealth {
    pub heard_at: Instant,
    pub ping: Option<Duration>,
    /// How many of the room's messages are known to have arrived.
    pub delivered: u64,
    /// So much is on its way that it should be given no more.
    pub is_backed_up: bool,
}

#[derive(Debug)]
pub struct ConnectionOrder {
    pub id: ConnectionId,
    pub task: ConnectionTask,
}

#[derive(Debug, PartialEq)]
pub enum ConnectionTask {
    /// It has been let in, so it no longer makes way for strangers.
    Keep,
    Send(ToGuest),
    /// It may send a message as long as a mode's scripts.
    AllowScripts,
    /// Goes in every packet from now on.
    SetHeartbeat(Heartbeat),
    /// What has been sent still gets a while to arrive.
    Close,
}
