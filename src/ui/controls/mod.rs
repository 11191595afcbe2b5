//! From one player's keys to their game's inputs.
//!
//! A screen keeps [`Controls`] for each person at the keyboard. While the game runs it passes them
//! each `key` and `release`, calls `frame` before each step and `poll` after the steps that were
//! due, and wakes for `wake_at`.
//!
//! `held` repeats the keys whose release will be reported, at the `times` that the player or the
//! rules have set, and `repeats` puts that on the tape. `typed` gets the other keys, and has to
//! guess what is being held. `limit` keeps both to the pace of a rule set that has one.
//! `carried` makes up for the repeats that one of two players loses to the other's keys.

mod carried;
mod held;
mod limit;
mod repeats;
#[cfg(test)]
mod tests;
mod times;
mod typed;

use std::time::Instant;

use self::carried::CarriedKey;
use self::held::HeldKeys;
use self::limit::SpeedLimit;
use self::typed::TypedKeys;
use super::context::Context;
use crate::engine::{Action, Stroke};
use crate::play::Game;
use crate::store::Player;
use crate::term::Keystroke;

#[derive(Default)]
pub struct Controls {
    player: Player,
    carried: CarriedKey,
    held: HeldKeys,
    typed: TypedKeys,
    limit: SpeedLimit,
}

impl Controls {
    pub fn of(player: Player) -> Self {
        Self {
            player,
            held: HeldKeys::of(player),
            ..Self::default()
        }
    }

    pub fn key(&mut self, key: &Keystroke, action: Action, game: &mut Game, cx: &Context) {
        if key.has_release {
            let is_in_time = self.limit.admits(action, Stroke::Press, game, cx.now);
            self.held.press(key, action, is_in_time, game, cx);
        } else {
            self.typed.key(action, &mut self.limit, cx, game);
            if self.player != Player::Alone {
                self.carried.own_key(action, game, cx.now);
            }
        }
    }

    /// A key that is not this player's has gone down, which ends the terminal's repeats of theirs.
    pub fn neighbours_key(&mut self, game: &Game, cx: &Context) {
        self.typed.neighbours_key();
        self.carried.neighbours_key(game, cx.now);
    }

    pub fn release(&mut self, key: &Keystroke, game: &mut Game) {
        self.held.release(|held| held.is_same_key(key), game);
    }

    /// When time stops for the game.
    pub fn release_all(&mut self, game: &mut Game) {
        self.held.release(|_| true, game);
        self.typed = TypedKeys::default();
        self.carried = CarriedKey::default();
    }

    /// Whether every frame has to be run as it comes.
    pub fn is_busy(&self, cx: &Context) -> bool {
        held::is_any_repeating(&cx.keyboard, self.player)
            || self.typed.is_holding_back()
            || self.carried.is_running()
    }

    /// Takes up keys that went down earlier, and repeats what is held. Called before each step.
    pub fn frame(&mut self, game: &mut Game, cx: &Context) {
        self.typed.frame(game, cx.now);
        self.carried
            .frame(game, cx.home.config.handling_of(self.player));
        self.held.frame(game, cx);
    }

    /// Makes the repeats that are due by now, as part of the frame in progress.
    pub fn poll(&mut self, game: &mut Game, cx: &Context) {
        self.held.poll(game, cx);
    }

    /// When the next repeat that would do anything is due, as of the last `poll`.
    pub fn wake_at(&self) -> Option<Instant> {
        self.held.wake_at()
    }
}
