//! A rule set as the look-ahead needs it, worked out from the game's own data.
//!
//! A bot makes a [`Model`] for its first piece, and again whenever the rules change. It holds no
//! Lua, so it can go to another thread.

use std::sync::Arc;

use super::attacks::{Attacks, Clear};
use super::piece_model::{HIGHEST_CORNER, PieceModel};
use super::stack::STACK_ROWS;
use super::weights::{Strategy, Weights};
use crate::engine::{Engine, FRAME, Landing, PieceDef, QUAD, Rules};
use crate::play::Game;

/// A piece that falls this many rows between two keys is always on the ground.
const INSTANT_FALL: f32 = 64.0;
/// When it falls further than this between two keys, there is no time to build anything.
const FASTEST_FALL_TO_BUILD_AT: f32 = 0.7;
const NARROWEST_BOARD_TO_BUILD_ON: usize = 8;
/// Leaves room in a stack for the cells above a piece's origin.
const HIGHEST_CEILING: i32 = STACK_ROWS - 6;

/// Rows count from the top of any solid floor.
#[derive(Clone, Debug)]
pub struct Model {
    pub(super) pieces: Vec<PieceModel>,
    pub(super) width: usize,
    /// How many rows of the board are solid.
    pub(super) floor: i32,
    /// The rows of the well.
    pub(super) room: i32,
    /// A piece's origin stays below this row.
    pub(super) ceiling: i32,
    /// The rows that a piece falls between two keys.
    pub(super) fall: f32,
    /// There is time for a key after a piece has landed.
    pub(super) can_tuck: bool,
    pub(super) can_turn: bool,
    pub(super) has_hold: bool,
    /// An attack cancels waiting garbage.
    pub(super) cancels: bool,
    pub(super) attacks: Arc<Attacks>,
    pub(super) weights: Weights,
    /// How to play while the stack is low.
    pub(super) strategy: Strategy,
}

impl Model {
    /// `pace` is the time for a key in fixed point; 0 is no time at all.
    pub(super) fn new(engine: &Engine, attacks: Arc<Attacks>, pace: i64) -> Self {
        let rules = &engine.rules;
        let floor = engine.board.floor() as i32;
        let fall = fall_between_keys(rules, pace);
        let can_tuck = pace < time_on_the_ground(rules);
        let strategy = if fall > FASTEST_FALL_TO_BUILD_AT || !is_worth_building(rules, &attacks) {
            Strategy::Careful
        } else if can_tuck && rules.counts_spins_of(b'T') {
            Strategy::Spins
        } else {
            Strategy::Quads
        };
        let pieces = rules
            .pieces
            .iter()
            .map(|def| PieceModel::new(def, rules, floor));
        Self {
            pieces: pieces.collect(),
            width: rules.width,
            floor,
            room: (rules.height as i32 - floor).min(HIGHEST_CORNER),
            ceiling: (engine.board.rows() as i32 - floor).min(HIGHEST_CEILING),
            fall,
            can_tuck,
            can_turn: rules.turns,
            has_hold: rules.hold,
            cancels: rules.garbage_cancels,
            attacks,
            weights: Weights::TUNED,
            strategy,
        }
    }

    /// For a player who needs no time for keys.
    pub fn unhurried(game: &Game) -> Self {
        Self::new(&game.engine(), Attacks::of(game), 0)
    }

    pub(super) fn piece(&self, letter: u8) -> Option<&PieceModel> {
        self.pieces.iter().find(|piece| piece.letter == letter)
    }
}

fn fall_between_keys(rules: &Rules, pace: i64) -> f32 {
    match rules.gravity {
        0 => INSTANT_FALL,
        gravity => (pace as f32 / gravity as f32).min(INSTANT_FALL),
    }
}

/// From touching down to locking, in fixed point.
fn time_on_the_ground(rules: &Rules) -> i64 {
    let lock_delay = i64::from(rules.lock_delay) * FRAME;
    match rules.landing {
        Landing::Contact => lock_delay,
        Landing::Blocked => rules.gravity + lock_delay,
    }
}

/// Whether big clears pay, and the game leaves enough choice to stack for them.
fn is_worth_building(rules: &Rules, attacks: &Attacks) -> bool {
    let as_singles = QUAD as i32 * attacks.worth(Clear::plain(1));
    let has_four_blocks = |piece: &PieceDef| piece.shapes[0].cells().count() == 4;
    let other_pieces_in_view = rules.previews + usize::from(rules.hold);
    attacks.worth(Clear::plain(QUAD)) > as_singles
        && rules.width >= NARROWEST_BOARD_TO_BUILD_ON
        && rules.turns
        && rules.pieces.iter().all(has_four_blocks)
        && other_pieces_in_view > 1
}
