//! Holding a guest to the host's clock, to a sane rate of keys, and to its garbage.
//!
//! The live match keeps an [`Audit`] for each seat. It calls `count_frame` as the match runs,
//! `admit` before it plays a feed, and `review` at each heartbeat.

use std::collections::VecDeque;
use std::fmt;

use crate::net::feed::{Feed, Mismatch};
use crate::play::{Game, Input, Ration, SeatRuling};

/// In frames. A guest runs on for a second after it last heard the host, so it may be ahead.
const MAX_LEAD: u32 = 150;
const MAX_LAG: u32 = 300;
/// For how many frames a ruling may go untaken.
const MAX_RULING_DELAY: u32 = 300;

/// Why a guest is dropped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Offence {
    Garbled,
    RewrotePast,
    TooFast,
    TooSlow,
    InventedRuling,
    IgnoredRuling,
    FloodedKeys,
    KeptDiffering(Mismatch),
}

impl fmt::Display for Offence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Garbled => f.write_str("it sent something that makes no sense"),
            Self::RewrotePast => f.write_str("it rewrote its past"),
            Self::TooFast => f.write_str("it ran too fast"),
            Self::TooSlow => f.write_str("it ran too slowly"),
            Self::InventedRuling => f.write_str("it made up what the referee said"),
            Self::IgnoredRuling => f.write_str("it would not take its garbage"),
            Self::FloodedKeys => f.write_str("it flooded the game with keys"),
            Self::KeptDiffering(Mismatch { frame }) => write!(
                f,
                "its game keeps coming out differently from the host's, last at frame {frame}"
            ),
        }
    }
}

pub struct Audit {
    /// The frame of the round that the seat's game should be in.
    clock: u32,
    /// The most steps that the game can have taken in all.
    furthest: u32,
    /// Frames for which the match has run.
    time: u32,
    /// How many of the seat's rulings have been seen here.
    rulings_seen: usize,
    untaken: VecDeque<UntakenRuling>,
    ration: Ration,
}

struct UntakenRuling {
    /// Its place among the seat's rulings.
    index: usize,
    issued_at: u32,
}

impl Audit {
    pub fn new(game: &Game, round: u32) -> Self {
        let mut audit = Self {
            clock: 0,
            furthest: 0,
            time: 0,
            rulings_seen: 0,
            untaken: VecDeque::new(),
            ration: Ration::UNTOUCHED,
        };
        audit.reset_clock(game, round);
        audit
    }

    pub fn clock(&self) -> u32 {
        self.clock
    }

    pub fn count_frame(&mut self) {
        self.clock += 1;
        self.furthest += 1;
        self.time += 1;
    }

    /// Sets the clock by the game, so that nobody has frames to make up after a pause.
    pub fn reset_clock(&mut self, game: &Game, round: u32) {
        self.clock = game.progress(round).unwrap_or(0);
        self.furthest = game.steps() + MAX_LEAD;
    }

    /// Whether a feed may go on the game's tape. `rulings` is the seat's share of the log.
    pub fn admit(
        &mut self,
        feed: &Feed,
        game: &Game,
        rulings: &[SeatRuling],
    ) -> Result<(), Offence> {
        if !feed.continues(game) {
            return Err(Offence::RewrotePast);
        }
        if feed.steps > self.furthest {
            return Err(Offence::TooFast);
        }

        let mut expected = rulings.iter().skip(game.rulings_taken());
        for entry in &feed.entries {
            self.ration.count(&entry.input, entry.frame);
            match &entry.input {
                Input::Ruling(ruling) if expected.next() == Some(ruling) => {}
                Input::Ruling(_) | Input::Attack(_) => return Err(Offence::InventedRuling),
                Input::Key(..) | Input::Answer(_) | Input::GiveUp => {}
                Input::Reload(_) => return Err(Offence::RewrotePast),
                // Only a game on one machine has these.
                Input::KeyTime(_) | Input::Mouse(_) | Input::Text(_) | Input::Advice(_) => {
                    return Err(Offence::InventedRuling);
                }
            }
            if self.ration.is_overdrawn() {
                return Err(Offence::FloodedKeys);
            }
        }
        Ok(())
    }

    /// For a player who is away with good reason: no ruling counts as overdue.
    pub fn excuse(&mut self) {
        for ruling in &mut self.untaken {
            ruling.issued_at = self.time;
        }
    }

    /// Whether the game is keeping up. `rulings` is how many its seat has been given.
    pub fn review(&mut self, game: &Game, round: u32, rulings: usize) -> Result<(), Offence> {
        let issued_at = self.time;
        for index in self.rulings_seen..rulings {
            self.untaken.push_back(UntakenRuling { index, issued_at });
        }
        self.rulings_seen = rulings;
        let taken = game.rulings_taken();
        self.untaken.retain(|ruling| ruling.index >= taken);
        if let Some(oldest) = self.untaken.front()
            && self.time - oldest.issued_at > MAX_RULING_DELAY
        {
            return Err(Offence::IgnoredRuling);
        }
        if game.is_running() && game.progress(round).unwrap_or(0) + MAX_LAG < self.clock {
            return Err(Offence::TooSlow);
        }
        Ok(())
    }
}
