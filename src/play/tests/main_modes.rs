use super::*;

#[test]
fn random_rows_have_the_binomial_number_of_holes() {
    let mut game = scripted(
        "local garbage = require('garbage')
         return { name = 'x', rules = { gravity = math.huge }, on_frame = function(game) game:set_board({}) game:raise(garbage.random_row(game)) end }",
    );
    let mut events = reader_of(&game);
    game.steps_on(60_000);
    let mut counts = [0.0; 11];
    risen(&mut events, &game)
        .iter()
        .for_each(|(_, row)| counts[row.matches('.').count()] += 1.0 / 60_000.0);
    let half = [0.0, 0.009_785, 0.044_031, 0.117_417, 0.205_479, 0.246_575];
    for (holes, share) in counts.into_iter().enumerate() {
        let expected: f64 = half[holes.min(10 - holes)];
        assert!(
            (share - expected).abs() <= 4.0 * (expected / 60_000.0).sqrt(),
            "{holes} holes: {share}"
        );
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
        assert_eq!(
            (game.outcome(), game.gauge("Left")),
            (Outcome::Playing, Gauge::Number(1))
        );
        game.set_stack(&["GGG....GGG"]);
        game.place("drop");
        assert_eq!((game.outcome(), game.level()), (Outcome::Won, 1));
    }
}

#[test]
fn the_height_option_lays_out_a_heap_or_a_floor() {
    let with_height = |mode| {
        plan_of(mode, "classic")
            .with_option("height", 5)
            .unwrap()
            .start()
            .unwrap()
            .stack()
    };
    assert_eq!(with_height("forty-lines"), ["##########"; 5]);
    assert!(
        with_height("garbage-heap")
            .iter()
            .filter(|row| row.contains('G') && row.contains('.'))
            .count()
            == 5
    );
}

#[test]
fn three_minutes_is_won_in_its_last_frame() {
    let mut game = game_of("three-minutes", "classic", "", &[]);
    while game.is_running() {
        game.set_stack(&[]);
        game.steps_on(1);
    }
    assert_eq!((game.outcome(), game.steps()), (Outcome::Won, 10_800));
}

#[test]
fn variations_on_marathon_change_one_thing() {
    let mut game = game_of("no-rotation", "modern", "T", &[]);
    game.keys("cw flip");
    assert_eq!(game.pose().facing, 0);
    assert_eq!(
        game_of("invisible", "modern", "", &[]).engine().rules.fade,
        Some(0)
    );
    let mut game = game_of("constant-level", "modern", "I", &["GGG....GGG"]);
    game.engine_mut().lines = 99;
    game.place("drop");
    assert_eq!((game.lines(), game.level()), (100, 1));
}
