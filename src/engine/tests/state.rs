//! New rounds, rules that change in mid-game, and the steps that can be slept through.

use super::*;

#[test]
fn a_new_round_keeps_only_the_totals_and_the_clock() {
    let mut engine = playing(modern(), b'T', &["GG"]);
    engine.receive_garbage(2);
    engine.press(Down);
    engine.swap_held();
    engine.queue.push_back(b'I'.into());
    engine.frame = 50;
    engine.lines = 3;
    engine.level = 4;
    engine.combo = 2;
    engine.start_round(8);

    assert_eq!([engine.score, engine.lines, engine.level], [1, 3, 4]);
    assert_eq!(
        [engine.frame, engine.spawned, engine.stats.keys],
        [50, 1, 1]
    );
    assert_eq!(engine.take_events().len(), 3);
    assert_eq!(engine.board, Board::new(10, 40));
    assert_eq!(engine.next_piece(), None);
    assert_eq!([engine.combo, engine.waiting.rows()], [0, 0]);
    assert_eq!(engine.peek_random(Stream::Pieces), Random::new(8, 0).bits());
}

#[test]
fn refitting_gives_the_board_its_new_size() {
    let mut engine = playing(modern(), b'T', &["G......GGG"]);
    engine.rules.width = 8;
    engine.refit();
    assert_eq!(engine.board, board_of(8, 40, &["G......G"]));
    engine.rules.buffer = 3;
    engine.refit();
    assert_eq!(engine.board, board_of(8, 23, &["G......G"]));
    assert_eq!(engine.pose(), pose(4, 19, 0));

    engine.rules.width = 5;
    engine.refit();
    assert_eq!(engine.phase, Phase::Spawning);
    assert_eq!(engine.queue_letters(), b"T");
}

fn keep_only(engine: &mut Engine, letters: &str) {
    let pieces = letters.bytes().map(|letter| standard_piece("srs", letter));
    engine.rules.pieces = Arc::new(PieceSet(pieces.collect()));
    engine.refit();
}

#[test]
fn refitting_drops_the_pieces_that_are_no_more() {
    let mut engine = playing(modern(), b'T', &[]);
    engine.queue = "IOSO".bytes().map(Into::into).collect();
    engine.held = Some(b'S'.into());
    keep_only(&mut engine, "OTS");
    assert_eq!(engine.queue_letters(), b"OSO");
    assert_eq!(engine.held_letter(), Some(b'S'));
    assert_eq!(engine.falling().unwrap().0.letter, b'T');

    keep_only(&mut engine, "O");
    assert_eq!(engine.queue_letters(), b"OO");
    assert_eq!(engine.held_letter(), None);
    assert_eq!(engine.phase, Phase::Spawning);
}

#[test]
fn faster_gravity_applies_at_once_and_slower_from_the_next_row() {
    for (frames_a_row, next_row) in [(5, 5), (90, 60)] {
        let mut engine = playing(modern(), b'T', &[]);
        engine.rules.gravity = frames_a_row * FRAME;
        engine.refit();
        assert_eq!(engine.piece().fall, next_row * FRAME);
    }
}

/// Takes steps for as long as nothing is due, and the piece neither moves nor lands.
fn steps_without_change(mut engine: Engine) -> u32 {
    let seen = |engine: &Engine| {
        let piece = engine
            .falling()
            .map(|(_, piece)| (piece.pose, piece.landed));
        (std::mem::discriminant(&engine.phase), piece)
    };
    let before = seen(&engine);
    let is_quiet = |_: &u32| engine.run_frame() == Due::Nothing && seen(&engine) == before;
    (0..LONGEST_WAIT).take_while(is_quiet).count() as u32
}

#[test]
fn the_quiet_steps_of_a_falling_piece_end_with_its_next_row_or_its_lock() {
    for rules in [modern(), classic()] {
        for gravity in [FRAME / 3, FRAME, FRAME + 1, 5 * FRAME / 2, 7 * FRAME] {
            let rules = Rules {
                gravity,
                ..rules.clone()
            };
            let mut engine = playing(rules, b'T', &[]).with_piece_at(pose(4, 4, 0));
            for _ in 0..LONGEST_WAIT {
                assert_eq!(engine.quiet_steps(), steps_without_change(engine.clone()));
                if engine.run_frame() == Due::Lock {
                    break;
                }
            }
        }
    }
}

#[test]
fn no_step_is_quiet_for_a_landed_piece_over_a_gap_or_with_merged_keys_waiting() {
    let mut engine = playing(classic(), b'O', &["....G"]).with_piece_at(pose(3, 2, 0));
    engine.run_frames(12);
    engine.press(Left);
    assert_eq!(engine.quiet_steps(), 0);

    let mut engine = playing(modern(), b'T', &[]);
    engine.rules.merge_frames = 4;
    assert_eq!(engine.quiet_steps(), 59);
    engine.press(Left);
    assert_eq!(engine.quiet_steps(), 0);
}

#[test]
fn the_waits_between_pieces_are_quiet() {
    let mut engine = between_pieces(classic(), &[]);
    engine.wait = 4;
    engine.receive_garbage(1);
    let clearing = Phase::Clearing {
        lock: Lock::default(),
        steps_left: 6,
    };
    let rising = Phase::Rising {
        rows_left: 1,
        steps_left: 3,
    };
    for (phase, quiet) in [(Phase::Spawning, 4), (clearing, 5), (rising, 2)] {
        engine.phase = phase;
        assert_eq!(engine.quiet_steps(), quiet);
        assert_eq!(steps_without_change(engine.clone()), quiet);
    }
}
