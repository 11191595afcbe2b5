use super::*;

const T_SLOT: [&str; 3] = ["GGGG......", "GGG...GGGG", "GGGG.GGGGG"];

/// The points for a placement, less those for dropping.
fn worth(game: &mut Game, approach: &str) -> (i64, u32) {
    game.await_piece();
    game.keys(approach);
    let before = game.score();
    let attack = game.place("drop").attack;
    (game.score() - before, attack)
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
    assert_eq!(worth(&mut game, "cw slide-left sink"), (800 * 2, 4));
    assert_eq!(worth(&mut game, "cw slide-left sink"), ((1200 + 50) * 2, 5));
}

#[test]
fn a_plain_clear_ends_the_back_to_back_run() {
    let mut game = at_level("modern", 1, "IIOI", &[".GGGGGGGGG"; 5]);
    worth(&mut game, "cw slide-left sink");
    assert_eq!(worth(&mut game, "cw slide-left sink"), (100 + 50, 0));
    worth(&mut game, "sink");
    game.set_stack(&[".GGGGGGGGG"; 5]);
    assert_eq!(worth(&mut game, "cw slide-left sink"), (800, 4));
}

#[test]
fn spins_and_all_clears_have_their_own_worth() {
    assert_eq!(
        worth(&mut at_level("modern", 1, "T", &T_SLOT), "cw sink cw"),
        (1200, 4)
    );
    assert_eq!(
        worth(
            &mut at_level("modern", 1, "T", &[".GGGGGGGGG"]),
            "slide-left sink cw"
        ),
        (200, 0)
    );
    assert_eq!(
        worth(
            &mut at_level("modern", 1, "I", &QUAD_READY),
            "cw slide-left sink"
        ),
        (2800, 10)
    );
}

#[test]
fn a_spin_needs_the_turn_to_be_the_last_move() {
    let mut game = at_level(
        "modern",
        1,
        "T",
        &["G.G.......", "G..GGGGGGG", "G.GGGGGGGG"],
    );
    assert_eq!(game.place("left left left cw drop").spin, Spin::None);
}

#[test]
fn hold_works_once_a_piece() {
    let mut game = at_level("modern", 1, "TSZ", &[]);
    game.keys("left hold hold");
    assert_eq!((game.letter(), game.engine().held), ('S', Some(b'T')));
    game.keys("drop hold");
    assert_eq!(
        (game.letter(), game.pose().x, game.engine().held),
        ('T', 4, Some(b'Z'))
    );
}

#[test]
fn a_piece_locks_after_thirty_frames_on_the_ground() {
    let mut game = at_level("modern", 1, "T", &[]);
    let start = game.frame();
    assert_eq!(game.place("sink down down").frame, start + 29);
}

#[test]
fn only_fifteen_moves_restart_the_delay_until_a_new_lowest_row() {
    let wiggle = |game: &mut Game, moves: u32| {
        for index in 0..moves {
            game.steps_on(20);
            game.keys(if index % 2 == 0 { "right" } else { "left" });
        }
    };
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
    assert!((frames_a_row(&at_level("modern", 1, "", &[])) - 60.0).abs() < 1e-5);
    assert!(
        (frames_a_row(&at_level("modern", 10, "", &[])) - 60.0 * 0.737_f64.powi(9)).abs() < 1e-5
    );
    let mut game = at_level("modern", 20, "T", &[]);
    game.step();
    assert_eq!(game.pose().y, 0);
}

#[test]
fn a_key_between_two_pieces_applies_to_the_next() {
    let mut game = game_of("marathon", "modern", "OO", &[]);
    game.keys("drop left");
    assert_eq!((game.pieces(), game.pose().x), (1, 3));
}

#[test]
fn attacks_cancel_and_garbage_rises_eight_rows_at_a_time() {
    let mut game = at_level("modern", 1, "IOO", &[".GGGGGGGGG"; 5]);
    let mut events = reader_of(&game);
    [7, 7]
        .into_iter()
        .for_each(|rows| game.apply(Input::Ruling(SeatRuling::Garbage(rows))));
    game.place(UPRIGHT_LEFT);
    assert_eq!((game.engine().waiting.rows(), game.stack().len()), (10, 1));
    game.keys("drop");
    let rows = risen(&mut events, &game);
    assert_eq!((rows.len(), game.engine().waiting.rows()), (8, 2));
    assert!(
        rows[..3].iter().all(|row| row.1 == rows[0].1)
            && rows[3..].iter().all(|row| row.1 == rows[3].1)
    );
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
