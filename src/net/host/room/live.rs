//! Conducting a match that is on: its frames, its referee, absences, and its end.
//!
//! The room gives [`LiveMatch::take_feed`] each guest's tape as it comes, calls `run_frames`
//! whenever it wakes, and `heartbeat` until that says that the match has ended.

use std::mem;
use std::time::{Duration, Instant};

use super::attendance::{Attendance, Presence};
use super::audit::Audit;
use super::clock::{Absentee, ClockSignal, MatchClock};
use super::company::{Departure, Person};
use super::member::Member;
use super::roster::Roster;
use crate::bot::Crew;
use crate::error::Error;
use crate::net::feed::{Bookmark, Feed};
use crate::net::host::journal::JournalEntry;
use crate::net::message::{RoomPhase, Verdict};
use crate::net::wire::{ConnectionId, LONGEST_SILENCE};
use crate::play::{Game, Input, Match, Metronome};

/// How long a player who has given up may be silent.
const KEPT_AFTER_GIVING_UP: Duration = Duration::from_secs(4);
/// How long after the deciding round a guest has to take the referee's last ruling.
const TIME_FOR_LAST_RULING: Duration = Duration::from_secs(10);
/// If more passes between two heartbeats, this machine stood still, and no guest is to blame.
const LONGEST_HEARTBEAT: Duration = Duration::from_millis(200);

pub struct LiveMatch {
    clock: MatchClock,
    metronome: Metronome,
    bots: Crew,
    /// By seat.
    audits: Vec<Audit>,
    /// By seat.
    attendances: Vec<Attendance>,
    journalled: Bookmark,
    course: Course,
    began_at: Instant,
    tended_at: Instant,
}

/// What a verdict says that the match itself does not know.
#[derive(Clone, Copy, Default)]
pub struct Course {
    pub rejoins: u32,
    pub was_called_off: bool,
}

impl Course {
    pub fn verdict(self, played: &Match) -> Verdict {
        Verdict {
            winner: played.winning_names(),
            rounds: played.log.round,
            rejoins: self.rejoins,
            was_called_off: self.was_called_off,
            checksum: played.checksum(),
        }
    }
}

pub enum MatchEnd {
    Decided(Verdict),
    ScriptFailed(Error),
}

impl LiveMatch {
    pub fn new(played: &Match, bots: Crew, course: Course, now: Instant) -> Self {
        let audit = |game| Audit::new(game, played.log.round);
        Self {
            clock: MatchClock::default(),
            metronome: Metronome::start(now),
            bots,
            audits: played.games.iter().map(audit).collect(),
            attendances: played.games.iter().map(|_| Attendance::new(now)).collect(),
            journalled: Bookmark::at_end(played),
            course,
            began_at: now,
            tended_at: now,
        }
    }

    pub fn phase(&self) -> RoomPhase {
        self.clock.phase()
    }

    pub fn age(&self, now: Instant) -> Duration {
        now - self.began_at
    }

    /// False if the player has no pause left.
    pub fn pause(&mut self, seat: usize, now: Instant) -> bool {
        let is_allowed = self.clock.is_paused() || self.attendances[seat].take_pause(now);
        if is_allowed {
            self.clock.pause(seat, now);
        }
        is_allowed
    }

    pub fn resume(&mut self) {
        self.clock.resume();
    }

