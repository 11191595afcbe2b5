//! Asking a mode how good a place is for a piece.
//!
//! Nothing but its tape may reach a game, so the mode's `rate` is called in a spare one, which is
//! given a copy of the board and of `game.state` for each place. The bot calls [`Game::rate`].

use super::game::Game;
use crate::engine::{Engine, Lock, Phase, Pose, Spin};
use crate::error::Result;
use crate::script::Owner;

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

    /// A rating for each. More is better.
    pub(crate) fn rate(&self, candidates: &[Candidate]) -> Result<Vec<f64>> {
        let spare = self.spare_for_hints.take();
        let spare = spare.map_or_else(|| self.spare().map(Box::new), Ok)?;
        let state = self.runtime.state(Owner::Mode);
        let mut seen = self.engine().clone();
        seen.queue.truncate(seen.rules.previews);
        seen.events = None;

        let mut ratings = Vec::new();
        for candidate in candidates {
            let mut engine = seen.clone();
            let lock = candidate.lock_in(&mut engine).unwrap_or_default();
            spare.state_mut().start_afresh_with(engine);
            spare.runtime.top_up();
            ratings.push(spare.runtime.rate(&lock, &state)?);
        }
        self.spare_for_hints.set(Some(spare));
        Ok(ratings)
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
