//! Collision.
//!
//! A [`Grid`] is the part of a board that decides where a piece fits. `Board::grid` lends one, and
//! `PieceDef` asks it about every move.

use super::shape::Shape;

/// Rows past the end of `rows` are empty.
#[derive(Clone, Copy)]
pub struct Grid<'a> {
    /// From the floor up; bit 0 is the leftmost column.
    pub rows: &'a [u32],
    pub width: i32,
    /// A piece's origin stays below this row, though its cells may not.
    pub ceiling: i32,
}

impl Grid<'_> {
    /// Whether there is room for a shape with its origin here.
    #[inline]
    pub fn fits(&self, shape: &Shape, x: i32, y: i32) -> bool {
        let left = x + shape.left;
        let bottom = y + shape.bottom;
        if left < 0 || left + shape.width > self.width || bottom < 0 || y >= self.ceiling {
            return false;
        }
        let above = self.rows.get(bottom as usize..).unwrap_or_default();
        let mut side_by_side = above.iter().zip(shape.rows());
        side_by_side.all(|(blocks, &cells)| blocks & (u32::from(cells) << left) == 0)
    }

    /// Whether a block, a wall or the floor is there.
    #[inline]
    pub fn blocked(&self, x: i32, y: i32) -> bool {
        if x < 0 || x >= self.width || y < 0 {
            return true;
        }
        let row = self.rows.get(y as usize);
        row.is_some_and(|row| row & (1 << x) != 0)
    }

    pub fn full_row(&self) -> u32 {
        u32::MAX >> (u32::BITS as i32 - self.width)
    }
}
