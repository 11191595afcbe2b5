//! The modes that have a rule of their own, each played as far as that rule.

use std::collections::HashSet;

use super::*;

#[test]
fn master_stops_at_x99_and_ends_with_a_fading_roll() {
    let mut game = game_of("master", "modern", "OOI", &[]);
    game.engine_mut().level = 98;
    game.place("slide-left drop");
    game.place("slide-left drop");
    assert_eq!(game.level(), 99);
    game.engine_mut().level = 998;
    game.set_stack(&["G.........", "GGG....GGG"]);
    game.place("drop");
    assert_eq!(game.level(), 999);
    assert_eq!(game.stack().len(), 0);
    assert_eq!(game.engine().rules.fade, Some(240));
    assert_eq!(game.engine().rules.lock_delay, 16);
    run_out_the_clock(&mut game);
    assert_eq!(game.outcome(), Outcome::Won);
    assert_eq!(game.gauge("Grade"), Gauge::Text("GM".into()));
}

#[test]
fn master_ends_at_500_if_that_took_too_long() {
    for (frame, outcome) in [(21_000, Outcome::Playing), (22_000, Outcome::Lost)] {
        let mut game = game_of("master", "arcade", "I", &["GGG....GGG"]);
        game.engine_mut().level = 499;
        game.engine_mut().frame = frame;
        game.place("down");
        assert_eq!(game.outcome(), outcome);
    }
}

#[test]
fn big_plays_on_half_as_many_blocks_of_twice_the_size() {
    let mut game = game_of("big", "modern", "I", &["....G"]);
    assert_eq!(game.place("drop").lines(), 1);
    assert_eq!(game.board().len(), 10);
    assert_eq!(game.engine().rules.zoom, 2);
}

#[test]
fn dig_counts_only_garbage_and_tops_up() {
    let mut game = game_of("dig", "modern", "", &[]);
    assert_eq!(game.stack().len(), 10);
    game.set_stack(&["TTT....TTT"]);
    game.deal("I");
    game.place("drop");
    assert_eq!(game.gauge("Left"), Gauge::Number(100));
    for earlier_quads in 0..25 {
        game.set_stack(&QUAD_READY);
        game.deal("I");
        game.place(UPRIGHT_LEFT);
        let not_yet_risen = 90_usize.saturating_sub(4 * earlier_quads);
        assert_eq!(game.stack().len(), not_yet_risen.min(4));
    }
    assert_eq!(game.outcome(), Outcome::Won);
}

#[test]
fn survival_quickens_and_clears_cancel() {
    let mut game = game_of("survival", "classic", "I", &["GGG....GGG"]);
    game.steps_on(301);
    assert_eq!(game.engine().waiting.rows(), 1);
    assert_eq!(game.view().timer("wave"), Some(295));
    game.place("sink down");
    assert_eq!(game.engine().waiting.rows(), 0);
}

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
fn a_failed_puzzle_is_laid_out_again() {
    let mut game = game_of("puzzles", "modern", "", &[]);
    let start = game.stack();
    game.place("slide-right drop");
    assert_ne!(game.stack(), start);
    game.await_piece();
    assert_eq!(game.stack(), start);
    assert_eq!(game.outcome(), Outcome::Playing);
}

#[test]
fn spite_withholds_the_piece_that_would_clear() {
    for seed in 0..10 {
        let mut game = laid_out(plan_of("spite", "modern").with_seed(seed), "", &QUAD_READY);
        game.await_piece();
        assert!("OSZ".contains(game.letter()), "{}", game.letter());
    }
}

#[test]
fn zone_banks_rows_and_a_top_out_only_ends_the_zone() {
    let mut game = game_of("zone", "modern", "II", &QUAD_READY);
    game.place(UPRIGHT_LEFT);
    game.keys("special-1");
    game.set_stack(&[&QUAD_READY[..], &["GG.GGGGGGG"]].concat());
    assert_eq!(game.place(UPRIGHT_LEFT).lines(), 0);
    assert_eq!(
        game.stack(),
        [
            "GG.GGGGGGG",
            "==========",
            "==========",
            "==========",
            "=========="
        ]
    );
    let score = game.score();
    game.set_stack(&[&["GGGGGGGGG."; 18][..], &["=========="; 4]].concat());
    game.steps_on(2);
    assert_eq!(game.outcome(), Outcome::Playing);
    assert_eq!(game.lines(), 8);
    assert_eq!(game.score() - score, 1600);
}

#[test]
fn gems_mirrors_some_stages_and_is_won_with_the_last() {
    let mut game = game_of("gems", "modern", "", &[]);
    for stage in 1..=7 {
        assert_eq!(game.gauge("Stage"), Gauge::Text(format!("{stage}/7")));
        game.deal("OOOI");
        for _ in 0..3 {
            game.set_stack(&["*........."]);
            game.place("drop");
        }
        assert_eq!(game.stack()[1].ends_with('*'), stage == 4 || stage == 7);
        game.set_stack(&["*GG....GGG"]);
        game.place("drop");
    }
    assert_eq!(game.outcome(), Outcome::Won);
}

#[test]
fn gems_is_lost_when_the_clock_runs_out() {
    let mut game = game_of("gems", "modern", "", &[]);
    game.steps_on(3601);
    assert_eq!(game.outcome(), Outcome::Lost);
    assert_eq!(game.frame(), 3600);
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
fn pentominoes_can_be_won_with_a_clear_of_five_rows() {
    let mut game = game_of("pentominoes", "modern", "I", &[".GGGGGGGGGGG"; 6]);
    game.engine_mut().lines = 35;
    assert_eq!(game.place(UPRIGHT_LEFT).lines(), 5);
    assert_eq!(game.outcome(), Outcome::Won);
}

#[test]
fn combo_counts_the_chain_and_ends_at_the_third_miss() {
    let mut game = game_of("combo", "modern", "IIIOOO", &[]);
    for _ in 0..3 {
        game.place("drop");
    }
    for _ in 0..3 {
        assert_eq!(game.outcome(), Outcome::Playing);
        game.set_stack(&[]);
        game.place("drop");
    }
    assert_eq!(game.outcome(), Outcome::Lost);
    assert_eq!(game.gauge("Best"), Gauge::Number(3));
}

#[test]
fn finesse_takes_back_a_wasteful_piece_and_shows_the_way() {
    let mut game = game_of("finesse", "modern", "OT", &[]);
    game.keys("left left left left drop");
    game.await_piece();
    assert_eq!(game.pieces(), 0);
    assert_eq!(game.letter(), 'O');
    assert_eq!(game.gauge("Faults"), Gauge::Number(1));
    assert_eq!(game.view().note(), "Shortest: slide left");
    assert_eq!(game.view().marks().len(), 4);
    game.keys("slide-left drop");
    assert_eq!(game.pieces(), 1);
    assert_eq!(game.view().marks().len(), 0);
}

#[test]
fn cascade_lets_loose_blocks_fall_into_a_second_clear() {
    let mut game = game_of(
        "cascade",
        "modern",
        "IT",
        &["T.........", "GGG....GGG", ".GGGGGGGGG"],
    );
    game.place("drop");
    assert_eq!(game.lines(), 1);
    assert!(game.await_piece() > 6);
    assert_eq!(game.lines(), 2);
    assert_eq!(game.stack().len(), 0);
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
