//! Swapping a running game's scripts for ones that have just been saved.
//!
//! `reload` is for the game that is being played: it tries the new scripts, and only if they load
//! writes them on the tape. Playing that tape again comes straight to `swap_scripts`.

use std::sync::Arc;

use super::game::Game;
use super::tape::Input;
use crate::error::Result;
use crate::script::{Bundle, Runtime};

impl Game {
    /// A game that has failed goes back to just before that frame first. If the scripts do not
    /// load, nothing changes.
    pub(crate) fn reload(&mut self, bundle: Arc<Bundle>) -> Result<()> {
        if self.fault.is_some() {
            let mut earlier = self.before_this_frame()?;
            earlier.reload(bundle)?;
            *self = earlier;
            return Ok(());
        }
        self.runtime.check_reload()?;
        self.prepare();
        self.swap_scripts(&bundle)?;
        self.write_on_tape(Input::Reload(bundle));
        Ok(())
    }

    pub(crate) fn was_reloaded(&self) -> bool {
        !Arc::ptr_eq(&self.bundle, &self.setup.bundle)
    }

    /// This game as it was when the frame in progress began.
    fn before_this_frame(&self) -> Result<Self> {
        let frame = self.frame();
        let entries = self.tape.partition_point(|entry| entry.frame < frame);
        let mut earlier = Self::new(self.setup.clone())?;
        earlier.feed(&self.tape[..entries], frame);
        // The referee has had these already.
        earlier.attacks.clear();
        match earlier.fault.take() {
            Some(fault) => Err(fault),
            None => Ok(earlier),
        }
    }

    pub(super) fn swap_scripts(&mut self, bundle: &Arc<Bundle>) -> Result<()> {
        // Loading puts the new rules in force as it goes.
        let before = self.state().clone();
        match self.load_successor(bundle) {
            Ok(runtime) => {
                self.runtime = runtime;
                self.bundle = bundle.clone();
                Ok(())
            }
            Err(error) => {
                *self.state_mut() = before;
                Err(error)
            }
        }
    }

    fn load_successor(&self, bundle: &Arc<Bundle>) -> Result<Runtime> {
        let runtime = Runtime::load(&self.setup.with_bundle(bundle), self.state.clone())?;
        runtime.inherit(&self.runtime)?;
        Ok(runtime)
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
