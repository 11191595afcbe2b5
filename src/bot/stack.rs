//! The board as one word for each column, which makes heights and holes cheap.
//!
//! The look-ahead copies a [`BitStack`] for every place that it tries. In a column, bit 0 is the
//! lowest row above any solid floor.

/// Blocks above this row do not fit in a word, with room left to shift.
pub const STACK_ROWS: i32 = 60;
/// Above any column.
pub const WALL_HEIGHT: i32 = u64::BITS as i32;
/// The `N` for boards up to the usual width.
pub const NARROW: usize = 10;
/// The `N` for any board.
pub const WIDE: usize = 32;

/// `N` is at least the board's width; narrow boards get a small one, which is quicker to copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BitStack<const N: usize> {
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
    (1 << rows.clamp(0, u64::BITS as i32 - 1)) - 1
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

#[inline(always)]
pub fn has_row(bits: u64, y: i32) -> bool {
    (bits >> y) & 1 == 1
}

/// `rows` has a bit for each. What is above them comes down.
#[inline(always)]
pub fn remove_rows<const N: usize>(columns: &mut [u64; N], mut rows: u64) {
    while rows != 0 {
        let under_it = below(height(rows) - 1);
        for column in &mut *columns {
            *column = (*column & under_it) | ((*column >> 1) & !under_it);
        }
        rows &= under_it;
    }
}

/// Lowest first.
pub fn each_row(mut bits: u64) -> impl Iterator<Item = i32> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as i32);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

impl<const N: usize> BitStack<N> {
    pub fn from_rows(rows: &[u32], width: usize) -> Self {
        let mut columns = [0; N];
        for (row, y) in rows.iter().zip(0..STACK_ROWS) {
            for (x, column) in columns.iter_mut().enumerate() {
                *column |= u64::from((row >> x) & 1) << y;
            }
        }
        Self { columns, width }
    }

    /// Without the empty ones on top.
    pub fn to_rows(self) -> Vec<u32> {
        let mut rows = vec![0; self.peak() as usize];
        for (x, &column) in self.columns().iter().enumerate() {
            for y in each_row(column) {
                rows[y as usize] |= 1 << x;
            }
        }
        rows
    }

    #[inline(always)]
    pub fn columns(&self) -> &[u64] {
        &self.columns[..self.width]
    }

    /// With any beyond the board's width, which are empty.
    #[inline(always)]
    pub fn all_columns(&self) -> [u64; N] {
        self.columns
    }

    /// The first `M` columns, without their lowest `rows`.
    #[inline(always)]
    pub fn part<const M: usize>(&self, rows: i32) -> BitStack<M> {
        BitStack {
            columns: std::array::from_fn(|x| self.columns[x] >> rows),
            width: M,
        }
    }

    /// Puts rows of garbage under it.
    #[cfg(feature = "internals")]
    pub fn raise(&mut self, rows: i32, hole: usize) {
        for (x, column) in self.columns[..self.width].iter_mut().enumerate() {
            *column = *column << rows | if x == hole { 0 } else { below(rows) };
        }
    }

    #[cfg(feature = "internals")]
    pub fn mirror(&mut self) {
        self.columns[..self.width].reverse();
    }

    /// Walls are full columns.
    #[inline(always)]
    pub fn column(&self, x: i32) -> u64 {
        self.columns().get(x as usize).copied().unwrap_or(u64::MAX)
    }

    /// The height of the highest column.
    #[inline(always)]
    pub fn peak(&self) -> i32 {
        height(self.columns().iter().fold(0, |any, column| any | column))
    }

    /// Adds a piece's columns, clears the full rows and tells which they were.
    #[inline(always)]
    pub fn place(&mut self, piece: &[u64], x: usize, y: i32) -> u64 {
        for (column, cells) in self.columns[x..].iter_mut().zip(piece) {
            *column |= cells << y;
        }
        let full = self
            .columns()
            .iter()
            .fold(u64::MAX, |all, column| all & column);
        remove_rows(&mut self.columns, full);
        full
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.columns.iter().all(|&column| column == 0)
    }

    /// A quick hash. Should two stacks share one, a line of play is lost and nothing worse.
    pub fn fingerprint(&self) -> u64 {
        self.columns().iter().fold(0, |hash: u64, column| {
            (hash.rotate_left(23) ^ column).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        })
    }
}
