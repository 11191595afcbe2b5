//! Telling a spin, by the three-corner rule.
//!
//! `Engine::lock` asks as the piece locks. Scripts and the bot can ask at any time before.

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

impl Spin {
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Mini => "mini",
            Self::Full => "full",
        }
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
        match Spin::by_corners(def, &self.grid(), piece.pose) {
            Spin::Mini if piece.last_move == LastMove::TurnByLastKick => Spin::Full,
            spin => spin,
        }
    }
}
