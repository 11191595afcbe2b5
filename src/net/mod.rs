//! Versus over UDP. docs/netplay.md describes the protocol.
//!
//! [`Host`] and [`Guest`] are plain state machines: they are handed the time and the datagrams, and leave
//! what is to be sent in an outbox. Only `link` touches a socket.

mod channel;
mod cursor;
mod discovery;
mod gaps;
mod guest;
mod handshake;
mod host;
mod link;
mod message;
mod node;
mod packet;
#[cfg(any(test, feature = "internals"))]
pub mod pretend;
mod station;
#[cfg(test)]
mod tests;

pub use discovery::Discovery;
pub use guest::{Guest, Visitor};
pub use handshake::random_bytes;
pub use host::{Host, Hosting};
pub use link::{DEFAULT_PORT, Link, own_addresses, resolve};
pub use message::{MAX_NAME, Phase, Verdict};
pub use node::{Room, Wish};
pub use station::Station;
