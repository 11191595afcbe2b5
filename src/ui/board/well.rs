//! The well: its frame, the stack, the piece and its ghost.

use std::collections::BTreeMap;
use std::time::Instant;

use super::effects::{Effects, is_wiped};
use super::layout::Layout;
use crate::engine::{EMPTY, GARBAGE, Offset, Phase};
use crate::play::View;
use crate::script::{BlockFacts, BlockLook, Paint, Part, Role};
use crate::term::{CanvasCell, Color, Depth, Rect, Style};
use crate::ui::painter::{FrameSize, Painter};
use crate::ui::skin::{Skin, Spot};

/// A block shows faintly for this many frames before it has faded.
const FADING: u32 = 30;
/// The frame turns red when the stack is this close to the top.
const DANGER_ROWS: usize = 4;

/// One game, and how to show it.
pub struct BoardView<'a> {
    pub view: &'a View<'a>,
    pub blocks: &'a BTreeMap<u8, BlockLook>,
    pub layout: Layout,
    pub effects: &'a Effects,
    pub now: Instant,
    pub has_motion: bool,
    /// A pause hides the game.
    pub is_hidden: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Square {
    Empty,
    Block(u8),
    /// With the letter whose colour it takes, or 0.
    Part(Part, u8),
}

/// The falling piece's letter and cells, and those of its ghost.
#[derive(Default)]
struct Piece {
    letter: u8,
    cells: Vec<Offset>,
    ghost: Vec<Offset>,
}

