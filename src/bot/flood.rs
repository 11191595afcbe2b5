//! The fast search for where a piece can go: tucks and spins included, for all rows at once.
//!
//! The look-ahead calls [`each_resting_place`] for every piece in every line of play. It finds the
//! same cells as the engine's exact search does for a player who needs no time, and gives each
//! once, with the best spin that a T can have there. `tests/searches.rs` holds it to that, and to
//! these differences:
//!
//! - It knows kick tables only. So it misses what needs a push back from a wall, and allows the
//!   kicks that the rule of the middle column forbids.
//! - Above a low stack, it takes any orientation to be within reach in any column.
//! - Gravity is a whole number of rows for each key, and the lock delay is either enough or not.
//!
//! It also starts a piece a row too high under `spawn_drop`, and may misjudge the spin of a piece
//! that is no T by its corners. That costs only foresight: keys are planned by the exact search.

use super::model::Model;
use super::piece_model::{Orientation, PieceModel, RestingPlace};
use super::stack::{BitStack, below, each_row, has_row, height, lifted};
use crate::engine::{FACINGS, Spin, SpinRule};

/// A piece is taken to need this many free rows under it to turn.
const ROOM_TO_TURN: i32 = 3;
/// Besides those for half the board's width.
const KEYS_TO_TURN: usize = 2;
/// Added to the fall between two keys before that is rounded down.
const FALL_ROUNDING: f32 = 0.4;

/// For each orientation and column, a bit for each row.
type RowBits<const N: usize> = [[u64; N]; FACINGS];

/// Spreads out from where the piece appears, until nothing more can be reached.
struct Flood<'a, const N: usize> {
    model: &'a Model,
    stack: &'a BitStack<N>,
    piece: &'a PieceModel,
    fits: RowBits<N>,
    reached: RowBits<N>,
}

/// The rows of a column in which a turn can end.
#[derive(Default)]
struct TurnRows {
    any: u64,
    by_last_kick: u64,
}

/// The rows of a column in which a piece can have spun.
#[derive(Default)]
struct SpinRows {
    any: u64,
    full: u64,
}

impl SpinRows {
    #[inline(always)]
    fn at(&self, y: i32) -> Spin {
        if !has_row(self.any, y) {
            Spin::None
        } else if has_row(self.full, y) {
            Spin::Full
        } else {
            Spin::Mini
        }
    }
}

/// There are none beyond the walls.
#[inline(always)]
fn rows_at<const N: usize>(rows: &RowBits<N>, facing: usize, x: i32) -> u64 {
    rows[facing].get(x as usize).copied().unwrap_or(0)
}

/// Those of `fits` in which the piece rests on something.
#[inline(always)]
fn ground(fits: u64) -> u64 {
    fits & !(fits << 1)
}

/// Everything that lies straight below `from` without a block between.
#[inline(always)]
fn downwards(mut from: u64, mut open: u64) -> u64 {
    for step in [1, 2, 4, 8, 16, 32] {
        from |= (from >> step) & open;
        open &= open >> step;
    }
    from
}

/// Calls `visit` once for each different set of cells in which the piece can lock.
#[inline(always)]
pub fn each_resting_place<const N: usize>(
    model: &Model,
    stack: &BitStack<N>,
    piece: &PieceModel,
    visit: impl FnMut(RestingPlace),
) {
    let mut flood = Flood {
        model,
        stack,
        piece,
        fits: [[0; N]; FACINGS],
        reached: [[0; N]; FACINGS],
    };
    flood.find_fits();
    flood.start();
    flood.spread();
    flood.visit_resting_places(visit);
}

