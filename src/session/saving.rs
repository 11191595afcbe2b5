//! Keeping a [`Session`] on disk, leaving it, and coming back to it.
//!
//! A saved game is a replay that has not been concluded. `autosave` keeps it up to date during
//! play, and `save` writes it for the last time. It is deleted only once the game's replay is among
//! the recent ones. To come back, open a [`SavedGame`], play it to its end, and `resume`.

use std::path::{Path, PathBuf};

use super::Session;
use crate::engine::FRAMES_A_SECOND;
use crate::error::{Error, ErrorKind, Result};
use crate::play::{Playback, Replay};
use crate::store::{
    Autosave, Home, LastPlayed, Memory, Paths, ReplayFolder, SaveFile, Shelf, is_being_played,
};

/// In frames.
const FAR_ALONG: u32 = 30 * FRAMES_A_SECOND;

/// A saved game that this copy of the program has to itself.
pub struct SavedGame {
    pub file: SaveFile,
    /// At its start.
    pub playback: Playback,
}

impl SavedGame {
    pub fn open(path: &Path, paths: &Paths) -> Result<Self> {
        let file = SaveFile::claim(path.into(), paths)?;
        let playback = Replay::open(path).and_then(Playback::to_play_on);
        let playback = playback.map_err(|error| ReplayFolder::refuse(path, error))?;
        Ok(Self { file, playback })
    }

    /// The files of those that no other copy is playing, newest first.
    pub fn free(paths: &Paths) -> impl Iterator<Item = PathBuf> {
        let files = ReplayFolder::saved(paths).files().into_iter();
        files.filter(|path| !is_being_played(path, paths))
    }

    /// The newest that is not a later release's.
    pub fn open_newest(home: &mut Home) -> Result<Self> {
        let mut refusal = Error::new("there is no saved game");
        for path in Vec::from_iter(Self::free(&home.paths)) {
            match Self::open(&path, &home.paths) {
                Err(error) if error.kind() == ErrorKind::Newer => refusal = error,
                opened => {
                    if refusal.kind() == ErrorKind::Newer {
                        home.warn(refusal);
                    }
                    return opened;
                }
            }
        }
        Err(refusal)
    }
}

impl Session {
    /// The game's playback has to be at its end.
    pub fn resume(saved: SavedGame, home: &mut Home) -> Result<Self> {
        let SavedGame { file, mut playback } = saved;
        if let (Err(error), Some(path)) = (playback.check_end(), file.path()) {
            return Err(ReplayFolder::refuse(path, error));
        }
        let was_practice = playback.replay.is_practice;
        let mut session = Self::going_on_from(playback, home);
        if session.game().has_given_up() {
            session.local.played.call_off();
        }
        session.is_practice |= was_practice;
        session.may_have_a_record = session.played().is_over();
        if let Some(save) = file.path() {
            session.withdraw_from_history(save, home);
        }
        session.autosave = Autosave::new(Some(file), &home.paths);
        Ok(session)
    }

    /// Whether `autosave` would store anything.
    pub fn has_unsaved_play(&self) -> bool {
        self.has_begun() && !self.autosave.has_all_of(self.played(), self.is_practice)
    }

    /// Has the game so far written in the background.
    pub fn autosave(&mut self, home: &mut Home) {
        self.store_progress(home);
        let started = self.autosave.store(&self.local.played, self.is_practice);
        if let Some(failure) = started.err().or(self.autosave.take_failure()) {
            home.warn(failure.within("this game is not being saved"));
        }
    }

    /// Keeps the game for later. False if that failed.
    pub fn save(&mut self, home: &mut Home) -> bool {
        if self.has_begun() && home.attempt(|_, _| self.write_save()).is_none() {
            return false;
        }
        self.store_what_is_remembered(home);
        true
    }

    /// When the program ends.
    pub fn leave(&mut self, home: &mut Home) {
        if self.has_ended_well() {
            self.conclude(home);
        } else {
            self.save(home);
        }
    }

    /// Gives the game up for another. Its replay is kept, from which it can still be taken over.
    pub fn abandon(&mut self, home: &mut Home) {
        if self.is_far_along() {
            self.retire(Shelf::Games, home);
        } else if self.has_begun() {
            self.retire(Shelf::FalseStarts, home);
        } else {
            self.store_what_is_remembered(home);
        }
    }

    /// Moves the game from the saved games to the recent replays and the history.
    pub(super) fn retire(&mut self, shelf: Shelf, home: &mut Home) {
        self.store_what_is_remembered(home);
        match ReplayFolder::recent(&home.paths).add(&self.replay(), shelf) {
            Ok(_) => {
                self.enter_in_history(home);
                home.attempt(|_, _| self.autosave.stop().delete());
            }
            Err(error) => self.keep_after_failure(error, home),
        }
    }

    /// The game stays among the saved ones, as far as it can be written.
    pub(super) fn keep_after_failure(&mut self, failure: Error, home: &mut Home) {
        home.warn(failure);
        // This is likely to fail for the same reason, which has just been told.
        let _ = self.write_save();
        self.enter_in_history(home);
    }

    fn write_save(&mut self) -> Result<()> {
        let replay = self.replay();
        self.autosave.stop().replace(&replay)
    }

    /// Whether to start again would be a loss.
    pub fn is_far_along(&self) -> bool {
        self.game().frame() >= FAR_ALONG
    }

    fn has_begun(&self) -> bool {
        let game = self.game();
        game.frame() > 0 || (!game.tape().is_empty() && game.fault().is_none())
    }

    fn store_what_is_remembered(&mut self, home: &mut Home) {
        self.store_progress(home);
        LastPlayed::note(&self.game().setup().mode, home);
        let remembered = self.game().view().remembered().clone();
        if !remembered.is_empty() && !self.is_shared() {
            let mode = &self.game().setup().mode;
            home.update(|memory: &mut Memory| memory.remember(mode, &remembered));
        }
    }
}
