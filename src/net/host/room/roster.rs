//! Coming and going: who is let in, which seat they get, and what becomes of it when they leave.
//!
//! An applicant waits from [`Roster::apply`] until `admit_applicants` at a heartbeat. What happens
//! to a seat collects in `take_changes`, for the journal of a match that is on.

use std::mem;
use std::time::Instant;

use super::audit::Offence;
use super::member::{Member, MemberKind};
use super::members::Members;
use super::seats::{RECLAIMABLE_AFTER, SeatSearch, Seats};
use crate::net::feed::Mismatch;
use crate::net::host::contact::{
    Applicant, ConnectionEvent, ConnectionHealth, ConnectionNews, ConnectionTask, GONE_AFTER,
};
use crate::net::message::{Heartbeat, ToGuest, ToRoom, Verdict};
use crate::net::participant::RoomView;
use crate::net::wire::ConnectionId;

const MAX_WATCHERS: usize = 64;
/// More than anybody's keys can cause in the moment that an applicant waits.
const MAX_HELD_MESSAGES: usize = 64;

#[derive(Default)]
pub struct Roster {
    pub seats: Seats,
    pub members: Members,
    applications: Vec<Application>,
    changes: Vec<SeatChange>,
}

struct Application {
    id: ConnectionId,
    applicant: Applicant,
    since: Instant,
    /// What it has said since, which waits for the decision.
    held: Vec<ToRoom>,
}

pub enum SeatChange {
    /// Its player's program has been started again.
    Restarted {
        seat: usize,
        process: u64,
    },
    Vacated {
        seat: usize,
    },
}

/// Whether somebody new can have a seat.
#[derive(Clone, Copy, PartialEq)]
pub enum NewSeats {
    Open,
    Fixed,
}

enum Admission {
    Watch,
    SitAgain(usize),
    SitAnew,
    Undecided,
    Refuse(&'static str),
}

const GAME_IS_FULL: &str = "the game is full; you can still watch it";

impl Roster {
    /// The seat of a connection that is still in the room.
    pub fn seat_of(&self, id: ConnectionId) -> Option<usize> {
        self.members.get(id)?;
        self.seats.of_connection(id)
    }

    /// The connection of a seat, if that is still in the room.
    pub fn connection_of(&self, seat: usize) -> Option<ConnectionId> {
        let id = self.seats.taken()[seat].connection()?;
        self.members.get(id).map(|_| id)
    }

    /// Whether a connection has loaded the match, and so can speak of it.
    pub fn is_loaded(&self, id: ConnectionId) -> bool {
        self.members.get(id).is_some_and(Member::is_loaded)
    }

    pub fn note_health(&mut self, id: ConnectionId, health: ConnectionHealth) {
        if let Some(member) = self.members.get_mut(id) {
            member.set_health(health);
        }
        if let Some(seat) = self.seat_of(id) {
            self.seats.note_heard(seat, health.heard_at);
        }
    }

    pub fn apply(&mut self, id: ConnectionId, applicant: Applicant, now: Instant) {
        self.applications.push(Application {
            id,
            applicant,
            since: now,
            held: Vec::new(),
        });
    }

    /// Keeps a message from somebody who is not in yet. Its feeds could build on no snapshot.
    pub fn hold(&mut self, id: ConnectionId, message: ToRoom) {
        if let Some(application) = self.applications.iter_mut().find(|one| one.id == id)
            && application.held.len() < MAX_HELD_MESSAGES
            && !matches!(message, ToRoom::Feed(_))
        {
            application.held.push(message);
        }
    }

    /// Returns what those who were let in had said meanwhile.
    pub fn admit_applicants(&mut self, new_seats: NewSeats, now: Instant) -> Vec<ConnectionEvent> {
        let mut released = Vec::new();
        for application in mem::take(&mut self.applications) {
            let id = application.id;
            match self.decide(&application, new_seats, now) {
                Admission::Watch => self.members.add(id, MemberKind::Watcher, now),
                Admission::SitAgain(seat) => self.sit_down(&application, seat, now),
                Admission::SitAnew => self.sit_anew(&application, now),
                Admission::Refuse(why) => self.send_away(id, why),
                Admission::Undecided => {
                    self.applications.push(application);
                    continue;
                }
            }
            for message in application.held {
                let news = ConnectionNews::Message(message);
                released.push(ConnectionEvent { id, news });
            }
        }
        released
    }

