//! A room: its rules, its people, and one match after another.
//!
//! It knows connections only as ids, and has no keys, sockets, files or clock of its own. Give
//! [`Room::handle`] each event from the endpoint, call `run_frames` on waking and `heartbeat` when
//! one is due, and then carry out `take_output`: the journal first.
//!
//! `rules` is what is played, and `roster` who is there (the `company`, connected as `members`).
//! `live` conducts the match that is on, with its `clock`, and an `audit` and the `attendance` of
//! each guest. The room's own work is in `requests`, `owner`, `course` and `minutes`.

mod attendance;
mod audit;
mod bots;
mod clock;
mod company;
mod course;
mod live;
mod lobby;
mod member;
mod members;
mod minutes;
mod owner;
mod policy;
mod requests;
mod roster;
mod rules;
#[cfg(test)]
mod tests;

use std::mem;
use std::time::{Duration, Instant};

pub use bots::BotThinking;
use live::LiveMatch;
use lobby::Edition;
use minutes::Minutes;
pub use minutes::{Interrupted, Resuming};
pub use policy::{AutoStart, Owner, RoomPolicy};
use roster::Roster;
use rules::RoomRules;

use super::contact::ConnectionOrder;
use super::journal::{Holder, JournalEntry, OpenedAs};
use crate::error::Result;
use crate::net::message::{Arrangement, ToGuest};
use crate::net::participant::RoomView;
use crate::net::wire::GameSummary;
use crate::play::Game;

/// In bytes. It keeps the answer to a knock shorter than the knock.
const LONGEST_SUMMARY_TITLE: usize = 90;

pub struct RoomSettings {
    pub arrangement: Arrangement,
    pub owner: Owner,
    pub policy: RoomPolicy,
}

pub struct RoomOutput {
    /// To be written down before any of the orders is carried out.
    pub journal: Vec<JournalEntry>,
    pub orders: Vec<ConnectionOrder>,
}

pub struct Room {
    rules: RoomRules,
    policy: RoomPolicy,
    is_owned: bool,
    roster: Roster,
    /// Conducts the match in `view`, while that is on.
    live: Option<LiveMatch>,
    view: RoomView,
    lobby: Edition,
    minutes: Minutes,
    /// When the match starts without those who are not ready.
    starts_at: Option<Instant>,
    /// When anybody was last in it.
    occupied_at: Instant,
    /// When a match was last on, or anybody asked for anything.
    active_at: Instant,
    /// A guest has sent more than the other players have been passed.
    has_fresh_tape: bool,
    ending: Option<Ending>,
}

/// For whoever decides how long a room is kept.
pub struct Occupancy {
    /// Everybody has said goodbye, and nobody is expected back.
    pub is_deserted: bool,
    pub empty_for: Duration,
    pub idle_for: Duration,
}

enum Ending {
    /// For good, with this word to the guests.
    Closing(String),
    /// The journal is kept, for the next run to go on with.
    Stopping,
}

impl Room {
    pub fn new(settings: RoomSettings, now: Instant) -> Result<Self> {
        let RoomSettings {
            arrangement,
            owner,
            policy,
        } = settings;
        let mut roster = Roster::default();
        match &owner {
            Owner::Nobody => {}
            Owner::Guest(claim) => roster.company.await_owner(*claim),
            Owner::Host(name) => {
                let host = roster.company.add(name, Holder::Host, false, now);
                roster.company.hand_over(host);
            }
        }
        let mut room = Self {
            minutes: Minutes::new(OpenedAs::of(&arrangement), now),
            rules: RoomRules::new(arrangement, policy.most_bots)?,
            policy,
            is_owned: !matches!(owner, Owner::Nobody),
            roster,
            live: None,
            view: RoomView::default(),
            lobby: Edition::default(),
            starts_at: None,
            occupied_at: now,
            active_at: now,
            has_fresh_tape: false,
            ending: None,
        };
        room.roster
            .company
            .fill_seats(room.rules.arrangement(), now);
        room.brief_owner();
        room.publish_lobby(now);
        Ok(room)
    }

    pub fn view(&self) -> &RoomView {
        &self.view
    }

    pub fn view_mut(&mut self) -> &mut RoomView {
        &mut self.view
    }

    pub fn is_match_on(&self) -> bool {
        self.live.is_some()
    }

    pub fn summary(&self) -> GameSummary {
        let company = &self.roster.company;
        let mut title = match company.owner() {
            Some(owner) => format!("{}: {}", company.people()[owner].name(), self.rules.title()),
            None => self.rules.title(),
        };
        title.truncate(title.floor_char_boundary(LONGEST_SUMMARY_TITLE));
        GameSummary {
            title,
            players: company.players().count() as u8,
            seats: self.rules.arrangement().seats as u8,
            is_playing: self.is_match_on(),
        }
    }

