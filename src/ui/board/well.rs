//! Drawing the well: all of it, or only where the piece has moved.
//!
//! Blocks take the theme's tiles. The smallest are plain pixels, two to a character, and so are any
//! of an odd width where the theme or the terminal has no half blocks.

use std::ops::Range;

use super::blocks::{GLYPH_INK, GLYPH_INK_ON_DARK};
use super::layers::draw_mark;
use super::squares::{MarkShape, Square, WellContents};
use super::{RowSet, ShownGame};
use crate::engine::Offset;
use crate::script::{Paint, Part, Role, TileFacts, TileName};
use crate::term::{CanvasCell, Color, Depth, Rect};
use crate::ui::painter::Painter;
use crate::ui::skin::{SMALL_SCALE, Skin, Spot};

impl ShownGame<'_> {
    pub fn draw_well(&self, painter: &mut Painter) {
        self.draw_frame(painter);
        self.draw_places(painter, RowSet::EVERY_ROW, self.every_column());
    }

    /// Brings these places of a well that has been drawn up to date.
    pub fn redraw(&self, painter: &mut Painter, rows: RowSet, columns: Range<i32>) {
        let height = self.view.engine().rules.height;
        if !rows.reaches(height) {
            return self.draw_places(painter, rows, columns);
        }
        // Above the well an empty place is not drawn, so the frame has to be put back first.
        self.draw_top(painter);
        let rows = rows | RowSet::upwards_from(height - 1);
        self.draw_places(painter, rows, self.every_column());
    }

    fn every_column(&self) -> Range<i32> {
        0..self.view.engine().rules.width as i32
    }

    fn draw_places(&self, painter: &mut Painter, rows: RowSet, columns: Range<i32>) {
        let contents = self.contents();
        let has_tiles = self.has_tiles(painter.skin);
        for y in self.layout.rows().filter(|&y| rows.contains(y)) {
            for x in columns.clone() {
                if has_tiles {
                    self.draw_as_tile(painter, (x, y), &contents);
                } else {
                    self.draw_as_pixels(painter, (x, y), &contents);
                }
            }
        }
        self.draw_texts_and_cursors(painter, &contents);
        if !self.is_hidden() {
            let areas = contents
                .piece_cells()
                .map(|at| self.layout.spot(at).reach());
            painter.piece_areas.extend(areas);
        }
    }

    pub(super) fn has_tiles(&self, skin: &Skin) -> bool {
        let unit = self.layout.unit;
        unit % 2 == 0 || unit > SMALL_SCALE && skin.has_half_blocks()
    }

    /// Above it an empty place shows what is behind the board.
    pub(super) fn is_in_well(&self, (_, y): Offset) -> bool {
        y - self.layout.lowest_row < self.view.engine().rules.height as i32
    }

    fn draw_as_tile(&self, painter: &mut Painter, at: Offset, contents: &WellContents) {
        let skin = painter.skin;
        let spot = self.layout.spot(at);
        let mut square = self.square(at, contents);
        if let Square::Tile { part, block } = square {
            if let Some(tile) = skin.tile(TileName::Part(part), block) {
                let color = self.square_color(skin, square, at);
                return skin.draw_tile(painter.canvas, spot, &tile, color);
            }
            // A theme that does without this part shows what is under it.
            square = self.stack_square(at);
        }
        let color = || self.square_color(skin, square, at);
        match square {
            Square::Marked { shape, .. } => draw_mark(painter, spot, shape, color()),
            Square::Block(block) if block.is_falling => {
                self.draw_falling_block(painter, spot, block, color());
            }
            Square::Block(block) => {
                let block = self.rejoined(block, at, skin.look().joining);
                self.draw_block(painter, spot, block, color());
            }
            _ if self.is_in_well(at) => draw_empty(painter, spot),
            _ => {}
        }
    }

    /// One that the theme makes look like an empty cell, or like the bare well, is drawn plainly.
    fn draw_falling_block(
        &self,
        painter: &mut Painter,
        spot: Spot,
        block: TileFacts,
        color: Color,
    ) {
        let cells = |painter: &Painter| {
            Vec::from_iter(spot.area().places().map(|(x, y)| painter.canvas.get(x, y)))
        };
        draw_empty(painter, spot);
        let empty = cells(painter);
        self.draw_block(painter, spot, block, color);
        let (own, ground) = (cells(painter), CanvasCell::blank(empty[0].style.paper));
        let is_like_empty = own
            .iter()
            .zip(&empty)
            .all(|(own, other)| own.is_like(*other));
        if is_like_empty || own.iter().all(|cell| cell.is_like(ground)) {
            let plain = standing_out_from(empty[0].style.paper);
            spot.flood(painter.canvas, plain);
        }
    }

    fn draw_as_pixels(&self, painter: &mut Painter, (x, y): Offset, contents: &WellContents) {
        let skin = painter.skin;
        let well = self.layout.inside;
        let unit = self.layout.unit;
        let lowest_row = self.layout.lowest_row;
        // Pixels and lines are counted from the floor.
        let color_of = |pixel: i32| {
            let at = (x, lowest_row + pixel / unit);
            self.pixel_color(skin, self.square(at, contents), at, y)
        };
        let lowest_pixel = (y - lowest_row) * unit;
        let highest_pixel = lowest_pixel + unit - 1;
        for line in lowest_pixel / 2..=highest_pixel / 2 {
            let upper = color_of(2 * line + 1);
            let lower = color_of(2 * line);
            let area = Rect::new(well.x + x * unit, well.bottom() - 1 - line, unit, 1);
            let is_in_well = area.y >= well.y;
            if is_in_well || upper.is_some() || lower.is_some() {
                let ground = skin.color(if is_in_well {
                    Role::Well
                } else {
                    Role::Background
                });
                painter.canvas.fill(area, skin.pixels(upper, lower, ground));
            }
        }
    }

    /// A ghost takes the colour that the theme gives a block in `row`, the one being drawn.
    pub(super) fn pixel_color(
        &self,
        skin: &Skin,
        square: Square,
        at: Offset,
        row: i32,
    ) -> Option<Color> {
        let (column, _) = at;
        match square {
            Square::Empty
            | Square::Tile {
                part: Part::Trail, ..
            } => None,
            Square::Tile {
                part: Part::Ghost, ..
            } if skin.depth == Depth::None => None,
            Square::Tile {
                part: Part::Ghost, ..
            } => Some(skin.paint(Paint::Dim, self.square_color(skin, square, (column, row)))),
            Square::Marked {
                shape:
                    MarkShape::Line
                    | MarkShape::Upright
                    | MarkShape::Outline(_)
                    | MarkShape::Tile(Part::Ghost),
                ..
            } => Some(skin.paint(Paint::Dim, self.square_color(skin, square, at))),
            Square::Marked {
                paint: Paint::Role(Role::Well | Role::Background),
                ..
            } => None,
            Square::Block(block) if block.is_falling => {
                let (color, well) = (self.square_color(skin, square, at), skin.color(Role::Well));
                let is_hidden = color.is_like(well) && skin.depth != Depth::None;
                Some(if is_hidden {
                    standing_out_from(well)
                } else {
                    color
                })
            }
            _ => Some(self.square_color(skin, square, at)),
        }
    }
}

pub(super) fn draw_empty(painter: &mut Painter, spot: Spot) {
    let skin = painter.skin;
    match skin.part(Part::Empty) {
        Some(tile) => skin.draw_tile(painter.canvas, spot, tile, skin.color(Role::Grid)),
        None if spot.unit % 2 == 1 => spot.flood(painter.canvas, skin.color(Role::Well)),
        None => painter
            .canvas
            .fill(spot.area(), CanvasCell::blank(skin.color(Role::Well))),
    }
}

fn standing_out_from(ground: Color) -> Color {
    if ground.is_dark() || ground == Color::Terminal {
        GLYPH_INK_ON_DARK
    } else {
        GLYPH_INK
    }
}
