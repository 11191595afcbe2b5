//! Conducting a match that is on: its frames, its referee, absences, and its end.
//!
//! The room gives [`LiveMatch::take_feed`] each guest's tape as it comes, calls `run_frames`
//! whenever it wakes, and `heartbeat` until that says that the match has ended.

use std::time::{Duration, Instant};

use super::audit::Audit;
use super::clock::{Absentee, ClockSignal, MatchClock};
use super::roster::{Roster, SeatChange};
use super::seats::Seats;
use crate::bot::Crew;
use crate::error::Error;
use crate::net::feed::{Bookmark, Feed};
use crate::net::host::journal::{JournalEntry, SeatHolder};
use crate::net::message::{RoomPhase, Verdict};
use crate::net::wire::{ConnectionId, HEARTBEAT_INTERVAL, LONGEST_SILENCE};
use crate::play::{Game, Input, Match, Metronome};

/// How long a player may be away. It builds up again while they are there.
const FORFEIT_AFTER: Duration = Duration::from_secs(30);
/// How long a player who has given up may be silent.
const KEPT_AFTER_GIVING_UP: Duration = Duration::from_secs(4);
/// How long after the deciding round a guest has to take the referee's last ruling.
const TIME_FOR_LAST_RULING: Duration = Duration::from_secs(10);

pub struct LiveMatch {
    clock: MatchClock,
    metronome: Metronome,
    bots: Crew,
    /// By seat.
    audits: Vec<Audit>,
    /// By seat: how much of [`FORFEIT_AFTER`] is used up.
    absences: Vec<Duration>,
    journalled: Bookmark,
    rejoins: u32,
}

pub enum MatchEnd {
    Decided(Verdict),
    ScriptFailed(Error),
}

impl LiveMatch {
    pub fn new(played: &Match, bots: Crew, rejoins: u32, now: Instant) -> Self {
        let audit = |game| Audit::new(game, played.log.round);
        Self {
            clock: MatchClock::default(),
            metronome: Metronome::start(now),
            bots,
            audits: played.games.iter().map(audit).collect(),
            absences: vec![Duration::ZERO; played.games.len()],
            journalled: Bookmark::at_end(played),
            rejoins,
        }
    }

    pub fn phase(&self) -> RoomPhase {
        self.clock.phase()
    }

    pub fn clock_mut(&mut self) -> &mut MatchClock {
        &mut self.clock
    }

    pub fn next_frame_at(&self) -> Instant {
        self.metronome.wake_at()
    }

    /// The frame of the round that a seat's game should be in.
    pub fn frame_due(&self, played: &Match, seat: usize) -> u32 {
        if self.clock.is_running() {
            return self.audits[seat].clock();
        }
        played.games[seat].progress(played.log.round).unwrap_or(0)
    }

    /// Plays more of a guest's tape. It goes to the connection's own seat, whatever it says.
    pub fn take_feed(
        &mut self,
        from: ConnectionId,
        feed: &Feed,
        played: &mut Match,
        roster: &mut Roster,
    ) {
        let Some(seat) = roster.seat_of(from) else {
            return;
        };
        let game = &mut played.games[seat];
        if let Err(offence) = self.audits[seat].admit(feed, game, &played.log.by_seat[seat]) {
            return roster.expel(from, offence);
        }
        if let Err(mismatch) = feed.apply(game) {
            let frame = mismatch.frame;
            roster.announce_about(seat, &format!("is out of step at frame {frame}: repairing"));
            roster.repair(from, mismatch);
        }
    }

    /// Steps the games that are played on this machine.
    pub fn run_frames(
        &mut self,
        played: &mut Match,
        seats: &Seats,
        now: Instant,
        steer: &mut dyn FnMut(&mut Game),
    ) {
        let frames = self.metronome.due(now);
        if self.clock.start_if_due(now) {
            for (audit, game) in self.audits.iter_mut().zip(&played.games) {
                audit.reset_clock(game, played.log.round);
            }
        }
        if !self.clock.is_running() {
            return;
        }
        for _ in 0..frames {
            self.bots.act(played);
            for (index, seat) in seats.taken().iter().enumerate() {
                self.audits[index].count_frame();
                if seat.holder() == SeatHolder::Host {
                    steer(&mut played.games[index]);
                }
                if !seat.is_guest() {
                    played.games[index].step();
                }
            }
        }
    }

