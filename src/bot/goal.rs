//! What a game is played for, as far as its mode's hint says.

use super::stack::{below, height};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    /// To stay alive, and to attack.
    #[default]
    Attack,
    /// To clear so many more rows, with the fewest pieces.
    Lines(u32),
    /// To clear these rows, likewise. It has a bit for each.
    Rows(u64),
}

impl Goal {
    /// `cleared` has a bit for each row.
    #[inline(always)]
    pub fn after(self, cleared: u64) -> Self {
        match self {
            Self::Attack => self,
            Self::Lines(lines) => Self::Lines(lines.saturating_sub(cleared.count_ones())),
            Self::Rows(rows) => Self::Rows(without_rows(rows, cleared)),
        }
    }

    #[inline(always)]
    pub fn rows_left(self) -> u32 {
        match self {
            Self::Attack => 0,
            Self::Lines(lines) => lines,
            Self::Rows(rows) => rows.count_ones(),
        }
    }

    #[inline(always)]
    pub fn is_reached(self) -> bool {
        matches!(self, Self::Lines(0) | Self::Rows(0))
    }
}

#[inline(always)]
fn without_rows(mut bits: u64, mut cleared: u64) -> u64 {
    while cleared != 0 {
        let under_it = below(height(cleared) - 1);
        bits = (bits & under_it) | ((bits >> 1) & !under_it);
        cleared &= under_it;
    }
    bits
}
