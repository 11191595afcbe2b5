use super::*;
use crate::bot::{Brain, Effort};
use crate::engine::{Action, Cell, Random};
use crate::play::testing::{TestGame, plan_of};
use crate::play::{Game, Match};

const PIECES: usize = 50;

/// Places the falling piece so that it covers empty cells, if it can.
fn blunder(game: &mut Game, random: &mut Random) -> bool {
    let board = game.engine().board.clone();
    let mut placements = game.placements();
    placements.retain(|placement| {
        let mut after = board.clone();
        let cells = placement.cells.iter().map(|&(x, y)| (x - 1, y - 1));
        after.add_and_clear(cells, Cell::loose(b'G', 0));
        after.holes() >= board.holes() + 2
    });
    if placements.is_empty() {
        return false;
    }
    for &key in &placements[random.index(placements.len())].keys {
        game.press(key);
    }
    game.press(Action::Drop);
    true
}

/// The bot's game, but for three pieces. Their numbers come with it.
fn game_with_blunders(mode: &str, seed: u64) -> (Replay, Vec<usize>) {
    let mut played = plan_of(mode, "modern")
        .with_seed(seed)
        .fill_seats()
        .unwrap();
    let mut random = Random::new(seed, 0);
    let mut bot = Bot::with_brain(None, Brain::Here(Effort::Width(20)));
    let mut planted = Vec::new();
    let game = &mut played.games[0];
    for piece in 1..=PIECES {
        game.await_piece();
        let is_due = planted.len() < 3 && piece >= 10 + 15 * planted.len();
        if is_due && blunder(game, &mut random) {
            planted.push(piece);
        }
        while game.is_running() && (game.pieces() as usize) < piece {
            bot.act(game);
            game.step();
        }
    }
    (Replay::of(&played, true), planted)
}

#[test]
fn blunders_are_found_in_a_mode_with_rows_to_clear() {
    let (replay, planted) = game_with_blunders("dig", 1);
    let findings = review(replay, 0, &|_| true).unwrap();
    let found = findings.iter().filter(|it| planted.contains(&it.piece));
    assert!(found.count() >= 2, "{planted:?}");
}

#[test]
fn planted_blunders_are_among_the_five_costliest() {
    for seed in 1..=2 {
        let (replay, planted) = game_with_blunders("marathon", seed);
        let findings = review(replay, 0, &|_| true).unwrap();
        assert_eq!(planted.len(), 3);
        for piece in planted {
            let found = findings.iter().find(|finding| finding.piece == piece);
            let found = found.unwrap_or_else(|| panic!("{piece} of seed {seed}: {findings:#?}"));
            assert!(found.reason.starts_with("Covers"), "{found:#?}");
            assert_ne!(found.better.cells, found.played.cells);
        }
        assert!(findings.is_sorted_by(|one, next| one.cost >= next.cost));
    }
}

#[test]
#[ignore = "it measures for docs/performance.md, and takes a while"]
fn nine_in_ten_planted_blunders_are_found() {
    let (mut all, mut found, mut others) = (0, 0, 0);
    for seed in 1000..1100 {
        let (replay, planted) = game_with_blunders("marathon", seed);
        let findings = review(replay, 0, &|_| true).unwrap();
        let right = findings
            .iter()
            .filter(|it| planted.contains(&it.piece))
            .count();
        (all, found, others) = (
            all + planted.len(),
            found + right,
            others + findings.len() - right,
        );
    }
    println!("{found} of {all} were found, with {others} of the bot's own placements");
    assert!(10 * found >= 9 * all);
}

fn dropped_blindly(mode: &str) -> Replay {
    let mut played: Match = plan_of(mode, "modern").fill_seats().unwrap();
    for _ in 0..4 {
        played.games[0].place("drop");
    }
    Replay::of(&played, true)
}

#[test]
fn a_mode_with_a_hint_is_reviewed_by_that() {
    let findings = review(dropped_blindly("pairs"), 0, &|_| true).unwrap();
    assert!(findings[0].reason.contains("mode rates"), "{findings:#?}");
}

#[test]
fn a_review_that_is_called_off_stops() {
    assert!(
        review(dropped_blindly("marathon"), 0, &|_| false)
            .unwrap()
            .is_empty()
    );
    assert!(
        !review(dropped_blindly("marathon"), 0, &|_| true)
            .unwrap()
            .is_empty()
    );
}
