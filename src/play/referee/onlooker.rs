//! A referee that watches a battle being played back, so as to take it over.
//!
//! A referee's inputs are the games' attacks and endings, which follow from the tapes. Call `watch`
//! after each frame, and `finish` where the playback stops. Its rulings go to no game meanwhile,
//! since the tapes have those that were made at the time.

use std::sync::Arc;

use super::Referee;
use crate::error::Result;
use crate::play::game::Game;
use crate::play::log::{Log, Ruling};
use crate::script::Bundle;

pub struct Onlooker {
    referee: Referee,
    log: Log,
    bundle: Arc<Bundle>,
}

impl Onlooker {
    /// For games that have not begun.
    pub fn new(games: &[Game]) -> Result<Self> {
        Ok(Self {
            referee: Referee::new(games)?,
            log: Log::new(games.len()),
            bundle: games[0].bundle().clone(),
        })
    }

    /// An error is passed over here. If a later reload does not mend it, it comes again in play.
    pub fn watch(&mut self, games: &mut [Game]) {
        let first = &games[0];
        if !Arc::ptr_eq(first.bundle(), &self.bundle) {
            self.bundle = first.bundle().clone();
            let setup = first.setup().with_bundle(&self.bundle);
            if let Ok(successor) = self.referee.successor(&setup) {
                self.referee.hand_over(successor);
            }
        }
        if games.iter().any(|game| game.state().round > self.log.round) {
            self.log.push(Ruling::NextRound);
            self.fall_in_with(games);
        }
        let _ = self.referee.observe(games, &mut self.log);
    }

    /// The log may end in rulings that the games have yet to take.
    pub fn finish(mut self, games: &[Game]) -> (Referee, Log) {
        self.fall_in_with(games);
        (self.referee, self.log)
    }

    /// Across a network attacks arrive late and cross, so the rulings at the time may have been
    /// others. Those stand.
    fn fall_in_with(&mut self, games: &[Game]) {
        let taken = Log::resuming(games);
        let mut shares = self.log.by_seat.iter().zip(&taken.by_seat);
        if !shares.all(|(ruled, taken)| ruled.starts_with(taken)) {
            self.referee.forget_round(taken.round);
            self.log = taken;
        }
    }
}
