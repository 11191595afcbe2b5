//! A rule set as the look-ahead needs it, worked out from the game's own data.

use std::sync::Arc;

use super::stack::MAX_HEIGHT;
use super::weights::{Style, Weights};
use crate::engine::{Action, FRAME, Landing, Lock, PieceDef, Rules, Spin, Turn};
use crate::play::Game;
use crate::script::Setup;

const MOST_LINES: usize = 5;
const LONGEST_COMBO: usize = 12;

/// One orientation. Its place is that of its lower left corner.
#[derive(Clone, Debug, Default)]
pub struct Form {
    pub columns: Vec<u64>,
    pub cells: Vec<(usize, i32)>,
    /// The origin, from the corner.
    pub origin: (i32, i32),
    /// The first orientation with the same cells.
    pub twin: usize,
    /// The orientations that turn into this one.
    pub arrivals: Vec<Arrival>,
}

#[derive(Clone, Debug)]
pub struct Arrival {
    pub from: usize,
    pub is_quarter: bool,
    /// How the corner moves, in the order in which the game tries.
    pub moves: Vec<(i32, i32)>,
}

#[derive(Clone, Debug)]
pub struct Piece {
    pub letter: u8,
    pub forms: [Form; 4],
    pub spawn: (usize, i32),
    pub spins: bool,
}

impl Piece {
    fn new(def: &PieceDef, rules: &Rules, floor: i32) -> Self {
        let turns = [
            (Action::Cw, Turn::Clockwise),
            (Action::Ccw, Turn::Counter),
            (Action::Flip, Turn::Half),
        ];
        let form = |facing: usize| {
            let shape = def.shapes[facing];
            let cells: Vec<_> = shape
                .cells()
                .map(|(x, y)| ((x - shape.left) as usize, y - shape.bottom))
                .collect();
            let column = |x| {
                cells
                    .iter()
                    .filter(|cell| cell.0 == x)
                    .map(|cell| 1 << cell.1)
                    .sum()
            };
            let arrival = |&(_, turn): &(Action, Turn)| {
                let from = (facing + 4 - turn as usize) % 4;
                let (dx, dy) = (
                    shape.left - def.shapes[from].left,
                    shape.bottom - def.shapes[from].bottom,
                );
                let moves = [(0, 0)]
                    .iter()
                    .chain(&def.kicks[from][facing])
                    .map(|(x, y)| (x + dx, y + dy))
                    .collect();
                Arrival {
                    from,
                    is_quarter: turn != Turn::Half,
                    moves,
                }
            };
            Form {
                columns: (0..shape.width as usize).map(column).collect(),
                origin: (-shape.left, -shape.bottom),
                twin: def
                    .shapes
                    .iter()
                    .position(|other| other.rows() == shape.rows())
                    .unwrap_or(facing),
                arrivals: turns
                    .iter()
                    .filter(|turn| rules.allows(turn.0))
                    .map(arrival)
                    .collect(),
                cells,
            }
        };
        let (pose, shape) = (rules.spawn_pose(def), def.shapes[0]);
        let spawn = (
            (pose.x + shape.left).max(0) as usize,
            (pose.y + shape.bottom - floor).clamp(0, MAX_HEIGHT as i32 - 8),
        );
        Self {
            letter: def.letter,
            forms: std::array::from_fn(form),
            spawn,
            spins: rules.counts_spins_of(def.letter),
        }
    }
}

/// What each kind of clear sends, by spin, rows, back-to-back and combo; and by rows for an empty board.
#[derive(Clone, Debug, Default)]
pub struct Attacks {
    usual: [[[[u16; LONGEST_COMBO + 1]; 2]; MOST_LINES + 1]; 3],
    all_clear: [u16; MOST_LINES + 1],
}

