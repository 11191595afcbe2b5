//! What a network is told of a stack: a few dozen facts, each one of a few thousand.
//!
//! Facts of one kind are numbered by a [`Table`]. Changing any of them means training afresh.

use crate::bot::slots::{self, SlotKind};
use crate::bot::stack::{BitStack, WALL_HEIGHT, below, has_row, height};

/// Networks know only wells of this width.
pub const COLUMNS: usize = 10;
const LETTERS: &[u8] = b"TIOSZLJ";
const GAPS_A_COLUMN: usize = 3;
/// Two for each gap, and fewer than forty others.
const MOST_FACTS: usize = 128;
const SLOTS_LOOKED_FOR: i32 = 2;
/// So high a stack can still be cleared away at once.
const HIGHEST_ALL_CLEAR: i32 = 4;

/// A stack between two pieces, with all else that bears on its value.
#[derive(Clone, Copy)]
pub struct Situation {
    pub stack: BitStack<COLUMNS>,
    /// The rows of the well, less those of `risen`.
    pub room: i32,
    /// Garbage under the stack, whose holes are not known yet.
    pub risen: i32,
    pub waiting: i32,
    pub combo: u32,
    pub streak: bool,
    pub spare: Option<u8>,
}

/// Numbers the combinations of `N` small figures. One that is out of range counts as the nearest.
struct Table<const N: usize> {
    first: usize,
    sizes: [i32; N],
}

impl<const N: usize> Table<N> {
    const fn at(first: usize, sizes: [i32; N]) -> Self {
        Self { first, sizes }
    }

    const fn end(&self) -> usize {
        let (mut count, mut index) = (1, 0);
        while index < N {
            count *= self.sizes[index];
            index += 1;
        }
        self.first + count as usize
    }

    #[inline(always)]
    fn of(&self, figures: [i32; N]) -> usize {
        let mut number = 0;
        for (figure, size) in figures.into_iter().zip(self.sizes) {
            number = number * size + figure.max(0).min(size - 1);
        }
        self.first + number as usize
    }
}

/// The spare piece, and whether the next big clear is back-to-back.
const HAND: Table<2> = Table::at(0, [8, 2]);
/// The combo, and the garbage that waits.
const MOMENT: Table<2> = Table::at(HAND.end(), [7, 10]);
const RISEN: Table<1> = Table::at(MOMENT.end(), [14]);
/// The free rows above the highest column, once the waiting garbage has risen.
const HEADROOM: Table<1> = Table::at(RISEN.end(), [22]);
/// Whether it is the first, its kind, the rows that it would clear, and whether a T is at hand.
const SLOT: Table<4> = Table::at(HEADROOM.end(), [SLOTS_LOOKED_FOR, 2, 4, 2]);
/// A column, and the free rows above it.
const COLUMN: Table<2> = Table::at(SLOT.end(), [COLUMNS as i32, 23]);
/// A column, and the steps to the next two.
const TWO_STEPS: Table<3> = Table::at(COLUMN.end(), [COLUMNS as i32 - 2, 11, 11]);
/// Anywhere.
const THREE_STEPS: Table<3> = Table::at(TWO_STEPS.end(), [7, 7, 7]);
/// The lowest column, and the rows that lack nothing else.
const WELL: Table<2> = Table::at(THREE_STEPS.end(), [COLUMNS as i32, 9]);
/// Which three rows, counted from the foot of the well, and the `kind` of each.
const THREE_ROWS: Table<4> = Table::at(WELL.end(), [3, 8, 8, 8]);
/// The rows that have a gap, and those of them that lack more than one cell.
const GAP_ROWS: Table<2> = Table::at(THREE_ROWS.end(), [16, 7]);
/// The rows with gaps above it, its depth, its length, and its distance from a wall.
const GAP: Table<4> = Table::at(GAP_ROWS.end(), [6, 12, 4, 3]);
/// A gap's `opening` on either side, its length and its depth.
const OPENINGS: Table<4> = Table::at(GAP.end(), [6, 6, 3, 3]);
/// For a low stack without gaps: its peak, and half of its blocks.
const LOW: Table<2> = Table::at(OPENINGS.end(), [HIGHEST_ALL_CLEAR + 1, 20]);
pub const FEATURES: usize = LOW.end();

type Heights = [i32; COLUMNS];

/// The numbers of those that hold.
pub struct Facts {
    numbers: [u16; MOST_FACTS],
    count: usize,
}

impl Facts {
    #[inline(always)]
    pub fn as_slice(&self) -> &[u16] {
        &self.numbers[..self.count]
    }
}

impl Situation {
    #[inline(always)]
    pub fn facts(&self) -> Facts {
        let (mut numbers, mut count) = ([0; MOST_FACTS], 0);
        self.describe(
            #[inline(always)]
            |number| {
                numbers[count % MOST_FACTS] = number as u16;
                count += 1;
            },
        );
        Facts { numbers, count }
    }

