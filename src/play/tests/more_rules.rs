use super::*;

fn share_of_repeats(rules: &str) -> f64 {
    dealt(rules, 1, 20_001)
        .windows(2)
        .filter(|pair| pair[0] == pair[1])
        .count() as f64
        / 20_000.0
}

#[test]
fn office_merges_the_keys_of_a_frame() {
    let mut game = at_level("office", 1, "T", &[]);
    let start = game.pose();
    game.keys("left right down down cw");
    assert_eq!(game.pose(), start, "keys wait for the step");
    game.step();
    assert_eq!(
        (game.pose().x, game.pose().y, game.pose().facing),
        (start.x, start.y - 1, 1)
    );
    game.keys("slide-left");
    game.step();
    game.keys("left down");
    game.step();
    assert_eq!(
        (game.pose().x, game.pose().y),
        (0, start.y - 2),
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
    assert!((share_of_repeats("office") - 1.0 / 49.0).abs() < 0.005);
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
    assert_eq!((game.pose().facing, game.letter()), (1, 'T'));
    let frame = game.frame();
    assert_eq!(game.place("sink").frame, frame);
    assert!((1.0 / frames_a_row(&at_level("brisk", 15, "", &[])) - 2.36).abs() < 0.01);
}

#[test]
fn cement_pushes_a_turning_piece_out_of_the_wall() {
    let mut game = at_level("cement", 1, "I", &[]);
    assert_eq!((game.pose().y, game.engine().rules.entry_rows), (21, 3));
    game.keys("down down down cw slide-left cw");
    assert_eq!(game.place("drop").cells, [(0, 0), (1, 0), (2, 0), (3, 0)]);
}

#[test]
fn console_has_its_speed_table_and_locks_on_a_failed_fall() {
    let speeds = [0, 1, 8, 9, 10, 12, 13, 15, 16, 18, 19, 28, 29]
        .map(|level| frames_a_row(&at_level("console", level, "", &[])) as u32);
    assert_eq!(speeds, [48, 43, 8, 6, 5, 5, 4, 4, 3, 3, 2, 2, 1]);
    assert_eq!(
        at_level("console", 9, "O", &[]).place("drop hold").frame,
        19 * 6
    );
    assert!((share_of_repeats("console") - 1.0 / 28.0).abs() < 0.005);
}

#[test]
fn console_pieces_toggle_to_the_right() {
    assert_eq!(
        at_level("console", 0, "S", &[])
            .place("ccw sink down")
            .cells,
        [(4, 1), (4, 2), (5, 0), (5, 1)]
    );
    assert_eq!(
        at_level("console", 0, "I", &[])
            .place("ccw sink down")
            .cells,
        [(5, 0), (5, 1), (5, 2), (5, 3)]
    );
}

#[test]
fn arcade_kicks_sideways_but_never_the_i() {
    let mut game = at_level("arcade", 1, "T", &[]);
    game.keys("down down ccw slide-left cw");
    assert_eq!((game.pose().x, game.pose().facing), (1, 0));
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
        strokes
            .iter()
            .for_each(|&stroke| game.apply(Input::Key(Action::Cw, stroke)));
        assert_eq!((game.await_piece(), game.pose().facing), (26, facing));
    }
}

#[test]
fn arcade_avoids_recent_pieces_and_hard_openers() {
    assert!((0..60).all(|seed| !b"SZO".contains(&dealt("arcade", seed, 1)[0])));
    let pieces = dealt("arcade", 1, 5000);
    let recent = pieces
        .windows(5)
        .filter(|window| window[..4].contains(&window[4]))
        .count();
    assert!((50..250).contains(&recent), "{recent}");
}
