//! From one player's keys to their game's inputs.
//!
//! A screen keeps [`Controls`] for each person at the keyboard, and calls `frame` before each step.
//! Where the terminal reports releases it passes keys to `press` and `release`, and `held` repeats
//! them. Elsewhere it passes them to `typed`, which has to guess what is being held.

mod held;
#[cfg(test)]
mod tests;
mod typed;

use std::time::Instant;

use self::held::HeldKeys;
use self::typed::TypedKeys;
use crate::engine::Action;
use crate::play::Game;
use crate::store::Config;
use crate::term::KeyCode;

#[derive(Default)]
pub struct Controls {
    held: HeldKeys,
    typed: TypedKeys,
}

impl Controls {
    /// A key that went down. `game` is absent while it takes no keys, and the key charges anyway.
    pub fn press(&mut self, code: KeyCode, action: Action, game: Option<&mut Game>) {
        self.held.add(code, action);
        if let Some(game) = game {
            game.press(action);
        }
    }

    pub fn release(&mut self, code: KeyCode, game: &mut Game) {
        self.held.release(code, game);
    }

    pub fn release_all(&mut self, game: &mut Game) {
        self.held.release_all(game);
        self.typed = TypedKeys::default();
    }

    /// A key from a terminal that reports no releases.
    pub fn typed(&mut self, action: Action, now: Instant, game: &mut Game) {
        self.typed.key(action, now, game);
    }

    /// Whether every frame has to be run as it comes.
    pub fn is_busy(&self) -> bool {
        self.held.is_repeating() || self.typed.is_holding_back()
    }

    /// Repeats what is held. Called before each step.
    pub fn frame(&mut self, game: &mut Game, config: &Config, now: Instant) {
        self.typed.frame(game, now);
        self.held.frame(game, config);
    }
}
