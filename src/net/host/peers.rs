//! The host's connections: what comes in on them, and keeping each one up to date.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use super::{GIVE_UP_ON, Host};
use crate::net::channel::Channel;
use crate::net::cursor::Cursor;
use crate::net::message::{Join, Lobby, Pulse, ToGuest, ToHost};
use crate::net::node::Room;
use crate::net::packet::{Card, Cookie, Packet, Unreadable, bare_header};
use crate::play::Replay;

/// Connections that have not yet said who they are, or are being closed.
const MAX_STRANGERS: usize = 48;
const CLOSING_TIME: Duration = Duration::from_secs(2);
const MAX_REPAIRS: u32 = 3;

#[derive(PartialEq)]
pub enum Role {
    Stranger,
    /// Has asked to come in, at this time.
    Asking(Join, Instant),
    Watcher,
    Player,
    Closing(Instant),
}

/// How much of the match a peer has.
pub struct Following {
    snapshot: u32,
    cursor: Cursor,
    /// It has said that it has loaded the snapshot.
    pub is_loaded: bool,
    has_verdict: bool,
}

pub struct Peer {
    pub channel: Channel,
    address: SocketAddr,
    /// The hello's nonce and the answer to it, for when that was lost.
    welcome: (u64, Vec<u8>),
    pub role: Role,
    pub following: Option<Following>,
    lobby: Option<Lobby>,
    pub repairs: u32,
    needs_repair: bool,
}

impl Peer {
    pub fn is_in(&self) -> bool {
        matches!(self.role, Role::Watcher | Role::Player)
    }

    pub fn close(&mut self, why: &str, now: Instant) {
        if !matches!(self.role, Role::Closing(_)) {
            self.channel.send(&ToGuest::Closed(why.into()));
            self.role = Role::Closing(now);
        }
    }

    pub fn has_left(&self) -> bool {
        matches!(self.role, Role::Closing(_)) && self.channel.backlog() == 0
    }

    pub fn is_up_to_date(&self, room: &Room) -> bool {
        let lacks_verdict = room.verdict.is_some()
            && self
                .following
                .as_ref()
                .is_some_and(|following| !following.has_verdict);
        self.channel.backlog() == 0 && !(self.is_in() && lacks_verdict)
    }

    /// Has the next snapshot replace its tape. False if that has been tried too often.
    pub fn repair(&mut self) -> bool {
        (self.following, self.needs_repair, self.repairs) = (None, true, self.repairs + 1);
        self.repairs <= MAX_REPAIRS
    }
}

impl Host {
    pub(super) fn hear(&mut self, from: SocketAddr, datagram: &[u8], now: Instant) {
        let answer = match Packet::decode(datagram) {
            Ok(Packet::Knock { nonce, .. }) => Some(
                self.door
                    .answer_knock(from, nonce, self.card(), now)
                    .encode(),
            ),
            Ok(Packet::Hello {
                nonce,
                cookie,
                key_share,
            }) => {
                let welcome = self.welcome(from, nonce, cookie, &key_share, now);
                return self
                    .outbox
                    .datagrams
                    .extend(welcome.map(|welcome| (from, welcome)));
            }
            Ok(Packet::Sealed {
                connection,
                counter,
                body,
            }) => {
                match self
                    .peers
                    .iter()
                    .position(|peer| peer.channel.id == connection && peer.address == from)
                {
                    Some(index) => return self.hear_sealed(index, counter, &body, now),
                    None => Some(Packet::Reset { connection }.encode()),
                }
            }
            Err(Unreadable::OtherVersion) if datagram.len() > bare_header().len() => {
                Some(bare_header())
            }
            _ => None,
        };
        // The address may be forged, so it never gets more than it sent.
        self.outbox.datagrams.extend(
            answer
                .filter(|answer| answer.len() <= datagram.len())
                .map(|answer| (from, answer)),
        );
    }

    fn card(&self) -> Card {
        let mut title = self
            .seats
            .first()
            .map_or(String::new(), |seat| format!("{}: ", seat.name))
            + &self.title();
        title.truncate(title.floor_char_boundary(90));
        Card {
            title,
            players: (self.seats.len() as u8, self.wanted_seats as u8),
            has_password: self.door.has_password(),
        }
    }

    fn welcome(
        &mut self,
        from: SocketAddr,
        nonce: u64,
        cookie: Cookie,
        share: &[u8],
        now: Instant,
    ) -> Option<Vec<u8>> {
        if let Some(peer) = self
            .peers
            .iter()
            .find(|peer| peer.address == from && peer.welcome.0 == nonce)
        {
            return (!peer.channel.has_heard()).then(|| peer.welcome.1.clone());
        }
        let (channel, welcome) = self.door.answer_hello(from, nonce, cookie, share, now)?;
        let strangers: Vec<usize> = (0..self.peers.len())
            .filter(|&index| !self.peers[index].is_in())
            .collect();
        if strangers.len() >= MAX_STRANGERS {
            self.peers.remove(strangers[0]);
        }
        let (welcome, role) = ((nonce, welcome.encode()), Role::Stranger);
        self.peers.push(Peer {
            channel,
            address: from,
            welcome,
            role,
            following: None,
            lobby: None,
            repairs: 0,
            needs_repair: false,
        });
        self.peers.last().map(|peer| peer.welcome.1.clone())
    }

    fn hear_sealed(&mut self, index: usize, counter: u32, body: &[u8], now: Instant) {
        self.peers[index].channel.open::<()>(counter, body, now);
        self.read_messages(index, now);
    }