    pub fn occupancy(&self, now: Instant) -> Occupancy {
        let company = &self.roster.company;
        Occupancy {
            is_deserted: company.humans() == 0
                && !company.is_owner_awaited()
                && !self.roster.has_applicants(),
            empty_for: now - self.occupied_at,
            idle_for: now - self.active_at,
        }
    }

    /// Sends everybody away, each once they have the last result. A match that is on is dropped.
    pub fn close(&mut self, why: &str) {
        if self.live.take().is_some() {
            self.view.played = None;
        }
        self.minutes.close();
        self.ending = Some(Ending::Closing(why.into()));
    }

    /// Tells everybody that the host is going, and stands still from then on.
    pub fn stop(&mut self) {
        if self.ending.is_none() {
            self.roster.members.send_to_all(&ToGuest::Stopping);
            self.ending = Some(Ending::Stopping);
        }
    }

    pub fn is_stopping(&self) -> bool {
        matches!(self.ending, Some(Ending::Stopping))
    }

    /// When to call `run_frames`, if sooner than at each heartbeat. Without a player at this
    /// machine, nobody sees frames that are run a few at a time.
    pub fn next_frame_at(&self) -> Option<Instant> {
        self.view.seat.filter(|_| self.ending.is_none())?;
        self.live.as_ref().map(LiveMatch::next_frame_at)
    }

    pub fn run_frames(&mut self, now: Instant, steer: &mut dyn FnMut(&mut Game)) {
        if let (Some(live), Some(played), None) =
            (&mut self.live, &mut self.view.played, &self.ending)
        {
            live.run_frames(played, self.roster.company.seats(), now, steer);
            self.view.phase = live.phase();
        }
    }

    pub fn heartbeat(&mut self, now: Instant) {
        self.has_fresh_tape = false;
        if self.is_stopping() {
            return;
        }
        for event in self.roster.admit_applicants(self.policy.most_people, now) {
            self.handle(event, now);
        }
        if let Some(Ending::Closing(why)) = &self.ending {
            self.roster.see_members_off(self.view.verdict.as_ref(), why);
        } else {
            self.roster.forget_the_absent(self.is_match_on(), now);
            self.tend_ownership(now);
            self.tend_match(now);
            self.tend_lobby(now);
        }
        self.publish_lobby(now);
        self.keep_minutes(now);
        self.inform_everybody();
    }

    /// How many players there are, if one of them has sent tape that the others have yet to get.
    pub fn players_awaiting_tape(&self) -> Option<usize> {
        self.has_fresh_tape
            .then_some(self.roster.company.seats().len())
    }

    /// Gives the players what has come in, without waiting for the heartbeat.
    pub fn pass_tape_on(&mut self) {
        self.has_fresh_tape = false;
        let Roster {
            company, members, ..
        } = &mut self.roster;
        let (Some(live), Some(played), None) =
            (&mut self.live, &mut self.view.played, &self.ending)
        else {
            return;
        };
        live.let_referee_look(played, company.seats(), &mut self.minutes.entries);
        members.send_match(&self.view, company, company.seats().len());
        self.set_heartbeats();
    }

    pub fn take_output(&mut self) -> RoomOutput {
        RoomOutput {
            journal: mem::take(&mut self.minutes.entries),
            orders: self.roster.members.take_orders(),
        }
    }

    fn publish_lobby(&mut self, now: Instant) {
        let seconds_until = |due: Instant| (due - now).as_secs_f32().ceil() as u16;
        let starts_in = self.starts_at.map(seconds_until);
        let company = &mut self.roster.company;
        let has_changed = company.take_change() || self.minutes.is_outdated();
        if has_changed {
            self.minutes.note_company_change();
        } else if starts_in == self.lobby.starts_in() {
            return;
        }
        if self.lobby.revise(&self.rules, company, starts_in) {
            self.view.lobby = Some(self.lobby.for_reader(company.host()));
        }
    }

    fn inform_everybody(&mut self) {
        let Roster {
            company, members, ..
        } = &mut self.roster;
        members.send_lobby(&self.lobby, company);
        members.send_match(&self.view, company, company.people().len());
        self.view.ping = members.worst_ping(company);
        for notice in members.take_notices() {
            self.view.tell(&notice);
        }
        self.set_heartbeats();
    }

    fn set_heartbeats(&mut self) {
        let frame_due = |seat| match (&self.live, &self.view.played) {
            (Some(live), Some(played)) => live.frame_due(played, seat),
            _ => 0,
        };
        self.roster.set_heartbeats(&self.view, frame_due);
    }
}
