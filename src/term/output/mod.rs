//! Turns the difference between two pictures into few bytes.
//!
//! After drawing, give the canvas to [`Output::update`] and write what it returns to the terminal.
//! Call `forget_screen` when something else may have written there. This file finds the cells that
//! have changed and moves the cursor to them, and `pen` sets their colours.

mod ascii;
mod pen;
#[cfg(test)]
mod tests;

use std::io::Write;
use std::iter::repeat_n;

use unicode_width::UnicodeWidthChar;

use super::cell::WIDE_TAIL;
use super::{Canvas, CanvasCell, Color, Depth, Style};

const RESET_AND_ERASE: &[u8] = b"\x1b[m\x1b[2J";
const BACKSPACE: u8 = 0x08;
/// With more of them, saying where to go is as short.
const MOST_BACKSPACES: usize = 4;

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
        for y in 0..area.height {
            if canvas.take_touched(y) || is_fresh {
                self.update_row(canvas.row(y), y as usize);
            }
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

    fn update_row(&mut self, row: &[CanvasCell], y: usize) {
        let start = y * self.width;
        if *row == self.shown[start..start + self.width] {
            return;
        }
        let mut was_block = false;
        for x in 0..row.len() {
            let here = ScreenPoint { x, y };
            let index = start + x;
            // In some fonts a block element reaches a hair into the next cell, and leaves it there.
            let may_have_a_hair = std::mem::replace(&mut was_block, is_block(self.shown[index]));
            let is_stale = may_have_a_hair || row[x] != self.shown[index];
            if is_stale && self.continues_spaces(row, here) {
                self.shown[index] = row[x];
                self.bytes.push(b' ');
                self.cursor = Some(ScreenPoint { x: x + 1, y });
                continue;
            }
            let cell = whole_cell(row, x);
            // The second half of a wide character can only be mended by writing the first.
            let has_lost_tail = row
                .get(x + 1)
                .is_some_and(|next| next.character == WIDE_TAIL && *next != self.shown[index + 1]);
            if cell != self.shown[index] || has_lost_tail {
                self.shown[index] = cell;
                self.write_cell(here, cell);
            }
        }
    }

    /// Whether this is a space like the one just written, so that cursor and pen are right already.
    /// Most of a fresh picture is such runs.
    #[inline]
    fn continues_spaces(&self, row: &[CanvasCell], here: ScreenPoint) -> bool {
        let x = here.x;
        let is_inner = x > 0 && x + 1 < row.len();
        is_inner && self.cursor == Some(here) && row[x].character == ' ' && row[x] == row[x - 1]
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
        match self.cursor {
            Some(from) if from == to => {}
            Some(from) if from.y == to.y && from.x < to.x => {
                let _ = write!(self.bytes, "\x1b[{}C", to.x - from.x);
            }
            Some(from)
                if from.y + 1 == to.y && (to.x..=to.x + MOST_BACKSPACES).contains(&from.x) =>
            {
                self.bytes.push(b'\n');
                self.bytes.extend(repeat_n(BACKSPACE, from.x - to.x));
            }
            Some(from) if from.y + 1 == to.y && from.x > to.x && to.x > 0 => {
                let _ = write!(self.bytes, "\n\x1b[{}D", from.x - to.x);
            }
            _ => {
                let _ = write!(self.bytes, "\x1b[{};{}H", to.y + 1, to.x + 1);
            }
        }
    }
}

/// Half a wide character, left when something was drawn over the other half, is a space.
fn whole_cell(row: &[CanvasCell], x: usize) -> CanvasCell {
    let cell = row[x];
    let is_whole = if cell.character == WIDE_TAIL {
        x > 0 && is_wide(row[x - 1].character)
    } else if is_wide(cell.character) {
        row.get(x + 1)
            .is_some_and(|next| next.character == WIDE_TAIL)
    } else {
        true
    };
    if is_whole {
        cell
    } else {
        CanvasCell::blank(cell.style.paper)
    }
}

#[inline]
fn is_wide(character: char) -> bool {
    !character.is_ascii() && character.width().is_some_and(|width| width > 1)
}

#[inline]
fn is_block(cell: CanvasCell) -> bool {
    ('▀'..='▟').contains(&cell.character)
}
