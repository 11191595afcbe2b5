//! The host: the source of truth. It plays every tape itself, and believes nothing else.
//!
//! A [`Host`] only wires three parts together. The `endpoint` turns datagrams into events about
//! connections. The `room` takes those, runs the lobby and the match, and gives orders for the
//! endpoint and entries for the `journal`. The plain data between them is in `contact`.

mod contact;
mod endpoint;
mod journal;
mod room;

use std::time::Instant;

use endpoint::Endpoint;
use journal::Journal;
pub use journal::JournalChange;
use room::Room;
pub use room::{AutoStart, BotThinking, Interrupted, Owner, Resuming, RoomPolicy, RoomSettings};

use super::message::Request;
use super::participant::{Outbox, Participant, RoomView};
use super::wire::{Datagram, HeartbeatTimer, Salt};
use crate::error::Result;
use crate::play::Game;

pub struct HostSettings {
    pub room: RoomSettings,
    pub password: String,
    pub salt: Salt,
}

pub struct Host {
    endpoint: Endpoint,
    room: Room,
    journal: Journal,
    timer: HeartbeatTimer,
}

impl Host {
    pub fn new(settings: HostSettings, now: Instant) -> Result<Self> {
        Ok(Self {
            endpoint: Endpoint::new(&settings.password, settings.salt, now),
            room: Room::new(settings.room, now)?,
            journal: Journal::default(),
            timer: HeartbeatTimer::due_at(now),
        })
    }

    /// What it would go on with, in an earlier run's journal.
    pub fn would_resume(&self, journal: &[u8], resuming: Resuming) -> Option<Interrupted> {
        let recovered = Journal::default().recover(journal).ok()?;
        self.room.would_resume(&recovered, resuming)
    }

    /// Goes on with the room in an earlier run's journal.
    pub fn resume(&mut self, file: &[u8], now: Instant) -> Result<()> {
        let mut journal = Journal::default();
        self.room.resume(journal.recover(file)?, now)?;
        self.journal = journal;
        Ok(())
    }

    fn pass_events_to_room(&mut self, now: Instant) {
        for event in self.endpoint.take_events() {
            self.room.handle(event, now);
        }
    }

    /// The endpoint transmits only here, once the room has made its entries for all that it got.
    fn heartbeat(&mut self, now: Instant) {
        self.endpoint.review_connections(now);
        self.pass_events_to_room(now);
        self.room.heartbeat(now);
        let output = self.room.take_output();
        for entry in &output.journal {
            self.journal.write(entry);
        }
        for order in output.orders {
            self.endpoint.carry_out(order, now);
        }
        self.endpoint.transmit(now);
    }
}

#[cfg(any(test, feature = "internals"))]
impl Host {
    /// Says this to every guest, as a host that means harm might.
    pub(super) fn send_raw(&mut self, message: &super::message::ToGuest) {
        self.endpoint.send_to_all(message);
    }

    #[cfg(test)]
    pub(super) fn connections(&self) -> usize {
        self.endpoint.connections()
    }
}

impl Participant for Host {
    fn receive(&mut self, datagram: &Datagram, now: Instant) {
        self.endpoint.receive(datagram, || self.room.summary(), now);
        self.pass_events_to_room(now);
    }

    fn tick(&mut self, now: Instant, steer: &mut dyn FnMut(&mut Game)) {
        self.room.run_frames(now, steer);
        if self.timer.fire(now) {
            self.heartbeat(now);
        }
    }

    fn request(&mut self, request: Request, now: Instant) {
        if request == Request::Leave {
            self.timer = HeartbeatTimer::due_at(now);
        }
        self.room.request(request, now);
    }

    fn take_outbox(&mut self) -> Outbox {
        Outbox {
            journal: self.journal.take_change(),
            datagrams: self.endpoint.take_datagrams(),
        }
    }

    fn wake_at(&self) -> Instant {
        let heartbeat = self.timer.wake_at();
        let frame = self.room.next_frame_at();
        frame.map_or(heartbeat, |frame| frame.min(heartbeat))
    }

    fn has_said_goodbye(&self, now: Instant) -> bool {
        if self.room.is_stopping() {
            return self.endpoint.is_everything_delivered(now);
        }
        self.endpoint.has_everybody_left(now)
    }

    fn view(&self) -> &RoomView {
        self.room.view()
    }

    fn view_mut(&mut self) -> &mut RoomView {
        self.room.view_mut()
    }

    fn as_host(&mut self) -> Option<&mut Host> {
        Some(self)
    }
}
