//! How much one player may hold a match up, by pausing or by going silent.
//!
//! The live match keeps an [`Attendance`] for each seat, and tells it at each heartbeat how that
//! player is.

use std::time::{Duration, Instant};

use crate::net::wire::{Allowance, Rate};

/// How long a player may be away. It builds up again while they are there.
const FORFEIT_AFTER: Duration = Duration::from_secs(30);
/// Of any kind: five, and another every two minutes.
const PAUSES: Rate = Rate {
    a_second: 1.0 / 120.0,
    at_once: 5.0,
};

#[derive(Clone, Copy, PartialEq)]
pub enum Presence {
    There,
    /// Silent, but knocked out, so that the round can do without them.
    NotNeeded,
    Missed,
}

pub struct Attendance {
    pauses: Allowance,
    /// How much of [`FORFEIT_AFTER`] is used up.
    absence: Duration,
    presence: Presence,
    /// Whether their latest absence was paid for with a pause.
    is_excused: bool,
}

impl Attendance {
    /// Everybody is waited for at the start, which costs nothing.
    pub fn new(now: Instant) -> Self {
        Self {
            pauses: Allowance::full(PAUSES, now),
            absence: Duration::ZERO,
            presence: Presence::Missed,
            is_excused: true,
        }
    }

    /// False if there is none left.
    pub fn take_pause(&mut self, now: Instant) -> bool {
        self.pauses.take_one(now)
    }

    /// True if the match goes on without them from now, for want of a pause.
    pub fn note(&mut self, presence: Presence, passed: Duration, now: Instant) -> bool {
        self.absence = match presence {
            Presence::There => self.absence.saturating_sub(passed),
            _ => self.absence + passed,
        };
        let is_newly_missed = presence == Presence::Missed && self.presence != Presence::Missed;
        self.presence = presence;
        if !is_newly_missed {
            return false;
        }
        let was_excused = self.is_excused;
        self.is_excused = self.take_pause(now);
        was_excused && !self.is_excused
    }

    pub fn presence(&self) -> Presence {
        self.presence
    }

    pub fn is_waited_for(&self) -> bool {
        self.presence == Presence::Missed && self.is_excused
    }

    /// Whether they have an honest reason to be behind.
    pub fn was_left_behind(&self) -> bool {
        !self.is_excused
    }

    pub fn forfeits_in(&self) -> Duration {
        FORFEIT_AFTER.saturating_sub(self.absence)
    }
}
