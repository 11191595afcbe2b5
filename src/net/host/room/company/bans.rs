//! Who is kept out, for as long as the room lasts.

use super::Company;
use crate::net::host::contact::Identity;
use crate::net::host::journal::Ban;

/// The oldest makes way.
const MAX_BANS: usize = 128;

impl Company {
    /// Another name gets nobody back in, nor do other files. But where somebody else in the room
    /// has the same files or address, as in one household, the ban does not go by those.
    pub fn ban(&mut self, index: usize) {
        let Some(&banned) = self.people[index].identity() else {
            return;
        };
        let is_shared = |is_same: &dyn Fn(&Identity) -> bool| {
            let guests = self.people.iter().filter_map(|person| person.identity());
            guests.filter(|guest| is_same(guest)).count() > 1
        };
        let shares_key = is_shared(&|guest| guest.key == banned.key);
        let shares_origin =
            banned.origin.is_loopback() || is_shared(&|guest| guest.origin == banned.origin);
        if self.evening.bans.len() >= MAX_BANS {
            self.evening.bans.remove(0);
        }
        self.evening.bans.push(Ban {
            claim: banned.claim,
            key: (!shares_key).then_some(banned.key),
            origin: (!shares_origin).then_some(banned.origin),
        });
        self.has_changed = true;
    }

    pub fn is_banned(&self, guest: &Identity) -> bool {
        self.evening.bans.iter().any(|ban| {
            ban.claim == guest.claim
                || ban.key == Some(guest.key)
                || ban.origin == Some(guest.origin)
        })
    }

    pub fn has_bans(&self) -> bool {
        !self.evening.bans.is_empty()
    }

    pub fn lift_bans(&mut self) {
        self.evening.bans.clear();
        self.has_changed = true;
    }
}
