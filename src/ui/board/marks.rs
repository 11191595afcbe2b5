//! What a theme's own panels and effects have drawn, with the marks that need a game.

use super::pieces::drawable_unit;
use super::squares::{Square, WellContents};
use super::well::draw_empty;
use super::{Seat, ShownGame};
use crate::engine::{Dealt, GARBAGE, Offset};
use crate::script::{Mark, Paint, Part, Role, TileFacts, TileName};
use crate::term::{CanvasCell, Color, Rect};
use crate::ui::painter::Painter;
use crate::ui::skin::{Skin, Spot};

impl ShownGame<'_> {
    pub(super) fn draw_drawing(&self, painter: &mut Painter, area: Rect, name: &str, seat: Seat) {
        let Some(effects) = self.effects else {
            return;
        };
        let marks = effects.drawing(name, area, self.view, seat, painter.skin);
        painter.within(area, area, |painter| {
            marks
                .iter()
                .for_each(|mark| self.draw_plain_mark(painter, mark));
        });
    }

    /// Over everything in `area` but the falling pieces.
    pub fn draw_effects(&self, painter: &mut Painter, area: Rect) {
        let Some(effects) = self.effects.filter(|_| !self.is_hidden()) else {
            return;
        };
        let well = self.layout.inside;
        effects.draw(painter, (well, area), self.now, |painter, marks| {
            let contents = self.contents();
            painter.behind_pieces(|painter| {
                for mark in marks {
                    self.draw_effect_mark(painter, mark, &contents);
                }
            });
        });
    }

    fn draw_effect_mark(&self, painter: &mut Painter, mark: &Mark, contents: &WellContents) {
        let width = self.view.engine().rules.width as i32;
        match *mark {
            Mark::Cell { at: (x, y), .. } | Mark::Glow { at: (x, y), .. }
                if !(0..width).contains(&x)
                    || y < self.layout.lowest_row
                    || !self.is_in_well((x, y)) => {}
            Mark::Cell { at, tile, paint } => self.draw_cell(painter, at, tile, paint, contents),
            Mark::Glow { at, paint, percent } => {
                let color = self.paint_color(painter.skin, paint);
                draw_glow(painter, self.layout.spot(at), color, percent);
            }
            _ => {
                let everywhere = painter.area();
                painter.within(self.layout.inside, everywhere, |painter| {
                    self.draw_plain_mark(painter, mark);
                });
            }
        }
    }

    fn draw_plain_mark(&self, painter: &mut Painter, mark: &Mark) {
        match *mark {
            Mark::Piece { x, y, letter, unit } => {
                let unit = drawable_unit(unit, painter.skin.has_half_blocks());
                self.draw_piece(painter, Spot::at(x, y, unit), &Dealt::from(letter), None);
            }
            _ => painter.mark(mark),
        }
    }

    /// A trail or a ghost only goes where nothing else is.
    fn draw_cell(
        &self,
        painter: &mut Painter,
        at: Offset,
        name: TileName,
        paint: Option<Paint>,
        contents: &WellContents,
    ) {
        let skin = painter.skin;
        let spot = self.layout.spot(at);
        let is_faint = matches!(name, TileName::Part(Part::Trail | Part::Ghost));
        if is_faint && self.square(at, contents) != Square::Empty {
            return;
        }
        let square = match name {
            TileName::Letter(letter) => Square::Block(TileFacts::loose(letter)),
            TileName::Part(Part::Block) => Square::Block(TileFacts::loose(GARBAGE)),
            TileName::Part(Part::Empty) => Square::Empty,
            TileName::Part(part) => Square::tile(part),
        };
        let color = match paint {
            Some(paint) => self.paint_color(skin, paint),
            None => self.square_color(skin, square, at),
        };
        match square {
            _ if !self.has_tiles(skin) => {
                if skin.can_plot() && !is_faint {
                    let well = skin.color(Role::Well);
                    let color = if square == Square::Empty { well } else { color };
                    spot.flood(painter.canvas, color);
                }
            }
            Square::Empty => draw_empty(painter, spot),
            Square::Block(block) => self.draw_block(painter, spot, block, color),
            _ => {
                if let Some(tile) = skin.tile(name, TileFacts::loose(GARBAGE)) {
                    skin.draw_tile(painter.canvas, spot, &tile, color);
                }
            }
        }
    }
}

/// Without shades there is no glow.
fn draw_glow(painter: &mut Painter, spot: Spot, color: Color, percent: i32) {
    let skin = painter.skin;
    if !skin.can_shade() {
        return;
    }
    let glow = |own| Skin::blend(own, color, percent);
    for (x, y) in spot.reach().places() {
        let cell = painter.canvas.get(x, y);
        let is_own = |half: i32| (spot.top..spot.top + spot.unit).contains(&(2 * y + half));
        if is_own(0) && is_own(1) {
            let mut style = cell.style;
            (style.ink, style.paper) = (glow(style.ink), glow(style.paper));
            painter
                .canvas
                .set(x, y, CanvasCell::new(cell.character, style));
        } else {
            let (upper, lower) = cell.halves();
            let (upper, lower) = (
                is_own(0).then(|| glow(upper)),
                is_own(1).then(|| glow(lower)),
            );
            painter.canvas.plot(x, y, upper, lower);
        }
    }
}
