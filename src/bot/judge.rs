//! How good a stack is.

use super::stack::{Stack, below, height};
use super::weights::{Term, Weights};

/// The stack starts to count as dangerous this many rows under the top.
pub const SAFE_MARGIN: i32 = 9;
const T_POINTING_DOWN: [u64; 3] = [0b10, 0b11, 0b10];

/// `room` is the well's height less the garbage that is coming. `slots` is how many T-slots are worth having.
#[inline(always)]
pub fn judge<const N: usize>(mut stack: Stack<N>, weights: &Weights, room: i32, slots: u32) -> f32 {
    let mut value = 0.0;
    for _ in 0..slots {
        let Some((x, y)) = find_slot(&stack) else {
            break;
        };
        let mut spun = stack;
        let lines = spun.place(&T_POINTING_DOWN, x, y);
        value += weights[[Term::Slot0, Term::Slot1, Term::Slot2][lines.min(2)]];
        // A slot is a hole until it is used, so the stack is judged as it will be afterwards.
        if lines == 0 {
            break;
        }
        stack = spun;
    }
    let mut heights = [0; N];
    heights
        .iter_mut()
        .zip(stack.columns())
        .for_each(|(top, &column)| *top = height(column));
    let heights = &heights[..stack.columns().len()];
    value + surface(&stack, heights, weights, room) + holes(&stack, heights, weights)
}

/// The corner of a T that could be turned in under an overhang.
#[inline(always)]
fn find_slot<const N: usize>(stack: &Stack<N>) -> Option<(usize, i32)> {
    let slot = |open: u64, middle: u64, roofed: u64| {
        let y = height(open) - 1;
        (y >= 0 && middle >> y == 0 && roofed >> y & 0b111 == 0b101).then_some(y)
    };
    let in_window = |(x, c): (usize, &[u64])| {
        slot(c[0], c[1], c[2])
            .or_else(|| slot(c[2], c[1], c[0]))
            .map(|y| (x, y))
    };
    stack.columns().windows(3).enumerate().find_map(in_window)
}

#[inline(always)]
fn surface<const N: usize>(stack: &Stack<N>, heights: &[i32], weights: &Weights, room: i32) -> f32 {
    let (mut well, mut peak, mut bulk) = (0, 0, 0);
    for (x, &top) in heights.iter().enumerate() {
        well = if top <= heights[well] { x } else { well };
        (peak, bulk) = (peak.max(top), bulk + top);
    }
    let (mut bumps, mut squares, mut pits, mut full) = (0, 0, 0, u64::MAX);
    let mut before = heights[usize::from(well == 0)];
    for (x, &top) in heights.iter().enumerate().filter(|&(x, _)| x != well) {
        let step = (top - before).abs();
        let (left, right) = (
            heights.get(x.wrapping_sub(1)).unwrap_or(&64),
            heights.get(x + 1).unwrap_or(&64),
        );
        (bumps, squares, before) = (bumps + step, squares + step * step, top);
        pits += (left.min(right) - top - 1).max(0);
        full &= stack.columns()[x];
    }
    let (ready, danger) = (
        (full >> heights[well]).trailing_ones().min(4),
        (peak + SAFE_MARGIN - room).max(0),
    );
    let is_at_wall = well == 0 || well + 1 == heights.len();
    let terms = [
        (Term::Bulk, bulk),
        (Term::Peak, peak),
        (Term::Danger, danger * danger),
        (Term::Bumps, bumps),
        (Term::BumpsSquared, squares),
        (Term::Pits, pits),
        (Term::WellDepth, ready as i32),
        (Term::WellAtWall, is_at_wall.into()),
    ];
    let steps: i32 = heights
        .windows(2)
        .map(|pair| (pair[0] - pair[1]).abs())
        .sum();
    let walls = 2 * peak - heights[0] - heights[heights.len() - 1];
    terms
        .iter()
        .map(|&(term, count)| weights[term] * count as f32)
        .sum::<f32>()
        + weights[Term::Transitions] * (steps + walls) as f32
}

#[inline(always)]
fn holes<const N: usize>(stack: &Stack<N>, heights: &[i32], weights: &Weights) -> f32 {
    let (mut value, mut rows) = (0.0, 0);
    for ((x, &top), &column) in heights.iter().enumerate().zip(stack.columns()) {
        let gaps = !column & below(top);
        if gaps == 0 {
            continue;
        }
        let height_at = |dx: isize| {
            heights
                .get(x.wrapping_add_signed(dx))
                .copied()
                .unwrap_or(63)
        };
        let open_from = height_at(-1)
            .max(height_at(-2))
            .min(height_at(1).max(height_at(2)));
        let (shut, beside) = (
            gaps & below(open_from),
            [stack.column(x as i32 - 1), stack.column(x as i32 + 1)],
        );
        let edges = (gaps & beside[0]).count_ones() + (gaps & beside[1]).count_ones();
        value += weights[Term::Holes] * shut.count_ones() as f32
            + weights[Term::Overhangs] * (gaps ^ shut).count_ones() as f32
            + weights[Term::Covered] * (top - height(gaps)).min(6) as f32
            + weights[Term::Transitions] * edges as f32;
        rows |= shut;
    }
    if rows == 0 {
        value
    } else {
        value + weights[Term::HoleRows] * rows.count_ones() as f32
    }
}
