//! Why the bot's move is better, in a few words: the plainest difference between the two boards.

use super::Target;
use super::judging::{Judgement, Turn};
use crate::engine::{Board, Cell, Spin};
use crate::text::counted;

/// In rows.
const CLOSE_TO_TOP: usize = 4;

/// How a board stands after a placement.
struct Aftermath {
    lines: usize,
    holes: u32,
    height: usize,
    /// The steps between neighbouring columns, added up.
    roughness: usize,
}

impl Aftermath {
    fn of(board: &Board, target: &Target) -> Self {
        let mut board = board.clone();
        let lines =
            board.add_and_clear(target.cells.iter().copied(), Cell::loose(target.letter, 0));
        let rows = board.grid().rows;
        let height_of = |x| {
            rows.iter()
                .rposition(|row| row >> x & 1 == 1)
                .map_or(0, |y| y + 1)
        };
        let heights = Vec::from_iter((0..board.width()).map(height_of));
        Self {
            lines,
            holes: board.holes(),
            height: board.stack_height(),
            roughness: heights.array_windows().map(|[a, b]| a.abs_diff(*b)).sum(),
        }
    }
}

/// How many more empty cells are covered than before the turn, and than after the `better` move.
pub fn needlessly_covered(turn: &Turn, better: &Target) -> u32 {
    let board = &turn.engine.board;
    let holes_after = |target| Aftermath::of(board, target).holes;
    holes_after(&turn.played).saturating_sub(board.holes().max(holes_after(better)))
}

pub fn compare(turn: &Turn, judgement: &Judgement) -> String {
    if judgement.is_by_hint {
        return "The mode rates another place higher".into();
    }
    let own = Aftermath::of(&turn.engine.board, &turn.played);
    let best = Aftermath::of(&turn.engine.board, &judgement.better);
    let new_holes = needlessly_covered(turn, &judgement.better);
    if new_holes > 0 {
        format!("Covers {}", counted(new_holes as usize, "empty cell"))
    } else if best.lines > own.lines && judgement.better.spin != Spin::None {
        format!("Misses a spin for {}", counted(best.lines, "row"))
    } else if best.lines > own.lines {
        format!("Misses a clear of {}", counted(best.lines, "row"))
    } else if own.height > best.height && own.height + CLOSE_TO_TOP > turn.engine.rules.height {
        "Stacks close to the top".into()
    } else if own.holes > best.holes {
        "Misses a chance to fill a gap".into()
    } else if own.height > best.height + 1 {
        format!("Stacks {} higher", counted(own.height - best.height, "row"))
    } else if own.roughness > best.roughness + 2 {
        "Leaves the top rougher".into()
    } else {
        "Suits the next pieces less well".into()
    }
}
