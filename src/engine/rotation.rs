//! The rotation systems, as data.
//!
//! A rule set names one of [`SYSTEMS`]. It is asked for its standard pieces, or to make pieces out
//! of a script's pictures, and a script's own kicks may then replace its tables.

use super::orientations::Turning::{self, Never, Resting, Spinning, Toggling};
use super::orientations::{Tetromino, shapes_of_cells, shapes_of_pictures};
use super::pieces::{FACINGS, KickRule, PieceDef, PieceSet};
use super::shape::Offset;

pub use super::pieces::Kicks;

/// The offsets to try for a turn between two orientations.
struct KickList {
    from: usize,
    to: usize,
    offsets: &'static [Offset],
}

const fn turn(from: usize, to: usize, offsets: &'static [Offset]) -> KickList {
    KickList { from, to, offsets }
}

type KickTable = &'static [KickList];

struct StandardPiece {
    letter: u8,
    /// In orientation 0.
    cells: Tetromino,
    turning: Turning,
}

const fn piece(letter: u8, cells: Tetromino, turning: Turning) -> StandardPiece {
    StandardPiece {
        letter,
        cells,
        turning,
    }
}

/// Seven pieces and the way that they turn.
pub struct System {
    pub name: &'static str,
    pieces: [StandardPiece; 7],
    kicks: KickTable,
    i_kicks: KickTable,
    kick_rule: KickRule,
}

const ABOUT_ORIGIN: Turning = Spinning((0, 0));
const FLAT_I: Tetromino = [(-1, 0), (0, 0), (1, 0), (2, 0)];

const FLAT_SIDE_DOWN: [StandardPiece; 7] = [
    piece(b'I', FLAT_I, Spinning((1, 0))),
    piece(b'J', [(-1, 1), (-1, 0), (0, 0), (1, 0)], ABOUT_ORIGIN),
    piece(b'L', [(1, 1), (-1, 0), (0, 0), (1, 0)], ABOUT_ORIGIN),
    piece(b'O', [(0, 0), (1, 0), (0, 1), (1, 1)], Never),
    piece(b'S', [(-1, 0), (0, 0), (0, 1), (1, 1)], ABOUT_ORIGIN),
    piece(b'T', [(-1, 0), (0, 0), (1, 0), (0, 1)], ABOUT_ORIGIN),
    piece(b'Z', [(-1, 1), (0, 1), (0, 0), (1, 0)], ABOUT_ORIGIN),
];

const fn flat_side_up(i: Turning, jlt: Turning, s: Turning, z: Turning) -> [StandardPiece; 7] {
    [
        piece(b'I', FLAT_I, i),
        piece(b'J', [(-1, 0), (0, 0), (1, 0), (1, -1)], jlt),
        piece(b'L', [(-1, 0), (0, 0), (1, 0), (-1, -1)], jlt),
        piece(b'O', [(0, 0), (1, 0), (0, -1), (1, -1)], Never),
        piece(b'S', [(0, 0), (1, 0), (-1, -1), (0, -1)], s),
        piece(b'T', [(-1, 0), (0, 0), (1, 0), (0, -1)], jlt),
        piece(b'Z', [(-1, 0), (0, 0), (0, -1), (1, -1)], z),
    ]
}

const UPRIGHT_Z: Turning = Toggling([(1, 1), (0, 0), (1, 0), (0, -1)]);

const SRS_KICKS: KickTable = &[
    turn(0, 1, &[(-1, 0), (-1, 1), (0, -2), (-1, -2)]),
    turn(1, 0, &[(1, 0), (1, -1), (0, 2), (1, 2)]),
    turn(1, 2, &[(1, 0), (1, -1), (0, 2), (1, 2)]),
    turn(2, 1, &[(-1, 0), (-1, 1), (0, -2), (-1, -2)]),
    turn(2, 3, &[(1, 0), (1, 1), (0, -2), (1, -2)]),
    turn(3, 2, &[(-1, 0), (-1, -1), (0, 2), (-1, 2)]),
    turn(3, 0, &[(-1, 0), (-1, -1), (0, 2), (-1, 2)]),
    turn(0, 3, &[(1, 0), (1, 1), (0, -2), (1, -2)]),
    turn(0, 2, &[(0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)]),
    turn(2, 0, &[(0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)]),
    turn(1, 3, &[(1, 0), (1, 2), (1, 1), (0, 2), (0, 1)]),
    turn(3, 1, &[(-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)]),
];

const SRS_I_KICKS: KickTable = &[
    turn(0, 1, &[(-2, 0), (1, 0), (-2, -1), (1, 2)]),
    turn(1, 0, &[(2, 0), (-1, 0), (2, 1), (-1, -2)]),
    turn(1, 2, &[(-1, 0), (2, 0), (-1, 2), (2, -1)]),
    turn(2, 1, &[(1, 0), (-2, 0), (1, -2), (-2, 1)]),
    turn(2, 3, &[(2, 0), (-1, 0), (2, 1), (-1, -2)]),
    turn(3, 2, &[(-2, 0), (1, 0), (-2, -1), (1, 2)]),
    turn(3, 0, &[(1, 0), (-2, 0), (1, -2), (-2, 1)]),
    turn(0, 3, &[(-1, 0), (2, 0), (-1, 2), (2, -1)]),
    turn(0, 2, &[(0, 1)]),
    turn(2, 0, &[(0, -1)]),
    turn(1, 3, &[(1, 0)]),
    turn(3, 1, &[(-1, 0)]),
];

