//! A grid of characters to draw on. Whatever falls outside it is dropped.

use unicode_width::UnicodeWidthChar;

use super::Color;

/// Fills the second column of a wide character.
pub const WIDE_TAIL: char = '\0';
/// No terminal is larger, whatever it claims.
const MAX_SIDE: i32 = 1000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub ink: Color,
    pub paper: Color,
    pub bold: bool,
    /// Swaps ink and paper, which shows even where there are no colours.
    pub reverse: bool,
}

impl Style {
    pub fn bold(self) -> Self {
        Self { bold: true, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CanvasCell {
    pub character: char,
    pub style: Style,
}

impl CanvasCell {
    /// A space keeps no ink, so that two which look alike are equal.
    #[inline]
    pub fn new(character: char, style: Style) -> Self {
        if character == ' ' && !style.reverse {
            Self::blank(style.paper)
        } else {
            Self { character, style }
        }
    }

    #[inline]
    pub fn blank(paper: Color) -> Self {
        Self {
            character: ' ',
            style: Style {
                paper,
                ..Style::default()
            },
        }
    }
}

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

    pub fn right(self) -> i32 {
        self.x + self.width
    }

    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    /// A rectangle of this size in the middle.
    pub fn centred(self, width: i32, height: i32) -> Self {
        Self::new(
            self.x + (self.width - width) / 2,
            self.y + (self.height - height) / 2,
            width,
            height,
        )
    }

    pub fn grown(self, x: i32, y: i32) -> Self {
        Self::new(
            self.x - x,
            self.y - y,
            self.width + 2 * x,
            self.height + 2 * y,
        )
    }
}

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
        let (width, height) = (width.clamp(0, MAX_SIDE), height.clamp(0, MAX_SIDE));
        let cells = vec![CanvasCell::blank(Color::Terminal); (width * height) as usize];
        Self {
            width,
            height,
            cells,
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
        ((0..self.width).contains(&x) && (0..self.height).contains(&y))
            .then(|| (y * self.width + x) as usize)
    }

    pub fn paper_at(&self, x: i32, y: i32) -> Color {
        self.index(x, y)
            .map_or(Color::Terminal, |index| self.cells[index].style.paper)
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
        let (left, right) = (
            area.x.clamp(0, self.width),
            area.right().clamp(0, self.width),
        );
        for y in area.y.max(0)..area.bottom().min(self.height) {
            let start = (y * self.width + left) as usize;
            self.cells[start..start + (right - left).max(0) as usize].fill(cell);
            self.touched[y as usize] = true;
        }
    }

    /// Returns the column after the text.
    pub fn text(&mut self, mut x: i32, y: i32, text: &str, style: Style) -> i32 {
        for character in text.chars() {
            // Control characters have no width, and so never reach the terminal.
            let width = character.width().unwrap_or(0).min(2) as i32;
            for column in 0..width {
                self.set(
                    x + column,
                    y,
                    CanvasCell::new(if column == 0 { character } else { WIDE_TAIL }, style),
                );
            }
            x += width;
        }
        x
    }
}
