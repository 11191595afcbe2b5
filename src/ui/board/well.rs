//! Drawing the well: all of it, or after a key only some of its rows.
//!
//! Blocks of an even width take the theme's tiles. Those of an odd width begin or end halfway down
//! a line, so they are plain pixels, two to a character.

use super::layers::draw_mark;
use super::squares::{MarkShape, Square, WellContents};
use super::{RowSet, ShownGame};
use crate::engine::Offset;
use crate::script::{Paint, Part, Role};
use crate::term::{CanvasCell, Color, Depth, Rect};
use crate::ui::painter::Painter;
use crate::ui::skin::{Skin, Spot};

impl ShownGame<'_> {
    pub fn draw_well(&self, painter: &mut Painter) {
        self.draw_frame(painter);
        self.draw_rows(painter, RowSet::EVERY_ROW);
    }

    /// Brings these rows of a well that has been drawn up to date.
    pub fn redraw_rows(&self, painter: &mut Painter, mut rows: RowSet) {
        let height = self.view.engine().rules.height;
        // Above the well an empty place is not drawn, so the frame has to be put back first.
        if rows.reaches(height) {
            self.draw_top(painter);
            rows = rows | RowSet::upwards_from(height - 1);
        }
        self.draw_rows(painter, rows);
    }

    fn draw_rows(&self, painter: &mut Painter, rows: RowSet) {
        let rules = &self.view.engine().rules;
        let unit = self.layout.unit;
        let contents = self.contents();
        let rows_above = self.layout.headroom * 2 / unit;
        for y in (0..rules.height as i32 + rows_above).filter(|&y| rows.contains(y)) {
            for x in 0..rules.width as i32 {
                if unit % 2 == 0 {
                    self.draw_as_tile(painter, (x, y), &contents);
                } else {
                    self.draw_as_pixels(painter, (x, y), &contents);
                }
            }
        }
        self.draw_texts_and_cursors(painter, &contents);
    }

    fn spot(&self, (x, y): Offset) -> Spot {
        let well = self.layout.well;
        let unit = self.layout.unit;
        Spot {
            x: well.x + x * unit,
            y: well.bottom() - (y + 1) * unit / 2,
            unit,
            column: x,
            row: -y,
        }
    }

    fn draw_as_tile(&self, painter: &mut Painter, at: Offset, contents: &WellContents) {
        let skin = painter.skin;
        let spot = self.spot(at);
        let mut square = self.square(at, contents);
        if let Square::Tile { part, .. } = square {
            if let Some(tile) = skin.part(part) {
                let color = self.square_color(skin, square, at);
                return skin.draw_tile(painter.canvas, spot, tile, color);
            }
            // A theme that does without this part shows what is under it.
            square = self.stack_square(at);
        }
        if let Square::Marked { shape, .. } = square {
            draw_mark(painter, spot, shape, self.square_color(skin, square, at));
        } else if let Square::Block(block) = square {
            self.draw_block(painter, spot, block, self.square_color(skin, square, at));
        } else if spot.y >= self.layout.well.y {
            draw_empty(painter, spot);
        }
    }

    fn draw_as_pixels(&self, painter: &mut Painter, (x, y): Offset, contents: &WellContents) {
        let skin = painter.skin;
        let well = self.layout.well;
        let unit = self.layout.unit;
        // Pixels and lines are counted from the floor.
        let color_of = |pixel: i32| {
            let at = (x, pixel / unit);
            self.pixel_color(skin, self.square(at, contents), at, y)
        };
        let lowest_pixel = y * unit;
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
    fn pixel_color(&self, skin: &Skin, square: Square, at: Offset, row: i32) -> Option<Color> {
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
                shape: MarkShape::Line | MarkShape::Upright | MarkShape::Tile(Part::Ghost),
                ..
            } => Some(skin.paint(Paint::Dim, self.square_color(skin, square, at))),
            Square::Marked {
                paint: Paint::Role(Role::Well | Role::Background),
                ..
            } => None,
            _ => Some(self.square_color(skin, square, at)),
        }
    }
}

pub(super) fn draw_empty(painter: &mut Painter, spot: Spot) {
    let skin = painter.skin;
    match skin.part(Part::Empty) {
        Some(tile) => skin.draw_tile(painter.canvas, spot, tile, skin.color(Role::Grid)),
        None => {
            let area = Rect::new(spot.x, spot.y, spot.unit, spot.unit / 2);
            painter
                .canvas
                .fill(area, CanvasCell::blank(skin.color(Role::Well)));
        }
    }
}
