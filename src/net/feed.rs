//! Passing a match on as it is played.
//!
//! The sender keeps a [`Bookmark`] for each reader, which gives it what is new as [`Feed`]s. The
//! reader checks a feed with `continues`, and plays it with `apply`.

use std::mem;

use serde::{Deserialize, Serialize};

use super::gaps;
use crate::engine::FRAMES_A_SECOND;
use crate::play::{Checksum, Entry, Game, Input, MAX_FRAMES, Match, Ruling};

/// A checksum goes with the first feed after this many frames.
const FRAMES_A_CHECKSUM: u32 = 60;
/// In frames. It is longer than any backlog that a live connection builds up.
const LONGEST_FEED: u32 = 600 * FRAMES_A_SECOND;

/// More of one seat's tape.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Feed {
    pub seat: usize,
    #[serde(with = "gaps")]
    pub entries: Vec<Entry>,
    /// How far the game has run.
    pub steps: u32,
    /// Now and then, the game's checksum at that point.
    pub checksum: Option<Checksum>,
}

/// Two machines' games have come out differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mismatch {
    /// Where it was found. They last agreed about a second earlier.
    pub frame: u32,
}

impl Feed {
    /// Whether it only adds to the game's past, and only what may cross the network.
    pub fn continues(&self, game: &Game) -> bool {
        let first = self.entries.first().map_or(self.steps, |entry| entry.frame);
        let last = self.entries.last().map_or(0, |entry| entry.frame);
        let furthest = MAX_FRAMES.min(game.steps() + LONGEST_FEED);
        game.steps() <= first
            && last <= self.steps
            && self.steps <= furthest
            && !brings_scripts(&self.entries)
    }

    pub fn apply(&self, game: &mut Game) -> Result<(), Mismatch> {
        game.feed(&self.entries, self.steps);
        // A script's error is reported as that, by whoever conducts the match.
        if game.fault().is_some() || self.agrees_with(game) {
            return Ok(());
        }
        Err(Mismatch { frame: self.steps })
    }

    fn agrees_with(&self, game: &Game) -> bool {
        game.steps() == self.steps && self.checksum.is_none_or(|theirs| theirs == game.checksum())
    }
}

/// A network match keeps the scripts that it began with.
pub fn brings_scripts(tape: &[Entry]) -> bool {
    tape.iter()
        .any(|entry| matches!(entry.input, Input::Reload(_)))
}

/// How much of a match has been passed on to one reader.
pub struct Bookmark {
    /// By seat.
    tapes: Vec<TapeLength>,
    rulings: usize,
}

#[derive(Clone, Copy, PartialEq)]
struct TapeLength {
    entries: usize,
    steps: u32,
}

impl TapeLength {
    fn of(game: &Game) -> Self {
        Self {
            entries: game.tape().len(),
            steps: game.steps(),
        }
    }
}

impl Bookmark {
    pub fn at_end(played: &Match) -> Self {
        Self {
            tapes: played.games.iter().map(TapeLength::of).collect(),
            rulings: played.log.rulings.len(),
        }
    }

    /// What is new on one seat's tape, if anything.
    pub fn next_feed(&mut self, played: &Match, seat: usize) -> Option<Feed> {
        let game = &played.games[seat];
        let mut length = TapeLength::of(game);
        // The step in which a script failed is passed on too, so that it fails there as well.
        length.steps += u32::from(game.fault().is_some());
        let before = mem::replace(&mut self.tapes[seat], length);
        if length == before {
            return None;
        }
        let is_check_due = length.steps / FRAMES_A_CHECKSUM != before.steps / FRAMES_A_CHECKSUM;
        Some(Feed {
            seat,
            entries: game.tape()[before.entries..].to_vec(),
            steps: length.steps,
            checksum: (is_check_due || !game.is_running()).then(|| game.checksum()),
        })
    }

    pub fn next_feeds(&mut self, played: &Match, except: Option<usize>) -> Vec<Feed> {
        let mut feeds = Vec::new();
        for seat in 0..played.games.len() {
            if Some(seat) != except {
                feeds.extend(self.next_feed(played, seat));
            }
        }
        feeds
    }

    pub fn next_rulings(&mut self, played: &Match) -> Vec<Ruling> {
        let new = played.log.rulings[self.rulings..].to_vec();
        self.rulings = played.log.rulings.len();
        new
    }
}
