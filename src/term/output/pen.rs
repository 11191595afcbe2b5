//! Setting the style in which a terminal writes. `Output` calls `change` before each character.

use std::io::Write;

use crate::term::palette::{FIRST_BRIGHT, FIRST_OF_CUBE};
use crate::term::{CanvasCell, Color, Depth, Style};

/// The numbers that choose a colour for one side of a cell.
struct ColorCodes {
    first_dim: u8,
    first_bright: u8,
    /// Is followed by an index into the palette, or by red, green and blue.
    extended: u8,
    terminals_own: u8,
}

const INK_CODES: ColorCodes = ColorCodes {
    first_dim: 30,
    first_bright: 90,
    extended: 38,
    terminals_own: 39,
};

const PAPER_CODES: ColorCodes = ColorCodes {
    first_dim: 40,
    first_bright: 100,
    extended: 48,
    terminals_own: 49,
};

/// Makes the pen right for this cell, with one sequence that names only what differs.
pub fn change(pen: &mut Style, cell: CanvasCell, depth: Depth, bytes: &mut Vec<u8>) {
    let mut wanted = Style {
        ink: depth.reduce(cell.style.ink),
        paper: depth.reduce(cell.style.paper),
        ..cell.style
    };
    if cell.shows_only_paper() {
        wanted.ink = pen.ink;
        wanted.bold = pen.bold;
    }
    if wanted != *pen {
        write_difference(*pen, wanted, bytes);
        *pen = wanted;
    }
}

fn write_difference(old: Style, new: Style, bytes: &mut Vec<u8>) {
    bytes.extend(b"\x1b[");
    if new.bold != old.bold {
        bytes.extend(if new.bold { "1;" } else { "22;" }.as_bytes());
    }
    if new.reverse != old.reverse {
        bytes.extend(if new.reverse { "7;" } else { "27;" }.as_bytes());
    }
    if new.ink != old.ink {
        INK_CODES.write(new.ink, bytes);
    }
    if new.paper != old.paper {
        PAPER_CODES.write(new.paper, bytes);
    }
    // The end takes the place of the last semicolon.
    bytes.pop();
    bytes.push(b'm');
}

impl ColorCodes {
    fn write(&self, color: Color, bytes: &mut Vec<u8>) {
        let _ = match color {
            Color::Terminal => write!(bytes, "{};", self.terminals_own),
            Color::Palette(index @ ..FIRST_BRIGHT) => write!(bytes, "{};", self.first_dim + index),
            Color::Palette(index @ ..FIRST_OF_CUBE) => {
                write!(bytes, "{};", self.first_bright + index - FIRST_BRIGHT)
            }
            Color::Palette(index) => write!(bytes, "{};5;{index};", self.extended),
            Color::Rgb(r, g, b) => write!(bytes, "{};2;{r};{g};{b};", self.extended),
        };
    }
}
