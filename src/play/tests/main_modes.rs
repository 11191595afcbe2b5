//! The modes that a new player meets first: marathon and its variations, line goals and garbage.

use super::*;

#[test]
fn random_rows_have_the_binomial_number_of_holes() {
    const ROWS: u32 = 60_000;
    /// For 0 to 5 holes. The shares of 10 to 5 are the same.
    const SHARES: [f64; 6] = [0.0, 0.009_785, 0.044_031, 0.117_417, 0.205_479, 0.246_575];
    let mut game = scripted(
        "local garbage = require('garbage')
         return { name = 'x', rules = { gravity = math.huge }, on_frame = function(game)
           game:set_board({})
           game:raise(garbage.random_row(game))
         end }",
    );
    let mut events = reader_of(&game);
    game.steps_on(ROWS);
    let mut rows_by_holes = [0; 11];
    for row in risen(&mut events, &game) {
        rows_by_holes[row.cells.matches('.').count()] += 1;
    }
    for (holes, rows) in rows_by_holes.into_iter().enumerate() {
        let expected = SHARES[holes.min(10 - holes)] * f64::from(ROWS);
        let deviation = (f64::from(rows) - expected).abs();
        assert!(deviation <= 4.0 * expected.sqrt(), "{holes} holes: {rows}");
    }
}

#[test]
fn rising_garbage_keeps_to_its_bands() {
    let bands = [
        (0, 8),
        (9, 8),
        (10, 0),
        (19, 0),
        (20, 3),
        (29, 3),
        (30, 0),
        (49, 0),
        (50, 4),
        (59, 4),
        (60, 8),
        (85, 3),
    ];
    for (lines, rows_in_48_pieces) in bands {
        let mut game = game_of("rising-garbage", "modern", "", &[]);
        let mut events = reader_of(&game);
        game.engine_mut().lines = lines;
        for _ in 0..48 {
            game.set_stack(&[]);
            game.keys("drop");
        }
        assert_eq!(
            risen(&mut events, &game).len(),
            rows_in_48_pieces,
            "at {lines} lines"
        );
    }
}

#[test]
fn line_goals_are_won_on_settling_and_keep_the_level() {
    for (mode, goal) in [("garbage-heap", 25), ("forty-lines", 40)] {
        let mut game = game_of(mode, "modern", "II", &["GGG....GGG"; 1]);
        game.engine_mut().lines = goal - 2;
        game.place("drop");
        assert_eq!(game.outcome(), Outcome::Playing);
        assert_eq!(game.gauge("Left"), Gauge::Number(1));
        game.set_stack(&["GGG....GGG"]);
        game.place("drop");
        assert_eq!(game.outcome(), Outcome::Won);
        assert_eq!(game.level(), 1);
    }
}

#[test]
fn the_height_option_lays_out_a_heap_or_a_floor() {
    let five_high = |mode| {
        let plan = plan_of(mode, "classic").with_option("height", 5).unwrap();
        plan.start().unwrap().stack()
    };
    assert_eq!(five_high("forty-lines"), ["##########"; 5]);
    let heap = five_high("garbage-heap");
    assert_eq!(heap.len(), 5);
    assert!(
        heap.iter()
            .all(|row| row.contains('G') && row.contains('.'))
    );
}

#[test]
fn three_minutes_is_won_in_its_last_frame() {
    let mut game = game_of("three-minutes", "classic", "", &[]);
    run_out_the_clock(&mut game);
    assert_eq!(game.outcome(), Outcome::Won);
    assert_eq!(game.steps(), 10_800);
}

#[test]
fn variations_on_marathon_change_one_thing() {
    let mut game = game_of("no-rotation", "modern", "T", &[]);
    game.keys("cw flip");
    assert_eq!(game.pose().facing, 0);

    let game = game_of("invisible", "modern", "", &[]);
    assert_eq!(game.engine().rules.fade, Some(0));

    let mut game = game_of("constant-level", "modern", "I", &["GGG....GGG"]);
    game.engine_mut().lines = 99;
    game.place("drop");
    assert_eq!(game.lines(), 100);
    assert_eq!(game.level(), 1);
}
