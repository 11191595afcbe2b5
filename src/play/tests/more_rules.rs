//! The rule sets `office`, `brisk`, `cement`, `console` and `arcade`: what sets each apart.

use super::*;

/// How often a piece is the same as the one before.
fn share_of_repeats(rules: &str) -> f64 {
    const PAIRS: usize = 20_000;
    let pieces = dealt(rules, 1, PAIRS + 1);
    let repeats = pieces.windows(2).filter(|pair| pair[0] == pair[1]).count();
    repeats as f64 / PAIRS as f64
}

#[test]
fn office_merges_the_keys_of_a_frame() {
    let mut game = at_level("office", 1, "T", &[]);
    let start = game.pose();
    game.keys("left right down down cw");
    assert_eq!(game.pose(), start, "keys wait for the step");
    game.step();
    assert_eq!(game.pose().x, start.x);
    assert_eq!(game.pose().y, start.y - 1);
    assert_eq!(game.pose().facing, 1);
    game.keys("slide-left");
    game.step();
    game.keys("left down");
    game.step();
    assert_eq!(game.pose().x, 0, "a blocked part does not stop the rest");
    assert_eq!(
        game.pose().y,
        start.y - 2,
        "a blocked part does not stop the rest"
    );
}

#[test]
fn office_restarts_gravity_on_down_and_locks_on_a_failed_fall() {
    let mut game = at_level("office", 1, "O", &[]);
    game.steps_on(40);
    game.keys("down");
    game.steps_on(40);
    assert_eq!(game.pose().y, 20);
    game.keys("sink");
    let grounded = game.frame();
    assert_eq!(game.place("").frame, grounded + 46);
}

#[test]
fn office_hold_cools_down_and_repeats_are_rare() {
    let mut game = at_level("office", 1, "TSZL", &[]);
    game.keys("hold");
    game.step();
    game.place("drop");
    game.await_piece();
    assert!(!game.engine().can_hold());
    game.steps_on(180);
    assert!(game.engine().can_hold());
    assert_near(share_of_repeats("office"), 1.0 / 49.0, 0.005);
}

#[test]
fn office_pays_for_an_empty_board_times_the_level() {
    let mut game = at_level("office", 3, "I", &["GGG....GGG"]);
    game.place("drop");
    assert_eq!(game.score(), (100 + 3000) * 3);
}

#[test]
fn brisk_locks_on_contact_and_never_kicks() {
    let mut game = at_level("brisk", 1, "T", &[]);
    game.keys("cw slide-left ccw hold");
    assert_eq!(game.pose().facing, 1);
    assert_eq!(game.letter(), 'T');
    let frame = game.frame();
    assert_eq!(game.place("sink").frame, frame);
    let rows_a_frame = 1.0 / frames_a_row(&at_level("brisk", 15, "", &[]));
    assert_near(rows_a_frame, 2.36, 0.01);
}

#[test]
fn cement_pushes_a_turning_piece_out_of_the_wall() {
    let mut game = at_level("cement", 1, "I", &[]);
    assert_eq!(game.pose().y, 21);
    assert_eq!(game.engine().rules.entry_rows, 3);
    game.keys("down down down cw slide-left cw");
    assert_eq!(game.place("drop").cells, [(0, 0), (1, 0), (2, 0), (3, 0)]);
}

#[test]
fn console_has_its_speed_table_and_locks_on_a_failed_fall() {
    for (levels, frames) in [
        (0..=0, 48),
        (1..=1, 43),
        (8..=8, 8),
        (9..=9, 6),
        (10..=12, 5),
        (13..=15, 4),
        (16..=18, 3),
        (19..=28, 2),
        (29..=29, 1),
    ] {
        for level in levels {
            let game = at_level("console", level, "", &[]);
            assert_eq!(frames_a_row(&game) as u32, frames, "level {level}");
        }
    }
    let mut game = at_level("console", 9, "O", &[]);
    assert_eq!(game.place("drop hold").frame, 19 * 6);
    assert_near(share_of_repeats("console"), 1.0 / 28.0, 0.005);
}

#[test]
fn console_pieces_toggle_to_the_right() {
    let turned = |piece| at_level("console", 0, piece, &[]).place("ccw sink down");
    assert_eq!(turned("S").cells, [(4, 1), (4, 2), (5, 0), (5, 1)]);
    assert_eq!(turned("I").cells, [(5, 0), (5, 1), (5, 2), (5, 3)]);
}

#[test]
fn arcade_kicks_sideways_but_never_the_i() {
    let mut game = at_level("arcade", 1, "T", &[]);
    game.keys("down down ccw slide-left cw");
    assert_eq!(game.pose().x, 1);
    assert_eq!(game.pose().facing, 0);
    let mut game = at_level("arcade", 1, "I", &[]);
    game.keys("down down cw slide-left cw");
    assert_eq!(game.pose().facing, 1);
}

#[test]
fn arcade_does_not_kick_off_a_block_in_the_middle_column() {
    for (roof, facing) in [("....G.....", 0), ("...G......", 1)] {
        let mut game = at_level("arcade", 1, "L", &[]);
        game.keys("drop");
        game.set_stack(&[roof, "..........", ".........."]);
        game.keys("cw");
        assert_eq!(game.pose().facing, facing, "{roof}");
    }
}

#[test]
fn arcade_drop_does_not_lock_and_only_falling_restarts_the_delay() {
    let mut game = at_level("arcade", 1, "TT", &[]);
    game.keys("drop");
    game.steps_on(20);
    game.keys("left cw");
    game.steps_on(9);
    assert_eq!(game.pieces(), 0);
    game.steps_on(1);
    assert_eq!(game.pieces(), 1);
}

#[test]
fn arcade_applies_a_turn_held_through_the_entry_delay() {
    for (strokes, facing) in [
        (&[Stroke::Press][..], 1),
        (&[Stroke::Press, Stroke::Release], 0),
    ] {
        let mut game = at_level("arcade", 15, "TT", &[]);
        assert_eq!(game.pose().y, 1, "twenty rows at once");
        game.place("down");
        for &stroke in strokes {
            game.apply(Input::Key(Action::Cw, stroke));
        }
        assert_eq!(game.await_piece(), 26);
        assert_eq!(game.pose().facing, facing);
    }
}

#[test]
fn arcade_avoids_recent_pieces_and_hard_openers() {
    for seed in 0..60 {
        let opener = dealt("arcade", seed, 1)[0];
        assert!(!b"SZO".contains(&opener), "seed {seed}");
    }
    let pieces = dealt("arcade", 1, 5000);
    let recent = pieces
        .windows(5)
        .filter(|window| window[..4].contains(&window[4]))
        .count();
    assert!((50..250).contains(&recent), "{recent}");
}
