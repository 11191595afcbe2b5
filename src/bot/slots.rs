//! Places that a T can be spun into, known by their shape.

use super::stack::{BitStack, height};

/// The side of a flat slot that has the overhang: a block, room for the T's arm, and a block.
const ROOFED_SIDE: u64 = 0b101;

/// Named for how the T ends up.
#[derive(Clone, Copy, PartialEq)]
pub enum SlotKind {
    Flat,
    PointingLeft,
    PointingRight,
}

/// By the corner of the T in it.
pub struct Slot {
    pub kind: SlotKind,
    x: usize,
    y: i32,
}

impl Slot {
    /// Tells how many rows that clears.
    #[inline(always)]
    pub fn fill<const N: usize>(&self, stack: &mut BitStack<N>) -> usize {
        let columns: &[u64] = match self.kind {
            SlotKind::Flat => &[0b10, 0b11, 0b10],
            SlotKind::PointingLeft => &[0b010, 0b111],
            SlotKind::PointingRight => &[0b111, 0b010],
        };
        stack.place(columns, self.x, self.y).count_ones() as usize
    }
}

/// One under an overhang, for up to two rows.
#[inline(always)]
pub fn find_flat<const N: usize>(stack: &BitStack<N>) -> Option<Slot> {
    for (x, &[left, middle, right]) in stack.columns().array_windows().enumerate() {
        if let Some(y) = flat_row(left, middle, right).or_else(|| flat_row(right, middle, left)) {
            return Some(Slot {
                kind: SlotKind::Flat,
                x,
                y,
            });
        }
    }
    None
}

#[inline(always)]
fn flat_row(open_side: u64, middle: u64, roofed_side: u64) -> Option<i32> {
    let y = height(open_side) - 1;
    let is_slot = y >= 0 && middle >> y == 0 && (roofed_side >> y) & 0b111 == ROOFED_SIDE;
    is_slot.then_some(y)
}

/// One that a kick takes the T down into, for up to three rows.
#[inline(always)]
pub fn find_upright<const N: usize>(stack: &BitStack<N>) -> Option<Slot> {
    for (x, &[left, middle, right]) in stack.columns().array_windows().enumerate() {
        if let Some(y) = upright_row(left, middle, right) {
            return Some(Slot {
                kind: SlotKind::PointingRight,
                x,
                y,
            });
        }
        if let Some(y) = upright_row(right, middle, left) {
            return Some(Slot {
                kind: SlotKind::PointingLeft,
                x: x + 1,
                y,
            });
        }
    }
    None
}

/// The T slides along the top of `ledge` until it is under the roof of `shaft`.
#[inline(always)]
fn upright_row(shaft: u64, ledge: u64, approach: u64) -> Option<i32> {
    let y = height(ledge) - 3;
    let is_slot = y >= 0
        && (shaft >> y) & 0b1_1111 == 0b1_0000
        && (ledge >> y) & 0b010 == 0
        && approach >> (y + 3) == 0;
    is_slot.then_some(y)
}
