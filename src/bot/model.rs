//! A rule set as the look-ahead needs it, worked out from the game's own data.
//!
//! A bot makes a [`Model`] for its first piece, and again whenever the rules change. It holds no
//! Lua, so it can go to another thread.

use std::sync::Arc;

use super::attacks::{Attacks, Clear};
use super::learned::{COLUMNS, FOR_BATTLE, FOR_DIGGING, Network};
use super::levels::Repertoire;
use super::piece_model::{HIGHEST_CORNER, PieceModel};
use super::stack::STACK_ROWS;
use super::weights::{Strategy, Weights};
use crate::engine::{Engine, FRAME, Landing, PieceDef, QUAD, Rules};
use crate::play::Game;
use crate::script::Hint;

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
    pub(super) has_previews: bool,
    /// An attack cancels waiting garbage.
    pub(super) cancels: bool,
    pub(super) attacks: Arc<Attacks>,
    pub(super) weights: Weights,
    /// How to play while the stack is low.
    pub(super) strategy: Strategy,
    /// Where these are given, they judge in place of the weights.
    pub(super) for_battle: Option<Arc<Network>>,
    pub(super) for_digging: Option<Arc<Network>>,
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
            has_previews: rules.previews > 0,
            cancels: rules.garbage_cancels,
            attacks,
            weights: Weights::TUNED,
            strategy,
            for_battle: None,
            for_digging: None,
        }
    }

    /// For a player who needs no time for keys.
    pub fn unhurried(game: &Game) -> Self {
        Self::new(&game.engine(), Attacks::of(game), 0)
    }

    /// Without what is beyond a repertoire, and with the networks that know such a game.
    pub(super) fn knowing(mut self, repertoire: Repertoire, game: &Game) -> Self {
        self.has_hold &= repertoire >= Repertoire::Hold;
        self.can_tuck &= repertoire >= Repertoire::Spins;
        if repertoire < Repertoire::Quads {
            self.strategy = Strategy::Careful;
        } else if !self.can_tuck && self.strategy == Strategy::Spins {
            self.strategy = Strategy::Quads;
        }
        let has_four_blocks = |piece: &PieceModel| piece.orientations[0].cells.len() == 4;
        let is_usual = self.width == COLUMNS
            && self.can_turn
            && self.has_hold
            && self.pieces.iter().all(has_four_blocks);
        let spins_in_battle = self.strategy == Strategy::Spins && game.mode().is_battle();
        if is_usual && spins_in_battle && repertoire == Repertoire::Learned {
            self.for_battle = FOR_BATTLE.clone();
        }
        if is_usual && game.has_hint(Hint::Goal) {
            self.for_digging = FOR_DIGGING.clone();
        }
        self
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