const DX_KICKS: KickTable = &[
    turn(0, 1, &[(1, -1)]),
    turn(1, 2, &[(-1, -1)]),
    turn(2, 3, &[(-1, 1)]),
    turn(3, 0, &[(1, 1)]),
    turn(0, 3, &[(-1, -1)]),
    turn(1, 0, &[(-1, 1)]),
    turn(2, 1, &[(1, 1)]),
    turn(3, 2, &[(1, -1)]),
];

const SIDEWAYS: &[Offset] = &[(1, 0), (-1, 0)];
const ARS_KICKS: KickTable = &[
    turn(0, 1, SIDEWAYS),
    turn(1, 2, SIDEWAYS),
    turn(2, 3, SIDEWAYS),
    turn(3, 0, SIDEWAYS),
    turn(0, 3, SIDEWAYS),
    turn(1, 0, SIDEWAYS),
    turn(2, 1, SIDEWAYS),
    turn(3, 2, SIDEWAYS),
];

/// The system of today's games, which the bot protocol takes for granted.
pub const SRS: System = System {
    name: "srs",
    pieces: FLAT_SIDE_DOWN,
    kicks: SRS_KICKS,
    i_kicks: SRS_I_KICKS,
    kick_rule: KickRule::Table,
};

pub const SYSTEMS: &[System] = &[
    SRS,
    System {
        name: "dx",
        pieces: flat_side_up(Spinning((0, 1)), ABOUT_ORIGIN, ABOUT_ORIGIN, ABOUT_ORIGIN),
        kicks: DX_KICKS,
        i_kicks: DX_KICKS,
        kick_rule: KickRule::Table,
    },
    System {
        name: "ars",
        pieces: flat_side_up(
            Toggling([(1, 1), (1, 0), (1, -1), (1, -2)]),
            Resting,
            Toggling([(-1, 1), (-1, 0), (0, 0), (0, -1)]),
            UPRIGHT_Z,
        ),
        kicks: ARS_KICKS,
        i_kicks: &[],
        kick_rule: KickRule::MiddleColumn,
    },
    System {
        name: "right-handed",
        pieces: flat_side_up(
            Toggling([(1, 2), (1, 1), (1, 0), (1, -1)]),
            ABOUT_ORIGIN,
            Toggling([(0, 1), (0, 0), (1, 0), (1, -1)]),
            UPRIGHT_Z,
        ),
        kicks: &[],
        i_kicks: &[],
        kick_rule: KickRule::Table,
    },
    System {
        name: "plain",
        pieces: FLAT_SIDE_DOWN,
        kicks: &[],
        i_kicks: &[],
        kick_rule: KickRule::Table,
    },
    System {
        name: "push-back",
        pieces: FLAT_SIDE_DOWN,
        kicks: &[],
        i_kicks: &[],
        kick_rule: KickRule::PushBack,
    },
];

impl System {
    /// The seven four-block pieces.
    pub fn standard_pieces(&self) -> PieceSet {
        let pieces = self.pieces.iter().map(|piece| self.define(piece));
        PieceSet(pieces.collect())
    }

    fn define(&self, piece: &StandardPiece) -> PieceDef {
        let table = match piece.letter {
            b'I' => self.i_kicks,
            _ => self.kicks,
        };
        let kick_rule = match piece.letter {
            b'J' | b'L' | b'T' => self.kick_rule,
            _ => self.kick_rule_for_any_shape(),
        };
        PieceDef {
            letter: piece.letter,
            shapes: shapes_of_cells(&piece.cells, piece.turning),
            kicks: kicks_of(table),
            kick_rule,
            cycle: None,
        }
    }

    /// A piece from pictures (rows top first, `.` for empty), with this system's usual kicks.
    /// One picture turns inside its square box; several are the orientations, in a cycle.
    pub fn pictured_piece(&self, letter: u8, pictures: &[Vec<String>]) -> PieceDef {
        PieceDef {
            letter,
            shapes: shapes_of_pictures(pictures),
            kicks: kicks_of(self.kicks),
            kick_rule: self.kick_rule_for_any_shape(),
            cycle: None,
        }
    }

    /// The rule of the middle column is for J, L and T alone.
    fn kick_rule_for_any_shape(&self) -> KickRule {
        match self.kick_rule {
            KickRule::MiddleColumn => KickRule::Table,
            rule => rule,
        }
    }
}

impl PieceDef {
    /// Puts a script's own table in the place of the system's.
    pub fn replace_kicks(&mut self, kicks: &Kicks) {
        self.kicks = kicks.clone();
        self.kick_rule = KickRule::Table;
    }

    /// Leaves every turn that collides to a script.
    pub fn ask_for_kicks(&mut self) {
        self.kicks = Kicks::default();
        self.kick_rule = KickRule::Asked;
    }

    /// Has turning pass the blocks round. False if there are too many for that, or too few.
    pub fn cycle_blocks(&mut self) -> bool {
        let count = self.shapes[0].cells().count();
        self.shapes = [self.shapes[0]; FACINGS];
        self.cycle = (2..=FACINGS).contains(&count).then_some(count);
        self.cycle.is_some()
    }
}

fn kicks_of(table: KickTable) -> Kicks {
    let mut kicks = Kicks::default();
    for list in table {
        kicks[list.from][list.to] = list.offsets.to_vec();
    }
    kicks
}