impl<const N: usize> Flood<'_, N> {
    #[inline(always)]
    fn facings(&self) -> usize {
        if self.model.can_turn { FACINGS } else { 1 }
    }

    #[inline(always)]
    fn find_fits(&mut self) {
        for facing in 0..self.facings() {
            let orientation = &self.piece.orientations[facing];
            let (_, origin_y) = orientation.origin;
            let under_ceiling = below(self.model.ceiling - origin_y);
            let under_piece = self.stack.columns().windows(orientation.columns.len());
            for (fits, columns) in self.fits[facing].iter_mut().zip(under_piece) {
                let mut blocked = 0;
                for &(x, y) in &orientation.cells {
                    blocked |= columns[x as usize] >> y;
                }
                *fits = under_ceiling & !blocked;
            }
        }
    }

    /// Whether the piece can get anywhere above the stack before it has fallen that far.
    fn has_open_sky(&self) -> bool {
        let keys = self.model.width / 2 + KEYS_TO_TURN;
        let fall = (self.model.fall * keys as f32) as i32;
        self.stack.peak() + ROOM_TO_TURN + fall <= self.piece.spawn_y
    }

    #[inline(always)]
    fn start(&mut self) {
        if !self.has_open_sky() {
            return self.arrive(0, self.piece.spawn_x.min(N - 1), 1 << self.piece.spawn_y);
        }
        for facing in 0..self.facings() {
            for (reached, &fits) in self.reached[facing].iter_mut().zip(&self.fits[facing]) {
                let in_the_way = !fits & below(height(fits));
                *reached = fits & !below(height(in_the_way));
            }
        }
    }

    /// A key has brought the piece to these rows. It falls until the next, and can be dropped.
    fn arrive(&mut self, facing: usize, x: usize, rows: u64) {
        let fits = self.fits[facing][x];
        let mut rows = rows & fits;
        for _ in 0..(self.model.fall + FALL_ROUNDING) as i32 {
            rows = ((rows >> 1) & fits) | (rows & ground(fits));
        }
        self.reached[facing][x] |= downwards(rows, fits);
    }

    /// The rows in which there is time for another key.
    #[inline(always)]
    fn movable(&self, facing: usize, x: i32) -> u64 {
        let reached = rows_at(&self.reached, facing, x);
        if self.model.can_tuck {
            reached
        } else {
            reached & !ground(rows_at(&self.fits, facing, x))
        }
    }

    /// Among `wanted`, in all of which the piece fits.
    #[inline(always)]
    fn turned_into(&self, facing: usize, x: i32, wanted: u64) -> TurnRows {
        let mut turned = TurnRows::default();
        let fits = |x| rows_at(&self.fits, facing, x);
        for way in &self.piece.orientations[facing].ways_in {
            for (index, &(dx, dy)) in way.moves.iter().enumerate() {
                let from_x = x - dx;
                let mut from = self.movable(way.from, from_x) & lifted(wanted, -dy);
                if from == 0 {
                    continue;
                }
                // A kick is taken only where all those before it fail.
                for &(earlier_dx, earlier_dy) in &way.moves[..index] {
                    from &= !lifted(fits(from_x + earlier_dx), -earlier_dy);
                }
                turned.any |= lifted(from, dy);
                if way.last_kick == Some(index) {
                    turned.by_last_kick |= lifted(from, dy);
                }
            }
        }
        turned
    }

    #[inline(always)]
    fn spread(&mut self) {
        let mut has_grown = true;
        while has_grown {
            has_grown = false;
            for facing in 0..FACINGS {
                for x in 0..self.model.width {
                    has_grown |= self.spread_into(facing, x);
                }
            }
        }
    }

    /// Whether one more key reaches anything new in this column.
    #[inline(always)]
    fn spread_into(&mut self, facing: usize, x: usize) -> bool {
        let before = self.reached[facing][x];
        let unreached = self.fits[facing][x] & !before;
        if unreached == 0 {
            return false;
        }
        let shifted = self.movable(facing, x as i32 - 1) | self.movable(facing, x as i32 + 1);
        let new = match unreached & shifted {
            0 => self.turned_into(facing, x as i32, unreached).any,
            by_shift => by_shift,
        };
        if new == 0 {
            return false;
        }
        self.arrive(facing, x, new);
        self.reached[facing][x] != before
    }

    #[inline(always)]
    fn visit_resting_places(&self, mut visit: impl FnMut(RestingPlace)) {
        let mut visited: RowBits<N> = [[0; N]; FACINGS];
        for (facing, orientation) in self.piece.orientations.iter().enumerate() {
            let columns = &mut visited[orientation.twin][..self.model.width];
            for (x, visited) in columns.iter_mut().enumerate() {
                let resting = self.reached[facing][x] & ground(self.fits[facing][x]) & !*visited;
                *visited |= resting;
                let spins = match self.piece.spins.filter(|_| resting != 0) {
                    None => SpinRows::default(),
                    Some(SpinRule::Corners) => self.spins_by_corners(facing, x as i32, resting),
                    Some(rule) => self.spins_by_being_stuck(facing, x as i32, resting, rule),
                };
                for y in each_row(resting) {
                    visit(RestingPlace {
                        facing: facing as u8,
                        x: x as u8,
                        y: y as u8,
                        spin: spins.at(y),
                    });
                }
            }
        }
    }

    /// Only a turn can have brought it to where it cannot move.
    #[inline(always)]
    fn spins_by_being_stuck(
        &self,
        facing: usize,
        x: i32,
        resting: u64,
        rule: SpinRule,
    ) -> SpinRows {
        let fits = |x| rows_at(&self.fits, facing, x);
        let any = resting & !(fits(x - 1) | fits(x + 1) | fits(x) >> 1);
        SpinRows {
            any,
            full: if rule == SpinRule::Immobile { any } else { 0 },
        }
    }

    /// The three-corner rule, for these resting rows.
    fn spins_by_corners(&self, facing: usize, x: i32, resting: u64) -> SpinRows {
        let orientation = &self.piece.orientations[facing];
        let corners = Corners::of(self.stack, orientation, x);
        let boxed_in = resting & corners.three_or_more();
        if boxed_in == 0 {
            return SpinRows::default();
        }
        let turned = self.turned_into(facing, x, boxed_in);
        let any = boxed_in & turned.any;
        let full = any & (corners.both_in_front_of(orientation) | turned.by_last_kick);
        SpinRows { any, full }
    }
}

