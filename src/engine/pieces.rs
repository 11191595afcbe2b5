//! Pieces, and how one moves on a grid.

use super::board::Grid;
use super::shape::{Offset, Shape};

/// A turn, in clockwise quarters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Clockwise = 1,
    Half = 2,
    Counter = 3,
}

/// Where a piece's origin is, and which of the four orientations it has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pose {
    pub x: i32,
    pub y: i32,
    pub facing: usize,
}

/// What a rotation system does beyond its table of offsets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KickRule {
    Table,
    /// No kick out of a three-wide orientation if the first blocked cell is in the middle column.
    MiddleColumn,
    /// A turn through a side wall pushes the piece back in.
    PushBack,
}

/// The offsets to try when turning in place fails, by orientation before and after.
pub type Kicks = [[Vec<Offset>; 4]; 4];

#[derive(Clone, Debug, PartialEq)]
pub struct PieceDef {
    pub letter: u8,
    pub shapes: [Shape; 4],
    pub kicks: Kicks,
    pub kick_rule: KickRule,
}

/// A turn that succeeded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turned {
    pub pose: Pose,
    /// It was a quarter turn that needed the last kick of its table.
    pub last_kick: bool,
}

impl PieceDef {
    #[inline]
    pub fn fits(&self, grid: &Grid, pose: Pose) -> bool {
        grid.fits(&self.shapes[pose.facing], pose.x, pose.y)
    }

    #[inline]
    pub fn moved(&self, grid: &Grid, pose: Pose, (dx, dy): Offset) -> Option<Pose> {
        let moved = Pose {
            x: pose.x + dx,
            y: pose.y + dy,
            ..pose
        };
        self.fits(grid, moved).then_some(moved)
    }

    /// Where the piece ends up when it takes `step` for as long as it can.
    #[inline]
    pub fn slid(&self, grid: &Grid, mut pose: Pose, step: Offset) -> Pose {
        while let Some(next) = self.moved(grid, pose, step) {
            pose = next;
        }
        pose
    }

    #[inline]
    pub fn dropped(&self, grid: &Grid, pose: Pose) -> Pose {
        self.slid(grid, pose, (0, -1))
    }

    pub fn turned(&self, grid: &Grid, from: Pose, turn: Turn) -> Option<Turned> {
        let to = Pose {
            facing: (from.facing + turn as usize) % 4,
            ..from
        };
        let plain = |pose| Turned {
            pose,
            last_kick: false,
        };
        if self.fits(grid, to) {
            return Some(plain(to));
        }
        match self.kick_rule {
            KickRule::PushBack => {
                return self.moved(grid, to, self.way_back_in(grid, to)).map(plain);
            }
            KickRule::MiddleColumn if self.middle_blocks(grid, from, to) => return None,
            _ => {}
        }
        let kicks = &self.kicks[from.facing][to.facing];
        kicks.iter().enumerate().find_map(|(index, &kick)| {
            let last_kick = turn != Turn::Half && index + 1 == kicks.len();
            self.moved(grid, to, kick)
                .map(|pose| Turned { pose, last_kick })
        })
    }

    fn way_back_in(&self, grid: &Grid, pose: Pose) -> Offset {
        let shape = &self.shapes[pose.facing];
        let left = pose.x + shape.left;
        (left.min(grid.width - shape.width).max(0) - left, 0)
    }

    fn middle_blocks(&self, grid: &Grid, from: Pose, to: Pose) -> bool {
        let first_blocked = self
            .cells(to)
            .filter(|&(x, y)| grid.blocked(x, y))
            .min_by_key(|&(x, y)| (-y, x));
        self.shapes[from.facing].width == 3 && first_blocked.is_some_and(|(x, _)| x == to.x)
    }

    /// The cells on the board, ordered by column and then by row.
    pub fn cells(&self, pose: Pose) -> impl Iterator<Item = Offset> + Clone + use<> {
        self.shapes[pose.facing]
            .cells()
            .map(move |(x, y)| (x + pose.x, y + pose.y))
    }

    /// The row of the lowest cell.
    #[inline]
    pub fn bottom(&self, pose: Pose) -> i32 {
        pose.y + self.shapes[pose.facing].bottom
    }

    /// Whether two poses cover the same cells.
    pub fn same_cells(&self, a: Pose, b: Pose) -> bool {
        self.cells(a).eq(self.cells(b))
    }
}

/// The pieces of a game, in the order in which a fresh bag holds them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PieceSet(pub Vec<PieceDef>);

impl PieceSet {
    pub fn index_of(&self, letter: u8) -> Option<usize> {
        self.0.iter().position(|piece| piece.letter == letter)
    }

    pub fn get(&self, letter: u8) -> Option<&PieceDef> {
        self.0.iter().find(|piece| piece.letter == letter)
    }

    pub fn letters(&self) -> String {
        self.0
            .iter()
            .map(|piece| char::from(piece.letter))
            .collect()
    }

    /// Whether every letter names a piece.
    pub fn check_letters(&self, letters: &str) -> Result<(), String> {
        match letters
            .chars()
            .find(|&letter| !letter.is_ascii() || self.get(letter as u8).is_none())
        {
            Some(odd) => Err(format!(
                "there is no piece {odd:?}; the pieces are {}",
                self.letters()
            )),
            None => Ok(()),
        }
    }
}