    pub fn heartbeat(
        &mut self,
        played: &mut Match,
        roster: &mut Roster,
        journal: &mut Vec<JournalEntry>,
        now: Instant,
    ) -> Option<MatchEnd> {
        for seat in 0..played.games.len() {
            self.enforce(seat, played, roster, now);
        }
        self.note_seat_changes(roster, journal);
        self.let_referee_look(played, &roster.seats, journal);
        if let Some(fault) = played.fault() {
            return Some(MatchEnd::ScriptFailed(fault.clone()));
        }
        let absent = self.count_absences(played, roster, now);
        match self.clock.update(played, absent, now) {
            ClockSignal::CarryOn => {}
            ClockSignal::Wait => journal.push(JournalEntry::Waiting),
            ClockSignal::OpenNextRound => {
                played.next_round();
                journal.push(JournalEntry::NextRound);
            }
            ClockSignal::Conclude { decided_for } => {
                let verdict = self.conclude(played, roster, decided_for);
                self.note_seat_changes(roster, journal);
                return verdict.map(MatchEnd::Decided);
            }
        }
        None
    }

    /// Drops a guest who is not keeping up, or has been away for too long.
    fn enforce(&mut self, index: usize, played: &Match, roster: &mut Roster, now: Instant) {
        let seat = &roster.seats.taken()[index];
        if !seat.is_guest() {
            return;
        }
        let game = &played.games[index];
        let connection = roster.connection_of(index);
        let rulings = played.log.by_seat[index].len();
        if let Err(offence) = self.audits[index].review(game, played.log.round, rulings)
            && let Some(id) = connection
            && self.clock.is_running()
        {
            return roster.expel(id, offence);
        }
        let has_walked_off = game.has_given_up() && seat.silence(now) > KEPT_AFTER_GIVING_UP;
        if has_walked_off || self.absences[index] >= FORFEIT_AFTER {
            if let Some(id) = connection {
                roster.send_away(id, "you were away for too long, and have forfeited");
            }
            roster.vacate(index, "has stayed away, and forfeits");
        }
    }

    fn note_seat_changes(&mut self, roster: &mut Roster, journal: &mut Vec<JournalEntry>) {
        for change in roster.take_changes() {
            match change {
                SeatChange::Vacated { seat } => journal.push(JournalEntry::Vacated { seat }),
                SeatChange::Restarted { seat, process } => {
                    self.rejoins += 1;
                    journal.push(JournalEntry::GuestRestarted { seat, process });
                    roster.announce_about(seat, "is back");
                }
            }
        }
    }

    /// Writes down what is new on the tapes, and only then lets the referee act on it.
    fn let_referee_look(
        &mut self,
        played: &mut Match,
        seats: &Seats,
        journal: &mut Vec<JournalEntry>,
    ) {
        for (index, seat) in seats.taken().iter().enumerate() {
            let is_abandoned = seat.holder() == SeatHolder::Nobody && !played.is_over();
            if is_abandoned && !played.games[index].has_given_up() {
                played.games[index].apply(Input::GiveUp);
            }
            // A guest puts its rulings on its tape itself.
            if !seat.is_guest() {
                played.deliver(index);
            }
        }
        // The referee looks only when an entry says so, as it will when the journal is read.
        let feeds = self.journalled.next_feeds(played, None);
        if !feeds.is_empty() {
            journal.push(JournalEntry::Feeds(feeds));
            played.observe();
        }
    }

    /// Returns the first player who is silent, or still loading the match.
    fn count_absences(
        &mut self,
        played: &Match,
        roster: &Roster,
        now: Instant,
    ) -> Option<Absentee> {
        let mut first = None;
        for (index, seat) in roster.seats.taken().iter().enumerate() {
            if !seat.is_guest() || played.games[index].has_given_up() {
                continue;
            }
            let absence = &mut self.absences[index];
            let is_loaded = seat.connection().is_some_and(|id| roster.is_loaded(id));
            if is_loaded && seat.silence(now) < LONGEST_SILENCE {
                *absence = absence.saturating_sub(HEARTBEAT_INTERVAL);
                continue;
            }
            *absence += HEARTBEAT_INTERVAL;
            first.get_or_insert(Absentee {
                seat: index,
                forfeits_in: FORFEIT_AFTER.saturating_sub(*absence),
            });
        }
        first
    }

    /// Gives the verdict once every tape is whole.
    fn conclude(&self, played: &Match, roster: &mut Roster, waited: Duration) -> Option<Verdict> {
        let is_behind =
            |&seat: &usize| played.games[seat].rulings_taken() < played.log.by_seat[seat].len();
        if let Some(seat) = (0..played.games.len()).find(is_behind) {
            if waited > TIME_FOR_LAST_RULING && roster.seats.taken()[seat].is_guest() {
                roster.vacate(seat, "has gone");
            }
            return None;
        }
        Some(Verdict {
            winner: played.winning_names(),
            rounds: played.log.round,
            rejoins: self.rejoins,
            checksum: played.checksum(),
        })
    }
}
