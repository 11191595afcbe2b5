//! Turns the difference between two pictures into few bytes.
//!
//! After drawing, give the canvas to [`Output::update`] and write what it returns to the terminal.
//! Call `forget_screen` when something else may have written there. `changes` finds the cells to
//! write, this file moves the cursor to them, and `pen` sets their colours.

mod ascii;
mod changes;
mod pen;
#[cfg(test)]
mod tests;

use std::io::Write;
use std::iter::repeat_n;

use unicode_width::UnicodeWidthChar;

use self::changes::Stretch;
use super::cell::WIDE_TAIL;
use super::{Canvas, CanvasCell, Color, Depth, Style};

const RESET_AND_ERASE: &[u8] = b"\x1b[m\x1b[2J";
const BACKSPACE: u8 = 0x08;
/// With more of them, saying where to go is as short.
const MOST_BACKSPACES: usize = 4;
const MOST_LINE_FEEDS: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
struct ScreenPoint {
    x: usize,
    y: usize,
}

/// Knows what the terminal shows, and where its cursor is.
pub struct Output {
    pub depth: Depth,
    pub ascii: bool,
    /// Empty when the whole screen has to be drawn.
    shown: Vec<CanvasCell>,
    width: usize,
    cursor: Option<ScreenPoint>,
    /// The style in which the terminal would write the next character.
    pen: Style,
    bytes: Vec<u8>,
}

impl Output {
    pub fn new(depth: Depth, ascii: bool) -> Self {
        Self {
            depth,
            ascii,
            shown: Vec::new(),
            width: 0,
            cursor: None,
            pen: Style::default(),
            bytes: Vec::new(),
        }
    }

    pub fn forget_screen(&mut self) {
        self.shown.clear();
    }

    /// The bytes that make the terminal show this canvas.
    pub fn update(&mut self, canvas: &mut Canvas) -> &mut Vec<u8> {
        self.bytes.clear();
        let area = canvas.area();
        self.width = area.width as usize;
        let cells = self.width * area.height as usize;
        let is_fresh = self.shown.is_empty() || self.shown.len() != cells;
        if is_fresh {
            self.wipe(cells);
        }
        let mut stretches = Vec::new();
        for y in 0..area.height {
            let touched = canvas.take_touched(y);
            let touched = if is_fresh { 0..self.width } else { touched };
            let shown = &mut self.shown[y as usize * self.width..][..self.width];
            changes::find(canvas.row(y), shown, y as usize, touched, &mut stretches);
        }
        changes::sort_by_paper(&mut stretches, self.pen.paper, self.depth);
        for stretch in stretches {
            self.write_stretch(stretch);
        }
        &mut self.bytes
    }

    /// Not every terminal erases in the current colour, so a background is written cell by cell.
    fn wipe(&mut self, cells: usize) {
        self.bytes.extend(RESET_AND_ERASE);
        self.shown = vec![CanvasCell::blank(Color::Terminal); cells];
        self.cursor = None;
        self.pen = Style::default();
    }

    fn write_stretch(&mut self, Stretch { y, columns, .. }: Stretch) {
        let mut last = None;
        for x in columns {
            let cell = self.shown[y * self.width + x];
            // Most of a fresh picture is runs of spaces, for which cursor and pen are right.
            if cell.character == ' ' && last == Some(cell) && x + 1 < self.width {
                self.bytes.push(b' ');
                self.cursor = Some(ScreenPoint { x: x + 1, y });
            } else {
                self.write_cell(ScreenPoint { x, y }, cell);
            }
            last = Some(cell);
        }
    }

    fn write_cell(&mut self, here: ScreenPoint, cell: CanvasCell) {
        let character = cell.character;
        if character == WIDE_TAIL {
            return;
        }
        self.move_to(here);
        pen::change(&mut self.pen, cell, self.depth, &mut self.bytes);
        let columns = character.width().unwrap_or(1).min(2);
        if self.ascii && !character.is_ascii() {
            self.bytes
                .extend(repeat_n(ascii::stand_in(character), columns));
        } else {
            self.bytes
                .extend(character.encode_utf8(&mut [0; 4]).as_bytes());
        }
        // Terminals disagree on where the cursor is after the last column, or a wide character.
        let x = here.x + 1;
        let is_known = columns == 1 && x < self.width;
        self.cursor = is_known.then_some(ScreenPoint { x, ..here });
    }

    fn move_to(&mut self, to: ScreenPoint) {
        let is_near = |from: &ScreenPoint| (from.y..=from.y + MOST_LINE_FEEDS).contains(&to.y);
        let Some(from) = self.cursor.filter(is_near) else {
            let _ = write!(self.bytes, "\x1b[{};{}H", to.y + 1, to.x + 1);
            return;
        };
        self.bytes.extend(repeat_n(b'\n', to.y - from.y));
        match from.x.checked_sub(to.x) {
            Some(back @ ..=MOST_BACKSPACES) => self.bytes.extend(repeat_n(BACKSPACE, back)),
            Some(back) => {
                let _ = write!(self.bytes, "\x1b[{back}D");
            }
            None => {
                let _ = write!(self.bytes, "\x1b[{}C", to.x - from.x);
            }
        }
    }
}
