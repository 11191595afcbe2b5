//! Swapping a running game's scripts for ones that have just been saved.
//!
//! For a game that is being played, `prepare_reload` tries the new scripts and changes nothing, and
//! `finish_reload` puts them in force and on the tape. So a match can reload all of its seats or
//! none. Playing that tape again comes straight to `swap_scripts`. A game whose script has failed
//! cannot be reloaded: its replay, which stops before that frame, has to be taken over first.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use super::game::Game;
use super::tape::Input;
use crate::error::Result;
use crate::script::{Bundle, GameState, Runtime};

/// A reload that can no longer fail: new scripts, with a copy of the game's state, since loading
/// puts their rules in force.
pub(super) struct Successor {
    bundle: Arc<Bundle>,
    runtime: Runtime,
    state: Rc<RefCell<GameState>>,
}

impl Game {
    pub(super) fn prepare_reload(&self, bundle: &Arc<Bundle>) -> Result<Successor> {
        if let Some(fault) = &self.fault {
            return Err(fault.clone());
        }
        self.runtime.check_reload()?;
        self.load_successor(bundle)
    }

    pub(super) fn finish_reload(&mut self, successor: Successor) {
        self.hand_over(successor);
        self.engine_mut().events.get_or_insert_default();
        self.write_on_tape(Input::Reload(self.bundle.clone()));
    }

    pub(crate) fn was_reloaded(&self) -> bool {
        !Arc::ptr_eq(&self.bundle, &self.setup.bundle)
    }

    pub(super) fn swap_scripts(&mut self, bundle: &Arc<Bundle>) -> Result<()> {
        let successor = self.load_successor(bundle)?;
        self.hand_over(successor);
        Ok(())
    }

    fn load_successor(&self, bundle: &Arc<Bundle>) -> Result<Successor> {
        let state = Rc::new(RefCell::new(self.state().clone()));
        let runtime = Runtime::load(&self.setup.with_bundle(bundle), state.clone())?;
        runtime.inherit(&self.runtime)?;
        Ok(Successor {
            bundle: bundle.clone(),
            runtime,
            state,
        })
    }

    fn hand_over(&mut self, successor: Successor) {
        self.spare_for_hints.take();
        self.bundle = successor.bundle;
        self.runtime = successor.runtime;
        self.state = successor.state;
    }
}

#[cfg(test)]
mod tests {
    use crate::engine::EngineVersion;
    use crate::play::testing::{TestGame, scripted_plan};

    const KEEPS_LOCKS: &str = "return { name = 'x', on_settle = function(game, lock)
      local last = game.state.last
      print(last and last.letter .. #last.cells)
      game.state.last = lock
    end }";

    #[test]
    fn a_lock_in_the_state_outlives_a_reload() {
        let mut plan = scripted_plan(KEEPS_LOCKS).unwrap();
        plan.setup.pieces = "TO".into();
        let mut game = plan.start().unwrap();
        game.keys("drop");
        game.reload(plan.setup.bundle).unwrap();
        game.keys("drop");
        assert_eq!(game.printed(), ["nil", "T4"]);
    }

    #[test]
    fn a_game_of_the_first_engine_refuses_a_reload_that_would_lose_state() {
        let mut plan = scripted_plan(KEEPS_LOCKS).unwrap();
        plan.setup.engine = EngineVersion::FIRST;
        let mut game = plan.start().unwrap();
        game.keys("drop");
        let refusal = game.reload(plan.setup.bundle).unwrap_err();
        assert!(
            refusal.to_string().contains("begun in Moonstack 1.0"),
            "{refusal}"
        );
        assert_eq!(game.tape().len(), 1);
    }
}
