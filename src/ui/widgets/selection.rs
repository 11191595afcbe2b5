//! The chosen row of a list that scrolls.
//!
//! A screen gives its [`Selection`] the keys that it has no other use for. In `draw` it calls
//! `draw_list`, or asks which rows are `visible` and marks the chosen one with `Painter::select`.

use std::ops::Range;

use crate::script::Role;
use crate::term::{CanvasCell, Depth, KeyCode, Rect};
use crate::ui::geometry::band;
use crate::ui::painter::Painter;

/// How far Page Up and Page Down go.
const PAGE_ROWS: usize = 10;

#[derive(Clone, Copy, Debug, Default)]
pub struct Selection {
    pub index: usize,
    /// The first row that was last shown.
    top: usize,
}

impl Selection {
    pub fn at(index: usize) -> Self {
        Self { index, top: 0 }
    }

    /// Moves among `count` rows, if the key is one that moves through lists.
    pub fn key(&mut self, code: KeyCode, count: usize) {
        let last = count.saturating_sub(1);
        let wanted = match code {
            KeyCode::Up => self.index.checked_sub(1).unwrap_or(last),
            KeyCode::Down | KeyCode::Tab if self.index < last => self.index + 1,
            KeyCode::Down | KeyCode::Tab | KeyCode::Home => 0,
            KeyCode::PageUp => self.index.saturating_sub(PAGE_ROWS),
            KeyCode::PageDown => self.index + PAGE_ROWS,
            KeyCode::End => last,
            _ => self.index,
        };
        self.index = wanted.min(last);
    }

    /// Which of `count` rows to show in `height` lines, with the chosen one among them.
    pub fn visible(&mut self, count: usize, height: i32) -> Range<usize> {
        let height = height.max(1) as usize;
        self.index = self.index.min(count.saturating_sub(1));
        let earliest_top = (self.index + 1).saturating_sub(height);
        let latest_top = count.saturating_sub(height);
        self.top = self.top.clamp(earliest_top, self.index).min(latest_top);
        self.top..count.min(self.top + height)
    }

    /// Has `draw_row` draw those of `count` rows that are visible, each given its line and its
    /// index, and adds the marks.
    pub fn draw_list(
        &mut self,
        painter: &mut Painter,
        list: Rect,
        count: usize,
        draw_row: impl Fn(&mut Painter, Rect, usize),
    ) {
        let shown = self.visible(count, list.height);
        for (y, index) in (list.y..).zip(shown.clone()) {
            let row = band(list, y, 1);
            draw_row(painter, row, index);
            if index == self.index {
                painter.select(row);
            }
        }
        painter.scroll_marks(list, &shown, count);
    }
}

impl Painter<'_> {
    /// Marks the first line of `row`, which has been drawn, as the chosen one.
    pub fn select(&mut self, row: Rect) {
        let area = self.area();
        if !(0..area.height).contains(&row.y) {
            return;
        }
        self.text(row.x, row.y, "▸", Role::Accent);
        for x in row.x.max(0)..row.right().min(area.width) {
            let CanvasCell {
                character,
                mut style,
            } = self.canvas.row(row.y)[x as usize];
            style.paper = self.skin.color(Role::Selected);
            style.bold |= self.skin.depth == Depth::None;
            self.canvas.set(x, row.y, CanvasCell::new(character, style));
        }
    }

    /// Arrows beside a list of `count` rows that goes on beyond those shown.
    pub fn scroll_marks(&mut self, list: Rect, shown: &Range<usize>, count: usize) {
        if shown.start > 0 {
            self.text(list.right(), list.y, "↑", Role::Label);
        }
        if shown.end < count {
            self.text(list.right(), list.bottom() - 1, "↓", Role::Label);
        }
    }
}
