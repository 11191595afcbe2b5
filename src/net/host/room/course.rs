//! From the lobby into a match, and back with its result.

use std::time::{Duration, Instant};

use super::live::{Course, LiveMatch, MatchEnd};
use super::{AutoStart, Room, bots};
use crate::error::Error;
use crate::net::host::journal::JournalEntry;
use crate::net::message::{RoomPhase, ToGuest, Verdict};
use crate::play::Match;

/// A room that has been empty for this long starts a new table.
const BETWEEN_EVENINGS: Duration = Duration::from_secs(60 * 60);

impl Room {
    pub(super) fn tend_lobby(&mut self, now: Instant) {
        if self.roster.company.humans() > 0 {
            self.occupied_at = now;
        } else if now - self.occupied_at > BETWEEN_EVENINGS {
            self.roster.company.clear_table();
        }
        if self.is_match_on() {
            self.active_at = now;
            return;
        }
        self.roster.take_restarts();
        self.roster.company.remove_leavers(false);
        self.roster
            .company
            .fill_seats(self.rules.arrangement(), now);
        self.count_down_to_start(now);
        // Nobody is moved on to a new match before they have the result of the last.
        let are_all_ready = self
            .roster
            .company
            .are_all_ready(self.rules.arrangement().seats, now)
            && self.roster.have_players_got(self.view.verdict.as_ref());
        if are_all_ready || self.starts_at.is_some_and(|due| due <= now) {
            self.begin_match(now);
        }
    }

    fn count_down_to_start(&mut self, now: Instant) {
        let Some(AutoStart { fewest, wait }) = self.policy.auto_start else {
            return;
        };
        let ready = self.roster.company.players().filter(|it| it.is_ready(now));
        let is_due = ready.count() >= fewest;
        self.starts_at = is_due.then(|| self.starts_at.unwrap_or(now + wait));
    }

    fn begin_match(&mut self, now: Instant) {
        self.starts_at = None;
        let fewest = self.rules.fewest_players();
        let company = &mut self.roster.company;
        let had_seats = Vec::from_iter(company.seats().iter().map(|it| it.name().to_string()));
        company.seat_the_ready(self.rules.arrangement(), fewest, now);
        if company.seats().len() < fewest {
            return;
        }
        let opening = self.rules.open_match(company.seats());
        match Match::new(opening.entrants(&self.rules.arrangement().setup)) {
            Ok(played) => {
                company.assign_games();
                self.minutes.rewrite(&self.rules, company);
                self.minutes.begin_match(opening);
                self.conduct(played, Course::default(), now);
                self.tell_the_benched(&had_seats);
            }
            Err(error) => {
                company.unready_all();
                self.roster
                    .members
                    .announce(format!("The match cannot start: {error}"));
            }
        }
    }

    fn tell_the_benched(&mut self, had_seats: &[String]) {
        for name in had_seats {
            let person = self.roster.company.human_named(name);
            if let Some(person) = person.filter(|&it| it >= self.roster.company.seats().len()) {
                self.roster
                    .tell(person, "You were not ready, so this match is without you");
            }
        }
    }

    pub(super) fn conduct(&mut self, played: Match, course: Course, now: Instant) {
        let seats = self.roster.company.seats();
        let difficulty = self.rules.arrangement().difficulty;
        let bots = bots::crew_for(seats, difficulty, self.policy.bot_thinking);
        self.live = Some(LiveMatch::new(&played, bots, course, now));
        self.view.seat = seats.iter().position(|person| person.is_host());
        self.view.played = Some(played);
        self.view.verdict = None;
        self.roster.members.forget_match();
    }

    pub(super) fn tend_match(&mut self, now: Instant) {
        if self
            .live
            .as_ref()
            .is_some_and(|it| it.age(now) > self.policy.longest_match)
        {
            self.call_off("The match has gone on for as long as any may here");
        }
        let (Some(live), Some(played)) = (&mut self.live, &mut self.view.played) else {
            return;
        };
        match live.heartbeat(played, &mut self.roster, &mut self.minutes.entries, now) {
            None => {
                self.view.phase = live.phase();
                return;
            }
            Some(MatchEnd::Decided(verdict)) => self.settle(verdict),
            Some(MatchEnd::ScriptFailed(fault)) => self.abandon(&fault),
        }
        self.live = None;
        self.view.phase = RoomPhase::Lobby;
    }

    /// Ends the match with no winner, and says why.
    pub(super) fn call_off(&mut self, why: &str) {
        if let (Some(live), Some(played)) = (&mut self.live, &mut self.view.played)
            && live.call_off(
                played,
                self.roster.company.seats(),
                &mut self.minutes.entries,
            )
        {
            self.roster.members.announce(why.into());
        }
    }

    fn settle(&mut self, verdict: Verdict) {
        if let Some(played) = self
            .view
            .played
            .as_ref()
            .filter(|_| !verdict.was_called_off)
        {
            self.roster.company.enter_result(played);
            self.roster.company.rotate(played, self.rules.arrangement());
        }
        self.minutes.entries.push(JournalEntry::Concluded);
        self.view.verdict = Some(verdict);
    }

    fn abandon(&mut self, fault: &Error) {
        let why = format!("the match is off, because of an error in a script: {fault}");
        self.view.failure = Some(fault.reworded(&why));
        self.view.played = None;
        self.roster.members.forget_match();
        self.roster.members.send_to_all(&ToGuest::ScriptFailed(why));
    }
}
