//! The `classic` rule set: its speeds, its bag and its garbage.

use super::*;

#[test]
fn the_speed_table_is_as_specified() {
    for (level, period, delay) in [
        (0, 52.0, 56),
        (1, 46.648_487, 51),
        (10, 17.552_766, 32),
        (20, 5.924_992, 32),
    ] {
        let mut game = at_level("classic", level, "O", &[]);
        assert_near(frames_a_row(&game), period, 2e-6);
        let landing = (19.0 * period).ceil() as u32;
        assert_eq!(game.place("").frame, landing + delay + 1, "level {level}");
    }
}

#[test]
fn every_seven_pieces_are_one_of_each() {
    for (rules, seed) in [("classic", 1), ("classic", 2), ("modern", 3), ("brisk", 4)] {
        let pieces = dealt(rules, seed, 700);
        assert_ne!(pieces[..7], pieces[7..14]);
        for bag in pieces.chunks(7) {
            let mut sorted = bag.to_vec();
            sorted.sort_unstable();
            assert_eq!(sorted, b"IJLOSTZ");
        }
    }
}

#[test]
fn the_hole_moves_after_nine_rows_and_never_stays() {
    let game = game_of("marathon", "classic", "", &[]);
    let holes: Vec<usize> = (0..900)
        .map(|_| game.runtime.garbage_row(false).unwrap().find('.').unwrap())
        .collect();
    let runs: Vec<&[usize]> = holes.chunk_by(|a, b| a == b).collect();
    assert!(runs.iter().all(|run| run.len() == 9));
    assert!((0..10).all(|column| holes.contains(&column)));
}

#[test]
fn garbage_is_capped_is_not_cancelled_and_rises_a_row_a_step() {
    let mut game = game_of("marathon", "classic", "II", &QUAD_READY);
    let mut events = reader_of(&game);
    send_garbage(&mut game, 25);
    let lock = game.place("cw slide-left sink down");
    assert_eq!(lock.lines(), 4);
    assert_eq!(lock.attack, 4);
    assert!(game.score() > 1200);
    let settled = game.frame();
    assert_eq!(settled, lock.frame + 51);
    game.steps_on(21);
    let rows = risen(&mut events, &game);
    let frames: Vec<u32> = rows.iter().map(|row| row.frame).collect();
    assert_eq!(frames, (settled..settled + 20).collect::<Vec<_>>());
}

#[test]
fn garbage_does_not_disturb_the_pieces() {
    let next_pieces = |garbage| {
        let mut game = game_of("marathon", "classic", "", &[]);
        send_garbage(&mut game, garbage);
        for _ in 0..4 {
            game.place("sink down");
        }
        game.engine().queue.clone()
    };
    assert_eq!(next_pieces(0), next_pieces(3));
}

#[test]
fn actions_that_it_lacks_are_ignored() {
    let mut game = at_level("classic", 0, "T", &[]);
    let before = game.checksum();
    game.keys("drop hold flip");
    assert_eq!(game.checksum(), before);
}
