//! The rotation systems, as data.

use super::pieces::{KickRule, PieceDef, PieceSet};
use super::shape::{Offset, Shape};

pub use super::pieces::Kicks;

type Cells = [Offset; 4];
type KickTable = &'static [(usize, usize, &'static [Offset])];

/// How orientation 0 becomes the other three.
#[derive(Clone, Copy)]
enum Turning {
    Never,
    /// About the origin, and then moved by this much.
    Spinning(Offset),
    /// About the origin, but always on the bottom of its box.
    Resting,
    /// Back and forth between orientation 0 and this.
    Toggling(Cells),
}
use Turning::{Never, Resting, Spinning, Toggling};

struct Standard {
    letter: u8,
    cells: Cells,
    turning: Turning,
}

const fn piece(letter: u8, cells: Cells, turning: Turning) -> Standard {
    Standard {
        letter,
        cells,
        turning,
    }
}

/// Seven pieces and the way that they turn.
pub struct System {
    pub name: &'static str,
    pieces: [Standard; 7],
    kicks: KickTable,
    i_kicks: KickTable,
    kick_rule: KickRule,
}

const CENTRE: Turning = Spinning((0, 0));
const BAR: Cells = [(-1, 0), (0, 0), (1, 0), (2, 0)];

const FLAT_SIDE_DOWN: [Standard; 7] = [
    piece(b'I', BAR, Spinning((1, 0))),
    piece(b'J', [(-1, 1), (-1, 0), (0, 0), (1, 0)], CENTRE),
    piece(b'L', [(1, 1), (-1, 0), (0, 0), (1, 0)], CENTRE),
    piece(b'O', [(0, 0), (1, 0), (0, 1), (1, 1)], Never),
    piece(b'S', [(-1, 0), (0, 0), (0, 1), (1, 1)], CENTRE),
    piece(b'T', [(-1, 0), (0, 0), (1, 0), (0, 1)], CENTRE),
    piece(b'Z', [(-1, 1), (0, 1), (0, 0), (1, 0)], CENTRE),
];

const fn flat_side_up(i: Turning, jlt: Turning, s: Turning, z: Turning) -> [Standard; 7] {
    [
        piece(b'I', BAR, i),
        piece(b'J', [(-1, 0), (0, 0), (1, 0), (1, -1)], jlt),
        piece(b'L', [(-1, 0), (0, 0), (1, 0), (-1, -1)], jlt),
        piece(b'O', [(0, 0), (1, 0), (0, -1), (1, -1)], Never),
        piece(b'S', [(0, 0), (1, 0), (-1, -1), (0, -1)], s),
        piece(b'T', [(-1, 0), (0, 0), (1, 0), (0, -1)], jlt),
        piece(b'Z', [(-1, 0), (0, 0), (0, -1), (1, -1)], z),
    ]
}

const UPRIGHT_Z: Turning = Toggling([(1, 1), (0, 0), (1, 0), (0, -1)]);

#[rustfmt::skip]
const SRS_KICKS: KickTable = &[
    (0, 1, &[(-1, 0), (-1, 1), (0, -2), (-1, -2)]), (1, 0, &[(1, 0), (1, -1), (0, 2), (1, 2)]),
    (1, 2, &[(1, 0), (1, -1), (0, 2), (1, 2)]),     (2, 1, &[(-1, 0), (-1, 1), (0, -2), (-1, -2)]),
    (2, 3, &[(1, 0), (1, 1), (0, -2), (1, -2)]),    (3, 2, &[(-1, 0), (-1, -1), (0, 2), (-1, 2)]),
    (3, 0, &[(-1, 0), (-1, -1), (0, 2), (-1, 2)]),  (0, 3, &[(1, 0), (1, 1), (0, -2), (1, -2)]),
    (0, 2, &[(0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)]), (2, 0, &[(0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)]),
    (1, 3, &[(1, 0), (1, 2), (1, 1), (0, 2), (0, 1)]),   (3, 1, &[(-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)]),
];

#[rustfmt::skip]
const SRS_I_KICKS: KickTable = &[
    (0, 1, &[(-2, 0), (1, 0), (-2, -1), (1, 2)]), (1, 0, &[(2, 0), (-1, 0), (2, 1), (-1, -2)]),
    (1, 2, &[(-1, 0), (2, 0), (-1, 2), (2, -1)]), (2, 1, &[(1, 0), (-2, 0), (1, -2), (-2, 1)]),
    (2, 3, &[(2, 0), (-1, 0), (2, 1), (-1, -2)]), (3, 2, &[(-2, 0), (1, 0), (-2, -1), (1, 2)]),
    (3, 0, &[(1, 0), (-2, 0), (1, -2), (-2, 1)]), (0, 3, &[(-1, 0), (2, 0), (-1, 2), (2, -1)]),
    (0, 2, &[(0, 1)]), (2, 0, &[(0, -1)]), (1, 3, &[(1, 0)]), (3, 1, &[(-1, 0)]),
];

