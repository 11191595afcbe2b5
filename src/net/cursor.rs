//! How much of a match has been passed on, and passing on the rest.

use super::message::Feed;
use crate::engine::FRAMES_A_SECOND;
use crate::play::{Game, Input, MAX_FRAMES, Match, Ruling};

/// A checksum goes with the first feed after this many frames.
const CHECK_FRAMES: u32 = 60;
/// Longer than any backlog that a live connection builds up.
const LONGEST_FEED: u32 = 600 * FRAMES_A_SECOND;

#[derive(Clone, Debug, Default)]
pub struct Cursor {
    /// For each seat, the entries and the steps.
    pub seats: Vec<(usize, u32)>,
    rulings: usize,
}

impl Cursor {
    pub fn at_end(played: &Match) -> Self {
        Self {
            seats: played
                .games
                .iter()
                .map(|game| (game.tape().len(), game.steps()))
                .collect(),
            rulings: played.log.rulings.len(),
        }
    }

    /// What is new on one seat's tape, if anything.
    pub fn feed(&mut self, seat: usize, game: &Game) -> Option<Feed> {
        // The step in which a script failed is passed on too, so that it fails there as well.
        let now = (
            game.tape().len(),
            game.steps() + u32::from(game.fault().is_some()),
        );
        let (entries, steps) = std::mem::replace(&mut self.seats[seat], now);
        let check = || {
            (now.1 / CHECK_FRAMES != steps / CHECK_FRAMES || !game.is_running())
                .then(|| game.checksum())
        };
        ((entries, steps) != now).then(|| Feed {
            seat,
            entries: game.tape()[entries..].to_vec(),
            steps: now.1,
            check: check(),
        })
    }

    pub fn feeds(&mut self, played: &Match, except: Option<usize>) -> Vec<Feed> {
        played
            .games
            .iter()
            .enumerate()
            .filter(|&(seat, _)| Some(seat) != except)
            .filter_map(|(seat, game)| self.feed(seat, game))
            .collect()
    }

    pub fn rulings(&mut self, played: &Match) -> Vec<Ruling> {
        played.log.rulings[std::mem::replace(&mut self.rulings, played.log.rulings.len())..]
            .to_vec()
    }
}

impl Feed {
    /// Whether it only adds to the game's past, and only what may cross the network.
    pub fn continues(&self, game: &Game) -> bool {
        let (first, last) = (
            self.entries.first().map_or(self.steps, |e| e.frame),
            self.entries.last().map_or(0, |e| e.frame),
        );
        let has_scripts = self
            .entries
            .iter()
            .any(|entry| matches!(entry.input, Input::Reload(_)));
        game.steps() <= first
            && last <= self.steps
            && self.steps <= MAX_FRAMES.min(game.steps() + LONGEST_FEED)
            && !has_scripts
    }

    /// False if the game then differs from the sender's.
    pub fn apply(&self, game: &mut Game) -> bool {
        game.feed(&self.entries, self.steps);
        game.fault().is_some()
            || game.steps() == self.steps && self.check.is_none_or(|check| check == game.checksum())
    }
}