    /// What follows a request to come in waits until that has been decided.
    pub(super) fn read_messages(&mut self, index: usize, now: Instant) {
        while !matches!(self.peers[index].role, Role::Asking(..)) {
            match self.peers[index].channel.receive() {
                Ok(Some(message)) => self.take(index, message, now),
                Ok(None) => break,
                Err(_) => return self.expel(index, "it sent something that makes no sense", now),
            }
        }
    }

    pub(super) fn seat_of(&self, index: usize) -> Option<usize> {
        let peer = &self.peers[index];
        self.seats
            .iter()
            .position(|seat| seat.connection == Some(peer.channel.id) && peer.role == Role::Player)
    }

    fn take(&mut self, index: usize, message: ToHost, now: Instant) {
        let seat = self.seat_of(index);
        let peer = &mut self.peers[index];
        let is_loaded = peer
            .following
            .as_ref()
            .is_some_and(|following| following.is_loaded);
        match (message, seat) {
            (ToHost::Join(join), _) if peer.role == Role::Stranger => {
                peer.role = Role::Asking(join, now)
            }
            (ToHost::Loaded(number), _) => peer
                .following
                .iter_mut()
                .for_each(|following| following.is_loaded |= following.snapshot == number),
            (ToHost::Repair, _) if is_loaded => self.repair(index, now),
            (ToHost::Bye, _) => self.see_off(index, now),
            (ToHost::Ready { is_ready, level }, Some(seat)) => {
                self.set_ready(seat, is_ready, level)
            }
            (ToHost::Pause(is_paused), Some(seat)) => self.set_paused(seat, is_paused, now),
            (ToHost::Feed(feed), Some(seat)) if is_loaded => {
                self.take_feed(index, seat, &feed, now)
            }
            _ => {}
        }
    }

    pub(super) fn repair(&mut self, index: usize, now: Instant) {
        if !self.peers[index].repair() {
            self.expel(
                index,
                "its game keeps coming out differently from the host's",
                now,
            );
        }
    }

    pub(super) fn inform_peers(&mut self, now: Instant) {
        let is_over =
            |peer: &Peer| matches!(peer.role, Role::Closing(since) if now - since > CLOSING_TIME);
        self.peers
            .retain(|peer| !is_over(peer) && peer.channel.silence(now) <= GIVE_UP_ON);
        let mut replay = None;
        for index in 0..self.peers.len() {
            if self.peers[index].is_in() && !self.peers[index].channel.is_backed_up() {
                self.send_lobby(index);
                self.send_match(index, &mut replay);
            }
            let (pulse, peer) = (self.pulse(index), &mut self.peers[index]);
            let datagrams = if peer.channel.has_heard() {
                peer.channel.datagrams(&pulse, now)
            } else {
                Vec::new()
            };
            self.outbox.datagrams.extend(
                datagrams
                    .into_iter()
                    .map(|datagram| (peer.address, datagram)),
            );
        }
        self.room.ping = self
            .peers
            .iter()
            .filter(|peer| peer.role == Role::Player)
            .filter_map(|peer| peer.channel.ping)
            .max();
    }

    fn send_lobby(&mut self, index: usize) {
        let (lobby, peer) = (self.lobby(self.seat_of(index)), &mut self.peers[index]);
        if peer.lobby.as_ref() != Some(&lobby) {
            peer.channel.send(&ToGuest::Lobby(lobby.clone()));
            peer.lobby = Some(lobby);
        }
    }

    /// `replay` is made once for all who need a snapshot in this beat.
    fn send_match(&mut self, index: usize, replay: &mut Option<crate::error::Result<Vec<u8>>>) {
        let is_on = self.bout.is_some();
        let seat = self.seat_of(index).and_then(|seat| self.seats[seat].place);
        let (Some(played), peer) = (&self.room.played, &mut self.peers[index]) else {
            return;
        };
        if peer.following.is_none() && (is_on || peer.needs_repair || seat.is_some()) {
            self.snapshots += 1;
            let replay = replay
                .get_or_insert_with(|| Replay::of(played, true).to_bytes())
                .clone();
            let replay = match replay {
                Ok(replay) => replay,
                Err(error) => return peer.channel.send(&ToGuest::Closed(error.to_string())),
            };
            peer.channel.send(&ToGuest::Snapshot {
                number: self.snapshots,
                replay,
                seat,
                is_repair: std::mem::take(&mut peer.needs_repair),
            });
            peer.following = Some(Following {
                snapshot: self.snapshots,
                cursor: Cursor::at_end(played),
                is_loaded: false,
                has_verdict: false,
            });
        }
        let Some(following) = peer
            .following
            .as_mut()
            .filter(|following| !following.has_verdict)
        else {
            return;
        };
        let (feeds, rulings) = (
            following.cursor.feeds(played, seat),
            following.cursor.rulings(played),
        );
        if !feeds.is_empty() || !rulings.is_empty() {
            peer.channel.send(&ToGuest::Update { feeds, rulings });
        }
        if let Some(verdict) = &self.room.verdict {
            peer.channel.send(&ToGuest::Verdict(verdict.clone()));
            following.has_verdict = true;
        }
    }

    fn pulse(&self, index: usize) -> Pulse {
        Pulse {
            phase: self.room.phase,
            snapshot: self.peers[index]
                .following
                .as_ref()
                .map_or(0, |following| following.snapshot),
            round: self
                .room
                .played
                .as_ref()
                .map_or(0, |played| played.log.round),
            clock: self.seat_of(index).map_or(0, |seat| self.clock_of(seat)),
        }
    }
}
