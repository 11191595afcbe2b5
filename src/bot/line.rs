//! One line of play, and what it is worth.
//!
//! `search` has an [`Evaluator`] start a [`LineOfPlay`] with each target and extend it a piece at a
//! time. Its value is what those pieces have earned, and what `judge` makes of the stack they
//! leave.

use super::attacks::Clear;
use super::judge::{SAFE_MARGIN, judge};
use super::model::Model;
use super::piece_model::{PieceModel, RestingPlace};
use super::position::{Position, Target};
use super::stack::{BitStack, height};
use super::weights::{Strategy, WeightSet};
use crate::engine::{QUAD, Spin};

/// For a piece that locks above the well.
const LOCKED_OUT: f32 = -100_000.0;
/// For a stack that reaches the top in the middle, where pieces appear.
const ENTRY_BLOCKED: f32 = -1000.0;
/// With fewer free rows than this above the stack and the waiting garbage, the bot is careful.
const LEAST_HEADROOM: i32 = SAFE_MARGIN - 3;
/// So it is in any well that is lower than this.
const LOWEST_WELL_TO_BUILD_IN: i32 = 14;
/// And when more rows than this each cover several gaps.
const MOST_MESSY_ROWS: usize = 3;

#[derive(Clone, Copy)]
pub struct LineOfPlay<const N: usize> {
    pub stack: BitStack<N>,
    /// The piece that can be swapped in. With an empty hold box, that is simply the first of two.
    pub spare: Option<u8>,
    pub streak: bool,
    combo: u32,
    waiting: i32,
    /// Garbage that will have risen, whose holes are not known.
    risen: i32,
    earned: f32,
    /// The index of the target that it begins with.
    pub first_move: usize,
}

/// What a piece did as it locked.
struct Locked {
    /// Its spins count.
    can_spin: bool,
    spin: Spin,
    lines: usize,
    bottom: i32,
}

/// Values the lines of play from one position, by the strategy that suits it.
pub struct Evaluator<'a> {
    model: &'a Model,
    weights: &'a WeightSet,
    wants_slots: bool,
}

fn strategy_for(position: &Position, model: &Model) -> Strategy {
    let headroom = model.room - position.rows.len() as i32 - position.waiting;
    let is_high = headroom < LEAST_HEADROOM || model.room < LOWEST_WELL_TO_BUILD_IN;
    let covers_gaps = |[under, over]: &&[u32; 2]| (over & !under).count_ones() > 1;
    let is_messy = position.rows.array_windows().filter(covers_gaps).count() > MOST_MESSY_ROWS;
    if is_high || is_messy {
        Strategy::Careful
    } else {
        model.strategy
    }
}

impl<'a> Evaluator<'a> {
    pub fn new(position: &Position, model: &'a Model) -> Self {
        let strategy = strategy_for(position, model);
        Self {
            model,
            weights: model.weights.of(strategy),
            wants_slots: strategy == Strategy::Spins,
        }
    }

    /// A line for each target, in their order.
    pub fn start<const N: usize>(
        &self,
        position: &Position,
        targets: &[Target],
    ) -> Vec<LineOfPlay<N>> {
        let pieces = position.pieces(self.model);
        let stack = BitStack::from_rows(&position.rows, self.model.width);
        let start_with = |(first_move, target): (usize, &Target)| {
            let uses_hold = Some(target.letter) != pieces.falling;
            let mut line = LineOfPlay {
                stack,
                spare: if uses_hold {
                    pieces.falling
                } else {
                    pieces.spare
                },
                streak: position.streak,
                combo: position.combo,
                waiting: position.waiting,
                risen: 0,
                earned: 0.0,
                first_move,
            };
            let locked = Locked {
                can_spin: self
                    .model
                    .piece(target.letter)
                    .is_some_and(|piece| piece.spins),
                spin: target.spin,
                lines: target.place_on(&mut line.stack, self.model),
                bottom: target.bottom(self.model),
            };
            self.account(&mut line, locked);
            line
        };
        targets.iter().enumerate().map(start_with).collect()
    }

    /// `dealt` is the piece whose turn it is. If `piece` is another, it was the spare one.
    #[inline(always)]
    pub fn extend<const N: usize>(
        &self,
        mut line: LineOfPlay<N>,
        dealt: &PieceModel,
        piece: &PieceModel,
        place: RestingPlace,
    ) -> LineOfPlay<N> {
        if piece.letter != dealt.letter {
            line.spare = Some(dealt.letter);
        }
        let columns = &piece.orientation_in(place).columns;
        let locked = Locked {
            can_spin: piece.spins,
            spin: place.spin,
            lines: line.stack.place(columns, place.x.into(), place.y.into()),
            bottom: place.y.into(),
        };
        self.account(&mut line, locked);
        line
    }

    /// Adds what a piece has earned.
    #[inline(always)]
    fn account<const N: usize>(&self, line: &mut LineOfPlay<N>, locked: Locked) {
        line.earned += self.weights.landing * locked.bottom as f32;
        let is_full_spin_clear = locked.spin == Spin::Full && locked.lines > 0;
        if locked.can_spin && !is_full_spin_clear {
            line.earned += self.weights.wasted_spinner;
        }
        if locked.lines > 0 {
            return self.account_for_clear(line, locked);
        }
        line.combo = 0;
        line.risen += line.waiting;
        line.waiting = 0;
        if locked.bottom >= self.model.room {
            line.earned += LOCKED_OUT;
        }
    }

    #[inline(always)]
    fn account_for_clear<const N: usize>(&self, line: &mut LineOfPlay<N>, locked: Locked) {
        let Locked { lines, spin, .. } = locked;
        let is_difficult = lines >= QUAD || spin != Spin::None;
        line.combo = line.combo.saturating_add(1);
        let attack = self.model.attacks.worth(Clear {
            lines,
            spin,
            back_to_back: line.streak && is_difficult,
            combo: line.combo,
            all_clear: line.stack.is_empty(),
        });
        line.streak = is_difficult;
        if self.model.cancels {
            line.waiting -= attack.min(line.waiting);
        }
        let weights = self.weights;
        let of_its_kind = match (spin, lines) {
            (Spin::None, 1) => weights.single,
            (Spin::None, 2) => weights.double,
            (Spin::None, 3) => weights.triple,
            (Spin::None, _) => weights.quad,
            (Spin::Mini, _) => weights.mini_clear,
            (Spin::Full, 1) => weights.spin_single,
            (Spin::Full, _) => weights.spin_double,
        };
        line.earned += weights.attack * attack as f32 + of_its_kind;
    }

    #[inline(always)]
    pub fn value<const N: usize>(&self, line: &LineOfPlay<N>) -> f32 {
        let room = self.model.room - line.risen - line.waiting;
        let holds_t = self.wants_slots && line.spare == Some(b'T');
        let slots = u32::from(self.wants_slots) + u32::from(holds_t);
        let mut value = line.earned + judge(line.stack, self.weights, room, slots);
        if line.streak {
            value += self.weights.streak;
        }
        if holds_t {
            value += self.weights.held_t;
        }
        let middle = self.model.width as i32 / 2;
        if height(line.stack.column(middle - 1) | line.stack.column(middle)) >= room {
            value += ENTRY_BLOCKED;
        }
        value
    }
}
