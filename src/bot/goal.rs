//! What a game is played for, as far as its mode's hint says.

use super::stack::remove_rows;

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
            Self::Rows(mut rows) => {
                remove_rows(std::array::from_mut(&mut rows), cleared);
                Self::Rows(rows)
            }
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
