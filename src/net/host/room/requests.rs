//! What comes into a room: news of connections, tapes, and what people ask for.

use std::time::Instant;

use super::Room;
use super::audit::Offence;
use super::company::Departure;
use crate::net::feed::{Feed, Mismatch};
use crate::net::host::contact::{ConnectionEvent, ConnectionNews};
use crate::net::message::{MAX_REMARK, OwnerCommand, Readiness, Remark, Request, ToGuest, ToRoom};
use crate::net::wire::ConnectionId;
use crate::script::Outcome;
use crate::text;

impl Room {
    pub fn handle(&mut self, event: ConnectionEvent, now: Instant) {
        let id = event.id;
        match event.news {
            ConnectionNews::Applied(applicant) => self.roster.apply(id, applicant, now),
            ConnectionNews::Message(message) => self.take_message(id, message, now),
            ConnectionNews::Garbled => self.roster.expel(id, Offence::Garbled),
            ConnectionNews::Health(health) => self.roster.note_health(id, health),
            ConnectionNews::Lost => self.roster.disconnect(id),
        }
    }

    /// From whoever runs this machine, with a seat or without.
    pub fn request(&mut self, request: Request, now: Instant) {
        match (request, self.roster.company.host()) {
            (Request::Leave, _) if self.is_match_on() => self.stop(),
            (Request::Leave, _) => self.close("the host has closed the game"),
            (request, Some(person)) => self.grant(request, person, now),
            (_, None) => {}
        }
    }

    fn take_message(&mut self, from: ConnectionId, mut message: ToRoom, now: Instant) {
        let Some(member) = self.roster.members.get_mut(from) else {
            return self.roster.hold(from, message);
        };
        if let ToRoom::Request(Request::Command(OwnerCommand::Arrange(wanted))) = &mut message {
            member.scripts.restore(&mut wanted.setup);
            wanted.setup = wanted.setup.clone().without_position();
        }
        match message {
            ToRoom::Loaded { snapshot } => member.note_loaded(snapshot),
            // These were about a snapshot that has been replaced since.
            ToRoom::Feed(_) | ToRoom::Repair { .. } if !member.is_loaded() => {}
            ToRoom::Feed(feed) => self.take_feed(from, &feed),
            ToRoom::Open(_) => self.roster.expel(from, Offence::Garbled),
            ToRoom::Repair { frame } => self.roster.repair(from, Mismatch { frame }),
            ToRoom::Request(request) => {
                if let Some(person) = self.roster.person_of(from) {
                    self.grant(request, person, now);
                }
            }
        }
    }

    fn take_feed(&mut self, from: ConnectionId, feed: &Feed) {
        if let (Some(live), Some(played)) = (&mut self.live, &mut self.view.played) {
            live.take_feed(from, feed, played, &mut self.roster);
            self.has_fresh_tape = true;
        }
    }

    /// Does what somebody asks, if this is the time for it.
    fn grant(&mut self, request: Request, person: usize, now: Instant) {
        self.active_at = now;
        let company = &mut self.roster.company;
        match request {
            Request::Leave => self.let_leave(person),
            _ if self.ending.is_some() => {}
            Request::Ready(readiness) => self.set_readiness(person, readiness),
            Request::Pause => self.pause(person, now),
            Request::Resume => self.resume_play(person),
            Request::Say(words) => self.pass_remark_on(person, &words, now),
            Request::Typing(is_typing) => company.person_mut(person).is_typing = is_typing,
            Request::OnlyWatch(only) => company.person_mut(person).record.only_watches = only,
            Request::Command(command) => self.obey(command, person, now),
        }
    }

    fn is_in_match(&self, person: usize) -> bool {
        self.is_match_on() && person < self.roster.company.seats().len()
    }

    /// Whether they have a game in this round that has not been lost.
    fn is_standing(&self, person: usize) -> bool {
        let played = self
            .view
            .played
            .as_ref()
            .filter(|_| self.is_in_match(person));
        played.is_some_and(|it| !it.is_out(person) || it.games[person].outcome() != Outcome::Lost)
    }

    fn let_leave(&mut self, person: usize) {
        if !self.is_standing(person) {
            self.roster.let_go(person, Departure::ForGood, "has left");
        } else if let Some(id) = self.roster.company.people()[person].connection {
            self.roster.disconnect(id);
        }
    }

    /// A player who says ready in mid-match has yet to hear that it has begun.
    fn set_readiness(&mut self, index: usize, readiness: Readiness) {
        let is_ready = readiness.is_ready && !self.is_in_match(index);
        let person = self.roster.company.person_mut(index);
        person.says_ready = is_ready;
        person.record.choices.extend(readiness.choices);
        person.record.choices = self.rules.valid_choices(&person.record.choices);
    }

    fn pause(&mut self, person: usize, now: Instant) {
        if self.is_standing(person)
            && let Some(live) = &mut self.live
            && !live.pause(person, now)
        {
            self.roster
                .tell(person, "You have used up your pauses for now");
        }
    }

    fn resume_play(&mut self, person: usize) {
        if self.is_in_match(person)
            && let Some(live) = &mut self.live
        {
            live.resume();
        }
    }

    fn pass_remark_on(&mut self, index: usize, words: &str, now: Instant) {
        let text = text::printable(words.trim(), MAX_REMARK);
        if text.is_empty() {
            return;
        }
        let person = self.roster.company.person_mut(index);
        if !person.chat.take_one(now) {
            return self
                .roster
                .tell(index, "Not so fast: that line was not sent");
        }
        let remark = Remark {
            name: person.name().into(),
            text,
        };
        self.roster
            .members
            .mention_to_all(&ToGuest::Said(remark.clone()));
        self.view.hear(remark);
    }
}
