//! The colour and the look of one block, in the well or beside it.
//!
//! A mode can declare both for its own letters, but whatever the theme says comes first.

use super::ShownGame;
use super::squares::Square;
use crate::engine::{EMPTY, GARBAGE, Offset};
use crate::script::{BlockFacts, BlockLook, Part, Role};
use crate::term::{Color, Depth, Style};
use crate::ui::painter::Painter;
use crate::ui::skin::{Skin, Spot};

/// Black, from the part of the palette that people do not redefine.
const GLYPH_INK: Color = Color::Palette(16);

impl ShownGame<'_> {
    pub(super) fn square_color(&self, skin: &Skin, square: Square, at: Offset) -> Color {
        match square {
            Square::Empty => skin.color(Role::Grid),
            Square::Block { letter } => self.letter_color(skin, letter, Some(at)),
            Square::Tile { part, letter } => match part {
                Part::Flash => skin.color(Role::Flash),
                Part::Mark => skin.color(Role::Good),
                Part::Curtain => skin.block_color(GARBAGE),
                _ => self.letter_color(skin, letter, Some(at)),
            },
        }
    }

    /// `at` is the block's place, if it is in the well.
    pub(super) fn letter_color(&self, skin: &Skin, letter: u8, at: Option<Offset>) -> Color {
        let declared = || Some(self.declared_look(letter)?.color);
        let color = skin
            .own_block_color(letter)
            .or_else(declared)
            .unwrap_or_else(|| skin.block_color(letter));
        if skin.theme.colors_blocks() {
            skin.recolor(self.facts_about(letter, at), color)
        } else {
            color
        }
    }

    fn declared_look(&self, letter: u8) -> Option<&BlockLook> {
        self.view.mode().blocks.get(&letter)
    }

    /// Scripts count from 1, and a block outside the well is at 0.
    fn facts_about(&self, letter: u8, at: Option<Offset>) -> BlockFacts {
        let engine = self.view.engine();
        let mut facts = BlockFacts {
            letter,
            level: engine.level,
            x: 0,
            y: 0,
            left: EMPTY,
            right: EMPTY,
            above: EMPTY,
            below: EMPTY,
        };
        if let Some((x, y)) = at {
            facts.x = x + 1;
            facts.y = y + 1;
            facts.left = engine.board.get(x - 1, y).letter;
            facts.right = engine.board.get(x + 1, y).letter;
            facts.above = engine.board.get(x, y + 1).letter;
            facts.below = engine.board.get(x, y - 1).letter;
        }
        facts
    }

    pub(super) fn draw_block(&self, painter: &mut Painter, spot: Spot, letter: u8, color: Color) {
        let skin = painter.skin;
        skin.draw_block(painter.canvas, spot, letter, color);
        let declared = self.declared_look(letter);
        let Some(glyph) = declared.and_then(|look| look.glyph.as_ref()) else {
            return;
        };
        if skin.look().block_tiles.contains_key(&letter) || skin.depth == Depth::None {
            return;
        }
        let style = Style {
            ink: GLYPH_INK,
            paper: color,
            bold: true,
            reverse: false,
        };
        let line = glyph.repeat(spot.unit as usize / 2);
        for y in spot.y..spot.y + spot.unit / 2 {
            painter.canvas.text(spot.x, y, &line, style);
        }
    }
}
