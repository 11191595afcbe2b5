//! What one player passes to another: an address, and on a server the name of a room.

use std::fmt;
use std::net::SocketAddr;

use super::address::{DEFAULT_PORT, resolve};
use super::wire::Refusal;
use crate::error::{Error, Result};

pub const MAX_ROOM_NAME: usize = 24;

/// Where a guest knocks.
#[derive(Clone, Debug, PartialEq)]
pub struct Invitation {
    pub address: SocketAddr,
    /// Empty for a player's own host.
    pub room: String,
    /// The address as it was typed, which may be a name.
    written: String,
}

impl Invitation {
    /// `ADDRESS[:PORT][/ROOM]`, also with the command in front. A name can take seconds.
    pub fn resolve(text: &str, usual_port: u16) -> Result<Self> {
        let text = text.trim().trim_start_matches("moonstack join ");
        let (written, room) = text.split_once('/').unwrap_or((text, ""));
        let room = if room.is_empty() {
            String::new()
        } else {
            room_name(room)?
        };
        let address = resolve(written, usual_port)?;
        let written = written.trim();
        let is_bare_name = !written.contains(':');
        let written = match address.port() {
            port if is_bare_name && port != DEFAULT_PORT => format!("{written}:{port}"),
            _ if is_bare_name => written.into(),
            _ if written.parse::<SocketAddr>().is_ok() || address.is_ipv6() => in_short(address),
            _ => written.into(),
        };
        Ok(Self {
            address,
            room,
            written,
        })
    }

    pub fn to_host(address: SocketAddr) -> Self {
        Self {
            address,
            room: String::new(),
            written: in_short(address),
        }
    }

    /// Another room at the same address.
    #[must_use]
    pub fn with_room(&self, room: &str) -> Self {
        Self {
            room: room.into(),
            ..self.clone()
        }
    }

    pub fn explain(&self, refusal: Refusal) -> Error {
        let Self { written, room, .. } = self;
        Error::new(match refusal {
            Refusal::NotAServer => {
                format!("{written} is one player's game, not a server with rooms")
            }
            Refusal::IsAServer => {
                format!("{written} is a server; name one of its rooms, as {written}/ROOM")
            }
            Refusal::NoSuchRoom => format!("there is no room '{room}' at {written}"),
            Refusal::NoOpening => format!("{written} lets nobody open a room"),
            Refusal::TooManyFromAddress => {
                format!("{written} has as many connections from your address as it allows")
            }
        })
    }
}

impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.room.as_str() {
            "" => f.write_str(&self.written),
            room => write!(f, "{}/{room}", self.written),
        }
    }
}

/// Without its port, if that is the usual one.
fn in_short(address: SocketAddr) -> String {
    match address.port() {
        DEFAULT_PORT => address.ip().to_string(),
        _ => address.to_string(),
    }
}

/// In small letters. It has to be easy to say and to type, and is part of a file's name.
pub fn room_name(typed: &str) -> Result<String> {
    let name = typed.trim().to_ascii_lowercase();
    let is_fit = |character: char| character.is_ascii_alphanumeric() || "-_".contains(character);
    if !(1..=MAX_ROOM_NAME).contains(&name.len()) || !name.chars().all(is_fit) {
        return Err(Error::usage(format!(
            "'{typed:.40}' cannot be a room's name; use up to {MAX_ROOM_NAME} of a-z, 0-9, - and _"
        )));
    }
    Ok(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_invitation_is_short_and_is_read_as_it_is_shown() {
        for (typed, shown) in [
            ("127.0.0.1:7460", "127.0.0.1"),
            (" moonstack join localhost/Friday ", "localhost/friday"),
            ("localhost:9/a", "localhost:9/a"),
            ("[::1]:7460/a", "::1/a"),
            ("[::1]:9/", "[::1]:9"),
        ] {
            let invitation = Invitation::resolve(typed, DEFAULT_PORT).unwrap();
            assert_eq!(invitation.to_string(), shown);
            assert_eq!(
                Invitation::resolve(shown, DEFAULT_PORT).unwrap(),
                invitation
            );
        }
        assert_eq!(
            Invitation::resolve("localhost", 9).unwrap().to_string(),
            "localhost:9"
        );
    }

    #[test]
    fn a_rooms_name_cannot_leave_its_folder() {
        for name in ["", "../a", "a b", "+", "é", &"a".repeat(25)] {
            assert!(room_name(name).is_err(), "{name}");
        }
    }
}
