//! Matches over UDP. docs/netplay.md describes the protocol.
//!
//! A [`Host`] and a [`Guest`] are each a [`Participant`]: a state machine that is handed the time
//! and the datagrams, and leaves what is to be sent and stored in an outbox. A [`Driver`] runs one
//! with a real [`Socket`] and journal file, and `pretend` runs several without either. Screens and
//! logs read a participant's [`RoomView`], and make [`Request`]s of it.
//!
//! From the bottom up: `wire` carries messages safely and in order, whatever they are; `message`
//! and `feed` are what is said; `host` and `guest` say it. A `server` runs many hosts at one port.

mod address;
mod discovery;
mod driver;
mod feed;
mod gaps;
mod guest;
mod host;
mod invitation;
mod journal_file;
mod message;
mod participant;
#[cfg(any(test, feature = "internals"))]
pub mod pretend;
mod router;
pub mod server;
mod socket;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod wire;

pub use address::{DEFAULT_PORT, own_addresses};
pub use discovery::{Discovery, Found, FoundGame};
pub use driver::Driver;
#[cfg(feature = "internals")]
pub use guest::tape_player;
pub use guest::{Errand, Guest, Visitor};
#[cfg(test)]
pub use host::BotThinking;
pub use host::{
    AutoStart, Host, HostSettings, Interrupted, Owner, Resuming, RoomPolicy, RoomSettings,
};
pub use invitation::{Invitation, MAX_ROOM_NAME, room_name};
pub use message::{
    Arrangement, LobbyPerson, LobbyState, MAX_NAME, MAX_REMARK, OwnerCommand, Place, Readiness,
    Remark, Request, RoomPhase, RoomRequest, Rotation, TableRow, Verdict,
};
#[cfg(feature = "internals")]
pub use participant::Participant;
pub use participant::RoomView;
pub use router::PortStatus;
pub use socket::Socket;

pub use wire::random_bytes;
