//! Who sits where.
//!
//! The roster asks [`Seats::find_for`] where an applicant belongs, and then seats them. Seats come
//! and go only between matches, so during one a seat's index is that of its game.

use std::time::{Duration, Instant};

use crate::net::host::contact::Applicant;
use crate::net::host::journal::SeatHolder;
use crate::net::message::{MAX_NAME, Readiness};
use crate::net::wire::ConnectionId;
use crate::text;

/// A seat whose connection has been silent this long can be taken by another process with its
/// claim. One that stays lively belongs to a second player who shares the same files and name.
pub const RECLAIMABLE_AFTER: Duration = Duration::from_millis(400);

pub struct RoomSeat {
    name: String,
    holder: SeatHolder,
    readiness: Readiness,
    connection: Option<ConnectionId>,
    heard_at: Instant,
    /// Its game in the match that is on, or the last one.
    game: Option<usize>,
}

impl RoomSeat {
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn holder(&self) -> SeatHolder {
        self.holder
    }

    pub fn is_guest(&self) -> bool {
        matches!(self.holder, SeatHolder::Guest { .. })
    }

    pub fn is_bot(&self) -> bool {
        matches!(self.holder, SeatHolder::Bot { .. })
    }

    pub fn is_ready(&self) -> bool {
        self.readiness.is_ready || self.is_bot()
    }

    pub fn wanted_level(&self) -> Option<i64> {
        self.readiness.level
    }

    /// The latest one, which may have ended since.
    pub fn connection(&self) -> Option<ConnectionId> {
        self.connection
    }

    pub fn silence(&self, now: Instant) -> Duration {
        now - self.heard_at
    }

    pub fn game(&self) -> Option<usize> {
        self.game
    }

    fn is_claimed_by(&self, applicant: &Applicant) -> bool {
        matches!(self.holder, SeatHolder::Guest { claim, .. } if claim == applicant.claim)
    }
}

/// Whether an applicant has a seat already.
pub enum SeatSearch {
    Found(usize),
    /// One has their claim, but another process has only just been heard in it.
    InUse,
    NotFound,
}

#[derive(Default)]
pub struct Seats {
    taken: Vec<RoomSeat>,
    capacity: usize,
}

impl Seats {
    pub fn taken(&self) -> &[RoomSeat] {
        &self.taken
    }

    pub fn capacity(&self) -> usize {
        self.capacity
    }

    pub fn set_capacity(&mut self, capacity: usize) {
        self.capacity = capacity;
    }

    fn is_full(&self) -> bool {
        self.taken.len() >= self.capacity
    }

    pub fn are_all_ready(&self) -> bool {
        self.is_full() && self.taken.iter().all(RoomSeat::is_ready)
    }

    pub fn of_host(&self) -> Option<usize> {
        let is_hosts = |seat: &RoomSeat| seat.holder == SeatHolder::Host;
        self.taken.iter().position(is_hosts)
    }

    pub fn of_connection(&self, id: ConnectionId) -> Option<usize> {
        let is_its = |seat: &RoomSeat| seat.connection == Some(id);
        self.taken.iter().position(is_its)
    }

    pub fn find_for(&self, applicant: &Applicant, now: Instant) -> SeatSearch {
        let is_same_process = |seat: &RoomSeat| seat.holder == holder_for(applicant);
        let is_abandoned = |seat: &RoomSeat| {
            let is_silent = seat.connection.is_none() || seat.silence(now) >= RECLAIMABLE_AFTER;
            seat.is_claimed_by(applicant) && is_silent
        };
        let own = self.taken.iter().position(is_same_process);
        if let Some(seat) = own.or_else(|| self.taken.iter().position(is_abandoned)) {
            SeatSearch::Found(seat)
        } else if self.taken.iter().any(|seat| seat.is_claimed_by(applicant)) {
            SeatSearch::InUse
        } else {
            SeatSearch::NotFound
        }
    }

    pub fn add(&mut self, name: String, holder: SeatHolder, now: Instant) {
        self.taken.push(RoomSeat {
            name,
            holder,
            readiness: Readiness::default(),
            connection: None,
            heard_at: now,
            game: None,
        });
    }

    /// A bot makes way if it has to. `None` if every seat is a person's.
    pub fn add_guest(&mut self, applicant: &Applicant, now: Instant) -> Option<usize> {
        if self.is_full() {
            let last_bot = self.taken.iter().rposition(RoomSeat::is_bot)?;
            self.taken.remove(last_bot);
        }
        self.add(self.free_name(&applicant.name), holder_for(applicant), now);
        Some(self.taken.len() - 1)
    }

    /// Has up to this many of the seats that no person holds taken by bots.
    pub fn set_bots(&mut self, count: usize, difficulty: u32, now: Instant) {
        self.taken.retain(|seat| !seat.is_bot());
        let free = self.capacity.saturating_sub(self.taken.len());
        for _ in 0..count.min(free) {
            self.add(self.free_name("Bot"), SeatHolder::Bot { difficulty }, now);
        }
    }

    fn free_name(&self, wanted: &str) -> String {
        let mut wanted = text::printable(wanted.trim(), MAX_NAME);
        if wanted.is_empty() {
            wanted = "Guest".into();
        }
        let mut name = wanted.clone();
        let mut number = 1;
        while self.taken.iter().any(|seat| seat.name == name) {
            number += 1;
            name = format!("{wanted} {number}");
        }
        name
    }

    /// True if the seat was another process's.
    pub fn connect(
        &mut self,
        seat: usize,
        id: ConnectionId,
        applicant: &Applicant,
        now: Instant,
    ) -> bool {
        let seat = &mut self.taken[seat];
        let is_new_process = seat.holder != holder_for(applicant);
        seat.holder = holder_for(applicant);
        seat.connection = Some(id);
        seat.heard_at = now;
        is_new_process
    }

    pub fn note_heard(&mut self, seat: usize, heard_at: Instant) {
        self.taken[seat].heard_at = heard_at;
    }

    pub fn set_readiness(&mut self, seat: usize, readiness: Readiness) {
        self.taken[seat].readiness = readiness;
    }

    pub fn unready_all(&mut self) {
        for seat in &mut self.taken {
            seat.readiness.is_ready = false;
        }
    }

    pub fn assign_games(&mut self) {
        for (game, seat) in self.taken.iter_mut().enumerate() {
            seat.game = Some(game);
        }
    }

    /// The seat stays until [`Self::remove_vacated`].
    pub fn vacate(&mut self, seat: usize) {
        self.taken[seat].holder = SeatHolder::Nobody;
    }

    pub fn remove_vacated(&mut self) {
        self.taken.retain(|seat| seat.holder != SeatHolder::Nobody);
    }
}

fn holder_for(applicant: &Applicant) -> SeatHolder {
    SeatHolder::Guest {
        claim: applicant.claim,
        process: applicant.process,
    }
}
