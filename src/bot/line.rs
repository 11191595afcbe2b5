//! One line of play: a stack, and all that its pieces have led to.
//!
//! `search` starts a [`LineOfPlay`] with each target and extends it a piece at a time. The
//! `evaluator` says what each piece earns, and what the line is worth.

use super::attacks::Clear;
use super::goal::Goal;
use super::learned::Situation;
use super::model::Model;
use super::piece_model::{PieceModel, RestingPlace};
use super::position::{Position, Target};
use super::stack::{BitStack, height};
use crate::engine::{QUAD, Spin};

/// A digger is shown only so many of the rows that have to go, and so many free ones above them.
const DIG_DEPTH_SHOWN: i32 = 6;
pub const DIG_ROOM_SHOWN: i32 = 10;

#[derive(Clone, Copy)]
pub struct LineOfPlay<const N: usize> {
    pub stack: BitStack<N>,
    /// The piece that can be swapped in. With an empty hold box, that is simply the first of two.
    pub spare: Option<u8>,
    pub streak: bool,
    pub combo: u32,
    pub waiting: i32,
    /// Garbage that will have risen, whose holes are not known.
    pub risen: i32,
    /// What is left of it.
    pub goal: Goal,
    pub earned: f32,
    /// What a gain counts for, so many pieces from now.
    pub weight: f32,
    /// The index of the target that it begins with.
    pub first_move: usize,
}

/// What a piece did as it locked.
pub struct Locked {
    /// It could have been kept for a slot.
    pub is_spinner: bool,
    pub spin: Spin,
    pub bottom: i32,
    pub lines: usize,
    pub attack: i32,
    /// How many rows nearer it has brought the goal.
    pub progress: i32,
}

impl<const N: usize> LineOfPlay<N> {
    /// Before any move, with the piece that hold would bring as the spare one.
    pub fn at(position: &Position, model: &Model) -> Self {
        Self {
            stack: BitStack::from_rows(&position.rows, model.width),
            spare: position.pieces(model).spare,
            streak: position.streak,
            combo: position.combo,
            waiting: position.waiting,
            risen: 0,
            goal: position.goal,
            earned: 0.0,
            weight: 1.0,
            first_move: 0,
        }
    }

    pub fn play_target(&mut self, model: &Model, falling: Option<u8>, target: &Target) -> Locked {
        if Some(target.letter) != falling {
            self.spare = falling;
        }
        let is_spinner = model
            .piece(target.letter)
            .is_some_and(PieceModel::is_spinner);
        let cleared = target.place_on(&mut self.stack, model);
        self.settle(
            model,
            is_spinner,
            target.spin,
            target.bottom(model),
            cleared,
        )
    }

    /// `dealt` is the piece whose turn it is. If `piece` is another, it was the spare one.
    #[inline(always)]
    pub fn play(
        &mut self,
        model: &Model,
        dealt: &PieceModel,
        piece: &PieceModel,
        place: RestingPlace,
    ) -> Locked {
        if piece.letter != dealt.letter {
            self.spare = Some(dealt.letter);
        }
        let columns = &piece.orientation_in(place).columns;
        let cleared = self.stack.place(columns, place.x.into(), place.y.into());
        self.settle(
            model,
            piece.is_spinner(),
            place.spin,
            place.y.into(),
            cleared,
        )
    }

    #[inline(always)]
    fn settle(
        &mut self,
        model: &Model,
        is_spinner: bool,
        spin: Spin,
        bottom: i32,
        cleared: u64,
    ) -> Locked {
        let mut locked = Locked {
            is_spinner,
            spin,
            bottom,
            lines: 0,
            attack: 0,
            progress: 0,
        };
        if cleared == 0 {
            self.combo = 0;
            self.risen += std::mem::take(&mut self.waiting);
            return locked;
        }
        locked.lines = cleared.count_ones() as usize;
        locked.attack = self.attack_with(model, locked.lines, spin);
        let before = self.goal.rows_left();
        self.goal = self.goal.after(cleared);
        locked.progress = (before - self.goal.rows_left()) as i32;
        locked
    }

    #[inline(always)]
    fn attack_with(&mut self, model: &Model, lines: usize, spin: Spin) -> i32 {
        let is_difficult = lines >= QUAD || spin != Spin::None;
        self.combo = self.combo.saturating_add(1);
        let attack = model.attacks.worth(Clear {
            lines,
            spin,
            back_to_back: self.streak && is_difficult,
            combo: self.combo,
            all_clear: self.risen == 0 && self.stack.is_empty(),
        });
        self.streak = is_difficult;
        if model.cancels {
            self.waiting -= attack.min(self.waiting);
        }
        attack
    }

    /// As a network sees it, in a well of so many rows.
    #[inline(always)]
    pub fn situation(&self, room: i32) -> Situation {
        let Goal::Rows(wanted) = self.goal else {
            return Situation {
                stack: self.stack.part(0),
                room: room - self.risen,
                risen: self.risen,
                waiting: self.waiting,
                combo: self.combo,
                streak: self.streak,
                spare: self.spare,
            };
        };
        let rows = height(wanted);
        let shown = rows.min(DIG_DEPTH_SHOWN);
        Situation {
            stack: self.stack.part(rows - shown),
            room: shown + DIG_ROOM_SHOWN,
            risen: shown,
            waiting: 0,
            combo: 0,
            streak: false,
            spare: self.spare,
        }
    }
}
