//! Whole pieces beside the well: the previews and the hold box.
//!
//! `panels` says where they go, and shrinks their [`PieceRoom`] until enough of them fit.

use super::ShownGame;
use super::panels::{Panel, start_of};
use crate::engine::{Dealt, GARBAGE, Offset, PieceDef, Pose};
use crate::play::View;
use crate::script::{Align, BlockLook, TileFacts};
use crate::term::Rect;
use crate::text;
use crate::ui::geometry::Size;
use crate::ui::painter::Painter;
use crate::ui::skin::{LARGE_SCALE, MEDIUM_SCALE, SMALL_SCALE, Skin, Spot, rows_for};

/// The room that any of a game's pieces fits in.
#[derive(Clone, Copy)]
pub struct PieceRoom {
    blocks: Size,
    pub unit: i32,
    pub unit_for_signs: i32,
    has_half_blocks: bool,
}

impl PieceRoom {
    /// In characters, for so many in a row or a column.
    pub fn size_of(&self, count: i32, is_across: bool) -> Size {
        let one = in_characters(self.blocks, self.unit);
        let (columns, lines) = self.step(is_across);
        Size::new(
            one.width + columns * (count - 1),
            one.height + lines * (count - 1),
        )
    }

    /// From one piece to the next.
    fn step(&self, is_across: bool) -> Offset {
        let one = in_characters(self.blocks, self.unit);
        if is_across {
            (one.width + self.unit, 0)
        } else {
            (0, one.height + (self.unit / 2).max(1))
        }
    }

    /// Tells whether there is a smaller size.
    pub fn shrink(&mut self) -> bool {
        let smaller = drawable_unit(self.unit - 1, self.has_half_blocks);
        std::mem::replace(&mut self.unit, smaller) != smaller
    }
}

/// The largest that is no larger than `unit`.
pub(super) fn drawable_unit(unit: i32, has_half_blocks: bool) -> i32 {
    let whole = if has_half_blocks { unit } else { unit / 2 * 2 };
    whole.max(SMALL_SCALE)
}

/// The narrowest block that shows the mode's signs.
pub fn unit_for_signs(view: &View) -> i32 {
    let looks = || view.mode().blocks.values();
    let shortest = |look: &BlockLook| look.texts.iter().map(|it| text::width(it)).min();
    match looks().filter_map(shortest).max() {
        Some(width) if width > MEDIUM_SCALE => LARGE_SCALE,
        _ if looks().any(BlockLook::has_sign) => MEDIUM_SCALE,
        _ => SMALL_SCALE,
    }
}

/// In blocks.
pub fn largest_piece(view: &View) -> Size {
    let mut largest = Size::new(1, 1);
    for size in view.engine().rules.pieces.0.iter().map(size_in_blocks) {
        largest.width = largest.width.max(size.width);
        largest.height = largest.height.max(size.height);
    }
    largest
}

impl ShownGame<'_> {
    /// Without a `unit`, blocks are as large as the well's.
    pub(super) fn piece_room(&self, skin: &Skin, unit: Option<i32>) -> PieceRoom {
        let unit_for_signs = unit_for_signs(self.view);
        let mut room = PieceRoom {
            blocks: largest_piece(self.view),
            unit: 0,
            unit_for_signs,
            has_half_blocks: skin.has_half_blocks() && unit_for_signs == SMALL_SCALE,
        };
        let wanted = unit.unwrap_or(self.layout.scale.max(MEDIUM_SCALE));
        room.unit = drawable_unit(wanted.max(unit_for_signs), room.has_half_blocks);
        room
    }

    pub(super) fn draw_previews(
        &self,
        painter: &mut Painter,
        area: Rect,
        panel: &Panel,
        room: &PieceRoom,
    ) {
        let is_across = panel.style.is_across;
        let (columns, lines) = room.step(is_across);
        let one = room.size_of(1, is_across);
        let x = start_of(
            room.size_of(panel.shown, is_across).width,
            area,
            panel.style.align,
        );
        let first = Rect::new(x, area.y, one.width, one.height);
        let align = if is_across {
            Align::Centre
        } else {
            panel.style.align
        };
        for (index, piece) in (0..panel.shown).zip(self.view.engine().previews()) {
            let slot = first.moved(columns * index, lines * index);
            self.draw_piece_in(painter, (slot, align), room.unit, piece, None);
        }
    }

    pub(super) fn draw_hold(
        &self,
        painter: &mut Painter,
        area: Rect,
        panel: &Panel,
        room: &PieceRoom,
    ) {
        let engine = self.view.engine();
        if let Some(piece) = &engine.held {
            let look = (!engine.can_hold()).then_some(GARBAGE);
            self.draw_piece_in(painter, (area, panel.style.align), room.unit, piece, look);
        }
    }

    fn draw_piece_in(
        &self,
        painter: &mut Painter,
        (slot, align): (Rect, Align),
        unit: i32,
        piece: &Dealt,
        look: Option<u8>,
    ) {
        let def = self.view.engine().rules.pieces.get(piece.letter);
        let Some(def) = def.filter(|_| !self.is_hidden()) else {
            return;
        };
        let size = in_characters(size_in_blocks(def), unit);
        let x = start_of(size.width, slot, align);
        let corner = Spot::at(x, slot.centred(0, size.height).y, unit);
        self.draw_piece(painter, corner, piece, look);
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
            let facts = TileFacts::joined(letter.unwrap_or(block.letter), block.joins);
            blocks.push(((x - shape.left, top - y), facts));
        }
        self.draw_blocks(painter, corner, &blocks);
    }

    /// Their places count from `corner`, to the right and downwards.
    pub(super) fn draw_blocks(
        &self,
        painter: &mut Painter,
        corner: Spot,
        blocks: &[(Offset, TileFacts)],
    ) {
        let skin = painter.skin;
        let color_of = |block: TileFacts| self.letter_color(skin, block.letter, None);
        if corner.unit > SMALL_SCALE {
            for &((column, row), block) in blocks {
                self.draw_block(painter, corner.beside(column, row), block, color_of(block));
            }
            return;
        }
        let ground = painter.canvas.paper_at(corner.x, corner.area().y);
        for &((column, row), _) in blocks {
            let block_in = |row| blocks.iter().find(|(place, _)| *place == (column, row));
            let pixel = |row| block_in(row).map(|&(_, block)| color_of(block));
            let upper_row = row / 2 * 2;
            let cell = skin.pixels(pixel(upper_row), pixel(upper_row + 1), ground);
            painter
                .canvas
                .set(corner.x + column, corner.area().y + row / 2, cell);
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
