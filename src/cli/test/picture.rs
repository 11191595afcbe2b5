//! How the games stood when a test failed, in text. The report calls [`boards`].

use crate::play::{Game, Match};

/// Stands for each block of the falling piece.
const FALLING: char = '@';
/// Beside a tall, empty well, this many rows are enough to see where the floor is.
const FEWEST_ROWS: usize = 4;

pub fn boards(played: &Match) -> Vec<String> {
    let mut lines = Vec::new();
    for (seat, game) in played.games.iter().enumerate() {
        lines.push(String::new());
        lines.push(if played.is_solo() {
            heading(game)
        } else {
            format!("seat {}: {}", seat + 1, heading(game))
        });
        lines.extend(rows(game));
    }
    lines
}

fn heading(game: &Game) -> String {
    let mut facts = vec![
        format!("frame {}", game.frame()),
        game.outcome().name().into(),
        format!("score {}", game.score()),
        format!("lines {}", game.lines()),
    ];
    if let Some((letter, _)) = game.piece() {
        facts.push(format!("{FALLING} is the falling {letter}"));
    }
    let previews = game.previews();
    if !previews.is_empty() {
        facts.push(format!("next {previews}"));
    }
    facts.join(", ")
}

/// Top first, from the highest that has anything in it.
fn rows(game: &Game) -> Vec<String> {
    let board = &game.engine().board;
    let (_, cells) = game.piece().unwrap_or_default();
    let piece_top = cells.iter().map(|&(_, y)| y.max(0) as usize).max();
    let top = board.stack_height().max(piece_top.unwrap_or(0));
    let row = |y: usize| {
        let stack = if y <= board.rows() {
            board.row_text(y - 1)
        } else {
            ".".repeat(board.width())
        };
        let over = |(letter, x)| {
            let is_falling = cells.contains(&(x, y as i32));
            if is_falling { FALLING } else { letter }
        };
        let text: String = stack.chars().zip(1..).map(over).collect();
        format!("{y:>3} |{text}|")
    };
    (1..=top.max(FEWEST_ROWS)).rev().map(row).collect()
}
