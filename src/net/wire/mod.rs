//! Carrying messages between two machines, with no idea of what they mean.
//!
//! Every datagram is a [`Packet`]. A [`GuestHandshake`] and a [`HostHandshake`] exchange four of
//! them, which gives each side a [`Channel`]. From then on each side seals a datagram whenever its
//! [`HeartbeatTimer`] is due. Nothing here touches a socket or reads a clock.

mod allowance;
mod channel;
mod cookies;
mod guest_handshake;
mod host_handshake;
mod identity;
mod keys;
mod packet;
mod stream;
#[cfg(test)]
mod tests;
mod timer;

pub use allowance::{Allowance, AllowanceByOrigin, Origin, Rate};
pub use channel::{Channel, LONGEST_SILENCE};
pub use cookies::Cookies;
pub use guest_handshake::{GuestHandshake, HandshakeStep};
pub use host_handshake::{EXCHANGES_FOR_ONE_ADDRESS, HostHandshake};
pub use identity::{PlayerKey, SignedSession};
pub use keys::{Salt, SessionId, first_bytes, random_bytes};
pub use packet::{
    ConnectionId, Datagram, GameSummary, HOST_OF_OTHER_VERSION, Hello, LONGEST_ROOM_LIST,
    ListedRoom, MAX_DATAGRAM, Offer, PACKET_HEADER, PACKET_MARK, Packet, RECEPTION, Refusal,
    RoomList, Sealed, Unreadable,
};
pub use stream::{Garbled, with_length};
pub use timer::{HEARTBEAT_INTERVAL, HeartbeatTimer, LONGEST_REST};