/// For each cell diagonal to a piece's origin, the rows of the piece for which it is blocked.
struct Corners {
    lower_left: u64,
    upper_left: u64,
    lower_right: u64,
    upper_right: u64,
}

impl Corners {
    #[inline(always)]
    fn of<const N: usize>(stack: &BitStack<N>, orientation: &Orientation, x: i32) -> Self {
        let (origin_x, origin_y) = orientation.origin;
        let blocked = |dx: i32, dy: i32| {
            let rows_up = origin_y + dy;
            let by_floor = below(-rows_up);
            lifted(stack.column(x + origin_x + dx), -rows_up) | by_floor
        };
        Self {
            lower_left: blocked(-1, -1),
            upper_left: blocked(-1, 1),
            lower_right: blocked(1, -1),
            upper_right: blocked(1, 1),
        }
    }

    #[inline(always)]
    fn three_or_more(&self) -> u64 {
        let both_left = self.lower_left & self.upper_left;
        let both_right = self.lower_right & self.upper_right;
        let any_left = self.lower_left | self.upper_left;
        let any_right = self.lower_right | self.upper_right;
        (both_left & any_right) | (both_right & any_left)
    }

    #[inline(always)]
    fn both_in_front_of(&self, orientation: &Orientation) -> u64 {
        match orientation.pointing {
            (..0, _) => self.lower_left & self.upper_left,
            (1.., _) => self.lower_right & self.upper_right,
            (0, ..0) => self.lower_left & self.lower_right,
            (0, 0..) => self.upper_left & self.upper_right,
        }
    }
}