    /// Ends the match with no winner. False if it has been decided already.
    pub fn call_off(
        &mut self,
        played: &mut Match,
        seats: &[Person],
        journal: &mut Vec<JournalEntry>,
    ) -> bool {
        self.let_referee_look(played, seats, journal);
        if played.is_over() {
            return false;
        }
        played.break_off();
        self.course.was_called_off = true;
        journal.push(JournalEntry::CalledOff);
        true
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
        seats: &[Person],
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
            for (index, seat) in seats.iter().enumerate() {
                self.audits[index].count_frame();
                if seat.is_host() {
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
        let passed = (now - mem::replace(&mut self.tended_at, now)).min(LONGEST_HEARTBEAT);
        for seat in 0..played.games.len() {
            if roster.company.seats()[seat].is_guest() {
                self.note_attendance(seat, played, roster, passed, now);
                self.enforce(seat, played, roster, now);
            }
        }
        for seat in roster.take_restarts() {
            self.course.rejoins += 1;
            journal.push(JournalEntry::Rejoined);
            roster.announce_about(seat, "is back");
        }
        let seats = roster.company.seats();
        self.let_referee_look(played, seats, journal);
        if let Some(fault) = played.fault() {
            return Some(MatchEnd::ScriptFailed(fault.clone()));
        }
        let is_one_typing = seats.iter().any(|it| it.is_typing && it.is_human());
        match self
            .clock
            .update(played, self.absentee(seats), is_one_typing, now)
        {
            ClockSignal::CarryOn => {}
            ClockSignal::OpenNextRound => {
                played.next_round();
                journal.push(JournalEntry::NextRound);
            }
            ClockSignal::Conclude { decided_for } => {
                let is_whole = await_tapes(played, roster, decided_for, now);
                return is_whole.then(|| MatchEnd::Decided(self.course.verdict(played)));
            }
        }
        None
    }

    fn note_attendance(
        &mut self,
        seat: usize,
        played: &Match,
        roster: &mut Roster,
        passed: Duration,
        now: Instant,
    ) {
        let is_loaded = roster.member_of(seat).is_some_and(Member::is_loaded);
        let is_heard = roster.company.seats()[seat].silence(now) < LONGEST_SILENCE;
        let presence = if is_loaded && is_heard {
            Presence::There
        } else if played.is_out(seat) || played.log.is_between_rounds {
            Presence::NotNeeded
        } else {
            Presence::Missed
        };
        if self.attendances[seat].note(presence, passed, now) {
            roster.announce_about(seat, "has used up their pauses, so play goes on");
        }
    }

    /// Takes the seat from a guest who is not keeping up, or has been away for too long.
    fn enforce(&mut self, seat: usize, played: &Match, roster: &mut Roster, now: Instant) {
        let game = &played.games[seat];
        let attendance = &self.attendances[seat];
        if game.has_given_up() && roster.company.seats()[seat].silence(now) > KEPT_AFTER_GIVING_UP {
            return roster.let_go(seat, Departure::MayReturn, "has gone");
        }
        if attendance.forfeits_in().is_zero() {
            return roster.forfeit(seat, "has stayed away, and forfeits", now);
        }
        let audit = &mut self.audits[seat];
        if attendance.presence() == Presence::NotNeeded {
            audit.excuse();
        }
        let review = audit.review(game, played.log.round, played.log.by_seat[seat].len());
        let (Err(offence), true) = (review, self.clock.is_running()) else {
            return;
        };
        match roster.member_of(seat).map(Member::id) {
            Some(id) if !attendance.was_left_behind() => roster.expel(id, offence),
            _ => roster.forfeit(seat, "has fallen too far behind, and forfeits", now),
        }
    }

    /// Writes down what is new on the tapes, and only then lets the referee act on it.
    pub fn let_referee_look(
        &mut self,
        played: &mut Match,
        seats: &[Person],
        journal: &mut Vec<JournalEntry>,
    ) {
        for (index, seat) in seats.iter().enumerate() {
            if seat.has_left() && !played.is_over() && !played.games[index].has_given_up() {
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

    /// The first player for whom the match has to wait.
    fn absentee(&self, seats: &[Person]) -> Option<Absentee> {
        let is_awaited =
            |&seat: &usize| seats[seat].is_guest() && self.attendances[seat].is_waited_for();
        let seat = (0..seats.len()).find(is_awaited)?;
        let forfeits_in = self.attendances[seat].forfeits_in();
        Some(Absentee { seat, forfeits_in })
    }
}

/// Whether every tape has the referee's last ruling. Nobody is waited for for long.
fn await_tapes(played: &Match, roster: &mut Roster, waited: Duration, now: Instant) -> bool {
    let is_behind =
        |&seat: &usize| played.games[seat].rulings_taken() < played.log.by_seat[seat].len();
    let behind = Vec::from_iter((0..played.games.len()).filter(is_behind));
    for &seat in &behind {
        let player = &roster.company.seats()[seat];
        if player.is_guest() && waited.max(player.silence(now)) > TIME_FOR_LAST_RULING {
            roster.let_go(seat, Departure::MayReturn, "has gone");
        }
    }
    behind.is_empty()
}
