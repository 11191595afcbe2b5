//! What a player can see of a game, and the moves that can be made from there.
//!
//! A bot takes a [`Position`] from the engine for each piece, and `search` picks a [`Target`] in
//! it. To think ahead it works out the position `after` that, and later checks that the game
//! `follows`.

use super::flood::each_resting_place;
use super::goal::Goal;
use super::model::Model;
use super::stack::{BitStack, STACK_ROWS, WIDE};
use crate::engine::{Engine, Offset, QUAD, Spin};
use crate::error::Result;
use crate::play::Game;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Position {
    /// From the top of any solid floor, without the empty ones on top.
    pub(super) rows: Vec<u32>,
    /// The falling piece, and then the previews.
    pub(super) queue: Vec<u8>,
    pub(super) held: Option<u8>,
    pub(super) combo: u32,
    /// The last clear was of four rows or a spin.
    pub(super) streak: bool,
    /// Rows of garbage.
    pub(super) waiting: i32,
    pub(super) goal: Goal,
}

/// A way to lock a piece.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    pub letter: u8,
    /// On the real board, ordered by column and then by row.
    pub cells: Vec<Offset>,
    pub spin: Spin,
}

/// The pieces in view, by when they can be played.
#[derive(Default)]
pub(super) struct PiecesInView<'a> {
    pub falling: Option<u8>,
    /// The one that hold would bring.
    pub spare: Option<u8>,
    pub later: &'a [u8],
}

impl Target {
    /// Adds it to a stack, and tells which rows that clears.
    pub(super) fn place_on<const N: usize>(&self, stack: &mut BitStack<N>, model: &Model) -> u64 {
        let mut columns = [0; N];
        for &(x, y) in &self.cells {
            if let Some(column) = columns[..model.width].get_mut(x as usize) {
                *column |= 1 << (y - model.floor).clamp(0, STACK_ROWS);
            }
        }
        stack.place(&columns, 0, 0)
    }

    /// The row of its lowest cell, above any solid floor.
    pub(super) fn bottom(&self, model: &Model) -> i32 {
        let rows = self.cells.iter().map(|&(_, y)| y);
        rows.min().unwrap_or(0) - model.floor
    }
}

impl Position {
    pub(crate) fn of(engine: &Engine) -> Self {
        let board = &engine.board;
        let falling = engine.falling().map(|(_, piece)| piece.letter);
        Self {
            rows: board.grid().rows[board.floor()..board.stack_height()].to_vec(),
            queue: falling
                .into_iter()
                .chain(engine.preview_letters())
                .collect(),
            held: engine.held_letter(),
            combo: engine.combo,
            streak: engine.streak,
            waiting: engine.waiting.rows() as i32,
            goal: Goal::Attack,
        }
    }

    /// With the goal that the game's mode gives there. Fails if its hint does.
    pub(super) fn with_goal(engine: &Engine, game: &Game) -> Result<Self> {
        let advised = game.advised_goal(engine)?;
        let floor = engine.board.floor() as i32;
        let rows = advised
            .rows
            .iter()
            .map(|y| y - floor)
            .filter(|y| (0..STACK_ROWS).contains(y));
        let goal = match (rows.fold(0, |bits, y| bits | 1 << y), advised.lines) {
            (0, None | Some(0)) => Goal::Attack,
            (0, Some(lines)) => Goal::Lines(lines),
            (bits, _) => Goal::Rows(bits),
        };
        Ok(Self {
            goal,
            ..Self::of(engine)
        })
    }

    pub(super) fn pieces(&self, model: &Model) -> PiecesInView<'_> {
        let Some((&falling, previews)) = self.queue.split_first() else {
            return PiecesInView::default();
        };
        let mut pieces = PiecesInView {
            falling: Some(falling),
            spare: None,
            later: previews,
        };
        if model.has_hold {
            // With an empty hold box, hold brings the first of the previews.
            pieces.spare = self
                .held
                .or_else(|| pieces.later.split_off_first().copied());
        }
        pieces
    }

    /// Those of the falling piece and of the one that hold would bring, going by the model.
    pub fn targets(&self, model: &Model) -> Vec<Target> {
        let PiecesInView { falling, spare, .. } = self.pieces(model);
        let letters = [falling, spare.filter(|_| spare != falling)];
        let stack = BitStack::<WIDE>::from_rows(&self.rows, model.width);
        let mut targets = Vec::new();
        for piece in letters
            .into_iter()
            .filter_map(|letter| model.piece(letter?))
        {
            each_resting_place(model, &stack, piece, |place| {
                let left = i32::from(place.x);
                let bottom = i32::from(place.y) + model.floor;
                let cells = piece.orientation_in(place).cells.iter();
                targets.push(Target {
                    letter: piece.letter,
                    cells: cells.map(|(x, y)| (left + x, bottom + y)).collect(),
                    spin: place.spin,
                });
            });
        }
        targets
    }

    /// What follows from a move, as far as can be seen now.
    pub(super) fn after(&self, model: &Model, target: &Target) -> Self {
        let mut stack = BitStack::<WIDE>::from_rows(&self.rows, model.width);
        let cleared = target.place_on(&mut stack, model);
        let lines = cleared.count_ones() as usize;
        let mut next = Self {
            rows: stack.to_rows(),
            combo: 0,
            goal: self.goal.after(cleared),
            ..self.clone()
        };
        if lines > 0 {
            next.combo = self.combo.saturating_add(1);
            next.streak = lines >= QUAD || target.spin != Spin::None;
        }
        let falling = next.take_from_queue();
        if falling != Some(target.letter) {
            next.held = falling;
            if self.held.is_none() {
                next.take_from_queue();
            }
        }
        next
    }

    fn take_from_queue(&mut self) -> Option<u8> {
        (!self.queue.is_empty()).then(|| self.queue.remove(0))
    }

    /// Whether this is what was foreseen, with perhaps more pieces in view.
    pub(super) fn follows(&self, foreseen: &Self) -> bool {
        self.rows == foreseen.rows
            && self.held == foreseen.held
            && self.queue.starts_with(&foreseen.queue)
    }

    /// With only the two pieces that can be played now.
    pub(super) fn without_previews(&self, model: &Model) -> Self {
        let mut now = self.clone();
        now.queue
            .truncate(self.queue.len() - self.pieces(model).later.len());
        now
    }

    /// Forgets all but the first pieces.
    pub fn seeing(mut self, pieces: usize) -> Self {
        self.queue.truncate(pieces);
        self
    }
}
