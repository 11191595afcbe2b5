//! Looking at a game without being able to change it or run its scripts.
//!
//! `Game::view` gives a [`View`], and that is all that drawing sees. Drop it before the game takes
//! another input or step.

use std::cell::Ref;

use super::game::Game;
use crate::engine::{Engine, Offset};
use crate::script::options::Choices;
use crate::script::{GameState, Hook, Info, Outcome, Readout};

pub struct View<'a> {
    game: &'a Game,
    state: Ref<'a, GameState>,
}

impl Game {
    #[inline]
    pub(crate) fn view(&self) -> View<'_> {
        View {
            game: self,
            state: self.state(),
        }
    }
}

impl View<'_> {
    /// The board, the pieces, the totals and the rules in force.
    #[inline]
    pub fn engine(&self) -> &Engine {
        &self.state.engine
    }

    /// What the mode declares, with the rule set's options and blocks added.
    pub fn mode(&self) -> &Info {
        self.game.mode()
    }

    pub fn rule_set(&self) -> &Info {
        self.game.rule_set()
    }

    pub fn options(&self) -> &Choices {
        &self.state.options
    }

    /// The options that the mode wants the player's next game to have.
    pub fn remembered(&self) -> &Choices {
        &self.state.remembered
    }

    pub fn outcome(&self) -> Outcome {
        self.state.outcome
    }

    pub fn is_over(&self) -> bool {
        self.state.is_over()
    }

    pub fn has_given_up(&self) -> bool {
        self.game.has_given_up()
    }

    /// Whether a script hears every key, in which case any key can change anything.
    pub fn scripts_hear_keys(&self) -> bool {
        self.game.listens(Hook::Input)
    }

    /// Frames run, counting the one in which the game ended.
    pub fn frames(&self) -> u32 {
        self.state.frames()
    }

    /// The round of a battle, from 1.
    pub fn round(&self) -> u32 {
        self.state.round
    }

    /// Rounds won.
    pub fn wins(&self) -> u32 {
        self.state.wins
    }

    /// What scripts show beside the well.
    pub fn readouts(&self) -> &[Readout] {
        &self.state.readouts
    }

    /// The line under the well.
    pub fn note(&self) -> &str {
        &self.state.note
    }

    /// The cells that a script has marked.
    pub fn marks(&self) -> &[Offset] {
        &self.state.marks
    }

    /// The frames left on a timer that is running.
    pub fn timer(&self, name: &str) -> Option<u32> {
        self.state.timer(name)
    }

    /// How many steps from now on are sure to change nothing that can be seen, the clock aside.
    pub fn quiet_steps(&self) -> u32 {
        if self.game.listens(Hook::Frame) {
            return 0;
        }
        let engine = self.engine();
        let next_timer = self.state.timers.first();
        let to_timer = next_timer.map_or(u32::MAX, |timer| timer.due.saturating_sub(engine.frame));
        engine.quiet_steps().min(to_timer)
    }
}
