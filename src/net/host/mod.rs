//! The host: the source of truth. It plays every tape itself, and believes nothing else.
//!
//! A [`Host`] only wires three parts together. The `endpoint` turns datagrams into events about
//! connections. The `room` takes those, runs the lobby and the match, and gives orders for the
//! endpoint and entries for the `journal`. The plain data between them is in `contact`.

pub(super) mod contact;
mod endpoint;
mod journal;
mod pace;
mod room;

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use contact::ConnectionTask;
pub(super) use endpoint::Endpoint;
use journal::Journal;
pub use journal::{JournalChange, OpenedAs};
use pace::Pace;
use room::Room;
pub use room::{
    AutoStart, BotThinking, Interrupted, Occupancy, Owner, Resuming, RoomPolicy, RoomSettings,
};

use super::message::{Arrangement, Request, RoomPhase};
use super::participant::{Outbox, Participant, RoomView};
use super::wire::{
    ConnectionId, Cookies, Datagram, GameSummary, HeartbeatTimer, LONGEST_REST, Salt,
};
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
    pace: Pace,
    passed_on_at: Instant,
}

impl Host {
    pub fn new(settings: HostSettings, now: Instant) -> Result<Self> {
        Self::with(settings, Cookies::new(now), Pace::STEADY, now)
    }

    /// One of a server's rooms, for which the door answers the knocks.
    pub fn behind_door(settings: HostSettings, cookies: Cookies, now: Instant) -> Result<Self> {
        Self::with(settings, cookies, Pace::PROMPT, now)
    }

    fn with(settings: HostSettings, cookies: Cookies, pace: Pace, now: Instant) -> Result<Self> {
        Ok(Self {
            endpoint: Endpoint::new(&settings.password, settings.salt, cookies, now),
            pace,
            passed_on_at: now,
            room: Room::new(settings.room, now)?,
            journal: Journal::default(),
            timer: HeartbeatTimer::every(pace.heartbeat, now),
        })
    }

    /// What it would go on with, in an earlier run's journal.
    pub fn would_resume(&self, journal: &[u8], resuming: Resuming) -> Option<Interrupted> {
        let recovered = Journal::default().recover(journal).ok()?;
        self.room.would_resume(&recovered, resuming)
    }

    /// What the room in a journal was last arranged as.
    pub fn arrangement_in(journal: &[u8]) -> Result<Arrangement> {
        journal::arrangement_in(journal)
    }

    /// Goes on with the room in an earlier run's journal.
    pub fn resume(&mut self, file: &[u8], now: Instant) -> Result<()> {
        let mut journal = Journal::default();
        self.room.resume(journal.recover(file)?, now)?;
        self.journal = journal;
        Ok(())
    }

    pub fn summary(&self) -> GameSummary {
        self.room.summary()
    }

    pub fn occupancy(&self, now: Instant) -> Occupancy {
        self.room.occupancy(now)
    }

    /// For good, even in mid-match.
    pub fn close(&mut self, why: &str) {
        self.room.close(why);
    }

    /// To be gone on with from the journal.
    pub fn stop(&mut self) {
        self.room.stop();
    }

    /// Every connection, if that has changed.
    pub fn take_routes(&mut self) -> Option<Vec<(ConnectionId, SocketAddr)>> {
        self.endpoint.take_routes()
    }

    fn next_passing_on(&self) -> Option<Instant> {
        Some(
            self.passed_on_at
                + self
                    .pace
                    .between_passes(self.room.players_awaiting_tape()?)?,
        )
    }

    fn pass_events_to_room(&mut self, now: Instant) {
        for event in self.endpoint.take_events() {
            self.room.handle(event, now);
        }
    }

    fn heartbeat(&mut self, now: Instant) {
        self.endpoint.review_connections(now);
        self.pass_events_to_room(now);
        self.room.heartbeat(now);
        let is_running = self.room.view().phase == RoomPhase::Running;
        let may_rest = is_running && self.pace.is_sparing;
        self.send_output(
            if may_rest {
                LONGEST_REST
            } else {
                Duration::ZERO
            },
            now,
        );
    }

    /// The endpoint transmits only here, once the room has made its entries for all that it got.
    fn send_output(&mut self, spacing: Duration, now: Instant) {
        self.passed_on_at = now;
        let output = self.room.take_output();
        for entry in &output.journal {
            self.journal.write(entry);
        }
        for mut order in output.orders {
            if let ConnectionTask::SetHeartbeat(heartbeat) = &mut order.task {
                heartbeat.is_sparing = self.pace.is_sparing;
            }
            self.endpoint.carry_out(order, now);
        }
        self.endpoint.transmit(spacing, now);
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
    /// The room hears of it at the next `tick`.
    fn receive(&mut self, datagram: &Datagram, now: Instant) {
        self.endpoint.receive(datagram, || self.room.summary(), now);
    }

    fn tick(&mut self, now: Instant, steer: &mut dyn FnMut(&mut Game)) {
        self.pass_events_to_room(now);
        self.room.run_frames(now, steer);
        if self.timer.fire(now) {
            self.heartbeat(now);
        } else if self.next_passing_on().is_some_and(|due| due <= now) {
            self.room.pass_tape_on();
            self.send_output(Duration::MAX, now);
        }
    }

    fn request(&mut self, request: Request, now: Instant) {
        if request == Request::Leave {
            self.timer.hasten(now);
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
        let heartbeat = self.timer.wake_at() + self.pace.heartbeat_slack;
        let sooner = [self.room.next_frame_at(), self.next_passing_on()];
        sooner.into_iter().flatten().fold(heartbeat, Instant::min)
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