    fn decide(&self, application: &Application, new_seats: NewSeats, now: Instant) -> Admission {
        if application.applicant.watches {
            if self.members.watchers() >= MAX_WATCHERS {
                return Admission::Refuse("there is no room for more spectators");
            }
            return Admission::Watch;
        }
        let could_fall_silent = now - application.since < 2 * RECLAIMABLE_AFTER;
        match self.seats.find_for(&application.applicant, now) {
            SeatSearch::Found(seat) => Admission::SitAgain(seat),
            SeatSearch::InUse if could_fall_silent => Admission::Undecided,
            _ if new_seats == NewSeats::Open => Admission::SitAnew,
            _ => Admission::Refuse(GAME_IS_FULL),
        }
    }

    fn sit_anew(&mut self, application: &Application, now: Instant) {
        let Some(seat) = self.seats.add_guest(&application.applicant, now) else {
            return self.send_away(application.id, GAME_IS_FULL);
        };
        self.sit_down(application, seat, now);
        self.announce_about(seat, "has joined");
    }

    fn sit_down(&mut self, application: &Application, seat: usize, now: Instant) {
        let Application { id, applicant, .. } = application;
        // The process is still there if it has only changed channels, and must not be told to go.
        if let Some(old) = self.connection_of(seat) {
            self.members.close(old);
        }
        self.members.add(*id, MemberKind::Player, now);
        if self.seats.connect(seat, *id, applicant, now) {
            let process = applicant.process;
            self.changes.push(SeatChange::Restarted { seat, process });
        }
    }

    /// `frame_due` is the frame that a seat's game should be in.
    pub fn set_heartbeats(&mut self, view: &RoomView, frame_due: impl Fn(usize) -> u32) {
        let common = Heartbeat {
            phase: view.phase,
            round: view.played.as_ref().map_or(0, |played| played.log.round),
            ..Heartbeat::default()
        };
        for application in &self.applications {
            let task = ConnectionTask::SetHeartbeat(common);
            self.members.order(application.id, task);
        }
        self.members.set_heartbeats(|member| Heartbeat {
            snapshot: member.snapshot(),
            clock: self.seats.of_connection(member.id()).map_or(0, &frame_due),
            ..common
        });
    }

    /// For a room that is closing: each goes once it has the result.
    pub fn see_members_off(&mut self, verdict: Option<&Verdict>) {
        let members = self.members.all().iter();
        let done = members.filter(|member| member.is_up_to_date(verdict));
        for id in done.map(Member::id).collect::<Vec<_>>() {
            self.send_away(id, "the host has closed the game");
        }
    }

    /// Its seat, if it has one, stays for its player to come back to.
    pub fn disconnect(&mut self, id: ConnectionId) {
        self.applications.retain(|application| application.id != id);
        self.members.close(id);
    }

    pub fn send_away(&mut self, id: ConnectionId, why: &str) {
        self.applications.retain(|application| application.id != id);
        self.members.send_away(id, ToGuest::Closed(why.into()));
    }

    pub fn send_all_away(&mut self, last_message: &ToGuest) {
        let mut ids: Vec<_> = self.members.all().iter().map(Member::id).collect();
        ids.extend(self.applications.drain(..).map(|one| one.id));
        for id in ids {
            self.members.send_away(id, last_message.clone());
        }
    }

    pub fn expel(&mut self, id: ConnectionId, offence: Offence) {
        let seat = self.seat_of(id);
        let why = format!("the host dropped this machine because {offence}");
        self.send_away(id, &why);
        if let Some(seat) = seat {
            self.vacate(seat, &format!("was dropped because {offence}"));
        }
    }

    /// Has a member sent the match afresh, unless that has been tried too often.
    pub fn repair(&mut self, id: ConnectionId, mismatch: Mismatch) {
        if let Some(member) = self.members.get_mut(id)
            && !member.repair()
        {
            self.expel(id, Offence::KeptDiffering(mismatch));
        }
    }

    /// `what_happened` follows the player's name.
    pub fn vacate(&mut self, seat: usize, what_happened: &str) {
        self.seats.vacate(seat);
        self.changes.push(SeatChange::Vacated { seat });
        self.announce_about(seat, what_happened);
    }

    /// Between matches, no seat is kept for anybody.
    pub fn free_abandoned_seats(&mut self, now: Instant) {
        for index in 0..self.seats.taken().len() {
            let seat = &self.seats.taken()[index];
            if seat.is_guest() && seat.silence(now) > GONE_AFTER {
                self.vacate(index, "has gone");
            }
        }
        self.seats.remove_vacated();
        self.changes.clear();
    }

    pub fn announce_about(&mut self, seat: usize, what_happened: &str) {
        let name = self.seats.taken()[seat].name();
        self.members.announce(format!("{name} {what_happened}"));
    }

    pub fn take_changes(&mut self) -> Vec<SeatChange> {
        mem::take(&mut self.changes)
    }
}
