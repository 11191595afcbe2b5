//! Taking part in a network match, with a screen or without.
//!
//! [`visitor`] says who this player is. [`host`], [`join`] or [`open_room`] then opens a socket,
//! and gives the [`Driver`] that runs it. A screen polls that itself; without one, `headless` does.

use std::time::{Duration, Instant};

use crate::error::Result;
use crate::net::{
    Arrangement, AutoStart, Driver, Errand, Guest, Host, HostSettings, Invitation, MAX_NAME, Owner,
    RoomPolicy, RoomSettings, RoomView, Socket, Visitor, random_bytes,
};
use crate::play::{Plan, Replay};
use crate::store::{Home, Memory, Paths, ReplayFolder, Shelf};
use crate::text;

/// How long a host with no player of its own lets somebody who is not ready keep a seat that
/// another wants.
const SEAT_KEPT_FOR: Duration = Duration::from_secs(30);

/// This player, coming to play, by the name that is given or else the usual one.
pub fn visitor(name: Option<&str>, password: &str, home: &mut Home) -> Visitor {
    let name = match name.filter(|name| !name.trim().is_empty()) {
        Some(name) => name.into(),
        None => usual_name(home),
    };
    Visitor {
        name: text::printable(name.trim(), MAX_NAME),
        password: password.into(),
        watches: false,
        // Without a place to keep the secret, a seat lasts only as long as this process.
        secret: home.update(Memory::secret).unwrap_or_else(random_bytes),
    }
}

fn usual_name(home: &Home) -> String {
    if !home.config.name.is_empty() {
        return home.config.name.clone();
    }
    let variable = if cfg!(windows) { "USERNAME" } else { "USER" };
    let user = std::env::var(variable).ok().filter(|user| !user.is_empty());
    user.unwrap_or_else(|| "Player".into())
}

/// What to host, and where.
pub struct Hosting {
    pub plan: Plan,
    pub seats: usize,
    /// The host's own player, who takes no seat if only watching.
    pub owner: Visitor,
    /// Empty for every address of this machine.
    pub bind: String,
    pub port: u16,
}

/// Opens the port. Another thread calls `wake` whenever a datagram arrives.
pub fn host(
    hosting: Hosting,
    home: &Home,
    wake: impl Fn() + Send + 'static,
    now: Instant,
) -> Result<Driver> {
    let owner = hosting.owner;
    let auto_start = owner.watches.then_some(AutoStart {
        fewest: hosting.seats,
        wait: SEAT_KEPT_FOR,
    });
    let settings = HostSettings {
        salt: owner.salt_as_host(),
        password: owner.password,
        room: RoomSettings {
            arrangement: Arrangement::new(&hosting.plan, hosting.seats),
            owner: if owner.watches {
                Owner::Nobody
            } else {
                Owner::Host(owner.name)
            },
            policy: RoomPolicy {
                auto_start,
                ..RoomPolicy::default()
            },
        },
    };
    let host = Host::new(settings, now)?;
    let socket = Socket::listen(&hosting.bind, hosting.port, wake)?;
    let journal = home.paths.journal(socket.address().port());
    Ok(Driver::for_host(host, socket, journal))
}

/// Starts calling a host. Another thread calls `wake` whenever a datagram arrives.
pub fn join(
    invitation: &Invitation,
    visitor: Visitor,
    wake: impl Fn() + Send + 'static,
) -> Result<Driver> {
    let guest = Guest::new(invitation.clone(), visitor, Instant::now());
    let socket = Socket::towards(invitation.address, wake)?;
    Ok(Driver::for_guest(guest, socket, invitation.to_string()))
}

/// Starts asking a server for a room, and then goes into it as its owner.
pub fn open_room(
    server: &Invitation,
    errand: Errand,
    owner: Visitor,
    wake: impl Fn() + Send + 'static,
) -> Result<Driver> {
    let invitation = server.with_room(&errand.room.name).to_string();
    let guest = Guest::opening(server, errand, owner, Instant::now());
    Ok(Driver::for_guest(
        guest,
        Socket::towards(server.address, wake)?,
        invitation,
    ))
}

/// Has the join screen offer this address next time.
pub fn remember_address(address: &str, home: &mut Home) {
    home.update(|memory: &mut Memory| memory.address = address.into());
}

/// Adds the match, as far as it has come, to the recent replays.
pub fn keep_replay(view: &RoomView, paths: &Paths) -> Result<()> {
    if let Some(played) = &view.played {
        ReplayFolder::recent(paths).add(&Replay::of(played, true), Shelf::Games)?;
    }
    Ok(())
}
