//! Finding the cells that differ from what the terminal shows, and a cheap order to write them in.

use std::ops::Range;

use unicode_width::UnicodeWidthChar;

use crate::term::cell::WIDE_TAIL;
use crate::term::{CanvasCell, Color, Depth};

/// A larger change is written from the top down, which looks better if it arrives slowly.
const MOST_SORTED: usize = 64;

/// Neighbours in a row that have changed, and have the same paper.
pub struct Stretch {
    pub y: usize,
    pub columns: Range<usize>,
    paper: Color,
}

/// Makes `shown` the same as `row`, which can differ only in the `touched` columns, and adds what
/// has to be written for that.
pub fn find(
    row: &[CanvasCell],
    shown: &mut [CanvasCell],
    y: usize,
    mut touched: Range<usize>,
    found: &mut Vec<Stretch>,
) {
    let differs = |&x: &usize| row[x] != shown[x];
    let Some(first) = touched.find(differs) else {
        return;
    };
    let last = touched.rfind(differs).unwrap_or(first);
    let mut has_replaced_block = false;
    // A change can reach the cell on either side of it.
    for x in first.saturating_sub(1)..row.len().min(last + 2) {
        let cell = whole_cell(row, x);
        // In some fonts a block element reaches a hair into the next cell, and leaves it there.
        let may_have_a_hair = std::mem::take(&mut has_replaced_block) && cell.character == ' ';
        // The second half of a wide character can only be mended by writing the first.
        let has_lost_tail = row
            .get(x + 1)
            .is_some_and(|next| next.character == WIDE_TAIL && *next != shown[x + 1]);
        if cell == shown[x] && !has_lost_tail && !may_have_a_hair {
            continue;
        }
        has_replaced_block = is_block(std::mem::replace(&mut shown[x], cell));
        let (columns, paper) = (x..x + 1, cell.style.paper);
        match found.last_mut() {
            Some(last) if (last.y, last.columns.end, last.paper) == (y, x, paper) => {
                last.columns.end = columns.end;
            }
            _ => found.push(Stretch { y, columns, paper }),
        }
    }
}

/// Naming a colour takes more bytes than moving the cursor, so like papers are brought together,
/// beginning with the one that the pen has.
pub fn sort_by_paper(stretches: &mut [Stretch], pens_paper: Color, depth: Depth) {
    if stretches.len() > MOST_SORTED {
        return;
    }
    let mut papers = vec![pens_paper];
    stretches.sort_by_cached_key(|stretch| {
        let paper = depth.reduce(stretch.paper);
        let known = papers.iter().position(|&other| other == paper);
        known.unwrap_or_else(|| {
            papers.push(paper);
            papers.len() - 1
        })
    });
}

/// Half a wide character, left when something was drawn over the other half, is a space.
#[inline]
pub fn whole_cell(row: &[CanvasCell], x: usize) -> CanvasCell {
    let cell = row[x];
    let is_whole = if cell.character == WIDE_TAIL {
        x > 0 && is_wide(row[x - 1].character)
    } else if is_wide(cell.character) {
        row.get(x + 1)
            .is_some_and(|next| next.character == WIDE_TAIL)
    } else {
        true
    };
    if is_whole {
        cell
    } else {
        CanvasCell::blank(cell.style.paper)
    }
}

#[inline]
fn is_wide(character: char) -> bool {
    !character.is_ascii() && character.width().is_some_and(|width| width > 1)
}

#[inline]
fn is_block(cell: CanvasCell) -> bool {
    ('▀'..='▟').contains(&cell.character)
}
