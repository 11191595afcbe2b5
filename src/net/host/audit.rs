//! Holding a guest to the host's clock, to a sane rate of keys, and to its garbage.

use std::collections::VecDeque;

use crate::engine::Stroke;
use crate::net::message::Feed;
use crate::play::{Game, Input, SeatRuling};

/// A guest runs on for a second after its last word from the host, so it may be this far ahead.
const MAX_LEAD: u32 = 150;
const MAX_LAG: u32 = 300;
/// How long a word from the referee may go untaken, in frames.
const MAX_DELAY: u32 = 300;
/// What a frame adds to each allowance, and the most that can be saved up.
const PRESSES: (u32, u32) = (1, 120);
const ENTRIES: (u32, u32) = (8, 1000);

#[derive(Debug, Default)]
pub struct Audit {
    /// The frame of the round that the seat's game should be in.
    pub clock: u32,
    /// The most steps that the game can have taken in all.
    furthest: u32,
    /// Frames for which the match has run.
    time: u32,
    /// The words that have yet to be taken: the number of each, and the time at which it was issued.
    untaken: VecDeque<(usize, u32)>,
    issued: usize,
    spent_presses: u32,
    spent_entries: u32,
}

impl Audit {
    pub fn frame(&mut self) {
        (self.clock, self.furthest, self.time) = (self.clock + 1, self.furthest + 1, self.time + 1);
    }

    /// Sets the clock by the game, so that nobody has frames to make up after a pause.
    pub fn reset_clock(&mut self, game: &Game, round: u32) {
        (self.clock, self.furthest) = (game.progress(round).unwrap_or(0), game.steps() + MAX_LEAD);
    }

    /// Whether a feed may go on the game's tape. `words` is what the referee has said to this seat.
    pub fn admit(
        &mut self,
        feed: &Feed,
        game: &Game,
        words: &[SeatRuling],
    ) -> Result<(), &'static str> {
        if !feed.continues(game) {
            return Err("it rewrote its past");
        }
        if feed.steps > self.furthest {
            return Err("it ran too fast");
        }
        let (mut frame, mut expected) = (game.steps(), words.iter().skip(game.rulings_taken()));
        for entry in &feed.entries {
            self.rest(entry.frame - std::mem::replace(&mut frame, entry.frame));
            match entry.input {
                Input::Ruling(word) if expected.next() != Some(&word) => {
                    return Err("it made up what the referee said");
                }
                Input::Ruling(_) => continue,
                Input::Key(_, Stroke::Press) => self.spent_presses += 1,
                _ => {}
            }
            self.spent_entries += 1;
            if self.spent_presses > PRESSES.1 || self.spent_entries > ENTRIES.1 {
                return Err("it flooded the game with keys");
            }
        }
        self.rest(feed.steps - frame);
        Ok(())
    }

    fn rest(&mut self, frames: u32) {
        self.spent_presses = self.spent_presses.saturating_sub(frames * PRESSES.0);
        self.spent_entries = self.spent_entries.saturating_sub(frames * ENTRIES.0);
    }

    /// Whether the game is keeping up. Called while the match runs.
    pub fn review(&mut self, game: &Game, round: u32, words: usize) -> Result<(), &'static str> {
        self.untaken.extend(
            (std::mem::replace(&mut self.issued, words)..words).map(|number| (number, self.time)),
        );
        self.untaken
            .retain(|&(number, _)| number >= game.rulings_taken());
        if self
            .untaken
            .front()
            .is_some_and(|&(_, issued)| self.time - issued > MAX_DELAY)
        {
            Err("it would not take its garbage")
        } else if game.is_running() && game.progress(round).unwrap_or(0) + MAX_LAG < self.clock {
            Err("it ran too slowly")
        } else {
            Ok(())
        }
    }
}
