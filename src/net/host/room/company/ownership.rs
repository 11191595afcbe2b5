//! Whose room it is.

use std::time::{Duration, Instant};

use super::{Company, Person};
use crate::net::host::contact::SeatClaim;

/// For how long a room is kept for an owner who has gone silent.
const OWNER_AWAITED_FOR: Duration = Duration::from_secs(60);

impl Company {
    pub fn owner(&self) -> Option<usize> {
        self.people.iter().position(|it| it.record.is_owner)
    }

    /// Keeps the room for somebody who has yet to come in.
    pub fn await_owner(&mut self, claim: SeatClaim) {
        self.evening.absent_owner = Some(claim);
    }

    pub fn is_owner_awaited(&self) -> bool {
        self.evening.absent_owner.is_some()
    }

    pub fn hand_over(&mut self, to: usize) {
        self.evening.absent_owner = None;
        self.owner_missed_since = None;
        for index in 0..self.people.len() {
            self.person_mut(index).record.is_owner = index == to;
        }
    }

    /// Gives a room that has no owner to the one who is awaited, or to an heir, whom it returns.
    pub fn find_owner(&mut self, now: Instant) -> Option<usize> {
        if self.owner().is_some() {
            return None;
        }
        if let Some(claim) = self.evening.absent_owner {
            let is_awaited = |it: &Person| it.identity().is_some_and(|it| it.claim == claim);
            if let Some(returned) = self.people.iter().position(is_awaited) {
                self.hand_over(returned);
                return None;
            }
            let since = *self.owner_missed_since.get_or_insert(now);
            if now - since < OWNER_AWAITED_FOR && self.host().is_none() {
                return None;
            }
        }
        let first = |is_fit: fn(&Person) -> bool| self.people.iter().position(is_fit);
        let heir = self
            .host()
            .or(first(Person::wants_to_play))
            .or(first(Person::is_human))?;
        self.hand_over(heir);
        Some(heir)
    }
}
