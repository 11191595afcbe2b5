//! A room: its rules, its seats, and one match after another.
//!
//! It knows connections only as ids, and has no keys, addresses, files or clock of its own. Give
//! [`Room::handle`] each event from the endpoint, call `run_frames` on waking and `heartbeat` when
//! one is due, and then carry out `take_output`: the journal first. Whoever owns the room steers it
//! with `set_plan`, `set_bots` and `request`.
//!
//! `rules` is what is played, `roster` who is there (in `seats`, and connected as `members`), and
//! `live` the match that is on (with its `clock`, and an `audit` of each guest).

mod audit;
mod bots;
mod clock;
mod live;
mod member;
mod members;
mod roster;
mod rules;
mod seats;
#[cfg(test)]
mod tests;

use std::mem;
use std::time::Instant;

use audit::Offence;
pub use bots::BotThinking;
use live::{LiveMatch, MatchEnd};
use member::Member;
use roster::{NewSeats, Roster};
use rules::RoomRules;
use seats::Seats;

use super::contact::{ConnectionEvent, ConnectionNews, ConnectionOrder};
use super::journal::{JournalEntry, MatchOpening, RecoveredMatch, SeatHolder};
use crate::error::{Error, ErrorKind, Result};
use crate::net::feed::{Feed, Mismatch};
use crate::net::message::{LobbyState, RoomPhase, ToGuest, ToRoom};
use crate::net::participant::{Request, RoomView};
use crate::net::wire::{ConnectionId, GameSummary};
use crate::play::{Game, Match, Plan};

/// In bytes. It keeps the answer to a knock shorter than the knock.
const LONGEST_SUMMARY_TITLE: usize = 90;

pub struct RoomSettings {
    pub plan: Plan,
    pub seats: usize,
    /// The name of the player at this machine, if one plays.
    pub own_player: Option<String>,
    pub bot_thinking: BotThinking,
}

/// Which interrupted matches a room goes on with.
#[derive(Clone, Copy, PartialEq)]
pub enum Resuming {
    /// Only that of a room that was opened with the same mode and rule set.
    SameGame,
    AnyGame,
}

pub struct RoomOutput {
    /// To be written down before any of the orders is carried out.
    pub journal: Vec<JournalEntry>,
    pub orders: Vec<ConnectionOrder>,
}

pub struct Room {
    rules: RoomRules,
    roster: Roster,
    /// Conducts the match in `view`, while that is on.
    live: Option<LiveMatch>,
    view: RoomView,
    bot_thinking: BotThinking,
    is_closing: bool,
    journal: Vec<JournalEntry>,
}

/// Opening a room, and what its owner can see and do.
impl Room {
    pub fn new(settings: RoomSettings, now: Instant) -> Result<Self> {
        let mut room = Self {
            rules: RoomRules::new(settings.plan.clone()),
            roster: Roster::default(),
            live: None,
            view: RoomView::default(),
            bot_thinking: settings.bot_thinking,
            is_closing: false,
            journal: Vec::new(),
        };
        if let Some(name) = settings.own_player {
            room.roster.seats.add(name, SeatHolder::Host, now);
        }
        room.set_plan(settings.plan, settings.seats)?;
        Ok(room)
    }

    pub fn view(&self) -> &RoomView {
        &self.view
    }

    pub fn view_mut(&mut self) -> &mut RoomView {
        &mut self.view
    }

    pub fn plan(&self) -> &Plan {
        self.rules.plan()
    }

    pub fn seats(&self) -> usize {
        self.roster.seats.capacity()
    }

    pub fn is_match_on(&self) -> bool {
        self.live.is_some()
    }

    pub fn summary(&self) -> GameSummary {
        let taken = self.roster.seats.taken();
        let mut title = match taken.first() {
            Some(seat) => format!("{}: {}", seat.name(), self.rules.title()),
            None => self.rules.title(),
        };
        title.truncate(title.floor_char_boundary(LONGEST_SUMMARY_TITLE));
        GameSummary {
            title,
            players: taken.len() as u8,
            seats: self.seats() as u8,
        }
    }

    /// Changes what is to be played, after which everybody has to say ready again.
    pub fn set_plan(&mut self, plan: Plan, capacity: usize) -> Result<()> {
        let seats = &mut self.roster.seats;
        let is_different = plan.setup != self.rules.plan().setup;
        self.rules.change(plan, capacity, seats.taken().len())?;
        seats.set_capacity(capacity);
        if is_different {
            seats.unready_all();
        }
        Ok(())
    }

