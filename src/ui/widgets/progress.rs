//! A bar that shows how much of something is done. Make a [`Progress`], and `draw` it on a row.

use crate::script::Role;
use crate::term::Rect;
use crate::ui::painter::Painter;

pub struct Progress {
    pub done: u32,
    pub all: u32,
}

impl Progress {
    pub fn draw(&self, painter: &mut Painter, row: Rect) {
        let width = row.width.max(0) as usize;
        let filled = (width * self.done as usize / self.all.max(1) as usize).min(width);
        let middle = painter.text(row.x, row.y, &"━".repeat(filled), Role::Accent);
        painter.text(middle, row.y, &"·".repeat(width - filled), Role::Faint);
    }
}
