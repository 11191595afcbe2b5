//! The host: the source of truth. It plays every tape itself, and believes nothing else that a guest says.

mod audit;
mod bout;
mod journal;
mod peers;
mod seating;

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use bout::Bout;
use peers::Peer;
use seating::{Holder, Seat};

use super::channel::beat_after;
use super::handshake::Door;
use super::message::ToGuest;
use super::node::{Node, Outbox, Room, Wish};
use crate::error::{Error, Result};
use crate::play::{Game, Match, Metronome, Plan};

/// A peer that has not acknowledged something for this long is not waited for.
const GIVE_UP_ON: Duration = Duration::from_secs(5);

pub struct Hosting {
    pub plan: Plan,
    pub seats: usize,
    /// The host's own name, if it plays.
    pub name: Option<String>,
    pub password: String,
    /// The same each time that this host is started.
    pub salt: [u8; 16],
    /// Bots think on other threads.
    pub is_real_time: bool,
}

pub struct Host {
    plan: Plan,
    /// The mode and rule set that the host was started with, which the lobby may have changed since.
    opened_as: [String; 2],
    wanted_seats: usize,
    is_real_time: bool,
    door: Door,
    peers: Vec<Peer>,
    seats: Vec<Seat>,
    bout: Option<Bout>,
    snapshots: u32,
    is_leaving: bool,
    metronome: Metronome,
    next_beat: Instant,
    room: Room,
    outbox: Outbox,
}

impl Host {
    pub fn new(hosting: Hosting, now: Instant) -> Result<Self> {
        let mut host = Self {
            opened_as: [
                hosting.plan.setup.mode.clone(),
                hosting.plan.setup.rules.clone(),
            ],
            wanted_seats: hosting.seats,
            is_real_time: hosting.is_real_time,
            door: Door::new(&hosting.password, hosting.salt, now),
            peers: Vec::new(),
            seats: hosting
                .name
                .iter()
                .map(|name| Seat::new(name, Holder::Host, now))
                .collect(),
            bout: None,
            snapshots: 0,
            is_leaving: false,
            metronome: Metronome::start(now),
            next_beat: now,
            room: Room::default(),
            outbox: Outbox::default(),
            plan: hosting.plan.clone(),
        };
        host.set_plan(hosting.plan, hosting.seats).map(|()| host)
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn seats(&self) -> usize {
        self.wanted_seats
    }

    /// Changes what is to be played, after which everybody has to say ready again.
    pub fn set_plan(&mut self, plan: Plan, seats: usize) -> Result<()> {
        let (mode, crate::script::Players { fewest, most }) =
            (&plan.setup.mode, plan.pairing.mode.players);
        if !plan.pairing.mode.is_battle() {
            return Err(Error::usage(format!(
                "mode '{mode}' is for one player; a match needs a battle mode"
            )));
        }
        if !(fewest..=most).contains(&seats) || seats < self.seats.len() {
            return Err(Error::usage(format!(
                "mode '{mode}' takes {} to {most} players, not {seats}",
                fewest.max(self.seats.len())
            )));
        }
        // A mode that cannot even start is the host's to fix, before anybody waits for it.
        Match::filled(&plan.setup, seats)?;
        if plan.setup != self.plan.setup {
            self.seats.iter_mut().for_each(|seat| seat.is_ready = false);
        }
        (self.plan, self.wanted_seats) = (plan, seats);
        Ok(())
    }

    #[cfg(test)]
    pub(super) fn connections(&self) -> usize {
        self.peers.len()
    }

    /// Tells everybody, the host's own player included.
    fn announce(&mut self, notice: &str) {
        self.room.tell(notice);
        self.broadcast(&ToGuest::Notice(notice.into()));
    }

    pub(super) fn broadcast(&mut self, message: &ToGuest) {
        self.peers
            .iter_mut()
            .filter(|peer| peer.is_in())
            .for_each(|peer| peer.channel.send(message));
    }

    fn own_seat(&self) -> Option<usize> {
        self.seats
            .iter()
            .position(|seat| seat.holder == Holder::Host)
    }

    fn beat(&mut self, now: Instant) {
        self.admit_newcomers(now);
        if self.bout.is_some() {
            self.conduct(now);
        } else if self.is_leaving {
            let has_result = |peer: &&mut Peer| peer.is_up_to_date(&self.room);
            self.peers
                .iter_mut()
                .filter(has_result)
                .for_each(|peer| peer.close("the host has closed the game", now));
        } else {
            self.tend_lobby(now);
        }
        self.room.lobby = Some(self.lobby(self.own_seat()));
        self.inform_peers(now);
    }
}

impl Node for Host {
    fn receive(&mut self, from: SocketAddr, datagram: &[u8], now: Instant) {
        self.hear(from, datagram, now);
    }

    fn tick(&mut self, now: Instant, steer: &mut dyn FnMut(&mut Game)) {
        self.run_frames(now, steer);
        if now >= self.next_beat {
            self.next_beat = beat_after(self.next_beat, now);
            self.beat(now);
        }
    }

    fn wish(&mut self, wish: Wish, now: Instant) {
        match (wish, self.own_seat()) {
            (Wish::Ready { is_ready, level }, Some(seat)) => self.set_ready(seat, is_ready, level),
            (Wish::Pause(is_paused), Some(seat)) => self.set_paused(seat, is_paused, now),
            (Wish::Leave, _) if self.bout.is_none() => {
                (self.is_leaving, self.next_beat) = (true, now)
            }
            _ => {}
        }
    }

    fn wake_at(&self) -> Instant {
        // Without a player of its own, nobody sees frames that are run a few at a time.
        if self.bout.is_some() && self.own_seat().is_some() {
            self.metronome.wake_at().min(self.next_beat)
        } else {
            self.next_beat
        }
    }

    fn is_heard(&self, now: Instant) -> bool {
        self.bout.is_some()
            || self
                .peers
                .iter()
                .all(|peer| peer.has_left() || peer.channel.silence(now) > GIVE_UP_ON)
    }

    fn room(&self) -> &Room {
        &self.room
    }

    fn room_mut(&mut self) -> &mut Room {
        &mut self.room
    }

    fn take_outbox(&mut self) -> Outbox {
        std::mem::take(&mut self.outbox)
    }

    fn as_host(&mut self) -> Option<&mut Host> {
        Some(self)
    }
}
