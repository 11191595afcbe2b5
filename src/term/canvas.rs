//! A grid of characters to draw on. Whatever falls outside it is dropped.
//!
//! Screens call `set`, `fill` and `text`. The canvas notes the rows that they touch, and `Output`
//! then looks at no others.

use unicode_width::UnicodeWidthChar;

use super::cell::WIDE_TAIL;
use super::{CanvasCell, Color, Rect, Style};

/// No terminal is larger, whatever it claims.
const LONGEST_CANVAS_SIDE: i32 = 1000;

#[derive(Clone, Debug, Default)]
pub struct Canvas {
    width: i32,
    height: i32,
    cells: Vec<CanvasCell>,
    /// The rows drawn on since the last [`Self::take_touched`].
    touched: Vec<bool>,
}

impl Canvas {
    pub fn new(width: i32, height: i32) -> Self {
        let width = width.clamp(0, LONGEST_CANVAS_SIDE);
        let height = height.clamp(0, LONGEST_CANVAS_SIDE);
        Self {
            width,
            height,
            cells: vec![CanvasCell::blank(Color::Terminal); (width * height) as usize],
            touched: vec![true; height as usize],
        }
    }

    pub fn area(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    pub fn row(&self, y: i32) -> &[CanvasCell] {
        &self.cells[(y * self.width) as usize..][..self.width as usize]
    }

    pub(super) fn take_touched(&mut self, y: i32) -> bool {
        std::mem::take(&mut self.touched[y as usize])
    }

    #[inline]
    fn index(&self, x: i32, y: i32) -> Option<usize> {
        let is_inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        is_inside.then(|| (y * self.width + x) as usize)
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
            self.touched[y as usize] = true;
        }
    }

    pub fn fill(&mut self, area: Rect, cell: CanvasCell) {
        let left = area.x.clamp(0, self.width);
        let right = area.right().clamp(left, self.width);
        for y in area.y.max(0)..area.bottom().min(self.height) {
            let start = y * self.width;
            self.cells[(start + left) as usize..(start + right) as usize].fill(cell);
            self.touched[y as usize] = true;
        }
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
        (0..canvas.height).map(text).collect()
    }

    fn take_touched_rows(canvas: &mut Canvas) -> Vec<bool> {
        (0..canvas.height).map(|y| canvas.take_touched(y)).collect()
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
    fn only_rows_that_were_changed_or_filled_count_as_touched() {
        let mut canvas = Canvas::new(2, 3);
        let blank = CanvasCell::blank(Color::Terminal);
        assert_eq!(take_touched_rows(&mut canvas), [true, true, true]);
        canvas.set(0, 0, blank);
        canvas.text(0, 1, "a", RED_ON_BLUE);
        assert_eq!(take_touched_rows(&mut canvas), [false, true, false]);
        canvas.fill(Rect::new(0, 2, 1, 1), blank);
        assert_eq!(take_touched_rows(&mut canvas), [false, false, true]);
    }

    #[test]
    fn an_absurd_size_is_cut_down() {
        assert_eq!(Canvas::new(65_535, -1).area(), Rect::new(0, 0, 1000, 0));
    }
}
