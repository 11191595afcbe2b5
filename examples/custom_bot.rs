//! A bot of your own: it puts each piece as low as it can without covering a gap.

use moonstack::{Action, Catalog, Error, Placement, Plan};

/// Less is better.
fn cost(board: &[String], placement: &Placement) -> i32 {
    let is_empty = |(x, y): (i32, i32)| {
        let row = board.iter().rev().nth(y as usize - 1);
        !placement.cells.contains(&(x, y))
            && row.is_none_or(|row| row.as_bytes()[x as usize - 1] == b'.')
    };
    placement
        .cells
        .iter()
        .map(|&(x, y)| y + if y > 1 && is_empty((x, y - 1)) { 14 } else { 0 })
        .sum()
}

fn main() -> Result<(), Error> {
    let mut game = Plan::new(&Catalog::built_in(), "forty-lines", "modern")?
        .with_seed(7)
        .start()?;
    while game.is_running() {
        let board = game.board();
        if let Some(best) = game
            .placements()
            .into_iter()
            .min_by_key(|placement| cost(&board, placement))
        {
            best.keys
                .into_iter()
                .chain([Action::Drop])
                .for_each(|key| game.press(key));
        }
        game.step();
    }
    println!("{:?} with {} lines", game.outcome(), game.lines());
    Ok(())
}
