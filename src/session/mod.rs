//! Playing on this machine, with a screen or without.
//!
//! A [`LocalMatch`] is a match with a person or a bot in each seat, and touches no file. A
//! [`Session`] is one that a player, or a [`Lineup`] of two, has sat down to: it can be saved,
//! continued and reloaded, and at its end it is ranked. Whoever holds either gives the people's
//! games their keys, and calls `step` sixty times a second.

mod conclusion;
pub mod headless;
mod history;
mod lineup;
mod local_match;
pub mod online;
mod pair_memory;
mod progress;
mod race;
mod reloading;
mod saving;
mod start;
mod study;
#[cfg(test)]
mod tests;

pub use conclusion::Conclusion;
pub use history::enter_network_game;
pub use lineup::{Lineup, players_of};
pub use local_match::{LocalMatch, Occupant};
pub use pair_memory::PairChoices;
pub use reloading::Reload;
pub use saving::SavedGame;

use crate::engine::Plain;
use crate::error::Error;
use crate::play::{Game, Match, Replay};
use crate::script::Setup;
use crate::store::{Autosave, Home, Player};

pub struct Session {
    local: LocalMatch,
    /// The seed was chosen, or the game taken over, stepped through or otherwise helped along.
    is_practice: bool,
    /// The set-up with the scripts that were on disk at the last look, which a continued game's
    /// need not be.
    on_disk: Option<Setup>,
    /// Why the scripts that were last saved have not been taken up.
    reload_fault: Option<Error>,
    autosave: Autosave,
    /// `game.saved` as it was when it was last stored, and why that last failed.
    stored_progress: Plain,
    progress_fault: Option<Error>,
    /// It was over when it was continued, so the program may have been killed after ranking it.
    may_have_a_record: bool,
    race: race::Race,
    origin: Option<Box<study::Origin>>,
}

impl Session {
    pub fn played(&self) -> &Match {
        &self.local.played
    }

    /// The seat of the player whose records and saved games these are.
    pub fn seat(&self) -> usize {
        self.local.people().next().unwrap_or(0)
    }

    /// That player's game.
    pub fn game(&self) -> &Game {
        &self.played().games[self.seat()]
    }

    pub fn game_mut(&mut self) -> &mut Game {
        self.game_in(self.seat())
    }

    pub fn game_in(&mut self, seat: usize) -> &mut Game {
        &mut self.local.played.games[seat]
    }

    /// Those at the keyboard, by seat.
    pub fn players(&self) -> &'static [Player] {
        players_of(self.played())
    }

    /// Two are playing, so nothing of it counts as one person's own.
    pub fn is_shared(&self) -> bool {
        self.players().len() > 1
    }

    /// Runs one frame.
    pub fn step(&mut self, home: &mut Home) {
        self.local.step();
        self.report_forfeit(home);
    }

    /// Opens the next round of a battle, if one is due.
    pub fn next_round(&mut self) {
        self.local.next_round();
    }

    /// Ends the whole match.
    pub fn give_up(&mut self, home: &mut Home) {
        self.local.give_up_together();
        self.report_forfeit(home);
    }

    fn report_forfeit(&mut self, home: &mut Home) {
        if let Some(why) = self.local.take_forfeit() {
            home.warn(why);
        }
    }

    /// From now on this game can set no record.
    pub fn make_practice(&mut self) {
        self.is_practice = true;
    }

    pub fn replay(&self) -> Replay {
        Replay::of(self.played(), self.is_practice)
    }

    /// It is over, and no script has failed on the way there.
    pub fn has_ended_well(&self) -> bool {
        self.played().is_over() && self.played().fault().is_none()
    }
}
