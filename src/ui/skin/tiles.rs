//! Turning a theme's tiles, and plain pixels, into the cells of a canvas.
//!
//! Everything in a well comes through here, so these are the hottest functions of drawing.

use super::Skin;
use crate::script::{Glyph, Paint, Part, Role, Tile};
use crate::term::{Canvas, CanvasCell, Color, Depth, Style};

/// The width in characters of a block that takes a tile's large face.
pub const LARGE_SCALE: i32 = 4;
/// And of one that takes its small face.
pub const MEDIUM_SCALE: i32 = 2;
/// And of one that is a pixel, half a character high.
pub const SMALL_SCALE: i32 = 1;

/// The lines of text that so many rows of blocks take, if a block is `unit` characters wide.
pub fn rows_for(blocks: i32, unit: i32) -> i32 {
    (blocks * unit + 1) / 2
}

/// Where something of a block's size goes.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub x: i32,
    pub y: i32,
    /// The block's width in characters. Its height is half that.
    pub unit: i32,
    /// Its place among the blocks around it, to line textures up.
    pub column: i32,
    pub row: i32,
}

impl Spot {
    pub fn at(x: i32, y: i32, unit: i32) -> Self {
        Self {
            x,
            y,
            unit,
            column: 0,
            row: 0,
        }
    }

    /// `cell` is told a place within the block.
    #[inline]
    fn fill(self, canvas: &mut Canvas, cell: impl Fn(i32, i32) -> CanvasCell) {
        for y in 0..self.unit / 2 {
            for x in 0..self.unit {
                canvas.set(self.x + x, self.y + y, cell(x, y));
            }
        }
    }
}

/// The characters for one pixel or two.
struct HalfBlocks {
    upper: char,
    lower: char,
    both: char,
}

const UNICODE_HALVES: HalfBlocks = HalfBlocks {
    upper: '▀',
    lower: '▄',
    both: '█',
};
const ASCII_HALVES: HalfBlocks = HalfBlocks {
    upper: '"',
    lower: 'o',
    both: '#',
};

impl Skin {
    /// Without colours, a block is reversed and shows its letter.
    pub fn draw_block(&self, canvas: &mut Canvas, spot: Spot, letter: u8, color: Color) {
        if self.depth == Depth::None {
            let style = Style {
                reverse: true,
                ..Style::default()
            };
            let character = |x, y| if x == 0 && y == 0 { letter.into() } else { ' ' };
            return spot.fill(canvas, |x, y| CanvasCell::new(character(x, y), style));
        }
        let own_tile = self.look().block_tiles.get(&letter);
        if let Some(tile) = own_tile.or(self.part(Part::Block)) {
            self.draw_tile(canvas, spot, tile, color);
        }
    }

    /// A face is stretched over a block that is larger than it.
    pub fn draw_tile(&self, canvas: &mut Canvas, spot: Spot, tile: &Tile, own: Color) {
        let is_large = spot.unit >= LARGE_SCALE;
        let face = if is_large { &tile.large } else { &tile.small };
        let scale = if is_large { LARGE_SCALE } else { MEDIUM_SCALE };
        let left = spot.column * scale;
        let top = spot.row * scale / 2;
        // The usual case does without a division.
        let on_face = |at: i32| {
            if spot.unit == scale {
                at
            } else {
                at * scale / spot.unit
            }
        };
        spot.fill(canvas, |x, y| {
            self.cell(face.at(left + on_face(x), top + on_face(y)), own)
        });
    }

    /// One character of a tile, for a thing whose colour is `own`.
    #[inline]
    pub fn cell(&self, glyph: Glyph, own: Color) -> CanvasCell {
        if matches!(self.depth, Depth::None | Depth::Sixteen) && glyph.paper == Paint::Dim {
            return self.dotted(own);
        }
        let mut style = Style {
            paper: self.paint(glyph.paper, own),
            ..Style::default()
        };
        if self.depth == Depth::None {
            let is_ground = matches!(glyph.paper, Paint::Role(Role::Well | Role::Background));
            style.reverse = glyph.character == ' ' && !is_ground;
        } else if glyph.character != ' ' {
            style.ink = self.paint(glyph.ink, own);
        }
        CanvasCell::new(glyph.character, style)
    }

    /// Stands in for a faded colour, where there is none to be had.
    fn dotted(&self, ink: Color) -> CanvasCell {
        inked(
            if self.ascii { ':' } else { '░' },
            ink,
            self.color(Role::Well),
        )
    }

    /// Two square pixels, one over the other.
    pub fn pixels(&self, upper: Option<Color>, lower: Option<Color>, ground: Color) -> CanvasCell {
        let halves = if self.ascii {
            ASCII_HALVES
        } else {
            UNICODE_HALVES
        };
        match (upper, lower) {
            (None, None) => CanvasCell::blank(ground),
            (Some(upper), None) => inked(halves.upper, upper, ground),
            (None, Some(lower)) => inked(halves.lower, lower, ground),
            (Some(upper), Some(_)) if self.depth == Depth::None => {
                inked(halves.both, upper, ground)
            }
            (Some(upper), Some(lower)) if upper == lower || self.ascii => CanvasCell::blank(upper),
            (Some(upper), Some(lower)) => inked(halves.lower, lower, upper),
        }
    }
}

fn inked(character: char, ink: Color, paper: Color) -> CanvasCell {
    CanvasCell::new(
        character,
        Style {
            ink,
            paper,
            ..Style::default()
        },
    )
}
