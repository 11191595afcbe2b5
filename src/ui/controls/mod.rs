//! From one player's keys to their game's inputs.
//!
//! A screen keeps [`Controls`] for each person at the keyboard. While the game runs it passes them
//! each `key` and `release`, and calls `frame` before each step. `held` repeats the keys whose
//! release will be reported, and takes up any that went down earlier. `typed` gets the others, and
//! has to guess what is being held.

mod held;
#[cfg(test)]
mod tests;
mod typed;

use self::held::HeldKeys;
use self::typed::TypedKeys;
use super::context::Context;
use crate::engine::Action;
use crate::play::Game;
use crate::term::Keystroke;

#[derive(Default)]
pub struct Controls {
    held: HeldKeys,
    typed: TypedKeys,
}

impl Controls {
    pub fn key(&mut self, key: &Keystroke, action: Action, game: &mut Game, cx: &Context) {
        if key.has_release {
            self.held.press(key, action, game);
        } else {
            self.typed.key(action, cx, game);
        }
    }

    pub fn release(&mut self, key: &Keystroke, game: &mut Game) {
        self.held.release(|held| held.is_same_key(key), game);
    }

    /// When time stops for the game.
    pub fn release_all(&mut self, game: &mut Game) {
        self.held.release(|_| true, game);
        self.typed = TypedKeys::default();
    }

    /// Whether every frame has to be run as it comes.
    pub fn is_busy(&self, cx: &Context) -> bool {
        held::is_any_repeating(&cx.keyboard) || self.typed.is_holding_back()
    }

    /// Repeats what is held. Called before each step.
    pub fn frame(&mut self, game: &mut Game, cx: &Context) {
        self.typed.frame(game, cx.now);
        self.held.frame(game, cx);
    }
}
