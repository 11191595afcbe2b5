//! What a line of play is worth.
//!
//! Its value is what its pieces have earned, and what the stack that they leave promises. A
//! `learned` network says that where there is one for the game; otherwise `judge` does, by weights.

use super::goal::Goal;
use super::judge::{SAFE_MARGIN, judge};
use super::learned::{DEATH, DISCOUNT, Network};
use super::line::{LineOfPlay, Locked};
use super::model::Model;
use super::position::Position;
use super::stack::{below, height};
use super::weights::{Strategy, WeightSet};
use crate::engine::Spin;

/// For a piece that locks above the well.
const LOCKED_OUT: f32 = -100_000.0;
/// For a stack that reaches the top in the middle, where pieces appear.
const ENTRY_BLOCKED: f32 = -1000.0;
/// For each piece after which the goal has been reached.
const GOAL_REACHED: f32 = 2000.0;
/// Where weights judge: for each row towards the goal, and for each cell that such a row lacks.
const PROGRESS: f32 = 40.0;
const LACKING: f32 = -4.0;
/// With fewer free rows than this above the stack and the waiting garbage, the bot is careful.
const LEAST_HEADROOM: i32 = SAFE_MARGIN - 3;
/// So it is in any well that is lower than this.
const LOWEST_WELL_TO_BUILD_IN: i32 = 14;
/// And when more rows than this each cover several gaps.
const MOST_MESSY_ROWS: usize = 3;

/// Values the lines of play from one position, in the way that suits it.
pub struct Evaluator<'a> {
    model: &'a Model,
    judging: Judging<'a>,
}

#[derive(Clone, Copy)]
enum Judging<'a> {
    ByWeights {
        weights: &'a WeightSet,
        wants_slots: bool,
    },
    /// In rows.
    ByNetwork(&'a Network),
}

fn strategy_for(position: &Position, model: &Model) -> Strategy {
    let headroom = model.room - position.rows.len() as i32 - position.waiting;
    let is_high = headroom < LEAST_HEADROOM || model.room < LOWEST_WELL_TO_BUILD_IN;
    let covers_gaps = |[under, over]: &&[u32; 2]| (over & !under).count_ones() > 1;
    let is_messy = position.rows.array_windows().filter(covers_gaps).count() > MOST_MESSY_ROWS;
    if is_high || is_messy || position.goal != Goal::Attack {
        Strategy::Careful
    } else {
        model.strategy
    }
}

/// Whether these are the lowest rows, and each has one hole.
fn are_garbage(rows: u64, position: &Position, model: &Model) -> bool {
    let has_one_hole = |row: &u32| row.count_ones() as usize == model.width - 1;
    let lowest = position.rows.get(..height(rows) as usize);
    rows == below(height(rows)) && lowest.is_some_and(|it| it.iter().all(has_one_hole))
}

impl<'a> Evaluator<'a> {
    pub fn new(position: &Position, model: &'a Model) -> Self {
        let network = match position.goal {
            Goal::Attack => model.for_battle.as_deref(),
            Goal::Rows(rows) => model
                .for_digging
                .as_deref()
                .filter(|_| are_garbage(rows, position, model)),
            Goal::Lines(_) => None,
        };
        let strategy = strategy_for(position, model);
        let by_weights = Judging::ByWeights {
            weights: model.weights.of(strategy),
            wants_slots: strategy == Strategy::Spins,
        };
        Self {
            model,
            judging: network.map_or(by_weights, Judging::ByNetwork),
        }
    }

    /// A value on the scale of the weights, whoever has judged.
    pub fn in_points(&self, value: f32) -> f32 {
        match self.judging {
            Judging::ByWeights { .. } => value,
            Judging::ByNetwork(_) => PROGRESS * value,
        }
    }

    /// Adds what a piece has earned.
    #[inline(always)]
    pub fn account<const N: usize>(&self, line: &mut LineOfPlay<N>, locked: &Locked) {
        match self.judging {
            Judging::ByWeights { weights, .. } => line.earned += earned_by(weights, locked),
            Judging::ByNetwork(_) => {
                let rows = if line.goal == Goal::Attack {
                    locked.attack
                } else {
                    locked.progress
                };
                line.earned += line.weight * rows as f32;
                line.weight *= DISCOUNT;
                if self.is_buried(line) {
                    line.earned += ENTRY_BLOCKED;
                }
            }
        }
        if locked.lines == 0 && locked.bottom >= self.model.room {
            line.earned += LOCKED_OUT;
        }
        if line.goal.is_reached() {
            line.earned += GOAL_REACHED;
        }
    }

    /// Whether the next piece would find no room to appear in.
    #[inline(always)]
    fn is_buried<const N: usize>(&self, line: &LineOfPlay<N>) -> bool {
        let middle = self.model.width as i32 / 2;
        let entry = (middle - 2..middle + 2).fold(0, |any, x| any | line.stack.column(x));
        height(entry) > self.model.room - line.risen
    }

    #[inline(always)]
    pub fn value<const N: usize>(&self, line: &LineOfPlay<N>) -> f32 {
        line.earned
            + match self.judging {
                Judging::ByWeights {
                    weights,
                    wants_slots,
                } => self.promise(line, weights, wants_slots),
                Judging::ByNetwork(network) => {
                    line.weight * network.value(&line.situation(self.model.room)).max(DEATH)
                }
            }
    }

    #[inline(always)]
    fn promise<const N: usize>(
        &self,
        line: &LineOfPlay<N>,
        weights: &WeightSet,
        wants_slots: bool,
    ) -> f32 {
        let room = self.model.room - line.risen - line.waiting;
        let holds_t = wants_slots && line.spare == Some(b'T');
        let slots = u32::from(wants_slots) + u32::from(holds_t);
        let mut value = judge(line.stack, weights, room, slots);
        if line.streak {
            value += weights.streak;
        }
        if let Goal::Rows(rows) = line.goal {
            let lacking = line
                .stack
                .columns()
                .iter()
                .map(|it| (rows & !it).count_ones());
            value += LACKING * lacking.sum::<u32>() as f32;
        }
        if holds_t {
            value += weights.held_t;
        }
        let middle = self.model.width as i32 / 2;
        if height(line.stack.column(middle - 1) | line.stack.column(middle)) >= room {
            value += ENTRY_BLOCKED;
        }
        value
    }
}

#[inline(always)]
fn earned_by(weights: &WeightSet, locked: &Locked) -> f32 {
    let of_its_kind = match (locked.spin, locked.lines) {
        (_, 0) => 0.0,
        (Spin::None, 1) => weights.single,
        (Spin::None, 2) => weights.double,
        (Spin::None, 3) => weights.triple,
        (Spin::None, _) => weights.quad,
        (Spin::Mini, _) => weights.mini_clear,
        (Spin::Full, 1) => weights.spin_single,
        (Spin::Full, _) => weights.spin_double,
    };
    let is_wasted = locked.is_spinner && !(locked.spin == Spin::Full && locked.lines > 0);
    of_its_kind
        + PROGRESS * locked.progress as f32
        + weights.attack * locked.attack as f32
        + weights.landing * locked.bottom as f32
        + weights.wasted_spinner * f32::from(is_wasted)
}
