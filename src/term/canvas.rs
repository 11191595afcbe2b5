//! A grid of characters to draw on. Whatever falls outside it is dropped.
//!
//! Screens call `set`, `fill` and `text`. The canvas notes the part of each row that they touch,
//! and `Output` then looks at nothing else.

use std::ops::Range;

use unicode_width::UnicodeWidthChar;

use super::cell::WIDE_TAIL;
use super::{CanvasCell, Color, Rect, Style};

/// No terminal is larger, whatever it claims.
const LONGEST_CANVAS_SIDE: i32 = 1000;

#[derive(Clone, Debug, Default)]
pub struct Canvas {
    width: i32,
    cells: Vec<CanvasCell>,
    /// By row, the columns that take in all that was drawn since [`Self::take_touched`].
    touched: Vec<Range<i32>>,
    viewport: Viewport,
}

/// Where drawing goes. Both are in the canvas's own columns and rows.
#[derive(Clone, Copy, Debug, Default)]
pub struct Viewport {
    /// What places count from, and `area` gives the size of.
    frame: Rect,
    /// Nothing outside it is drawn or read.
    clip: Rect,
}

impl Canvas {
    pub fn new(width: i32, height: i32) -> Self {
        let width = width.clamp(0, LONGEST_CANVAS_SIDE);
        let height = height.clamp(0, LONGEST_CANVAS_SIDE);
        let all = Rect::new(0, 0, width, height);
        Self {
            viewport: Viewport {
                frame: all,
                clip: all,
            },
            width,
            cells: vec![CanvasCell::blank(Color::Terminal); (width * height) as usize],
            touched: vec![0..width; height as usize],
        }
    }

    pub fn area(&self) -> Rect {
        Rect::new(0, 0, self.viewport.frame.width, self.viewport.frame.height)
    }

    /// From now on `frame` is the whole area, and only what is in `clip` is drawn. Returns what
    /// to `restore`.
    pub fn narrow(&mut self, frame: Rect, clip: Rect) -> Viewport {
        let before = self.viewport;
        let Rect { x, y, .. } = before.frame;
        self.viewport = Viewport {
            frame: frame.moved(x, y),
            clip: clip.moved(x, y).overlap(before.clip),
        };
        before
    }

    pub fn restore(&mut self, viewport: Viewport) {
        self.viewport = viewport;
    }

    pub fn row(&self, y: i32) -> &[CanvasCell] {
        &self.cells[(y * self.width) as usize..][..self.width as usize]
    }

    pub(super) fn take_touched(&mut self, y: i32) -> Range<usize> {
        let Range { start, end } = std::mem::take(&mut self.touched[y as usize]);
        start as usize..end as usize
    }

    #[inline]
    fn touch(&mut self, y: i32, columns: Range<i32>) {
        let touched = &mut self.touched[y as usize];
        *touched = if touched.start == touched.end {
            columns
        } else {
            touched.start.min(columns.start)..touched.end.max(columns.end)
        };
    }

    #[inline]
    fn index(&self, x: i32, y: i32) -> Option<usize> {
        let Viewport { frame, clip } = self.viewport;
        let (x, y) = (x + frame.x, y + frame.y);
        clip.contains(x, y).then(|| (y * self.width + x) as usize)
    }

    pub fn get(&self, x: i32, y: i32) -> CanvasCell {
        match self.index(x, y) {
            Some(index) => self.cells[index],
            None => CanvasCell::blank(Color::Terminal),
        }
    }

    pub fn paper_at(&self, x: i32, y: i32) -> Color {
        self.get(x, y).style.paper
    }

    #[inline]
    pub fn set(&mut self, x: i32, y: i32, cell: CanvasCell) {
        if let Some(index) = self.index(x, y)
            && self.cells[index] != cell
        {
            self.cells[index] = cell;
            let frame = self.viewport.frame;
            self.touch(frame.y + y, frame.x + x..frame.x + x + 1);
        }
    }

    pub fn fill(&mut self, area: Rect, cell: CanvasCell) {
        let Viewport { frame, clip } = self.viewport;
        let area = area.moved(frame.x, frame.y).overlap(clip);
        if area.width == 0 {
            return;
        }
        for y in area.y..area.bottom() {
            let start = (y * self.width + area.x) as usize;
            self.cells[start..][..area.width as usize].fill(cell);
            self.touch(y, area.x..area.right());
        }
    }

    /// Colours the upper and the lower half of a character. One that is `None` stays as it looks.
    #[inline]
    pub fn plot(&mut self, x: i32, y: i32, upper: Option<Color>, lower: Option<Color>) {
        let (upper, lower) = match (upper, lower) {
            (None, None) => return,
            (Some(upper), Some(lower)) => (upper, lower),
            _ => {
                let (old_upper, old_lower) = self.get(x, y).halves();
                (upper.unwrap_or(old_upper), lower.unwrap_or(old_lower))
            }
        };
        self.set(x, y, CanvasCell::of_halves(upper, lower));
    }

