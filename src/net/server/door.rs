//! The server's one socket, as strangers meet it.
//!
//! The door answers knocks and lists the rooms by itself, and hands a room only the packets of its
//! own connections and the hellos of proven addresses. It never waits for a room, or runs a script.

use std::sync::Arc;
use std::sync::mpsc::SyncSender;
use std::time::Instant;

use super::Shared;
use super::directory::{Routing, Stage};
use crate::net::wire::{
    Allowance, AllowanceByOrigin, Datagram, EXCHANGES_FOR_ONE_ADDRESS, Hello, LONGEST_ROOM_LIST,
    MAX_DATAGRAM, Offer, Origin, PACKET_HEADER, Packet, RECEPTION, Rate, Refusal, RoomList,
    Unreadable,
};

const ROOM_LISTS: Rate = Rate {
    a_second: 500.0,
    at_once: 500.0,
};
/// Of a list, and of each room in it, beyond their words.
const LIST_OVERHEAD: usize = 24;
const LISTED_ROOM_OVERHEAD: usize = 8;

pub struct Door {
    shared: Arc<Shared>,
    hellos: AllowanceByOrigin,
    lists: Allowance,
}

enum Handling {
    Answer(Packet),
    PassTo(SyncSender<Datagram>),
    Ignore,
}

impl Door {
    pub fn new(shared: Arc<Shared>) -> Self {
        Self {
            shared,
            hellos: AllowanceByOrigin::new(EXCHANGES_FOR_ONE_ADDRESS),
            lists: Allowance::full(ROOM_LISTS, Instant::now()),
        }
    }

    pub fn run(mut self) {
        // The extra byte shows that a datagram was too long.
        let mut buffer = [0; MAX_DATAGRAM + 1];
        while !self.shared.has_stopped() {
            // Errors are time-outs, or those of single datagrams.
            if let Ok((length, peer)) = self.shared.socket.recv_from(&mut buffer) {
                let bytes = buffer[..length].to_vec();
                self.take(Datagram { peer, bytes }, Instant::now());
            }
        }
    }

    fn take(&mut self, datagram: Datagram, now: Instant) {
        let answer = match Packet::decode(&datagram.bytes) {
            Ok(packet) => match self.decide(packet, &datagram, now) {
                Handling::Answer(answer) => answer.encode(),
                // A room that is too busy loses it, as the network might have.
                Handling::PassTo(room) => return drop(room.try_send(datagram)),
                Handling::Ignore => None,
            },
            // A bare header is itself an answer.
            Err(Unreadable::OtherVersion) if datagram.bytes.len() > PACKET_HEADER.len() => {
                Some(PACKET_HEADER.to_vec())
            }
            Err(_) => None,
        };
        // The address may be forged, so it never gets more than it sent.
        if let Some(bytes) = answer.filter(|answer| answer.len() <= datagram.bytes.len()) {
            self.shared.send(&Datagram { bytes, ..datagram });
        }
    }

    fn decide(&mut self, packet: Packet, datagram: &Datagram, now: Instant) -> Handling {
        match packet {
            Packet::Sealed(sealed) => {
                match self
                    .shared
                    .directory()
                    .route(sealed.connection, datagram.peer, now)
                {
                    Routing::To(room) => Handling::PassTo(room),
                    Routing::TooMany => Handling::Ignore,
                    Routing::Unknown => Handling::Answer(Packet::Reset(sealed.connection)),
                }
            }
            Packet::Knock { nonce, room, .. } => self.answer_knock(nonce, &room, datagram, now),
            Packet::Hello(hello) => self.take_hello(&hello, datagram, now),
            Packet::AskRooms { nonce, after, .. } if self.lists.take_one(now) => {
                Handling::Answer(Packet::Rooms(self.list_rooms(nonce, &after)))
            }
            _ => Handling::Ignore,
        }
    }

    fn answer_knock(&self, nonce: u64, room: &str, knock: &Datagram, now: Instant) -> Handling {
        let refuse = |why| Handling::Answer(Packet::Refused { nonce, why });
        let directory = self.shared.directory();
        match directory.room(room) {
            // A room that has stopped is not gone, so its guests must not be told that it is.
            _ if self.shared.is_stopping() => Handling::Ignore,
            None if room.is_empty() => refuse(Refusal::IsAServer),
            None if room == RECEPTION => refuse(Refusal::NoOpening),
            None => refuse(Refusal::NoSuchRoom),
            Some(entry) if entry.stage != Stage::Open => Handling::Ignore,
            Some(entry) => Handling::Answer(Packet::Offer(Offer {
                nonce,
                cookie: self.shared.cookies.issue(knock.peer, nonce, now),
                salt: self.shared.salt,
                has_password: !entry.deed.password.is_empty(),
                game: entry.summary.clone(),
            })),
        }
    }

    fn take_hello(&mut self, hello: &Hello, datagram: &Datagram, now: Instant) -> Handling {
        let origin = Origin::of(datagram.peer);
        let is_proven = self.shared.cookies.vouch_for(datagram.peer, hello, now);
        if !is_proven || !self.hellos.take_one(origin, now) {
            return Handling::Ignore;
        }
        let directory = self.shared.directory();
        if directory.connections_from(origin) >= self.shared.config.limits.address.connections {
            let why = Refusal::TooManyFromAddress;
            return Handling::Answer(Packet::Refused {
                nonce: hello.nonce,
                why,
            });
        }
        directory
            .room(&hello.room)
            .map_or(Handling::Ignore, |it| Handling::PassTo(it.inbox.clone()))
    }

    /// As many as fit in one datagram.
    fn list_rooms(&self, nonce: u64, after: &str) -> RoomList {
        let mut list = RoomList {
            nonce,
            rooms: Vec::new(),
            has_more: false,
        };
        let mut size = LIST_OVERHEAD;
        for room in self.shared.directory().listed_after(after) {
            size += room.name.len() + room.game.title.len() + LISTED_ROOM_OVERHEAD;
            if size > LONGEST_ROOM_LIST {
                list.has_more = true;
                break;
            }
            list.rooms.push(room);
        }
        list
    }
}
