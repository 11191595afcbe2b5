//! Which rooms there are, and which connection belongs to which. It is all that the server's
//! threads share, and nobody holds it for longer than a look-up.

use std::collections::{BTreeMap, HashMap};
use std::net::SocketAddr;
use std::ops::Bound;
use std::sync::mpsc::SyncSender;
use std::time::Instant;

use super::files::Deed;
use crate::net::wire::{
    Allowance, ConnectionId, Datagram, GameSummary, ListedRoom, Origin, RECEPTION, Rate,
};

/// A guest sends 20, and an owner up to 480 while sending scripts.
const PACKETS_OF_A_CONNECTION: Rate = Rate {
    a_second: 500.0,
    at_once: 100.0,
};

type RouteKey = (ConnectionId, SocketAddr);

#[derive(Default)]
pub struct Directory {
    /// By name. The reception is one of them.
    rooms: BTreeMap<String, Entry>,
    routes: HashMap<RouteKey, Route>,
    connections: HashMap<Origin, u32>,
}

pub struct Entry {
    pub inbox: SyncSender<Datagram>,
    pub deed: Deed,
    pub summary: GameSummary,
    pub stage: Stage,
    routes: Vec<RouteKey>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    /// It is loading its scripts, or its journal. Whoever knocks can wait.
    Starting,
    Open,
    Closing,
}

struct Route {
    inbox: SyncSender<Datagram>,
    packets: Allowance,
}

impl Directory {
    pub fn room(&self, name: &str) -> Option<&Entry> {
        self.rooms.get(name)
    }

    pub fn room_mut(&mut self, name: &str) -> Option<&mut Entry> {
        self.rooms.get_mut(name)
    }

    /// Apart from the reception.
    pub fn room_count(&self) -> usize {
        self.rooms.len() - usize::from(self.rooms.contains_key(RECEPTION))
    }

    /// Where each room that a player has opened was opened from.
    pub fn openers(&self) -> impl Iterator<Item = Origin> {
        self.rooms
            .values()
            .filter_map(|entry| Some(entry.deed.opener.as_ref()?.origin))
    }

    pub fn add(&mut self, deed: Deed, inbox: SyncSender<Datagram>) {
        let entry = Entry {
            inbox,
            deed,
            summary: GameSummary::default(),
            stage: Stage::Starting,
            routes: Vec::new(),
        };
        self.rooms.insert(entry.deed.name.clone(), entry);
    }

    pub fn remove(&mut self, name: &str, now: Instant) {
        self.set_routes(name, Vec::new(), now);
        self.rooms.remove(name);
    }

    pub fn listed_after(&self, name: &str) -> impl Iterator<Item = ListedRoom> {
        let later = self
            .rooms
            .range::<str, _>((Bound::Excluded(name), Bound::Unbounded));
        let listed = later.filter(|(_, it)| it.deed.is_listed && it.stage == Stage::Open);
        listed.map(|(name, entry)| ListedRoom {
            name: name.clone(),
            has_password: !entry.deed.password.is_empty(),
            game: entry.summary.clone(),
        })
    }

    pub fn connections_from(&self, origin: Origin) -> u32 {
        self.connections.get(&origin).copied().unwrap_or(0)
    }

    /// Takes the place of all that the room had.
    pub fn set_routes(&mut self, name: &str, routes: Vec<RouteKey>, now: Instant) {
        let Some(entry) = self.rooms.get_mut(name) else {
            return;
        };
        for gone in entry.routes.iter().filter(|it| !routes.contains(it)) {
            self.routes.remove(gone);
            let origin = Origin::of(gone.1);
            match self.connections.get_mut(&origin) {
                Some(count) if *count > 1 => *count -= 1,
                _ => _ = self.connections.remove(&origin),
            }
        }
        for &new in routes.iter().filter(|it| !entry.routes.contains(it)) {
            let packets = Allowance::full(PACKETS_OF_A_CONNECTION, now);
            self.routes.insert(
                new,
                Route {
                    inbox: entry.inbox.clone(),
                    packets,
                },
            );
            *self.connections.entry(Origin::of(new.1)).or_default() += 1;
        }
        entry.routes = routes;
    }

    pub fn route(&mut self, id: ConnectionId, from: SocketAddr, now: Instant) -> Routing {
        let Some(route) = self.routes.get_mut(&(id, from)) else {
            return Routing::Unknown;
        };
        if route.packets.take_one(now) {
            Routing::To(route.inbox.clone())
        } else {
            Routing::TooMany
        }
    }
}

pub enum Routing {
    To(SyncSender<Datagram>),
    TooMany,
    Unknown,
}
