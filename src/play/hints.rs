//! Asking a mode what the bot should do.
//!
//! Nothing but its tape may reach a game, so the mode's hints are called in a spare one, which is
//! given a copy of the board and of `game.state` each time.

use super::game::Game;
use crate::engine::{Action, Engine, Lock, Phase, Pose, Spin};
use crate::error::Result;
use crate::script::{AdvisedGoal, Data, Hint, Owner};

/// A way to lock the falling piece, or with another letter the one that hold would bring.
pub struct Candidate {
    pub letter: u8,
    pub pose: Pose,
    pub spin: Spin,
}

impl Game {
    /// A new game with the scripts that are in force, for questions whose answers may change it.
    pub(crate) fn spare(&self) -> Result<Self> {
        Self::seated(self.setup.with_bundle(&self.bundle), self.state().seat)
    }

    pub(crate) fn has_hint(&self, hint: Hint) -> bool {
        self.runtime.has_hint(hint)
    }

    /// A rating for each. More is better.
    pub(crate) fn rate(&self, candidates: &[Candidate]) -> Result<Vec<f64>> {
        self.rate_in(&self.engine(), candidates)
    }

    /// Likewise, for another position of this game.
    pub(crate) fn rate_in(&self, engine: &Engine, candidates: &[Candidate]) -> Result<Vec<f64>> {
        self.consult(engine, |spare, seen, state| {
            let mut ratings = Vec::new();
            for candidate in candidates {
                let mut engine = seen.clone();
                let lock = candidate.lock_in(&mut engine).unwrap_or_default();
                spare.start_afresh_with(engine);
                ratings.push(spare.runtime.rate(&lock, state)?);
            }
            Ok(ratings)
        })
    }

    pub(crate) fn advised_keys(&self) -> Result<Vec<Action>> {
        if !self.has_hint(Hint::Keys) {
            return Ok(Vec::new());
        }
        self.consult(&self.engine(), |spare, seen, state| {
            spare.start_afresh_with(seen);
            spare.runtime.advise_keys(state)
        })
    }

    /// In this position of the game.
    pub(crate) fn advised_goal(&self, engine: &Engine) -> Result<AdvisedGoal> {
        if !self.has_hint(Hint::Goal) {
            return Ok(AdvisedGoal::default());
        }
        self.consult(engine, |spare, seen, state| {
            spare.start_afresh_with(seen);
            spare.runtime.advise_goal(state)
        })
    }

    /// Counting from 0. `None` if there is no question.
    pub(crate) fn advised_answer(&self) -> Result<Option<usize>> {
        let Some(prompt) = self.state().prompt.clone() else {
            return Ok(None);
        };
        self.consult(&self.engine(), |spare, seen, state| {
            spare.start_afresh_with(seen);
            spare.runtime.advise_answer(&prompt, state).map(Some)
        })
    }

    /// `ask` gets the spare game, as much of the engine as a player can see, and `game.state`.
    fn consult<T>(
        &self,
        engine: &Engine,
        ask: impl FnOnce(&Self, Engine, &Data) -> Result<T>,
    ) -> Result<T> {
        let spare = self.spare_for_hints.take();
        let spare = spare.map_or_else(|| self.spare().map(Box::new), Ok)?;
        let mut seen = engine.clone();
        seen.queue.truncate(seen.rules.previews);
        seen.events = None;
        let reply = ask(&spare, seen, &self.runtime.state(Owner::Mode))?;
        self.spare_for_hints.set(Some(spare));
        Ok(reply)
    }

    fn start_afresh_with(&self, engine: Engine) {
        self.state_mut().start_afresh_with(engine);
        self.runtime.top_up();
    }
}

impl Candidate {
    fn lock_in(&self, engine: &mut Engine) -> Option<Lock> {
        if engine.falling()?.1.letter != self.letter {
            engine.swap_held();
            let other = engine.next_piece()?;
            engine.spawn(other);
        }
        if let Phase::Falling(piece) = &mut engine.phase {
            piece.pose = self.pose;
        }
        engine.lock_as(self.spin)
    }
}
