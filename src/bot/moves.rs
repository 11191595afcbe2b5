//! Every place that a piece can reach, tucks and spins included, for all rows at once.

use super::model::{Form, Model, Piece};
use super::stack::{Stack, below, each_bit, height, lifted};
use crate::engine::Spin;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Move {
    pub facing: u8,
    pub x: u8,
    pub y: u8,
    pub spin: Spin,
}

/// For each orientation and column, a bit for each row.
type Places<const N: usize> = [[u64; N]; 4];

struct Reach<'a, const N: usize> {
    model: &'a Model,
    piece: &'a Piece,
    fits: Places<N>,
    reached: Places<N>,
}

#[inline(always)]
fn at<const N: usize>(places: &Places<N>, facing: usize, x: i32) -> u64 {
    places[facing].get(x as usize).copied().unwrap_or(0)
}

/// Those of `fits` that the piece rests on something in.
#[inline(always)]
fn ground(fits: u64) -> u64 {
    fits & !(fits << 1)
}

/// Everything that lies straight below `from` without a block between.
#[inline(always)]
fn downwards(mut from: u64, mut open: u64) -> u64 {
    for step in [1, 2, 4, 8, 16, 32] {
        from |= from >> step & open;
        open &= open >> step;
    }
    from
}

impl<const N: usize> Reach<'_, N> {
    /// Whether the piece can get anywhere above the stack before it has fallen that far.
    fn has_open_sky(&self, stack: &Stack<N>) -> bool {
        let top = height(stack.columns().iter().fold(0, |all, column| all | column));
        top + 3 + (self.model.fall * (self.model.width / 2 + 2) as f32) as i32 <= self.piece.spawn.1
    }

    fn start(&mut self, stack: &Stack<N>) {
        if !self.has_open_sky(stack) {
            let (x, y) = self.piece.spawn;
            return self.arrive(0, x.min(N - 1), 1 << y);
        }
        for facing in 0..if self.model.can_turn { 4 } else { 1 } {
            for (reached, &fits) in self.reached[facing].iter_mut().zip(&self.fits[facing]) {
                *reached = fits & !below(height(!fits & below(height(fits))));
            }
        }
    }

    fn arrive(&mut self, facing: usize, x: usize, rows: u64) {
        let fits = self.fits[facing][x];
        let mut rows = rows & fits;
        for _ in 0..(self.model.fall + 0.4) as i32 {
            rows = rows >> 1 & fits | rows & ground(fits);
        }
        self.reached[facing][x] |= downwards(rows, fits);
    }

    #[inline(always)]
    fn movable(&self, facing: usize, x: i32) -> u64 {
        let reached = at(&self.reached, facing, x);
        if self.model.can_tuck {
            reached
        } else {
            reached & !ground(at(&self.fits, facing, x))
        }
    }

    /// The rows that a turn can end in, and those of them that took a quarter turn's last kick.
    #[inline(always)]
    fn turned_into(&self, facing: usize, x: i32) -> (u64, u64) {
        let (mut any, mut by_last_kick) = (0, 0);
        for arrival in &self.piece.forms[facing].arrivals {
            for (index, &(dx, dy)) in arrival.moves.iter().enumerate() {
                let mut from =
                    self.movable(arrival.from, x - dx) & lifted(at(&self.fits, facing, x), -dy);
                for &(earlier_x, earlier_y) in &arrival.moves[..index] {
                    from &= !lifted(at(&self.fits, facing, x - dx + earlier_x), -earlier_y);
                }
                any |= lifted(from, dy);
                if arrival.is_quarter && index > 0 && index + 1 == arrival.moves.len() {
                    by_last_kick |= lifted(from, dy);
                }
            }
        }
        (any, by_last_kick)
    }

    fn spread(&mut self) {
        let mut is_growing = true;
        while std::mem::take(&mut is_growing) {
            for facing in 0..4 {
                for x in 0..self.model.width {
                    let before = self.reached[facing][x];
                    if self.fits[facing][x] != before {
                        let shifted =
                            self.movable(facing, x as i32 - 1) | self.movable(facing, x as i32 + 1);
                        let new = (shifted | self.turned_into(facing, x as i32).0) & !before;
                        if new & self.fits[facing][x] != 0 {
                            self.arrive(facing, x, new);
                            is_growing |= self.reached[facing][x] != before;
                        }
                    }
                }
            }
        }
    }

    /// Of these resting rows, those that are mini spins and those that are full ones.
    fn spins(&self, stack: &Stack<N>, facing: usize, x: usize, resting: u64) -> (u64, u64) {
        let Form { origin, cells, .. } = &self.piece.forms[facing];
        let corner = |dx: i32, dy: i32| {
            let rows = origin.1 + dy;
            lifted(stack.column(x as i32 + origin.0 + dx), -rows) | below(-rows)
        };
        let [a, b, c, d] = [corner(-1, -1), corner(-1, 1), corner(1, -1), corner(1, 1)];
        let boxed_in = resting & (a & b & (c | d) | c & d & (a | b));
        if boxed_in == 0 {
            return (0, 0);
        }
        let pointing = cells.iter().fold((0, 0), |sum, &(x, y)| {
            (sum.0 + x as i32 - origin.0, sum.1 + y - origin.1)
        });
        let in_front = match (pointing.0.signum(), pointing.1.signum()) {
            (-1, _) => a & b,
            (1, _) => c & d,
            (_, -1) => a & c,
            _ => b & d,
        };
        let (turned, by_last_kick) = self.turned_into(facing, x as i32);
        let full = boxed_in & turned & (in_front | by_last_kick);
        (boxed_in & turned & !full, full)
    }
}

/// Calls `visit` once for each different way in which the piece can lock.
#[inline(always)]
pub fn each_move<const N: usize>(
    model: &Model,
    stack: &Stack<N>,
    piece: &Piece,
    mut visit: impl FnMut(Move),
) {
    let mut reach = Reach {
        model,
        piece,
        fits: [[0; N]; 4],
        reached: [[0; N]; 4],
    };
    for (form, fits) in piece
        .forms
        .iter()
        .zip(&mut reach.fits)
        .take(if model.can_turn { 4 } else { 1 })
    {
        let allowed = below(model.ceiling - form.origin.1);
        for (fits, columns) in fits
            .iter_mut()
            .zip(stack.columns().windows(form.columns.len()))
        {
            *fits = allowed
                & !form
                    .cells
                    .iter()
                    .fold(0, |blocked, &(x, y)| blocked | columns[x] >> y);
        }
    }
    reach.start(stack);
    reach.spread();
    let mut visited: Places<N> = [[0; N]; 4];
    for (facing, form) in piece.forms.iter().enumerate() {
        for (x, visited) in visited[form.twin].iter_mut().enumerate().take(model.width) {
            let resting = reach.reached[facing][x] & ground(reach.fits[facing][x]) & !*visited;
            *visited |= resting;
            let (mini, full) = if piece.spins && resting != 0 {
                reach.spins(stack, facing, x, resting)
            } else {
                (0, 0)
            };
            for y in each_bit(resting) {
                let spin = if full >> y & 1 == 1 {
                    Spin::Full
                } else if mini >> y & 1 == 1 {
                    Spin::Mini
                } else {
                    Spin::None
                };
                visit(Move {
                    facing: facing as u8,
                    x: x as u8,
                    y: y as u8,
                    spin,
                });
            }
        }
    }
}
