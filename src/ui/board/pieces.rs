//! Whole pieces beside the well: the previews and the hold box.
//!
//! `panels` says where they go, and they take the largest blocks that fit there.

use super::ShownGame;
use super::blocks::ShownBlock;
use crate::engine::{Dealt, GARBAGE, Offset, PieceDef, Pose};
use crate::script::{BlockLook, Role};
use crate::term::Rect;
use crate::text;
use crate::ui::geometry::Size;
use crate::ui::painter::{FrameSize, Painter};
use crate::ui::skin::{LARGE_SCALE, MEDIUM_SCALE, SMALL_SCALE, Spot, rows_for};

/// The columns between a boxed hold piece and the outside of its frame.
const BOX_MARGIN: i32 = 2;
/// As wide as its label.
const NARROWEST_HOLD: i32 = 4;

impl ShownGame<'_> {
    /// Under their label, which takes the first line of `area`.
    pub(super) fn draw_previews(&self, painter: &mut Painter, area: Rect) {
        let engine = self.view.engine();
        let count = engine.rules.previews as i32;
        if count == 0 || area.height <= 1 {
            return;
        }
        painter.text(area.x, area.y, "Next", Role::Label);
        if self.is_hidden() {
            return;
        }
        // The last piece needs no gap under it, which makes up for the label's line.
        let mut unit = self.unit_for_pieces(Size::of(area), count);
        // The smallest blocks have no room for a sign, so fewer pieces are shown instead.
        if unit < self.unit_for_signs() {
            unit = self.unit_for_pieces(Size::of(area), 1);
            unit = unit.min(self.unit_for_signs());
        }
        let pitch = self.piece_pitch(unit);
        let tops = (area.y + 1..=area.bottom() - pitch + 1).step_by(pitch as usize);
        for (y, piece) in tops.zip(engine.previews()) {
            self.draw_piece(painter, Spot::at(area.x, y, unit), piece, None);
        }
    }

    /// At the top of the left panel. Returns the line at which the rest of the panel begins.
    pub(super) fn draw_hold(&self, painter: &mut Painter) -> i32 {
        let panel = self.layout.left;
        let engine = self.view.engine();
        if !engine.rules.hold {
            return panel.y + 1;
        }
        let is_boxed = self.layout.has_wide_panels();
        let margin = if is_boxed { BOX_MARGIN } else { 0 };
        let unit = self.unit_for_pieces(Size::of(panel.grown(-margin, -2)), 1);
        let mut size = in_characters(self.largest_piece(), unit);
        size.width = size.width.max(NARROWEST_HOLD);
        let x = panel.right() - margin - size.width;
        let inner = Rect::new(x, panel.y + 1, size.width, size.height);
        if is_boxed {
            painter.frame(inner.grown(BOX_MARGIN, 1), FrameSize::Small, Role::Faint);
        }
        painter.centred(inner, panel.y, "Hold", Role::Label);

        if let Some(piece) = &engine.held
            && let Some(def) = engine.rules.pieces.get(piece.letter)
            && !self.is_hidden()
        {
            let size = in_characters(size_in_blocks(def), unit);
            let place = inner.centred(size.width, size.height);
            let look = (!engine.can_hold()).then_some(GARBAGE);
            self.draw_piece(painter, Spot::at(place.x, place.y, unit), piece, look);
        }
        inner.bottom() + 2
    }

    /// The narrowest block that shows the mode's signs.
    fn unit_for_signs(&self) -> i32 {
        let looks = || self.view.mode().blocks.values();
        let shortest = |look: &BlockLook| look.texts.iter().map(|it| text::width(it)).min();
        match looks().filter_map(shortest).max() {
            Some(width) if width > MEDIUM_SCALE => LARGE_SCALE,
            _ if looks().any(BlockLook::has_sign) => MEDIUM_SCALE,
            _ => SMALL_SCALE,
        }
    }

    /// The room that any piece fits in, in blocks.
    fn largest_piece(&self) -> Size {
        let mut largest = Size::new(1, 1);
        for size in self.view.engine().rules.pieces.0.iter().map(size_in_blocks) {
            largest.width = largest.width.max(size.width);
            largest.height = largest.height.max(size.height);
        }
        largest
    }

    /// The lines from one piece in a column to the next.
    fn piece_pitch(&self, unit: i32) -> i32 {
        rows_for(self.largest_piece().height, unit) + (unit / 2).max(1)
    }

    /// The widest block for which `count` pieces fit one above the other.
    fn unit_for_pieces(&self, room: Size, count: i32) -> i32 {
        let widest = MEDIUM_SCALE
            .max(self.layout.scale)
            .max(self.unit_for_signs());
        let width = self.largest_piece().width;
        for unit in [LARGE_SCALE, MEDIUM_SCALE] {
            let column = Size::new(width * unit, self.piece_pitch(unit) * count);
            if unit <= widest && column.fits_in(room) {
                return unit;
            }
        }
        SMALL_SCALE
    }

    /// With its top left at `corner`. With a `look`, its blocks have that letter, but for signs.
    pub(super) fn draw_piece(
        &self,
        painter: &mut Painter,
        corner: Spot,
        piece: &Dealt,
        look: Option<u8>,
    ) {
        let Some(def) = self.view.engine().rules.pieces.get(piece.letter) else {
            return;
        };
        let shape = &def.shapes[0];
        let top = shape.bottom + shape.height - 1;
        let mut blocks = Vec::new();
        for ((x, y), block) in def.blocks_at(Pose::default(), &piece.blocks) {
            let letter = look.filter(|_| !self.has_sign(block.letter));
            let letter = letter.unwrap_or(block.letter);
            blocks.push((
                (x - shape.left, top - y),
                ShownBlock {
                    letter,
                    ..ShownBlock::of(&block)
                },
            ));
        }
        self.draw_blocks(painter, corner, &blocks, Role::Background);
    }

    /// Their places count from `corner`, to the right and downwards.
    pub(super) fn draw_blocks(
        &self,
        painter: &mut Painter,
        corner: Spot,
        blocks: &[(Offset, ShownBlock)],
        ground: Role,
    ) {
        let skin = painter.skin;
        let unit = corner.unit;
        let color_of = |block: ShownBlock| self.letter_color(skin, block.letter, None);
        for &((column, row), block) in blocks {
            let x = corner.x + column * unit;
            let y = corner.y + row * unit / 2;
            if unit == SMALL_SCALE {
                let block_in = |row| blocks.iter().find(|(place, _)| *place == (column, row));
                let pixel = |row| block_in(row).map(|&(_, block)| color_of(block));
                let upper_row = row / 2 * 2;
                let cell = skin.pixels(pixel(upper_row), pixel(upper_row + 1), skin.color(ground));
                painter.canvas.set(x, y, cell);
            } else {
                let spot = Spot {
                    x,
                    y,
                    unit,
                    column,
                    row,
                };
                self.draw_block(painter, spot, block, color_of(block));
            }
        }
    }
}

/// As it spawns.
pub(super) fn size_in_blocks(piece: &PieceDef) -> Size {
    let shape = &piece.shapes[0];
    Size::new(shape.width, shape.height)
}

fn in_characters(blocks: Size, unit: i32) -> Size {
    Size::new(blocks.width * unit, rows_for(blocks.height, unit))
}
