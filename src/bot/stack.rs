//! The board as one word for each column, which makes heights and holes cheap.

/// Blocks above this row do not fit in a word, with room left to shift.
pub const MAX_HEIGHT: u32 = 60;

/// `N` is at least the board's width; narrow boards get a small one, which is quicker to copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stack<const N: usize> {
    columns: [u64; N],
    width: usize,
}

#[inline(always)]
pub fn height(column: u64) -> i32 {
    (u64::BITS - column.leading_zeros()) as i32
}

/// The lowest `rows` bits.
#[inline(always)]
pub fn below(rows: i32) -> u64 {
    (1 << rows.clamp(0, 63)) - 1
}

/// Up for a positive distance.
#[inline(always)]
pub fn lifted(bits: u64, rows: i32) -> u64 {
    if rows >= 0 {
        bits << rows
    } else {
        bits >> -rows
    }
}

pub fn each_bit(mut bits: u64) -> impl Iterator<Item = i32> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as i32);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

impl<const N: usize> Stack<N> {
    pub fn from_rows(rows: &[u32], width: usize) -> Self {
        let column = |x: usize| {
            rows.iter()
                .zip(0..MAX_HEIGHT)
                .map(|(row, y)| u64::from(row >> x & 1) << y)
                .sum()
        };
        Self {
            columns: std::array::from_fn(column),
            width,
        }
    }

    pub fn to_rows(self) -> Vec<u32> {
        let top = height(self.columns().iter().fold(0, |all, column| all | column));
        (0..top)
            .map(|y| {
                self.columns()
                    .iter()
                    .zip(0..)
                    .map(|(column, x)| (*column >> y & 1) as u32 * (1 << x))
                    .sum()
            })
            .collect()
    }

    #[inline(always)]
    pub fn columns(&self) -> &[u64] {
        &self.columns[..self.width]
    }

    /// Walls are full columns.
    #[inline(always)]
    pub fn column(&self, x: i32) -> u64 {
        self.columns().get(x as usize).copied().unwrap_or(u64::MAX)
    }

    /// Adds a piece's columns, clears the full rows and tells how many there were.
    #[inline(always)]
    pub fn place(&mut self, piece: &[u64], x: usize, y: i32) -> usize {
        self.columns[x..]
            .iter_mut()
            .zip(piece)
            .for_each(|(column, bits)| *column |= bits << y);
        let mut full = self
            .columns()
            .iter()
            .fold(u64::MAX, |all, column| all & column);
        let mut lines = 0;
        while full != 0 {
            let kept = below(height(full) - 1);
            self.columns
                .iter_mut()
                .for_each(|column| *column = *column & kept | *column >> 1 & !kept);
            (full, lines) = (full & kept, lines + 1);
        }
        lines
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.columns.iter().all(|&column| column == 0)
    }

    pub fn fingerprint(&self) -> u64 {
        self.columns().iter().fold(0, |hash: u64, column| {
            (hash.rotate_left(23) ^ column).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        })
    }
}