    #[inline(always)]
    fn describe(&self, mut add: impl FnMut(usize)) {
        let spare = LETTERS.iter().position(|&it| Some(it) == self.spare);
        add(HAND.of([spare.unwrap_or(LETTERS.len()) as i32, self.streak.into()]));
        add(MOMENT.of([self.combo as i32, self.waiting]));
        add(RISEN.of([self.risen]));
        add(HEADROOM.of([self.room - self.waiting - self.stack.peak() + 1]));
        let columns = self.use_slots(&mut add).all_columns();
        let heights = columns.map(height);
        describe_surface(&heights, self.room, &mut add);
        let rows = Rows::of(&columns, &heights);
        rows.describe(&heights, &mut add);
        if rows.with_gap != 0 {
            describe_gaps(&columns, &heights, rows.with_gap, &mut add);
        } else if self.risen == 0 && heights.iter().all(|&it| it <= HIGHEST_ALL_CLEAR) {
            add(LOW.of([self.stack.peak(), heights.iter().sum::<i32>() / 2]));
        }
    }

    /// The stack as it will be once the slots that are ready have been used.
    #[inline(always)]
    fn use_slots(&self, add: &mut impl FnMut(usize)) -> BitStack<COLUMNS> {
        let mut stack = self.stack;
        for order in 0..SLOTS_LOOKED_FOR {
            let Some(slot) = slots::find_flat(&stack).or_else(|| slots::find_upright(&stack))
            else {
                break;
            };
            let mut spun = stack;
            let lines = slot.fill(&mut spun) as i32;
            let (is_upright, has_t) = (slot.kind != SlotKind::Flat, self.spare == Some(b'T'));
            add(SLOT.of([order, is_upright.into(), lines, has_t.into()]));
            if lines < 2 {
                break;
            }
            stack = spun;
        }
        stack
    }
}

#[inline(always)]
fn describe_surface(heights: &Heights, room: i32, add: &mut impl FnMut(usize)) {
    for (x, top) in (0..).zip(heights) {
        add(COLUMN.of([x, room - top + 2]));
    }
    for (x, [a, b, c]) in (0..).zip(heights.array_windows()) {
        add(TWO_STEPS.of([x, b - a + 5, c - b + 5]));
    }
    for [a, b, c, d] in heights.array_windows() {
        add(THREE_STEPS.of([b - a + 3, c - b + 3, d - c + 3]));
    }
}

/// A bit for each row.
struct Rows {
    /// Those with at least one, two, three and four empty cells.
    lacking: [u64; 4],
    /// Those with an empty cell under a block.
    with_gap: u64,
}

impl Rows {
    #[inline(always)]
    fn of(columns: &[u64; COLUMNS], heights: &Heights) -> Self {
        let mut rows = Self {
            lacking: [0; 4],
            with_gap: 0,
        };
        for (&column, &top) in columns.iter().zip(heights) {
            let [one, two, three, four] = rows.lacking;
            rows.lacking = [
                one | !column,
                two | one & !column,
                three | two & !column,
                four | three & !column,
            ];
            rows.with_gap |= !column & below(top);
        }
        rows
    }

    /// From 0 to 7: how many cells the row lacks, and whether any is covered.
    #[inline(always)]
    fn kind(&self, y: i32) -> i32 {
        if !(0..WALL_HEIGHT).contains(&y) {
            return 0;
        }
        let [_, two, three, four] = self.lacking.map(|rows| i32::from(has_row(rows, y)));
        two + three + four + 4 * i32::from(has_row(self.with_gap, y))
    }

    #[inline(always)]
    fn describe(&self, heights: &Heights, add: &mut impl FnMut(usize)) {
        let (foot, well) = heights.iter().copied().zip(0..).min().unwrap_or_default();
        add(WELL.of([well, (self.lacking[1] >> foot).trailing_zeros() as i32]));
        for band in 0..3 {
            let y = foot + 3 * (band - 1);
            add(THREE_ROWS.of([band, self.kind(y), self.kind(y + 1), self.kind(y + 2)]));
        }
        let messy = self.with_gap & self.lacking[1];
        add(GAP_ROWS.of([self.with_gap, messy].map(|rows| rows.count_ones() as i32)));
    }
}

/// A gap is a run of empty cells in a column, with a block above it.
#[inline(always)]
fn describe_gaps(
    columns: &[u64; COLUMNS],
    heights: &Heights,
    gap_rows: u64,
    add: &mut impl FnMut(usize),
) {
    for (x, (&column, &top)) in columns.iter().zip(heights).enumerate() {
        let mut end = top;
        for _ in 0..GAPS_A_COLUMN {
            let roof = height(!column & below(end));
            if roof == 0 {
                break;
            }
            end = height(column & below(roof));
            let (depth, length) = (top - roof - 1, roof - end - 1);
            let rows_above = (gap_rows >> roof).count_ones() as i32;
            add(GAP.of([rows_above, depth, length, x.min(COLUMNS - 1 - x) as i32]));
            let [left, right] = [-1, 1].map(|side| opening(columns, heights, x, roof - 1, side));
            if left + right > 0 {
                add(OPENINGS.of([left.max(right), left.min(right), length, depth]));
            }
        }
    }
}

/// From 0 to 5: how easily a cell can be got at from one side.
#[inline(always)]
fn opening(columns: &[u64; COLUMNS], heights: &Heights, x: usize, y: i32, side: isize) -> i32 {
    let beside = x.wrapping_add_signed(side);
    if columns.get(beside).is_none_or(|&column| has_row(column, y)) {
        return 0;
    }
    if heights[beside] > y {
        return 1;
    }
    let beyond = heights.get(beside.wrapping_add_signed(side));
    2 + i32::from(heights[beside] < y) + 2 * i32::from(beyond.is_some_and(|&top| top <= y))
}
