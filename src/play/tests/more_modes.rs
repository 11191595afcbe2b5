//! What the Lua tests in `tests/modes` cannot see of the modes that have a rule of their own.

use std::collections::HashSet;

use super::*;

#[test]
fn every_puzzle_can_be_solved_and_progress_is_saved() {
    let solutions: Vec<&str> = include_str!("../../../tests/puzzle-solutions.txt")
        .lines()
        .collect();
    let mut game = game_of("puzzles", "modern", "", &[]);
    assert!(solutions.len() >= 20);
    for (line, solved) in solutions.into_iter().zip(1..) {
        let (name, keys) = line.split_once(": ").unwrap();
        game.await_piece();
        assert!(game.view().note().starts_with(name));
        game.keys(&keys.replace("sink", &"down ".repeat(25)));
        assert_eq!(game.gauge("Solved"), Gauge::Number(solved), "{name}");
        let bits_from_one: i64 = (1..=solved).map(|puzzle| 1 << puzzle).sum();
        assert_eq!(
            game.view().remembered()["done"].number(),
            Some(bits_from_one)
        );
    }
    assert_eq!(game.outcome(), Outcome::Won);
}

#[test]
fn pentominoes_has_eighteen_different_pieces() {
    let game = game_of("pentominoes", "modern", "", &[]);
    let mut forms = HashSet::new();
    for piece in game.engine().rules.pieces.0.iter() {
        assert!(piece.shapes.iter().all(|shape| shape.cells().count() == 5));
        // The least of its turns stands for all of them.
        forms.insert(piece.shapes.iter().map(|shape| shape.rows().to_vec()).min());
    }
    assert_eq!(forms.len(), 18);
}

#[test]
fn a_pairing_that_makes_no_sense_is_refused_by_name() {
    let error = Plan::new(&Catalog::built_in(), "puzzles", "classic").unwrap_err();
    assert_eq!(
        error.to_string(),
        "mode 'puzzles' does not go with rule set 'classic'; choose from: modern"
    );
    assert_eq!(error.kind(), crate::ErrorKind::Usage);
}
