//! A bot of your own: it puts each piece as low as it can without covering a gap.
//!
//!     cargo run --example custom_bot

use moonstack::{Action, Catalog, Error, Game, Placement, Plan};

/// Covering a gap is as bad as putting a block this many rows higher.
const GAP_COST: i32 = 14;

fn main() -> Result<(), Error> {
    let plan = Plan::new(&Catalog::built_in(), "forty-lines", "modern")?;
    let mut game = plan.with_seed(7).start()?;
    while game.is_running() {
        if let Some(best) = best_placement(&game) {
            for key in best.keys {
                game.press(key);
            }
            game.press(Action::Drop);
        }
        game.step();
    }
    println!("{:?} with {} lines", game.outcome(), game.lines());
    Ok(())
}

/// `None` between two pieces.
fn best_placement(game: &Game) -> Option<Placement> {
    let board = game.board();
    let placements = game.placements().into_iter();
    placements.min_by_key(|placement| cost(&board, placement))
}

/// Less is better.
fn cost(board: &[String], placement: &Placement) -> i32 {
    let mut cost = 0;
    for &(x, y) in &placement.cells {
        cost += y;
        let is_on_own_block = placement.cells.contains(&(x, y - 1));
        if y > 1 && !is_on_own_block && is_empty(board, x, y - 1) {
            cost += GAP_COST;
        }
    }
    cost
}

/// Cells count from 1 at the bottom left, and the board's rows come top first.
fn is_empty(board: &[String], x: i32, y: i32) -> bool {
    match board.iter().rev().nth(y as usize - 1) {
        Some(row) => row.as_bytes()[x as usize - 1] == b'.',
        None => true,
    }
}
