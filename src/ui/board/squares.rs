//! What is to be seen in each place of the well, whatever the theme and the scale.
//!
//! From front to back: the falling piece, effects, the stack, the ghost and scripts' marks. A mark
//! also shows in place of a block of the stack. `well` asks for each [`Square`] as it draws.

use super::ShownGame;
use super::effects::is_wiped;
use crate::engine::{EMPTY, Offset, Phase};
use crate::script::Part;

/// A block shows faintly for this many frames before it has faded.
const FADING_FRAMES: u32 = 30;

#[derive(Clone, Copy, PartialEq)]
pub enum Square {
    Empty,
    Block {
        letter: u8,
    },
    /// One of the theme's other tiles, and the letter whose colour it may take.
    Tile {
        part: Part,
        letter: u8,
    },
}

impl Square {
    /// For a part that has a colour of its own.
    pub fn tile(part: Part) -> Self {
        Self::Tile {
            part,
            letter: EMPTY,
        }
    }

    fn ghost(letter: u8) -> Self {
        Self::Tile {
            part: Part::Ghost,
            letter,
        }
    }
}

/// Where the falling piece and its ghost are. Worked out once for each drawing.
#[derive(Default)]
pub struct PieceCells {
    letter: u8,
    cells: Vec<Offset>,
    ghost: Vec<Offset>,
}

impl ShownGame<'_> {
    /// Empty if there is no piece to show.
    pub(super) fn piece_cells(&self) -> PieceCells {
        let engine = self.view.engine();
        let Some((def, piece)) = engine.falling() else {
            return PieceCells::default();
        };
        if self.view.is_over() {
            return PieceCells::default();
        }
        let mut ghost = Vec::new();
        if engine.rules.ghost {
            ghost.extend(def.cells(def.dropped(&engine.grid(), piece.pose)));
        }
        PieceCells {
            letter: piece.letter,
            cells: def.cells(piece.pose).collect(),
            ghost,
        }
    }

    pub(super) fn square(&self, at: Offset, piece: &PieceCells) -> Square {
        if self.is_hidden() {
            return Square::Empty;
        }
        if piece.cells.contains(&at) {
            return Square::Block {
                letter: piece.letter,
            };
        }
        let stack = self.stack_square(at);
        let rules = &self.view.engine().rules;
        if let Some(effect) = self.effects.over(stack, at, rules, self.now) {
            return effect;
        }
        let is_marked = self.view.marks().contains(&at);
        if stack != Square::Empty && !is_marked {
            stack
        } else if piece.ghost.contains(&at) {
            Square::ghost(piece.letter)
        } else if is_marked {
            Square::tile(Part::Mark)
        } else {
            Square::Empty
        }
    }

    /// The stack alone, with its rows that wait to clear and its blocks that fade.
    pub(super) fn stack_square(&self, (x, y): Offset) -> Square {
        let engine = self.view.engine();
        let cell = engine.board.get(x, y);
        let letter = cell.letter;
        if let Phase::Clearing { lock, steps_left } = &engine.phase
            && lock.rows.contains(&(y as usize))
        {
            let done = 1.0 - *steps_left as f32 / engine.rules.clear_delay.max(1) as f32;
            return self.clearing_square(x, letter, done);
        }
        if letter == EMPTY {
            return Square::Empty;
        }
        let lifetime = match engine.rules.fade {
            Some(frames) if !self.view.is_over() => frames,
            _ => return Square::Block { letter },
        };
        let age = engine.frame.saturating_sub(cell.born);
        match lifetime.saturating_sub(age) {
            0 => Square::Empty,
            1..FADING_FRAMES => Square::ghost(letter),
            _ => Square::Block { letter },
        }
    }

    /// `done` goes from 0 to 1 while the row waits.
    fn clearing_square(&self, x: i32, letter: u8, done: f32) -> Square {
        if !self.has_motion {
            Square::ghost(letter)
        } else if is_wiped(x, self.view.engine().rules.width as i32, done) {
            Square::Empty
        } else {
            Square::tile(Part::Flash)
        }
    }
}