impl BoardView<'_> {
    pub fn draw_well(&self, painter: &mut Painter) {
        self.draw_frame(painter);
        self.draw_rows(painter, u128::MAX);
    }

    /// `rows` has a bit for each row of blocks.
    pub fn redraw_rows(&self, painter: &mut Painter, mut rows: u128) {
        let height = self.view.engine().rules.height;
        // Above the well an empty place is not drawn, so the frame has to be put back first.
        if rows >> height != 0 {
            self.draw_top(painter);
            rows |= u128::MAX << (height - 1);
        }
        self.draw_rows(painter, rows);
    }

    fn frame_role(&self) -> Role {
        let engine = self.view.engine();
        let is_high = engine.board.stack_height() + DANGER_ROWS.min(engine.rules.height / 4)
            > engine.rules.height;
        let is_in_danger =
            is_high && engine.rules.fade.is_none() && !self.view.is_over() && !self.is_hidden;
        if is_in_danger {
            Role::Danger
        } else {
            Role::Frame
        }
    }

    fn draw_top(&self, painter: &mut Painter) {
        let (layout, skin) = (&self.layout, painter.skin);
        painter.canvas.fill(
            Rect {
                y: layout.well.y - layout.headroom,
                height: layout.headroom,
                ..layout.well
            },
            skin.blank(),
        );
        if skin.part(Part::Wall).is_none() {
            let edge = CanvasCell::new(
                skin.look().frames[usize::from(layout.scale == 4)][1],
                skin.style(self.frame_role()),
            );
            painter.canvas.fill(
                Rect {
                    y: layout.well.y - 1,
                    height: 1,
                    ..layout.well
                },
                edge,
            );
        }
    }

    fn draw_frame(&self, painter: &mut Painter) {
        let (layout, outer, role) = (&self.layout, self.layout.outer(), self.frame_role());
        self.draw_top(painter);
        let Some(tile) = painter.skin.part(Part::Wall) else {
            return painter.frame(
                outer,
                if layout.scale == 4 {
                    FrameSize::Large
                } else {
                    FrameSize::Small
                },
                role,
            );
        };
        let face = if layout.scale == 4 {
            &tile.large
        } else {
            &tile.small
        };
        for y in layout.well.y..=layout.well.bottom() {
            for x in (outer.x..outer.right()).filter(|x| {
                y == layout.well.bottom() || !(layout.well.x..layout.well.right()).contains(x)
            }) {
                painter.canvas.set(
                    x,
                    y,
                    painter
                        .skin
                        .cell(face.at(x - outer.x, y - outer.y), painter.skin.color(role)),
                );
            }
        }
    }

    fn draw_rows(&self, painter: &mut Painter, rows: u128) {
        let (layout, rules) = (&self.layout, &self.view.engine().rules);
        let piece = self.piece();
        let top = rules.height as i32 + layout.headroom * 2 / layout.unit;
        for y in (0..top).filter(|y| rows >> y & 1 == 1) {
            for x in 0..rules.width as i32 {
                if layout.unit % 2 == 0 {
                    self.draw_square(painter, (x, y), &piece);
                } else {
                    self.draw_pixels(painter, (x, y), &piece);
                }
            }
        }
    }

    fn piece(&self) -> Piece {
        let engine = self.view.engine();
        let Some((def, piece)) = engine.falling() else {
            return Piece::default();
        };
        let ghost = def
            .cells(def.dropped(&engine.grid(), piece.pose))
            .filter(|_| engine.rules.ghost);
        Piece {
            letter: piece.letter,
            cells: def.cells(piece.pose).collect(),
            ghost: ghost.collect(),
        }
    }

    fn square(&self, at: Offset, piece: &Piece) -> Square {
        if self.is_hidden {
            return Square::Empty;
        }
        if piece.cells.contains(&at) && !self.view.is_over() {
            return Square::Block(piece.letter);
        }
        let stack = self.stack_square(at);
        match self
            .effects
            .at(at, self.view.engine(), stack == Square::Empty, self.now)
        {
            Some((part, letter)) => Square::Part(part, letter),
            None if stack != Square::Empty && !self.view.marks().contains(&at) => stack,
            None if piece.ghost.contains(&at) && !self.view.is_over() => {
                Square::Part(Part::Ghost, piece.letter)
            }
            None if self.view.marks().contains(&at) => Square::Part(Part::Mark, 0),
            None => Square::Empty,
        }
    }

    fn stack_square(&self, (x, y): Offset) -> Square {
        let engine = self.view.engine();
        let cell = engine.board.get(x, y);
        if let Phase::Clearing { lock, steps_left } = &engine.phase
            && lock.rows.contains(&(y as usize))
        {
            let done = 1.0 - *steps_left as f32 / engine.rules.clear_delay.max(1) as f32;
            let is_gone = self.has_motion && is_wiped(x, engine.rules.width as i32, done);
            return if is_gone {
                Square::Empty
            } else {
                Square::Part(
                    if self.has_motion {
                        Part::Flash
                    } else {
                        Part::Ghost
                    },
                    cell.letter,
                )
            };
        }
        let life = engine
            .rules
            .fade
            .filter(|_| !self.view.is_over())
            .map(|fade| fade.saturating_sub(engine.frame.saturating_sub(cell.born)));
        match life {
            _ if cell.letter == EMPTY => Square::Empty,
            Some(0) => Square::Empty,
            Some(..FADING) => Square::Part(Part::Ghost, cell.letter),
            _ => Square::Block(cell.letter),
        }
    }

    /// A theme's colour for a letter comes before the mode's.
    pub fn letter_color(&self, skin: &Skin, letter: u8, at: Option<Offset>) -> Color {
        let declared = self.blocks.get(&letter).map(|look| look.color);
        let own = skin
            .own_block_color(letter)
            .or(declared)
            .unwrap_or_else(|| skin.block_color(letter));
        if !skin.theme.colors_blocks() {
            return own;
        }
        let engine = self.view.engine();
        let (x, y) = at.unwrap_or((-1, -1));
        let beside = |(dx, dy)| at.map_or(EMPTY, |_| engine.board.get(x + dx, y + dy).letter);
        let neighbours = [(-1, 0), (1, 0), (0, 1), (0, -1)].map(beside);
        skin.recolor(
            BlockFacts {
                letter,
                level: engine.level,
                x: x + 1,
                y: y + 1,
                neighbours,
            },
            own,
        )
    }

    fn square_color(&self, skin: &Skin, square: Square, at: Offset) -> Color {
        match square {
            Square::Empty => skin.color(Role::Grid),
            Square::Part(Part::Flash, _) => skin.color(Role::Flash),
            Square::Part(Part::Mark, _) => skin.color(Role::Good),
            Square::Part(Part::Curtain, _) => skin.block_color(GARBAGE),
            Square::Block(letter) | Square::Part(_, letter) => {
                self.letter_color(skin, letter, Some(at))
            }
        }
    }

    pub fn draw_block(&self, painter: &mut Painter, spot: Spot, letter: u8, color: Color) {
        let skin = painter.skin;
        skin.draw_block(painter.canvas, spot, letter, color);
        let glyph = self
            .blocks
            .get(&letter)
            .and_then(|look| look.glyph.as_ref());
        if let Some(glyph) = glyph
            .filter(|_| !skin.look().block_tiles.contains_key(&letter) && skin.depth != Depth::None)
        {
            let style = Style {
                ink: Color::Palette(16),
                paper: color,
                bold: true,
                reverse: false,
            };
            for y in 0..spot.unit / 2 {
                painter.canvas.text(
                    spot.x,
                    spot.y + y,
                    &glyph.repeat(spot.unit as usize / 2),
                    style,
                );
            }
        }
    }

    fn draw_square(&self, painter: &mut Painter, (x, y): Offset, piece: &Piece) {
        let (layout, skin) = (&self.layout, painter.skin);
        let (left, top) = (
            layout.well.x + x * layout.unit,
            layout.well.bottom() - (y + 1) * layout.unit / 2,
        );
        let spot = Spot {
            x: left,
            y: top,
            unit: layout.unit,
            column: x,
            row: -y,
        };
        let square = self.square((x, y), piece);
        let tile = match square {
            Square::Block(letter) => {
                return self.draw_block(
                    painter,
                    spot,
                    letter,
                    self.square_color(skin, square, (x, y)),
                );
            }
            Square::Part(part, _) => skin.part(part),
            Square::Empty => None,
        };
        match (tile, self.stack_square((x, y))) {
            (Some(tile), _) => skin.draw_tile(
                painter.canvas,
                spot,
                tile,
                self.square_color(skin, square, (x, y)),
            ),
            // A theme that does without an effect shows what is under it.
            (None, Square::Block(letter)) if !self.is_hidden => {
                self.draw_block(
                    painter,
                    spot,
                    letter,
                    self.letter_color(skin, letter, Some((x, y))),
                );
            }
            _ if top < layout.well.y => {}
            _ => match skin.part(Part::Empty) {
                Some(tile) => skin.draw_tile(painter.canvas, spot, tile, skin.color(Role::Grid)),
                None => painter.canvas.fill(
                    Rect::new(left, top, layout.unit, layout.unit / 2),
                    CanvasCell::blank(skin.color(Role::Well)),
                ),
            },
        }
    }

    /// For blocks an odd number of characters wide, which begin or end halfway down a row.
    fn draw_pixels(&self, painter: &mut Painter, (x, y): Offset, piece: &Piece) {
        let (layout, skin) = (&self.layout, painter.skin);
        let color = |half: i32| match self.square((x, half / layout.unit), piece) {
            Square::Empty | Square::Part(Part::Trail, _) => None,
            Square::Part(Part::Ghost, _) if skin.depth == Depth::None => None,
            square @ Square::Part(Part::Ghost, _) => {
                Some(skin.paint(Paint::Dim, self.square_color(skin, square, (x, y))))
            }
            square => Some(self.square_color(skin, square, (x, half / layout.unit))),
        };
        for row in y * layout.unit / 2..=((y + 1) * layout.unit - 1) / 2 {
            let (upper, lower, line) = (
                color(2 * row + 1),
                color(2 * row),
                layout.well.bottom() - 1 - row,
            );
            if line >= layout.well.y || upper.or(lower).is_some() {
                let ground = skin.color(if line >= layout.well.y {
                    Role::Well
                } else {
                    Role::Background
                });
                painter.canvas.fill(
                    Rect::new(layout.well.x + x * layout.unit, line, layout.unit, 1),
                    skin.pixels(upper, lower, ground),
                );
            }
        }
    }
}
