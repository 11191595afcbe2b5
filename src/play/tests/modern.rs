//! The `modern` rule set: scoring, hold, the lock delay, gravity, garbage and levels.

use super::*;

const I_IN_LEFT_COLUMN: &str = "cw slide-left sink";

#[derive(Debug, PartialEq)]
struct Worth {
    /// Less those for dropping.
    points: i64,
    attack: u32,
}

fn points_and_attack(points: i64, attack: u32) -> Worth {
    Worth { points, attack }
}

/// Brings the next piece to the ground with these keys, and locks it.
fn worth(game: &mut Game, approach: &str) -> Worth {
    game.await_piece();
    game.keys(approach);
    let before = game.score();
    let attack = game.place("drop").attack;
    points_and_attack(game.score() - before, attack)
}

/// Moves a piece on the ground to and fro, a little before it would lock.
fn wiggle(game: &mut Game, moves: usize) {
    for key in ["right", "left"].into_iter().cycle().take(moves) {
        game.steps_on(20);
        game.keys(key);
    }
}

#[test]
fn drops_score_by_the_row() {
    let mut game = at_level("modern", 1, "T", &[]);
    game.place("down down down drop");
    assert_eq!(game.score(), 3 + 2 * 16);
}

#[test]
fn clears_score_with_level_back_to_back_and_combo() {
    let mut game = at_level("modern", 2, "II", &[".GGGGGGGGG"; 9]);
    let first = worth(&mut game, I_IN_LEFT_COLUMN);
    assert_eq!(first, points_and_attack(800 * 2, 4));
    let second = worth(&mut game, I_IN_LEFT_COLUMN);
    assert_eq!(second, points_and_attack((1200 + 50) * 2, 5));
}

#[test]
fn a_plain_clear_ends_the_back_to_back_run() {
    let mut game = at_level("modern", 1, "IIOI", &[".GGGGGGGGG"; 5]);
    worth(&mut game, I_IN_LEFT_COLUMN);
    let single = worth(&mut game, I_IN_LEFT_COLUMN);
    assert_eq!(single, points_and_attack(100 + 50, 0));
    worth(&mut game, "sink");
    game.set_stack(&[".GGGGGGGGG"; 5]);
    let quad = worth(&mut game, I_IN_LEFT_COLUMN);
    assert_eq!(quad, points_and_attack(800, 4));
}

#[test]
fn spins_and_all_clears_have_their_own_worth() {
    let mut game = at_level("modern", 1, "T", &T_SLOT);
    let t_spin_double = worth(&mut game, "cw sink cw");
    assert_eq!(t_spin_double, points_and_attack(1200, 4));

    let mut game = at_level("modern", 1, "T", &[".GGGGGGGGG"]);
    let mini_single = worth(&mut game, "slide-left sink cw");
    assert_eq!(mini_single, points_and_attack(200, 0));

    let mut game = at_level("modern", 1, "I", &QUAD_READY);
    let all_clear = worth(&mut game, I_IN_LEFT_COLUMN);
    assert_eq!(all_clear, points_and_attack(2800, 10));
}

#[test]
fn a_spin_needs_the_turn_to_be_the_last_move() {
    let open_slot = ["G.G.......", "G..GGGGGGG", "G.GGGGGGGG"];
    let mut game = at_level("modern", 1, "T", &open_slot);
    assert_eq!(game.place("left left left cw drop").spin, Spin::None);
}

#[test]
fn hold_works_once_a_piece() {
    let mut game = at_level("modern", 1, "TSZ", &[]);
    game.keys("left hold hold");
    assert_eq!(game.letter(), 'S');
    assert_eq!(game.engine().held_letter(), Some(b'T'));
    game.keys("drop hold");
    assert_eq!(game.letter(), 'T');
    assert_eq!(game.pose().x, 4);
    assert_eq!(game.engine().held_letter(), Some(b'Z'));
}

#[test]
fn a_piece_locks_after_thirty_frames_on_the_ground() {
    let mut game = at_level("modern", 1, "T", &[]);
    let start = game.frame();
    assert_eq!(game.place("sink down down").frame, start + 29);
}

#[test]
fn only_fifteen_moves_restart_the_delay_until_a_new_lowest_row() {
    let mut game = at_level("modern", 1, "TT", &["...GGGG..."]);
    game.keys("sink");
    wiggle(&mut game, 16);
    game.steps_on(9);
    assert_eq!(game.pieces(), 0);
    game.steps_on(1);
    assert_eq!(game.pieces(), 1);

    let mut game = at_level("modern", 1, "TT", &["....GGG..."]);
    game.keys("sink");
    wiggle(&mut game, 14);
    game.keys("slide-left sink");
    wiggle(&mut game, 15);
    assert_eq!(game.pieces(), 0);
}

#[test]
fn gravity_runs_from_a_row_a_second_to_twenty_a_frame() {
    let period = |level| frames_a_row(&at_level("modern", level, "", &[]));
    assert_near(period(1), 60.0, 1e-5);
    assert_near(period(10), 60.0 * 0.737_f64.powi(9), 1e-5);
    let mut game = at_level("modern", 20, "T", &[]);
    game.step();
    assert_eq!(game.pose().y, 0);
}

#[test]
fn a_key_between_two_pieces_applies_to_the_next() {
    let mut game = game_of("marathon", "modern", "OO", &[]);
    game.keys("drop left");
    assert_eq!(game.pieces(), 1);
    assert_eq!(game.pose().x, 3);
}

#[test]
fn attacks_cancel_and_garbage_rises_eight_rows_at_a_time() {
    let mut game = at_level("modern", 1, "IOO", &[".GGGGGGGGG"; 5]);
    let mut events = reader_of(&game);
    send_garbage(&mut game, 7);
    send_garbage(&mut game, 7);
    game.place(UPRIGHT_LEFT);
    assert_eq!(game.engine().waiting.rows(), 10);
    assert_eq!(game.stack().len(), 1);
    game.keys("drop");
    let rows = risen(&mut events, &game);
    assert_eq!(rows.len(), 8);
    assert_eq!(game.engine().waiting.rows(), 2);
    let (rest_of_first, start_of_second) = rows.split_at(3);
    for attack in [rest_of_first, start_of_second] {
        assert!(attack.iter().all(|row| row.cells == attack[0].cells));
    }
}

#[test]
fn locking_wholly_above_the_well_loses() {
    let mut game = at_level("modern", 1, "O", &["GGGGGGGGG."; 20]);
    game.keys("slide-left drop");
    assert_eq!(game.outcome(), Outcome::Lost);
}

#[test]
fn the_level_rises_every_ten_lines_up_to_twenty() {
    for (start, after) in [(1, 2), (7, 8), (20, 20)] {
        let mut game = at_level("modern", start, "I", &["GGG....GGG"]);
        game.engine_mut().lines = 9;
        game.place("drop");
        assert_eq!(game.level(), after);
    }
}
