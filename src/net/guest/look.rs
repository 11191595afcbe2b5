//! How soon a server has to hear of a change in a guest's own game.
//!
//! Waking a room is most of what a server does, so its guests send no more packets than they must.

use std::time::Duration;

use crate::engine::Pose;
use crate::net::wire::LONGEST_REST;
use crate::play::Game;

/// It lets every second heartbeat through.
const REST_WHILE_MOVING: Duration = Duration::from_millis(90);

/// What the others would notice of a game.
#[derive(Clone, Copy, PartialEq)]
pub struct Look {
    entries: usize,
    pub pieces: u32,
    pose: Option<Pose>,
    attack: u32,
    is_running: bool,
}

impl Look {
    pub fn of(game: &Game) -> Self {
        let engine = game.engine();
        Self {
            entries: game.tape().len(),
            pieces: engine.stats.pieces,
            pose: engine.falling().map(|(_, piece)| piece.pose),
            attack: engine.stats.attack,
            is_running: game.is_running(),
        }
    }

    /// `shown` is the look as of the last packet. What bears on the others' games does not wait.
    pub fn rest_after(self, shown: Option<Self>) -> Duration {
        match shown {
            Some(shown) if shown == self => LONGEST_REST,
            Some(it) if (it.attack, it.is_running) == (self.attack, self.is_running) => {
                REST_WHILE_MOVING
            }
            _ => Duration::ZERO,
        }
    }
}
