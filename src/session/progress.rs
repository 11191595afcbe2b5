//! Keeping what a [`Session`]'s mode has in `game.saved`.
//!
//! Whatever saves or ends the game calls `store_progress`, which writes only if there is news.

use super::Session;
use crate::engine::Plain;
use crate::error::Error;
use crate::play::Game;
use crate::script::Setup;
use crate::store::{Home, Progress, Stored};

/// This set-up with what earlier games have left for it.
pub(super) fn with_progress(mut setup: Setup, home: &mut Home) -> Setup {
    setup.saved = home.load::<Progress>().saved(&setup);
    setup
}

/// What need not be stored for a game that a session has just taken up. A new game's own set-up
/// may have changed it already, and what a replay did is not this player's doing.
pub(super) fn already_stored(game: &Game) -> Plain {
    let at_start = game.setup().saved.clone();
    let so_far = game.saved().ok().filter(|_| game.frame() > 0);
    so_far
        .or(at_start)
        .unwrap_or_else(|| Plain::of(&serde_json::json!({})))
}

impl Session {
    pub(super) fn store_progress(&mut self, home: &mut Home) {
        // A script that has failed may have got halfway.
        if self.game().fault().is_some() {
            return;
        }
        let saved = match self.game().saved() {
            Ok(saved) if saved == self.stored_progress => return,
            Ok(saved) => saved,
            Err(fault) => return self.report_progress_fault(fault, home),
        };
        let setup = self.game().setup();
        let record =
            |progress: &mut Progress| progress.record(setup, &self.stored_progress, &saved);
        let written =
            home.attempt(|paths, warnings| Ok(Progress::update(&paths.data, warnings, record)));
        match written {
            Some(Err(fault)) => self.report_progress_fault(fault, home),
            _ => self.stored_progress = saved,
        }
    }

    /// Once, though it comes again with every save.
    fn report_progress_fault(&mut self, fault: Error, home: &mut Home) {
        if self.progress_fault.as_ref() != Some(&fault) {
            home.warn(fault.clone());
            self.progress_fault = Some(fault);
        }
    }
}
