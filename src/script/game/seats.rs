//! A game's place in its match, and sets of such places.

use serde::{Deserialize, Serialize};

use crate::script::definition::MAX_PLAYERS;

/// A game's place in its match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seat {
    pub index: usize,
    /// How many seats there are.
    pub of: usize,
}

impl Seat {
    pub const ALONE: Self = Self { index: 0, of: 1 };
}

/// Some of the seats of a match, such as those that have won.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatSet {
    bits: u8,
}

impl SeatSet {
    pub const NOBODY: Self = Self { bits: 0 };

    /// Leaves out seats that no match has.
    pub fn of(seats: impl IntoIterator<Item = usize>) -> Self {
        let possible = seats.into_iter().filter(|&seat| seat < MAX_PLAYERS);
        Self {
            bits: possible.fold(0, |bits, seat| bits | 1 << seat),
        }
    }

    pub fn contains(self, seat: usize) -> bool {
        seat < MAX_PLAYERS && self.bits >> seat & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..MAX_PLAYERS).filter(move |&seat| self.contains(seat))
    }

    pub fn count(self) -> usize {
        self.bits.count_ones() as usize
    }
}
