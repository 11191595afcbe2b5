//! How good a stack is.
//!
//! `line` calls [`judge`] for every place that the look-ahead tries, so most of the bot's time is
//! spent here. `weights` says what each of the things that are counted means.

use super::slots::find_flat;
use super::stack::{BitStack, WALL_HEIGHT, below, height};
use super::weights::WeightSet;
use crate::engine::QUAD;

/// The stack starts to count as dangerous this many rows under the top.
pub const SAFE_MARGIN: i32 = 9;
/// A gap is no worse for having more rows than this above it.
const DEEPEST_COVER: i32 = 6;

/// `room` is the well's height less the garbage that is coming, and `slots` is how many T-slots
/// are worth having.
#[inline(always)]
pub fn judge<const N: usize>(
    mut stack: BitStack<N>,
    weights: &WeightSet,
    room: i32,
    slots: u32,
) -> f32 {
    let of_slots = use_slots(&mut stack, weights, slots);
    let mut heights = [0; N];
    for (top, &column) in heights.iter_mut().zip(stack.columns()) {
        *top = height(column);
    }
    let heights = &heights[..stack.columns().len()];
    of_slots + surface(&stack, heights, weights, room) + gaps(&stack, heights, weights)
}

/// A slot is a hole until it is used, so the stack is judged as it will be afterwards.
#[inline(always)]
fn use_slots<const N: usize>(stack: &mut BitStack<N>, weights: &WeightSet, most: u32) -> f32 {
    let mut value = 0.0;
    for _ in 0..most {
        let Some(slot) = find_flat(stack) else {
            break;
        };
        let mut spun = *stack;
        value += match slot.fill(&mut spun) {
            0 => return value + weights.slot_unready,
            1 => weights.slot_single,
            _ => weights.slot_double,
        };
        *stack = spun;
    }
    value
}

/// A wall's, beyond the sides.
#[inline(always)]
fn height_beside(heights: &[i32], x: usize, dx: isize) -> i32 {
    let beside = heights.get(x.wrapping_add_signed(dx));
    beside.copied().unwrap_or(WALL_HEIGHT)
}

#[inline(always)]
fn surface<const N: usize>(
    stack: &BitStack<N>,
    heights: &[i32],
    weights: &WeightSet,
    room: i32,
) -> f32 {
    let Outline {
        well,
        peak,
        bulk,
        steps,
    } = Outline::of(heights);
    let beside_well = BesideWell::of(stack, heights, well);
    let last = heights.len() - 1;
    let danger = (peak + SAFE_MARGIN - room).max(0);
    let well_depth = (beside_well.full_rows >> heights[well]).trailing_ones();
    let is_well_at_wall = well == 0 || well == last;
    let bare_walls = (peak - heights[0]) + (peak - heights[last]);
    weights.bulk * bulk as f32
        + weights.peak * peak as f32
        + weights.danger * (danger * danger) as f32
        + weights.bumps * beside_well.bumps as f32
        + weights.bumps_squared * beside_well.bumps_squared as f32
        + weights.pits * beside_well.pits as f32
        + weights.well_depth * well_depth.min(QUAD as u32) as f32
        + weights.well_at_wall * f32::from(is_well_at_wall)
        + weights.transitions * (steps + bare_walls) as f32
}

/// What the heights of all the columns come to.
#[derive(Default)]
struct Outline {
    /// The lowest column; of several, the rightmost.
    well: usize,
    peak: i32,
    bulk: i32,
    /// The differences between neighbours.
    steps: i32,
}

impl Outline {
    #[inline(always)]
    fn of(heights: &[i32]) -> Self {
        let mut outline = Self::default();
        let mut lowest = heights[0];
        let mut before = heights[0];
        for (x, &top) in heights.iter().enumerate() {
            if top <= lowest {
                lowest = top;
                outline.well = x;
            }
            outline.peak = outline.peak.max(top);
            outline.bulk += top;
            outline.steps += (top - before).abs();
            before = top;
        }
        outline
    }
}

/// What the columns other than the well come to.
struct BesideWell {
    bumps: i32,
    bumps_squared: i32,
    pits: i32,
    /// The rows in which they all have a block.
    full_rows: u64,
}

impl BesideWell {
    #[inline(always)]
    fn of<const N: usize>(stack: &BitStack<N>, heights: &[i32], well: usize) -> Self {
        let mut sums = Self {
            bumps: 0,
            bumps_squared: 0,
            pits: 0,
            full_rows: u64::MAX,
        };
        let first = if well == 0 { 1 } else { 0 };
        let mut before = heights[first];
        for (x, &top) in heights.iter().enumerate() {
            if x == well {
                continue;
            }
            let step = (top - before).abs();
            let lower_side = height_beside(heights, x, -1).min(height_beside(heights, x, 1));
            sums.bumps += step;
            sums.bumps_squared += step * step;
            sums.pits += (lower_side - top - 1).max(0);
            sums.full_rows &= stack.columns()[x];
            before = top;
        }
        sums
    }
}

/// The empty cells that have a block above them.
#[inline(always)]
fn gaps<const N: usize>(stack: &BitStack<N>, heights: &[i32], weights: &WeightSet) -> f32 {
    let mut value = 0.0;
    let mut hole_rows = 0;
    for (x, &top) in heights.iter().enumerate() {
        let gaps = !stack.columns()[x] & below(top);
        if gaps == 0 {
            continue;
        }
        // A piece can be tucked in from a side on which two columns are low enough.
        let left = height_beside(heights, x, -1).max(height_beside(heights, x, -2));
        let right = height_beside(heights, x, 1).max(height_beside(heights, x, 2));
        let holes = gaps & below(left.min(right));
        let overhangs = gaps & !holes;
        let cover = (top - height(gaps)).min(DEEPEST_COVER);
        let walled_left = gaps & stack.column(x as i32 - 1);
        let walled_right = gaps & stack.column(x as i32 + 1);
        value += weights.holes * holes.count_ones() as f32
            + weights.overhangs * overhangs.count_ones() as f32
            + weights.covered * cover as f32
            + weights.transitions * (walled_left.count_ones() + walled_right.count_ones()) as f32;
        hole_rows |= holes;
    }
    if hole_rows != 0 {
        value += weights.hole_rows * hole_rows.count_ones() as f32;
    }
    value
}
