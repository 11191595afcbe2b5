//! What is settled by whoever runs a room, and not by its owner.

use std::time::Duration;

use super::bots::BotThinking;
use crate::net::host::contact::SeatClaim;
use crate::net::message::MAX_PEOPLE;
use crate::script::MAX_PLAYERS;

/// Whose room it is at first.
pub enum Owner {
    /// It stays as it was arranged.
    Nobody,
    /// The player at this machine, by this name.
    Host(String),
    /// Whoever comes with this claim.
    Guest(SeatClaim),
}

#[derive(Clone, Copy)]
pub struct RoomPolicy {
    /// Players and spectators together.
    pub most_people: usize,
    pub most_bots: usize,
    pub bot_thinking: BotThinking,
    /// After this it is called off, whatever its mode says.
    pub longest_match: Duration,
    pub auto_start: Option<AutoStart>,
}

impl Default for RoomPolicy {
    fn default() -> Self {
        Self {
            most_people: MAX_PEOPLE,
            most_bots: MAX_PLAYERS,
            bot_thinking: BotThinking::InBackground,
            longest_match: Duration::from_secs(3 * 60 * 60),
            auto_start: None,
        }
    }
}

/// For a room with no owner to start it: once so many have been ready for so long, the match
/// starts without the others.
#[derive(Clone, Copy)]
pub struct AutoStart {
    pub fewest: usize,
    pub wait: Duration,
}
