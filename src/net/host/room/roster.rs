//! Coming and going: who is let in, as whom, and what is said when they leave.
//!
//! An applicant waits from [`Roster::apply`] until `admit_applicants` at a heartbeat.

use std::mem;
use std::time::Instant;

use super::audit::Offence;
use super::company::{Company, Departure, Person, RECLAIMABLE_AFTER, Search};
use super::member::Member;
use super::members::Members;
use crate::net::feed::Mismatch;
use crate::net::host::contact::{
    Applicant, ConnectionEvent, ConnectionHealth, ConnectionNews, ConnectionTask, GONE_AFTER,
};
use crate::net::host::journal::Holder;
use crate::net::message::{Heartbeat, ToGuest, ToRoom, Verdict};
use crate::net::participant::RoomView;
use crate::net::wire::ConnectionId;

/// More than anybody's keys can cause in the moment that an applicant waits.
const MAX_HELD_MESSAGES: usize = 64;
pub const BANNED: &str = "the owner has banned you from this room";
const FORFEITED: &str = "You were away for too long, and have forfeited. You may watch";

#[derive(Default)]
pub struct Roster {
    pub company: Company,
    pub members: Members,
    applications: Vec<Application>,
    /// The seats whose players' programs have been started again, since `take_restarts`.
    restarts: Vec<usize>,
}

struct Application {
    id: ConnectionId,
    applicant: Applicant,
    since: Instant,
    /// What it has said since, which waits for the decision.
    held: Vec<ToRoom>,
}

impl Roster {
    /// The person of a connection that is still in the room.
    pub fn person_of(&self, id: ConnectionId) -> Option<usize> {
        self.members.get(id)?;
        self.company.of_connection(id)
    }

    pub fn seat_of(&self, id: ConnectionId) -> Option<usize> {
        self.person_of(id)
            .filter(|&it| it < self.company.seats().len())
    }

    /// A person's connection, if that is still in the room.
    pub fn member_of(&self, person: usize) -> Option<&Member> {
        self.members.get(self.company.people()[person].connection?)
    }