    /// Returns the column after the text.
    pub fn text(&mut self, mut x: i32, y: i32, text: &str, style: Style) -> i32 {
        for character in text.chars() {
            // Control characters have no width, and so never reach the terminal.
            let columns = character.width().unwrap_or(0).min(2) as i32;
            if columns > 0 {
                self.set(x, y, CanvasCell::new(character, style));
            }
            if columns > 1 {
                self.set(x + 1, y, CanvasCell::new(WIDE_TAIL, style));
            }
            x += columns;
        }
        x
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RED_ON_BLUE: Style = Style {
        ink: Color::Palette(1),
        paper: Color::Palette(4),
        bold: true,
        reverse: false,
    };

    fn picture(canvas: &Canvas) -> Vec<String> {
        let text = |y| canvas.row(y).iter().map(|cell| cell.character).collect();
        (0..canvas.area().height).map(text).collect()
    }

    fn take_touched_rows(canvas: &mut Canvas) -> Vec<Range<usize>> {
        (0..canvas.area().height)
            .map(|y| canvas.take_touched(y))
            .collect()
    }

    #[test]
    fn text_is_cut_off_at_every_edge() {
        let mut canvas = Canvas::new(4, 2);
        assert_eq!(canvas.text(-2, 0, "abcd", RED_ON_BLUE), 2);
        assert_eq!(canvas.text(2, 1, "efgh", RED_ON_BLUE), 6);
        canvas.text(0, -1, "over", RED_ON_BLUE);
        canvas.text(0, 2, "under", RED_ON_BLUE);
        assert_eq!(picture(&canvas), ["cd  ", "  ef"]);
        assert_eq!(canvas.row(0)[0].style, RED_ON_BLUE);
    }

    #[test]
    fn a_wide_character_takes_two_cells_and_a_control_character_none() {
        let mut canvas = Canvas::new(5, 1);
        assert_eq!(canvas.text(0, 0, "a\x1b日b\n", Style::default()), 4);
        assert_eq!(picture(&canvas), [format!("a日{WIDE_TAIL}b ")]);
    }

    #[test]
    fn a_fill_is_cut_off_at_every_edge() {
        let mut canvas = Canvas::new(4, 3);
        let mut fill = |area, character| canvas.fill(area, CanvasCell::new(character, RED_ON_BLUE));
        fill(Rect::new(-1, -1, 3, 2), 'a');
        fill(Rect::new(3, 1, 9, 9), 'b');
        fill(Rect::new(2, 0, -2, 3), 'c');
        fill(Rect::new(7, 0, 2, 3), 'd');
        assert_eq!(picture(&canvas), ["aa  ", "   b", "   b"]);
        assert_eq!(canvas.paper_at(3, 1), RED_ON_BLUE.paper);
        assert_eq!(canvas.paper_at(4, 1), Color::Terminal);
    }

    #[test]
    fn a_space_keeps_its_ink_only_in_reverse() {
        let blank = CanvasCell::blank(RED_ON_BLUE.paper);
        assert_eq!(CanvasCell::new(' ', RED_ON_BLUE), blank);
        let reversed = Style {
            reverse: true,
            ..RED_ON_BLUE
        };
        assert_eq!(CanvasCell::new(' ', reversed).style, reversed);
    }

    #[test]
    fn only_what_was_changed_or_filled_counts_as_touched() {
        let mut canvas = Canvas::new(6, 3);
        let blank = CanvasCell::blank(Color::Terminal);
        assert_eq!(take_touched_rows(&mut canvas), [0..6, 0..6, 0..6]);
        canvas.set(0, 0, blank);
        canvas.text(4, 1, "a", RED_ON_BLUE);
        canvas.text(1, 1, "b", RED_ON_BLUE);
        assert_eq!(take_touched_rows(&mut canvas), [0..0, 1..5, 0..0]);
        canvas.fill(Rect::new(2, 2, 9, 1), blank);
        assert_eq!(take_touched_rows(&mut canvas), [0..0, 0..0, 2..6]);
    }

    #[test]
    fn a_narrowed_canvas_counts_from_its_frame_and_keeps_to_its_clip() {
        let mut canvas = Canvas::new(5, 2);
        let whole = canvas.narrow(Rect::new(2, 1, 2, 1), Rect::new(1, 1, 3, 9));
        assert_eq!(canvas.area(), Rect::new(0, 0, 2, 1));
        canvas.fill(Rect::new(-9, -9, 99, 99), CanvasCell::new('.', RED_ON_BLUE));
        canvas.text(0, 0, "abc", RED_ON_BLUE);
        canvas.restore(whole);
        assert_eq!(picture(&canvas), ["     ", " .ab "]);
    }

    #[test]
    fn plotting_one_half_keeps_the_other() {
        let (red, blue) = (Color::Palette(1), Color::Palette(4));
        let mut canvas = Canvas::new(1, 1);
        canvas.plot(0, 0, Some(red), None);
        assert_eq!(canvas.get(0, 0).halves(), (red, Color::Terminal));
        canvas.plot(0, 0, None, Some(blue));
        assert_eq!(canvas.get(0, 0).halves(), (red, blue));
        canvas.plot(0, 0, Some(blue), None);
        assert_eq!(canvas.get(0, 0), CanvasCell::blank(blue));
    }

    #[test]
    fn an_absurd_size_is_cut_down() {
        assert_eq!(Canvas::new(65_535, -1).area(), Rect::new(0, 0, 1000, 0));
    }
}
