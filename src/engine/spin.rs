//! Telling a spin, by its corners or by the piece being stuck.
//!
//! `Engine::lock` asks as the piece locks. Scripts and the bot can ask at any time before.

use super::block::Joins;
use super::falling::LastMove;
use super::grid::Grid;
use super::pieces::{PieceDef, Pose};
use super::shape::Offset;
use super::state::Engine;

/// The cells diagonal to a piece's origin.
const CORNERS: [Offset; 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];
const CORNERS_FOR_A_SPIN: usize = 3;
const FRONT_CORNERS: usize = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Spin {
    #[default]
    None,
    Mini,
    Full,
}

/// How a spin is told.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SpinRule {
    /// Three of the cells diagonal to the origin are blocked.
    #[default]
    Corners,
    /// The piece cannot move in any direction.
    Immobile,
    /// Likewise, but it counts as a mini.
    ImmobileMini,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SpinRules {
    pub by_letter: Vec<(u8, SpinRule)>,
    pub others: SpinRule,
}

impl SpinRules {
    pub fn of(&self, letter: u8) -> SpinRule {
        let own = self.by_letter.iter().find(|&&(own, _)| own == letter);
        own.map_or(self.others, |&(_, rule)| rule)
    }
}

impl Spin {
    pub const NAMED: [(&str, Self); 3] = [
        ("none", Self::None),
        ("mini", Self::Mini),
        ("full", Self::Full),
    ];

    pub fn name(self) -> &'static str {
        let (name, _) = Self::NAMED[self as usize];
        name
    }

    fn by_corners(def: &PieceDef, grid: &Grid, pose: Pose) -> Self {
        let is_blocked = |&(dx, dy): &Offset| grid.blocked(pose.x + dx, pose.y + dy);
        let blocked = CORNERS.into_iter().filter(is_blocked);
        if blocked.clone().count() < CORNERS_FOR_A_SPIN {
            return Self::None;
        }
        let (ahead_x, ahead_y) = def.pointing(pose.facing);
        let in_front = blocked.filter(|(dx, dy)| dx * ahead_x + dy * ahead_y > 0);
        if in_front.count() == FRONT_CORNERS {
            Self::Full
        } else {
            Self::Mini
        }
    }
}

impl PieceDef {
    /// The way that the piece points, which is the sum of its cells' offsets.
    pub fn pointing(&self, facing: usize) -> Offset {
        let cells = self.shapes[facing].cells();
        cells.fold((0, 0), |(sum_x, sum_y), (x, y)| (sum_x + x, sum_y + y))
    }
}

impl Engine {
    /// The spin that the falling piece would have if it locked now.
    pub fn spin(&self) -> Spin {
        let Some((def, piece)) = self.falling() else {
            return Spin::None;
        };
        if piece.last_move == LastMove::Straight || !self.rules.counts_spins_of(piece.letter) {
            return Spin::None;
        }
        let grid = self.grid();
        let can_move = |&(_, step): &(Joins, Offset)| def.moved(&grid, piece.pose, step).is_some();
        match self.rules.spin.of(piece.letter) {
            SpinRule::Corners => match Spin::by_corners(def, &grid, piece.pose) {
                Spin::Mini if piece.last_move == LastMove::TurnByLastKick => Spin::Full,
                spin => spin,
            },
            _ if Joins::SIDES.iter().any(can_move) => Spin::None,
            SpinRule::Immobile => Spin::Full,
            SpinRule::ImmobileMini => Spin::Mini,
        }
    }
}
