//! Leaving a [`Session`] for later, and coming back to it.
//!
//! A saved game is a replay that has not ended. Its file stays until the game is saved again or
//! closed, so that a crash in between loses only what was played since.

use std::path::PathBuf;

use super::Session;
use crate::error::{Error, ErrorKind, Result};
use crate::store::{Home, Memory, ReplayFolder};

impl Session {
    /// Continues the newest saved game that is not a later release's.
    pub fn resume_saved(home: &mut Home) -> Result<Self> {
        let mut refusal = Error::new("there is no saved game");
        for path in ReplayFolder::saved(&home.paths).files() {
            match Self::resume(path, home) {
                Err(error) if error.kind() == ErrorKind::Newer => refusal = error,
                resumed => {
                    if refusal.kind() == ErrorKind::Newer {
                        home.warn(refusal);
                    }
                    return resumed;
                }
            }
        }
        Err(refusal)
    }

    fn resume(path: PathBuf, home: &mut Home) -> Result<Self> {
        let playback = ReplayFolder::open(&path)?;
        let was_practice = playback.replay.is_practice;
        let mut session = Self::going_on_from(playback, home)?;
        session.is_practice |= was_practice;
        session.saved_as = Some(path);
        Ok(session)
    }

    /// Keeps an unfinished solo game for Continue, and closes it. False if keeping it failed.
    pub fn save(&mut self, home: &mut Home) -> bool {
        if self.is_worth_saving() {
            let saved = home.attempt(|paths, _| ReplayFolder::saved(paths).add(&self.replay()));
            if saved.is_none() {
                return false;
            }
        }
        self.close(home);
        true
    }

    fn is_worth_saving(&self) -> bool {
        let game = self.game();
        let has_begun = game.frame() > 0 || !game.tape().is_empty();
        self.played().is_solo() && game.is_running() && has_begun
    }

    /// Stores what the mode has remembered, and drops the saved game that this one came from.
    pub fn close(&mut self, home: &mut Home) {
        let remembered = self.game().view().remembered().clone();
        if !remembered.is_empty() {
            let mode = &self.game().setup().mode;
            home.update(|memory: &mut Memory| memory.remember(mode, &remembered));
        }
        // After a script has failed, that file is all there is of the game.
        if let Some(path) = self.saved_as.take()
            && self.played().fault().is_none()
        {
            // If it stays, Continue is offered once more, which loses nothing.
            let _ = std::fs::remove_file(path);
        }
    }
}
