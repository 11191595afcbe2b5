//! Rectangles of columns and rows, from 0 at the top left, with which screens lay themselves out.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    /// The column after the last.
    pub fn right(self) -> i32 {
        self.x + self.width
    }

    /// The row after the last.
    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    /// A rectangle of this size in the middle.
    pub fn centred(self, width: i32, height: i32) -> Self {
        Self {
            x: self.x + (self.width - width) / 2,
            y: self.y + (self.height - height) / 2,
            width,
            height,
        }
    }

    /// What the two have in common, which may be nothing.
    pub fn overlap(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let width = self.right().min(other.right()) - x;
        let height = self.bottom().min(other.bottom()) - y;
        Self::new(x, y, width.max(0), height.max(0))
    }

    #[inline]
    pub fn contains(self, x: i32, y: i32) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    pub fn moved(self, columns: i32, rows: i32) -> Self {
        Self::new(self.x + columns, self.y + rows, self.width, self.height)
    }

    /// Each column and row in it, in reading order.
    pub fn places(self) -> impl Iterator<Item = (i32, i32)> {
        (self.y..self.bottom()).flat_map(move |y| (self.x..self.right()).map(move |x| (x, y)))
    }

    /// With this many more columns and rows on each side.
    pub fn grown(self, columns: i32, rows: i32) -> Self {
        Self {
            x: self.x - columns,
            y: self.y - rows,
            width: self.width + 2 * columns,
            height: self.height + 2 * rows,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn centring_and_growing_keep_the_middle() {
        let area = Rect::new(10, 20, 8, 6);
        assert_eq!(area.centred(4, 2), Rect::new(12, 22, 4, 2));
        assert_eq!(area.grown(2, 1), Rect::new(8, 19, 12, 8));
    }
}
