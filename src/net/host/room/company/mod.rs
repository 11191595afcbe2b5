//! Who is in a room: in a seat, in the queue, or only watching.
//!
//! People are known by their index. Those with a seat come first, and seats change hands only
//! between matches, so during one a player's index is that of their game. `seating` says who gets
//! a seat, `ownership` whose room it is, `bans` who stays out, and `table` how everybody has done.

mod bans;
mod names;
mod ownership;
mod person;
mod seating;
mod table;

use std::mem;
use std::time::{Duration, Instant};

pub use person::Person;

use crate::net::host::contact::{Applicant, Identity};
use crate::net::host::journal::{CompanyRecord, Evening, Holder, PersonRecord};
use crate::net::wire::ConnectionId;
use crate::script::options::Choices;

/// Somebody who has been silent this long can be replaced by another process with their claim.
/// One who stays lively is a second player who shares the same files and name.
pub const RECLAIMABLE_AFTER: Duration = Duration::from_millis(400);

#[derive(Default)]
pub struct Company {
    people: Vec<Person>,
    /// So many of the people have a seat.
    seated: usize,
    evening: Evening,
    owner_missed_since: Option<Instant>,
    /// Since `take_change`.
    has_changed: bool,
}

/// Whether an applicant is in the room already.
pub enum Search {
    Found(usize),
    /// Somebody has their claim, but has only just been heard from another process.
    InUse,
    NotFound,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Departure {
    ForGood,
    /// They have gone silent, and an owner's room is kept for them for a while.
    MayReturn,
}

impl Company {
    pub fn restored(record: CompanyRecord, now: Instant) -> Self {
        let people = record.people.into_iter();
        Self {
            people: people.map(|record| Person::new(record, now)).collect(),
            seated: record.seated,
            evening: record.evening,
            owner_missed_since: None,
            has_changed: true,
        }
    }

    pub fn record(&self) -> CompanyRecord {
        CompanyRecord {
            people: self.people.iter().map(|it| it.record.clone()).collect(),
            seated: self.seated,
            evening: self.evening.clone(),
        }
    }

    /// Whether anything may have changed, other than who was heard when.
    pub fn take_change(&mut self) -> bool {
        mem::take(&mut self.has_changed)
    }

    pub fn people(&self) -> &[Person] {
        &self.people
    }

    pub fn seats(&self) -> &[Person] {
        &self.people[..self.seated]
    }

    pub fn person_mut(&mut self, index: usize) -> &mut Person {
        self.has_changed = true;
        &mut self.people[index]
    }

    pub fn humans(&self) -> usize {
        self.people.iter().filter(|it| it.is_human()).count()
    }

    pub fn host(&self) -> Option<usize> {
        self.people.iter().position(Person::is_host)
    }

    pub fn of_connection(&self, id: ConnectionId) -> Option<usize> {
        self.people.iter().position(|it| it.connection == Some(id))
    }

    pub fn human_named(&self, name: &str) -> Option<usize> {
        let is_meant = |person: &Person| person.is_human() && person.name() == name;
        self.people.iter().position(is_meant)
    }

    pub fn note_heard(&mut self, index: usize, heard_at: Instant) {
        self.people[index].heard_at = heard_at;
    }

    pub fn find(&self, applicant: &Applicant, now: Instant) -> Search {
        let Identity { claim, process, .. } = applicant.identity;
        let own = |person: &Person| person.identity().copied().filter(|it| it.claim == claim);
        let is_same_process = |it: &Person| own(it).is_some_and(|it| it.process == process);
        // Somebody who has come to watch their own game must not take it over.
        let may_be =
            |it: &Person| own(it).is_some() && (it.record.only_watches || !applicant.watches);
        let is_abandoned = |it: &Person| {
            may_be(it) && (it.connection.is_none() || it.silence(now) >= RECLAIMABLE_AFTER)
        };
        let same = self.people.iter().position(is_same_process);
        match same.or_else(|| self.people.iter().position(is_abandoned)) {
            Some(index) => Search::Found(index),
            None if self.people.iter().any(may_be) => Search::InUse,
            None => Search::NotFound,
        }
    }

    /// At the back of the queue, under a name that nobody else has. Returns their index.
    pub fn add(&mut self, name: &str, holder: Holder, only_watches: bool, now: Instant) -> usize {
        let others = self.people.iter().filter(|it| !it.has_left());
        let name = names::free_name(name, &Vec::from_iter(others.map(Person::name)));
        let record = PersonRecord {
            tally: self.free_tally_key(&name, holder),
            name,
            holder,
            only_watches,
            choices: Choices::new(),
            is_owner: false,
            game: None,
            matches_in_a_row: 0,
        };
        self.people.push(Person::new(record, now));
        self.has_changed = true;
        self.people.len() - 1
    }

    /// They keep their index until [`Self::remove_leavers`].
    pub fn let_go(&mut self, index: usize, departure: Departure) {
        let person = self.person_mut(index);
        let claim = person.identity().map(|identity| identity.claim);
        person.record.holder = Holder::Nobody;
        person.connection = None;
        if mem::take(&mut person.record.is_owner) && departure == Departure::MayReturn {
            self.evening.absent_owner = claim;
        }
    }

    /// Takes a player out of the match that is on, and puts them at the back of the queue.
    pub fn forfeit(&mut self, seat: usize, now: Instant) {
        let player = &self.people[seat];
        let record = PersonRecord {
            game: None,
            matches_in_a_row: 0,
            ..player.record.clone()
        };
        let bystander = Person {
            connection: player.connection,
            heard_at: player.heard_at,
            ..Person::new(record, now)
        };
        let claim = player.identity().map(|identity| identity.claim);
        self.evening.forfeited.extend(claim);
        self.let_go(seat, Departure::ForGood);
        self.people.push(bystander);
    }

    pub fn has_forfeited(&self, index: usize) -> bool {
        let person = &self.people[index];
        let is_listed = |identity: &Identity| self.evening.forfeited.contains(&identity.claim);
        person.record.game.is_none() && person.identity().is_some_and(is_listed)
    }

    /// Forgets those who have left, but while a match is on not their seats.
    pub fn remove_leavers(&mut self, is_match_on: bool) {
        let first = if is_match_on { self.seated } else { 0 };
        for index in (first..self.people.len()).rev() {
            if self.people[index].has_left() {
                self.take_out(index);
            }
        }
    }

    fn take_out(&mut self, index: usize) -> Person {
        self.has_changed = true;
        self.seated -= usize::from(index < self.seated);
        self.people.remove(index)
    }
}