    /// Has up to this many of the seats that no person holds taken by bots.
    pub fn set_bots(&mut self, count: usize, difficulty: u32, now: Instant) {
        if !self.is_match_on() {
            self.roster.seats.set_bots(count, difficulty, now);
        }
    }

    /// From the player at this machine.
    pub fn request(&mut self, request: Request, now: Instant) {
        match (request, self.roster.seats.of_host()) {
            (Request::Leave, _) => self.is_closing |= !self.is_match_on(),
            (request, Some(seat)) => self.grant(request, seat, now),
            (_, None) => {}
        }
    }

    pub fn can_resume(&self, recovered: &RecoveredMatch, resuming: Resuming) -> bool {
        let is_same_game = recovered.opened_as == *self.rules.opened_as();
        let had_own_player = recovered.holders.contains(&SeatHolder::Host);
        let has_own_player = self.roster.seats.of_host().is_some();
        had_own_player == has_own_player && (is_same_game || resuming == Resuming::AnyGame)
    }

    pub fn resume(&mut self, recovered: RecoveredMatch, now: Instant) {
        let played = recovered.played;
        let mut seats = Seats::default();
        seats.set_capacity(played.games.len());
        for (name, holder) in played.names.iter().zip(recovered.holders) {
            seats.add(name.clone(), holder, now);
        }
        self.roster.seats = seats;
        self.rules.move_past_seed(played.games[0].setup().seed);
        let mut rejoins = recovered.rejoins;
        // Once the match is decided, somebody may have the verdict already, and it must not change.
        if !played.is_over() {
            rejoins += 1;
            self.journal.push(JournalEntry::HostRestarted);
        }
        self.conduct(played, rejoins, now);
        let notice = "Going on with the match that was interrupted";
        self.roster.members.announce(notice.into());
    }
}

/// What comes in.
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

    fn take_message(&mut self, from: ConnectionId, message: ToRoom, now: Instant) {
        let Some(member) = self.roster.members.get_mut(from) else {
            return self.roster.hold(from, message);
        };
        match message {
            ToRoom::Loaded { snapshot } => member.note_loaded(snapshot),
            // These were about a snapshot that has been replaced since.
            ToRoom::Feed(_) | ToRoom::Repair { .. } if !member.is_loaded() => {}
            ToRoom::Feed(feed) => self.take_feed(from, &feed),
            ToRoom::Repair { frame } => self.roster.repair(from, Mismatch { frame }),
            ToRoom::Ready(readiness) => self.grant_to_guest(Request::Ready(readiness), from, now),
            ToRoom::Pause => self.grant_to_guest(Request::Pause, from, now),
            ToRoom::Resume => self.grant_to_guest(Request::Resume, from, now),
            ToRoom::Bye => {
                let seat = self.roster.seat_of(from);
                self.roster.disconnect(from);
                if let Some(seat) = seat {
                    self.grant(Request::Leave, seat, now);
                }
            }
        }
    }

    fn take_feed(&mut self, from: ConnectionId, feed: &Feed) {
        if let (Some(live), Some(played)) = (&mut self.live, &mut self.view.played) {
            live.take_feed(from, feed, played, &mut self.roster);
        }
    }

    fn grant_to_guest(&mut self, request: Request, from: ConnectionId, now: Instant) {
        if let Some(seat) = self.roster.seat_of(from) {
            self.grant(request, seat, now);
        }
    }

    /// Does what a player asks, if this is the time for it.
    fn grant(&mut self, request: Request, seat: usize, now: Instant) {
        let (Some(live), Some(played)) = (&mut self.live, &self.view.played) else {
            return self.grant_in_lobby(request, seat);
        };
        let is_out = played.games[seat].has_given_up();
        match request {
            Request::Pause if !is_out => live.clock_mut().pause(seat, now),
            Request::Resume if !is_out => live.clock_mut().resume(),
            Request::Leave if is_out => self.roster.vacate(seat, "has left"),
            _ => {}
        }
    }

    fn grant_in_lobby(&mut self, request: Request, seat: usize) {
        match request {
            Request::Ready(readiness) => self.roster.seats.set_readiness(seat, readiness),
            Request::Leave => self.roster.vacate(seat, "has left"),
            Request::Pause | Request::Resume => {}
        }
    }
}

/// What happens as time passes.
impl Room {
    /// When to call `run_frames`, if sooner than at each heartbeat. Without a player at this
    /// machine, nobody sees frames that are run a few at a time.
    pub fn next_frame_at(&self) -> Option<Instant> {
        self.view.seat?;
        self.live.as_ref().map(LiveMatch::next_frame_at)
    }

