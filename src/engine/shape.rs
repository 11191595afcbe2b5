//! One orientation of a piece, as bit rows.
//!
//! A [`Shape`] is made once, when a rule set's pieces are, and a `Grid` tests it a row at a time.

/// A distance to the right and up.
pub type Offset = (i32, i32);

pub(super) const ONE_DOWN: Offset = (0, -1);

/// The longest side that a piece may have.
pub const MAX_PIECE_SIZE: usize = 8;

/// The cells of one orientation, relative to the piece's origin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shape {
    rows: [u8; MAX_PIECE_SIZE],
    /// The leftmost column.
    pub left: i32,
    /// The lowest row.
    pub bottom: i32,
    pub width: i32,
    pub height: i32,
}

impl Shape {
    /// Cells beyond [`MAX_PIECE_SIZE`] from the lower left corner are left out.
    pub fn new(cells: &[Offset]) -> Self {
        let left = cells.iter().map(|&(x, _)| x).min().unwrap_or(0);
        let bottom = cells.iter().map(|&(_, y)| y).min().unwrap_or(0);
        let mut shape = Self {
            left,
            bottom,
            ..Self::default()
        };
        for (x, y) in cells.iter().map(|(x, y)| (x - left, y - bottom)) {
            if x.max(y) < MAX_PIECE_SIZE as i32 {
                shape.rows[y as usize] |= 1 << x;
                shape.width = shape.width.max(x + 1);
                shape.height = shape.height.max(y + 1);
            }
        }
        shape
    }

    /// The rows from the bottom up; bit 0 is the leftmost column.
    #[inline]
    pub fn rows(&self) -> &[u8] {
        &self.rows[..self.height as usize]
    }

    /// Every cell, ordered by column and then by row.
    pub fn cells(self) -> impl Iterator<Item = Offset> + Clone {
        (0..self.width)
            .flat_map(move |x| (0..self.height).map(move |y| (x, y)))
            .filter(move |&(x, y)| self.rows[y as usize] & (1 << x) != 0)
            .map(move |(x, y)| (x + self.left, y + self.bottom))
    }
}
