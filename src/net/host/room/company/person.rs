//! One person in a room, or a bot.

use std::time::{Duration, Instant};

use crate::net::host::contact::Identity;
use crate::net::host::journal::{Holder, PersonRecord};

use crate::net::wire::{Allowance, ConnectionId, LONGEST_SILENCE, Rate};

const CHAT_RATE: Rate = Rate {
    a_second: 0.5,
    at_once: 5.0,
};

pub struct Person {
    /// What outlasts a restart of the host. A guest says the rest again.
    pub record: PersonRecord,
    pub says_ready: bool,
    /// The latest one, which may have ended since.
    pub connection: Option<ConnectionId>,
    pub heard_at: Instant,
    pub chat: Allowance,
    pub is_typing: bool,
}

impl Person {
    pub fn new(record: PersonRecord, now: Instant) -> Self {
        Self {
            record,
            says_ready: false,
            connection: None,
            heard_at: now,
            chat: Allowance::full(CHAT_RATE, now),
            is_typing: false,
        }
    }

    pub fn name(&self) -> &str {
        &self.record.name
    }

    pub fn identity(&self) -> Option<&Identity> {
        match &self.record.holder {
            Holder::Guest(identity) => Some(identity),
            _ => None,
        }
    }

    pub fn is_guest(&self) -> bool {
        self.identity().is_some()
    }

    pub fn is_host(&self) -> bool {
        self.record.holder == Holder::Host
    }

    pub fn is_bot(&self) -> bool {
        self.record.holder == Holder::Bot
    }

    pub fn has_left(&self) -> bool {
        self.record.holder == Holder::Nobody
    }

    pub fn is_human(&self) -> bool {
        self.is_guest() || self.is_host()
    }

    pub fn wants_to_play(&self) -> bool {
        self.is_human() && !self.record.only_watches
    }

    /// Only a guest can fall silent.
    pub fn silence(&self, now: Instant) -> Duration {
        if !self.is_guest() {
            return Duration::ZERO;
        }
        now.saturating_duration_since(self.heard_at)
    }

    /// A match does not begin on the word of somebody who has since gone silent.
    pub fn is_ready(&self, now: Instant) -> bool {
        self.is_bot() || self.says_ready && self.silence(now) < LONGEST_SILENCE
    }
}