#[rustfmt::skip]
const DX_KICKS: KickTable = &[
    (0, 1, &[(1, -1)]),  (1, 2, &[(-1, -1)]), (2, 3, &[(-1, 1)]), (3, 0, &[(1, 1)]),
    (0, 3, &[(-1, -1)]), (1, 0, &[(-1, 1)]),  (2, 1, &[(1, 1)]),  (3, 2, &[(1, -1)]),
];

const SIDEWAYS: &[Offset] = &[(1, 0), (-1, 0)];
#[rustfmt::skip]
const ARS_KICKS: KickTable = &[
    (0, 1, SIDEWAYS), (1, 2, SIDEWAYS), (2, 3, SIDEWAYS), (3, 0, SIDEWAYS),
    (0, 3, SIDEWAYS), (1, 0, SIDEWAYS), (2, 1, SIDEWAYS), (3, 2, SIDEWAYS),
];

pub const SYSTEMS: &[System] = &[
    System {
        name: "srs",
        pieces: FLAT_SIDE_DOWN,
        kicks: SRS_KICKS,
        i_kicks: SRS_I_KICKS,
        kick_rule: KickRule::Table,
    },
    System {
        name: "dx",
        pieces: flat_side_up(Spinning((0, 1)), CENTRE, CENTRE, CENTRE),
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
            CENTRE,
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
        let define = |piece: &Standard| PieceDef {
            letter: piece.letter,
            shapes: orientations(&piece.cells, piece.turning),
            kicks: expand(if piece.letter == b'I' {
                self.i_kicks
            } else {
                self.kicks
            }),
            kick_rule: match self.kick_rule {
                KickRule::MiddleColumn if !b"JLT".contains(&piece.letter) => KickRule::Table,
                rule => rule,
            },
        };
        PieceSet(self.pieces.iter().map(define).collect())
    }

    /// A piece from pictures (rows top first, `.` for empty), with this system's usual kicks.
    /// One picture turns inside its square box; several are the orientations, in a cycle.
    pub fn pictured_piece(&self, letter: u8, pictures: &[Vec<String>]) -> PieceDef {
        let sides = pictures
            .iter()
            .flat_map(|rows| rows.iter().map(String::len).chain([rows.len()]));
        let size = sides.max().unwrap_or(1) as i32;
        let shapes = match pictures {
            // The centre of an even box lies between cells, half a cell right of and below the origin.
            [only] => orientations(&picture_cells(only, size), Spinning((1 - size % 2, 0))),
            several => std::array::from_fn(|facing| {
                Shape::new(&picture_cells(&several[facing % several.len()], size))
            }),
        };
        let kick_rule = if self.kick_rule == KickRule::PushBack {
            KickRule::PushBack
        } else {
            KickRule::Table
        };
        PieceDef {
            letter,
            shapes,
            kicks: expand(self.kicks),
            kick_rule,
        }
    }
}

impl PieceDef {
    /// Puts a script's own table in the place of the system's.
    pub fn replace_kicks(&mut self, kicks: &Kicks) {
        self.kicks = kicks.clone();
        self.kick_rule = KickRule::Table;
    }
}

/// The cells of a picture centred in a box, relative to the box's middle.
fn picture_cells(rows: &[String], size: i32) -> Vec<Offset> {
    let middle = (size - 1) / 2;
    let top = (size - rows.len() as i32) / 2;
    let left = (size - rows.iter().map(String::len).max().unwrap_or(0) as i32) / 2;
    let mut cells = Vec::new();
    for (y, row) in (top..).zip(rows) {
        let filled = (left..).zip(row.bytes()).filter(|&(_, mark)| mark != b'.');
        cells.extend(filled.map(|(x, _)| (x - middle, middle - y)));
    }
    cells
}

fn orientations(cells: &[Offset], turning: Turning) -> [Shape; 4] {
    let first = Shape::new(cells);
    let spun = |quarters: usize, (dx, dy): Offset| {
        let spin = |&cell: &Offset| (0..quarters).fold(cell, |(x, y), _| (y + dx, dy - x));
        Shape::new(&cells.iter().map(spin).collect::<Vec<_>>())
    };
    std::array::from_fn(|facing| match turning {
        Spinning(shift) => spun(facing, shift),
        Resting => {
            let mut shape = spun(facing, (0, 0));
            shape.bottom = first.bottom;
            shape
        }
        Toggling(upright) if facing % 2 == 1 => Shape::new(&upright),
        Toggling(_) | Never => first,
    })
}

fn expand(table: KickTable) -> Kicks {
    let mut kicks = Kicks::default();
    for &(from, to, offsets) in table {
        kicks[from][to] = offsets.to_vec();
    }
    kicks
}
