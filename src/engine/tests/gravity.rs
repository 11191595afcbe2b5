//! Falling, by itself and by hand.

use super::*;

fn with_gravity(gravity: i64, rules: Rules) -> Rules {
    Rules { gravity, ..rules }
}

/// How far the piece has fallen after each of so many frames.
fn rows_fallen(engine: &mut Engine, frames: usize) -> Vec<i32> {
    let start = engine.pose().y;
    let after_a_frame = |_| {
        engine.run_frames(1);
        start - engine.pose().y
    };
    (0..frames).map(after_a_frame).collect()
}

#[test]
fn fractions_of_a_frame_carry_over_from_row_to_row() {
    for rules in [modern(), classic()] {
        let fallen = |gravity, frames| {
            let rules = with_gravity(gravity, rules.clone());
            rows_fallen(&mut playing(rules, b'T', &[]), frames)
        };
        assert_eq!(fallen(3 * FRAME, 7), [0, 0, 1, 1, 1, 2, 2]);
        assert_eq!(fallen(5 * FRAME / 2, 8), [0, 0, 1, 1, 2, 2, 2, 3]);
        assert_eq!(fallen(FRAME + 1, 3), [0, 1, 2]);
        assert_eq!(fallen(FRAME, 3), [1, 2, 3]);
        assert_eq!(fallen(3 * FRAME / 8, 3), [2, 5, 8]);
        assert_eq!(fallen(FRAME / 4, 3), [4, 8, 12]);
    }
}

#[test]
fn the_strongest_gravity_crosses_the_tallest_board_in_a_frame() {
    let rules = Rules {
        height: 64,
        buffer: 32,
        spawn_row: 8,
        gravity: 1,
        ..modern()
    };
    let mut engine = playing(rules, b'T', &[]).with_piece_at(pose(4, 95, 0));
    engine.run_frames(1);
    assert_eq!(engine.pose().y, 0);
}

#[test]
fn a_fast_piece_does_not_pass_through_a_roof() {
    let mut engine = playing(
        with_gravity(FRAME / 20, modern()),
        b'T',
        &["....G", "", "", ""],
    );
    engine.run_frames(1);
    assert_eq!(engine.pose().y, 4);
}

#[test]
fn under_instant_gravity_a_piece_is_always_on_the_ground() {
    let mut engine = playing(with_gravity(0, modern()), b'O', &["G..GGGGGGG"; 3]);
    assert_eq!(engine.pose(), pose(4, 3, 0));
    engine.press(SlideLeft);
    assert_eq!(
        engine.pose(),
        pose(1, 0, 0),
        "a slide ends in the first gap"
    );

    let mut engine = playing(with_gravity(0, modern()), b'O', &["GGGGGGGGG."; 3]);
    engine.board.fill(&[], 0);
    engine.run_frames(1);
    assert_eq!(engine.pose().y, 0);
}

#[test]
fn a_soft_drop_goes_one_row_scores_and_restarts_gravity() {
    let mut engine = playing(with_gravity(3 * FRAME, modern()), b'T', &[]);
    engine.run_frames(2);
    engine.press_all(&[Down, Down]);
    assert_eq!(engine.pose().y, 17);
    assert_eq!(engine.score, 2);
    assert_eq!(rows_fallen(&mut engine, 3), [0, 0, 1]);
}

#[test]
fn a_soft_drop_that_fails_scores_nothing_and_locks_only_if_the_rules_say_so() {
    let mut engine = playing(modern(), b'T', &[]).with_piece_at(pose(4, 0, 0));
    assert_eq!(engine.press(Down), Due::Nothing);
    assert_eq!(engine.score, 0);

    let mut engine = playing(classic(), b'T', &[]).with_piece_at(pose(4, 2, 0));
    assert_eq!(engine.press(Down), Due::Nothing);
    assert_eq!(engine.press(Down), Due::Lock);
    assert_eq!(engine.score, 1);
}

#[test]
fn a_hard_drop_scores_for_each_row_and_locks_only_if_the_rules_say_so() {
    let mut engine = playing(modern(), b'T', &["....G"]);
    assert!(!engine.grounded());
    assert_eq!(engine.press(Drop), Due::Lock);
    assert!(engine.grounded());
    assert_eq!(engine.pose().y, 1);
    assert_eq!(engine.score, 2 * 18);

    engine.rules.hard_drop_locks = false;
    assert_eq!(engine.press(Drop), Due::Nothing);
    assert_eq!(engine.score, 2 * 18);
}

#[test]
fn shifts_and_turns_do_not_put_off_gravity() {
    let mut engine = playing(classic(), b'T', &[]).with_piece_at(pose(4, 10, 0));
    engine.run_frames(8);
    engine.press_all(&[Left, Cw]);
    assert_eq!(rows_fallen(&mut engine, 2), [0, 1]);
}

#[test]
fn a_piece_that_leaves_a_ledge_takes_a_whole_row_s_time_to_fall() {
    let rules = with_gravity(3 * FRAME, modern());
    let mut engine = playing(rules, b'O', &["....G"; 4]).with_piece_at(pose(3, 4, 0));
    engine.run_frames(2);
    engine.press(Left);
    assert_eq!(rows_fallen(&mut engine, 3), [0, 0, 1]);
}

#[test]
fn a_landed_piece_that_leaves_a_ledge_falls_one_row_at_once() {
    let rules = with_gravity(3 * FRAME, classic());
    let mut engine = playing(rules, b'O', &["....G"; 9]).with_piece_at(pose(3, 10, 0));
    engine.run_frames(5);
    assert!(engine.piece().landed);
    engine.press(Left);
    assert_eq!(rows_fallen(&mut engine, 4), [1, 1, 1, 2]);

    engine.rules.gravity = FRAME / 4;
    let mut engine = playing(engine.rules, b'O', &["....G"; 9]).with_piece_at(pose(3, 10, 0));
    engine.run_frames(1);
    engine.press(Left);
    assert_eq!(rows_fallen(&mut engine, 1), [1]);
}
