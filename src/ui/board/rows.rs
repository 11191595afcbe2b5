//! A set of a well's rows, which says what has to be drawn again when the piece has moved.

use std::ops::BitOr;

/// Row 0 is the lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RowSet {
    bits: u128,
}

impl RowSet {
    pub const EVERY_ROW: Self = Self { bits: u128::MAX };

    /// This row and all above it.
    pub fn upwards_from(row: usize) -> Self {
        Self {
            bits: u128::MAX << row,
        }
    }

    pub fn insert(&mut self, row: i32) {
        self.bits |= 1 << row;
    }

    pub fn contains(self, row: i32) -> bool {
        self.bits
            .checked_shr(row as u32)
            .is_none_or(|bits| bits & 1 == 1)
    }

    /// Whether it has this row or any above it.
    pub fn reaches(self, row: usize) -> bool {
        self.bits
            .checked_shr(row as u32)
            .is_some_and(|bits| bits != 0)
    }
}

impl BitOr for RowSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self {
            bits: self.bits | other.bits,
        }
    }
}