    pub fn note_health(&mut self, id: ConnectionId, health: ConnectionHealth) {
        if let Some(member) = self.members.get_mut(id) {
            member.set_health(health);
        }
        if let Some(person) = self.person_of(id) {
            self.company.note_heard(person, health.heard_at);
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

    pub fn has_applicants(&self) -> bool {
        !self.applications.is_empty()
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
    pub fn admit_applicants(&mut self, most_people: usize, now: Instant) -> Vec<ConnectionEvent> {
        let mut released = Vec::new();
        for application in mem::take(&mut self.applications) {
            let Application {
                id,
                ref applicant,
                since,
                ..
            } = application;
            match self.company.find(applicant, now) {
                Search::Found(person) => self.take_back(person, id, applicant, now),
                // The other process may be about to fall silent.
                Search::InUse if now - since < 2 * RECLAIMABLE_AFTER => {
                    self.applications.push(application);
                    continue;
                }
                _ if self.company.is_banned(&applicant.identity) => self.send_away(id, BANNED),
                _ if self.company.humans() >= most_people => {
                    self.send_away(
                        id,
                        &format!("the room is full: it holds {most_people} people"),
                    );
                }
                _ => self.take_in(id, applicant, now),
            }
            for message in application.held {
                let news = ConnectionNews::Message(message);
                released.push(ConnectionEvent { id, news });
            }
        }
        released
    }

    fn take_in(&mut self, id: ConnectionId, applicant: &Applicant, now: Instant) {
        let holder = Holder::Guest(applicant.identity);
        let person = self
            .company
            .add(&applicant.name, holder, applicant.watches, now);
        self.connect(person, id, now);
        if applicant.watches {
            self.log_about(person, "has come to watch");
        } else {
            self.announce_about(person, "has joined");
        }
    }

    fn take_back(&mut self, index: usize, id: ConnectionId, applicant: &Applicant, now: Instant) {
        // The process is still there if it has only changed channels, and must not be told to go.
        if let Some(old) = self.member_of(index).map(Member::id) {
            self.members.close(old);
        }
        let person = self.company.person_mut(index);
        let known_process = person.identity().map(|identity| identity.process);
        person.record.holder = Holder::Guest(applicant.identity);
        person.record.only_watches = applicant.watches;
        if known_process != Some(applicant.identity.process) && index < self.company.seats().len() {
            self.restarts.push(index);
        }
        self.connect(index, id, now);
    }

    fn connect(&mut self, index: usize, id: ConnectionId, now: Instant) {
        self.members.add(id, now);
        let person = self.company.person_mut(index);
        person.connection = Some(id);
        person.heard_at = now;
        person.is_typing = false;
        if self.company.has_forfeited(index) {
            self.tell(index, FORFEITED);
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
        let company = &self.company;
        let seat_of = |id| {
            company
                .of_connection(id)
                .filter(|&it| it < company.seats().len())
        };
        self.members.set_heartbeats(|member| Heartbeat {
            snapshot: member.snapshot(),
            clock: seat_of(member.id()).map_or(0, &frame_due),
            ..common
        });
    }

    /// Whether all who played, and are still in the room, have heard how it came out.
    pub fn have_players_got(&self, verdict: Option<&Verdict>) -> bool {
        let has_got = |person: &Person| {
            let member = person.connection.and_then(|id| self.members.get(id));
            member.is_some_and(|member| member.snapshot().is_some() && member.has_got(verdict))
        };
        let people = self.company.people().iter();
        let mut players = people.filter(|it| it.is_guest() && it.record.game.is_some());
        verdict.is_none() || players.all(has_got)
    }

    /// For a room that is closing: each goes once it has the result.
    pub fn see_members_off(&mut self, verdict: Option<&Verdict>, why: &str) {
        let done = self
            .members
            .all()
            .iter()
            .filter(|member| member.has_got(verdict));
        for id in Vec::from_iter(done.map(Member::id)) {
            self.send_away(id, why);
        }
    }

    /// Its person stays, to be come back to.
    pub fn disconnect(&mut self, id: ConnectionId) {
        self.applications.retain(|application| application.id != id);
        self.members.close(id);
    }

    pub fn send_away(&mut self, id: ConnectionId, why: &str) {
        self.applications.retain(|application| application.id != id);
        self.members.send_away(id, why);
    }

    pub fn expel(&mut self, id: ConnectionId, offence: Offence) {
        let person = self.person_of(id);
        self.send_away(
            id,
            &format!("the host dropped this machine because {offence}"),
        );
        if let Some(person) = person {
            self.let_go(
                person,
                Departure::ForGood,
                &format!("was dropped because {offence}"),
            );
        }
    }

    /// `why` is for the person, and `what_happened` follows their name.
    pub fn remove(&mut self, person: usize, why: &str, what_happened: &str) {
        if let Some(id) = self.member_of(person).map(Member::id) {
            self.send_away(id, why);
        }
        self.announce_about(person, what_happened);
        self.company.let_go(person, Departure::ForGood);
    }

    /// Has a member sent the match afresh, unless that has been tried too often.
    pub fn repair(&mut self, id: ConnectionId, mismatch: Mismatch) {
        if let Some(member) = self.members.get_mut(id)
            && !member.repair()
        {
            self.expel(id, Offence::KeptDiffering(mismatch));
        }
    }

    /// `what_happened` follows the name. Spectators come and go without a word.
    pub fn let_go(&mut self, person: usize, departure: Departure, what_happened: &str) {
        if let Some(id) = self.member_of(person).map(Member::id) {
            self.members.close(id);
        }
        if self.company.people()[person].wants_to_play() && !self.company.has_forfeited(person) {
            self.announce_about(person, what_happened);
        } else if !self.company.people()[person].wants_to_play() {
            self.log_about(person, what_happened);
        }
        self.company.let_go(person, departure);
    }

    /// The player stays in the room, and watches.
    pub fn forfeit(&mut self, seat: usize, what_happened: &str, now: Instant) {
        self.announce_about(seat, what_happened);
        self.tell(seat, FORFEITED);
        let connection = self.company.people()[seat].connection;
        if let Some(member) = connection.and_then(|id| self.members.get_mut(id)) {
            member.forget_match();
        }
        self.company.forfeit(seat, now);
    }

    /// Only in a match is a seat kept for somebody who has gone silent.
    pub fn forget_the_absent(&mut self, is_match_on: bool, now: Instant) {
        let kept = if is_match_on {
            self.company.seats().len()
        } else {
            0
        };
        for person in kept..self.company.people().len() {
            if self.company.people()[person].silence(now) > GONE_AFTER {
                self.let_go(person, Departure::MayReturn, "has gone");
            }
        }
        self.company.remove_leavers(is_match_on);
    }

    pub fn announce_about(&mut self, person: usize, what_happened: &str) {
        let name = self.company.people()[person].name();
        self.members.announce(format!("{name} {what_happened}"));
    }

    /// Only where nobody plays at the host's machine, so that its notices are a log.
    fn log_about(&mut self, person: usize, what_happened: &str) {
        let person = &self.company.people()[person];
        if self.company.host().is_none() && !person.has_left() {
            self.members
                .tell_host(format!("{} {what_happened}", person.name()));
        }
    }

    /// Says something to one person only.
    pub fn tell(&mut self, person: usize, notice: &str) {
        let person = &self.company.people()[person];
        if person.is_host() {
            self.members.tell_host(notice.into());
        } else if let Some(member) = person.connection.and_then(|id| self.members.get_mut(id)) {
            member.mention(ToGuest::Notice(notice.into()));
        }
    }

    pub fn take_restarts(&mut self) -> Vec<usize> {
        mem::take(&mut self.restarts)
    }
}