    pub fn run_frames(&mut self, now: Instant, steer: &mut dyn FnMut(&mut Game)) {
        if let (Some(live), Some(played)) = (&mut self.live, &mut self.view.played) {
            live.run_frames(played, &self.roster.seats, now, steer);
            self.view.phase = live.phase();
        }
    }

    pub fn heartbeat(&mut self, now: Instant) {
        let new_seats = match self.live {
            Some(_) => NewSeats::Fixed,
            None => NewSeats::Open,
        };
        for event in self.roster.admit_applicants(new_seats, now) {
            self.handle(event, now);
        }
        if self.is_match_on() {
            self.tend_match(now);
        } else if self.is_closing {
            self.roster.see_members_off(self.view.verdict.as_ref());
        } else {
            self.tend_lobby(now);
        }
        self.inform_everybody();
    }

    pub fn take_output(&mut self) -> RoomOutput {
        RoomOutput {
            journal: mem::take(&mut self.journal),
            orders: self.roster.members.take_orders(),
        }
    }

    fn tend_lobby(&mut self, now: Instant) {
        self.roster.free_abandoned_seats(now);
        // Nobody is moved on to a new match before they have the result of the last.
        let verdict = self.view.verdict.as_ref();
        let has_result = |player: &Member| verdict.is_none() || player.is_up_to_date(verdict);
        if self.roster.seats.are_all_ready() && self.roster.members.players().all(has_result) {
            self.begin_match(now);
        }
    }

    fn begin_match(&mut self, now: Instant) {
        let seats = self.roster.seats.taken();
        let opening = MatchOpening {
            opened_as: self.rules.opened_as().clone(),
            entrants: seats.iter().map(|seat| self.rules.entrant(seat)).collect(),
            holders: seats.iter().map(|seat| seat.holder()).collect(),
        };
        self.roster.seats.unready_all();
        self.rules.move_past_seed(self.plan().setup.seed);
        match Match::new(opening.entrants.clone()) {
            Ok(played) => {
                self.journal.push(JournalEntry::Begin(opening));
                self.conduct(played, 0, now);
            }
            Err(error) => {
                let notice = format!("The match cannot start: {error}");
                self.roster.members.announce(notice);
            }
        }
    }

    fn conduct(&mut self, played: Match, rejoins: u32, now: Instant) {
        self.roster.seats.assign_games();
        self.roster.members.forget_match();
        let bots = bots::crew_for(&self.roster.seats, self.bot_thinking);
        self.live = Some(LiveMatch::new(&played, bots, rejoins, now));
        self.view.played = Some(played);
        self.view.seat = self.roster.seats.of_host();
        self.view.verdict = None;
    }

    fn tend_match(&mut self, now: Instant) {
        let (Some(live), Some(played)) = (&mut self.live, &mut self.view.played) else {
            return;
        };
        match live.heartbeat(played, &mut self.roster, &mut self.journal, now) {
            None => {
                self.view.phase = live.phase();
                return;
            }
            Some(MatchEnd::Decided(verdict)) => self.view.verdict = Some(verdict),
            Some(MatchEnd::ScriptFailed(fault)) => self.call_off(&fault),
        }
        self.live = None;
        self.view.phase = RoomPhase::Lobby;
        self.journal.push(JournalEntry::End);
    }

    fn call_off(&mut self, fault: &Error) {
        let why = format!("the match is off, because of an error in a script: {fault}");
        self.view.closed = Some(fault.reworded(&why));
        self.view.played = None;
        self.roster.send_all_away(&match fault.kind() {
            ErrorKind::Script => ToGuest::ScriptFailed(why),
            _ => ToGuest::Closed(why),
        });
    }

    fn inform_everybody(&mut self) {
        let seats = &self.roster.seats;
        let members = &mut self.roster.members;
        let lobby = self.rules.lobby(seats, members.watchers());
        members.inform(lobby.clone(), &self.view, seats);
        let own = seats.of_host();
        self.view.lobby = Some(LobbyState { own, ..lobby });
        self.view.ping = members.worst_ping();
        for notice in members.take_notices() {
            self.view.tell(&notice);
        }
        let frame_due = |seat| match (&self.live, &self.view.played) {
            (Some(live), Some(played)) => live.frame_due(played, seat),
            _ => 0,
        };
        self.roster.set_heartbeats(&self.view, frame_due);
    }
}
