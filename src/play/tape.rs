//! Everything that can reach a game from outside.
//!
//! A game takes an [`Input`] with `Game::apply`, which writes it on the tape as an [`Entry`]. Files
//! have types of their own for these, in `replay`; the serde forms here are for packets.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::engine::{Action, FRAMES_A_SECOND, Stroke};
use crate::script::Bundle;

/// The longest game that is stored or simulated: 24 hours.
pub const MAX_FRAMES: u32 = 24 * 3600 * FRAMES_A_SECOND;

/// What the referee tells one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum SeatRuling {
    Garbage(u32),
    /// Takes back rows that crossed one of this player's attacks on the wire.
    Cancel(u32),
    RoundOver {
        won: bool,
    },
    NextRound,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Input {
    Key(Action, Stroke),
    GiveUp,
    Ruling(SeatRuling),
    Reload(Arc<Bundle>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub frame: u32,
    pub input: Input,
}
