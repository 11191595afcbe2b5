//! Sizes and slices of the window, for screens to lay themselves out with.

use crate::term::Rect;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    pub width: i32,
    pub height: i32,
}

impl Size {
    pub const fn new(width: i32, height: i32) -> Self {
        Self { width, height }
    }

    pub fn of(area: Rect) -> Self {
        Self::new(area.width, area.height)
    }

    pub fn fits_in(self, room: Self) -> bool {
        self.width <= room.width && self.height <= room.height
    }
}

/// So many rows from `y` on, as wide as `area`.
pub fn band(area: Rect, y: i32, height: i32) -> Rect {
    Rect { y, height, ..area }
}