impl Attacks {
    /// Asks a spare copy of the game, because nothing but the tape may reach the real one.
    pub fn of(game: &Game) -> Arc<Self> {
        let mut attacks = Self::default();
        let Ok(spare) = Game::new(Setup {
            bundle: game.bundle().clone(),
            ..game.setup().clone()
        }) else {
            return attacks.into();
        };
        let row = "G".repeat(spare.engine().rules.width);
        for lines in 1..=MOST_LINES {
            let lock = Lock {
                letter: b'T',
                rows: (0..lines).collect(),
                cleared: vec![row.clone(); lines],
                combo: 1,
                ..Lock::default()
            };
            let ask = |lock: Lock| spare.try_attack(&lock).unwrap_or(0) as u16;
            attacks.all_clear[lines] = ask(Lock {
                all_clear: true,
                ..lock.clone()
            });
            for (spin, back_to_back) in [Spin::None, Spin::Mini, Spin::Full]
                .into_iter()
                .flat_map(|spin| [(spin, false), (spin, true)])
            {
                let by_combo = |combo: usize| {
                    ask(Lock {
                        spin,
                        back_to_back,
                        combo: combo.max(1) as u32,
                        ..lock.clone()
                    })
                };
                attacks.usual[spin as usize][lines][usize::from(back_to_back)] =
                    std::array::from_fn(by_combo);
            }
        }
        attacks.into()
    }

    #[inline(always)]
    pub fn worth(
        &self,
        lines: usize,
        spin: Spin,
        back_to_back: bool,
        combo: u32,
        all_clear: bool,
    ) -> i32 {
        let (lines, combo) = (lines.min(MOST_LINES), (combo as usize).min(LONGEST_COMBO));
        i32::from(if all_clear {
            self.all_clear[lines]
        } else {
            self.usual[spin as usize][lines][usize::from(back_to_back)][combo]
        })
    }
}

/// Rows count from the top of any solid floor.
#[derive(Clone, Debug)]
pub struct Model {
    pub pieces: Vec<Piece>,
    pub width: usize,
    pub floor: i32,
    /// The rows of the well.
    pub room: i32,
    pub ceiling: i32,
    /// The rows that a piece falls between two keys.
    pub fall: f32,
    /// There is time for a key after a piece has landed.
    pub can_tuck: bool,
    pub can_turn: bool,
    pub has_hold: bool,
    pub cancels: bool,
    pub attacks: Arc<Attacks>,
    pub weights: [Weights; 3],
    /// How to play while the stack is low.
    pub style: Style,
}

impl Model {
    /// `pace` is the time for a key in fixed point; 0 is no time at all.
    pub fn new(game: &Game, attacks: Arc<Attacks>, pace: i64) -> Self {
        let engine = &*game.engine();
        let (rules, floor) = (&engine.rules, engine.board.floor() as i32);
        let fall = if rules.gravity == 0 {
            64.0
        } else {
            (pace as f32 / rules.gravity as f32).min(64.0)
        };
        let is_rewarding = attacks.worth(4, Spin::None, false, 1, false)
            > 4 * attacks.worth(1, Spin::None, false, 1, false);
        let has_four_blocks = rules
            .pieces
            .0
            .iter()
            .all(|piece| piece.shapes[0].cells().count() == 4);
        let is_roomy = rules.width >= 8
            && rules.turns
            && has_four_blocks
            && rules.previews + usize::from(rules.hold) > 1;
        let can_tuck = pace
            < i64::from(rules.lock_delay) * FRAME
                + if rules.landing == Landing::Blocked {
                    rules.gravity
                } else {
                    0
                };
        Self {
            pieces: rules
                .pieces
                .0
                .iter()
                .map(|def| Piece::new(def, rules, floor))
                .collect(),
            width: rules.width,
            floor,
            room: (rules.height as i32 - floor).min(MAX_HEIGHT as i32 - 8),
            ceiling: (engine.board.rows() as i32 - floor).min(MAX_HEIGHT as i32 - 6),
            fall,
            can_tuck,
            can_turn: rules.turns,
            has_hold: rules.hold,
            cancels: rules.garbage_cancels,
            attacks,
            weights: Weights::TUNED,
            style: match () {
                () if !is_rewarding || !is_roomy || fall > 0.7 => Style::Careful,
                () if rules.counts_spins_of(b'T') && can_tuck => Style::Spins,
                () => Style::Quads,
            },
        }
    }

    /// For a player who needs no time for keys.
    pub fn unhurried(game: &Game) -> Self {
        Self::new(game, Attacks::of(game), 0)
    }

    pub fn piece(&self, letter: u8) -> Option<&Piece> {
        self.pieces.iter().find(|piece| piece.letter == letter)
    }
}
