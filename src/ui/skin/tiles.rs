//! Turning a theme's tiles, and plain pixels, into the cells of a canvas.
//!
//! Everything in a well comes through here, so these are the hottest functions of drawing.

use std::rc::Rc;

use super::Skin;
use crate::script::{Glyph, Paint, Part, Role, Tile, TileFacts, TileName};
use crate::term::{Canvas, CanvasCell, Color, Depth, Rect, Style};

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
    /// In half lines. With an even `unit` it is even.
    pub top: i32,
    /// The block's width in characters, and its height in half lines.
    pub unit: i32,
    /// Its place among the blocks around it, to line textures up.
    pub column: i32,
    pub row: i32,
}

impl Spot {
    /// `y` is a line.
    pub fn at(x: i32, y: i32, unit: i32) -> Self {
        Self {
            x,
            top: 2 * y,
            unit,
            column: 0,
            row: 0,
        }
    }

    /// So many blocks to the right, and down.
    pub fn beside(self, columns: i32, rows: i32) -> Self {
        Self {
            x: self.x + columns * self.unit,
            top: self.top + rows * self.unit,
            unit: self.unit,
            column: self.column + columns,
            row: self.row + rows,
        }
    }

    /// The characters that it has to itself.
    pub fn area(self) -> Rect {
        Rect::new(
            self.x,
            (self.top + 1).div_euclid(2),
            self.unit,
            self.unit / 2,
        )
    }

    /// Those too that it has half of.
    pub fn reach(self) -> Rect {
        Rect::new(
            self.x,
            self.top.div_euclid(2),
            self.unit,
            (self.unit + 1) / 2,
        )
    }

    /// `cell` is told a place within the block.
    #[inline]
    fn fill(self, canvas: &mut Canvas, cell: impl Fn(i32, i32) -> CanvasCell) {
        let area = self.area();
        for y in 0..area.height {
            for x in 0..area.width {
                canvas.set(area.x + x, area.y + y, cell(x, y));
            }
        }
    }

    /// In one colour.
    pub fn flood(self, canvas: &mut Canvas, color: Color) {
        canvas.fill(self.area(), CanvasCell::blank(color));
        if self.unit % 2 == 0 {
            return;
        }
        let (line, upper, lower) = match self.top % 2 {
            0 => (self.area().bottom(), Some(color), None),
            _ => (self.reach().y, None, Some(color)),
        };
        for x in self.x..self.x + self.unit {
            canvas.plot(x, line, upper, lower);
        }
    }

    /// `pixel` is told a place within the block.
    #[inline]
    pub fn plot(self, canvas: &mut Canvas, pixel: impl Fn(i32, i32) -> Color) {
        let reach = self.reach();
        for line in reach.y..reach.bottom() {
            let y = 2 * line - self.top;
            for x in 0..self.unit {
                let half = |y| (0..self.unit).contains(&y).then(|| pixel(x, y));
                canvas.plot(self.x + x, line, half(y), half(y + 1));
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
    pub fn draw_block(&self, canvas: &mut Canvas, spot: Spot, block: TileFacts, color: Color) {
        if self.depth == Depth::None {
            let style = Style {
                reverse: true,
                ..Style::default()
            };
            let character = |x, y| {
                if x == 0 && y == 0 {
                    block.letter.into()
                } else {
                    ' '
                }
            };
            return spot.fill(canvas, |x, y| CanvasCell::new(character(x, y), style));
        }
        let own = self.tile(TileName::Letter(block.letter), block);
        if let Some(tile) = own.or_else(|| self.tile(TileName::Part(Part::Block), block)) {
            self.draw_tile(canvas, spot, &tile, color);
        }
    }

    /// `None` if the theme does without it.
    pub fn tile(&self, name: TileName, facts: TileFacts) -> Option<Rc<Tile>> {
        if self.theme.makes_tile(name) && !self.has_failed() {
            let make = || self.timed(|theme| theme.make_tile(name, facts)).flatten();
            let mut made = self.made_tiles.borrow_mut();
            let tile = made
                .entry((name, facts))
                .or_insert_with(|| make().map(Rc::new));
            if tile.is_some() {
                return tile.clone();
            }
        }
        match name {
            TileName::Part(part) => self.look().parts[part as usize].clone(),
            TileName::Letter(letter) => self.look().block_tiles.get(&letter).cloned(),
        }
    }

    pub fn has_tile_for(&self, letter: u8) -> bool {
        let name = TileName::Letter(letter);
        self.look().block_tiles.contains_key(&letter) || self.theme.makes_tile(name)
    }

    /// An odd `unit` needs a skin that can plot.
    pub fn draw_tile(&self, canvas: &mut Canvas, spot: Spot, tile: &Tile, own: Color) {
        let is_odd = spot.unit % 2 == 1;
        let wants_pixels = is_odd || spot.unit >= LARGE_SCALE && tile.prefers_pixels;
        match &tile.pixels {
            Some(face) if wants_pixels && self.can_shade() => {
                if let Some(shade) = tile.only_shade {
                    return spot.flood(canvas, self.paint_pixel(shade, own));
                }
                let paints = face.pixels_of(spot.column, spot.row);
                let colors = paints.map(|row| row.map(|paint| self.paint_pixel(paint, own)));
                // An edge, a middle that stretches, and an edge.
                let third = |at: i32| usize::from(at > 0) + usize::from(at == spot.unit - 1);
                spot.plot(canvas, |x, y| colors[third(y)][third(x)]);
            }
            _ if is_odd => spot.flood(canvas, self.paint_pixel(tile.flat(), own)),
            _ => self.draw_face(canvas, spot, tile, own),
        }
    }

    /// A face is stretched over a block that is larger than it.
    fn draw_face(&self, canvas: &mut Canvas, spot: Spot, tile: &Tile, own: Color) {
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

    /// Two square pixels, one over the other, on any terminal.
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
