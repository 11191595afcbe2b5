//! How the seats of a battle came out, for results and tables.

use std::cmp::Reverse;

use super::matches::Match;
use crate::engine::FRAMES_A_SECOND;

/// One seat's line in the results. Its figures are for the whole match.
#[derive(Clone, Debug, PartialEq)]
pub struct Placing {
    pub seat: usize,
    /// From 1. Those whom nothing tells apart share one.
    pub place: usize,
    /// Rounds won.
    pub wins: u32,
    pub lines: i64,
    pub attack: u32,
    pub pieces: u32,
    pub frames: u32,
}

impl Placing {
    pub fn pieces_a_second(&self) -> f64 {
        f64::from(self.pieces) / self.seconds()
    }

    pub fn attack_a_minute(&self) -> f64 {
        60.0 * f64::from(self.attack) / self.seconds()
    }

    fn seconds(&self) -> f64 {
        f64::from(self.frames.max(1)) / f64::from(FRAMES_A_SECOND)
    }
}

/// What places a seat, the weightiest first. More is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Merit {
    Beaten {
        has_stayed: bool,
        wins: u32,
        /// The frames that it lasted in the last round.
        lasted: u32,
    },
    Winner,
}

impl Match {
    /// Every seat, the best first.
    pub fn placings(&self) -> Vec<Placing> {
        let merits = Vec::from_iter((0..self.games.len()).map(|seat| self.merit(seat)));
        let placing = |(seat, merit): (usize, &Merit)| {
            let engine = self.games[seat].engine();
            Placing {
                seat,
                place: 1 + merits.iter().filter(|&other| other > merit).count(),
                wins: self.log.wins[seat],
                lines: engine.lines,
                attack: engine.stats.attack,
                pieces: engine.stats.pieces,
                frames: engine.frame,
            }
        };
        let mut placings = Vec::from_iter(merits.iter().enumerate().map(placing));
        placings.sort_by_key(|placing| Reverse(merits[placing.seat]));
        placings
    }

    fn merit(&self, seat: usize) -> Merit {
        if self.log.winners.contains(seat) {
            return Merit::Winner;
        }
        let game = &self.games[seat];
        // Those who were still playing heard of the end at different frames, which means nothing.
        let lasted = if game.has_outlasted_round {
            u32::MAX
        } else {
            game.progress(self.log.round).unwrap_or(0)
        };
        Merit::Beaten {
            has_stayed: !game.has_given_up(),
            wins: self.log.wins[seat],
            lasted,
        }
    }
}
