//! Turns the difference between two pictures into few bytes.

use std::io::Write;

use unicode_width::UnicodeWidthChar;

use super::Color;
use super::canvas::{Canvas, CanvasCell, Style, WIDE_TAIL};
use super::depth::Depth;

/// What stands in for a character where only ASCII can be shown.
#[rustfmt::skip]
const ASCII: [(&str, char); 10] = [
    ("←◂‹", '<'), ("→▸›▶", '>'), ("↑▴", '^'), ("↓▾", 'v'), ("─━═╌·–—", '-'), ("│┃║", '|'), ("┌┐└┘├┤", '+'),
    ("█▓▒░▇▆▅", '#'), ("▁▂▃▄…", '.'), ("×", 'x'),
];

/// Knows what the terminal shows, and where its cursor is.
pub struct Output {
    pub depth: Depth,
    pub ascii: bool,
    /// Empty when the whole screen has to be drawn.
    shown: Vec<CanvasCell>,
    cursor: Option<(i32, i32)>,
    pen: Style,
    bytes: Vec<u8>,
}

impl Output {
    pub fn new(depth: Depth, ascii: bool) -> Self {
        Self {
            depth,
            ascii,
            shown: Vec::new(),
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
        let (width, height) = (canvas.area().width as usize, canvas.area().height);
        let is_fresh = self.shown.is_empty() || self.shown.len() != width * height as usize;
        if is_fresh {
            self.wipe(canvas);
        }
        for y in 0..height {
            let start = y as usize * width;
            if (canvas.take_touched(y) || is_fresh)
                && canvas.row(y) != &self.shown[start..start + width]
            {
                self.update_row(canvas.row(y), y, start);
            }
        }
        &mut self.bytes
    }

    fn wipe(&mut self, canvas: &Canvas) {
        // Not every terminal erases in the current colour, so the background is written cell by cell.
        self.bytes.extend(b"\x1b[m\x1b[2J");
        self.shown = vec![
            CanvasCell::blank(Color::Terminal);
            (canvas.area().width * canvas.area().height) as usize
        ];
        (self.cursor, self.pen) = (None, Style::default());
    }

    fn update_row(&mut self, row: &[CanvasCell], y: i32, start: usize) {
        for x in 0..row.len() {
            // Most of a fresh picture is runs of one background.
            let follows_its_like = x > 0 && row[x].character == ' ' && row[x] == row[x - 1];
            if follows_its_like
                && self.cursor == Some((x as i32, y))
                && row[x] != self.shown[start + x]
                && x + 1 < row.len()
            {
                (self.shown[start + x], self.cursor) = (row[x], Some((x as i32 + 1, y)));
                self.bytes.push(b' ');
                continue;
            }
            let cell = whole_cell(row, x);
            let is_tail_hit = row.get(x + 1).is_some_and(|next| {
                next.character == WIDE_TAIL && *next != self.shown[start + x + 1]
            });
            if cell != self.shown[start + x] || is_tail_hit {
                self.shown[start + x] = cell;
                self.write_cell(x as i32, y, cell, row.len() as i32);
            }
        }
    }

    fn write_cell(&mut self, x: i32, y: i32, cell: CanvasCell, width: i32) {
        if cell.character == WIDE_TAIL {
            return;
        }
        self.move_to(x, y);
        self.change_pen(cell);
        let columns = cell.character.width().unwrap_or(1).min(2) as i32;
        if self.ascii && !cell.character.is_ascii() {
            let plain = ASCII
                .iter()
                .find(|(fancy, _)| fancy.contains(cell.character))
                .map_or('?', |pair| pair.1);
            self.bytes
                .extend(std::iter::repeat_n(plain as u8, columns as usize));
        } else {
            self.bytes
                .extend(cell.character.encode_utf8(&mut [0; 4]).as_bytes());
        }
        // Terminals disagree on where the cursor is after the last column, or a wide character.
        self.cursor = (columns == 1 && x + 1 < width).then_some((x + 1, y));
    }

    fn move_to(&mut self, x: i32, y: i32) {
        let _ = match self.cursor {
            Some(cursor) if cursor == (x, y) => Ok(()),
            Some((from, row)) if row == y && from < x => write!(self.bytes, "\x1b[{}C", x - from),
            Some((from, row)) if row + 1 == y && (0..=4).contains(&(from - x)) => self
                .bytes
                .write_all(&b"\n\x08\x08\x08\x08"[..=(from - x) as usize]),
            _ => write!(self.bytes, "\x1b[{};{}H", y + 1, x + 1),
        };
    }

    fn change_pen(&mut self, CanvasCell { character, style }: CanvasCell) {
        let mut wanted = Style {
            ink: self.depth.reduce(style.ink),
            paper: self.depth.reduce(style.paper),
            ..style
        };
        if character == ' ' && !style.reverse {
            (wanted.ink, wanted.bold) = (self.pen.ink, self.pen.bold);
        }
        let old = std::mem::replace(&mut self.pen, wanted);
        if old == wanted {
            return;
        }
        self.bytes.extend(b"\x1b[");
        if old.bold != wanted.bold {
            self.bytes
                .extend(if wanted.bold { &b"1;"[..] } else { b"22;" });
        }
        if old.reverse != wanted.reverse {
            self.bytes
                .extend(if wanted.reverse { &b"7;"[..] } else { b"27;" });
        }
        for (base, before, color) in [(30, old.ink, wanted.ink), (40, old.paper, wanted.paper)] {
            if before != color {
                self.write_color(base, color);
            }
        }
        self.bytes.pop();
        self.bytes.push(b'm');
    }

    fn write_color(&mut self, base: u8, color: Color) {
        let _ = match color {
            Color::Terminal => write!(self.bytes, "{};", base + 9),
            Color::Palette(index @ ..8) => write!(self.bytes, "{};", base + index),
            Color::Palette(index @ ..16) => write!(self.bytes, "{};", base + 52 + index),
            Color::Palette(index) => write!(self.bytes, "{};5;{index};", base + 8),
            Color::Rgb(r, g, b) => write!(self.bytes, "{};2;{r};{g};{b};", base + 8),
        };
    }
}

/// Half a wide character, left when something was drawn over the other half, is a space.
fn whole_cell(row: &[CanvasCell], x: usize) -> CanvasCell {
    let is_wide = |cell: &CanvasCell| {
        !cell.character.is_ascii() && cell.character.width().is_some_and(|width| width > 1)
    };
    let is_broken = match row[x].character {
        WIDE_TAIL => x == 0 || !is_wide(&row[x - 1]),
        _ => {
            is_wide(&row[x])
                && row
                    .get(x + 1)
                    .is_none_or(|next| next.character != WIDE_TAIL)
        }
    };
    if is_broken {
        CanvasCell::blank(row[x].style.paper)
    } else {
        row[x]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Random;

    #[test]
    fn a_terminal_that_takes_the_updates_shows_the_canvas() {
        let (mut random, mut canvas) = (Random::new(1, 0), Canvas::new(20, 6));
        let (mut output, mut terminal) = (
            Output::new(Depth::True, false),
            vt100::Parser::new(6.try_into().unwrap(), 20.try_into().unwrap(), 0),
        );
        for _ in 0..2000 {
            let style = Style {
                paper: Color::Palette(random.between(16, 18) as u8),
                ..Style::default()
            };
            let text = ["ab", "  ", "日本", "é─", "\x1b[2J"][random.index(5)];
            canvas.text(
                random.between(-2, 20) as i32,
                random.between(-1, 6) as i32,
                text,
                style,
            );
            terminal.process(output.update(&mut canvas));
            for (y, x) in (0..6).flat_map(|y| (0..20).map(move |x| (y, x))) {
                let (cell, seen) = (
                    whole_cell(canvas.row(y), x),
                    terminal.screen().cell(y as u16, x as u16).unwrap(),
                );
                if cell.character != WIDE_TAIL {
                    assert_eq!(
                        seen.contents().chars().next().unwrap_or(' '),
                        cell.character
                    );
                }
            }
        }
    }

    #[test]
    fn only_changed_cells_are_written() {
        let (mut canvas, mut output) = (Canvas::new(80, 24), Output::new(Depth::Palette, false));
        canvas.text(0, 0, "Score 100", Style::default());
        output.update(&mut canvas);
        canvas.text(0, 0, "Score 100", Style::default());
        assert!(output.update(&mut canvas).is_empty());
        canvas.text(0, 0, "Score 200", Style::default());
        assert_eq!(output.update(&mut canvas), b"\x1b[1;7H2");
    }
}
